//! The layout's rules, checked on what is actually drawn.

use std::num::NonZeroUsize;

use octoviz_sim::computer::{Computer, Outcome, Search, SearchOptions};
use tiny_skia::{PathSegment, Point, Rect};

use super::diagram::{BranchEnd, Diagram};
use super::sizes::SymbolForm;
use super::view::{Role, TreeView};
use super::{Labels, Repeats, Show, TreeOptions, compose, picture};
use crate::page::rules::{self, overlap, words};
use crate::page::{Drawn, PageOptions};
use crate::pictures::official::SOLVABLE;
use crate::scene::{Item, Shape};
use crate::{Preset, Theme, Typeface};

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

/// Checks every rule, and then asks `question` of the result.
fn check<T>(
    search: &Search,
    options: &TreeOptions,
    question: impl FnOnce(&Drawn, &Diagram) -> T,
) -> T {
    let page = &options.page;
    let look = page.look(page.theme);
    let view = TreeView::new(search, options).unwrap();
    let (drawn, diagram) = compose(&view, &look, page);
    let TreeOptions { show, depth, from, labels, first, .. } = options;
    let name = format!(
        "{} {show} {depth:?} {from:?} {labels:?} first: {first}, {} wide",
        search.program(),
        drawn.scene.width
    );
    rules::check(&drawn.scene, look.inks.page, &name);
    check_geometry(&diagram, &name);
    for text in drawn.scene.items.iter().filter(|item| matches!(item.shape, Shape::Text { .. })) {
        for spot in &drawn.hotspots {
            let node = Rect::from_xywh(spot.x, spot.y, spot.width, spot.height).unwrap();
            let is_inside =
                node.outset(1.0, 1.0).is_some_and(|it| it.join(&text.bounds) == Some(it));
            assert!(
                is_inside || !overlap(node, text.bounds),
                "{:?} hits a node: {name}",
                words(text)
            );
        }
    }

    let mut expanded = Vec::new();
    expand(&view, &diagram, 0, &mut expanded);
    let nodes: Vec<_> = view.nodes.iter().map(|node| (node.layer, node.digit)).collect();
    assert!(expanded == nodes, "the symbols do not expand to the nodes: {name}");
    if let (Outcome::Found(a), None, false) = (search.outcome(), from, page.no_answer) {
        let mut path = String::new();
        for one in diagram.placed[1..].iter().filter(|one| one.symbol.role == Role::Answer) {
            assert!(
                matches!(one.symbol.form, SymbolForm::Labelled(_)),
                "the path is abridged: {name}"
            );
            path += &view.nodes[one.symbol.node].digit.unwrap().to_string();
        }
        assert_eq!(path, format!("{a:o}")[..view.layers], "{name}");
    }
    question(&drawn, &diagram)
}

fn says(drawn: &Drawn, text: &str) -> bool {
    let all: Vec<_> = drawn.scene.items.iter().map(words).filter(|it| !it.is_empty()).collect();
    all.join(" ").contains(text)
}

/// The layer and digit of a symbol and of all under it, as a reader would find them by the tags.
fn expand(view: &TreeView, diagram: &Diagram, index: usize, found: &mut Vec<(usize, Option<u8>)>) {
    let placed = &diagram.placed;
    let symbol = &placed[index].symbol;
    let nodes = match &symbol.form {
        SymbolForm::Fold(nodes) => nodes.clone(),
        SymbolForm::Labelled(_) | SymbolForm::Dot => symbol.node..symbol.node + 1,
    };
    found.extend(view.nodes[nodes].iter().map(|node| (node.layer, node.digit)));
    let parent = match &placed[index].ending {
        Some(BranchEnd::Reference(tag)) => {
            placed.iter().position(|one| one.name.as_ref() == Some(tag)).unwrap()
        }
        _ => index,
    };
    for child in (1..placed.len()).filter(|&child| placed[child].symbol.parent == parent) {
        expand(view, diagram, child, found);
    }
}

/// Symbols and tags keep clear of each other, and edges of them and of other edges.
fn check_geometry(diagram: &Diagram, name: &str) {
    let nodes = diagram.nodes(false);
    let (bodies, tags) = nodes.split_at(diagram.placed.len());
    let around = |items: &[Item]| {
        items.iter().map(|item| item.bounds).reduce(|all, one| all.join(&one).unwrap()).unwrap()
    };
    let mut boxes: Vec<_> = bodies.iter().map(|part| around(&part.settled)).collect();
    boxes.extend(tags.iter().map(|part| around(&part.settled[1..])));
    for (index, &one) in boxes.iter().enumerate() {
        let roomier = one.outset(1.0, 0.0).unwrap();
        let touches = boxes[..index].iter().any(|&other| overlap(roomier, other));
        assert!(!touches, "symbols touch at {one:?}: {name}");
    }
    if diagram.pen.sizes.is_compact {
        return;
    }

    let curves: Vec<_> = diagram.edges(false).iter().map(|it| samples(&it.settled[0])).collect();
    for (index, curve) in curves.iter().enumerate() {
        for other in curves[..index].iter().filter(|other| other[0].y == curve[0].y) {
            let gaps = || curve.iter().zip(other).map(|(one, other)| one.x - other.x);
            let keeps_side = gaps().all(|gap| gap > -0.01) || gaps().all(|gap| gap < 0.01);
            assert!(keeps_side, "edges cross near {:?}: {name}", curve[0]);
        }
        let holds = |area: &Rect, point: &Point| {
            (area.left()..area.right()).contains(&point.x)
                && (area.top()..area.bottom()).contains(&point.y)
        };
        let hits = |point| boxes.iter().any(|area| holds(area, point));
        assert!(
            !curve.iter().any(hits),
            "an edge runs through a symbol near {:?}: {name}",
            curve[0]
        );
    }
}

/// Points inside an edge's bend, at the same heights for all edges between two layers.
fn samples(edge: &Item) -> Vec<Point> {
    let Shape::Path(path) = &edge.shape else { panic!("an edge is a path") };
    let segments: Vec<_> = path.segments().collect();
    let [_, PathSegment::LineTo(a), PathSegment::CubicTo(b, c, d), _] = segments[..] else {
        panic!("an edge has one bend")
    };
    let at = |t: f32, of: fn(Point) -> f32| {
        (1.0 - t).powi(3) * of(a)
            + 3.0 * t * (1.0 - t) * ((1.0 - t) * of(b) + t * of(c))
            + t.powi(3) * of(d)
    };
    let times = (1..10).map(|step| step as f32 / 10.0);
    times.map(|t| Point::from_xy(at(t, |point| point.x), at(t, |point| point.y))).collect()
}

fn is_all_labelled(_: &Drawn, diagram: &Diagram) -> bool {
    diagram.placed.iter().all(|one| matches!(one.symbol.form, SymbolForm::Labelled(_)))
}

/// Checks all solvable official programs. It counts those with a label on every drawn node, and
/// those that leave no mistake of greed unlabelled.
fn labelled_programs(options: &TreeOptions) -> (usize, usize) {
    assert_eq!(SOLVABLE.len(), 217);
    let mut counts = (0, 0);
    for search in SOLVABLE.iter() {
        check(search, options, |drawn, diagram| {
            let has_greed = diagram.placed.iter().any(|one| one.symbol.role == Role::Greedy);
            counts.0 += usize::from(is_all_labelled(drawn, diagram));
            counts.1 += usize::from(!has_greed || says(drawn, "greed goes wrong here"));
        });
    }
    println!("of 217, {counts:?} have labels on all nodes, and on greed");
    counts
}

#[test]
fn official_programs_keep_the_rules_in_a_column() {
    let (nodes, greed) = labelled_programs(&TreeOptions::default());
    assert!(nodes >= 180 && greed >= 200);
    assert_eq!(labelled_programs(&TreeOptions { first: true, ..on(Preset::Blog) }), (217, 217));
}

#[test]
fn official_programs_keep_the_rules_on_a_phone() {
    assert!(labelled_programs(&on(Preset::Phone)).0 >= 100);
    let (nodes, greed) = labelled_programs(&TreeOptions { first: true, ..on(Preset::Phone) });
    assert!(nodes >= 170 && greed >= 210);
}

#[test]
fn the_nodes_are_the_matches_of_the_whole_search_or_up_to_its_answer() {
    for search in SOLVABLE.iter() {
        let to_answer = search.tried_to_first_answer().unwrap();
        for (first, tries) in [(false, search.candidates().len()), (true, to_answer)] {
            let options = TreeOptions { first, ..TreeOptions::default() };
            let view = TreeView::new(search, &options).unwrap();
            let matches = search.candidates()[..tries].iter().filter(|it| it.matched());
            let nodes = view.nodes[1..].iter().map(|node| (node.layer, node.digit));
            assert!(
                nodes.eq(matches.map(|it| (it.depth(), Some(it.digit())))),
                "{}",
                search.program()
            );
        }
    }
}

#[test]
fn official_programs_keep_the_rules_with_marks_and_a_wide_font() {
    let font = wide_font();
    for (number, search) in SOLVABLE.iter().enumerate() {
        let answer = format!("{:o}", search.solutions().next().unwrap());
        let tried = &search.candidates()[..search.tried_to_first_answer().unwrap()];
        let other = tried[..tried.len() / 2].iter().rposition(|it| it.matched()).unwrap();
        let marks = [
            format!("{}:the search turns here, and at last it goes the right way", &answer[..9]),
            format!("{:o}:half way", search.prefix(other)),
        ];
        for preset in [Preset::Blog, Preset::Phone] {
            let mut options = TreeOptions { first: number % 2 == 0, ..on(preset) };
            options.page.marks = marks.iter().map(|mark| mark.parse().unwrap()).collect();
            options.page.brand.font = Some(font.clone());
            check(search, &options, |drawn, _| {
                assert!(drawn.warnings.is_empty(), "{} {:?}", search.program(), drawn.warnings);
                assert!(says(drawn, "half way") && says(drawn, "the right way"));
            });
        }
    }
}

#[test]
fn a_first_search_marks_its_dead_ends_and_says_what_the_answer_cost() {
    let mut greedy_programs = 0;
    for search in SOLVABLE.iter() {
        let options = TreeOptions { first: true, ..TreeOptions::default() };
        let (view, program) = (TreeView::new(search, &options).unwrap(), search.program());
        let look = options.page.look(Theme::Light);
        let (drawn, diagram) = compose(&view, &look, &options.page);
        for one in diagram.placed.iter().filter(|one| !one.is_fold()) {
            let node = &view.nodes[one.symbol.node];
            let is_dead_end = node.end == one.symbol.node + 1 && !node.is_solution;
            assert_eq!(one.ending == Some(BranchEnd::Cross), is_dead_end, "{program}");
        }
        let first_cross = diagram.placed.iter().position(|it| it.ending == Some(BranchEnd::Cross));
        assert_eq!(diagram.backtrack.last().copied(), first_cross, "{program}");
        let tries = crate::words::grouped(search.tried_to_first_answer().unwrap() as u64);
        assert!(says(&drawn, &format!("found on try {tries} ")), "{program}");
        greedy_programs += usize::from(first_cross.is_none());
    }
    assert_eq!(greedy_programs, 9);
}

#[test]
fn a_branch_has_as_much_of_the_greedy_path_as_lies_in_it() {
    let search = search(DEFAULT, None);
    for (from, greedy, has_arrow) in
        [("7", 3, true), ("726", 2, true), ("7260", 1, false), ("74", 0, false)]
    {
        let options = TreeOptions { first: true, from: Some(from.into()), ..on(Preset::Blog) };
        check(&search, &options, |drawn, diagram| {
            let on_path = diagram.placed.iter().filter(|one| one.symbol.role == Role::Greedy);
            assert_eq!((on_path.count(), !diagram.backtrack.is_empty()), (greedy, has_arrow));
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
        let warning = picture(&search, &options).unwrap().warnings()[0].to_string();
        assert!(warning.contains(why), "{warning}");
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
        search("1", None),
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
            TreeOptions { repeats: Repeats::All, listing: true, ..TreeOptions::default() },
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
                check(search, &TreeOptions { show, ..options.clone() }, |_, _| ());
            }
        }
    }
}

#[test]
fn cards_and_squares_keep_the_rules_and_state_the_answer() {
    for (number, search) in SOLVABLE.iter().step_by(4).enumerate() {
        for preset in [Preset::Card, Preset::Square] {
            let mut options = TreeOptions { first: number % 2 == 0, ..on(preset) };
            options.page.brand.font = (number % 3 == 0).then(wide_font);
            let answer = format!("A = {}, found on try", search.solutions().next().unwrap());
            assert!(check(search, &options, |drawn, _| says(drawn, &answer)));
        }
    }
}

#[test]
fn repeats_are_referred_to_only_when_needed_and_before_anything_shrinks() {
    #[derive(Debug, PartialEq)]
    enum Loss {
        Nothing,
        References,
        Dots,
        Folds,
    }
    let loss = |program, width, repeats| {
        let options = TreeOptions {
            repeats,
            ..with_page(PageOptions { width: Some(width), ..PageOptions::default() })
        };
        check(&search(program, None), &options, |drawn, diagram| {
            let has_references = diagram.placed.iter().any(|one| one.symbol.repeats.is_some());
            assert!(repeats == Repeats::Once || !has_references);
            if diagram.placed.iter().any(|one| one.is_fold()) {
                Loss::Folds
            } else if !is_all_labelled(drawn, diagram) {
                Loss::Dots
            } else if has_references {
                Loss::References
            } else {
                Loss::Nothing
            }
        })
    };
    assert_eq!(loss(DEFAULT, 720, Repeats::Once), Loss::Nothing);
    assert_eq!(loss(DEFAULT, 390, Repeats::Once), Loss::References);
    assert_eq!(loss(DEFAULT, 390, Repeats::All), Loss::Dots);
    assert_eq!(loss(WIDEST, 720, Repeats::Once), Loss::References);
    assert_eq!(loss(WIDEST, 720, Repeats::All), Loss::Folds);
}
