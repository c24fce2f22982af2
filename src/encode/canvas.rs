//! Plays indexed frames as a decoder would, for those who want pixels rather than a file.

use image::{Delay, Rgba, RgbaImage};

use super::{Frame, Header};

/// The picture as the frames so far have left it.
pub struct Canvas {
    image: RgbaImage,
    /// By index. `None` leaves a pixel as it was.
    colours: Vec<Option<Rgba<u8>>>,
}

impl Canvas {
    pub fn new(header: &Header) -> Self {
        let mut colours = Vec::new();
        for colour in header.palette {
            colours.push(Some(Rgba([colour.red, colour.green, colour.blue, u8::MAX])));
        }
        if let Some(unchanged) = header.unchanged {
            colours[usize::from(unchanged)] = None;
        }
        Self { image: RgbaImage::new(header.width, header.height), colours }
    }

    /// The whole picture once `frame` is laid over it.
    pub fn show(&mut self, frame: &Frame, delay_ms: u16) -> image::Frame {
        let region = frame.region();
        for (y, line) in (region.top..).zip(frame.pixels().chunks(region.width as usize)) {
            for (x, &index) in (region.left..).zip(line) {
                if let Some(colour) = self.colours[usize::from(index)] {
                    self.image.put_pixel(x, y, colour);
                }
            }
        }
        let delay = Delay::from_numer_denom_ms(delay_ms.into(), 1);
        image::Frame::from_parts(self.image.clone(), 0, 0, delay)
    }
}
