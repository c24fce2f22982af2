//! Marks, which are the user's annotations from `--mark`, and the callout box in which a mark is drawn.

use std::fmt;
use std::ops::Range;
use std::str::FromStr;

use super::sizes;
use crate::Refusal;
use crate::color::Rgb;
use crate::look::ResolvedLook;
use crate::scene::{Anchor, Item, Line, Point, TextBlock};
use crate::text::wrap;
use crate::words::one_line;

/// The most characters in a mark's text.
const MAX_TEXT: usize = 80;
/// A callout's greatest line width, its line height and its padding, in points.
const WIDEST: f32 = 170.0;
const LINE_HEIGHT: f32 = 16.0;
const PADDING: (f32, f32) = (7.0, 3.0);

/// A short annotation of a generation, a pass or a node. Parse one from `290:the rhythm breaks`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Mark {
    /// Digits only: a generation or a pass in decimal, or a node's prefix in octal.
    pub(crate) at: String,
    pub(crate) text: String,
}

impl Mark {
    /// The generation or the pass. An overflow gives `u64::MAX`, which no picture shows.
    pub(crate) fn number(&self) -> u64 {
        self.at.parse().unwrap_or(u64::MAX)
    }

    /// The error for a mark that cannot be drawn. `why` is a clause, such as "the chart ends at 100".
    pub(crate) fn refusal(&self, why: &str) -> Refusal {
        let mark = self.to_string();
        Refusal::bad_value("mark", format!("the mark {mark:?} cannot be drawn: {why}"))
    }
}

impl FromStr for Mark {
    type Err = Refusal;

    fn from_str(mark: &str) -> Result<Self, Refusal> {
        let (at, text) = mark.split_once(':').unwrap_or((mark, ""));
        let at = at.trim().trim_start_matches("0o").replace([',', '_'], "");
        let is_number = !at.is_empty() && at.bytes().all(|byte| byte.is_ascii_digit());
        match one_line(text) {
            Some(text) if text.chars().count() > MAX_TEXT => Err(Refusal::unreadable(format!(
                "a mark's text is limited to {MAX_TEXT} characters"
            ))),
            Some(text) if is_number => Ok(Self { at, text }),
            _ => Err(Refusal::unreadable(
                "expected a number, a colon and some words, such as '290:the rhythm breaks'",
            )),
        }
    }
}

impl fmt::Display for Mark {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}", self.at, self.text)
    }
}

/// A label for one spot in a drawing. A picture measures the label, makes room for it, and then draws it.
pub struct Callout<'a> {
    text: TextBlock<'a>,
    /// The fill of its box, or `None` if it has no box.
    fill: Option<Rgb>,
    pub ink: Rgb,
    pub width: f32,
    pub height: f32,
}

impl<'a> Callout<'a> {
    /// A mark's words in an outlined box, wrapped so that the box is no wider than `room`.
    pub fn new(mark: &Mark, look: &'a ResolvedLook, room: f32) -> Self {
        let plain = Self::unboxed(&mark.text, look, WIDEST.min(room - 2.0 * PADDING.0));
        let (width, height) = (plain.width + 2.0 * PADDING.0, plain.height + 2.0 * PADDING.1);
        Self { fill: Some(look.inks.page), ink: look.inks.text, width, height, ..plain }
    }

    /// A label in the accent colour with no box, for words that come from the picture and not from a mark.
    pub fn unboxed(words: &str, look: &'a ResolvedLook, room: f32) -> Self {
        let font = look.sans_bold(sizes::LABEL);
        let lines = super::balanced(words, wrap(words, font, room), font);
        let text = TextBlock::new(words, font, room.min(font.widest(&lines) + 1.0), LINE_HEIGHT);
        Self { fill: None, ink: look.inks.accent, width: text.width, height: text.height, text }
    }

    /// Draws the label centred on `centre`, with a line from the label's nearest edge to `target`.
    pub fn items(&self, centre: Point, target: Point) -> Vec<Item> {
        let Self { ink, width, height, .. } = *self;
        let edge = (
            target.0.clamp(centre.0 - width / 2.0, centre.0 + width / 2.0),
            target.1.clamp(centre.1 - height / 2.0, centre.1 + height / 2.0),
        );
        let mut items = Vec::new();
        if edge != target {
            items.push(Item::polyline(&[edge, target], Line::leader(1.25), ink));
            items.push(Item::rounded(target, (5.0, 5.0), 2.5, ink));
        }
        if let Some(fill) = self.fill {
            let frame = |colour| Item::rounded(centre, (width, height), 4.0, colour);
            items.extend([frame(fill), frame(ink).outlined(Line::solid(1.0))]);
        }
        let top = centre.1 - self.text.height / 2.0;
        items.extend(self.text.items((centre.0, top), Anchor::Middle, ink));
        items
    }

    /// Draws the label with its top at `top`, centred on `target`'s x as nearly as the range `across` allows.
    pub fn below(&self, target: Point, top: f32, across: Range<f32>) -> Vec<Item> {
        let half = self.width / 2.0;
        let x = target.0.min(across.end - half).max(across.start + half);
        self.items((x, top + self.height / 2.0), target)
    }
}
