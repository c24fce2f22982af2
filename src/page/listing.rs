//! A table of a program's instructions, each with its result as a formula.

use octoviz_sim::computer::{Computer, Instruction, WorkedInstruction};

use super::sizes::{EMPHASIS, LABEL, SMALL};
use super::{PageBuilder, Room};
use crate::color::Rgb;
use crate::look::ResolvedLook;
use crate::scene::{Anchor, Item, Line, TextBlock};
use crate::words::grouped;

const MAX_LISTED: usize = 32;
const NAMES: [&str; 3] = ["A", "B", "C"];
/// The layouts to try, in order: a font size, and whether results go beside their instructions
/// or underneath. Only a card or a square tries the first.
const STYLES: [(f32, bool); 6] =
    [(17.0, true), (EMPHASIS, true), (LABEL, true), (LABEL, false), (SMALL, true), (SMALL, false)];
/// The line height, and the padding above and below an instruction, in ems.
const LINE: f32 = 1.35;
const PADDING: f32 = 0.22;
const RESULT: &str = "result, from the starting values";
const KEY: &str = "% 8 keeps three bits, >> shifts right, and ^ is xor.";

impl PageBuilder<'_> {
    /// Adds the listing under another drawing, with a heading of its own.
    pub fn listing(&mut self, computer: &Computer) {
        if !self.options.bare {
            self.paragraph("What each instruction does", self.look.sans_bold(EMPHASIS));
        }
        self.listing_within(computer, f32::INFINITY);
    }

    /// Adds the listing with no heading, and with as many instructions as fit in `max_height`.
    pub fn listing_within(&mut self, computer: &Computer, max_height: f32) {
        let lines = computer.worked_listing();
        let room = self.room();
        let listing = Listing {
            lines: &lines,
            numbers: computer.program().as_slice(),
            look: self.look,
            room,
            has_labels: !self.options.bare,
        };
        let styles = &STYLES[usize::from(room.height.is_none())..];
        let mut attempts = (1..=lines.len().clamp(1, MAX_LISTED))
            .rev()
            .flat_map(|shown| styles.iter().map(move |&(size, beside)| (shown, size, beside)));
        let fitting = attempts.find(|&(shown, size, beside)| {
            let (items, height) = listing.items(shown, size, beside);
            let is_inside = |item: &Item| item.bounds.right() <= room.right() + 1.0;
            items.iter().all(is_inside) && height <= max_height
        });
        let (shown, size, beside) = fitting.unwrap_or((MAX_LISTED, SMALL, false));
        let (items, height) = listing.items(shown, size, beside);
        self.draw(items, height);
        self.caption(match lines.iter().filter(|line| line.starts_block).count() {
            0 => "The program is too short to hold an instruction.",
            1 => "In the formulas, A, B and C are the registers at the start of the pass.",
            _ => "In the formulas, A, B and C are the registers at the horizontal line above, where the program starts or a jump lands.",
        });
    }
}

struct Listing<'a> {
    lines: &'a [WorkedInstruction],
    numbers: &'a [u8],
    look: &'a ResolvedLook,
    room: Room,
    has_labels: bool,
}

impl Listing<'_> {
    /// Draws the first `shown` instructions, with results `beside` or under them. Also returns the height.
    fn items(&self, shown: usize, size: f32, beside: bool) -> (Vec<Item>, f32) {
        let Self { look, room, .. } = *self;
        let inks = &look.inks;
        let (plain, bold, label) =
            (look.mono(size), look.mono_bold(size), look.sans(LABEL.min(size)));
        let lines = &self.lines[..shown.min(self.lines.len())];
        let rows: Vec<_> = lines.iter().map(|line| self.cells(line)).collect();
        let heads = ["at", "code", "name", "what it does"];
        let mut lefts = vec![room.left];
        for (column, head) in heads.iter().enumerate() {
            let widest = bold.widest(rows.iter().map(|row| &row[column])).max(label.width(head));
            lefts.push(lefts[column] + widest + 1.3 * size);
        }
        let result_left = if beside { lefts[4] } else { lefts[1] };
        let right = room.right();

        let mut items = Vec::new();
        let mut top = room.top;
        if self.has_labels {
            let y = top + size * LINE / 2.0;
            for (head, &left) in heads.iter().chain(beside.then_some(&RESULT)).zip(&lefts) {
                items.push(Item::text(head, label, (left, y), inks.muted));
            }
            top += size * (LINE + PADDING);
        }
        for (index, (line, row)) in lines.iter().zip(&rows).enumerate() {
            if line.starts_block {
                let ends = [(room.left, top), (right, top)];
                items.push(Item::polyline(&ends, Line::solid(0.75), inks.faint));
            }
            let mut y = top + size * (PADDING + LINE / 2.0);
            let styles =
                [(plain, inks.muted), (bold, inks.text), (plain, inks.muted), (plain, inks.text)];
            for ((text, (font, ink)), &left) in row.iter().zip(styles).zip(&lefts) {
                items.push(Item::text(text, font, (left, y), ink));
            }
            match self.result(index) {
                Some((text, ink)) if beside => {
                    items.push(Item::text(&text, bold, (result_left, y), ink))
                }
                Some((text, ink)) => {
                    let block = TextBlock::new(&text, plain, right - result_left, size * LINE);
                    let corner = (result_left, y + size * LINE / 2.0);
                    items.extend(block.items(corner, Anchor::Start, ink));
                    y += block.height;
                }
                None => {}
            }
            top = y + size * (LINE / 2.0 + PADDING);
        }

        let mut notes = Vec::new();
        if lines.len() < self.lines.len() {
            notes.push(format!("… and {} more.", grouped((self.lines.len() - lines.len()) as u64)));
        }
        if self.has_labels {
            notes.extend((!beside).then(|| format!("Below each line is its {RESULT}.")));
            notes.push(KEY.into());
        }
        top += size / 2.0;
        for note in notes {
            let block = TextBlock::new(&note, label, room.width, label.size * LINE);
            items.extend(block.items((room.left, top), Anchor::Start, inks.muted));
            top += block.height;
        }
        (items, top - room.top)
    }

    /// An instruction's address, its two numbers, its name and its effect.
    fn cells(&self, line: &WorkedInstruction) -> [String; 4] {
        let Instruction { address, text, effect, .. } = line.instruction.clone();
        let code = format!("{},{}", self.numbers[address], self.numbers[address + 1]);
        [address.to_string(), code, text, effect]
    }

    /// What an instruction prints or stores, and the colour to set it in.
    fn result(&self, index: usize) -> Option<(String, Rgb)> {
        let line = &self.lines[index];
        if let Some(printed) = &line.printed {
            return Some((format!("prints {printed}"), self.look.inks.accent));
        }
        let Some(changed) = (0..NAMES.len()).find(|&which| match line.starts_block {
            true => line.registers[which] != NAMES[which],
            false => line.registers[which] != self.lines[index - 1].registers[which],
        }) else {
            // `bxl 0` is the one instruction of an official program that does nothing.
            let does_nothing = self.numbers[line.instruction.address..].starts_with(&[1, 0]);
            return does_nothing.then(|| ("no change".into(), self.look.inks.muted));
        };
        Some((format!("{} is {}", NAMES[changed], line.registers[changed]), self.look.inks.second))
    }
}
