//! Trees, still and in motion. The layout's own rules are tested beside it, in `src/pictures/tree/tests.rs`.

use std::io::Cursor;
use std::path::Path;

use quick_xml::events::Event;

use crate::decode::{assert_same_picture, difference};
use crate::sandbox::{PROJECT, Run, Sandbox};

const TITLE: &str = "<script>alert(\"&amp;\")</script> ]]> é";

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
        ("first", "--first --preset phone"),
        ("zoomed", "--from 7431600132 --labels octal --transparent"),
    ];
    for (name, flags) in cases {
        let png = sandbox.run(&format!("tree --scale 0.75 {flags} -")).ok().stdout;
        assert_same_picture(&png, &Path::new(PROJECT).join(format!("tests/golden/{name}.png")));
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
            && alt.contains("2 solutions")
            && alt.contains("takes 488 tries; the whole search takes 1,008"),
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
    assert_eq!(corner("--transparent"), (1440, 0));
    assert_eq!(corner("--preset phone"), (780, 255));
    assert_eq!(sandbox.render("tree --preset card out.png").size(), (1200, 630));
}

#[test]
fn a_transparent_tree_has_no_slabs() {
    let still = Sandbox::new().render("tree --transparent --scale 1 out.png");
    let opaque = still.last().pixels().filter(|pixel| pixel.0[3] == 255).count();
    assert!(opaque * 25 < still.last().pixels().len(), "{opaque}");
}

fn alt(sandbox: &Sandbox, flags: &str) -> String {
    sandbox.run(&format!("tree --json {flags} out.svg")).ok().json()["alt"].to_string()
}

#[test]
fn each_kind_of_tree_says_what_is_true_of_it() {
    let sandbox = Sandbox::new();
    let cases = [
        ("--first", "the 4th digit, where the search first backs up"),
        ("--first", "takes 488 tries; the whole search takes 1,008"),
        ("--first", "goes wrong at A’s 2nd digit"),
        ("--from 72", "3 layers"),
        ("--from 7431600132621633", "its top node alone"),
        ("--from 7260 --show all", "in this branch, nothing fits at the 5th digit of 16"),
        ("--from 7431600132621635", "1 solution, but not the smallest"),
        ("--depth 3", "cut after the 3rd digit of 16"),
        ("--program 0,1,5,4,3,0", "No positive A makes the program print"),
        ("--max-candidates 60", "gave up"),
        ("--program 2,4,1,7,0,5,5,5,0,3,3,0 --target 5,1,3,7", "a SAT solver found"),
        (
            &format!("--program 0,3,5,0,3,0 --max-candidates 5000 --target {}", "0,".repeat(20)),
            "cut short",
        ),
    ];
    for (flags, expected) in cases {
        let alt = alt(&sandbox, flags);
        assert!(alt.contains(expected), "{flags}: {alt}");
    }
}

#[test]
fn no_answer_highlights_no_path() {
    let sandbox = Sandbox::new();
    for flags in ["", "--first", "--bare", "--from 7431600132621633"] {
        // The answer's nodes are filled with the accent. Other matches are at most outlined in it.
        let has_filled_node = |flag| {
            let picture = sandbox.render(&format!("tree --scale 1 {flags} {flag} out.png"));
            let pixels = Vec::from_iter(picture.last().pixels().map(is_accent));
            let width = picture.last().width() as usize;
            let is_filled =
                |corner: usize| (0..25).all(|at| pixels[corner + at / 5 * width + at % 5]);
            (0..pixels.len() - 5 * width).any(is_filled)
        };
        assert!(has_filled_node("") && !has_filled_node("--no-answer"), "{flags}");
    }
}

#[test]
fn bad_tree_requests_are_refused() {
    let sandbox = Sandbox::new();
    sandbox.refuses("tree --from 73 out.png", 1, &["73", "72, 74"]);
    sandbox.refuses("tree --from 60 --labels decimal out.png", 1, &["octal prefix 6"]);
    sandbox.refuses("tree --first --from 746 out.png", 2, &["after the smallest answer"]);
    sandbox.refuses("tree --preset card --listing out.png", 2, &["no room"]);
    // The poster and one move take 60 ms each.
    sandbox.refuses("tree --duration 2 --hold 1900 out.gif", 2, &["duration", "hold", "2.02s"]);
    assert!(sandbox.run("tree --depth 1 --duration 5 out.png").ok().stderr.contains("no effect"));
    sandbox.refuses("tree --from 78 out.png", 2, &["octal"]);
    sandbox.refuses("tree --width 319 out.png", 2, &["320"]);
    sandbox.refuses("tree --scale nan out.png", 2, &["0.25"]);
    sandbox.refuses("tree --scale 8 --width 1000 out.png", 1, &["40,000,000", "--scale"]);
    sandbox.refuses("tree --transparent out.gif", 2, &["transparent"]);
    sandbox.refuses("tree --program 5,4 program.txt out.png", 2, &["not both"]);
    sandbox.refuses("tree small.txt out.png", 1, &["small.txt", "Day 11"]);
    assert!(sandbox.run("tree --depth 1 --plays 2 out.png").ok().stderr.contains(".apng"));
}

#[test]
fn the_search_plays_alike_in_every_format_and_ends_on_the_whole_tree() {
    let sandbox = Sandbox::new();
    let request = "tree --scale 0.4 --depth 4 --plays 2";
    let gif = sandbox.render(&format!("{request} out.gif"));
    assert!(sandbox.render(&format!("{request} out.apng")) == gif);
    // This decoder rounds when it blends, so it is allowed to be off by one.
    let webp = sandbox.render(&format!("{request} out.webp"));
    assert!(webp.frames.iter().zip(&gif.frames).all(|(webp, gif)| difference(webp, gif, 1).0 == 0));
    assert_eq!((&webp.delays, webp.plays, gif.plays), (&gif.delays, 2, 2));

    // The finished tree is the still's.
    let still = sandbox.render(&format!("{request} out.png"));
    let (moving, still) = (accented(gif.last()), accented(still.last()));
    assert!(still > 50 && (still * 2 / 3..still * 2).contains(&moving), "{moving} {still}");
}

/// How many pixels have the answer's colour, or nearly.
fn accented(frame: &image::RgbaImage) -> usize {
    frame.pixels().filter(|pixel| is_accent(pixel)).count()
}

#[test]
fn the_answer_appears_only_when_it_is_found_and_then_rests() {
    let sandbox = Sandbox::new();
    for flags in ["--from 7431600132", "--show all --depth 2"] {
        let gif = sandbox.render(&format!("tree --bare --scale 0.4 {flags} out.gif"));
        // The first frame is the finished tree, for a site's thumbnail.
        let found = 1 + gif.frames[1..].iter().position(|frame| accented(frame) > 0).unwrap();
        assert!(found > gif.frames.len() / 2, "{flags}: frame {found}");
        let longest = gif.delays[..gif.delays.len() - 1].iter().max().unwrap();
        assert!(gif.delays[found] == *longest && *longest > 2000, "{flags}: {:?}", gif.delays);
    }
}

#[test]
fn a_duration_is_kept_to_within_a_frame() {
    let sandbox = Sandbox::new();
    for (seconds, flags) in [(1, ""), (12, "--hold 0 --depth 3"), (600, "--depth 1")] {
        let request = format!("tree --bare --scale 0.25 --duration {seconds} {flags} out.gif");
        let played: u128 = sandbox.render(&request).delays.iter().sum();
        assert!(played.abs_diff(seconds * 1000) <= 30, "{request}: {played}");
    }
}

#[test]
fn with_no_flags_a_moving_tree_keeps_to_the_limits_of_sites() {
    let sandbox = Sandbox::new();
    for flags in ["", "--program 2,4,1,0,7,5,4,1,0,3,1,5,5,5,3,0"] {
        let json = sandbox.run(&format!("tree --json {flags} out.gif")).ok().json();
        let [width, height, frames, bytes] =
            ["width", "height", "frames", "bytes"].map(|key| json[key].as_u64().unwrap());
        assert!(width >= 720 && width % 2 == 0 && height % 2 == 0, "{json}");
        assert!(width * height <= 921_600 && width * height * frames <= 268_402_689, "{json}");
        assert!(bytes < 2_000_000, "{json}");

        let mut options = gif::DecodeOptions::new();
        options.skip_frame_decoding(true);
        let decoder = options.read_info(Cursor::new(sandbox.read("out.gif"))).unwrap();
        let hundredths = decoder.into_iter().map(|frame| u32::from(frame.unwrap().delay));
        assert!(hundredths.sum::<u32>() < 3000, "{flags}");
    }
}

fn is_accent(&image::Rgba([red, _, blue, _]): &image::Rgba<u8>) -> bool {
    red > blue.saturating_add(100)
}
