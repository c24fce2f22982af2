//! Breaks text into lines.

use super::Font;

const MAX_LINES: usize = 12;

/// Breaks text at spaces, or anywhere in a word that is too long. Past a few lines, it is cut short.
pub fn wrap(text: &str, font: Font, width: f32) -> Vec<String> {
    let mut lines = Vec::new();
    let mut rest = text;
    while !rest.is_empty() && lines.len() < MAX_LINES {
        let (line, after) = rest.split_at(line_end(rest, font, width));
        lines.push(line.to_string());
        rest = after.trim_start();
    }
    if !rest.is_empty()
        && let Some(last) = lines.last_mut()
    {
        // The mark is as wide as two letters.
        last.pop();
        last.pop();
        last.push('…');
    }
    lines
}

/// Where the first line of `text` ends. It has at least one character.
fn line_end(text: &str, font: Font, width: f32) -> usize {
    let mut used = 0.0;
    for (at, character) in text.char_indices() {
        used += font.width(&text[at..at + character.len_utf8()]);
        if used > width && at > 0 {
            // A space in the first third would leave the line nearly empty.
            return text[..at].rfind(' ').filter(|&space| 3 * space > at).unwrap_or(at);
        }
    }
    text.len()
}
