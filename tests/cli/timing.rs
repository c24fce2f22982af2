//! Which generations are shown, and for how long.

use octoviz::sim::cavern::Cavern;

use crate::animate::{assert_shows, generations};
use crate::sandbox::{RESTLESS, SMALL, Sandbox};

fn life(grid: &str) -> impl Iterator<Item = Cavern> {
    generations(grid.parse().unwrap())
}

#[test]
fn start_and_every_pick_generations_also_once_frames_are_reused() {
    let sandbox = Sandbox::new();
    for every in [1, 3, 7] {
        let movie = sandbox.render(&format!(
            "animate --scale 1 --start 5 --every {every} restless.txt 3001 out.gif"
        ));
        assert_shows(&movie, life(RESTLESS).skip(5).take(3002).step_by(every), 1);
    }
    let far = sandbox.render("animate --start 1000000000000006 small.txt 1 out.gif");
    assert_shows(&far, life(SMALL).skip(6).take(2), 8);
}

#[test]
fn sync_runs_two_flashes_past_the_first_or_says_there_is_none() {
    let sandbox = Sandbox::new();
    assert_shows(&sandbox.render("animate small.txt sync out.gif"), life(SMALL).take(27), 8);
    sandbox.refuses(
        "animate restless.txt sync new.gif",
        3,
        &["never synchronises", "183", "every 7", "--generations cycle"],
    );
    sandbox.refuses(
        "animate --generations sync --max-generations 99 new.gif",
        1,
        &["gave up after 99", "--max-generations"],
    );
    assert_eq!(sandbox.render("animate restless.txt auto out.gif").frames.len(), 301);
}

#[test]
fn cycle_is_one_period_without_a_seam() {
    let sandbox = Sandbox::new();
    assert_shows(
        &sandbox.render("animate restless.txt cycle out.gif"),
        life(RESTLESS).skip(183).take(7),
        8,
    );
    assert_shows(
        &sandbox.render("animate --every 2 small.txt cycle out.gif"),
        life(SMALL).skip(6).take(10).step_by(2),
        8,
    );
    sandbox.refuses("animate --every 2 restless.txt cycle new.gif", 2, &["period is 7", "seam"]);

    let mut open = sandbox.render("animate --waves --start 183 restless.txt 7 out.png").frames;
    assert!(open.pop().unwrap() == open[0]);
    assert!(sandbox.render("animate --waves restless.txt cycle out.png").frames == open);
}

#[test]
fn waves_give_each_wave_a_frame() {
    let frames_after = |cavern: Cavern| {
        let mut waves = cavern.waves();
        waves.next();
        let first = waves.cavern().clone();
        std::iter::once(first)
            .chain(std::iter::from_fn(move || waves.next().map(|_| waves.cavern().clone())))
    };
    let expected = life(RESTLESS).take(1).chain(life(RESTLESS).take(400).flat_map(frames_after));
    assert_shows(
        &Sandbox::new().render("animate --waves --scale 1 restless.txt 400 out.apng"),
        expected,
        1,
    );
}

#[test]
fn delay_hold_and_plays_mean_the_same_in_every_format() {
    let sandbox = Sandbox::new();
    for format in ["gif", "png", "webp"] {
        for plays in [1, 2, 65535] {
            let movie = sandbox.render(&format!(
                "animate --fps 20 --hold 1500 --plays {plays} small.txt 60 out.{format}"
            ));
            assert_eq!(
                (movie.delays, movie.plays),
                ([vec![50; 60], vec![1500]].concat(), plays),
                "{format}"
            );
        }
    }
}

#[test]
fn a_delay_is_never_changed_silently() {
    let sandbox = Sandbox::new();
    sandbox.refuses("animate --delay 33 out.gif", 2, &["cannot hold 33 ms", "30 and 40"]);
    sandbox.refuses("animate --fps 30 out.gif", 2, &["cannot hold 33 ms"]);
    sandbox.refuses("animate --hold 1005 out.gif", 2, &["cannot hold 1005 ms"]);
    sandbox.refuses("animate --delay 10 out.gif", 2, &["browsers", "20 ms"]);
    sandbox.refuses("animate --delay 10 out.webp", 2, &["browsers", "11 ms"]);
    sandbox.refuses("animate --plays 0 out.gif", 2, &["forever"]);
    assert_eq!(sandbox.render("animate --delay 33 small.txt 1 out.webp").delays, [33, 33]);
    assert!(sandbox.run("animate --fps 30 out.png").ok().stderr.contains("rounded to 33 ms"));
}

#[test]
fn no_generations_as_png_is_an_ordinary_still() {
    let still = Sandbox::new().render("animate --start 4 small.txt 0 poster.png");
    assert_shows(&still, life(SMALL).skip(4).take(1), 8);
    assert!(still.delays.is_empty());
}
