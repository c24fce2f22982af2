//! No text makes a parser panic, an error points into the text, and what parses survives being saved.
#![no_main]

use libfuzzer_sys::fuzz_target;
use octoviz::settings::Colors;
use octoviz::sim::Puzzle;
use octoviz::sim::cavern::Cavern;
use octoviz::sim::computer::{Computer, Numbers};

fuzz_target!(|text: &str| {
    _ = text.parse::<Colors>();
    if let Ok(numbers) = text.parse::<Numbers>() {
        assert_eq!(numbers.to_string().parse(), Ok(numbers));
    }
    if let Ok(cavern) = text.parse::<Cavern>() {
        assert_eq!(cavern.to_string().parse(), Ok(cavern));
    }
    if let Ok(computer) = text.parse::<Computer>() {
        assert!(computer.program().as_slice().iter().all(|&number| number < 8));
    }

    let puzzle = text.parse::<Puzzle>();
    if let Some((line, column)) = puzzle.as_ref().err().and_then(|error| error.position()) {
        let lines = text.replace("\r\n", "\n");
        assert!(column <= lines.split(['\r', '\n']).nth(line - 1).unwrap().chars().count() + 1);
    }
    if !text.contains('\r') {
        assert_eq!(text.replace('\n', "\r\n").parse().ok(), puzzle.ok());
    }
});
