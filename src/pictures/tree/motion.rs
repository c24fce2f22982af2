//! Plays a search in the order it happened, and ends on the finished tree.

use super::diagram::{Diagram, STATUS_HEIGHT};
use super::draw::Moment;
use super::moves::{Move, Moves, Pause};
use super::prose;
use super::schedule::{Cue, schedule};
use super::view::View;
use crate::color::Rgb;
use crate::encode::sites::{MAX_FRAME_PIXELS, MAX_PIXELS_IN_ALL};
use crate::page::{Motion, PageOptions};
use crate::scene::{Item, Line};

/// With more frames than this before the last, sites would accept only smaller ones.
const FULL_SIZE_FRAMES: usize = (MAX_PIXELS_IN_ALL / MAX_FRAME_PIXELS) as usize - 1;
const STATUS_TEXT: f32 = 13.0;
/// How much larger than its mark the ring is that shows where the search stands.
const RING_GROWTH: f32 = 5.0;

pub(super) struct Playback {
    diagram: Diagram,
    moves: Moves,
    cues: Vec<Cue>,
    /// What the last frame says in place of a move, in ways that get shorter.
    closing: Vec<String>,
}

impl Playback {
    pub fn new(view: &View, diagram: Diagram, page: &PageOptions) -> Self {
        let moves = Moves::new(view, &diagram);
        let most_frames = if page.scale.is_some() { usize::MAX } else { FULL_SIZE_FRAMES };
        let cues = schedule(&moves.list, &page.encoding, view.options.duration, most_frames);
        Self { diagram, moves, cues, closing: prose::closing(view) }
    }

    fn cursor(&self, mark: usize) -> Item {
        let one = &self.diagram.placed[mark];
        let (width, height) = one.size(&self.diagram.pen);
        let size = (width + RING_GROWTH, height + RING_GROWTH);
        let radius = if self.diagram.pen.metrics.two_lines { 8.0 } else { size.1 };
        Item::rounded(one.at, size, radius, self.diagram.pen.inks.active).outlined(Line::solid(1.5))
    }

    /// The first wording that fits.
    fn status(&self, wordings: &[String], ink: Rgb) -> Vec<Item> {
        let Diagram { look, room, .. } = &self.diagram;
        let font = look.sans_bold(STATUS_TEXT);
        let fitting = wordings.iter().find(|text| font.width(text) <= room.width);
        let start = (room.left, room.top + STATUS_HEIGHT / 4.0);
        Vec::from_iter(fitting.map(|text| Item::text(text, font, start, ink)))
    }
}

impl Motion for Playback {
    fn frames(&self) -> u64 {
        self.cues.len() as u64 + 1
    }

    fn groups(&self, frame: u64) -> Vec<Vec<Item>> {
        let inks = self.diagram.pen.inks;
        let Some(&Cue { after, .. }) = self.cues.get(frame as usize) else {
            let mut groups = Moment::finished(&self.diagram).groups();
            groups.extend([Vec::new(), self.status(&self.closing, inks.text)]);
            return groups;
        };
        let Move { mark, tries, ref words, pause } = self.moves.list[after];
        let moment = Moment { diagram: &self.diagram, stages: self.moves.stages(after), tries };
        let mut groups = moment.groups();
        if pause == Some(Pause::Answer) {
            groups.extend([Vec::new(), self.status(words, inks.accent)]);
        } else {
            groups.extend([vec![self.cursor(mark)], self.status(words, inks.active)]);
        }
        groups
    }

    fn label(&self, frame: u64) -> Option<String> {
        match self.cues.get(frame as usize) {
            Some(cue) => self.moves.list[cue.after].words.first().cloned(),
            None => self.closing.first().filter(|_| frame < self.frames()).cloned(),
        }
    }

    fn delay_ms(&self, frame: u64) -> Option<u16> {
        Some(self.cues.get(frame as usize)?.delay_ms)
    }
}

#[cfg(test)]
mod tests {
    use octoviz_sim::computer::{Computer, SearchOptions};

    use crate::Format;
    use crate::pictures::tree::{TreeOptions, picture};

    #[test]
    fn each_move_has_a_frame_that_says_what_it_is() {
        let search = Computer::default().search(&SearchOptions::default());
        let mut options = TreeOptions::default();
        options.page.encoding.format = Format::Gif;
        options.page.scale = Some(2.0);
        let picture = picture(&search, &options).unwrap();
        assert_eq!(picture.size().0, 1440);
        let labels: Vec<_> = (0..).map_while(|frame| picture.frame_label(frame)).collect();
        assert_eq!(labels.len() as u64, picture.frame_count());
        let count = |ending| labels.iter().filter(|label| label.ends_with(ending)).count();
        assert_eq!([count("a match"), count("the answer"), count("a solution")], [125, 1, 1]);
        assert_eq!(labels[5], "Try 27: 7260 is a dead end: back up");
        assert!(labels.contains(&"Try 488: 7431600132621633 prints 2: the answer".into()));
    }
}
