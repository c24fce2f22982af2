//! Turns a changing scene into frames that hold only what changed.
//!
//! Items that differ from the last frame mark tiles of the canvas. Only those tiles are painted
//! again, and matched to one fixed palette.

use std::collections::{BTreeSet, HashMap};

use tiny_skia::IntRect;

use crate::color::Rgb;
use crate::encode::Frame;
use crate::scene::{Item, Scene, covered, paint};

/// The side of a tile, in pixels.
const TILE: u32 = 64;
/// The steps of anti-aliasing between an ink and a paper. Few steps keep the file small.
const BLENDS: u16 = 5;

/// The canvas as the last frame left it.
pub struct Changes<'a> {
    backdrop: &'a Scene,
    scale: f32,
    width: u32,
    height: u32,
    /// Its last entry stands for "unchanged".
    palette: Vec<Rgb>,
    nearest: HashMap<[u8; 4], u8>,
    canvas: Vec<u8>,
    groups: Option<Vec<Vec<Item>>>,
}

impl<'a> Changes<'a> {
    /// Everything is drawn in `inks` on `papers`, over the `backdrop`.
    pub fn new(backdrop: &'a Scene, scale: f32, papers: &[Rgb], inks: &[Rgb]) -> Self {
        // These are blends of the stored values, as anti-aliasing makes them.
        let blend = |paper: Rgb, ink: Rgb, step: u16| {
            let channel = |paper: u8, ink: u8| {
                ((u16::from(paper) * (BLENDS - step) + u16::from(ink) * step) / BLENDS) as u8
            };
            Rgb::new(
                channel(paper.red, ink.red),
                channel(paper.green, ink.green),
                channel(paper.blue, ink.blue),
            )
        };
        let mut palette = [papers, inks].concat();
        for (&paper, &ink) in
            papers.iter().flat_map(|paper| inks.iter().map(move |ink| (paper, ink)))
        {
            palette.extend((1..BLENDS).map(|step| blend(paper, ink, step)));
        }
        palette.push(papers[0]);
        let (width, height) = backdrop.pixels(scale);
        let canvas = vec![(palette.len() - 1) as u8; width as usize * height as usize];
        Self {
            backdrop,
            scale,
            width,
            height,
            palette,
            nearest: HashMap::new(),
            canvas,
            groups: None,
        }
    }

    pub fn palette(&self) -> &[Rgb] {
        &self.palette
    }

    pub fn unchanged(&self) -> u8 {
        (self.palette.len() - 1) as u8
    }

    /// The frame that shows `groups` over the backdrop. Each call must have as many groups.
    pub fn frame(&mut self, groups: Vec<Vec<Item>>) -> Frame {
        let mut changes = Vec::new();
        for region in self.stale_regions(&groups) {
            let painted = paint(
                self.backdrop.items.iter().chain(groups.iter().flatten()),
                self.backdrop.background,
                self.scale,
                region,
            );
            let lines = painted.data().as_chunks().0.chunks(region.width() as usize);
            (region.y() as u32..)
                .zip(lines)
                .for_each(|(y, line)| changes.extend(self.update(region.x() as u32, y, line)));
        }
        self.groups = Some(groups);

        // WebP needs even offsets. With no change at all, the frame is one unchanged pixel.
        let left = changes.iter().map(|change| change.x).min().unwrap_or(0) & !1;
        let top = changes.iter().map(|change| change.y).min().unwrap_or(0) & !1;
        let right =
            changes.iter().map(|change| change.x + change.indices.len() as u32).max().unwrap_or(1);
        let bottom = changes.iter().map(|change| change.y + 1).max().unwrap_or(1);
        let columns = (right - left) as usize;
        let mut cells = vec![self.unchanged(); columns * (bottom - top) as usize];
        for Change { x, y, indices } in changes {
            cells[(y - top) as usize * columns + (x - left) as usize..][..indices.len()]
                .copy_from_slice(&indices);
        }
        Frame { origin: (left, top), ..Frame::new(columns, 1, cells) }
    }

    /// Runs of tiles under the items that came, went or changed.
    fn stale_regions(&self, groups: &[Vec<Item>]) -> Vec<IntRect> {
        let whole =
            IntRect::from_xywh(0, 0, self.width, self.height).expect("the canvas is not empty");
        let Some(before) = &self.groups else { return vec![whole] };
        let mut tiles = BTreeSet::new();
        for (old, new) in before.iter().zip(groups).filter(|(old, new)| old != new) {
            let differing = old
                .iter()
                .filter(|item| !new.contains(item))
                .chain(new.iter().filter(|item| !old.contains(item)));
            for area in differing.filter_map(|item| covered(item, self.scale).intersect(&whole)) {
                let span = |from: i32, to: i32| from as u32 / TILE..(to as u32).div_ceil(TILE);
                tiles.extend(
                    span(area.top(), area.bottom())
                        .flat_map(|y| span(area.left(), area.right()).map(move |x| (y, x))),
                );
            }
        }
        let tiles = Vec::from_iter(tiles);
        let runs = tiles.chunk_by(|one, next| *next == (one.0, one.1 + 1));
        let region = |run: &[(u32, u32)]| {
            IntRect::from_xywh(
                (run[0].1 * TILE) as i32,
                (run[0].0 * TILE) as i32,
                run.len() as u32 * TILE,
                TILE,
            )?
            .intersect(&whole)
        };
        runs.filter_map(region).collect()
    }

    /// Puts a line of pixels on the canvas, and returns the stretch of it that is new.
    fn update(&mut self, x: u32, y: u32, line: &[[u8; 4]]) -> Option<Change> {
        let unchanged = self.unchanged();
        let mut indices = Vec::with_capacity(line.len());
        for run in line.chunk_by(PartialEq::eq) {
            let index = *self
                .nearest
                .entry(run[0])
                .or_insert_with(|| nearest(&self.palette[..unchanged.into()], run[0]));
            indices.resize(indices.len() + run.len(), index);
        }
        for (index, shown) in indices
            .iter_mut()
            .zip(&mut self.canvas[y as usize * self.width as usize + x as usize..])
        {
            (*index, *shown) = (if index == shown { unchanged } else { *index }, *index);
        }
        let first = indices.iter().position(|&index| index != unchanged)?;
        let last = indices.iter().rposition(|&index| index != unchanged)?;
        Some(Change { x: x + first as u32, y, indices: indices[first..=last].into() })
    }
}

/// New pixels along one line, some of which may be "unchanged".
struct Change {
    x: u32,
    y: u32,
    indices: Vec<u8>,
}

fn nearest(palette: &[Rgb], [red, green, blue, _]: [u8; 4]) -> u8 {
    let apart = |one: u8, other: u8| u32::from(one.abs_diff(other)).pow(2);
    let distance = |colour: &Rgb| {
        2 * apart(colour.red, red) + 4 * apart(colour.green, green) + apart(colour.blue, blue)
    };
    (0..).zip(palette).min_by_key(|(_, colour)| distance(colour)).map_or(0, |(index, _)| index)
}
