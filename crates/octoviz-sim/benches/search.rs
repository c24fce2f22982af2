//! Times the smallest answer of every official program, beside two solvers for that shape alone:
//! `cargo bench -p octoviz-sim --bench search`.

use std::hint::black_box;
use std::time::Instant;

use octoviz_sim::computer::{Computer, Numbers, Outcome, SearchOptions};

/// Builds A from its top digit, given what the first pass prints for any A.
fn descend(target: &[u8], prefix: u64, first_output: &impl Fn(u64) -> u64) -> Option<u64> {
    let Some((&wanted, earlier)) = target.split_last() else { return Some(prefix) };
    for a in (8 * prefix).max(1)..8 * prefix + 8 {
        if first_output(a) == u64::from(wanted)
            && let Some(answer) = descend(earlier, a, first_output)
        {
            return Some(answer);
        }
    }
    None
}

/// The usual solution: it relies on the loop's shape, and interprets one pass for each candidate.
fn by_interpreting(program: &[u8]) -> Option<u64> {
    descend(program, 0, &|mut a| {
        let (mut b, mut c) = (0, 0);
        for &[opcode, operand] in program.as_chunks().0 {
            let combo = match operand {
                4 => a,
                5 => b,
                6 => c,
                literal => literal.into(),
            };
            match opcode {
                0 => a >>= combo,
                1 => b ^= u64::from(operand),
                2 => b = combo % 8,
                4 => b ^= c,
                5 => return combo % 8,
                _ => c = a >> combo,
            }
        }
        unreachable!("an official program prints in every pass")
    })
}

/// The program decompiled into Rust: only its two constants are read.
fn by_formula(program: &[u8]) -> Option<u64> {
    let second_xor = program[6..].chunks(2).find(|instruction| instruction[0] == 1)?;
    let (x, y) = (u64::from(program[3]), u64::from(second_xor[1]));
    descend(program, 0, &|a| (a ^ x ^ y ^ (a >> ((a % 8) ^ x))) % 8)
}

/// Every program of the official shape that has an answer.
fn official_programs() -> Vec<Vec<u8>> {
    let mut programs = Vec::new();
    for constants in 0..512 {
        let [x, y, z] = [constants / 64, constants / 8 % 8, constants % 8].map(|n| n as u8);
        for xors in [[[1, y], [4, z]], [[4, z], [1, y]]] {
            for place in 0..4 {
                let mut body = vec![xors[0], xors[1], [5, 5]];
                body.insert(place, [0, 3]);
                programs.push([&[2, 4, 1, x, 7, 5], body.as_flattened(), &[3, 0]].concat());
            }
        }
    }
    programs.retain(|program| by_formula(program).is_some());
    programs
}

/// Mean microseconds for an input, each at its best of 25. All take turns, so that the processor
/// cannot learn the branches of one.
fn time<T, R>(inputs: &[T], solve: impl Fn(&T) -> R) -> f64 {
    let mut best = vec![f64::MAX; inputs.len()];
    for _ in 0..25 {
        for (input, best) in inputs.iter().zip(&mut best) {
            let clock = Instant::now();
            black_box(solve(black_box(input)));
            *best = best.min(clock.elapsed().as_secs_f64() * 1e6);
        }
    }
    best.iter().sum::<f64>() / inputs.len() as f64
}

fn main() {
    let programs = official_programs();
    let computers: Vec<Computer> =
        programs.iter().map(|program| Numbers::new(&program[..]).unwrap().into()).collect();
    let options = SearchOptions::default();
    for (program, computer) in programs.iter().zip(&computers) {
        let answer = by_formula(program).unwrap();
        assert_eq!(by_interpreting(program), Some(answer));
        assert_eq!(computer.smallest_a(&options), Outcome::Found(u128::from(answer).into()));
    }

    let interpreted = time(&programs, |program| by_interpreting(program));
    let decompiled = time(&programs, |program| by_formula(program));
    let rows = [
        ("One pass, decompiled", decompiled),
        ("One pass, interpreted", interpreted),
        ("`smallest_a`", time(&computers, |computer| computer.smallest_a(&options))),
        ("`search`, with the whole tree", time(&computers, |computer| computer.search(&options))),
    ];
    println!("| Mean of {} programs | Time | To interpreted | To decompiled |", programs.len());
    println!("|---|--:|--:|--:|");
    for (name, time) in rows {
        println!(
            "| {name} | {time:.1} µs | {:.1} | {:.1} |",
            time / interpreted,
            time / decompiled
        );
    }
}
