//! The machine, the formula and the search, against a second machine written here and brute force.

use octoviz_sim::computer::{
    Computer, Limit, Method, Numbers, Outcome, Proof, RunError, Search, SearchOptions, Verdict,
};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

const DEFAULT: &str = "2,4,1,7,7,5,0,3,1,7,4,1,5,5,3,0";
const SHIFTS_BY_DATA: &str = "2,4,1,7,0,5,5,5,0,3,3,0";

fn list(numbers: &[u8]) -> String {
    numbers.iter().map(u8::to_string).collect::<Vec<_>>().join(",")
}

fn computer([a, b, c]: [u128; 3], program: &[u8]) -> Computer {
    let computer = Computer::from(Numbers::new(program).unwrap());
    computer.with_a(a.into()).with_b(b.into()).with_c(c.into())
}

fn options(target: Option<&str>, max_candidates: u32) -> SearchOptions {
    let mut options = SearchOptions::default();
    options.target = target.map(|target| target.parse().unwrap());
    options.max_candidates = max_candidates;
    options
}

fn search(computer: &Computer, target: Option<&str>, max_candidates: u32) -> Search {
    computer.search(&options(target, max_candidates))
}

fn search_by(method: Method, computer: &Computer, target: &[u8], max_candidates: u32) -> Search {
    let mut options = options(Some(&list(target)), max_candidates);
    options.method = Some(method);
    computer.search(&options)
}

/// The output, or `None` for an invalid operand or a run that is too long.
fn reference([mut a, mut b, mut c]: [u128; 3], program: &[u8]) -> Option<Vec<u8>> {
    let (mut at, mut output) = (0, Vec::new());
    for _ in 0..600 {
        let Some(&[opcode, operand]) = program.get(at..at + 2) else { return Some(output) };
        let combo = [0, 1, 2, 3, a, b, c].get(usize::from(operand)).copied();
        at += 2;
        match opcode {
            0 => a = shifted(a, combo?),
            1 => b ^= u128::from(operand),
            2 => b = combo? % 8,
            3 if a != 0 => at = operand.into(),
            3 => {}
            4 => b ^= c,
            5 => output.push((combo? % 8) as u8),
            6 => b = shifted(a, combo?),
            _ => c = shifted(a, combo?),
        }
    }
    None
}

fn shifted(value: u128, amount: u128) -> u128 {
    if amount < 128 { value >> amount } else { 0 }
}

/// Evaluates a formula as it is printed, which has brackets wherever operators mix.
fn evaluate(text: &mut &str, registers: [u128; 3]) -> u128 {
    let operand = |text: &mut &str| {
        let first = text.as_bytes()[0];
        let length = text.find(|c: char| !c.is_ascii_digit()).unwrap_or(text.len()).max(1);
        let (token, rest) = text.split_at(length);
        *text = rest;
        match first {
            b'(' => {
                let value = evaluate(text, registers);
                *text = &text[1..];
                value
            }
            b'A'..=b'C' if text.starts_with("%8") => {
                *text = &text[2..];
                registers[usize::from(first - b'A')] % 8
            }
            b'A'..=b'C' => registers[usize::from(first - b'A')],
            _ => token.parse().unwrap(),
        }
    };
    let mut value = operand(text);
    while let Some((operator, rest)) = text.strip_prefix(' ').and_then(|rest| rest.split_once(' '))
    {
        *text = rest;
        value = match (operator, operand(text)) {
            ("^", other) => value ^ other,
            (">>", amount) => shifted(value, amount),
            ("%", 8) => value % 8,
            other => panic!("{other:?} in a formula"),
        };
    }
    value
}

/// Loops that print and shift A, around any other instructions.
fn loops() -> impl Strategy<Value = Vec<u8>> {
    let instruction = (prop::sample::select(vec![0u8, 1, 1, 2, 2, 4, 4, 5, 6, 7, 7]), 0..7u8)
        .prop_map(<[u8; 2]>::from);
    let body = (prop::collection::vec(instruction, 0..6), 1..4u8, 4..7u8)
        .prop_map(|(body, shift, printed)| [body, vec![[0, shift], [5, printed]]].concat());
    body.prop_shuffle().prop_map(|body| [body.concat(), vec![3, 0]].concat())
}

/// Loops with a second jump inside them, to any address.
fn nested_loops() -> impl Strategy<Value = Vec<u8>> {
    (loops(), any::<prop::sample::Index>(), 0..8u8).prop_map(|(program, place, address)| {
        let (before, after) = program.split_at(2 * place.index(program.len() / 2));
        [before, &[3, address], after].concat()
    })
}

/// Loops that print nothing until they have ended.
fn silent_loops() -> impl Strategy<Value = Vec<u8>> {
    loops().prop_map(|program| {
        let body = program.chunks(2).filter(|instruction| instruction[0] != 5).flatten();
        body.copied().chain([5, 5, 5, 6]).collect()
    })
}

fn programs() -> impl Strategy<Value = Vec<u8>> {
    let any_numbers = prop::collection::vec(0..8u8, 1..14);
    prop_oneof![3 => loops(), 2 => nested_loops(), 1 => silent_loops(), 2 => any_numbers]
}

/// What B or C starts as.
fn register() -> impl Strategy<Value = u128> {
    prop_oneof![Just(0), 0..20u128, any::<u128>()]
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 300, rng_seed: RngSeed::Fixed(17), failure_persistence: None, ..Default::default() })]

    #[test]
    fn the_machine_equals_the_reference(program in programs(), a: u64, b in 0..99u128, c: u128) {
        let registers = [a.into(), b, c];
        let output = computer(registers, &program).run(599).ok();
        prop_assert_eq!(output, reference(registers, &program));
    }

    #[test]
    fn formulas_as_printed_equal_the_machine(program in loops(), a: u32, b in 0..99u128, c: u64) {
        let mut registers = [a.into(), b, c.into()];
        let computer = computer(registers, &program);
        let (lines, mut output) = (computer.formula().unwrap().lines(), Vec::new());
        loop {
            let before = registers;
            for (name, mut value) in lines.iter().map(|line| line.split_once(" = ").unwrap()) {
                let value = evaluate(&mut value, before);
                match name.as_bytes()[0] {
                    b'o' => output.push(value as u8),
                    register => registers[usize::from(register - b'A')] = value,
                }
            }
            if registers[0] == 0 {
                break;
            }
        }
        prop_assert_eq!(Ok(output), computer.run(10_000), "{:?}", lines);
    }

    /// Half the targets are what some A prints, and half are that with a number changed.
    #[test]
    fn both_methods_agree_with_brute_force(program in programs(), a in 1..512u128, b in register(), c in register(), spoil in 0..16usize) {
        let mut target = reference([a, b, c], &program).filter(|output| !output.is_empty()).unwrap_or(vec![a as u8 % 8]);
        if spoil < 8 {
            let place = spoil % target.len();
            target[place] ^= 1 + spoil as u8 % 7;
        }
        let computer = computer([0, b, c], &program);
        let works = |a: &u128| reference([*a, b, c], &program).is_some_and(|output| output == target);
        let by_sat = search_by(Method::Sat, &computer, &target, 20_000);
        let by_prefix = search_by(Method::Backtracking, &computer, &target, 2000);

        if let Some(smallest) = (1..512).find(works) {
            prop_assert_eq!(by_sat.outcome(), &Outcome::Found(smallest.into()));
            prop_assert_eq!(by_prefix.outcome(), by_sat.outcome());
            if by_prefix.is_complete() {
                let all = (smallest..8u128.pow(smallest.ilog(8) + 1)).filter(works);
                prop_assert!(by_prefix.solutions().eq(all.map(Into::into)));
            }
        } else {
            if let Outcome::Found(a) = by_sat.outcome() {
                prop_assert!(*a >= 512.into());
                prop_assert_eq!(computer.clone().with_a(a.clone()).run(100_000), Ok(target.clone()));
            }
            if !matches!(by_prefix.outcome(), Outcome::GaveUp(_)) {
                prop_assert_eq!(by_prefix.outcome(), by_sat.outcome());
            }
        }
    }

    /// The first circuits are far too narrow for these, and must not pass for a proof of "none".
    #[test]
    fn the_sat_method_finds_a_long_a_again(program in programs(), a in 1..1u128 << 40, b in register(), c in register()) {
        let Some(target) = reference([a, b, c], &program).filter(|output| !output.is_empty()) else { return Ok(()) };
        let found = search_by(Method::Sat, &computer([0, b, c], &program), &target, 1_000_000);
        let Outcome::Found(smallest) = found.outcome() else { panic!("{:?}", found.outcome()) };
        prop_assert!(*smallest <= a.into());
        prop_assert_eq!(reference([smallest.to_string().parse().unwrap(), b, c], &program), Some(target));
    }

    /// Long enough that only a window of passes is run, and in part past 128 bits.
    #[test]
    fn a_long_output_leads_back_to_an_a_that_prints_it(program in loops(), high in 1..u64::MAX, low: u128, long in prop::bool::weighted(0.05)) {
        let a = if long { format!("{high}{low}") } else { high.to_string() }.parse().unwrap();
        let original = computer([0, 0, 0], &program).with_a(a);
        let target = original.run(100_000).unwrap();
        let outcome = original.smallest_a(&options(Some(&list(&target)), 1_000_000));
        let Outcome::Found(smallest) = outcome else { panic!("{outcome:?}") };
        prop_assert!(Some(&smallest) <= original.a());
        prop_assert_eq!(original.with_a(smallest).run(100_000), Ok(target));
    }
}

#[test]
fn the_default_program_has_its_known_search() {
    let found = search(&Computer::default(), None, 1_000_000);
    assert_eq!(found.outcome(), &Outcome::Found(265652340990875.into()));
    assert_eq!(found.matched_per_layer(), [1, 2, 4, 7, 6, 11, 11, 15, 7, 16, 20, 11, 3, 4, 7, 2]);
    assert_eq!(
        (found.candidates().len(), found.tried_at_other_lengths(), found.is_complete()),
        (1008, 120, true)
    );
    assert_eq!(found.tried_to_first_answer(), Some(488));
    assert_eq!(list(&found.must_print().concat()), DEFAULT.chars().rev().collect::<String>());
    assert_eq!(found.candidates()[0].verdict(), Verdict::LeadingZero);

    // What a candidate is said to print is what its prefix, run as A, prints first.
    for index in 1..found.candidates().len() {
        let output = Computer::default().with_a(found.prefix(index)).run(1000).unwrap();
        let printed: Vec<_> = found
            .printed(index)
            .iter()
            .map(|printed| (usize::from(printed.position), printed.number))
            .collect();
        assert_eq!(printed, [(16 - output.len(), Some(output[0]))]);
    }
}

#[test]
fn the_two_xors_cancel_in_the_formula() {
    let computer = Computer::default();
    assert_eq!(
        computer.formula().unwrap().lines(),
        ["out = (A%8 ^ (A >> (A%8 ^ 7))) % 8", "A = A >> 3"]
    );
    let listing: Vec<_> = computer
        .listing()
        .into_iter()
        .map(|line| format!("{}: {}", line.text, line.effect))
        .collect();
    assert_eq!(listing[..3], ["bst A: B = A % 8", "bxl 7: B = B ^ 7", "cdv B: C = A >> B"]);
}

#[test]
fn a_formula_that_doubles_with_each_instruction_is_left_out() {
    let doubling = [[6, 5, 0, 5, 1, 1].repeat(600), vec![5, 5, 3, 0]].concat();
    assert!(computer([1, 0, 0], &doubling).formula().is_none());
}

#[test]
fn runs_that_cannot_end_say_why() {
    let run = |program: &[u8]| computer([1 << 100, 0, 0], program).run(50);
    assert_eq!(run(&[1, 7, 5, 7]), Err(RunError::InvalidOperand(2)));
    assert_eq!(run(&[3, 4, 5, 7]), Ok(vec![]), "an operand 7 that is never executed is fine");
    assert_eq!(run(&[5, 4, 3, 0]), Err(RunError::Endless(0)));
    assert_eq!(run(&[0, 1, 3, 0]), Err(RunError::StepLimit(50)));
    assert_eq!("5,4".parse::<Computer>().unwrap().run(50), Err(RunError::NeedsA));
}

#[test]
fn none_is_told_apart_from_giving_up() {
    let outcome = |program: &str, target, limit| {
        search(&program.parse().unwrap(), target, limit).outcome().clone()
    };
    for hopeless in ["0,1,5,4,3,0", "5,4,3,0", "5,4", "0,3,3,0", "5,7", "1,0"] {
        assert_eq!(outcome(hopeless, None, 1000), Outcome::NoneExists, "{hopeless}");
    }
    assert_eq!(outcome(DEFAULT, None, 300), Outcome::GaveUp(Limit::Candidates(300)));
    // This loop prints nothing, so only the SAT method can speak for every length of A.
    assert_eq!(outcome("0,3,3,0,5,4", Some("1"), 10_000), Outcome::NoneExists);
    // B only ever ends as 0 or 5, but the proof for all lengths forgets B, so it cannot tell.
    let unproved = outcome("7,0,0,1,4,0,4,0,1,5,3,0,5,5", Some("1"), 100_000);
    assert!(matches!(unproved, Outcome::GaveUp(Limit::Digits(_))), "{unproved:?}");
}

#[test]
fn each_outcome_names_its_proof() {
    let proof = |program: &str, target| search(&program.parse().unwrap(), target, 100_000).proof();
    assert_eq!(proof(DEFAULT, None), Some(Proof::SmallerPrefixesFail));
    assert_eq!(proof("0,3,3,0", None), Some(Proof::NeverPrints));
    assert_eq!(proof("0,1,5,4,3,0", None), Some(Proof::AllPrefixesFail(2)));
    assert_eq!(proof(SHIFTS_BY_DATA, Some("5,1,3,7")), Some(Proof::SmallerUnsatisfiable));
    assert_eq!(proof("0,3,3,0,5,4", Some("1")), Some(Proof::Unsatisfiable));
}

#[test]
fn programs_that_prefixes_cannot_prune_are_solved() {
    for line in include_str!("hard-programs.tsv").lines().skip(1) {
        let [_, program, target, smallest] = line.split('\t').collect::<Vec<_>>()[..] else {
            panic!("{line}")
        };
        let expected = smallest.parse().map_or(Outcome::NoneExists, Outcome::Found);
        let computer: Computer = program.parse().unwrap();
        assert_eq!(computer.smallest_a(&options(Some(target), 1_000_000)), expected, "{line}");
    }
}

#[test]
fn the_tree_of_an_answer_by_sat_is_its_path() {
    let found = search(&SHIFTS_BY_DATA.parse().unwrap(), Some("5,1,3,7"), 100_000_000);
    assert_eq!(found.outcome(), &Outcome::Found(0o10043002.into()));
    assert_eq!(found.method(), Method::Sat);
    assert!(found.tried_in_all() < 10_000, "a larger budget must not put off the handover");

    let digits: Vec<_> = found.candidates().iter().map(|candidate| candidate.digit()).collect();
    assert_eq!(digits, [1, 0, 0, 4, 3, 0, 0, 2]);
    assert!(found.solutions().eq([0o10043002.into()]));
    assert_eq!(found.must_print().concat(), [5, 1, 3, 7]);
    assert_eq!((found.tree_is_complete(), found.tried_to_first_answer()), (false, None));
}

#[test]
fn the_sat_method_gives_up_when_its_work_is_spent() {
    let found = search_by(Method::Sat, &SHIFTS_BY_DATA.parse().unwrap(), &[5, 1, 3, 7], 10);
    assert_eq!((found.outcome(), found.proof()), (&Outcome::GaveUp(Limit::Candidates(10)), None));
}

#[test]
fn a_full_tree_is_not_blamed_on_the_budget() {
    let computer = SHIFTS_BY_DATA.parse().unwrap();
    let found = search_by(Method::Backtracking, &computer, &[5, 1, 3, 7, 2, 6], 100_000_000);
    assert_eq!(found.outcome(), &Outcome::GaveUp(Limit::TreeSize(5_000_000)));
}

#[test]
fn billions_of_answers_give_the_smallest_and_a_cut_tree() {
    let found = search(&"0,3,5,0,3,0".parse().unwrap(), Some(&list(&[0; 20])), 10_000);
    assert_eq!(found.outcome(), &Outcome::Found((1 << 57).into()));
    assert!(!found.is_complete() && found.candidates().len() < 1100);
}

#[test]
fn a_program_of_three_hundred_numbers_can_print_itself() {
    let program = [vec![0, 3], [1, 0].repeat(147), vec![5, 4, 3, 0]].concat();
    let computer = computer([0, 0, 0], &program);
    let Outcome::Found(a) = search(&computer, None, 1_000_000).outcome().clone() else {
        panic!("no answer")
    };
    assert_eq!(computer.with_a(a).run(1_000_000), Ok(program));
}
