//! The one palette of a moving figure: its inks, and their edges on its papers.

use std::collections::HashMap;

use crate::color::Rgb;
use crate::look::Inks;

/// The steps of anti-aliasing between an ink and a paper. Few steps keep the file small.
const BLENDS: u16 = 5;

pub struct Palette {
    /// The last entry stands for "unchanged".
    pub colours: Vec<Rgb>,
    matched: HashMap<[u8; 4], u8>,
}

impl Palette {
    pub fn new(inks: &Inks) -> Self {
        let Inks { page, band, text, muted, line, faint, accent, second, active } = *inks;
        let strokes = [text, muted, line, faint, accent, second, active];
        let tints = [line, accent, second, active].map(|ink| inks.tint(ink));
        let mut colours = [&[page, band], &strokes[..], &tints].concat();
        let mut edges = Vec::new();
        for paper in [page, band] {
            edges.extend(strokes.map(|ink| (paper, ink)));
        }
        for (tint, ink) in tints.into_iter().zip([muted, accent, second, active]) {
            edges.extend([(tint, ink), (tint, text)]);
        }
        for (paper, ink) in edges {
            colours.extend((1..BLENDS).map(|step| blend(paper, ink, step)));
        }
        colours.push(page);
        Self { colours, matched: HashMap::new() }
    }

    pub fn unchanged(&self) -> u8 {
        (self.colours.len() - 1) as u8
    }

    pub fn nearest(&mut self, pixel: [u8; 4]) -> u8 {
        let choices = &self.colours[..self.unchanged().into()];
        *self.matched.entry(pixel).or_insert_with(|| {
            let best = (0..).zip(choices).min_by_key(|(_, colour)| distance(colour, pixel));
            best.map_or(0, |(index, _)| index)
        })
    }
}

/// A blend of the stored values, as anti-aliasing makes it.
fn blend(paper: Rgb, ink: Rgb, step: u16) -> Rgb {
    let channel = |paper: u8, ink: u8| {
        ((u16::from(paper) * (BLENDS - step) + u16::from(ink) * step) / BLENDS) as u8
    };
    Rgb::new(
        channel(paper.red, ink.red),
        channel(paper.green, ink.green),
        channel(paper.blue, ink.blue),
    )
}

/// The eye is keenest in green, and least so in blue.
fn distance(colour: &Rgb, [red, green, blue, _]: [u8; 4]) -> u32 {
    let apart = |one: u8, other: u8| u32::from(one.abs_diff(other)).pow(2);
    2 * apart(colour.red, red) + 4 * apart(colour.green, green) + apart(colour.blue, blue)
}
