//! Inputs stored inside code, markup and notes: each is found, and no damaged one gets through.

use octoviz_sim::cavern::Cavern;
use octoviz_sim::computer::Computer;
use octoviz_sim::{Input, Puzzle};
use rand_pcg::Pcg32;
use rand_pcg::rand_core::{Rng, SeedableRng};

const ROWS: [&str; 6] = ["548314", "274585", "526455", "614133", "635738", "416752"];
const PROGRAM: &str = "Register A: 729\nRegister B: 0\nRegister C: 5\n\nProgram: 0,1,5,4,3,0";

/// What stands before the first row, between rows, and after the last.
const GRID_WRAPPINGS: &[[&str; 3]] = &[
    ["{\"rows\": [\n  \"", "\",\n  \"", "\"\n]}\n"],
    ["{\"day\": 11, \"input\": \"", "\\n", "\\n\"}"],
    ["cave = ['", "', '", "']  # 2021"],
    ["INPUT = \"\"\"", "\n", "\"\"\"\nprint(solve(INPUT, 100))"],
    ["const INPUT: &str = \"\\\n    ", "\\n\\\n    ", "\";"],
    ["String input = \"", "\\n\" +\n    \"", "\\n\";"],
    ["char grid[6][7] = {\n\"", "\", // a row\n\"", "\"\n};"],
    ["var input = `", "\n", "`"],
    ["rows.add(\"", "\");\nrows.add(\"", "\");"],
    ["day: 11\ninput: |\n  ", "\n  ", "\npart1: 1652\n"],
    ["rows:\n  - ", "\n  - ", "\n"],
    ["<!DOCTYPE html><h1>Day 11</h1><pre><code>", "\n", "\n</code></pre></html>"],
    ["<p>", "<br>", "</p>"],
    ["My cave:\n\n```text\n", "\n", "\n```\n\nIt took 195 steps.\n"],
    ["> ", "\n> ", "\n\nThanks!"],
    ["# ", "\n# ", "\n"],
    ["$ cat day11.txt\n", "\n", "\nme@laptop:~/aoc2021$ "],
    ["", "\r\n", "\r\nPart 1: 1652\r\nPart 2: 209\r\n"],
    ["", "\n", "\n>>> 209\n"],
    ["", "\n", "\n// 1652\n"],
    ["", "\n", "me@laptop:~$ "],
    ["", " # a row\n", " # the last row"],
    ["Input: ", "\n", ""],
    ["", " ", "\n"],
];
/// The same, for rows whose digits have commas between them.
const LIST_WRAPPINGS: &[[&str; 3]] = &[
    ["[[", "],[", "]]"],
    ["let grid: [[u8; 6]; 6] = [\n    [", "],\n    [", "],\n];"],
    ["vec![\n    vec![", "],\n    vec![", "],\n]"],
    ["grid := [6][6]int{\n\t{", "},\n\t{", "},\n}"],
    ["int grid[36] = {\n", ",\n", "\n};"],
    ["np.array([(", "),\n(", ")])"],
    ["[\n  [\n    ", "\n  ],\n  [\n    ", "\n  ]\n]"],
    ["M = [", "; ", "];"],
];

/// Every stored form of these rows.
fn stored(rows: &[&str]) -> Vec<String> {
    let with_commas = |row: &&str| row.chars().map(String::from).collect::<Vec<_>>().join(", ");
    let lists: Vec<_> = rows.iter().map(with_commas).collect();
    let mut forms = Vec::new();
    for [before, joint, after] in GRID_WRAPPINGS {
        forms.push(format!("{before}{}{after}", rows.join(joint)));
    }
    for [before, joint, after] in LIST_WRAPPINGS {
        forms.push(format!("{before}{}{after}", lists.join(joint)));
    }
    let nested = format!("[\n[\n{}\n]\n]", lists.join("\n],\n[\n"));
    forms.push(nested.replace(", ", ",\n"));
    forms
}

#[track_caller]
fn assert_refused(text: &str, cause: &str) {
    let error = text.parse::<Puzzle>().expect_err(text).to_string();
    assert!(error.contains(cause), "{text:?} gave: {error}");
}

#[test]
fn a_grid_is_found_in_any_wrapping() {
    for rows in [&ROWS[..], &ROWS[..4]] {
        let cavern: Cavern = rows.join("\n").parse().unwrap();
        for text in stored(rows) {
            if rows.len() == 4 && text.starts_with("Input:") {
                assert_refused(&text, "a line of its own");
                continue;
            }
            assert_eq!(text.parse().as_ref(), Ok(&cavern), "{text}");
            assert_eq!(text.parse(), Ok(Puzzle::Cavern(cavern.clone())), "{text}");
        }
    }
    let numbered: String =
        (8..).zip(ROWS).map(|(line, row)| format!("{line:>4}\t{row}\n")).collect();
    assert_eq!(numbered.parse::<Cavern>(), ROWS.join("\n").parse());
    assert_eq!("Input: 548\n274\n526".parse::<Cavern>(), "548\n274\n526".parse());
}

#[test]
fn a_damaged_row_is_refused_in_any_wrapping() {
    let mut accepted = Vec::new();
    for damaged in ["O83147", "58z147", "58314l", "583-47", "58314", "583", "5831479"] {
        for place in [0, 1, 3, 5] {
            let mut rows = ROWS;
            rows[place] = damaged;
            for text in stored(&rows) {
                // After a word, a short number cannot be told from a title's.
                if !text.starts_with("Input: 583\n") && text.parse::<Puzzle>().is_ok() {
                    accepted.push(text);
                }
            }
        }
    }
    assert!(accepted.is_empty(), "{accepted:#?}");
}

#[test]
fn the_error_points_at_the_row_and_not_at_its_wrapping() {
    assert_refused("```\n54831\n27z58\n52645\n61413\n```", "line 3, column 3: found 'z'");
    assert_refused(
        "[\n \"54831\",\n \"27458\",\n \"52645\",\n \"614",
        "line 5, column 6: found a row of 3",
    );
    assert_refused(
        "[\n \"548\n \"27458\",\n \"52645\",\n \"61413\"]",
        "line 2, column 6: found a row of 3",
    );
}

#[test]
fn what_is_ambiguous_is_refused_with_its_cause() {
    let grid = ROWS.join("\n");
    assert_refused(&format!("{grid}\n1652\n209"), "answer");
    assert_refused(&format!("6 6\n{grid}"), "size");
    assert_refused(&format!("test = '''{grid}'''\nreal = '''{grid}'''"), "two grids");
    assert_refused(&format!("{PROGRAM}\n4,6,3\n117440"), "answer");
    assert_refused(&format!("```\n{PROGRAM}\n```\n```\n{PROGRAM}\n```"), "two inputs");
}

#[test]
fn other_files_are_named_and_not_read() {
    assert_refused("\0GITCRYPT\0q7Zk\u{1}", "git-crypt");
    assert_refused(
        "version https://git-lfs.github.com/spec/v1\noid sha256:4d7a21\nsize 110\n",
        "Git LFS",
    );
    assert_refused("Please don't repeatedly request this endpoint before it unlocks!", "unlocked");
    assert_refused("404 Not Found", "error page");
    for table in
        ["38665   13337\n84587   21418\n93374   50722", "47|53\n97|13\n97|61", "192.168.100.200"]
    {
        assert_refused(table, "line 1");
    }
}

/// [`PROGRAM`], as people type it again.
const RETYPED: &[&str] = &[
    "{\"a\": 729, \"b\": 0, \"c\": 5, \"program\": [0, 1, 5, 4, 3, 0]}",
    "let a: u64 = 729;\nlet c = 5;\nlet program: [u8; 6] = [\n    0, 1, 5,\n    4, 3, 0,\n];",
    "long a = 729L;\nlong c = 5L;\nint[] program = {0, 1, 5, 4, 3, 0};",
    "regA := 729\nreg_c := 5\nprogram := []uint8{0, 1, 5, 4, 3, 0}",
    "**Register A:** 729\n**Register C:** 5\n**Program:** `0,1,5,4,3,0`",
    "A = 729\nC = 5\ncode = (0, 1, 5, 4, 3, 0)",
];

fn stored_programs(clean: &str) -> Vec<String> {
    let wrappings = [
        ["My program:\n\n```\n", "\n", "\n```\n"],
        ["{\"input\": \"", "\\n", "\\n\", \"part2\": 117440}"],
        ["INPUT = \"\"\"", "\n", "\"\"\"\na = 0"],
        ["String input = \"", "\\n\" +\n    \"", "\";"],
        ["lines = ['", "', '", "']"],
        ["input: |\n  ", "\n  ", "\npart1: 4,6,3\n"],
        ["<pre><code>", "\n", "</code></pre>"],
        ["> ", "\n> ", "\n"],
        ["$ cat day17.txt\n", "\n", "\n$ "],
        ["", "\n", "me@laptop:~$ "],
        ["", "\n", "\n>>> 117440\n"],
        ["", "\n", "\n\nOutput: 4,6,3\nA = 117440"],
    ];
    let wrap = |[before, joint, after]: [&str; 3]| {
        format!("{before}{}{after}", clean.replace('\n', joint))
    };
    wrappings.map(wrap).into()
}

#[test]
fn a_program_is_found_in_any_wrapping() {
    let computer: Computer = PROGRAM.parse().unwrap();
    for text in stored_programs(PROGRAM).into_iter().chain(RETYPED.iter().map(|&text| text.into()))
    {
        assert_eq!(text.parse().as_ref(), Ok(&computer), "{text}");
        assert_eq!(text.parse(), Ok(Puzzle::Computer(computer.clone())), "{text}");
    }
}

#[test]
fn a_damaged_program_is_refused_in_any_wrapping() {
    let typos = [
        ("729", "7z9"),
        ("729", "7,290"),
        ("C: 5", "C: -5"),
        ("C: 5", "C: S"),
        ("Register C", "Regster C"),
        ("Register C", "Register D"),
        (": 0,1", ": O,1"),
        ("5,4", "5.4"),
        ("5,4", "5,,4"),
        ("5,4", "54"),
        ("5,4", "5,8"),
        ("3,0", "3,O"),
    ];
    for (right, wrong) in typos {
        for text in stored_programs(&PROGRAM.replace(right, wrong)) {
            assert!(text.parse::<Puzzle>().is_err(), "{text}");
        }
    }
    assert_refused("let program = [0, 1, 5, 4", "the end of the list");
}

#[track_caller]
fn read(text: &str) -> Input<Puzzle> {
    text.parse().unwrap_or_else(|error| panic!("{text:?} gave: {error}"))
}

#[test]
fn a_note_says_what_was_read_unless_the_file_is_clean() {
    let grid = ROWS.join("\n");
    for clean in [&grid, &grid.replace('\n', "\r\n\r\n"), PROGRAM, "[0, 1, 5, 4, 3, 0]"] {
        assert_eq!((read(clean).note, read(clean).warnings), (None, vec![]), "{clean}");
    }
    let notes = [
        (format!("Day 11\n\n{grid}"), "read a grid of 6 rows by 6 columns from lines 3 to 8"),
        (format!("{ROWS:?}"), "read a grid of 6 rows by 6 columns from line 1"),
        (
            "regB = 5\nProgram: 5,5,3,0".into(),
            "read a program of 4 numbers from line 2, register B from line 1; register C is taken as 0",
        ),
        (
            "a = 0o17\nprogram = [\n0, 1,\n5, 4, 3, 0\n]".into(),
            "read a program of 6 numbers from lines 3 to 4, register A from line 1; registers B and C are taken as 0",
        ),
    ];
    for (text, note) in notes {
        assert_eq!((read(&text).note, read(&text).warnings), (Some(note.into()), vec![]));
    }
}

#[test]
fn what_is_valid_but_probably_unmeant_gets_a_warning() {
    let grid = ROWS.join("\n");
    let indexed: String = (0..).zip(ROWS).map(|(index, row)| format!("{index}{row}\n")).collect();
    for (text, warning) in [
        (format!("012345\n{grid}"), "ruler"),
        (indexed, "first column"),
        (format!("{grid}\n1652 flashes"), "line 7"),
        (format!("{:?}", &ROWS[..4]), "read whole"),
        (format!("example = ['5483', '2745', '5264', '6141']\ncave = {ROWS:?}"), "another grid"),
        ("0,3\n5,4\n3,0".into(), "Day 17"),
        ("Program: 0,3,5,4,3".into(), "no operand"),
        ("Program: 2,4,1,7,7,5,0,3".into(), "jump"),
        ("a = 7\nb = unknown\nprogram = [5, 5, 3, 0]".into(), "register B"),
        ("a = 2 million\nprogram = [0, 3, 3, 0]".into(), "words after"),
    ] {
        let warnings = read(&text).warnings;
        assert!(warnings.iter().any(|given| given.contains(warning)), "{text}: {warnings:?}");
    }
}

#[test]
fn digits_that_could_be_more_of_the_input_are_refused() {
    let (grid, five) = (ROWS.join("\n"), ROWS[..5].join("\n"));
    for last in ["416asdf752", "41 and so on", "abcd52", "row 416"] {
        assert_refused(&format!("{five}\n{last}"), "line 6");
        assert_refused(&format!("{last}\n{five}"), "line 1");
    }
    assert_refused(&format!("# 012345\n{grid}"), "ruler");
    let commented = format!("// {}\ncave = ['548', '274', '526']", ROWS.join("\n// "));
    assert_refused(&commented, "two grids, on lines 1 to 6 and on line 7");
    assert_refused(&format!("{grid}\n\n{grid}"), "on lines 1 to 6 and on lines 8 to 13");

    for program in [
        "[(0, 3), (5, 4), (3, 0)]",
        "[\n(0, 3),\n(5, 4),\n(3, 0),\n]",
        "\n0,3  # adv 3\n5,4  # out A\n3,0",
        "0, 3, 5, 4. 3, 0",
        "[0, 3, 5, 4] + [3, 0]",
        "head + [5, 4, 3, 0]",
        "0,3,5,4 ...",
    ] {
        assert_refused(&format!("a = 7\nprogram = {program}"), "line ");
    }
    for value in ["8 ** 15", "1<<n", "8.pow(15)", "BigInt(5)", "729, 5", "72\n9", "729 // 8"] {
        assert_refused(&format!("b = {value}\nprogram = [5, 5, 3, 0]"), "a whole number");
    }
}

#[test]
fn a_form_that_is_not_read_is_named() {
    assert_refused(&"5,9,".repeat(50), "10x10");
    assert_refused("adv 3\nout A\njnz 0", "mnemonics");
    assert_refused("548\n2<em>0</em>4\n526", "line 2, column 2: found a tag");
    assert_refused("tel: 5551234567\ntel: 5559876543\ntel: 5550001111", "line 1");
    let source = "import os\n".repeat(9);
    assert_refused(&format!("{source}size = [[1, 2, 3], [4, 5, 6]]"), "line 10");
    assert_refused(&format!("{source}order = [0, 1, 2, 3]"), "line 10");
}

/// The text with one ordinary slip at a digit or a comma.
fn slipped(text: &str, random: &mut Pcg32) -> String {
    let mut pick = |count: usize| random.next_u32() as usize % count;
    let places = Vec::from_iter(text.match_indices(|c: char| c.is_ascii_digit() || c == ','));
    let (at, _) = places[pick(places.len())];
    let (before, after) = text.split_at(at);
    let line_start = before.rfind('\n').map_or(0, |end| end + 1);
    let line_end = at + after.find('\n').unwrap_or(after.len());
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

#[test]
fn one_slip_never_changes_the_puzzle_without_a_warning() {
    let looped = PROGRAM.replace("0,1,5,4,3,0", "0,3,5,5,5,6,5,4,3,0");
    let mut forms =
        [stored(&ROWS), stored_programs(&looped), vec![ROWS.join("\n"), looped]].concat();
    forms.extend(
        RETYPED
            .iter()
            .map(|form| form.replace("5,4", "5,6").replace("5, 4", "5, 6").replace("4, 3", "6, 3")),
    );
    let mut random = Pcg32::seed_from_u64(18);
    let (mut refused, mut warned) = (0, 0);
    for form in forms {
        let right = read(&form).puzzle;
        for _ in 0..120 {
            let text = slipped(&form, &mut random);
            let Ok(input) = text.parse::<Input<Puzzle>>() else {
                refused += 1;
                continue;
            };
            warned += usize::from(!input.warnings.is_empty());
            // A cut can leave a clean file, which no reader can tell from one that was meant.
            let is_clean_start = input.note.is_none() && form.starts_with(&text);
            // Without register A nothing is run, so its loss cannot pass unseen.
            let is_same = match (&input.puzzle, &right) {
                (Puzzle::Computer(got), Puzzle::Computer(right)) if got.a().is_none() => {
                    got.clone().with_a(729.into()) == *right
                }
                (got, right) => got == right,
            };
            assert!(is_same || is_clean_start || !input.warnings.is_empty(), "{text}\n{input:?}");
        }
    }
    assert!(refused > 1000 && warned > 100, "{refused} refused, {warned} warned");
}
