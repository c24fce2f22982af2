//! The moving drawing: the instruction that has just run, the registers after it, and the output so far.

use octoviz_sim::computer::Instruction;

use super::run::Run;
use super::script::{Moment, Script};
use crate::look::Look;
use crate::page::{Motion, Room};
use crate::scene::{Item, Line, Point};
use crate::text::Font;

/// A room this wide has the registers beside the program, and no drawing is wider than the second.
const SIDE_BY_SIDE: f32 = 660.0;
const WIDEST: f32 = 860.0;
const PROGRAM_WIDTH: f32 = 284.0;
const GUTTER: f32 = 16.0;
/// The line above each part, which names it.
const LABEL_HEIGHT: f32 = 24.0;
const LABEL_SIZE: f32 = 12.5;
const CODE: Font = Font::mono(12.0);
const INSTRUCTION_HEIGHT: f32 = 22.0;
/// A longer program is shown a page at a time.
const MAX_INSTRUCTIONS: usize = 12;
const REGISTER_HEIGHT: f32 = 46.0;
const REGISTER_GAP: f32 = 6.0;
/// The width for a register's name, and the space at the ends of a row.
const NAME_WIDTH: f32 = 20.0;
const PADDING: f32 = 5.0;
/// From one octal digit to the next: room for its three bits at 11 points, and the most.
const DIGIT_PITCH: (f32, f32) = (21.0, 36.0);
const OUTPUT_PITCH: (f32, f32) = (20.0, 44.0);
const OUTPUT_HEIGHT: f32 = 34.0;
const RADIUS: f32 = 4.0;

/// The place of one of the three parts, below its label.
#[derive(Clone, Copy)]
struct Part {
    left: f32,
    top: f32,
    width: f32,
}

/// Cells of one width along a line.
#[derive(Clone, Copy)]
struct Cells {
    count: usize,
    pitch: f32,
}

pub struct Machine {
    script: Script,
    look: Look,
    numbers: Vec<u8>,
    instructions: Vec<Instruction>,
    top: f32,
    program: Part,
    registers: Part,
    output: Part,
    digit_cells: Cells,
    output_cells: Cells,
}

impl Cells {
    /// As many of those `wanted` as fit.
    fn new(wanted: usize, width: f32, (tightest, widest): (f32, f32)) -> Self {
        let count = wanted.clamp(1, (width / tightest) as usize);
        Self { count, pitch: (width / count as f32).min(widest) }
    }
}

impl Machine {
    pub fn new(run: &Run, script: Script, room: Room, look: &Look) -> Self {
        let listing = run.computer.worked_listing();
        let instructions: Vec<_> = listing.into_iter().map(|line| line.instruction).collect();
        // Under a page of a long program, a line says how many more there are.
        let lines = instructions.len().min(MAX_INSTRUCTIONS + 1);
        let width = room.width.min(WIDEST);
        let whole = Part { left: room.left, top: room.top + LABEL_HEIGHT, width };
        let below = |part: Part, height: f32| part.top + height + GUTTER / 2.0 + LABEL_HEIGHT;
        let below_program = below(whole, lines as f32 * INSTRUCTION_HEIGHT);
        let (program, registers) = if width >= SIDE_BY_SIDE {
            let beside = PROGRAM_WIDTH + GUTTER;
            (
                Part { width: PROGRAM_WIDTH, ..whole },
                Part { left: whole.left + beside, width: width - beside, ..whole },
            )
        } else {
            (whole, Part { top: below_program, ..whole })
        };
        let below_registers = below(registers, 3.0 * REGISTER_HEIGHT + 2.0 * REGISTER_GAP);
        let output = Part { top: below_program.max(below_registers), ..whole };

        let lengths =
            script.moments.iter().flat_map(|moment| moment.registers.iter().map(Vec::len));
        let for_digits = registers.width - NAME_WIDTH - PADDING;
        Self {
            digit_cells: Cells::new(lengths.max().unwrap_or(0), for_digits, DIGIT_PITCH),
            output_cells: Cells::new(script.output.len(), width, OUTPUT_PITCH),
            script,
            look: look.clone(),
            numbers: run.computer.program().as_slice().into(),
            instructions,
            top: room.top,
            program,
            registers,
            output,
        }
    }

    pub fn height(&self) -> f32 {
        self.output.top + OUTPUT_HEIGHT - self.top
    }

    /// The names of the parts, which never change.
    pub fn labels(&self) -> Vec<Item> {
        let output = if self.script.output.is_empty() { "Output: none" } else { "Output" };
        vec![
            self.caption(self.registers, "Registers, in octal and binary"),
            self.caption(self.output, output),
        ]
    }

    fn caption(&self, part: Part, text: &str) -> Item {
        let start = (part.left, part.top - LABEL_HEIGHT / 2.0);
        Item::text(text, self.look.sans(LABEL_SIZE), start, self.look.inks.muted)
    }

    /// The page of the program that holds the latest instruction to run.
    fn program_at(&self, moment: usize) -> Vec<Item> {
        let inks = self.look.inks;
        let Part { left, top, width } = self.program;
        let moments = &self.script.moments;
        let latest = moments[..=moment].iter().rev().find_map(|moment| moment.address);
        let place = self.instructions.iter().position(|line| Some(line.address) == latest);
        let page =
            self.instructions.chunks(MAX_INSTRUCTIONS).nth(place.unwrap_or(0) / MAX_INSTRUCTIONS);
        let page = page.unwrap_or_default();
        let address_width = self.numbers.len().to_string().len();
        let at = |column: usize, y: f32| (left + PADDING + column as f32 * CODE.width(" "), y);

        let mut items = Vec::new();
        let mut y = top + INSTRUCTION_HEIGHT / 2.0;
        for Instruction { address, text, effect, .. } in page {
            let (mut quiet, mut loud) = (inks.muted, inks.text);
            if moments[moment].address == Some(*address) {
                let fill = inks.tint(inks.active);
                items.push(Item::rounded(
                    (left + width / 2.0, y),
                    (width, INSTRUCTION_HEIGHT),
                    RADIUS,
                    fill,
                ));
                loud = inks.on(fill);
                quiet = loud;
            }
            let numbers = format!("{},{}", self.numbers[*address], self.numbers[address + 1]);
            items.extend([
                Item::text(&format!("{address:>address_width$}"), CODE, at(0, y), quiet),
                Item::text(&numbers, Font::mono_bold(CODE.size), at(address_width + 2, y), loud),
                Item::text(text, CODE, at(address_width + 7, y), quiet),
                Item::text(effect, CODE, at(address_width + 14, y), loud),
            ]);
            y += INSTRUCTION_HEIGHT;
        }
        if page.len() < self.instructions.len() {
            let more = format!("… and {} more", self.instructions.len() - page.len());
            items.push(Item::text(&more, self.look.sans(LABEL_SIZE), at(0, y), inks.muted));
        }
        items
    }

    /// A register's digits, ending at the right. Those that do not fit give way to a mark.
    fn register(&self, moment: &Moment, which: usize) -> Vec<Item> {
        let inks = self.look.inks;
        let Part { left, top, width } = self.registers;
        let Cells { count, pitch } = self.digit_cells;
        let y = top + which as f32 * (REGISTER_HEIGHT + REGISTER_GAP) + REGISTER_HEIGHT / 2.0;
        let fill = if moment.changed[which] { inks.tint(inks.active) } else { inks.band };
        let loud = inks.on(fill);
        let quiet = if moment.changed[which] { loud } else { inks.muted };
        let mut items = vec![
            Item::rounded((left + width / 2.0, y), (width, REGISTER_HEIGHT), RADIUS, fill),
            Item::text(
                ["A", "B", "C"][which],
                self.look.sans_bold(14.0),
                (left + PADDING, y),
                loud,
            ),
        ];
        let digits = &moment.registers[which];
        let bits_font = Font::mono((pitch / 2.3).clamp(11.0, 13.0));
        for (place, digit) in digits.iter().enumerate().take(count) {
            let x = left + width - PADDING - (place as f32 + 0.5) * pitch;
            if place + 1 == count && digits.len() > count {
                items.push(Item::label("…", Font::mono_bold(17.0), (x, y), quiet));
            } else {
                items.push(Item::label(
                    &digit.to_string(),
                    Font::mono_bold(17.0),
                    (x, y - 8.0),
                    loud,
                ));
                items.push(Item::label(&format!("{digit:03b}"), bits_font, (x, y + 12.0), quiet));
            }
        }
        items
    }

    /// A cell for each number, filled as it is printed. A long output scrolls, behind a mark.
    fn output(&self, moment: &Moment) -> Vec<Item> {
        let inks = self.look.inks;
        let Cells { count, pitch } = self.output_cells;
        let scrolled = moment.printed.saturating_sub(count);
        let printed = &self.script.output[scrolled..moment.printed];
        let font = Font::mono_bold((pitch * 0.6).clamp(15.0, 20.0));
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
                    if moment.has_just_printed && place + 1 == printed.len() {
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

impl Motion for Machine {
    fn frames(&self) -> u64 {
        self.script.frames.len() as u64
    }

    fn groups(&self, frame: u64) -> Vec<Vec<Item>> {
        let index = self.script.frames[frame as usize].moment;
        let moment = &self.script.moments[index];
        let status = vec![self.caption(self.program, &moment.status)];
        let mut groups = vec![status, self.program_at(index), self.output(moment)];
        groups.extend((0..3).map(|which| self.register(moment, which)));
        groups
    }

    fn label(&self, frame: u64) -> Option<String> {
        let moment = &self.script.moments[self.script.frames[frame as usize].moment];
        Some(match self.instructions.iter().find(|line| Some(line.address) == moment.address) {
            Some(instruction) => format!("{}: {}", moment.status, instruction.effect),
            None => moment.status.clone(),
        })
    }

    fn delay_ms(&self, frame: u64) -> Option<u16> {
        Some(self.script.frames[frame as usize].delay_ms)
    }
}
