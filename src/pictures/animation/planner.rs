//! Works out which generations an animation shows.

use std::ops::RangeInclusive;

use octoviz_sim::cavern::{Cavern, Fate, Simulation};

use super::options::{AnimationOptions, Length, MAX_LENGTH};
use super::plan::{Chapter, PREVIEW_WORK, Pace, Plan, QUICK_WORK};
use super::story::Story;
use super::{flash_chart, poster};
use crate::Refusal;
use crate::page::Mark;
use crate::pictures::cascade::small_cascade_of_whole_grid;

/// The generations to show after the first full flash. Two more full flashes show that synchronisation lasts.
const PAST_SYNC: u64 = 20;
/// How long `Length::Auto` waits for synchronisation, and how long it runs if there is none.
const AUTO_WAIT: u64 = 1000;
const AUTO_LENGTH: u64 = 300;

/// Makes the plans for one request. A story may be planned several times, until upload sites would accept it.
pub(super) struct Planner<'a> {
    options: &'a AnimationOptions,
    /// The cavern in generation `start`, transposed unless the `upright` option is set.
    origin: Cavern,
    start: u64,
    fate: Option<Fate>,
    /// How many generations were searched for the fate.
    searched: u64,
    /// The most generations to simulate in order to skip ahead.
    limit: u64,
    span: Span,
}

enum Span {
    Generations(u64),
    Story(Story),
}

impl<'a> Planner<'a> {
    pub fn new(cavern: &Cavern, options: &'a AnimationOptions) -> Result<Self, Refusal> {
        let mut limit = options.max_generations.unwrap_or_else(|| cavern.default_limit());
        let every = options.every.get();
        let marked: Vec<_> = options.page.marks.iter().map(Mark::number).collect();
        let mut start = match options.start {
            None if options.opens_on_a_cascade() => small_cascade_of_whole_grid(cavern) - 1,
            start => start.unwrap_or(0),
        };
        let searched = search_length(cavern, options, start).min(limit);
        let fate = match options.length {
            Length::Sync | Length::Cycle => Some(cavern.fate(searched)?),
            _ if searched == 0 => None,
            _ => cavern.fate(searched).ok(),
        };
        let span = match (options.length, fate) {
            (Length::Generations(length), _) => Span::Generations(length - length % every),
            (Length::Story, _) if every == 1 => {
                let story = Story::new(cavern, fate, options.start, &marked);
                start = story.start;
                Span::Story(story)
            }
            (Length::Cycle, Some(Fate { cycle, .. })) => {
                let period = cycle.period;
                if !period.is_multiple_of(every) {
                    let message = format!(
                        "the period is {period}, so a loop of every {every} generations would have a seam"
                    );
                    return Err(Refusal::bad_value("every", message));
                }
                start = start.max(cycle.start);
                // A loop needs no poster, since it can open on its best frame.
                if options.caption && options.start.is_none() {
                    start += poster::until_brightest(&cavern.after(start, start)?, period) % period;
                }
                Span::Generations(period)
            }
            (Length::Sync, Some(Fate { sync: None, cycle, .. })) => {
                let refusal = Refusal::never_synchronises(cycle).blame("generations");
                return Err(refusal.advise("--generations cycle renders that loop"));
            }
            _ => {
                let length = match fate.and_then(|fate| fate.sync) {
                    Some(sync) => (sync.saturating_sub(start) + PAST_SYNC).next_multiple_of(every),
                    None => AUTO_LENGTH - AUTO_LENGTH % every,
                };
                Span::Generations(length.max(options.length_to_last_mark()))
            }
        };
        if options.start.is_none() {
            // The limit applies only to a start that the user gave, not to one that was chosen here.
            limit = limit.max(start);
        }
        let origin = if start == 0 { cavern } else { &cavern.after(start, limit)? };
        let origin = if options.upright { origin.clone() } else { origin.transposed() };
        Ok(Self { options, origin, start, fate, searched, limit, span })
    }

    /// Makes a plan. If it is a story, it shows about `story_length` generations.
    pub fn plan(&self, story_length: u64) -> Result<Plan, Refusal> {
        let options = self.options;
        let mut plan = match &self.span {
            Span::Generations(length) => self.plan_of(vec![0..=*length], false)?,
            Span::Story(story) => self.plan_of(story.parts(story_length), true)?,
        };
        plan.charted = flash_chart::count(&plan)?;
        if plan.is_story && options.page.fixed_scale().is_some() && !options.page.moves() {
            return self.still(plan);
        }
        let wants_poster = (options.caption || plan.is_story) && !options.is_plain();
        if wants_poster && !plan.seamless && plan.frames > 1 {
            plan.poster = poster::choose(&plan);
            plan.frames += u64::from(plan.poster.is_some());
        }
        if plan.frames > 1 {
            let format = &mut plan.options.page.encoding.format;
            *format = format.when_moving();
        }
        Ok(plan)
    }

    /// Plans a still above the story's chart. It shows `--start`, or else the first mark, or else the poster.
    fn still(&self, story: Plan) -> Result<Plan, Refusal> {
        let marked = self.options.page.marks.first().map(Mark::number);
        let generation = self.options.start.or(marked).or_else(|| {
            let shot =
                if story.states_fate() { poster::choose(&story) } else { poster::lively(&story) };
            Some(shot?.generation)
        });
        let later = generation.map_or(0, |generation| generation - self.start);
        let Plan { chapters, frames, is_story, .. } = self.plan_of(vec![later..=later], false)?;
        Ok(Plan { chapters, frames, is_story, ..story })
    }

    /// The plan, with no poster or chart, for these `parts`. Their generations are offsets from the start.
    fn plan_of(&self, parts: Vec<RangeInclusive<u64>>, is_story: bool) -> Result<Plan, Refusal> {
        let options = self.options;
        let every = options.every.get();
        // The PIL version's look has only its ten greys, so it shows waves as energies alone.
        let pace = match (options.waves, options.is_plain()) {
            (false, _) => Pace::Generations,
            (true, true) => Pace::Waves,
            (true, false) => Pace::Stages,
        };
        let seamless = options.length == Length::Cycle;
        // Each chapter has an opening frame, and there is a notice between each two chapters.
        let mut frames = 2 * parts.len() as u64 - 1 - u64::from(seamless);
        let mut chapters: Vec<Chapter> = Vec::new();
        for part in parts {
            let length = part.end() - part.start();
            if length > MAX_LENGTH {
                return Err(options.too_long());
            }
            let Some(end) = self.start.checked_add(*part.end()) else {
                let message = "the run would pass the last generation that can be counted";
                return Err(Refusal::limit("start", message).advise("use a smaller --start"));
            };
            let start = end - length;
            let first = match chapters.last() {
                Some(earlier) => earlier.first.after(start - earlier.start, self.limit)?,
                None if start == self.start => self.origin.clone(),
                None => self.origin.after(start - self.start, u64::MAX)?,
            };
            frames += match pace {
                Pace::Generations => length / every,
                _ => wave_frames(&first, length, pace),
            };
            chapters.push(Chapter { first, start, end });
        }
        if frames > MAX_LENGTH + 1 {
            return Err(options.too_long());
        }

        let (first, last) = (chapters[0].start, chapters[chapters.len() - 1].end);
        let is_before_sync = match self.fate {
            Some(fate) => fate.sync.is_none_or(|sync| last < sync),
            None => last <= self.searched,
        };
        let is_shown = |&Fate { sync, cycle, .. }: &Fate| match sync {
            Some(sync) => (first..=last).contains(&sync),
            None => is_story || last.saturating_sub(first.max(cycle.start)) >= cycle.period,
        };
        Ok(Plan {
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
            fate: self.fate.filter(is_shown).filter(|_| !options.hides_answer()),
            counts_generations: !options.page.no_answer || is_before_sync,
        })
    }
}

/// How many generations to search for the cavern's fate.
fn search_length(cavern: &Cavern, options: &AnimationOptions, start: u64) -> u64 {
    let cells = cavern.energies().len() as u64;
    match options.length {
        Length::Sync | Length::Cycle => u64::MAX,
        Length::Story if options.every.get() == 1 => {
            options.max_generations.unwrap_or(QUICK_WORK / cells)
        }
        Length::Story | Length::Auto => AUTO_WAIT,
        // Only the text depends on the fate, and only if the fate occurs by the last generation. A cycle is
        // detected some time after it starts, so the search goes a little further if that is cheap.
        Length::Generations(length) if options.caption || options.page.no_answer => {
            let last = start.saturating_add(length);
            let further = last.saturating_mul(4).saturating_add(100).min(QUICK_WORK / cells);
            if last <= PREVIEW_WORK / cells { further.max(last) } else { further }
        }
        Length::Generations(_) => 0,
    }
}

/// The number of frames that `generations` take wave by wave. A result above `MAX_LENGTH` is only an estimate.
fn wave_frames(first: &Cavern, generations: u64, pace: Pace) -> u64 {
    let mut simulation = Simulation::new(first);
    let mut frames = 0;
    let mut left = generations;
    let cells = first.energies().len() as u64;
    while left > 0 && frames <= MAX_LENGTH {
        // Once the cavern repeats, one period is counted and multiplied.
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
        // Give up early on a request that is far past the limit. Waves are several times slower to
        // simulate than whole generations, so the budget is divided.
        let done = generations - left;
        let projected = frames / done * generations;
        if done * cells >= QUICK_WORK / 5 && projected > 2 * MAX_LENGTH {
            return projected;
        }
    }
    frames
}
