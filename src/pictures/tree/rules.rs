//! The layout's rules, checked on what is actually drawn.

use std::num::NonZeroUsize;
use std::sync::LazyLock;

use octoviz_sim::computer::{Computer, Outcome, Search, SearchOptions};
use tiny_skia::{PathSegment, Point, Rect};

use super::diagram::{Diagram, Ending};
use super::draw::Moment;
use super::marks::Form;
use super::page::compose;
use super::view::{Role, View};
use super::{Labels, Repeats, Show, TreeOptions};
use crate::look::Look;
use crate::page::PageOptions;
use crate::page::rules::{self, overlap};
use crate::scene::{Item, Shape};
use crate::{Preset, Theme};

const DEFAULT: &str = "2,4,1,7,7,5,0,3,1,7,4,1,5,5,3,0";
const WIDEST: &str = "2,4,1,0,7,5,4,1,0,3,1,5,5,5,3,0";

static SOLVABLE: LazyLock<Vec<Search>> = LazyLock::new(|| {
    let searches = official_programs().map(|program| search(&program, None));
    searches.filter(|search| search.outcome() != &Outcome::NoneExists).collect()
});

/// `2,4, 1,x, 7,5`, then `1,y`, `4,z`, `0,3` and `5,5` in any order that prints after both xors, then `3,0`.
fn official_programs() -> impl Iterator<Item = String> {
    let orders = ["yzso", "yzos", "yszo", "zyso", "zyos", "zsyo", "syzo", "szyo"];
    orders.into_iter().flat_map(|order| {
        (0..512).map(move |operands| {
            let instruction = |letter| match letter {
                'y' => format!("1,{},", operands / 8 % 8),
                'z' => format!("4,{},", operands % 8),
                's' => "0,3,".into(),
                _ => "5,5,".into(),
            };
            let middle: String = order.chars().map(instruction).collect();
            format!("2,4,1,{},7,5,{middle}3,0", operands / 64)
        })
    })
}

fn search(program: &str, target: Option<String>) -> Search {
    let mut options = SearchOptions::default();
    options.target = target.map(|target| target.parse().unwrap());
    options.max_candidates = 200_000;
    program.parse::<Computer>().unwrap().search(&options)
}

fn on(preset: Preset) -> TreeOptions {
    with_page(PageOptions { preset, ..PageOptions::default() })
}

fn with_page(page: PageOptions) -> TreeOptions {
    TreeOptions { page, ..TreeOptions::default() }
}

/// Checks every rule, and returns the diagram for more.
fn check(search: &Search, options: &TreeOptions) -> Diagram {
    let page = &options.page;
    let look = Look::new(page.theme, &page.brand);
    let view = View::new(search, options).unwrap();
    let (drawn, diagram) = compose(&view, &look, page);
    let TreeOptions { show, depth, from, labels, first, .. } = options;
    let name = format!(
        "{} {show} {depth:?} {from:?} {labels:?} first: {first}, {} wide",
        search.program(),
        drawn.scene.width
    );
    rules::check(&drawn.scene, look.inks.page, &name);
    check_geometry(&diagram, &name);

    let mut expanded = Vec::new();
    expand(&view, &diagram, 0, &mut expanded);
    let nodes: Vec<_> = view.nodes.iter().map(|node| (node.layer, node.digit)).collect();
    assert!(expanded == nodes, "the marks do not expand to the nodes: {name}");
    if let (Outcome::Found(a), None, false) = (search.outcome(), from, page.no_answer) {
        let mut path = String::new();
        for one in diagram.placed[1..].iter().filter(|one| one.mark.role == Role::Answer) {
            assert!(matches!(one.mark.form, Form::Labelled(_)), "the path is abridged: {name}");
            path += &view.nodes[one.mark.node].digit.to_string();
        }
        assert_eq!(path, format!("{a:o}")[..view.layers], "{name}");
    }
    diagram
}

/// The layer and digit of a mark and of all under it, as a reader would find them by the tags.
fn expand(view: &View, diagram: &Diagram, index: usize, found: &mut Vec<(usize, u8)>) {
    let placed = &diagram.placed;
    let mark = &placed[index].mark;
    let nodes = match &mark.form {
        Form::Fold(nodes) => nodes.clone(),
        Form::Labelled(_) | Form::Dot => mark.node..mark.node + 1,
    };
    found.extend(view.nodes[nodes].iter().map(|node| (node.layer, node.digit)));
    let parent = match &placed[index].ending {
        Some(Ending::Reference(tag)) => {
            placed.iter().position(|one| one.name.as_ref() == Some(tag)).unwrap()
        }
        _ => index,
    };
    for child in (1..placed.len()).filter(|&child| placed[child].mark.parent == parent) {
        expand(view, diagram, child, found);
    }
}

/// Marks, tags and the arrow keep clear of each other, and edges of them and of other edges.
fn check_geometry(diagram: &Diagram, name: &str) {
    let marks = diagram.placed.len();
    let groups = Moment::finished(diagram).groups();
    let (edges, rest) = groups.split_at(marks - 1);
    let (bodies, rest) = rest.split_at(marks);
    let around = |items: &[Item]| {
        items.iter().map(|item| item.bounds).reduce(|all, one| all.join(&one).unwrap()).unwrap()
    };
    let mut boxes: Vec<_> = bodies.iter().map(|items| around(items)).collect();
    let names = rest[0].iter().filter(|item| matches!(item.shape, Shape::Box { .. }));
    boxes.extend(names.map(|tag| tag.bounds));
    let callout = rest[1].iter().filter(|item| matches!(item.shape, Shape::Text { .. }));
    boxes.extend(callout.map(|words| words.bounds));
    for (index, &one) in boxes.iter().enumerate() {
        let roomier = one.outset(1.0, 0.0).unwrap();
        let touches = boxes[..index].iter().any(|&other| overlap(roomier, other));
        assert!(!touches, "marks touch at {one:?}: {name}");
    }
    if diagram.pen.metrics.is_silhouette {
        return;
    }

    let curves: Vec<_> = edges.iter().flatten().map(samples).collect();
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
        assert!(!curve.iter().any(hits), "an edge runs through a mark near {:?}: {name}", curve[0]);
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

fn is_all_labelled(diagram: &Diagram) -> bool {
    diagram.placed.iter().all(|one| matches!(one.mark.form, Form::Labelled(_)))
}

/// Checks all solvable official programs, and counts those with a label on every drawn node.
fn labelled_programs(options: &TreeOptions) -> usize {
    assert_eq!(SOLVABLE.len(), 217);
    let count = SOLVABLE.iter().filter(|search| is_all_labelled(&check(search, options))).count();
    println!("{count} of 217 are all labelled");
    count
}

#[test]
fn official_programs_keep_the_rules_in_a_column() {
    assert!(labelled_programs(&TreeOptions::default()) >= 180);
    assert!(labelled_programs(&TreeOptions { first: true, ..TreeOptions::default() }) >= 200);
}

#[test]
fn official_programs_keep_the_rules_on_a_phone() {
    assert!(labelled_programs(&on(Preset::Phone)) >= 100);
    assert!(labelled_programs(&TreeOptions { first: true, ..on(Preset::Phone) }) >= 170);
}

#[test]
fn the_nodes_are_the_matches_of_the_whole_search_or_up_to_its_answer() {
    for search in SOLVABLE.iter() {
        let to_answer = search.tried_to_first_answer().unwrap();
        for (first, tries) in [(false, search.candidates().len()), (true, to_answer)] {
            let options = TreeOptions { first, ..TreeOptions::default() };
            let view = View::new(search, &options).unwrap();
            let matches = search.candidates()[..tries].iter().filter(|it| it.matched());
            let nodes = view.nodes[1..].iter().map(|node| (node.layer, node.digit));
            assert!(nodes.eq(matches.map(|it| (it.depth(), it.digit()))), "{}", search.program());
        }
    }
}

#[test]
fn a_first_search_marks_its_dead_ends_and_its_first_backtrack() {
    let mut greedy_programs = 0;
    for search in SOLVABLE.iter() {
        let options = TreeOptions { first: true, ..TreeOptions::default() };
        let view = View::new(search, &options).unwrap();
        let (_, diagram) =
            compose(&view, &Look::new(Theme::Light, &Default::default()), &options.page);
        for one in diagram.placed.iter().filter(|one| !matches!(one.mark.form, Form::Fold(_))) {
            let node = &view.nodes[one.mark.node];
            let is_dead_end = node.end == one.mark.node + 1 && !node.is_solution;
            assert_eq!(one.ending == Some(Ending::Cross), is_dead_end, "{}", search.program());
        }
        let first_cross = diagram.placed.iter().position(|it| it.ending == Some(Ending::Cross));
        assert_eq!(diagram.backtrack.last().copied(), first_cross, "{}", search.program());
        greedy_programs += usize::from(first_cross.is_none());
    }
    assert_eq!(greedy_programs, 9);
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
                check(search, &TreeOptions { show, ..options.clone() });
            }
        }
    }
}

#[test]
fn a_card_holds_its_tree_unshrunk() {
    for search in SOLVABLE.iter().step_by(8) {
        for first in [false, true] {
            let diagram = check(search, &TreeOptions { first, ..on(Preset::Card) });
            assert!(Some(diagram.height()) <= diagram.room.height);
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
        let diagram = check(&search(program, None), &options);
        let marks = || diagram.placed.iter().map(|one| &one.mark);
        assert!(repeats == Repeats::Once || marks().all(|mark| mark.repeats.is_none()));
        if marks().any(|mark| matches!(mark.form, Form::Fold(_))) {
            Loss::Folds
        } else if !is_all_labelled(&diagram) {
            Loss::Dots
        } else if marks().any(|mark| mark.repeats.is_some()) {
            Loss::References
        } else {
            Loss::Nothing
        }
    };
    assert_eq!(loss(DEFAULT, 720, Repeats::Once), Loss::Nothing);
    assert_eq!(loss(DEFAULT, 390, Repeats::Once), Loss::References);
    assert_eq!(loss(DEFAULT, 390, Repeats::All), Loss::Dots);
    assert_eq!(loss(WIDEST, 720, Repeats::Once), Loss::References);
    assert_eq!(loss(WIDEST, 720, Repeats::All), Loss::Folds);
}
