//! The layout's rules, checked on what is actually drawn.

use std::num::NonZeroUsize;

use octoviz_sim::computer::{Computer, Outcome, Search, SearchOptions};
use tiny_skia::{PathSegment, Point, Rect};

use super::detail::Form;
use super::draw::Diagram;
use super::glyph::Size;
use super::view::{NEVER, Role};
use super::{Labels, Options, Show, Theme};
use crate::Brand;
use crate::figure::Drawn;
use crate::figure::rules::{self, overlap};
use crate::look::Look;
use crate::scene::{Item, Shape};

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
            format!(
                "2,4,1,{},7,5,{}3,0",
                operands / 64,
                order.chars().map(instruction).collect::<String>()
            )
        })
    })
}

fn search(program: &str, target: Option<String>) -> Search {
    let mut options = SearchOptions::default();
    (options.target, options.max_candidates) =
        (target.map(|target| target.parse().unwrap()), 200_000);
    program.parse::<Computer>().unwrap().search(&options)
}

/// Points down an edge, at the same heights for all edges between two layers.
fn samples(edge: &Item) -> Vec<Point> {
    let Shape::Path(path) = &edge.shape else { panic!("an edge is a path") };
    let [_, PathSegment::LineTo(a), PathSegment::CubicTo(b, c, d), _] =
        path.segments().collect::<Vec<_>>()[..]
    else {
        panic!("an edge has one bend")
    };
    let at = |t: f32, of: fn(Point) -> f32| {
        (1.0 - t).powi(3) * of(a)
            + 3.0 * t * (1.0 - t) * ((1.0 - t) * of(b) + t * of(c))
            + t.powi(3) * of(d)
    };
    (0..=12)
        .map(|step| step as f32 / 12.0)
        .map(|t| Point::from_xy(at(t, |point| point.x), at(t, |point| point.y)))
        .collect()
}

fn check(search: &Search, options: &Options) {
    let look = Look::new(options.theme.into(), &Brand::default());
    let (diagram, Drawn { mut scene, .. }) = Diagram::new(search, options, &look).unwrap();
    let name = format!("{} with {options:?}", search.program());
    let (marks, view, groups) = (&diagram.table.marks, &diagram.view, diagram.after(NEVER));
    scene.items.extend(groups.concat());
    let (edges, bodies) = groups[..2 * marks.len() - 1].split_at(marks.len() - 1);

    assert!(scene.width <= options.width.unwrap_or(720) as f32, "too wide: {name}");
    let hidden = |form: &Form| if let Form::Fold { nodes, .. } = form { nodes.len() } else { 1 };
    assert_eq!(
        marks.iter().map(|mark| hidden(&mark.form)).sum::<usize>(),
        view.nodes.len(),
        "nodes are lost: {name}"
    );
    let in_full = |node: usize| {
        marks.iter().any(|mark| mark.node == node && matches!(mark.form, Form::Node(Size::Large)))
    };
    assert!(view.spine.iter().all(|&node| in_full(node)), "the spine is not drawn in full: {name}");
    if let (Outcome::Found(a), None) = (search.outcome(), &options.from) {
        let path = view.nodes[1..]
            .iter()
            .filter(|node| node.role == Role::Answer)
            .map(|node| node.digit.to_string());
        assert_eq!(path.collect::<String>(), format!("{a:o}")[..view.layers], "{name}");
    }

    let boxes: Vec<_> = bodies
        .iter()
        .map(|items| {
            items.iter().map(|item| item.bounds).reduce(|all, one| all.join(&one).unwrap()).unwrap()
        })
        .collect();
    for (index, &one) in boxes.iter().enumerate() {
        assert!(
            !boxes[..index].iter().any(|&other| overlap(one, other)),
            "marks overlap at {one:?}: {name}"
        );
    }

    let curves: Vec<_> = edges.iter().flatten().map(samples).collect();
    for (index, curve) in curves.iter().enumerate() {
        for other in curves[..index].iter().filter(|other| other[0].y == curve[0].y) {
            let gaps = || curve.iter().zip(other).map(|(one, other)| one.x - other.x);
            assert!(
                gaps().all(|gap| gap > -0.01) || gaps().all(|gap| gap < 0.01),
                "edges cross near {:?}: {name}",
                curve[0]
            );
        }
        let inside = |point: &Point, mark: &Rect| {
            (mark.left()..mark.right()).contains(&point.x)
                && (mark.top()..mark.bottom()).contains(&point.y)
        };
        assert!(
            !curve[2..11].iter().any(|point| boxes.iter().any(|mark| inside(point, mark))),
            "an edge runs through a mark near {:?}: {name}",
            curve[0]
        );
    }
    rules::check(&scene, look.inks.page, &name);
}

#[test]
fn every_solvable_official_program_keeps_the_rules() {
    let searches = official_programs().map(|program| search(&program, None));
    let (solvable, others): (Vec<_>, Vec<_>) =
        searches.partition(|search| matches!(search.outcome(), Outcome::Found(_)));
    assert_eq!((solvable.len(), others.len()), (217, 4096 - 217));
    assert!(others.iter().all(|search| search.outcome() == &Outcome::NoneExists));
    for (search, theme) in solvable
        .iter()
        .chain(others.iter().step_by(60))
        .zip([Theme::Light, Theme::Dark].into_iter().cycle())
    {
        check(search, &Options { theme, ..Options::default() });
    }
}

#[test]
fn every_option_keeps_the_rules_on_awkward_searches() {
    let searches = [
        search("2,4,1,7,7,5,0,3,1,7,4,1,5,5,3,0", None),
        search("2,4,1,0,7,5,4,1,0,3,1,5,5,5,3,0", None),
        search("2,4,1,5,7,5,4,4,1,7,1,5,1,6,1,6,1,4,0,3,5,5,3,0", None),
        search("0,1,5,4,3,0", None),
        search("5,4,0,3,5,4,0,3,3,0", None),
        search("0,3,5,0,3,0", Some("0,".repeat(30))),
        search("5,4,0,3,3,0", Some("3,6,1,".repeat(400))),
        search("0,3,3,0,5,4", Some("1".into())),
        search("1", None),
    ];
    for search in &searches {
        for show in [Show::Matches, Show::Solutions, Show::All] {
            let base = Options { show, scale: 1.0, ..Options::default() };
            let top = search
                .candidates()
                .iter()
                .rposition(|candidate| candidate.matched() && candidate.depth() <= 2);
            check(search, &base);
            check(
                search,
                &Options {
                    width: Some(600),
                    labels: Some(Labels::Decimal),
                    listing: true,
                    ..base.clone()
                },
            );
            check(
                search,
                &Options {
                    depth: NonZeroUsize::new(3),
                    title: Some("A long title ".repeat(15)),
                    theme: Theme::Dark,
                    ..base.clone()
                },
            );
            check(
                search,
                &Options {
                    from: top.map(|top| format!("{:o}", search.prefix(top))),
                    labels: Some(Labels::Octal),
                    ..base
                },
            );
        }
    }
}

#[test]
fn detail_shrinks_only_when_it_must() {
    let forms = |program, width| {
        let search = search(program, None);
        let options = Options { width, ..Options::default() };
        let marks =
            Diagram::new(&search, &options, &Look::new(crate::Theme::Light, &Brand::default()))
                .unwrap()
                .0
                .table
                .marks;
        let folds = marks.iter().filter(|mark| matches!(mark.form, Form::Fold { .. })).count();
        (marks.iter().all(|mark| matches!(mark.form, Form::Node(Size::Large))), folds > 0)
    };
    assert_eq!(forms("2,4,1,7,7,5,0,3,1,7,4,1,5,5,3,0", Some(1200)), (true, false));
    assert_eq!(forms("2,4,1,7,7,5,0,3,1,7,4,1,5,5,3,0", Some(700)), (false, false));
    assert_eq!(forms("2,4,1,0,7,5,4,1,0,3,1,5,5,5,3,0", None), (false, true));
    assert_eq!(forms("2,4,1,0,7,5,4,1,0,3,1,5,5,5,3,0", Some(8000)), (false, false));
}
