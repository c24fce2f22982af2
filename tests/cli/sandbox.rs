//! A temporary folder to run the binary in.

use std::fs;
use std::path::PathBuf;
use std::process::{Command, Output};

use serde_json::Value;

use crate::decode::Movie;

pub const BINARY: &str = env!("CARGO_BIN_EXE_octoviz");
pub const PROJECT: &str = env!("CARGO_MANIFEST_DIR");

/// The puzzle statement's small example, which synchronises at generation 6.
pub const SMALL: &str = "11111\n19991\n19191\n19991\n11111\n";
/// Never synchronises: from generation 183, its period is 7.
pub const RESTLESS: &str = include_str!("../../examples/inputs/restless.txt");
pub const PROGRAM: &str = include_str!("../../examples/inputs/program.txt");
/// Stands for an earlier output. It is binary, since a text file is never replaced.
pub const OLD: &[u8] = b"GIF89a\0";

pub struct Sandbox(tempfile::TempDir);

pub struct Run {
    pub code: Option<i32>,
    pub stdout: Vec<u8>,
    pub stderr: String,
}

impl Sandbox {
    pub fn new() -> Self {
        let sandbox = Self(tempfile::tempdir().unwrap());
        for (name, text) in
            [("small.txt", SMALL), ("restless.txt", RESTLESS), ("program.txt", PROGRAM)]
        {
            sandbox.write(name, text);
        }
        sandbox
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), contents).unwrap();
    }

    pub fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap_or_else(|error| panic!("{name}: {error}"))
    }

    /// The names in a folder, sorted.
    pub fn list(&self, folder: &str) -> Vec<String> {
        let entries = fs::read_dir(self.path(folder)).unwrap();
        let mut names: Vec<_> =
            entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
        names.sort();
        names
    }

    /// The binary, with `arguments` split at spaces.
    pub fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(BINARY);
        command.args(arguments.split_whitespace()).current_dir(self.0.path());
        command
    }

    pub fn run(&self, arguments: &str) -> Run {
        self.command(arguments).output().unwrap().into()
    }

    /// Runs a shell script, in which `octoviz` is the binary.
    #[cfg(unix)]
    pub fn shell(&self, script: &str) -> Run {
        let script = format!("PATH=\"$(dirname \"$0\"):$PATH\"\n{script}");
        Command::new("sh")
            .args(["-c", &script, BINARY])
            .current_dir(self.0.path())
            .output()
            .unwrap()
            .into()
    }

    /// Runs a command whose last argument is its output, and decodes that.
    #[track_caller]
    pub fn render(&self, arguments: &str) -> Movie {
        self.run(arguments).ok();
        Movie::decode(&self.read(arguments.rsplit(' ').next().unwrap()))
    }

    /// Asserts that a command fails with `code`, says all of `parts`, and leaves the folder as it was.
    #[track_caller]
    pub fn refuses(&self, arguments: &str, code: i32, parts: &[&str]) {
        let before = self.list("");
        self.run(arguments).failed(code, parts);
        assert_eq!(self.list(""), before, "{arguments}");
    }
}

impl From<Output> for Run {
    fn from(Output { status, stdout, stderr }: Output) -> Self {
        Self { code: status.code(), stdout, stderr: String::from_utf8_lossy(&stderr).into() }
    }
}

impl Run {
    #[track_caller]
    pub fn ok(self) -> Self {
        assert_eq!(self.code, Some(0), "{}", self.stderr);
        self
    }

    #[track_caller]
    pub fn failed(self, code: i32, parts: &[&str]) -> Self {
        assert_eq!(self.code, Some(code), "{}", self.stderr);
        assert!(
            parts.iter().all(|part| self.stderr.contains(part)),
            "{parts:?} are not all in: {}",
            self.stderr
        );
        self
    }

    pub fn text(&self) -> &str {
        str::from_utf8(&self.stdout).unwrap()
    }

    pub fn json(&self) -> Value {
        serde_json::from_slice(&self.stdout).unwrap()
    }
}
