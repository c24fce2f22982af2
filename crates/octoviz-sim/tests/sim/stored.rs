//! Both puzzles in the forms in which people store them.

pub const ROWS: [&str; 6] = ["548314", "274585", "526455", "614133", "635738", "416752"];
pub const PROGRAM: &str =
    "Register A: 729\nRegister B: 3\nRegister C: 5\n\nProgram: 0,3,5,5,5,6,5,4,3,0";

/// What stands before the first line, between lines, and after the last.
type Form = [&'static str; 3];

/// Forms that suit a program, or a grid of any shape.
const PLAIN: &[Form] = &[
    ["", "\n", ""],
    ["", "\r\n", "\r\n"],
    ["", "\r", "\r"],
    ["\u{feff}\n\n\t ", "\u{a0} \n\t ", "\n \n"],
    ["", "\n\n", "\n\u{1a}"],
    ["", ",,\n", ",,\n,,\n"],
    ["Advent of Code 2021, day 11\n-----\n", "\n", ""],
    ["# Day 11\n\n", "\n", "\n\nPart 1: 1652\nPart 2: 209\n"],
    ["Here is my program:\n\n```text\n", "\n", "\n```\n\nIt took 195 steps.\n"],
    ["ada wrote:\n> ", "\n> ", "\n\nThanks!"],
    ["input: |\n  ", "\n  ", "\n"],
    ["lines:\n  - ", "\n  - ", "\n"],
    ["$ cat input.txt\n", "\n", "\nme@laptop:~$ "],
    ["`", "`\n`", "`"],
    ["", " # a line\n", "\n// 1652"],
];
/// Forms in which a grid must be a square.
const ENCLOSED: &[Form] = &[
    ["{\"lines\": [\n  \"", "\",\n  \"", "\"\n]}\n"],
    ["lines = ['", "', '", "']  # mine"],
    ["INPUT = \"\"\"", "\n", "\"\"\"\nprint(solve(INPUT, 100))"],
    ["char lines[6][7] = {\n\"", "\", // a line\n\"", "\"\n};"],
    ["“", "”\n“", "”"],
    ["", " ", "\n"],
    ["[12:01] ada\n2021-12-11\n", "\n", "\n>>> 209\n"],
];
/// Forms for rows whose digits are separated by commas.
const ARRAYS: &[Form] = &[
    ["a,b,c,d,e,f\n", "\n", "\n"],
    ["[[", "],[", "]]"],
    ["let grid: [[u8; 6]; 6] = [\n    [", "],\n    [", "],\n];"],
    ["vec![\n    vec![", "],\n    vec![", "],\n]"],
    ["grid := [6][6]int{\n\t{", "},\n\t{", "},\n}"],
    ["int grid[36] = {\n", ",\n", "\n};"],
    ["array([(", "),\n(", ")])"],
];

fn fill([before, between, after]: Form, lines: &[impl AsRef<str>]) -> String {
    let lines = Vec::from_iter(lines.iter().map(AsRef::as_ref));
    format!("{before}{}{after}", lines.join(between))
}

pub fn separated(rows: &[&str], separator: &str) -> Vec<String> {
    let separate = |row: &&str| Vec::from_iter(row.chars().map(String::from)).join(separator);
    rows.iter().map(separate).collect()
}

/// The forms that a grid of any shape may have.
pub fn plain_grids(rows: &[&str]) -> Vec<String> {
    let mut forms = Vec::from_iter(PLAIN.iter().map(|&form| fill(form, rows)));
    forms.extend([" ", ",", ";", "\t", ", "].map(|gap| separated(rows, gap).join("\n")));
    forms
}

/// The forms that a square may have.
pub fn grids(rows: &[&str]) -> Vec<String> {
    let mut forms = plain_grids(rows);
    forms.extend(ENCLOSED.iter().map(|&form| fill(form, rows)));
    forms.extend(ARRAYS.iter().map(|&form| fill(form, &separated(rows, ", "))));
    forms.push(fill(["| a | b |\n|---|---|\n| ", " |\n| ", " |"], &separated(rows, " | ")));
    forms
}

pub fn programs(clean: &str) -> Vec<String> {
    let lines = Vec::from_iter(clean.lines());
    let mut forms = Vec::from_iter(PLAIN.iter().chain(ENCLOSED).map(|&form| fill(form, &lines)));
    forms.extend([
        clean.to_uppercase(),
        clean.to_lowercase().replace("r ", "r"),
        clean.replace(',', " , ").replace(": ", " :  "),
        clean.replace(',', " "),
        clean.replace(": ", ":,") + ",",
        clean.replace("5,6", "5,\n6"),
        clean.replace("Program: ", "Program:\n"),
        clean.replace("Program: ", "Program: [") + "]",
        clean.replace("Reg", "**Reg").replace("Prog", "**Prog").replace(": ", ":** "),
        clean.replace("Reg", "ada: Reg"),
        format!("{clean}\n\nOutput: 4,6,3\nA = 117440\nMy program: it loops"),
        format!("/* Register A: 7 */\n{clean}\n\n0,3 adv 3\n5,5 out B"),
        format!("# Register A: 7\n// Program: 5,4\n{clean}"),
    ]);
    forms
}
