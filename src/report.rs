//! A picture's size, alt text, caption and warnings.

use serde::{Deserialize, Serialize, Serializer};

use crate::Format;
use crate::encode::sites::Upload;

/// Describes a picture. It serialises as the JSON that `--json` prints.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Report {
    /// The format. It is [`Format::Apng`] for any PNG that moves.
    pub format: Format,
    /// The width in pixels.
    pub width: u32,
    /// The height in pixels.
    pub height: u32,
    /// The number of frames: 1 for a still.
    pub frames: u64,
    /// The size of the file, or 0 before it is written.
    pub bytes: u64,
    /// A description for readers who cannot see the picture. The file holds it too.
    pub alt: String,
    /// A paragraph to place beside the picture, saying what it shows and how to read it. It may be empty.
    pub caption: String,
    /// The width and height that a page should show it at, in CSS pixels.
    pub points: (u32, u32),
    /// Ways in which the picture may not be what was asked for.
    pub warnings: Vec<String>,
    /// Choices that were made for the user, such as a slower delay.
    pub notes: Vec<String>,
    /// The scale that was chosen to keep the file within `--max-bytes`, if that option was given.
    #[serde(
        rename = "scale",
        skip_serializing_if = "Option::is_none",
        serialize_with = "shortest"
    )]
    pub fitted_scale: Option<f32>,
    /// Pixels per point.
    #[serde(skip)]
    pub(crate) scale: f32,
    /// Whether the user set the timing, and the picture then failed the seizure check or was too long to check.
    #[serde(skip)]
    pub(crate) may_strobe: bool,
    /// The size and timing to check against the limits of upload sites, if the picture is meant for them.
    #[serde(skip)]
    pub(crate) upload: Option<Upload>,
}

impl Report {
    /// A report with no alt text or caption yet. `scale` is in pixels per point.
    pub(crate) fn new(
        format: Format,
        (width, height): (u32, u32),
        scale: f32,
        frames: u64,
    ) -> Self {
        let in_points = |pixels: u32| (pixels as f32 / scale).round() as u32;
        Self {
            format,
            width,
            height,
            frames,
            bytes: 0,
            alt: String::new(),
            caption: String::new(),
            points: (in_points(width), in_points(height)),
            warnings: Vec::new(),
            notes: Vec::new(),
            fitted_scale: None,
            scale,
            may_strobe: false,
            upload: None,
        }
    }

    /// Makes [`Self::completed`] check the picture against the limits of upload sites.
    pub(crate) fn held_to_site_limits(self, delay_ms: u16, duration_ms: u64) -> Self {
        let Self { width, height, frames, .. } = self;
        let upload = Upload { width, height, frames, delay_ms, duration_ms };
        Self { upload: Some(upload), ..self }
    }

    /// Adds the size of the file, and a warning for each limit of upload sites that is exceeded.
    pub(crate) fn completed(mut self, bytes: u64) -> Self {
        self.bytes = bytes;
        if let Some(upload) = self.upload {
            self.warnings.extend(upload.warnings(self.format, bytes));
        }
        self
    }
}

/// Writes a whole-number scale without a decimal point, so that a script can pass it to `animate --scale`.
fn shortest<S: Serializer>(scale: &Option<f32>, serializer: S) -> Result<S::Ok, S::Error> {
    let number: Option<serde_json::Number> = scale.and_then(|scale| scale.to_string().parse().ok());
    number.serialize(serializer)
}
