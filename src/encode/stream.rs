//! Streams a movie: frames are painted and compressed on all cores, and written in order.
//!
//! Once the frames repeat, one period of them is kept in compressed form and written again and again.

use std::io::{self, BufWriter, Write};
use std::num::NonZeroUsize;

use super::ordered::map_in_order;
use super::{Compress, Container, Counted, Format, Frame, Movie, Packet, Sink, apng, gif, lzw};

/// The most memory spent on the compressed frames of a period.
const REPLAY_BYTES: u64 = 32 << 20;
/// The cells that make a batch worth handing to a thread, counting a row once for each line of pixels.
const BATCH_STEPS: usize = 32 << 10;
/// Past this many cells in flight, fewer frames are taken at once.
const MOST_STEPS: usize = 64 << 20;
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
    stream(Reel { movie, container, watch, frames: 0, bytes: 0 }, film, paint, compressor)?;
    sink.flush()?;
    drop(sink);
    Ok(out.bytes)
}

fn stream<F: Film>(
    mut reel: Reel<impl FnMut(u64, u64) -> io::Result<()>>,
    film: &mut F,
    paint: impl Fn(F::Item) -> Frame + Sync,
    compressor: Compressor,
) -> io::Result<()> {
    let movie = reel.movie;
    let (batch, threads) = share_out(movie);
    let worker = |_| {
        let (paint, mut compress) = (&paint, None);
        move |shots: Vec<F::Item>| -> io::Result<Vec<Packet>> {
            let frames: Vec<_> = shots.into_iter().map(paint).collect();
            let data = compress.get_or_insert_with(|| compressor(movie))(&frames)?;
            Ok(frames
                .iter()
                .zip(data)
                .map(|(frame, data)| Packet { region: frame.region(), data })
                .collect())
        }
    };
    let mut workers: Vec<_> = (0..threads).map(worker).collect();
    let mut compress = |shots: &mut (dyn Iterator<Item = F::Item> + Send),
                        most: u64,
                        sink: &mut dyn FnMut(Packet) -> io::Result<()>| {
        let mut shots = shots.take(most as usize);
        let batches = std::iter::from_fn(|| {
            Some(shots.by_ref().take(batch).collect::<Vec<_>>()).filter(|shots| !shots.is_empty())
        });
        let workers = &mut workers[..(most as usize).div_ceil(batch).clamp(1, threads)];
        map_in_order(batches, workers, |packets| packets?.into_iter().try_for_each(&mut *sink))
    };

    let mut before_cycle =
        std::iter::from_fn(|| if film.period().is_none() { film.next() } else { None });
    compress(&mut before_cycle, movie.frames, &mut |packet| reel.add(&packet))?;
    let left = movie.frames - reel.frames;
    match film
        .period()
        .filter(|&period| period < left && reel.bytes / reel.frames.max(1) * period <= REPLAY_BYTES)
    {
        Some(period) => {
            let mut cycle = Vec::new();
            compress(film, period, &mut |packet| reel.add(&packet).map(|()| cycle.push(packet)))?;
            cycle
                .iter()
                .cycle()
                .take((left - period) as usize)
                .try_for_each(|packet| reel.add(packet))?;
        }
        None => compress(film, left, &mut |packet| reel.add(&packet))?,
    }
    reel.container.finish()
}

type Compressor = for<'a> fn(&'a Movie) -> Compress<'a>;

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

/// The frames in a batch, and the number of threads.
fn share_out(movie: &Movie) -> (usize, usize) {
    let steps = movie.width as usize / movie.scale * movie.height as usize;
    let in_lanes = movie.encoding.format == Format::Gif && lzw::steps_by_cells(movie.palette.len());
    let group = if in_lanes && steps * lzw::LANES <= MOST_STEPS { lzw::LANES } else { 1 };
    let batch = (BATCH_STEPS / steps).clamp(1, 256).next_multiple_of(group);
    let threads = movie.encoding.threads.or_else(|| std::thread::available_parallelism().ok());
    let affordable = (4 * MOST_STEPS / (steps * batch)).clamp(2, 256);
    (batch, threads.map_or(1, NonZeroUsize::get).min(affordable))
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
}
