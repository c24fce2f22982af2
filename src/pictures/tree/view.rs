//! The part of a search that is shown: which candidates are nodes, and what each leads to.
//!
//! Under `--no-answer` the lower half of A is hidden. Its rows keep their shape and nothing else:
//! no digit, no rejected sibling and no count of tries, since the digits follow from any of those.

use octoviz_sim::computer::{Outcome, Search, Verdict};

use super::options::{Show, TreeOptions};
use super::record::{Prefix, SearchRecord, no_such_prefix};
use crate::{Mark, Refusal};

/// More layers than this would make a picture too tall to read.
const MAX_LAYERS: usize = 100;

/// How a node is shown, from the most prominent to the least.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Role {
    /// It leads to the smallest answer.
    Answer,
    /// A moving search is under it, and does not yet know what it leads to.
    Active,
    /// It is on the greedy path, which fails.
    Greedy,
    /// It leads to some other solution.
    Solution,
    /// The search reached its limit under it.
    CutShort,
    /// It matched, and what it leads to is kept from the reader.
    Match,
    /// It matched, but leads only to dead ends.
    Fruitless,
    Rejected,
}

#[derive(Debug)]
pub(super) struct Node {
    pub prefix: Prefix,
    /// The top node is in layer 0.
    pub layer: usize,
    /// `None` for the empty prefix, and in a hidden row.
    pub digit: Option<u8>,
    pub role: Role,
    pub is_solution: bool,
    /// Whether it has children in layers that are not shown.
    pub is_cut: bool,
    /// Whether it is on the path to the first solution, or else to the deepest match.
    pub on_main_path: bool,
    /// Whether it is drawn in full however crowded the tree: the main path, the greedy path, and
    /// the paths to the writer's marks are.
    pub is_kept: bool,
    /// The node after its subtree.
    pub end: usize,
    pub leaves: usize,
}

/// Nodes in the order of visits, so each is followed by its subtree.
pub(super) struct TreeView<'a> {
    pub record: SearchRecord<'a>,
    pub options: &'a TreeOptions,
    pub hides_answer: bool,
    pub moves: bool,
    /// Whether it is watched from its start, so that nothing may foretell its end. A live figure
    /// moves too, but opens finished.
    pub is_film: bool,
    /// Whether each digit settles one number, from the last to the first, as in an official program.
    pub prints_backwards: bool,
    /// The place in A, from 1, of the first digit that is hidden.
    first_hidden: Option<usize>,
    pub nodes: Vec<Node>,
    /// The prefix of the top node, and its length.
    pub top: Prefix,
    pub offset: usize,
    /// The layers below the top node.
    pub layers: usize,
    /// Where the greedy path gets stuck, if that path is pointed out.
    pub stuck: Prefix,
    main_path_end: Prefix,
    /// The candidates that the writer has marked.
    marked: Vec<usize>,
}

impl<'a> TreeView<'a> {
    pub fn new(search: &'a Search, options: &'a TreeOptions) -> Result<Self, Refusal> {
        let hides_answer = options.page.no_answer;
        let record = SearchRecord::new(search, options.first);
        // A search that gave up may have been one digit short of the answer.
        let first_hidden = match search.outcome() {
            _ if !hides_answer => None,
            Outcome::NoneExists => None,
            _ if record.is_solver_path() => Some(1),
            _ => Some(search.must_print().len() / 2 + 1),
        };
        let top = match options.prefix() {
            Some(digits) => find_top(&record, digits, first_hidden)
                .map_err(|refusal| options.with_octal_advice(refusal))?,
            None => None,
        };
        let offset = record.depth(top);
        let reached = record.below(top).map(|index| record.candidates[index].depth()).max();
        let layers = (reached.unwrap_or(offset) - offset)
            .min(options.depth.map_or(MAX_LAYERS, usize::from))
            .min(MAX_LAYERS);
        let has_room_for_greed = !options.is_teaching() && options.page.size().1.is_none();
        let shows_greed = options.first
            || (has_room_for_greed && !hides_answer && record.greedy_mistake().is_some());
        let stuck = record.greedy_end(None);
        let stuck = stuck.filter(|_| shows_greed && record.is_dead_end(stuck));
        // A path drawn in full among dots would point to the answer.
        let main_path_end = if hides_answer { record.greedy_end(top) } else { record.deepest(top) };
        let mut view = Self {
            prints_backwards: prints_backwards(&record),
            record,
            options,
            hides_answer,
            moves: options.page.moves(),
            is_film: options.page.moves() && !options.page.encoding.format.is_live(),
            first_hidden,
            nodes: Vec::new(),
            top,
            offset,
            layers,
            stuck,
            main_path_end,
            marked: Vec::new(),
        };
        view.marked = options.page.marks.iter().flat_map(|mark| view.locate(mark)).collect();
        view.add(top);
        Ok(view)
    }

    /// Whether the digit in this place of A, from 1, is hidden.
    pub fn hides_place(&self, place: usize) -> bool {
        self.first_hidden.is_some_and(|first| place >= first)
    }

    /// Whether the last digit of a prefix is hidden.
    pub fn hides(&self, prefix: Prefix) -> bool {
        self.hides_place(self.record.depth(prefix))
    }

    /// Whether tries may be counted. A count that stops part of the way is a sum of hidden digits.
    pub fn counts_tries(&self) -> bool {
        self.first_hidden.is_none() && !self.record.is_solver_path()
    }

    /// The candidate that a mark is for, or why it is no node of this tree.
    pub fn locate(&self, mark: &Mark) -> Result<usize, &'static str> {
        let (record, length) = (&self.record, mark.at.len());
        if mark.at.contains(['8', '9']) {
            return Err("a node's prefix is in octal, with digits from 0 to 7");
        } else if self.hides_place(length) {
            return Err("--no-answer hides that row");
        }
        let tried = record.longest_tried(&mark.at).filter(|&it| record.depth(Some(it)) == length);
        match tried {
            None if self.options.first => Err("that prefix is not tried before --first stops"),
            None => Err("the search never tries that prefix"),
            Some(_) if self.top.is_some_and(|top| !record.passes_through(tried, top)) => {
                Err("it lies outside the branch of --from")
            }
            Some(_) if length > self.offset + self.layers => Err("the tree is cut above that row"),
            Some(index) if tried == self.top || self.is_shown(index) => Ok(index),
            Some(index) if record.candidates[index].matched() => {
                Err("it leads to no solution, so --show solutions leaves it out")
            }
            Some(_) => Err("its last digit does not fit, so only --show all draws it"),
        }
    }

    /// The node of a candidate, if it is shown.
    pub fn node_of(&self, candidate: Prefix) -> Option<usize> {
        candidate?;
        self.nodes.binary_search_by_key(&candidate, |node| node.prefix).ok()
    }

    pub fn children(&self, node: usize) -> impl Iterator<Item = usize> {
        let end = self.nodes[node].end;
        let inside = move |child: usize| (child < end).then_some(child);
        std::iter::successors(inside(node + 1), move |&child| inside(self.nodes[child].end))
    }

    /// Whether the answer's path is drawn, and may be pointed out.
    pub fn shows_answer(&self) -> bool {
        self.nodes[0].role == Role::Answer
    }

    /// Whether the tree goes on below its last row.
    pub fn is_cut(&self) -> bool {
        self.nodes.iter().any(|node| node.is_cut)
    }

    /// Whether a node gets the cross of a dead end. Over its rejected digits, it needs none.
    pub fn is_crossed(&self, node: &Node) -> bool {
        let shows_why = self.options.show == Show::All && !node.is_cut;
        !shows_why && self.record.is_dead_end(node.prefix)
    }

    /// The nodes from the fork that the search first backs up to, down to where the greedy path is
    /// stuck. It is empty unless the search stops at its answer, and all of them are shown.
    pub fn first_backtrack(&self) -> Vec<usize> {
        let mut path = Vec::new();
        let mut prefix = self.stuck.filter(|_| self.options.first);
        while let Some(node) = self.node_of(prefix) {
            path.insert(0, node);
            if self.record.matches(prefix).count() > 1 {
                return path;
            }
            prefix = prefix.and_then(|index| self.record.candidates[index].parent());
        }
        let top_is_fork = self.top.is_none() && self.record.matches(None).count() > 1;
        if path.is_empty() || !top_is_fork { Vec::new() } else { [vec![0], path].concat() }
    }

    fn is_greedy(&self, prefix: Prefix) -> bool {
        prefix.is_some_and(|index| self.record.passes_through(self.stuck, index))
    }

    /// Adds a node and its subtree, and returns how many leaves they have.
    fn add(&mut self, prefix: Prefix) -> usize {
        let index = self.nodes.len();
        let candidate = prefix.map(|index| &self.record.candidates[index]);
        let layer = self.record.depth(prefix) - self.offset;
        let below = self.record.below(prefix);
        let is_below = |&marked: &usize| Some(marked) == prefix || below.contains(&marked);
        let leads_to_mark = self.marked.iter().any(is_below);
        self.nodes.push(Node {
            prefix,
            layer,
            digit: candidate.filter(|_| !self.hides(prefix)).map(|it| it.digit()),
            role: self.role(prefix),
            is_solution: candidate.is_some_and(|it| it.verdict() == Verdict::Solution),
            is_cut: layer == self.layers && !below.is_empty(),
            on_main_path: self.is_on_main_path(prefix),
            is_kept: self.is_on_main_path(prefix) || self.is_greedy(prefix) || leads_to_mark,
            end: index + 1,
            leaves: 1,
        });
        let mut leaves = 0;
        let mut child = below.start;
        while layer < self.layers && child < below.end {
            if self.is_shown(child) {
                leaves += self.add(Some(child));
            }
            child = self.record.below(Some(child)).end;
        }
        self.nodes[index].end = self.nodes.len();
        self.nodes[index].leaves = leaves.max(1);
        leaves.max(1)
    }

    fn is_on_main_path(&self, prefix: Prefix) -> bool {
        prefix.is_none_or(|index| self.record.passes_through(self.main_path_end, index))
    }

    fn is_shown(&self, index: usize) -> bool {
        match self.options.show {
            Show::All if !self.hides(Some(index)) => true,
            Show::All | Show::Matches => self.record.candidates[index].matched(),
            Show::Solutions if self.record.solutions(self.top) == 0 => {
                self.is_on_main_path(Some(index))
            }
            Show::Solutions => self.record.solutions(Some(index)) > 0,
        }
    }

    fn role(&self, prefix: Prefix) -> Role {
        let record = &self.record;
        if prefix.is_some_and(|index| !record.candidates[index].matched()) {
            Role::Rejected
        } else if record.leads_to_answer(prefix) && !self.hides_answer {
            Role::Answer
        } else if self.is_greedy(prefix) {
            Role::Greedy
        } else if self.hides_answer {
            Role::Match
        } else if record.solutions(prefix) > 0 {
            Role::Solution
        } else if record.is_cut_short(prefix) {
            Role::CutShort
        } else {
            Role::Fruitless
        }
    }
}

fn prints_backwards(record: &SearchRecord) -> bool {
    let search = record.search;
    let length = search.target().as_slice().len();
    let mut matches = record.below(None).filter(|&it| record.candidates[it].matched()).peekable();
    search.must_print().len() == length
        && matches.peek().is_some()
        && matches.all(|index| match search.printed(index) {
            [only] => usize::from(only.position) + record.depth(Some(index)) == length,
            _ => false,
        })
}

fn find_top(
    record: &SearchRecord,
    digits: &str,
    first_hidden: Option<usize>,
) -> Result<Prefix, Refusal> {
    let found = record.find(digits);
    if found.is_err() && first_hidden.is_some_and(|first| digits.len() >= first) {
        return Err(no_such_prefix(digits, "hidden by --no-answer"));
    }
    if found.is_err() && record.candidates.len() < record.search.candidates().len() {
        SearchRecord::new(record.search, false).find(digits)?;
        return Err(Refusal::contradiction(
            "from",
            "that prefix is tried only after the smallest answer, where a first search stops",
        ));
    }
    found
}
