//! Frames to bytes, a file a format. Nothing here knows a puzzle.

mod apng;
mod canvas;
mod frame;
mod gif;
mod lzw;
mod options;
mod ordered;
mod still;
mod stream;
#[cfg(feature = "webp")]
mod webp;
mod workers;

use std::io::{self, BufWriter, Write};

pub(crate) use canvas::Canvas;
pub(crate) use frame::Frame;
use frame::Region;
pub use options::{Encoding, Format};
pub(crate) use still::write_png;
pub(crate) use stream::{FrameSource, write_frames};

use crate::color::Rgb;

/// What an encoder must know before the first frame.
pub(crate) struct Header<'a> {
    pub width: u32,
    pub height: u32,
    /// The pixels a side of the frames' cells.
    pub scale: usize,
    pub frames: u64,
    pub palette: &'a [Rgb],
    /// The index that leaves a pixel as the frame before had it, in animations that store only changes.
    pub unchanged: Option<u8>,
    pub alt: &'a str,
    pub encoding: &'a Encoding,
}

impl Header<'_> {
    /// How long a frame shows, counting frames from 0.
    pub fn delay_ms(&self, frame: u64) -> u16 {
        match self.encoding.hold_ms {
            Some(hold) if frame + 1 == self.frames => hold,
            _ => self.encoding.delay_ms,
        }
    }

    fn palette_bytes(&self) -> Vec<u8> {
        self.palette.iter().flat_map(|colour| [colour.red, colour.green, colour.blue]).collect()
    }
}

/// One compressed frame.
struct Packet {
    region: Region,
    data: Vec<u8>,
}

/// One thread's compressor, which gives the data of each frame that it is handed.
type Compress<'a> = Box<dyn FnMut(&[Frame]) -> io::Result<Vec<Vec<u8>>> + Send + 'a>;

/// The part of a format that lays compressed frames out in a file.
trait Container {
    fn add(&mut self, packet: &Packet, delay_ms: u16) -> io::Result<()>;
    /// Adds one period of frames. Every call is given the same ones.
    fn add_lap(&mut self, lap: &[Packet], delay_ms: u16) -> io::Result<()> {
        lap.iter().try_for_each(|packet| self.add(packet, delay_ms))
    }
    fn finish(self: Box<Self>) -> io::Result<()>;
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
        self.inner.write(bytes).inspect(|&written| self.bytes += written as u64)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.inner.flush()
    }
}
