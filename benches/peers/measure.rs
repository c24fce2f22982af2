//! Times whole processes, in turn, and keeps each one's best run.

use std::fs;
use std::path::Path;
use std::process::Command;
use std::time::Instant;

#[derive(Clone, Copy)]
pub struct Cost {
    pub ms: f64,
    pub mib: f64,
    /// The size of the file named last in the command.
    pub kb: f64,
}

impl Cost {
    pub fn faster(self, other: Self) -> Self {
        if self.ms <= other.ms { self } else { other }
    }
}

/// Runs a command under GNU time. Its arguments are split at spaces.
pub fn once(command: &str) -> Cost {
    let output = Path::new(command.rsplit(' ').next().expect("a command has words"));
    if output.extension().is_some_and(|extension| extension != "toml") {
        _ = fs::remove_file(output);
    }
    let clock = Instant::now();
    let status = Command::new("time")
        .args(["-f%M", "-o", "peak"])
        .args(command.split_whitespace())
        .status()
        .expect("GNU time is installed");
    let ms = clock.elapsed().as_secs_f64() * 1000.0;
    assert!(status.success(), "failed: {command}");
    let kib: f64 = fs::read_to_string("peak").unwrap().trim().parse().unwrap();
    Cost {
        ms,
        mib: kib / 1024.0,
        kb: output.metadata().map_or(0.0, |file| file.len() as f64 / 1000.0),
    }
}

/// The fastest run of each command. They take turns, so that background load affects all of them.
pub fn best<const N: usize>(rounds: usize, commands: [&str; N]) -> [Cost; N] {
    let rounds = (0..rounds).map(|_| commands.map(once));
    rounds
        .reduce(|so_far, round| std::array::from_fn(|place| so_far[place].faster(round[place])))
        .expect("there is a round")
}

/// Starts a Markdown table.
pub fn table(title: &str, columns: &str) {
    println!("\n{title}\n\n| {columns} |\n|---|{}", "--:|".repeat(columns.matches('|').count()));
}

/// A peer's time, and its ratio to ours.
pub fn beside(peer: Cost, ours: Cost) -> String {
    format!("{:.0} ms ({:.1}x)", peer.ms, peer.ms / ours.ms)
}
