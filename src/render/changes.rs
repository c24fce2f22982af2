//! Turns a changing scene into frames that hold only what changed.
//!
//! Only the boxes under the items that differ from the last frame are painted again, with only the
//! items that touch them, and matched to one fixed palette.

use tiny_skia::IntRect;

use super::palette::Palette;
use crate::encode::{Frame, ORIGIN_STEP};
use crate::page::Motion;
use crate::scene::{Item, Painter, Scene, covered};

/// With more boxes than this to paint, one box around them all is quicker.
const MOST_REGIONS: usize = 48;

/// The canvas as the last frame left it.
pub struct Changes<'a> {
    backdrop: &'a Scene,
    scale: f32,
    painter: Painter,
    whole: IntRect,
    pub palette: Palette,
    canvas: Vec<u8>,
    /// The pixels that each item of the backdrop may touch.
    backdrop_areas: Vec<IntRect>,
    /// The motion's frame that is on the canvas, and its groups.
    shown_frame: Option<u64>,
    shown: Vec<ShownGroup>,
}

#[derive(Default)]
struct ShownGroup {
    items: Vec<Item>,
    /// The pixels that its items may touch.
    area: Option<IntRect>,
}

/// The palette indices of a region that was painted again. Some may be "unchanged".
struct Patch {
    region: IntRect,
    indices: Vec<u8>,
    /// The part of the region that holds all its changes.
    changed: IntRect,
}

impl<'a> Changes<'a> {
    pub fn new(
        backdrop: &'a Scene,
        scale: f32,
        (width, height): (u32, u32),
        palette: Palette,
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
            canvas,
            backdrop_areas,
            shown_frame: None,
            shown: Vec::new(),
        }
    }

    /// What must change for the canvas to show this `frame` of the motion over the backdrop.
    pub fn frame(&mut self, motion: &dyn Motion, frame: u64) -> Frame {
        let before = self.shown_frame.replace(frame);
        let mut regions = self.replace_groups(motion.groups_since(frame, before));
        if before.is_none() {
            regions = vec![self.whole];
        }
        let patches: Vec<_> = regions.into_iter().filter_map(|it| self.repaint(it)).collect();
        self.frame_around(&patches)
    }

    /// All of the canvas.
    pub fn whole_frame(&self) -> Frame {
        Frame::new(self.whole.width() as usize, 1, self.canvas.clone())
    }

    /// The palette index of one pixel of the canvas.
    pub fn index_at(&self, (x, y): (usize, usize)) -> u8 {
        self.canvas[y * self.whole.width() as usize + x]
    }

    /// Takes the new groups, and returns regions that do not overlap and that cover every item
    /// that came, went or changed.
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

    /// Paints a region again and puts it on the canvas. The result is `None` if no pixel changed.
    fn repaint(&mut self, region: IntRect) -> Option<Patch> {
        let backdrop = self.backdrop.items.iter().zip(&self.backdrop_areas);
        let backdrop = backdrop.filter(|(_, area)| touches(**area, region)).map(|(item, _)| item);
        let groups = self.shown.iter();
        let groups = groups.filter(|group| group.area.is_some_and(|area| touches(area, region)));
        let items = backdrop.chain(groups.flat_map(|group| &group.items));
        let painted = self.painter.paint(items, self.backdrop.background, region);

        let (width, unchanged) = (region.width() as usize, self.palette.unchanged());
        let (pixels, _) = painted.data().as_chunks::<4>();
        let mut indices = Vec::with_capacity(pixels.len());
        let mut last = (pixels[0], self.palette.nearest(pixels[0]));
        indices.extend(pixels.iter().map(|&pixel| {
            if pixel != last.0 {
                last = (pixel, self.palette.nearest(pixel));
            }
            last.1
        }));
        let mut changed = None;
        for (y, line) in (region.y()..).zip(indices.chunks_mut(width)) {
            let start = y as usize * self.whole.width() as usize + region.x() as usize;
            for (index, shown) in line.iter_mut().zip(&mut self.canvas[start..]) {
                let before = std::mem::replace(shown, *index);
                *index = if *index == before { unchanged } else { *index };
            }
            if let Some(first) = line.iter().position(|&index| index != unchanged)
                && let Some(last) = line.iter().rposition(|&index| index != unchanged)
            {
                let (x, length) = (region.x() + first as i32, (last + 1 - first) as u32);
                let stretch = IntRect::from_xywh(x, y, length, 1)?;
                changed = Some(changed.map_or(stretch, |so_far| union(so_far, stretch)));
            }
        }
        Some(Patch { region, indices, changed: changed? })
    }

    /// The smallest frame that holds the patches. With none at all, it is one unchanged pixel.
    fn frame_around(&self, patches: &[Patch]) -> Frame {
        let Some(all) = patches.iter().map(|patch| patch.changed).reduce(union) else {
            return Frame::new(1, 1, vec![self.palette.unchanged()]);
        };
        let [left, top] = [all.x(), all.y()].map(|edge| edge - edge % ORIGIN_STEP as i32);
        let (columns, rows) = ((all.right() - left) as usize, (all.bottom() - top) as usize);
        let mut cells = vec![self.palette.unchanged(); columns * rows];
        for Patch { region, indices, changed } in patches {
            let length = changed.width() as usize;
            for y in changed.top()..changed.bottom() {
                let from = (y - region.y()) as usize * region.width() as usize
                    + (changed.x() - region.x()) as usize;
                let to = (y - top) as usize * columns + (changed.x() - left) as usize;
                cells[to..][..length].copy_from_slice(&indices[from..][..length]);
            }
        }
        Frame { origin: (left as u32, top as u32), ..Frame::new(columns, 1, cells) }
    }
}

fn touches(one: IntRect, other: IntRect) -> bool {
    one.left() < other.right()
        && other.left() < one.right()
        && one.top() < other.bottom()
        && other.top() < one.bottom()
}

fn union(one: IntRect, other: IntRect) -> IntRect {
    let (left, top) = (one.left().min(other.left()), one.top().min(other.top()));
    let (right, bottom) = (one.right().max(other.right()), one.bottom().max(other.bottom()));
    IntRect::from_ltrb(left, top, right, bottom).expect("both have an area")
}
