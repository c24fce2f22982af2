//! No manifest makes a dry run panic. That reaches the parser of every setting's value too.
#![no_main]

#[path = "../../src/cli/mod.rs"]
#[allow(dead_code, unused_imports, reason = "only the dry run is used")]
mod cli;

use libfuzzer_sys::fuzz_target;
use octoviz::settings::Kind;

/// A dry run plans each job, so the searches are kept short.
const LIMITS: [&str; 2] = ["max-generations", "max-candidates"];

/// Which key, whether it is a default for all, whether its value is quoted, and that value. A byte
/// picks the key, so that most inputs get past the TOML parser.
type Line<'a> = (u8, bool, bool, &'a str);

fuzz_target!(|input: (u8, Vec<Line<'_>>, &str)| {
    let (kind, settings, rest) = input;
    let kind = Kind::ALL[usize::from(kind) % Kind::ALL.len()];
    let mut names: Vec<_> = kind.keys().into_iter().map(|key| key.name).collect();
    names.extend(["input", "output", "frames"].map(String::from));

    let mut for_kind = format!("[defaults.{kind}]\n");
    for limit in names.iter().filter(|name| LIMITS.contains(&name.as_str())) {
        for_kind += &format!("{limit} = 200\n");
    }
    let mut for_all = String::from("[defaults]\n");
    let mut table = format!("[[{kind}]]\n");
    for (key, is_for_all, is_quoted, value) in settings {
        let name = &names[usize::from(key) % names.len()];
        let quote = if is_quoted { "'" } else { "" };
        let place = if is_for_all { &mut for_all } else { &mut table };
        *place += &format!("{name} = {quote}{value}{quote}\n");
    }
    if !table.contains("\noutput") {
        table += "output = 'a.png'\n";
    }
    let text = for_all + &for_kind + &table + rest;
    // Paths must stay in the empty folder.
    if text.contains(['/', '\\', '~']) || text.contains("..") {
        return;
    }

    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("fuzz.toml");
    std::fs::write(&path, text).unwrap();
    let arguments = ["octoviz", "batch", "--dry-run", path.to_str().unwrap()];
    _ = cli::run(&cli::command().get_matches_from(arguments));
});
