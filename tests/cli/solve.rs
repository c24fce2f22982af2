//! `part1`, `part2` and `explain`.

use serde_json::{Value, json};

use crate::sandbox::{SMALL, Sandbox};

#[test]
fn both_parts_of_both_puzzles_print_the_bare_answer() {
    let sandbox = Sandbox::new();
    let answers = [
        ("part1 small.txt", "259"),
        ("part2 small.txt", "6"),
        ("part1 program.txt", "1,0,2,0,5,7,2,1,3"),
        ("part2 program.txt", "265652340990875"),
        ("part2 --target 3,0 program.txt", "58"),
        ("part2 --program 0,3,5,4,3,0", "117440"),
        ("part2 --program Program:0,3,5,4,3,0", "117440"),
        (
            "part2 --program 2,4,1,5,7,5,4,4,1,7,1,5,1,6,1,6,1,4,0,3,5,5,3,0",
            "1773946463526411864474",
        ),
    ];
    for (arguments, answer) in answers {
        let run = sandbox.run(arguments).ok();
        assert_eq!(
            (run.text(), run.stderr.as_str()),
            (format!("{answer}\n").as_str(), ""),
            "{arguments}"
        );
    }
}

#[test]
fn byte_order_marks_and_utf16_are_read() {
    let sandbox = Sandbox::new();
    let marked = format!("\u{feff}{}", SMALL.replace('\n', "\r\n"));
    let utf16 =
        |order: fn(u16) -> [u8; 2]| marked.encode_utf16().flat_map(order).collect::<Vec<_>>();
    for bytes in [marked.clone().into_bytes(), utf16(u16::to_le_bytes), utf16(u16::to_be_bytes)] {
        sandbox.write("saved.txt", bytes);
        assert_eq!(sandbox.run("part1 saved.txt").ok().text(), "259\n");
    }
}

#[test]
fn no_answer_exits_3_and_a_limit_exits_1() {
    let sandbox = Sandbox::new();
    sandbox.write("bare.txt", "5,4,3,0");
    sandbox.write("endless.txt", "Register A: 1\nProgram: 5,4,3,0");
    sandbox.refuses("part2 restless.txt", 3, &["never synchronises", "183", "7"]);
    sandbox.refuses("part2 bare.txt", 3, &["no answer exists"]);
    sandbox.refuses(
        "part2 --max-generations 50 restless.txt",
        1,
        &["gave up", "--max-generations"],
    );
    sandbox.refuses("part2 --max-candidates 200 program.txt", 1, &["gave up", "--max-candidates"]);
    sandbox.refuses("part1 --max-steps 9 program.txt", 1, &["9 steps", "--max-steps"]);
    sandbox.refuses("part1 bare.txt", 1, &["register A"]);
    sandbox.refuses("part1 endless.txt", 1, &["never halts"]);
    sandbox.refuses("part2 --target 1 small.txt", 2, &["grid"]);
    sandbox.refuses("part2 --program 0,3,5", 2, &["no operand"]);
    sandbox.refuses("part2 --program 0,8", 2, &["found `8`"]);
}

#[test]
fn explain_tells_none_from_undecided() {
    let sandbox = Sandbox::new();
    let explain = |arguments: &str, keys: &[&str]| {
        let json = sandbox.run(&format!("explain --json {arguments}")).ok().json();
        json!(keys.iter().map(|&key| json.get(key).unwrap()).collect::<Vec<_>>())
    };
    let cavern = ["kind", "rows", "columns", "flashes_100", "sync", "cycle"];
    assert_eq!(
        explain("small.txt", &cavern),
        json!(["cavern", 5, 5, 259, 6, {"start": 6, "period": 10}])
    );
    assert_eq!(explain("restless.txt", &cavern[4..]), json!([null, {"start": 183, "period": 7}]));
    assert_eq!(
        explain("--max-generations 9 restless.txt", &cavern[4..]),
        json!(["undecided", "undecided"])
    );

    let program = ["kind", "output", "tried", "smallest", "solutions", "complete"];
    let solutions = ["265652340990875", "265652340990877"];
    assert_eq!(
        explain("program.txt", &program),
        json!(["program", [1, 0, 2, 0, 5, 7, 2, 1, 3], 1008, solutions[0], solutions, true])
    );
    assert_eq!(explain("--program 0,1,5,4,3,0", &program[3..]), json!([null, [], true]));
    assert_eq!(
        explain("--max-candidates 200 program.txt", &program[3..]),
        json!(["undecided", [], false])
    );
}

#[test]
fn explain_gives_both_costs_and_names_its_method() {
    let sandbox = Sandbox::new();
    let official = sandbox.run("explain --json program.txt").ok().json();
    assert_eq!(official["method"], "backtracking");
    assert_eq!([&official["tried_to_first_answer"], &official["tried"]], [488, 1008]);

    let hard = "--program 2,4,1,7,0,5,5,5,0,3,3,0 --target 5,1,3,7";
    assert_eq!(sandbox.run(&format!("part2 {hard}")).ok().text(), "2115074\n");
    let hard = sandbox.run(&format!("explain --json {hard}")).ok().json();
    assert_eq!([&hard["method"], &hard["smallest"]], ["sat", "2115074"]);
    assert!(hard["tried_to_first_answer"].is_null());
}

#[test]
fn one_bad_file_among_many_fails_alone() {
    let sandbox = Sandbox::new();
    sandbox.write("bad.txt", "123\n4x6\n");
    sandbox.refuses("explain small.txt bad.txt", 1, &["bad.txt: line 2", "1 of 2 files"]);

    let table = sandbox.run("explain small.txt bad.txt program.txt");
    let rows: Vec<Vec<_>> =
        table.text().lines().map(|row| row.split_whitespace().collect()).collect();
    assert_eq!(rows[1], ["small.txt", "5", "rows", "by", "5", "columns", "259", "6"]);
    assert_eq!(rows[2], ["bad.txt", "failed"]);
    assert_eq!(rows[3][2..4], ["1,0,2,0,5,7,2,1,3", "265652340990875"]);

    let lines = sandbox.run("explain --json bad.txt small.txt");
    let lines: Vec<Value> = lines.text().lines().map(|line| line.parse().unwrap()).collect();
    assert!(lines[0]["error"].as_str().unwrap().contains("line 2"));
    assert_eq!(json!([lines[1]["path"], lines[1]["sync"]]), json!(["small.txt", 6]));
}

#[test]
fn flashes_are_given_as_csv_or_json() {
    let sandbox = Sandbox::new();
    let csv = sandbox.run("explain --flashes 2 small.txt").ok();
    assert_eq!(csv.text(), "generation,flashes\n1,9\n2,0\n");
    let json = sandbox.run("explain --flashes 100 --json small.txt").ok().json();
    let counts = json["flashes"].as_array().unwrap().iter().map(|count| count.as_u64().unwrap());
    assert_eq!(counts.sum::<u64>(), 259);

    sandbox.refuses("explain --flashes 2 program.txt", 2, &["for grids"]);
    sandbox.refuses("explain --flashes 2 small.txt small.txt", 2, &["--json"]);
    sandbox.refuses("explain --flashes 99999999999 small.txt", 1, &["--max-generations"]);
}

#[test]
fn every_command_reads_and_refuses_the_same_files() {
    let sandbox = Sandbox::new();
    sandbox.write("saved.md", format!("My cave:\n```\n{SMALL}```\n"));
    sandbox.write("flat.txt", "0123456789".repeat(10));
    sandbox.write("code.c", "int main() {\n}\n");
    for command in ["part1 FILE", "explain FILE", "chart --quiet FILE o.svg"] {
        assert_eq!(sandbox.run(&command.replace("FILE", "saved.md")).ok().stderr, "", "{command}");
        sandbox.refuses(&command.replace("FILE", "flat.txt"), 1, &["flat.txt: line 1", "10x10"]);
        sandbox.refuses(&command.replace("FILE", "code.c"), 1, &["source code is not read"]);
    }
    sandbox.refuses("tree code.c o.svg", 1, &["source code is not read"]);
}

#[test]
fn a_random_grid_is_explained_with_its_seed_and_can_be_saved() {
    let sandbox = Sandbox::new();
    let random = "--random 6x4 --seed 7";
    let facts = sandbox.run(&format!("explain --json {random}")).ok().json();
    assert_eq!(json!([facts["seed"], facts["columns"], facts["rows"]]), json!([7, 6, 4]));

    // The whole text is itself an input, and gives the picture that the same flags do.
    let text = sandbox.run(&format!("explain {random}")).ok().text().to_string();
    assert!(text.starts_with(facts["grid"].as_str().unwrap()) && text.contains("seed 7"), "{text}");
    sandbox.write("saved.txt", text);
    let gif = |flags| sandbox.run(&format!("animate --generations 2 {flags} -")).ok().stdout;
    assert_eq!(gif("--upright saved.txt"), gif(random));

    let table = sandbox.run("explain --random 6x4 --seed 5 --count 3").ok();
    let rows =
        Vec::from_iter(table.text().lines().map(|row| Vec::from_iter(row.split_whitespace())));
    assert_eq!(Vec::from_iter(rows.iter().map(|row| row[0])), ["Seed", "5", "6", "7"]);
    assert_eq!(rows[3][6], facts["flashes_100"].to_string());

    for flags in
        ["--seed 7 small.txt", "--count 2 small.txt", "--random 6x4 small.txt", "--count 2"]
    {
        sandbox.refuses(&format!("explain {flags}"), 2, &["--"]);
    }
    sandbox.refuses("explain --random 9999x9999", 1, &["limit"]);
}

#[test]
fn none_is_claimed_only_of_a_positive_a() {
    let sandbox = Sandbox::new();
    sandbox.refuses("part2 --program 5,4,3,0 --target 0", 3, &["every positive A"]);
    let explained = sandbox.run("explain --program 5,4,3,0 --target 0").ok();
    assert!(explained.text().contains("no positive A"), "{}", explained.text());
}

#[test]
#[cfg(unix)]
fn a_newline_in_a_name_keeps_to_its_row_of_the_table() {
    let sandbox = Sandbox::new();
    sandbox.write("a\nb.txt", SMALL);
    let table = sandbox.shell("octoviz explain small.txt 'a\nb.txt'").ok();
    let rows = Vec::from_iter(table.text().lines());
    assert!(rows[2].starts_with(r"a\u000ab.txt  "), "{rows:?}");
    assert_eq!(rows[1].find("5 rows"), rows[2].find("5 rows"));
}
