//! Turns a finished page into pixels, frames or markup for an encoder, and checks what moves.

mod changes;
mod figure;
pub mod max_bytes;
mod motion;
mod palette;
pub mod seizure;
mod still;

pub use figure::Figure;
