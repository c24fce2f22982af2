//! Any mix of options is either refused or drawn: planning and writing never panic.
#![no_main]

use std::io::sink;
use std::num::{NonZeroU32, NonZeroU64, NonZeroUsize};
use std::str::FromStr;

use libfuzzer_sys::fuzz_target;
use octoviz::animation::{self, Animation, Length, Scale, Style};
use octoviz::sim::cavern::Cavern;
use octoviz::sim::computer::{Computer, SearchOptions};
use octoviz::tree::{self, Labels, Show, Tree};
use octoviz::{Error, Format};

fn pick<T: FromStr<Err = Error>>(names: &[&str], choice: u8) -> T {
    names[usize::from(choice) % names.len()].parse().unwrap()
}

fn list(numbers: &[u8]) -> String {
    numbers.iter().take(40).map(|number| format!("{},", number % 8)).collect()
}

fn draw_tree(dials: [u8; 10], program: &[u8], target: &[u8], title: Option<String>) {
    let Ok(computer) = list(program).parse::<Computer>() else { return };
    let mut limits = SearchOptions::default();
    (limits.target, limits.max_candidates) = (list(target).parse().ok(), u32::from(dials[1]) * 4);
    let search = computer.search(&limits);

    let mut options = tree::Options::default();
    (options.show, options.labels) =
        (pick(Show::NAMES, dials[2]), Some(pick(Labels::NAMES, dials[3])));
    (options.depth, options.title, options.listing) =
        (NonZeroUsize::new(dials[4].into()), title, dials[5] > 127);
    options.from = search
        .candidates()
        .get(usize::from(dials[6]))
        .map(|_| format!("{:o}", search.prefix(dials[6].into())));
    (options.width, options.scale) = (Some(590 + u32::from(dials[7])), 0.25);
    (options.encoding.format, options.encoding.delay_ms) =
        (if dials[8] < 240 { Format::Svg } else { Format::Gif }, 3000);
    if let Ok(tree) = Tree::new(&search, &options) {
        tree.write(sink()).unwrap();
    }
}

fn animate(dials: [u8; 10], start: u64) {
    let cavern = Cavern::random(
        1 + usize::from(dials[1] % 5),
        1 + usize::from(dials[2] % 5),
        dials[3].into(),
    )
    .unwrap();
    let mut options = animation::Options::default();
    options.length = [Length::Sync, Length::Cycle, Length::Generations((dials[4] / 4).into())]
        [usize::from(dials[4] % 4).min(2)];
    (options.start, options.max_generations) = (start, Some(200));
    options.every =
        NonZeroU64::new(if dials[5] < 250 { u64::from(dials[5] % 4) + 1 } else { !start })
            .unwrap_or(NonZeroU64::MIN);
    (options.waves, options.caption, options.upright) =
        (dials[6] & 1 > 0, dials[6] & 2 > 0, dials[6] & 4 > 0);
    (options.style, options.scale) = (
        pick(Style::NAMES, dials[7]),
        Scale::Cell(NonZeroU32::MIN.saturating_add((dials[7] / 16).into())),
    );
    options.max_bytes = dials[8].checked_sub(241).map(|size| u64::from(size) * 700);
    (options.encoding.format, options.encoding.threads) =
        (pick(Format::NAMES, dials[9]), NonZeroUsize::new(1));
    if let Ok(animation) = Animation::new(&cavern, &options) {
        let report = animation.write(sink()).unwrap();
        assert!(report.frames > 0 && options.max_bytes.is_none_or(|most| report.bytes <= most));
    }
}

fuzz_target!(|input: ([u8; 10], u64, Option<String>, &[u8], &[u8])| {
    let (dials, start, title, program, target) = input;
    if dials[0] < 128 { draw_tree(dials, program, target, title) } else { animate(dials, start) }
});
