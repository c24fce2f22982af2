//! Opens a user's font file, checks it for damage, and finds what kind of font it is.

use std::error;
use std::io::Read;
use std::sync::Arc;

use harfrust::Tag;
use harfrust::font::Blob;
use harfrust::font::attribute::Style;
use read_fonts::TableProvider;
use read_fonts::tables::name::{NameId, NameRecord};

use super::outline::Outline;
use crate::{Cause, Refusal};

/// The largest unpacked size of one WOFF table, in bytes. The wuff crate has this limit for a whole WOFF2.
const MAX_TABLE: usize = 128 << 20;
const WEIGHT_AXIS: Tag = Tag::new(b"wght");
/// The combining keycap. A font that has it and no letters is an emoji font.
const KEYCAP: char = '\u{20e3}';

/// Bits of the OS/2 table's `fsType`. If an old font sets several usage bits, the least restrictive holds.
const USAGE_BITS: u16 = 0x000e;
const RESTRICTED: u16 = 0x0002;
const BITMAPS_ONLY: u16 = 0x0200;

/// A font file that is known to open.
#[derive(Clone)]
pub struct FontFile {
    /// The file as it was given, which may be a WOFF or WOFF2.
    pub source: Arc<Vec<u8>>,
    /// The file as TrueType or OpenType.
    pub bytes: Arc<Vec<u8>>,
    /// The lightest and heaviest weights, on CSS's scale. They differ only in a variable font.
    weights: (f32, f32),
    pub is_italic: bool,
    pub is_mono: bool,
    pub is_emoji: bool,
}

impl FontFile {
    pub fn new(bytes: Vec<u8>) -> Result<Self, Refusal> {
        let source = Arc::new(bytes);
        let bytes = unpack(&source)?;
        let font = open(&bytes)
            .ok_or_else(|| bad_font("it is not a TrueType, OpenType, WOFF or WOFF2 font"))?;
        check(&font, &bytes).map_err(bad_font)?;

        let attributes = font.default_attributes();
        let weights = match font.axes().get_by_tag(WEIGHT_AXIS) {
            Some(axis) => (axis.min_value(), axis.max_value()),
            None => (attributes.weight.value(), attributes.weight.value()),
        };
        let advance = |character: char| {
            Some(font.glyph_metrics().h_advance(font.charmap().map_unicode(character)?))
        };
        // Many monospaced fonts do not set the flag that says so.
        let is_mono = match (advance('i'), advance('M')) {
            (Some(narrow), Some(wide)) => narrow == wide,
            _ => font.style_metrics().is_fixed_pitch == Some(true),
        };
        let is_emoji = advance(KEYCAP).is_some() && advance('a').is_none();
        let is_italic = attributes.style != Style::Normal;
        Ok(Self { source, bytes, weights, is_italic, is_mono: is_mono && !is_emoji, is_emoji })
    }

    /// The weight nearest to `wanted` that the file has.
    pub fn nearest_weight(&self, wanted: f32) -> f32 {
        wanted.max(self.weights.0).min(self.weights.1)
    }

    /// Whether the licence flags allow the font file to be embedded in a document.
    pub fn may_embed(&self) -> bool {
        let os2 = read_fonts::FontRef::from_index(&self.bytes, 0).and_then(|font| font.os2());
        let flags = os2.map_or(0, |table| table.fs_type());
        flags & USAGE_BITS != RESTRICTED && flags & BITMAPS_ONLY == 0
    }

    /// The font's PostScript name, such as `Inter-Regular`, or `font` if it has none.
    pub fn name(&self) -> String {
        let font = read_fonts::FontRef::from_index(&self.bytes, 0);
        let name = font.and_then(|font| font.name()).ok().and_then(|table| {
            let is_postscript = |record: &&NameRecord| record.name_id() == NameId::POSTSCRIPT_NAME;
            let name = table.name_record().iter().find(is_postscript)?.string(table.string_data());
            Some(name.ok()?.chars().filter(|it| it.is_ascii_alphanumeric() || *it == '-').collect())
        });
        name.unwrap_or_else(|| "font".into())
    }

    pub fn at_weight(&self, wanted: f32) -> harfrust::Font {
        let font = open(&self.bytes).expect("the font is known to open");
        font.instance_builder().variations([(WEIGHT_AXIS, wanted)]).build()
    }
}

fn open(bytes: &Arc<Vec<u8>>) -> Option<harfrust::Font> {
    let shared: Arc<dyn AsRef<[u8]> + Send + Sync> = bytes.clone();
    harfrust::Font::new(Blob::from(shared), 0)
}

fn unpack(bytes: &Arc<Vec<u8>>) -> Result<Arc<Vec<u8>>, Refusal> {
    let unpacked = match bytes.first_chunk() {
        Some(b"wOFF") => wuff::decompress_woff1_with_custom_z(bytes, &mut inflate),
        Some(b"wOF2") => wuff::decompress_woff2(bytes),
        _ => return Ok(bytes.clone()),
    };
    unpacked.map(Arc::new).map_err(|_| bad_font("it is a WOFF that is damaged or cut short"))
}

fn bad_font(why: &str) -> Refusal {
    Refusal::new(Cause::Failed, format!("the font cannot be read: {why}")).blame("font")
}

/// Replaces wuff's inflater, which allocates whatever `length` a damaged file claims.
fn inflate(deflated: &[u8], length: usize) -> Result<Vec<u8>, Box<dyn error::Error>> {
    let mut table = Vec::new();
    flate2::read::ZlibDecoder::new(deflated).take(MAX_TABLE as u64).read_to_end(&mut table)?;
    if table.len() == length { Ok(table) } else { Err("a table has the wrong length".into()) }
}

fn check(font: &harfrust::Font, bytes: &[u8]) -> Result<(), &'static str> {
    if is_cut_short(bytes) {
        return Err("it is damaged or cut short: a table lies past the end of the file");
    }
    if !font.charmap().has_unicode() || font.outline_glyphs().is_empty() {
        return Err("it has no outlines for letters: it is damaged, or holds only bitmaps");
    }
    // The range that OpenType allows.
    if !(16..=16_384).contains(&font.units_per_em()) {
        return Err("it is damaged: its em has no valid size");
    }
    for character in '!'..='~' {
        let Some(glyph) = font.charmap().map_unicode(character) else { continue };
        let Ok(outline) = Outline::read(font, glyph.to_u32(), 0.0) else {
            return Err("it is damaged: the outlines of some letters cannot be read");
        };
        if outline.is_some()
            && character.is_alphanumeric()
            && font.glyph_metrics().h_advance(glyph) <= 0.0
        {
            return Err("it is damaged: some letters have no width");
        }
    }
    Ok(())
}

/// Whether the table directory, of the file or of a collection's first font, points past the end.
fn is_cut_short(bytes: &[u8]) -> bool {
    let Ok(font) = read_fonts::FontRef::from_index(bytes, 0) else { return true };
    let mut tables = font.table_directory().table_records().iter();
    tables.any(|table| u64::from(table.offset()) + u64::from(table.length()) > bytes.len() as u64)
}
