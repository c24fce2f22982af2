//! Paints and compresses frames on all cores, in batches that are worth a thread's while.

use std::num::NonZeroUsize;
use std::{io, iter};

use super::ordered::map_in_order;
use super::stream::Stop;
use super::{Compress, Format, Frame, Header, Packet, lzw};

/// The cells that make a batch worth handing to a thread, counting a row once for each line of pixels.
const BATCH_STEPS: usize = 32 << 10;
/// Past this many cells in a batch, frames are taken one at a time.
const MOST_STEPS: usize = 64 << 20;
/// More than two threads start only as far as their work fits in this.
const WORKERS_BYTES: usize = 256 << 20;
/// The working memory of a compressor that needs every pixel, as measured with libwebp.
const BYTES_PER_PIXEL: usize = 16;

/// Makes a format's compressor for one thread.
pub type MakeCompressor = for<'a> fn(&'a Header) -> Compress<'a>;

type Worker<'a, Shot> = Box<dyn FnMut(Vec<Shot>) -> io::Result<Vec<Packet>> + Send + 'a>;

/// A worker for each thread. Each makes its compressor when it first has work, and then keeps it.
pub struct Workers<'a, Shot> {
    workers: Vec<Worker<'a, Shot>>,
    batch: usize,
}

impl<'a, Shot: Send> Workers<'a, Shot> {
    pub fn new(
        header: &'a Header,
        paint: &'a (impl Fn(Shot) -> Frame + Sync),
        compressor: MakeCompressor,
    ) -> Self {
        let worker = || -> Worker<Shot> {
            let mut compress = None;
            Box::new(move |shots| {
                let mut frames: Vec<_> = shots.into_iter().map(paint).collect();
                let data = compress.get_or_insert_with(|| compressor(header))(&mut frames)?;
                let packet = |(frame, data): (Frame, _)| Packet {
                    region: frame.region(),
                    delay_ms: frame.delay_ms,
                    data,
                };
                Ok(frames.into_iter().zip(data).map(packet).collect())
            })
        };
        let (batch, threads) = share_out(header);
        Self { workers: iter::repeat_with(worker).take(threads).collect(), batch }
    }

    /// Hands `sink` the packets of up to `most` shots, in order.
    pub fn compress(
        &mut self,
        shots: impl Iterator<Item = Shot> + Send,
        most: u64,
        mut sink: impl FnMut(Packet) -> Result<(), Stop>,
    ) -> Result<(), Stop> {
        let (mut shots, batch) = (shots.take(most as usize), self.batch);
        let batches = iter::repeat_with(|| shots.by_ref().take(batch).collect::<Vec<_>>())
            .take_while(|shots| !shots.is_empty());
        let busy = (most as usize).div_ceil(batch).clamp(1, self.workers.len());
        map_in_order(batches, &mut self.workers[..busy], |packets| {
            packets?.into_iter().try_for_each(&mut sink)
        })
    }
}

/// The frames in a batch, and the number of threads.
fn share_out(header: &Header) -> (usize, usize) {
    let steps = header.width as usize / header.scale * header.height as usize;
    let in_lanes =
        header.encoding.format == Format::Gif && lzw::steps_by_cells(header.palette.len());
    let group = if in_lanes && steps * lzw::LANES <= MOST_STEPS { lzw::LANES } else { 1 };
    let batch = (BATCH_STEPS / steps).clamp(1, 256).next_multiple_of(group);
    let threads = header.encoding.threads.or_else(|| std::thread::available_parallelism().ok());
    let pixels = if header.encoding.builds_pixels() { steps * header.scale } else { 0 };
    let affordable = (WORKERS_BYTES / (steps * batch + pixels * BYTES_PER_PIXEL)).clamp(2, 256);
    (batch, threads.map_or(1, NonZeroUsize::get).min(affordable))
}
