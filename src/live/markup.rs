//! Scene items as inline SVG, with real text.
//!
//! Paints are attributes and not classes, so a feed that strips the styles still shows the drawing.

use std::fmt::Write as _;

use tiny_skia::{Path, PathSegment, Point, Rect};

use super::colours::Colours;
use crate::scene::{Anchor, Item, Shape, overlap};
use crate::text::is_right_to_left;

/// Items are batched so many at a time, since that takes quadratic time.
const BATCHED_AT_ONCE: usize = 2000;

/// Text as ASCII that means nothing to HTML, Markdown or a site builder's templates. It is safe in an
/// element, and in an attribute in single quotes.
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

/// Lengths are rounded to a tenth of a point, which no screen shows.
pub fn tenths(points: f32) -> i32 {
    (points * 10.0).round() as i32
}

pub fn decimal(tenths: i32) -> String {
    (tenths as f32 / 10.0).to_string()
}

/// Items in few elements. An item joins an earlier one of the same paint, if it overlaps none between.
pub fn batched(items: &[Item], colours: &mut Colours) -> String {
    let mut markup = String::new();
    for items in items.chunks(BATCHED_AT_ONCE) {
        let mut batches: Vec<(String, Vec<&Item>)> = Vec::new();
        for item in items {
            let paint = attributes(item, colours);
            let is_clear = |batch: &&mut (String, Vec<&Item>)| {
                batch.1.iter().all(|other| !overlap(other.bounds, item.bounds))
            };
            match batches.iter_mut().rev().take_while(is_clear).find(|batch| batch.0 == paint) {
                Some((_, batch)) => batch.push(item),
                None => batches.push((paint, vec![item])),
            }
        }
        for (paint, batch) in batches {
            markup += &element(&paint, &batch);
        }
    }
    markup
}

/// One element for `items`, which share these [`attributes`], and so are all texts or all shapes.
pub fn element(attributes: &str, items: &[&Item]) -> String {
    let texts: Vec<_> = items.iter().filter_map(|item| placed_text(item)).collect();
    match texts.as_slice() {
        [] => format!("<path {attributes} d='M0 0{}'/>\n", path_data(items)),
        [(place, words)] => format!("<text {attributes} {place}>{words}</text>\n"),
        _ => {
            let mut group = format!("<g {attributes}>");
            for (place, words) in texts {
                _ = write!(group, "<text {place}>{words}</text>");
            }
            group + "</g>\n"
        }
    }
}

/// How an item is painted, and how a text is set.
pub fn attributes(item: &Item, colours: &mut Colours) -> String {
    let colour = colours.css(item.colour);
    let mut attributes = match item.line {
        None => format!("fill='{colour}'"),
        Some(line) => format!("fill='none' stroke='{colour}' stroke-width='{}'", line.width),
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

/// A text's place, as attributes, and its escaped words.
fn placed_text(item: &Item) -> Option<(String, String)> {
    let Shape::Text { run, size, x, baseline, anchor } = &item.shape else { return None };
    let width = run.width * size;
    let [x, y] = [x + width * anchor.share(), *baseline].map(|length| decimal(tenths(length)));
    let mut place = format!("x='{x}' y='{y}'");
    if run.text.chars().count() > 3 {
        // No font may take more room than was left. The player frees words that need less, but not code,
        // which must keep its columns.
        let adjust = if run.style.mono { "" } else { " lengthAdjust='spacingAndGlyphs'" };
        _ = write!(place, " textLength='{}'{adjust}", width.round());
    }
    Some((place, escaped(&run.text)))
}

/// Shapes as relative path commands from the origin, so that equal shapes are equal text.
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

/// Positions are in tenths, so that rounding errors do not add up.
#[derive(Default)]
struct RelativePath {
    data: String,
    at: (i32, i32),
    /// Where closing the path leads back to.
    start: (i32, i32),
}

impl RelativePath {
    fn path(&mut self, path: &Path) {
        for segment in path.segments() {
            match segment {
                PathSegment::MoveTo(to) => self.move_to(to),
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
        self.move_to(Point::from_xy(rect.x() + radius, rect.y()));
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

    fn move_to(&mut self, to: Point) {
        self.command('m', &[to]);
        self.start = self.at;
    }

    fn command(&mut self, letter: char, points: &[Point]) {
        let from = self.at;
        let mut numbers = Vec::new();
        for point in points {
            self.at = (tenths(point.x), tenths(point.y));
            numbers.extend([decimal(self.at.0 - from.0), decimal(self.at.1 - from.1)]);
        }
        _ = write!(self.data, "{letter}{}", numbers.join(" "));
    }
}
