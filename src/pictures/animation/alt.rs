//! An animation in words, for those who cannot see it.

use super::Options;
use super::caption::happening;
use super::outlook::Outlook;
use super::plan::Plan;
use super::timeline::{Moment, Shot};
use crate::words::{counted, grouped};

pub(super) fn alt_text(plan: &Plan, options: &Options) -> String {
    let mut sentences = Vec::new();
    if let Some(title) = &options.title {
        let ends_itself = title.ends_with(['.', '!', '?']);
        sentences.push(if ends_itself { title.clone() } else { format!("{title}.") });
    }
    sentences.push(subject(plan));
    sentences.push(look(options).into());
    match plan.told() {
        Outlook::Synchronises(sync) => {
            sentences.push(format!("At generation {} they all flash together.", grouped(sync)))
        }
        Outlook::Repeats { period } => sentences.push(format!(
            "This cavern never synchronises: it falls into a cycle with a period of {}.",
            counted(period, "generation")
        )),
        Outlook::Unknown => {}
    }
    sentences.join(" ")
}

fn subject(plan: &Plan) -> String {
    let grid = format!("a {} by {} grid of octopuses", plan.first().columns(), plan.first().rows());
    if !plan.counts_generations() {
        let kind = if plan.frames == 1 { "One generation" } else { "An animation" };
        return format!("{kind} of {grid}.");
    }
    let (start, end) = (grouped(plan.start()), grouped(plan.end()));
    if plan.frames == 1 {
        return format!("Generation {start} of {grid}.");
    }
    if plan.seamless {
        return format!("A seamless loop of {grid}, from generation {start}.");
    }
    let skipped: u64 = plan.chapters.windows(2).map(|pair| pair[1].start - pair[0].end - 1).sum();
    let skipping = if skipped > 0 {
        format!(", skipping {} of them", grouped(skipped))
    } else {
        String::new()
    };
    format!("An animation of {grid}, from generation {start} to {end}{skipping}.")
}

fn look(options: &Options) -> &'static str {
    if options.numbers {
        "Each shows its energy as a number, and past 9 it flashes and sets off its neighbours."
    } else if options.has_pil_colours() {
        "Each grows lighter as it gains energy, and turns black when it flashes."
    } else {
        "Each changes colour as it gains energy, then flashes and sets off its neighbours."
    }
}

pub(super) fn frame_label(plan: &Plan, shot: &Shot) -> String {
    let happening = happening(plan, shot.moment, shot.flashes);
    match shot.moment {
        Moment::Skip { .. } => "Some generations are skipped".into(),
        _ if plan.counts_generations() => {
            format!("Generation {}, {happening}", grouped(shot.generation))
        }
        _ => happening,
    }
}
