//! Inputs stored inside code, markup and notes: each is found, and no damaged one gets through.

use octoviz_sim::Puzzle;
use octoviz_sim::cavern::Cavern;
use octoviz_sim::computer::Computer;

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
    let retyped = [
        "{\"a\": 729, \"b\": 0, \"c\": 5, \"program\": [0, 1, 5, 4, 3, 0]}",
        "let a: u64 = 729;\nlet c = 5;\nlet program: [u8; 6] = [\n    0, 1, 5,\n    4, 3, 0,\n];",
        "long a = 729L;\nlong c = 5L;\nint[] program = {0, 1, 5, 4, 3, 0};",
        "regA := 729\nreg_c := 5\nprogram := []uint8{0, 1, 5, 4, 3, 0}",
        "**Register A:** 729\n**Register C:** 5\n**Program:** `0,1,5,4,3,0`",
        "A = 729\nC = 5\ncode = (0, 1, 5, 4, 3, 0)",
    ];
    for text in stored_programs(PROGRAM).into_iter().chain(retyped.map(String::from)) {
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
