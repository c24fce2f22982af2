//! How each kind of mark looks, in the tree and in the legend alike.
//!
//! Colour is never the only sign. The answer is solid, other solutions are heavy or diamonds, dead
//! ends are thin and hollow, and rejected digits are crosses, dotted boxes or short slots.

use tiny_skia::PathBuilder;

use super::prose;
use super::view::Role;
use crate::color::Rgb;
use crate::look::Inks;
use crate::scene::{Item, Line, Point};
use crate::text::{Face, Font};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Size {
    Dot,
    /// A disc with its digit.
    Small,
    /// A disc or pill with its label, and its next digits or its output under it.
    Large,
}

/// The widths of marks, with the space that they keep clear.
pub(super) const DOT_WIDTH: f32 = 7.6;
pub(super) const SMALL_WIDTH: f32 = 23.0;
const LARGE_WIDTH: f32 = 35.0;

/// How far a mark reaches above its layer's centre line, and below it with a strip or an output.
pub(super) const HEAD: f32 = 13.0;
pub(super) const STRIP_FOOT: f32 = 22.0;
pub(super) const PRINTED_FOOT: f32 = 35.0;

const SLOT: f32 = 3.8;
const LABEL: f32 = 15.0;
const SMALL_LABEL: f32 = 13.0;
const COUNT: Font = Font::new(Face::Mono, SMALL_LABEL);

pub(super) fn large_width(label: &str, printed: Option<&str>) -> f32 {
    let printed = printed.map_or(0.0, |printed| COUNT.width(printed) + 6.0);
    (Font::new(Face::Mono, LABEL).width(label) + 21.0).max(LARGE_WIDTH).max(printed)
}

pub(super) fn fold_width((nodes, solutions): (usize, u32)) -> f32 {
    let solutions =
        if solutions > 0 { COUNT.width(&prose::compact(solutions.into())) + 8.0 } else { 0.0 };
    COUNT.width(&prose::compact(nodes as u64)).max(solutions) + 11.0
}

/// Where the edge to a next digit leaves the strip, from the node's centre.
pub(super) fn slot_offset(digit: u8) -> f32 {
    (f32::from(digit) - 3.5) * SLOT
}

/// Draws marks in one theme.
pub(super) struct Pen {
    pub inks: Inks,
    /// Whether an open node is where the search stands, rather than where it ran out.
    pub live: bool,
}

impl Pen {
    /// The colour and line of an edge or outline.
    pub fn stroke(&self, role: Role) -> (Rgb, Line) {
        match role {
            Role::Answer => (self.inks.accent, Line::solid(3.4)),
            Role::Solution => (self.inks.second, Line::solid(1.7)),
            Role::Open if self.live => (self.inks.active, Line::solid(2.4)),
            Role::Open => (self.inks.muted, Line::dotted(1.8)),
            Role::DeadEnd => (self.inks.line, Line::solid(1.0)),
            Role::Rejected => (self.inks.faint, Line::solid(1.0)),
        }
    }

    /// The colour of words about a role.
    pub fn text_ink(&self, role: Role) -> Rgb {
        if role < Role::DeadEnd { self.stroke(role).0 } else { self.inks.muted }
    }

    pub fn node(
        &self,
        at: Point,
        size: Size,
        role: Role,
        label: &str,
        is_solution: bool,
    ) -> Vec<Item> {
        let (font_size, height) = match size {
            Size::Dot => return self.dot(at, role),
            Size::Small => (SMALL_LABEL, 18.5),
            Size::Large => (LABEL, 24.0),
        };
        let font =
            Font::new(if role <= Role::Solution { Face::MonoBold } else { Face::Mono }, font_size);
        let width = (font.width(label) + 10.0).max(height);
        let radius = if role == Role::Rejected { 3.0 } else { height };
        let body =
            |grow: f32, colour| Item::rounded(at, (width + grow, height + grow), radius, colour);
        let (ink, line) = self.stroke(role);
        let mut items = match role {
            Role::Answer => vec![body(1.0, ink)],
            Role::Rejected => vec![
                body(-2.0, self.inks.page),
                body(-2.0, self.inks.line).outlined(Line::dotted(1.1)),
            ],
            _ => vec![body(0.0, self.inks.page), body(1.0 - line.width, ink).outlined(line)],
        };
        if is_solution && size == Size::Large {
            items.push(body(7.0, ink).outlined(Line::solid(1.5)));
        }
        let text = match role {
            Role::Answer => self.inks.page,
            Role::Solution | Role::Open => self.inks.text,
            Role::DeadEnd | Role::Rejected => self.inks.muted,
        };
        items.push(Item::label(label, font, at, text));
        items
    }

    fn dot(&self, (x, y): Point, role: Role) -> Vec<Item> {
        let (ink, _) = self.stroke(role);
        let disc =
            |diameter: f32, colour| Item::rounded((x, y), (diameter, diameter), diameter, colour);
        match role {
            Role::Answer | Role::Solution => {
                vec![Item::polygon(&[(x, y - 5.0), (x + 3.3, y), (x, y + 5.0), (x - 3.3, y)], ink)]
            }
            Role::Open => vec![disc(6.4, ink)],
            Role::DeadEnd => {
                vec![disc(5.0, self.inks.page), disc(5.0, ink).outlined(Line::solid(1.1))]
            }
            Role::Rejected => {
                let arm = |lean: f32| {
                    Item::polyline(
                        &[(x - 2.3, y - lean), (x + 2.3, y + lean)],
                        Line::solid(1.1),
                        self.inks.line,
                    )
                };
                vec![arm(2.3), arm(-2.3)]
            }
        }
    }

    /// One of a node's eight next digits: tall if it matched, and short if not.
    pub fn slot(&self, (x, y): Point, digit: u8, role: Role) -> Item {
        let height = if role == Role::Rejected { 3.5 } else { 7.5 };
        Item::rounded(
            (x + slot_offset(digit), y + 15.0 + height / 2.0),
            (SLOT - 1.1, height),
            0.8,
            self.stroke(role).0,
        )
    }

    /// What a candidate printed, under its node.
    pub fn printed(&self, (x, y): Point, text: &str, role: Role) -> Item {
        let (face, ink) = if role == Role::Rejected {
            (Face::Mono, self.inks.muted)
        } else {
            (Face::MonoBold, self.inks.text)
        };
        Item::label(text, Font::new(face, SMALL_LABEL), (x, y + 26.0), ink)
    }

    /// The counts of a fold, in a box `width` wide, under a wedge from `apex` if there is one.
    pub fn fold(
        &self,
        apex: Option<f32>,
        (x, y): Point,
        width: f32,
        role: Role,
        (nodes, solutions): (usize, u32),
    ) -> Vec<Item> {
        let (ink, line) = self.stroke(role);
        let line = Line { width: line.width.min(1.2), ..line };
        let (width, height) = (width - 4.5, if solutions > 0 { 33.0 } else { 20.0 });
        let mut items = Vec::new();
        if let Some(apex) = apex {
            let wedge =
                [(x, apex), (x + width / 2.0 - 3.0, y - 10.0), (x - width / 2.0 + 3.0, y - 10.0)];
            let fill = if role == Role::Solution { self.inks.second } else { self.inks.line };
            items.extend([
                Item::polygon(&wedge, self.inks.tint(fill)),
                Item::polygon(&wedge, ink).outlined(line),
            ]);
        }
        let label =
            |colour| Item::rounded((x, y - 10.0 + height / 2.0), (width, height), 4.0, colour);
        items.extend([label(self.inks.page), label(ink).outlined(line)]);
        items.push(Item::label(&prose::compact(nodes as u64), COUNT, (x, y), self.inks.text));
        if solutions > 0 {
            let count = prose::compact(solutions.into());
            items.extend(self.dot((x - COUNT.width(&count) / 2.0 - 0.5, y + 14.0), Role::Solution));
            items.push(Item::label(
                &count,
                Font::new(Face::MonoBold, SMALL_LABEL),
                (x + 4.0, y + 14.0),
                self.inks.second,
            ));
        }
        items
    }

    /// An edge that runs straight down, but for one bend between the heights `bend`. All edges between
    /// two layers share those heights, so edges that start and end in the same order never cross.
    pub fn edge(&self, from: Point, to: Point, bend: (f32, f32), role: Role) -> Item {
        let middle = (bend.0 + bend.1) / 2.0;
        let mut path = PathBuilder::new();
        path.move_to(from.0, from.1);
        path.line_to(from.0, bend.0);
        path.cubic_to(from.0, middle + 2.0, to.0, middle - 2.0, to.0, bend.1);
        path.line_to(to.0, to.1);
        let (ink, line) = self.stroke(role);
        Item::path(path.finish().expect("an edge has a length"), ink).outlined(line)
    }

    /// Says that the tree goes on below the layers shown.
    pub fn cut(&self, (x, y): Point, role: Role) -> Item {
        Item::polyline(&[(x, y), (x, y + 15.0)], Line::dotted(2.4), self.stroke(role).0)
    }

    /// Stands in a strip for the digits from `first` on, which the search ran out before trying.
    pub fn untried(&self, (x, y): Point, first: u8) -> Item {
        let dots = [(x + slot_offset(first), y + 17.0), (x + slot_offset(7) + 1.0, y + 17.0)];
        Item::polyline(&dots, Line::dotted(1.8), self.inks.text)
    }
}
