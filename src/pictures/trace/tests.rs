//! Checks the layout rules and the labels, on programs of every kind and at every width.

use std::collections::{BTreeMap, BTreeSet};

use octoviz_sim::computer::{Computer, Numbers};

use super::*;
use crate::page::{Mark, PageOptions, rule_tests};
use crate::pictures::tests::SOLVABLE;
use crate::{Brand, Format, Preset, Theme, Typeface};

const OFFICIAL: &str = "2,4,1,5,7,5,1,6,4,2,0,3,5,5,3,0";

fn run(program: &str, a: &str) -> TracedRun {
    let computer = Computer::from(program.parse::<Numbers>().unwrap());
    TracedRun::new(computer, a.parse().unwrap(), ChoiceOfA::Given, None)
}

fn runs() -> Vec<TracedRun> {
    let long = format!("0o{}", "7130265".repeat(150));
    let busy = format!("{}0,1,3,0", "2,4,7,5,4,0,5,5,".repeat(12));
    let programs = [
        OFFICIAL,
        "0,1,5,4,3,0",
        "7,0,4,0,5,5,6,6,5,6,0,3,3,0",
        "2,4,1,7,0,5,5,5,0,3,3,0",
        "0,2,3,5,5,5,4,3,0,1",
        "5,4,3,0",
        "5,4,0,3,5,7",
        "7,4,5,6",
        "3",
        &busy,
    ];
    let registers = ["0", "729", "0o1234567012345670", &long];
    programs.iter().flat_map(|program| registers.map(|a| run(program, a))).collect()
}

fn options(page: PageOptions) -> TraceOptions {
    TraceOptions { listing: false, view: TraceView::Passes, page, pace: Pace::Default }
}

fn words(run: &TracedRun, options: &TraceOptions) -> Vec<String> {
    let look = ResolvedLook::new(Theme::Light, None, &options.page.brand);
    draw(run, options, &look).scene.items.iter().map(|item| item.words().to_string()).collect()
}

const VIEWS: [TraceView; 4] =
    [TraceView::Passes, TraceView::Listing, TraceView::Answer, TraceView::Machine];

fn marks(marks: &[&str]) -> Vec<Mark> {
    marks.iter().map(|mark| mark.parse().unwrap()).collect()
}

fn wide_font() -> Brand {
    Brand { font: Some(Typeface::new(dejavu::sans::bold().to_vec()).unwrap()), ..Brand::default() }
}

/// Checks the layout rules on a still, or on the first two, a middle and the last frame of a motion.
/// The scene that it returns includes the last frame.
#[track_caller]
fn checked(run: &TracedRun, options: &TraceOptions) -> Drawn {
    let look = options.page.look(options.page.theme);
    let inks = look.inks;
    let mut drawn = draw(run, options, &look);
    let (program, size) = (run.computer.program(), options.page.size());
    let name = format!("{} of {program} from {:.20}, {size:?}", options.view, run.a.to_string());
    if drawn.check().is_err() {
        assert!(!options.page.marks.is_empty(), "{name}");
        return drawn;
    }
    if options.page.marks.is_empty() {
        rule_tests::check_height(&drawn.scene, &name);
    }
    if options.view == TraceView::Passes && !options.page.bare && !options.page.is_card() {
        // The accent draws the arrows, which have labels of their own.
        rule_tests::check_legend(&drawn, &inks, &[inks.accent], &name);
    }
    let backdrop = drawn.scene.items.len();
    let last = drawn.motion.as_ref().map_or(0, |motion| motion.frames() - 1);
    for frame in BTreeSet::from([0, last.min(1), last / 2, last]) {
        drawn.scene.items.truncate(backdrop);
        drawn.scene.items.extend(drawn.motion.iter().flat_map(|it| it.groups(frame).concat()));
        rule_tests::check(&drawn.scene, inks.page, &name);
        rule_tests::check_leaders(&drawn.scene, inks.page, &name);
    }
    drawn
}

fn text(drawn: &Drawn) -> String {
    drawn.scene.items.iter().map(|item| item.words()).collect::<Vec<_>>().join(" ")
}

fn in_format(format: Format, mut page: PageOptions) -> PageOptions {
    page.encoding.format = format;
    page
}

#[test]
fn odd_programs_keep_the_rules_in_every_view_and_on_every_page() {
    let usual = PageOptions::default;
    let marks = marks(&["1:the first pass reads the last digit", "1:and more", "3:yes"]);
    let one_mark = marks[..1].to_vec();
    let pages = [
        usual(),
        PageOptions { preset: Preset::Phone, theme: Theme::Dark, marks, ..usual() },
        PageOptions { preset: Preset::Card, theme: Theme::Paper, ..usual() },
        PageOptions { preset: Preset::Square, brand: wide_font(), marks: one_mark, ..usual() },
        PageOptions { width: Some(320), transparent: true, brand: wide_font(), ..usual() },
        PageOptions { width: Some(540), bare: true, ..usual() },
    ];
    for (number, run) in runs().iter().enumerate() {
        // Each run takes two of the pages, so that a program's four runs cover all six.
        for place in [number % 6, (number + 3) % 6] {
            let page = &pages[place];
            for view in VIEWS {
                let moves = view == TraceView::Machine || view == TraceView::Passes && place == 3;
                let format = if moves && !page.is_card() { Format::Gif } else { Format::Png };
                checked(run, &TraceOptions { view, ..options(in_format(format, page.clone())) });
            }
        }
    }
}

#[test]
fn official_programs_keep_the_rules_and_their_labels() {
    let presets = [Preset::Blog, Preset::Phone, Preset::Card, Preset::Square];
    let (wide, marks) = (wide_font(), marks(&["14:the search turns here, and goes the right way"]));
    for (number, search) in SOLVABLE.iter().enumerate() {
        let a = search.solutions().next().unwrap();
        let run = TracedRun::new(search.computer().clone(), a, ChoiceOfA::Answer, None);
        // Every view by default at both widths, and one view in turn with a mark and a wide font.
        let plain = presets[..2].iter().flat_map(|&preset| {
            VIEWS.map(|view| (view, PageOptions { preset, ..PageOptions::default() }))
        });
        let view = VIEWS[number / 4 % 3];
        let page = PageOptions {
            preset: presets[number % 4],
            brand: wide.clone(),
            marks: if view == TraceView::Listing { Vec::new() } else { marks.clone() },
            ..PageOptions::default()
        };
        for (view, page) in plain.chain([(view, page)]) {
            let name = format!("{} {view} {}", page.preset, search.program());
            let mut needed = match view {
                TraceView::Passes => vec!["goal:", "order", "first", "from last to first"],
                TraceView::Machine => vec!["Finished after 16 passes", "started as"],
                TraceView::Listing => vec!["3,0", "prints"],
                TraceView::Answer => vec!["output for each digit", "to left"],
            };
            needed.extend(page.marks.first().map(|_| "right way"));
            let drawn = checked(&run, &TraceOptions { view, ..options(page) });
            assert!(drawn.check().is_ok(), "{name}");
            let text = text(&drawn);
            assert_eq!(needed.iter().find(|&label| !text.contains(label)), None, "{name}");
        }
    }
}

#[test]
fn the_answer_has_each_output_under_the_digit_that_gives_it() {
    let mut options = TraceOptions { view: TraceView::Answer, ..options(PageOptions::default()) };
    options.page.bare = true;
    // Each column's digit and output, from left to right.
    let columns = |program: &str, a: &str, options: &TraceOptions| {
        let mut columns = BTreeMap::<_, String>::new();
        for item in checked(&run(program, a), options).scene.items {
            let middle = item.bounds.left().midpoint(item.bounds.right()).round() as i32;
            *columns.entry(middle).or_default() += item.words();
        }
        columns.into_values().collect::<Vec<_>>().join(" ")
    };
    assert_eq!(columns("5,4,0,3,3,0", "0o123", &options), "11 22 33");
    // This program shifts before it prints, so its last output has no digit, and its lowest digit no output.
    assert_eq!(columns("0,3,5,4,3,0", "117440", &options), "0 33 44 55 33 00 0");
    options.page.no_answer = true;
    assert_eq!(columns("0,3,5,4,3,0", "729", &options), "0 ?3 ?4 ?5 ?3 ?0 ?");
}

#[test]
fn a_program_that_shifts_before_it_prints_is_described_truly() {
    let run = run("0,3,5,4,3,0", "117440");
    let staircase = text(&checked(&run, &options(PageOptions::default())));
    for label in ["always prints 0", "choose the top digit first, to print 3", "Later passes"] {
        assert!(staircase.contains(label), "{staircase}");
    }
}

#[test]
fn a_live_staircase_adds_a_pass_at_each_step_and_ends_as_the_still() {
    let run = run(OFFICIAL, "0o146");
    let live = checked(&run, &options(in_format(Format::Html, PageOptions::default())));
    let still = checked(&run, &options(PageOptions::default()));
    assert!(live.scene.items.len() == still.scene.items.len());
    assert!(still.scene.items.iter().all(|item| live.scene.items.contains(item)));
    let motion = live.motion.unwrap();
    let labels = Vec::from_iter((0..motion.frames()).filter_map(|frame| motion.label(frame)));
    assert_eq!((labels.len(), &*labels[0]), (4, "Pass 1 of 3 prints 1"));
    let rows_shown = |frame| motion.groups(frame)[..3].iter().filter(|it| !it.is_empty()).count();
    assert_eq!([0, 1, 2, 3].map(rows_shown), [1, 2, 3, 3]);
    assert_eq!(Vec::from_iter(live.hotspots.iter().map(|spot| spot.first_frame)), [0, 1, 2]);
}

#[test]
fn a_hotspot_says_which_bits_its_pass_reads() {
    // The last digit is 6, and 6 ^ 5 is 3, so the pass also reads the digit above.
    let drawn = checked(&run(OFFICIAL, "0o146"), &options(PageOptions::default()));
    let details = [
        "Pass 1",
        "A is 146 in octal",
        "Reads bits 2 to 0: 110",
        "Also reads bits 5 to 3: 100",
        "Prints 1",
    ];
    assert_eq!(drawn.hotspots.len(), 3);
    assert_eq!(drawn.hotspots[0].details, details);
}

#[test]
fn a_mark_is_drawn_and_in_the_alt_text_or_else_refused() {
    let run = run(OFFICIAL, "0o146");
    for view in [TraceView::Passes, TraceView::Machine, TraceView::Answer] {
        let draw = |given: &[&str]| {
            let page = PageOptions { marks: marks(given), ..PageOptions::default() };
            checked(&run, &TraceOptions { view, ..options(in_format(Format::Html, page)) })
        };
        let drawn = draw(&["2:here", "3:and there"]);
        assert!(drawn.check().is_ok() && drawn.alt.contains("“here”, “and there”"), "{view}");
        let refusal = draw(&["2:here", "4:nowhere"]).check().unwrap_err().to_string();
        assert!(refusal.contains("4:nowhere"), "{refusal}");
    }
}

#[test]
fn an_official_run_is_whole_even_on_a_phone() {
    for preset in [Preset::Blog, Preset::Phone, Preset::Card, Preset::Square] {
        let options = options(PageOptions { preset, ..PageOptions::default() });
        let words = words(&run(OFFICIAL, "0o1234567012345670"), &options).join(" ");
        assert!(!words.contains("left out") && words.contains("first"), "{words}");
    }
}

#[test]
fn a_long_run_says_how_much_is_left_out() {
    let run = run("5,4,0,3,3,0", &format!("0o{}", "5".repeat(1000)));
    let words = words(&run, &options(PageOptions::default()));
    let gap = words.iter().find_map(|words| words.strip_suffix(" passes left out")).unwrap();
    let is_pass_number = |words: &&String| words.parse().is_ok_and(|number: u32| number > 900);
    let last_rows = words.iter().filter(is_pass_number).count() as u32;
    let first_rows = (6..).find(|number: &u32| !words.contains(&number.to_string())).unwrap() - 1;
    assert_eq!(first_rows + gap.trim_start_matches("… ").parse::<u32>().unwrap() + last_rows, 1000);
    assert!(words.iter().any(|words| words.ends_with("bits left out")));
}
