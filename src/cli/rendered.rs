//! The report of a picture that has been written, as text and as JSON.

use std::borrow::Cow;
use std::path::Path;

use indicatif::DecimalBytes;
use octoviz::Report;
use serde::Serialize;

/// Its sides with `times` between them, its frames if it moves, and its size.
pub fn measures(report: &Report, times: &str) -> String {
    let Report { width, height, frames, bytes, .. } = *report;
    let frames = if frames > 1 { format!(", {frames} frames") } else { String::new() };
    format!("{width}{times}{height}{frames}, {}", DecimalBytes(bytes))
}

/// The line that --json prints.
pub fn json(path: &Path, report: &Report) -> serde_json::Value {
    #[derive(Serialize)]
    struct Line<'a> {
        path: Cow<'a, str>,
        #[serde(flatten)]
        report: &'a Report,
    }
    serde_json::json!(Line { path: path.to_string_lossy(), report })
}
