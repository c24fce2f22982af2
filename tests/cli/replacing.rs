//! A text file that octoviz did not write is never replaced.

use crate::sandbox::{OLD, SMALL, Sandbox};

/// The start and end of a live figure of the first release that had them.
const RELEASED_FIGURE: &str =
    "<figure class='octoviz octoviz-55cc96b1' aria-label='A'>\n<script>\n</script>\n</figure>\n";

#[test]
fn a_users_text_is_kept_under_any_name_and_in_any_encoding() {
    let sandbox = Sandbox::new();
    let figure = sandbox.run("chart --steps 1 --format html -").ok().stdout;
    let utf16 = format!("\u{feff}{SMALL}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let files: [(&str, Vec<u8>); 10] = [
        ("day11.html", SMALL.into()),
        ("typo", "123\n1x3\n".into()),
        ("utf16.png", utf16),
        ("latin1.svg", b"caf\xe9".into()),
        ("locked.txt", b"\0GITCRYPT\0".into()),
        ("page.html", "<!doctype html>\n<p>My <svg></svg>".into()),
        ("feed.svg", "<?xml version='1.0'?><rss/>".into()),
        ("post.html", [&figure[..], b"<div>My words</div>\n"].concat()),
        ("intro.html", [b"My words\n", &figure[..]].concat()),
        ("old-post.html", format!("{RELEASED_FIGURE}<p>And</p>\n{RELEASED_FIGURE}").into()),
    ];
    for (name, contents) in files {
        sandbox.write(name, &contents);
        sandbox.refuses(&format!("chart --format html {name}"), 2, &[name, "did not write"]);
        sandbox.write("m.toml", format!("[[chart]]\nformat = 'png'\noutput = '{name}'"));
        sandbox.refuses("batch m.toml", 1, &[name, "did not write"]);
        assert_eq!(sandbox.read(name), contents);
    }
}

#[test]
fn pictures_empty_files_and_our_own_text_are_replaced() {
    let sandbox = Sandbox::new();
    let command = "chart --steps 1 --format html";
    let figure = sandbox.run(&format!("{command} -")).ok().stdout;
    let old_files: [&[u8]; 5] = [
        b"",
        OLD,
        b"<?xml version='1.0'?>\n<!-- Drawn elsewhere -->\n<svg width='1'></svg>",
        &figure,
        &RELEASED_FIGURE.replace('\n', "\r\n").into_bytes(),
    ];
    for old in old_files {
        sandbox.write("a.html", old);
        sandbox.run(&format!("{command} a.html")).ok();
        assert!(sandbox.read("a.html") == figure);
    }
}

#[test]
fn man_pages_replace_only_man_pages() {
    let sandbox = Sandbox::new();
    sandbox.write("own/octoviz.1", "My notes");
    sandbox.run("man own").failed(1, &["octoviz.1", "did not write"]);
    assert_eq!(sandbox.list("own"), ["octoviz.1"]);
    for _ in 0..2 {
        sandbox.run("man new").ok();
    }
    assert!(sandbox.list("new").contains(&"octoviz-animate.1".into()));
}
