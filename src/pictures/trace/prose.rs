//! A trace's headings, labels, caption and alt text.
//!
//! The text says that A can be built from its top digit only if `TracedRun::staircase_stride` is `Some`.

use octoviz_sim::computer::{Pass, Register, RunError};

use super::run::{self, ChoiceOfA, Read, TracedRun, octal_digits};
use crate::words::{counted, grouped};

/// The most characters for a register in a sentence, and for a list of numbers.
const LONGEST_REGISTER: usize = 25;
const LONGEST_LIST: usize = 49;
/// A formula with more lines than this is left out of the caption.
const LONGEST_FORMULA: usize = 6;

/// The label under the outputs, from its longest wording to its shortest.
pub const MATCHED_FROM_THE_LAST: [&str; 2] =
    ["outputs are matched from last to first", "match from last to first"];

const METHOD: &str = "To print a given list, choose A from the top down, matching the outputs from \
    last to first and backing up where nothing fits.";

/// The word for the part of A that each pass drops, such as "digit" or "2 bits".
fn dropped_part(stride: usize) -> String {
    match stride {
        3 => "digit".into(),
        1 => "bit".into(),
        _ => format!("{stride} bits"),
    }
}

pub fn heading(run: &TracedRun) -> String {
    match run.staircase_stride().map(dropped_part) {
        Some(part) if run.lag() == Some(0) => {
            format!("The last pass sees only the top {part}, so A is built from the top")
        }
        Some(_) => "Later passes see only the top of A, so A is built from the top".into(),
        None if !run.loops() => "What the program reads and prints".into(),
        None => "What each pass reads and prints".into(),
    }
}

pub fn machine_heading(run: &TracedRun) -> &'static str {
    let prints_itself = run.prints_target() && run.is_quine();
    if prints_itself { "The program prints its own numbers" } else { "The program, step by step" }
}

pub fn listing_heading(run: &TracedRun) -> String {
    match run.trace.stride.map(dropped_part) {
        Some(part) => format!("Each pass prints, and drops A’s last {part}"),
        None => "What each instruction does".into(),
    }
}

pub fn goal_name(run: &TracedRun) -> &'static str {
    if run.is_quine() { "the program" } else { "the target" }
}

pub fn answer_heading(run: &TracedRun, is_hidden: bool) -> String {
    let goal = goal_name(run);
    let a = register(&run.a);
    match run.choice {
        _ if is_hidden => format!("Which A prints {goal}?"),
        ChoiceOfA::Answer => format!("The smallest A that prints {goal} is {a}"),
        ChoiceOfA::NoneExists => format!("No A prints {goal}; {a} is an example"),
        _ if run.prints_target() => format!("A = {a} prints {goal}"),
        _ => format!("A = {a} does not print {goal}"),
    }
}

/// The staircase's caption.
pub fn caption(run: &TracedRun) -> Vec<String> {
    let mut paragraphs = vec![explanation(run)];
    paragraphs.extend(run.staircase_stride().map(|_| METHOD.into()));
    paragraphs.push(subject(run));
    paragraphs.extend(run.trace.fault.as_ref().map(|_| final_status(run) + "."));
    paragraphs.extend(formula(run));
    paragraphs
}

pub fn formula(run: &TracedRun) -> Option<String> {
    let lines = run.computer.formula()?.lines();
    let is_readable = (1..=LONGEST_FORMULA).contains(&lines.len());
    is_readable
        .then(|| format!("One pass is {}, where ^ is xor and >> drops low bits.", lines.join("; ")))
}

/// How to read the staircase.
fn explanation(run: &TracedRun) -> String {
    if let Some(part) = run.staircase_stride().map(dropped_part) {
        return format!(
            "Each pass of the program’s loop prints from the marked bits of A, and then drops its \
             last {part}. So the last outputs depend only on the top of A."
        );
    }
    if !run.loops() {
        return "The program makes one pass. Its output depends only on the marked bits of A."
            .into();
    }
    let reads_b_or_c = run.trace.passes[1..].iter().any(|it| it.reads_b_and_c().contains(&true));
    let carries = if reads_b_or_c { ", and on what earlier passes left in B or C" } else { "" };
    format!(
        "Each row shows A at the start of a pass. Its output depends on the marked bits{carries}."
    )
}

/// The label over the outputs: the goal, or why A is only an example. The longest wording is first.
pub fn goal(run: &TracedRun) -> Vec<String> {
    let example = |why: &str| vec![format!("an example A: {why}"), "an example A".into()];
    match run.choice {
        _ if run.prints_target() && run.is_quine() => {
            vec!["goal: print the program itself".into(), "goal: print itself".into()]
        }
        _ if run.prints_target() => {
            vec![format!("goal: print {}", target(run)), "goal: print this".into()]
        }
        ChoiceOfA::Example => example("not the answer"),
        ChoiceOfA::NoneExists => example("there is no answer"),
        ChoiceOfA::GaveUp => example("the search gave up"),
        ChoiceOfA::Given | ChoiceOfA::Answer => Vec::new(),
    }
}

/// The label over A. The longest wording is first.
pub fn order(run: &TracedRun, has_bits: bool) -> Vec<String> {
    let name = if has_bits { "A in octal and binary" } else { "A" };
    let Some(stride) = run.staircase_stride() else { return vec![name.into(), "A".into()] };
    let order = format!("{} chosen in this order", if stride == 3 { "digits" } else { "bits" });
    let first =
        if has_bits { format!("{name}, with its {order}") } else { format!("A’s {order}") };
    vec![first, order, "search order".into()]
}

pub fn what_a_pass_does(run: &TracedRun) -> String {
    let part = dropped_part(run.staircase_stride().unwrap_or(3));
    format!("each pass prints, then drops the last {part}")
}

/// The label beside one of the staircase's last rows. The longest wording is first.
pub fn remark(run: &TracedRun, pass: &Pass) -> Option<Vec<String>> {
    let part = dropped_part(run.staircase_stride()?);
    let output = |pass: &Pass| cut_short(&list(&pass.printed), 9);
    let to_print =
        if run.prints_target() { format!(", to print {}", output(pass)) } else { String::new() };
    let from_the_last = run.trace.pass_count - pass.number;
    let Some(choice) = from_the_last.checked_sub(run.lag()?) else {
        return Some(vec![format!("always prints {}", output(pass))]);
    };
    let mut wordings = match choice {
        0 => vec![
            format!("choose the top {part} first{to_print}"),
            format!("choose first{to_print}"),
            "first".into(),
        ],
        1 => vec![
            format!("then choose the next {part}{to_print}"),
            format!("choose next{to_print}"),
            format!("next{to_print}"),
            "next".into(),
        ],
        2 => vec![
            "and so on, backing up where nothing fits".into(),
            "and so on, or back up".into(),
            "and so on".into(),
        ],
        _ => return None,
    };
    let below = run.trace.passes.iter().find(|other| other.number == pass.number + 1);
    if let Some(below) = below.filter(|_| choice == 1) {
        let unchanged = format!("pass {} still prints {}", grouped(below.number), output(below));
        wordings.insert(0, format!("{}; {unchanged}", wordings[0]));
        wordings.insert(1, format!("{}; {unchanged}", wordings[2]));
    }
    Some(wordings)
}

/// `Pass 3 of 16`, or `Pass 3` if the program does not halt.
pub fn pass_status(run: &TracedRun, pass: u64) -> String {
    match run.trace.fault {
        None => format!("Pass {} of {}", grouped(pass), grouped(run.trace.pass_count)),
        Some(_) => format!("Pass {}", grouped(pass)),
    }
}

pub fn step_label(run: &TracedRun, pass: &Pass) -> String {
    format!("{} prints {}", pass_status(run, pass.number), output(&pass.printed))
}

/// The status of a moving trace's last frame.
pub fn final_status(run: &TracedRun) -> String {
    match &run.trace.fault {
        None => format!("Finished after {}", counted(run.trace.pass_count, "pass")),
        Some(fault) => format!("Stopped: {}", ending(fault)),
    }
}

fn output(numbers: &[u8]) -> String {
    if numbers.is_empty() { "nothing".into() } else { cut_short(&list(numbers), LONGEST_LIST) }
}

/// A pass's tooltip: its A, the bits that it reads, and its output.
pub fn details(pass: &Pass) -> Vec<String> {
    let octal = cut_short(&format!("{:o}", pass.registers[0]), LONGEST_REGISTER);
    let mut details =
        vec![format!("Pass {}", grouped(pass.number)), format!("A is {octal} in octal")];
    let digits = octal_digits(&pass.registers[0]);
    for (verb, read) in ["Reads", "Also reads", "Tests"].into_iter().zip(Read::ALL) {
        let bits: Vec<_> =
            run::bits(pass).rev().filter(|&bit| read.is_in(pass.reading(bit))).collect();
        for run in bits.chunk_by(|high, low| low + 1 == *high).take(3) {
            let values: String =
                run.iter().map(|&bit| run::bit(&digits, bit).to_string()).collect();
            let place = match run {
                [high, .., low] => format!("bits {high} to {low}"),
                _ => format!("bit {}", run[0]),
            };
            details.push(format!("{verb} {place}: {}", cut_short(&values, LONGEST_REGISTER)));
        }
    }
    details.push(format!("Prints {}", output(&pass.printed)));
    details
}

pub fn target(run: &TracedRun) -> String {
    cut_short(&run.target.to_string(), LONGEST_LIST)
}

/// Which A is traced, and why.
pub fn subject(run: &TracedRun) -> String {
    let a = register(&run.a);
    let goal = if run.is_quine() { "its own numbers".into() } else { target(run) };
    let why = match run.choice {
        ChoiceOfA::Answer => format!(", the smallest that makes the program print {goal}"),
        ChoiceOfA::Given => String::new(),
        ChoiceOfA::Example => ", as an example".into(),
        ChoiceOfA::NoneExists => format!(", as an example: no A makes the program print {goal}"),
        ChoiceOfA::GaveUp => format!(", as an example: the search for {goal} gave up"),
    };
    format!("Here A is {a}{why}.")
}

/// Why the run did not halt, in a few words.
pub fn ending(fault: &RunError) -> String {
    match fault {
        RunError::InvalidOperand(address) => format!("invalid operand at address {address}"),
        RunError::Endless(_) => "it never halts".into(),
        _ => "still running at the step limit".into(),
    }
}

pub fn staircase_alt(run: &TracedRun) -> String {
    let passes = counted(run.trace.pass_count, "pass");
    format!(
        "{}. A table of {passes} of a Day 17 program: each row has the register A, with the bits \
         that the pass reads marked, and what it prints. {} {}",
        heading(run),
        explanation(run),
        outcome(run),
    )
}

pub fn listing_alt(run: &TracedRun) -> String {
    let listing = run.computer.listing();
    let effects: Vec<_> = listing.iter().take(16).map(|line| line.effect.as_str()).collect();
    let more = if effects.len() < listing.len() { "; and more" } else { "" };
    let count = counted(listing.len() as u64, "instruction");
    format!("{}. A Day 17 program of {count}: {}{more}.", listing_heading(run), effects.join("; "))
}

pub fn machine_alt(run: &TracedRun) -> String {
    format!(
        "A Day 17 program running for {}: its instructions, the registers A, B and C in octal and \
         binary, and its output. {}",
        counted(run.trace.pass_count, "pass"),
        outcome(run),
    )
}

/// Sentences that say which A is traced, what the program prints, and how the run ends.
pub fn outcome(run: &TracedRun) -> String {
    let unbroken =
        run.trace.passes.iter().zip(1..).take_while(|(pass, number)| pass.number == *number);
    let printed: Vec<_> = unbroken.flat_map(|(pass, _)| pass.printed.clone()).collect();
    let is_all = run.trace.passes.len() as u64 == run.trace.pass_count;
    let prints = if is_all { "It prints" } else { "Its first passes print" };
    let fault =
        run.trace.fault.as_ref().map_or(String::new(), |_| format!(" {}.", final_status(run)));
    format!("{} {prints} {}.{fault}", subject(run), output(&printed))
}

fn register(register: &Register) -> String {
    let digits = register.to_string();
    if digits.len() <= LONGEST_REGISTER {
        return digits;
    }
    format!("{} ({})", cut_short(&digits, LONGEST_REGISTER), counted(digits.len() as u64, "digit"))
}

pub fn list(numbers: &[u8]) -> String {
    numbers.iter().map(u8::to_string).collect::<Vec<_>>().join(",")
}

/// Shortens ASCII text to `most` characters or fewer, by replacing its middle with an ellipsis.
pub fn cut_short(text: &str, most: usize) -> String {
    if text.len() <= most {
        return text.into();
    }
    // Each end keeps an odd number of characters, so that in a list the ellipsis touches digits, not commas.
    let end = ((most - 1) / 2 - 1) | 1;
    format!("{}…{}", &text[..end], &text[text.len() - end..])
}
