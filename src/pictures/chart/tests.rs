//! What a chart shows, read back from what is drawn.

use octoviz_sim::cavern::Simulation;
use tiny_skia::PathSegment;

use super::*;
use crate::page::{Unit, rules};
use crate::pictures::animation::Length;
use crate::pictures::bars::{Bars, Form, Stretch};
use crate::scene::Shape;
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
        assert!(series::flashes(&cavern).take(2000).eq(simulated.take(2000)));
    }
}

#[test]
fn each_hotspot_of_a_line_has_the_true_peak_of_its_generations() {
    let flashes = |generation: u64| (generation * generation % 99_991) as usize;
    for (length, form) in
        [(568, Form::Bars), (123_456, Form::Bars), (123_456, Form::LineOnLogarithmicAxis)]
    {
        let stretch = Stretch::new(1, (1..=length).map(flashes));
        let area =
            tiny_skia::Rect::from_xywh(0.0, 0.0, 9000.0_f32.min(length as f32), 200.0).unwrap();
        let mut next = 1;
        for spot in Bars::in_form(form, &[stretch], area, 100_000).hotspots(&Unit::default()) {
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
        (Cavern::default(), "all flash at 487, then every 10", "in generation 487"),
        (
            restless(),
            "from 183, it repeats every 7 generations",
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
    let marks = ["290:the rhythm breaks", "291:and again", "9000:too late"]
        .map(|mark| mark.parse().unwrap());
    let page = PageOptions {
        marks: marks.into(),
        unit: "step".parse().unwrap(),
        ..PageOptions::default()
    };
    let (drawn, _) = drawn(&Cavern::default(), &ChartOptions { page, ..ChartOptions::default() });
    let all =
        [texts(&drawn).join("|"), drawn.alt, drawn.caption, drawn.hotspots[0].details.concat()]
            .concat();
    assert!(all.contains("|the rhythm breaks|") && all.contains("|and again|"), "{all}");
    assert!(!all.to_lowercase().contains("generation"), "{all}");
    let [warning] = &drawn.warnings[..] else { panic!("{:?}", drawn.warnings) };
    assert!(warning.to_string().contains("the chart shows steps 1 to 568"), "{warning}");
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
    let fonts = [None, Typeface::new(dejavu::sans::bold().to_vec()).ok(), None];
    let mut fonts = fonts.iter().cycle();
    let mut themes = Theme::NAMES.iter().cycle();
    for cavern in &caverns {
        for (start, length) in spans {
            for preset in [Preset::Blog, Preset::Phone, Preset::Card, Preset::Square] {
                let theme = themes.next().unwrap().parse().unwrap();
                let marks = [1, 2].map(|later| {
                    format!("{}:a point of the writer’s own", start + later).parse().unwrap()
                });
                let page =
                    PageOptions { preset, theme, marks: marks.into(), ..PageOptions::default() };
                let mut options = ChartOptions { length, start, page, ..ChartOptions::default() };
                options.page.brand.font = fonts.next().unwrap().clone();
                let (drawn, look) = drawn(cavern, &options);
                rules::check(
                    &drawn.scene,
                    look.inks.page,
                    &format!("{length:?} from {start}, {preset}"),
                );
                assert!(drawn.scene.items.len() < 150);
            }
        }
    }
}
