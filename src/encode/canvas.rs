//! Composites indexed frames into RGBA images, as a decoder would.

use image::{Delay, Rgba, RgbaImage};

use super::{Frame, Header};

/// The picture after the frames shown so far.
pub struct Canvas {
    image: RgbaImage,
    /// The colour of each palette index. `None` leaves a pixel unchanged.
    colours: Vec<Option<Rgba<u8>>>,
}

impl Canvas {
    pub fn new(header: &Header) -> Self {
        let mut colours: Vec<_> = header.rgba_palette().into_iter().map(Rgba).map(Some).collect();
        if let Some(unchanged) = header.unchanged {
            colours[usize::from(unchanged)] = None;
        }
        Self { image: RgbaImage::new(header.width, header.height), colours }
    }

    /// Draws `frame`, and returns the whole picture with the delay that frame `number` has in a file.
    pub fn show(&mut self, header: &Header, number: u64, frame: &Frame) -> image::Frame {
        let region = frame.region();
        let lines = self.image.rows_mut().skip(region.top as usize);
        for (line, indices) in lines.zip(frame.pixels().chunks(region.width as usize)) {
            for (pixel, &index) in line.skip(region.left as usize).zip(indices) {
                if let Some(colour) = self.colours[usize::from(index)] {
                    *pixel = colour;
                }
            }
        }
        let delay = Delay::from_numer_denom_ms(header.delay_ms(number, frame.delay_ms).into(), 1);
        image::Frame::from_parts(self.image.clone(), 0, 0, delay)
    }
}
