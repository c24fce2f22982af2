//! The settings of every picture's look, and of a figure's page.

use super::File;
use super::key::{LOOK, settings};
use super::value::{Value, text_values};
use crate::page::PageOptions;
use crate::{Brand, Color, Preset, Theme, Typeface};

settings! {
    /// How any picture looks.
    pub struct Look {
        /// The place that the picture is made for.
        ///
        /// blog: a column of 720 pixels, within the limits of upload sites
        /// phone: laid out for 390 pixels, within the same limits
        /// card: the still of 1200x630 pixels that a link shows
        #[key(heading = LOOK, shared, common)]
        pub preset: Option<Preset>,
        /// The colours.
        ///
        /// With auto, an SVG follows the reader's light or dark scheme.
        #[key(heading = LOOK, shared, common)]
        pub theme: Option<Theme>,
        /// The colour of the page, in hex or as in CSS.
        #[key(value = "COLOUR", heading = LOOK, shared)]
        pub background: Option<Color>,
        /// The colour of the answer, and of a flash.
        #[key(value = "COLOUR", heading = LOOK, shared)]
        pub accent: Option<Color>,
        /// A TrueType or OpenType font for headings and prose.
        #[key(value = "FILE", heading = LOOK, shared)]
        pub font: Option<Typeface>,
        /// A heading of your own.
        #[key(value = "TEXT", heading = LOOK, shared, common)]
        pub title: Option<String>,
        /// The drawing and its axes only: no heading, prose or legend.
        #[key(heading = LOOK, shared)]
        pub bare: bool,
        /// Neither state nor highlight the answer to part 2, even in the alt text.
        #[key(heading = LOOK, shared)]
        pub no_answer: bool,
        /// Leave the page transparent.
        #[key(heading = LOOK, shared)]
        pub transparent: bool,
    }
}

settings! {
    /// The size of a figure, which is any picture that is laid out in points.
    pub struct Page {
        /// The width in points [default: the preset's].
        #[key(value = "POINTS", heading = LOOK, shared)]
        pub width: Option<u32>,
        /// Pixels a point [default: 2, or less to keep motion within the limits of sites].
        #[key(heading = LOOK, shared)]
        pub scale: Option<f32>,
    }
}

impl Look {
    /// The most characters in a title.
    pub const MAX_TITLE: usize = crate::page::MAX_TITLE;

    /// The settings that say what `page` does, for help to show as defaults.
    pub(super) fn of(page: &PageOptions) -> Self {
        Self { preset: Some(page.preset), theme: Some(page.theme), ..Self::default() }
    }

    pub(super) fn brand(&self) -> Brand {
        Brand { background: self.background, accent: self.accent, font: self.font.clone() }
    }
}

impl Page {
    /// A figure's `usual` page, with all that the shared settings ask of it.
    pub(super) fn options(
        &self,
        look: &Look,
        file: &File,
        usual: PageOptions,
        warnings: &mut Vec<String>,
    ) -> PageOptions {
        let mut encoding = usual.encoding.clone();
        file.apply(&mut encoding, warnings);
        PageOptions {
            theme: look.theme.unwrap_or(usual.theme),
            brand: look.brand(),
            preset: look.preset.unwrap_or(usual.preset),
            title: look.title.clone(),
            bare: look.bare,
            no_answer: look.no_answer,
            transparent: look.transparent,
            width: self.width,
            scale: self.scale,
            max_bytes: file.max_bytes.map(|bytes| bytes.0),
            encoding,
            ..usual
        }
    }
}

text_values!(Color);

/// A font is no text. Whoever has files reads it, and sets [`Look::font`].
impl Value for Typeface {
    fn parse(_: &str) -> Result<Self, String> {
        Err("a font is given as the contents of its file, not by name".into())
    }

    fn spell(&self) -> String {
        "font.ttf".into()
    }
}
