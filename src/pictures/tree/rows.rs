//! The rows that a tree stands in, and the columns beside it.

use std::ops::Range;

use super::labels::{self, MAX_PRINTED};
use super::pen::TreePen;
use super::sizes::{BEND_HEIGHT, SymbolSizes, abbreviated};
use super::view::TreeView;
use crate::look::ResolvedLook;
use crate::page::Room;
use crate::page::sizes::{EMPHASIS, SMALL};
use crate::scene::{Item, Line, Point};

/// Between the tree and what is beside it, and between columns.
const GUTTER: f32 = 5.0;
const BAND_RADIUS: f32 = 6.0;
const HEADING_LINE: f32 = 13.0;
/// Between the nodes of two rows whose edges are all straight.
const STRAIGHT_GAP: f32 = 3.0;
/// Edges get a point more to bend in for so many that they go across, up to a limit.
const BEND_SLOPE: f32 = 25.0;
const MOST_BEND: f32 = 24.0;
/// What edges get to bend in, in a tree of few layers, where height is plentiful.
const FEW_LAYERS: usize = 6;
const FEW_LAYERS_BEND: f32 = 34.0;
/// In a tree that lies sideways: the height of the numbers to print, and their size.
const STRIP_HEIGHT: f32 = 30.0;
const STRIP_TEXT: f32 = 17.0;

const PLACE_HEADING: [&str; 2] = ["digit", "of A"];
const PRINT_HEADING: [&str; 2] = ["must", "print"];
const COUNT_HEADING: [&str; 2] = ["digits", "that fit"];

/// What stands beside the tree: each row's place in A, what it must print, and how many digits did.
pub(super) struct RowLabels {
    room: Room,
    first_place: usize,
    /// It is empty if no row says anything.
    must_print: Vec<String>,
    /// The centres of the columns.
    place_x: f32,
    print_x: f32,
    count_x: Option<f32>,
    /// The part of the room that is left for the tree, across its layers.
    pub across: Range<f32>,
}

impl RowLabels {
    pub fn new(
        view: &TreeView,
        look: &ResolvedLook,
        room: Room,
        is_narrow: bool,
        sideways: bool,
    ) -> Self {
        let targets = &view.record.search.must_print()[view.offset..][..view.layers];
        let is_solver_path = view.record.is_solver_path();
        let mut must_print = Vec::new();
        if !is_solver_path && targets.iter().any(|numbers| !numbers.is_empty()) {
            for numbers in targets {
                let listed = labels::list(numbers, MAX_PRINTED);
                must_print.push(if numbers.is_empty() { "–".into() } else { listed });
            }
        }
        let gap = if is_narrow { GUTTER } else { 2.0 * GUTTER };
        let width = |words: &[&str]| {
            words.iter().map(|it| look.sans(SMALL).width(it)).fold(0.0, f32::max) + gap
        };
        let place_width = width(&["digit", &labels::ordinal((view.offset + view.layers).max(20))]);
        let numbers = must_print.iter().map(|text| look.mono_bold(EMPHASIS).width(text) + GUTTER);
        let print_width = numbers.reduce(f32::max).map_or(0.0, |it| it.max(width(&PRINT_HEADING)));
        let has_counts =
            !is_narrow && !is_solver_path && !view.options.first && room.height.is_none();
        let count_width = if has_counts { width(&COUNT_HEADING) } else { 0.0 };

        let (place_end, right) = (room.left + place_width + GUTTER / 2.0, room.left + room.width);
        let across = match room.height.filter(|_| sideways) {
            Some(height) if must_print.is_empty() => room.top..room.top + height,
            Some(height) => room.top + STRIP_HEIGHT..room.top + height,
            None => place_end + print_width..right - count_width - GUTTER / 2.0,
        };
        Self {
            room,
            first_place: view.offset + 1,
            must_print,
            place_x: place_end - place_width / 2.0,
            print_x: place_end + print_width / 2.0,
            count_x: has_counts.then_some(right - count_width / 2.0),
            across,
        }
    }

    /// The bands, the columns on the left, and the headings of all columns.
    pub fn items(&self, rows: &Rows, pen: &TreePen) -> Vec<Item> {
        let TreePen { look, inks, sizes, .. } = *pen;
        let (start, end) = match sizes.is_sideways {
            true => (self.room.top, self.across.end),
            false => (self.room.left, self.room.left + self.room.width),
        };
        let mut items = Vec::new();
        for (row, &y) in rows.centres[1..].iter().enumerate() {
            let (top, bottom) = (rows.border(row), rows.border(row + 1));
            if pen.is_transparent {
                let rule = [(start, top), (end, top)].map(|it| sizes.transposed(it));
                items.push(Item::polyline(&rule, Line::solid(0.5), inks.faint));
            } else if row % 2 == 0 {
                let centre = sizes.transposed(((start + end) / 2.0, (top + bottom) / 2.0));
                let size = sizes.transposed((end - start, bottom - top));
                items.push(Item::rounded(centre, size, BAND_RADIUS, inks.band));
            }
            let (at, size) = match sizes.is_sideways {
                true => ((y, start + STRIP_HEIGHT / 2.0), STRIP_TEXT),
                false => {
                    let place = labels::ordinal(self.first_place + row);
                    items.push(Item::label(
                        &place,
                        look.sans(SMALL),
                        (self.place_x, y),
                        inks.muted,
                    ));
                    ((self.print_x, y), EMPHASIS)
                }
            };
            let numbers = self.must_print.get(row);
            items.extend(numbers.map(|it| Item::label(it, look.mono_bold(size), at, inks.text)));
        }
        if sizes.is_sideways || rows.centres.len() == 1 {
            return items;
        }
        let mut headings = vec![(self.place_x, PLACE_HEADING)];
        headings.extend(self.must_print.first().map(|_| (self.print_x, PRINT_HEADING)));
        headings.extend(self.count_x.map(|x| (x, COUNT_HEADING)));
        for (x, lines) in headings {
            for (line, lines_above) in lines.iter().zip([1.7, 0.7]) {
                let y = rows.border(0) - lines_above * HEADING_LINE;
                items.push(Item::label(line, look.sans(SMALL), (x, y), inks.muted));
            }
        }
        items
    }

    pub fn counts(&self, view: &TreeView, rows: &Rows) -> MatchCounts {
        let Some(x) = self.count_x else { return MatchCounts(Vec::new()) };
        let mut counts: Vec<_> = rows.centres[1..].iter().map(|&y| ((x, y), Vec::new())).collect();
        for index in view.record.below(view.top) {
            let candidate = &view.record.candidates[index];
            if candidate.matched()
                && let Some((_, matches)) = counts.get_mut(candidate.depth() - self.first_place)
            {
                matches.push(index as u32);
            }
        }
        MatchCounts(counts)
    }
}

/// For each row, where its count stands, and the candidates that matched, drawn or not.
#[derive(Clone)]
pub(super) struct MatchCounts(Vec<(Point, Vec<u32>)>);

impl MatchCounts {
    /// The counts after so many `tries`.
    pub fn items(&self, look: &ResolvedLook, tries: usize) -> Vec<Item> {
        let item = |(at, matches): &(Point, Vec<u32>)| {
            let count = matches.partition_point(|&index| (index as usize) < tries);
            Item::label(&abbreviated(count), look.mono(SMALL), *at, look.inks.muted)
        };
        self.0.iter().map(item).collect()
    }
}

/// What a row needs room for.
#[derive(Clone, Copy, Default)]
pub(super) struct RowContents {
    /// How far its crosses, tags and counts hang below its nodes.
    pub hanging: f32,
    /// The furthest that an edge into it goes across.
    pub sweep: f32,
}

/// The heights of the layers. Each takes what its own contents need.
pub(super) struct Rows {
    pub centres: Vec<f32>,
    pub bottom: f32,
    /// How far from a centre line edges may start to bend.
    half_height: f32,
    contents: Vec<RowContents>,
}

impl Rows {
    /// Rows from `top` down, within `height` if their symbols allow that.
    pub fn new(
        sizes: &SymbolSizes,
        contents: Vec<RowContents>,
        top: f32,
        height: Option<f32>,
    ) -> Self {
        let half_height = sizes.half_height();
        let allowed = height.map(|height| height / contents.len() as f32);
        if let Some(pitch) = allowed.filter(|_| sizes.is_compact) {
            let pitch = pitch.max(sizes.disc + 4.0);
            let centres = (0..contents.len()).map(|row| top + (row as f32 + 0.5) * pitch).collect();
            let bottom = top + contents.len() as f32 * pitch;
            return Self { centres, bottom, half_height: pitch / 4.0, contents };
        }
        let most_bend = allowed.map_or(f32::MAX, |it| it - sizes.least_pitch() + BEND_HEIGHT);
        let mut centres = vec![(top + half_height).round()];
        for (above, row) in contents.iter().zip(&contents[1..]) {
            let bend = match row.sweep {
                ..0.5 if centres.len() > 1 => STRAIGHT_GAP,
                _ if contents.len() <= FEW_LAYERS + 1 => FEW_LAYERS_BEND,
                sweep => (BEND_HEIGHT + sweep / BEND_SLOPE).min(MOST_BEND),
            };
            let pitch = 2.0 * half_height + above.hanging + bend.min(most_bend);
            centres.push(centres[centres.len() - 1] + pitch.floor());
        }
        let last = contents.len() - 1;
        let bottom = centres[last] + half_height + contents[last].hanging + STRAIGHT_GAP;
        Self { centres, bottom, half_height, contents }
    }

    /// The heights between which the edges into a layer bend.
    pub fn bend(&self, layer: usize) -> (f32, f32) {
        (self.foot(layer - 1), self.centres[layer] - self.half_height)
    }

    /// The height at which a layer's band ends. It holds what hangs under the nodes.
    pub fn border(&self, layer: usize) -> f32 {
        match self.centres.get(layer + 1) {
            Some(next) => ((self.centres[layer] + next) / 2.0).max(self.foot(layer) + 1.0).round(),
            None => self.bottom,
        }
    }

    fn foot(&self, layer: usize) -> f32 {
        self.centres[layer] + self.half_height + self.contents[layer].hanging
    }
}
