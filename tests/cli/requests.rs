//! What every picture's command takes, and how it answers the slips of newcomers.

use octoviz::settings::Kind;

use crate::sandbox::{Run, Sandbox};

#[test]
fn the_output_and_the_generations_have_other_spellings() {
    let sandbox = Sandbox::new();
    sandbox.run("animate small.txt 5 a.gif").ok();
    sandbox.run("animate -o b.gif --steps 5 small.txt").ok();
    assert!(sandbox.read("a.gif") == sandbox.read("b.gif"));
    sandbox.refuses("animate -o c.gif a.gif", 1, &["a.gif"]);
    sandbox.refuses("chart small.txt 5 c.png", 2, &["3 arguments"]);
    sandbox.refuses("animate --steps -5 c.gif", 2, &["--generations", "expected a number"]);
}

#[test]
fn a_control_character_in_an_unknown_flag_does_not_reach_the_terminal() {
    let sandbox = Sandbox::new();
    let mut command = sandbox.command("tree --x\u{9b}31m\u{1b}[2J a.png");
    let output = command.env("CLICOLOR_FORCE", "1").output().unwrap();
    let message = Run::from(output).failed(2, &[r"--x\u009b31m"]).stderr;
    assert!(!message.contains(['\u{9b}', '\u{1b}']), "{message}");
}

#[test]
fn a_forgotten_output_is_refused() {
    let sandbox = Sandbox::new();
    sandbox.refuses("tree --listing program.txt", 2, &["name the output last", ".png"]);
    sandbox.refuses("animate small.txt 100", 2, &["name the output last", ".gif"]);
    sandbox.refuses("animate small.txt out.jpg", 2, &["cannot tell the format", ".webp"]);
}

#[test]
fn the_note_on_the_embedded_input_says_how_to_read_stdin() {
    assert!(Sandbox::new().run("animate --steps 0 a.gif").ok().stderr.contains("- reads stdin"));
}

#[test]
fn a_font_that_cannot_be_read_is_named_on_every_picture() {
    let sandbox = Sandbox::new();
    for kind in Kind::ALL {
        sandbox.refuses(&format!("{kind} --font small.txt a.png"), 1, &["small.txt", "TrueType"]);
        sandbox.refuses(&format!("{kind} --font Georgia a.png"), 1, &["Georgia", ".ttf"]);
    }
}

#[test]
fn a_still_has_no_timing_but_a_manifest_that_gives_it_some_still_opens() {
    let sandbox = Sandbox::new();
    for (command, has_timing) in [("chart", false), ("filmstrip", false), ("tree", true)] {
        let help = sandbox.run(&format!("{command} --help")).ok();
        for flag in ["--delay <", "--fps", "--hold", "--plays"] {
            assert_eq!(help.text().contains(flag), has_timing, "{command} {flag}");
        }
    }
    sandbox.refuses("chart --delay 50 small.txt out.svg", 2, &["--delay", "`animate`"]);

    let job = "input = 'small.txt'\noutput = 'old.svg'";
    let manifest = format!("[defaults]\nplays = 2\n[[chart]]\ndelay = 50\nhold = 50\n{job}");
    sandbox.write("old.toml", manifest);
    assert!(!sandbox.run("batch old.toml").ok().stderr.contains("warning"));
    sandbox.run("chart small.txt new.svg").ok();
    assert_eq!(sandbox.read("old.svg"), sandbox.read("new.svg"));
}

#[test]
fn a_flag_of_another_command_is_named_as_such() {
    let sandbox = Sandbox::new();
    let cases = [
        ("filmstrip --style glow out.png", "--style is a flag of `animate`"),
        ("chart --listing out.png", "`tree`, `trace`"),
        ("tree --steps=3 out.png", "`animate`, `chart`"),
        ("animate --dry-run out.gif", "`batch`"),
    ];
    for (command, tip) in cases {
        let run = sandbox.run(command).failed(2, &[tip]);
        assert!(!run.stderr.contains("similar"), "{}", run.stderr);
    }
    sandbox.refuses("chart --thme dark out.png", 2, &["similar", "--theme"]);
    sandbox.write("renders.toml", "[[filmstrip]]\nstyle = 'glow'\noutput = 'out.png'");
    sandbox.refuses("batch renders.toml", 1, &["line 2", "a key of animate"]);
}
