//! The help, the completions and the man pages.

use octoviz::settings::Kind;

use crate::sandbox::{Run, Sandbox};

#[test]
fn the_examples_in_the_help_work_without_warnings() {
    let sandbox = Sandbox::new();
    sandbox.write("day11.txt", sandbox.read("small.txt"));
    sandbox.write("friend.txt", sandbox.read("restless.txt"));
    sandbox.write("day17.txt", sandbox.read("program.txt"));
    for command in Kind::NAMES {
        let help = sandbox.run(&format!("{command} --help")).ok();
        let examples: Vec<_> =
            help.text().lines().filter_map(|line| line.strip_prefix("  octoviz ")).collect();
        assert!(examples.len() >= 3, "{command}");
        for example in examples {
            let words = shlex::split(example).unwrap();
            // Video needs ffmpeg, and the tests need only Rust.
            if !example.ends_with(".mp4") {
                let run = Run::from(sandbox.command("").args(words).output().unwrap()).ok();
                assert!(!run.stderr.contains("warning:"), "{example}: {}", run.stderr);
            }
        }
    }
}

#[test]
fn short_help_fits_a_screen() {
    for command in [Kind::NAMES, &["", "part1", "part2", "explain", "batch"]].concat() {
        let help = Sandbox::new()
            .command(&format!("{command} -h"))
            .env("COLUMNS", "80")
            .output()
            .unwrap()
            .stdout;
        let help = String::from_utf8(help).unwrap();
        assert!(
            (5..=24).contains(&help.lines().count()) && help.lines().all(|line| line.len() <= 80),
            "{help}"
        );
        assert_eq!(help.contains("transposed"), command == "animate", "{help}");
    }
}

#[test]
fn completions_and_man_pages_know_the_flags() {
    let sandbox = Sandbox::new();
    for shell in ["bash", "zsh", "fish"] {
        let script = sandbox.run(&format!("completions {shell}")).ok();
        assert!(
            script.text().contains("max-bytes") && script.text().contains("deep-sea"),
            "{shell}"
        );
    }
    sandbox.run("man pages").ok();
    assert!(String::from_utf8(sandbox.read("pages/octoviz-tree.1")).unwrap().contains("listing"));
}
