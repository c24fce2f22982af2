//! The one fixed palette of an animation, gathered as its parts are drawn.

use crate::color::Rgb;

/// The steps of anti-aliasing on an edge. Few steps keep a GIF small.
const STEPS: usize = 4;
/// The index of the background.
pub(super) const BACKGROUND: u8 = 0;
/// Where a pixel is either solid or clear, it is clear below this opacity.
const FAINTEST_SOLID: f32 = 0.1;

/// The indices of an ink that covers ever more of a pixel.
#[derive(Clone, Copy)]
pub(super) struct Ramp([u8; STEPS]);

impl Ramp {
    /// The index for a `cover` from 0 to 1, or `None` if the pixel stays as it is.
    pub fn at(self, cover: f32) -> Option<u8> {
        let step = (cover * STEPS as f32 + 0.5) as usize;
        Some(self.0[step.checked_sub(1)?])
    }

    pub fn solid(self) -> u8 {
        self.0[STEPS - 1]
    }
}

pub(super) struct Palette {
    /// As they look on the background.
    pub colours: Vec<Rgb>,
    /// How much of each is not background.
    opacities: Vec<f32>,
    /// Whether the background will be left out. If not, opacity tells no colours apart.
    is_transparent: bool,
}

impl Palette {
    pub fn new(background: Rgb, is_transparent: bool) -> Self {
        Self { colours: vec![background], opacities: vec![0.0], is_transparent }
    }

    /// Solid colours at the given indices.
    pub fn of(colours: Vec<Rgb>) -> Self {
        Self { opacities: vec![1.0; colours.len()], colours, is_transparent: false }
    }

    /// The index of a colour, which is added if it is new.
    pub fn add(&mut self, colour: Rgb, opacity: f32) -> u8 {
        let is_same = |&index: &usize| {
            self.colours[index] == colour
                && (!self.is_transparent || self.opacities[index] == opacity)
        };
        let index = (0..self.colours.len()).find(is_same).unwrap_or_else(|| {
            self.colours.push(colour);
            self.opacities.push(opacity);
            self.colours.len() - 1
        });
        u8::try_from(index).expect("every look has fewer than 256 colours")
    }

    /// Adds the steps of `ink` on the colour at the index `under`.
    pub fn ramp(&mut self, under: u8, ink: Rgb) -> Ramp {
        let colour = self.colours[usize::from(under)];
        let opacity = self.opacities[usize::from(under)];
        Ramp(std::array::from_fn(|step| {
            let cover = (step + 1) as f32 / STEPS as f32;
            self.add(blend(colour, ink, cover), opacity + (1.0 - opacity) * cover)
        }))
    }

    /// The colours and alphas that leave the background out, and look as before when laid over it.
    pub fn translucent(&self) -> (Vec<Rgb>, Vec<u8>) {
        let background = self.colours[usize::from(BACKGROUND)];
        let (mut colours, mut alphas) = (Vec::new(), Vec::new());
        for (&colour, &opacity) in self.colours.iter().zip(&self.opacities) {
            colours.push(if opacity > 0.0 {
                blend(background, colour, 1.0 / opacity)
            } else {
                colour
            });
            alphas.push((opacity * 255.0).round() as u8);
        }
        (colours, alphas)
    }

    /// As [`translucent`](Self::translucent), for a format that has nothing between solid and clear.
    pub fn cut_out(&self) -> (Vec<Rgb>, Vec<u8>) {
        let alpha = |&opacity: &f32| if opacity < FAINTEST_SOLID { 0 } else { u8::MAX };
        (self.colours.clone(), self.opacities.iter().map(alpha).collect())
    }
}

/// `over` laid on `under`, as a browser would.
pub(super) fn blend(under: Rgb, over: Rgb, cover: f32) -> Rgb {
    let channel = |under: u8, over: u8| {
        (f32::from(under) + (f32::from(over) - f32::from(under)) * cover).round() as u8
    };
    Rgb::new(
        channel(under.red, over.red),
        channel(under.green, over.green),
        channel(under.blue, over.blue),
    )
}

/// The index of the colour that is most like `wanted`.
pub(super) fn nearest(colours: &[Rgb], wanted: Rgb) -> u8 {
    let square = |one: u8, other: u8| u32::from(one.abs_diff(other)).pow(2);
    let distance = |&index: &usize| {
        let Rgb { red, green, blue, .. } = colours[index];
        square(red, wanted.red) + 2 * square(green, wanted.green) + square(blue, wanted.blue)
    };
    (0..colours.len()).min_by_key(distance).unwrap_or_default() as u8
}
