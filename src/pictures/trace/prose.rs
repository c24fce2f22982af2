//! The words of a trace. They claim that A can be built from the top only where the run shows it.

use octoviz_sim::computer::{Method, Register, RunError};

use super::run::{Origin, Run};
use crate::words::{counted, grouped};

/// The most characters of a register, and of a list of numbers, in a sentence.
const LONGEST_REGISTER: usize = 25;
const LONGEST_LIST: usize = 49;

const WITH_LISTING: &str =
    " Below it, the instructions are listed with the registers after each, as formulas.";

pub fn heading(run: &Run) -> &'static str {
    match run.staircase_stride() {
        Some(_) => "Why A can be built from the top down",
        None if !run.loops() => "What the program reads and prints",
        None => "What each pass reads and prints",
    }
}

pub fn moving_heading(run: &Run) -> &'static str {
    match run.origin {
        Origin::Answer(_) if run.target == *run.computer.program() => {
            "The program prints its own numbers"
        }
        _ => "The program, an instruction at a time",
    }
}

/// The paragraphs that say how to read the staircase, and what follows from it.
pub fn explanation(run: &Run) -> Vec<String> {
    let Some(stride) = run.staircase_stride() else { return vec![without_stride(run)] };
    let outputs = run.last_pass().printed.len() as u64;
    let prints = if outputs == 1 { "one number".into() } else { counted(outputs, "number") };
    let output = output_of_a_pass(run);
    let printed = if outputs == 1 { "number printed" } else { "pass" };
    let (dropped, unit, consequence) = match stride {
        3 => ("octal digit".into(), "digit", "the top digit, the one before it on the top two"),
        1 => ("bit".into(), "bit", "the top bit, the one before it on the top two"),
        _ => (
            format!("{stride} bits"),
            "few bits",
            "the top few bits, the one before it on a few more",
        ),
    };
    vec![
        format!(
            "The program loops over a number, A. Each pass prints {prints} from the marked bits, \
             and drops A’s last {dropped} for good. So the last {printed} depends only on \
             {consequence}, and so on."
        ),
        format!(
            "To print a given list, then, pick the top {unit} to get the last {output} right, and \
             work down, backing up where nothing fits. No later pick can spoil an earlier one."
        ),
    ]
}

fn without_stride(run: &Run) -> String {
    if !run.loops() {
        return "The program starts with a number, A, and makes one pass. What it prints depends on \
                no bits of A but the marked ones."
            .into();
    }
    let mut text = String::from(
        "The program loops over a number, A. Each row shows A as a pass finds it, and marks the \
         bits that the pass’s output depends on.",
    );
    if run.carries() {
        text += " The output also depends on what earlier passes left in B or C, so bits can matter \
                 after they are dropped.";
    }
    text
}

/// What to call all that one pass prints.
fn output_of_a_pass(run: &Run) -> &'static str {
    if run.last_pass().printed.len() == 1 { "number" } else { "pass" }
}

/// Remarks on the last row of the staircase and on those above it, each in a long form and a short.
pub fn remarks(run: &Run) -> Vec<[String; 2]> {
    let output = output_of_a_pass(run);
    let (top, more) = match run.staircase_stride() {
        None => return Vec::new(),
        Some(3) => ("the top digit alone decides", "the top two decide"),
        Some(1) => ("the top bit alone decides", "the top two decide"),
        Some(_) => ("these bits alone decide", "these decide"),
    };
    vec![
        [format!("{top} the last {output}"), format!("{top} this")],
        [format!("{more} the one before"), format!("{more} this")],
        ["and so on".into(), "and so on".into()],
    ]
}

/// Which A is traced, and why.
pub fn subject(run: &Run) -> String {
    let a = register(&run.a);
    let goal = match run.target == *run.computer.program() {
        true => "its own numbers".into(),
        false => cut_short(&run.target.to_string(), LONGEST_LIST),
    };
    match run.origin {
        Origin::Answer(Method::Sat) => format!(
            "Here A is {a}, the smallest that makes the program print {goal}. A SAT solver found it."
        ),
        Origin::Answer(_) => {
            format!("Here A is {a}, the smallest that makes the program print {goal}.")
        }
        Origin::Given => format!("Here A is {a}."),
        Origin::Example => format!("Here A is {a}, as an example."),
        Origin::NoneExists => {
            format!("No A makes the program print {goal}. Here A is {a}, as an example.")
        }
        Origin::GaveUp => format!(
            "The search gave up on making the program print {goal}. Here A is {a}, as an example."
        ),
    }
}

/// Why the run did not halt, if it did not.
pub fn fault(run: &Run) -> Option<String> {
    let fault = run.trace.fault.as_ref()?;
    Some(format!("The trace ends in pass {}, as {fault}.", grouped(run.trace.pass_count)))
}

/// The same in a few words, for the drawing itself.
pub fn ending(fault: &RunError) -> String {
    match fault {
        RunError::InvalidOperand(address) => format!("invalid operand at address {address}"),
        RunError::Endless(_) => "it goes on for ever".into(),
        _ => "still running at the limit of steps".into(),
    }
}

pub fn still_alt(run: &Run, has_listing: bool) -> String {
    let mut alt = format!(
        "{}. A table of {} of a Day 17 program: each row has the register A in binary, with the \
         bits that the pass reads marked, and what it prints.",
        heading(run),
        counted(run.trace.pass_count, "pass"),
    );
    if run.staircase_stride().is_some() {
        alt += " The rows get shorter, like a staircase.";
    }
    if run.staircase_stride().is_some() || run.carries() {
        alt = format!("{alt} {}", explanation(run)[0]);
    }
    format!("{alt} {}{}", outcome(run), if has_listing { WITH_LISTING } else { "" })
}

pub fn moving_alt(run: &Run, has_listing: bool) -> String {
    format!(
        "An animation of a Day 17 program running for {}. A highlight moves down its instructions, \
         the registers A, B and C change in octal and binary, and the output grows. {}{}",
        counted(run.trace.pass_count, "pass"),
        outcome(run),
        if has_listing { WITH_LISTING } else { "" },
    )
}

/// The A, what it prints, and how the run ends.
fn outcome(run: &Run) -> String {
    let unbroken =
        run.trace.passes.iter().zip(1..).take_while(|(pass, number)| pass.number == *number);
    let printed: Vec<_> = unbroken.flat_map(|(pass, _)| pass.printed.clone()).collect();
    let is_all = run.trace.passes.len() as u64 == run.trace.pass_count;
    let list = cut_short(&list(&printed), LONGEST_LIST);
    let prints = match (printed.is_empty(), is_all) {
        (true, true) => "It prints nothing.".into(),
        (true, false) => "Its first passes print nothing.".into(),
        (false, true) => format!("It prints {list}."),
        (false, false) => format!("Its first passes print {list}."),
    };
    let fault = fault(run).map(|fault| format!(" {fault}")).unwrap_or_default();
    format!("{} {prints}{fault}", subject(run))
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

/// ASCII text in `most` characters at most, with a mark in place of its middle.
pub fn cut_short(text: &str, most: usize) -> String {
    if text.len() <= most {
        return text.into();
    }
    // Each end has an odd length, so that the ends of a list are whole numbers.
    let end = ((most - 1) / 2 - 1) | 1;
    format!("{}…{}", &text[..end], &text[text.len() - end..])
}
