//! `batch --update` renders what has changed, and never keeps a stale picture.

use std::fs;

use serde_json::Value;

use crate::sandbox::{RESTLESS, Run, SMALL, Sandbox};

const MANIFEST: &str = "
[[animate]]
input = 'in/*/day11.txt'
generations = 3
output = 'out/{dir}.gif'

[[chart]]
font = 'own.ttf'
generations = 5
output = 'out/chart.svg'
";
const NOTHING: [&str; 0] = [];

fn up_to_date() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("renders.toml", MANIFEST);
    sandbox.write("own.ttf", dejavu::serif::regular());
    sandbox.write("in/a/day11.txt", SMALL);
    sandbox.write("in/b/day11.txt", RESTLESS);
    assert_eq!(update(&sandbox), ["out/a.gif", "out/b.gif", "out/chart.svg"]);
    sandbox
}

/// The pictures that a run rendered. It must list the others too.
#[track_caller]
fn rendered(run: &Run) -> Vec<String> {
    let lines: Vec<Value> =
        run.text().lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert_eq!(lines.len(), 3);
    let rendered = lines.iter().filter(|line| line["kept"] == false);
    rendered.map(|line| line["path"].as_str().unwrap().replace('\\', "/")).collect()
}

#[track_caller]
fn update(sandbox: &Sandbox) -> Vec<String> {
    rendered(&sandbox.run("batch --update --json renders.toml").ok())
}

#[test]
fn only_a_job_whose_input_settings_font_or_output_changed_is_rendered() {
    let sandbox = up_to_date();
    assert_eq!(update(&sandbox), NOTHING);

    // The same size and the same date hide no change.
    let input = sandbox.path("in/a/day11.txt");
    let date = input.metadata().unwrap().modified().unwrap();
    sandbox.write("in/a/day11.txt", SMALL.replace('9', "8"));
    fs::File::options().write(true).open(input).unwrap().set_modified(date).unwrap();
    assert_eq!(
        rendered(&sandbox.run("batch --update --dry-run --json renders.toml").ok()),
        ["out/a.gif"]
    );
    assert_eq!(update(&sandbox), ["out/a.gif"]);

    sandbox.write("renders.toml", MANIFEST.replace("= 3", "= 4 # longer"));
    assert_eq!(update(&sandbox), ["out/a.gif", "out/b.gif"]);
    sandbox.write("own.ttf", dejavu::serif::bold());
    assert_eq!(update(&sandbox), ["out/chart.svg"]);

    fs::remove_file(sandbox.path("out/a.gif")).unwrap();
    let mut damaged = sandbox.read("out/b.gif");
    damaged[20] ^= 1;
    sandbox.write("out/b.gif", damaged);
    assert_eq!(update(&sandbox), ["out/a.gif", "out/b.gif"]);
    assert_eq!(update(&sandbox), NOTHING);
}

#[test]
fn no_run_in_between_leaves_a_stale_picture() {
    let sandbox = up_to_date();
    let fresh = sandbox.read("out/a.gif");
    let record = sandbox.read(".renders.toml.rendered");

    // A plain run with another input, which was cut off before it could note what it wrote.
    sandbox.write("in/a/day11.txt", RESTLESS);
    sandbox.run("batch renders.toml").ok();
    assert_eq!(update(&sandbox), NOTHING);
    sandbox.write(".renders.toml.rendered", [&record[..], b"\n{\"recipe\":12,\"fi"].concat());
    sandbox.write("in/a/day11.txt", SMALL);
    assert_eq!(update(&sandbox), ["out/a.gif"]);
    assert!(sandbox.read("out/a.gif") == fresh);

    sandbox.write("in/a/day11.txt", "12\n3x");
    for _ in 0..2 {
        sandbox.run("batch --update renders.toml").failed(1, &["a.gif was not made", "1 of 3"]);
    }
}

#[test]
#[cfg(unix)]
fn another_build_renders_everything() {
    let sandbox = up_to_date();
    // `cp` makes the copy: a file that this process wrote could still be open in a forked child (ETXTBSY).
    let copy = "cp \"$0\" other && ./other batch --update --json renders.toml";
    assert_eq!(rendered(&sandbox.shell(copy).ok()).len(), 3);
}

#[test]
fn a_kept_picture_is_listed_as_it_was_when_rendered() {
    let sandbox = up_to_date();
    let kept = sandbox.run("batch --update --json --gallery kept.html renders.toml").ok();
    assert!(kept.stderr.contains("0 rendered, 3 up to date") && !kept.stderr.contains("wrote out"));

    fs::remove_file(sandbox.path(".renders.toml.rendered")).unwrap();
    let plain = sandbox.run("batch --json --gallery plain.html renders.toml").ok();
    assert_eq!(kept.text().replace(",\"kept\":true", ""), plain.text());
    assert!(sandbox.read("kept.html") == sandbox.read("plain.html"));
    assert!(!sandbox.path(".renders.toml.rendered").exists());
}

#[test]
fn the_warnings_of_a_kept_picture_are_only_in_its_json() {
    let sandbox = Sandbox::new();
    sandbox.write("renders.toml", "[[animate]]\nsteps = 1\nformat = 'gif'\noutput = 'a.webp'");
    let [first, second] =
        [(); 2].map(|()| sandbox.run("batch --update --json --gallery g.html renders.toml").ok());
    assert!(first.stderr.contains("warning: a.webp"), "{}", first.stderr);
    assert_eq!(second.stderr, "1 of 1 jobs done: 0 rendered, 1 up to date\n");
    assert_eq!(first.json()["warnings"], second.json()["warnings"]);
    assert!(second.json()["warnings"][0].is_string());
}
