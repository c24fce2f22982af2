//! How each kind of symbol looks, in the tree and in the legend alike. Points are the layout's.
//!
//! Colour is never the only sign. The answer is solid, what else matters is tinted and bold, branches
//! that lead nowhere are thin and hollow, and rejected digits are dotted boxes over a cross.

use tiny_skia::PathBuilder;

use super::sizes::{
    BOX_HEIGHT, COUNT_HEIGHT, CROSS_HEIGHT, CUT_HEIGHT, NAME_WIDTH, NodeLabel, REFERENCE_HEIGHT,
    SymbolForm, SymbolSizes, TAG_HEIGHT, TAG_WIDTH, fold_count,
};
use super::view::Role;
use crate::color::Rgb;
use crate::look::{Inks, ResolvedLook};
use crate::page::sizes::SMALL;
use crate::scene::{Item, Line, Point};

/// A node with two lines: its corners, and how far each line is from its middle.
const BOX_RADIUS: f32 = 6.0;
const BOX_LINE: f32 = 7.0;
pub(super) const SWATCH: f32 = 18.0;
/// The side of the square that a cross fills.
const CROSS: f32 = 7.0;
const TAG_RADIUS: f32 = 3.0;

/// Draws symbols in one look.
#[derive(Clone, Copy)]
pub(super) struct TreePen<'a> {
    pub look: &'a ResolvedLook,
    pub inks: &'a Inks,
    pub sizes: SymbolSizes,
    /// Whether the page shows through all but the answer.
    pub is_transparent: bool,
}

impl TreePen<'_> {
    /// The colour and line of an edge.
    pub fn stroke(&self, role: Role) -> (Rgb, Line) {
        match role {
            Role::Answer => (self.inks.accent, Line::solid(4.0)),
            Role::Active => (self.inks.active, Line::solid(2.6)),
            Role::Greedy => (self.inks.text, Line::solid(2.4)),
            Role::Solution => (self.inks.second, Line::solid(1.1)),
            Role::CutShort => (self.inks.muted, Line::dotted(1.6)),
            Role::Match | Role::Fruitless => (self.inks.line, Line::solid(1.0)),
            Role::Rejected => (self.inks.faint, Line::solid(1.0)),
        }
    }

    /// The inside of a symbol, unless the page shows there.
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
            Role::Match | Role::Fruitless if self.sizes.two_lines => {
                (self.inks.muted, Line::solid(1.6))
            }
            _ => (ink, Line { width: line.width.min(1.8), ..line }),
        }
    }

    pub fn symbol(&self, form: &SymbolForm, role: Role, at: Point) -> Vec<Item> {
        let size = self.sizes.size(form, role);
        let centre = self.sizes.transposed(at);
        match form {
            SymbolForm::Labelled(label) => self.labelled(label, role, centre, size),
            SymbolForm::Dot if role == Role::Rejected => vec![self.cross(at, size.0 - 1.0)],
            SymbolForm::Dot if role <= Role::Solution => {
                vec![Item::rounded(centre, size, size.0, self.stroke(role).0)]
            }
            SymbolForm::Dot => self.body(centre, size, size.0, role),
            SymbolForm::Fold(nodes) => self.fold(&fold_count(nodes), role, at, size.0 / 2.0),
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
        let radius = if self.sizes.two_lines { BOX_RADIUS * SWATCH / BOX_HEIGHT } else { SWATCH };
        self.body(at, (SWATCH, SWATCH), radius, role)
    }

    fn labelled(
        &self,
        label: &NodeLabel,
        role: Role,
        (x, y): Point,
        size: (f32, f32),
    ) -> Vec<Item> {
        let ink = match role {
            Role::Fruitless | Role::Rejected => self.inks.muted,
            _ => self.inks.on(self.fill(role).unwrap_or(self.inks.page)),
        };
        let is_bold = role <= Role::Greedy || (self.sizes.two_lines && role != Role::Rejected);
        let font = |size| if is_bold { self.look.mono_bold(size) } else { self.look.mono(size) };
        let (radius, name_y, name_size) = match label.printed {
            Some(_) => (BOX_RADIUS, y - BOX_LINE, self.sizes.text),
            // The digit of a larger disc is larger too.
            None => (size.1, y, (size.1 * 0.6).floor().max(self.sizes.text)),
        };
        let mut items = self.body((x, y), size, radius, role);
        if !label.name.is_empty() {
            let size = if label.name.len() == 1 { name_size } else { self.sizes.text };
            items.push(Item::label(&label.name, font(size), (x, name_y), ink));
        }
        if let Some(printed) = &label.printed {
            items.push(Item::label(printed, font(SMALL), (x, y + BOX_LINE + 1.0), ink));
        }
        items
    }

    fn fold(&self, count: &str, role: Role, (x, y): Point, half: f32) -> Vec<Item> {
        let corners = [(x, y - half), (x + half, y + half), (x - half, y + half)];
        let ink = if role <= Role::Solution { self.stroke(role).0 } else { self.inks.line };
        let mut items = vec![Item::polygon(&corners.map(|it| self.sizes.transposed(it)), ink)];
        if !self.sizes.is_compact {
            let below = (x, y + half + COUNT_HEIGHT / 2.0 + 1.0);
            items.push(Item::label(count, self.look.mono(SMALL), below, self.inks.muted));
        }
        items
    }

    /// An edge that runs straight down, but for one bend between the heights `bend`. All edges between
    /// two layers share those heights, so edges that start and end in the same order never cross.
    pub fn edge(&self, from: Point, to: Point, bend: (f32, f32), role: Role) -> Item {
        let (top, bottom) = bend;
        let middle = (top + bottom) / 2.0;
        let points = [
            (from.0, from.1.min(top)),
            (from.0, top),
            (from.0, middle + 2.0),
            (to.0, middle - 2.0),
            (to.0, bottom),
            (to.0, to.1.max(bottom)),
        ];
        let [start, a, b, c, d, end] = points.map(|point| self.sizes.transposed(point));
        let mut path = PathBuilder::new();
        path.move_to(start.0, start.1);
        path.line_to(a.0, a.1);
        path.cubic_to(b.0, b.1, c.0, c.1, d.0, d.1);
        path.line_to(end.0, end.1);
        let (ink, line) = self.stroke(role);
        Item::path(path.finish().expect("an edge has a length"), ink).outlined(line)
    }

    /// Says that nothing goes on from the node that ends at this point.
    pub fn cross_under(&self, (x, y): Point) -> Item {
        self.cross((x, y + CROSS_HEIGHT - CROSS / 2.0), CROSS)
    }

    /// A cross that fills a square of this `side`.
    pub fn cross(&self, at: Point, side: f32) -> Item {
        let (x, y) = self.sizes.transposed(at);
        let (arm, width) = (side * 0.4, side * 0.2);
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
            self.tag_text(tag, at, self.inks.on(fill)),
        ]
    }

    /// Says that the branch of this name hangs under the node that ends at this point.
    pub fn reference(&self, tag: &str, (x, y): Point, role: Role) -> Vec<Item> {
        let tag_top = y + REFERENCE_HEIGHT - TAG_HEIGHT;
        let at = (x, tag_top + TAG_HEIGHT / 2.0);
        let line = Line::solid(1.0);
        let inside = (TAG_WIDTH - line.width, TAG_HEIGHT - line.width);
        vec![
            Item::polyline(&[(x, y), (x, tag_top)], line, self.stroke(role).0),
            Item::rounded(at, inside, TAG_RADIUS, self.inks.muted).outlined(line),
            self.tag_text(tag, at, self.inks.text),
        ]
    }

    /// A digit that a solver proved to be impossible.
    pub fn ruled_out(&self, digit: u8, at: Point) -> Vec<Item> {
        const SLASH: f32 = 6.0;
        let (x, y) = self.sizes.transposed(at);
        let slash = [(x - SLASH, y + SLASH), (x + SLASH, y - SLASH)];
        let font = self.look.mono(self.sizes.text);
        vec![
            Item::label(&digit.to_string(), font, (x, y), self.inks.muted),
            Item::polyline(&slash, Line::solid(1.0), self.inks.line),
        ]
    }

    /// Small letters are lower than digits, so they are raised to look central.
    fn tag_text(&self, tag: &str, (x, y): Point, ink: Rgb) -> Item {
        Item::label(tag, self.look.mono_bold(SMALL), (x, y - 0.9), ink)
    }
}

/// A line through `points`, with an arrowhead at the last.
pub(super) fn arrow(points: &[Point], ink: Rgb) -> Vec<Item> {
    const HEAD: (f32, f32) = (6.0, 3.6);
    let [ref shaft @ .., before, (x, y)] = *points else { return Vec::new() };
    // The last stretch is level or upright.
    let length = (x - before.0).abs() + (y - before.1).abs();
    let (dx, dy) = ((x - before.0) / length, (y - before.1) / length);
    let neck = (x - dx * HEAD.0, y - dy * HEAD.0);
    let barb = |side: f32| (neck.0 + side * dy * HEAD.1, neck.1 + side * dx * HEAD.1);
    let shaft = Item::polyline(&[shaft, &[before, neck]].concat(), Line::solid(1.3), ink);
    vec![shaft, Item::polygon(&[(x, y), barb(1.0), barb(-1.0)], ink)]
}
