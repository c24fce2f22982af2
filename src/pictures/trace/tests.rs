//! The rules of the page, on programs of every kind and at every width.

use octoviz_sim::computer::{Computer, Numbers};

use super::*;
use crate::page::{PageOptions, rules};
use crate::{Format, Preset, Theme};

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
    TraceOptions {
        listing: page.fixed_scale().is_none(),
        view: TraceView::Passes,
        page,
        pace: MachinePace::Usual,
    }
}

fn words(run: &TracedRun, options: &TraceOptions) -> Vec<String> {
    let look = Look::new(Theme::Light, &options.page.brand);
    draw(run, options, &look).scene.items.iter().map(rules::words).collect()
}

#[test]
fn every_still_keeps_the_rules() {
    let usual = PageOptions::default;
    let pages = [
        usual(),
        PageOptions { preset: Preset::Phone, theme: Theme::Dark, ..usual() },
        PageOptions { preset: Preset::Card, theme: Theme::Paper, ..usual() },
        PageOptions { width: Some(320), transparent: true, ..usual() },
        PageOptions { width: Some(540), bare: true, ..usual() },
    ];
    let runs = runs();
    for options in pages.map(options) {
        let look = Look::new(options.page.theme, &options.page.brand);
        for run in &runs {
            let scene = draw(run, &options, &look).scene;
            let name = format!(
                "{} from {:.20}, {}",
                run.computer.program(),
                run.a.to_string(),
                scene.width
            );
            rules::check(&scene, look.inks.page, &name);
        }
    }
}

#[test]
fn the_machine_keeps_the_rules_as_it_runs() {
    let runs = runs();
    for width in [320, 720] {
        let mut options = options(PageOptions { width: Some(width), ..PageOptions::default() });
        options.listing = false;
        options.page.encoding.format = Format::Gif;
        let look = Look::new(Theme::Light, &options.page.brand);
        for run in &runs {
            let Drawn { mut scene, motion, .. } = draw(run, &options, &look);
            let (motion, backdrop) = (motion.unwrap(), scene.items.clone());
            for frame in [0, motion.frames() / 2, motion.frames() - 1] {
                scene.items = [backdrop.clone(), motion.groups(frame).concat()].concat();
                rules::check(
                    &scene,
                    look.inks.page,
                    &format!("{}, {width}", run.computer.program()),
                );
            }
        }
    }
}

#[test]
fn an_official_run_is_whole_even_on_a_phone() {
    for preset in [Preset::Blog, Preset::Phone, Preset::Card] {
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
    assert_eq!(first_rows + gap.parse::<u32>().unwrap() + last_rows, 1000);
    assert!(words.iter().any(|words| words.ends_with("bits left out")));
}
