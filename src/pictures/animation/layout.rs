//! The size of a frame in pixels, and where the cells lie in it: alone, or on a page.

use tiny_skia::{Rect, Transform};

use super::body::Bodies;
use super::cavern_page::{CavernLimits, CavernPage};
use super::options::CellSize;
use super::plan::Plan;
use super::tones::Tones;
use crate::encode::sites;
use crate::error::Refusal;
use crate::page::PageOptions;
use crate::render::scale_for_sites;
use crate::words::grouped;
use crate::{Format, Preset};

/// The largest scale for shaped cells. The memory for their tiles grows with its square.
const LARGEST_TILED: usize = 2048;
/// The largest width or height that any format supports, in pixels.
const LONGEST_SIDE: usize = u16::MAX as usize;
/// The smallest cell in which two digits can be read, in pixels.
const SMALLEST_NUMBERED: usize = 12;
/// A page around a small cavern is at least this wide, in points.
const NARROWEST_PAGE: f32 = 240.0;
/// Margins to try around a small cavern, in points. The first one that does not shrink the cells is used.
const MARGINS: [f32; 3] = [0.0, 24.0, 40.0];
/// The pixels per point of a still, as for a figure.
const STILL_DENSITY: f32 = 2.0;

/// The cells of the cavern, in pixels.
#[derive(Clone, Copy, Debug)]
pub(super) struct CellGrid {
    pub columns: usize,
    pub rows: usize,
    /// The side of a cell. Single-colour cells that fill a page may be a pixel larger, or may share a pixel.
    pub scale: usize,
    /// The area that is painted.
    pub left: usize,
    pub top: usize,
    pub width: usize,
    pub height: usize,
    /// Whether that area includes half a cell all round, for the glow of flashes at the edge.
    pub has_margin: bool,
}

impl CellGrid {
    fn new(plan: &Plan, scale: usize, has_margin: bool) -> Self {
        let (columns, rows) = (plan.first().columns(), plan.first().rows());
        let [width, height] =
            [columns, rows].map(|cells| (cells + usize::from(has_margin)) * scale);
        Self { columns, rows, scale, left: 0, top: 0, width, height, has_margin }
    }

    /// The area of the cells themselves.
    pub fn without_margin(&self) -> Rect {
        let margins = if self.has_margin { self.scale } else { 0 };
        let [left, top] = [self.left, self.top].map(|edge| (edge + margins.div_ceil(2)) as f32);
        let [width, height] = [self.width, self.height].map(|side| (side - margins) as f32);
        Rect::from_xywh(left, top, width, height).expect("the cells have a size")
    }
}

pub(super) struct Layout {
    pub width: usize,
    pub height: usize,
    /// Pixels per point.
    pub density: f32,
    pub grid: CellGrid,
    pub bodies: Bodies,
    pub page: Option<CavernPage>,
    /// Whether frames are nothing but plain squares, which are encoded from their cells.
    pub by_cells: bool,
}

impl Layout {
    pub fn cells_in_points(&self) -> Rect {
        let to_points = Transform::from_scale(1.0 / self.density, 1.0 / self.density);
        self.grid.without_margin().transform(to_points).expect("the cells have a size")
    }
}

/// Lays out one plan at any scale.
#[derive(Clone, Copy)]
pub(super) struct Arranger<'a> {
    pub plan: &'a Plan,
    pub tones: &'a Tones,
}

impl Arranger<'_> {
    /// The layout that the options ask for. With `--max-bytes`, this is the largest layout to try.
    pub fn requested(self) -> Result<Layout, Refusal> {
        let options = &self.plan.options;
        let layout = match options.cell_size {
            CellSize::Pixels(scale) if options.page.max_bytes.is_none() => {
                self.at_scale(scale.get() as usize)
            }
            CellSize::Pixels(scale) => self.largest_allowed(scale.get() as usize),
            CellSize::Within(pixels) => self.largest_allowed(pixels as usize / self.longest_side()),
            CellSize::Fill if options.has_page() => self.checked(self.filling_a_page()),
            CellSize::Fill => self.at_scale(self.scale_filling_a_column()),
        }?;
        if layout.grid.scale < self.smallest_scale() {
            let why = format!(
                "numbers need cells of {SMALLEST_NUMBERED} pixels or more, and these have {}; use a larger --scale or a smaller grid",
                layout.grid.scale
            );
            return Err(Refusal::bad_value("scale", why));
        }
        Ok(layout)
    }

    pub fn smallest_scale(self) -> usize {
        if self.plan.options.numbers { SMALLEST_NUMBERED } else { 1 }
    }

    /// The layout with cells of `scale` pixels.
    pub fn at_scale(self, scale: usize) -> Result<Layout, Refusal> {
        self.check_grid_length()?;
        // Check very large sizes first, because laying them out could overflow a 32-bit `usize`.
        let first = self.plan.first();
        let [width, height] =
            [first.columns(), first.rows()].map(|cells| cells as u64 * scale as u64);
        if width.max(height) > LONGEST_SIDE as u64 {
            self.plan.options.page.encoding.check_size(width, height, true)?;
        }
        if self.plan.options.has_page() {
            return self.checked(self.page_around(scale));
        }
        // Near the limits on size, drop the margin rather than refuse the picture.
        self.checked(self.cells_alone(scale, true))
            .or_else(|_| self.checked(self.cells_alone(scale, false)))
    }

    /// Refuses a grid that is too long for the format at any scale.
    fn check_grid_length(self) -> Result<(), Refusal> {
        let cells = self.longest_side() as u64;
        let holds_it =
            |format: Format| format.abilities().max_side.is_none_or(|side| cells <= side);
        let format = self.plan.options.page.encoding.format;
        if holds_it(format) {
            return Ok(());
        }
        let message = format!(
            "the grid is {} cells long, too long for {format} even at one pixel a cell",
            grouped(cells)
        );
        let only_smaller = "only a smaller grid can be drawn";
        let advice = if holds_it(Format::Png) { "write .gif or .png" } else { only_smaller };
        Err(Refusal::limit("format", message).advise(advice))
    }

    fn checked(self, layout: Layout) -> Result<Layout, Refusal> {
        let Layout { width, height, by_cells, grid, .. } = layout;
        self.plan.options.page.encoding.check_size(width as u64, height as u64, by_cells)?;
        if !layout.bodies.is_flat && grid.scale > LARGEST_TILED {
            let why = format!("with a style or numbers, the scale is limited to {LARGEST_TILED}");
            return Err(Refusal::bad_value("scale", why));
        }
        Ok(layout)
    }

    fn longest_side(self) -> usize {
        self.plan.first().columns().max(self.plan.first().rows())
    }

    /// The largest scale up to `most` that `fits`, or else 1.
    fn largest_scale(self, most: usize, fits: impl Fn(usize) -> bool) -> usize {
        let scales: Vec<_> = (1..=most.min(LONGEST_SIDE / self.longest_side())).collect();
        scales.partition_point(|&scale| fits(scale)).max(1)
    }

    fn largest_allowed(self, most: usize) -> Result<Layout, Refusal> {
        self.at_scale(self.largest_scale(most, |scale| self.at_scale(scale).is_ok()))
    }

    /// Pixels per point for cells with no page. There is no text to keep sharp, so only the phone preset uses 2.
    fn density_alone(self) -> f32 {
        let options = &self.plan.options;
        let is_phone = options.page.preset == Preset::Phone && options.cell_size == CellSize::Fill;
        if is_phone { 2.0 } else { 1.0 }
    }

    /// The largest scale at which cells with no page fit the preset's width and the limits of upload sites.
    fn scale_filling_a_column(self) -> usize {
        let page = &self.plan.options.page;
        let column = (page.size().0 * self.density_alone()) as usize;
        let width = |scale| self.cells_alone(scale, true).width;
        let is_accepted = |scale| {
            let pixels = width(scale) as u64 * self.cells_alone(scale, true).height as u64;
            pixels <= sites::MAX_FRAME_PIXELS || page.width.is_some()
        };
        let scale =
            self.largest_scale(column, |scale| width(scale) <= column && is_accepted(scale));
        // With small cells, one pixel more is a big step. Prefer a slightly wide picture to a tiny one.
        let is_tiny = 8 * width(scale) < 7 * column && scale < SMALLEST_NUMBERED;
        scale + usize::from(is_tiny && is_accepted(scale + 1))
    }

    /// The layout with no page. If `is_roomy`, it may add a margin for the glow, and pad its sides to
    /// even lengths.
    fn cells_alone(self, scale: usize, is_roomy: bool) -> Layout {
        let Plan { options, chapters, .. } = self.plan;
        let density = self.density_alone();
        let bodies = Bodies::new(self.tones, options, scale as f32 / density);
        let grid = CellGrid::new(self.plan, scale, is_roomy && bodies.glows());
        // Video needs even sides, and sites turn GIFs into video.
        let step = if options.has_preset && is_roomy { 2 } else { 1 };
        let (width, height) =
            (grid.width.next_multiple_of(step), grid.height.next_multiple_of(step));
        let by_cells = bodies.is_flat
            && (width, height) == (grid.width, grid.height)
            && (chapters.len() == 1 || !is_roomy)
            && !options.page.transparent;
        Layout { width, height, density, grid, bodies, page: None, by_cells }
    }

    fn page(self, options: &PageOptions, cell: f32, height: Option<f32>) -> CavernPage {
        CavernPage::new(self.plan, self.tones, options, CavernLimits { cell, height })
    }

    fn filling_a_page(self) -> Layout {
        let options = &self.plan.options.page;
        let page = self.page(options, f32::MAX, Some(f32::MAX));
        let density = options.fixed_scale().unwrap_or_else(|| match self.plan.frames {
            1 => STILL_DENSITY,
            frames => scale_for_sites(&page.drawn.scene, frames).max(1.0),
        });
        self.on_page(page, density, None)
    }

    /// The page around cells of a given scale. A grid wider than the usual page raises the pixels per point.
    /// A narrower grid narrows the page, unless the user set its width or chose the phone preset.
    fn page_around(self, scale: usize) -> Layout {
        let options = &self.plan.options.page;
        if let Some(density) = options.fixed_scale() {
            let page = self.page(options, scale as f32 / density, None);
            let is_whole = page.cell * density + 0.001 >= scale as f32;
            return self.on_page(page, density, is_whole.then_some(scale));
        }
        let mut page = self.page(options, scale as f32, None);
        let density = scale as f32 / page.cell;
        if density == 1.0 && options.width.is_none() && options.preset != Preset::Phone {
            let mut narrower = MARGINS.iter().map(|margins| {
                let width = Some((page.cavern.width() + margins).max(NARROWEST_PAGE) as u32);
                self.page(&PageOptions { width, ..options.clone() }, scale as f32, None)
            });
            page = narrower.find(|narrow| narrow.cell == page.cell).unwrap_or(page);
        }
        self.on_page(page, density, Some(scale))
    }

    /// Converts a page to pixels. With no `scale`, flat cells fill their area exactly, and shaped cells
    /// take the largest whole number of pixels that fits.
    fn on_page(self, page: CavernPage, density: f32, scale: Option<usize>) -> Layout {
        let pixels = |points: f32| (points * density).round() as usize;
        let largest = ((page.cell * density + 0.001) as usize).max(1);
        let mut grid = CellGrid::new(self.plan, scale.unwrap_or(largest), page.bodies.glows());
        let room = (pixels(page.cavern.width()).max(1), pixels(page.cavern.height()).max(1));
        if scale.is_none() && (page.bodies.is_flat || page.cell * density < 1.0) {
            (grid.width, grid.height) = room;
        }
        let (width, height) = page.drawn.scene.pixels(density);
        let [width, height] = [width, height].map(|side| side.next_multiple_of(2) as usize);
        let centring = if grid.has_margin { room.0.saturating_sub(grid.width) / 2 } else { 0 };
        grid.left = (pixels(page.cavern.left()) + centring).min(width.saturating_sub(grid.width));
        grid.top = pixels(page.cavern.top()) + room.1.saturating_sub(grid.height) / 2;
        let (width, height) = (width.max(grid.width), height.max(grid.top + grid.height));
        let bodies = page.bodies.clone();
        Layout { width, height, density, grid, bodies, page: Some(page), by_cells: false }
    }
}
