//! `trace`: which A it runs from, what it claims, and the files that it writes.

use crate::sandbox::Sandbox;

const ANSWER: &str = "265652340990875";
/// Shifts A by its own low digit, so only the SAT solver finds its answer, 2115074.
const SHIFTS_BY_DATA: &str = "--program 2,4,1,7,0,5,5,5,0,3,3,0 --target 5,1,3,7";

/// The alt text of a trace, which is written to `t.svg`.
#[track_caller]
fn alt(sandbox: &Sandbox, arguments: &str) -> String {
    let report = sandbox.run(&format!("trace --json {arguments} t.svg")).ok().json();
    report["alt"].as_str().unwrap().into()
}

#[test]
fn it_traces_the_smallest_answer_and_claims_only_what_is_true() {
    let sandbox = Sandbox::new();
    let official = alt(&sandbox, "");
    for part in [ANSWER, "from the top", "16 passes", "prints 2,4,1,7,7,5,0,3,1,7,4,1,5,5,3,0."] {
        assert!(official.contains(part), "{official}");
    }
    let hard = alt(&sandbox, SHIFTS_BY_DATA);
    assert!(hard.contains("2115074") && hard.contains("It prints 5,1,3,7."), "{hard}");
    assert!(!hard.contains("from the top"), "{hard}");
    let given = alt(&sandbox, "--program 0,1,5,4,3,0 --register-a 0o1331");
    assert!(given.contains("A is 729. It prints 4,6,3,5,6,3,5,2,1,0."), "{given}");
}

#[test]
fn without_an_answer_or_an_end_it_draws_what_there_is_and_says_why() {
    let sandbox = Sandbox::new();
    sandbox.write("none.txt", "Register A: 729\n\nProgram: 0,1,5,4,3,0");
    sandbox.run("trace none.txt t.svg").failed(0, &["no A prints the target"]);
    assert!(alt(&sandbox, "none.txt").contains("A is 729, as an example"));
    sandbox.run("trace --program 5,4,3,0 --register-a 9 t.svg").failed(0, &["never halts"]);
    sandbox.run("trace --program 5,4,5,7 --register-a 9 t.svg").failed(0, &["address 2"]);
}

#[test]
fn no_answer_traces_another_a() {
    let sandbox = Sandbox::new();
    let hidden = alt(&sandbox, "--no-answer");
    assert!(hidden.contains("A is 16434824") && !hidden.contains(ANSWER), "{hidden}");
    // The input's own A would give away part 1.
    assert!(!hidden.contains("64012472"), "{hidden}");
    // Here the input's own A is the answer.
    sandbox.write("solved.txt", "Register A: 117440\n\nProgram: 0,3,5,4,3,0");
    assert!(!alt(&sandbox, "--no-answer solved.txt").contains("117440"));
    // Any A that prints the target is refused, the smallest or not, and found by a search or not.
    for a in [ANSWER, "265652340990877"] {
        let command = format!("trace --no-answer --max-candidates 10 --register-a {a} u.svg");
        sandbox.refuses(&command, 2, &["the answer"]);
    }
    let strip = alt(&sandbox, "--no-answer --show answer");
    assert!(strip.starts_with("Which A prints the program?") && !strip.contains(ANSWER), "{strip}");
}

#[test]
fn the_listing_and_the_answer_stand_alone_as_stills() {
    let sandbox = Sandbox::new();
    assert!(alt(&sandbox, "--show listing").contains("8 instructions: B = A % 8; B = B ^ 7;"));
    assert!(alt(&sandbox, "--show answer").contains(&format!("prints the program is {ANSWER}.")));
    assert_eq!(sandbox.render("trace --show listing --preset card c.png").size(), (1200, 630));
    assert_eq!(sandbox.render("trace --show answer --preset square s.png").size(), (1080, 1080));
    sandbox.refuses("trace --show answer a.gif", 2, &["stills"]);
}

#[test]
fn a_moving_format_shows_the_machine_by_default_and_a_live_figure_the_passes() {
    let sandbox = Sandbox::new();
    for (arguments, is_machine) in [
        ("t.gif", true),
        ("--show passes t.gif", false),
        ("t.html", false),
        ("--show machine t.html", true),
    ] {
        let command = format!("trace --json --program 0,3,5,4,3,0 --width 320 {arguments}");
        let report = sandbox.run(&command).ok().json();
        assert_eq!(report["alt"].as_str().unwrap().contains("running"), is_machine, "{arguments}");
    }
}

#[test]
fn a_phone_keeps_a_formula_with_two_constants_on_one_line() {
    let sandbox = Sandbox::new();
    let size = |flags| {
        sandbox.render(&format!("trace --show listing --preset phone {flags} l.png")).size()
    };
    // Both programs have eight instructions, so only a wrapped formula makes one listing taller.
    let short_formula = size("program.txt");
    let long_formula = size("--program 2,4,1,2,7,5,4,3,0,3,1,7,5,5,3,0");
    assert_eq!(long_formula, short_formula);
}

#[test]
fn the_machine_does_not_strobe_at_any_speed() {
    let sandbox = Sandbox::new();
    for look in ["--fps 25", "--fps 10 --theme dark", "--duration 2 --preset phone"] {
        let run = sandbox.run(&format!("trace {look} --register-a 0o7431 program.txt m.gif")).ok();
        assert!(!run.stderr.contains("warning"), "{}", run.stderr);
    }
}

#[test]
fn a_card_has_its_size_and_a_transparent_page_has_no_slabs() {
    let sandbox = Sandbox::new();
    assert_eq!(sandbox.render("trace --preset card c.png").size(), (1200, 630));
    let phone = sandbox.render("trace --preset phone --transparent --scale 1 p.png");
    let (width, height) = phone.size();
    let opaque = phone.last().pixels().filter(|pixel| pixel[3] == 255).count();
    assert_eq!(width, 390);
    assert!((1..(width * height / 12) as usize).contains(&opaque), "{opaque}");
    sandbox.refuses("trace --preset card --listing d.png", 2, &["no room"]);
}

#[test]
fn the_machine_shows_each_step_for_the_time_asked() {
    let sandbox = Sandbox::new();
    let command = "trace --program 0,3,5,4,3,0 --register-a 0o123 --scale 0.5";
    // The poster, the pause at the start, three passes of three steps, and the last frame.
    let even = sandbox.render(&format!("{command} --delay 100 --hold 500 m.gif"));
    assert_eq!(even.delays, [[100; 11].as_slice(), &[500]].concat());
    assert!(even.frames.windows(2).all(|pair| pair[0] != pair[1]));

    for seconds in [1, 7, 600] {
        let timed = sandbox.render(&format!("{command} --duration {seconds} m.gif"));
        assert_eq!(timed.delays.iter().sum::<u128>(), seconds * 1000);
        assert!(timed.last() == even.last());
    }
    sandbox.refuses("trace --duration 2 --hold 2000 n.gif", 2, &["hold"]);
    sandbox.refuses("trace --duration 2 --fps 5 n.gif", 2, &["--duration", "--fps"]);
}

#[test]
fn a_manifest_has_trace_tables() {
    let sandbox = Sandbox::new();
    let job =
        "[[trace]]\ninput = 'program.txt'\noutput = 'b.svg'\nregister-a = 729\nlisting = true";
    sandbox.write("jobs.toml", format!("version = 1\n{job}"));
    sandbox.run("batch jobs.toml").ok();
    sandbox.run("trace --register-a 729 --listing program.txt t.svg").ok();
    assert!(sandbox.read("b.svg") == sandbox.read("t.svg"));
}
