//! A finished page: its shapes, its alt text and caption, its motion and its hotspots.

use std::panic::{RefUnwindSafe, UnwindSafe};

use crate::Refusal;
use crate::scene::{Item, Placement, Point, Scene};

pub struct Drawn {
    /// For the file's metadata.
    pub title: String,
    pub alt: String,
    pub caption: String,
    pub warnings: Vec<String>,
    /// Why the page must not be written: see [`check`](Self::check).
    pub refusal: Option<Refusal>,
    /// All of a still, or the part of a moving figure that never changes.
    pub scene: Scene,
    pub motion: Option<Box<dyn Motion>>,
    /// Measured in points here. They are converted to pixels for the public API.
    pub hotspots: Vec<Hotspot>,
    /// The indices of the legend's items in the scene.
    #[cfg(test)]
    pub legend: std::ops::Range<usize>,
}

impl Drawn {
    /// Fails if a mark could not be placed, or if no font has some of the text's characters.
    pub fn check(&self) -> Result<(), Refusal> {
        self.refusal.clone().map_or(Ok(()), Err)
    }
}

/// The items of a figure that change from frame to frame.
///
/// The public `Picture` holds a `Motion`, and these bounds keep `Picture` `Send`, `Sync` and unwind-safe.
pub trait Motion: Send + Sync + UnwindSafe + RefUnwindSafe {
    fn frames(&self) -> u64;

    /// The items of a frame, counting frames from 0. Every frame has the same number of groups, in
    /// the same order. Only groups that changed are repainted, so small groups are quicker.
    fn groups(&self, frame: u64) -> Vec<Vec<Item>>;

    /// Like `groups`, but a group may be `None` if it has not changed since the frame `before`.
    fn groups_since(&self, frame: u64, _before: Option<u64>) -> Vec<Option<Vec<Item>>> {
        self.groups(frame).into_iter().map(Some).collect()
    }

    /// How long a frame is shown, or `None` to use the encoding's delay.
    fn delay_ms(&self, frame: u64) -> Option<u16>;

    /// What a frame shows, in a few words.
    fn label(&self, frame: u64) -> Option<String>;
}

/// A part of a picture that a reader can point at, such as a node of a tree. Lengths are in pixels.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Hotspot {
    /// Its left edge.
    pub x: f32,
    /// Its top edge.
    pub y: f32,
    /// Its width.
    pub width: f32,
    /// Its height.
    pub height: f32,
    /// Its name: for example a node's prefix in octal, a pass's number, a chart's generation, or a cell's line
    /// and column in the input, counted from 0, such as `2,7`.
    pub name: String,
    /// The lines of its tooltip.
    pub details: Vec<String>,
    /// The first frame that shows it, counting from 0.
    pub first_frame: u64,
}

impl Hotspot {
    /// A hotspot that is in every frame, given its top left corner.
    pub(crate) fn new((x, y): Point, size: (f32, f32), name: &str, details: Vec<String>) -> Self {
        Self { x, y, width: size.0, height: size.1, name: name.into(), details, first_frame: 0 }
    }

    /// The same hotspot, resized and moved with its drawing.
    pub(crate) fn placed(self, placement: Placement) -> Self {
        let (x, y) = placement.of((self.x, self.y));
        let (width, height) = (self.width * placement.scale, self.height * placement.scale);
        Self { x, y, width, height, ..self }
    }
}
