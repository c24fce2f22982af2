//! Inputs as people save them, and the messages for those that are wrong.

use octoviz_sim::cavern::Cavern;
use octoviz_sim::computer::{Computer, Numbers, Register};
use octoviz_sim::{ParseError, Puzzle};

use crate::stored::{self, PROGRAM, ROWS};

fn cavern(rows: &[&str]) -> Cavern {
    Cavern::new(rows[0].len(), Vec::from_iter(rows.concat().bytes().map(|b| b - b'0'))).unwrap()
}

fn computer(program: &[u8]) -> Computer {
    Numbers::new(program).unwrap().into()
}

#[track_caller]
fn assert_refused_as<T: std::str::FromStr<Err = ParseError> + std::fmt::Debug>(
    text: &str,
    cause: &str,
) {
    let message = text.parse::<T>().expect_err(text).to_string();
    assert!(message.contains(cause), "{text:?} gave: {message}");
}

/// Every command gives the same cause, whichever puzzle it wants.
#[track_caller]
fn assert_refused(text: &str, cause: &str) {
    assert_refused_as::<Puzzle>(text, cause);
    assert_refused_as::<Cavern>(text, cause);
    assert_refused_as::<Computer>(text, cause);
}

#[test]
fn a_grid_reads_the_same_however_it_was_saved() {
    for (rows, forms) in
        [(&ROWS[..], stored::grids(&ROWS)), (&ROWS[..4], stored::plain_grids(&ROWS[..4]))]
    {
        for text in forms {
            assert_eq!(text.parse(), Ok(Puzzle::Cavern(cavern(rows))), "{text}");
            assert_eq!(text.parse(), Ok(cavern(rows)), "{text}");
        }
    }
    assert_eq!(cavern(&ROWS).to_string(), ROWS.join("\n") + "\n");
}

#[test]
fn a_clean_grid_may_have_any_shape_or_pattern() {
    let grids: [&[&str]; 6] = [
        &["5"],
        &["0123456789"],
        &["5", "4", "8"],
        &["000", "090", "000"],
        &["012345", "123456", "234567"],
        &["01234", "54831", "27458", "52645", "61413"],
    ];
    for rows in grids {
        assert_eq!(rows.join("\n").parse(), Ok(Puzzle::Cavern(cavern(rows))));
    }
    assert_eq!("54831\n\n27458\n52645".parse(), Ok(cavern(&["54831", "27458", "52645"])));
}

#[test]
fn a_program_reads_the_same_however_it_was_saved() {
    let right = computer(&[0, 3, 5, 5, 5, 6, 5, 4, 3, 0])
        .with_a(729.into())
        .with_b(3.into())
        .with_c(5.into());
    for text in stored::programs(PROGRAM) {
        assert_eq!(text.parse(), Ok(Puzzle::Computer(right.clone())), "{text}");
        assert_eq!(text.parse().as_ref(), Ok(&right), "{text}");
    }
}

#[test]
fn a_missing_register_is_zero_unless_another_line_may_give_it() {
    assert_eq!("Program: 5,5".parse(), Ok(computer(&[5, 5])));
    assert_eq!("Program: 2,4,5,5\ntried 64 registers".parse(), Ok(computer(&[2, 4, 5, 5])));
    for line in [
        "Regster B: 5",
        "Register B - 5",
        "b = c = 5",
        "regB(5)",
        "Register D: 5",
        "# Register B: 5",
    ] {
        assert_refused(
            &format!("{line}\nProgram: 5,5"),
            "line 1, column 1: found no `Register B:`",
        );
    }
    assert_refused("a = 729\nProgram: 5,4", "found no `Register A:`");
}

#[test]
fn one_line_of_separated_digits_is_a_program_unless_a_grid_is_wanted() {
    for text in ["2,4,1,7", "[2, 4, 1, 7]", "2 4 1 7\n", "My input, day 17\n2,4,1,7"] {
        assert_eq!(text.parse(), Ok(Puzzle::Computer(computer(&[2, 4, 1, 7]))), "{text}");
    }
    assert_eq!("2,9,1".parse(), Ok(cavern(&["291"])));
    assert_refused_as::<Cavern>("0,3,5,4,3,0", "Day 17");
    assert_refused_as::<Cavern>(PROGRAM, "Day 17");
    assert_refused_as::<Computer>(&ROWS.join("\n"), "Day 11");
}

#[test]
fn a_damaged_row_is_refused_in_any_form() {
    for damaged in
        ["O83147", "58z147", "58314l", "583-47", "58314", "583", "5831479", "58 and so on"]
    {
        for place in [0, 1, 3, 5] {
            let mut rows = ROWS;
            rows[place] = damaged;
            for text in stored::grids(&rows) {
                assert!(text.parse::<Puzzle>().is_err(), "{text}");
            }
        }
    }
}

#[test]
fn a_wrong_grid_is_refused_with_its_place_and_cause() {
    let (grid, five) = (ROWS.join("\n"), ROWS[..5].join("\n"));
    for (text, cause) in [
        ("123\n12\n123", "line 2, column 1: found a row of length 2, expected 3"),
        ("12\n123\n123", "line 1, column 1: found a row of length 2, expected 3"),
        ("123\r123\r1234", "line 3, column 1: found a row of length 4"),
        ("123\n1é3", "line 2, column 2: found 'é', expected a digit"),
        ("1,2,3\n1,23", "line 2, column 1: found numbers of different lengths"),
        ("```\n54831\n27z58\n52645\n61413\n```", "line 3, column 3: found 'z'"),
        ("Input: 548\n274\n526", "line 1, column 1: found 'I'"),
        ("548\n2<em>0</em>4\n526", "line 2, column 2: found '<'"),
        ("Some notes\n42\nand more", "line 2, column 1: found one row among text"),
        (" \n", "empty"),
        ("just words", "no row of digits, and no `Program:`"),
        (&format!("{grid}\n1652\n209"), "answer"),
        (&format!("6 6\n{grid}"), "size"),
        (&format!("{grid}\n41z752"), "line 7, column 3"),
        (&format!("{five}\n..."), "line 6"),
        (&format!("{five}\n# 416752"), "line 6, column 1: found a comment"),
        (&format!("```\n{five}"), "must be a square"),
        (&format!("{:?}", &ROWS[..4]), "must be a square"),
        (&format!("{grid}\n\n{grid}"), "line 8, column 1: a second grid"),
        (&format!("{five}\n\n{grid}"), "line 7, column 1: a second grid"),
        (&format!("{grid}\nAfter step 1:\n{grid}"), "two grids"),
        (&"5489".repeat(25), "10x10"),
        (&"5,4,".repeat(50), "10x10"),
        (&"5\n9\n".repeat(50), "10x10"),
        ("[[0,0,0],[0,9,0],[0,0,0]]", "ring of zeros"),
        (&format!("0,1,2,3,4,5\n{}", stored::separated(&ROWS[..5], ",").join("\n")), "header"),
        ("4548314\n3274585\n2526455\n1614133\n0635738", "first column"),
        ("0,3\n5,4\n3,0", "Day 17"),
        ("38665   13337\n84587   21418\n93374   50722", "line 1"),
    ] {
        assert_refused(text, cause);
    }
}

#[test]
fn a_ruler_a_header_or_an_index_is_refused() {
    for rows in [
        &ROWS[..],
        &["548314", "274585", "526455", "614133", "635738", "416752", "217684", "688288"],
    ] {
        let each = |row: fn(usize, &str) -> String| -> String {
            rows.iter().enumerate().map(|(index, text)| row(index, text) + "\n").collect()
        };
        let plain = each(|_, row| row.into());
        let indexed = each(|index, row| format!("{index}{row}"));
        assert_refused(&format!("012345\n{plain}"), "ruler");
        assert_refused(&format!("{plain}123456"), "last row");
        assert_refused(&indexed, "first column");
        assert_refused(&format!("0012345\n{indexed}"), "index");
        let table = stored::separated(&Vec::from_iter(indexed.lines()), ",").join("\n");
        assert_refused(&format!(",0,1,2,3,4,5\n{table}"), "the header row and the index column");
        assert_refused(&each(|index, row| format!("{row}{}", index + 1)), "last column");
        assert_refused(
            &each(|index, row| format!("{row}{}", index + 1).chars().rev().collect()),
            "first column",
        );
        assert_refused(&each(|index, row| format!("{index:>4}\t{row}")), "row numbers");
    }
}

#[test]
fn a_wrong_program_is_refused_with_its_place_and_cause() {
    for (text, cause) in [
        ("Program: 0,8", "line 1, column 12: found `8`, expected a number from 0 to 7"),
        ("0,1,54,3,", "column 5: found `54`"),
        ("Program: 0,1,,4", "column 14: found two commas"),
        ("0,l,5,4", "column 3: found `l`"),
        ("Program: 0,3,5", "no operand"),
        ("Program: 0,3,5,4,", "cut short"),
        ("Program: [0,3,5,4", "cut short"),
        ("Program: 0,3,5,4 ...", "found `...`"),
        ("Program:\n0,3  # adv 3\n5,4  # out A", "line 3"),
        ("Register A: 5\n", "no program"),
        (&format!("{PROGRAM}\n4,6,3\n117440"), "answer"),
        (&format!("{PROGRAM}\n{PROGRAM}"), "line 6, column 1: found this label a second time"),
    ] {
        assert_refused(text, cause);
    }
    for value in ["-5", "1,234", "64 million", "8 ** 15", "BigInt(5)", "72\n9", "729 // 8", "", "S"]
    {
        assert_refused(&format!("Register A: {value}\nProgram: 5,4"), "line ");
    }
    for code in [
        "a = 7\nprogram = [0, 3, 5, 4]",
        "int p[] = {0,3,5,4};",
        "p = [(0,3),(5,4),(3,0)]",
        "fn main() {}",
    ] {
        assert_refused(code, "`Program: 0,1,5,4`");
    }
}

#[test]
fn other_files_are_named_and_not_read() {
    for (text, cause) in [
        ("\0GITCRYPT\0q7Zk\u{1}", "git-crypt"),
        ("version https://git-lfs.github.com/spec/v1\noid sha256:4d7a21\nsize 110\n", "Git LFS"),
        ("Please don't repeatedly request this endpoint before it unlocks!", "unlocked"),
        ("404 Not Found", "error page"),
        ("<!DOCTYPE html>\n<p>Hello</p>", "login page"),
        ("Puzzle inputs differ by user.  Please log in to get your puzzle input.", "login page"),
        ("\u{fffd}PNG\r\n\u{1a}\n\0\0\nProgram: 0,3,5,4,3,0\n", "a picture"),
        (&"548\n274".replace("", "\0"), "UTF-16"),
    ] {
        assert_refused(text, cause);
    }
}

#[test]
fn the_limits_are_exact() {
    let program = |length| format!("Program: {}", "3,".repeat(length));
    assert!(program(4096).parse::<Computer>().is_ok());
    assert_refused(&program(4097), "limit of 4096");
    let register = |digits| format!("Register A: {}\nProgram: 5,4", "9".repeat(digits));
    assert_eq!(register(10_000).parse::<Computer>().unwrap().run(9), Ok(vec![7]));
    assert_refused(&register(10_001), "limit of 10000");
}

#[test]
fn numbers_that_make_no_puzzle_are_refused() {
    for (error, cause) in [
        (Cavern::new(3, [1, 2, 3, 4]).unwrap_err(), "4 energies do not fill rows of 3"),
        (Cavern::new(1, [10]).unwrap_err(), "found 10"),
        (Cavern::new(0, [1]).unwrap_err(), "0x1 is outside the limit"),
        (Numbers::new([8]).unwrap_err(), "found 8"),
        (Numbers::new([]).unwrap_err(), "1 to 4096 numbers"),
    ] {
        assert!(error.to_string().contains(cause), "{error}");
    }
}

#[test]
fn a_register_is_read_in_decimal_or_octal() {
    assert_eq!("729".parse(), Ok(Register::from(729)));
    assert_eq!("0o1331".parse(), Ok(Register::from(729)));
    for wrong in ["", "-1", "0o8", "0x10"] {
        assert_refused_as::<Register>(wrong, "whole number");
    }
}
