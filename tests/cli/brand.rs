//! A site's own fonts and colours, and the files that stills become.

use std::collections::BTreeSet;

use crate::sandbox::Sandbox;

const PAIRS: &str = "--background light-dark(#fdf6e3,#101820) --accent light-dark(#b5246f,#ffd700)";

fn svg(sandbox: &Sandbox, arguments: &str) -> String {
    sandbox.run(&format!("{arguments} out.svg")).ok();
    String::from_utf8(sandbox.read("out.svg")).unwrap()
}

#[test]
fn svgs_in_different_fonts_share_no_id() {
    let sandbox = Sandbox::new();
    sandbox.write("serif.ttf", dejavu::serif::regular());
    sandbox.write("sans.ttf", dejavu::sans::regular());
    let [serif, sans] = ["serif", "sans"].map(|font| {
        let svg = svg(&sandbox, &format!("filmstrip small.txt --font {font}.ttf"));
        let ids =
            svg.split(" id=\"").skip(1).map(|rest| rest.split('"').next().unwrap().to_string());
        ids.collect::<BTreeSet<_>>()
    });
    assert!(serif.len() > 20 && serif.is_disjoint(&sans));
}

#[test]
fn the_theme_auto_holds_both_halves_of_a_pair_and_refuses_one_background() {
    let sandbox = Sandbox::new();
    let svg = svg(&sandbox, &format!("chart small.txt --theme auto {PAIRS}"));
    let (light, dark) = svg.split_once("class=\"octoviz-dark\"").unwrap();
    for (own, other, colours) in
        [(light, dark, ["#fdf6e3", "#b5246f"]), (dark, light, ["#101820", "#ffd700"])]
    {
        assert!(colours.iter().all(|colour| own.contains(colour) && !other.contains(colour)));
    }
    sandbox.refuses("chart --theme auto --background ivory new.svg", 2, &["light-dark("]);
}

#[test]
fn a_transparent_svg_that_follows_the_system_is_warned_of() {
    let sandbox = Sandbox::new();
    for (flags, is_warned) in
        [("--theme auto --transparent", true), ("--theme auto", false), ("--transparent", false)]
    {
        let said = sandbox.run(&format!("chart small.txt {flags} out.svg")).ok().stderr;
        assert_eq!(said.contains("unreadable"), is_warned, "{flags}: {said}");
    }
}

#[test]
fn one_brand_has_the_same_colours_in_every_format() {
    let sandbox = Sandbox::new();
    let request = "trace --show passes --register-a 0o7431 --background #fbf3e4 --accent #1f6f5c";
    let svg = svg(&sandbox, request);
    let colours = BTreeSet::from_iter(svg.split("fill=\"#").skip(1).map(|rest| &rest[..6]));
    assert!(colours.len() > 5 && colours.contains("1f6f5c"), "{colours:?}");
    for format in ["png", "gif"] {
        let image = sandbox.render(&format!("{request} --scale 2 --width 320 out.{format}"));
        let pixels = BTreeSet::from_iter(image.last().pixels().map(|pixel| pixel.0));
        let hex = |[red, green, blue, _]: &[u8; 4]| format!("{red:02x}{green:02x}{blue:02x}");
        let drawn = BTreeSet::from_iter(pixels.iter().map(hex));
        assert_eq!(colours.iter().find(|&&colour| !drawn.contains(colour)), None, "{format}");
    }
    sandbox.run(&format!("{request} out.html")).ok();
    let html = String::from_utf8(sandbox.read("out.html")).unwrap();
    assert_eq!(colours.iter().find(|&&colour| !html.contains(colour)), None);
}

#[test]
fn a_font_that_forbids_embedding_is_refused_only_in_a_live_figure() {
    let sandbox = Sandbox::new();
    let mut font = dejavu::serif::regular().to_vec();
    // A table's record has its offset 8 bytes after its tag, and OS/2 has fsType at byte 8.
    let record = font.windows(4).position(|tag| tag == b"OS/2").unwrap();
    let table = u32::from_be_bytes(font[record + 8..][..4].try_into().unwrap()) as usize;
    font[table + 9] = 2;
    sandbox.write("restricted.ttf", font);
    sandbox.run("chart small.txt --font restricted.ttf out.svg").ok();
    sandbox.refuses(
        "chart small.txt --font restricted.ttf new.html",
        2,
        &["DejaVuSerif", "forbid"],
    );
}

#[test]
fn colors_are_the_energies_of_a_still() {
    let svg = svg(&Sandbox::new(), "filmstrip small.txt --colors #fffff0,#008080,#8b0000");
    assert!(svg.contains("#fffff0") && svg.contains("#8b0000"));
}

#[test]
fn a_png_is_indexed_and_says_its_size_in_points() {
    let sandbox = Sandbox::new();
    for scale in [1.5, 2.0] {
        sandbox.run(&format!("chart small.txt --width 400 --scale {scale} out.png")).ok();
        let reader =
            png::Decoder::new(std::io::Cursor::new(sandbox.read("out.png"))).read_info().unwrap();
        let info = reader.info();
        let inches = f64::from(info.width) / f64::from(info.pixel_dims.unwrap().xppu) / 0.0254;
        assert_eq!((info.color_type, (inches * 72.0).round()), (png::ColorType::Indexed, 400.0));
    }
}
