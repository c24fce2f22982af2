//! Pictures of two Advent of Code puzzles.
//!
//! Start at [`settings`]. Data flows one way:
//!
//! 1. [`sim`] parses text into a puzzle, and simulates or solves it.
//! 2. [`Settings::plan`](settings::Settings::plan) checks the settings and lays out a [`Picture`].
//! 3. [`Picture::write`] encodes it to any [`Write`](std::io::Write), and returns a [`Report`].
//!
//! A picture that has been planned can only fail with an I/O error. The library prints nothing.

mod color;
mod encode;
mod error;
mod live;
mod look;
mod named;
mod page;
mod picture;
mod pictures;
mod render;
mod report;
mod scene;
pub mod settings;
mod text;
mod words;

pub use color::Color;
use encode::Encoding;
pub use encode::{Format, Progress};
pub use error::{Cause, Refusal};
use look::Brand;
pub use look::{Preset, Theme};
pub use octoviz_sim as sim;
pub use page::{Hotspot, Mark, Unit};
pub use picture::Picture;
pub use report::Report;
pub use text::Typeface;
pub use words::escape_markdown;

/// Runs the example in docs/library.md as a doctest.
#[cfg(doctest)]
#[doc = include_str!("../docs/library.md")]
struct Manual;
