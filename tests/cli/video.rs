//! What is handed to ffmpeg, and what becomes of its failures. A script stands in for it here, and
//! `.ci/video.py` tries the real one.

use std::fs;
use std::os::unix::process::ExitStatusExt;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Duration;

use crate::files::send;
use crate::sandbox::{OLD, Run, Sandbox};

/// Keeps what it is sent, and writes a few bytes.
const WORKS: &str = "cat > pixels; printf video > \"$output\"";

/// A sandbox whose ffmpeg notes its arguments, and then runs `script`.
fn with_ffmpeg(script: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    let start = "#!/bin/sh\nprintf '%s\\n' \"$@\" > arguments\nfor output; do :; done";
    sandbox.write("script", format!("{start}\n{script}\n"));
    sandbox.write("out/a.mp4", OLD);
    // A file that this process wrote may still be open in another test's child, and then cannot run.
    sandbox.shell("mkdir bin; cp script bin/ffmpeg; chmod +x bin/ffmpeg").ok();
    sandbox
}

fn command(sandbox: &Sandbox, arguments: &str) -> Command {
    let path = format!("{}:{}", sandbox.path("bin").display(), std::env::var("PATH").unwrap());
    let mut command = sandbox.command(arguments);
    command.env("PATH", path);
    command
}

fn run(sandbox: &Sandbox, arguments: &str) -> Run {
    command(sandbox, arguments).output().unwrap().into()
}

fn argument(sandbox: &Sandbox, option: &str) -> String {
    let arguments = String::from_utf8(sandbox.read("arguments")).unwrap();
    arguments.lines().skip_while(|&line| line != option).nth(1).unwrap().into()
}

#[track_caller]
fn assert_untouched(sandbox: &Sandbox) {
    assert_eq!(sandbox.list("out"), ["a.mp4"]);
    assert_eq!(sandbox.read("out/a.mp4"), OLD);
}

#[test]
fn ffmpeg_gets_padded_frames_and_the_hold_as_repeats() {
    let sandbox = with_ffmpeg(WORKS);
    let picture = "animate --json --scale 3 --delay 50 --hold 200 small.txt 2";
    let report = run(&sandbox, &format!("{picture} out/a.mp4")).ok().json();
    assert_eq!(sandbox.read("out/a.mp4"), b"video");
    assert_eq!([&report["width"], &report["height"], &report["bytes"]], [16, 16, 5]);
    assert_eq!(argument(&sandbox, "-video_size"), "16x16");
    assert_eq!(argument(&sandbox, "-framerate"), "1000/50");
    let comment = argument(&sandbox, "-metadata");
    assert_eq!(comment.strip_prefix("comment="), report["alt"].as_str());

    sandbox.run(&format!("{picture} a.gif")).ok();
    let gif = image::codecs::gif::GifDecoder::new(std::io::Cursor::new(sandbox.read("a.gif")));
    let frames = image::AnimationDecoder::into_frames(gif.unwrap()).collect_frames().unwrap();
    let mut expected = Vec::new();
    for index in [0, 1, 2, 2, 2, 2] {
        for pixel in 0..16 * 16 {
            let (x, y) = ((pixel % 16).min(14), (pixel / 16).min(14));
            let grey = f32::from(frames[index].buffer().get_pixel(x, y)[0]);
            expected.push((16.0 + grey * 219.0 / 255.0).round() as u8);
        }
        expected.extend([128; 2 * 8 * 8]);
    }
    assert!(!argument(&sandbox, "-y").starts_with("/proc"));
    assert_eq!(argument(&sandbox, "-colorspace"), "bt709");
    assert!(sandbox.read("pixels") == expected);
}

#[test]
fn a_video_can_go_to_stdout() {
    let sandbox = with_ffmpeg(WORKS);
    assert_eq!(run(&sandbox, "animate --format mp4 small.txt 2 -").ok().text(), "video");
}

#[test]
fn without_ffmpeg_only_a_video_is_refused() {
    let sandbox = Sandbox::new();
    let run = |arguments| Run::from(sandbox.command(arguments).env("PATH", "").output().unwrap());
    run("animate small.txt 2 a.mp4").failed(1, &["ffmpeg", "apt install", "brew install"]);
    run("animate small.txt 2 a.gif").ok();
}

#[test]
fn a_failure_of_ffmpeg_is_told_and_leaves_the_old_file() {
    for (script, reason) in [
        ("echo \"Unknown encoder 'libx264'\" >&2; exit 1", "without libx264"),
        ("echo \"Unrecognized option 'x264-params'.\" >&2; exit 1", "apt install"),
        (&format!("{WORKS}; echo 'No space' >&2; exit 1"), "No space"),
        ("yes chatter | head -n 20000 >&2; kill -KILL $$", "SIGKILL"),
        ("printf part > \"$output\"", "before it had read every frame"),
        ("cat > /dev/null", "wrote nothing"),
    ] {
        let sandbox = with_ffmpeg(script);
        run(&sandbox, "animate --generations 20 out/a.mp4").failed(1, &["out/a.mp4", reason]);
        assert_untouched(&sandbox);
    }
}

#[test]
fn quality_gives_way_to_max_bytes() {
    let sandbox = with_ffmpeg(
        "cat > /dev/null; crf=$(sed -n '/^-crf$/{n;p;}' arguments)
        head -c $((60000 - 1000 * ${crf%.*})) /dev/zero > \"$output\"",
    );
    let request = "animate --scale 2 small.txt 2 out/a.mp4 --max-bytes";
    run(&sandbox, &format!("{request} 8kB")).failed(1, &["lowest quality", "9.00 kB"]);
    assert_untouched(&sandbox);
    let fitted = run(&sandbox, &format!("{request} 20kB")).ok();
    assert!((15_000..=20_000).contains(&sandbox.read("out/a.mp4").len()));
    assert!(fitted.stderr.contains("blurred"), "{}", fitted.stderr);
}

#[test]
fn a_signal_stops_ffmpeg_and_leaves_the_old_file() {
    assert_ends_by_signal("printf part > \"$output\"");
}

/// This ffmpeg turns its output into a full folder, so the handler is slow to clean up. That gives the main
/// thread time to notice that ffmpeg has died.
#[test]
fn a_signal_is_not_reported_as_a_failure_of_ffmpeg() {
    assert_ends_by_signal(
        "rm \"$output\"; mkdir \"$output\"; (cd \"$output\" && touch $(seq 2000))",
    );
}

/// Sends SIGTERM once ffmpeg has run `script`, and checks that neither ffmpeg nor its output is left.
fn assert_ends_by_signal(script: &str) {
    let sandbox = with_ffmpeg(&format!("{script}; echo $$ > new; mv new pid; exec sleep 60"));
    let mut child = command(&sandbox, "animate out/a.mp4").stderr(Stdio::null()).spawn().unwrap();
    while !sandbox.path("pid").exists() {
        assert!(child.try_wait().unwrap().is_none(), "it ended by itself");
        std::thread::sleep(Duration::from_millis(5));
    }
    send("TERM", &child);
    assert_eq!(child.wait().unwrap().signal(), Some(15));
    assert_untouched(&sandbox);
    let pid = fs::read_to_string(sandbox.path("pid")).unwrap();
    assert!(!Path::new("/proc").join(pid.trim()).exists());
}
