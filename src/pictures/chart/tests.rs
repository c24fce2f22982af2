//! What a chart shows, read back from what is drawn.

use octoviz_sim::cavern::Simulation;
use tiny_skia::PathSegment;

use super::*;
use crate::page::rules;
use crate::scene::Shape;
use crate::{Brand, Preset, Theme};

fn restless() -> Cavern {
    include_str!("../../../examples/inputs/restless.txt").parse().unwrap()
}

fn drawn(cavern: &Cavern, options: &Options) -> (Drawn, Look) {
    let look = Look::new(options.page.theme, &Brand::default());
    let series = Series::new(cavern, options).unwrap();
    (draw(cavern, &series, &look, &options.page), look)
}

fn texts(drawn: &Drawn) -> Vec<String> {
    drawn.scene.items.iter().map(rules::words).collect()
}

#[test]
fn counts_copied_from_the_cycle_equal_those_that_are_simulated() {
    for (cavern, start) in [(Cavern::default(), 0), (restless(), 0), (restless(), 900)] {
        let options = Options { length: Length::Generations(2000), start, ..Options::default() };
        let mut simulation = Simulation::new(&cavern);
        let simulated = std::iter::repeat_with(|| simulation.advance() as u32);
        let expected: Vec<_> = simulated.skip(start as usize).take(2000).collect();
        assert_eq!(Series::new(&cavern, &options).unwrap().flashes, expected);
    }
}

#[test]
fn bars_are_as_tall_as_the_flashes_and_full_ones_take_the_accent() {
    // The puzzle statement's small example: 9 flash at once, and all 25 in generation 6.
    let cavern = "11111\n19991\n19191\n19991\n11111".parse().unwrap();
    let (drawn, look) =
        drawn(&cavern, &Options { length: Length::Generations(16), ..Options::default() });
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
        (Cavern::default(), "all 100 flash at 487", "in generation 487"),
        (
            restless(),
            "repeats every 7 from 183",
            "never synchronises: from generation 183 it repeats, with a period of 7",
        ),
    ];
    for (cavern, mark, told) in cases {
        let mut options = Options { length: Length::Generations(600), ..Options::default() };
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
fn every_page_keeps_the_rules() {
    let caverns =
        [Cavern::default(), restless(), "5".parse().unwrap(), Cavern::random(40, 30, 1).unwrap()];
    let spans = [
        (0, Length::Auto),
        (0, Length::Cycle),
        (0, Length::Generations(1)),
        (0, Length::Generations(100_000)),
        (480, Length::Generations(30)),
        (u64::MAX - 99, Length::Generations(99)),
    ];
    let mut themes = Theme::NAMES.iter().cycle();
    for cavern in &caverns {
        for (start, length) in spans {
            for preset in [Preset::Blog, Preset::Phone, Preset::Card] {
                let theme = themes.next().unwrap().parse().unwrap();
                let page = PageOptions { preset, theme, ..PageOptions::default() };
                let options = Options { length, start, page, ..Options::default() };
                let (drawn, look) = drawn(cavern, &options);
                rules::check(&drawn.scene, look.inks.page, &format!("{options:?}"));
                assert!(drawn.scene.items.len() < 100);
            }
        }
    }
}
