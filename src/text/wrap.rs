//! Breaks text into lines, where Unicode's line breaking algorithm allows.

use super::{EM, Font, is_right_to_left};

const MAX_LINES: usize = 12;
const SOFT_HYPHEN: char = '\u{ad}';
const LEFT_TO_RIGHT_MARK: char = '\u{200e}';
const RIGHT_TO_LEFT_MARK: char = '\u{200f}';

/// Wraps `text` to `width`. A word that is too long for a line is broken anywhere. Text past
/// `MAX_LINES` is replaced by an ellipsis.
pub fn wrap(text: &str, font: Font, width: f32) -> Vec<String> {
    let paragraph = Paragraph::new(text, font, width);
    let mut lines = Vec::new();
    let mut start = 0;
    while start < text.len() && lines.len() < MAX_LINES {
        let mut end = paragraph.line_end(start, "");
        let mut ending = "";
        if end < text.len() && lines.len() + 1 == MAX_LINES {
            ending = "…";
            end = paragraph.line_end(start, ending);
        }
        lines.push(paragraph.line(start, end, ending));
        start = text.len() - text[end..].trim_start().len();
    }
    lines
}

/// The width of the widest part of `text` that has no line break opportunity inside it.
pub fn longest_word(text: &str, font: Font) -> f32 {
    let (mut start, mut longest) = (0, 0.0f32);
    for (end, _) in unicode_linebreak::linebreaks(text) {
        longest = longest.max(font.width(text[start..end].trim_end()));
        start = end;
    }
    longest
}

/// A text being wrapped. Positions in it are byte offsets.
struct Paragraph<'a> {
    text: &'a str,
    font: Font<'a>,
    width: f32,
    /// Each cluster's start, and the width of the text before it. The last entry is the end of the text.
    clusters: Vec<(usize, f32)>,
    /// Where a line may end. The end of the text is among them.
    breaks: Vec<usize>,
}

impl<'a> Paragraph<'a> {
    fn new(text: &'a str, font: Font<'a>, width: f32) -> Self {
        let run = font.shape(text);
        let mut advances: Vec<_> =
            run.glyphs.iter().map(|glyph| (glyph.cluster, glyph.advance)).collect();
        advances.sort_by_key(|&(cluster, _)| cluster);
        advances.push((text.len(), 0.0));
        let (mut clusters, mut before) = (Vec::new(), 0.0);
        for (cluster, advance) in advances {
            clusters.push((cluster, before));
            before += advance / EM * font.size;
        }
        clusters.dedup_by_key(|&mut (cluster, _)| cluster);
        let breaks = unicode_linebreak::linebreaks(text).map(|(at, _)| at).collect();
        Self { text, font, width, clusters, breaks }
    }

    /// The end of the line that begins at `start`. A line always has at least one cluster.
    fn line_end(&self, start: usize, ending: &str) -> usize {
        // A line is shaped on its own, so its width may differ a little from its width in the paragraph.
        let fits = |&end: &usize| {
            self.rough_width(start, end) <= self.width + 0.01
                && self.font.width(&self.line(start, end, ending)) <= self.width
        };
        let breaks = &self.breaks[self.breaks.partition_point(|&at| at <= start)..];
        if let Some(last) = breaks.iter().rposition(fits) {
            // If the next word must be split anyway, and this line is nearly empty, start the word here.
            let end = breaks[last];
            let next_fits =
                breaks.get(last + 1).is_none_or(|&next| self.rough_width(end, next) <= self.width);
            if next_fits || 3.0 * self.rough_width(start, end) > self.width {
                return end;
            }
        }
        let mut anywhere = self.clusters.iter().map(|&(at, _)| at).filter(|&at| at > start);
        let first = anywhere.next().unwrap_or(self.text.len());
        anywhere.rfind(fits).unwrap_or(first)
    }

    /// The width of a range of the text, as shaped within the whole paragraph, without trailing spaces.
    fn rough_width(&self, start: usize, end: usize) -> f32 {
        let before = |at: usize| {
            self.clusters[self.clusters.partition_point(|&(cluster, _)| cluster < at)].1
        };
        before(start + self.text[start..end].trim_end().len()) - before(start)
    }

    fn line(&self, start: usize, end: usize, ending: &str) -> String {
        let mut line = self.text[start..end].trim_end().to_string();
        if end < self.text.len() && line.ends_with(SOFT_HYPHEN) {
            line.pop();
            line.push('-');
        }
        // A line runs in its paragraph's direction, whatever its own first word is.
        match (is_right_to_left(self.text), is_right_to_left(&line)) {
            (true, false) => line.insert(0, RIGHT_TO_LEFT_MARK),
            (false, true) => line.insert(0, LEFT_TO_RIGHT_MARK),
            _ => {}
        }
        line + ending
    }
}
