//! How far a file has come, and the way to cancel the rest.

use std::ops::ControlFlow;

/// How far the writing of a picture has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Progress {
    /// The frames written so far.
    pub frames: u64,
    /// The frames in all.
    pub frame_count: u64,
    /// The bytes of those written.
    pub bytes: u64,
}

/// Is told of progress, and may cancel the rest of the work.
pub(crate) type Watch<'a> = &'a mut dyn FnMut(Progress) -> ControlFlow<()>;
