//! The glow around flashes, which has two parts.
//!
//! The *wash* is a faint light that reaches the neighbours' centres. Washes add up to a ceiling, the *pool*,
//! so a region that flashes together has one even colour and compresses well. The *bloom* is a brighter
//! light on top, which stays within the flash's own cell.
//!
//! Lengths are in cells.

use super::tones::Tones;
use crate::color::along;
use crate::render::palette::Palette;

/// Enough levels that each band is only a pixel or two wide in a blog's column.
const LEVELS: usize = 44;
/// The pool's share of full light.
const POOL: f32 = 0.31;
/// The wash at a flash's centre, relative to the pool. At this value, the washes of a 2 by 2 block of flashes
/// add up to the pool at the corner that they share.
const WASH_PEAK: f32 = 1.25;
/// The bloom's share of the remaining light, at the rim of a flash.
const BLOOM: f32 = 0.8;
const BLOOM_RADIUS: f32 = 0.52;

/// The palette index of each level of light, from no light to the brightest.
pub(super) struct Glow([u8; LEVELS]);

impl Glow {
    pub fn new(tones: &Tones, palette: &mut Palette) -> Self {
        Self(std::array::from_fn(|level| {
            let light = (level as f32 / (LEVELS - 1) as f32).powf(4.0 / 3.0);
            let colour = if level == 0 { tones.page() } else { along(&tones.light, light) };
            palette.add(colour, (light * 1.5 * 255.0) as u8)
        }))
    }

    /// The index of a pixel, from the sum of its [`wash`]es and its [`bloom`].
    pub fn index(&self, wash: f32, bloom: f32) -> u8 {
        let pool = POOL * wash.min(1.0);
        let light = pool + (1.0 - pool) * bloom;
        // Faint light gets more levels, since it fades slowly and its bands would be wide.
        let root = light.sqrt();
        self.0[(root * root.sqrt() * (LEVELS - 1) as f32 + 0.5) as usize]
    }
}

/// The wash at `(x, y)` from the centre of a flash.
pub(super) fn wash(x: f32, y: f32) -> f32 {
    let nearness = (1.0 - x * x - y * y).max(0.0);
    WASH_PEAK * nearness * nearness * (0.6 + 0.4 * nearness)
}

/// The bloom at a `distance` from the centre of a flash whose body has this `radius`.
pub(super) fn bloom(distance: f32, radius: f32) -> f32 {
    let nearness = ((BLOOM_RADIUS - distance) / (BLOOM_RADIUS - radius)).clamp(0.0, 1.0);
    BLOOM * nearness * nearness
}
