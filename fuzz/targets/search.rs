//! Whatever a program prints from some A, the search never denies it, and never finds a larger A.
#![no_main]

use libfuzzer_sys::fuzz_target;
use octoviz::sim::computer::{Computer, Outcome, SearchOptions};

fn list(numbers: &[u8]) -> String {
    numbers.iter().map(|number| format!("{},", number % 8)).collect()
}

fuzz_target!(|input: (u128, u8, u8, u64, &[u8])| {
    let (a, shorten, b, c, program) = input;
    let a = (a >> (shorten % 128)).max(1);
    let text = format!(
        "Register A: {a}\nRegister B: {b}\nRegister C: {c}\nProgram: {}",
        list(&program[..program.len().min(24)])
    );
    let Ok(computer) = text.parse::<Computer>() else { return };
    _ = (computer.listing(), computer.formula().map(|formula| formula.lines()));

    let mut options = SearchOptions::default();
    options.max_candidates = 400;
    options.target = computer.run(2000).ok().and_then(|output| list(&output).parse().ok());
    let search = computer.search(&options);
    for solution in search.solutions().take(3) {
        assert_eq!(
            computer.clone().with_a(solution).run(1_000_000).as_deref(),
            Ok(search.target().as_slice())
        );
    }
    match search.outcome() {
        Outcome::Found(smallest) => assert!(options.target.is_none() || *smallest <= a.into()),
        Outcome::NoneExists => assert!(options.target.is_none()),
        Outcome::GaveUp(_) => assert!(!search.is_complete()),
    }
});
