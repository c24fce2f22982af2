//! The moving drawing: the instruction that has just run, the registers after it, and the output so far.
//!
//! What changes at every step is thin or faint, since a large highlight would strobe at high speeds.

use octoviz_sim::computer::Instruction;

use super::prose;
use super::run::TracedRun;
use super::script::{MachineState, Script};
use crate::look::ResolvedLook;
use crate::page::sizes::{EMPHASIS, LABEL, SMALL};
use crate::page::{Callout, Mark, Motion, PageOptions, Room};
use crate::scene::{Item, Line, Placement, Point};

/// A room this wide has the registers beside the program, and no drawing is wider than the second.
const SIDE_BY_SIDE: f32 = 660.0;
const WIDEST: f32 = 860.0;
const PROGRAM_WIDTH: f32 = 276.0;
const GUTTER: f32 = 16.0;
/// The line above each part, which names it.
const LABEL_HEIGHT: f32 = 24.0;
const INSTRUCTION_HEIGHT: f32 = 21.0;
/// A longer program is shown a page at a time.
const MAX_INSTRUCTIONS: usize = 12;
const REGISTER_HEIGHT: f32 = 42.0;
const REGISTER_GAP: f32 = 6.0;
/// The width for a register's name, and the space at the ends of a row.
const NAME_WIDTH: f32 = 20.0;
const PADDING: f32 = 7.0;
/// From one octal digit to the next, at the least and the most. With its three bits under it and a
/// clear gap, a digit needs `WITH_BITS`. If not all can have that, only the last few show their bits.
const DIGIT_PITCH: (f32, f32) = (13.0, 36.0);
const WITH_BITS: f32 = 26.0;
const FEW_DIGITS: usize = 4;
const OUTPUT_PITCH: (f32, f32) = (20.0, 44.0);
const OUTPUT_HEIGHT: f32 = 34.0;
const RADIUS: f32 = 4.0;
const ABOVE_MARK: f32 = 8.0;

/// The place of one of the three parts, below its label.
#[derive(Clone, Copy)]
struct Section {
    left: f32,
    top: f32,
    width: f32,
}

/// CellRow of one width along a line.
#[derive(Clone, Copy)]
struct CellRow {
    count: usize,
    pitch: f32,
}

pub struct RunningMachine {
    script: Script,
    look: ResolvedLook,
    numbers: Vec<u8>,
    instructions: Vec<Instruction>,
    top: f32,
    program: Section,
    registers: Section,
    output: Section,
    /// The digits of a register that have their bits under them, and the rest.
    low_digits: CellRow,
    high_digits: CellRow,
    output_cells: CellRow,
    /// The instructions on one page of the program.
    page_length: usize,
    output_label: String,
    /// The first mark of each pass that is shown, and the height that is kept for them.
    marks: Vec<Mark>,
    marks_height: f32,
    /// How the page has moved the drawing.
    pub placement: Placement,
}

impl CellRow {
    /// As many of those `wanted` as fit.
    fn new(wanted: usize, width: f32, (tightest, widest): (f32, f32)) -> Self {
        let count = wanted.min((width / tightest) as usize).max(1);
        Self { count, pitch: (width / count as f32).min(widest) }
    }
}

impl RunningMachine {
    pub fn new(
        run: &TracedRun,
        script: Script,
        room: Room,
        look: &ResolvedLook,
        options: &PageOptions,
    ) -> Self {
        let listing = run.computer.worked_listing();
        let instructions: Vec<_> = listing.into_iter().map(|line| line.instruction).collect();
        let width = room.width.min(WIDEST);
        let mut marks: Vec<Mark> = Vec::new();
        for mark in &options.marks {
            let is_shown = script
                .frames
                .iter()
                .any(|frame| script.states[frame.state].pass == Some(mark.number()));
            if is_shown && marks.iter().all(|other| other.number() != mark.number()) {
                marks.push(mark.clone());
            }
        }
        let heights =
            marks.iter().map(|mark| ABOVE_MARK + Callout::new(mark, look, width).height + 1.0);
        let marks_height = heights.fold(0.0, f32::max);
        let registers_height = 3.0 * REGISTER_HEIGHT + 2.0 * REGISTER_GAP;
        let others = 3.0 * LABEL_HEIGHT + GUTTER + registers_height + OUTPUT_HEIGHT + marks_height;
        let fitting = room
            .height
            .map_or(usize::MAX, |height| ((height - others) / INSTRUCTION_HEIGHT) as usize);
        let lines = instructions.len().min(fitting.clamp(2, MAX_INSTRUCTIONS + 1));
        // Under a page of a long program, a line says how many more there are.
        let page_length = if lines < instructions.len() { lines - 1 } else { lines.max(1) };
        let output_label = match prose::goal(run).get(1) {
            Some(goal) => format!("Output ({goal})"),
            None if script.output.is_empty() => "Output: none".into(),
            None => "Output".into(),
        };
        let whole = Section { left: room.left, top: room.top + LABEL_HEIGHT, width };
        let below = |part: Section, height: f32| part.top + height + GUTTER / 2.0 + LABEL_HEIGHT;
        let below_program = below(whole, lines as f32 * INSTRUCTION_HEIGHT);
        let (program, registers) = if width >= SIDE_BY_SIDE {
            let beside = PROGRAM_WIDTH + GUTTER;
            (
                Section { width: PROGRAM_WIDTH, ..whole },
                Section { left: whole.left + beside, width: width - beside, ..whole },
            )
        } else {
            (whole, Section { top: below_program, ..whole })
        };
        let below_registers = below(registers, registers_height);
        let output = Section { top: below_program.max(below_registers), ..whole };

        let lengths = script.states.iter().flat_map(|state| state.registers.iter().map(Vec::len));
        let longest = lengths.max().unwrap_or(0);
        let for_digits = registers.width - NAME_WIDTH - PADDING;
        let with_bits = if longest as f32 * WITH_BITS <= for_digits { longest } else { FEW_DIGITS };
        let for_others = for_digits - with_bits as f32 * WITH_BITS;
        Self {
            low_digits: CellRow::new(
                with_bits,
                if with_bits == longest { for_digits } else { for_digits - for_others },
                DIGIT_PITCH,
            ),
            high_digits: CellRow::new(longest - with_bits, for_others, DIGIT_PITCH),
            output_cells: CellRow::new(script.output.len(), width, OUTPUT_PITCH),
            script,
            look: look.clone(),
            numbers: run.computer.program().as_slice().into(),
            instructions,
            top: room.top,
            program,
            registers,
            output,
            page_length,
            output_label,
            marks,
            marks_height,
            placement: Placement::IDENTITY,
        }
    }

    /// Those of the writer's `marks` that are never drawn, with the reason.
    pub fn unplaced<'a>(&self, marks: &'a [Mark]) -> Vec<(&'a Mark, &'static str)> {
        let why = |mark: &Mark| match self.marks.iter().any(|other| other.number() == mark.number())
        {
            true => "a pass in motion has room for only one",
            false => "no frame shows that pass",
        };
        marks
            .iter()
            .filter(|mark| !self.marks.contains(mark))
            .map(|mark| (mark, why(mark)))
            .collect()
    }

    pub fn height(&self) -> f32 {
        self.output.top + OUTPUT_HEIGHT + self.marks_height - self.top
    }

    /// The names of the parts, which never change.
    pub fn labels(&self) -> Vec<Item> {
        vec![
            self.caption(self.registers, "Registers, in octal and binary"),
            self.caption(self.output, &self.output_label),
        ]
    }

    fn caption(&self, part: Section, text: &str) -> Item {
        let start = (part.left, part.top - LABEL_HEIGHT / 2.0);
        Item::text(text, self.look.sans(LABEL), start, self.look.inks.muted)
    }

    /// The page of the program that holds the latest instruction to run.
    fn program_at(&self, state: usize) -> Vec<Item> {
        let inks = self.look.inks;
        let Section { left, top, width } = self.program;
        let states = &self.script.states;
        let latest = states[..=state].iter().rev().find_map(|state| state.address);
        let place = self.instructions.iter().position(|line| Some(line.address) == latest);
        let page =
            self.instructions.chunks(self.page_length).nth(place.unwrap_or(0) / self.page_length);
        let page = page.unwrap_or_default();
        let address_width = self.numbers.len().to_string().len();
        let longest = self.instructions.iter().map(|line| line.effect.len()).max().unwrap_or(0);
        let characters = (address_width + 13 + longest) as f32;
        let fitting = SMALL * (width - PADDING) / (characters * self.look.mono(SMALL).width("0"));
        let code = self.look.mono(fitting.clamp(SMALL, LABEL));
        let at = |column: usize, y: f32| (left + PADDING + column as f32 * code.width("0"), y);

        let mut items = Vec::new();
        let mut y = top + INSTRUCTION_HEIGHT / 2.0;
        for Instruction { address, text, effect, .. } in page {
            let (quiet, mut loud) = (inks.muted, inks.text);
            if states[state].address == Some(*address) {
                let size = (width, INSTRUCTION_HEIGHT);
                items.push(Item::rounded((left + width / 2.0, y), size, RADIUS, inks.band));
                items.push(self.edge((left, y), INSTRUCTION_HEIGHT));
                loud = inks.active;
            }
            let numbers = format!("{},{}", self.numbers[*address], self.numbers[address + 1]);
            items.extend([
                Item::text(&format!("{address:>address_width$}"), code, at(0, y), quiet),
                Item::text(
                    &numbers,
                    self.look.mono_bold(code.size),
                    at(address_width + 1, y),
                    loud,
                ),
                Item::text(text, code, at(address_width + 6, y), quiet),
                Item::text(effect, code, at(address_width + 13, y), loud),
            ]);
            y += INSTRUCTION_HEIGHT;
        }
        if page.len() < self.instructions.len() {
            let more = format!("… and {} more", self.instructions.len() - page.len());
            items.push(Item::text(&more, self.look.sans(LABEL), at(0, y), inks.muted));
        }
        items
    }

    /// The stripe at the left of the instruction that has run, and of the register that it changed.
    fn edge(&self, (left, y): Point, height: f32) -> Item {
        Item::rounded((left + 1.5, y), (3.0, height), 1.5, self.look.inks.active)
    }

    /// The mark of the pass that is running, under the latest output.
    fn callout(&self, state: &MachineState) -> Vec<Item> {
        let Some(mark) = self.marks.iter().find(|mark| Some(mark.number()) == state.pass) else {
            return Vec::new();
        };
        let Section { left, top, width } = self.output;
        let last_of_pass = self.script.states.iter().rfind(|other| other.pass == state.pass);
        let printed = last_of_pass.map_or(0, |last| last.printed).clamp(1, self.output_cells.count);
        let target = (left + (printed as f32 - 0.5) * self.output_cells.pitch, top + OUTPUT_HEIGHT);
        Callout::new(mark, &self.look, width).below(
            target,
            target.1 + ABOVE_MARK,
            left..left + width,
        )
    }

    /// A register's digits, ending at the right. Those that do not fit give way to an ellipsis.
    fn register(&self, state: &MachineState, which: usize) -> Vec<Item> {
        let inks = self.look.inks;
        let Section { left, top, width } = self.registers;
        let (low, high) = (self.low_digits, self.high_digits);
        let y = top + which as f32 * (REGISTER_HEIGHT + REGISTER_GAP) + REGISTER_HEIGHT / 2.0;
        let loud = if state.changed[which] { inks.active } else { inks.text };
        let (fill, quiet) = (inks.band, inks.muted);
        let mut items = vec![
            Item::rounded((left + width / 2.0, y), (width, REGISTER_HEIGHT), RADIUS, fill),
            Item::text(
                ["A", "B", "C"][which],
                self.look.sans_bold(EMPHASIS),
                (left + PADDING, y),
                loud,
            ),
        ];
        items.extend(state.changed[which].then(|| self.edge((left, y), REGISTER_HEIGHT)));
        let digits = &state.registers[which];
        let (font, count) = (self.look.mono_bold(17.0), low.count + high.count);
        let mut right = left + width - PADDING;
        for (place, digit) in digits.iter().enumerate().take(count) {
            let pitch = if place < low.count { low.pitch } else { high.pitch };
            let x = right - pitch / 2.0;
            let is_cut = place + 1 == count && digits.len() > count;
            let text = if is_cut { "…".into() } else { digit.to_string() };
            items.push(Item::label(&text, font, (x, y - 7.0), loud));
            if place < low.count {
                items.push(Item::label(
                    &format!("{digit:03b}"),
                    self.look.mono(SMALL),
                    (x, y + 11.0),
                    quiet,
                ));
            }
            right -= pitch;
        }
        items
    }

    /// A cell for each number, filled as it is printed. A long output scrolls, behind an ellipsis.
    fn output(&self, state: &MachineState) -> Vec<Item> {
        let inks = self.look.inks;
        let CellRow { count, pitch } = self.output_cells;
        let scrolled = state.printed.saturating_sub(count);
        let printed = &self.script.output[scrolled..state.printed];
        let font = self.look.mono_bold((pitch * 0.6).clamp(15.0, 20.0));
        let mut items = Vec::new();
        for place in 0..count.min(self.script.output.len()) {
            let middle: Point = (
                self.output.left + (place as f32 + 0.5) * pitch,
                self.output.top + OUTPUT_HEIGHT / 2.0,
            );
            let cell =
                |colour| Item::rounded(middle, (pitch * 0.88, OUTPUT_HEIGHT), RADIUS, colour);
            match printed.get(place) {
                None => items.push(cell(inks.faint).outlined(Line::solid(1.0))),
                Some(Some(number)) if place > 0 || scrolled == 0 => {
                    let fill = inks.tint(inks.accent);
                    items.push(cell(fill));
                    if state.has_just_printed && place + 1 == printed.len() {
                        items.push(cell(inks.accent).outlined(Line::solid(1.5)));
                    }
                    items.push(Item::label(&number.to_string(), font, middle, inks.on(fill)));
                }
                Some(_) => items.push(Item::label("…", font, middle, inks.muted)),
            }
        }
        items
    }
}

impl Motion for RunningMachine {
    fn frames(&self) -> u64 {
        self.script.frames.len() as u64
    }

    fn groups(&self, frame: u64) -> Vec<Vec<Item>> {
        let index = self.script.frames[frame as usize].state;
        let state = &self.script.states[index];
        let status = vec![self.caption(self.program, &state.status)];
        let mut groups = vec![status, self.program_at(index), self.output(state)];
        groups.extend((0..3).map(|which| self.register(state, which)));
        groups.push(self.callout(state));
        let placed =
            |group: Vec<Item>| group.into_iter().map(|item| item.placed(self.placement)).collect();
        groups.into_iter().map(placed).collect()
    }

    fn label(&self, frame: u64) -> Option<String> {
        let state = &self.script.states[self.script.frames[frame as usize].state];
        Some(match self.instructions.iter().find(|line| Some(line.address) == state.address) {
            Some(instruction) => format!("{}: {}", state.status, instruction.effect),
            None => state.status.clone(),
        })
    }

    fn delay_ms(&self, frame: u64) -> Option<u16> {
        Some(self.script.frames[frame as usize].delay_ms)
    }
}
