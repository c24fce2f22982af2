//! The manual is true: its commands run, its output is what they print, and its gallery is fresh.

use std::fs;
use std::path::{Path, PathBuf};

use crate::decode::assert_same_picture;
use crate::sandbox::{PROJECT, Sandbox};

fn files(folder: &str) -> Vec<PathBuf> {
    let entries = fs::read_dir(Path::new(PROJECT).join(folder)).unwrap();
    entries.map(|entry| entry.unwrap().path()).filter(|path| path.is_file()).collect()
}

fn with_examples() -> Sandbox {
    let sandbox = Sandbox::new();
    for path in [files("examples"), files("examples/inputs")].concat() {
        sandbox
            .write(path.strip_prefix(PROJECT).unwrap().to_str().unwrap(), fs::read(&path).unwrap());
    }
    sandbox
}

/// Runs the `octoviz` lines of `sh` blocks, and checks the output shown in `console` blocks.
/// A `toml` block that starts with a file's name as a comment is saved as that file.
#[test]
#[cfg(unix)]
fn the_commands_in_the_docs_work() {
    let mut commands = 0;
    for page in files("docs").into_iter().chain([Path::new(PROJECT).join("README.md")]) {
        let (sandbox, text) = (with_examples(), fs::read_to_string(&page).unwrap());
        for (language, block) in
            text.split("```").skip(1).step_by(2).filter_map(|block| block.split_once('\n'))
        {
            let scripts: Vec<_> =
                match (language, block.strip_prefix("# ").and_then(|rest| rest.lines().next())) {
                    ("toml", Some(name)) => {
                        sandbox.write(name, block);
                        continue;
                    }
                    ("sh", _) => block
                        .lines()
                        .map(|line| (line.replace("cargo run --release --", "octoviz"), None))
                        .collect(),
                    ("console", _) => block
                        .split("$ ")
                        .filter_map(|entry| entry.split_once('\n'))
                        .map(|(line, shown)| (line.into(), Some(shown)))
                        .collect(),
                    _ => continue,
                };
            for (script, shown) in
                scripts.into_iter().filter(|(script, _)| script.starts_with("octoviz "))
            {
                let run = sandbox.shell(&format!("{{ {script}\n}} 2>&1"));
                assert!(
                    shown.map_or(run.code == Some(0), |shown| shown == run.text()),
                    "{}: {script}\n{}",
                    page.display(),
                    run.text()
                );
                commands += 1;
            }
        }
    }
    assert!(commands > 20, "only {commands} commands were found");
}

#[test]
fn the_examples_in_the_help_work() {
    let sandbox = Sandbox::new();
    sandbox.write("day11.txt", sandbox.read("small.txt"));
    sandbox.write("day17.txt", sandbox.read("program.txt"));
    for command in ["animate", "tree"] {
        let help = sandbox.run(&format!("{command} --help")).ok();
        let examples: Vec<_> =
            help.text().lines().filter_map(|line| line.strip_prefix("  octoviz ")).collect();
        assert!(examples.len() >= 5);
        examples.into_iter().for_each(|example| _ = sandbox.run(example).ok());
    }
}

#[test]
fn the_gallery_is_small_and_fresh() {
    let sandbox = with_examples();
    sandbox.run("batch examples/gallery.toml").ok();
    let stored = files("output");
    assert_eq!(sandbox.list("output").len(), stored.len());
    for path in &stored {
        let fresh = sandbox.read(&format!("output/{}", path.file_name().unwrap().display()));
        assert_same_picture(&fresh, path, "run `octoviz batch examples/gallery.toml`");
    }
    assert!(stored.iter().map(|path| path.metadata().unwrap().len()).sum::<u64>() < 8_000_000);
}

#[test]
fn short_help_fits_a_screen() {
    for command in ["", "animate", "tree", "part1", "part2", "explain", "batch"] {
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
