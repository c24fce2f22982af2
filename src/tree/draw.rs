//! Draws the tree as it stands at one step of the search. A still is the tree after the last step.

use octoviz_sim::computer::Search;

use super::detail::{Form, Mark, Size};
use super::glyph::{self, Pen, Point};
use super::page::{BODY, MARGIN, NUMBER, Page, STRONG_NUMBER};
use super::view::{NEVER, Node, Role, View};
use super::{Options, Show, prose};
use crate::scene::{Font, Item, Line};
use crate::text::Face;

/// A search, and all that has been decided about its picture.
pub(super) struct Picture<'a> {
    pub search: &'a Search,
    pub options: Options,
    pub view: View,
    pub page: Page,
}

/// A picture at one step.
struct Moment<'a> {
    picture: &'a Picture<'a>,
    pen: Pen,
    now: u32,
}

impl Picture<'_> {
    /// All that goes over the backdrop after step `now`, in groups whose number and order never change.
    pub fn groups(&self, now: u32) -> Vec<Vec<Item>> {
        let moment = Moment {
            picture: self,
            pen: Pen { inks: self.options.theme.inks(), live: now != NEVER },
            now,
        };
        let marks = &self.page.marks;
        let when_tried = |mark: &Mark, items: &dyn Fn() -> Vec<Item>| {
            if moment.node(mark).tried_at <= now { items() } else { Vec::new() }
        };
        // Edges that share a start are painted from the least important up.
        let mut below: Vec<_> = marks[1..].iter().collect();
        below.sort_by_key(|mark| std::cmp::Reverse(moment.node(mark).role));
        let edges =
            below.into_iter().map(|mark| when_tried(mark, &|| Vec::from_iter(moment.edge(mark))));
        let bodies = marks.iter().map(|mark| when_tried(mark, &|| moment.body(mark)));
        edges.chain(bodies).chain([moment.columns(), moment.cursor(), moment.status()]).collect()
    }
}

impl Moment<'_> {
    fn node(&self, mark: &Mark) -> &Node {
        &self.picture.view.nodes[mark.node]
    }

    fn centre(&self, mark: &Mark) -> Point {
        let lower = if let Form::Fold { layers, .. } = mark.form { layers - 1 } else { 0 };
        (mark.x, self.picture.page.y(self.node(mark).layer + lower))
    }

    /// A fold takes the best role of the branches in it.
    fn role(&self, mark: &Mark) -> Role {
        let view = &self.picture.view;
        let Form::Fold { nodes, .. } = &mark.form else { return self.node(mark).role_at(self.now) };
        let tops = view
            .children(self.node(mark).parent)
            .filter(|top| nodes.contains(top))
            .map(|top| &view.nodes[top]);
        tops.filter(|top| top.tried_at <= self.now)
            .map(|top| top.role_at(self.now))
            .fold(Role::DeadEnd, Role::min)
    }

    /// Whether a fold holds all that is under its parent, and so hangs from it as a wedge.
    fn is_wedge(&self, mark: &Mark) -> bool {
        matches!(mark.form, Form::Fold { .. })
            && !self.picture.view.is_on_spine(self.node(mark).parent)
    }

    /// Where the line to `mark` leaves its parent.
    fn source(&self, mark: &Mark) -> Point {
        let Picture { page, options, .. } = self.picture;
        let parent = &page.marks[mark.parent];
        let (x, y) = self.centre(parent);
        match parent.form {
            Form::Node(Size::Large)
                if options.show == Show::All && self.node(parent).candidate.is_none() =>
            {
                (x, y)
            }
            Form::Node(Size::Large) if options.show == Show::All || self.is_wedge(mark) => {
                (x, y + page.foot)
            }
            Form::Node(Size::Large) => {
                (x + glyph::slot_offset(self.node(mark).digit), y + page.foot)
            }
            _ => (x, y),
        }
    }

    fn edge(&self, mark: &Mark) -> Option<Item> {
        let (page, layer) = (&self.picture.page, self.node(mark).layer);
        let bend = (page.y(layer - 1) + page.foot, page.y(layer) - glyph::HEAD);
        let ends_in_cross =
            matches!(mark.form, Form::Node(Size::Dot)) && self.node(mark).role == Role::Rejected;
        let to = (mark.x, page.y(layer) - if ends_in_cross { 5.0 } else { 0.0 });
        (!self.is_wedge(mark)).then(|| self.pen.edge(self.source(mark), to, bend, self.role(mark)))
    }

    fn body(&self, mark: &Mark) -> Vec<Item> {
        let Picture { search, options, view, page } = self.picture;
        let (node, at, role) = (self.node(mark), self.centre(mark), self.role(mark));
        let size = match &mark.form {
            Form::Node(size) => *size,
            Form::Fold { nodes, .. } => {
                let clearance = if matches!(page.marks[mark.parent].form, Form::Node(Size::Small)) {
                    11.0
                } else {
                    6.0
                };
                let apex = self.is_wedge(mark).then(|| self.source(mark).1 + clearance);
                return self.pen.fold(
                    apex,
                    at,
                    mark.width,
                    role,
                    view.tally(nodes.clone(), self.now),
                );
            }
        };
        let label = if size == Size::Large {
            prose::label(search, node, options.label_kind())
        } else {
            node.digit.to_string()
        };
        let cut_from = if size == Size::Large && options.show == Show::All {
            page.foot + 3.0
        } else {
            [7.0, 13.0, 17.0][size as usize]
        };
        let mut items =
            Vec::from_iter(node.is_cut.then(|| self.pen.cut((at.0, at.1 + cut_from), role)));
        items.extend(self.pen.node(at, size, role, &label, node.is_solution));
        match (size, options.show) {
            (Size::Large, Show::All) => {
                items.push(self.pen.printed(at, &prose::printed(search, node), role))
            }
            (Size::Large, _) => items.extend(self.strip(mark.node, at)),
            _ => {}
        }
        items
    }

    /// The next digits that have been tried, each in the colour of what it leads to.
    fn strip(&self, index: usize, at: Point) -> impl Iterator<Item = Item> {
        let view = &self.picture.view;
        let tried = (0..)
            .zip(view.nodes[index].slots)
            .filter(|&(_, (when, _))| when != NEVER && when <= self.now);
        let untried = (0..).zip(view.nodes[index].slots).find(|&(_, (when, _))| when == NEVER);
        let ran_out = untried
            .filter(|&(first, _)| first > 0 && !self.pen.live)
            .map(|(first, _)| self.pen.untried(at, first));
        let slots = tried.map(move |(digit, (_, matched))| {
            let child = view
                .children(index)
                .map(|child| &view.nodes[child])
                .find(|child| child.digit == digit);
            let unseen = if matched { Role::DeadEnd } else { Role::Rejected };
            self.pen.slot(at, digit, child.map_or(unseen, |child| child.role_at(self.now)))
        });
        slots.chain(ran_out)
    }

    /// The node that the search stands at, and those above it.
    fn path(&self) -> impl Iterator<Item = usize> {
        let view = &self.picture.view;
        let here = view.steps.get(self.now as usize).map(|step| {
            let reached = view
                .children(step.node)
                .find(|&child| view.nodes[child].tried_at == self.now && step.tries.is_some());
            reached.unwrap_or(step.node)
        });
        std::iter::successors(here, |&node| (node > 0).then(|| view.nodes[node].parent))
    }

    /// How many have matched in each layer, and the answer's digits or, until then, the digits in hand.
    fn columns(&self) -> Vec<Item> {
        let Picture { view, page, .. } = self.picture;
        let counts = (1..).zip(&view.matched_at).map(|(layer, times)| {
            let count = prose::compact(times.partition_point(|&when| when <= self.now) as u64);
            Item::label(&count, NUMBER, (page.matched_x(), page.y(layer)), self.pen.inks.muted)
        });
        let (role, spelt) = match view.nodes[0].role_at(self.now) {
            Role::Answer => (Role::Answer, view.spine.clone()),
            _ => (Role::Open, self.path().collect()),
        };
        let digits = spelt.into_iter().filter(|&node| node > 0).map(|node| &view.nodes[node]);
        let digits = digits.map(|node| {
            Item::label(
                &node.digit.to_string(),
                STRONG_NUMBER,
                (page.answer_x(), page.y(node.layer)),
                self.pen.text_ink(role),
            )
        });
        counts.chain(digits).collect()
    }

    /// A ring around the mark that holds the search's place.
    fn cursor(&self) -> Vec<Item> {
        let Some(here) = self.path().next() else { return Vec::new() };
        let holds = |mark: &&Mark| match &mark.form {
            Form::Node(_) => mark.node == here,
            Form::Fold { nodes, .. } => nodes.contains(&here),
        };
        let ring = |mark: &Mark| {
            let height = mark.width.clamp(16.0, 33.0);
            Item::rounded(
                self.centre(mark),
                (height.max(mark.width - 2.0), height),
                height,
                self.pen.inks.active,
            )
            .outlined(Line::solid(2.0))
        };
        self.picture.page.marks.iter().filter(holds).map(ring).collect()
    }

    fn status(&self) -> Vec<Item> {
        let Picture { search, view, page, .. } = self.picture;
        let (text, font, ink) = match view.steps.get(self.now as usize) {
            Some(&step) => (
                prose::status(search, view, step),
                Font(Face::MonoBold, BODY.1),
                self.pen.inks.active,
            ),
            None => (prose::counts(search), BODY, self.pen.inks.text),
        };
        let fits = ((page.backdrop.width - 2.0 * MARGIN) / font.width(&text)).min(1.0);
        vec![Item::text(&text, Font(font.0, font.1 * fits), (MARGIN, page.status_y), ink)]
    }
}
