//! Turns shots into frames: the cavern, on its page if it has one.

use std::sync::Arc;

use super::cell;
use super::flat::FlatBrush;
use super::layout::Layout;
use super::plan::{Plan, Shot};
use super::surface::{SharedPainter, Surface};
use super::tiles::TileBrush;
use super::words;
use crate::encode::Frame;
use crate::pictures::bars::BarColours;
use crate::render::palette::{PAGE, Palette};
use crate::scene::Item;

pub(super) struct FramePainter {
    plan: Arc<Plan>,
    layout: Arc<Layout>,
    pub palette: Palette,
    /// `None` if the frames are plain squares. A cell's byte is then its palette index, and nothing is painted.
    layers: Option<Layers>,
}

struct Layers {
    /// Everything that is the same in every frame. Its chart has the faint colours of bars not yet reached.
    backdrop: Surface,
    /// The pixel rows of the chart in full colour. Each frame copies them from the left up to its generation.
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

    /// `pixels` is a buffer that the frame may reuse.
    pub fn paint(&self, shot: Shot, mut pixels: Vec<u8>) -> Frame {
        let Self { plan, layout, palette, .. } = self;
        let delay_ms = shot.pause_ms;
        let Some(Layers { backdrop, charted, brush, painter }) = &self.layers else {
            let frame = Frame::new(layout.grid.columns, layout.grid.scale, shot.cells);
            return Frame { delay_ms, ..frame };
        };
        pixels.clone_from(&backdrop.pixels);
        let mut surface = Surface { pixels, ..*backdrop };
        match brush {
            Brush::Flat(brush) => brush.paint(&shot.cells, &mut surface),
            Brush::Tiled(brush) => brush.paint(&shot.cells, &mut surface, palette),
        }
        let notice =
            words::skip_notice(plan, &shot, &layout.bodies.tones.look, layout.cells_in_points());
        surface.draw(&notice, painter, palette);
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
            layer(line(chart.bars.area.top() - 3.0)..line(chart.bars.area.bottom() + 3.0), &shown)
        });
        Self { backdrop, charted, brush, painter }
    }
}
