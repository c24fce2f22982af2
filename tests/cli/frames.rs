//! `--frames`: a folder of numbered PNGs.

use image::AnimationDecoder;
use image::codecs::gif::GifDecoder;

use crate::sandbox::Sandbox;

fn names(count: usize) -> Vec<String> {
    (0..count).map(|index| format!("frame-{index:04}.png")).collect()
}

#[test]
fn the_frames_are_those_of_the_file() {
    let sandbox = Sandbox::new();
    sandbox.run("animate --frames both small.txt 3 a.gif").ok();
    let report = sandbox.run("animate --json --frames new/alone small.txt 3").ok().json();
    assert_eq!(sandbox.list("new/alone"), names(4));

    let gif = GifDecoder::new(std::io::Cursor::new(sandbox.read("a.gif"))).unwrap();
    let mut bytes = 0;
    for (frame, name) in gif.into_frames().zip(names(4)) {
        let png = sandbox.read(&format!("new/alone/{name}"));
        assert_eq!(png, sandbox.read(&format!("both/{name}")));
        assert_eq!(&image::load_from_memory(&png).unwrap().to_rgba8(), frame.unwrap().buffer());
        bytes += png.len();
    }
    assert_eq!([&report["path"], &report["format"]], ["new/alone", "png"]);
    assert_eq!([&report["frames"], &report["bytes"]], [4, bytes]);
}

#[test]
fn a_shorter_run_removes_our_stale_frames_and_nothing_else() {
    let sandbox = Sandbox::new();
    sandbox.run("animate --frames out --generations 9").ok();
    sandbox.write("out/notes.txt", "mine");
    sandbox.run("animate --generations 0 out/frame-0007.png").ok();

    sandbox.run("animate --frames out --generations 2").ok();
    let expected = [names(3), vec!["frame-0007.png".into(), "notes.txt".into()]].concat();
    assert_eq!(sandbox.list("out"), expected);

    sandbox.run("animate --frames out --generations 9").failed(1, &["frame-0007.png", "move it"]);
    assert_eq!(sandbox.list("out"), expected);
}

#[test]
#[cfg(unix)]
fn a_run_that_fails_or_is_stopped_leaves_the_earlier_frames() {
    let sandbox = Sandbox::new();
    sandbox.run("animate --frames out small.txt 1").ok();
    let first = sandbox.read("out/frame-0000.png");
    sandbox.shell("ulimit -f 1; octoviz animate --frames out --random 99x99").failed(1, &["large"]);
    let stopped = sandbox.shell(
        "octoviz animate --frames out --generations 100000 --delay 500 &
        until test -e out/.octoviz-*/frame-000002.png; do kill -0 $! || exit; sleep 0.01; done
        kill $!; wait $!",
    );
    assert_eq!(stopped.code, Some(128 + 15));
    assert_eq!(sandbox.list("out"), names(2));
    assert_eq!(sandbox.read("out/frame-0000.png"), first);
}

#[test]
fn a_folder_that_cannot_be_one_is_refused() {
    let sandbox = Sandbox::new();
    sandbox.refuses("animate --frames small.txt gone.txt", 1, &["small.txt is not a folder"]);
    sandbox.refuses("animate --frames 100 a.gif", 2, &["expected a folder"]);
    sandbox.refuses("animate --frames -", 2, &["folder"]);
    sandbox.refuses("animate --frames out --max-bytes 1MB", 2, &["--max-bytes"]);
}

#[test]
fn a_copy_of_a_frame_is_never_removed() {
    let sandbox = Sandbox::new();
    sandbox.run("animate --frames out small.txt 3").ok();
    let copies = ["frame-0009.png", "frame-00003.png", "frame-3.png", "frame-+003.png"];
    for name in copies {
        sandbox.write(&format!("out/{name}"), sandbox.read("out/frame-0003.png"));
    }
    sandbox.run("animate --frames out small.txt 1").ok();
    let mut expected = [names(2), copies.map(String::from).into()].concat();
    expected.sort();
    assert_eq!(sandbox.list("out"), expected);
}

#[test]
fn an_output_with_the_name_of_a_frame_is_refused() {
    let sandbox = Sandbox::new();
    sandbox.write("out/notes.txt", "mine");
    sandbox.refuses("animate --frames out small.txt 3 out/../out/frame-0001.png", 2, &["a frame"]);
    sandbox.run("animate --frames out small.txt 3 out/frame-1.png").ok();
}
