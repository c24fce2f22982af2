//! Manifests and their checks.

use std::collections::BTreeSet;
use std::path::Path;

use serde_json::Value;

use crate::sandbox::{PROGRAM, RESTLESS, SMALL, Sandbox};

fn with_inputs(manifest: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    for (name, text) in [
        ("inputs/a.txt", SMALL),
        ("inputs/b.txt", RESTLESS),
        ("day17.txt", PROGRAM),
        ("renders.toml", manifest),
    ] {
        sandbox.write(&format!("blog[1]/{name}"), text);
    }
    sandbox
}

/// The first release's format, which every later release must still read.
const VERSION_1: &str = r##"
version = 1

[defaults.animate]
generations = 12
delay = 100
theme = "viridis"

[[animate]]
input = "inputs/*.txt"
theme = ["pil", "magma"]
scale = 16
output = "out/{input}-{theme}.gif"

[[animate]]
preset = "blog"
caption = false
colors = ["navy", "#ffd700"]
fps = 12.5
max_bytes = "60kB"
output = "out/deep/own.webp"

[[tree]]
program = [0, 3, 5, 4, 3, 0]
title = "-- a/b --"
scale = 0.5
listing = true
output = "out/{title}.png"
"##;

#[test]
fn a_batch_gives_the_bytes_of_the_command_line() {
    let sandbox = with_inputs(&VERSION_1.replace('\n', "\r\n"));
    let run = sandbox.run("batch --json blog[1]/renders.toml").ok();
    let same = [
        ("a-pil.gif", "animate --delay 100 --scale 16 small.txt 12"),
        ("a-magma.gif", "animate --delay 100 --scale 16 --theme magma small.txt 12"),
        ("b-pil.gif", "animate --delay 100 --scale 16 restless.txt 12"),
        ("b-magma.gif", "animate --delay 100 --scale 16 --theme magma restless.txt 12"),
        (
            "deep/own.webp",
            "animate --generations 12 --preset blog --no-caption --colors navy,gold --fps 12.5 --max-bytes 60kB --format webp",
        ),
        ("-- a-b --.png", "tree --program 0,3,5,4,3,0 --scale 0.5 --listing"),
    ];
    let lines: Vec<Value> =
        run.text().lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert_eq!(lines.len(), same.len());
    for ((name, command), line) in same.into_iter().zip(lines) {
        let path = format!("blog[1]/out/{name}");
        let title = command.starts_with("tree").then_some("--title=-- a/b --");
        assert_eq!(Path::new(line["path"].as_str().unwrap()), Path::new(&path));
        let typed = sandbox.command(command).args(title).arg("-").output().unwrap();
        assert!(sandbox.read(&path) == typed.stdout, "{name}");
    }
}

#[test]
fn a_dry_run_lists_the_plan_and_writes_nothing() {
    let sandbox = with_inputs(VERSION_1);
    let run = sandbox.run("batch --dry-run --gallery index.html blog[1]/renders.toml").ok();
    let first = "animate --generations=12 --theme=pil --scale=16 --delay=100 'blog[1]/inputs/a.txt' -> blog[1]/out/a-pil.gif";
    // Windows has backslashes, which are quoted in another way.
    assert!(cfg!(windows) || run.text().lines().next() == Some(first), "{}", run.text());
    assert_eq!(run.text().lines().count(), 6);
    assert!(!sandbox.path("blog[1]/out").exists() && !sandbox.path("index.html").exists());
}

#[test]
fn the_whole_manifest_is_checked_before_any_job_runs() {
    let cases: [(&str, &[&str]); 27] = [
        (
            "[[animate]]\nframes = 'fr'\n[[chart]]\noutput = 'fr/../fr/frame-0001.png'",
            &["line 5", "name of a frame", "line 3"],
        ),
        (
            "[[animate]]\nthme = 'pil'\noutput = 'x.gif'",
            &["line 4", "`thme`", "did you mean `theme`"],
        ),
        ("[[animation]]", &["line 3", "did you mean `animate`"]),
        ("[tree]\noutput = 'x.png'", &["line 3", "[[tree]]"]),
        ("[defaults]\nthme = 2", &["line 4", "under [defaults]", "`theme`"]),
        ("[defaults]\nwaves = true", &["line 4", "[defaults.animate]"]),
        ("[defaults]\naccent = 'nayv'", &["line 4", "not a colour"]),
        ("[defaults]\ndelay = 33", &["line 4", "cannot hold 33"]),
        ("[[tree]]\noutput = 'x.png'\nfont = 'day17.txt'", &["line 5", "not a TrueType"]),
        ("[[animate]]\noutput = 'x.gif'\nsteps = 1\ngenerations = 2", &["line 6", "twice"]),
        ("[[animate]]\noutput = 'x.gif'\nseed = 1", &["line 5", "--random"]),
        ("[[tree]\n", &["line 3"]),
        ("[[animate]]\ninput = 'in/*.txt'\noutput = 'x.gif'", &["line 4", "no file matches"]),
        (
            "[[animate]]\ninput = 'inputs/*'\noutput = 'x.gif'",
            &["line 3", "two jobs write", "{input}"],
        ),
        ("[[animate]]\noutput = 'new/../good.gif'", &["line 3", "two jobs write", "line 1"]),
        (
            "[[tree]]\ninput = 'day17.txt'\noutput = 'x.png'\n[[animate]]\nformat = 'gif'\noutput = 'day17.txt'",
            &["line 6", "did not write"],
        ),
        ("[[tree]]\nfrom = '9'\noutput = 'x.png'", &["line 4", "octal"]),
        ("[[animate]]\nrandom = '9999x9999'\noutput = 'x.gif'", &["line 4", "25000000 cells"]),
        ("[[animate]]\ngenerations = 99999999\noutput = 'x.gif'", &["line 4", "10,000,000"]),
        ("[[animate]]\ninput = \"inputs\\day11.txt\"", &["line 4", "single quotes"]),
        ("[[animate]]\nformat = 'gif'\noutput = 'renders.toml'", &["did not write"]),
        ("[[animate]]\nscale = 2", &["line 3", "no `output`"]),
        ("[[animate]]\noutput = 'x.gif'\nscale = 0", &["line 5", "1 or more"]),
        ("[[animate]]\noutput = 'x.gif'\ndelay = 33", &["line 5", "cannot hold 33"]),
        ("[[animate]]\noutput = '{them}.gif'\ntheme = 'pil'", &["line 4", "{them}", "{theme}"]),
        (
            "[[animate]]\noutput = 'x.gif'\nwaves = 'yes'\n[[tree]]\noutput = []",
            &["line 5", "true or false", "line 7", "not empty"],
        ),
        (
            &format!(
                "[[animate]]\noutput = 'x.gif'\nstart = [{0}]\nscale = [{0}]",
                "1,".repeat(317)
            ),
            &["100000 jobs"],
        ),
    ];
    for (fault, parts) in cases {
        let sandbox = with_inputs(&format!("[[animate]]\noutput = 'good.gif'\n{fault}"));
        sandbox.run("batch blog[1]/renders.toml").failed(1, &[parts, &["renders.toml"]].concat());
        assert_eq!(sandbox.list("blog[1]"), ["day17.txt", "inputs", "renders.toml"]);
    }
    with_inputs("version = 2").refuses("batch blog[1]/renders.toml", 1, &["version 1"]);
    with_inputs("").refuses("batch blog[1]/renders.toml", 1, &["no jobs"]);
    let sandbox = with_inputs("[[tree]]\nformat = 'svg'\noutput = 'a.html'");
    sandbox.refuses("batch --gallery blog[1]/a.html blog[1]/renders.toml", 1, &["the gallery"]);
    sandbox.refuses("batch --gallery small.txt blog[1]/renders.toml", 2, &[".html"]);
}

#[test]
fn values_multiply_override_and_name_outputs_as_people_mean_them() {
    let sandbox = Sandbox::new();
    let manifest = "
        defaults.animate = { random = '4x4', seed = 7 }
        animate = [{ input = 'gone.txt', colors = ['navy gold', 'black white'], output = '{colors}.gif' }]
        tree = [{ title = ['', 'a/b'], output = '{title}/tree.png' }]";
    sandbox.write("renders.toml", manifest);
    let run = sandbox.run("batch --dry-run renders.toml").ok();
    let plan = [
        "animate --colors='#000080,#ffd700' gone.txt -> navy gold.gif",
        "animate --colors='#000000,#ffffff' gone.txt -> black white.gif",
        "tree --title='' -> -/tree.png",
        "tree --title=a/b -> a-b/tree.png",
    ];
    assert_eq!(Vec::from_iter(run.text().replace('\\', "/").lines()), plan);
    assert!(run.stderr.contains("cannot read gone.txt"));
}

#[test]
fn a_bad_input_fails_alone() {
    let sandbox = with_inputs(
        "[[animate]]\ninput = ['inputs/*.txt', 'gone.txt']\noutput = 'out/{input}/cavern.gif'",
    );
    sandbox.write("blog[1]/inputs/a2.txt", "12\n3x");
    let run = sandbox
        .run("batch -q --json blog[1]/renders.toml")
        .failed(1, &["a2.txt: line 2, column 2", "gone.txt", "2 of 4 jobs failed"]);
    assert_eq!(sandbox.list("blog[1]/out"), ["a", "b"]);
    assert_eq!(
        run.text().lines().map(|line| line.contains("\"error\"")).collect::<Vec<_>>(),
        [false, true, false, true]
    );
}

/// The lines that a dry run of `manifest` lists.
#[track_caller]
fn listed(sandbox: &Sandbox, manifest: &str) -> Vec<String> {
    sandbox.write("renders.toml", manifest);
    let run = sandbox.run("batch --dry-run renders.toml").ok();
    run.text().lines().map(|line| line.replace(std::path::MAIN_SEPARATOR, "/")).collect()
}

#[test]
fn a_default_for_all_goes_to_each_job_that_it_can_apply_to() {
    let manifest = "
        [defaults]
        theme = 'auto'
        delay = 100
        scale = 1
        careful = true
        [defaults.tree]
        depth = 1
        [[animate]]
        steps = 2
        output = 'a.gif'
        [[animate]]
        colors = ['rgb(0, 0, 80)', 'gold']
        fps = 10
        output = 'b.png'
        [[tree]]
        output = 'c.svg'
        [[tree]]
        preset = 'card'
        output = 'd.png'";
    let plan = [
        "animate --generations=2 --theme=light --delay=100 -> a.gif",
        "animate --colors='#000050,#ffd700' --fps=10 -> b.png",
        "tree --depth=1 --theme=auto -> c.svg",
        "tree --depth=1 --preset=card --theme=light -> d.png",
    ];
    let sandbox = Sandbox::new();
    assert_eq!(listed(&sandbox, manifest), plan);

    sandbox.write("renders.toml", "[defaults]\nscale = 16\n[[animate]]\noutput = 'a.gif'");
    assert!(sandbox.run("batch --dry-run renders.toml").ok().stderr.contains("[defaults.animate]"));
}

#[test]
fn placeholders_name_the_folder_and_fill_titles_but_leave_other_braces() {
    let sandbox = Sandbox::new();
    sandbox.write("in/ann/day17.txt", PROGRAM);
    let manifest =
        "[[tree]]\ninput = 'in/*/day17.txt'\ndepth = 1\noutput = '{dir}/{title}.svg'\ntitle = ";
    let lines = listed(
        &sandbox,
        &format!("{manifest}['{{dir}}:{{input}}', '{{A}}{{{{dir}}}}{{depth}}{{']"),
    );
    let outputs: Vec<_> = lines.iter().map(|line| line.split_once(" -> ").unwrap().1).collect();
    assert_eq!(outputs, ["ann/ann-day17.svg", "ann/{A}{dir}1{.svg"]);

    sandbox.write(&format!("{}.txt", "n".repeat(99)), PROGRAM);
    let long =
        "[[tree]]\ninput = 'n*.txt'\ndepth = 1\noutput = 'a.svg'\ntitle = '{input}{input}{input}'";
    assert!(listed(&sandbox, long)[0].contains(&format!("{}…", "n".repeat(199))));
}

#[test]
fn placeholders_give_names_that_windows_allows() {
    let titles = r"['a: <b>?', 'Con', 'lpt1.x', 'wait...', '..', 'console']";
    let manifest =
        format!("[[animate]]\nsteps = 0\ntitle = {titles}\noutput = '{{title}}/{{title}}.png'");
    let lines = listed(&Sandbox::new(), &manifest);
    let outputs: Vec<_> = lines.iter().map(|line| line.split_once(" -> ").unwrap().1).collect();
    let expected = [
        "a- -b--/a- -b--.png",
        "Con-/Con-.png",
        "lpt1-.x/lpt1-.x.png",
        "wait-/wait....png",
        "-/...png",
        "console/console.png",
    ];
    assert_eq!(outputs, expected);
}

#[test]
fn a_title_can_hold_its_jobs_answers() {
    let sandbox = Sandbox::new();
    let manifest = "
        defaults.title = '{part1} {part2} {{part2}}'
        chart = [{ input = ['small.txt', 'restless.txt'], steps = 1, output = '{input}.svg' }]
        tree = [{ input = 'program.txt', depth = 1, output = 'a.svg' },
                { program = '0,1,5,4,3,0', title = 'A: {part2}', depth = 1, output = 'b.svg' }]";
    let small = sandbox.run("part1 small.txt").ok();
    let titles = [
        &format!("{} 6 {{part2}}", small.text().trim()),
        "1768 never {part2}",
        "1,0,2,0,5,7,2,1,3 265652340990875 {part2}",
        "A: none",
    ];
    let lines = listed(&sandbox, manifest);
    assert_eq!(lines.len(), titles.len());
    for (line, title) in lines.iter().zip(titles) {
        assert!(line.contains(&format!("--title='{title}'")), "{line}");
    }

    let job = "[[chart]]\ninput = ['gone.txt', 'small.txt']\ntitle = '{part2}'\noutput = 'out/{input}.svg'";
    sandbox.write("renders.toml", format!("{job}\nno-answer = true"));
    sandbox.refuses("batch renders.toml", 1, &["line 3", "no-answer", "{part2}"]);
    sandbox.write("renders.toml", job);
    sandbox.run("batch renders.toml").failed(1, &["cannot read gone.txt", "1 of 2"]);
    assert_eq!(sandbox.list("out"), ["small.svg"]);
}

#[test]
fn a_number_may_be_written_in_any_base_unless_its_digits_are_what_is_meant() {
    let manifest = "
        animate = [{ random = '4x4', seed = 0x10, start = 0b11, delay = 1_000, output = '{seed}.gif' }]
        tree = [{ from = 0o72, title = 0x10, depth = 1, output = 'a.svg' }]";
    let plan = [
        "animate --start=3 --delay=1000 --random=4x4 --seed=16 -> 16.gif",
        "tree --depth=1 --from=0o72 --title=0x10 -> a.svg",
    ];
    assert_eq!(listed(&Sandbox::new(), manifest), plan);
}

#[test]
#[cfg(unix)]
fn a_tilde_is_the_home_folder() {
    let sandbox = Sandbox::new();
    sandbox.write("home{1}/aoc/day17.txt", PROGRAM);
    sandbox.write("home{1}/own.ttf", dejavu::serif::regular());
    sandbox.write(
        "renders.toml",
        "[[tree]]\ninput = '~/*/day17.txt'\nfont = '~/own.ttf'\ndepth = 1\noutput = ['~/{font}.svg', '~b.svg']",
    );
    sandbox.shell("HOME=\"$PWD/home{1}\" octoviz batch renders.toml").ok();
    assert_eq!(sandbox.list("home{1}"), ["aoc", "own.svg", "own.ttf"]);
    let typed =
        sandbox.run("tree --font home{1}/own.ttf --depth 1 --format svg program.txt -").ok();
    assert!(typed.stdout == sandbox.read("~b.svg"));
}

#[test]
#[cfg(target_os = "linux")]
fn globs_skip_hidden_files_and_survive_odd_names_and_cycles() {
    use std::ffi::OsStr;
    use std::os::unix::ffi::OsStrExt;

    let sandbox = Sandbox::new();
    for name in ["in/.dot.txt", "in/plain.txt", "in/day[11]/deep.txt", "in/.git/no.txt"] {
        sandbox.write(&format!(".hid[1]/{name}"), SMALL);
    }
    let named = |name: &[u8]| sandbox.path(".hid[1]").join(OsStr::from_bytes(name));
    std::fs::write(named(b"in/\xff.txt"), SMALL).unwrap();
    std::os::unix::fs::symlink("..", named(b"in/day[11]/other-loop")).unwrap();
    std::os::unix::fs::symlink("..", named(b"in/day[11]/loop")).unwrap();

    let cases: [(&str, &[&[u8]]); 4] = [
        ("in/*.txt", &[b"plain"]),
        ("in/.*", &[b".dot"]),
        ("in/day[11]/*.txt", &[b"deep"]),
        ("**/[dn]*.txt", &[b"deep"]),
    ];
    for (pattern, stems) in cases {
        let manifest =
            format!("[[animate]]\ninput = '{pattern}'\nsteps = 0\noutput = 'out/{{input}}.png'");
        sandbox.write(".hid[1]/renders.toml", manifest);
        let run = sandbox.run("batch --json .hid[1]/renders.toml").ok();
        assert_eq!(run.text().lines().count(), stems.len(), "{pattern}");
        assert!(stems.iter().all(|stem| named(&[b"out/", *stem, b".png"].concat()).exists()));
    }
}

#[test]
#[cfg(target_os = "linux")]
fn long_defaults_are_not_multiplied_before_the_limits_are_checked() {
    let sandbox = Sandbox::new();
    let tables = "[[animate]]\noutput = 'x.gif'\n".repeat(2000);
    let cases = [
        ("start", "1,", "100000 jobs"),
        ("input", "'a',", "100000 jobs"),
        ("colors", "'red',", "64 MiB"),
    ];
    for (key, item, limit) in cases {
        sandbox.write(
            "renders.toml",
            format!("[defaults.animate]\n{key} = [{}]\n{tables}", item.repeat(50_000)),
        );
        sandbox.shell("ulimit -v 300000; octoviz batch renders.toml").failed(1, &[limit]);
    }
}

#[test]
fn a_dry_run_tells_which_jobs_would_fail() {
    let sandbox = Sandbox::new();
    sandbox.write("renders.toml", "\n[[animate]]\nscale = 7000\noutput = 'x.gif'");
    sandbox.refuses("batch --dry-run renders.toml", 1, &["line 2", "70000x70000", "--scale"]);

    sandbox.write("renders.toml", "[[animate]]\ninput = 'program.txt'\noutput = 'x.gif'");
    let run = sandbox.run("batch --dry-run renders.toml").ok();
    assert!(run.stderr.contains("x.gif would not be made") && run.stderr.contains("Day 17"));
}

#[test]
#[cfg(unix)]
fn control_characters_are_never_shown_raw() {
    let sandbox = Sandbox::new();
    sandbox.write("in/a\x1b[2J\n\u{9b}.txt", PROGRAM);
    sandbox.write("in/b\x07.txt", "no program");
    sandbox.write(
        "renders.toml",
        "[[tree]]\ninput = 'in/*'\ndepth = 1\ntitle = \"x\\u0000\\u001b\"\noutput = 'out/{input}.svg'",
    );
    let mut shown = Vec::new();
    for flags in ["--dry-run", "--dry-run --json", "--json --gallery index.html"] {
        let run = sandbox.run(&format!("batch {flags} renders.toml"));
        assert_eq!(run.text().lines().count(), 2);
        shown.extend([run.text().to_string(), run.stderr]);
    }
    assert!(shown[2].contains(r"a\u001b[2J\n\u009b"), "{}", shown[2]);
    shown.push(String::from_utf8(sandbox.read("index.html")).unwrap());
    for text in shown {
        assert!(!text.replace('\n', "").contains(char::is_control), "{text:?}");
    }
}

#[test]
fn a_sites_width_leaves_the_plain_cavern_alone() {
    let manifest = "
        [defaults]
        width = 600
        animate.steps = 1
        [[animate]]
        output = 'plain.gif'
        [[animate]]
        caption = true
        output = 'page.gif'";
    let plan = listed(&Sandbox::new(), manifest);
    assert!(!plan[0].contains("--width") && plan[1].contains("--width=600"), "{plan:?}");
}

#[test]
fn defaults_mean_the_same_in_any_order() {
    let sandbox = Sandbox::new();
    sandbox.write("own.ttf", dejavu::serif::regular());
    let jobs = "
        [[animate]]
        steps = 1
        output = 'a.gif'
        [[chart]]
        steps = 1
        output = 'b.svg'
        [[tree]]
        depth = 1
        delay = 500
        output = 'c.gif'";
    let mut lines = [
        "font = 'own.ttf'",
        "transparent = true",
        "preset = 'blog'",
        "theme = 'auto'",
        "unit = 'step'",
    ];
    let mut plans = Vec::new();
    for turn in 0..2 * lines.len() {
        lines.rotate_left(1);
        if turn == lines.len() {
            lines.reverse();
        }
        let plan = listed(&sandbox, &format!("[defaults]\n{}{jobs}", lines.join("\n")));
        let words = |line: &String| BTreeSet::from_iter(line.split(' ').map(String::from));
        plans.push(Vec::from_iter(plan.iter().map(words)));
    }
    assert!(plans.iter().all(|plan| *plan == plans[0]), "{plans:#?}");
    let [animate, chart, tree] = plans[0].as_slice() else { panic!("{plans:?}") };
    for flag in ["--font=own.ttf", "--transparent", "--theme=light", "--unit=step"] {
        assert!(animate.contains(flag), "{flag} is not in {animate:?}");
    }
    assert!(chart.contains("--theme=auto") && !tree.contains("--transparent"));
}

#[test]
fn lists_of_marks_and_of_fonts_go_to_one_job_but_a_list_under_font_multiplies() {
    let sandbox = Sandbox::new();
    for name in ["a.ttf", "b.ttf"] {
        sandbox.write(name, dejavu::serif::regular());
    }
    let manifest = "
        defaults.fonts = ['a.ttf', 'b.ttf']
        chart = [
            { mark = ['1:one, two', '3:three'], output = 'one.svg' },
            { font = ['a.ttf', 'b.ttf'], output = '{font}.svg' },
            { fonts = [], mark = [['1:x'], []], output = 'm{mark}.svg' },
        ]";
    let plan = [
        "chart --mark='1:one, two' --mark=3:three --font=a.ttf --font=b.ttf -> one.svg",
        "chart --font=a.ttf -> a.svg",
        "chart --font=b.ttf -> b.svg",
        "chart --mark=1:x -> m1-x.svg",
        "chart -> m-.svg",
    ];
    assert_eq!(listed(&sandbox, manifest), plan);
}

#[test]
fn an_escape_in_a_path_is_a_fault_unless_it_is_a_backslash() {
    let sandbox = Sandbox::new();
    for line in [
        r#"output = "out\figs\tree.png""#,
        r#"input = ["a.txt", "in\new.txt"]"#,
        r#"font = "my\bold.ttf""#,
    ] {
        sandbox.write("renders.toml", format!("[[tree]]\n{line}"));
        sandbox.refuses("batch renders.toml", 1, &["line 2", "is an escape", "single quotes"]);
    }
    let manifest =
        r#"tree = [{ depth = 1, title = "a\tb", output = ["a\\tree.svg", 'b\tree.svg'] }]"#;
    assert_eq!(listed(&sandbox, manifest).len(), 2);
}
