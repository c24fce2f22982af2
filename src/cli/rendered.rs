//! The report of a picture that has been written, as text and as JSON.

use std::path::Path;

use indicatif::DecimalBytes;
use octoviz::settings::Planned;
use octoviz::{Format, Report};
use serde_json::{Value, json};

#[derive(Clone)]
pub struct Rendered {
    pub format: Format,
    pub width: u64,
    pub height: u64,
    pub frames: u64,
    pub bytes: u64,
    pub alt: String,
    pub caption: String,
    /// The width and height that a page should show it at.
    pub points: (u32, u32),
    pub warnings: Vec<String>,
    /// The scale that --max-bytes chose. A whole one has no decimal point, so it reads as an integer.
    pub fitted_scale: Option<Value>,
}

impl Rendered {
    /// `warnings` are about its files, and are listed before the picture's own.
    pub fn new(planned: &Planned, report: Report, mut warnings: Vec<String>) -> Self {
        warnings.extend(planned.warnings_after(&report));
        Self {
            format: report.format,
            width: report.width.into(),
            height: report.height.into(),
            frames: report.frames,
            bytes: report.bytes,
            alt: report.alt,
            caption: planned.picture.caption().into(),
            points: planned.picture.size_in_points(),
            warnings,
            fitted_scale: planned
                .picture
                .fitted_scale()
                .and_then(|scale| scale.to_string().parse().ok()),
        }
    }

    /// Its sides with `times` between them, its frames if it moves, and its size.
    pub fn measures(&self, times: &str) -> String {
        let frames =
            if self.frames > 1 { format!(", {} frames", self.frames) } else { String::new() };
        format!("{}{times}{}{frames}, {}", self.width, self.height, DecimalBytes(self.bytes))
    }

    /// The line that --json prints.
    pub fn json_at(&self, path: &Path) -> Value {
        let mut line = json!({"path": path.to_string_lossy()});
        for (key, value) in self.json().as_object().into_iter().flatten() {
            line[key] = value.clone();
        }
        line
    }

    pub fn json(&self) -> Value {
        let mut line = json!({
            "format": self.format.to_string(),
            "width": self.width,
            "height": self.height,
            "frames": self.frames,
            "bytes": self.bytes,
            "alt": self.alt,
            "caption": self.caption,
            "points": self.points,
            "warnings": self.warnings,
        });
        if let Some(scale) = &self.fitted_scale {
            line["scale"] = scale.clone();
        }
        line
    }

    pub fn from_json(line: &Value) -> Option<Self> {
        Some(Self {
            format: line["format"].as_str()?.parse().ok()?,
            width: line["width"].as_u64()?,
            height: line["height"].as_u64()?,
            frames: line["frames"].as_u64()?,
            bytes: line["bytes"].as_u64()?,
            alt: line["alt"].as_str()?.into(),
            caption: line["caption"].as_str()?.into(),
            points: serde_json::from_value(line["points"].clone()).ok()?,
            warnings: serde_json::from_value(line["warnings"].clone()).ok()?,
            fitted_scale: line.get("scale").cloned(),
        })
    }
}
