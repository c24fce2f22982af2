//! Themes, styles and the caption.

use std::collections::HashSet;

use image::RgbaImage;
use image::imageops::crop_imm;
use octoviz::Theme;
use octoviz::settings::Style;

use crate::decode::difference;
use crate::sandbox::Sandbox;
use crate::strobe::luminance;

/// Every theme that a file of pixels can have.
fn themes() -> impl Iterator<Item = &'static str> {
    Theme::NAMES.iter().copied().filter(|&theme| theme != "auto")
}

fn contrast(one: [u8; 4], other: [u8; 4]) -> f64 {
    let [one, other] = [one, other].map(|colour| luminance(colour) + 0.05);
    one.max(other) / one.min(other)
}

fn part(frame: &RgbaImage, left: u32, top: u32, width: u32, height: u32) -> RgbaImage {
    crop_imm(frame, left, top, width, height).to_image()
}

#[test]
fn every_look_has_the_same_pixels_in_every_format() {
    let sandbox = Sandbox::new();
    for (theme, style) in themes().zip(Style::NAMES.iter().cycle()) {
        let request = format!(
            "animate --theme {theme} --style {style} --caption --waves --scale 13 restless.txt 1"
        );
        let gif = sandbox.render(&format!("{request} out.gif"));
        assert!(
            ["png", "webp"]
                .iter()
                .all(|format| sandbox.render(&format!("{request} out.{format}")) == gif),
            "{request}"
        );
    }
}

#[test]
fn squares_and_discs_show_an_energy_in_its_exact_colour() {
    let sandbox = Sandbox::new();
    sandbox.write("ramp.txt", "012345679");
    for scale in [1, 2, 5, 30] {
        let centres = |style| {
            let look = format!("--upright --colors navy,#f00,Gold --style {style} --scale {scale}");
            let still = sandbox.render(&format!("animate {look} --start 1 ramp.txt 0 out.png"));
            Vec::from_iter(
                (0..9).map(|cell| still.frames[0][(cell * scale + scale / 2, scale / 2)].0),
            )
        };
        let squares = centres("square");
        assert_eq!((squares[8], HashSet::<_>::from_iter(&squares).len()), ([255, 215, 0, 255], 9));
        assert_eq!(centres("round"), squares, "scale {scale}");
    }
}

/// A flash casts light only on these.
fn dark_themes() -> impl Iterator<Item = &'static str> {
    themes().filter(|theme| !["light", "paper"].contains(theme))
}

#[test]
fn a_glow_fades_smoothly_to_nothing_inside_the_picture() {
    let sandbox = Sandbox::new();
    sandbox.write("spark.txt", "90");
    for theme in dark_themes().filter(|&theme| theme != "pil") {
        let movie = sandbox.render(&format!(
            "animate --upright --theme {theme} --style glow --scale 64 spark.txt 1 out.png"
        ));
        let (before, flash) = (&movie.frames[0], &movie.frames[1]);
        let background = flash[(191, 0)];
        assert_eq!(movie.size(), (192, 128));
        assert_eq!(before[(128, 40)], background, "{theme}: energy 0 at the start is no flash");
        assert!((0..128).all(|y| flash[(0, y)] == background), "{theme}: the light is cut off");

        let halo: Vec<_> = (0..36).map(|x| flash[(x, 64)].0).collect();
        assert!(HashSet::<_>::from_iter(&halo).len() > 12, "{theme}: the light is in bands");
        assert!(
            halo.is_sorted_by_key(|&colour| (20.0 * contrast(colour, background.0)) as u32),
            "{theme}"
        );
    }
}

#[test]
fn a_glow_shows_energy_1_and_pools_evenly_between_flashes() {
    let sandbox = Sandbox::new();
    sandbox.write("nines.txt", "999\n999\n999");
    for theme in dark_themes() {
        let movie = sandbox.render(&format!(
            "animate --theme {theme} --style glow --scale 64 nines.txt 2 out.png"
        ));
        let (flash, after) = (&movie.frames[1], &movie.frames[2]);
        assert!(contrast(after[(64, 64)].0, after[(0, 0)].0) >= 1.4, "{theme}");
        let pool = part(flash, 90, 90, 12, 12);
        assert!(
            pool.pixels().all(|&pixel| pixel == pool[(0, 0)] && pixel != flash[(0, 0)]),
            "{theme}"
        );
    }
}

#[test]
fn numbers_are_legible_in_every_theme_and_style() {
    let sandbox = Sandbox::new();
    sandbox.write("ramp.txt", "0123456709");
    for theme in themes() {
        for style in Style::NAMES {
            let movie = sandbox.render(&format!(
                "animate --numbers --theme {theme} --style {style} --scale 64 ramp.txt 1 out.png"
            ));
            let margin = (movie.size().1 - 64) / 2;
            for (frame, cell) in
                movie.frames.iter().flat_map(|frame| (0..10).map(move |cell| (frame, cell)))
            {
                let face = part(frame, margin + 64 * cell + 18, margin + 19, 28, 26);
                let fill = face[(0, 13)].0;
                let ink = face.pixels().filter(|pixel| contrast(pixel.0, fill) >= 4.5).count();
                assert!(ink >= 20, "{theme}, {style}: cell {cell} has {ink} legible pixels");
            }
        }
    }
}

#[test]
fn waves_show_the_gain_then_each_front_and_then_the_reset() {
    let sandbox = Sandbox::new();
    sandbox.write("fuse.txt", "9881");
    for look in ["--theme magma", "--style round --theme light"] {
        let movie = sandbox
            .render(&format!("animate {look} --waves --upright --scale 50 fuse.txt 1 out.gif"));
        let cell = |frame: usize, cell: u32| part(&movie.frames[frame], 50 * cell, 0, 50, 50);
        // The start, the gain, three waves and the reset.
        assert_eq!(movie.frames.len(), 6, "{look}");
        assert!(cell(1, 1) == cell(0, 0), "{look}: an 8 gains 1 before any flash");
        let (charged, front, spent) = (cell(1, 0), cell(2, 0), cell(3, 0));
        assert!(charged != front && front != spent && charged != cell(0, 0), "{look}");
        assert!([cell(3, 2), cell(3, 1), cell(4, 1)] == [charged, front, spent], "{look}");
    }
}

#[test]
fn a_flash_has_a_bright_core_on_a_dark_page_and_is_the_accent_itself_on_a_light_one() {
    let sandbox = Sandbox::new();
    sandbox.write("spark.txt", "9");
    for page in ["white", "ivory", "#777", "navy", "black"] {
        for (accent, exact) in [("crimson", [220, 20, 60, 255]), ("teal", [0, 128, 128, 255])] {
            let look = format!("--style glow --scale 64 --background {page} --accent {accent}");
            let still = sandbox.render(&format!("animate {look} --start 1 spark.txt 0 out.png"));
            let centre = still.size().0 / 2;
            let [core, rim] = [centre, centre + 16].map(|x| still.last()[(x, centre)].0);
            if ["white", "ivory"].contains(&page) {
                assert_eq!([core, rim], [exact; 2], "{look}");
            } else {
                assert!(luminance(core) > 0.6 && luminance(rim) < luminance(core), "{look}");
            }
        }
    }
}

#[test]
fn a_transparent_glow_looks_the_same_on_its_own_background() {
    let sandbox = Sandbox::new();
    let request = "animate --theme dark --style glow --caption --scale 40 small.txt 2";
    let solid = sandbox.render(&format!("{request} out.png"));
    let clear = sandbox.render(&format!("{request} --transparent out.png"));
    let background = solid.last()[(0, 0)];
    for (solid, clear) in solid.frames.iter().zip(&clear.frames) {
        let mut page = RgbaImage::from_pixel(solid.width(), solid.height(), background);
        image::imageops::overlay(&mut page, clear, 0, 0);
        assert_eq!((clear[(0, 0)].0[3], difference(&page, solid, 6).0), (0, 0));
    }
    assert_eq!(sandbox.render(&format!("{request} --transparent out.gif")).last()[(0, 0)].0[3], 0);
}

#[test]
fn a_caption_leaves_the_cavern_alone_and_never_repeats() {
    let sandbox = Sandbox::new();
    let plain = sandbox.render("animate --scale 20 small.txt 30 out.gif");
    let captioned = sandbox.render("animate --scale 20 --caption small.txt 30 out.gif");
    let mut words = HashSet::new();
    // The first frame is the poster.
    for (frame, plain) in captioned.frames[1..].iter().zip(&plain.frames) {
        assert!(part(frame, 70, 12, 100, 100) == *plain);
        words.insert(part(frame, 0, 112, 240, 28).into_raw());
    }
    assert_eq!((words.len(), captioned.frames.len(), captioned.size().0), (31, 32, 240));
}

#[test]
fn skipping_generations_never_stops_short_of_the_sync() {
    let run = Sandbox::new().run("animate --json --generations sync --every 300 out.gif").ok();
    assert!(run.json()["frames"] == 3, "generations 0, 300 and 600");
}
