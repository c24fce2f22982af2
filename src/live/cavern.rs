//! A cavern's cells in a live figure: a byte for each cell in each step, and a look for each kind of cell.
//!
//! Cells with shapes are layers, each of which repeats one item on every cell of some kinds. The player
//! fills the same layers anew for each step. Smaller cells are the pixels of an image, and then of a canvas.

use std::collections::BTreeMap;
use std::fmt::Write as _;
use std::io::Write as _;

use base64::prelude::{BASE64_STANDARD, Engine};
use flate2::Compression;
use flate2::write::ZlibEncoder;
use serde_json::json;
use tiny_skia::Rect;

use super::markup::{self, decimal, escaped, tenths};
use super::{LiveFigure, MAX_BYTES, check_steps, too_large};
use crate::Refusal;
use crate::color::Rgb;
use crate::page::{Drawn, PageOptions};
use crate::scene::{Item, Line, Shape};

/// The player holds a byte for each cell in each step.
const MAX_CELL_STEPS: u64 = 50_000_000;

/// Refuses a run that is too long for a page, before it is simulated.
pub fn check_cavern_size(cells: usize, steps: u64) -> Result<(), Refusal> {
    check_steps(steps)?;
    match cells as u64 * steps {
        ..=MAX_CELL_STEPS => Ok(()),
        all => Err(too_large(all, MAX_CELL_STEPS, "cells over all its steps")),
    }
}

/// What all the layouts of a cavern share.
pub struct CavernSteps {
    columns: usize,
    labels: Vec<String>,
    delays: Vec<u16>,
    /// The steps that end a generation.
    stops: Vec<usize>,
    /// Each cell as its difference from the step before, which is mostly 1.
    packed: ZlibEncoder<Vec<u8>>,
    latest: Vec<u8>,
    is_used: [bool; 256],
    /// The step that shows with no script, and its cells.
    opening: (usize, Vec<u8>),
}

/// One layout of a cavern, in points.
pub struct CavernDrawing {
    pub grid: Rect,
    pub cells: CellLook,
    /// The chart's area, and where each step lies across it.
    pub chart: Option<(Rect, Vec<f32>)>,
    /// What else each step shows.
    pub moving: Vec<Vec<Item>>,
}

pub enum CellLook {
    /// From the bottom up.
    Layers(Vec<CellLayer>),
    /// The colour of each kind.
    Flat(Vec<(u8, Rgb)>),
}

/// An item, around the origin, that cells of these kinds have.
pub struct CellLayer {
    pub item: Item,
    /// Only a disc can be translucent.
    pub opacity: f32,
    pub kinds: Vec<u8>,
}

impl CavernSteps {
    pub fn new(columns: usize, rows: usize) -> Self {
        Self {
            columns,
            labels: Vec::new(),
            delays: Vec::new(),
            stops: Vec::new(),
            packed: ZlibEncoder::new(Vec::new(), Compression::default()),
            latest: vec![0; columns * rows],
            is_used: [false; 256],
            opening: (0, Vec::new()),
        }
    }

    /// Adds a step, whose `cells` are kinds, row by row.
    pub fn push(&mut self, cells: &[u8], label: String, delay_ms: u16) -> Result<(), Refusal> {
        for (latest, &kind) in self.latest.iter_mut().zip(cells) {
            *latest = kind.wrapping_sub(*latest);
            self.is_used[usize::from(kind)] = true;
        }
        self.packed.write_all(&self.latest)?;
        self.latest.copy_from_slice(cells);
        self.labels.push(label);
        self.delays.push(delay_ms);
        match self.packed.get_ref().len() / 3 * 4 {
            ..=MAX_BYTES => Ok(()),
            bytes => Err(too_large(bytes as u64, MAX_BYTES as u64, "bytes")),
        }
    }

    /// Says that the latest step ends a generation.
    pub fn mark_stop(&mut self) {
        self.stops.push(self.labels.len() - 1);
    }

    /// Makes the latest step the still.
    pub fn mark_opening(&mut self) {
        self.opening = (self.labels.len() - 1, self.latest.clone());
    }

    /// The kinds of cell that any step has.
    pub fn kinds(&self) -> Vec<u8> {
        (0..=u8::MAX).filter(|&kind| self.is_used[usize::from(kind)]).collect()
    }
}

impl LiveFigure<'_> {
    /// Names the halo, the rim and the core of a flash, in each of the [`themes`](super::themes).
    pub fn add_glow(&mut self, colours: [[Rgb; 3]; 2]) {
        self.colours.add_glow(colours);
    }

    /// Adds a layout of a cavern. `drawn` has all that never moves.
    pub fn add_cavern(
        &mut self,
        drawn: &Drawn,
        options: &PageOptions,
        drawing: CavernDrawing,
        steps: &CavernSteps,
    ) -> Result<(), Refusal> {
        let cells = match &drawing.cells {
            CellLook::Layers(layers) => self.layers(layers, drawing.grid, steps),
            CellLook::Flat(colours) => self.image(colours, drawing.grid, steps)?,
        };
        let frames = drawing.moving.into_iter().map(|items| vec![items]);
        let moving = super::steps::markup(frames, steps.opening.0, &mut self.colours);
        self.add_svg(drawn, options, &cells, &moving);
        self.opening_label = Some(steps.labels[steps.opening.0].clone());
        let corners = |rect: Rect| [rect.x(), rect.y(), rect.width(), rect.height()].map(rounded);
        let chart = drawing.chart.as_ref().map(|(area, places)| {
            json!({"box": corners(*area), "places": Vec::from_iter(places.iter().copied().map(rounded))})
        });
        self.layouts.push(json!({
            "spots": [], "labels": steps.labels, "delays": steps.delays, "opening": steps.opening.0,
            "grid": corners(drawing.grid), "chart": chart,
        }));
        Ok(())
    }

    /// Adds the cells, once the layouts are in. `describe` says what a kind of cell is.
    pub fn add_cells(
        &mut self,
        steps: CavernSteps,
        describe: impl Fn(u8) -> String,
        autoplay: bool,
    ) -> Result<(), Refusal> {
        let kinds: BTreeMap<_, _> =
            steps.kinds().into_iter().map(|kind| (kind, describe(kind))).collect();
        let has_waves = steps.stops.len() < steps.labels.len();
        self.cavern = json!({
            "columns": steps.columns,
            "rows": steps.latest.len() / steps.columns,
            "kinds": kinds,
            "stops": if has_waves { steps.stops } else { Vec::new() },
            "cells": BASE64_STANDARD.encode(steps.packed.finish()?),
        });
        self.autoplay = autoplay && steps.labels.len() > 1;
        Ok(())
    }

    fn layers(&mut self, layers: &[CellLayer], grid: Rect, steps: &CavernSteps) -> String {
        let side = grid.width() / steps.columns as f32;
        let mut svg = format!(
            "<g transform='translate({} {})'>\n",
            grid.x() + side / 2.0,
            grid.y() + side / 2.0
        );
        for CellLayer { item, opacity, kinds } in layers {
            let item = &disc_as_dot(item);
            let mut attributes = markup::attributes(item, &mut self.colours);
            _ = write!(attributes, " data-kinds='{}'", spaced(kinds));
            if *opacity < 1.0 {
                _ = write!(attributes, " stroke-opacity='{opacity}'");
            }
            let cells = (0..).zip(&steps.opening.1).filter(|(_, kind)| kinds.contains(kind));
            let places = cells.map(|(cell, _): (usize, _)| {
                [cell % steps.columns, cell / steps.columns]
                    .map(|line| decimal(tenths(line as f32 * side)))
            });
            if let Shape::Text { run, size, x, baseline, anchor } = &item.shape {
                let words = escaped(&run.text);
                let [x, y] = [x + run.width * size * anchor.share(), *baseline].map(rounded);
                _ = write!(
                    svg,
                    "<text {attributes} transform='translate({x} {y})' data-text='{words}'>"
                );
                for [x, y] in places {
                    _ = write!(svg, "<tspan x='{x}' y='{y}'>{words}</tspan>");
                }
                svg += "</text>\n";
            } else {
                let shape = markup::path_data(&[item]);
                let path: String = places.map(|[x, y]| format!("M{x} {y}{shape}")).collect();
                _ = writeln!(svg, "<path {attributes} data-shape='{shape}' d='{path}'/>");
            }
        }
        svg + "</g>\n"
    }

    /// The still as a PNG, and an empty path for each kind, from which the player reads its colour.
    fn image(
        &mut self,
        colours: &[(u8, Rgb)],
        grid: Rect,
        steps: &CavernSteps,
    ) -> Result<String, Refusal> {
        let mut svg = String::new();
        let mut palette = [[0; 3]; 256];
        for &(kind, colour) in colours {
            palette[usize::from(kind)] = colour.into();
            _ = writeln!(svg, "<path fill='{}' data-kinds='{kind}'/>", self.colours.css(colour));
        }
        let cells = &steps.opening.1;
        let mut png = Vec::new();
        let mut encoder =
            png::Encoder::new(&mut png, steps.columns as u32, (cells.len() / steps.columns) as u32);
        encoder.set_color(png::ColorType::Indexed);
        encoder.set_palette(palette.as_flattened());
        let written = encoder.write_header().and_then(|mut writer| writer.write_image_data(cells));
        written.map_err(std::io::Error::from)?;
        _ = writeln!(
            svg,
            "<image x='{}' y='{}' width='{}' height='{}' href='data:image/png;base64,{}'/>",
            grid.x(),
            grid.y(),
            grid.width(),
            grid.height(),
            BASE64_STANDARD.encode(png),
        );
        Ok(svg)
    }
}

/// A disc as a line of no length, with round ends. Its size is then no part of its path, so layers on the
/// same cells have the same path, which compresses to nothing.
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

fn spaced(kinds: &[u8]) -> String {
    kinds.iter().map(u8::to_string).collect::<Vec<_>>().join(" ")
}

/// As JSON writes an `f64`, with one decimal.
fn rounded(points: f32) -> f64 {
    f64::from(tenths(points)) / 10.0
}
