//! Inputs as people save them, and the messages for those that are wrong.

use octoviz_sim::cavern::{Cavern, EnergiesError};
use octoviz_sim::computer::{Computer, Numbers, NumbersError, Register};
use octoviz_sim::{ParseError, Puzzle};

const GRID: &str = "54831\n27458\n52645\n";
const PROGRAM: &str = "Register A: 729\nRegister B: 0\nRegister C: 5\n\nProgram: 0,1,5,4,3,0\n";

fn savings(clean: &str) -> Vec<String> {
    let lines = |before: &str, after: &str| {
        clean.lines().map(|line| format!("{before}{line}{after}")).collect()
    };
    let titled = [
        "Before any steps:",
        "# Day 11",
        "Advent of Code 2024, day 17\n-----",
        "Program for day 17",
    ]
    .map(|title| format!("{title}\n\n{clean}"));
    let mut savings = vec![
        lines("", "\r\n"),
        lines("", "\r"),
        lines("\t ", "  \n"),
        lines("", "\n\n"),
        clean.trim_end().into(),
        format!("\n\n{clean}\n \n"),
    ];
    savings.extend(titled);
    savings
}

#[track_caller]
fn assert_refused<T: std::str::FromStr<Err = ParseError> + std::fmt::Debug>(
    text: &str,
    parts: &[&str],
) {
    let message = text.parse::<T>().unwrap_err().to_string();
    assert!(parts.iter().all(|part| message.contains(part)), "{text:?} gave: {message}");
}

#[test]
fn a_grid_reads_the_same_however_it_was_saved() {
    let separated = [" ", ",", ";", "\t", ", "].map(|gap| {
        GRID.lines()
            .map(|line| line.chars().map(String::from).collect::<Vec<_>>().join(gap) + "\n")
            .collect()
    });
    for text in savings(GRID).into_iter().chain(separated).chain(["54831\n\n27458\n52645".into()]) {
        assert_eq!(text.parse(), Ok(Puzzle::Cavern(GRID.parse().unwrap())), "{text:?}");
    }
    assert_eq!(GRID.parse::<Cavern>().unwrap().to_string(), GRID);
}

#[test]
fn a_program_reads_the_same_however_it_was_saved() {
    let retyped = [
        PROGRAM.to_uppercase(),
        PROGRAM.to_lowercase(),
        PROGRAM.replace(',', " , ").replace(": ", " :  "),
        PROGRAM.replace("3,0", "3,0,"),
        PROGRAM.replace(": ", "="),
        PROGRAM.replace("5,4", "5,\n4"),
        PROGRAM.replace("Program: ", "Program:\n"),
        PROGRAM.replace("Register B: 0\n", ""),
    ];
    for text in savings(PROGRAM).into_iter().chain(retyped) {
        assert_eq!(text.parse(), Ok(Puzzle::Computer(PROGRAM.parse().unwrap())), "{text:?}");
    }
}

#[test]
fn one_line_of_separated_digits_is_a_program_unless_a_grid_is_wanted() {
    for text in ["2,4,1", "[2, 4, 1]", "2 4 1\n", "My input\n2,4,1", "[\n  2,\n  4,\n  1\n]"] {
        let Ok(Puzzle::Computer(computer)) = text.parse() else { panic!("{text:?}") };
        assert_eq!(computer.program().as_slice(), [2, 4, 1]);
    }
    assert_eq!("2,4,1".parse::<Cavern>().unwrap().energies(), [2, 4, 1]);
    assert!(matches!("241".parse(), Ok(Puzzle::Cavern(_))));
}

#[test]
fn a_wrong_grid_is_refused_with_its_place_and_cause() {
    assert_refused::<Cavern>("123\n12\n123", &["line 2, column 3", "2 digits", "expected 3"]);
    assert_refused::<Cavern>("12\n123\n123", &["line 1, column 3", "2 digits", "expected 3"]);
    assert_refused::<Cavern>("123\r1234", &["line 2, column 4", "4 digits"]);
    assert_refused::<Cavern>("123\n1é3", &["line 2, column 2", "'é'", "a digit"]);
    assert_refused::<Cavern>("1,2,3\n1,23", &["line 2, column 3", "above 9"]);
    assert_refused::<Cavern>(" \n", &["empty"]);
    assert_refused::<Cavern>("just words", &["line 1, column 1", "'j'"]);
    assert_refused::<Cavern>(PROGRAM, &["Day 17"]);
    assert_refused::<Cavern>("<!DOCTYPE html>\n<p>404</p>", &["login page"]);
    assert_refused::<Cavern>(
        "Puzzle inputs differ by user.  Please log in to get your puzzle input.",
        &["login page"],
    );
    assert_refused::<Cavern>("12\n34\n\n56\n78", &["line 4", "two grids"]);
    assert_refused::<Cavern>("123\n456\n\n123\n456\n", &["line 4", "two grids"]);
    assert_refused::<Cavern>("Before:\n12\n34\n\nAfter step 1:\n23\n45", &["line 6", "two grids"]);
}

#[test]
fn a_first_row_with_a_typo_is_never_a_title() {
    for first in ["O4831", "5483l", "54x831", "5.831", "54-31", "5ab31"] {
        assert_refused::<Cavern>(&format!("{first}\n27458\n52645"), &["line 1"]);
    }
    assert_refused::<Cavern>("x1\n22", &["line 1, column 1"]);
    assert_refused::<Cavern>("l2O\n456\n789", &["line 1, column 1"]);
}

#[test]
fn a_wrong_program_is_refused_with_its_place_and_cause() {
    assert_refused::<Computer>("Program: 0,8", &["line 1, column 12", "found 8", "0 to 7"]);
    assert_refused::<Computer>("0,1,54,3", &["column 5", "found 54"]);
    assert_refused::<Computer>("0,1,,4", &["column 6", "two commas"]);
    assert_refused::<Computer>("0,l,5,4", &["column 3", "'l'"]);
    assert_refused::<Computer>("Register A: -5\nProgram: 0,1", &["column 13", "'-'"]);
    assert_refused::<Computer>("Register B - 5\nProgram: 0,1", &["column 12", "'-'"]);
    assert_refused::<Computer>("Register A: 1,234\nProgram: 0,1", &["column 14", "plain decimal"]);
    for line in ["Regster B: 5", "Regster B 5", "Register D: 5"] {
        assert_refused::<Computer>(
            &format!("{line}\nProgram: 0,1"),
            &["line 1", line, "Register A: 729"],
        );
    }
    assert_refused::<Computer>("Register A: 5\n", &["no program"]);
    assert_refused::<Computer>(&PROGRAM.repeat(2), &["line 10", "two inputs"]);
    assert_refused::<Computer>(GRID, &["Day 11"]);
    assert_refused::<Computer>("", &["empty"]);
}

#[test]
fn the_limits_are_exact() {
    assert!("1,".repeat(4096).parse::<Computer>().is_ok());
    assert_refused::<Computer>(&"1,".repeat(4097), &["limit of 4096"]);
    let register = |digits| format!("Register A: {}\nProgram: 5,4", "9".repeat(digits));
    assert_eq!(register(10_000).parse::<Computer>().unwrap().run(9), Ok(vec![7]));
    assert_refused::<Computer>(&register(10_001), &["limit of 10000"]);
}

#[test]
fn numbers_build_the_same_puzzles_as_text() {
    assert_eq!(Cavern::new(3, [1, 2, 3, 4, 5, 9]).unwrap(), "123\n459".parse().unwrap());
    assert_eq!(Cavern::new(3, [1, 2, 3, 4]), Err(EnergiesError::ShortRow(1)));
    assert_eq!(Cavern::new(1, [10]), Err(EnergiesError::TooLarge(10)));
    assert!(matches!(Cavern::new(0, [1]), Err(EnergiesError::Size(_))));

    let program = Numbers::new([0, 1, 5, 4, 3, 0]).unwrap();
    let computer = Computer::from(program).with_a(729.into()).with_c(5.into());
    assert_eq!(computer, PROGRAM.parse().unwrap());
    assert_eq!(Numbers::new([8]), Err(NumbersError::TooLarge(8)));
    assert_eq!(Numbers::new([]), Err(NumbersError::Length(0)));
}

#[test]
fn a_register_is_read_in_decimal_or_octal() {
    assert_eq!("729".parse(), Ok(Register::from(729)));
    assert_eq!("0o1331".parse(), Ok(Register::from(729)));
    for wrong in ["", "-1", "0o8", "0x10"] {
        assert_refused::<Register>(wrong, &["whole number"]);
    }
}
