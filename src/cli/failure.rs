//! Turns an error into a message and an exit code.

use std::io;
use std::process::ExitCode;

use anyhow::Error;
use clap::error::{ContextKind, ContextValue, ErrorKind};
use octoviz::{Cause, Refusal};

use super::console::say;

const USAGE: u8 = 2;
const NO_ANSWER: u8 = 3;

pub fn usage(message: impl ToString) -> Error {
    Refusal::new(Cause::BadValue, message).into()
}

/// Prints the error and returns its exit code. A pipe that its reader has closed is not an error.
pub fn report(error: &Error) -> ExitCode {
    if error.downcast_ref().map(io::Error::kind) == Some(io::ErrorKind::BrokenPipe) {
        return ExitCode::SUCCESS;
    }
    for line in format!("error: {error:#}").lines() {
        say(line);
    }
    match error.downcast_ref::<Refusal>().map(|refusal| refusal.cause) {
        Some(Cause::BadValue | Cause::Contradiction | Cause::MissingGlyphs) => USAGE.into(),
        Some(Cause::NoAnswer) => NO_ANSWER.into(),
        _ => ExitCode::FAILURE,
    }
}

/// Prints clap's help or error. An error quotes the user's words, so its control characters are escaped.
pub fn report_usage(mut error: clap::Error) -> ExitCode {
    if !error.use_stderr() {
        error.exit();
    }
    if error.kind() == ErrorKind::UnknownArgument {
        name_owners_of_flag(&mut error);
    }
    for line in error.to_string().lines() {
        say(line);
    }
    USAGE.into()
}

/// If an unknown flag belongs to other commands, names those in place of clap's guess at a typo.
fn name_owners_of_flag(error: &mut clap::Error) {
    let flag = error.get(ContextKind::InvalidArg).map(ToString::to_string).unwrap_or_default();
    let is_flag = |arg: &clap::Arg| {
        let mut names = arg.get_long().into_iter().chain(arg.get_all_aliases().unwrap_or_default());
        names.any(|name| flag == format!("--{name}"))
    };
    let mut root = super::command();
    root.build();
    let owners = root.get_subcommands().filter(|command| command.get_arguments().any(is_flag));
    let owners: Vec<_> = owners.map(|command| format!("`{}`", command.get_name())).collect();
    if !owners.is_empty() {
        let tip = format!("{flag} is a flag of {}", owners.join(", "));
        error.remove(ContextKind::SuggestedArg);
        error.insert(ContextKind::Suggested, ContextValue::StyledStrs(vec![tip.into()]));
    }
}
