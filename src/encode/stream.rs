//! Streams a movie's compressed frames into its format's container.
//!
//! Once the frames repeat, one period of them is kept in compressed form and written again and again.

use std::io::{self, BufWriter, Write};
use std::iter;

use super::crew::{Compressor, Crew};
use super::{Container, Counted, Format, Frame, Movie, Packet, Sink, apng, gif};

/// The most memory spent on the compressed frames of a period.
const REPLAY_BYTES: u64 = 32 << 20;
const BUFFER_BYTES: usize = 128 << 10;

/// The shots of a movie, each of which is painted into a frame.
pub trait Film: Iterator<Item: Send> + Send {
    /// Every how many frames the rest of the movie repeats, once that is known.
    fn period(&self) -> Option<u64> {
        None
    }
}

/// Writes the movie and returns its size. `watch` is told the frames and compressed bytes so far,
/// and may stop the movie with an error.
pub fn write_movie<F: Film>(
    movie: &Movie,
    film: &mut F,
    paint: impl Fn(F::Item) -> Frame + Sync,
    out: impl Write,
    watch: impl FnMut(u64, u64) -> io::Result<()>,
) -> io::Result<u64> {
    let mut out = Counted::new(out);
    let mut sink: Sink = BufWriter::with_capacity(BUFFER_BYTES, &mut out);
    let (container, compressor) = open(movie, &mut sink)?;
    let reel = Reel { movie, container, watch, frames: 0, bytes: 0 };
    stream(reel, film, Crew::new(movie, &paint, compressor))?;
    sink.flush()?;
    drop(sink);
    Ok(out.bytes)
}

fn stream<F: Film>(
    mut reel: Reel<impl FnMut(u64, u64) -> io::Result<()>>,
    film: &mut F,
    mut crew: Crew<F::Item>,
) -> io::Result<()> {
    let frames = reel.movie.frames;
    let before_cycle = iter::from_fn(|| if film.period().is_none() { film.next() } else { None });
    crew.compress(before_cycle, frames, |packet| reel.add(&packet))?;

    let left = frames - reel.frames;
    let frame_bytes = reel.bytes / reel.frames.max(1);
    match film.period() {
        Some(period) if period < left && period * frame_bytes <= REPLAY_BYTES => {
            let mut lap = Vec::new();
            crew.compress(film, period, |packet| reel.add(&packet).map(|()| lap.push(packet)))?;
            reel.fill_with(&lap)?;
        }
        _ => crew.compress(film, left, |packet| reel.add(&packet))?,
    }
    assert_eq!(reel.frames, frames, "a movie that lacks frames must not pass for whole");
    reel.container.finish()
}

fn open<'a>(
    movie: &'a Movie,
    sink: &'a mut Sink,
) -> io::Result<(Box<dyn Container + 'a>, Compressor)> {
    Ok(match movie.encoding.format {
        Format::Gif => (gif::open(movie, sink)?, gif::compressor),
        Format::Png | Format::Apng => (apng::open(movie, sink)?, apng::compressor),
        #[cfg(feature = "webp")]
        Format::Webp => (super::webp::open(movie, sink), super::webp::compressor),
        format => unreachable!("check_animated refuses {format}"),
    })
}

/// The movie as far as it is written.
struct Reel<'a, W> {
    movie: &'a Movie<'a>,
    container: Box<dyn Container + 'a>,
    watch: W,
    frames: u64,
    bytes: u64,
}

impl<W: FnMut(u64, u64) -> io::Result<()>> Reel<'_, W> {
    fn add(&mut self, packet: &Packet) -> io::Result<()> {
        self.frames += 1;
        self.bytes += packet.data.len() as u64;
        let hold = self.movie.encoding.hold_ms.filter(|_| self.frames == self.movie.frames);
        self.container.add(packet, hold.unwrap_or(self.movie.encoding.delay_ms))?;
        (self.watch)(self.frames, self.bytes)
    }

    /// Repeats `lap` to the end. The last frame may be held, so its lap is added frame by frame.
    fn fill_with(&mut self, lap: &[Packet]) -> io::Result<()> {
        let bytes: u64 = lap.iter().map(|packet| packet.data.len() as u64).sum();
        while self.frames + (lap.len() as u64) < self.movie.frames {
            (self.frames, self.bytes) = (self.frames + lap.len() as u64, self.bytes + bytes);
            self.container.add_lap(lap, self.movie.encoding.delay_ms)?;
            (self.watch)(self.frames, self.bytes)?;
        }
        lap[..(self.movie.frames - self.frames) as usize]
            .iter()
            .try_for_each(|packet| self.add(packet))
    }
}
