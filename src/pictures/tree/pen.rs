//! Draws each kind of symbol, for both the tree and its legend. Positions are in layout coordinates, in which
//! the tree always grows downwards.
//!
//! Colour is never the only difference. The answer is solid, other solutions are tinted, branches
//! that fail are thin and hollow, and rejected digits are dotted boxes over a cross.

use tiny_skia::PathBuilder;

use super::sizes::{
    BOX_HEIGHT, ENDING_HEIGHT, NAME_WIDTH, NodeLabel, SymbolForm, SymbolSizes, TAG_SIZE,
};
use super::symbols::Ending;
use super::view::Role;
use crate::color::Rgb;
use crate::look::{Inks, ResolvedLook};
use crate::page::sizes::SMALL;
use crate::scene::{Item, Line, Point};

/// For a node with two lines: its corner radius, and the distance of each line from its centre.
const BOX_RADIUS: f32 = 6.0;
const BOX_LINE: f32 = 7.0;
pub(super) const SWATCH: f32 = 18.0;
/// The side of the square that a cross fills.
pub(super) const CROSS: f32 = 7.0;
const TAG_RADIUS: f32 = 3.0;
/// A dot smaller than this is solid, since a ring would not show.
const LEAST_RING: f32 = 5.0;
/// Edges get thinner where dots are closer than this, down to a share of their usual width.
const FULL_EDGE_PITCH: f32 = 6.0;
const THINNEST_EDGE: f32 = 0.3;
const THINNEST_SOLUTION: f32 = 0.7;

/// Draws symbols with one set of colours, fonts and sizes.
#[derive(Clone, Copy)]
pub(super) struct TreePen<'a> {
    pub look: &'a ResolvedLook,
    pub inks: &'a Inks,
    pub sizes: SymbolSizes,
    /// Whether symbols other than the answer's are left unfilled.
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
            Role::Match => (self.inks.accent, Line::solid(1.4)),
            Role::Fruitless => (self.inks.line, Line::solid(1.0)),
            Role::Rejected => (self.inks.faint, Line::solid(1.0)),
        }
    }

    /// The colour inside a symbol, if it is filled.
    fn fill(&self, role: Role) -> Option<Rgb> {
        match role {
            Role::Answer => Some(self.inks.accent),
            _ if self.is_transparent => None,
            Role::Greedy => Some(self.inks.tint(self.inks.line)),
            Role::Active | Role::Solution | Role::Match => {
                Some(self.inks.tint(self.stroke(role).0))
            }
            _ => Some(self.inks.page),
        }
    }

    fn outline(&self, role: Role) -> (Rgb, Line) {
        let (ink, line) = self.stroke(role);
        match role {
            Role::Rejected => (self.inks.line, Line::dotted(1.1)),
            // Boxes mean that rejected digits are drawn too, so a match needs a stronger outline to stand out.
            Role::Fruitless if self.sizes.has_boxes() => (self.inks.muted, Line::solid(1.6)),
            _ => (ink, Line { width: line.width.min(1.8), ..line }),
        }
    }

    pub fn symbol(&self, form: &SymbolForm, role: Role, at: Point) -> Vec<Item> {
        let size = self.sizes.size(form, role);
        let centre = self.sizes.transposed(at);
        match form {
            SymbolForm::Labelled(label) => self.labelled(label, role, centre, size),
            SymbolForm::Dot { .. } if role <= Role::Solution || size.0 < LEAST_RING => {
                vec![Item::rounded(centre, size, size.0, self.stroke(role).0)]
            }
            SymbolForm::Dot { .. } => self.body(centre, size, size.0, role),
            SymbolForm::Reference(tag) => {
                let outline = Item::rounded(centre, size, TAG_RADIUS, self.inks.muted);
                vec![outline.outlined(Line::solid(1.0)), self.tag_text(tag, centre, self.inks.text)]
            }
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

    /// A node with no text, for the legend. It is a box or a disc, to match the tree's nodes.
    pub fn swatch(&self, role: Role, at: Point) -> Vec<Item> {
        let radius = if self.sizes.has_boxes() { BOX_RADIUS * SWATCH / BOX_HEIGHT } else { SWATCH };
        self.body(at, (SWATCH, SWATCH), radius, role)
    }

    fn labelled(&self, label: &NodeLabel, role: Role, at: Point, size: (f32, f32)) -> Vec<Item> {
        let (x, y) = at;
        let ink = match role {
            Role::Fruitless | Role::Rejected => self.inks.muted,
            _ => self.inks.on(self.fill(role).unwrap_or(self.inks.page)),
        };
        let is_bold = role <= Role::Greedy || (self.sizes.has_boxes() && role != Role::Rejected);
        let font = |size| if is_bold { self.look.mono_bold(size) } else { self.look.mono(size) };
        let (radius, name_y, name_size) = match label.printed {
            Some(_) => (BOX_RADIUS, y - BOX_LINE, self.sizes.text),
            // A single digit scales with its disc.
            None => (size.1, y, (size.1 * 0.6).floor().max(self.sizes.text)),
        };
        let mut items = self.body(at, size, radius, role);
        let name_size = if label.name.len() == 1 { name_size } else { self.sizes.text };
        items.push(Item::label(&label.name, font(name_size), (x, name_y), ink));
        if let Some(printed) = &label.printed {
            items.push(Item::label(printed, font(SMALL), (x, y + BOX_LINE + 1.0), ink));
        }
        items
    }

    /// An edge into a symbol of this `form`. The edge is vertical except for one curve, between the two y
    /// values in `bend`. All edges into a row share those values, so edges that keep their order never cross.
    pub fn edge(&self, ends: [Point; 2], bend: (f32, f32), form: &SymbolForm, role: Role) -> Item {
        let ([from, to], (top, bottom)) = (ends, bend);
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
        let (ink, mut line) = self.stroke(role);
        if let SymbolForm::Dot { pitch } = form {
            let thinnest = if role <= Role::Solution { THINNEST_SOLUTION } else { THINNEST_EDGE };
            line.width *= (pitch / FULL_EDGE_PITCH).clamp(thinnest, 1.0);
        }
        Item::path(path.finish().expect("an edge has a length"), ink).outlined(line)
    }

    /// A cross or a vertical ellipsis, below a node whose bottom is at this point.
    pub fn ending(&self, ending: Ending, (x, y): Point, role: Role) -> Vec<Item> {
        const DOT: f32 = 2.0;
        if ending == Ending::Cross {
            return vec![self.cross((x, y + ENDING_HEIGHT - CROSS / 2.0), CROSS)];
        }
        let step = (ENDING_HEIGHT - DOT / 2.0) / 3.0;
        let dot = |place: f32| {
            let centre = self.sizes.transposed((x, y + place * step));
            Item::rounded(centre, (DOT, DOT), DOT, self.stroke(role).0)
        };
        [1.0, 2.0, 3.0].map(dot).into()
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

    /// The tag that names a branch. It points at `(x, y)`, which is the right edge of the branch's top node.
    pub fn name(&self, tag: &str, (x, y): Point) -> Vec<Item> {
        let at = (x + NAME_WIDTH - TAG_SIZE.0 / 2.0, y);
        let base = x + NAME_WIDTH - TAG_SIZE.0 + TAG_RADIUS / 2.0;
        let spread = (TAG_SIZE.1 - TAG_RADIUS) / 2.0;
        let fill = self.inks.faint;
        vec![
            Item::polygon(&[(x, y), (base, y - spread), (base, y + spread)], fill),
            Item::rounded(at, TAG_SIZE, TAG_RADIUS, fill),
            self.tag_text(tag, at, self.inks.on(fill)),
        ]
    }

    /// A digit that is struck out.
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

    /// The letters of a tag. Lower-case letters are shorter than digits, so they are raised to look centred.
    fn tag_text(&self, tag: &str, (x, y): Point, ink: Rgb) -> Item {
        Item::label(tag, self.look.mono_bold(SMALL), (x, y - 0.9), ink)
    }
}
