//! Pictures of two Advent of Code puzzles.
//!
//! Start at [`settings`], which plans any of the five as a [`Picture`] from what a command line, a manifest
//! or a form asks of it.
//!
//! Data flows one way: text is parsed into a puzzle by [`sim`], planned as a picture, and written to
//! any [`Write`](std::io::Write). Planning checks every option, so a picture that has been planned
//! can only fail to be written. The library prints nothing.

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
pub use look::{Brand, Preset, Theme};
pub use octoviz_sim as sim;
pub use page::{Hotspot, Mark, Unit};
pub use picture::Picture;
pub use report::Report;
use report::Warning;
pub use text::Typeface;
pub use words::escape_markdown;

/// Callers rely on these auto traits. The build fails here if a private field takes one away.
const _: () = {
    use std::panic::{RefUnwindSafe, UnwindSafe};

    const fn has_auto_traits<T: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe>() {}
    has_auto_traits::<Picture>();
};

/// The manual's example is compiled and run with the others.
#[cfg(doctest)]
#[doc = include_str!("../docs/library.md")]
struct Manual;
