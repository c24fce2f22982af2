//! One slip in a stored input gives the right puzzle or a refusal, never another puzzle.

use octoviz_sim::Puzzle;
use rand_pcg::Pcg32;
use rand_pcg::rand_core::{Rng, SeedableRng};

use crate::stored::{self, PROGRAM, ROWS};

/// The text with one ordinary slip at a digit or a comma.
fn slipped(text: &str, random: &mut Pcg32) -> String {
    let mut pick = |count: usize| random.next_u32() as usize % count;
    let places = Vec::from_iter(text.match_indices(|c: char| c.is_ascii_digit() || c == ','));
    let (at, _) = places[pick(places.len())];
    let (before, after) = text.split_at(at);
    let line_start = before.rfind(['\n', '\r']).map_or(0, |end| end + 1);
    let line_end = at + after.find(['\n', '\r']).unwrap_or(after.len());
    let letters = ["x", "O", "asdf", " oops "][pick(4)];
    let separator = [".", ";", " ", ". ", "-", "\n"][pick(6)];
    match pick(7) {
        0 => format!("{before}{letters}{after}"),
        1 => format!("{before}{letters}{}", &after[1..]),
        2 => before.into(),
        3 => format!("{before} and so on{}", &text[line_end..]),
        4 => format!("{} # step 1,2{}", &text[..line_end], &text[line_end..]),
        5 => format!("{}# {}", &text[..line_start], &text[line_start..]),
        _ => format!("{before}{separator}{}", after.strip_prefix(',').unwrap_or(after)),
    }
}

/// Whether a slip left a clean file of the puzzle `got`, which no reader could tell from one that
/// was meant.
fn is_another_clean_file(form: &str, text: &str, got: &Puzzle, right: &Puzzle) -> bool {
    let is_cut = form.starts_with(text);
    match (got, right) {
        // Whole rows are gone from one end without trace, or all but the start of the first row.
        (Puzzle::Cavern(got), Puzzle::Cavern(right)) => {
            let (got_cells, cells) = (got.energies(), right.energies());
            let has_whole_rows = got.columns() == right.columns();
            let is_replaced = has_whole_rows && text.contains(" and so on");
            cells.starts_with(got_cells)
                && (is_replaced || is_cut && (has_whole_rows || got.rows() == 1))
                || cells.ends_with(got_cells) && is_replaced
        }
        // The start of a first row of separated digits is a bare list.
        (Puzzle::Computer(got), Puzzle::Cavern(right)) => {
            is_cut && right.energies()[..right.columns()].starts_with(got.program().as_slice())
        }
        // Whole instructions are cut off, or register A is commented out, so that part 1 is refused.
        (Puzzle::Computer(got), Puzzle::Computer(right)) => {
            let registers = (got.a(), got.b(), got.c()) == (right.a(), right.b(), right.c());
            let is_start = right.program().as_slice().starts_with(got.program().as_slice());
            let lacks_a =
                got.a().is_none() && text.matches('#').count() > form.matches('#').count();
            is_cut && registers && is_start || lacks_a && got.clone().with_a(729.into()) == *right
        }
        (Puzzle::Cavern(_), Puzzle::Computer(_)) => false,
    }
}

#[test]
fn one_slip_gives_the_right_puzzle_or_a_refusal() {
    let mut random = Pcg32::seed_from_u64(18);
    let (mut same, mut refused, mut wrong) = (0, 0, Vec::new());
    for form in [stored::grids(&ROWS), stored::programs(PROGRAM)].concat() {
        let right: Puzzle = form.parse().unwrap();
        for _ in 0..300 {
            let text = slipped(&form, &mut random);
            match text.parse() {
                Err(_) => refused += 1,
                Ok(got) if got == right => same += 1,
                Ok(got) if is_another_clean_file(&form, &text, &got, &right) => {}
                Ok(_) => wrong.push(text),
            }
        }
    }
    assert!(wrong.is_empty(), "{wrong:#?}");
    assert!(same > 1000 && refused > 10_000, "{same} the same, {refused} refused");
}
