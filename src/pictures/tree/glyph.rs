//! How large each kind of mark is and how it looks, in the tree and in the legend alike.
//!
//! Colour is never the only sign. The answer is solid, what else matters is tinted and bold, barren
//! branches are thin and hollow, and rejected digits are dotted boxes over a cross.

use tiny_skia::PathBuilder;

use super::labels::{self, Label};
use super::marks::Form;
use super::view::Role;
use crate::color::Rgb;
use crate::look::Inks;
use crate::scene::{Item, Line, Point};
use crate::text::Font;

/// The size of the smallest text, and the width of any monospaced character, in ems.
pub(super) const SMALL_TEXT: f32 = 11.0;
const MONO_ADVANCE: f32 = 0.603;
/// On both sides of a label together, inside its pill.
const LABEL_PADDING: f32 = 9.0;
/// A node with two lines: its height, its corners, and how far each line is from its middle.
const BOX_HEIGHT: f32 = 34.0;
const BOX_RADIUS: f32 = 6.0;
const BOX_LINE: f32 = 7.0;
/// How much larger the answer's nodes are.
const ANSWER_GROWTH: f32 = 2.0;
pub(super) const SWATCH: f32 = 18.0;
const DOT: f32 = 5.5;
const DOT_GAP: f32 = 2.5;
const TRIANGLE: (f32, f32) = (16.0, 13.0);
/// From the centre of a cross to the ends of its arms, across and down.
const CROSS_ARM: f32 = 2.9;
/// With the space that it keeps clear.
pub(super) const CROSS_WIDTH: f32 = 10.0;
const STEM: f32 = 2.0;

/// The height of what hangs under a node.
pub(super) const CROSS_HEIGHT: f32 = 11.0;
pub(super) const TAG_HEIGHT: f32 = 13.0;
pub(super) const REFERENCE_HEIGHT: f32 = STEM + TAG_HEIGHT;
pub(super) const CUT_HEIGHT: f32 = 15.0;
pub(super) const COUNT_HEIGHT: f32 = 13.0;
/// A tag holds two letters at most. Beside a node, it takes a little more.
pub(super) const TAG_WIDTH: f32 = 15.0;
pub(super) const NAME_WIDTH: f32 = TAG_WIDTH + 4.0;
const TAG_RADIUS: f32 = 3.0;
/// The least height in which edges bend from one layer to the next.
pub(super) const BEND_HEIGHT: f32 = 12.0;
/// What the arrow of the first backtrack takes beside its nodes, and what its words take.
pub(super) const ARROW_WIDTH: f32 = 15.0;
pub(super) const CALLOUT_WIDTH: f32 = 82.0;

/// The sizes of one picture's marks, in points.
#[derive(Clone, Copy, Debug)]
pub(super) struct Metrics {
    pub disc: f32,
    pub text: f32,
    /// Between neighbours.
    pub gap: f32,
    /// Whether nodes say what they printed.
    pub two_lines: bool,
    /// Whether there is room for words in place of signs.
    pub is_wordy: bool,
    /// Whether rows are so low that only the spine has labels, and nothing hangs under a node.
    pub is_silhouette: bool,
}

impl Metrics {
    /// From the most generous to the least.
    pub fn choices(two_lines: bool) -> [Self; 3] {
        let roomy = Self {
            disc: 22.0,
            text: 14.0,
            gap: 5.0,
            two_lines,
            is_wordy: true,
            is_silhouette: false,
        };
        let tight = Self { disc: 18.0, text: 12.0, gap: 3.0, ..roomy };
        [roomy, tight, Self { is_wordy: false, ..tight }]
    }

    pub fn silhouette(pitch: f32) -> Self {
        let disc = (pitch - 6.0).clamp(14.0, 20.0);
        let text = (disc - 6.0).max(SMALL_TEXT);
        Self { disc, text, gap: 3.0, two_lines: false, is_wordy: false, is_silhouette: true }
    }

    /// How far the tallest node reaches above and below its layer's centre line.
    pub fn half_height(&self) -> f32 {
        (if self.two_lines { BOX_HEIGHT } else { self.disc } + ANSWER_GROWTH) / 2.0
    }

    /// The distance between layers that leaves room for any mark.
    pub fn least_pitch(&self) -> f32 {
        2.0 * self.half_height() + REFERENCE_HEIGHT + BEND_HEIGHT
    }

    pub fn backtrack_width(&self) -> f32 {
        if self.is_wordy { ARROW_WIDTH + CALLOUT_WIDTH } else { ARROW_WIDTH }
    }

    /// The width and height of a mark.
    pub fn size(&self, form: &Form, role: Role) -> (f32, f32) {
        match form {
            Form::Labelled(label) => self.label_size(label, role),
            Form::Dot => (DOT, DOT),
            Form::Fold(_) => TRIANGLE,
        }
    }

    /// The width of a mark with what hangs under it, and the space that it keeps clear.
    pub fn width_taken(&self, form: &Form, role: Role) -> f32 {
        let (width, _) = self.size(form, role);
        match form {
            Form::Dot => width + DOT_GAP,
            Form::Fold(nodes) if !self.is_silhouette => {
                width.max(mono_width(&fold_count(nodes.len()), SMALL_TEXT)) + self.gap
            }
            Form::Fold(_) | Form::Labelled(_) => width + self.gap,
        }
    }

    fn label_size(&self, label: &Label, role: Role) -> (f32, f32) {
        let growth = if role == Role::Answer { ANSWER_GROWTH } else { 0.0 };
        let width = (mono_width(&label.name, self.text) + LABEL_PADDING).max(self.disc);
        match label.printed.as_ref().filter(|_| self.two_lines) {
            Some(printed) => {
                let width = width.max(mono_width(printed, SMALL_TEXT) + LABEL_PADDING);
                (width + growth, BOX_HEIGHT + growth)
            }
            None => (width + growth, self.disc + growth),
        }
    }
}

fn mono_width(text: &str, size: f32) -> f32 {
    text.chars().count() as f32 * MONO_ADVANCE * size
}

fn fold_count(nodes: usize) -> String {
    format!("+{}", labels::compact(nodes))
}

/// Draws marks in one look.
#[derive(Clone, Copy)]
pub(super) struct Pen {
    pub inks: Inks,
    pub metrics: Metrics,
    /// Whether the page shows through all but the answer.
    pub is_transparent: bool,
}

impl Pen {
    /// The colour and line of an edge.
    pub fn stroke(&self, role: Role) -> (Rgb, Line) {
        match role {
            Role::Answer => (self.inks.accent, Line::solid(4.0)),
            Role::Active => (self.inks.active, Line::solid(2.6)),
            Role::Greedy => (self.inks.text, Line::solid(2.4)),
            Role::Solution => (self.inks.second, Line::solid(1.1)),
            Role::CutShort => (self.inks.muted, Line::dotted(1.6)),
            Role::Match | Role::Barren => (self.inks.line, Line::solid(1.0)),
            Role::Rejected => (self.inks.faint, Line::solid(1.0)),
        }
    }

    /// The inside of a mark, unless the page shows there.
    fn fill(&self, role: Role) -> Option<Rgb> {
        match role {
            Role::Answer => Some(self.inks.accent),
            _ if self.is_transparent => None,
            Role::Greedy => Some(self.inks.tint(self.inks.line)),
            Role::Active | Role::Solution => Some(self.inks.tint(self.stroke(role).0)),
            _ => Some(self.inks.page),
        }
    }

    fn outline(&self, role: Role) -> (Rgb, Line) {
        let (ink, line) = self.stroke(role);
        match role {
            Role::Rejected => (self.inks.line, Line::dotted(1.1)),
            // Among rejected digits, a match is what stands out.
            Role::Match | Role::Barren if self.metrics.two_lines => {
                (self.inks.muted, Line::solid(1.6))
            }
            _ => (ink, Line { width: line.width.min(1.8), ..line }),
        }
    }

    pub fn mark(&self, form: &Form, role: Role, at: Point) -> Vec<Item> {
        match form {
            Form::Labelled(label) => self.labelled(label, role, at),
            Form::Dot if role == Role::Rejected => {
                vec![self.cross_around(at, DOT / 2.0 - 0.6, 1.0)]
            }
            Form::Dot if role <= Role::Solution => {
                vec![Item::rounded(at, (DOT, DOT), DOT, self.stroke(role).0)]
            }
            Form::Dot => self.body(at, (DOT, DOT), DOT, role),
            Form::Fold(nodes) => self.fold(nodes.len(), role, at),
        }
    }

    fn body(&self, at: Point, (width, height): (f32, f32), radius: f32, role: Role) -> Vec<Item> {
        let filled = self.fill(role).map(|fill| Item::rounded(at, (width, height), radius, fill));
        let mut items = Vec::from_iter(filled);
        if role != Role::Answer {
            let (ink, line) = self.outline(role);
            let inside = (width - line.width, height - line.width);
            items.push(Item::rounded(at, inside, radius, ink).outlined(line));
        }
        items
    }

    /// An empty node of the picture's shape, for the legend.
    pub fn swatch(&self, role: Role, at: Point) -> Vec<Item> {
        let radius = if self.metrics.two_lines { BOX_RADIUS * SWATCH / BOX_HEIGHT } else { SWATCH };
        self.body(at, (SWATCH, SWATCH), radius, role)
    }

    fn labelled(&self, label: &Label, role: Role, (x, y): Point) -> Vec<Item> {
        let size = self.metrics.label_size(label, role);
        let ink = match role {
            Role::Barren | Role::Rejected => self.inks.muted,
            _ => self.inks.on(self.fill(role).unwrap_or(self.inks.page)),
        };
        let is_strong = role <= Role::Greedy || self.metrics.two_lines && role != Role::Rejected;
        let font = |size| if is_strong { Font::mono_bold(size) } else { Font::mono(size) };
        let name_font = font(self.metrics.text);
        let Some(printed) = label.printed.as_ref().filter(|_| self.metrics.two_lines) else {
            let mut items = self.body((x, y), size, size.1, role);
            if !label.name.is_empty() {
                items.push(Item::label(&label.name, name_font, (x, y), ink));
            }
            return items;
        };
        let mut items = self.body((x, y), size, BOX_RADIUS, role);
        items.push(Item::label(&label.name, name_font, (x, y - BOX_LINE), ink));
        items.push(Item::label(printed, font(SMALL_TEXT), (x, y + BOX_LINE + 1.0), ink));
        items
    }

    fn fold(&self, nodes: usize, role: Role, (x, y): Point) -> Vec<Item> {
        let (width, height) = TRIANGLE;
        let base = y + height / 2.0;
        let corners = [(x, base - height), (x + width / 2.0, base), (x - width / 2.0, base)];
        let ink = if role <= Role::Solution { self.stroke(role).0 } else { self.inks.line };
        let mut items = vec![Item::polygon(&corners, ink)];
        if !self.metrics.is_silhouette {
            let below = (x, base + COUNT_HEIGHT / 2.0 + 1.0);
            let font = Font::mono(SMALL_TEXT);
            items.push(Item::label(&fold_count(nodes), font, below, self.inks.muted));
        }
        items
    }

    /// An edge that runs straight down, but for one bend between the heights `bend`. All edges between
    /// two layers share those heights, so edges that start and end in the same order never cross.
    pub fn edge(&self, from: Point, to: Point, bend: (f32, f32), role: Role) -> Item {
        let (top, bottom) = bend;
        let middle = (top + bottom) / 2.0;
        let mut path = PathBuilder::new();
        path.move_to(from.0, from.1.min(top));
        path.line_to(from.0, top);
        path.cubic_to(from.0, middle + 2.0, to.0, middle - 2.0, to.0, bottom);
        path.line_to(to.0, to.1.max(bottom));
        let (ink, line) = self.stroke(role);
        Item::path(path.finish().expect("an edge has a length"), ink).outlined(line)
    }

    /// Says that nothing goes on from the node that ends at this point.
    pub fn cross(&self, (x, y): Point) -> Item {
        self.cross_around((x, y + CROSS_HEIGHT - CROSS_ARM - 1.5), CROSS_ARM, 1.5)
    }

    fn cross_around(&self, (x, y): Point, arm: f32, width: f32) -> Item {
        let mut path = PathBuilder::new();
        for lean in [arm, -arm] {
            path.move_to(x - arm, y - lean);
            path.line_to(x + arm, y + lean);
        }
        let path = path.finish().expect("a cross has arms");
        Item::path(path, self.inks.muted).outlined(Line::solid(width))
    }

    /// Says that the tree goes on below the node that ends at this point.
    pub fn cut(&self, (x, y): Point, role: Role) -> Vec<Item> {
        const SIZE: f32 = 2.6;
        let step = (CUT_HEIGHT - SIZE / 2.0) / 3.0;
        let dot = |place: f32| {
            Item::rounded((x, y + place * step), (SIZE, SIZE), SIZE, self.stroke(role).0)
        };
        [1.0, 2.0, 3.0].map(dot).into()
    }

    /// Names the branch under the node whose right edge is at this point, which the tag points to.
    pub fn name(&self, tag: &str, (x, y): Point) -> Vec<Item> {
        let at = (x + NAME_WIDTH - TAG_WIDTH / 2.0, y);
        let base = x + NAME_WIDTH - TAG_WIDTH + TAG_RADIUS / 2.0;
        let spread = (TAG_HEIGHT - TAG_RADIUS) / 2.0;
        let fill = self.inks.faint;
        vec![
            Item::polygon(&[(x, y), (base, y - spread), (base, y + spread)], fill),
            Item::rounded(at, (TAG_WIDTH, TAG_HEIGHT), TAG_RADIUS, fill),
            tag_text(tag, at, self.inks.on(fill)),
        ]
    }

    /// Says that the branch of this name hangs under the node that ends at this point.
    pub fn reference(&self, tag: &str, (x, y): Point, role: Role) -> Vec<Item> {
        let at = (x, y + STEM + TAG_HEIGHT / 2.0);
        let line = Line::solid(1.0);
        let inside = (TAG_WIDTH - line.width, TAG_HEIGHT - line.width);
        vec![
            Item::polyline(&[(x, y), (x, y + STEM)], line, self.stroke(role).0),
            Item::rounded(at, inside, TAG_RADIUS, self.inks.muted).outlined(line),
            tag_text(tag, at, self.inks.text),
        ]
    }

    /// An arrow that leaves `from` to the left, climbs along `x`, and points right at `to`.
    pub fn backtrack(&self, from: Point, x: f32, to: Point) -> Vec<Item> {
        const CORNER: f32 = 5.0;
        const HEAD: (f32, f32) = (6.0, 3.6);
        let neck = to.0 - HEAD.0;
        let mut path = PathBuilder::new();
        path.move_to(from.0, from.1);
        path.line_to(x + CORNER, from.1);
        path.quad_to(x, from.1, x, from.1 - CORNER);
        path.line_to(x, to.1 + CORNER);
        path.quad_to(x, to.1, x + CORNER, to.1);
        path.line_to(neck, to.1);
        let shaft = path.finish().expect("an arrow has a length");
        let head = [to, (neck, to.1 - HEAD.1), (neck, to.1 + HEAD.1)];
        let ink = self.inks.text;
        vec![Item::path(shaft, ink).outlined(Line::solid(1.3)), Item::polygon(&head, ink)]
    }

    /// A digit that a solver proved to be impossible.
    pub fn ruled_out(&self, digit: u8, (x, y): Point) -> Vec<Item> {
        const SLASH: f32 = 6.0;
        let slash = [(x - SLASH, y + SLASH), (x + SLASH, y - SLASH)];
        vec![
            Item::label(&digit.to_string(), Font::mono(self.metrics.text), (x, y), self.inks.muted),
            Item::polyline(&slash, Line::solid(1.0), self.inks.line),
        ]
    }
}

/// Small letters are lower than digits, so they are raised to look central.
fn tag_text(tag: &str, (x, y): Point, ink: Rgb) -> Item {
    Item::label(tag, Font::mono_bold(SMALL_TEXT), (x, y - 0.9), ink)
}
