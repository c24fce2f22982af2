//! Turns a finished page into pixels, frames or markup, ready for an encoder.

mod changes;
mod motion;
mod palette;
mod scale;
mod still;

use std::io::{self, Write};
use std::ops::ControlFlow;

use crate::encode::Counted;
use crate::look::{Inks, Look};
use crate::page::{Drawn, PageOptions};
use crate::picture::{Source, Summary, Watch};
use crate::scene::{Scene, Svg};
use crate::{Encoding, Error, Format, Hotspot, Report, Theme, limits, text};

/// A figure that is ready to write.
pub struct Figure {
    drawn: Drawn,
    /// What an SVG shows instead to a reader who prefers a dark scheme.
    dark: Option<Scene>,
    inks: Inks,
    /// Pixels a point.
    scale: f32,
    encoding: Encoding,
    summary: Summary,
}

impl Figure {
    /// Checks the options, and has `draw` make the page: twice, for [`Theme::Auto`].
    pub fn new(
        options: &PageOptions,
        draw: impl Fn(&Look) -> Result<Drawn, Error>,
    ) -> Result<Self, Error> {
        options.check()?;
        let look = options.look(options.theme);
        let drawn = draw(&look)?;
        let dark = match options.theme {
            Theme::Auto => Some(draw(&options.look(Theme::Dark))?.scene),
            _ => None,
        };
        let encoding = options.encoding.clone();
        let scale = scale::chosen(&drawn, options);
        let summary = summarise(&drawn, scale, &encoding)?;
        let mut figure = Self { drawn, dark, inks: look.inks, scale, encoding, summary };
        if let Some(max_bytes) = options.max_bytes {
            scale::shrink_to_fit(&mut figure, max_bytes, options)?;
        }
        Ok(figure)
    }
}

fn summarise(drawn: &Drawn, scale: f32, encoding: &Encoding) -> Result<Summary, Error> {
    let (mut width, mut height) = drawn.scene.pixels(scale);
    let mut warnings = text::warnings(drawn.scene.items.iter().flat_map(|item| item.glyphs()));
    warnings.extend_from_slice(&drawn.warnings);
    let mut frames = 1;
    if let Some(motion) = &drawn.motion {
        // Video needs even sides, and sites turn GIFs into video.
        width = width.next_multiple_of(2);
        height = height.next_multiple_of(2);
        frames = motion.frames();
        let duration_ms = motion::duration_ms(&**motion, encoding);
        warnings.extend(limits::passed((width, height), frames, duration_ms));
    }
    let format = encoding.format;
    if format != Format::Svg {
        encoding.check_size(width.into(), height.into(), false)?;
    }
    let (alt, caption) = (drawn.alt.clone(), drawn.caption.clone());
    Ok(Summary { format, width, height, scale, frames, alt, caption, warnings, fitted_scale: None })
}

impl Source for Figure {
    fn summary(&self) -> &Summary {
        &self.summary
    }

    fn report(&self, bytes: u64) -> Report {
        let mut report = self.summary.report(bytes);
        if self.drawn.motion.is_some() {
            report.warnings.extend(limits::passed_by_bytes(bytes));
        }
        report
    }

    fn frames(&self) -> Box<dyn Iterator<Item = image::Frame> + '_> {
        if let Some(motion) = &self.drawn.motion {
            return Box::new(motion::images(self, &**motion));
        }
        let image = still::image(&self.drawn.scene, self.scale);
        Box::new(std::iter::once(image::Frame::new(image)))
    }

    fn write(&self, out: &mut dyn Write, watch: Watch) -> io::Result<ControlFlow<(), u64>> {
        let Drawn { title, alt, scene, motion, .. } = &self.drawn;
        if let Some(motion) = motion {
            return motion::write(self, &**motion, out, watch);
        }
        let mut out = Counted::new(out);
        if self.encoding.format == Format::Svg {
            let size = (self.summary.width, self.summary.height);
            Svg { scene, dark: self.dark.as_ref(), size, title, alt }.write(&mut out)?;
        } else {
            still::write(self, &mut out)?;
        }
        out.flush()?;
        Ok(ControlFlow::Continue(out.bytes))
    }

    fn frame_label(&self, frame: u64) -> Option<String> {
        self.drawn.motion.as_ref()?.label(frame)
    }

    fn hotspots(&self) -> Vec<Hotspot> {
        let mut hotspots = self.drawn.hotspots.clone();
        for spot in &mut hotspots {
            for length in [&mut spot.x, &mut spot.y, &mut spot.width, &mut spot.height] {
                *length *= self.scale;
            }
        }
        hotspots
    }
}
