//! Themes, styles and the caption.

use std::collections::HashSet;

use image::imageops::crop_imm;
use octoviz::animation::{Style, Theme};

use crate::sandbox::Sandbox;

#[test]
fn every_look_has_the_same_pixels_in_every_format() {
    let sandbox = Sandbox::new();
    for (theme, style) in Theme::NAMES.iter().zip(Style::NAMES.iter().cycle()) {
        let request = format!(
            "animate --theme {theme} --style {style} --caption --waves --scale 13 restless.txt 4"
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
fn every_style_shows_an_energy_in_its_exact_colour() {
    let sandbox = Sandbox::new();
    sandbox.write("ramp.txt", "1234567890");
    for scale in [1, 2, 9, 30] {
        let centres = |style| {
            let still = sandbox.render(&format!("animate --upright --colors navy,#f00,Gold --style {style} --scale {scale} ramp.txt 0 out.png"));
            [0, 1, 2, 3, 4, 5, 6, 7, 8, 9]
                .map(|cell| still.frames[0][(cell * scale + scale / 2, scale / 2)].0)
        };
        let squares = centres("square");
        assert_eq!((squares[9], HashSet::from(squares).len()), ([255, 215, 0, 255], 10));
        assert_eq!([centres("round"), centres("glow")], [squares; 2], "scale {scale}");
    }
}

#[test]
fn only_a_glow_lights_the_cells_around_a_flash() {
    let sandbox = Sandbox::new();
    sandbox.write("spark.txt", "10111");
    for (style, lit) in [("round", false), ("glow", true)] {
        let still = sandbox.render(&format!(
            "animate --upright --colors black,white --style {style} --scale 40 spark.txt 0 out.png"
        ));
        let is_dark = |x| still.frames[0][(x, 2)].0 == [0, 0, 0, 255];
        assert_eq!((is_dark(38), is_dark(82), is_dark(160)), (!lit, !lit, true), "{style}");
    }
}

#[test]
fn a_caption_leaves_the_cavern_alone_and_never_repeats() {
    let sandbox = Sandbox::new();
    let plain = sandbox.render("animate --scale 60 small.txt 50 out.gif");
    let captioned = sandbox.render("animate --scale 60 --caption small.txt 50 out.gif");
    assert!(
        captioned.frames.iter().zip(&plain.frames).all(|(frame, plain)| crop_imm(
            frame, 0, 0, 300, 300
        )
        .to_image()
            == *plain)
    );
    let words: HashSet<_> = captioned
        .frames
        .iter()
        .map(|frame| crop_imm(frame, 0, 300, 300, 20).to_image().into_raw())
        .collect();
    assert_eq!(words.len(), 51);
    assert_eq!(sandbox.render("animate --scale 1 --caption small.txt 1 out.gif").size().0, 200);
}

#[test]
fn the_chart_has_a_bar_for_every_frame_of_a_loop_and_a_poster_has_none() {
    let sandbox = Sandbox::new();
    let looped = sandbox.render("animate --scale 60 --caption small.txt cycle out.gif");
    // The loop starts on the full flash. Its ten bars, 28 pixels each, stand on row 340 from column 10.
    let (first, background) = (&looped.frames[0], looped.frames[0][(0, 340)]);
    let is_tall = |bar: u32| first[(12 + 28 * bar, 325)] != background;
    assert_eq!(Vec::from_iter((0..10).filter(|&bar| is_tall(bar))), [0]);
    for (now, frame) in (0..).zip(&looped.frames) {
        let is_lit = |bar: &u32| frame[(12 + 28 * bar, 340)] == first[(12, 340)];
        assert_eq!((0..10).filter(is_lit).count(), now + 1);
    }
    let poster = sandbox.render("animate --scale 60 --caption small.txt 0 out.png");
    assert_eq!((looped.size(), poster.size()), ((300, 360), (300, 325)));
}

#[test]
fn skipping_generations_never_stops_short_of_the_sync() {
    let run = Sandbox::new().run("animate --json --generations sync --every 300 out.gif").ok();
    assert!(run.json()["alt"].as_str().unwrap().contains("from generation 0 to 600"));
}

#[test]
fn flags_override_the_preset() {
    let sandbox = Sandbox::new();
    let preset = sandbox.render("animate --preset blog small.txt out.gif");
    assert_eq!((preset.size().0, preset.frames.len(), preset.delays[0]), (400, 27, 80));
    let undone = sandbox.render("animate --preset blog --no-caption --style square --theme pil --scale 8 --delay 40 small.txt 9 out.gif");
    assert!(preset.size().1 > 400 && undone == sandbox.render("animate small.txt 9 out.gif"));
}
