//! Plays a search in the order it happened, and ends on the finished tree.

use super::columns::MatchCounts;
use super::diagram::Diagram;
use super::draw::TreePart;
use super::moves::{Move, Moves, Pause};
use super::prose;
use super::schedule::schedule;
use super::view::TreeView;
use crate::color::Rgb;
use crate::look::ResolvedLook;
use crate::page::sizes::EMPHASIS;
use crate::page::{Motion, Room, TimedStep};
use crate::scene::{Item, Line, Placement};

/// The height of the status line, which describes each move.
pub(super) const STATUS_HEIGHT: f32 = 24.0;
/// A ring marks the current symbol, and is this much larger than it.
const RING_GROWTH: f32 = 5.0;

pub(super) struct Playback {
    look: ResolvedLook,
    parts: Vec<TreePart>,
    counts: MatchCounts,
    /// The ring around each symbol.
    rings: Vec<Item>,
    /// The room that has the status line at its top, if one is drawn.
    status_room: Option<Room>,
    placement: Placement,
    moves: Moves,
    cues: Vec<TimedStep>,
    /// What the last frame says in place of a move, from the longest wording to the shortest.
    closing: Vec<String>,
}

impl Playback {
    pub fn new(
        view: &TreeView,
        diagram: &Diagram,
        parts: Vec<TreePart>,
        counts: MatchCounts,
        status_room: Option<Room>,
        placement: Placement,
    ) -> Self {
        let pen = &diagram.pen;
        let mut rings = Vec::new();
        for symbol in &diagram.symbols {
            let (width, height) = pen.sizes.size(&symbol.form, symbol.role);
            let size = (width + RING_GROWTH, height + RING_GROWTH);
            let radius = if pen.sizes.has_boxes() { 8.0 } else { size.1 };
            let ring =
                Item::rounded(pen.sizes.transposed(symbol.at), size, radius, pen.inks.active);
            rings.push(ring.outlined(Line::solid(1.5)));
        }
        let moves = Moves::new(view, diagram);
        let cues = schedule(&moves.list, view.options);
        let (look, closing) = (pen.look.clone(), prose::closing(view));
        Self { look, parts, counts, rings, status_room, placement, moves, cues, closing }
    }

    /// The first frame that shows a symbol.
    pub fn first_frame(&self, symbol: usize) -> u64 {
        self.cues.partition_point(|cue| cue.step < self.moves.entered[symbol].start) as u64
    }

    /// The status line, in the first of the `wordings` that is narrow enough for the room.
    fn status(&self, wordings: &[String], ink: Rgb) -> Option<Item> {
        let (room, font) = (self.status_room?, self.look.sans_bold(EMPHASIS));
        let start = (room.left, room.top + STATUS_HEIGHT / 2.0 - 2.0);
        let mut items = wordings.iter().map(|text| Item::text(text, font, start, ink));
        items.find(|item| item.bounds.width() <= room.width)
    }
}

impl Motion for Playback {
    fn frames(&self) -> u64 {
        self.cues.len() as u64 + 1
    }

    fn groups(&self, frame: u64) -> Vec<Vec<Item>> {
        self.groups_since(frame, None).into_iter().flatten().collect()
    }

    /// A group for each part, and then the counts, the ring and the status line.
    fn groups_since(&self, frame: u64, before: Option<u64>) -> Vec<Option<Vec<Item>>> {
        let inks = &self.look.inks;
        let move_of = |frame: u64| self.cues.get(frame as usize).map_or(usize::MAX, |cue| cue.step);
        let (last_move, move_before) = (move_of(frame), before.map(move_of));
        let mut groups = Vec::with_capacity(self.parts.len() + 3);
        for part in &self.parts {
            let entered = &self.moves.entered[part.symbol];
            let stage = |after: usize| (after >= entered.start, after >= entered.end);
            groups.push(match stage(last_move) {
                now if move_before.map(stage) == Some(now) => None,
                (false, _) => Some(Vec::new()),
                (true, false) => Some(part.entered.clone()),
                (true, true) => Some(part.settled.clone()),
            });
        }
        let (tries, ring, status) = match self.moves.list.get(last_move) {
            None => (usize::MAX, None, self.status(&self.closing, inks.text)),
            Some(Move { tries, words, pause: Some(Pause::Answer), .. }) => {
                (*tries, None, self.status(words, inks.accent))
            }
            Some(Move { symbol, tries, words, .. }) => {
                (*tries, Some(self.rings[*symbol].clone()), self.status(words, inks.active))
            }
        };
        let counts = self.counts.items(&self.look, tries);
        groups.extend([counts, Vec::from_iter(ring), Vec::from_iter(status)].map(Some));
        for group in groups.iter_mut().flatten() {
            *group = self.placement.items(std::mem::take(group));
        }
        groups
    }

    fn label(&self, frame: u64) -> Option<String> {
        match self.cues.get(frame as usize) {
            Some(cue) => self.moves.list[cue.step].words.first().cloned(),
            None => self.closing.first().filter(|_| frame < self.frames()).cloned(),
        }
    }

    fn delay_ms(&self, frame: u64) -> Option<u16> {
        Some(self.cues.get(frame as usize)?.delay_ms)
    }
}
