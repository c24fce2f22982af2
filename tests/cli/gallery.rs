//! `batch --gallery`: its sections and snippets, and what it must not give away.

use crate::sandbox::{PROGRAM, RESTLESS, SMALL, Sandbox};

/// The text between each `opening` and the `closing` after it.
fn between<'a>(page: &'a str, opening: &str, closing: &str) -> Vec<&'a str> {
    page.split(opening).skip(1).map(|rest| rest.split_once(closing).unwrap().0).collect()
}

fn snippets(page: &str) -> Vec<String> {
    let blocks = between(page, "<pre>", "</pre>").into_iter();
    blocks.map(|block| quick_xml::escape::unescape(block).unwrap().into()).collect()
}

#[test]
fn pictures_are_grouped_by_input_and_no_path_is_shown() {
    let sandbox = Sandbox::new();
    for (name, text) in [("ann/day11", SMALL), ("bob/day11", RESTLESS), ("typo", "12\n3x")] {
        sandbox.write(&format!("secret/{name}.txt"), text);
    }
    sandbox.write("secret/own.ttf", dejavu::serif::regular());
    let manifest = "
        animate = [{ input = 'secret/**/*.txt', steps = 1, output = '{dir}{input}/a.gif', frames = 'secret/{dir}{input}' }]
        [[chart]]
        input = 'secret/*/day11.txt'
        font = 'secret/own.ttf'
        output = '{dir}.svg'
        [[chart]]
        compare = 'secret/*/day11.txt'
        output = 'all.svg'";
    sandbox.write("renders.toml", manifest);
    sandbox.run("batch --gallery index.html renders.toml").failed(1, &["1 of 6"]);
    let page = String::from_utf8(sandbox.read("index.html")).unwrap();
    assert_eq!(between(&page, "<h2>", "</h2>"), ["Comparisons", "ann", "bob", "typo"]);
    let sections = between(&page, "<section", "</section>");
    assert_eq!(between(sections[1], "<img src=\"", "\""), ["annday11/a.gif", "ann.svg"]);
    assert!(sections[3].contains("Not made") && !page.contains("secret"), "{page}");
    assert!(snippets(&page).contains(&"octoviz chart --font=own.ttf day11.txt ann.svg".into()));
}

#[test]
fn under_no_answer_no_flag_is_shown() {
    let sandbox = Sandbox::new();
    let program = PROGRAM.split_once("Program: ").unwrap().1.trim();
    let job = format!("program = '{program}'\nmark = '743:here'\nno-answer = true");
    sandbox.write("renders.toml", format!("[[tree]]\n{job}\noutput = 'a.svg'"));
    sandbox.run("batch --gallery index.html renders.toml").ok();
    let page = String::from_utf8(sandbox.read("index.html")).unwrap();
    assert!(page.contains("<img") && !page.contains(program) && !page.contains("743:"), "{page}");
}

#[test]
#[cfg(unix)]
fn names_and_titles_stay_text_in_the_gallery() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "blog[1]/renders.toml",
        "[[tree]]\ndepth = 1\ntitle = '<script>\"'\noutput = 'out/<b> \"a\" #1?(&).svg'\n[[tree]]\ninput = '<i>'\noutput = 'x.png'",
    );
    sandbox.run("batch --gallery site/index.html blog[1]/renders.toml").failed(1, &["1 of 2"]);
    let page = String::from_utf8(sandbox.read("site/index.html")).unwrap();
    let address = "../blog%5B1%5D/out/%3Cb%3E%20%22a%22%20%231%3F%28%26%29.svg";
    assert!(
        page.contains(&format!("<img src=\"{address}\" alt=\""))
            && page.contains(&format!("]({address})</pre>")),
        "{page}"
    );
    assert!(
        ["<script", "<b>", "<i>"].iter().all(|tag| !page.contains(tag))
            && page.contains("Not made"),
        "{page}"
    );
}

#[test]
fn a_gallery_replaces_only_an_empty_file_or_an_earlier_gallery() {
    let sandbox = Sandbox::new();
    sandbox.write("renders.toml", "[[animate]]\nsteps = 1\noutput = 'a.gif'");
    let own = "<!doctype html>\n<title>My blog</title>\n<p>See my <title>octoviz gallery</title>";
    sandbox.write("index.html", own);
    for flags in ["", "--dry-run"] {
        let command = format!("batch {flags} renders.toml --gallery index.html");
        sandbox.refuses(&command, 1, &["index.html is a text file"]);
    }
    assert_eq!(sandbox.read("index.html"), own.as_bytes());

    let of_first_release = "<!doctype html>\r\n<html lang=\"en\">\r\n<meta charset=\"utf-8\">\r\n\
        <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\r\n\
        <title>octoviz gallery</title>\r\n<style>";
    for earlier in ["", of_first_release] {
        sandbox.write("index.html", earlier);
        sandbox.run("batch renders.toml --gallery index.html").ok();
        assert!(String::from_utf8(sandbox.read("index.html")).unwrap().contains("a.gif"));
    }
    sandbox.run("batch renders.toml --gallery index.html").ok();
}

#[test]
fn outputs_that_differ_only_in_theme_or_width_share_a_snippet() {
    let sandbox = Sandbox::new();
    let manifest = "
        [[chart]]
        input = 'small.txt'
        title = '{{ \"Hi\" }}'
        theme = ['light', 'dark', 'magma']
        preset = ['blog', 'phone']
        scale = 0.5
        output = '{theme}-{preset}.png'
        [[chart]]
        input = 'small.txt'
        output = 'other.svg'";
    sandbox.write("renders.toml", manifest);
    let mut pages = Vec::new();
    for _ in 0..2 {
        sandbox.run("batch --update renders.toml --gallery index.html").ok();
        pages.push(String::from_utf8(sandbox.read("index.html")).unwrap());
    }
    assert_eq!(pages[0], pages[1]);

    let mut figures = snippets(&pages[0]);
    figures.retain(|snippet| snippet.starts_with("<figure>"));
    assert_eq!(figures.len(), 7);
    figures.dedup();
    let [both, magma, other] = figures.as_slice() else { panic!("{figures:#?}") };
    let starts = [
        "<figure>",
        "<picture>",
        r#"<source media="(min-width: 720px) and (prefers-color-scheme: dark)" srcset="dark-blog.png" width="720""#,
        r#"<source media="(prefers-color-scheme: dark)" srcset="dark-phone.png" width="390""#,
        r#"<source media="(max-width: 719px)" srcset="light-phone.png" width="390""#,
        r#"<img src="light-blog.png" alt="&#123;&#123; &quot;Hi&quot; }}"#,
        "</picture>",
    ];
    for (line, start) in both.lines().zip(starts) {
        assert!(line.starts_with(start), "{line}");
    }
    assert!(*magma == both.replace("dark-", "magma-"), "{magma}");

    let json = sandbox.run("chart --json small.txt new.svg").ok().json();
    let sentences = json["caption"].as_str().unwrap().split_inclusive(". ");
    let caption = quick_xml::escape::escape(sentences.take(2).collect::<String>());
    assert!(other.contains(&format!("<figcaption>{}</figcaption>", caption.trim())), "{other}");
    assert!(!other.contains("<picture>"), "{other}");
}
