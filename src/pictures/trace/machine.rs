//! The machine view: the instruction that has just run, the registers after it, and the output so far.
//!
//! Highlights that change at every step are thin or faint, since a large one would strobe.

use octoviz_sim::computer::Instruction;

use super::prose;
use super::run::TracedRun;
use super::script::{MachineState, Script};
use crate::look::ResolvedLook;
use crate::page::sizes::{EMPHASIS, LABEL, SMALL};
use crate::page::{Callout, Mark, Motion, PageBuilder, Room, TimedStep};
use crate::scene::{Item, Line, Placement, Point};

/// From this width on, the registers are beside the program instead of below it.
const SIDE_BY_SIDE: f32 = 660.0;
const WIDEST: f32 = 860.0;
const PROGRAM_WIDTH: f32 = 276.0;
const GUTTER: f32 = 16.0;
/// The height of the label above each section.
const LABEL_HEIGHT: f32 = 24.0;
const INSTRUCTION_HEIGHT: f32 = 21.0;
/// A long program is shown in chunks, called pages here, of at most this many instructions.
const MAX_INSTRUCTIONS: usize = 12;
const REGISTER_HEIGHT: f32 = 42.0;
const REGISTER_GAP: f32 = 6.0;
const NAME_WIDTH: f32 = 20.0;
/// The padding at each end of a row.
const PADDING: f32 = 7.0;
/// The least and greatest distance from one octal digit to the next.
const DIGIT_PITCH: (f32, f32) = (13.0, 36.0);
/// The width of a digit with its three bits under it.
const WITH_BITS: f32 = 26.0;
/// How many low digits show their bits when there is no room for all.
const FEW_DIGITS: usize = 4;
const OUTPUT_PITCH: (f32, f32) = (20.0, 47.0);
const OUTPUT_HEIGHT: f32 = 34.0;
const RADIUS: f32 = 4.0;
const ABOVE_MARK: f32 = 8.0;

/// A row of equally wide cells.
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
    /// The area of each of the three sections, below its label.
    program: Room,
    registers: Room,
    output: Room,
    /// A register's low digits have their bits under them. Its high digits do not.
    low_digits: CellRow,
    high_digits: CellRow,
    output_cells: CellRow,
    /// How many instructions are shown at a time.
    page_length: usize,
    output_label: String,
    /// A note of A's initial value. The last frame shows the note, since A is 0 by then.
    first_a: String,
    register_height: f32,
    marks: Vec<Mark>,
    marks_height: f32,
    /// How the page has scaled and moved the drawing.
    pub placement: Placement,
}

impl CellRow {
    /// As many of the `wanted` cells as fit in `width`.
    fn new(wanted: usize, width: f32, (tightest, widest): (f32, f32)) -> Self {
        let count = wanted.min((width / tightest) as usize).max(1);
        Self { count, pitch: (width / count as f32).min(widest) }
    }
}

impl RunningMachine {
    pub fn new(run: &TracedRun, script: Script, page: &mut PageBuilder) -> Self {
        let (look, room) = (page.look, page.room());
        let listing = run.computer.worked_listing();
        let instructions: Vec<_> = listing.into_iter().map(|line| line.instruction).collect();
        let width = room.width.min(WIDEST);
        let marks = page.options.marks.clone();
        check_marks(&script, page);
        let heights =
            marks.iter().map(|mark| ABOVE_MARK + Callout::new(mark, look, width).height + 1.0);
        let marks_height = heights.fold(0.0, f32::max);
        let is_side_by_side = width >= SIDE_BY_SIDE;
        let registers_height = 3.0 * REGISTER_HEIGHT + 2.0 * REGISTER_GAP;
        let mut others = 2.0 * LABEL_HEIGHT + GUTTER + OUTPUT_HEIGHT + marks_height;
        if !is_side_by_side {
            others += LABEL_HEIGHT + registers_height;
        }
        let fitting = ((room.max_height() - others) / INSTRUCTION_HEIGHT) as usize;
        let lines = instructions.len().min(fitting.clamp(2, MAX_INSTRUCTIONS + 1));
        // A long program gives up its last line to say how many instructions are not shown.
        let page_length = if lines < instructions.len() { lines - 1 } else { lines.max(1) };
        let output_label = match run.prints_target() {
            true if run.is_quine() => "Output: the program’s own numbers".into(),
            true => "Output: the target".into(),
            false if script.output.is_empty() => "Output: none".into(),
            false => "Output".into(),
        };
        let whole = Room { top: room.top + LABEL_HEIGHT, width, ..room };
        let below = |part: Room, height: f32| part.top + height + GUTTER / 2.0 + LABEL_HEIGHT;
        let below_program = below(whole, lines as f32 * INSTRUCTION_HEIGHT);
        let (program, registers) = if is_side_by_side {
            let (left, width) =
                (whole.left + PROGRAM_WIDTH + GUTTER, width - PROGRAM_WIDTH - GUTTER);
            (Room { width: PROGRAM_WIDTH, ..whole }, Room { left, width, ..whole })
        } else {
            (whole, Room { top: below_program, ..whole })
        };
        // Beside the program, the registers grow a little, so that the two sections' bottom edges line up.
        let level = (lines as f32 * INSTRUCTION_HEIGHT - 2.0 * REGISTER_GAP) / 3.0;
        let tallest = REGISTER_HEIGHT + if is_side_by_side { 10.0 } else { 0.0 };
        let register_height = level.clamp(REGISTER_HEIGHT, tallest);
        let below_registers = below(registers, 3.0 * register_height + 2.0 * REGISTER_GAP);
        let output = Room { top: below_program.max(below_registers), ..whole };

        let lengths = script.states.iter().flat_map(|state| state.registers.iter().map(Vec::len));
        let longest = lengths.max().unwrap_or(0);
        let for_digits = registers.width - NAME_WIDTH - PADDING;
        let with_bits = if longest as f32 * WITH_BITS <= for_digits { longest } else { FEW_DIGITS };
        let for_others = for_digits - with_bits as f32 * WITH_BITS;
        let for_low = if with_bits == longest { for_digits } else { for_digits - for_others };
        Self {
            low_digits: CellRow::new(with_bits, for_low, DIGIT_PITCH),
            high_digits: CellRow::new(longest - with_bits, for_others, DIGIT_PITCH),
            output_cells: CellRow::new(script.output.len(), width, OUTPUT_PITCH),
            script,
            look: look.clone(),
            numbers: run.computer.program().as_slice().into(),
            instructions,
            program,
            registers,
            output,
            page_length,
            output_label,
            first_a: format!("started as 0o{}", prose::cut_short(&format!("{:o}", run.a), 19)),
            register_height,
            marks,
            marks_height,
            placement: Placement::IDENTITY,
        }
    }

    pub fn height(&self) -> f32 {
        self.output.top + OUTPUT_HEIGHT + self.marks_height + LABEL_HEIGHT - self.program.top
    }

    /// The section labels that never change.
    pub fn labels(&self) -> Vec<Item> {
        let registers = self.caption(self.registers, "Registers, in octal and binary");
        vec![registers, self.caption(self.output, &self.output_label)]
    }

    fn caption(&self, part: Room, text: &str) -> Item {
        let start = (part.left, part.top - LABEL_HEIGHT / 2.0);
        Item::text(text, self.look.sans(LABEL), start, self.look.inks.muted)
    }

    /// Draws the chunk of the program's listing that contains the most recently run instruction.
    fn program_at(&self, state: usize) -> Vec<Item> {
        let inks = self.look.inks;
        let Room { left, top, width, .. } = self.program;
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
        let bold = self.look.mono_bold(code.size);
        let at = |column: usize, y: f32| (left + PADDING + column as f32 * code.width("0"), y);

        let mut items = Vec::new();
        let mut y = top + INSTRUCTION_HEIGHT / 2.0;
        for Instruction { address, text, effect, .. } in page {
            let mut ink = inks.text;
            if states[state].address == Some(*address) {
                let size = (width, INSTRUCTION_HEIGHT);
                items.push(Item::rounded((left + width / 2.0, y), size, RADIUS, inks.band));
                items.push(self.edge((left, y), INSTRUCTION_HEIGHT));
                ink = inks.active;
            }
            let numbers = format!("{},{}", self.numbers[*address], self.numbers[address + 1]);
            items.extend([
                Item::text(&format!("{address:>address_width$}"), code, at(0, y), inks.muted),
                Item::text(&numbers, bold, at(address_width + 1, y), ink),
                Item::text(text, code, at(address_width + 6, y), inks.muted),
                Item::text(effect, code, at(address_width + 13, y), ink),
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

    /// The current pass's mark, pointing at that pass's output.
    fn callout(&self, state: &MachineState) -> Vec<Item> {
        let Some(mark) = self.marks.iter().find(|mark| Some(mark.number()) == state.pass) else {
            return Vec::new();
        };
        let Room { left, top, width, .. } = self.output;
        let last_of_pass = self.script.states.iter().rfind(|other| other.pass == state.pass);
        let printed = last_of_pass.map_or(0, |last| last.printed).clamp(1, self.output_cells.count);
        let target = (left + (printed as f32 - 0.5) * self.output_cells.pitch, top + OUTPUT_HEIGHT);
        let callout = Callout::new(mark, &self.look, width);
        callout.below(target, target.1 + ABOVE_MARK, left..left + width)
    }

    /// A register's digits, right-aligned. An ellipsis replaces those that do not fit.
    fn register(&self, state: &MachineState, which: usize) -> Vec<Item> {
        let inks = self.look.inks;
        let Room { left, top, width, .. } = self.registers;
        let (low, high) = (self.low_digits, self.high_digits);
        let height = self.register_height;
        let y = top + which as f32 * (height + REGISTER_GAP) + height / 2.0;
        let ink = if state.changed[which] { inks.active } else { inks.text };
        let name = ["A", "B", "C"][which];
        let mut items = vec![
            Item::rounded((left + width / 2.0, y), (width, height), RADIUS, inks.band),
            Item::text(name, self.look.sans_bold(EMPHASIS), (left + PADDING, y), ink),
        ];
        items.extend(state.changed[which].then(|| self.edge((left, y), height)));
        let digits = &state.registers[which];
        let is_last = self.script.states.last().is_some_and(|last| std::ptr::eq(last, state));
        let has_room =
            self.look.sans(LABEL).width(&self.first_a) + 3.0 * NAME_WIDTH + GUTTER < width;
        if is_last && which == 0 && digits[..] == [0] && has_room {
            let start = (left + PADDING + NAME_WIDTH + GUTTER / 2.0, y);
            items.push(Item::text(&self.first_a, self.look.sans(LABEL), start, inks.muted));
        }
        let (font, count) = (self.look.mono_bold(17.0), low.count + high.count);
        let mut right = left + width - PADDING;
        for (place, digit) in digits.iter().enumerate().take(count) {
            let pitch = if place < low.count { low.pitch } else { high.pitch };
            let x = right - pitch / 2.0;
            let is_cut = place + 1 == count && digits.len() > count;
            let text = if is_cut { "…".into() } else { digit.to_string() };
            items.push(Item::label(&text, font, (x, y - 7.0), ink));
            if place < low.count {
                let bits = format!("{digit:03b}");
                items.push(Item::label(&bits, self.look.mono(SMALL), (x, y + 11.0), inks.muted));
            }
            right -= pitch;
        }
        items
    }

    /// A cell for each number, filled as it is printed. A long output scrolls left, after an ellipsis.
    fn output(&self, state: &MachineState) -> Vec<Item> {
        let inks = self.look.inks;
        let (CellRow { count, pitch }, Room { left, top, .. }) = (self.output_cells, self.output);
        let scrolled = state.printed.saturating_sub(count);
        let printed = &self.script.output[scrolled..state.printed];
        let font = self.look.mono_bold((pitch * 0.6).clamp(15.0, 20.0));
        let mut items = Vec::new();
        for place in 0..count.min(self.script.output.len()) {
            let middle = (left + (place as f32 + 0.5) * pitch, top + OUTPUT_HEIGHT / 2.0);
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

/// Reports each mark that would never be shown. A mark is shown while its pass runs.
fn check_marks(script: &Script, page: &mut PageBuilder) {
    let options = page.options;
    for (index, mark) in options.marks.iter().enumerate() {
        let shows_pass = |frame: &TimedStep| script.states[frame.step].pass == Some(mark.number());
        if !options.moves() || !script.frames.iter().any(shows_pass) {
            page.unplaced(mark, "no frame of the machine shows that pass");
        } else if options.marks[..index].iter().any(|other| other.number() == mark.number()) {
            page.unplaced(mark, "the machine shows only one mark for each pass");
        }
    }
}

impl Motion for RunningMachine {
    fn frames(&self) -> u64 {
        self.script.frames.len() as u64
    }

    fn groups(&self, frame: u64) -> Vec<Vec<Item>> {
        let index = self.script.frames[frame as usize].step;
        let state = &self.script.states[index];
        let status = vec![self.caption(self.program, &state.status)];
        let mut groups = vec![status, self.program_at(index), self.output(state)];
        groups.extend((0..3).map(|which| self.register(state, which)));
        groups.push(self.callout(state));
        groups.into_iter().map(|group| self.placement.items(group)).collect()
    }

    fn label(&self, frame: u64) -> Option<String> {
        let state = &self.script.states[self.script.frames[frame as usize].step];
        Some(match self.instructions.iter().find(|line| Some(line.address) == state.address) {
            Some(instruction) => format!("{}: {}", state.status, instruction.effect),
            None => state.status.clone(),
        })
    }

    fn delay_ms(&self, frame: u64) -> Option<u16> {
        Some(self.script.frames[frame as usize].delay_ms)
    }
}
