//! The palette that all frames of a moving picture share: its colours, and the anti-aliasing steps between them.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use crate::color::Rgb;
use crate::encode::Transparency;
use crate::look::Inks;
use crate::scene::{Item, Shape};

/// The index of the page's colour.
pub const PAGE: u8 = 0;
/// The steps of anti-aliasing from a background (paper) to a foreground (ink). Few steps keep the file small.
const STEPS: u8 = 4;
/// One index is kept free, to mean "unchanged".
const MOST_COLOURS: usize = 255;
/// In a format with no partial transparency, a pixel below this opacity becomes fully transparent.
const FAINTEST_SOLID: u8 = 26;
const CACHE_BITS: u32 = 12;

pub struct Palette {
    /// Each colour as it looks when composited over the page.
    pub colours: Vec<Rgb>,
    /// The opacity of each colour, which is 0 for the page itself.
    opacities: Vec<u8>,
    /// Whether the page will be transparent. Only then does opacity count in matching a colour.
    is_transparent: bool,
    /// A direct-mapped cache for [`over`](Self::over): its arguments, with its result in the low byte.
    cache: Vec<AtomicU64>,
}

impl Palette {
    /// A palette with only the page's colour. Add every colour before matching any pixel.
    pub fn of_page(page: Rgb, is_transparent: bool) -> Self {
        let cache = std::iter::repeat_with(AtomicU64::default).take(1 << CACHE_BITS).collect();
        Self { colours: vec![page], opacities: vec![0], is_transparent, cache }
    }

    /// A palette of exactly these opaque colours, for frames that are indexed already and need no matching.
    pub fn of_colours(colours: Vec<Rgb>) -> Self {
        let opacities = vec![u8::MAX; colours.len()];
        Self { colours, opacities, is_transparent: false, cache: Vec::new() }
    }

    /// A figure's palette: each ink on each background that it is drawn on, and a last entry for "unchanged".
    pub fn new(inks: &Inks) -> Self {
        let Inks { page, band, text, muted, line, faint, accent, second, active, .. } = *inks;
        let mut palette = Self::of_page(page, false);
        for paper in [PAGE, palette.add(band, u8::MAX)] {
            for ink in [text, muted, line, faint, accent, second, active] {
                palette.add_edge(paper, ink);
            }
        }
        for (fill, ink) in [(line, muted), (accent, accent), (second, second), (active, active)] {
            let paper = palette.add(inks.tint(fill), u8::MAX);
            palette.add_edge(paper, ink);
            palette.add_edge(paper, text);
        }
        palette.colours.push(page);
        palette.opacities.push(0);
        palette
    }

    /// The last entry of a figure's palette.
    pub fn unchanged(&self) -> u8 {
        (self.colours.len() - 1) as u8
    }

    /// The index of a colour, which is added if it is new. A full palette returns its nearest colour instead.
    pub fn add(&mut self, colour: Rgb, opacity: u8) -> u8 {
        let (index, distance) = self.search(colour, opacity);
        if distance == 0 || self.colours.len() == MOST_COLOURS {
            return index;
        }
        self.colours.push(colour);
        self.opacities.push(opacity);
        (self.colours.len() - 1) as u8
    }

    /// Adds each item's colour, anti-aliased over the filled box under it, or over the page if there is none.
    pub fn add_items(&mut self, items: &[Item]) {
        for (index, item) in items.iter().enumerate() {
            let is_under = |under: &&Item| {
                matches!(under.shape, Shape::Box { .. })
                    && under.line.is_none()
                    && under.bounds.join(&item.bounds) == Some(under.bounds)
            };
            let under = items[..index].iter().rfind(is_under);
            let paper = under.map_or(PAGE, |under| self.add(under.colour, u8::MAX));
            self.add_edge(paper, item.colour);
        }
    }

    /// Adds the anti-aliasing steps from the colour at the index `paper` to `ink`.
    pub fn add_edge(&mut self, paper: u8, ink: Rgb) {
        for step in (1..=STEPS).rev() {
            let alpha = scaled(u8::MAX, step, STEPS);
            let [red, green, blue] =
                [ink.red, ink.green, ink.blue].map(|channel| scaled(channel, step, STEPS));
            let (colour, opacity) = self.composite(paper, [red, green, blue, alpha]);
            self.add(colour, opacity);
        }
    }

    /// The index of the colour that is most like a pixel.
    #[inline]
    pub fn nearest(&self, pixel: [u8; 4]) -> u8 {
        self.over(PAGE, pixel)
    }

    /// Composites a premultiplied pixel over the colour at the index `under`, and returns the nearest index.
    #[inline]
    pub fn over(&self, under: u8, pixel: [u8; 4]) -> u8 {
        if pixel[3] == 0 {
            return under;
        }
        let key = u64::from(u32::from_le_bytes(pixel)) << 8 | u64::from(under);
        let hash = key.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (u64::BITS - CACHE_BITS);
        let slot = &self.cache[hash as usize];
        let cached = slot.load(Relaxed);
        if cached >> 8 == key {
            return cached as u8;
        }
        let (colour, opacity) = self.composite(under, pixel);
        let (index, _) = self.search(colour, opacity);
        slot.store(key << 8 | u64::from(index), Relaxed);
        index
    }

    /// The colours and alphas to store. Over the page's colour, a transparent picture looks like the opaque one.
    pub fn for_file(&self, transparency: Transparency) -> (Vec<Rgb>, Vec<u8>) {
        let Self { colours, opacities, .. } = self;
        match transparency {
            Transparency::Partial if self.is_transparent => {
                let unblended = colours.iter().zip(opacities).map(|(&colour, &opacity)| {
                    without_page(colour, opacity, colours[usize::from(PAGE)])
                });
                (unblended.collect(), opacities.clone())
            }
            Transparency::OnOrOff if self.is_transparent => {
                let alpha = |&opacity: &u8| if opacity < FAINTEST_SOLID { 0 } else { u8::MAX };
                (colours.clone(), opacities.iter().map(alpha).collect())
            }
            _ => (colours.clone(), Vec::new()),
        }
    }

    /// Source-over compositing of the stored values, as anti-aliasing and browsers do it.
    fn composite(&self, under: u8, [red, green, blue, alpha]: [u8; 4]) -> (Rgb, u8) {
        let (paper, opacity) = (self.colours[under as usize], self.opacities[under as usize]);
        let add = |ink: u8, paper: u8| ink.saturating_add(scaled(paper, u8::MAX - alpha, u8::MAX));
        let colour = Rgb::new(add(red, paper.red), add(green, paper.green), add(blue, paper.blue));
        (colour, add(alpha, opacity))
    }

    /// The nearest entry, and its squared distance. The weights follow the eye's sensitivity.
    fn search(&self, wanted: Rgb, opacity: u8) -> (u8, u32) {
        let apart = |one: u8, other: u8| u32::from(one.abs_diff(other)).pow(2);
        let mut best = (PAGE, u32::MAX);
        for (index, (colour, &its_opacity)) in self.colours.iter().zip(&self.opacities).enumerate()
        {
            let distance = 2 * apart(colour.red, wanted.red)
                + 4 * apart(colour.green, wanted.green)
                + apart(colour.blue, wanted.blue)
                + u32::from(self.is_transparent) * apart(its_opacity, opacity).div_ceil(16);
            if distance < best.1 {
                best = (index as u8, distance);
            }
        }
        best
    }
}

/// `value * numerator / denominator`, rounded.
fn scaled(value: u8, numerator: u8, denominator: u8) -> u8 {
    let denominator = u16::from(denominator);
    ((u16::from(value) * u16::from(numerator) + denominator / 2) / denominator) as u8
}

/// The colour that, at this `opacity` over the `page`, looks like `colour`.
fn without_page(colour: Rgb, opacity: u8, page: Rgb) -> Rgb {
    let gain = 255.0 / f32::from(opacity.max(1));
    let channel = |colour: u8, page: u8| {
        (f32::from(page) + (f32::from(colour) - f32::from(page)) * gain).round() as u8
    };
    Rgb::new(
        channel(colour.red, page.red),
        channel(colour.green, page.green),
        channel(colour.blue, page.blue),
    )
}
