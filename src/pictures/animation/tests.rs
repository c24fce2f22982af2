//! The page around the cavern, its poster, and seeking.

use std::num::NonZeroU32;

use octoviz_sim::cavern::Cavern;

use super::plan::{Shot, Stage};
use super::timeline::Timeline;
use super::{AnimationOptions, CavernAnimation, CellSize, Length, cell};
use crate::page::rules;
use crate::picture::Source;
use crate::scene::Scene;
use crate::{Format, Preset};

/// A preset's options, but for the limits of sites, which take a whole render to check.
fn preset(preset: Preset) -> AnimationOptions {
    AnimationOptions { has_preset: false, ..AnimationOptions::for_preset(preset) }
}

fn rule(place: Preset) -> AnimationOptions {
    AnimationOptions { numbers: true, waves: true, length: Length::Generations(2), ..preset(place) }
}

fn shots(animation: &CavernAnimation) -> Vec<Shot> {
    Timeline::new(&animation.renderer.plan).collect()
}

/// The page with the words of one frame.
fn scene(animation: &CavernAnimation, shot: &Shot) -> Scene {
    let page = animation.renderer.layout.page.as_ref().unwrap();
    let moving = page.frame_items(&animation.renderer.plan, shot);
    Scene { items: [&page.drawn.scene.items[..], &moving].concat(), ..page.drawn.scene }
}

/// All that is drawn or said, in any frame.
fn all_words(animation: &CavernAnimation) -> String {
    let report = animation.report();
    let mut words = format!("{} {} {:?}", report.alt, report.caption, report.warnings);
    for (frame, shot) in (0..).zip(shots(animation)) {
        words.extend(scene(animation, &shot).items.iter().map(|item| rules::words(item) + " "));
        words += &animation.frame_label(frame).unwrap();
    }
    words
}

#[test]
fn every_page_keeps_the_rules_and_holds_its_cells() {
    for (columns, rows, seed) in [(10, 10, 1), (10, 10, 2), (3, 2, 1), (14, 4, 1), (4, 14, 1)] {
        let cavern = Cavern::random(columns, rows, seed).unwrap();
        let mut all = vec![preset(Preset::Card)];
        for place in [Preset::Blog, Preset::Phone, Preset::Square] {
            let mut marked = preset(place);
            marked.page.marks =
                vec!["3:the first of two".parse().unwrap(), "4:next".parse().unwrap()];
            let looped = AnimationOptions { length: Length::Cycle, ..preset(place) };
            all.extend([preset(place), rule(place), marked, looped]);
        }
        let small = CellSize::Pixels(NonZeroU32::MIN);
        all.push(AnimationOptions { cell_size: small, ..preset(Preset::Blog) });
        for options in all {
            let name = format!("{columns}x{rows}, seed {seed}: {options:?}");
            let animation = CavernAnimation::new(&cavern, &options).expect(&name);
            let layout = &animation.renderer.layout;
            for shot in shots(&animation).iter().step_by(25) {
                rules::check(&scene(&animation, shot), layout.bodies.tones.page(), &name);
            }
            let grid = layout.grid;
            assert!(grid.left + grid.width <= layout.width, "{name}");
            assert!(grid.top + grid.height <= layout.height, "{name}");
        }
    }
}

#[test]
fn a_large_grid_fills_the_width_and_does_not_open_on_noise() {
    let animation =
        CavernAnimation::new(&Cavern::random(70, 50, 1).unwrap(), &preset(Preset::Blog)).unwrap();
    let layout = &animation.renderer.layout;
    let points = [layout.grid.left, layout.grid.width].map(|pixels| pixels as f32 / layout.density);
    assert_eq!(points, [20.0, 680.0]);
    assert!(shots(&animation).iter().all(|shot| shot.generation >= 50));
}

#[test]
fn the_first_frame_is_partly_alight_and_the_run_follows_whole() {
    let shots = shots(&CavernAnimation::new(&Cavern::default(), &preset(Preset::Blog)).unwrap());
    assert!(shots[0].is_poster && (20..=50).contains(&shots[0].flashes));
    assert!(shots[1..20].iter().map(|shot| shot.generation).eq(0..19));
}

#[test]
fn the_rule_shows_each_gain_and_keeps_the_answer_back() {
    let fuse = CavernAnimation::new(&"191\n881".parse().unwrap(), &rule(Preset::Blog)).unwrap();
    let gains = |stage| {
        let shot = shots(&fuse).into_iter().find(|shot| shot.stage == stage).unwrap();
        Vec::from_iter(shot.cells.into_iter().map(cell::gain))
    };
    assert_eq!(gains(Stage::Gain), [1; 6]);
    assert_eq!(gains(Stage::Wave { number: 1, flashes: 1 }), [1, 0, 1, 1, 1, 1]);
    assert_eq!(gains(Stage::Wave { number: 2, flashes: 2 }), [2, 0, 1, 0, 0, 1]);

    let words = all_words(&CavernAnimation::new(&Cavern::default(), &rule(Preset::Blog)).unwrap());
    assert!(words.contains("reset to 0") && !words.contains("487"));
}

#[test]
fn the_writer_has_the_unit_and_the_marks_and_can_hide_the_answer() {
    let mut options = preset(Preset::Blog);
    options.page.unit = "step".parse().unwrap();
    options.page.marks = vec!["290:here".parse().unwrap(), "9000:too late".parse().unwrap()];
    let refusal = CavernAnimation::new(&Cavern::default(), &options).err().unwrap();
    assert!(refusal.to_string().starts_with("the mark \"9000"));
    options.page.marks.pop();
    let animation = CavernAnimation::new(&Cavern::default(), &options).unwrap();
    let words = all_words(&animation);
    assert!(words.contains("Step 290 ") && words.contains("here ") && words.contains("487"));
    assert!(!words.to_lowercase().contains("generation"));

    options.page.no_answer = true;
    let words = all_words(&CavernAnimation::new(&Cavern::default(), &options).unwrap());
    assert!((460..=510).all(|near| !words.contains(&near.to_string())), "{words}");
}

#[test]
fn a_run_too_long_to_preview_starts_without_a_chart() {
    let mut options =
        AnimationOptions { length: Length::Generations(400_000), ..preset(Preset::Blog) };
    (options.max_generations, options.page.encoding.format) = (Some(10), Format::Webp);
    let animation = CavernAnimation::new(&Cavern::random(60, 60, 1).unwrap(), &options).unwrap();
    assert!(animation.renderer.plan.charted.is_empty());
}

#[test]
fn a_seek_in_any_order_finds_the_frame_that_playing_does() {
    let options = AnimationOptions { waves: true, ..preset(Preset::Blog) };
    let animation = CavernAnimation::new(&Cavern::default(), &options).unwrap();
    let shots = shots(&animation);
    for frame in (0..200).map(|turn| turn * turn % shots.len()) {
        let found = animation.renderer.seek(frame as u64).unwrap().next().unwrap();
        let facts = |shot: &Shot| (shot.cells.clone(), shot.generation, shot.stage, shot.pause_ms);
        assert_eq!(facts(&found), facts(&shots[frame]), "{frame}");
    }
    assert!(animation.renderer.seek(shots.len() as u64).is_none());
}
