//! The flags that mean the same on every picture, tried on each.

use octoviz::Theme;

use crate::sandbox::Sandbox;

/// A quick still of each kind, without its output.
const STILLS: [&str; 5] = [
    "animate --preset blog --start 6 --generations 0 small.txt",
    "filmstrip --at 0,sync small.txt",
    "chart small.txt",
    "tree --depth 3 program.txt",
    "trace --program 0,3,5,4,3,0",
];
const FIGURES: &[&str] = STILLS.split_at(1).1;

fn without_preset(still: &str) -> String {
    still.replace("--preset blog ", "")
}

#[test]
fn every_picture_takes_every_theme() {
    let sandbox = Sandbox::new();
    for still in STILLS {
        let mut files = Vec::new();
        for theme in Theme::NAMES.iter().filter(|&&theme| theme != "auto") {
            let scale = if still.starts_with("animate") { "4" } else { "0.25" };
            let picture =
                sandbox.render(&format!("{still} --theme {theme} --scale {scale} out.png"));
            assert!(!files.contains(&picture), "{still} looks the same in {theme} as in another");
            files.push(picture);
        }
        sandbox.refuses(&format!("{still} --theme auto new.png"), 2, &["auto", "SVG"]);
    }
}

#[test]
fn a_brand_gives_the_page_and_the_accent_exactly() {
    let sandbox = Sandbox::new();
    for still in STILLS {
        let picture =
            sandbox.render(&format!("{still} --background #fdf6e3 --accent rebeccapurple out.png"));
        let image = picture.last();
        assert_eq!(image[(0, 0)].0, [0xfd, 0xf6, 0xe3, 255], "{still}");
        assert!(image.pixels().any(|pixel| pixel.0 == [0x66, 0x33, 0x99, 255]), "{still}");
    }
}

#[test]
fn a_card_is_1200_by_630_and_a_phone_figure_390_points_wide() {
    let sandbox = Sandbox::new();
    for still in STILLS.map(without_preset) {
        let card = sandbox.render(&format!("{still} --preset card --title Hello out.png"));
        assert_eq!(card.size(), (1200, 630), "{still}");
    }
    for figure in FIGURES {
        for (preset, width) in [("blog", 720), ("phone", 390)] {
            let json =
                sandbox.run(&format!("{figure} --preset {preset} --json out.svg")).ok().json();
            assert_eq!(json["width"], width, "{figure}");
        }
    }
}

#[test]
fn a_transparent_page_is_mostly_clear_and_a_bare_one_is_shorter() {
    let sandbox = Sandbox::new();
    for still in STILLS {
        let whole = sandbox.render(&format!("{still} --transparent out.png"));
        let image = whole.last();
        let opaque = image.pixels().filter(|pixel| pixel.0[3] == 255).count();
        assert!(opaque > 0 && opaque < image.pixels().len() / 2, "{still}");
        assert_eq!(image[(0, 0)].0[3], 0, "{still}");
        assert!(
            sandbox.render(&format!("{still} --bare out.png")).size().1 < whole.size().1,
            "{still}"
        );
    }
}

#[test]
fn an_auto_svg_holds_a_light_page_and_a_dark_one() {
    let sandbox = Sandbox::new();
    for figure in FIGURES {
        let run = sandbox.run(&format!("{figure} --theme auto --format svg -")).ok();
        let (light, dark) = run.text().split_once("<g class=\"octoviz-dark\"").unwrap();
        assert!(
            light.contains("prefers-color-scheme: dark") && light.contains("#ffffff"),
            "{figure}"
        );
        assert!(dark.contains("#0f141a") && !light.contains("#0f141a"), "{figure}");
    }
}

#[test]
fn a_font_changes_the_words_and_its_faults_are_named() {
    let sandbox = Sandbox::new();
    sandbox.write("serif.ttf", dejavu::serif::regular());
    sandbox.write("cut.ttf", &dejavu::serif::regular()[..400]);
    sandbox.write("web.woff2", b"wOF2 and then packed tables");
    for still in STILLS {
        let usual = sandbox.render(&format!("{still} --title Hello out.png"));
        assert!(
            sandbox.render(&format!("{still} --title Hello --font serif.ttf out.png")) != usual,
            "{still}"
        );
        // The serif has no Hebrew, which the embedded font has, and neither has Chinese.
        let run = sandbox.run(&format!("{still} --title א🐙 --font serif.ttf out.png")).ok();
        assert!(run.stderr.contains("\"א\", so they are set in"), "{}", run.stderr);
        sandbox.refuses(&format!("{still} --title 章魚 new.png"), 2, &["\"章魚\"", "--font"]);
    }
    sandbox.run("chart small.txt --title 章魚 out.html").ok();
    for (font, cause) in
        [("small.txt", "not a TrueType"), ("cut.ttf", "damaged"), ("web.woff2", "WOFF")]
    {
        let run = sandbox.run(&format!("chart --font {font} new.png"));
        assert!(
            run.code != Some(0) && run.stderr.contains(font) && run.stderr.contains(cause),
            "{}",
            run.stderr
        );
    }
}

#[test]
fn max_bytes_holds_or_says_why_not() {
    let sandbox = Sandbox::new();
    for still in STILLS {
        sandbox.run(&format!("{still} out.png")).ok();
        let most = sandbox.read("out.png").len() * 2 / 3;
        sandbox.run(&format!("{still} --max-bytes {most} out.png")).ok();
        assert!((most / 2..=most).contains(&sandbox.read("out.png").len()), "{still}");
        sandbox.refuses(&format!("{still} --max-bytes 50 new.png"), 1, &["50 bytes"]);
    }
}
