//! What all figures share: the page around a drawing, and writing it as PNG, SVG or motion.
//!
//! A figure supplies only its drawing, as a [`Drawn`].

mod changes;
mod legend;
mod listing;
mod motion;
mod page;
mod still;

use std::io::{self, Write};
use std::ops::ControlFlow;

pub use legend::Entry;
pub use motion::Motion;
pub use page::{BODY, MARGIN, NUMBER, Page, TITLE};

use crate::encode::Counted;
use crate::look::Inks;
use crate::picture::{Source, Summary, Watch};
use crate::scene::{self, Scene};
use crate::{Encoding, Error, Format, Warning};

/// A figure's finished page.
pub struct Drawn {
    /// For the file's metadata.
    pub title: String,
    pub alt: String,
    /// All of a still, or the part of a moving figure that never changes.
    pub scene: Scene,
    pub motion: Option<Box<dyn Motion>>,
}

/// A figure that is ready to write.
pub struct Figure {
    drawn: Drawn,
    inks: Inks,
    /// Pixels a point.
    scale: f32,
    encoding: Encoding,
    summary: Summary,
}

impl Figure {
    pub fn new(drawn: Drawn, inks: Inks, scale: f32, encoding: &Encoding) -> Result<Self, Error> {
        let format = encoding.format;
        let scale = if format == Format::Svg { 1.0 } else { scale };
        let (width, height) = drawn.scene.pixels(scale);
        if format != Format::Svg {
            encoding.check_size(width.into(), height.into(), false)?;
        }
        let summary = Summary {
            format,
            width,
            height,
            frames: drawn.motion.as_ref().map_or(1, |motion| motion.frames()),
            alt: drawn.alt.clone(),
            warnings: missing_glyphs(&drawn.scene),
            fitted_scale: None,
        };
        Ok(Self { drawn, inks, scale, encoding: encoding.clone(), summary })
    }
}

fn missing_glyphs(scene: &Scene) -> Vec<Warning> {
    let glyphs = scene.items.iter().flat_map(|item| item.glyphs());
    let missing: String =
        glyphs.filter(|glyph| glyph.is_missing).map(|glyph| glyph.character).collect();
    if missing.is_empty() { Vec::new() } else { vec![Warning::MissingGlyphs(missing)] }
}

impl Source for Figure {
    fn summary(&self) -> &Summary {
        &self.summary
    }

    fn frames(&self) -> Box<dyn Iterator<Item = image::Frame> + '_> {
        match &self.drawn.motion {
            Some(motion) => Box::new(motion::images(self, &**motion)),
            None => Box::new(
                [image::Frame::new(still::image(&self.drawn.scene, self.scale))].into_iter(),
            ),
        }
    }

    fn write(&self, out: &mut dyn Write, watch: Watch) -> io::Result<ControlFlow<(), u64>> {
        let Drawn { title, alt, scene, motion } = &self.drawn;
        if let Some(motion) = motion {
            return motion::write(self, &**motion, out, watch);
        }
        let mut out = Counted::new(out);
        if self.encoding.format == Format::Svg {
            scene::write_svg(scene, title, alt, &mut out)?;
        } else {
            still::write(self, &mut out)?;
        }
        out.flush()?;
        Ok(ControlFlow::Continue(out.bytes))
    }
}
