//! The caption's chart: a bar for the flashes of each generation, and a break where a story skips.

use std::ops::{Range, RangeInclusive};

use octoviz_sim::cavern::Simulation;

use super::plan::Plan;

/// However long a chapter, no more counts than this are kept of it.
const MAX_COUNTS: u64 = 4096;
/// These are in units: the width of a break, and the most room that a generation is given.
const BREAK_WIDTH: f32 = 1.5;
const WIDEST_SLOT: f32 = 3.0;
/// Bars that have fewer pixels each than this touch.
const LEAST_SPACED: usize = 3;

/// For each charted chapter, the most flashes in each equal stretch of its generations.
pub(super) fn count_flashes(plan: &Plan) -> Vec<Vec<usize>> {
    let mut chapters = Vec::new();
    for chapter in plan.charted() {
        let generations = length(&plan.shown(chapter));
        let kept = generations.min(MAX_COUNTS);
        let mut counts = vec![0; kept as usize];
        counts[0] = chapter.first_flashes();
        let mut simulation = Simulation::new(&chapter.first);
        for generation in 1..generations {
            let count = &mut counts[(generation * kept / generations) as usize];
            *count = simulation.advance().max(*count);
        }
        chapters.push(counts);
    }
    chapters
}

fn length(generations: &RangeInclusive<u64>) -> u64 {
    generations.end() - generations.start() + 1
}

/// The columns of pixels that one chapter has.
pub(super) struct Stretch {
    pub generations: RangeInclusive<u64>,
    pub columns: Range<usize>,
}

/// Where each generation lies across the chart.
pub(super) struct Axis {
    pub stretches: Vec<Stretch>,
    /// The width of a bar, if bars have gaps between them.
    pub bar_width: Option<usize>,
}

impl Axis {
    pub fn new(plan: &Plan, columns: Range<usize>, unit: f32) -> Self {
        let chapters: Vec<_> = plan.charted().iter().map(|chapter| plan.shown(chapter)).collect();
        let total: u64 = chapters.iter().map(length).sum();
        let breaks = chapters.len() - 1;
        let mut gap = (BREAK_WIDTH * unit) as usize;
        let mut room =
            (columns.len() - breaks * gap).min((WIDEST_SLOT * unit * total as f32) as usize);
        let slot = room / total as usize;
        // Bars look even only if each has the same whole number of pixels. Breaks take what is left.
        if slot >= LEAST_SPACED && breaks > 0 {
            room = slot * total as usize;
            gap = (columns.len() - room) / breaks;
        }

        let mut stretches = Vec::new();
        let mut left = columns.start;
        for generations in chapters {
            let width = (length(&generations) * room as u64 / total) as usize;
            stretches.push(Stretch { generations, columns: left..left + width });
            left += width + gap;
        }
        let spaced = slot - slot.div_ceil(4);
        Self { stretches, bar_width: (slot >= LEAST_SPACED).then_some(spaced) }
    }

    /// The columns of a generation's bar: at least one. `None` if it is not charted.
    pub fn bar(&self, generation: u64) -> Option<Range<usize>> {
        let Stretch { generations, columns } =
            self.stretches.iter().find(|stretch| stretch.generations.contains(&generation))?;
        let edge = |before: u64| {
            columns.start + (before * columns.len() as u64 / length(generations)) as usize
        };
        let before = generation - generations.start();
        let (left, right) = (edge(before), edge(before + 1));
        Some(match self.bar_width {
            Some(width) => {
                let left = left + (right - left - width) / 2;
                left..left + width
            }
            None => left..right.max(left + 1),
        })
    }

    /// Each bar's columns, with its flashes. Bars overlap where there are more than pixels.
    pub fn bars(&self, counts: &[Vec<usize>]) -> Vec<(Range<usize>, usize)> {
        let mut bars = Vec::new();
        for (Stretch { generations, .. }, counts) in self.stretches.iter().zip(counts) {
            for (place, &flashes) in (0..).zip(counts) {
                let generation =
                    generations.start() + place * length(generations) / counts.len() as u64;
                bars.extend(self.bar(generation).map(|columns| (columns, flashes)));
            }
        }
        bars
    }
}
