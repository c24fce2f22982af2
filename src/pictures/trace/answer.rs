//! A's digits in one row, the output in a second, and the target in a line below.
//!
//! If each digit belongs to one output, an arrow joins the two. The lowest digit prints first, so
//! the output row then reads from right to left. Otherwise it reads from left to right.

use std::ops::Range;

use super::prose;
use super::run::{TracedRun, bit, octal_digits};
use crate::look::ResolvedLook;
use crate::page::sizes::{EMPHASIS, LABEL, SMALL};
use crate::page::{Callout, Hotspot, PageBuilder, PageOptions, Room};
use crate::scene::{Item, arrow};

/// The least and greatest distance from one cell to the next, in points.
const PITCH: Range<f32> = 15.0..56.0;
/// Line heights, in ems.
const LABEL_LINE: f32 = 1.9;
const TARGET_LINE: f32 = 1.5;
const TARGET_SIZE: f32 = 22.0;
const BETWEEN_ROWS: f32 = 26.0;
const GAP: f32 = 8.0;
/// A mark needs at least this width for its words.
const NARROWEST_MARK: f32 = 64.0;

pub struct AnswerStrip<'a> {
    run: &'a TracedRun,
    look: &'a ResolvedLook,
    options: &'a PageOptions,
    room: Room,
    /// The cells of A and of the output, from left to right. An empty one is not drawn.
    rows: [Vec<String>; 2],
    /// Whether each output is under the digit that it belongs to.
    is_paired: bool,
    /// How many numbers are printed.
    printed: usize,
    pitch: f32,
    cell_height: f32,
    /// The marks above A and those below the output.
    marks: [Vec<PlacedMark<'a>>; 2],
}

struct PlacedMark<'a> {
    callout: Callout<'a>,
    column: usize,
    /// The horizontal span that it must stay within.
    span: Range<f32>,
}

impl<'a> AnswerStrip<'a> {
    pub fn new<'p: 'a>(run: &'a TracedRun, page: &mut PageBuilder<'p>) -> Self {
        let (look, options, room) = (page.look, page.options, page.room());
        let prints_one_a_pass = run.last_pass().printed.len() == 1 && run.output.is_some();
        let pairing = run.trace.stride.zip(run.lag()).filter(|_| prints_one_a_pass);
        let target = run.target.as_slice();
        let output =
            if options.no_answer { target } else { run.output.as_deref().unwrap_or_default() };
        let mut a: Vec<String> = match pairing {
            None if options.no_answer => vec!["?".into()],
            Some(_) if options.no_answer => vec!["?".into(); target.len()],
            None | Some((3, _)) => octal_digits(&run.a).iter().rev().map(u8::to_string).collect(),
            Some((bits, _)) => binary_groups(run, bits, output.len()),
        };
        let mut printed: Vec<String> = output.iter().map(u8::to_string).collect();
        if let Some((_, lag)) = pairing {
            printed.reverse();
            a.splice(0..0, vec![String::new(); lag as usize]);
        }
        let mut rows = [a, printed];

        let narrowest =
            (look.mono_bold(SMALL).widest(rows.iter().flatten()) + 6.0).max(PITCH.start);
        let most = ((room.width / narrowest) as usize).max(2);
        for row in rows.iter_mut().filter(|row| row.len() > most) {
            row.truncate(most - 1);
            row.push("…".into());
        }
        let columns = rows[0].len().max(rows[1].len());
        let pitch = (room.width / columns as f32).min(PITCH.end.max(narrowest));
        let mut strip = Self {
            run,
            look,
            options,
            room,
            rows,
            is_paired: pairing.is_some(),
            printed: output.len(),
            pitch,
            cell_height: 0.0,
            marks: Default::default(),
        };
        strip.place_marks(page);
        // `cell_height` is still 0, so `items` measures the height of everything but the two rows of cells.
        let free = (room.max_height() - strip.items().1) / 2.0 - 0.1;
        let wanted = if room.height.is_some() { 1.5 * pitch } else { (1.1 * pitch).min(46.0) };
        strip.cell_height = wanted.max(30.0).min(free).max(20.0).floor();
        if let Some(mark) = options.marks.last().filter(|_| free < strip.cell_height) {
            page.unplaced(mark, "the page is not tall enough for it");
        }
        strip
    }

    /// Marks go alternately below and above the rows. Each may extend halfway to its neighbours on the same side.
    fn place_marks(&mut self, page: &mut PageBuilder) {
        let mut marks = Vec::new();
        for mark in &self.options.marks {
            match self.column_of(mark.number()) {
                Some(column) => marks.push((column, mark)),
                None => page.unplaced(mark, "no column shows that pass"),
            }
        }
        marks.sort_by_key(|&(column, _)| column);
        for (index, &(column, mark)) in marks.iter().enumerate() {
            let halfway = |other: usize| Some(self.x(column).midpoint(self.x(marks.get(other)?.0)));
            let left = index.checked_sub(2).and_then(halfway).unwrap_or(self.room.left - 1.0);
            let right = halfway(index + 2).unwrap_or(self.room.right() + 1.0);
            let span = left + 2.0..right - 2.0;
            if span.end - span.start < NARROWEST_MARK {
                return page.unplaced(mark, "it is too close to the other marks");
            }
            let callout = Callout::new(mark, self.look, span.end - span.start);
            self.marks[1 - index % 2].push(PlacedMark { callout, column, span });
        }
    }

    /// The items, and their height.
    pub fn items(&self) -> (Vec<Item>, f32) {
        let inks = &self.look.inks;
        let mut items: Vec<_> = (0..2).flat_map(|row| self.cells(row)).collect();
        let has_number = |text: &String| !text.is_empty() && text != "…";
        for (column, (digit, output)) in self.rows[0].iter().zip(&self.rows[1]).enumerate() {
            if self.is_paired && has_number(digit) && has_number(output) {
                let (x, y) = (self.x(column), self.top_of(1));
                items.extend(arrow(&[(x, y - BETWEEN_ROWS + 6.0), (x, y - 6.0)], inks.line));
            }
        }
        let bottom = self.top_of(1) + self.cell_height;
        for (side, marks) in self.marks.iter().enumerate() {
            for PlacedMark { callout, column, span } in marks {
                let edge = [self.top_of(0), bottom][side];
                let top = [edge - GAP - callout.height, edge + GAP][side];
                items.extend(callout.below((self.x(*column), edge), top, span.clone()));
            }
        }
        let mut y = bottom + self.marks_height(1);
        if !self.options.bare {
            y = self.add_labels(&mut items, y);
        }
        (items, y + 1.0 - self.room.top)
    }

    /// Adds the label over A, then the output's label and the target from `top` down. Returns the bottom y.
    fn add_labels(&self, items: &mut Vec<Item>, top: f32) -> f32 {
        let (inks, Room { left, width, .. }) = (&self.look.inks, self.room);
        let (size, line) = (self.label_size(), self.label_size() * LABEL_LINE);
        let font = self.look.sans(size);
        let is_binary = self.is_paired && self.run.trace.stride != Some(3);
        let name = if is_binary { "A in binary" } else { "A in octal" };
        items.push(Item::text(name, font, (left, self.room.top + line / 2.0), inks.muted));

        let y = top + line / 2.0 + 2.0;
        let name = match self.run.output {
            None if !self.options.no_answer => "the program does not halt",
            _ if !self.is_paired => "output",
            _ if self.run.trace.stride == Some(1) => "output for each bit",
            _ if is_binary => "output for each group",
            _ => "output for each digit",
        };
        items.push(Item::text(name, font, (left, y), inks.muted));
        let order = "printed in this order";
        let end = self.x(self.rows[1].len().max(1) - 1) + self.cell_width() / 2.0;
        let (tail, tip) = (end - font.width(order) - GAP, left + font.width(name) + 2.0 * GAP);
        if self.is_paired && tail - tip >= 2.0 * GAP {
            items.push(Item::text_to(order, font, (end, y), inks.muted));
            items.extend(arrow(&[(tail, y), (tip.max(tail - 120.0), y)], inks.line));
        }

        let y = top + 1.5 * line + 1.5 * GAP;
        items.push(Item::text(&self.verdict(), self.look.sans_bold(size), (left, y), inks.text));
        let target = prose::cut_short(&self.run.target.to_string(), 39);
        let size = (width / self.look.mono_bold(1.0).width(&target)).floor().min(TARGET_SIZE);
        let y = y + line / 2.0 + size * TARGET_LINE / 2.0;
        items.push(Item::text(&target, self.look.mono_bold(size), (left, y), inks.text));
        y + size / 2.0
    }

    /// The line that introduces the target.
    fn verdict(&self) -> String {
        let goal = prose::goal_name(self.run);
        let long = format!("Read from right to left, the output is {goal}:");
        let fits = self.look.sans_bold(self.label_size()).width(&long) <= self.room.width;
        match self.is_paired {
            _ if !self.options.no_answer && !self.run.prints_target() => {
                format!("That is not {goal}:")
            }
            true if fits => long,
            true => format!("Right to left, that is {goal}:"),
            false => format!("That is {goal}:"),
        }
    }

    /// A hotspot for each pass's column, named by the pass's number.
    pub fn hotspots(&self) -> Vec<Hotspot> {
        let mut hotspots = Vec::new();
        for pass in self.run.trace.passes.iter().filter(|_| !self.options.no_answer) {
            let Some(column) = self.column_of(pass.number) else { continue };
            let corner = (self.x(column) - self.pitch / 2.0, self.top_of(0));
            let size = (self.pitch, 2.0 * self.cell_height + BETWEEN_ROWS);
            let name = pass.number.to_string();
            hotspots.push(Hotspot::new(corner, size, &name, prose::details(pass)));
        }
        hotspots
    }

    /// The caption, which is also in the alt text.
    pub fn description(&self) -> String {
        let rows = if self.is_paired {
            "A’s digits, over the output for each. The output reads from right to left."
        } else {
            "A’s octal digits, over the program’s output."
        };
        if self.options.no_answer {
            return format!("{rows} It must be {}.", prose::target(self.run));
        }
        format!("{rows} {}", prose::outcome(self.run))
    }

    fn cells(&self, row: usize) -> Vec<Item> {
        let inks = &self.look.inks;
        let is_answer = self.run.prints_target() && !self.options.no_answer;
        let fill = [if is_answer { inks.accent } else { inks.tint(inks.accent) }, inks.band][row];
        let (width, height) = (self.cell_width(), self.cell_height);
        let mut items = Vec::new();
        for (column, text) in self.rows[row].iter().enumerate().filter(|(_, it)| !it.is_empty()) {
            let middle = (self.x(column), self.top_of(row) + height / 2.0);
            let fitting = (width - 3.0) / self.look.mono_bold(1.0).width(text);
            let size = (0.62 * height).min(0.8 * width).min(fitting).max(SMALL);
            items.push(Item::rounded(middle, (width, height), 4.0, fill));
            items.push(Item::label(text, self.look.mono_bold(size), middle, inks.on(fill)));
        }
        items
    }

    /// The column that shows a pass's output, if there is one.
    fn column_of(&self, pass: u64) -> Option<usize> {
        let column = (self.printed as u64).checked_sub(pass).filter(|_| self.is_paired)? as usize;
        self.rows[1].get(column).is_some_and(|text| text != "…").then_some(column)
    }

    /// Labels are larger on a card or a square, which is often shown small.
    fn label_size(&self) -> f32 {
        if self.room.height.is_some() { EMPHASIS + 1.0 } else { LABEL }
    }

    fn marks_height(&self, side: usize) -> f32 {
        self.marks[side].iter().map(|mark| mark.callout.height + GAP + 1.0).fold(0.0, f32::max)
    }

    fn cell_width(&self) -> f32 {
        self.pitch - (0.1 * self.pitch).min(4.0)
    }

    /// The middle of a column.
    fn x(&self, column: usize) -> f32 {
        self.room.left + column as f32 * self.pitch + self.cell_width() / 2.0
    }

    fn top_of(&self, row: usize) -> f32 {
        let label = if self.options.bare { 0.0 } else { self.label_size() * LABEL_LINE };
        let above = label + self.marks_height(0);
        self.room.top + above + row as f32 * (self.cell_height + BETWEEN_ROWS)
    }
}

/// A in binary, from the top, split into `groups` groups of `bits` bits.
fn binary_groups(run: &TracedRun, bits: usize, groups: usize) -> Vec<String> {
    let digits = octal_digits(&run.a);
    let group = |group: usize| {
        let places = (group * bits..(group + 1) * bits).rev();
        let text: String = places.map(|place| bit(&digits, place as u64).to_string()).collect();
        prose::cut_short(&text, 9)
    };
    (0..groups).rev().map(group).collect()
}
