//! Turns a finished page into pixels, frames or markup for an encoder, and runs the seizure check on motion.

mod changes;
mod figure;
pub mod max_bytes;
mod motion;
pub mod palette;
pub mod seizure;
mod still;
#[cfg(test)]
mod tests;

pub use figure::{Figure, scale_for_sites};
pub use motion::seekable;
