//! Paints and compresses frames on all cores, in batches.

use std::sync::{Arc, mpsc};
use std::{io, iter, mem, slice};

use super::difference::{Masking, find_changes};
use super::ordered::map_in_order;
use super::{Compress, Effort, Format, Frame, Header, Packet, lzw};

/// The least work, in [`steps`], that makes a batch worth handing to a thread.
const BATCH_STEPS: usize = 32 << 10;
const MOST_BATCH_FRAMES: usize = 256;
/// The LZW encoder takes [`lzw::LANES`] frames at once only if they total at most this many [`steps`].
const MOST_STEPS: usize = 64 << 20;
/// The memory budget for all workers. Two threads are always allowed.
const WORKERS_BYTES: usize = 256 << 20;
/// A compressor's working memory per pixel, assuming runs of about four pixels.
const BYTES_PER_PIXEL: usize = 8;

/// Makes a format's compressor for one thread.
pub type MakeCompressor = for<'a> fn(&'a Header) -> Compress<'a>;

/// Paints a frame from its shot. Reusing the given buffer, which held an earlier frame, avoids page faults.
type Paint<'a, Shot> = &'a (dyn Fn(Shot, Vec<u8>) -> Frame + Sync);

pub struct Workers<'a, Shot> {
    workers: Vec<Worker<'a, Shot>>,
    batch_frames: usize,
}

/// One thread's state.
struct Worker<'a, Shot> {
    header: &'a Header<'a>,
    paint: Paint<'a, Shot>,
    /// The palette index that means "unchanged", if whole frames are to be reduced to their changes.
    unchanged: Option<u8>,
    /// Reusable buffers, for the changes and for the next frame.
    reduced: Option<Frame>,
    spare_cells: Vec<u8>,
    compressor: Compress<'a>,
}

/// Consecutive shots. The channels pass the last frame of each batch to the next batch, for comparison.
struct Batch<Shot> {
    shots: Vec<Shot>,
    frame_before: Option<mpsc::Receiver<Arc<Frame>>>,
    last_frame: mpsc::SyncSender<Arc<Frame>>,
}

impl<'a, Shot: Send> Workers<'a, Shot> {
    pub fn new(
        header: &'a Header,
        paint: Paint<'a, Shot>,
        unchanged: Option<u8>,
        make_compressor: MakeCompressor,
    ) -> Self {
        let worker = || Worker {
            header,
            paint,
            unchanged,
            reduced: None,
            spare_cells: Vec::new(),
            compressor: make_compressor(header),
        };
        let batch_frames = batch_frames(header);
        let workers = iter::repeat_with(worker).take(threads(header, batch_frames)).collect();
        Self { workers, batch_frames }
    }

    /// Passes the packets of up to `most` shots to `sink`, in order. The first frame is always kept whole.
    pub fn compress<E: From<io::Error>>(
        &mut self,
        shots: impl Iterator<Item = Shot> + Send,
        most: u64,
        mut sink: impl FnMut(Packet) -> Result<(), E>,
    ) -> Result<(), E> {
        let batch_frames = self.batch_frames;
        let mut shots = shots.take(most as usize);
        let mut latest = None;
        let batches = iter::from_fn(|| {
            let shots: Vec<_> = shots.by_ref().take(batch_frames).collect();
            if shots.is_empty() {
                return None;
            }
            let (last_frame, receiver) = mpsc::sync_channel(1);
            Some(Batch { shots, frame_before: latest.replace(receiver), last_frame })
        });
        let busy = (most as usize).div_ceil(batch_frames).clamp(1, self.workers.len());
        let mut workers: Vec<_> =
            self.workers[..busy].iter_mut().map(|worker| |batch| worker.work(batch)).collect();
        map_in_order(batches, &mut workers, |packets| packets?.into_iter().try_for_each(&mut sink))
    }
}

impl<Shot> Worker<'_, Shot> {
    fn work(&mut self, batch: Batch<Shot>) -> io::Result<Vec<Packet>> {
        let painted = batch
            .shots
            .into_iter()
            .map(|shot| (self.paint)(shot, mem::take(&mut self.spare_cells)));
        let mut frames: Vec<_> = painted.collect();
        let Some(unchanged) = self.unchanged else { return self.compress(&mut frames) };

        // This cannot deadlock: every batch sends its own last frame before waiting for the previous batch's.
        let frames: Vec<_> = frames.into_iter().map(Arc::new).collect();
        if let Some(last) = frames.last() {
            _ = batch.last_frame.send(last.clone());
        }
        let mut before = batch.frame_before.and_then(|receiver| receiver.recv().ok());
        let mut packets = Vec::with_capacity(frames.len());
        for frame in frames {
            let mut reduced = self.reduced.take().unwrap_or_else(|| Frame::clone(&frame));
            match &before {
                Some(before) => self.reduce(&frame, before, unchanged, &mut reduced)?,
                None => reduced.clone_from(&frame),
            }
            packets.extend(self.compress(slice::from_mut(&mut reduced))?);
            self.reduced = Some(reduced);
            if let Some(done) = before.replace(frame).and_then(Arc::into_inner) {
                self.spare_cells = done.cells;
            }
        }
        if let Some(done) = before.and_then(Arc::into_inner) {
            self.spare_cells = done.cells;
        }
        Ok(packets)
    }

    /// Reduces `frame` to its changes. Under `--optimize`, it tries every masking and keeps the smallest.
    fn reduce(
        &mut self,
        frame: &Frame,
        before: &Frame,
        unchanged: u8,
        reduced: &mut Frame,
    ) -> io::Result<()> {
        let mut best = Masking::LongDetailed;
        if self.header.encoding.optimize {
            let mut fewest_bytes = usize::MAX;
            for masking in Masking::ALL {
                find_changes(frame, before, unchanged, masking, reduced);
                let bytes = (self.compressor)(slice::from_mut(reduced), Effort::Quick)?[0].len();
                if bytes < fewest_bytes {
                    best = masking;
                    fewest_bytes = bytes;
                }
            }
        }
        find_changes(frame, before, unchanged, best, reduced);
        Ok(())
    }

    fn compress(&mut self, frames: &mut [Frame]) -> io::Result<Vec<Packet>> {
        let data = (self.compressor)(frames, self.header.encoding.effort())?;
        let packet = |(frame, data): (&Frame, _)| Packet {
            region: frame.region(),
            delay_ms: frame.delay_ms,
            data,
        };
        Ok(frames.iter().zip(data).map(packet).collect())
    }
}

/// A measure of the work in one frame: its columns of cells times its height in pixels.
fn steps(header: &Header) -> usize {
    header.width as usize / header.scale * header.height as usize
}

fn batch_frames(header: &Header) -> usize {
    let in_lanes = header.encoding.format == Format::Gif
        && lzw::uses_lanes(header)
        && steps(header) <= MOST_STEPS / lzw::LANES;
    let group = if in_lanes { lzw::LANES } else { 1 };
    (BATCH_STEPS / steps(header)).clamp(1, MOST_BATCH_FRAMES).next_multiple_of(group)
}

fn threads(header: &Header, batch_frames: usize) -> usize {
    let builds_pixels = !header.plain_squares || header.encoding.builds_pixels();
    let pixels = if builds_pixels { steps(header) * header.scale } else { 0 };
    let bytes_each = steps(header) * batch_frames + pixels * BYTES_PER_PIXEL;
    let affordable = (WORKERS_BYTES / bytes_each).clamp(2, 256);
    header.encoding.thread_count().min(affordable)
}
