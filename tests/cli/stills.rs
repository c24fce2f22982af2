//! Filmstrips and charts. What they draw is tested beside them, in `src/pictures`.

use crate::sandbox::Sandbox;

#[test]
fn a_filmstrip_names_its_panels_in_its_alt_text() {
    let json = Sandbox::new().run("filmstrip --json --at 1,sync small.txt out.svg").ok().json();
    let alt = json["alt"].as_str().unwrap();
    assert!(alt.ends_with("Generation 1: 9 flashes. Generation 6: all 25 flash."), "{alt}");
}

#[test]
fn a_chart_of_a_million_generations_is_a_small_file() {
    let sandbox = Sandbox::new();
    let json = sandbox.run("chart --json --generations 1000000 small.txt out.svg").ok().json();
    // 9 flash in generation 1, and all 25 in generations 6, 16, and so on.
    assert!(json["alt"].as_str().unwrap().contains("2,500,009 flashes"), "{json}");
    assert!(sandbox.read("out.svg").len() < 100_000);
}

#[test]
fn a_chart_of_one_generation_names_it_in_the_writers_unit() {
    let json = Sandbox::new()
        .run("chart --json --generations 1 --unit step small.txt out.svg")
        .ok()
        .json();
    assert!(json["alt"].as_str().unwrap().contains("9 flashes in step 1,"), "{json}");
}

#[test]
fn both_take_the_writers_colours() {
    let sandbox = Sandbox::new();
    for kind in ["chart", "filmstrip"] {
        let image =
            sandbox.render(&format!("{kind} --colors navy,gold --scale 1 small.txt {kind}.png"));
        assert_eq!(image.last().get_pixel(0, 0).0, [0, 0, 128, 255]);
        assert!(image.last().pixels().any(|pixel| pixel.0 == [255, 215, 0, 255]));
    }
}

#[test]
fn requests_that_no_still_can_meet_are_refused() {
    let sandbox = Sandbox::new();
    sandbox.refuses(
        "filmstrip --at sync restless.txt out.png",
        3,
        &["never", "cycle in place of sync"],
    );
    sandbox.refuses("filmstrip --at 1-49 out.png", 2, &["48 panels"]);
    sandbox.refuses("filmstrip --waves --at 0 out.png", 2, &["no waves"]);
    sandbox.refuses("filmstrip --waves --at 1,2 out.png", 2, &["one generation"]);
    sandbox.refuses("filmstrip --at 1-40 --preset card out.png", 2, &["no room for 40"]);
    sandbox.refuses("filmstrip --at 0,10 --mark 30:x out.png", 2, &["30:x", "--at"]);
    sandbox.refuses("chart --generations 20 --mark 30:x out.png", 2, &["generations 1 to 20"]);
    sandbox.refuses(
        "chart small.txt --compare restless.txt --generations cycle out.png",
        2,
        &["one axis"],
    );
    sandbox.refuses("filmstrip --mark 99999999999999999999:x out.png", 2, &["no panel"]);
    sandbox.refuses("filmstrip out.gif", 2, &[".png", ".svg"]);
    sandbox.refuses("chart --generations sync restless.txt out.png", 3, &["never"]);
    sandbox.refuses("chart --generations 0 out.png", 2, &["one generation or more"]);
    sandbox.refuses("chart --generations 10000001 out.png", 1, &["10,000,000"]);
    sandbox.refuses(
        "chart --generations 1000 --max-generations 10 out.png",
        1,
        &["--max-generations"],
    );
    sandbox.refuses("chart --preset card --width 900 out.png", 2, &["fixed size"]);
    sandbox.refuses("chart program.txt out.png", 1, &["Day 17"]);
}
