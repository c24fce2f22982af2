//! The three steps of the puzzle's rule as text, with a box around the current step. Lengths are in points.

use super::plan::{Plan, Shot, Stage};
use crate::look::ResolvedLook;
use crate::page::sizes;
use crate::scene::{Anchor, Item, Line, Point, TextBlock};

const STEPS: [&str; 3] = [
    "Every octopus gains 1.",
    "Any that is past 9 flashes, and gives +1 to its eight neighbours. That may take them past 9 \
     too, wave after wave. None flashes twice.",
    "Those that flashed reset to 0.",
];
/// The padding around a step's text, the indent that leaves room for its number, and the line height.
const PADDING: f32 = 9.0;
const INDENT: f32 = 20.0;
const LINE_HEIGHT: f32 = 20.0;
const OUTLINE: Line = Line::solid(2.0);

pub(super) struct RuleSteps {
    pub items: Vec<Item>,
    pub bottom: f32,
    outlines: Vec<Item>,
}

impl RuleSteps {
    pub fn new(look: &ResolvedLook, (left, top): Point, width: f32) -> Self {
        let (font, bold) = (look.sans(sizes::EMPHASIS), look.sans_bold(sizes::EMPHASIS));
        let (mut items, mut outlines) = (Vec::new(), Vec::new());
        let mut bottom = top + OUTLINE.width;
        for (number, step) in ["1", "2", "3"].into_iter().zip(STEPS) {
            let (x, y) = (left + PADDING, bottom + PADDING);
            items.push(Item::text(number, bold, (x, y + LINE_HEIGHT / 2.0), look.inks.accent));
            let text = TextBlock::new(step, font, width - INDENT - 2.0 * PADDING, LINE_HEIGHT);
            items.extend(text.items((x + INDENT, y), Anchor::Start, look.inks.text));
            let size = (width - OUTLINE.width, text.height + 2.0 * PADDING);
            let centre = (left + width / 2.0, bottom + size.1 / 2.0);
            outlines.push(Item::rounded(centre, size, 6.0, look.inks.accent).outlined(OUTLINE));
            bottom += size.1;
        }
        Self { items, bottom, outlines }
    }

    pub fn outline(&self, plan: &Plan, shot: &Shot) -> Option<Item> {
        let step = match shot.stage {
            Stage::Gain => 0,
            Stage::Wave { .. } => 1,
            Stage::Settled if shot.flashes > 0 => 2,
            // In a generation with no flash, only the first step happens.
            Stage::Settled if shot.generation > plan.start() => 0,
            Stage::Settled | Stage::Skip { .. } => return None,
        };
        Some(self.outlines[step].clone())
    }
}
