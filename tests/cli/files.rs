//! However a run ends, the previous output is whole and no litter remains.

use std::fs;
use std::os::unix::fs::{PermissionsExt, symlink};
use std::os::unix::process::ExitStatusExt;
use std::process::{Command, Stdio};
use std::time::Duration;

use crate::sandbox::Sandbox;

/// Takes minutes, unless it is stopped.
const LONG: &str = "--random 300x300 --scale 1 --optimize --generations 100000";

#[test]
fn a_write_that_fails_midway_leaves_the_old_file() {
    let sandbox = Sandbox::new();
    for command in [
        "animate out/a.gif",
        "animate out/a.png",
        "animate out/a.webp",
        "tree out/a.svg",
        "tree out/a.png",
    ] {
        let name = command.split(' ').nth(1).unwrap();
        sandbox.write(name, "precious");
        sandbox
            .shell(&format!("ulimit -f 20; octoviz {command}"))
            .failed(1, &[&format!("cannot write {name}"), "too large"]);
        assert_eq!((sandbox.read(name), sandbox.list("out").len()), (b"precious".into(), 1));
        fs::remove_file(sandbox.path(name)).unwrap();
    }
}

#[test]
fn a_full_disk_is_named() {
    let sandbox = Sandbox::new();
    for command in [
        "animate --format gif",
        "animate --generations 0 --format png",
        "animate --format webp",
        "tree --format svg",
    ] {
        sandbox.refuses(
            &format!("{command} /dev/full"),
            1,
            &["cannot write /dev/full", "No space left"],
        );
        sandbox.shell(&format!("octoviz {command} - > /dev/full")).failed(1, &["No space left"]);
    }
    sandbox.shell("octoviz part1 small.txt > /dev/full").failed(1, &["No space left"]);
}

#[test]
fn an_interrupted_render_or_batch_leaves_the_old_file() {
    let sandbox = Sandbox::new();
    sandbox.write("out/a.gif", "precious");
    let job = "[[animate]]\nrandom = '300x300'\nscale = 1\noptimize = true\ngenerations = 100000\nseed = [1, 2, 3]\noutput = 'out/{seed}.gif'";
    sandbox.write("long.toml", job);
    for (command, signal) in [
        (format!("animate {LONG} out/a.gif"), 2),
        (format!("animate {LONG} out/a.gif"), 9),
        ("batch long.toml".into(), 15),
    ] {
        let mut child = sandbox.command(&command).stderr(Stdio::null()).spawn().unwrap();
        let open_files = format!("/proc/{}/fd", child.id());
        let is_output = |file: fs::DirEntry| {
            fs::read_link(file.path())
                .is_ok_and(|path| path.parent().is_some_and(|folder| folder.ends_with("out")))
        };
        while !fs::read_dir(&open_files).unwrap().flatten().any(is_output) {
            assert!(child.try_wait().unwrap().is_none(), "{command} ended by itself");
            std::thread::sleep(Duration::from_millis(5));
        }
        Command::new("sh")
            .args(["-c", &format!("kill -{signal} {}", child.id())])
            .status()
            .unwrap();
        assert_eq!(child.wait().unwrap().signal(), Some(signal));
        assert_eq!(
            (sandbox.list("out"), sandbox.read("out/a.gif")),
            (vec!["a.gif".into()], b"precious".into())
        );
    }
}

#[test]
fn a_closed_pipe_ends_the_run_quietly() {
    for command in [
        "animate -q --generations 9000000 -",
        "animate -q --generations 9000000 --format png -",
        "tree -q -",
    ] {
        let run = Sandbox::new()
            .shell(&format!("{{ octoviz {command}; echo \"exit $?\" >&2; }} | head -c 10"));
        assert_eq!((run.stdout.len(), run.stderr.as_str()), (10, "exit 0\n"), "{command}");
    }
}

#[test]
fn an_endless_stdin_is_refused() {
    Sandbox::new().shell("yes 123 | octoviz part1 -").failed(1, &["stdin", "64 MiB"]);
}

#[test]
fn symlinks_and_pipes_are_written_through_and_permissions_kept() {
    let sandbox = Sandbox::new();
    let expected = sandbox.run("animate small.txt 3 -").ok().stdout;
    let mode = |name| fs::metadata(sandbox.path(name)).unwrap().permissions().mode() & 0o777;
    sandbox.write("real/kept.gif", "old");
    fs::set_permissions(sandbox.path("real/kept.gif"), fs::Permissions::from_mode(0o640)).unwrap();
    for name in ["kept.gif", "new.gif"] {
        symlink(format!("real/{name}"), sandbox.path(name)).unwrap();
        sandbox.shell(&format!("umask 022; octoviz animate small.txt 3 {name}")).ok();
        assert!(
            sandbox.path(name).is_symlink() && sandbox.read(&format!("real/{name}")) == expected
        );
    }
    assert_eq!((mode("real/kept.gif"), mode("real/new.gif")), (0o640, 0o644));

    assert!(sandbox.shell("mkfifo pipe.gif; octoviz animate small.txt 3 pipe.gif & cat pipe.gif; test -p pipe.gif").ok().stdout == expected);
    sandbox
        .shell("printf head > log; octoviz animate --format gif small.txt 3 /dev/stdout >> log")
        .ok();
    assert!(sandbox.read("log") == [b"head", &expected[..]].concat());
}
