//! The plain animation: pixel for pixel the PIL version, in every format.

use std::collections::BTreeSet;

use image::RgbaImage;
use octoviz::settings::{Animate, Seconds, Settings};
use octoviz::sim::cavern::Cavern;

use crate::decode::Movie;
use crate::sandbox::{OLD, Run, SMALL, Sandbox};

/// The generations from 0 on, by the plain waves and not by the kernel that the binary uses.
pub fn generations(first: Cavern) -> impl Iterator<Item = Cavern> {
    std::iter::successors(Some(first), |cavern| {
        let mut waves = cavern.clone().waves();
        while waves.next().is_some() {}
        Some(waves.cavern().clone())
    })
}

/// What the PIL version draws: text lines as columns, and a grey of 255 * energy / 10.
pub fn pil(cavern: &Cavern, scale: u32) -> RgbaImage {
    RgbaImage::from_fn(cavern.rows() as u32 * scale, cavern.columns() as u32 * scale, |x, y| {
        let energy =
            cavern.energies()[(x / scale) as usize * cavern.columns() + (y / scale) as usize];
        let grey = (255 * u32::from(energy) / 10) as u8;
        [grey, grey, grey, 255].into()
    })
}

#[track_caller]
pub fn assert_shows(movie: &Movie, caverns: impl IntoIterator<Item = Cavern>, scale: u32) {
    let expected: Vec<_> = caverns.into_iter().map(|cavern| pil(&cavern, scale)).collect();
    assert_eq!(movie.frames.len(), expected.len());
    assert_eq!(
        movie.frames.iter().zip(&expected).position(|(frame, expected)| frame != expected),
        None
    );
}

#[test]
fn the_default_is_the_pil_version_in_every_format() {
    let sandbox = Sandbox::new();
    let gif = sandbox.render("animate --generations 600 out.gif");
    assert_shows(&gif, generations(Cavern::default()).take(601), 8);
    assert!(gif.delays == [40; 601] && gif.plays == 0);
    for name in ["out.png", "out.APNG", "out.WebP"] {
        assert!(sandbox.render(&format!("animate --generations 600 {name}")) == gif, "{name}");
    }
}

#[test]
fn any_rectangle_at_any_scale_is_drawn_with_lines_as_columns() {
    let sandbox = Sandbox::new();
    for (columns, rows, scale) in
        [(1, 1, 1), (7, 1, 3), (1, 9, 2), (13, 5, 17), (90, 130, 2), (300, 200, 1)]
    {
        let cavern = Cavern::random(columns, rows, 3).unwrap();
        sandbox.write("grid.txt", cavern.to_string());
        for format in ["gif", "png", "webp"] {
            let movie = sandbox.render(&format!("animate --scale {scale} grid.txt 9 out.{format}"));
            assert_shows(&movie, generations(cavern.clone()).take(10), scale);
        }
    }
}

#[test]
fn upright_draws_lines_as_rows_and_random_sizes_are_the_pictures() {
    let sandbox = Sandbox::new();
    let cavern = Cavern::random(12, 5, 9).unwrap();
    sandbox.write("grid.txt", cavern.to_string());
    let upright = sandbox.render("animate --upright grid.txt 5 out.gif");
    assert_shows(&upright, generations(cavern.transposed()).take(6), 8);
    assert_eq!(upright.size(), (96, 40));
    assert!(sandbox.render("animate --random 12x5 --seed 9 --generations 5 out.gif") == upright);
}

#[test]
fn the_bytes_do_not_depend_on_the_threads() {
    let sandbox = Sandbox::new();
    for request in [
        "--random 90x80 --generations 45",
        "restless.txt 600",
        "--preset blog --scale 20 --generations 30 --format webp",
        "--format png restless.txt 400",
    ] {
        let bytes =
            |threads| sandbox.run(&format!("animate {request} --threads {threads} -")).ok().stdout;
        let [one, two, seven] = [1, 2, 7].map(bytes);
        assert!(one == two && one == seven, "{request}");
    }
}

#[test]
fn a_replayed_cycle_may_end_anywhere_and_holds_only_its_last_frame() {
    let sandbox = Sandbox::new();
    for length in 100..110 {
        let movie =
            sandbox.render(&format!("animate --scale 2 --hold 500 small.txt {length} out.gif"));
        assert_shows(&movie, generations(SMALL.parse().unwrap()).take(length + 1), 2);
        assert_eq!(movie.delays, [vec![40; length], vec![500]].concat());
    }
}

#[test]
fn it_reads_stdin_and_writes_stdout() {
    let sandbox = Sandbox::new();
    let grid = std::fs::File::open(sandbox.path("small.txt")).unwrap();
    let run = Run::from(sandbox.command("animate - 3 -").stdin(grid).output().unwrap()).ok();
    assert_shows(&Movie::decode(&run.stdout), generations(SMALL.parse().unwrap()).take(4), 8);
    assert!(
        run.stdout.starts_with(b"GIF89a")
            && run.stderr.starts_with("wrote stdout: 40x40, 4 frames"),
        "{}",
        run.stderr
    );
}

#[test]
fn it_says_what_it_used_and_wrote_unless_quiet() {
    let sandbox = Sandbox::new();
    let run = sandbox.run("animate out.gif").ok();
    let lines: Vec<_> = run.stderr.lines().collect();
    assert!(
        matches!(lines[..], [first, last] if first.contains("embedded") && last.starts_with("wrote out.gif: 80x80, 601 frames")),
        "{lines:?}"
    );
    assert!(run.stdout.is_empty());

    let run = sandbox.run("animate --quiet --json small.txt 2 out.png").ok();
    let (json, bytes) = (run.json(), sandbox.read("out.png").len());
    assert_eq!(run.stderr, "");
    assert_eq!(
        ["path", "format", "width", "height", "frames", "bytes"]
            .map(|key| json[key].to_string())
            .join(" "),
        format!("\"out.png\" \"apng\" 40 40 3 {bytes}")
    );
    assert!(json["alt"].as_str().unwrap().contains("5 rows by 5 columns"));
}

#[test]
fn optimize_keeps_the_pixels_and_shrinks_the_file() {
    let sandbox = Sandbox::new();
    let mut shrunk = BTreeSet::new();
    for request in [
        "--generations 40",
        "--random 70x70 --scale 3 --generations 3",
        "--style glow --scale 20 --generations 5",
    ] {
        for format in ["gif", "png", "webp"] {
            let [plain, small] = ["", "--optimize"].map(|flag| {
                sandbox.run(&format!("animate {request} {flag} --format {format} -")).ok().stdout
            });
            assert!(Movie::decode(&small) == Movie::decode(&plain), "{request} as {format}");
            assert!(small.len() <= plain.len(), "{request} as {format}");
            if small.len() < plain.len() {
                shrunk.insert(format);
            }
        }
    }
    assert_eq!(Vec::from_iter(shrunk), ["gif", "png", "webp"]);
}

#[test]
fn max_bytes_picks_the_largest_scale_that_fits() {
    let sandbox = Sandbox::new();
    let report =
        |flags: &str| sandbox.run(&format!("animate --json --generations 30 {flags}")).ok().json();
    for (format, limit) in [("gif", 50_000), ("gif", 8000), ("png", 12_000)] {
        let fitted = report(&format!("--max-bytes {limit} out.{format}"));
        let scale = fitted["scale"].as_u64().unwrap();
        assert!(
            sandbox.read(&format!("out.{format}")).len() <= limit && fitted["width"] == 10 * scale
        );
        for larger in scale + 1..scale + 3 {
            assert!(
                report(&format!("--scale {larger} out.{format}"))["bytes"].as_u64()
                    > Some(limit as u64)
            );
        }
    }
    assert_eq!(report("--max-bytes 1MiB --scale 11 out.webp")["scale"], 11);
    sandbox.refuses(
        "animate --max-bytes 1kB new.gif",
        1,
        &["does not fit in 1,000 bytes", "--generations"],
    );
}

#[test]
fn bad_requests_are_refused_before_any_file_is_touched() {
    let sandbox = Sandbox::new();
    sandbox.write("ragged.txt", "123\n12\n");
    sandbox.write("empty.txt", "");
    sandbox.write("out.gif", OLD);
    let cases: &[(&str, i32, &[&str])] = &[
        ("ragged.txt out.gif", 1, &["ragged.txt", "line 2"]),
        ("empty.txt out.gif", 1, &["empty.txt", "empty"]),
        ("program.txt out.gif", 1, &["Day 17"]),
        ("missing.txt out.gif", 1, &["cannot read missing.txt"]),
        ("nowhere/out.gif", 1, &["the folder nowhere does not exist"]),
        ("small.txt", 2, &["name the output last"]),
        ("--format gif small.txt", 2, &["did not write"]),
        ("--format gif restless.txt small.txt", 2, &["did not write"]),
        ("--format gif ragged.txt", 2, &["did not write"]),
        ("100 out.gif", 1, &["cannot read 100"]),
        ("--delay 0.1s out.gif", 2, &["milliseconds"]),
        ("--format gif small.txt ./small.txt", 2, &["also the input"]),
        ("out.svg", 2, &["writes no svg"]),
        ("--scale 0 out.gif", 2, &["--scale", "1 or more"]),
        ("--scale 6554 out.gif", 1, &["65540x65540", "65,535", "--scale"]),
        ("--scale 1639 out.webp", 1, &["16,383"]),
        ("--scale 3317 out.gif", 1, &["1,100,000,000"]),
        ("--scale 633 --style glow out.gif", 1, &["40,000,000"]),
        ("--generations 10000001 out.gif", 1, &["10,000,000", "--generations"]),
        ("--waves --generations 9000000 restless.txt out.gif", 1, &["10,000,000"]),
        ("small.txt 5 --waves restless.txt out.gif", 2, &["4 arguments", "batch"]),
        ("--random 5001x5000 out.gif", 1, &["25000000 cells"]),
        ("--random 4x4 small.txt out.gif", 2, &["not both"]),
        ("--generations 5 small.txt 6 out.gif", 2, &["twice"]),
        ("--colors navy,#é1 out.gif", 2, &["not a colour"]),
        ("--colors navy,gold --theme magma out.gif", 2, &["--theme"]),
        ("--random 70000x1 out.gif", 1, &["even at one pixel a cell"]),
        ("--start 18446744073709551615 out.gif", 1, &["a smaller --start"]),
        ("--numbers --scale 8 out.gif", 2, &["12 pixels"]),
        ("--theme auto out.gif", 2, &["light or dark"]),
        ("--transparent out.gif", 2, &["round or glow"]),
        ("--preset card out.gif", 2, &["a card is a still"]),
        ("--preset card --waves out.png", 2, &["--start"]),
        ("--bare --caption out.gif", 2, &["--bare"]),
        ("--waves --every 2 out.gif", 2, &["waves"]),
        ("--json -", 2, &["stdout"]),
        ("--preset square --scale 40 out.gif", 2, &["no scale"]),
        ("--duration 2 --generations 600 out.gif", 2, &["601 frames", "12.1 seconds"]),
        ("--duration 2 --delay 100 out.gif", 2, &["--delay"]),
    ];
    for &(arguments, code, parts) in cases {
        sandbox.refuses(&format!("animate {arguments}"), code, parts);
    }
    assert_eq!((sandbox.read("out.gif"), sandbox.read("small.txt")), (OLD.into(), SMALL.into()));
}

#[test]
fn one_frame_of_webp_is_a_still() {
    let still = Sandbox::new().render("animate small.txt 0 out.webp");
    assert!(still.delays.is_empty());
    assert_shows(&still, [SMALL.parse().unwrap()], 8);
}

#[test]
fn a_duration_is_met_exactly_and_a_width_is_filled() {
    let sandbox = Sandbox::new();
    for request in
        ["", "--generations 70", "--generations 9 --hold 1000", "--preset blog --scale 4"]
    {
        let movie = sandbox.render(&format!("animate --duration 5 {request} small.txt out.gif"));
        assert_eq!(movie.delays.iter().sum::<u128>(), 5000, "{request}");
    }
    // With the length left open, fewer and slower frames meet the duration safely.
    let run = sandbox.run("animate --duration 3 --scale 16 --start 200 restless.txt out.gif").ok();
    let delays = Movie::decode(&sandbox.read("out.gif")).delays;
    assert!(
        !run.stderr.contains("warning") && delays[0] > 40 && delays.iter().sum::<u128>() == 3000
    );
    assert_eq!(sandbox.render("animate --width 500 small.txt 1 out.gif").size(), (500, 500));
    let captioned = sandbox.run("animate --json --caption --width 400 small.txt 0 out.png").ok();
    assert_eq!(captioned.json()["width"], 800);
}

#[test]
fn a_duration_that_a_program_sets_out_of_range_is_refused() {
    for seconds in [-1.0, 0.0, f64::NAN, 1e30] {
        let mut animate = Animate::default();
        animate.duration = Some(Seconds(seconds));
        let refusal = Settings::Animate(animate).plan(None).unwrap_err();
        assert_eq!(refusal.setting.as_deref(), Some("duration"));
    }
}
