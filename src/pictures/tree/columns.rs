//! The bands behind a tree's rows, and the columns beside them: each row's place in A, what it must
//! print, and how many matches it has.

use std::ops::Range;

use super::labels::{self, MAX_PRINTED, ordinal};
use super::pen::TreePen;
use super::rows::Rows;
use super::view::TreeView;
use crate::look::ResolvedLook;
use crate::page::sizes::{EMPHASIS, SMALL};
use crate::page::{PageBuilder, Room};
use crate::scene::{Item, Line, Point};

/// The space between columns, and between them and the tree.
const GUTTER: f32 = 5.0;
const BAND_RADIUS: f32 = 6.0;
const HEADING_LINE: f32 = 13.0;
/// In a sideways tree the outputs stand in a strip along the top: its height, and their type size.
const STRIP_HEIGHT: f32 = 30.0;
const STRIP_TEXT: f32 = 17.0;

const PLACE_HEADING: [&str; 2] = ["digit", "of A"];
const PRINT_HEADING: [&str; 2] = ["must", "print"];
const COUNT_HEADING: [&str; 2] = ["matches", "per row"];

pub(super) struct Columns {
    room: Room,
    /// For each row below the top node: its place in A, and what it must print.
    places: Vec<String>,
    outputs: Vec<String>,
    /// The centres of the columns that are drawn.
    place_x: f32,
    print_x: Option<f32>,
    count_x: Option<f32>,
    /// The left end of the outputs. A merged row's list runs on from there into the tree's area.
    outputs_start: f32,
    /// The part of the room that is left for the tree, measured along its rows.
    pub across: Range<f32>,
}

impl Columns {
    pub fn new(view: &TreeView, page: &PageBuilder, room: Room) -> Self {
        let (look, must_print) = (page.look, view.record.search.must_print());
        let (mut places, mut outputs) = (Vec::new(), Vec::new());
        for row in &view.rows[1..] {
            places.push(match row.len() {
                1 => ordinal(row.end),
                _ if page.is_narrow() => format!("{}–{}", row.start + 1, row.end),
                _ => format!("{}–{}", ordinal(row.start + 1), ordinal(row.end)),
            });
            let numbers = must_print[row.clone()].concat();
            let listed = labels::list(&numbers, MAX_PRINTED * row.len());
            outputs.push(if numbers.is_empty() { "–".into() } else { listed });
        }
        let is_solver_path = view.record.is_solver_path();
        let has_outputs = !is_solver_path && outputs.iter().any(|text| text != "–");
        let has_counts = !page.is_narrow()
            && !view.is_lone_path
            && !is_solver_path
            && !view.options.first
            && room.height.is_none();

        let gap = if page.is_narrow() { GUTTER } else { 2.0 * GUTTER };
        let small = |text: &str| look.sans(SMALL).width(text) + gap;
        let heading = |lines: [&str; 2]| small(lines[0]).max(small(lines[1]));
        let place_width = places.iter().map(|it| small(it)).fold(heading(PLACE_HEADING), f32::max);
        let unmerged = outputs.iter().zip(&view.rows[1..]).filter(|(_, row)| row.len() == 1);
        let font = look.mono_bold(EMPHASIS);
        let widest = font.widest(unmerged.map(|(text, _)| text)).max(font.width("0"));
        let print_width =
            if has_outputs { heading(PRINT_HEADING).max(widest + GUTTER) } else { 0.0 };
        let count_width = if has_counts { heading(COUNT_HEADING) } else { 0.0 };

        let (place_end, right) = (room.left + place_width + GUTTER / 2.0, room.right());
        let across = match room.height.filter(|_| view.is_sideways()) {
            Some(height) if has_outputs => room.top + STRIP_HEIGHT..room.top + height,
            Some(height) => room.top..room.top + height,
            None => place_end + print_width..right - count_width - GUTTER / 2.0,
        };
        Self {
            room,
            places,
            outputs,
            place_x: place_end - place_width / 2.0,
            print_x: has_outputs.then_some(place_end + print_width / 2.0),
            count_x: has_counts.then_some(right - count_width / 2.0),
            outputs_start: place_end + (print_width - widest) / 2.0,
            across,
        }
    }

    /// How far a merged row's outputs reach into the tree's area.
    pub fn overhang(&self, row: usize, look: &ResolvedLook) -> f32 {
        let width = look.mono_bold(EMPHASIS).width(&self.outputs[row - 1]);
        (self.outputs_start + width + 2.0 * GUTTER - self.across.start).max(0.0)
    }

    /// Draws the bands, the columns on the left, and the headings of all columns.
    pub fn items(&self, rows: &Rows, pen: &TreePen) -> Vec<Item> {
        let TreePen { look, inks, sizes, .. } = *pen;
        let (start, end) = match sizes.is_sideways {
            true => (self.room.top, self.across.end),
            false => (self.room.left, self.room.right()),
        };
        let mut items = Vec::new();
        for (index, (place, output)) in self.places.iter().zip(&self.outputs).enumerate() {
            let (top, y, bottom) =
                (rows.border(index), rows.centre(index + 1), rows.border(index + 1));
            if pen.is_transparent {
                let rule = [(start, top), (end, top)].map(|it| sizes.transposed(it));
                items.push(Item::polyline(&rule, Line::solid(0.5), inks.faint));
            } else if index % 2 == 0 {
                let centre = sizes.transposed(((start + end) / 2.0, (top + bottom) / 2.0));
                let size = sizes.transposed((end - start, bottom - top));
                items.push(Item::rounded(centre, size, BAND_RADIUS, inks.band));
            }
            let output = if sizes.is_sideways {
                let at = (y, start + STRIP_HEIGHT / 2.0);
                Item::label(output, look.mono_bold(STRIP_TEXT), at, inks.text)
            } else {
                items.push(Item::label(place, look.sans(SMALL), (self.place_x, y), inks.muted));
                Item::text(output, look.mono_bold(EMPHASIS), (self.outputs_start, y), inks.text)
            };
            items.extend(self.print_x.map(|_| output));
        }
        if self.places.is_empty() {
            return items;
        }
        let (mut headings, mut foot) = (Vec::new(), rows.border(0));
        if sizes.is_sideways {
            // The strip of outputs has its heading above the root.
            let x = rows.border(0) - look.sans(SMALL).widest(PRINT_HEADING) / 2.0 - GUTTER / 2.0;
            headings.extend(self.print_x.map(|_| (x, PRINT_HEADING)));
            foot = start + STRIP_HEIGHT / 2.0 + 1.2 * HEADING_LINE;
        } else {
            headings.push((self.place_x, PLACE_HEADING));
            headings.extend(self.print_x.map(|x| (x, PRINT_HEADING)));
            headings.extend(self.count_x.map(|x| (x, COUNT_HEADING)));
        }
        for (x, lines) in headings {
            for (line, lines_above) in lines.iter().zip([1.7, 0.7]) {
                let y = foot - lines_above * HEADING_LINE;
                items.push(Item::label(line, look.sans(SMALL), (x, y), inks.muted));
            }
        }
        items
    }

    pub fn counts(&self, view: &TreeView, rows: &Rows) -> MatchCounts {
        let Some(x) = self.count_x else { return MatchCounts(Vec::new()) };
        let mut by_depth = vec![Vec::new(); view.offset + view.layers + 1];
        for index in view.record.below(view.top) {
            let candidate = &view.record.candidates[index];
            if let Some(matches) =
                by_depth.get_mut(candidate.depth()).filter(|_| candidate.matched())
            {
                matches.push(index as u32);
            }
        }
        let count =
            |row: usize| ((x, rows.centre(row)), std::mem::take(&mut by_depth[view.rows[row].end]));
        MatchCounts((1..view.rows.len()).map(count).collect())
    }
}

/// For each row, where its count is drawn, and the indices of all its matches.
#[derive(Clone)]
pub(super) struct MatchCounts(Vec<(Point, Vec<u32>)>);

impl MatchCounts {
    /// Draws the number of matches that each row has after this many `tries`.
    pub fn items(&self, look: &ResolvedLook, tries: usize) -> Vec<Item> {
        let item = |(at, matches): &(Point, Vec<u32>)| {
            let text = match matches.partition_point(|&index| (index as usize) < tries) {
                count @ ..10_000 => count.to_string(),
                count @ 10_000..1_000_000 => format!("{}k", count / 1000),
                count => format!("{}M", count / 1_000_000),
            };
            Item::label(&text, look.mono(SMALL), *at, look.inks.muted)
        };
        self.0.iter().map(item).collect()
    }
}
