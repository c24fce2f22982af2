//! Draws the tree as it stands at one step of the search. A still is the tree after the last step.

use octoviz_sim::computer::Search;

use super::detail::{Form, Mark};
use super::glyph::{self, Pen, Size};
use super::table::{BODY, MARGIN, NUMBER, STRONG_NUMBER, Table};
use super::view::{NEVER, Node, Role, View};
use super::{Options, Show, prose};
use crate::Error;
use crate::figure::Drawn;
use crate::look::{Inks, Look};
use crate::scene::{Item, Line, Point};
use crate::text::{Face, Font};

/// A search, and all that has been decided about its picture.
pub(super) struct Diagram {
    pub search: Search,
    pub options: Options,
    pub view: View,
    pub table: Table,
    pub inks: Inks,
}

/// A picture at one step.
struct Moment<'a> {
    diagram: &'a Diagram,
    pen: Pen,
    now: u32,
}

impl Diagram {
    /// The diagram, and the part of its page that never moves.
    pub fn new(search: &Search, options: &Options, look: &Look) -> Result<(Self, Drawn), Error> {
        let view = View::new(search, options)?;
        let (table, drawn) = Table::new(search, &view, options, look);
        Ok((
            Self { search: search.clone(), options: options.clone(), view, table, inks: look.inks },
            drawn,
        ))
    }

    /// All that goes over the backdrop after step `now`, in groups whose number and order never change.
    pub fn after(&self, now: u32) -> Vec<Vec<Item>> {
        let moment =
            Moment { diagram: self, pen: Pen { inks: self.inks, live: now != NEVER }, now };
        let marks = &self.table.marks;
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
        &self.diagram.view.nodes[mark.node]
    }

    fn centre(&self, mark: &Mark) -> Point {
        let lower = if let Form::Fold { layers, .. } = mark.form { layers - 1 } else { 0 };
        (mark.x, self.diagram.table.y(self.node(mark).layer + lower))
    }

    /// A fold takes the best role of the branches in it.
    fn role(&self, mark: &Mark) -> Role {
        let view = &self.diagram.view;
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
            && !self.diagram.view.is_on_spine(self.node(mark).parent)
    }

    /// Where the line to `mark` leaves its parent.
    fn source(&self, mark: &Mark) -> Point {
        let Diagram { table, options, .. } = self.diagram;
        let parent = &table.marks[mark.parent];
        let (x, y) = self.centre(parent);
        match parent.form {
            Form::Node(Size::Large)
                if options.show == Show::All && self.node(parent).candidate.is_none() =>
            {
                (x, y)
            }
            Form::Node(Size::Large) if options.show == Show::All || self.is_wedge(mark) => {
                (x, y + table.foot)
            }
            Form::Node(Size::Large) => {
                (x + glyph::slot_offset(self.node(mark).digit), y + table.foot)
            }
            _ => (x, y),
        }
    }

    fn edge(&self, mark: &Mark) -> Option<Item> {
        let (table, layer) = (&self.diagram.table, self.node(mark).layer);
        let bend = (table.y(layer - 1) + table.foot, table.y(layer) - glyph::HEAD);
        let ends_in_cross =
            matches!(mark.form, Form::Node(Size::Dot)) && self.node(mark).role == Role::Rejected;
        let to = (mark.x, table.y(layer) - if ends_in_cross { 5.0 } else { 0.0 });
        (!self.is_wedge(mark)).then(|| self.pen.edge(self.source(mark), to, bend, self.role(mark)))
    }

    fn body(&self, mark: &Mark) -> Vec<Item> {
        let Diagram { search, options, view, table, .. } = self.diagram;
        let (node, at, role) = (self.node(mark), self.centre(mark), self.role(mark));
        let size = match &mark.form {
            Form::Node(size) => *size,
            Form::Fold { nodes, .. } => {
                let clearance = if matches!(table.marks[mark.parent].form, Form::Node(Size::Small))
                {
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
            table.foot + 3.0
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
        let view = &self.diagram.view;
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
        let view = &self.diagram.view;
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
        let Diagram { view, table, .. } = self.diagram;
        let counts = (1..).zip(&view.matched_at).map(|(layer, times)| {
            let count = prose::compact(times.partition_point(|&when| when <= self.now) as u64);
            Item::label(&count, NUMBER, (table.matched_x(), table.y(layer)), self.pen.inks.muted)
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
                (table.answer_x(), table.y(node.layer)),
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
        self.diagram.table.marks.iter().filter(holds).map(ring).collect()
    }

    fn status(&self) -> Vec<Item> {
        let Diagram { search, view, table, .. } = self.diagram;
        let (text, font, ink) = match view.steps.get(self.now as usize) {
            Some(&step) => (
                prose::status(search, view, step),
                Font::new(Face::MonoBold, BODY.size),
                self.pen.inks.active,
            ),
            None => (prose::counts(search), BODY, self.pen.inks.text),
        };
        let fits = ((table.width - 2.0 * MARGIN) / font.width(&text)).min(1.0);
        vec![Item::text(
            &text,
            Font::new(font.face, font.size * fits),
            (MARGIN, table.status_y),
            ink,
        )]
    }
}
