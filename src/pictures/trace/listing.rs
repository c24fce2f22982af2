//! The instructions, each with what A, B and C hold after it, as formulas.
//!
//! Where the formulas fit side by side, it is a table. Elsewhere each instruction has what it changes
//! on a line below it.

use octoviz_sim::computer::{Computer, WorkedInstruction};

use crate::look::Look;
use crate::page::{Page, PageOptions, Room};
use crate::scene::{Item, Line};
use crate::text::{Font, wrap};
use crate::words::grouped;

const MAX_LISTED: usize = 32;
const NAMES: [&str; 3] = ["A", "B", "C"];
/// The sizes of text to try a table in, and the size of a list.
const TABLE_SIZES: [f32; 4] = [12.5, 12.0, 11.5, 11.0];
const LIST_SIZE: f32 = 12.0;
const LINE_HEIGHT: f32 = 22.0;
const LIST_LINE_HEIGHT: f32 = 17.0;
/// Between columns, in characters.
const GUTTER: usize = 2;

/// The listed instructions, and where they go.
struct Listing<'a> {
    lines: &'a [WorkedInstruction],
    look: &'a Look,
    room: Room,
}

pub fn add(page: &mut Page, computer: &Computer, options: &PageOptions) {
    let all = computer.worked_listing();
    let lines = &all[..all.len().min(MAX_LISTED)];
    if !options.bare {
        page.subheading("What each instruction does");
    }
    page.caption(match lines.iter().filter(|line| line.starts_block).count() {
        0 => "The program is too short to hold an instruction.",
        1 => "In the formulas, A, B and C are the registers as the pass found them. ^ is xor, >> drops low bits, and %8 keeps the last three.",
        _ => "In the formulas, A, B and C are the registers at the rule above, where the program starts or a jump lands. ^ is xor, >> drops low bits, and %8 keeps the last three.",
    });
    let listing = Listing { lines, look: page.look, room: page.room() };
    let table = TABLE_SIZES.into_iter().find_map(|size| listing.table(size));
    let (items, height) = table.unwrap_or_else(|| listing.list());
    page.draw(items, height);
    if all.len() > lines.len() {
        let more = format!("… and {} more", grouped((all.len() - lines.len()) as u64));
        let Room { left, top, .. } = page.room();
        let mark = Item::text(&more, page.look.sans(LIST_SIZE), (left, top), page.look.inks.muted);
        page.draw(vec![mark], LIST_SIZE / 2.0);
    }
}

impl Listing<'_> {
    /// The items and their height, if the table fits in text of this size.
    fn table(&self, size: f32) -> Option<(Vec<Item>, f32)> {
        let inks = self.look.inks;
        let (plain, bold) = (Font::mono(size), Font::mono_bold(size));
        let rows: Vec<_> = self.lines.iter().map(cells).collect();
        let heads = ["", "", "", "A after it", "B after it", "C after it"];
        let mut lefts = vec![self.room.left];
        for (column, head) in heads.iter().enumerate() {
            let longest = rows.iter().map(|row| row[column].len()).fold(head.len(), usize::max);
            lefts.push(lefts[column] + (longest + GUTTER) as f32 * plain.width(" "));
        }
        let right = lefts[heads.len()] - GUTTER as f32 * plain.width(" ");
        let prints = |line: &WorkedInstruction| Some(format!("prints {}", line.printed.as_ref()?));
        let longest_print = self.lines.iter().filter_map(prints).map(|text| bold.width(&text));
        if right.max(lefts[2] + longest_print.fold(0.0, f32::max))
            > self.room.left + self.room.width
        {
            return None;
        }

        let mut items = Vec::new();
        let mut y = self.room.top + LINE_HEIGHT / 2.0;
        for (head, &left) in heads.iter().zip(&lefts).filter(|(head, _)| !head.is_empty()) {
            items.push(Item::text(head, self.look.sans(size), (left, y), inks.muted));
        }
        for (index, (line, row)) in self.lines.iter().zip(&rows).enumerate() {
            if line.starts_block {
                items.push(self.rule(y + LINE_HEIGHT / 2.0));
            }
            y += LINE_HEIGHT;
            let changed = self.changed(index);
            for (column, (text, &left)) in row.iter().zip(&lefts).enumerate() {
                let (font, ink) = match column {
                    1 => (bold, inks.text),
                    2 => (plain, inks.text),
                    3.. if changed == Some(column - 3) => (bold, inks.second),
                    _ => (plain, inks.muted),
                };
                items.push(Item::text(text, font, (left, y), ink));
            }
            if let Some(text) = prints(line) {
                y += LINE_HEIGHT;
                items.push(Item::text(&text, bold, (lefts[2], y), inks.accent));
            }
        }
        Some((items, y + LINE_HEIGHT / 2.0 - self.room.top))
    }

    fn list(&self) -> (Vec<Item>, f32) {
        let inks = self.look.inks;
        let (plain, bold) = (Font::mono(LIST_SIZE), Font::mono_bold(LIST_SIZE));
        let name_left = self.room.left + plain.width("00  ");
        let effect_left = name_left + plain.width("out B  ");
        let width = self.room.left + self.room.width - name_left;
        let spacing = LINE_HEIGHT - LIST_LINE_HEIGHT;
        let mut items = Vec::new();
        let mut top = self.room.top;
        for (index, line) in self.lines.iter().enumerate() {
            if line.starts_block {
                items.push(self.rule(top));
            }
            let mut y = top + spacing + LIST_LINE_HEIGHT / 2.0;
            let [address, name, effect, ..] = cells(line);
            items.extend([
                Item::text(&address, plain, (self.room.left, y), inks.muted),
                Item::text(&name, bold, (name_left, y), inks.text),
                Item::text(&effect, plain, (effect_left, y), inks.text),
            ]);
            let result = match (&line.printed, self.changed(index)) {
                (Some(printed), _) => Some((format!("prints {printed}"), inks.accent)),
                (None, Some(which)) => Some((
                    format!("{} is now {}", NAMES[which], line.registers[which]),
                    inks.second,
                )),
                (None, None) => None,
            };
            if let Some((text, ink)) = result {
                for part in wrap(&text, plain, width) {
                    y += LIST_LINE_HEIGHT;
                    items.push(Item::text(&part, plain, (name_left, y), ink));
                }
            }
            top = y + LIST_LINE_HEIGHT / 2.0 + spacing / 2.0;
        }
        (items, top - self.room.top)
    }

    /// The register that an instruction changes, if any.
    fn changed(&self, index: usize) -> Option<usize> {
        let line = &self.lines[index];
        (0..NAMES.len()).find(|&which| match line.starts_block {
            true => line.registers[which] != NAMES[which],
            false => line.registers[which] != self.lines[index - 1].registers[which],
        })
    }

    fn rule(&self, y: f32) -> Item {
        let Room { left, width, .. } = self.room;
        Item::polyline(&[(left, y), (left + width, y)], Line::solid(0.75), self.look.inks.faint)
    }
}

/// The address, name and effect of an instruction, and the registers after it.
fn cells(line: &WorkedInstruction) -> [String; 6] {
    let WorkedInstruction { instruction, registers, .. } = line.clone();
    let [a, b, c] = registers;
    [format!("{:>2}", instruction.address), instruction.text, instruction.effect, a, b, c]
}
