//! Chooses how many pixels a figure has for each point.

use std::io;
use std::ops::ControlFlow;

use super::{Drawn, Figure, summarise};
use crate::page::{PageOptions, SCALES};
use crate::picture::Source;
use crate::{Error, Format, limits};

/// Sharp on a high-density screen.
const USUAL: f32 = 2.0;
/// A figure's bytes grow about as this power of its scale.
const GROWTH: f32 = 1.3;

pub(super) fn chosen(drawn: &Drawn, options: &PageOptions) -> f32 {
    if let Some(scale) = options.fixed_scale() {
        return scale;
    }
    if options.encoding.format == Format::Svg {
        return 1.0;
    }
    match (options.scale, &drawn.motion) {
        (Some(scale), _) => scale,
        (None, None) => USUAL,
        (None, Some(motion)) => within_site_limits(drawn, motion.frames()),
    }
}

/// The largest scale that sites accept: in quarters down to 1, where lines stay crisp, and then finer.
fn within_site_limits(drawn: &Drawn, frames: u64) -> f32 {
    let mut scale = USUAL;
    while scale > *SCALES.start() {
        let (width, height) = drawn.scene.pixels(scale);
        let pixels = u64::from(width.next_multiple_of(2)) * u64::from(height.next_multiple_of(2));
        if pixels <= limits::frame_pixels(frames) {
            break;
        }
        scale -= if scale > 1.0 { 1.0 / 4.0 } else { 1.0 / 64.0 };
    }
    scale
}

/// Lowers the scale until the file fits. Each trial is a whole render, so each aims a little low.
pub(super) fn shrink_to_fit(
    figure: &mut Figure,
    max_bytes: u64,
    options: &PageOptions,
) -> Result<(), Error> {
    let format = options.encoding.format;
    if format.outside_program().is_some() {
        // That program holds the size, by its bit rate.
        return Ok(());
    }
    let has_one_size = options.fixed_scale().is_some() || format == Format::Svg;
    loop {
        let written = figure.write(&mut io::sink(), &mut |_| ControlFlow::Continue(()))?;
        let bytes = written.continue_value().expect("nothing cancels it");
        if bytes <= max_bytes {
            figure.summary.fitted_scale = Some(figure.scale);
            return Ok(());
        }
        if has_one_size || figure.scale <= *SCALES.start() {
            return Err(Error::TooManyBytes { bytes, max_bytes });
        }
        let aim = figure.scale * (max_bytes as f32 / bytes as f32).powf(1.0 / GROWTH);
        let twentieths = (aim * 20.0 - 0.25).floor();
        figure.scale = (twentieths / 20.0).max(*SCALES.start());
        figure.summary = summarise(&figure.drawn, figure.scale, &figure.encoding)?;
    }
}
