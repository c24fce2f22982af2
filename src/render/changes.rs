//! Turns a changing scene into frames that hold only what changed.
//!
//! Only the bounding boxes of the items that differ from the previous frame are repainted, and only with the
//! items that touch those boxes. The new pixels are then matched to one fixed palette.

use tiny_skia::IntRect;

use super::palette::Palette;
use crate::encode::{Frame, ORIGIN_STEP};
use crate::page::Motion;
use crate::scene::{Item, Painter, Scene, covered};

/// With more boxes than this to paint, one box around them all is quicker.
const MOST_REGIONS: usize = 48;

/// Paints the frames of a [`Motion`], and keeps the latest one so as to find what the next one changes.
pub struct Changes<'a> {
    backdrop: &'a Scene,
    scale: f32,
    painter: Painter,
    whole: IntRect,
    palette: &'a Palette,
    /// The palette index of each pixel.
    pub canvas: Vec<u8>,
    /// Like `canvas` for pixels that changed since the previous frame. The rest hold the "unchanged" index.
    changed: Vec<u8>,
    /// The pixels that each item of the backdrop may touch.
    backdrop_areas: Vec<IntRect>,
    /// The number of the motion's frame that is on the canvas, and that frame's groups of items.
    shown_frame: Option<u64>,
    shown: Vec<ShownGroup>,
}

#[derive(Default)]
struct ShownGroup {
    items: Vec<Item>,
    /// The pixels that its items may touch.
    area: Option<IntRect>,
}

impl<'a> Changes<'a> {
    pub fn new(
        backdrop: &'a Scene,
        scale: f32,
        (width, height): (u32, u32),
        palette: &'a Palette,
    ) -> Self {
        let whole = IntRect::from_xywh(0, 0, width, height).expect("the canvas is not empty");
        let canvas = vec![palette.unchanged(); width as usize * height as usize];
        let backdrop_areas = backdrop.items.iter().map(|item| covered(item, scale)).collect();
        let painter = Painter::new(scale);
        Self {
            backdrop,
            scale,
            painter,
            whole,
            palette,
            changed: canvas.clone(),
            canvas,
            backdrop_areas,
            shown_frame: None,
            shown: Vec::new(),
        }
    }

    /// Paints this `frame` of the motion over the backdrop, and returns the pixels that changed.
    pub fn frame(&mut self, motion: &dyn Motion, frame: u64) -> Frame {
        let before = self.shown_frame.replace(frame);
        let mut regions = self.replace_groups(motion.groups_since(frame, before));
        if before.is_none() {
            regions = vec![self.whole];
        }
        let changed = regions.into_iter().filter_map(|region| self.repaint(region)).reduce(union);
        // A frame cannot be empty, so if nothing changed it is one unchanged pixel.
        changed.map_or(Frame::new(1, 1, vec![self.palette.unchanged()]), |it| self.take_changes(it))
    }

    /// The whole canvas as a frame.
    pub fn whole_frame(&self) -> Frame {
        Frame::new(self.whole.width() as usize, 1, self.canvas.clone())
    }

    /// Stores the new groups. Returns disjoint regions that cover every item that was added or removed.
    fn replace_groups(&mut self, groups: Vec<Option<Vec<Item>>>) -> Vec<IntRect> {
        let scale = self.scale;
        self.shown.resize_with(groups.len(), ShownGroup::default);
        let mut regions: Vec<IntRect> = Vec::new();
        for (old, new) in self.shown.iter_mut().zip(groups) {
            let Some(new) = new.filter(|new| *new != old.items) else { continue };
            let gone = old.items.iter().filter(|item| !new.contains(item));
            let come = new.iter().filter(|item| !old.items.contains(item));
            for item in gone.chain(come) {
                let Some(mut region) = covered(item, scale).intersect(&self.whole) else {
                    continue;
                };
                let is_full = regions.len() >= MOST_REGIONS;
                while let Some(met) = regions.iter().position(|&it| is_full || touches(it, region))
                {
                    region = union(region, regions.swap_remove(met));
                }
                regions.push(region);
            }
            old.area = new.iter().map(|item| covered(item, scale)).reduce(union);
            old.items = new;
        }
        regions
    }

    /// Repaints a region of the canvas, and returns the box around the pixels that changed, if any did.
    fn repaint(&mut self, region: IntRect) -> Option<IntRect> {
        let backdrop = self.backdrop.items.iter().zip(&self.backdrop_areas);
        let backdrop = backdrop.filter(|(_, area)| touches(**area, region)).map(|(item, _)| item);
        let groups = self.shown.iter();
        let groups = groups.filter(|group| group.area.is_some_and(|area| touches(area, region)));
        let items = backdrop.chain(groups.flat_map(|group| &group.items));
        let painted = self.painter.paint(items, self.backdrop.background, region);

        let (pixels, _) = painted.data().as_chunks::<4>();
        let mut last = (pixels[0], self.palette.nearest(pixels[0]));
        let (mut left, mut top, mut right, mut bottom) = (i32::MAX, i32::MAX, 0, 0);
        for (y, line) in (region.y()..).zip(pixels.chunks(region.width() as usize)) {
            let start = y as usize * self.whole.width() as usize;
            for (x, &pixel) in (region.x()..).zip(line) {
                // Most pixels equal their left neighbour, which saves a lookup.
                if pixel != last.0 {
                    last = (pixel, self.palette.nearest(pixel));
                }
                let place = start + x as usize;
                if self.canvas[place] != last.1 {
                    (self.canvas[place], self.changed[place]) = (last.1, last.1);
                    (left, top, right, bottom) = (left.min(x), top.min(y), right.max(x + 1), y + 1);
                }
            }
        }
        IntRect::from_ltrb(left, top, right, bottom)
    }

    /// Moves the changes within `area` into a frame.
    fn take_changes(&mut self, area: IntRect) -> Frame {
        let [left, top] = [area.x(), area.y()].map(|edge| edge - edge % ORIGIN_STEP as i32);
        let columns = left as usize..area.right() as usize;
        let lines = self.changed.chunks_mut(self.whole.width() as usize);
        let mut cells = Vec::new();
        for line in lines.take(area.bottom() as usize).skip(top as usize) {
            cells.extend_from_slice(&line[columns.clone()]);
            line[columns.clone()].fill(self.palette.unchanged());
        }
        Frame { origin: (left as u32, top as u32), ..Frame::new(columns.len(), 1, cells) }
    }
}

fn touches(one: IntRect, other: IntRect) -> bool {
    one.intersect(&other).is_some()
}

fn union(one: IntRect, other: IntRect) -> IntRect {
    let (left, top) = (one.left().min(other.left()), one.top().min(other.top()));
    let (right, bottom) = (one.right().max(other.right()), one.bottom().max(other.bottom()));
    IntRect::from_ltrb(left, top, right, bottom).expect("both have an area")
}
