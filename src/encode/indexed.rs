//! Reduces a painted still to at most 256 colours.
//!
//! A drawing has a few dozen flat colours, plus hundreds more from anti-aliasing. It is painted in
//! bands on all cores, and stored as runs of one colour to save memory. The palette is then chosen
//! from the colours that occur. There is no dithering.

use std::collections::{BTreeMap, HashMap};
use std::convert::Infallible;
use std::ops::Range;

use super::Encoding;
use super::ordered::map_in_order;

/// Lines of pixels painted at once: few enough to stay in the cache.
const BAND_LINES: u32 = 128;
const MOST_COLOURS: usize = 256;
/// A pixel's weight is the length of its run, capped at this value, because errors show most in flat areas.
const FLAT_RUN: u16 = 32;
/// Added to the weight of every colour, so that rare colours also get a close match.
const RARE_COLOUR_BONUS: u64 = 64;

/// The palette is complete once no colour has a weighted squared error above this.
/// Blends that look the same then share an entry, which compresses better.
const UNSEEN_ERROR: u64 = RARE_COLOUR_BONUS * 150;

/// Red, green, blue and alpha.
pub type Rgba = [u8; 4];

/// A still whose pixels are indices into a palette.
pub struct IndexedImage {
    pub width: u32,
    pub height: u32,
    /// Not premultiplied.
    pub palette: Vec<Rgba>,
    pub indices: Vec<u8>,
}

/// Consecutive lines of the painted image, as runs of one colour.
#[derive(Default)]
struct Band {
    runs: Vec<ColourRun>,
    /// Each line's range in `runs`. A line that repeats the one above shares its range.
    lines: Vec<Range<usize>>,
    /// The premultiplied colours that were painted, and the weight of each one's pixels.
    colours: Vec<(Rgba, u64)>,
}

#[derive(Clone, Copy)]
struct ColourRun {
    /// An index into the band's `colours`.
    colour: u16,
    length: u16,
}

impl IndexedImage {
    /// Paints and quantises an image. `new_painter` makes one function for each thread, which returns the
    /// premultiplied RGBA pixels of a range of lines.
    pub fn new<Paint: FnMut(Range<u32>) -> Vec<u8> + Send>(
        (width, height): (u32, u32),
        encoding: &Encoding,
        new_painter: impl Fn() -> Paint,
    ) -> Self {
        let tops = (0..height).step_by(BAND_LINES as usize);
        let new_worker = || {
            let mut paint = new_painter();
            move |top: u32| Band::new(&paint(top..height.min(top + BAND_LINES)), width)
        };
        let mut workers: Vec<_> = std::iter::repeat_with(new_worker)
            .take(encoding.thread_count().min(tops.len()))
            .collect();
        let mut bands = Vec::new();
        let Ok(()) = map_in_order(tops, &mut workers, |band| {
            bands.push(band);
            Ok::<_, Infallible>(())
        });

        let mut histogram = BTreeMap::new();
        for &(colour, weight) in bands.iter().flat_map(|band| &band.colours) {
            *histogram.entry(colour).or_insert(RARE_COLOUR_BONUS) += weight;
        }
        let (palette, entries) = choose_palette(&histogram);
        let mut indices = Vec::with_capacity(width as usize * height as usize);
        for band in &bands {
            let entries: Vec<_> = band.colours.iter().map(|(colour, _)| entries[colour]).collect();
            for run in band.lines.iter().flat_map(|line| &band.runs[line.clone()]) {
                indices.resize(
                    indices.len() + usize::from(run.length),
                    entries[usize::from(run.colour)],
                );
            }
        }
        Self { width, height, palette: palette.into_iter().map(demultiplied).collect(), indices }
    }

    pub fn to_rgba(&self) -> Vec<u8> {
        self.indices.iter().flat_map(|&index| self.palette[usize::from(index)]).collect()
    }
}

impl Band {
    fn new(rgba: &[u8], width: u32) -> Self {
        let mut band = Self::default();
        // A colour is looked up for every run, and the default hasher is too slow for that.
        let mut places = HashMap::with_hasher(foldhash::fast::FixedState::default());
        let mut above: &[Rgba] = &[];
        for line in rgba.as_chunks().0.chunks(width as usize) {
            let start = band.runs.len();
            let mut rest = if line == above { &[] } else { line };
            while let Some(&pixel) = rest.first() {
                let length = run_length(&rest[..rest.len().min(u16::MAX.into())]);
                let colour = *places.entry(u32::from_le_bytes(pixel)).or_insert_with(|| {
                    band.colours.push((pixel, 0));
                    // No drawing comes near 65,536 colours in one band.
                    u16::try_from(band.colours.len() - 1).unwrap_or(u16::MAX)
                });
                band.runs.push(ColourRun { colour, length: length as u16 });
                rest = &rest[length..];
            }
            let runs = match band.lines.last() {
                Some(same) if start == band.runs.len() => same.clone(),
                _ => start..band.runs.len(),
            };
            for run in &band.runs[runs.clone()] {
                band.colours[usize::from(run.colour)].1 +=
                    u64::from(run.length) * u64::from(run.length.min(FLAT_RUN));
            }
            band.lines.push(runs);
            above = line;
        }
        band
    }
}

/// How many pixels at the start are equal.
fn run_length(pixels: &[Rgba]) -> usize {
    let first = pixels[0];
    if pixels.get(1) != Some(&first) {
        return 1;
    }
    let whole =
        8 * pixels.as_chunks::<8>().0.iter().take_while(|&&eight| eight == [first; 8]).count();
    whole + pixels[whole..].iter().take_while(|&&pixel| pixel == first).count()
}

/// Repeatedly adds the colour with the largest weighted squared error to the palette. Flat areas have
/// the most weight, so they are chosen first and stay exact. Also returns each colour's nearest entry.
fn choose_palette(histogram: &BTreeMap<Rgba, u64>) -> (Vec<Rgba>, BTreeMap<Rgba, u8>) {
    let colours: Vec<(Rgba, u64)> =
        histogram.iter().map(|(&colour, &weight)| (colour, weight)).collect();
    // For each colour, its distance from the palette so far, and the entry at that distance.
    let mut nearest = vec![(distance([0; 4], [u8::MAX; 4]), 0); colours.len()];
    let mut palette = Vec::new();
    let mut next = colours.iter().max_by_key(|(_, weight)| weight).map(|&(colour, _)| colour);
    while let Some(chosen) = next.take().filter(|_| palette.len() < MOST_COLOURS) {
        let mut most_error = UNSEEN_ERROR;
        for (&(colour, weight), nearest) in colours.iter().zip(&mut nearest) {
            let apart = distance(colour, chosen);
            if apart < nearest.0 {
                *nearest = (apart, palette.len() as u8);
            }
            if weight * nearest.0 > most_error {
                (most_error, next) = (weight * nearest.0, Some(colour));
            }
        }
        palette.push(chosen);
    }
    (palette, histogram.keys().zip(nearest).map(|(&colour, (_, entry))| (colour, entry)).collect())
}

fn distance(one: Rgba, other: Rgba) -> u64 {
    (0..4)
        .map(|channel| u32::from(one[channel].abs_diff(other[channel])).pow(2))
        .sum::<u32>()
        .into()
}

fn demultiplied([red, green, blue, alpha]: Rgba) -> Rgba {
    let whole = u32::from(alpha.max(1));
    let channel = |value: u8| ((u32::from(value) * 255 + whole / 2) / whole).min(255) as u8;
    [channel(red), channel(green), channel(blue), alpha]
}

#[cfg(test)]
mod tests {
    use super::*;

    fn reduced(pixels: &[Rgba], width: usize) -> Vec<u8> {
        let paint = |lines: Range<u32>| {
            pixels[lines.start as usize * width..lines.end as usize * width].concat()
        };
        IndexedImage::new(
            (width as u32, (pixels.len() / width) as u32),
            &Encoding::default(),
            || paint,
        )
        .to_rgba()
    }

    #[test]
    fn distinct_colours_are_kept_exactly_however_long_its_runs() {
        let width = 70_000;
        let mut pixels = vec![[9, 8, 7, 255]; 3 * width];
        for shade in (0..255).step_by(16) {
            pixels[2 * width + 3 * usize::from(shade)] = [shade, 0, 0, 255];
        }
        assert!(reduced(&pixels, width) == pixels.concat());
    }

    #[test]
    fn bands_join_into_one_image_whose_colours_are_not_premultiplied() {
        let shade = |place: usize| (place / 46 % 15 * 16 + 16) as u8;
        let painted: Vec<_> =
            (0..23 * 301).map(|place| [shade(place), 0, 0, shade(place)]).collect();
        let expected: Vec<_> = painted.iter().map(|&[.., alpha]| [255, 0, 0, alpha]).collect();
        assert!(reduced(&painted, 23) == expected.concat());
    }

    #[test]
    fn with_too_many_colours_flat_areas_are_exact_and_blends_are_close() {
        // Two flat colours that are hard to tell apart, beside three ramps.
        let ramps = (0..=255).flat_map(|v| [[v, v, v, 255], [255, v, 0, 255], [0, v / 2, v, 255]]);
        let flats = [[250, 250, 251, 255], [250, 251, 251, 255]].map(|flat| [flat; 3072]);
        let pixels: Vec<_> = ramps.chain(flats.concat()).collect();
        let (ours, painted) = (reduced(&pixels, 32), pixels.concat());
        assert!(ours[4 * 768..] == painted[4 * 768..]);
        assert!(ours.iter().zip(&painted).all(|(one, other)| one.abs_diff(*other) <= 12));
    }
}
