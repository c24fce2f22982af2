//! The layout's rules, checked on what is actually drawn.

use std::num::NonZeroUsize;

use octoviz_sim::computer::{Computer, Outcome, Search, SearchOptions};
use tiny_skia::{PathSegment, Point, Rect};

use super::diagram::Diagram;
use super::sizes::SymbolForm;
use super::symbols::{Ending, Symbol};
use super::view::{Role, TreeView};
use super::{Labels, Repeats, Show, TreeOptions, compose, picture};
use crate::page::rule_tests::{self, overlap, words};
use crate::page::{Drawn, PageOptions};
use crate::pictures::tests::SOLVABLE;
use crate::scene::{Item, Shape};
use crate::{Format, Preset, Theme, Typeface};

const DEFAULT: &str = "2,4,1,7,7,5,0,3,1,7,4,1,5,5,3,0";
const WIDEST: &str = "2,4,1,0,7,5,4,1,0,3,1,5,5,5,3,0";

fn search(program: &str, target: Option<String>) -> Search {
    let mut options = SearchOptions::default();
    options.target = target.map(|target| target.parse().unwrap());
    options.max_candidates = 200_000;
    program.parse::<Computer>().unwrap().search(&options)
}

fn on(preset: Preset) -> TreeOptions {
    with_page(PageOptions { preset, ..PageOptions::default() })
}

fn wide_font() -> Typeface {
    Typeface::new(dejavu::sans::bold().to_vec()).unwrap()
}

fn with_page(page: PageOptions) -> TreeOptions {
    TreeOptions { page, ..TreeOptions::default() }
}

/// Checks the rules that hold for every tree, and then asks `question` of the result.
fn check<T>(
    search: &Search,
    options: &TreeOptions,
    question: impl FnOnce(&TreeView, &Drawn, &Diagram, &str) -> T,
) -> T {
    let page = &options.page;
    let look = page.look(page.theme);
    let view = TreeView::new(search, options).unwrap();
    let TreeOptions { show, depth, from, labels, first, .. } = options;
    let name = format!(
        "{} {show} {depth:?} {from:?} {labels:?} first: {first}, {:?}",
        search.program(),
        page.size()
    );
    let (drawn, diagram) = compose(&view, &look, page).unwrap_or_else(|it| panic!("{it}: {name}"));
    rule_tests::check(&drawn.scene, look.inks.page, &name);
    rule_tests::check_leaders(&drawn.scene, look.inks.page, &name);
    check_geometry(&view, &drawn, &diagram, &name);

    let mut expanded = Vec::new();
    expand(&view, &diagram.symbols, 0, &mut expanded);
    let nodes: Vec<_> = view.nodes.iter().map(|node| (node.row, node.digit)).collect();
    assert!(expanded == nodes, "the symbols do not expand to the nodes: {name}");
    if let (Outcome::Found(a), None, false) = (search.outcome(), from, page.no_answer) {
        let mut path = String::new();
        for symbol in diagram.symbols[1..].iter().filter(|it| it.role == Role::Answer) {
            let SymbolForm::Labelled(label) = &symbol.form else { panic!("no digit: {name}") };
            path += &match options.label_kind() {
                Labels::Digit => label.name.replace(',', ""),
                _ => view.nodes[symbol.node].digit.unwrap().to_string(),
            };
        }
        assert_eq!(path, format!("{a:o}")[..view.layers], "{name}");
    }
    question(&view, &drawn, &diagram, &name)
}

fn says(drawn: &Drawn, text: &str) -> bool {
    let all: Vec<_> = drawn.scene.items.iter().map(words).filter(|it| !it.is_empty()).collect();
    all.join(" ").replace('\u{a0}', " ").contains(text)
}

/// The row and digit of a symbol and of all below it, as a reader would find them by following tags.
fn expand(view: &TreeView, symbols: &[Symbol], index: usize, found: &mut Vec<(usize, Option<u8>)>) {
    let top = match &symbols[index].form {
        SymbolForm::Reference(tag) => {
            symbols.iter().position(|it| it.name.as_ref() == Some(tag)).unwrap()
        }
        _ => {
            found.push((symbols[index].row, view.nodes[symbols[index].node].digit));
            index
        }
    };
    let subtree = (top + 1..symbols.len()).take_while(|&it| symbols[it].row > symbols[top].row);
    for child in subtree.filter(|&it| symbols[it].parent == top) {
        expand(view, symbols, child, found);
    }
}

/// Each row keeps its order, so edges cannot cross. Its symbols keep clear of each other, and no
/// symbol or edge touches any words.
fn check_geometry(view: &TreeView, drawn: &Drawn, diagram: &Diagram, name: &str) {
    let symbols = &diagram.symbols;
    let mut latest_in_row: Vec<Option<&Symbol>> = vec![None; view.rows.len()];
    for symbol in symbols {
        let Some(left) = latest_in_row[symbol.row].replace(symbol) else { continue };
        let touch = overlap(diagram.bounds(left), diagram.bounds(symbol));
        let may_touch = left.is_crowded() || symbol.is_crowded();
        assert!(
            left.at.0 < symbol.at.0 && (may_touch || !touch),
            "{:?} touches: {name}",
            symbol.at
        );
    }
    if diagram.pen.sizes.is_sideways || diagram.room.height.is_some() {
        return;
    }
    let texts = drawn.scene.items.iter().filter(|item| matches!(item.shape, Shape::Text { .. }));
    let nodes: Vec<_> = symbols.iter().map(|symbol| diagram.bounds(symbol)).collect();
    // Edges may pass under the answer's discs, which are opaque.
    let discs = symbols.iter().filter(|it| !it.is_dot() && it.role != Role::Answer);
    let mut obstacles: Vec<_> = discs.map(|symbol| diagram.bounds(symbol)).collect();
    for text in texts.filter(|text| text.words().len() > 1) {
        let Some(node) = nodes.iter().find(|node| overlap(**node, text.bounds)) else {
            obstacles.push(text.bounds);
            continue;
        };
        let roomier = node.outset(1.0, 1.0).unwrap();
        assert!(
            roomier.join(&text.bounds) == Some(roomier),
            "{:?} hits a node: {name}",
            words(text)
        );
    }
    let mut by_row = vec![Vec::new(); view.rows.len()];
    for (row, near) in by_row.iter_mut().enumerate().skip(1) {
        let (top, bottom) = (diagram.rows.centre(row - 1), diagram.rows.centre(row));
        near.extend(obstacles.iter().filter(|it| it.bottom() > top && it.top() < bottom));
    }
    for edge in diagram.edges(false) {
        let near: &[&Rect] = &by_row[symbols[edge.symbol].row];
        for point in samples(&edge.settled[0]) {
            let holds = |area: &&Rect| {
                (area.left()..area.right()).contains(&point.x)
                    && (area.top()..area.bottom()).contains(&point.y)
            };
            assert!(!near.iter().any(holds), "an edge hits something at {point:?}: {name}");
        }
    }
}

/// Points along an edge's bend.
fn samples(edge: &Item) -> [Point; 5] {
    let Shape::Path(path) = &edge.shape else { panic!("an edge is a path") };
    let segments: Vec<_> = path.segments().collect();
    let [_, PathSegment::LineTo(a), PathSegment::CubicTo(b, c, d), _] = segments[..] else {
        panic!("an edge has one bend")
    };
    let at = |t: f32, [a, b, c, d]: [f32; 4]| {
        let s = 1.0 - t;
        s * s * s * a + 3.0 * t * s * (s * b + t * c) + t * t * t * d
    };
    [0.1, 0.3, 0.5, 0.7, 0.9]
        .map(|t| Point::from_xy(at(t, [a.x, b.x, c.x, d.x]), at(t, [a.y, b.y, c.y, d.y])))
}

/// What the default trees promise, beyond the rules for all.
fn check_default(view: &TreeView, drawn: &Drawn, diagram: &Diagram, name: &str) {
    let (search, first, symbols) = (view.record.search, view.options.first, &diagram.symbols);
    rule_tests::check_height(&drawn.scene, name);
    rule_tests::check_legend(drawn, diagram.pen.inks, &[], name);
    let roles = [
        (Role::Greedy, "greedy path"),
        (Role::Solution, "another solution"),
        (Role::Fruitless, "fails later"),
    ];
    for (role, meaning) in roles {
        assert_eq!(symbols.iter().any(|it| it.role == role), says(drawn, meaning), "{name}");
    }

    // Every match is drawn, every solution can be pointed at, and no row is empty.
    let to_answer = search.tried_to_first_answer().unwrap();
    let tried = &search.candidates()[..if first { to_answer } else { search.candidates().len() }];
    let digits_drawn: usize = symbols[1..].iter().map(|it| view.rows[it.row].len()).sum();
    assert_eq!(digits_drawn, tried.iter().filter(|it| it.matched()).count(), "{name}");
    let solutions = drawn.hotspots.iter().filter(|spot| spot.name.len() == 16).count();
    assert_eq!(solutions, if first { 1 } else { search.solutions().count() }, "{name}");
    assert!(first || says(drawn, &format!("search: {solutions} solution")), "{name}");
    assert!((0..view.rows.len()).all(|row| symbols.iter().any(|it| it.row == row)), "{name}");
    assert!(says(drawn, &format!("after {} tries", crate::words::grouped(to_answer as u64))));

    for (index, symbol) in symbols.iter().enumerate() {
        let is_leaf = symbols.get(index + 1).is_none_or(|next| next.parent != index);
        let is_dead_end = is_leaf && !view.nodes[symbol.node].is_solution;
        assert_eq!(symbol.ending == Some(Ending::Cross), is_dead_end, "{name}");
    }
    if first {
        let first_cross = symbols.iter().position(|it| it.ending == Some(Ending::Cross));
        assert_eq!(view.first_backtrack().last().copied(), first_cross, "{name}");
        assert_eq!(says(drawn, "no next digit prints"), first_cross.is_some(), "{name}");
    }
    let is_labelled = first || drawn.scene.width == 720.0;
    if let Some(mistake) = view.node_of(view.record.greedy_mistake()).filter(|_| is_labelled) {
        let label = drawn.scene.items.iter().find(|it| words(it).starts_with("greed goes"));
        let (label, node) = (label.expect(name).bounds, diagram.bounds(&symbols[mistake]));
        let (gap, rise) = (node.left() - label.right(), (node.top() - label.top()).abs());
        assert!((0.0..48.0).contains(&gap) && rise < 12.0, "the label is {gap} away: {name}");
    }
}

/// Two marks: one on the answer's path, and one on a match half way to it.
fn marks(search: &Search) -> Vec<crate::Mark> {
    let answer = format!("{:o}", search.solutions().next().unwrap());
    let tried = &search.candidates()[..search.tried_to_first_answer().unwrap()];
    let other = tried[..tried.len() / 2].iter().rposition(|it| it.matched()).unwrap();
    let marks = [
        format!("{}:the search turns here, and at last it goes the right way", &answer[..9]),
        format!("{:o}:half way", search.prefix(other)),
    ];
    marks.iter().map(|mark| mark.parse().unwrap()).collect()
}

#[test]
fn official_programs_keep_the_rules() {
    assert_eq!(SOLVABLE.len(), 217);
    let font = wide_font();
    let (mut greedy_programs, mut with_all_digits) = (0, 0);
    for (number, search) in SOLVABLE.iter().enumerate() {
        for preset in [Preset::Blog, Preset::Phone] {
            check(search, &on(preset), check_default);
            check(
                search,
                &TreeOptions { first: true, ..on(preset) },
                |view, drawn, diagram, name| {
                    check_default(view, drawn, diagram, name);
                    if preset == Preset::Blog {
                        greedy_programs += usize::from(says(drawn, "greed is enough"));
                        with_all_digits += usize::from(!diagram.symbols.iter().any(Symbol::is_dot));
                    }
                },
            );
        }

        // The other presets and looks take turns.
        let preset = [Preset::Blog, Preset::Phone, Preset::Card, Preset::Square][number % 4];
        let mut options = TreeOptions { first: number / 4 % 2 == 0, ..on(preset) };
        options.page.brand.font = (number % 3 > 0).then(|| font.clone());
        if options.page.size().1.is_some() {
            let answer = format!("A = {}, found after", search.solutions().next().unwrap());
            assert!(check(search, &options, |_, drawn, _, _| says(drawn, &answer)));
            continue;
        }
        options.page.marks = marks(search);
        options.page.title =
            Some("How my search for register A went, and where it went wrong".into());
        check(search, &options, |_, drawn, _, name| {
            rule_tests::check_height(&drawn.scene, name);
            assert!(says(drawn, "half way") && says(drawn, "the right way"), "{name}");
        });
    }
    assert_eq!(greedy_programs, 9);
    assert!(with_all_digits >= 195, "{with_all_digits}");
}

#[test]
fn a_moving_tree_keeps_to_the_height_limit() {
    for search in SOLVABLE.iter().step_by(16) {
        for format in [Format::Gif, Format::Html] {
            let mut options = TreeOptions::default();
            options.page.encoding.format = format;
            check(search, &options, |_, drawn, _, name| {
                rule_tests::check_height(&drawn.scene, name)
            });
        }
    }
}

#[test]
fn rows_that_do_not_branch_are_merged() {
    let search = search("2,4,1,6,7,5,4,4,1,7,0,3,5,5,3,0", None);
    check(&search, &TreeOptions { first: true, ..on(Preset::Blog) }, |view, drawn, _, _| {
        assert_eq!(view.rows.len(), 1 + 12);
        assert!(says(drawn, "1st–5th 0,3,5,5,3") && says(drawn, " 1,2,7,1,1 "));
    });
}

#[test]
fn a_cut_tree_says_nothing_of_what_it_leaves_out() {
    let search = search(DEFAULT, None);
    let mut options = TreeOptions { depth: NonZeroUsize::new(2), ..TreeOptions::default() };
    options.show = Show::All;
    options.page.encoding.format = Format::Html;
    check(&search, &options, |_, drawn, _, _| {
        let words = format!("{} {}", drawn.alt, drawn.caption);
        for secret in ["265652340990875", "7431", "488", "4th"] {
            assert!(!words.contains(secret), "{words}");
        }
        assert!(words.contains("2 layers, for the 1st to the 2nd digit of A"), "{words}");
        let motion = drawn.motion.as_ref().unwrap();
        let steps: Vec<_> = (0..).map_while(|frame| motion.label(frame)).collect();
        assert!(
            steps.iter().any(|step| step.ends_with("72 goes on, but fails later")),
            "{steps:?}"
        );
    });
}

#[test]
fn a_branch_has_as_much_of_the_greedy_path_as_lies_in_it() {
    let search = search(DEFAULT, None);
    for (from, greedy, has_arrow) in
        [("7", 3, true), ("726", 2, true), ("7260", 1, false), ("74", 0, false)]
    {
        let options = TreeOptions { first: true, from: Some(from.into()), ..on(Preset::Blog) };
        check(&search, &options, |view, drawn, diagram, _| {
            let on_path = diagram.symbols.iter().filter(|it| it.role == Role::Greedy);
            assert_eq!((on_path.count(), !view.first_backtrack().is_empty()), (greedy, has_arrow));
            assert_eq!(drawn.caption.contains("does not run through it"), greedy == 0);
        });
    }
}

#[test]
fn a_mark_that_has_no_node_says_why() {
    let search = search(DEFAULT, None);
    let all = TreeOptions::default;
    let cases = [
        ("78", all(), "in octal"),
        ("730", all(), "never tries"),
        ("73", all(), "only --show all"),
        ("746", TreeOptions { first: true, ..all() }, "--first stops"),
        ("72", TreeOptions { from: Some("74".into()), ..all() }, "outside the branch"),
        ("743", TreeOptions { depth: NonZeroUsize::new(2), ..all() }, "cut above"),
        ("72", TreeOptions { show: Show::Solutions, ..all() }, "no solution"),
    ];
    for (at, mut options, why) in cases {
        options.page.marks = vec![format!("{at}:here").parse().unwrap()];
        let refusal = picture(&search, &options).err().unwrap().to_string();
        assert!(refusal.contains(why), "{refusal}");
    }
}

#[test]
fn every_option_keeps_the_rules_on_awkward_searches() {
    let searches = [
        search(DEFAULT, None),
        search(WIDEST, None),
        search("2,4,1,2,7,5,1,7,4,4,0,3,5,5,3,0", Some("1,2,3,4,5,6,7,0,0,3".into())),
        search("2,4,1,5,7,5,4,4,1,7,1,5,1,6,1,6,1,4,0,3,5,5,3,0", None),
        search("2,4,1,7,0,5,5,5,0,3,3,0", Some("5,1,3,7".into())),
        search("0,1,5,4,3,0", None),
        search("5,4,0,3,5,4,0,3,3,0", None),
        search("0,3,5,0,3,0", Some("0,".repeat(30))),
        search("5,4,0,3,3,0", Some("3,6,1,".repeat(400))),
        search("0,3,3,0,5,4", Some("1".into())),
        search("1,0", None),
    ];
    let narrowest = PageOptions { width: Some(320), ..PageOptions::default() };
    let titled = PageOptions {
        title: Some("A long title ".repeat(15)),
        theme: Theme::Dark,
        no_answer: true,
        ..PageOptions::default()
    };
    for search in &searches {
        let top = search.candidates().iter().rposition(|it| it.matched() && it.depth() <= 2);
        let from = top.map(|top| format!("{:o}", search.prefix(top)));
        let variants = [
            TreeOptions { repeats: Repeats::Once, listing: true, ..TreeOptions::default() },
            TreeOptions {
                labels: Some(Labels::Decimal),
                first: true,
                ..with_page(narrowest.clone())
            },
            TreeOptions { depth: NonZeroUsize::new(3), ..with_page(titled.clone()) },
            TreeOptions { from, labels: Some(Labels::Octal), ..TreeOptions::default() },
        ];
        for options in variants {
            for show in [Show::Matches, Show::Solutions, Show::All] {
                check(search, &TreeOptions { show, ..options.clone() }, |_, _, _, _| ());
            }
        }
    }
}

#[test]
fn repeats_once_keeps_the_digits_with_references_but_only_where_needed() {
    let has = |program, width, repeats| {
        let page = PageOptions { width: Some(width), ..PageOptions::default() };
        let options = TreeOptions { repeats, ..with_page(page) };
        check(&search(program, None), &options, |_, _, diagram, _| {
            let any = |test: fn(&Symbol) -> bool| diagram.symbols.iter().any(test);
            (any(Symbol::is_reference), any(Symbol::is_dot))
        })
    };
    assert_eq!(has(DEFAULT, 720, Repeats::Once), (false, false));
    assert_eq!(has(DEFAULT, 390, Repeats::Once), (true, false));
    assert_eq!(has(DEFAULT, 390, Repeats::All), (false, true));
    assert_eq!(has(WIDEST, 720, Repeats::Once), (true, false));
    assert_eq!(has(WIDEST, 720, Repeats::All), (false, true));
}

#[test]
fn each_hotspot_lies_on_its_node_and_names_a_branch_to_zoom_into() {
    let search = search(DEFAULT, None);
    let picture = picture(&search, &TreeOptions::default()).unwrap();
    let image = picture.frames().next().unwrap().into_buffer();
    let hotspots = picture.hotspots();
    assert_eq!(hotspots.len(), 1 + 127);
    for spot in &hotspots[1..] {
        let options = TreeOptions { from: Some(spot.name.clone()), ..TreeOptions::default() };
        assert!(super::picture(&search, &options).is_ok(), "{}", spot.name);
        let beside_digit = (spot.x + spot.width * 0.15, spot.y + spot.height / 2.0);
        let colour = image[(beside_digit.0 as u32, beside_digit.1 as u32)].0;
        let is_on_path = "7431600132621633".starts_with(&spot.name);
        assert_eq!(colour == [0xb0, 0x4e, 0x06, 0xff], is_on_path, "{}", spot.name);
    }
    let details = &hotspots[1].details;
    assert_eq!(details.len(), 2 + 8);
    assert_eq!(details[0], "Octal 7: on the path of the smallest answer");
    assert_eq!(details[1], "The next digit must print 3");
    assert_eq!(details[3..5], ["1 prints 1: wrong", "2 prints 3: a match"]);
}

#[test]
fn each_move_has_a_frame_that_says_what_it_is() {
    let search = search(DEFAULT, None);
    let mut options = TreeOptions::default();
    options.page.encoding.format = Format::Gif;
    options.page.scale = Some(2.0);
    let picture = picture(&search, &options).unwrap();
    assert_eq!(picture.size().0, 1440);
    let labels: Vec<_> = (0..).map_while(|frame| picture.frame_label(frame)).collect();
    assert_eq!(labels.len() as u64, picture.frame_count());
    let count = |ending| labels.iter().filter(|label| label.ends_with(ending)).count();
    assert_eq!([count("a match"), count("the answer"), count("a solution")], [125, 1, 1]);
    assert_eq!(labels[6], "Try 27: 7260 is a dead end: no next digit prints 1");
    // A node can be pointed at from the frame that tries it.
    let spot = picture.hotspots().into_iter().find(|spot| spot.name == "7260").unwrap();
    assert_eq!(labels[spot.first_frame as usize], "Try 19: 7260 prints 5: a match");
    assert!(labels.contains(&"Try 488: 7431600132621633 prints 2: the answer".into()));
}

#[test]
fn a_moving_path_strikes_out_smaller_digits_as_it_passes_them() {
    let mut options = TreeOptions { first: true, ..TreeOptions::default() };
    options.page.encoding.format = Format::Gif;
    check(&search("2,4,1,2,7,5,0,3,4,2,1,7,5,5,3,0", None), &options, |view, _, diagram, _| {
        let entered = &diagram.nodes(view)[1].entered;
        let digits = String::from_iter(entered.iter().map(|item| item.words()));
        assert_eq!(digits, "501234");
    });
}
