//! The result of planning some settings.

use crate::{Picture, Report};

/// A picture that is ready to write.
#[derive(Debug)]
#[non_exhaustive]
pub struct Planned {
    /// The picture.
    pub picture: Picture,
}

impl Planned {
    /// The warnings about the settings, the picture, and the file that `written` describes.
    pub fn warnings_after(&self, written: &Report) -> Vec<String> {
        written.warnings.clone()
    }
}
