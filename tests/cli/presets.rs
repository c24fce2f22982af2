//! The animation's presets: their stories, their shapes, and the limits of sites.

use octoviz::Picture;
use octoviz::settings::{Kind, Settings};
use octoviz::sim::Puzzle;
use octoviz::sim::cavern::Cavern;

use crate::sandbox::Sandbox;

/// The first seeded 10x10 grid whose first full flash, or lack of one, is `wanted`.
fn seeded(wanted: impl Fn(Option<u64>) -> bool) -> Cavern {
    let mut caverns = (0..).map(|seed| Cavern::random(10, 10, seed).unwrap());
    caverns.find(|cavern| cavern.first_sync(20_000).is_ok_and(&wanted)).unwrap()
}

/// The delay of each frame in milliseconds, read without decoding any pixels.
fn delays(gif: &[u8]) -> Vec<u64> {
    let mut options = gif::DecodeOptions::new();
    options.skip_frame_decoding(true);
    let frames = options.read_info(gif).unwrap().into_iter();
    frames.map(|frame| 10 * u64::from(frame.unwrap().delay)).collect()
}

/// The `blog` preset, with some more settings.
fn blog(cavern: &Cavern, more: &[(&str, &str)]) -> Picture {
    let mut settings = Settings::new(Kind::Animate);
    settings.set("preset", "blog").unwrap();
    for (name, value) in more {
        settings.set(name, value).unwrap();
    }
    settings.plan(Some(&Puzzle::Cavern(cavern.clone()))).unwrap().picture
}

#[test]
fn blog_keeps_to_the_limits_of_sites_and_shows_the_first_full_flash() {
    let late = seeded(|sync| sync > Some(1000));
    let never = seeded(|sync| sync.is_none());
    // The first is shortened for its duration, and the last for its bytes.
    let noisy = Cavern::random(720, 360, 1).unwrap();
    for (cavern, settings) in [
        (late, &[("waves", "true"), ("scale", "6")][..]),
        (never, &[("theme", "light")]),
        (noisy, &[("max-generations", "1"), ("no-caption", "true")]),
    ] {
        let picture = blog(&cavern, settings);
        let mut gif = Vec::new();
        let report = picture.write(&mut gif).unwrap();
        let delays = delays(&gif);
        let pixels = u64::from(report.width * report.height);

        assert!(gif.len() <= 5_000_000 && report.warnings.is_empty(), "{report:?}");
        assert!(pixels <= 921_600 && pixels * delays.len() as u64 <= 268_402_689);
        assert!(report.width.is_multiple_of(2) && report.height.is_multiple_of(2));
        assert!((5000..=60_000).contains(&delays.iter().sum::<u64>()), "{delays:?}");

        match cavern.first_sync(if cavern.rows() == 10 { 20_000 } else { 1 }) {
            Ok(Some(sync)) => {
                let last_pause = delays.iter().rposition(|&delay| delay > 1000).unwrap();
                let label = picture.frame_label(last_pause as u64).unwrap().replace(',', "");
                assert!(label.starts_with(&format!("Generation {sync} 100 ")), "{label}");
            }
            Ok(None) => {
                assert!(report.points.0 == 720 && report.alt.contains("never synchronises"))
            }
            Err(_) => assert!(report.frames < 110 && gif.len() > 4_000_000, "{report:?}"),
        }
    }
}

#[test]
fn a_story_pauses_to_say_what_it_skips() {
    let picture = blog(&Cavern::default(), &[("scale", "20")]);
    let labels = (0..picture.frame_count()).map(|frame| picture.frame_label(frame).unwrap());
    let skips: Vec<_> = labels.enumerate().filter(|(_, label)| label.contains("skipped")).collect();
    assert_eq!(skips.len(), 2);

    let notice = picture.frames().nth(skips[0].0).unwrap();
    assert_eq!(notice.delay().numer_denom_ms(), (1400, 1));
    let is_bright = |&x: &u32| notice.buffer()[(x, 122)].0[0] > 150;
    assert!((0..240).filter(is_bright).count() > 15);
}

#[test]
fn explicit_generations_are_all_shown_and_the_limits_passed_are_named() {
    let sandbox = Sandbox::new();
    let look = "--preset blog --bare --style square --scale 100";
    let run = sandbox.run(&format!("animate --json {look} --generations 900 out.gif")).ok();
    assert_eq!(run.json()["frames"], 901);
    for limit in ["5 MiB", "921,600", "268,402,689"] {
        assert!(run.stderr.contains(limit), "{limit}: {}", run.stderr);
    }
}

#[test]
fn each_preset_has_its_shape_and_no_grid_comes_out_tiny() {
    let sandbox = Sandbox::new();
    let size = |request: &str| sandbox.render(&format!("animate --preset {request}")).size();
    assert_eq!(size("card --title Hello out.png"), (1200, 630));
    assert_eq!(size("card --random 600x600 --start 1 --max-generations 1 out.png"), (1200, 630));
    assert_eq!(size("square small.txt out.png"), (1080, 1080));
    assert_eq!(size("phone small.txt 0 out.png").0, 780);
    for cells in ["160x90", "250x250", "400x400"] {
        let (width, _) = size(&format!("blog --bare --random {cells} --generations 0 out.png"));
        assert!((600..=800).contains(&width), "{cells}: {width}");
    }
}

#[test]
fn every_marked_generation_has_a_frame_and_a_mark_that_cannot_be_drawn_is_refused() {
    let sandbox = Sandbox::new();
    let alt = |request: &str| {
        sandbox.run(&format!("animate --json {request} out.gif")).ok().json()["alt"].to_string()
    };
    assert!(
        alt("--preset blog --scale 24 --mark 50:fifty --mark 100:later restless.txt")
            .contains("later")
    );
    assert!(alt("--mark 700:late small.txt").contains("generation 0 to 700"));
    sandbox.refuses("animate --mark 30:late small.txt 20 new.gif", 2, &["30:late", "0 to 20"]);
    sandbox.refuses("animate --mark 3:x --no-caption new.gif", 2, &["chart"]);
}

#[test]
fn flags_override_the_preset() {
    let sandbox = Sandbox::new();
    let undone = "--preset blog --no-caption --style square --theme pil --scale 8 --delay 40";
    let undone = sandbox.render(&format!("animate {undone} small.txt 9 out.gif"));
    assert!(undone == sandbox.render("animate small.txt 9 out.gif"));
}

#[test]
fn the_alt_text_tells_the_fate_only_if_the_picture_does() {
    let sandbox = Sandbox::new();
    let alt = |request: &str| {
        let json = sandbox.run(&format!("animate --json --scale 8 {request} out.gif")).ok().json();
        format!("{} {}", json["alt"], json["caption"])
    };
    let never = "never synchronises: it repeats every 7 generations";
    assert!(alt("--caption restless.txt 190").contains(never));
    for undrawn in
        ["restless.txt 190", "--caption restless.txt 5", "--caption --no-answer restless.txt 190"]
    {
        assert!(!alt(undrawn).contains("synchronises"), "{undrawn}");
    }
    assert!(alt("--preset blog").contains("487"));
    for undrawn in [
        "--preset blog --no-answer",
        "--preset blog --bare",
        "--generations 0 --bare",
        "--generations sync",
        "--generations cycle",
    ] {
        assert!(!alt(undrawn).contains(['4', '5', '7']), "{undrawn}");
    }

    // These two full flashes would differ if generations were counted.
    let still = |start| {
        sandbox
            .render(&format!("animate --caption --no-answer --start {start} small.txt 0 out.png"))
    };
    assert!(still(6) == still(16));
}

#[test]
fn a_page_shrinks_a_grid_that_is_longer_than_a_gif_may_be() {
    let long = Cavern::random(70_000, 1, 1).unwrap();
    assert!(blog(&long, &[("generations", "1")]).size().0 <= 1440);
}
