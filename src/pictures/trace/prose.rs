//! The words of a trace. They claim that A can be built from the top only where the run shows it.

use octoviz_sim::computer::{Method, Pass, Reading, Register, RunError};

use super::run::{ChoiceOfA, FURTHEST_ZERO, Read, TracedRun, bit_length, octal_digits};
use crate::words::{counted, grouped};

/// The most characters of a register, and of a list of numbers, in a sentence.
const LONGEST_REGISTER: usize = 25;
const LONGEST_LIST: usize = 49;

/// The most lines of a formula in a caption.
const LONGEST_FORMULA: usize = 6;

/// The label at the foot of the outputs, from its longest wording to its shortest.
pub const MATCHED_FROM_THE_LAST: [&str; 3] = [
    "so the outputs are matched from the last to the first",
    "outputs are matched from the last",
    "match from the last",
];

/// What each pass drops, and what the last pass has left.
fn dropped_part(stride: usize) -> String {
    match stride {
        3 => "digit".into(),
        1 => "bit".into(),
        _ => format!("{stride} bits"),
    }
}

pub fn heading(run: &TracedRun) -> String {
    match run.staircase_stride().map(dropped_part) {
        Some(part) => format!("The last pass sees only the top {part}, so A is built from the top"),
        None if !run.loops() => "What the program reads and prints".into(),
        None => "What each pass reads and prints".into(),
    }
}

pub fn machine_heading(run: &TracedRun) -> &'static str {
    match run.prints_target() && run.is_quine() {
        true => "The program prints its own numbers",
        false => "The program, an instruction at a time",
    }
}

pub fn listing_heading(run: &TracedRun) -> String {
    match run.trace.stride.map(dropped_part) {
        Some(part) => format!("Each pass prints, and drops A’s last {part}"),
        None => "What each instruction does".into(),
    }
}

pub fn answer_heading(run: &TracedRun, is_hidden: bool) -> String {
    let goal = if run.is_quine() { "the program" } else { "the goal" };
    let a = register(&run.a);
    match run.choice {
        _ if is_hidden => format!("Which A prints {goal}?"),
        ChoiceOfA::Answer(_) => format!("The smallest A that prints {goal} is {a}"),
        ChoiceOfA::NoneExists => format!("No A prints {goal}; {a} is an example"),
        _ if run.prints_target() => format!("A = {a} prints {goal}"),
        _ => format!("A = {a} does not print {goal}"),
    }
}

/// The staircase's caption.
pub fn caption(run: &TracedRun) -> Vec<String> {
    let mut paragraphs = explanation(run);
    paragraphs.push(subject(run));
    paragraphs.extend(fault(run));
    paragraphs.extend(formula(run));
    paragraphs
}

pub fn formula(run: &TracedRun) -> Option<String> {
    let lines = run.computer.formula()?.lines();
    let is_readable = (1..=LONGEST_FORMULA).contains(&lines.len());
    is_readable
        .then(|| format!("One pass is {}, where ^ is xor and >> drops low bits.", lines.join("; ")))
}

/// The paragraphs that say how to read the staircase, and what follows from it.
fn explanation(run: &TracedRun) -> Vec<String> {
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

fn without_stride(run: &TracedRun) -> String {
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
fn output_of_a_pass(run: &TracedRun) -> &'static str {
    if run.last_pass().printed.len() == 1 { "number" } else { "pass" }
}

// Each label below comes in several wordings, from the longest to the shortest.

/// The label over the outputs, if they are the goal.
pub fn goal(run: &TracedRun) -> Vec<String> {
    let goals = match run.is_quine() {
        _ if !run.prints_target() => return Vec::new(),
        true => [
            "print the program’s own numbers".into(),
            "print its own code".into(),
            "print itself".into(),
        ],
        false => [format!("print {}", target(run)), "print this list".into(), "this list".into()],
    };
    goals.map(|goal| format!("goal: {goal}")).into()
}

/// The label over A.
pub fn order(run: &TracedRun, has_bits: bool) -> Vec<String> {
    let name = if has_bits { "A in octal and binary" } else { "A" };
    match run.staircase_stride() {
        None => vec![name.into(), "A".into()],
        Some(stride) => {
            let parts = if stride == 3 { "digits" } else { "bits" };
            vec![
                format!("{name}: its {parts} are chosen in this order"),
                format!("A’s {parts} are chosen in this order"),
                format!("{parts} chosen in this order"),
                "order of choice".into(),
            ]
        }
    }
}

pub fn what_a_pass_does(run: &TracedRun) -> String {
    let part = dropped_part(run.staircase_stride().unwrap_or(3));
    format!("each pass prints, then drops the last {part}")
}

/// The label beside one of the last rows of the staircase.
pub fn remark(run: &TracedRun, pass: &Pass, from_the_last: u64) -> Option<Vec<String>> {
    let part = dropped_part(run.staircase_stride()?);
    let this = if part.ends_with('s') { format!("these {part}") } else { format!("this {part}") };
    // A pass that drops its digit unread prints the same whatever is chosen.
    let to_print = match pass.reading(0) == Reading::default() {
        true => String::new(),
        false => format!(", to print {}", cut_short(&list(&pass.printed), 9)),
    };
    Some(match from_the_last {
        0 => vec![
            format!("the last pass sees nothing else: choose {this} first{to_print}"),
            format!("choose {this} first{to_print}"),
            format!("choose first{to_print}"),
            "first".into(),
        ],
        1 => vec![
            format!("then choose {this}{to_print}: it cannot change the row below"),
            format!("then this{to_print}, which spoils nothing below"),
            format!("then {this}{to_print}"),
            format!("then this{to_print}"),
            "second".into(),
        ],
        2 => vec![
            "and so on, backing up where nothing fits".into(),
            "and so on, or back up".into(),
            "and so on".into(),
        ],
        _ => return None,
    })
}

/// What pointing at a pass says: its A, the bits that it reads, and its output.
pub fn details(pass: &Pass) -> Vec<String> {
    let a = &pass.registers[0];
    let octal = cut_short(&format!("{a:o}"), LONGEST_REGISTER);
    let mut details =
        vec![format!("Pass {}", grouped(pass.number)), format!("A is {octal} in octal")];
    let digits = octal_digits(a);
    let value =
        |&bit: &u64| digits.get(bit as usize / 3).map_or(0, |digit| (digit >> (bit % 3)) & 1);
    for (verb, read) in ["Reads", "Also reads", "Tests"].into_iter().zip(Read::ALL) {
        let bits: Vec<_> = (0..bit_length(a) + FURTHEST_ZERO)
            .rev()
            .filter(|&bit| read.is_in(pass.reading(bit)))
            .collect();
        for run in bits.chunk_by(|high, low| low + 1 == *high).take(3) {
            let values: String = run.iter().map(|bit| value(bit).to_string()).collect();
            let place = match run {
                [high, .., low] => format!("bits {high} to {low}"),
                _ => format!("bit {}", run[0]),
            };
            details.push(format!("{verb} {place}: {}", cut_short(&values, LONGEST_REGISTER)));
        }
    }
    details.push(match &pass.printed[..] {
        [] => "Prints nothing".into(),
        printed => format!("Prints {}", cut_short(&list(printed), LONGEST_LIST)),
    });
    details
}

pub fn target(run: &TracedRun) -> String {
    cut_short(&run.target.to_string(), LONGEST_LIST)
}

/// Which A is traced, and why.
pub fn subject(run: &TracedRun) -> String {
    let a = register(&run.a);
    let goal = if run.is_quine() { "its own numbers".into() } else { target(run) };
    match run.choice {
        ChoiceOfA::Answer(Method::Sat) => format!(
            "Here A is {a}, the smallest that makes the program print {goal}. A SAT solver found it."
        ),
        ChoiceOfA::Answer(_) => {
            format!("Here A is {a}, the smallest that makes the program print {goal}.")
        }
        ChoiceOfA::Given => format!("Here A is {a}."),
        ChoiceOfA::Example => format!("Here A is {a}, as an example."),
        ChoiceOfA::NoneExists => {
            format!("No A makes the program print {goal}. Here A is {a}, as an example.")
        }
        ChoiceOfA::GaveUp => format!(
            "The search gave up on making the program print {goal}. Here A is {a}, as an example."
        ),
    }
}

/// Why the run did not halt, if it did not.
fn fault(run: &TracedRun) -> Option<String> {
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

pub fn staircase_alt(run: &TracedRun) -> String {
    let mut alt = format!(
        "{}. A table of {} of a Day 17 program: each row has the register A, with the \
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
    format!("{alt} {}", outcome(run))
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
        "An animation of a Day 17 program running for {}. A highlight moves down its instructions, \
         the registers A, B and C change in octal and binary, and the output grows. {}",
        counted(run.trace.pass_count, "pass"),
        outcome(run),
    )
}

/// The A, what it prints, and how the run ends.
pub fn outcome(run: &TracedRun) -> String {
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
