//! Turns the arguments of a picture's command into a request, and runs it.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use clap::{ArgMatches, FromArgMatches};
use octoviz::settings::Kind;

use super::arguments::{self, FILES, FRAMES, OUTPUT, takes_generations};
use super::console::Console;
use super::failure::usage;
use super::font;
use super::output::identity;
use super::request::{COMPARE, Files, Request, format_by_name};

pub fn run(kind: Kind, matches: &ArgMatches) -> Result<()> {
    let paths = |id| arguments::values::<PathBuf>(matches, id);
    let mut settings = arguments::settings(kind, matches)?;
    let (frames, mut compared, fonts) = (paths(FRAMES).pop(), paths(COMPARE), paths(font::KEY));

    let mut files = [paths(FILES), paths(OUTPUT)].concat();
    let (count, most) = (files.len(), if takes_generations(kind) { 3 } else { 2 });
    if count > most && compared.is_empty() {
        return Err(usage(format!(
            "found {count} arguments, expected up to {most}; `octoviz batch` renders many inputs"
        )));
    }
    // The last argument is the output. With --frames there may be none.
    let has_output = frames.is_none()
        || count == most
        || matches.contains_id(OUTPUT)
        || matches.contains_id("format")
        || files.last().is_some_and(|last| format_by_name(last).is_some());
    let output = if has_output { files.pop() } else { None };
    // A shell expands `--compare in/*.txt`, so all but the first match arrive as positional arguments.
    if !compared.is_empty() && files.len() > 1 {
        compared.append(&mut files);
    }
    if let Some(generations) = files.get(1) {
        ensure!(!matches.contains_id("generations"), usage("the generations are given twice"));
        let set = settings.set("generations", &generations.to_string_lossy());
        set.map_err(|refusal| usage(format!("the second of three arguments: {refusal}")))?;
    }
    if output.as_deref().map(identity) == frames.as_deref().map(identity) {
        return Err(usage("the output and --frames have the same name"));
    }
    if output.is_none() && settings.file().max_bytes.is_some() {
        return Err(usage("--max-bytes limits a file: name an output besides --frames"));
    }

    for path in &fonts {
        settings.look_mut().add_font(font::load(path)?.0);
    }
    let input = files.into_iter().next();
    let output = output.or(frames.clone()).expect("clap requires somewhere to write");
    let request = Request::new(settings, Files { input, compared, fonts, output, frames })?;
    request.run(&Console::from_arg_matches(matches)?)
}
