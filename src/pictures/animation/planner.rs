//! Works out which generations an animation shows, and which frame opens it.

use std::ops::RangeInclusive;
use std::sync::Arc;

use octoviz_sim::cavern::{Cavern, Fate, Simulation};

use super::options::{AnimationOptions, Length, MAX_LENGTH};
use super::plan::{Chapter, Pace, Plan, Shot, Stage};
use super::story::{self, Story};
use super::timeline::Timeline;
use crate::Refusal;
use crate::page::Mark;
use crate::pictures::bars::Stretch;

/// Two more full flashes show that the synchronisation lasts.
const PAST_SYNC: u64 = 20;
/// How long `Length::Auto` waits for synchronisation, and how long it runs without.
const AUTO_WAIT: u64 = 1000;
const AUTO_LENGTH: u64 = 300;

/// How far to look for a cavern's fate, in cells times generations: for a story, which depends on it,
/// for a caption, and for alt text alone, where it must not slow the plain picture.
const STORY_WORK: u64 = 100_000_000;
const CAPTION_WORK: u64 = 10_000_000;
const ALT_WORK: u64 = 200_000;
/// Hardly any cavern's fate shows in fewer generations.
const LEAST_USEFUL_SEARCH: u64 = 100;
/// The most work that words and a chart may take before the first frame: about a second.
const PREVIEW_WORK: u64 = 1_000_000_000;
/// After counting the waves of this much, their total can be projected.
const WAVE_SAMPLE_WORK: u64 = 20_000_000;
/// Fewer generations than this make no chart worth the name.
const FEWEST_CHARTED: u64 = 8;

/// The poster is chosen among this many frames, or as many as take so much work.
const POSTER_CHOICES: u64 = 60;
const POSTER_WORK: u64 = 50_000_000;
/// The share of the cells that flash in the ideal poster.
const POSTER_PERCENT: usize = 35;

/// Makes the plans of one request.
pub(super) struct Planner<'a> {
    options: &'a AnimationOptions,
    /// The cavern in generation `start`, turned as it is drawn.
    origin: Cavern,
    start: u64,
    fate: Option<Fate>,
    /// How many generations were searched for the fate.
    searched: u64,
    span: Span,
}

enum Span {
    Generations(u64),
    Story(Story),
}

impl<'a> Planner<'a> {
    pub fn new(cavern: &Cavern, options: &'a AnimationOptions) -> Result<Self, Refusal> {
        let limit = options.max_generations.unwrap_or_else(|| cavern.default_limit());
        let every = options.every.get();
        let mut start = options.start.unwrap_or(0);
        let searched = search_length(cavern, options, limit);
        let fate = match options.length {
            Length::Sync | Length::Cycle => Some(cavern.fate(searched)?),
            _ if searched == 0 => None,
            _ => cavern.fate(searched).ok(),
        };
        let span = match (options.length, fate) {
            (Length::Generations(length), _) => Span::Generations(length - length % every),
            (Length::Story, _) if every == 1 => {
                let marked: Vec<_> = options.page.marks.iter().map(Mark::number).collect();
                let story = Story::new(cavern, fate, options.start, &marked);
                start = story.start;
                Span::Story(story)
            }
            (Length::Cycle, Some(Fate { cycle, .. })) => {
                if !cycle.period.is_multiple_of(every) {
                    return Err(Refusal::bad_value(
                        "every",
                        format!(
                            "the period is {}, so a loop of every {every} generations would have a seam",
                            cycle.period
                        ),
                    ));
                }
                start = start.max(cycle.start);
                if options.caption && options.start.is_none() {
                    start += until_brightest(&cavern.after(start, limit.max(start))?, cycle.period);
                }
                Span::Generations(cycle.period)
            }
            (_, Some(Fate { sync: Some(sync), .. })) => {
                Span::Generations((sync.saturating_sub(start) + PAST_SYNC).next_multiple_of(every))
            }
            (Length::Sync, Some(Fate { cycle, .. })) => {
                return Err(Refusal::never_synchronises(cycle)
                    .blame("generations")
                    .advise("--generations cycle renders that loop"));
            }
            _ => Span::Generations(AUTO_LENGTH - AUTO_LENGTH % every),
        };
        // The opening that a story chooses for itself is not held to the limit on searches.
        let limit = if options.start.is_none() { limit.max(start) } else { limit };
        let origin = if start == 0 { cavern } else { &cavern.after(start, limit)? };
        let origin = if options.upright { origin.clone() } else { origin.transposed() };
        Ok(Self { options, origin, start, fate, searched, span })
    }

    /// The plan, in which a story shows about `story_length` generations.
    pub fn plan(&self, story_length: u64) -> Result<Plan, Refusal> {
        let options = self.options;
        let (parts, is_story) = match self.span {
            Span::Generations(length) => (vec![0..=length], false),
            Span::Story(story) => (story.parts(story_length), true),
        };
        let mut plan = self.plan_of(parts, is_story)?;
        if is_story && options.page.fixed_scale().is_some() && !options.page.moves() {
            plan = self.still(plan)?;
        } else if (options.caption || is_story) && !options.is_plain() && !plan.seamless {
            let shared = Arc::new(plan);
            let poster = most_telling(&shared);
            plan = Arc::into_inner(shared).expect("its timeline is gone");
            plan.frames += u64::from(poster.is_some());
            plan.poster = poster;
        }
        if plan.frames > 1 {
            let format = &mut plan.options.page.encoding.format;
            *format = format.abilities().when_moving;
        }
        Ok(plan)
    }

    /// One generation of a `story`: that of the start if it was given, of the first mark, or the most telling.
    fn still(&self, story: Plan) -> Result<Plan, Refusal> {
        let story = Arc::new(story);
        let is_charted = |at: &u64| story.charted.iter().any(|part| part.generations.contains(at));
        let marked = self.options.page.marks.iter().map(Mark::number).find(is_charted);
        let chosen =
            self.options.start.or(marked).or_else(|| Some(most_telling(&story)?.generation));
        let later = chosen.unwrap_or(self.start) - self.start;
        let Plan { chapters, frames, is_story, .. } = self.plan_of(vec![later..=later], false)?;
        Ok(Plan {
            chapters,
            frames,
            is_story,
            ..Arc::into_inner(story).expect("its timeline is gone")
        })
    }

    /// The plan that shows these `parts`, counted from the start.
    fn plan_of(&self, parts: Vec<RangeInclusive<u64>>, is_story: bool) -> Result<Plan, Refusal> {
        let options = self.options;
        let every = options.every.get();
        // The PIL version's look has only its ten greys, and so shows waves as energies alone.
        let pace = match (options.waves, options.is_plain()) {
            (false, _) => Pace::Generations,
            (true, true) => Pace::Waves,
            (true, false) => Pace::Stages,
        };
        let seamless = options.length == Length::Cycle;
        // Each chapter has its first frame, and all but the first have a skip before them.
        let mut frames = 2 * parts.len() as u64 - 1 - u64::from(seamless);
        let mut chapters = Vec::new();
        let mut generations = 0;
        for part in parts {
            let (before, after) = part.into_inner();
            let length = after - before;
            if length > MAX_LENGTH {
                return Err(options.too_long());
            }
            let Some(end) = self.start.checked_add(after) else {
                let message = "the run would pass the last generation that can be counted";
                return Err(Refusal::limit("start", message).advise("use a smaller --start"));
            };
            let first = if before == 0 {
                self.origin.clone()
            } else {
                self.origin.after(before, before)?
            };
            frames += match pace {
                Pace::Generations => length / every,
                _ => wave_frames(&first, length, pace),
            };
            generations += length;
            chapters.push(Chapter { first, start: self.start + before, end });
        }
        if frames > MAX_LENGTH + 1 {
            return Err(options.too_long());
        }

        let last = chapters[chapters.len() - 1].end;
        let is_before_sync = match self.fate {
            Some(fate) => fate.sync.is_none_or(|sync| last < sync),
            None => last <= self.searched,
        };
        // The rule comes before the answer in a post, so it tells only of an end that it shows.
        let is_told = !options.page.no_answer
            && (!options.shows_rule() || !is_before_sync || seamless || is_story);
        let mut plan = Plan {
            options: options.clone(),
            chapters,
            every,
            pace,
            seamless,
            poster: None,
            frames,
            delay_ms: options.page.encoding.delay_ms,
            time_factor: None,
            is_story,
            charted: Vec::new(),
            told: self.fate.filter(|_| is_told),
            counts_generations: !options.page.no_answer || is_before_sync,
        };
        let is_worth_a_chart = (generations >= FEWEST_CHARTED || (seamless && generations > 1))
            && !options.shows_rule()
            && options.page.fixed_scale().is_none();
        if options.caption
            && (is_worth_a_chart || !options.page.marks.is_empty())
            && generations * plan.cells() as u64 <= PREVIEW_WORK
        {
            plan.charted =
                plan.chapters.iter().map(|chapter| count_flashes(&plan, chapter)).collect();
        }
        Ok(plan)
    }
}

/// How many generations to search for the fate: as many as the length needs, or else the words can afford.
fn search_length(cavern: &Cavern, options: &AnimationOptions, limit: u64) -> u64 {
    let cells = cavern.energies().len() as u64;
    let wanted = match options.length {
        Length::Sync | Length::Cycle => limit,
        Length::Story if options.every.get() == 1 => {
            options.max_generations.unwrap_or((STORY_WORK / cells).max(AUTO_WAIT))
        }
        Length::Story | Length::Auto => AUTO_WAIT,
        Length::Generations(length) if options.caption || options.page.no_answer => {
            let last = options.start.unwrap_or(0).saturating_add(length);
            (CAPTION_WORK / cells).max(if last <= PREVIEW_WORK / cells { last } else { 0 })
        }
        Length::Generations(_) if ALT_WORK / cells >= LEAST_USEFUL_SEARCH => ALT_WORK / cells,
        Length::Generations(_) => 0,
    };
    wanted.min(limit)
}

fn count_flashes(plan: &Plan, chapter: &Chapter) -> Stretch {
    let mut simulation = Simulation::new(&chapter.first);
    let later = plan.shown(chapter).skip(1).map(|_| simulation.advance());
    Stretch::new(chapter.start, std::iter::once(chapter.first_flashes()).chain(later))
}

/// The early frame that makes the best still, unless that is the first. It is partly alight, and if
/// waves are shown it is one with earlier waves behind it.
fn most_telling(plan: &Arc<Plan>) -> Option<Shot> {
    let cells = plan.cells();
    let affordable = POSTER_WORK / (cells as u64).saturating_mul(plan.every);
    let choices = if plan.pace == Pace::Generations { POSTER_CHOICES } else { 10 * POSTER_CHOICES };
    let choices = choices.min(affordable).min(plan.frames) as usize;
    // The first frames of a large grid are noise.
    let noise = if cells >= story::LARGE_GRID { choices * 3 / 4 } else { 0 };
    let flaw = |(_, shot): &(usize, Shot)| match shot.stage {
        Stage::Skip { .. } => usize::MAX,
        _ if shot.flashes == cells => 3 * cells,
        Stage::Wave { number: 2.., flashes } if plan.options.shows_rule() => flashes.abs_diff(2),
        Stage::Wave { number: 2.., flashes } => cells - flashes,
        _ => cells + shot.flashes.abs_diff(cells * POSTER_PERCENT / 100),
    };
    let shots = Timeline::new(plan).enumerate().take(choices).skip(noise);
    shots.min_by_key(flaw).filter(|&(frame, _)| frame > 0).map(|(_, shot)| shot)
}

/// A loop needs no poster, since it can open anywhere. This is how many generations into a cycle of
/// this `period` the most flash.
fn until_brightest(cavern: &Cavern, period: u64) -> u64 {
    let mut simulation = Simulation::new(cavern);
    let flashes =
        (1..=period.min(POSTER_CHOICES)).map(|later| (simulation.advance(), later % period));
    flashes.max().map_or(0, |(_, later)| later)
}

/// The frames that `generations` take wave by wave, or any number past the limit once it is passed.
fn wave_frames(first: &Cavern, generations: u64, pace: Pace) -> u64 {
    let mut simulation = Simulation::new(first);
    let mut frames = 0;
    let mut left = generations;
    let cells = first.energies().len() as u64;
    while left > 0 && frames <= MAX_LENGTH {
        // Once the cavern repeats, one period stands for many.
        let (stretch, times) = match simulation.period() {
            Some(period) if period <= left => (period, left / period),
            _ => (1, 1),
        };
        for _ in 0..stretch {
            frames += times
                * match simulation.cavern().waves().count() as u64 {
                    0 => 1,
                    waves if pace == Pace::Stages => waves + 2,
                    waves => waves,
                };
            simulation.advance();
        }
        left -= stretch * times;
        // Counting on would take minutes, for a request that is bound to be refused.
        let done = generations - left;
        let projected = frames / done * generations;
        if done * cells >= WAVE_SAMPLE_WORK && projected > 2 * MAX_LENGTH {
            return projected;
        }
    }
    frames
}
