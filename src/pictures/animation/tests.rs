//! The page around the cavern, its poster, and seeking.

use std::collections::BTreeSet;
use std::num::NonZeroU32;
use std::sync::Arc;

use octoviz_sim::cavern::Cavern;

use super::layout::{Arranger, Layout};
use super::plan::{Plan, Shot, Stage};
use super::planner::Planner;
use super::story::{LEAST_SKIP, LONGEST, Story};
use super::timeline::Timeline;
use super::tones::Tones;
use super::{AnimationOptions, CavernAnimation, CellSize, Length, Style, cell};
use crate::page::rule_tests;
use crate::picture::Source;
use crate::scene::Scene;
use crate::{Format, Hotspot, Preset, Theme};

/// A preset's options, but for the limits of upload sites, which take a whole render to check.
fn preset(preset: Preset) -> AnimationOptions {
    AnimationOptions { has_preset: false, ..AnimationOptions::for_preset(preset) }
}

fn rule(place: Preset) -> AnimationOptions {
    AnimationOptions { numbers: true, waves: true, length: Length::Generations(1), ..preset(place) }
}

fn shots(animation: &CavernAnimation) -> Vec<Shot> {
    Timeline::new(&*animation.renderer.plan).collect()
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
        words
            .extend(scene(animation, &shot).items.iter().map(|item| rule_tests::words(item) + " "));
        words += &animation.frame_label(frame).unwrap();
    }
    words
}

/// The plan and its layout, without the seizure check or any painting.
fn laid_out(cavern: &Cavern, options: &AnimationOptions) -> (Arc<Plan>, Layout) {
    let plan = Arc::new(Planner::new(cavern, options).unwrap().plan(LONGEST).unwrap());
    let tones = Tones::new(options.page.look(options.page.theme), &options.page);
    let layout = Arranger { plan: &plan, tones: &tones }.requested().unwrap();
    (plan, layout)
}

/// Checks the rules for every figure on the first and last frames, and returns the first.
fn check_rules(cavern: &Cavern, options: &AnimationOptions, name: &str) -> Shot {
    let (plan, Layout { page, grid, width, height, bodies, .. }) = laid_out(cavern, options);
    assert!(grid.left + grid.width <= width && grid.top + grid.height <= height, "{name}");
    let (mut page, tones) = (page.unwrap(), &bodies.tones);
    let shots: Vec<_> = Timeline::new(&*plan).collect();
    for shot in [&shots[0], &shots[shots.len() - 1]] {
        let items = [page.drawn.scene.items.clone(), page.frame_items(&plan, shot)].concat();
        rule_tests::check(&Scene { items, ..page.drawn.scene }, tones.page(), name);
    }
    rule_tests::check_height(&page.drawn.scene, name);
    if options.page.marks.is_empty() {
        rule_tests::check_leaders(&page.drawn.scene, tones.page(), name);
    }
    if options.page.is_card()
        || options.cell_size != CellSize::Fill
        || cavern.energies().len() != 100
    {
        return shots[0].clone();
    }

    // The legend shows energies 1, 5 and 9, which stand for the shades between them.
    let cells = BTreeSet::from_iter(shots.iter().flat_map(|shot| &shot.cells));
    let items = |cell| bodies.items(cell, (0.0, 0.0), 30.0);
    page.drawn
        .scene
        .items
        .extend(cells.into_iter().chain(&[1, 5, 9]).flat_map(|&cell| items(cell)));
    let inks = &tones.look.inks;
    let energies = (1..=cell::UNLIT).flat_map(items).map(|item| item.colour);
    let labelled: Vec<_> =
        energies.chain([inks.accent, inks.tint(inks.accent), inks.tint(inks.text)]).collect();
    rule_tests::check_legend(&page.drawn, inks, &labelled, name);
    shots[0].clone()
}

#[test]
fn fifty_grids_keep_the_rules_and_open_on_what_their_heading_claims() {
    let mut restless = 0;
    for seed in 0..50 {
        let cavern = Cavern::random(10, 10, seed).unwrap();
        let fate = cavern.fate(100_000).unwrap();
        restless += u32::from(fate.sync.is_none());
        for place in [Preset::Blog, Preset::Phone] {
            let name = format!("seed {seed}, {place:?}");
            let mut story = preset(place);
            story.page.theme = [Theme::DeepSea, Theme::Light][seed as usize % 2];
            let looped = AnimationOptions { length: Length::Cycle, ..story.clone() };
            for options in [story, looped] {
                let first = check_rules(&cavern, &options, &name);
                match fate.sync {
                    Some(sync) => assert_eq!((first.generation, first.flashes), (sync, 100)),
                    None => assert!(first.generation >= fate.cycle.start && first.flashes >= 25),
                }
            }
            let mut rule = AnimationOptions { style: Style::Square, ..rule(place) };
            rule.page.theme = Theme::Light;
            let first = check_rules(&cavern, &rule, &name);
            assert!(matches!(first.stage, Stage::Wave { number: 2, .. }), "{name}");
            assert!(first.flashes <= 10, "{} flashes: {name}", first.flashes);
        }
    }
    assert!((15..=35).contains(&restless));
}

#[test]
fn every_preset_keeps_the_rules_with_any_shape_of_grid_and_with_marks() {
    for (columns, rows, seed) in [(10, 10, 1), (10, 10, 2), (3, 2, 1), (14, 4, 1), (4, 14, 1)] {
        let cavern = Cavern::random(columns, rows, seed).unwrap();
        let mut all = vec![preset(Preset::Card), preset(Preset::Square)];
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
            check_rules(&cavern, &options, &format!("{columns}x{rows}, seed {seed}: {options:?}"));
        }
    }
}

#[test]
fn a_flash_on_a_light_page_is_the_accent_itself() {
    let mut options = preset(Preset::Card);
    options.page.brand.accent = Some("#1f6f5c".parse().unwrap());
    options.page.brand.background = Some("#fbf6ea".parse().unwrap());
    let animation = CavernAnimation::new(&Cavern::default(), &options).unwrap();
    let image = animation.frames().next().unwrap().into_buffer();
    for Hotspot { x, y, width, height, .. } in animation.hotspots() {
        let centre = ((x + width / 2.0) as u32, (y + height / 2.0) as u32);
        assert_eq!(image[centre].0, [0x1f, 0x6f, 0x5c, 0xff]);
    }
    assert!(!all_words(&animation).contains("100 flashes "));
}

#[test]
fn a_large_grid_fills_the_width_and_does_not_open_on_noise() {
    let animation =
        CavernAnimation::new(&Cavern::random(70, 40, 1).unwrap(), &preset(Preset::Blog)).unwrap();
    let layout = &animation.renderer.layout;
    let points = [layout.grid.left, layout.grid.width].map(|pixels| pixels as f32 / layout.density);
    assert_eq!(points, [20.0, 680.0]);
    assert!(shots(&animation).iter().all(|shot| shot.generation >= 50));
}

#[test]
fn with_no_answer_the_first_frame_is_partly_alight_and_the_run_follows_whole() {
    let mut options = preset(Preset::Blog);
    options.page.no_answer = true;
    let shots: Vec<_> = Timeline::new(&*laid_out(&Cavern::default(), &options).0).collect();
    assert!(shots[0].is_poster && (20..=50).contains(&shots[0].flashes));
    assert!(shots[1..20].iter().map(|shot| shot.generation).eq(0..19));
}

#[test]
fn the_rule_shows_each_gain_and_keeps_the_answer_back() {
    let from_the_start = AnimationOptions { start: Some(0), ..rule(Preset::Blog) };
    let fuse = CavernAnimation::new(&"191\n881".parse().unwrap(), &from_the_start).unwrap();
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
    options.page.marks =
        ["290:here", "100:and", "900:late"].map(|mark| mark.parse().unwrap()).into();
    let animation = CavernAnimation::new(&Cavern::default(), &options).unwrap();
    let words = all_words(&animation);
    assert!(words.contains("Step 290 ") && words.contains("here ") && words.contains("487"));
    assert!(words.contains("Step 100 ") && words.contains("Step 900 "));
    assert!(!words.to_lowercase().contains("generation"));
    let too_short = AnimationOptions { length: Length::Generations(300), ..options.clone() };
    let refusal = CavernAnimation::new(&Cavern::default(), &too_short).err().unwrap();
    assert!(refusal.to_string().starts_with("the mark \"900"));

    options.page.no_answer = true;
    let words = all_words(&CavernAnimation::new(&Cavern::default(), &options).unwrap());
    assert!((460..=510).all(|near| !words.contains(&near.to_string())), "{words}");
}

#[test]
fn a_run_too_long_to_preview_starts_without_a_chart() {
    let mut options =
        AnimationOptions { length: Length::Generations(400_000), ..preset(Preset::Blog) };
    (options.max_generations, options.page.encoding.format) = (Some(10), Format::Webp);
    assert!(laid_out(&Cavern::random(60, 60, 1).unwrap(), &options).0.charted.is_empty());
}

#[test]
fn a_seek_in_any_order_finds_the_frame_that_playing_does() {
    let options = AnimationOptions { waves: true, ..preset(Preset::Blog) };
    let animation = CavernAnimation::new(&Cavern::default(), &options).unwrap();
    let shots = shots(&animation);
    for frame in (0..200).map(|turn| turn * turn % shots.len()) {
        let found = animation.renderer.shot(frame as u64).unwrap();
        let facts = |shot: &Shot| (shot.cells.clone(), shot.generation, shot.stage, shot.pause_ms);
        assert_eq!(facts(&found), facts(&shots[frame]), "{frame}");
    }
    assert!(animation.renderer.shot(shots.len() as u64).is_none());
}

#[test]
fn a_story_is_in_order_and_shows_the_start_the_turn_and_every_highlight() {
    for period in [7, 10, 42, 900] {
        for turn in (0..200).chain([5000]) {
            for length in 1..=LONGEST {
                let highlights =
                    vec![turn * (length % 10) / 10, 50, 100][..length as usize % 4].to_vec();
                let story = Story { start: 0, turn_and_period: Some((turn, period)), highlights };
                let parts = story.parts(length);
                let shown: u64 = parts.iter().map(|part| part.end() - part.start()).sum();
                let cuts = story.highlights.len() as u64 + 1;
                assert!(shown <= length + cuts * LEAST_SKIP, "{parts:?} for {length}");
                for moment in story.highlights.iter().chain(&[0, turn]) {
                    assert!(parts.iter().any(|part| part.contains(moment)), "{parts:?}");
                }
                assert!(parts.windows(2).all(|pair| pair[0].end() + 1 < *pair[1].start()));
            }
        }
    }
}

#[test]
fn a_story_shows_where_order_comes_to_stay_and_not_an_early_burst() {
    let mut early_bursts = 0;
    for seed in 0..40 {
        let cavern = Cavern::random(10, 10, seed).unwrap();
        let fate = cavern.fate(10_000).unwrap();
        let Some(sync) = fate.sync else { continue };
        let counts = Vec::from_iter(crate::pictures::fate::flashes(&cavern).take(sync as usize));
        let onset = Story::new(&cavern, Some(fate), None, &[]).highlights[0] as usize;
        let has_burst = |counts: &[usize]| counts.iter().any(|&count| count > 66);
        assert!(counts[onset - 1..].windows(10).all(has_burst), "seed {seed}");
        assert!(!has_burst(&counts[onset.saturating_sub(11)..onset - 1]), "seed {seed}");
        early_bursts += usize::from(has_burst(&counts[..onset - 1]));
    }
    assert!(early_bursts > 0);
}
