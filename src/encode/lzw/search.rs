//! Slower LZW that searches for a smaller encoding of the same pixels, in two ways.
//!
//! **Where to clear the table.** Keeping a full table saves bits while the picture stays similar, and a clear
//! costs least where the picture changes anyway. So several attempts encode the frame, each starting from a
//! different *clear point* (a position for a clear code), and the cheapest sequence of points is chosen.
//!
//! **Where to end a phrase.** Cutting a phrase short at the edge of a cell or run wastes a table entry,
//! but the next phrase may then be longer. A cut is made if the two phrases together gain more than a
//! margin. The best margin depends on the picture, so a few are tried for each table.

use super::bits::{CLEAR_BY, CODES, Packer};
use super::dictionary::{self, MANY_SLOTS, Phrase};
use crate::encode::Frame;
use crate::encode::edges::{Cursor, Runs};

type LargeDictionary = dictionary::Dictionary<MANY_SLOTS>;

/// Roughly the compressed size of one full table of codes.
const TABLE_BYTES: usize = CODES * 11 / 8;
/// How many possible clear points to try per table.
const POINTS_PER_TABLE: usize = 4;
/// How many attempts run at once. The worst is dropped to make room for a new one.
const ATTEMPTS: usize = 5;
/// This many of the newest attempts are never dropped, since their tables are still nearly empty.
const SPARED: usize = 2;
/// Once the table is full a cut wastes no entry, so cuts of up to this many pixels are all tried.
const FREE_CUTS: usize = 4;

/// Reuses its tables between frames.
pub struct SearchEncoder {
    code_size: u32,
    spare: Vec<Box<LargeDictionary>>,
}

/// The rule for cutting phrases while the table is growing. A phrase is cut only at the edge of a cell (or of
/// a run, if `scale` is 1), and only to gain more than `margin` pixels. A `margin` of `None` forbids cuts.
#[derive(Clone, Copy)]
struct Cuts {
    scale: usize,
    margin: Option<usize>,
}

/// The codes from one clear point to the next, split at any forced clears between them.
#[derive(Default)]
struct Parse {
    bits: u64,
    tables: Vec<Vec<u16>>,
}

impl SearchEncoder {
    pub fn new(code_size: u32) -> Self {
        Self { code_size, spare: Vec::new() }
    }

    /// The image data of `frame`. `greedy_bytes` is its size from the quick encoder.
    pub fn compress(&mut self, frame: &Frame, greedy_bytes: usize) -> Vec<u8> {
        let (pixels, mut starts) = (frame.pixels(), Vec::new());
        let runs = Runs::new(&pixels, &mut starts);
        let points = self.best_points(runs, &clear_points(frame, runs, greedy_bytes));

        let scale = frame.scale;
        let mut margins = vec![None, Some(scale / 4), Some(3 * scale / 4)];
        margins.dedup();
        let mut dictionary = self.empty_dictionary();
        let mut tables = Vec::new();
        for span in points.windows(2) {
            let parses = margins.iter().map(|&margin| {
                self.parse(&mut dictionary, runs, span[0], span[1].pixel, Cuts { scale, margin })
            });
            tables.extend(parses.min_by_key(|parse| parse.bits).unwrap_or_default().tables);
        }
        self.spare.push(dictionary);

        let mut packer = Packer::new(self.code_size);
        for (index, codes) in tables.iter().enumerate() {
            if index > 0 {
                packer.clear();
            }
            packer.write(codes);
        }
        packer.finish()
    }

    fn empty_dictionary(&mut self) -> Box<LargeDictionary> {
        let mut dictionary =
            self.spare.pop().unwrap_or_else(|| LargeDictionary::new(self.code_size));
        dictionary.clear();
        dictionary
    }

    /// Chooses the `points` at which to start a new table. The result ends with the end of the frame.
    fn best_points(&mut self, runs: Runs, points: &[Cursor]) -> Vec<Cursor> {
        if points.len() == 2 {
            return points.to_vec();
        }
        let mut attempts: Vec<Attempt> = Vec::new();
        let mut best = vec![Route { bits: 0, last_clear: 0 }];
        for (point, span) in points.windows(2).enumerate() {
            if attempts.len() == ATTEMPTS {
                let loser = (0..ATTEMPTS - SPARED).max_by_key(|&old| attempts[old].route());
                self.spare.extend(loser.map(|loser| attempts.remove(loser).dictionary));
            }
            let dictionary = self.empty_dictionary();
            attempts.push(Attempt { dictionary, point, at: span[0], bits: best[point].bits });
            for attempt in &mut attempts {
                attempt.run(runs, span[1].pixel);
            }
            best.extend(attempts.iter().map(Attempt::route).min());
        }
        self.spare.extend(attempts.into_iter().map(|attempt| attempt.dictionary));

        let mut point = points.len() - 1;
        let mut chosen = vec![points[point]];
        while point > 0 {
            point = best[point].last_clear;
            chosen.push(points[point]);
        }
        chosen.reverse();
        chosen
    }

    fn parse(
        &self,
        dictionary: &mut LargeDictionary,
        runs: Runs,
        mut at: Cursor,
        end: usize,
        cuts: Cuts,
    ) -> Parse {
        let mut parse = Parse::default();
        while at.pixel < end {
            let mut codes = Vec::new();
            dictionary.clear();
            while at.pixel < end && dictionary.next() < CLEAR_BY {
                let phrase = best_phrase(dictionary, runs, at, end, cuts);
                parse.bits += dictionary.width();
                codes.push(phrase.code);
                at = phrase.end;
                if at.pixel < end {
                    dictionary.learn(phrase, runs.pixels[at.pixel]);
                }
            }
            parse.tables.push(codes);
        }
        parse
    }
}

/// The possible clear points, followed by the end of the frame. They are at the starts of rows of cells
/// if those are close enough together, and otherwise a fixed number of runs apart.
fn clear_points(frame: &Frame, runs: Runs, greedy_bytes: usize) -> Vec<Cursor> {
    let count = (POINTS_PER_TABLE * greedy_bytes / TABLE_BYTES).max(1);
    let spacing = runs.pixels.len().div_ceil(count);
    let row = frame.columns * frame.scale * frame.scale;
    let mut points = Vec::new();
    if frame.scale > 1 && 2 * spacing >= row {
        let mut at = Cursor::default();
        for pixel in (0..runs.pixels.len()).step_by((spacing + row / 2) / row * row) {
            at = runs.ahead(at, pixel - at.pixel);
            points.push(at);
        }
    } else {
        let every = runs.count().div_ceil(count);
        points.extend((0..runs.count()).step_by(every).map(|run| runs.start_of(run)));
    }
    points.push(runs.start_of(runs.count()));
    points
}

/// The cost of reaching a clear point, and the previous clear point on the way. The cheapest sorts first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Route {
    bits: u64,
    last_clear: usize,
}

/// Greedy LZW that starts at one clear point, and clears again only when it must.
struct Attempt {
    dictionary: Box<LargeDictionary>,
    point: usize,
    at: Cursor,
    bits: u64,
}

impl Attempt {
    /// Encodes every phrase that ends before the pixel `end`.
    fn run(&mut self, runs: Runs, end: usize) {
        loop {
            let phrase = self.dictionary.longest(runs, self.at, end);
            if phrase.end.pixel == end {
                return;
            }
            self.bits += self.dictionary.width();
            self.at = phrase.end;
            self.dictionary.learn(phrase, runs.pixels[self.at.pixel]);
            if self.dictionary.next() == CLEAR_BY {
                self.dictionary.clear();
            }
        }
    }

    /// The cost from the start of the frame, including a last phrase and a clear code here.
    fn route(&self) -> Route {
        Route { bits: self.bits + 2 * self.dictionary.width(), last_clear: self.point }
    }
}

/// Chooses the phrase at `at` so that it and the next phrase together cover the most pixels.
fn best_phrase(
    dictionary: &LargeDictionary,
    runs: Runs,
    at: Cursor,
    end: usize,
    cuts: Cuts,
) -> Phrase {
    let longest = dictionary.longest(runs, at, end);
    let (free_cuts, margin) = match cuts.margin {
        _ if longest.end.pixel == end => return longest,
        _ if dictionary.is_full() => (FREE_CUTS, 0),
        Some(margin) => (0, margin),
        None => return longest,
    };
    let end_from = |from: Cursor| dictionary.longest(runs, from, end).end.pixel;
    let last_free = longest.end.pixel.saturating_sub(free_cuts).max(at.pixel + 1);
    let edge = match cuts.scale {
        1 => runs.start_of(runs.ahead(at, last_free - 1 - at.pixel).run).pixel,
        scale => (last_free - 1) / scale * scale,
    };

    let mut best = longest.end.pixel;
    let mut furthest = end_from(longest.end) + margin;
    for cut in (last_free..longest.end.pixel).rev().chain([edge]).filter(|&cut| cut > at.pixel) {
        let reached = end_from(runs.ahead(at, cut - at.pixel));
        if reached > furthest {
            best = cut;
            furthest = reached;
        }
    }
    if best == longest.end.pixel { longest } else { dictionary.longest(runs, at, best) }
}
