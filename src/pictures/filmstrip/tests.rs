//! What a filmstrip says, read back from what is drawn.

use super::*;
use crate::page::rule_tests;
use crate::pictures::window::Window;
use crate::scene::Item;
use crate::{Preset, Theme, Typeface};

/// The puzzle statement's small example.
const SMALL: &str = "11111\n19991\n19191\n19991\n11111";

fn options(at: Option<&str>, waves: bool) -> FilmstripOptions {
    FilmstripOptions { at: at.map(|at| at.parse().unwrap()), waves, ..FilmstripOptions::default() }
}

fn drawn(cavern: &Cavern, options: &FilmstripOptions) -> (Drawn, ResolvedLook) {
    let look = options.page.look(options.page.theme);
    (draw(&strip(cavern, options).unwrap(), &look, &options.page).unwrap(), look)
}

/// Every text of a bare strip, with a space after each.
fn texts(cavern: &Cavern, mut options: FilmstripOptions) -> String {
    options.page.bare = true;
    let items = drawn(cavern, &options).0.scene.items;
    items
        .iter()
        .filter(|item| !item.words().is_empty())
        .map(|item| format!("{} ", item.words()))
        .collect()
}

#[test]
fn panels_hold_the_energies_upright_in_the_order_asked_for() {
    let cavern = "123\n489".parse().unwrap();
    assert_eq!(
        texts(&cavern, options(Some("1,0"), false)),
        "Generation 1 2 flashes 3 5 6 6 0 0 Generation 0 the start 1 2 3 4 8 9 "
    );
}

#[test]
fn a_cascade_has_the_gain_each_wave_and_the_reset() {
    let cavern = "989\n111".parse().unwrap();
    let stages = [
        "Before energies 0 to 9 9 8 9 1 1 1 ",
        "All gain 1 2 are past 9 10 9 10 2 2 2 ",
        "Wave 1 2 flashes +2 11 +1 3 +2 4 +1 3 ",
        "Wave 2 1 flash +1 4 +1 5 +1 4 ",
        "After 3 return to 0 0 0 0 4 5 4 ",
    ];
    assert_eq!(texts(&cavern, options(None, true)), stages.concat());
}

#[test]
fn a_long_cascade_says_which_waves_it_leaves_out() {
    let fuse = format!("9{}", "8".repeat(69)).parse().unwrap();
    let alt = drawn(&fuse, &options(None, true)).0.alt;
    assert!(
        alt.contains("Wave 44: 1 flash. Wave 70: 1 flash.") && alt.contains("between 44 and 70"),
        "{alt}"
    );
}

#[test]
fn the_story_ends_on_the_sync_or_the_cycle_unless_that_is_withheld() {
    let restless = include_str!("../../../examples/inputs/restless.txt").parse().unwrap();
    for (cavern, answer) in [(Cavern::default(), "487"), (restless, "183")] {
        let mut asked = options(None, false);
        assert!(drawn(&cavern, &asked).0.alt.contains(&format!("Generation {answer}")));
        asked.page.no_answer = true;
        for at in [None, Some("0,cycle".parse().unwrap())] {
            asked.at = at;
            let (Drawn { title, alt, scene, .. }, _) = drawn(&cavern, &asked);
            let all: Vec<_> = scene
                .items
                .iter()
                .map(|item| item.words().to_string())
                .chain([title, alt])
                .collect();
            assert!(
                !all.iter().any(|text| text.contains(answer) || text.contains("never")),
                "{all:?}"
            );
        }
    }
}

#[test]
fn no_number_is_shown_near_a_hidden_full_flash() {
    for (at, waves) in [("485-488", false), ("486,497", false), ("487", true), ("490", true)] {
        let mut asked = options(Some(at), waves);
        asked.page.no_answer = true;
        let Drawn { title, alt, caption, scene, hotspots, .. } =
            drawn(&Cavern::default(), &asked).0;
        let details = hotspots.into_iter().flat_map(|spot| spot.details);
        let all: Vec<_> = scene
            .items
            .iter()
            .map(|item| item.words().to_string())
            .chain(details)
            .chain([title, alt, caption])
            .collect();
        assert!(!all.iter().any(|text| text.contains("48") || text.contains("49")), "{at}");
    }
}

#[test]
fn a_cavern_that_loops_ends_on_two_panels_that_are_said_to_be_equal() {
    let restless = include_str!("../../../examples/inputs/restless.txt").parse().unwrap();
    let mut asked = options(None, false);
    asked.page.unit = "step".parse().unwrap();
    assert!(texts(&restless, asked).contains("Step 190 same as step 183"));
    assert!(!texts(&restless, options(Some("182,189"), false)).contains("same as"));
}

#[test]
fn hidden_generations_are_named_in_their_true_order() {
    let mut asked = options(Some("487,0,40,20,20"), false);
    asked.page.no_answer = true;
    let panels = strip(&Cavern::default(), &asked).unwrap().panels;
    let names = Vec::from_iter(panels.iter().map(|panel| panel.name.as_str()));
    assert_eq!(names, ["Later", "Generation 0", "Later", "Earlier", "One generation"]);
}

#[test]
fn marked_generations_are_shown_unless_the_user_chose_others() {
    let marks = ["30:a", "31:b", "900:c"].map(|mark| mark.parse().unwrap());
    for (count, at, waves, panels) in [
        (1, None, false, Some(4)),
        (3, None, false, Some(6)),
        (1, None, true, None),
        (1, Some("cascade"), false, None),
    ] {
        let mut asked = options(at, waves);
        asked.page.marks = marks[..count].into();
        let shown = strip(&Cavern::default(), &asked).unwrap().panels;
        for mark in &asked.page.marks {
            assert!(shown.iter().any(|panel| panel.generation == Some(mark.number())), "{mark}");
        }
        assert!(panels.is_none_or(|panels| panels == shown.len()));
    }
}

#[test]
fn default_figures_keep_the_layout_rules_on_fifty_grids() {
    for seed in 0..51 {
        let side = if seed < 50 { 10 } else { 90 };
        let cavern = Cavern::random(side, side, seed).unwrap();
        for at in [None, Some("cascade")].into_iter().skip(usize::from(side > 10)) {
            let mut asked = options(at, false);
            let strip = strip(&cavern, &asked).unwrap();
            if strip.is_cascade {
                let waves = strip.panels.iter().filter(|panel| panel.name.starts_with("Wave"));
                assert!(
                    (3..=6).contains(&waves.count()) && strip.window.longer_side() <= 7,
                    "{seed}"
                );
                assert_each_gain_has_its_flashes_in_view(&strip);
            }
            let look = asked.page.look(Theme::Light);
            for preset in [Preset::Blog, Preset::Phone] {
                asked.page.preset = preset;
                let drawn = draw(&strip, &look, &asked.page).unwrap();
                let name = format!("seed {seed} at {at:?}, {preset}");
                rule_tests::check(&drawn.scene, look.inks.page, &name);
                rule_tests::check_height(&drawn.scene, &name);
                rule_tests::check_leaders(&drawn.scene, look.inks.page, &name);
                // Each tile has its energy written on it, and the equals sign has "same as".
                let labelled = [&look.shades.0[1..10], &[look.inks.second]].concat();
                rule_tests::check_legend(&drawn, &look.inks, &labelled, &name);

                let is_name = |item: &&Item| strip.panels.iter().any(|it| it.name == item.words());
                let names = Vec::from_iter(drawn.scene.items.iter().filter(is_name));
                let mut rows = names.chunk_by(|one, next| one.bounds.top() == next.bounds.top());
                let across = rows.next().unwrap().len();
                assert!(across > 1 && rows.all(|row| row.len() == across), "{name}");
                let has_gains = drawn.scene.items.iter().any(|item| item.words() == "+1");
                assert_eq!(has_gains, strip.is_cascade, "{name}");
            }
        }
    }
}

fn assert_each_gain_has_its_flashes_in_view(strip: &Strip) {
    use octoviz_sim::cavern::Octopus::Flashing;
    assert!(!strip.panels[0].squares.octopuses.contains(&Flashing));
    for panel::Panel { squares, gains, .. } in &strip.panels {
        let whole = Window { rows: 0..squares.rows(), columns: 0..squares.columns };
        for (cell, &gain) in gains.iter().enumerate().filter(|(_, gain)| **gain > 0) {
            let (row, column) = (cell / squares.columns, cell % squares.columns);
            let own = Window { rows: row..row + 1, columns: column..column + 1 };
            let around = own.grown(&whole).cells(squares.columns);
            let flashes = around.filter(|&cell| squares.octopuses[cell] == Flashing).count();
            assert_eq!(flashes, usize::from(gain), "{}", strip.heading);
        }
    }
}

#[test]
fn merging_squares_keeps_a_border_one_cell_thick() {
    use octoviz_sim::cavern::Octopus::{Flashing, Resting};
    for size in 2..6 {
        for border in 7..14 {
            let row = (0..24usize).map(|column| match column.cmp(&border) {
                std::cmp::Ordering::Less => Flashing,
                std::cmp::Ordering::Equal => Resting(4),
                std::cmp::Ordering::Greater => Resting(8),
            });
            let octopuses = row.collect::<Vec<_>>().repeat(24);
            let merged = grid::Squares { columns: 24, octopuses, block: 1 }.merged(size);
            let mut rows = merged.octopuses.chunks(merged.columns);
            assert!(rows.all(|row| row.contains(&Resting(4))), "{size} {border}");
        }
    }
}

#[test]
fn each_cell_has_a_hotspot_with_its_energy() {
    let hotspots = drawn(&"123\n489".parse().unwrap(), &options(Some("0,1"), false)).0.hotspots;
    assert_eq!((hotspots.len(), hotspots[4].name.as_str()), (12, "1,1"));
    assert_eq!(hotspots[4].details, ["Generation 0", "Row 2, column 2: energy 8"]);
    assert_eq!(hotspots[10].details[1], "Row 2, column 2: energy 0, as it has just flashed");
}

#[test]
fn a_ten_by_ten_grid_has_its_numbers_in_a_column_and_on_a_phone() {
    for preset in [Preset::Blog, Preset::Phone] {
        for waves in [false, true] {
            let mut asked = options(Some("2"), waves);
            asked.page.preset = preset;
            let digits =
                texts(&Cavern::default(), asked).split(' ').filter(|word| word.len() == 1).count();
            assert!(digits >= 100, "{digits} with {preset}");
        }
    }
}

#[test]
fn every_page_keeps_the_rules() {
    let shapes = [(1, 1), (10, 10), (40, 3), (2, 60), (130, 110)];
    let mut caverns =
        Vec::from(shapes.map(|(columns, rows)| Cavern::random(columns, rows, 1).unwrap()));
    caverns.push(SMALL.parse().unwrap());
    let fonts = [None, Typeface::new(dejavu::sans::bold().to_vec()).ok(), None];
    let mut fonts = fonts.iter().cycle();
    let mut themes = Theme::NAMES.iter().cycle();
    for cavern in &caverns {
        for (at, waves) in [("0,10,100", false), ("1-7", false), ("1", true), ("cascade", false)] {
            let mut asked = options(Some(at), waves);
            let strip = strip(cavern, &asked).unwrap();
            let generation = strip.panels.last().unwrap().generation.unwrap();
            asked.page.marks =
                vec![format!("{generation}:a point of the writer’s own").parse().unwrap()];
            for preset in [Preset::Blog, Preset::Phone, Preset::Card, Preset::Square] {
                if matches!(preset, Preset::Card | Preset::Square) && waves {
                    continue;
                }
                asked.page.preset = preset;
                asked.page.brand.font = fonts.next().unwrap().clone();
                asked.page.theme = themes.next().unwrap().parse().unwrap();
                let look = asked.page.look(asked.page.theme);
                let drawn = draw(&strip, &look, &asked.page).unwrap();
                let name = format!("{}x{} at {at}, {preset}", cavern.columns(), cavern.rows());
                rule_tests::check(&drawn.scene, look.inks.page, &name);
                rule_tests::check_leaders(&drawn.scene, look.inks.page, &name);
            }
        }
    }
}

#[test]
fn moments_are_numbers_ranges_and_words() {
    assert_eq!(
        "0, 2-4,7..8 Sync,cycle,cascade".parse::<Moments>().unwrap().to_string(),
        "0,2,3,4,7,8,sync,cycle,cascade"
    );
    for bad in ["", "-1", "5-2", "soon", "1.5", "0-18446744073709551615"] {
        assert!(bad.parse::<Moments>().is_err(), "{bad}");
    }
}
