//! The manual is true: its commands run, its output is what they print, none of them warns,
//! and its pictures are up to date.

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
    for path in [files("examples"), files("examples/inputs"), files("examples/friends")].concat() {
        sandbox
            .write(path.strip_prefix(PROJECT).unwrap().to_str().unwrap(), fs::read(&path).unwrap());
    }
    sandbox
}

/// The fenced blocks of a page, each as its language and its text.
fn blocks(page: &str) -> impl Iterator<Item = (&str, &str)> {
    page.split("```").skip(1).step_by(2).filter_map(|block| block.split_once('\n'))
}

/// The `octoviz` commands of a block, each with its output if the block shows that.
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

/// Runs the `octoviz` lines of `sh` blocks, which must not warn, and checks the output shown in
/// `console` blocks. A `toml` block that starts with a file's name as a comment is saved as that file.
/// Returns the number of commands.
fn run_commands(sandbox: &Sandbox, pages: &[PathBuf]) -> usize {
    let mut done = std::collections::HashSet::new();
    let mut failures = String::new();
    for page in pages {
        for (language, block) in blocks(&fs::read_to_string(page).unwrap()) {
            if language == "toml"
                && let Some(name) = block.strip_prefix("# ").and_then(|rest| rest.lines().next())
            {
                sandbox.write(name, block);
            }
            for (script, shown) in commands(language, block) {
                if !done.insert(script.clone()) {
                    continue;
                }
                let run = sandbox.shell(&format!("{{ {script}\n}} 2>&1"));
                let is_right = match shown {
                    Some(shown) => shown == run.text(),
                    None => run.code == Some(0) && !run.text().contains("warning:"),
                };
                if !is_right {
                    failures += &format!("{}: {script}\n{}\n", page.display(), run.text());
                }
            }
        }
    }
    assert!(failures.is_empty(), "{failures}");
    done.len()
}

#[test]
fn the_commands_in_the_manual_work_without_warnings() {
    let mut pages = files("docs");
    pages.retain(|page| page.extension().is_some_and(|extension| extension == "md"));
    pages.retain(|page| !page.ends_with("recipes.md"));
    pages.extend(["README.md", "CHANGELOG.md"].map(|page| Path::new(PROJECT).join(page)));
    assert!(run_commands(&with_examples(), &pages) > 20);
}

/// The pictures in `output` come from the recipes, the posts' manifest and the reference pages' manifest.
#[test]
fn the_recipes_and_posts_make_the_stored_pictures() {
    let sandbox = with_examples();
    let pages = ["docs/recipes.md", "examples/day11.md", "examples/day17.md"];
    assert!(run_commands(&sandbox, &pages.map(|page| Path::new(PROJECT).join(page))) > 15);
    let gallery = sandbox.run("batch examples/gallery.toml").ok();
    assert!(!gallery.stderr.contains("warning:"), "{}", gallery.stderr);

    let stored = Path::new(PROJECT).join("output");
    let mut names = sandbox.list("output");
    for name in &names {
        assert_same_picture(&sandbox.read(&format!("output/{name}")), &stored.join(name));
    }
    let recipes = fs::read_to_string(Path::new(PROJECT).join(pages[0])).unwrap();
    for link in recipes.split("../output/").skip(1) {
        let name = &link[..link.find(['"', ')']).unwrap()];
        assert_same_picture(&sandbox.read(name), &stored.join(name));
        names.push(name.into());
    }
    assert_eq!(names.len(), files("output").len(), "output holds a picture that nothing makes");
    let bytes: u64 = files("output").iter().map(|path| path.metadata().unwrap().len()).sum();
    assert!(bytes < 8_000_000, "{bytes}");
}
