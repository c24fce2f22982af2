//! Turns shots into frames: the cavern, with whatever words go with it.

use super::brush::{Brush, Place};
use super::caption::{Caption, WordInks};
use super::layout::{Grid, LINE_HEIGHT, Layout, Title};
use super::palette::{BACKGROUND, Palette};
use super::plan::Plan;
use super::render::Renderer;
use super::surface::{Lettering, Surface};
use super::timeline::{Moment, Shot};
use crate::encode::Frame;
use crate::text::DIGIT_HEIGHT;
use crate::words::counted;

/// The notice of a skip: its size in units, the share of the width that it may take, and the height of
/// the band that is cleared for it, in font sizes.
const NOTICE_SIZE: f32 = 1.6;
const NOTICE_SHARE: f32 = 0.85;
const NOTICE_BAND: f32 = 2.4;

/// Paints the frames of one animation.
pub(super) struct Painter<'a> {
    pub palette: Palette,
    grid: Grid,
    method: Method<'a>,
}

enum Method<'a> {
    /// A cell's byte is its palette index, and no pixel is ever built.
    Cells,
    Pixels(Box<Composer<'a>>),
}

impl<'a> Painter<'a> {
    pub fn new(renderer: &'a Renderer, layout: &Layout) -> Self {
        let Renderer { plan, tones, .. } = renderer;
        if layout.by_cells {
            let last = plan.kinds().into_iter().max().unwrap_or_default();
            let palette = Palette::of((0..=last).map(|kind| tones.of_cell(kind)).collect());
            return Self { palette, grid: layout.grid, method: Method::Cells };
        }
        let mut palette = Palette::new(tones.background(), renderer.options.transparent);
        let composer = Composer::new(renderer, layout, &mut palette);
        Self { palette, grid: layout.grid, method: Method::Pixels(Box::new(composer)) }
    }

    pub fn paint(&self, shot: Shot) -> Frame {
        self.paint_in(shot, Vec::new())
    }

    /// The same, with `room` for the pixels.
    pub fn paint_in(&self, shot: Shot, room: Vec<u8>) -> Frame {
        let delay_ms = shot.pause_ms;
        let frame = match &self.method {
            Method::Cells => Frame::new(self.grid.columns, self.grid.scale, shot.cells),
            Method::Pixels(composer) => {
                let surface = composer.paint(&shot, room);
                Frame::new(surface.width, 1, surface.pixels)
            }
        };
        Frame { delay_ms, ..frame }
    }

    /// As [`Brush::locate`].
    pub fn locate(&self, x: usize, y: usize) -> Place {
        match &self.method {
            Method::Cells => Place::of_cell(&self.grid, x, y),
            Method::Pixels(composer) => composer.brush.locate(x, y),
        }
    }

    /// As [`Brush::sample`].
    pub fn sample(&self, cells: &[u8], places: &[Place]) -> Vec<u8> {
        match &self.method {
            Method::Cells => places.iter().map(|place| place.cell(cells)).collect(),
            Method::Pixels(composer) => composer.brush.sample(cells, places),
        }
    }
}

struct Composer<'a> {
    plan: &'a Plan,
    grid: Grid,
    /// All that is the same in every frame.
    backdrop: Surface,
    brush: Brush,
    words: Option<Words<'a>>,
}

struct Words<'a> {
    inks: WordInks,
    caption: Option<Caption<'a>>,
    notice: Lettering<'a>,
}

impl<'a> Composer<'a> {
    fn new(renderer: &'a Renderer, layout: &Layout, palette: &mut Palette) -> Self {
        let Renderer { plan, options, tones, .. } = renderer;
        let brush = Brush::new(options, layout.grid, &plan.kinds(), tones, palette);
        let mut backdrop = Surface::new(layout.width, layout.height);
        let has_words =
            options.caption || !layout.title.lines.is_empty() || plan.chapters.len() > 1;
        let words = has_words.then(|| Words::new(renderer, layout, &mut backdrop, palette));
        Self { plan, grid: layout.grid, backdrop, brush, words }
    }

    fn paint(&self, shot: &Shot, mut pixels: Vec<u8>) -> Surface {
        pixels.clone_from(&self.backdrop.pixels);
        let mut surface = Surface { width: self.backdrop.width, pixels };
        self.brush.paint(&shot.cells, &mut surface);
        if let Some(words) = &self.words {
            if let Moment::Skip { to } = shot.moment {
                self.announce(&skip_notice(self.plan, to - shot.generation), words, &mut surface);
            }
            if let Some(caption) = &words.caption {
                caption.paint(shot, &mut surface);
            }
        }
        surface
    }

    /// Writes across the middle of the cavern.
    fn announce(&self, text: &str, words: &Words, surface: &mut Surface) {
        let Grid { top, rows, scale, .. } = self.grid;
        let size = words.notice.font.size;
        // Whole rows are cleared, the same number above the middle as below.
        let kept = rows.saturating_sub((NOTICE_BAND * size / scale as f32).ceil() as usize) / 2;
        surface.fill(0..surface.width, top + kept * scale..top + (rows - kept) * scale, BACKGROUND);
        let baseline = top as f32 + ((rows * scale) as f32 + size * DIGIT_HEIGHT) / 2.0;
        words.notice.write_centred(
            surface,
            text,
            (surface.width as f32 / 2.0, baseline),
            words.inks.text,
        );
    }
}

impl<'a> Words<'a> {
    /// Draws those that never change on `backdrop`.
    fn new(
        renderer: &'a Renderer,
        layout: &Layout,
        backdrop: &mut Surface,
        palette: &mut Palette,
    ) -> Self {
        let Renderer { plan, options, tones, .. } = renderer;
        let inks = WordInks::new(tones, palette);

        let Title { lines, size, block } = &layout.title;
        let heading = Lettering::new(tones.look.sans_bold(*size));
        for (number, line) in lines.iter().enumerate() {
            let baseline = block.top as f32 + size * (1.0 + LINE_HEIGHT * number as f32);
            heading.write(backdrop, line, (block.left as f32, baseline), inks.text);
        }

        let mut caption =
            layout.caption.map(|block| Caption::new(plan, block, layout.unit, tones, inks));
        match &mut caption {
            Some(caption) if options.has_chart() => {
                caption.draw_chart(backdrop, renderer.flash_counts(), tones, palette);
            }
            Some(caption) => caption.draw_fate(backdrop),
            None => {}
        }

        let font = tones.look.sans(NOTICE_SIZE * layout.unit as f32);
        let longest = skip_notice(plan, plan.end() - plan.start());
        let notice = Lettering::fitting(font, &longest, NOTICE_SHARE * layout.width as f32);
        Self { inks, caption, notice }
    }
}

fn skip_notice(plan: &Plan, generations: u64) -> String {
    if plan.counts_generations() {
        format!("{} later…", counted(generations, "generation"))
    } else {
        "some time later…".into()
    }
}
