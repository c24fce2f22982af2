//! `part1`, `part2` and `explain`.

use serde_json::json;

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
    sandbox.refuses("part2 --program 0,8", 2, &["found 8"]);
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
