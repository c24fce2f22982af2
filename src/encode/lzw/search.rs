//! Smaller LZW data for the same pixels, by searching where greedy LZW just goes ahead.
//!
//! **Clear points.** A full table need not be cleared: GIF lets it stay as it is, which pays while
//! the picture goes on looking the same. And a clear costs least where the picture changes anyway,
//! at a new row of cells. So several attempts race through the frame, each from its own clear point,
//! and the cheapest chain of them wins.
//!
//! **Phrase ends.** Cutting a phrase back to the edge of a cell wastes a table entry, but lets the
//! next phrase start where many known ones do. A cut is taken when the two phrases together get far
//! enough ahead. How far is enough differs by picture, so each table tries a few margins.

use super::bits::{CODES, Packer};
use super::plain::Dictionary;
use crate::encode::Frame;

/// Clear points tried in the pixels that fill one table.
const POINTS_A_TABLE: usize = 4;
/// Attempts that race at once, and how many of the newest are spared for having had no time to learn.
const ATTEMPTS: usize = 5;
const SPARED: usize = 2;
/// What a cut must gain while the table still grows, in quarters of a cell.
const MARGINS: [usize; 3] = [1, 3, 4 * CODES];
/// How many pixels back a phrase may be cut once the table is full, when a cut wastes nothing.
const FREE_CUTS: usize = 4;

/// Replaces the image `data` of `frame`, if the search finds shorter.
pub fn improve(frame: &Frame, dictionary: &mut Dictionary, data: &mut Vec<u8>) {
    let pixels = frame.pixels();
    let spacing = spacing(frame, pixels.len(), data.len());
    let mut packer = Packer::new(dictionary.code_size());
    for table in clear_points(&pixels, spacing, dictionary.code_size()).windows(2) {
        let parse = |margin| parse(dictionary, &pixels[..table[1]], table[0], frame.scale, margin);
        let (_, codes) = MARGINS.map(parse).into_iter().min().expect("there are margins");
        if table[0] > 0 {
            packer.clear();
        }
        packer.write(&codes);
    }
    *data = std::cmp::min_by_key(std::mem::take(data), packer.finish(), Vec::len);
}

/// The pixels between clear points: whole rows of cells, unless those are far too long.
fn spacing(frame: &Frame, pixels: usize, greedy_bytes: usize) -> usize {
    let tables = (greedy_bytes as f64 / (CODES * 11 / 8) as f64).max(1.0);
    let spacing = ((pixels as f64 / tables) as usize).div_ceil(POINTS_A_TABLE);
    let row = frame.columns * frame.scale * frame.scale;
    if spacing * 2 < row { spacing } else { (spacing + row / 2) / row * row }
}

/// Greedy LZW from one clear point on, with no further clear.
struct Attempt {
    dictionary: Dictionary,
    point: usize,
    at: usize,
    bits: u64,
}

impl Attempt {
    /// Takes every phrase that ends before the last of `pixels`.
    fn run(&mut self, pixels: &[u8]) {
        loop {
            let (code, length) = self.dictionary.longest(&pixels[self.at..]);
            let Some(&colour) = pixels.get(self.at + length) else { return };
            self.bits += self.dictionary.width();
            self.dictionary.learn(code, colour);
            self.at += length;
        }
    }

    /// The bits from the start of the frame, were it to stop here with one phrase and a clear code.
    fn cost(&self) -> u64 {
        self.bits + 2 * self.dictionary.width()
    }
}

/// Where each table starts, and then where the last ends.
fn clear_points(pixels: &[u8], spacing: usize, code_size: u32) -> Vec<usize> {
    let mut attempts: Vec<Attempt> = Vec::new();
    // For each point, the fewest bits that reach it, and the clear point before.
    let mut best = vec![(0, 0)];
    for (point, at) in (0..pixels.len()).step_by(spacing).enumerate() {
        let loser = (0..ATTEMPTS - SPARED)
            .filter(|_| attempts.len() == ATTEMPTS)
            .max_by_key(|&old| attempts[old].cost());
        let mut dictionary =
            loser.map_or_else(|| Dictionary::new(code_size), |old| attempts.remove(old).dictionary);
        dictionary.clear();
        attempts.push(Attempt { dictionary, point, at, bits: best[point].0 });
        attempts
            .iter_mut()
            .for_each(|attempt| attempt.run(&pixels[..pixels.len().min(at + spacing)]));
        best.extend(attempts.iter().map(|attempt| (attempt.cost(), attempt.point)).min());
    }
    let chain =
        std::iter::successors(Some(best.len() - 1), |&point| (point > 0).then(|| best[point].1));
    let mut points: Vec<_> = chain.map(|point| pixels.len().min(point * spacing)).collect();
    points.reverse();
    points
}

/// The bits and codes of one table, over `pixels` from `at` on.
fn parse(
    dictionary: &mut Dictionary,
    pixels: &[u8],
    mut at: usize,
    scale: usize,
    margin: usize,
) -> (u64, Vec<u16>) {
    let (mut bits, mut codes) = (0, Vec::new());
    while at < pixels.len() {
        let (mut code, length) = dictionary.longest(&pixels[at..]);
        let mut end = at + length;
        if end < pixels.len() {
            let cut = best_end(dictionary, pixels, at..end, scale, margin);
            if cut < end {
                (code, end) = (dictionary.longest(&pixels[at..cut]).0, cut);
            }
        }
        bits += dictionary.width();
        codes.push(code);
        pixels.get(end).inspect(|&&colour| dictionary.learn(code, colour));
        at = end;
    }
    dictionary.clear();
    (bits, codes)
}

/// Where to end the `longest` phrase so that the next one gets furthest.
fn best_end(
    dictionary: &Dictionary,
    pixels: &[u8],
    longest: std::ops::Range<usize>,
    scale: usize,
    margin: usize,
) -> usize {
    let (free_cuts, margin) = match (dictionary.is_full(), margin) {
        (true, _) => (FREE_CUTS, 0),
        (false, CODES..) => return longest.end,
        (false, _) => (0, margin * scale / 4),
    };
    let reach = |end: usize| end + dictionary.longest(&pixels[end..]).1;
    let free = (longest.start..longest.end).rev().take(free_cuts);
    let cell_edge = (longest.end - 1).saturating_sub(free_cuts) / scale * scale;
    let cuts = free.chain([cell_edge]).filter(|&cut| cut > longest.start);
    let uncut = (reach(longest.end) + margin, longest.end);
    cuts.map(|cut| (reach(cut), cut)).fold(uncut, Ord::max).1
}
