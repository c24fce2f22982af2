//! Turns a laid-out page into pixels, frames or markup, and checks moving pictures for seizure risk.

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
