//! What a chart shows, read back from what is drawn.

use octoviz_sim::cavern::Simulation;
use tiny_skia::PathSegment;

use super::*;
use crate::page::rule_tests;
use crate::pictures::animation::Length;
use crate::pictures::bars::{Bars, Form, Stretch};
use crate::scene::{Item, Shape};
use crate::{Preset, Theme, Typeface};

fn restless() -> Cavern {
    include_str!("../../../examples/inputs/restless.txt").parse().unwrap()
}

fn drawn(cavern: &Cavern, options: &ChartOptions) -> (Drawn, ResolvedLook) {
    let look = options.page.look(options.page.theme);
    let series = Series::new(cavern, options).unwrap();
    (draw(cavern, &series, &look, &options.page), look)
}

fn texts(drawn: &Drawn) -> Vec<String> {
    drawn.scene.items.iter().map(|item| item.words().to_string()).collect()
}

#[test]
fn counts_copied_from_the_cycle_equal_those_that_are_simulated() {
    for cavern in [Cavern::default(), restless(), restless().after(900, 900).unwrap()] {
        let mut simulation = Simulation::new(&cavern);
        let simulated = std::iter::repeat_with(|| simulation.advance());
        assert!(fate::flashes(&cavern).take(2000).eq(simulated.take(2000)));
    }
}

#[test]
fn each_hotspot_of_a_long_chart_has_the_true_peak_of_its_generations() {
    let flashes = |generation: u64| (generation * generation % 99_991) as usize;
    for (length, form) in
        [(567, Form::Bars), (123_456, Form::Bars), (123_456, Form::LineOnLogarithmicAxis)]
    {
        let stretch = Stretch::new(1, (1..=length).map(flashes));
        let area =
            tiny_skia::Rect::from_xywh(0.0, 0.0, 9000.0_f32.min(length as f32), 200.0).unwrap();
        let mut next = 1;
        for spot in Bars::new(form, &[stretch], area, 100_000).hotspots(&Unit::default()) {
            let text = spot.details.join(" ").replace(',', "");
            let numbers: Vec<u64> =
                text.split([' ', ':']).filter_map(|word| word.parse().ok()).collect();
            let [at, most, first, last] = numbers[..] else { panic!("{text}") };
            assert_eq!((first, flashes(at)), (next, most as usize));
            assert_eq!((first..=last).map(flashes).max(), Some(most as usize), "{text}");
            next = last + 1;
        }
        assert_eq!(next, length + 1);
    }
}

#[test]
fn a_usual_puzzle_gets_a_bar_for_each_generation_even_on_a_phone() {
    for preset in [Preset::Blog, Preset::Phone] {
        let page = PageOptions { preset, ..PageOptions::default() };
        let (drawn, _) = drawn(&Cavern::default(), &ChartOptions { page, ..Default::default() });
        assert!(texts(&drawn).contains(&"flashes in each generation".into()), "{preset}");
    }
}

#[test]
fn bars_are_as_tall_as_the_flashes_and_full_ones_take_the_accent() {
    // The puzzle statement's small example: 9 flash at once, and all 25 in generation 6.
    let cavern = "11111\n19991\n19191\n19991\n11111".parse().unwrap();
    let (drawn, look) = drawn(
        &cavern,
        &ChartOptions { length: Length::Generations(16), ..ChartOptions::default() },
    );
    let mut bars = Vec::new();
    for item in
        drawn.scene.items.iter().filter(|item| item.line.is_none() && item.bounds.height() > 20.0)
    {
        let Shape::Path(path) = &item.shape else { continue };
        for segment in path.segments() {
            if let PathSegment::MoveTo(top) = segment {
                bars.push((item.bounds.bottom() - top.y, item.colour == look.inks.accent));
            }
        }
    }
    let full = bars.last().unwrap().0;
    let counts: Vec<_> =
        bars.iter().map(|&(height, accent)| ((25.0 * height / full).round(), accent)).collect();
    assert_eq!(counts, [(9.0, false), (25.0, true), (25.0, true)]);
}

#[test]
fn the_end_is_marked_and_told_unless_it_is_withheld() {
    let cases = [
        (
            Cavern::default(),
            "all flash in generation 487, then every 10 generations",
            "in generation 487",
        ),
        (
            restless(),
            "from generation 183, it repeats every 7 generations",
            "it repeats every 7 generations. That starts in generation 183",
        ),
    ];
    for (cavern, mark, told) in cases {
        let mut options =
            ChartOptions { length: Length::Generations(600), ..ChartOptions::default() };
        let (marked, _) = drawn(&cavern, &options);
        assert!(
            texts(&marked).contains(&mark.into()) && marked.alt.contains(told),
            "{}",
            marked.alt
        );

        options.page.no_answer = true;
        let (withheld, look) = drawn(&cavern, &options);
        assert!(withheld.scene.items.iter().all(|item| item.colour != look.inks.accent));
        let all = texts(&withheld).concat() + &withheld.alt + &withheld.title;
        assert!(!["487", "183", "never"].iter().any(|answer| all.contains(answer)), "{all}");
    }
}

#[test]
fn no_number_gives_a_hidden_full_flash_away() {
    let spans = [
        (0, Length::Sync),
        (0, Length::Cycle),
        (484, Length::Generations(4)),
        (0, Length::Generations(600)),
    ];
    for (start, length) in spans {
        let page = PageOptions { no_answer: true, ..PageOptions::default() };
        let (drawn, _) =
            drawn(&Cavern::default(), &ChartOptions { length, start, page, max_generations: None });
        let all = [texts(&drawn).join(" "), drawn.alt, drawn.caption].join(" ");
        let numbers = all.split(|character: char| !character.is_ascii_digit());
        assert!(
            numbers.filter_map(|word| word.parse().ok()).all(|number: u64| number <= 100),
            "{all}"
        );
        assert!(drawn.hotspots.is_empty());
    }
}

#[test]
fn marks_are_drawn_in_the_writers_unit_or_say_why_not() {
    let marks = ["290:the rhythm breaks", "291:and again", "90000000:too late"]
        .map(|mark| mark.parse().unwrap());
    let page = PageOptions {
        marks: marks.into(),
        unit: "step".parse().unwrap(),
        ..PageOptions::default()
    };
    let (drawn, _) = drawn(&Cavern::default(), &ChartOptions { page, ..ChartOptions::default() });
    let refusal = drawn.check().unwrap_err().to_string();
    let all =
        [texts(&drawn).join("|"), drawn.alt, drawn.caption, drawn.hotspots[0].details.concat()]
            .concat();
    assert!(all.contains("|the rhythm breaks|") && all.contains("|and again|"), "{all}");
    assert!(!all.to_lowercase().contains("generation"), "{all}");
    assert!(refusal.contains("the chart shows steps 1 to 568"), "{refusal}");
}

#[test]
fn a_full_flash_on_the_chart_is_found_even_past_the_search_limit() {
    let early = include_str!("../../../examples/inputs/cavern.txt").parse().unwrap();
    let options = ChartOptions { max_generations: Some(50), ..ChartOptions::default() };
    assert!(drawn(&early, &options).0.title.ends_with("generation 87"));
}

#[test]
fn the_words_state_only_a_fate_that_is_drawn() {
    let length = Length::Generations(100);
    let bare = PageOptions { bare: true, ..PageOptions::default() };
    for options in [
        ChartOptions { length, ..ChartOptions::default() },
        ChartOptions { length, start: 500, ..ChartOptions::default() },
        ChartOptions { page: bare, ..ChartOptions::default() },
    ] {
        let Drawn { title, alt, caption, .. } = drawn(&Cavern::default(), &options).0;
        assert!(![title, alt.clone(), caption].concat().contains("487"), "{alt}");
    }
}

#[track_caller]
fn check_layout(drawn: &Drawn, look: &ResolvedLook, name: &str) {
    let inks = &look.inks;
    rule_tests::check(&drawn.scene, inks.page, name);
    rule_tests::check_height(&drawn.scene, name);
    rule_tests::check_leaders(&drawn.scene, inks.page, name);
    // An area or a band is a pale version of the line that bounds it.
    let pale = [inks.accent, inks.second, inks.text].map(|ink| inks.tint(ink));
    rule_tests::check_legend(drawn, inks, &[&pale[..], &[look.shades.of_energy(1)]].concat(), name);
}

fn seeded(count: u64) -> Vec<NamedCavern> {
    let named =
        |seed| NamedCavern::new(&format!("grid {seed}"), Cavern::random(10, 10, seed).unwrap());
    (0..count).map(named).collect()
}

#[test]
fn the_default_chart_keeps_the_layout_rules_on_fifty_grids() {
    let look = PageOptions::default().look(Theme::Light);
    for NamedCavern { name, cavern } in seeded(50) {
        let series = Series::new(&cavern, &ChartOptions::default()).unwrap();
        for preset in [Preset::Blog, Preset::Phone] {
            let drawn =
                draw(&cavern, &series, &look, &PageOptions { preset, ..Default::default() });
            check_layout(&drawn, &look, &format!("{name}, {preset}"));
        }
    }
}

#[test]
fn marks_stand_clear_of_each_other_and_extend_the_default_length() {
    let marks = ["10:early", "290:the rhythm breaks", "487:at last", "700:long after"];
    for preset in [Preset::Blog, Preset::Phone] {
        let marks = marks.map(|mark| mark.parse().unwrap()).into();
        let page = PageOptions { preset, marks, ..PageOptions::default() };
        let (drawn, look) = drawn(&Cavern::default(), &ChartOptions { page, ..Default::default() });
        rule_tests::check(&drawn.scene, look.inks.page, "marks");
        rule_tests::check_height(&drawn.scene, "marks");
        let is_leader = |item: &&Item| item.line.is_some_and(|line| line.is_leader);
        for leader in drawn.scene.items.iter().filter(is_leader) {
            let mut words = drawn.scene.items.iter().filter(|item| !item.words().is_empty());
            assert!(words.all(|text| !rule_tests::overlap(text.bounds, leader.bounds)), "{preset}");
        }
        let all = texts(&drawn).join(" ");
        assert!(
            ["early", "breaks", "at last", "after"].iter().all(|word| all.contains(word)),
            "{all}"
        );
    }
}

fn compared(caverns: &[NamedCavern], page: PageOptions) -> (Drawn, ResolvedLook) {
    let (look, options) = (page.look(page.theme), ChartOptions { page, ..Default::default() });
    let (names, all) = compare::rows(&Vec::from_iter(caverns), &options).unwrap();
    (compare::draw(&names, &all, &look, &options.page).unwrap(), look)
}

#[test]
fn each_compared_panel_has_the_fate_that_part_2_finds() {
    let caverns = seeded(24);
    for count in [2, 3, 5, 12, 24] {
        for preset in [Preset::Blog, Preset::Phone] {
            let (drawn, look) =
                compared(&caverns[..count], PageOptions { preset, ..Default::default() });
            check_layout(&drawn, &look, &format!("{count} caverns, {preset}"));
            let texts = texts(&drawn);
            let mut panels = Vec::new();
            for NamedCavern { name, cavern } in &caverns[..count] {
                let sync = cavern.first_sync(cavern.default_limit()).unwrap();
                let place = texts.iter().position(|text| text == name).unwrap();
                let fate = &texts[place + 1];
                match sync {
                    Some(sync) => assert!(fate.ends_with(&format!(" {}", grouped(sync))), "{fate}"),
                    None => assert!(fate.starts_with("never"), "{fate}"),
                }
                panels.push((place, sync));
            }
            if count >= 12 {
                panels.sort();
                assert!(panels.is_sorted_by_key(|(_, sync)| sync.unwrap_or(u64::MAX)));
                let syncs = Vec::from_iter(panels.iter().filter_map(|(_, sync)| *sync));
                let (some, last) = (syncs.len(), grouped(syncs[syncs.len() - 1]));
                let span = format!("between generations {} and {last}", syncs[0]);
                assert_eq!(drawn.title, format!("{some} of {count} caverns synchronise, {span}"));
            }
        }
    }
}

#[test]
fn two_caverns_keep_their_order_and_other_sizes_compare_by_share() {
    let small = "11111\n19991\n19191\n19991\n11111".parse().unwrap();
    let caverns = [NamedCavern::new("old", restless()), NamedCavern::new("new\n", small)];
    let (drawn, _) = compared(&caverns, PageOptions::default());
    assert_eq!(drawn.title, "One cavern synchronises; the other never does");
    let fates =
        "old: never synchronises: repeats every 7 generations. new: synchronises in generation 6.";
    assert!(drawn.alt.ends_with(fates), "{}", drawn.alt);
    assert_eq!(texts(&drawn).iter().filter(|text| *text == "100%").count(), 2);
}

#[test]
fn a_comparison_hides_every_fate_and_the_ranking_with_no_answer() {
    let early = include_str!("../../../examples/inputs/cavern.txt").parse().unwrap();
    let caverns = [("c", restless()), ("b", Cavern::default()), ("a", early)];
    let caverns = caverns.map(|(name, cavern)| NamedCavern::new(name, cavern));
    let (drawn, look) = compared(&caverns, PageOptions { no_answer: true, ..Default::default() });
    assert!(drawn.alt.ends_with(" c. b. a.") && drawn.hotspots.is_empty(), "{}", drawn.alt);
    let all = [texts(&drawn).join(" "), drawn.title, drawn.caption].join(" ");
    assert!(!["87", "183", "never", "synchron"].iter().any(|word| all.contains(word)), "{all}");
    let telling = [look.inks.accent, look.inks.second];
    assert!(drawn.scene.items.iter().all(|item| !telling.contains(&item.colour)));
}

#[test]
fn every_page_keeps_the_rules() {
    let caverns =
        [Cavern::default(), restless(), "5".parse().unwrap(), Cavern::random(16, 12, 1).unwrap()];
    let spans = [
        (0, Length::Auto),
        (0, Length::Cycle),
        (0, Length::Generations(1)),
        (0, Length::Generations(100_000)),
        (480, Length::Generations(30)),
        (u64::MAX - 99, Length::Generations(99)),
    ];
    let fonts = [None, Typeface::new(dejavu::sans::bold().to_vec()).ok(), None];
    let mut fonts = fonts.iter().cycle();
    let mut themes = Theme::NAMES.iter().cycle();
    for cavern in &caverns {
        for (start, length) in spans {
            let options = ChartOptions { length, start, ..ChartOptions::default() };
            let series = Series::new(cavern, &options).unwrap();
            let marks = [series.first(), series.last().min(series.first() + 1)]
                .map(|at| format!("{at}:a point of the writer’s own").parse().unwrap());
            for preset in [Preset::Blog, Preset::Phone, Preset::Card, Preset::Square] {
                let (theme, marks) = (themes.next().unwrap().parse().unwrap(), marks.to_vec());
                let mut page = PageOptions { preset, theme, marks, ..PageOptions::default() };
                page.brand.font = fonts.next().unwrap().clone();
                let look = page.look(theme);
                let scene = draw(cavern, &series, &look, &page).scene;
                let name = format!("{length:?} from {start}, {preset}");
                rule_tests::check(&scene, look.inks.page, &name);
                rule_tests::check_height(&scene, &name);
                assert!(scene.items.len() < 150);
            }
        }
    }
}
