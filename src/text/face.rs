//! One font at one weight: shapes a piece of text with harfrust, and caches glyph outlines.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::{Arc, Mutex, PoisonError};

use harfrust::{
    Buffer, BufferFlags, Direction, Feature, Script, ShapeOptions, ShapePlan, ShaperFont, Tag,
};

use super::outline::{EM, FARTHEST, Outline, Unreadable};
use super::run::{Glyph, Origin};

/// How far synthetic bold moves each edge of a stroke outwards, in units of the outline.
const THICKEN: f32 = 0.02 * EM;
/// The OpenType features for digits of one width and one height.
const TABULAR: [Tag; 2] = [Tag::new(b"tnum"), Tag::new(b"lnum")];

/// A part of a line that has one direction and one script.
#[derive(Clone)]
pub struct Segment<'a> {
    pub line: &'a str,
    pub bytes: Range<usize>,
    pub right_to_left: bool,
    pub script: Script,
    pub tabular: bool,
}

/// Whether a face is thickened, and if so whether its advances grow too.
#[derive(Clone, Copy, PartialEq)]
pub enum SyntheticBold {
    No,
    Widened,
    /// Thickened with the same advances, since bold monospaced text must line up with regular text.
    SameWidth,
}

pub struct Face(Mutex<Shaper>);

struct Shaper {
    font: harfrust::Font,
    bold: SyntheticBold,
    buffer: Buffer,
    /// Cached shaping plans, one for each direction and script, since a plan is slow to make.
    plans: Vec<ShapePlan>,
    outlines: BTreeMap<u32, Result<Option<Arc<Outline>>, Unreadable>>,
}

impl Face {
    pub fn new(font: harfrust::Font, bold: SyntheticBold) -> Self {
        let (plans, outlines) = Default::default();
        Self(Mutex::new(Shaper { font, bold, buffer: Buffer::new(), plans, outlines }))
    }

    /// The glyphs of a segment, from left to right. Each position is an offset from that glyph's own origin.
    pub fn shape(&self, segment: &Segment) -> Vec<Glyph> {
        let mut shaper = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        shaper.fill_buffer(segment);
        shaper.shape_buffer(segment);
        (0..shaper.buffer.len()).map(|index| shaper.glyph(index, segment.line)).collect()
    }
}

impl Shaper {
    fn fill_buffer(&mut self, segment: &Segment) {
        let Segment { line, bytes, right_to_left, script, .. } = segment;
        let buffer = &mut self.buffer;
        buffer.clear();
        buffer.set_flags(BufferFlags::REMOVE_DEFAULT_IGNORABLES);
        let direction =
            if *right_to_left { Direction::RightToLeft } else { Direction::LeftToRight };
        buffer.set_direction(direction);
        buffer.set_script(Some(*script));
        // Arabic letters join with their neighbours, even if those come from another font.
        buffer.set_pre_context(&line[..bytes.start]);
        for (at, character) in line[bytes.clone()].char_indices() {
            buffer.push(character.into(), (bytes.start + at) as u32);
        }
        buffer.set_post_context(&line[bytes.end..]);
    }

    fn shape_buffer(&mut self, segment: &Segment) {
        let (direction, script) = (self.buffer.direction(), self.buffer.script());
        let tabular = |at: usize| {
            TABULAR.map(|tag| Feature { tag, value: 1, start: at as u32, end: at as u32 + 1 })
        };
        let known = self
            .plans
            .iter()
            .position(|plan| (plan.direction(), plan.script()) == (direction, script));
        let plan = known.unwrap_or_else(|| {
            self.plans.push(ShapePlan::new(&self.font, direction, script, None, &tabular(0)));
            self.plans.len() - 1
        });
        // Apply the features only to digits, since many fonts would widen spaces and punctuation too.
        let mut features = Vec::new();
        if segment.tabular {
            let digits = segment.line.match_indices(|character: char| character.is_ascii_digit());
            features.extend(digits.flat_map(|(at, _)| tabular(at)));
        }
        let options = ShapeOptions::new().plan(Some(&self.plans[plan])).features(&features);
        let font = ShaperFont::new(&self.font).with_scale(EM as i32);
        harfrust::shape(&font, &mut self.buffer, options).expect("the plan is made for the buffer");
    }

    fn glyph(&mut self, index: usize, line: &str) -> Glyph {
        let (info, position) =
            (self.buffer.glyph_infos()[index], self.buffer.glyph_positions()[index]);
        let cluster = info.cluster as usize;
        let outline = self.outline(info.glyph_id);
        let first = line[cluster..].chars().next();
        let is_missing = match &outline {
            Err(Unreadable) => true,
            Ok(None) if first.is_some_and(|first| self.is_blank(first)) => true,
            Ok(_) => info.glyph_id == 0,
        };
        // A damaged font may give negative or huge advances and offsets.
        let advance = (position.x_advance as f32).clamp(0.0, FARTHEST);
        let [x, y] = [position.x_offset, position.y_offset]
            .map(|offset| (offset as f32).clamp(-FARTHEST, FARTHEST));
        let is_widened = self.bold == SyntheticBold::Widened && advance > 0.0;
        let room = if is_widened { THICKEN.round() } else { 0.0 };
        let origin = if is_missing { Origin::Missing } else { Origin::Expected };
        let (position, advance) = ((x + room, -y), advance + 2.0 * room);
        Glyph { cluster, origin, outline: outline.ok().flatten(), position, advance }
    }

    /// Whether a character that should show has an empty outline, as in a colour (COLR) font.
    /// Other empty glyphs are intentional: coding fonts pad their ligatures with them.
    fn is_blank(&mut self, character: char) -> bool {
        let glyph =
            self.font.charmap().map_unicode(character).filter(|_| !character.is_whitespace());
        glyph.is_some_and(|glyph| matches!(self.outline(glyph.to_u32()), Ok(None)))
    }

    fn outline(&mut self, glyph: u32) -> Result<Option<Arc<Outline>>, Unreadable> {
        let thicken = if self.bold == SyntheticBold::No { 0.0 } else { THICKEN };
        let read = || Ok(Outline::read(&self.font, glyph, thicken)?.map(Arc::new));
        self.outlines.entry(glyph).or_insert_with(read).clone()
    }
}
