//! `chart --compare`: which files it reads, and what it calls them.

use crate::sandbox::{RESTLESS, SMALL, Sandbox};

fn with_friends() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("secret/ann/day11.txt", SMALL);
    sandbox.write("secret/bob/day11.txt", RESTLESS);
    sandbox
}

#[test]
fn a_panel_is_named_after_its_file_or_else_its_folder() {
    let sandbox = with_friends();
    let others = "--compare secret/ann/day11.txt --compare secret/bob/day11.txt";
    let report = sandbox.run(&format!("chart --json small.txt {others} a.svg")).ok().json();
    let alt = report["alt"].as_str().unwrap();
    assert!(["small", "ann", "bob"].iter().all(|name| alt.contains(name)), "{alt}");
    let svg = String::from_utf8(sandbox.read("a.svg")).unwrap();
    assert!(["secret", "day11", ".txt"].iter().all(|part| !svg.contains(part)));

    // As a shell expands a glob.
    sandbox.run("chart --compare small.txt secret/ann/day11.txt secret/bob/day11.txt b.svg").ok();
    assert!(sandbox.read("b.svg") == svg.as_bytes());
}

#[test]
fn a_bad_grid_is_named_and_nothing_is_written() {
    let sandbox = with_friends();
    sandbox.write("typo.txt", "12\n3x");
    for name in ["typo.txt", "gone.txt", "program.txt"] {
        sandbox.refuses(&format!("chart small.txt --compare {name} a.png"), 1, &[name]);
    }
    sandbox.refuses("chart small.txt --compare small.txt a.png", 2, &["2 to 24 grids"]);
    sandbox.refuses(
        "chart small.txt --compare typo.txt --format png typo.txt",
        2,
        &["also the input"],
    );
}

#[test]
fn in_a_manifest_a_glob_is_one_job_which_follows_its_files() {
    let sandbox = with_friends();
    sandbox.write("m.toml", "[[chart]]\ncompare = 'secret/*/day11.txt'\noutput = 'all.svg'");
    let is_kept = || sandbox.run("batch --update --json m.toml").ok().json()["kept"] == true;
    assert!(!is_kept() && is_kept());
    let typed = "chart secret/ann/day11.txt --compare secret/bob/day11.txt --format svg -";
    assert!(sandbox.read("all.svg") == sandbox.run(typed).ok().stdout);

    sandbox.write("secret/bob/day11.txt", SMALL);
    assert!(!is_kept());
    std::fs::rename(sandbox.path("secret/bob"), sandbox.path("secret/cy")).unwrap();
    assert!(!is_kept());
    sandbox.write("secret/di/day11.txt", SMALL);
    assert!(!is_kept() && is_kept());
}
