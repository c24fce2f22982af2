//! Joins a plan and a painter to an encoder, in a given layout.

use std::io::{self, Write};
use std::iter::Enumerate;
use std::ops::ControlFlow;
use std::sync::OnceLock;

use super::alt::alt_text;
use super::layout::{Arranger, Layout};
use super::painter::Painter;
use super::plan::Plan;
use super::timeline::{Moment, Timeline};
use super::tones::Tones;
use super::{Options, bars};
use crate::color::Rgb;
use crate::encode::{Canvas, Frame, Header, Transparency, Watch, write_frames};
use crate::render::max_bytes;

/// All that does not depend on the scale.
#[derive(Debug)]
pub(super) struct Renderer {
    pub plan: Plan,
    pub options: Options,
    pub tones: Tones,
    pub alt: String,
    /// Counted when the first frame is painted.
    flash_counts: OnceLock<Vec<Vec<usize>>>,
}

/// A palette as it goes into a file.
struct FilePalette {
    colours: Vec<Rgb>,
    alphas: Vec<u8>,
}

impl Renderer {
    pub fn new(plan: Plan, options: &Options) -> Self {
        let mut options = options.clone();
        if plan.frames > 1 {
            options.encoding.format = options.encoding.format.abilities().when_moving;
        }
        let alt = alt_text(&plan, &options);
        Self { tones: Tones::new(&options), alt, plan, options, flash_counts: OnceLock::new() }
    }

    pub fn arranger(&self) -> Arranger<'_> {
        let first = self.plan.first();
        Arranger {
            columns: first.columns(),
            rows: first.rows(),
            options: &self.options,
            look: &self.tones.look,
        }
    }

    pub fn flash_counts(&self) -> &[Vec<usize>] {
        self.flash_counts.get_or_init(|| bars::count_flashes(&self.plan))
    }

    /// How long one play lasts.
    pub fn duration_ms(&self) -> u64 {
        let usual = u64::from(self.options.encoding.delay_ms);
        let mut all_but_last = (self.plan.frames - 1) * usual;
        let mut last = usual;
        if self.plan.is_story {
            let mut delays: Vec<_> = Timeline::new(&self.plan)
                .map(|shot| shot.pause_ms.map_or(usual, u64::from))
                .collect();
            last = delays.pop().unwrap_or(usual);
            all_but_last = delays.iter().sum();
        }
        all_but_last + self.options.encoding.hold_ms.map_or(last, u64::from)
    }

    pub fn is_held_to_site_limits(&self) -> bool {
        (self.options.preset.is_some() || self.options.encoding.format.is_video())
            && self.plan.frames > 1
    }

    pub fn frames<'a>(&'a self, layout: &'a Layout) -> Images<'a> {
        let painter = Painter::new(self, layout);
        let palette = self.file_palette(&painter);
        Images {
            renderer: self,
            layout,
            painter,
            palette,
            shots: Timeline::new(&self.plan).enumerate(),
        }
    }

    /// Writes the file and returns its size, unless `watch` cancels it.
    pub fn write(
        &self,
        layout: &Layout,
        out: &mut dyn Write,
        watch: Watch,
    ) -> io::Result<ControlFlow<(), u64>> {
        let painter = Painter::new(self, layout);
        let palette = self.file_palette(&painter);
        let poster = self.poster(&painter);
        let header = Header { poster: poster.as_ref(), ..self.header(layout, &palette) };
        write_frames(
            &header,
            &mut Timeline::new(&self.plan),
            |shot, room| painter.paint_in(shot, room),
            out,
            watch,
        )
    }

    /// As [`max_bytes::measure`].
    pub fn measure(&self, layout: &Layout, max_bytes: u64) -> io::Result<u64> {
        max_bytes::measure(max_bytes, |out, watch| self.write(layout, out, watch))
    }

    /// A story opens in the dark. Where an APNG does not play, it shows a frame that is half alight.
    fn poster(&self, painter: &Painter) -> Option<Frame> {
        if !self.plan.is_story
            || self.plan.frames == 1
            || !self.options.encoding.format.abilities().has_poster
        {
            return None;
        }
        let shots =
            Timeline::new(&self.plan).filter(|shot| !matches!(shot.moment, Moment::Skip { .. }));
        let shot = shots.min_by_key(|shot| shot.flashes.abs_diff(self.plan.cells() / 2))?;
        Some(painter.paint(shot))
    }

    fn file_palette(&self, painter: &Painter) -> FilePalette {
        let palette = &painter.palette;
        let (colours, alphas) = match self.options.encoding.format.abilities().transparency {
            Transparency::Partial if self.options.transparent => palette.translucent(),
            Transparency::OnOrOff if self.options.transparent => palette.cut_out(),
            _ => (palette.colours.clone(), Vec::new()),
        };
        FilePalette { colours, alphas }
    }

    fn header<'a>(&'a self, layout: &Layout, palette: &'a FilePalette) -> Header<'a> {
        let size = (layout.width as u32, layout.height as u32);
        Header {
            scale: if layout.by_cells { layout.grid.scale } else { 1 },
            plain_squares: layout.by_cells,
            alpha: &palette.alphas,
            ..Header::new(
                size,
                self.plan.frames,
                &palette.colours,
                &self.alt,
                &self.options.encoding,
            )
        }
    }
}

/// The frames as images. Those that are skipped are never painted.
pub(super) struct Images<'a> {
    renderer: &'a Renderer,
    layout: &'a Layout,
    painter: Painter<'a>,
    palette: FilePalette,
    shots: Enumerate<Timeline<'a>>,
}

impl Iterator for Images<'_> {
    type Item = image::Frame;

    fn next(&mut self) -> Option<image::Frame> {
        let (number, shot) = self.shots.next()?;
        let header = self.renderer.header(self.layout, &self.palette);
        let frame = self.painter.paint(shot);
        let delay_ms = header.delay_ms(number as u64, frame.delay_ms);
        let image = Canvas::new(&header).show(&header, &frame).into_buffer();
        Some(image::Frame::from_parts(
            image,
            0,
            0,
            image::Delay::from_numer_denom_ms(delay_ms.into(), 1),
        ))
    }

    fn nth(&mut self, skipped: usize) -> Option<image::Frame> {
        for _ in 0..skipped {
            self.shots.next()?;
        }
        self.next()
    }
}
