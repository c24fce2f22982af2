//! The manual is true: its commands run, its output is what they print, and its gallery is fresh.

use std::fs;
use std::path::{Path, PathBuf};

use octoviz::settings::Kind;

use crate::decode::assert_same_picture;
use crate::sandbox::{PROJECT, Run, Sandbox};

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

/// The fenced blocks of a page, each as its language and its text.
#[cfg(unix)]
fn blocks(page: &str) -> impl Iterator<Item = (&str, &str)> {
    page.split("```").skip(1).step_by(2).filter_map(|block| block.split_once('\n'))
}

/// The `octoviz` commands of a block, each with its output if the block shows that.
#[cfg(unix)]
fn commands<'a>(language: &str, block: &'a str) -> Vec<(String, Option<&'a str>)> {
    let mut commands = Vec::new();
    if language == "sh" {
        for line in block.lines() {
            commands.push((line.replace("cargo run --release --", "octoviz"), None));
        }
    } else if language == "console" {
        for (line, shown) in block.split("$ ").filter_map(|entry| entry.split_once('\n')) {
            commands.push((line.into(), Some(shown)));
        }
    }
    commands.retain(|(line, _)| line.starts_with("octoviz ") || line.contains("| octoviz "));
    commands
}

/// Runs the `octoviz` lines of `sh` blocks, and checks the output shown in `console` blocks.
/// A `toml` block that starts with a file's name as a comment is saved as that file.
#[test]
#[cfg(unix)]
fn the_commands_in_the_docs_work() {
    let mut count = 0;
    let mut failures = String::new();
    let others = ["README.md", "examples/day11.md", "examples/day17.md"];
    let mut pages = files("docs");
    pages.retain(|page| page.extension().is_some_and(|extension| extension == "md"));
    pages.extend(others.map(|page| Path::new(PROJECT).join(page)));
    for page in pages {
        let sandbox = with_examples();
        for (language, block) in blocks(&fs::read_to_string(&page).unwrap()) {
            if language == "toml"
                && let Some(name) = block.strip_prefix("# ").and_then(|rest| rest.lines().next())
            {
                sandbox.write(name, block);
            }
            for (script, shown) in commands(language, block) {
                let run = sandbox.shell(&format!("{{ {script}\n}} 2>&1"));
                if !shown.map_or(run.code == Some(0), |shown| shown == run.text()) {
                    failures += &format!("{}: {script}\n{}\n", page.display(), run.text());
                }
                if page.ends_with("recipes.md") {
                    let name = script.rsplit(' ').next().unwrap();
                    let shown = Path::new(PROJECT).join("output").join(name);
                    assert_same_picture(&sandbox.read(name), &shown, "a recipe makes its picture");
                }
                count += 1;
            }
        }
    }
    assert!(failures.is_empty(), "{failures}");
    assert!(count > 20, "only {count} commands were found");
}

#[test]
fn the_examples_in_the_help_work() {
    let sandbox = Sandbox::new();
    sandbox.write("day11.txt", sandbox.read("small.txt"));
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
                Run::from(sandbox.command("").args(words).output().unwrap()).ok();
            }
        }
    }
}

#[test]
fn the_gallery_is_small_and_fresh() {
    let sandbox = with_examples();
    sandbox.run("batch examples/gallery.toml").ok();
    sandbox.run("batch examples/posts.toml").ok();
    let stored = files("output");
    assert_eq!(sandbox.list("output").len(), stored.len());
    for path in &stored {
        let fresh = sandbox.read(&format!("output/{}", path.file_name().unwrap().display()));
        assert_same_picture(&fresh, path, "run `octoviz batch` on the manifests in examples/");
    }
    assert!(stored.iter().map(|path| path.metadata().unwrap().len()).sum::<u64>() < 8_000_000);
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
