//! Where the cavern, the title and the caption lie in a frame. Lengths are in pixels.

use super::brush::is_flat;
use super::{Length, Options, Scale, Style};
use crate::encode::sites;
use crate::look::Look;
use crate::text::wrap;
use crate::{Error, Preset};

/// Sprites grow with the square of the scale, so it has a limit of its own where they are used.
const MAX_SPRITE: usize = 2048;
/// No format holds more.
const LONGEST_SIDE: usize = u16::MAX as usize;
/// The smallest cell in which two digits can be read.
const SMALLEST_NUMBERED: usize = 12;
/// A narrower picture is widened to this, to leave room for its words.
const MIN_WORDED_WIDTH: usize = 200;

const COLUMN_WIDTH: usize = 720;
/// A phone's 390 points, at two pixels each.
const PHONE_WIDTH: usize = 780;

const CARD_WIDTH: usize = 1200;
const CARD_HEIGHT: usize = 630;
const CARD_PADDING: usize = 40;
const CARD_UNIT: usize = 30;
/// The title sizes that a card tries, in units, until its lines fit above the caption.
const CARD_TITLE_SIZES: [f32; 4] = [2.0, 1.6, 1.25, 0.9];
const CARD_TITLE: &str = "Dumbo Octopus";

/// These are in units.
const TITLE_SIZE: f32 = 1.25;
const CHARTED_CAPTION_HEIGHT: usize = 6;
const PLAIN_CAPTION_HEIGHT: usize = 3;
/// In font sizes.
pub(super) const LINE_HEIGHT: f32 = 1.25;

/// The cells of the cavern.
#[derive(Clone, Copy, Debug)]
pub(super) struct Grid {
    pub columns: usize,
    pub rows: usize,
    pub scale: usize,
    /// The corner of the first cell.
    pub left: usize,
    pub top: usize,
    /// Whether half a cell is painted all round, for the light of flashes at the edge.
    pub has_margin: bool,
}

impl Grid {
    pub fn margin_before(&self) -> usize {
        if self.has_margin { self.scale.div_ceil(2) } else { 0 }
    }

    pub fn painted_corner(&self) -> (usize, usize) {
        (self.left - self.margin_before(), self.top - self.margin_before())
    }

    pub fn painted_size(&self) -> (usize, usize) {
        let margin = usize::from(self.has_margin);
        ((self.columns + margin) * self.scale, (self.rows + margin) * self.scale)
    }

    fn move_to(&mut self, left: usize, top: usize) {
        self.left = left + self.margin_before();
        self.top = top + self.margin_before();
    }
}

/// Where a block of words starts, and how wide it may be.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Block {
    pub left: usize,
    pub top: usize,
    pub width: usize,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Title {
    pub lines: Vec<String>,
    pub size: f32,
    pub block: Block,
}

impl Title {
    fn new(text: &str, size: f32, block: Block, look: &Look) -> Self {
        Self { lines: wrap(text, look.sans_bold(size), block.width as f32), size, block }
    }

    fn bottom(&self) -> usize {
        self.block.top + (self.lines.len() as f32 * self.size * LINE_HEIGHT).ceil() as usize
    }
}

#[derive(Clone, Debug)]
pub(super) struct Layout {
    pub width: usize,
    pub height: usize,
    pub grid: Grid,
    /// The caption's font size, in which all around the cavern is measured.
    pub unit: usize,
    pub title: Title,
    pub caption: Option<Block>,
    /// Whether frames are nothing but plain squares, which are encoded from their cells.
    pub by_cells: bool,
}

/// Lays out one cavern at any scale.
#[derive(Clone, Copy)]
pub(super) struct Arranger<'a> {
    pub columns: usize,
    pub rows: usize,
    pub options: &'a Options,
    pub look: &'a Look,
}

impl Arranger<'_> {
    /// The layout at the scale that the options ask for. With `max_bytes`, that is the largest to try.
    pub fn requested(self) -> Result<Layout, Error> {
        let Self { columns, rows, options, .. } = self;
        let scale = match options.scale {
            Scale::Cell(scale) if options.max_bytes.is_none() => scale.get() as usize,
            Scale::Cell(scale) => self.largest_allowed(scale.get() as usize),
            Scale::Within(pixels) => self.largest_allowed(pixels as usize / columns.max(rows)),
            Scale::Page => self.filling_the_page(),
        };
        if scale < self.smallest_scale() {
            return Err(Error::BadValue(format!(
                "numbers need cells of {SMALLEST_NUMBERED} pixels or more, and these have {scale}; use a larger --scale or a smaller grid"
            )));
        }
        self.within_limits(scale)
    }

    pub fn smallest_scale(self) -> usize {
        if self.options.numbers { SMALLEST_NUMBERED } else { 1 }
    }

    /// Near the limits on size, a picture does without its margin and padding rather than be refused.
    pub fn within_limits(self, scale: usize) -> Result<Layout, Error> {
        if self.options.preset == Some(Preset::Card) {
            return self.card(scale);
        }
        // A layout this far past the limits could overflow a 32-bit `usize`.
        let [width, height] = [self.columns, self.rows].map(|cells| cells as u64 * scale as u64);
        if width.max(height) > LONGEST_SIDE as u64 {
            self.options.encoding.check_size(width, height, true)?;
        }
        self.checked(self.column(scale, true)).or_else(|_| self.checked(self.column(scale, false)))
    }

    fn checked(self, layout: Layout) -> Result<Layout, Error> {
        self.options.encoding.check_size(
            layout.width as u64,
            layout.height as u64,
            layout.by_cells,
        )?;
        if !layout.by_cells && layout.grid.scale > MAX_SPRITE {
            return Err(Error::BadValue(format!(
                "with a style or a caption, the scale is limited to {MAX_SPRITE}"
            )));
        }
        Ok(layout)
    }

    fn largest_allowed(self, most: usize) -> usize {
        last_where(most.min(self.largest_conceivable()), |scale| self.within_limits(scale).is_ok())
    }

    fn largest_conceivable(self) -> usize {
        LONGEST_SIDE / self.columns.max(self.rows)
    }

    fn filling_the_page(self) -> usize {
        if self.options.preset == Some(Preset::Card) {
            return self.largest_allowed(CARD_HEIGHT);
        }
        let page = self.page_width();
        let is_accepted =
            |layout: &Layout| layout.width as u64 * layout.height as u64 <= sites::MAX_FRAME_PIXELS;
        let scale = last_where(page.min(self.largest_conceivable()), |scale| {
            let layout = self.column(scale, true);
            layout.width <= page && is_accepted(&layout)
        });
        // Small cells come in coarse steps. A picture that the page must shrink beats a tiny one.
        let is_tiny = 4 * self.columns * scale < 3 * page;
        let larger = self.column(scale + 1, true);
        if is_tiny && scale < SMALLEST_NUMBERED && is_accepted(&larger) { scale + 1 } else { scale }
    }

    fn page_width(self) -> usize {
        if self.options.preset == Some(Preset::Phone) { PHONE_WIDTH } else { COLUMN_WIDTH }
    }

    fn grid(self, scale: usize, is_roomy: bool) -> Grid {
        let glows = self.options.style == Style::Glow && !is_flat(self.options, scale);
        let has_margin = is_roomy && glows;
        Grid { columns: self.columns, rows: self.rows, scale, left: 0, top: 0, has_margin }
    }

    fn caption_height(self, unit: usize) -> usize {
        unit * if self.options.has_chart() { CHARTED_CAPTION_HEIGHT } else { PLAIN_CAPTION_HEIGHT }
    }

    /// The title, the cavern and the caption, one under the other.
    fn column(self, scale: usize, is_roomy: bool) -> Layout {
        let Self { options, look, .. } = self;
        let mut grid = self.grid(scale, is_roomy);
        let (cavern_width, cavern_height) = grid.painted_size();
        let has_words = options.caption || options.title.is_some();
        let is_shrunk = options.max_bytes.is_some() && 10 * cavern_width < 9 * self.page_width();
        let is_page = options.scale == Scale::Page && !is_shrunk;
        let mut width = cavern_width;
        if has_words {
            width = width.max(MIN_WORDED_WIDTH);
            if is_page {
                width = width.max(self.page_width());
            }
        }
        let units_across = if options.preset == Some(Preset::Phone) { 24 } else { 28 };
        let unit = (width / units_across).clamp(10, 48);

        let side = (width - cavern_width) / 2;
        // Words line up with the cells where those nearly fill the width.
        let inset = (side + grid.margin_before()).clamp(unit, 2 * unit);
        let block = |top| Block { left: inset, top, width: width.saturating_sub(2 * inset) };
        let mut title = Title::default();
        let mut top = side.min(unit);
        if let Some(text) = &options.title {
            title = Title::new(text, TITLE_SIZE * unit as f32, block(unit), look);
            top = title.bottom() + if grid.has_margin { 0 } else { unit / 2 };
        }
        grid.move_to(side, top);

        let mut height = top + cavern_height;
        let caption = options.caption.then(|| block(height));
        if options.caption {
            height += self.caption_height(unit);
        }
        if options.preset.is_some() && is_roomy {
            width = width.next_multiple_of(2);
            height = height.next_multiple_of(2);
        }

        let may_skip = options.length == Length::Story && is_roomy;
        let is_only_cells = (width, height) == (cavern_width, cavern_height);
        let by_cells =
            is_flat(options, scale) && is_only_cells && !may_skip && !options.transparent;
        Layout { width, height, grid, unit, title, caption, by_cells }
    }

    /// The cavern on the right, and the words beside it.
    fn card(self, scale: usize) -> Result<Layout, Error> {
        let Self { options, look, .. } = self;
        let mut grid = self.grid(scale, true);
        let (cavern_width, cavern_height) = grid.painted_size();
        let room = CARD_HEIGHT - if grid.has_margin { CARD_PADDING } else { 2 * CARD_PADDING };
        if cavern_width.max(cavern_height) > room {
            return Err(Error::BadValue(format!(
                "the cavern would be {cavern_width}x{cavern_height} pixels, and a card has room for {room}x{room}"
            )));
        }
        let has_words = options.caption || options.title.is_some();
        let middle = if has_words { CARD_WIDTH - CARD_HEIGHT / 2 } else { CARD_WIDTH / 2 };
        grid.move_to(middle - cavern_width / 2, (CARD_HEIGHT - cavern_height) / 2);

        let left = CARD_PADDING * 3 / 2;
        let block =
            |top| Block { left, top, width: CARD_WIDTH - CARD_HEIGHT - left - CARD_PADDING / 2 };
        let caption_top = CARD_HEIGHT - CARD_PADDING - self.caption_height(CARD_UNIT);
        let mut title = Title::default();
        if has_words {
            let text = options.title.as_deref().unwrap_or(CARD_TITLE);
            for size in CARD_TITLE_SIZES {
                title = Title::new(text, size * CARD_UNIT as f32, block(left), look);
                if title.bottom() + CARD_UNIT <= caption_top {
                    break;
                }
            }
            let fitting = (caption_top - left) as f32 / (title.size * LINE_HEIGHT);
            if title.lines.len() > fitting as usize {
                return Err(Error::BadValue("the title is too long for a card".into()));
            }
        }
        let caption = options.caption.then(|| block(caption_top));
        Ok(Layout {
            width: CARD_WIDTH,
            height: CARD_HEIGHT,
            grid,
            unit: CARD_UNIT,
            title,
            caption,
            by_cells: false,
        })
    }
}

/// The largest scale up to `most` that `holds`, or 1. If one holds, so must all smaller ones.
fn last_where(most: usize, holds: impl Fn(usize) -> bool) -> usize {
    let scales: Vec<_> = (1..=most).collect();
    scales.partition_point(|&scale| holds(scale)).max(1)
}
