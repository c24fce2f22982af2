//! A cavern's cells in a live figure. In each step, each cell has one byte, its *kind*, that decides how it looks.
//!
//! Cells that are large enough for shapes are drawn in layers. A layer repeats one item on every cell of
//! certain kinds, and the player rebuilds the layer for each step. Smaller cells are plain squares, which the
//! player draws on a canvas.

use std::collections::BTreeMap;
use std::fmt::Write as _;
use std::io::Write as _;

use base64::prelude::{BASE64_STANDARD, Engine};
use flate2::Compression;
use flate2::write::ZlibEncoder;
use serde_json::json;
use tiny_skia::Rect;

use super::markup::{self, decimal, escaped, tenths};
use super::{LiveFigure, MAX_BYTES, MAX_STEPS, check_limit};
use crate::Refusal;
use crate::color::{Rgb, Scheme};
use crate::page::{Drawn, PageOptions};
use crate::scene::{Item, Line, Shape};

/// The limit on cells times steps, since the player holds a byte for each cell in each step.
const MAX_CELL_STEPS: u64 = 50_000_000;
/// The still of a larger grid is sampled down to this many cells a side, to keep its markup small.
const MAX_STILL_SIDE: usize = 150;

/// Refuses a run that is too large for a live figure, before the run is simulated.
pub fn check_cavern_size(cells: usize, steps: u64) -> Result<(), Refusal> {
    check_limit(steps, MAX_STEPS, "steps")?;
    check_limit(cells as u64 * steps, MAX_CELL_STEPS, "cells over all its steps")
}

/// A cavern's steps, which all its layouts share.
pub struct CavernSteps {
    columns: usize,
    /// Each step's label and delay.
    timeline: Vec<(String, u16)>,
    /// The steps that end a generation.
    stops: Vec<usize>,
    /// The change in each cell's kind since the step before. Most changes are 1, so they compress well.
    packed: ZlibEncoder<Vec<u8>>,
    latest: Vec<u8>,
    is_used: [bool; 256],
    /// The step that is shown before playback and without scripts, and the kind of each cell in that step.
    opening: (usize, Vec<u8>),
}

/// One layout of a cavern, in points.
pub struct CavernDrawing {
    pub grid: Rect,
    pub cells: CellLook,
    /// The chart's area, and the x of each step on it.
    pub chart: Option<(Rect, Vec<f32>)>,
    /// For each step, the items that it shows besides its cells.
    pub moving: Vec<Vec<Item>>,
}

pub enum CellLook {
    /// The layers, in painting order. If `dark` is not empty, the player shows it instead on a dark web page.
    Layers { usual: Vec<CellLayer>, dark: Vec<CellLayer> },
    /// The colour of each kind.
    Flat(Vec<(u8, Rgb)>),
}

/// An item, centred on the origin, that is drawn on every cell of these kinds.
pub struct CellLayer {
    pub item: Item,
    /// Applied as `stroke-opacity`, so it affects discs (see `disc_as_dot`) but not other filled shapes.
    pub opacity: f32,
    pub kinds: Vec<u8>,
}

impl CavernSteps {
    pub fn new(columns: usize, rows: usize) -> Self {
        Self {
            columns,
            timeline: Vec::new(),
            stops: Vec::new(),
            packed: ZlibEncoder::new(Vec::new(), Compression::default()),
            latest: vec![0; columns * rows],
            is_used: [false; 256],
            opening: (0, Vec::new()),
        }
    }

    /// Adds a step. `cells` has the kind of each cell, row by row.
    pub fn push(&mut self, cells: &[u8], label: String, delay_ms: u16) -> Result<(), Refusal> {
        for (latest, &kind) in self.latest.iter_mut().zip(cells) {
            *latest = kind.wrapping_sub(*latest);
            self.is_used[usize::from(kind)] = true;
        }
        self.packed.write_all(&self.latest)?;
        self.latest.copy_from_slice(cells);
        self.timeline.push((label, delay_ms));
        let base64_bytes = self.packed.get_ref().len() as u64 / 3 * 4;
        check_limit(base64_bytes, MAX_BYTES as u64, "bytes")
    }

    /// Marks the latest step as the end of a generation.
    pub fn mark_stop(&mut self) {
        self.stops.push(self.timeline.len() - 1);
    }

    /// Makes the latest step the one that the still shows, and that playback returns to.
    pub fn mark_opening(&mut self) {
        self.opening = (self.timeline.len() - 1, self.latest.clone());
    }

    /// The kinds of cell that any step has.
    pub fn kinds(&self) -> Vec<u8> {
        (0..=u8::MAX).filter(|&kind| self.is_used[usize::from(kind)]).collect()
    }
}

impl LiveFigure<'_> {
    /// Adds a layout of a cavern. `drawn` holds the parts that never move.
    pub fn add_cavern(
        &mut self,
        drawn: &Drawn,
        options: &PageOptions,
        drawing: CavernDrawing,
        steps: &CavernSteps,
    ) {
        let (grid, columns) = (drawing.grid, steps.columns);
        let cells = match &drawing.cells {
            CellLook::Layers { usual, dark } => {
                let day = self.layers(usual, grid, columns, &steps.opening.1);
                // The dark layers are shown only by the player, which fills them in, so they start empty.
                self.markup.colours.drawn_in = Scheme::Dark;
                let night = self.layers(dark, grid, columns, &[]);
                self.markup.colours.drawn_in = Scheme::Light;
                let class = if dark.is_empty() { "" } else { "ov-day" };
                format!(
                    "<g class='{class}'>{day}</g><g class='ov-night' display='none'>{night}</g>"
                )
            }
            CellLook::Flat(colours) => self.squares(colours, grid, steps),
        };
        let frames = drawing.moving.into_iter().map(|items| vec![items]);
        let moving = super::steps::markup(frames, steps.opening.0, &mut self.markup);
        self.add_svg(drawn, options, &cells, &moving);
        let corners = |rect: Rect| [rect.x(), rect.y(), rect.width(), rect.height()].map(rounded);
        let chart = drawing.chart.as_ref().map(|(area, places)| {
            json!({"box": corners(*area), "places": Vec::from_iter(places.iter().copied().map(rounded))})
        });
        self.data.layouts.push(json!({"spots": [], "grid": corners(grid), "chart": chart}));
    }

    /// Adds the steps, after all the layouts. `describe` gives the tooltip for a kind of cell.
    pub fn add_cells(
        &mut self,
        steps: CavernSteps,
        describe: impl Fn(u8) -> String,
        autoplay: bool,
    ) -> Result<(), Refusal> {
        let kinds: BTreeMap<_, _> =
            steps.kinds().into_iter().map(|kind| (kind, describe(kind))).collect();
        let has_waves = steps.stops.len() < steps.timeline.len();
        self.data.cavern = Some(json!({
            "columns": steps.columns,
            "rows": steps.latest.len() / steps.columns,
            "kinds": kinds,
            "stops": if has_waves { steps.stops } else { Vec::new() },
            "cells": BASE64_STANDARD.encode(steps.packed.finish()?),
        }));
        self.data.autoplay = autoplay;
        self.data.plays = self.options.encoding.plays;
        self.data.opening = steps.opening.0;
        (self.data.labels, self.data.delays) = steps.timeline.into_iter().unzip();
        Ok(())
    }

    fn layers(&mut self, layers: &[CellLayer], grid: Rect, columns: usize, still: &[u8]) -> String {
        let side = grid.width() / columns as f32;
        let (x, y) = (grid.x() + side / 2.0, grid.y() + side / 2.0);
        let mut svg = format!("<g transform='translate({x} {y})'>");
        for CellLayer { item, opacity, kinds } in layers {
            let item = &disc_as_dot(item);
            let mut attributes = self.markup.attributes(item);
            _ = write!(attributes, " data-kinds='{}'", markup::spaced(kinds));
            if *opacity < 1.0 {
                _ = write!(attributes, " stroke-opacity='{opacity}'");
            }
            let cells = (0..).zip(still).filter(|(_, kind)| kinds.contains(kind));
            let places = cells.map(|(cell, _): (usize, _)| {
                [cell % columns, cell / columns].map(|line| decimal(tenths(line as f32 * side)))
            });
            if let Shape::Text { run, size, x, baseline, anchor } = &item.shape {
                let (words, index) = (escaped(&run.text), self.markup.index_of(&run.text));
                let [x, y] = [x + run.width * size * anchor.share(), *baseline].map(rounded);
                _ = write!(attributes, " transform='translate({x} {y})' data-words='{index}'");
                _ = write!(svg, "<text {attributes}>");
                for [x, y] in places {
                    _ = write!(svg, "<tspan x='{x}' y='{y}'>{words}</tspan>");
                }
                svg += "</text>";
            } else {
                let shape = markup::path_data(&[item]);
                let path: String = places.map(|[x, y]| format!("M{x} {y}{shape}")).collect();
                _ = write!(svg, "<path {attributes} data-shape='{shape}' d='{path}'></path>");
            }
        }
        svg + "</g>"
    }

    /// Draws the still as one path for each kind, with a stroke across each cell of that kind. An image would
    /// be smaller, but feeds and content security policies drop embedded images.
    fn squares(&mut self, colours: &[(u8, Rgb)], grid: Rect, steps: &CavernSteps) -> String {
        let (cells, rows) = (&steps.opening.1, steps.latest.len() / steps.columns);
        let [across, down] = [steps.columns, rows].map(|side| side.min(MAX_STILL_SIDE));
        let (x, y) = (grid.x(), grid.y());
        let (wide, tall) = (grid.width() / across as f32, grid.height() / down as f32);
        let mut svg = format!(
            "<g class='ov-flat' transform='translate({x} {y}) scale({wide} {tall}) translate(0 .5)' \
             stroke-linecap='butt' shape-rendering='crispEdges'>"
        );
        for &(kind, colour) in colours {
            let stroke = self.markup.colours.paint("stroke", colour);
            _ = write!(svg, "<path {stroke} data-kinds='{kind}' d='");
            for y in 0..down {
                let row = &cells[y * rows / down * steps.columns..];
                let mut pen = 0;
                _ = write!(svg, "M0 {y}");
                for x in (0..across).filter(|x| row[x * steps.columns / across] == kind) {
                    _ = write!(svg, "m{} 0h1", x - pen);
                    pen = x + 1;
                }
            }
            svg += "'></path>";
        }
        svg + "</g>"
    }
}

/// Turns a disc into a very short line with round caps. The diameter is then the stroke width and not part of
/// the path, so layers on the same cells have identical paths, which compress well.
fn disc_as_dot(item: &Item) -> Item {
    match item.shape {
        Shape::Box { rect, radius }
            if item.line.is_none() && rect.width().max(rect.height()) <= 2.0 * radius + 0.01 =>
        {
            let (x, y) = (rect.x() + radius, rect.y() + radius);
            let width = rounded(2.0 * radius) as f32;
            Item::polyline(&[(x, y), (x + 0.1, y)], Line::solid(width), item.colour)
        }
        _ => item.clone(),
    }
}

/// Rounds to one decimal place. The result is an `f64`, because JSON would give an `f32` stray digits.
fn rounded(points: f32) -> f64 {
    f64::from(tenths(points)) / 10.0
}
