//! No manifest makes a dry run panic. That reaches the parser of every flag's value too.
#![no_main]

#[path = "../../src/cli/mod.rs"]
#[allow(dead_code, reason = "only the dry run is used")]
mod cli;

use clap::Parser;
use libfuzzer_sys::fuzz_target;

/// Pieces that a byte picks, so that most inputs get past the TOML parser.
const KEYS: &str = "input output generations start every waves random seed preset scale theme colors style caption \
    delay fps hold plays format max-bytes program target show depth from title width labels";

fuzz_target!(|input: (bool, Vec<(u8, bool, &str)>, &str)| {
    let (tree, settings, rest) = input;
    let mut text = format!("[[{}]]\n", if tree { "tree" } else { "animate" });
    for &(key, quoted, value) in &settings {
        let (key, quote) =
            (KEYS.split(' ').cycle().nth(key.into()).unwrap(), if quoted { "'" } else { "" });
        text += &format!("{key} = {quote}{value}{quote}\n");
    }
    if !text.contains("\noutput") {
        text += "output = 'a.gif'\n";
    }
    text += rest;
    // Globs must stay in the empty folder.
    if text.contains(['/', '\\']) || text.contains("..") {
        return;
    }
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("fuzz.toml");
    std::fs::write(&path, text).unwrap();
    _ = cli::Cli::parse_from(["octoviz", "batch", "--dry-run", path.to_str().unwrap()]).run();
});
