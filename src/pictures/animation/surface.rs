//! A rectangle of palette indices, and text on it.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::{Arc, Mutex, PoisonError};

use tiny_skia::{FillRule, Mask, Path, Transform};

use super::palette::{BACKGROUND, Ramp};
use crate::text::Font;

#[derive(Clone)]
pub(super) struct Surface {
    pub width: usize,
    pub pixels: Vec<u8>,
}

impl Surface {
    pub fn new(width: usize, height: usize) -> Self {
        Self { width, pixels: vec![BACKGROUND; width * height] }
    }

    pub fn fill(&mut self, columns: Range<usize>, rows: Range<usize>, index: u8) {
        for y in rows {
            self.pixels[y * self.width..][columns.clone()].fill(index);
        }
    }

    /// Copies a rectangle from a surface of the same size.
    pub fn copy(&mut self, from: &Self, columns: Range<usize>, rows: Range<usize>) {
        for y in rows {
            let line = y * self.width + columns.start..y * self.width + columns.end;
            self.pixels[line.clone()].copy_from_slice(&from.pixels[line]);
        }
    }

    /// Inks a stencil whose origin is at `(x, y)`. What falls outside is cut off.
    pub fn stamp(&mut self, stencil: &Stencil, (x, y): (f32, f32), ink: Ramp) {
        let left = x.round() as isize + stencil.left;
        let top = y.round() as isize + stencil.top;
        let lines = stencil.cover.data().chunks(stencil.cover.width() as usize);
        for (y, line) in (top..).zip(lines) {
            for (x, &cover) in (left..).zip(line) {
                if cover > 0
                    && (0..self.width as isize).contains(&x)
                    && let Some(index) = ink.at(f32::from(cover) / 255.0)
                    && let Ok(place) = usize::try_from(y * self.width as isize + x)
                    && let Some(pixel) = self.pixels.get_mut(place)
                {
                    *pixel = index;
                }
            }
        }
    }
}

/// How much of each pixel a shape covers.
pub(super) struct Stencil {
    /// The corner of `cover`, from the shape's origin.
    left: isize,
    top: isize,
    cover: Mask,
}

impl Stencil {
    /// `None` for a shape without area.
    pub fn new(shape: &Path, transform: Transform) -> Option<Self> {
        let bounds = shape.bounds().transform(transform)?.round_out()?;
        let mut cover = Mask::new(bounds.width(), bounds.height())?;
        let transform = transform.post_translate(-bounds.x() as f32, -bounds.y() as f32);
        cover.fill_path(shape, FillRule::Winding, true, transform);
        Some(Self { left: bounds.x() as isize, top: bounds.y() as isize, cover })
    }
}

struct Letter {
    stencil: Option<Stencil>,
    advance: f32,
}

/// A font whose letters are each rasterised once, when first written.
pub(super) struct Lettering<'a> {
    pub font: Font<'a>,
    letters: Mutex<BTreeMap<char, Arc<Letter>>>,
}

impl<'a> Lettering<'a> {
    pub fn new(font: Font<'a>) -> Self {
        Self { font, letters: Mutex::default() }
    }

    /// `font`, made smaller if `text` would be wider than `room`.
    pub fn fitting(mut font: Font<'a>, text: &str, room: f32) -> Self {
        let width = font.width(text);
        if width > room {
            font.size *= room / width;
        }
        Self::new(font)
    }

    pub fn width(&self, text: &str) -> f32 {
        self.font.width(text)
    }

    pub fn write(
        &self,
        surface: &mut Surface,
        text: &str,
        (mut x, baseline): (f32, f32),
        ink: Ramp,
    ) {
        for character in text.chars() {
            let letter = self.letter(character);
            if let Some(stencil) = &letter.stencil {
                surface.stamp(stencil, (x, baseline), ink);
            }
            x += letter.advance;
        }
    }

    pub fn write_centred(
        &self,
        surface: &mut Surface,
        text: &str,
        (x, baseline): (f32, f32),
        ink: Ramp,
    ) {
        self.write(surface, text, (x - self.width(text) / 2.0, baseline), ink);
    }

    fn letter(&self, character: char) -> Arc<Letter> {
        let mut letters = self.letters.lock().unwrap_or_else(PoisonError::into_inner);
        Arc::clone(letters.entry(character).or_insert_with(|| Arc::new(self.rasterise(character))))
    }

    fn rasterise(&self, character: char) -> Letter {
        let run = self.font.shape(&character.to_string());
        let mut outlines = run.outlines(self.font.size, (0.0, 0.0));
        let stencil = outlines.find_map(|(glyph, transform)| Stencil::new(&glyph.path, transform));
        Letter { stencil, advance: self.font.width(&character.to_string()) }
    }
}
