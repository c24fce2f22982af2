//! Turns frames into the bytes of a GIF, PNG or WebP. Nothing here knows about the puzzles.

mod apng;
mod canvas;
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
#[cfg(test)]
mod samples;
pub(crate) mod sites;
mod still;
mod stream;
#[cfg(test)]
mod tests;
mod webp;
mod workers;

use std::io::{self, Write};
use std::ops::ControlFlow;

pub(crate) use canvas::Canvas;
pub use format::Format;
pub(crate) use format::{DELAY_STEP_MS, DelayRule, ORIGIN_STEP, Transparency};
pub(crate) use frame::Frame;
use frame::Region;
pub(crate) use header::Header;
pub(crate) use indexed::IndexedImage;
pub use options::Encoding;
pub(crate) use still::write_png;
pub(crate) use stream::{FrameSource, write_frames};

use crate::words::grouped;

/// How much of a picture has been written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Progress {
    /// The number of frames written so far.
    pub frames: u64,
    /// The total number of frames.
    pub frame_count: u64,
    /// The size in bytes of the frames written so far.
    pub bytes: u64,
}

/// A progress callback. It cancels the write by returning `Break`.
pub(crate) type Watch<'a> = &'a mut dyn FnMut(Progress) -> ControlFlow<()>;

/// How hard a compressor tries.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Effort {
    Quick,
    Thorough,
}

/// One compressed frame.
struct Packet {
    region: Region,
    /// Overrides the animation's delay for this frame.
    delay_ms: Option<u16>,
    data: Vec<u8>,
}

/// One thread's compressor. It returns the compressed data of each frame.
type Compress<'a> = Box<dyn FnMut(&mut [Frame], Effort) -> io::Result<Vec<Vec<u8>>> + Send + 'a>;

/// Writes compressed frames in a format's file structure.
trait Container {
    /// Writes one frame, and returns a lower bound on the number of bytes that the frame adds to the file.
    fn add(&mut self, packet: &Packet, delay_ms: u16) -> io::Result<u64>;
    fn finish(self: Box<Self>) -> io::Result<()>;
}

/// Fails if `bytes`, a lower bound on the file's size, exceeds the format's limit.
fn check_file_size(format: Format, bytes: u64) -> io::Result<()> {
    match format.abilities().max_file_bytes {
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
