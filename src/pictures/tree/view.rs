//! The part of a search that is shown: its nodes, the rows that they stand in, and what each leads to.
//!
//! `--no-answer` hides the lower half of A's digits. Their rows show only the tree's shape. They have no
//! digits, rejected siblings or numbers of tries, since any of those would give the hidden digits away.

use std::ops::Range;

use octoviz_sim::computer::{Outcome, Search};

use super::options::{Labels, Show, TreeOptions};
use super::record::{Prefix, SearchRecord, no_such_prefix};
use crate::{Mark, Refusal};

/// More layers than this would make a picture too tall to read.
const MAX_LAYERS: usize = 100;
/// A tree on a card or a square is turned sideways if its number of layers is in this range.
const SIDEWAYS_LAYERS: Range<usize> = 5..21;

/// How a node is shown, from the most prominent to the least.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum Role {
    /// It leads to the smallest answer.
    Answer,
    /// In an animation: the search is still exploring its subtree.
    Active,
    /// It is on the greedy path, which fails.
    Greedy,
    /// It leads to some other solution.
    Solution,
    /// The search reached its limit inside its subtree.
    CutShort,
    /// It matched, and `--no-answer` hides what it leads to.
    Match,
    /// It matched, but leads only to dead ends.
    Fruitless,
    Rejected,
}

#[derive(Debug)]
pub(super) struct Node {
    pub prefix: Prefix,
    /// The index of its parent. The top node is its own parent.
    pub parent: usize,
    /// The top node is in row 0.
    pub row: usize,
    /// `None` for the empty prefix, and in a hidden row.
    pub digit: Option<u8>,
    pub role: Role,
    pub is_solution: bool,
    /// Whether its children are left out, by `--depth` or by pruning.
    pub is_cut: bool,
    /// Whether it shows its digit however crowded its row is. This holds on the main path, on the
    /// greedy path and at a mark.
    pub is_kept: bool,
}

pub(super) struct TreeView<'a> {
    pub record: SearchRecord<'a>,
    pub options: &'a TreeOptions,
    pub hides_answer: bool,
    pub moves: bool,
    /// Whether it is a GIF or a video, whose words must not reveal how the search ends. A live
    /// figure moves too, but opens on the finished tree.
    pub is_film: bool,
    /// Whether each digit determines one output, from the last to the first, as in an official program.
    pub prints_backwards: bool,
    /// The place in A, from 1, of the first digit that is hidden.
    first_hidden: Option<usize>,
    /// In depth-first order, which is the order of the search.
    pub nodes: Vec<Node>,
    /// For each row, the positions of the digits of A that it covers, from 0. Consecutive layers with a
    /// single node are merged into one row, which leaves more height for the rows that branch.
    pub rows: Vec<Range<usize>>,
    /// The prefix of the top node, and the number of digits in that prefix.
    pub top: Prefix,
    pub offset: usize,
    /// The number of layers that are shown below the top node.
    pub layers: usize,
    /// Whether the search goes on below the last row.
    pub is_cut: bool,
    /// Whether branches are left out because there are too many nodes.
    pub is_pruned: bool,
    /// Whether the tree is a single path, drawn beside the smaller digits that were ruled out.
    pub is_lone_path: bool,
    /// Where the greedy path gets stuck, if that path is highlighted.
    pub stuck: Prefix,
    /// The first solution, or else the deepest match. It is `None` under `--no-answer`.
    main_path_end: Prefix,
    /// The candidates that `--mark` annotates.
    pub marked: Vec<usize>,
}

impl<'a> TreeView<'a> {
    pub fn new(search: &'a Search, options: &'a TreeOptions) -> Result<Self, Refusal> {
        let hides_answer = options.page.no_answer;
        let record = SearchRecord::new(search, options.first);
        // Digits are hidden even if the search gave up, since it may have been close to the answer.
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
        let reached = reached.unwrap_or(offset) - offset;
        let layers = reached.min(options.depth.map_or(MAX_LAYERS, usize::from)).min(MAX_LAYERS);
        let has_room_for_greed = !options.is_teaching() && options.page.size().1.is_none();
        let shows_greed = options.first
            || (has_room_for_greed && !hides_answer && record.greedy_mistake().is_some());
        let stuck = record.greedy_end(None);
        let stuck = stuck.filter(|_| shows_greed && record.is_dead_end(stuck));
        let main_path_end = record.deepest(top).filter(|_| !hides_answer);
        let mut view = Self {
            prints_backwards: prints_backwards(&record),
            record,
            options,
            hides_answer,
            moves: options.page.moves(),
            is_film: options.page.moves() && !options.page.encoding.format.is_live(),
            first_hidden,
            nodes: Vec::new(),
            rows: Vec::new(),
            top,
            offset,
            layers,
            is_cut: reached > layers,
            is_pruned: false,
            is_lone_path: false,
            stuck,
            main_path_end,
            marked: Vec::new(),
        };
        view.marked = options.page.marks.iter().flat_map(|mark| view.locate(mark)).collect();
        view.add_nodes();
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

    /// Whether counts of tries may be shown. They would reveal hidden digits, and a SAT solver's path has none.
    pub fn counts_tries(&self) -> bool {
        self.first_hidden.is_none() && !self.record.is_solver_path()
    }

    /// The candidate that a mark is for, or why this tree has no node for it.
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

    /// Whether the answer's path is drawn and highlighted.
    pub fn shows_answer(&self) -> bool {
        self.nodes[0].role == Role::Answer
    }

    /// Whether the tree grows to the right, because a card or a square is too short for it to grow downwards.
    /// A sideways tree needs a single digit in each node, and at most one output for each layer.
    pub fn is_sideways(&self) -> bool {
        let outputs = &self.record.search.must_print()[self.offset..][..self.layers];
        self.options.page.size().1.is_some()
            && SIDEWAYS_LAYERS.contains(&self.layers)
            && self.options.label_kind() == Labels::Digit
            && outputs.iter().all(|numbers| numbers.len() <= 1)
    }

    /// Whether a node gets a dead end's cross. `--show all` draws the node's rejected children instead.
    pub fn is_crossed(&self, node: &Node) -> bool {
        self.options.show != Show::All && self.record.is_dead_end(node.prefix)
    }

    /// The nodes from the fork that the search first backtracks to, down to the greedy path's dead end. The
    /// list is empty unless this is a `--first` tree of matches in which all those nodes are drawn.
    pub fn first_backtrack(&self) -> Vec<usize> {
        let is_shown = self.options.first && self.options.show == Show::Matches;
        let Some(mut node) = self.node_of(self.stuck).filter(|_| is_shown) else {
            return Vec::new();
        };
        let mut path = vec![node];
        while node > 0 {
            node = self.nodes[node].parent;
            path.insert(0, node);
            if self.record.matches(self.nodes[node].prefix).count() > 1 {
                return path;
            }
        }
        Vec::new()
    }

    fn is_greedy(&self, prefix: Prefix) -> bool {
        prefix.is_some_and(|index| self.record.passes_through(self.stuck, index))
    }

    /// Whether a prefix is on the main path or the greedy path, or has a mark.
    pub fn is_kept(&self, prefix: Prefix) -> bool {
        self.is_on_main_path(prefix)
            || self.is_greedy(prefix)
            || prefix.is_some_and(|index| self.marked.contains(&index))
    }

    fn is_on_main_path(&self, prefix: Prefix) -> bool {
        prefix == self.top
            || prefix.is_some_and(|index| self.record.passes_through(self.main_path_end, index))
    }

    pub fn is_shown(&self, index: usize) -> bool {
        match self.options.show {
            Show::All if !self.hides(Some(index)) => true,
            Show::All | Show::Matches => self.record.candidates[index].matched(),
            Show::Solutions if self.record.solutions(self.top) == 0 => {
                self.is_on_main_path(Some(index))
            }
            Show::Solutions => self.record.solutions(Some(index)) > 0,
        }
    }

    pub fn role(&self, prefix: Prefix) -> Role {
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
        let why = "that prefix is tried only after the smallest answer, where a first search stops";
        return Err(Refusal::contradiction("from", why));
    }
    found
}
