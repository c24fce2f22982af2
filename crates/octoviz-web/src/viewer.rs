//! Holds the picture that the page has open, and paints its frames or writes its file on request.

use std::ops::ControlFlow;

use octoviz::settings::{Kind, Planned};
use octoviz::{Hotspot, Picture};
use self_cell::self_cell;
use serde_json::{Value, json};

use crate::{Failure, Reply, Request, catalogue, limits};

/// A long seek reports its progress at intervals of this many frames.
const FRAMES_A_REPORT: usize = 16;

/// How far a picture has been played.
#[derive(Default)]
struct Playhead<'a> {
    /// The frames from `next` on. Continuing this iterator is cheaper than seeking.
    frames: Option<Box<dyn Iterator<Item = image::Frame> + 'a>>,
    next: u64,
    /// The furthest frame reached so far. A cavern's simulation has checkpoints up to that frame.
    furthest: u64,
}

self_cell!(
    pub struct Viewer {
        owner: Planned,
        #[not_covariant]
        dependent: Playhead,
    }
);

impl Viewer {
    /// Plans a picture, and describes it.
    pub fn open(request: &Request) -> Result<(Self, Value), Failure> {
        let planned = request.plan()?;
        let picture = &planned.picture;
        if let Some(reason) = limits::excess(picture) {
            let message = format!("this is too large for a browser tab: {reason}");
            return Err(Failure { command: Some(request.command()), ..Failure::new(message) });
        }

        let mut hotspots = picture.hotspots();
        let decided = decided(request.kind(), picture, hotspots.first());
        if hotspots.len() > limits::HOTSPOTS {
            hotspots.clear();
        }
        let (width, height) = picture.size();
        let description = json!({
            "width": width,
            "height": height,
            "points": picture.size_in_points().0,
            "motion": catalogue::motion(picture.format(), picture.frame_count() > 1),
            "command": request.command(),
            "caption": picture.caption(),
            "frames": picture.frame_count() - u64::from(picture.has_poster()),
            "mediaType": picture.format().media_type(),
            "fileName": request.file_name(),
            "alt": picture.alt(),
            "markdown": request.markdown(picture.alt()),
            "warnings": picture.warnings(),
            "mayAutoplay": picture.is_safe_to_autoplay(),
            "decided": decided,
            "hotspots": Vec::from_iter(hotspots.iter().map(hotspot)),
        });
        Ok((Self::new(planned, |_| Playhead::default()), description))
    }

    /// A frame's RGBA pixels. `index` counts from 0, and skips the poster (the thumbnail frame) if there is one.
    pub fn frame(&mut self, index: u64, mut progress: impl FnMut(f64)) -> Result<Reply, Failure> {
        let index = index + u64::from(self.borrow_owner().picture.has_poster());
        let frame = self.with_dependent_mut(|Planned { picture, .. }, playhead| {
            // Asking for labels advances the simulation without painting, so progress can be shown.
            let start = playhead.furthest;
            for passed in (start..index).step_by(FRAMES_A_REPORT).skip(1) {
                picture.frame_label(passed);
                progress((passed - start) as f64 / (index - start) as f64);
            }
            let frame = match &mut playhead.frames {
                Some(frames) if playhead.next == index => frames.next(),
                frames => frames.insert(Box::new(picture.frames())).nth(index as usize),
            };
            playhead.next = index + 1;
            playhead.furthest = start.max(index);
            frame
        });
        let frame = frame.ok_or_else(|| Failure::new("there is no such frame"))?;
        let (numerator, denominator) = frame.delay().numer_denom_ms();
        let (width, height) = frame.buffer().dimensions();
        let json = json!({
            "width": width,
            "height": height,
            "delayMs": numerator / denominator,
            "label": self.borrow_owner().picture.frame_label(index),
        });
        Ok(Reply { json, bytes: frame.into_buffer().into_raw() })
    }

    /// The file and its warnings, including those about its size.
    pub fn write(&self, mut progress: impl FnMut(f64)) -> Result<Reply, Failure> {
        let mut bytes = Vec::new();
        let planned = self.borrow_owner();
        let report = planned.picture.write_with_progress(&mut bytes, |now| {
            progress(now.frames as f64 / now.frame_count as f64);
            if now.bytes <= limits::FILE_BYTES {
                ControlFlow::Continue(())
            } else {
                ControlFlow::Break(())
            }
        });
        match report.map_err(Failure::new)? {
            Some(report) => {
                Ok(Reply { json: json!({"warnings": planned.warnings_after(&report)}), bytes })
            }
            None => Err(Failure::new(format!(
                "the file passes a browser tab's limit of {} MB",
                limits::FILE_BYTES / 1_000_000
            ))),
        }
    }
}

/// The scale and width that planning chose, for the page's controls to show.
fn decided(kind: Kind, picture: &Picture, first: Option<&Hotspot>) -> Value {
    let (pixels, points) = (picture.size().0, picture.size_in_points().0);
    let scale = match first {
        Some(cell) if kind == Kind::Animate => cell.width,
        _ => (100.0 * pixels as f32 / points as f32).round() / 100.0,
    };
    json!({"scale": scale.to_string(), "width": points.to_string()})
}

fn hotspot(spot: &Hotspot) -> Value {
    json!({
        "x": spot.x,
        "y": spot.y,
        "width": spot.width,
        "height": spot.height,
        "name": spot.name,
        "details": spot.details,
        "firstFrame": spot.first_frame,
    })
}
