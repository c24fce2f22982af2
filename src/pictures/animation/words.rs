//! The text of an animation: its heading, status line, caption and alt text.

use tiny_skia::Rect;

use super::options::Length;
use super::plan::{Pace, Plan, Shot, Stage};
use crate::Preset;
use crate::look::ResolvedLook;
use crate::pictures::fate::{grid_in_words, in_words};
use crate::scene::{Item, centre_of};
use crate::text::Font;
use crate::words::{capitalised, counted, grouped};

/// The notice of skipped generations has this font size. On a page it gets at least `NOTICE_ROOM` points of
/// width, and its text may fill `NOTICE_SHARE` of the width that it gets.
const NOTICE_SIZE: f32 = 26.0;
const NOTICE_ROOM: f32 = 240.0;
const NOTICE_SHARE: f32 = 0.85;

/// The default heading. It states the fate only if the picture shows it.
pub(super) fn heading(plan: &Plan) -> String {
    match plan.fate.filter(|_| plan.states_fate()) {
        _ if plan.options.shows_rule() => {
            "Past 9, an octopus flashes and sets off its neighbours".into()
        }
        // In the square preset, a second line would take too much room from the cavern. The chart has the details.
        Some(fate) if plan.options.page.preset == Preset::Square => match fate.sync {
            Some(sync) => format!("All flash at once in {}", plan.options.page.unit.numbered(sync)),
            None => "The cavern never synchronises".into(),
        },
        Some(fate) => in_words(&fate, &plan.options.page.unit),
        None => format!("Flashes spread through {}", counted(plan.cells() as u64, "octopus")),
    }
}

/// The left and right parts of the status line: the generation, unless it is hidden, and what happens.
pub(super) fn status(plan: &Plan, generation: u64, stage: Stage, flashed: usize) -> [String; 2] {
    let happening = match stage {
        Stage::Gain => "all gain 1".into(),
        Stage::Wave { number, flashes } if plan.pace == Pace::Stages => {
            format!("wave {number}: {}", counted(flashes as u64, "flash"))
        }
        Stage::Settled if plan.pace == Pace::Stages && flashed > 0 => {
            format!("{} reset to 0", counted(flashed as u64, "octopus"))
        }
        Stage::Settled if plan.options.shows_rule() && generation == plan.start() => {
            "at rest".into()
        }
        Stage::Skip { .. } => String::new(),
        _ => counted(flashed as u64, "flash"),
    };
    let numbered = plan.counts_generations.then(|| plan.options.page.unit.numbered(generation));
    [capitalised(&numbered.unwrap_or_default()), happening]
}

/// A status line at least as long as any that this plan shows, for choosing the font size.
pub(super) fn longest_status(plan: &Plan) -> String {
    let line = |stage| status(plan, plan.end(), stage, plan.cells()).join("   ");
    let wave = Stage::Wave { number: 88, flashes: plan.cells() };
    std::cmp::max_by_key(line(wave), line(Stage::Settled), String::len)
}

pub(super) fn frame_label(plan: &Plan, shot: &Shot) -> String {
    let [generation, happening] = status(plan, shot.generation, shot.stage, shot.flashes);
    match shot.stage {
        Stage::Skip { .. } => format!("Some {} are skipped", plan.options.page.unit.plural()),
        _ if plan.counts_generations => format!("{generation}, {happening}"),
        _ => happening,
    }
}

/// For a shot that skips generations, a notice of how many, on a plain box in the middle of the `cells`.
pub(super) fn skip_notice(plan: &Plan, shot: &Shot, look: &ResolvedLook, cells: Rect) -> Vec<Item> {
    let Stage::Skip { to } = shot.stage else { return Vec::new() };
    let skipped = plan.options.page.unit.counted(to - shot.generation);
    let text = format!("{} later…", if plan.counts_generations { &skipped } else { "some time" });
    // Over a thin cavern on a page, the notice may spill into the space beside it.
    let room = if plan.options.has_page() { cells.width().max(NOTICE_ROOM) } else { cells.width() };
    let font = fitted(look.sans(NOTICE_SIZE), &text, NOTICE_SHARE * room);
    let centre = centre_of(cells);
    let patch = (font.width(&text) + font.size, cells.height().min(2.0 * font.size));
    vec![
        Item::rounded(centre, patch, 0.0, look.inks.page),
        Item::label(&text, font, centre, look.inks.text),
    ]
}

/// The generation at which the chart labels the cavern's fate, and the label's text.
pub(super) fn turn_label(plan: &Plan) -> Option<(u64, String)> {
    let (fate, unit) = (plan.fate?, &plan.options.page.unit);
    let (start, period) = (plan.charted.first()?.generations.start(), fate.cycle.period);
    Some(match fate.sync {
        Some(sync) => (sync, format!("all flash at {}", grouped(sync))),
        None if plan.seamless => (start + period, format!("same as {}", unit.numbered(*start))),
        None => {
            let from = fate.cycle.start.max(*start);
            (from, format!("repeats every {} from {}", unit.counted(period), grouped(from)))
        }
    })
}

/// Why a mark's generation is not on the chart.
pub(super) fn not_shown(plan: &Plan) -> String {
    let unit = &plan.options.page.unit;
    if !plan.counts_generations {
        return format!("the animation does not show that {unit}");
    }
    let spans = plan.charted.iter().map(|part| part.generations.clone().into_inner());
    let spans: Vec<_> = spans.map(|(first, last)| unit.span(first, last)).collect();
    format!("the animation shows only {}", spans.join(" and "))
}

/// The caption. Its first two sentences must make sense alone, since a gallery shows only those.
pub(super) fn caption(plan: &Plan) -> String {
    let unit = &plan.options.page.unit;
    let mut caption = format!(
        "{}{} Every octopus gains 1 energy in each {unit}, and past 9 it flashes, gives 1 to each of \
         its eight neighbours, and resets to 0.",
        subject(plan),
        ending(plan)
    );
    if !plan.charted.is_empty() {
        caption += " The chart counts the flashes.";
    }
    caption
}

/// The alt text, without the user's title and marks.
pub(super) fn alt(plan: &Plan) -> String {
    let look = if plan.options.numbers {
        "Each shows its energy as a number, and past 9 it flashes and sets off its neighbours."
    } else if plan.options.has_pil_colours() {
        "Each grows lighter as it gains energy, and turns black when it flashes."
    } else {
        "Each changes colour as it gains energy, then flashes and sets off its neighbours."
    };
    format!("{} {look}{}", subject(plan), ending(plan))
}

/// The fate as a further sentence. It is empty unless the picture itself states the fate.
fn ending(plan: &Plan) -> String {
    let sentence = |fate| format!(" {}.", in_words(&fate, &plan.options.page.unit));
    plan.fate.filter(|_| plan.states_fate()).map(sentence).unwrap_or_default()
}

fn subject(plan: &Plan) -> String {
    let (options, unit) = (&plan.options, &plan.options.page.unit);
    let (grid, start) = (grid_in_words(plan.first()), unit.numbered(plan.start()));
    // Generation numbers that depend on the fate would reveal it, so give them only if the picture does too.
    let is_drawn = options.caption && !options.page.is_card();
    let is_public =
        is_drawn || plan.states_fate() || matches!(options.length, Length::Generations(_));
    match (plan.frames, plan.counts_generations && is_public) {
        (1, false) => format!("One {unit} of {grid}."),
        (1, true) => format!("{} of {grid}.", capitalised(&start)),
        (_, false) if plan.seamless => format!("A seamless loop of {grid}."),
        (_, false) => format!("An animation of {grid}."),
        _ if plan.seamless => format!("A seamless loop of {grid}, from {start}."),
        _ => {
            let cuts = plan.chapters.windows(2).map(|pair| pair[1].start - pair[0].end - 1);
            let skipping = match cuts.sum() {
                0 => String::new(),
                skipped => format!(", skipping {} of them", grouped(skipped)),
            };
            format!("An animation of {grid}, from {start} to {}{skipping}.", grouped(plan.end()))
        }
    }
}

/// `font`, made smaller if `text` would be wider than `room`.
pub(super) fn fitted<'a>(mut font: Font<'a>, text: &str, room: f32) -> Font<'a> {
    font.size *= (room / font.width(text)).min(1.0);
    font
}
