//! Live figures, as files. `web/tests/*.live.ts` try them in browsers.

use std::io::Write;

use flate2::Compression;
use flate2::write::GzEncoder;

use crate::sandbox::Sandbox;

const CAVERN: &str = include_str!("../../examples/inputs/cavern.txt");
/// A title that would end its element, its attribute, a script, a style or a paragraph of Markdown.
const HOSTILE: &str = "</text></script></style>'\"&lt;\n\n{{ x }}{% y %}{# z é🐙";

fn sandbox() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("cavern.txt", CAVERN);
    sandbox
}

fn html(sandbox: &Sandbox, arguments: &str) -> String {
    sandbox.run(&format!("{arguments} figure.html")).ok();
    String::from_utf8(sandbox.read("figure.html")).unwrap()
}

fn gzipped(html: &str) -> usize {
    let mut gzip = GzEncoder::new(Vec::new(), Compression::default());
    gzip.write_all(html.as_bytes()).unwrap();
    gzip.finish().unwrap().len()
}

/// What a reader could be shown or told: the text of elements, the labels, and the strings of the data
/// other than its packed cells.
fn words(html: &str) -> String {
    let drawings = &html[html.find("</style>").unwrap()..html.find("<script>").unwrap()];
    let texts = drawings.split('>').map(|rest| rest.split('<').next().unwrap());
    let attribute = |name| html.split(name).skip(1).map(|rest| rest.split('\'').next().unwrap());
    let data = attribute("data-live='").next().unwrap();
    let strings = data.split('"').skip(1).step_by(2);
    let strings = strings.filter(|string| string.contains(' ') || string.len() < 40);
    let labels = attribute("aria-label='").chain(attribute("aria-description='"));
    texts.chain(labels).chain(strings).collect::<Vec<_>>().join("\n")
}

#[test]
fn each_picture_keeps_to_its_budget() {
    let sandbox = sandbox();
    for (arguments, budget) in [
        ("animate --preset blog cavern.txt", 20_000),
        ("filmstrip cavern.txt", 20_000),
        ("chart cavern.txt", 20_000),
        ("tree program.txt", 40_000),
        ("trace program.txt", 40_000),
    ] {
        let bytes = gzipped(&html(&sandbox, arguments));
        assert!(bytes <= budget, "{arguments}: {bytes} bytes");
    }
}

#[test]
fn a_large_cavern_weighs_little_more_than_its_gif() {
    let sandbox = sandbox();
    // At one pixel a cell, the GIF is as small as it can be.
    let run = "animate --random 200x200 --generations 40";
    sandbox.run(&format!("{run} --scale 1 large.gif")).ok();
    let (live, gif) = (gzipped(&html(&sandbox, run)), sandbox.read("large.gif").len());
    assert!(live * 10 <= gif * 14, "{live} bytes, and the GIF has {gif}");
}

#[test]
fn a_figure_is_safe_to_paste_into_markdown_and_templates() {
    let sandbox = sandbox();
    for (arguments, place) in [
        ("animate --generations 12 cavern.txt", 5),
        ("filmstrip cavern.txt", 0),
        ("chart cavern.txt", 5),
        ("tree --first program.txt", 7),
        ("trace program.txt", 5),
    ] {
        let mut command = sandbox.command(&format!("{arguments} --notes figure.html"));
        command.args(["--title", HOSTILE, "--mark", &format!("{place}:{HOSTILE}")]);
        assert!(command.output().unwrap().status.success(), "{arguments}");
        let html = String::from_utf8(sandbox.read("figure.html")).unwrap();
        assert!(
            html.starts_with("<div class='octoviz'") && html.ends_with("</div>\n"),
            "{arguments}"
        );
        assert!(html.is_ascii() && html.lines().count() == 1, "{arguments}");
        // WordPress rewrites these even inside a script.
        let script = html.split("<script>").nth(1).unwrap().split("</script>").next().unwrap();
        assert!(!script.contains(['&', '<']), "{arguments}");
        for banned in ["{{", "{%", "{#", "<!--", "/>", " id=", "src=", "href=", "url(", "http"] {
            assert!(!html.contains(banned), "{arguments} has {banned}");
        }
        for end in ["</script>", "</style>"] {
            assert_eq!(html.matches(end).count(), 1, "{arguments}: {end}");
        }
        assert!(html.contains("&#233;&#128025;"), "{arguments}");
    }
}

#[test]
fn no_answer_holds_for_the_data_too() {
    let sandbox = sandbox();
    for (arguments, secret) in [
        ("animate --generations 90 cavern.txt", "87"),
        ("filmstrip --at 85-88 cavern.txt", "87"),
        ("chart --generations sync cavern.txt", "87"),
        // The first half of A's sixteen digits may be shown.
        ("tree program.txt", "743160013"),
        ("trace program.txt", "743160013"),
    ] {
        let has_secret = |flag| {
            let words = words(&html(&sandbox, &format!("{arguments} {flag}")));
            // 87 flashes are no secret.
            words.replace("87 flashes", "").contains(secret) || words.contains("265652340990875")
        };
        assert!(has_secret("") && !has_secret("--no-answer"), "{arguments}");
    }
}

#[test]
fn a_font_is_held_only_if_it_is_asked_for() {
    let sandbox = sandbox();
    sandbox.write("site.ttf", dejavu::serif::regular());
    assert!(!html(&sandbox, "chart cavern.txt").contains("@font-face"));
    assert_eq!(html(&sandbox, "chart --font site.ttf cavern.txt").matches("@font-face").count(), 1);
    // WOFF2 stays packed: this is "wOF2" in base64.
    sandbox.write("site.woff2", include_bytes!("../../src/text/fonts/sample.woff2"));
    assert!(html(&sandbox, "chart --font site.woff2 cavern.txt").contains("base64,d09GM"));
}

#[test]
fn too_much_for_a_page_is_refused_with_the_format_to_use() {
    let sandbox = sandbox();
    sandbox.refuses("animate --generations 20000 x.html", 1, &["10,000 steps", ".mp4"]);
    sandbox.refuses("animate --random 1000x1000 --generations 600 x.html", 1, &["cells", ".mp4"]);
    sandbox.refuses("animate --generations 5 --max-bytes 1kB x.html", 1, &["1,000 bytes"]);
    sandbox.refuses("tree --preset square x.html", 2, &["live figure"]);
}

/// A page's accent may be lightened to make text legible, but a flash keeps the accent's own colour.
#[test]
fn a_glow_on_a_dark_page_takes_the_flash_colour() {
    let html = html(&sandbox(), "animate --style glow --generations 20 cavern.txt");
    let dark_layers = html.split("class='ov-night").nth(1).unwrap().split("</g>").next().unwrap();
    let mut rules = String::new();
    for rest in dark_layers.split("class='").skip(1) {
        let selector = format!(".{}{{", rest.split('\'').next().unwrap());
        rules += html.split(&selector).nth(1).unwrap().split('}').next().unwrap();
    }
    assert!(rules.contains("stroke:var(--ov-flash)") && !rules.contains("--ov-accent"), "{rules}");
}
