//! Traces: they agree with a plain run, and the bits that they mark are all that a pass needs.

use octoviz_sim::computer::{Computer, Numbers, Pass, Reading, Register, RunError};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

fn computer(program: &[u8]) -> Computer {
    Numbers::new(program).unwrap().into()
}

fn number(register: &Register) -> u128 {
    register.to_string().parse().unwrap()
}

/// The bits of a `u128` that a pass reads in the way that `how` picks.
fn mask(pass: &Pass, how: impl Fn(Reading) -> bool) -> u128 {
    (0..128).filter(|&bit| how(pass.reading(bit))).map(|bit| 1 << bit).sum()
}

/// What one pass prints, by the puzzle's rules and none of the library's code.
fn plain_pass(program: &[u8], mut address: usize, [mut a, mut b, mut c]: [u128; 3]) -> Vec<u8> {
    let mut printed = Vec::new();
    while let Some(&[opcode, operand]) = program.get(address..address + 2) {
        let combo = [0, 1, 2, 3, a, b, c, 0][usize::from(operand)];
        let shifted = if combo < 128 { a >> combo } else { 0 };
        match opcode {
            1 => b ^= u128::from(operand),
            3 if a == 0 => {}
            3 if usize::from(operand) <= address => break,
            3 => {
                address = operand.into();
                continue;
            }
            4 => b ^= c,
            _ if operand == 7 => break,
            0 => a = shifted,
            2 => b = combo % 8,
            5 => printed.push((combo % 8) as u8),
            6 => b = shifted,
            _ => c = shifted,
        }
        address += 2;
    }
    printed
}

/// Any instructions, but mostly ones that move data about and print it, and often in a loop.
fn programs() -> impl Strategy<Value = Vec<u8>> {
    let busy = [[2, 4], [7, 5], [6, 5], [4, 0], [5, 5], [5, 6], [0, 3], [0, 5], [0, 1], [3, 6]];
    let instruction =
        prop_oneof![prop::array::uniform2(0..8u8), prop::sample::select(busy.to_vec())];
    (prop::collection::vec(instruction, 1..9), prop::option::of(0..4u8)).prop_map(|(body, back)| {
        body.into_iter().chain(back.map(|target| [3, target])).flatten().collect()
    })
}

/// Numbers of every length.
fn registers() -> impl Strategy<Value = u128> {
    (any::<u64>(), 0..=64u32).prop_map(|(bits, shorter)| u128::from(bits) >> shorter)
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 3000,
        rng_seed: RngSeed::Fixed(17),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn changing_what_a_pass_does_not_read_leaves_its_output(
        program in programs(),
        [a, b, c] in prop::array::uniform3(registers()),
        noise in any::<u128>(),
    ) {
        let computer = computer(&program).with_b(b.into()).with_c(c.into());
        for pass in computer.trace(&a.into(), 3, 3).passes {
            let [a, b, c] = pass.registers.each_ref().map(number);
            let free = !mask(&pass, |reading| reading != Reading::default());
            let [reads_b, reads_c] = pass.reads_b_and_c();
            let b = if reads_b { b } else { noise % 61 };
            let c = if reads_c { c } else { noise % 59 };
            // No bit, all of them, the ones, some at random, and each alone.
            for change in [0, !0, a, noise].into_iter().chain((0..128).map(|bit| 1 << bit)) {
                let printed = plain_pass(&program, pass.address, [a ^ (change & free), b, c]);
                prop_assert_eq!(&printed, &pass.printed, "pass {}", pass.number);
            }
        }
    }

    #[test]
    fn passes_and_their_steps_add_up_to_the_run(program in programs(), a in registers()) {
        let computer = computer(&program).with_a(a.into());
        let trace = computer.trace(&a.into(), 300, 0);
        let mut output = Vec::new();
        for (index, pass) in trace.passes.iter().enumerate() {
            let steps: Vec<_> = pass.steps(computer.program()).collect();
            output.extend(steps.iter().filter_map(|step| step.printed));
            if let Some(next) = trace.passes.get(index + 1) {
                prop_assert_eq!(&steps.last().unwrap().registers, &next.registers);
            }
        }
        match (trace.fault.map_or(Ok(output), Err), computer.run(Computer::DEFAULT_STEPS)) {
            // Each may notice the cycle at another of its addresses.
            (Err(RunError::Endless(_)), Err(RunError::Endless(_))) => {}
            (traced, plain) => prop_assert_eq!(traced, plain),
        }
    }
}

#[test]
fn an_official_pass_reads_its_low_digit_and_the_three_bits_that_it_selects() {
    for key in 0..8 {
        let program = [2, 4, 1, key, 7, 5, 1, 6, 4, 2, 0, 3, 5, 5, 3, 0];
        let trace = computer(&program).trace(&0o5_2761_0435_7012.into(), 16, 0);
        assert_eq!((trace.pass_count, trace.stride), (13, Some(3)));
        for pass in &trace.passes {
            let shift = (number(&pass.registers[0]) % 8) ^ u128::from(key);
            assert_eq!(mask(pass, |reading| reading.direct), 7);
            assert_eq!(mask(pass, |reading| reading.selected), 7 << shift);
            assert_eq!(mask(pass, |reading| reading.tested), 0);
            assert_eq!(pass.reads_b_and_c(), [false, false]);
        }
    }
}

#[test]
fn passes_that_are_not_alike_have_no_stride() {
    let carries_b = [7, 0, 4, 0, 5, 5, 0, 3, 3, 0];
    let shifts_by_data = [2, 4, 1, 7, 0, 5, 5, 5, 0, 3, 3, 0];
    for program in [&carries_b[..], &shifts_by_data, &[5, 4, 0, 3]] {
        assert_eq!(computer(program).trace(&729.into(), 1, 0).stride, None);
    }
}

#[test]
fn a_long_run_keeps_its_ends_or_stops_at_the_limit() {
    let computer = computer(&[5, 4, 0, 3, 3, 0]);
    let digits = |count: usize| format!("0o1{}2", "0".repeat(count - 2)).parse().unwrap();
    let trace = computer.trace(&digits(3000), 1, 2);
    let kept: Vec<_> = trace.passes.iter().map(|pass| (pass.number, pass.printed[0])).collect();
    assert_eq!(kept, [(1, 2), (2999, 0), (3000, 1)]);

    let mut slow = [1, 1].repeat(2000);
    slow.extend([0, 1, 3, 0]);
    let trace = self::computer(&slow).trace(&digits(3000), 1, 2);
    assert!(matches!(trace.fault, Some(RunError::StepLimit(_))), "{:?}", trace.fault);
    assert_eq!(trace.passes.len(), 1);
}

#[test]
fn a_worked_listing_starts_afresh_where_a_jump_lands() {
    let listing = Computer::default().worked_listing();
    assert_eq!(listing[3].registers, ["A >> 3", "A%8 ^ 7", "A >> (A%8 ^ 7)"]);
    assert_eq!(listing[6].printed.as_deref(), Some("(A%8 ^ (A >> (A%8 ^ 7))) % 8"));

    let listing = computer(&[0, 1, 0, 2, 3, 2, 3, 5]).worked_listing();
    let lines: Vec<_> =
        listing.iter().map(|line| (line.instruction.address, line.starts_block)).collect();
    assert_eq!(lines, [(0, true), (2, true), (4, false), (6, false), (5, true)]);
    assert_eq!(listing[1].registers[0], "A >> 2");
}
