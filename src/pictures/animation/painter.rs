//! Turns shots into frames: the cavern, on its page if it has one.

use std::sync::Arc;

use super::cell;
use super::flat::{FlatBrush, share};
use super::layout::{CellGrid, Layout};
use super::plan::{Plan, Shot, Stage};
use super::surface::{SharedPainter, Surface};
use super::tiles::TileBrush;
use super::words;
use crate::encode::Frame;
use crate::pictures::bars::BarColours;
use crate::render::palette::{PAGE, Palette};
use crate::render::seizure::Spot;
use crate::scene::Item;

/// The notice of a skip: its size in points, and the share of the width that it may take.
const NOTICE_SIZE: f32 = 30.0;
const NOTICE_SHARE: f32 = 0.85;

/// Maps the cells of a frame to the palette indices of the watched spots, in a fixed order.
type Sampler<'a> = Box<dyn Fn(Vec<u8>) -> Vec<u8> + 'a>;

/// Paints the frames of one animation.
pub(super) struct FramePainter {
    plan: Arc<Plan>,
    layout: Arc<Layout>,
    pub palette: Palette,
    /// `None` if a cell's byte is its palette index, and no pixel is ever built.
    layers: Option<Layers>,
}

struct Layers {
    /// All that is the same in every frame, with the chart as it looks before the animation gets there.
    backdrop: Surface,
    /// The lines of the chart, as it looks where the animation has been.
    charted: Option<Surface>,
    brush: Brush,
    painter: SharedPainter,
}

enum Brush {
    Flat(FlatBrush),
    Tiled(Box<TileBrush>),
}

impl FramePainter {
    pub fn new(plan: &Arc<Plan>, layout: &Arc<Layout>) -> Self {
        let tones = &layout.bodies.tones;
        let (palette, layers) = if layout.by_cells {
            let last = plan.kinds().into_iter().max().unwrap_or_default();
            (Palette::of_colours((0..=last).map(|kind| tones.of_cell(kind)).collect()), None)
        } else {
            let mut palette = Palette::of_page(tones.page(), plan.options.page.transparent);
            let layers = Layers::new(plan, layout, &mut palette);
            (palette, Some(layers))
        };
        Self { plan: Arc::clone(plan), layout: Arc::clone(layout), palette, layers }
    }

    /// The frame may use the memory of `pixels`.
    pub fn paint(&self, shot: Shot, mut pixels: Vec<u8>) -> Frame {
        let Self { plan, layout, palette, .. } = self;
        let delay_ms = shot.pause_ms;
        let Some(Layers { backdrop, charted, brush, painter }) = &self.layers else {
            return Frame {
                delay_ms,
                ..Frame::new(layout.grid.columns, layout.grid.scale, shot.cells)
            };
        };
        pixels.clone_from(&backdrop.pixels);
        let mut surface = Surface { pixels, ..*backdrop };
        match brush {
            Brush::Flat(brush) => brush.paint(&shot.cells, &mut surface),
            Brush::Tiled(brush) => brush.paint(&shot.cells, &mut surface, palette),
        }
        if let Stage::Skip { to } = shot.stage {
            surface.draw(&self.notice(to - shot.generation), painter, palette);
        }
        if let Some(page) = &layout.page {
            if let (Some(chart), Some(charted)) = (&page.chart, charted) {
                let shows_progress = !shot.is_poster && plan.frames > 1 && !plan.seamless;
                let span = chart.bars.span(shot.generation).filter(|_| shows_progress);
                let reached =
                    span.map_or(usize::MAX, |span| (span.end * layout.density).ceil() as usize);
                surface.copy_from(charted, reached.min(surface.width));
            }
            surface.draw(&page.frame_items(plan, &shot), painter, palette);
        }
        Frame { delay_ms, ..Frame::new(surface.width, 1, surface.pixels) }
    }

    /// Words across the middle of the cavern, on a patch of the page.
    fn notice(&self, generations: u64) -> Vec<Item> {
        let Layout { grid, density, bodies, .. } = &*self.layout;
        let look = &bodies.tones.look;
        let [left, top, width, height] =
            [grid.left, grid.top, grid.width, grid.height].map(|pixels| pixels as f32 / density);
        let text = words::skip_notice(&self.plan, generations);
        let font = words::fitted(
            look.sans(NOTICE_SIZE),
            &text,
            NOTICE_SHARE * self.layout.width as f32 / density,
        );
        let centre = (left + width / 2.0, top + height / 2.0);
        let patch = (font.width(&text) + font.size, height.min(2.0 * font.size));
        vec![
            Item::rounded(centre, patch, 0.0, look.inks.page),
            Item::label(&text, font, centre, look.inks.text),
        ]
    }

    /// The `spots` are cells if frames are encoded by cells, and otherwise pixels from the cavern's corner.
    pub fn sampler(&self, spots: &[Spot]) -> Sampler<'_> {
        let CellGrid { columns, rows, width, height, .. } = self.layout.grid;
        match self.layers.as_ref().map(|layers| &layers.brush) {
            None if spots.len() == columns * rows => Box::new(|cells| cells),
            None => {
                let offsets: Vec<_> = spots.iter().map(|&(x, y)| y * columns + x).collect();
                Box::new(move |cells| offsets.iter().map(|&offset| cells[offset]).collect())
            }
            Some(Brush::Flat(brush)) => {
                let cell_at = |&(x, y): &Spot| {
                    share(y, height, rows).start * columns + share(x, width, columns).start
                };
                let offsets: Vec<_> = spots.iter().map(cell_at).collect();
                Box::new(move |cells| offsets.iter().map(|&at| brush.index(cells[at])).collect())
            }
            Some(Brush::Tiled(brush)) => {
                let mut places: Vec<_> = spots.iter().map(|&(x, y)| brush.locate(x, y)).collect();
                places.sort_unstable();
                Box::new(move |cells| brush.sample(&cells, &places, &self.palette))
            }
        }
    }
}

impl Layers {
    fn new(plan: &Plan, layout: &Layout, palette: &mut Palette) -> Self {
        let tones = &layout.bodies.tones;
        let mut cells = plan.kinds();
        if plan.options.shows_rule() {
            cells.push(cell::with_gain(5, 1));
        }
        let brush = if layout.bodies.is_flat {
            Brush::Flat(FlatBrush::new(layout.grid, &cells, tones, palette))
        } else {
            Brush::Tiled(Box::new(TileBrush::new(layout, &cells, palette)))
        };
        if layout.page.is_some() || plan.chapters.len() > 1 {
            let inks = &tones.look.inks;
            for ink in [inks.text, inks.muted, inks.accent] {
                palette.add_edge(PAGE, ink);
            }
        }

        let fixed = layout.page.as_ref().map_or(&[][..], |page| &page.drawn.scene.items);
        let chart = layout.page.as_ref().and_then(|page| page.chart.as_ref());
        let [to_come, shown] = [BarColours::to_come(&tones.look), BarColours::shown(&tones.look)]
            .map(|colours| chart.map(|chart| chart.items(colours)).unwrap_or_default());
        for items in [fixed, &to_come, &shown] {
            palette.add_items(items);
        }

        let painter = SharedPainter::new(layout.density);
        let layer = |lines, bars: &[Item]| {
            let mut surface = Surface::new(layout.width, lines);
            surface.draw(bars, &painter, palette);
            surface.draw(fixed, &painter, palette);
            surface
        };
        let backdrop = layer(0..layout.height, &to_come);
        let charted = chart.map(|chart| {
            // The line through the peaks, and its dots, reach a little outside the area.
            let line = |points: f32| (points * layout.density) as usize;
            layer(line(chart.area.top() - 3.0)..line(chart.area.bottom() + 3.0), &shown)
        });
        Self { backdrop, charted, brush, painter }
    }
}
