//! A picture that settings have planned, and its warnings.

use crate::{Picture, Report, Warning};

/// A picture that is ready to write.
#[derive(Debug)]
pub struct Planned {
    /// The picture.
    pub picture: Picture,
    pub(super) about_settings: Vec<String>,
}

impl Planned {
    /// What to know before publishing it, as sentences: about the settings, then the picture's own.
    pub fn warnings(&self) -> Vec<String> {
        self.sentences(self.picture.warnings())
    }

    /// As [`warnings`](Self::warnings), with those that only writing shows, such as a size too large.
    pub fn warnings_after(&self, written: &Report) -> Vec<String> {
        self.sentences(&written.warnings)
    }

    fn sentences(&self, about_picture: &[Warning]) -> Vec<String> {
        let mut sentences = self.about_settings.clone();
        for warning in about_picture {
            match (warning, sentences.last_mut()) {
                (Warning::SafeDelay { delay_ms }, Some(flashing)) => {
                    *flashing += &format!("; --delay {delay_ms} is slow enough");
                }
                _ => sentences.push(warning.to_string()),
            }
        }
        sentences
    }
}
