//! A font of the user's own.

use std::borrow::Cow;
use std::fmt;
use std::sync::Arc;

use skrifa::{FontRef, MetadataProvider};

use super::glyph::{Outlines, Weight};
use crate::Error;

/// Their numbers among the faces of a picture, after the embedded ones.
const REGULAR: u8 = 4;
const BOLD: u8 = 5;

/// A TrueType or OpenType font. Headings use its bold weight if it is a variable font.
#[derive(Clone)]
pub struct Typeface {
    pub(super) regular: Arc<Outlines>,
    pub(super) bold: Arc<Outlines>,
}

impl Typeface {
    /// Reads the contents of a `.ttf` or `.otf` file, or the first font of a `.ttc`.
    pub fn new(bytes: Vec<u8>) -> Result<Self, Error> {
        if bytes.starts_with(b"wOF") {
            return Err(Error::BadFont(
                "it is a WOFF, which is packed for browsers; give its .ttf or .otf",
            ));
        }
        let Ok(font) = FontRef::from_index(&bytes, 0) else {
            return Err(Error::BadFont("it is not a TrueType or OpenType font"));
        };
        if !font.charmap().has_map() || font.outline_glyphs().format().is_none() {
            return Err(Error::BadFont(
                "it has no outlines for letters: it is damaged, or holds only bitmaps",
            ));
        }
        let file = Arc::new(Cow::from(bytes));
        Ok(Self {
            regular: Arc::new(Outlines::new(REGULAR, file.clone(), Weight::Regular)),
            bold: Arc::new(Outlines::new(BOLD, file, Weight::Bold)),
        })
    }
}

impl PartialEq for Typeface {
    fn eq(&self, other: &Self) -> bool {
        self.regular.file == other.regular.file
    }
}

impl fmt::Debug for Typeface {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Typeface({} bytes)", self.regular.file.len())
    }
}
