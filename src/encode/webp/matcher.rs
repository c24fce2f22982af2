//! Finds the copies (LZ77 back-references) that encode a picture in the fewest bits.
//!
//! It works on runs of one colour. Only the start of each run is indexed, by a hash of the runs that
//! follow it, and a copy is valued at the cost of the literals that it replaces. So the time depends
//! on how much detail a picture has, not on its area.

use super::prefix::split;
use super::tokens::{self, FARTHEST_COPY, Token, push_copy};
use crate::encode::edges::{Cursor, Runs, common_length};

/// How many runs each hash table uses as a key. Long keys find whole lines, and short keys single shapes.
const KEY_RUNS: [usize; 2] = [8, 2];
const MOST_HASH_BITS: u32 = 16;

/// Estimated costs in bits. A copy's raw extra bits are counted on top.
#[derive(Clone, Copy, Default)]
struct Prices {
    literal: u32,
    /// The rest of a run, after its first pixel.
    run: u32,
    copy: u32,
}

/// Measured values. A drawing is mostly copies, so those get short codes. Noise is mostly literals.
const DRAWING: Prices = Prices { literal: 5, run: 5, copy: 4 };
const NOISE: Prices = Prices { literal: 3, run: 3, copy: 8 };
/// A picture is noise if its runs are shorter than this on average.
const NOISE_RUN: usize = 2;

/// A picture in which each stored line appears `repeats` times in a row.
#[derive(Clone, Copy)]
pub struct RepeatedLines<'a> {
    pub runs: Runs<'a>,
    pub width: usize,
    pub repeats: usize,
}

/// Reuses its tables between frames.
#[derive(Default)]
pub struct Matcher {
    prices: Prices,
    /// For each run, the cost of writing all earlier runs as literals.
    costs: Vec<u32>,
    /// For each key length and each run: the previous run with the same hash, or 0.
    earlier: [Vec<u32>; KEY_RUNS.len()],
    latest: Vec<u32>,
}

#[derive(Clone, Copy)]
struct Match {
    end: Cursor,
    place: u32,
    /// The bits saved.
    gain: i32,
}

impl Matcher {
    /// The tokens of the whole picture. Up to `depth` earlier positions are tried in each hash chain.
    pub fn parse(&mut self, lines: RepeatedLines, depth: usize) -> Vec<Token> {
        self.index(lines.runs);
        let mut tokens = Vec::new();
        let mut at = Cursor::default();
        // Copies stop at the end of a line that is then repeated.
        let pixels = lines.runs.pixels.len();
        let stretch = if lines.repeats == 1 { pixels } else { lines.width };
        for end in (stretch..=pixels).step_by(stretch) {
            while at.pixel < end {
                at = match self.best_match(lines, at, end, depth) {
                    Some(found) => {
                        push_copy(&mut tokens, found.end.pixel - at.pixel, found.place);
                        found.end
                    }
                    None => spell(lines, at, end, &mut tokens),
                };
            }
            let above = tokens::place(lines.width, lines.width);
            push_copy(&mut tokens, (lines.repeats - 1) * lines.width, above);
        }
        tokens
    }

    fn index(&mut self, runs: Runs) {
        let is_noise = runs.pixels.len() < NOISE_RUN * runs.count();
        let prices = if is_noise { NOISE } else { DRAWING };
        self.prices = prices;
        self.costs.clear();
        self.costs.push(0);
        let mut cost = 0;
        self.costs.extend(runs.starts.windows(2).map(|run| {
            cost += prices.literal + if run[1] - run[0] > 1 { prices.run } else { 0 };
            cost
        }));

        let hash_bits = (runs.count().ilog2() + 2).min(MOST_HASH_BITS);
        for (earlier, key_runs) in self.earlier.iter_mut().zip(KEY_RUNS) {
            earlier.clear();
            earlier.resize(runs.starts.len(), 0);
            self.latest.clear();
            self.latest.resize(1 << hash_bits, 0);
            // A rolling hash: each new run shifts the bits left, so that the oldest run drops out.
            let (mut hash, shift) = (0u64, 64 / key_runs);
            for (last, run) in runs.starts.windows(2).enumerate() {
                let word =
                    u64::from(run[1] - run[0]) << 8 | u64::from(runs.pixels[run[0] as usize]);
                hash = (hash << shift).wrapping_add(scramble(word) >> 32);
                if let Some(first) = (last + 1).checked_sub(key_runs) {
                    let latest = &mut self.latest[(scramble(hash) >> (64 - hash_bits)) as usize];
                    earlier[first] = std::mem::replace(latest, first as u32);
                }
            }
        }
    }

    /// Of the copies that start at `at` and end by `end`, the one that saves the most bits, if any does.
    fn best_match(
        &self,
        lines: RepeatedLines,
        at: Cursor,
        end: usize,
        depth: usize,
    ) -> Option<Match> {
        let Runs { pixels, starts } = lines.runs;
        let mut best = Match { end: at, place: 0, gain: 0 };
        let mut consider = |back: usize| {
            // A later candidate is farther away and costs more bits, so it must be longer to be better.
            let beyond = best.end.pixel;
            if back <= at.pixel
                && beyond < end
                && pixels[beyond] == pixels[beyond - back]
                && let Some(found) = self.measure(lines, at, end, back)
                && found.gain > best.gain
            {
                best = found;
            }
        };
        consider(lines.width);

        let next_run = at.run + usize::from(at != lines.runs.start_of(at.run));
        for earlier in self.earlier.iter().rev() {
            let mut run = next_run;
            for _ in 0..depth {
                run = earlier[run] as usize;
                if run == 0 {
                    break;
                }
                consider((starts[next_run] - starts[run]) as usize);
            }
        }
        (best.gain > 0).then_some(best)
    }

    /// The longest copy from `back` pixels earlier in `lines`.
    #[inline]
    fn measure(&self, lines: RepeatedLines, at: Cursor, end: usize, back: usize) -> Option<Match> {
        let RepeatedLines { runs, width, repeats } = lines;
        let source = at.pixel - back;
        let (mut distance, mut source_end) = (back, end);
        if repeats > 1 {
            // Copy from the last repeat of the source line, and stop at the end of that line.
            let lines_between = (at.pixel / width - source / width).saturating_sub(1);
            distance += lines_between * (repeats - 1) * width;
            source_end = (source / width + 1) * width;
        }
        let length = common_length(&runs.pixels[at.pixel..end], &runs.pixels[source..source_end]);
        if length < 2 || distance > FARTHEST_COPY {
            return None;
        }
        let (end, place) = (runs.ahead(at, length), tokens::place(distance, width));
        let extra_bits = split(length as u32).extra_bits + split(place).extra_bits;
        let saved = self.cost_before(runs, end) - self.cost_before(runs, at);
        Some(Match { end, place, gain: saved as i32 - (self.prices.copy + extra_bits) as i32 })
    }

    #[inline]
    fn cost_before(&self, runs: Runs, at: Cursor) -> u32 {
        let begun = at != runs.start_of(at.run);
        self.costs[at.run] + if begun { self.prices.literal } else { 0 }
    }
}

/// The fallback when no copy saves bits. Writes the first pixel of a run as a literal, or the rest of the run
/// as a copy of the previous pixel.
fn spell(lines: RepeatedLines, at: Cursor, end: usize, tokens: &mut Vec<Token>) -> Cursor {
    let runs = lines.runs;
    let rest = end.min(runs.start_of(at.run + 1).pixel) - at.pixel;
    if at == runs.start_of(at.run) || rest == 1 {
        tokens.push(Token::Literal(runs.pixels[at.pixel]));
        runs.ahead(at, 1)
    } else {
        push_copy(tokens, rest, tokens::place(1, lines.width));
        runs.ahead(at, rest)
    }
}

/// A multiplicative hash, whose high bits are the best mixed.
fn scramble(word: u64) -> u64 {
    word.wrapping_mul(0x9e37_79b9_7f4a_7c15)
}
