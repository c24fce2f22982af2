//! The picture that is open: any of its frames, and its file.

use std::ops::ControlFlow;

use octoviz::settings::Planned;
use octoviz::{Hotspot, Progress, Warning};
use self_cell::self_cell;
use serde_json::{Value, json};

use crate::{Failure, Reply, Request, limits};

/// How far a picture has been played, so that the next frame costs only its own painting.
struct Playhead<'a> {
    frames: Box<dyn Iterator<Item = image::Frame> + 'a>,
    next: u64,
}

self_cell!(
    pub struct Viewer {
        owner: Planned,
        #[not_covariant]
        dependent: Playing,
    }
);

type Playing<'a> = Option<Playhead<'a>>;

impl Viewer {
    /// Plans a picture, and describes it.
    pub fn open(request: &Request) -> Result<(Self, Value), Failure> {
        let planned = request.plan()?;
        let picture = &planned.picture;
        limits::check_picture(picture)?;

        let mut hotspots = picture.hotspots();
        if hotspots.len() > limits::HOTSPOTS {
            hotspots.clear();
        }
        let (width, height) = picture.size();
        let description = json!({
            "width": width,
            "height": height,
            "frames": picture.frame_count(),
            "mediaType": picture.format().media_type(),
            "fileName": request.file_name(),
            "alt": picture.alt(),
            "markdown": request.markdown(picture.alt()),
            "warnings": planned.warnings(),
            "strobes": picture.warnings().contains(&Warning::RapidFlashing),
            "hotspots": Vec::from_iter(hotspots.iter().map(hotspot)),
        });
        Ok((Self::new(planned, |_| None), description))
    }

    /// A frame's RGBA pixels, counting frames from 0.
    pub fn frame(&mut self, index: u64) -> Result<Reply, Failure> {
        let frame = self.with_dependent_mut(|planned, playing| {
            let mut playhead = match playing.take() {
                Some(playhead) if playhead.next <= index => playhead,
                _ => Playhead { frames: Box::new(planned.picture.frames()), next: 0 },
            };
            let frame = playhead.frames.nth((index - playhead.next) as usize);
            playhead.next = index + 1;
            *playing = Some(playhead);
            frame
        });
        let frame = frame.ok_or_else(|| Failure::new(format!("there is no frame {index}")))?;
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

    /// The file, and its warnings, among which are those that only its size shows.
    pub fn write(&self, mut progress: impl FnMut(Progress)) -> Result<Reply, Failure> {
        let mut bytes = Vec::new();
        let planned = self.borrow_owner();
        let report = planned.picture.write_with_progress(&mut bytes, |now| {
            progress(now);
            if limits::file_fits(now.bytes) {
                ControlFlow::Continue(())
            } else {
                ControlFlow::Break(())
            }
        });
        match report.map_err(Failure::new)? {
            Some(report) => {
                Ok(Reply { json: json!({"warnings": planned.warnings_after(&report)}), bytes })
            }
            None => Err(limits::file_too_large()),
        }
    }
}

fn hotspot(spot: &Hotspot) -> Value {
    json!({
        "x": spot.x,
        "y": spot.y,
        "width": spot.width,
        "height": spot.height,
        "name": spot.name,
        "details": spot.details,
    })
}
