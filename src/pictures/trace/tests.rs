//! The rules of the page, on programs of every kind and at every width.

use octoviz_sim::computer::{Computer, Numbers};

use super::*;
use crate::page::{Mark, PageOptions, rules};
use crate::pictures::official::SOLVABLE;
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
    TraceOptions { listing: false, view: TraceView::Passes, page, pace: MachinePace::Usual }
}

fn words(run: &TracedRun, options: &TraceOptions) -> Vec<String> {
    let look = ResolvedLook::new(Theme::Light, &options.page.brand);
    draw(run, options, &look).scene.items.iter().map(|item| item.words().to_string()).collect()
}

const VIEWS: [TraceView; 3] = [TraceView::Passes, TraceView::Listing, TraceView::Answer];

fn marks(marks: &[&str]) -> Vec<Mark> {
    marks.iter().map(|mark| mark.parse().unwrap()).collect()
}

fn wide_font() -> Brand {
    Brand { font: Some(Typeface::new(dejavu::sans::bold().to_vec()).unwrap()), ..Brand::default() }
}

/// Holds a still to the rules of the page, or the first, a middle and the last frame of a motion.
#[track_caller]
fn checked(run: &TracedRun, options: &TraceOptions) -> Drawn {
    let look = options.page.look(options.page.theme);
    let mut drawn = draw(run, options, &look);
    let (program, size) = (run.computer.program(), options.page.size());
    let name = format!("{} of {program} from {:.20}, {size:?}", options.view, run.a.to_string());
    rules::check(&drawn.scene, look.inks.page, &name);
    if let Some(motion) = &drawn.motion {
        let backdrop = drawn.scene.items.len();
        for frame in [0, 1.min(motion.frames() - 1), motion.frames() / 2, motion.frames() - 1] {
            drawn.scene.items.truncate(backdrop);
            drawn.scene.items.extend(motion.groups(frame).concat());
            rules::check(&drawn.scene, look.inks.page, &name);
        }
    }
    drawn
}

#[test]
fn every_still_keeps_the_rules() {
    let usual = PageOptions::default;
    let marks =
        marks(&["1:the writer has a good deal to say about this one", "1:and more", "3:yes"]);
    let pages = [
        usual(),
        PageOptions { preset: Preset::Phone, theme: Theme::Dark, marks: marks.clone(), ..usual() },
        PageOptions { preset: Preset::Card, theme: Theme::Paper, marks: marks.clone(), ..usual() },
        PageOptions { preset: Preset::Square, brand: wide_font(), marks, ..usual() },
        PageOptions { width: Some(320), transparent: true, brand: wide_font(), ..usual() },
        PageOptions { width: Some(540), bare: true, ..usual() },
    ];
    let runs = runs();
    for page in pages {
        for view in VIEWS {
            let options = TraceOptions { view, ..options(page.clone()) };
            for run in &runs {
                checked(run, &options);
            }
        }
    }
}

#[test]
fn the_machine_keeps_the_rules_as_it_runs() {
    let runs = runs();
    for (preset, width) in [(Preset::Blog, Some(320)), (Preset::Blog, None), (Preset::Square, None)]
    {
        let marks = marks(&["1:the first pass reads the last digit"]);
        let mut page = PageOptions { preset, width, marks, ..PageOptions::default() };
        page.encoding.format = Format::Gif;
        for run in &runs {
            checked(run, &options(page.clone()));
        }
    }
}

#[test]
fn official_programs_keep_the_rules_and_their_labels_with_marks_and_a_wide_font() {
    let presets = [Preset::Blog, Preset::Phone, Preset::Card, Preset::Square];
    let (wide, marks) = (wide_font(), marks(&["14:the search turns here, and goes the right way"]));
    for (number, search) in SOLVABLE.iter().enumerate() {
        let a = search.solutions().next().unwrap();
        let run =
            TracedRun::new(search.computer().clone(), a, ChoiceOfA::Answer(search.method()), None);
        // Each has its staircase in a column and on a phone, and all views on one preset in turn.
        for (place, &preset) in presets.iter().enumerate() {
            let page = PageOptions {
                preset,
                brand: wide.clone(),
                marks: marks.clone(),
                ..PageOptions::default()
            };
            let views = if place == number % 4 { 3 } else { usize::from(place < 2) };
            for view in VIEWS.into_iter().take(views) {
                let drawn = checked(&run, &TraceOptions { view, ..options(page.clone()) });
                let words = drawn
                    .scene
                    .items
                    .iter()
                    .map(|item| item.words().to_string())
                    .collect::<Vec<_>>()
                    .join(" ");
                let needed: &[&str] = match view {
                    TraceView::Passes => {
                        &["goal:", "order", "first", "from the last", "the right way"]
                    }
                    TraceView::Listing => &["3,0", "prints"],
                    TraceView::Answer => &["backwards", "the right way"],
                };
                let missing = needed.iter().find(|&label| !words.contains(label));
                assert_eq!(missing, None, "{preset} {view} {}", search.program());
            }
        }
    }
}

#[test]
fn the_answer_strip_has_a_over_its_output_and_the_program_and_hides_a_if_asked() {
    let mut options = TraceOptions { view: TraceView::Answer, ..options(PageOptions::default()) };
    options.page.bare = true;
    let strip = |a: &str, options: &TraceOptions| words(&run("0,3,5,4,3,0", a), options).concat();
    assert_eq!(strip("117440", &options), ["345300", "034530", "034530", "======"].concat());
    assert_eq!(strip("0o345310", &options), ["345310", "034531", "034530", "=====≠"].concat());
    options.page.no_answer = true;
    assert_eq!(strip("729", &options), ["??????", "034530", "034530", "======"].concat());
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
fn a_mark_on_no_pass_says_why_it_is_not_drawn() {
    let page = PageOptions { marks: marks(&["2:here", "4:nowhere"]), ..PageOptions::default() };
    let drawn = checked(&run(OFFICIAL, "0o146"), &options(page));
    let [warning] = &drawn.warnings[..] else { panic!("{:?}", drawn.warnings) };
    assert!(warning.to_string().contains("from 1 to 3"), "{warning}");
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
    let gap = words.iter().find_map(|words| words.strip_suffix(" passes are left out")).unwrap();
    let is_pass_number = |words: &&String| words.parse().is_ok_and(|number: u32| number > 900);
    let last_rows = words.iter().filter(is_pass_number).count() as u32;
    let first_rows = (6..).find(|number: &u32| !words.contains(&number.to_string())).unwrap() - 1;
    assert_eq!(first_rows + gap.trim_start_matches("… ").parse::<u32>().unwrap() + last_rows, 1000);
    assert!(words.iter().any(|words| words.ends_with("bits left out")));
}
