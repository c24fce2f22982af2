//! Frames to bytes, a file a format. Nothing here knows a puzzle.

mod apng;
mod bits;
mod canvas;
mod deflate;
mod difference;
mod edges;
mod format;
mod frame;
mod gif;
mod header;
mod indexed;
mod lzw;
mod options;
mod ordered;
mod prefix;
mod progress;
#[cfg(test)]
mod samples;
pub(crate) mod sites;
mod still;
mod stream;
#[cfg(test)]
mod tests;
mod webp;
mod workers;

use std::io::{self, BufWriter, Write};

pub(crate) use canvas::Canvas;
pub use format::Format;
pub(crate) use format::{DelayRule, ORIGIN_STEP, Transparency};
pub(crate) use frame::Frame;
use frame::Region;
pub(crate) use header::Header;
pub(crate) use indexed::IndexedImage;
pub use options::Encoding;
pub use progress::Progress;
pub(crate) use progress::Watch;
pub(crate) use still::{PngMetadata, write_png};
pub(crate) use stream::{FrameSource, write_frames};

use crate::words::grouped;

/// How hard a compressor tries.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Effort {
    Quick,
    Thorough,
}

/// One compressed frame.
struct Packet {
    region: Region,
    /// The frame's own delay.
    delay_ms: Option<u16>,
    data: Vec<u8>,
}

/// One thread's compressor, which gives the data of each frame that it is handed.
type Compress<'a> = Box<dyn FnMut(&mut [Frame]) -> io::Result<Vec<Vec<u8>>> + Send + 'a>;

/// The part of a format that lays compressed frames out in a file.
trait Container {
    fn add(&mut self, packet: &Packet, delay_ms: u16) -> io::Result<()>;
    /// Adds frames of which none is the last.
    fn add_each(&mut self, packets: &[Packet], header: &Header) -> io::Result<()> {
        for packet in packets {
            self.add(packet, header.unheld_delay_ms(packet.delay_ms))?;
        }
        Ok(())
    }
    /// Adds one period of frames. Every call is given the same ones.
    fn add_period(&mut self, packets: &[Packet], header: &Header) -> io::Result<()> {
        self.add_each(packets, header)
    }
    /// The bytes that the file holds for each packet beside its data, at least.
    fn bytes_per_packet(&self) -> u64;
    fn finish(self: Box<Self>) -> io::Result<()>;
}

/// Refuses a file of at least so many `bytes`, if that is more than its format can describe.
fn check_file_size(format: Format, bytes: u64) -> io::Result<()> {
    match format.max_file_bytes() {
        Some(limit) if bytes > limit => {
            let reason = format!(
                "the file would take at least {} bytes, and {format} is limited to {}",
                grouped(bytes),
                grouped(limit)
            );
            Err(io::Error::new(io::ErrorKind::FileTooLarge, reason))
        }
        _ => Ok(()),
    }
}

/// Where a container writes: the formats make many small writes.
type Sink<'a> = BufWriter<&'a mut dyn Write>;

/// Counts the bytes that pass through to a writer.
pub(crate) struct Counted<W> {
    inner: W,
    pub bytes: u64,
}

impl<W> Counted<W> {
    pub fn new(inner: W) -> Self {
        Self { inner, bytes: 0 }
    }
}

impl<W: Write> Write for Counted<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let written = self.inner.write(bytes)?;
        self.bytes += written as u64;
        Ok(written)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.inner.flush()
    }
}
