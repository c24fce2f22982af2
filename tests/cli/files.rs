//! However a run ends, the previous output is whole. Also links, pipes and permissions, on Linux.

use std::fs;
use std::io::Read;
use std::os::unix::fs::{MetadataExt, PermissionsExt, symlink};
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use crate::sandbox::{OLD, Run, SMALL, Sandbox};

const NOBODY: u32 = 65_534;

/// Writes gigabytes, unless it is stopped. At this delay it cannot strobe, so planning it is quick.
const LONG: &str = "--random 300x300 --scale 1 --generations 100000 --delay 500";

pub fn send(signal: impl std::fmt::Display, child: &Child) {
    Command::new("sh").args(["-c", &format!("kill -{signal} {}", child.id())]).status().unwrap();
}

/// Whether a temporary file in `out` has bytes. An empty one may be only the check that the folder is writable.
fn is_writing(sandbox: &Sandbox) -> bool {
    sandbox.list("out").iter().any(|name| {
        name.starts_with(".octoviz-")
            && fs::metadata(sandbox.path("out").join(name)).is_ok_and(|file| file.len() > 0)
    })
}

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
        sandbox.write(name, OLD);
        sandbox
            .shell(&format!("ulimit -f 20; octoviz {command}"))
            .failed(1, &[&format!("cannot write {name}"), "too large"]);
        assert_eq!((sandbox.read(name), sandbox.list("out").len()), (OLD.into(), 1));
        fs::remove_file(sandbox.path(name)).unwrap();
    }
}

#[test]
fn a_full_disk_is_named() {
    let sandbox = Sandbox::new();
    for command in [
        "animate --format gif",
        "animate --generations 0 --format png",
        "animate --generations 9 --format webp",
        "tree --depth 2 --format svg",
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

/// It does not send SIGINT, which is ignored if a script runs the tests in the background.
#[test]
fn an_interrupted_render_or_batch_leaves_the_old_file() {
    let sandbox = Sandbox::new();
    sandbox.write("out/a.gif", OLD);
    let job = "[[animate]]\nrandom = '300x300'\nscale = 1\ngenerations = 100000\ndelay = 500\nseed = [1, 2, 3]\noutput = 'out/{seed}.gif'";
    sandbox.write("long.toml", job);
    for (command, signal) in [
        (format!("animate {LONG} out/a.gif"), 15),
        ("batch long.toml".into(), 15),
        (format!("animate {LONG} out/a.gif"), 9),
    ] {
        let mut child = sandbox.command(&command).stderr(Stdio::null()).spawn().unwrap();
        while !is_writing(&sandbox) {
            assert!(child.try_wait().unwrap().is_none(), "{command} ended by itself");
            std::thread::sleep(Duration::from_millis(5));
        }
        send(signal, &child);
        assert_eq!(child.wait().unwrap().signal(), Some(signal));
        assert_eq!(sandbox.read("out/a.gif"), OLD);
        // SIGKILL cannot be caught, so it leaves the temporary file.
        assert_eq!(sandbox.list("out").len(), if signal == 9 { 2 } else { 1 });
    }
}

#[test]
fn a_signal_that_the_parent_ignores_stays_ignored() {
    let sandbox = Sandbox::new();
    let stopped = sandbox.shell(&format!(
        "mkdir out; trap '' HUP; octoviz animate {LONG} out/a.gif &
        until test -s out/.octoviz-*; do kill -0 $! || exit; sleep 0.01; done
        kill -HUP $!; sleep 0.1; kill -TERM $!; wait $!"
    ));
    assert_eq!((stopped.code, sandbox.list("out").len()), (Some(128 + 15), 0));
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
    sandbox.write("real/kept.gif", OLD);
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

#[test]
fn an_input_is_safe_under_any_name() {
    let sandbox = Sandbox::new();
    sandbox.write("notes.txt", "no puzzle");
    sandbox.write("day11", SMALL);
    sandbox
        .shell(
            "ln -s small.txt soft.gif; ln -s soft.gif chain.gif; ln -s day11 bare.gif
            ln -s notes.txt notes.gif; ln program.txt hard.png; ln -s . here",
        )
        .ok();
    for (command, reason) in [
        ("animate soft.gif", "soft.gif is a text file"),
        ("animate chain.gif", "chain.gif is a text file"),
        ("animate bare.gif", "did not write"),
        ("animate notes.gif", "did not write"),
        ("tree hard.png", "did not write"),
        ("tree program.txt hard.png", "did not write"),
        ("animate small.txt here/chain.gif", "also the input"),
        ("animate small.txt - >> small.txt", "also the input"),
        ("animate --format gif day11 /dev/stdout >> day11", "also the input"),
    ] {
        sandbox.shell(&format!("octoviz {command}")).failed(2, &[reason]);
    }
    assert_eq!(sandbox.read("small.txt"), SMALL.as_bytes());
    assert_eq!(sandbox.read("day11"), SMALL.as_bytes());

    // A picture that a backup has linked is still only a picture.
    sandbox.shell("octoviz tree --listing a.svg && ln a.svg kept.svg && octoviz tree a.svg").ok();
}

#[test]
fn json_shares_stdout_with_no_picture() {
    let sandbox = Sandbox::new();
    symlink("/dev/stdout", sandbox.path("link.gif")).unwrap();
    for output in ["-", "/dev/stdout", "/dev/fd/1", "link.gif", "/dev/fd/3 3>&1", "a.gif > a.gif"] {
        let run = sandbox.shell(&format!("octoviz animate --json --format gif {output}"));
        assert!(run.failed(2, &["--json", "stdout"]).stdout.is_empty(), "{output}");
    }
    sandbox.shell("octoviz animate --json --format gif small.txt 1 /dev/null > /dev/null").ok();
}

/// Runs the binary as a user whom permissions bind.
fn run_unprivileged(sandbox: &Sandbox, arguments: &str) -> Run {
    // The build folder may be closed to that user.
    sandbox.shell("chmod 755 .; test -e octoviz || cp \"$0\" octoviz").ok();
    let mut command = Command::new(sandbox.path("octoviz"));
    command.args(arguments.split(' ')).current_dir(sandbox.path(""));
    if is_root(sandbox) {
        command.uid(NOBODY).gid(NOBODY);
    }
    command.output().unwrap().into()
}

fn is_root(sandbox: &Sandbox) -> bool {
    fs::metadata(sandbox.path("small.txt")).unwrap().uid() == 0
}

/// The input is missing, so each refusal comes before anything is read or planned.
#[test]
fn what_cannot_be_written_is_refused_first() {
    let sandbox = Sandbox::new();
    sandbox.write("closed/a.gif", OLD);
    sandbox.write("open/locked.gif", OLD);
    sandbox.shell("mkdir open/folder.gif; chmod 666 closed/a.gif; chmod 444 open/locked.gif").ok();
    sandbox.shell("chmod 555 closed; chmod 777 open").ok();
    for (output, reason) in [
        ("closed/a.gif", "the folder closed"),
        ("closed/new.gif", "the folder closed"),
        ("open/locked.gif", "read-only"),
        ("open/folder.gif", "is a folder"),
        ("open/new.gif/", "is a folder"),
    ] {
        run_unprivileged(&sandbox, &format!("animate gone.txt {output}")).failed(1, &[reason]);
    }
    sandbox.shell("chmod 755 closed").ok();
}

#[test]
#[ignore = "only root can make another user's file: run it as root, with --ignored"]
fn another_users_file_is_replaced_only_if_it_is_writable() {
    let sandbox = Sandbox::new();
    assert!(is_root(&sandbox), "this test must run as root");
    sandbox.write("out/private.gif", OLD);
    sandbox.write("out/shared.gif", OLD);
    sandbox.shell("chmod 777 out; chmod 644 out/private.gif; chmod 666 out/shared.gif").ok();

    run_unprivileged(&sandbox, "animate small.txt 3 out/shared.gif").ok();
    assert_eq!(sandbox.read("out/shared.gif"), sandbox.run("animate small.txt 3 -").ok().stdout);
    run_unprivileged(&sandbox, "animate out/private.gif").failed(1, &["may not write"]);
    assert_eq!(sandbox.read("out/private.gif"), OLD);
}

/// Tiny jobs spend much of their time putting files in place, so some signals land just then.
#[test]
fn a_signal_leaves_nothing_between_two_files_of_a_batch() {
    let sandbox = Sandbox::new();
    let seeds: Vec<u32> = (0..30).collect();
    let job = "[[animate]]\nrandom = '1x1'\nscale = 1\ngenerations = 0\noutput = 'out/{seed}.gif'";
    sandbox.write("tiny.toml", format!("{job}\nseed = {seeds:?}"));
    sandbox.run("batch tiny.toml").ok();
    for _ in 0..10 {
        let mut child = sandbox.command("batch tiny.toml").stderr(Stdio::piped()).spawn().unwrap();
        child.stderr.as_mut().unwrap().read_exact(&mut [0]).unwrap();
        send("TERM", &child);
        child.wait().unwrap();
        assert_eq!(sandbox.list("out").len(), seeds.len());
    }
}
