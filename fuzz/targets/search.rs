//! Whatever a program prints from some A, neither method denies it or finds a larger A, and where
//! both reach an outcome it is the same.
#![no_main]

use libfuzzer_sys::fuzz_target;
use octoviz::sim::computer::{Computer, Method, Outcome, SearchOptions};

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
    let outcomes = [Method::Backtracking, Method::Sat].map(|method| {
        options.method = Some(method);
        let search = computer.search(&options);
        for solution in search.solutions().take(3) {
            let output = computer.clone().with_a(solution).run(1_000_000);
            assert_eq!(output.as_deref(), Ok(search.target().as_slice()));
        }
        match search.outcome() {
            Outcome::Found(smallest) => assert!(options.target.is_none() || *smallest <= a.into()),
            Outcome::NoneExists => assert!(options.target.is_none()),
            Outcome::GaveUp(_) => return None,
        }
        Some(search.outcome().clone())
    });
    if let [Some(by_prefix), Some(by_sat)] = outcomes {
        assert_eq!(by_prefix, by_sat);
    }
});
