//! The text that was pasted: which puzzle it is, and changes to a grid's cells.

use octoviz::settings::PuzzleKind;
use octoviz::sim::Puzzle;
use octoviz::sim::cavern::Cavern;
use octoviz::sim::computer::Computer;
use serde_json::{Value, json};

use crate::Failure;

/// Energies run from 0 to 9.
const ENERGIES: i64 = 10;

/// The text of the default input, which a command draws when it is given none.
pub fn example(puzzle: PuzzleKind) -> String {
    match puzzle {
        PuzzleKind::Cavern => Cavern::default().to_string().trim_end().into(),
        PuzzleKind::Computer => {
            let computer = Computer::default();
            let a = computer.a().expect("the example has a register A");
            let (b, c, program) = (computer.b(), computer.c(), computer.program());
            format!("Register A: {a}\nRegister B: {b}\nRegister C: {c}\n\nProgram: {program}")
        }
    }
}

pub fn describe(text: &str) -> Result<Value, Failure> {
    let (puzzle, summary) = match text.parse()? {
        Puzzle::Cavern(cavern) => {
            let size = [counted(cavern.rows(), "row"), counted(cavern.columns(), "column")];
            (PuzzleKind::Cavern, format!("Day 11: a cavern of {}", size.join(" by ")))
        }
        Puzzle::Computer(computer) => {
            let length = counted(computer.program().as_slice().len(), "number");
            (PuzzleKind::Computer, format!("Day 17: a program of {length}"))
        }
    };
    Ok(json!({"puzzle": puzzle.noun(), "summary": summary}))
}

fn counted(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

/// The grid with `by` added to one cell's energy, modulo 10. `cell` is `row,column`, both from 0.
pub fn charge(text: &str, cell: &str, by: i64) -> Result<Value, Failure> {
    let cavern: Cavern = text.parse()?;
    let place =
        cell.split_once(',').and_then(|(row, column)| row.parse().ok().zip(column.parse().ok()));
    let (line, column): (usize, usize) = place
        .filter(|&(line, column)| line < cavern.rows() && column < cavern.columns())
        .ok_or_else(|| Failure::new(format!("the grid has no cell {cell}")))?;

    let mut energies = cavern.energies().to_vec();
    let index = line * cavern.columns() + column;
    let before = energies[index];
    let after = (i64::from(before) + by).rem_euclid(ENERGIES) as u8;
    energies[index] = after;
    let changed = Cavern::new(cavern.columns(), energies).map_err(Failure::new)?;
    Ok(json!({
        "text": changed.to_string().trim_end(),
        "change": format!("Row {}, column {} now starts at {after}, not {before}", line + 1, column + 1),
    }))
}
