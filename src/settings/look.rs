//! [`Look`] has settings for every picture. [`Page`] has those for *figures*: every picture except `animate`.

use super::key::{LOOK, settings, slider};
use super::{Colors, File};
use crate::page::PageOptions;
use crate::{Brand, Color, Format, Mark, Preset, Theme, Typeface, Unit};

settings! {
    /// How any picture looks.
    pub struct Look {
        /// The place that the picture is made for.
        ///
        /// blog: a column of 720 pixels, within the limits of upload sites
        /// phone: laid out for 390 pixels, within the same limits
        /// card: the still of 1200x630 pixels that a link shows
        /// square: 1080x1080 pixels (960x960 as a GIF), still or moving, for a feed
        #[key(heading = LOOK, is_shared, is_common)]
        pub preset: Option<Preset>,
        /// The colours.
        ///
        /// With auto, an SVG follows the reader's light or dark scheme. An HTML figure is auto by
        /// default, and takes the colours of the page that holds it.
        #[key(heading = LOOK, is_shared, is_common)]
        pub theme: Option<Theme>,
        /// The colour of the page, in hex or as in CSS.
        ///
        /// light-dark(A, B) gives one for a light theme and one for a dark, as it does for --accent.
        #[key(value_name = "COLOUR", example = "ivory", heading = LOOK, is_shared)]
        pub background: Option<Color>,
        /// The colour of the answer, and of a flash.
        #[key(value_name = "COLOUR", example = "crimson", heading = LOOK, is_shared)]
        pub accent: Option<Color>,
        /// A font of your own: TrueType, OpenType, WOFF or WOFF2.
        ///
        /// Repeat it to give regular, bold and monospace files, which are told apart automatically. Any other
        /// files are fallbacks.
        #[key(value_name = "FILE", heading = LOOK, is_shared)]
        pub font: Vec<Typeface>,
        /// Your own heading, in place of the picture's; '' for none.
        ///
        /// A second line is the subtitle, such as your site's name on a card.
        #[key(value_name = "TEXT", example = "My title", heading = LOOK, is_shared, is_common)]
        pub title: Option<String>,
        /// Your own words at a generation, a pass or a node's prefix: '290:the rhythm breaks'.
        ///
        /// It may be given up to 24 times. A mark that cannot be drawn is an error.
        #[key(value_name = "AT:TEXT", example = "3:look here", heading = LOOK)]
        pub mark: Vec<Mark>,
        /// Your word for a generation, such as step.
        #[key(value_name = "WORD", example = "step", heading = LOOK, is_shared)]
        pub unit: Option<Unit>,
        /// Draw the caption too, for a picture that is posted alone.
        #[key(heading = LOOK, is_shared)]
        pub notes: bool,
        /// The drawing and its axes only: no heading, labels or legend.
        #[key(heading = LOOK, is_shared)]
        pub bare: bool,
        /// Neither state nor highlight the answer to part 2, even in the alt text.
        #[key(heading = LOOK, is_shared)]
        pub no_answer: bool,
        /// Leave the page transparent.
        #[key(heading = LOOK, is_shared)]
        pub transparent: bool,
    }
}

settings! {
    /// The size and the energy colours of every picture except the animation.
    pub struct Page {
        /// The width in points.
        #[key(value_name = "POINTS", example = "600", slider = slider(320, 1600, 10))]
        #[key(heading = LOOK, is_shared)]
        pub width: Option<u32>,
        /// Pixels per point [default: 2, or less if a moving picture would be too large to upload].
        #[key(example = "1", slider = slider(0.25, 4.0, 0.25), heading = LOOK, is_shared)]
        pub scale: Option<f32>,
        /// Hex or CSS colours, from the background to a flash: navy,teal,#ffd700.
        #[key(value_name = "LIST", example = "navy,gold", heading = LOOK, is_shared, is_list)]
        #[key(excludes = ["theme"])]
        pub colors: Option<Colors>,
    }
}

impl Look {
    /// The most characters in a title.
    pub const MAX_TITLE: usize = crate::page::MAX_TITLE;

    /// Adds a font, as each `--font` does.
    pub fn add_font(&mut self, font: Typeface) {
        self.font.push(font);
    }

    /// The values of `page`, for help to show as defaults.
    pub(super) fn of(page: &PageOptions) -> Self {
        Self {
            preset: Some(page.preset),
            theme: Some(page.theme),
            unit: Some(page.unit.clone()),
            ..Self::default()
        }
    }

    /// The default theme that `format` implies: `auto` for HTML, unless `background` is one colour and not a pair.
    pub(super) fn theme_of_format(&self, format: Option<Format>) -> Option<Theme> {
        (format?.is_live() && self.background.is_none_or(Color::is_pair)).then_some(Theme::Auto)
    }

    /// Copies the look into `page`, whose format must already be set. `page` keeps its preset if none is
    /// given, and its theme if none is given or implied by the format.
    pub(super) fn apply(&self, page: &mut PageOptions) {
        page.preset = self.preset.unwrap_or(page.preset);
        let theme = self.theme.or(self.theme_of_format(Some(page.encoding.format)));
        page.theme = theme.unwrap_or(page.theme);
        let font = self.font.iter().cloned().reduce(Typeface::with);
        page.brand = Brand { background: self.background, accent: self.accent, font };
        page.title = self.title.clone();
        page.marks = self.mark.clone();
        page.unit = self.unit.clone().unwrap_or_default();
        page.notes = self.notes;
        page.bare = self.bare;
        page.no_answer = self.no_answer;
        page.transparent = self.transparent;
    }
}

impl Page {
    /// The values of `page`, for help to show as defaults.
    pub(super) fn of(page: &PageOptions) -> Self {
        Self { width: Some(page.size().0 as u32), ..Self::default() }
    }

    /// Applies the shared settings to a figure's default page, `usual`.
    pub(super) fn options(&self, look: &Look, file: &File, usual: PageOptions) -> PageOptions {
        let Self { width, scale, colors } = self.clone();
        let mut page = PageOptions { width, scale, colors, ..usual };
        file.apply(&mut page);
        look.apply(&mut page);
        page
    }
}
