//! The user's own fonts, and which of them is used for each style.

use std::fmt;
use std::sync::{Arc, OnceLock};

use super::embedded;
use super::face::{Face, SyntheticBold};
use super::file::FontFile;
use super::run::TextStyle;
use super::stack::{FaceChoice, FontStack};
use crate::Refusal;

/// Weights on CSS's scale.
const REGULAR: f32 = 400.0;
const BOLD: f32 = 700.0;
const LIGHTEST_BOLD: f32 = 600.0;

/// One font file or several.
///
/// Each file's weight and character widths decide whether it is the regular, bold or monospaced font. Any
/// other files are fallbacks for missing characters. If there is no bold font, the regular one is thickened.
#[derive(Clone)]
pub struct Typeface {
    files: Vec<FontFile>,
    /// Indexed by whether the style is monospace, and then by whether it is bold.
    stacks: Arc<[[OnceLock<FontStack>; 2]; 2]>,
}

impl Typeface {
    /// Reads the contents of a `.ttf`, `.otf`, `.woff` or `.woff2` file, or the first font of a `.ttc`.
    pub fn new(bytes: Vec<u8>) -> Result<Self, Refusal> {
        Ok(Self::of(vec![FontFile::new(bytes)?]))
    }

    /// These fonts, followed by the `other` ones.
    pub(crate) fn with(self, other: Self) -> Self {
        Self::of([self.files, other.files].concat())
    }

    /// Supplies `DejaVuSans-Bold.ttf` to a build with the feature `fetched-fallback-font`.
    #[doc(hidden)]
    pub fn set_last_fallback(bytes: Vec<u8>) -> Result<(), Refusal> {
        embedded::set_last_fallback(FontFile::new(bytes)?.at_weight(BOLD));
        Ok(())
    }

    /// Refuses fonts whose licence forbids embedding them in a live figure.
    pub(crate) fn check_embedding(&self) -> Result<(), Refusal> {
        let Some(file) = self.files.iter().find(|file| !file.may_embed()) else { return Ok(()) };
        let message = format!(
            "the licence flags (fsType) of {} forbid embedding it in a live figure",
            file.name()
        );
        Err(Refusal::bad_value("font", message).advise("leave --font out to use the page's font"))
    }

    /// A file name made from the font's own name, since its path is not known.
    pub(crate) fn file_name(&self) -> String {
        let file = &self.files[0];
        let extension = match file.source.first_chunk() {
            Some(b"wOFF") => "woff",
            Some(b"wOF2") => "woff2",
            Some(b"OTTO") => "otf",
            _ => "ttf",
        };
        format!("{}.{extension}", file.name())
    }

    pub(super) fn of(files: Vec<FontFile>) -> Self {
        Self { files, stacks: Arc::default() }
    }

    pub(super) fn stack(&self, style: TextStyle) -> &FontStack {
        self.stacks[usize::from(style.mono)][usize::from(style.bold)].get_or_init(|| {
            let choices = |mono| {
                self.ranked(mono, style.bold).into_iter().map(|file| choice(file, style.bold))
            };
            if style.mono {
                // Columns of digits must line up, so the embedded monospace precedes proportional fonts.
                FontStack::new(style, choices(true).collect(), choices(false).collect())
            } else {
                FontStack::new(style, choices(false).chain(choices(true)).collect(), Vec::new())
            }
        })
    }

    /// The monospaced or the proportional files, best first. Files that tie stay in the order given.
    pub(crate) fn ranked(&self, mono: bool, bold: bool) -> Vec<&FontFile> {
        let distance =
            |file: &FontFile, wanted: f32| (file.nearest_weight(wanted) - wanted).abs() as u32;
        let mut files: Vec<_> = self.files.iter().filter(|file| file.is_mono == mono).collect();
        files.sort_by_key(|file| (file.is_emoji, file.is_italic, distance(file, REGULAR)));
        if bold && files.first().is_some_and(|regular| regular.nearest_weight(BOLD) < LIGHTEST_BOLD)
        {
            // The best file has no bold, so prefer a bold-only file. A later variable font stays a fallback.
            files.sort_by_key(|file| {
                let is_bold = file.nearest_weight(REGULAR) >= LIGHTEST_BOLD;
                let distance = if is_bold { distance(file, BOLD) } else { u32::MAX };
                (file.is_emoji, file.is_italic, distance)
            });
        }
        files
    }
}

fn choice(file: &FontFile, bold: bool) -> FaceChoice {
    let weight = if bold { BOLD } else { REGULAR };
    if file.is_emoji {
        return FaceChoice::OwnEmoji(Face::new(file.at_weight(weight), SyntheticBold::No));
    }
    let synthetic = match (bold && file.nearest_weight(BOLD) < LIGHTEST_BOLD, file.is_mono) {
        (false, _) => SyntheticBold::No,
        (true, false) => SyntheticBold::Widened,
        (true, true) => SyntheticBold::SameWidth,
    };
    FaceChoice::Own(Face::new(file.at_weight(weight), synthetic))
}

impl PartialEq for Typeface {
    fn eq(&self, other: &Self) -> bool {
        self.files.iter().map(|file| &file.bytes).eq(other.files.iter().map(|file| &file.bytes))
    }
}

impl fmt::Debug for Typeface {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let bytes: usize = self.files.iter().map(|file| file.bytes.len()).sum();
        write!(f, "Typeface({bytes} bytes)")
    }
}
