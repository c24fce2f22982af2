//! `--no-answer`, on every picture and every way of choosing what it shows.
//!
//! Where two inputs can differ in the hidden part alone, their files must be the same to the byte.
//! Where a picture shows more of its input than that, its words are searched. Each request is also
//! run without the flag, to show that the check would notice.

use octoviz::sim::cavern::{Cavern, Simulation};
use serde_json::Value;

use crate::sandbox::Sandbox;

const STILLS: &[&str] = &["png", "svg", "html"];
const FILMS: &[&str] = &["gif", "apng", "webp", "html"];
const CARD: &[&str] = &["png"];

/// The embedded cavern first synchronises here, and its twin, which starts later, at 387.
const SYNC: u64 = 487;
const HEAD_START: u64 = 100;
/// The embedded program's answer, and the half of its octal digits that a tree hides.
const ANSWER: &str = "265652340990875";
const LOWER_HALF: &str = "32621633";
/// Only its first pass reads the C that it is given, so C changes the last digit of A and no other.
const PROGRAM: &str = "Program: 2,4,4,0,5,5,0,3,7,1,3,0";

/// `{N}` in a cavern's request is generation N of the embedded one, and the same state of its twin.
const TWINS: &[(&str, &[&str])] = &[
    ("animate --caption --generations cycle", FILMS),
    ("animate --caption --start {484} --generations 5", FILMS),
    ("animate --preset phone --start {480} --every 3 --generations sync", &["gif", "html"]),
    ("animate --numbers --waves --start {486} --generations 1", &["gif", "html"]),
    ("animate --preset card --start {487} --generations 0", CARD),
    ("filmstrip --at sync", STILLS),
    ("filmstrip --at cycle --notes", STILLS),
    ("filmstrip --at {485}-{488}", STILLS),
    ("filmstrip --at sync --waves", STILLS),
    ("filmstrip --at sync --preset card", CARD),
    ("chart --generations cycle", STILLS),
    ("chart --start {470} --generations sync --notes", STILLS),
    ("chart --start {470} --generations 30 --preset square", CARD),
    ("tree --notes", STILLS),
    ("tree --first --show all --width 3000 --scale 0.5", &["png", "html"]),
    ("tree --first --show all --labels decimal --scale 0.5", FILMS),
    ("tree --show solutions --labels octal --repeats all --preset phone", STILLS),
    ("tree --first --from 2 --scale 0.5", &["gif", "svg", "html"]),
    ("tree --first --preset card", CARD),
    ("tree --first --preset square --bare", CARD),
];

const SEARCHED: &[(&str, &[&str])] = &[
    ("animate --preset phone --generations story", &["gif", "html"]),
    ("animate --caption --generations sync --every 40", &["gif", "html"]),
    ("animate --caption --generations auto --every 40", &["webp", "html"]),
    ("animate --preset card", CARD),
    ("filmstrip", STILLS),
    ("filmstrip --at 0,sync", STILLS),
    ("filmstrip --preset square", CARD),
    ("chart", STILLS),
    ("chart --generations sync", STILLS),
    ("chart --generations 600", STILLS),
    ("trace", STILLS),
    ("trace --duration 5 --scale 0.25", &["gif"]),
    ("trace --show answer", STILLS),
    ("trace --listing --preset phone", STILLS),
    ("trace --preset card", CARD),
    ("tree", STILLS),
    ("tree --from 7431600132621633 --labels octal", STILLS),
    ("tree --first --depth 16 --scale 0.25", &["gif", "html"]),
    ("tree --preset card", CARD),
];

#[test]
fn nothing_gives_the_answer_away() {
    let sandbox = Sandbox::new();
    let mut faults = Vec::new();
    for (request, formats) in TWINS {
        let differ = |flag: &str, format: &str| {
            let [one, other] =
                [0, 1].map(|twin| render_twin(&sandbox, request, twin, flag, format));
            one != other
        };
        assert!(differ("", formats[0]), "the twins do not differ in {request}");
        let leaky = formats.iter().filter(|format| differ("--no-answer", format));
        faults.extend(leaky.map(|format| format!("{request}: the twins differ in .{format}")));
    }
    for (request, formats) in SEARCHED {
        let spoiler = |flag: &str, format: &str| {
            spoiler(request, &words(&sandbox, &format!("{request} {flag}"), format))
        };
        assert!(spoiler("", formats[0]).is_some(), "there is nothing to hide in {request}");
        for format in *formats {
            let found = spoiler("--no-answer", format);
            faults.extend(found.map(|words| format!("{request}: .{format} says {words:?}")));
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));

    // Nor do refusals and warnings, and a limit on the search hides no less.
    for limit in ["", "--max-candidates 10"] {
        for a in [ANSWER, "265652340990877"] {
            sandbox.refuses(&format!("trace --no-answer {limit} --register-a {a} new.svg"), 2, &[]);
        }
    }
    let refused = sandbox.run("tree --no-answer --from 7431600132621630 new.svg").failed(1, &[]);
    assert!(!refused.stderr.contains("1633"), "{}", refused.stderr);
    let why_unplaced = |at| {
        let refused =
            sandbox.run(&format!("tree --no-answer --mark {at}:x out.svg")).failed(2, &[]);
        refused.stderr.replace(at, "")
    };
    assert_eq!(why_unplaced("743160013"), why_unplaced("743160014"));
    let cut_short = words(&sandbox, "tree --no-answer --max-candidates 480 --labels octal", "html");
    assert!(!cut_short.concat().contains("743160013"));
}

/// The file and the messages of a request, for one of two inputs that differ only in the answer.
fn render_twin(
    sandbox: &Sandbox,
    request: &str,
    twin: u64,
    flag: &str,
    format: &str,
) -> (Vec<u8>, String) {
    let mut arguments = String::new();
    for (index, piece) in request.split(['{', '}']).enumerate() {
        match index % 2 {
            0 => arguments += piece,
            _ => arguments += &(piece.parse::<u64>().unwrap() - twin * HEAD_START).to_string(),
        }
    }
    if request.starts_with("tree") {
        let registers = format!("Register A: 0\nRegister B: 0\nRegister C: {}", 1 + 4 * twin);
        sandbox.write("twin.txt", format!("{registers}\n\n{PROGRAM}\n"));
        arguments += " --target 6,1,4,0,7,2,5,3";
    } else {
        let mut simulation = Simulation::new(&Cavern::default());
        for _ in 0..twin * HEAD_START {
            simulation.advance();
        }
        sandbox.write("twin.txt", simulation.cavern().to_string());
    }
    let run = sandbox.run(&format!("{arguments} {flag} --json twin.txt -o out.{format}")).ok();
    (sandbox.read(&format!("out.{format}")), run.text().to_string() + &run.stderr)
}

/// All that is said of a picture, and in a live figure all that it says: drawn, in steps or in tooltips.
fn words(sandbox: &Sandbox, request: &str, format: &str) -> Vec<String> {
    let mut words = Vec::new();
    strings(&sandbox.run(&format!("{request} --json -o out.{format}")).ok().json(), &mut words);
    let file = String::from_utf8_lossy(&sandbox.read(&format!("out.{format}"))).into_owned();
    for end in ["</text>", "</title>", "</desc>"] {
        let texts = file.match_indices(end).filter_map(|(at, _)| file[..at].rsplit('>').next());
        words.extend(texts.map(String::from));
    }
    if format == "html" {
        let data = file.split("data-live='").nth(1).unwrap().split('\'').next().unwrap();
        let data = quick_xml::escape::unescape(data).unwrap();
        strings(&serde_json::from_str(&data).unwrap(), &mut words);
    }
    words
}

/// The strings in some JSON, but for packed cells, which have no space in them.
fn strings(json: &Value, found: &mut Vec<String>) {
    match json {
        Value::String(text) if text.contains(' ') => found.push(text.clone()),
        Value::Array(values) => values.iter().for_each(|value| strings(value, found)),
        Value::Object(values) => values.values().for_each(|value| strings(value, found)),
        _ => {}
    }
}

/// The first of `words` that gives the answer away.
fn spoiler(request: &str, words: &[String]) -> Option<String> {
    if request.starts_with("tr") {
        // Digits are drawn one at a time.
        let all = words.concat();
        let spoilers = [ANSWER, LOWER_HALF, "try 488", "488 tries"];
        return spoilers.into_iter().find(|it| all.contains(it)).map(String::from);
    }
    // Pictures end a fixed number of generations after the first full flash, so those numbers tell too.
    let tells =
        |number: u64| [SYNC - 1, SYNC, SYNC + 9, SYNC + 10, SYNC + 20, SYNC + 25].contains(&number);
    let has_number = |text: &&String| {
        text.replace(',', "").split(|it: char| !it.is_ascii_digit()).flat_map(str::parse).any(tells)
    };
    words.iter().find(has_number).cloned()
}
