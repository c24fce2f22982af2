//! Plans and writes a *figure*: a picture made only of shapes. Every picture but the cavern's animation is one.

use std::io::{self, Write};
use std::ops::ControlFlow;

use super::motion::Film;
use super::palette::Palette;
use super::{max_bytes, still};
use crate::encode::{Counted, Watch, sites};
use crate::live::{self, LiveFigure};
use crate::look::ResolvedLook;
use crate::page::{Drawn, PageOptions, SCALES};
use crate::picture::Source;
use crate::scene::{Scene, Svg};
use crate::{Encoding, Hotspot, Refusal, Report, Theme};

/// The default number of pixels per point, which looks sharp on a high-density screen.
const USUAL_SCALE: f32 = 2.0;
/// `--max-bytes` tries scales that are multiples of `1 / SCALE_STEPS`.
const SCALE_STEPS: f32 = 20.0;

/// A figure that is ready to write.
pub struct Figure {
    drawn: Drawn,
    /// What an SVG shows instead to a reader who prefers a dark scheme.
    dark: Option<Scene>,
    /// The whole file of a live (interactive HTML) figure. Planning builds it, so as to refuse one too large.
    html: Option<String>,
    /// The colours of a figure that moves.
    palette: Palette,
    encoding: Encoding,
    report: Report,
    /// No frame shows for less than this. It is 0 unless the seizure check slowed the figure down.
    shortest_ms: u16,
}

impl Figure {
    /// Checks the options, and calls `draw` for each version in the file: usual, and perhaps dark or phone-sized.
    pub fn plan(
        options: &PageOptions,
        draw: impl Fn(&ResolvedLook, &PageOptions) -> Result<Drawn, Refusal>,
    ) -> Result<Self, Refusal> {
        options.check()?;
        let look = options.look(options.theme);
        let drawn = draw(&look, options)?;
        drawn.check()?;
        let mut html = None;
        if options.encoding.format.is_live() {
            let mut figure = LiveFigure::new(options);
            figure.add(&drawn, options)?;
            if let Some(phone) = live::phone_layout(options) {
                let drawn = draw(&look, &phone)?;
                drawn
                    .check()
                    .map_err(|refusal| refusal.advise("this is in the layout for a phone"))?;
                figure.add(&drawn, &phone)?;
            }
            html = Some(figure.finish()?);
        }
        let dark = match options.theme {
            Theme::Auto if html.is_none() => Some(draw(&options.look(Theme::Dark), options)?.scene),
            _ => None,
        };
        let encoding = options.encoding.clone();
        let report = describe(&drawn, chosen_scale(&drawn, options), &encoding)?;
        let palette = Palette::new(&look.inks);
        let mut figure = Self { drawn, dark, html, palette, encoding, report, shortest_ms: 0 };
        // A video meets `--max-bytes` by lowering its quality, so its scale is not reduced.
        if let Some(max_bytes) = options.max_bytes.filter(|_| !options.encoding.format.is_video()) {
            figure.shrink_to_fit(max_bytes, options)?;
        }
        figure.settle_timing();
        Ok(figure)
    }

    /// Runs the seizure check on a moving figure. One that fails is slowed, unless the user set the timing.
    fn settle_timing(&mut self) {
        // A live figure needs no check, since it never plays automatically.
        let Some(film) = self.film().filter(|_| self.html.is_none()) else { return };
        let verdict = film.check_flashing();
        verdict.add_to(&mut self.report, &self.encoding);
        if let Some(delay_ms) = verdict.slower_delay_ms(&self.encoding) {
            (self.encoding.delay_ms, self.shortest_ms) = (delay_ms, delay_ms);
        }
        let duration_ms = self.film().map_or(0, Film::duration_ms);
        self.report = self.report.clone().held_to_site_limits(self.encoding.delay_ms, duration_ms);
    }

    fn shrink_to_fit(&mut self, max_bytes: u64, options: &PageOptions) -> Result<(), Refusal> {
        let largest = self.report.scale;
        let has_one_size = options.fixed_scale().is_some() || !self.encoding.format.has_pixels();
        let smallest = if has_one_size { largest } else { *SCALES.start() };
        let [least, most] = [smallest, largest].map(|scale| (scale * SCALE_STEPS).ceil() as usize);
        let scale_of = |steps: usize| (steps as f32 / SCALE_STEPS).min(largest);

        let fitting = max_bytes::fitting_scale(least, most, max_bytes, |steps| {
            self.report = describe(&self.drawn, scale_of(steps), &self.encoding)?;
            Ok::<_, Refusal>(max_bytes::measure(max_bytes, |out, watch| self.write(out, watch))?)
        })?;
        let scale =
            scale_of(fitting.ok_or_else(|| max_bytes::too_large(max_bytes, &self.encoding, &[]))?);
        self.report = describe(&self.drawn, scale, &self.encoding)?;
        self.report.fitted_scale = Some(scale);
        Ok(())
    }

    fn film(&self) -> Option<Film<'_>> {
        let Self { drawn, palette, report, encoding, shortest_ms, .. } = self;
        let (motion, backdrop) = (drawn.motion.as_deref()?, &drawn.scene);
        Some(Film { motion, backdrop, palette, report, encoding, shortest_ms: *shortest_ms })
    }
}

fn chosen_scale(drawn: &Drawn, options: &PageOptions) -> f32 {
    match (options.fixed_scale(), options.scale, &drawn.motion) {
        (Some(fixed), ..) => fixed,
        _ if !options.encoding.format.has_pixels() => 1.0,
        (_, Some(given), _) => given,
        (_, _, Some(motion)) => scale_for_sites(&drawn.scene, motion.frames() + 1),
        _ => USUAL_SCALE,
    }
}

/// The largest scale, up to the usual one, at which upload sites accept a moving picture of this scene. A
/// scale of 1 or more is a multiple of a quarter, which keeps lines crisp.
pub fn scale_for_sites(scene: &Scene, frames: u64) -> f32 {
    // Ignore the maximum GIF size that X (Twitter) advises if it needs a scale below 1, which blurs text.
    let minds_sides = sites::has_accepted_sides(even_size(scene, 1.0));
    let mut scale = USUAL_SCALE;
    while scale > *SCALES.start() {
        let size = even_size(scene, scale);
        let is_accepted = u64::from(size.0) * u64::from(size.1) <= sites::frame_pixels(frames);
        if is_accepted && (!minds_sides || sites::has_accepted_sides(size)) {
            break;
        }
        scale -= if scale > 1.0 { 1.0 / 4.0 } else { 1.0 / 64.0 };
    }
    scale
}

/// The size in pixels, rounded up to even numbers. Video needs even sides, and sites turn GIFs into video.
fn even_size(scene: &Scene, scale: f32) -> (u32, u32) {
    let (width, height) = scene.pixels(scale);
    (width.next_multiple_of(2), height.next_multiple_of(2))
}

fn describe(drawn: &Drawn, scale: f32, encoding: &Encoding) -> Result<Report, Refusal> {
    let (size, frames) = match &drawn.motion {
        None => (drawn.scene.pixels(scale), 1),
        // The extra frame is the poster: the thumbnail that the file opens with.
        Some(motion) => (even_size(&drawn.scene, scale), motion.frames() + 1),
    };
    let mut report = Report::new(encoding.format, size, scale, frames);
    if encoding.format.has_pixels() {
        encoding.check_size(report.width.into(), report.height.into(), false)?;
    }
    report.alt.clone_from(&drawn.alt);
    report.caption.clone_from(&drawn.caption);
    report.warnings.clone_from(&drawn.warnings);
    Ok(report)
}

impl Source for Figure {
    fn report(&self) -> &Report {
        &self.report
    }

    fn frames(&self) -> Box<dyn Iterator<Item = image::Frame> + '_> {
        if let Some(film) = self.film() {
            return Box::new(film.images());
        }
        let image = still::image(&self.drawn.scene, self.report.scale);
        Box::new(std::iter::once(image::Frame::new(image)))
    }

    fn write(&self, out: &mut dyn Write, watch: Watch) -> io::Result<ControlFlow<(), u64>> {
        if let (Some(film), None) = (self.film(), &self.html) {
            return film.write(out, watch);
        }
        let Drawn { title, alt, scene, .. } = &self.drawn;
        let mut out = Counted::new(out);
        if let Some(html) = &self.html {
            out.write_all(html.as_bytes())?;
        } else if self.encoding.format.has_pixels() {
            still::write(&self.drawn, self.report.scale, &self.encoding, &mut out)?;
        } else {
            let size = (self.report.width, self.report.height);
            let svg = Svg { scene, dark: self.dark.as_ref(), size, title, alt };
            out.write_all(svg.to_string().as_bytes())?;
        }
        out.flush()?;
        Ok(ControlFlow::Continue(out.bytes))
    }

    fn frame_label(&self, frame: u64) -> Option<String> {
        let film = self.film()?;
        film.motion.label(film.shown_in(frame))
    }

    fn hotspots(&self) -> Vec<Hotspot> {
        let mut hotspots = self.drawn.hotspots.clone();
        for spot in &mut hotspots {
            for length in [&mut spot.x, &mut spot.y, &mut spot.width, &mut spot.height] {
                *length *= self.report.scale;
            }
            // The poster comes before the motion's frames.
            spot.first_frame += u64::from(self.drawn.motion.is_some());
        }
        hotspots
    }
}
