//! Plays the search in the order it happened, in the same time however long it is.
//!
//! It starts slowly, so that the first moves can be read, and speeds up. It rests on the answer,
//! runs through what is left, and ends on the finished picture.

use std::io::{self, Write};
use std::ops::ControlFlow;

use super::draw::Picture;
use super::page::MARGIN;
use super::view::{NEVER, View};
use crate::encode::{Frame, FrameSource, Header, write_frames};
use crate::picture::Watch;
use crate::scene::{Changes, Item};

/// The time before the last frame, which is held.
const RUNNING_MS: u32 = 17_000;
/// The share of it spent resting on the answer, and the least share spent on the way there.
const REST: f64 = 0.07;
const LEAST_TO_ANSWER: f64 = 0.6;
/// The steps that would fill the whole time at the opening pace: about three a second.
const OPENING_STEPS: f64 = 50.0;

pub(super) fn frames(picture: &Picture) -> u64 {
    u64::from(RUNNING_MS / u32::from(picture.options.encoding.delay_ms)).max(1) + 1
}

pub(super) fn write(
    picture: &Picture,
    alt: &str,
    out: &mut dyn Write,
    watch: Watch,
) -> io::Result<ControlFlow<(), u64>> {
    let (options, backdrop, frames) = (&picture.options, &picture.page.backdrop, frames(picture));
    let inks = options.theme.inks();
    let all_inks = [
        inks.text,
        inks.muted,
        inks.line,
        inks.faint,
        inks.answer,
        inks.solution,
        inks.active,
        inks.wedge(true),
        inks.wedge(false),
    ];
    let mut changes = Changes::new(backdrop, options.scale, &[inks.page, inks.band], &all_inks);

    let (palette, (width, height)) = (changes.palette().to_vec(), backdrop.pixels(options.scale));
    let header = Header {
        unchanged: Some(changes.unchanged()),
        ..Header::new((width, height), frames, &palette, alt, &options.encoding)
    };
    let source = (1..=frames).map(|frame| {
        let done = frame as f64 / frames as f64;
        let mut groups =
            picture.groups(if frame == frames { NEVER } else { step_at(&picture.view, done) });
        let length = done as f32 * (backdrop.width - 2.0 * MARGIN);
        let bar = Item::rounded(
            (MARGIN + length / 2.0, picture.page.status_y + 16.0),
            (length, 2.0),
            0.0,
            inks.active,
        );
        groups.push(Vec::from_iter((frame < frames).then_some(bar)));
        changes.frame(groups)
    });
    write_frames(&header, &mut Painted(source), |frame| frame, out, watch)
}

/// Frames that are painted already, and never repeat.
struct Painted<I>(I);

impl<I: Iterator<Item = Frame>> Iterator for Painted<I> {
    type Item = Frame;

    fn next(&mut self) -> Option<Frame> {
        self.0.next()
    }
}

impl<I: Iterator<Item = Frame> + Send> FrameSource for Painted<I> {}

/// The step to show when the share `done` of the time has passed.
fn step_at(view: &View, done: f64) -> u32 {
    let last = view.steps.len().saturating_sub(1) as f64;
    let (answer, arrival) = match view.nodes[0].solved_at {
        NEVER => (last, 1.0 - REST),
        answer => (
            f64::from(answer),
            (f64::from(answer) / last.max(1.0)).clamp(LEAST_TO_ANSWER, 0.9) * (1.0 - REST),
        ),
    };
    let step = if done < arrival {
        let (share, steady) = (done / arrival, answer.min(OPENING_STEPS * arrival));
        steady * share + (answer - steady) * share.powi(3)
    } else {
        answer
            + (last + 1.0 - answer)
                * ((done - arrival - REST) / (1.0 - arrival - REST).max(f64::EPSILON)).max(0.0)
    };
    step.min(last) as u32
}
