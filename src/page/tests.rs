use std::panic::{AssertUnwindSafe, catch_unwind};

use super::rule_tests::{self, check_height, check_leaders, check_legend};
use super::*;
use crate::Theme;
use crate::color::Rgb;
use crate::scene::Line;

#[test]
fn each_rule_fails_on_a_page_that_breaks_it() {
    let options = PageOptions::default();
    let look = options.look(Theme::Light);
    let inks = look.inks;
    let dot = |centre, colour| Item::rounded(centre, (8.0, 8.0), 4.0, colour);
    let passes = |extra: Vec<Item>, colour: Rgb, too_tall: f32| {
        let mut page = PageBuilder::new(&look, &options, CardWords::Above);
        page.heading("A heading");
        page.reserve_legend(1);
        let items = [vec![dot((100.0, 100.0), colour)], extra].concat();
        page.draw(items, page.room().max_height() + too_tall);
        page.legend(vec![Entry::new("a dot", 8.0, |centre| vec![dot(centre, inks.accent)])]);
        let drawn = page.finish(String::new());
        let check = || {
            check_height(&drawn.scene, "");
            check_leaders(&drawn.scene, inks.page, "");
            check_legend(&drawn, &inks, &[], "");
        };
        catch_unwind(AssertUnwindSafe(check)).is_ok()
    };
    let leader = |x| Item::polyline(&[(x, 100.0), (104.0, 100.0)], Line::leader(1.0), inks.text);
    let edge = Item::polyline(&[(120.0, 80.0), (120.0, 130.0)], Line::solid(1.0), inks.text);

    assert!(passes(vec![leader(140.0)], inks.accent, 0.0));
    assert!(!passes(vec![], inks.accent, 20.0));
    assert!(!passes(vec![leader(200.0)], inks.accent, 0.0));
    assert!(!passes(vec![leader(140.0), edge], inks.accent, 0.0));
    assert!(!passes(vec![], inks.text, 0.0));
    assert!(!passes(vec![dot((200.0, 100.0), inks.second)], inks.accent, 0.0));
}

#[test]
fn a_titles_second_line_is_a_smaller_subtitle_on_every_page() {
    let long = format!("{}\n{}", "A long title ".repeat(7), "and a long subtitle ".repeat(5));
    for preset in [Preset::Blog, Preset::Phone, Preset::Card, Preset::Square] {
        for card_words in [CardWords::Above, CardWords::Beside] {
            let draw = |title: &str| {
                let options =
                    PageOptions { preset, title: Some(title.into()), ..PageOptions::default() };
                let look = options.look(Theme::Light);
                let mut page = PageBuilder::new(&look, &options, card_words);
                page.heading("Finding");
                assert!(page.room().max_height() > 200.0, "{preset}");
                page.draw(Vec::new(), 200.0);
                let drawn = page.finish("Alt.".into());
                rule_tests::check(&drawn.scene, look.inks.page, title);
                drawn
            };
            let drawn = draw("Day 11\r\nexample.com\n");
            let [title, subtitle] = &drawn.scene.items[..] else { panic!("{preset}") };
            assert_eq!([title.words(), subtitle.words()], ["Day 11", "example.com"]);
            assert!(subtitle.bounds.height() < title.bounds.height());
            assert_eq!([drawn.title, drawn.alt], ["Day 11", "Day 11. example.com. Alt."]);
            assert_eq!(draw("\nexample.com").scene.items[0].words(), "Finding");
            assert!(draw("").scene.items.is_empty());
            draw(&long);
        }
    }
}

#[test]
fn too_many_marks_are_refused() {
    let with = |count| {
        PageOptions { marks: vec!["1:x".parse().unwrap(); count], ..PageOptions::default() }.check()
    };
    assert!(with(24).is_ok());
    assert_eq!(with(25).unwrap_err().to_string(), "25 marks are past the limit of 24");
}
