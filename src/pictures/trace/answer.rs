//! One strip of A's digits, over the number that each makes the program print, and over the target.
//!
//! The top digit decides the last number, so the two lists run backwards. Where no digit belongs to
//! one number, they run forwards, and nothing joins them to A.

use tiny_skia::Rect;

use super::prose;
use super::run::{TracedRun, octal_digits};
use super::staircase::arrow;
use crate::color::Rgb;
use crate::look::ResolvedLook;
use crate::page::sizes::{EMPHASIS, LABEL, SMALL};
use crate::page::{Callout, Hotspot, Mark, PageOptions, Room};
use crate::scene::Item;

/// From one cell to the next, in points.
const NARROWEST: f32 = 15.0;
const WIDEST: f32 = 56.0;
const LABEL_LINE: f32 = 22.0;
/// Between two rows, for an arrow or an equals sign.
const BETWEEN_ROWS: f32 = 22.0;
const ABOVE_MARK: f32 = 8.0;
/// The most marks on a page of fixed height.
const MARKS_ON_A_CARD: usize = 1;

pub struct AnswerStrip<'a> {
    run: &'a TracedRun,
    look: &'a ResolvedLook,
    options: &'a PageOptions,
    room: Room,
    /// A, the output and the target, from left to right. Each is cut short where it must be.
    rows: [Vec<String>; 3],
    /// The bits in each cell of A, if each belongs to one number of the output.
    stride: Option<usize>,
    /// How many numbers are printed.
    printed: usize,
    pitch: f32,
    cell_height: f32,
}

impl<'a> AnswerStrip<'a> {
    pub fn new(
        run: &'a TracedRun,
        room: Room,
        look: &'a ResolvedLook,
        options: &'a PageOptions,
    ) -> Self {
        let stride =
            run.trace.stride.filter(|_| run.last_pass().printed.len() == 1 && run.output.is_some());
        let target = run.target.as_slice();
        let output =
            if options.no_answer { target } else { run.output.as_deref().unwrap_or_default() };
        let a = match stride {
            _ if options.no_answer => {
                vec!["?".into(); if stride.is_some() { target.len() } else { 1 }]
            }
            None | Some(3) => octal_digits(&run.a).iter().rev().map(u8::to_string).collect(),
            Some(bits) => binary_groups(run, bits, output.len()),
        };
        let numbers = |list: &[u8]| match stride {
            Some(_) => list.iter().rev().map(u8::to_string).collect(),
            None => list.iter().map(u8::to_string).collect(),
        };
        let mut rows: [Vec<String>; 3] = [a, numbers(output), numbers(target)];

        let longest = rows.iter().flatten().map(|text| look.mono_bold(SMALL).width(text));
        let narrowest = (longest.fold(0.0, f32::max) + 6.0).max(NARROWEST);
        let most = ((room.width / narrowest) as usize).max(2);
        for row in rows.iter_mut().filter(|row| row.len() > most) {
            row.truncate(most - 1);
            row.push("…".into());
        }
        let count = rows.iter().map(Vec::len).max().unwrap_or(0).max(1);
        let pitch = (room.width / count as f32).min(WIDEST.max(narrowest));
        let mut strip = Self {
            run,
            look,
            options,
            room,
            rows,
            stride,
            printed: output.len(),
            pitch,
            cell_height: 0.0,
        };
        strip.cell_height = match room.height {
            Some(height) => {
                ((height - strip.items().1) / 3.0 - 0.1).floor().clamp(24.0, 1.6 * pitch.max(20.0))
            }
            None => (1.1 * pitch).clamp(30.0, 46.0),
        };
        strip
    }

    /// The items, and their height.
    pub fn items(&self) -> (Vec<Item>, f32) {
        let (inks, room) = (&self.look.inks, self.room);
        let [a, output, target] = &self.rows;
        let is_answer = self.run.prints_target() && !self.options.no_answer;
        let fills =
            [if is_answer { inks.accent } else { inks.tint(inks.accent) }, inks.band, inks.band];
        let mut items = Vec::new();
        for (row, (texts, fill)) in self.rows.iter().zip(fills).enumerate() {
            items.extend(
                texts
                    .iter()
                    .enumerate()
                    .flat_map(|(place, text)| self.cell(text, row, place, fill)),
            );
            if !self.options.bare {
                let font = self.look.sans(if room.height.is_some() { EMPHASIS } else { LABEL });
                let wordings = self.label(row);
                let words = wordings
                    .iter()
                    .find(|words| font.width(words) <= room.width)
                    .unwrap_or(&wordings[1]);
                let start = (room.left, self.top_of(row) - LABEL_LINE / 2.0);
                items.push(Item::text(words, font, start, inks.muted));
            }
        }
        let under = |row: usize| self.top_of(row) + self.cell_height + BETWEEN_ROWS / 2.0;
        let is_number = |text: &&String| *text != "…";
        for place in (0..a.iter().filter(is_number).count().min(output.len()))
            .filter(|_| self.stride.is_some())
        {
            items.extend(arrow(
                (self.x(place), under(0) - 6.0),
                (self.x(place), under(0) + 7.0),
                inks.line,
            ));
        }
        for (place, (printed, wanted)) in
            output.iter().filter(is_number).zip(target.iter().filter(is_number)).enumerate()
        {
            let (sign, ink) =
                if printed == wanted { ("=", inks.second) } else { ("≠", inks.accent) };
            items.push(Item::label(
                sign,
                self.look.mono_bold(EMPHASIS),
                (self.x(place), under(1)),
                ink,
            ));
        }

        let mut bottom = self.top_of(2) + self.cell_height;
        let mut callouts = Vec::new();
        for (mark, place) in self.placed_marks() {
            let callout = Callout::new(mark, self.look, room.width - 2.0);
            let target = (self.x(place), self.top_of(2) + self.cell_height);
            let across = room.left..room.left + room.width;
            // The line to a lower mark runs behind those above it.
            callouts.splice(0..0, callout.below(target, bottom + ABOVE_MARK, across));
            bottom += ABOVE_MARK + callout.height;
        }
        items.extend(callouts);
        (items, bottom + 1.0 - room.top)
    }

    /// The marks that are not drawn, with the reason.
    pub fn unplaced(&self) -> Vec<(&'a Mark, &'static str)> {
        let placed = self.placed_marks();
        let left_over = self
            .options
            .marks
            .iter()
            .filter(|&mark| placed.iter().all(|(other, _)| !std::ptr::eq(mark, *other)));
        let why = |mark: &Mark| match self.place_of(mark.number()) {
            Some(_) => "a card or a square has room for only one",
            None => "no column of the strip is that pass",
        };
        left_over.map(|mark| (mark, why(mark))).collect()
    }

    /// A column for each pass, named by its number.
    pub fn hotspots(&self) -> Vec<Hotspot> {
        let mut hotspots = Vec::new();
        for pass in self.run.trace.passes.iter().filter(|_| !self.options.no_answer) {
            let Some(place) = self.place_of(pass.number) else { continue };
            let (left, bottom) =
                (self.x(place) - self.pitch / 2.0, self.top_of(2) + self.cell_height);
            let bounds = Rect::from_ltrb(left, self.top_of(0), left + self.pitch, bottom);
            let bounds = bounds.expect("a column has a size");
            hotspots.push(Hotspot::new(bounds, pass.number.to_string(), prose::details(pass)));
        }
        hotspots
    }

    /// For the caption and the alt text.
    pub fn description(&self) -> String {
        let goal = prose::target(self.run);
        let mut text = match self.stride {
            Some(_) => format!(
                "A’s digits, each over the number that it makes the program print. The top one \
                 decides the last number, so the output and the goal, {goal}, read backwards."
            ),
            None => format!("A’s octal digits, over what the program prints and the goal, {goal}."),
        };
        if !self.options.no_answer {
            text = format!("{text} {}", prose::outcome(self.run));
        }
        text
    }

    /// A long and a short wording for a row.
    fn label(&self, row: usize) -> [String; 2] {
        let goal = if self.run.is_quine() { "the program" } else { "the goal" };
        let list = prose::cut_short(&self.run.target.to_string(), 49);
        match (row, self.stride) {
            (0, None | Some(3)) => ["A in octal, from its top digit".into(), "A in octal".into()],
            (0, Some(_)) => ["A in binary, from its top bit".into(), "A in binary".into()],
            (1, _) if self.rows[1].is_empty() && self.run.output.is_none() => {
                ["the program does not halt".into(), String::new()]
            }
            (1, Some(_)) => [
                "what the pass that drops each prints, last pass first".into(),
                "what each prints, last first".into(),
            ],
            (1, None) => ["what the program prints".into(), "it prints".into()],
            (_, Some(_)) => [format!("{goal}, {list}, backwards"), format!("{goal}, backwards")],
            (_, None) => [goal.into(), goal.into()],
        }
    }

    fn cell(&self, text: &str, row: usize, place: usize, fill: Rgb) -> [Item; 2] {
        let middle = (self.x(place), self.top_of(row) + self.cell_height / 2.0);
        let width = self.pitch - self.gap();
        let fitting = SMALL * (width - 3.0) / self.look.mono_bold(SMALL).width(text);
        let size = (0.62 * self.cell_height).min(0.8 * width).min(fitting).max(SMALL);
        let number = Item::label(text, self.look.mono_bold(size), middle, self.look.inks.on(fill));
        [Item::rounded(middle, (width, self.cell_height), 4.0, fill), number]
    }

    fn placed_marks(&self) -> Vec<(&'a Mark, usize)> {
        let most = if self.room.height.is_some() { MARKS_ON_A_CARD } else { usize::MAX };
        let marks = self.options.marks.iter();
        marks.filter_map(|mark| Some((mark, self.place_of(mark.number())?))).take(most).collect()
    }

    /// The column of a pass, if the strip has one for each and shows this one.
    fn place_of(&self, pass: u64) -> Option<usize> {
        let place = (self.printed as u64)
            .checked_sub(pass)
            .filter(|_| pass > 0 && self.stride.is_some())?;
        self.rows[1].get(place as usize).filter(|text| *text != "…").map(|_| place as usize)
    }

    fn gap(&self) -> f32 {
        (0.1 * self.pitch).min(4.0)
    }

    fn x(&self, place: usize) -> f32 {
        self.room.left + place as f32 * self.pitch + (self.pitch - self.gap()) / 2.0
    }

    fn top_of(&self, row: usize) -> f32 {
        let label = if self.options.bare { 0.0 } else { LABEL_LINE };
        self.room.top + label + row as f32 * (self.cell_height + BETWEEN_ROWS + label)
    }
}

/// A in so many `groups` of `bits` each, from the top.
fn binary_groups(run: &TracedRun, bits: usize, groups: usize) -> Vec<String> {
    let digits = octal_digits(&run.a);
    let bit = |place: usize| digits.get(place / 3).map_or(0, |digit| (digit >> (place % 3)) & 1);
    let group = |group: usize| {
        (group * bits..(group + 1) * bits).rev().map(|place| bit(place).to_string()).collect()
    };
    (0..groups).rev().map(group).map(|text: String| prose::cut_short(&text, 9)).collect()
}
