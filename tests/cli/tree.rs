//! Trees, still and in motion. The layout's own rules are tested beside it, in `src/tree/rules.rs`.

use std::io::Cursor;
use std::path::Path;

use quick_xml::events::Event;

use crate::decode::{assert_same_picture, difference};
use crate::sandbox::{PROJECT, Run, Sandbox};

const TITLE: &str = "<script>alert(\"&amp;\")</script> ]]> é";

/// Set `BLESS=1` to write the pictures anew, and then look at them.
#[test]
fn trees_match_their_golden_images() {
    let sandbox = Sandbox::new();
    let cases = [
        ("teaching", "--show all --depth 2 --labels decimal"),
        ("wide", "--theme dark --program 2,4,1,5,7,5,0,3,1,6,4,1,5,5,3,0"),
        (
            "unsolvable",
            "--listing --program 2,4,1,2,7,5,1,7,4,4,0,3,5,5,3,0 --target 1,2,3,4,5,6,7,0,0,3",
        ),
        ("zoomed", "--from 7431600132 --labels octal --transparent"),
    ];
    for (name, flags) in cases {
        let (png, golden) = (
            sandbox.run(&format!("tree --scale 0.75 {flags} -")).ok().stdout,
            Path::new(PROJECT).join(format!("tests/golden/{name}.png")),
        );
        if std::env::var_os("BLESS").is_some() {
            std::fs::write(&golden, &png).unwrap();
        }
        assert_same_picture(&png, &golden, "if that is meant, run the test with BLESS=1");
    }
}

#[test]
fn the_default_png_is_small_and_holds_its_alt_text() {
    let sandbox = Sandbox::new();
    let json = Run::from(
        sandbox.command("tree --json program.txt out.png --title").arg(TITLE).output().unwrap(),
    )
    .ok()
    .json();
    let reader = png::Decoder::new(Cursor::new(sandbox.read("out.png"))).read_info().unwrap();
    let texts: Vec<_> = reader
        .info()
        .utf8_text
        .iter()
        .map(|chunk| (chunk.keyword.as_str(), chunk.get_text().unwrap()))
        .collect();
    let alt = json["alt"].as_str().unwrap();
    assert_eq!(texts, [("Title", TITLE.into()), ("Description", alt.into())]);
    assert!(
        alt.contains("265652340990875")
            && alt.contains("1,008 candidates tried, 127 matched, 2 solutions"),
        "{alt}"
    );
    assert!(json["width"] == reader.info().width && json["height"] == reader.info().height);
    assert!(sandbox.run("tree -").ok().stdout.len() < 300_000);
}

#[test]
fn an_svg_needs_no_font_and_keeps_its_title_as_text() {
    let sandbox = Sandbox::new();
    let run = Run::from(
        sandbox
            .command("tree --format svg - --title")
            .arg(format!("{TITLE}\u{1}\u{ffff}"))
            .output()
            .unwrap(),
    )
    .ok();
    let (mut reader, mut titles) = (quick_xml::Reader::from_str(run.text()), Vec::new());
    loop {
        match reader.read_event().unwrap() {
            Event::Start(tag) if &*tag == "title" => {
                let raw = reader.read_text(tag.name()).unwrap();
                titles.push(quick_xml::escape::unescape(&raw).unwrap().into_owned());
            }
            Event::Start(tag) | Event::Empty(tag) => {
                let name = tag.split(' ').next().unwrap();
                assert!(
                    ["svg", "desc", "defs", "path", "rect", "g", "use"].contains(&name),
                    "<{name}>"
                );
            }
            Event::Eof => break,
            _ => {}
        }
    }
    assert_eq!(titles, [TITLE]);
    assert!(run.stdout.len() < 300_000);
}

#[test]
fn width_scale_and_transparency_are_obeyed() {
    let sandbox = Sandbox::new();
    let corner = |flags| {
        let still = sandbox.render(&format!("tree --depth 3 {flags} out.png"));
        (still.size().0, still.frames[0][(0, 0)].0[3])
    };
    assert_eq!(corner("--width 700 --scale 1.5"), (1050, 255));
    assert_eq!(corner("--transparent"), (1600, 0));
}

#[test]
fn a_search_without_an_answer_still_gets_its_picture() {
    let sandbox = Sandbox::new();
    let alt = |flags| {
        sandbox.run(&format!("tree --json --scale 0.5 {flags} out.png")).ok().json()["alt"]
            .to_string()
    };
    assert!(alt("--program 0,1,5,4,3,0").contains("No register A"));
    assert!(alt("--max-candidates 300").contains("gave up"));
    let early = alt("--max-candidates 60");
    assert!(early.contains("52 more candidates") && !early.contains("not tried"), "{early}");
    assert!(alt("--from 72").contains("3 layers"));
    assert!(
        alt(&format!("--program 0,3,5,0,3,0 --max-candidates 5000 --target {}", "0,".repeat(20)))
            .contains("cut short")
    );
}

#[test]
fn bad_tree_requests_are_refused() {
    let sandbox = Sandbox::new();
    sandbox.refuses("tree --from 73 out.png", 1, &["73", "72, 74"]);
    sandbox.refuses("tree --from 78 out.png", 2, &["octal"]);
    sandbox.refuses("tree --width 599 out.png", 2, &["600"]);
    sandbox.refuses("tree --scale nan out.png", 2, &["0.25"]);
    sandbox.refuses("tree --scale 8 out.png", 1, &["40,000,000", "--scale"]);
    sandbox.refuses("tree --transparent out.gif", 2, &["transparent"]);
    sandbox.refuses("tree --program 5,4 program.txt out.png", 2, &["not both"]);
    sandbox.refuses("tree small.txt out.png", 1, &["small.txt", "Day 11"]);
    assert!(sandbox.run("tree --depth 1 --plays 2 out.png").ok().stderr.contains(".apng"));
    assert!(
        sandbox
            .run("tree --depth 1 --title 章魚 out.svg")
            .ok()
            .stderr
            .contains("font lacks \"章魚\"")
    );
}

#[test]
fn the_search_plays_alike_in_every_format_and_ends_on_the_whole_tree() {
    let sandbox = Sandbox::new();
    let request = "tree --scale 0.4 --depth 6 --plays 2";
    let gif = sandbox.render(&format!("{request} out.gif"));
    assert!(sandbox.render(&format!("{request} out.apng")) == gif);
    // This decoder rounds when it blends, so it is allowed to be off by one.
    let webp = sandbox.render(&format!("{request} out.webp"));
    assert!(webp.frames.iter().zip(&gif.frames).all(|(webp, gif)| difference(webp, gif, 1).0 == 0));
    assert_eq!((&webp.delays, webp.plays, gif.plays), (&gif.delays, 2, 2));

    let (hold, running) = gif.delays.split_last().unwrap();
    assert!(
        running.iter().all(|&delay| delay <= 100)
            && (19_000..21_000).contains(&(running.iter().sum::<u128>() + hold))
    );

    // The page differs only in its legend, which has one entry more.
    let still = sandbox.render(&format!("{request} out.png"));
    let above_legend = |frame| {
        image::imageops::crop_imm(frame, 0, 0, gif.size().0, still.size().1 - 45).to_image()
    };
    let from_still = |frame| difference(&above_legend(frame), &above_legend(still.last()), 60).0;
    assert!(
        from_still(gif.last()) < 20 && from_still(&gif.frames[0]) > 500,
        "{} {}",
        from_still(gif.last()),
        from_still(&gif.frames[0])
    );
}

#[test]
fn the_default_search_is_under_2_mb_and_a_huge_one_takes_no_longer_to_play() {
    let sandbox = Sandbox::new();
    let default = sandbox.run("tree --json out.gif").ok().json();
    let huge = sandbox
        .run(&format!(
            "tree --json --scale 0.3 --program 0,3,5,0,3,0 --target {} out.gif",
            "0,".repeat(20)
        ))
        .ok()
        .json();
    assert!(default["bytes"].as_u64() < Some(2_000_000));
    assert_eq!(default["frames"], huge["frames"]);
}
