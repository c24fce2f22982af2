//! Shapes a line with a list of faces, as CSS does with a font stack.
//!
//! The line is split by direction (the Unicode bidirectional algorithm) and by script. Each segment
//! is shaped with the first face, and any characters that it lacks are shaped again with the next face.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, PoisonError};

use harfrust::Script;
use unicode_bidi::ParagraphBidiInfo;

use super::embedded::{self, Embedded};
use super::face::{Face, Segment};
use super::outline::EM;
use super::run::{Glyph, Origin, TextRun, TextStyle};

/// The most shaped lines to cache. A limit is needed because a long animation has new lines in every frame.
const CACHED_LINES: usize = 4096;

/// One entry of a font stack.
pub enum FaceChoice {
    Own(Face),
    /// A user's emoji font. Its digits and its space are made for keycaps, so it is never used for ASCII.
    OwnEmoji(Face),
    Embedded(Embedded),
}

/// The faces for one style, best first, and a cache of shaped lines.
pub struct FontStack {
    style: TextStyle,
    choices: Vec<FaceChoice>,
    /// Indexed by whether the digits are tabular.
    shaped: Mutex<[HashMap<String, Arc<TextRun>>; 2]>,
}

impl FontStack {
    /// The user's `preferred` faces come before the embedded one of this style, and `spare` after it.
    pub fn new(style: TextStyle, preferred: Vec<FaceChoice>, spare: Vec<FaceChoice>) -> Self {
        let (mut usual, mut other) = (embedded::sans(style.bold), embedded::mono(style.bold));
        if style.mono {
            (usual, other) = (other, usual);
        }
        let mut choices = preferred;
        choices.push(FaceChoice::Embedded(usual));
        choices.extend(spare);
        choices.extend([embedded::emoji, other, embedded::last_fallback].map(FaceChoice::Embedded));
        Self { style, choices, shaped: Mutex::default() }
    }

    pub fn shape(&self, line: &str, tabular: bool) -> Arc<TextRun> {
        let mut shaped = self.shaped.lock().unwrap_or_else(PoisonError::into_inner);
        let cache = &mut shaped[usize::from(tabular)];
        if let Some(run) = cache.get(line) {
            return run.clone();
        }
        let run = Arc::new(self.shape_uncached(line, tabular));
        if cache.len() == CACHED_LINES {
            cache.clear();
        }
        // Do not cache a line with missing glyphs: the web page may load the last fallback font later.
        if run.glyphs.iter().all(|glyph| glyph.origin != Origin::Missing) {
            cache.insert(line.into(), run.clone());
        }
        run
    }

    fn shape_uncached(&self, line: &str, tabular: bool) -> TextRun {
        let mut glyphs = Vec::new();
        for segment in segments(line, tabular) {
            self.shape_from(0, &segment, &mut glyphs);
        }
        let mut pen = 0.0;
        for glyph in &mut glyphs {
            glyph.position.0 += pen;
            pen += glyph.advance;
        }
        TextRun::new(line, TextStyle { tabular, ..self.style }, glyphs, pen / EM)
    }

    /// Shapes a segment with the face at `index`, and whatever that face lacks with the later ones.
    fn shape_from(&self, index: usize, segment: &Segment, out: &mut Vec<Glyph>) {
        let has_own = !matches!(self.choices[0], FaceChoice::Embedded(_));
        let (face, origin) = match &self.choices[index] {
            FaceChoice::Own(face) | FaceChoice::OwnEmoji(face) => (face, Origin::Expected),
            FaceChoice::Embedded(face) if has_own => (face(), Origin::Fallback),
            FaceChoice::Embedded(face) => (face(), Origin::Expected),
        };
        let is_emoji = matches!(self.choices[index], FaceChoice::OwnEmoji(_));
        let mut glyphs = face.shape(segment);
        // A letter and its combining marks must come from the same face.
        for cluster in glyphs.chunk_by_mut(|one, next| one.cluster == next.cluster) {
            let is_missing = cluster.iter().any(|glyph| glyph.origin == Origin::Missing)
                || is_emoji && segment.line.as_bytes()[cluster[0].cluster].is_ascii();
            for glyph in cluster {
                glyph.origin = if is_missing { Origin::Missing } else { origin };
            }
        }
        for stretch in glyphs.chunk_by(|one, next| one.origin == next.origin) {
            if stretch[0].origin != Origin::Missing {
                out.extend_from_slice(stretch);
            } else if index + 1 == self.choices.len() {
                // No face has these characters. In a live figure the browser draws them, so reserve a full em
                // for each, the width of a Chinese character. A glyph with no outline is not reported missing.
                out.extend(stretch.iter().cloned().map(|glyph| match glyph.outline {
                    Some(_) => Glyph { advance: EM, ..glyph },
                    None => Glyph { origin, ..glyph },
                }));
            } else {
                let (left, right) = (stretch[0].cluster, stretch[stretch.len() - 1].cluster);
                let later = glyphs.iter().map(|it| it.cluster).filter(|&it| it > left.max(right));
                let bytes = left.min(right)..later.min().unwrap_or(segment.bytes.end);
                self.shape_from(index + 1, &Segment { bytes, ..segment.clone() }, out);
            }
        }
    }
}

/// The line's segments, from left to right.
fn segments(line: &str, tabular: bool) -> Vec<Segment<'_>> {
    let segment =
        |bytes, right_to_left, script| Segment { line, bytes, right_to_left, script, tabular };
    if line.is_empty() {
        return Vec::new();
    }
    if line.is_ascii() {
        return vec![segment(0..line.len(), false, Script::LATIN)];
    }
    let (levels, level_runs) = ParagraphBidiInfo::new(line, None).visual_runs(0..line.len());
    let mut segments = Vec::new();
    for bytes in level_runs {
        let right_to_left = levels[bytes.start].is_rtl();
        let first = segments.len();
        let (mut start, mut current) = (bytes.start, None);
        for (at, character) in line[bytes.clone()].char_indices() {
            // Digits, punctuation and marks go with the letters around them.
            let script = harfrust::unicode::script(character.into());
            if [Script::COMMON, Script::INHERITED, Script::UNKNOWN].contains(&script) {
                continue;
            }
            if let Some(before) = current.replace(script)
                && before != script
            {
                segments.push(segment(start..bytes.start + at, right_to_left, before));
                start = bytes.start + at;
            }
        }
        segments.push(segment(start..bytes.end, right_to_left, current.unwrap_or(Script::LATIN)));
        if right_to_left {
            segments[first..].reverse();
        }
    }
    segments
}
