//! Streams compressed frames into their format's container.
//!
//! Once the frames start to repeat, one cycle is compressed, and its packets are reused to the end.

use std::io::{self, BufWriter, Write};
use std::iter;
use std::ops::ControlFlow;

use super::workers::{MakeCompressor, Workers};
use super::{
    Container, Counted, Format, Frame, Header, Packet, Progress, Watch, apng, check_file_size, gif,
    webp,
};

/// The memory limit for one cycle's packets. A larger cycle is compressed again each time it repeats.
const REPLAY_BYTES: u64 = 24 << 20;
const BUFFER_BYTES: usize = 128 << 10;

/// Yields the *shots* of an animation. A shot is the data needed to paint one frame.
pub trait FrameSource: Iterator<Item: Send> + Send {
    /// The length in frames of the cycle that the rest of the animation repeats, once it is known.
    fn period(&self) -> Option<u64> {
        None
    }
}

/// Why writing ended before the last frame.
enum Stop {
    Cancelled,
    Failed(io::Error),
}

impl From<io::Error> for Stop {
    fn from(error: io::Error) -> Self {
        Self::Failed(error)
    }
}

/// Writes the animation and returns its size, unless `watch` cancels it. `paint` gets a shot, and a
/// spare buffer that it may reuse for the frame.
pub fn write_frames<S: FrameSource>(
    header: &Header,
    source: &mut S,
    paint: impl Fn(S::Item, Vec<u8>) -> Frame + Sync,
    out: &mut dyn Write,
    watch: Watch,
) -> io::Result<ControlFlow<(), u64>> {
    let spare_index = header.spare_index();
    let mut palette = header.palette.to_vec();
    if spare_index.is_some() {
        palette.push(palette[0]);
    }
    let header =
        &Header { palette: &palette, unchanged: header.unchanged.or(spare_index), ..*header };

    let mut out = Counted::new(out);
    let mut sink = BufWriter::with_capacity(BUFFER_BYTES, &mut out as &mut dyn Write);
    let (container, compressor) = open(header, &mut sink)?;
    let written = Progress { frames: 0, frame_count: header.frames, bytes: 0 };
    let muxer = Muxer { header, container, watch, written };
    match stream(muxer, source, Workers::new(header, &paint, spare_index, compressor)) {
        Ok(()) => sink.flush()?,
        Err(Stop::Cancelled) => return Ok(ControlFlow::Break(())),
        Err(Stop::Failed(error)) => return Err(error),
    }
    drop(sink);
    Ok(ControlFlow::Continue(out.bytes))
}

fn stream<S: FrameSource>(
    mut muxer: Muxer,
    source: &mut S,
    mut workers: Workers<S::Item>,
) -> Result<(), Stop> {
    let frames = muxer.header.frames;
    let before_cycle =
        iter::from_fn(|| if source.period().is_none() { source.next() } else { None });
    workers.compress(before_cycle, frames, |packet| muxer.add(&packet))?;

    let left = frames - muxer.written.frames;
    if let Some(period) = source.period().filter(|&period| period < left) {
        let packets = write_first_period(&mut muxer, source, &mut workers, period)?;
        if packets.len() as u64 == period {
            for packet in packets.iter().cycle().take((left - period) as usize) {
                muxer.add(packet)?;
            }
        }
    }
    workers.compress(source, frames - muxer.written.frames, |packet| muxer.add(&packet))?;
    assert_eq!(muxer.written.frames, frames, "the source ended before the last frame");
    Ok(muxer.container.finish()?)
}

/// Writes one cycle, and returns as many of its packets as fit in [`REPLAY_BYTES`].
fn write_first_period<S: FrameSource>(
    muxer: &mut Muxer,
    source: &mut S,
    workers: &mut Workers<S::Item>,
    period: u64,
) -> Result<Vec<Packet>, Stop> {
    let start = muxer.written.bytes;
    let mut packets = Vec::new();
    workers.compress(source, period, |packet| {
        muxer.add(&packet)?;
        if muxer.written.bytes - start <= REPLAY_BYTES {
            packets.push(packet);
        }
        Ok::<_, Stop>(())
    })?;

    // The rest of the file repeats this cycle, so a file that would be too large can be refused now.
    let Progress { frames, frame_count, bytes } = muxer.written;
    let to_come = ((frame_count - frames) / period).saturating_mul(bytes - start);
    check_file_size(muxer.header.encoding.format, bytes.saturating_add(to_come))?;
    Ok(packets)
}

fn open<'a>(
    header: &'a Header,
    sink: impl Write + 'a,
) -> io::Result<(Box<dyn Container + 'a>, MakeCompressor)> {
    Ok(match header.encoding.format {
        Format::Gif => (gif::open(header, sink)?, gif::compressor),
        Format::Png | Format::Apng => (apng::open(header, sink)?, apng::compressor),
        Format::Webp => (webp::open(header, sink), webp::compressor),
        format @ (Format::Svg | Format::Html | Format::Mp4) => {
            let reason = match format.outside_program() {
                Some(program) => format!(
                    "the library does not write {format}: hand the picture's frames to {program}"
                ),
                None => format!("{format} holds no animation"),
            };
            return Err(io::Error::new(io::ErrorKind::Unsupported, reason));
        }
    })
}

/// Writes packets to the container, and reports progress.
struct Muxer<'a> {
    header: &'a Header<'a>,
    container: Box<dyn Container + 'a>,
    watch: Watch<'a>,
    written: Progress,
}

impl Muxer<'_> {
    fn add(&mut self, packet: &Packet) -> Result<(), Stop> {
        let delay_ms = self.header.delay_ms(self.written.frames, packet.delay_ms);
        self.written.bytes += self.container.add(packet, delay_ms)?;
        self.written.frames += 1;
        check_file_size(self.header.encoding.format, self.written.bytes)?;
        match (self.watch)(self.written) {
            ControlFlow::Continue(()) => Ok(()),
            ControlFlow::Break(()) => Err(Stop::Cancelled),
        }
    }
}
