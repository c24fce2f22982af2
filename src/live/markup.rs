//! Writes scene items as inline SVG. Text becomes `<text>` elements, not glyph outlines.
//!
//! Colours are written as attributes, which the figure's styles override. An RSS feed or a content security
//! policy that drops the styles thus leaves the drawing in its light colours. Every element has an end
//! tag, since some feed readers drop the slash of `<path/>`.

use std::collections::HashMap;
use std::fmt::Write as _;

use tiny_skia::{Path, PathSegment, Point, Rect};

use super::colours::Colours;
use crate::scene::{Anchor, Item, Shape, overlap};
use crate::text::is_right_to_left;

/// How many items are batched at a time. The number is limited because batching takes quadratic time.
const BATCHED_AT_ONCE: usize = 2000;

/// Escapes text into ASCII that has no special meaning to HTML, Markdown or a site builder's templates. The
/// result is safe in an element, and in an attribute in single quotes.
pub fn escaped(text: &str) -> String {
    let mut html = String::new();
    for character in text.chars() {
        match character {
            _ if character.is_control() => html.push(' '),
            // `{` opens a tag in most template languages.
            '&' | '<' | '>' | '\'' | '{' | '\u{80}'.. => {
                _ = write!(html, "&#{};", u32::from(character));
            }
            _ => html.push(character),
        }
    }
    html
}

/// Converts a length to a whole number of tenths of a point. No screen shows a smaller difference.
pub fn tenths(points: f32) -> i32 {
    (points * 10.0).round() as i32
}

pub fn decimal(tenths: i32) -> String {
    (tenths as f32 / 10.0).to_string()
}

/// A list of numbers as an attribute's value.
pub fn spaced(numbers: &[impl ToString]) -> String {
    numbers.iter().map(ToString::to_string).collect::<Vec<_>>().join(" ")
}

/// Writes items as SVG, and collects the colours and the strings that they use.
pub struct Markup {
    pub colours: Colours,
    /// Each string that only the player needs, with its index in the player's list.
    pub words: HashMap<String, usize>,
}

impl Markup {
    pub fn index_of(&mut self, words: &str) -> usize {
        let unused = self.words.len();
        *self.words.entry(words.into()).or_insert(unused)
    }

    /// Writes items in few elements: an item shares the element of an earlier item with the same attributes,
    /// unless it overlaps an item painted since. If `in_still` is false, the text is left for the player to
    /// fill in, so that a site does not treat hidden labels as part of the post.
    pub fn batched(&mut self, items: &[Item], in_still: bool) -> String {
        let mut svg = String::new();
        for items in items.chunks(BATCHED_AT_ONCE) {
            let mut batches: Vec<(String, Vec<&Item>)> = Vec::new();
            for item in items {
                let paint = self.attributes(item);
                let is_clear = |batch: &&mut (String, Vec<&Item>)| {
                    batch.1.iter().all(|other| !overlap(other.bounds, item.bounds))
                };
                match batches.iter_mut().rev().take_while(is_clear).find(|batch| batch.0 == paint) {
                    Some((_, batch)) => batch.push(item),
                    None => batches.push((paint, vec![item])),
                }
            }
            for (paint, batch) in batches {
                let texts: String =
                    batch.iter().filter_map(|item| self.text(item, in_still)).collect();
                _ = if texts.is_empty() {
                    write!(svg, "<path {paint} d='M0 0{}'></path>", path_data(&batch))
                } else {
                    write!(svg, "<g {paint}>{texts}</g>")
                };
            }
        }
        svg
    }

    /// An item's paint and, for a text, its font and alignment.
    pub fn attributes(&mut self, item: &Item) -> String {
        let mut attributes = match item.line {
            None => self.colours.paint("fill", item.colour),
            Some(line) => {
                let stroke = self.colours.paint("stroke", item.colour);
                format!("{stroke} fill='none' stroke-width='{}'", line.width)
            }
        };
        if let Some([ink, gap]) = item.line.and_then(|line| line.dashes()) {
            _ = write!(attributes, " stroke-dasharray='{ink} {gap}'");
        }
        if let Shape::Text { run, size, anchor, .. } = &item.shape {
            _ = write!(attributes, " font-size='{}'", decimal(tenths(*size)));
            let runs_leftwards = is_right_to_left(&run.text);
            let [left, right] = if runs_leftwards { ["end", "start"] } else { ["start", "end"] };
            let settings = [
                (run.style.mono, "font-family", "monospace"),
                (run.style.bold, "font-weight", "600"),
                (runs_leftwards, "direction", "rtl"),
                (*anchor == Anchor::Start, "text-anchor", left),
                (*anchor == Anchor::End, "text-anchor", right),
            ];
            for (applies, name, value) in settings {
                if applies {
                    _ = write!(attributes, " {name}='{value}'");
                }
            }
        }
        attributes
    }

    /// The `<text>` element of an item that is a text.
    fn text(&mut self, item: &Item, in_still: bool) -> Option<String> {
        let Shape::Text { run, size, x, baseline, anchor } = &item.shape else { return None };
        let width = run.width * size;
        let [x, y] = [x + width * anchor.share(), *baseline].map(|length| decimal(tenths(length)));
        let mut svg = format!("<text x='{x}' y='{y}'");
        if run.text.chars().count() > 3 {
            // The web page's font may be wider than the one measured, so set `textLength`. The player removes
            // that attribute from prose that is narrow enough, but not from code, whose columns must line up.
            let adjust = if run.style.mono { "" } else { " lengthAdjust='spacingAndGlyphs'" };
            _ = write!(svg, " textLength='{}'{adjust}", width.round());
        }
        // Browsers and minifiers collapse ordinary spaces, which would shift the columns of code.
        let is_padded = run.text.contains("  ") || run.text.trim() != run.text;
        let words = if is_padded { run.text.replace(' ', "\u{a0}") } else { run.text.clone() };
        Some(if in_still {
            // A search index or a summary would otherwise run two labels into one word.
            let space = if words.contains(char::is_alphabetic) { " " } else { "" };
            format!("{svg}>{}</text>{space}", escaped(&words))
        } else {
            format!("{svg} data-words='{}'></text>", self.index_of(&words))
        })
    }
}

/// Shapes as relative path commands from the origin, so that equal shapes compress well.
pub fn path_data(items: &[&Item]) -> String {
    let mut pen = RelativePath::default();
    for item in items {
        match &item.shape {
            Shape::Box { rect, radius } => pen.rounded_box(*rect, *radius),
            Shape::Path(path) => pen.path(path),
            Shape::Text { .. } => {}
        }
    }
    pen.data
}

/// Builds relative path commands. Positions are whole tenths of a point, so rounding errors do not add up.
#[derive(Default)]
struct RelativePath {
    data: String,
    at: (i32, i32),
    /// The start of the current subpath.
    start: (i32, i32),
}

impl RelativePath {
    fn path(&mut self, path: &Path) {
        for segment in path.segments() {
            match segment {
                PathSegment::MoveTo(to) => self.command('m', &[to]),
                PathSegment::LineTo(to) => self.command('l', &[to]),
                PathSegment::QuadTo(control, to) => self.command('q', &[control, to]),
                PathSegment::CubicTo(first, second, to) => self.command('c', &[first, second, to]),
                PathSegment::Close => {
                    self.data.push('z');
                    self.at = self.start;
                }
            }
        }
    }

    fn rounded_box(&mut self, rect: Rect, radius: f32) {
        self.command('m', &[Point::from_xy(rect.x() + radius, rect.y())]);
        let r = decimal(tenths(radius));
        let [h, v] = [rect.width(), rect.height()].map(|side| tenths(side - 2.0 * radius).max(0));
        let is_disc = h == 0 && v == 0;
        let [h, v, diameter] = [h, v, 2 * tenths(radius)].map(decimal);
        let arc = format!("a{r} {r} 0 0 1");
        _ = if is_disc {
            write!(self.data, "{arc} 0 {diameter}{arc} 0-{diameter}z")
        } else {
            write!(
                self.data,
                "h{h}{arc} {r} {r}v{v}{arc}-{r} {r}h-{h}{arc}-{r}-{r}v-{v}{arc} {r}-{r}z"
            )
        };
    }

    fn command(&mut self, letter: char, points: &[Point]) {
        let from = self.at;
        let mut numbers = Vec::new();
        for point in points {
            self.at = (tenths(point.x), tenths(point.y));
            numbers.extend([decimal(self.at.0 - from.0), decimal(self.at.1 - from.1)]);
        }
        if letter == 'm' {
            self.start = self.at;
        }
        _ = write!(self.data, "{letter}{}", numbers.join(" "));
    }
}
