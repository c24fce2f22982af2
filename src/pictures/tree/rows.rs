//! Gives each row of a tree its height.
//!
//! A row has a *straight zone* around its centre line, which holds its symbols and labels. Edges run
//! vertically through that zone and bend only between zones, so they cannot cross a symbol or a label.

use super::fit::Arrangement;
use super::sizes::ENDING_HEIGHT;

/// The least and the preferred gap between two rows whose edges are all vertical.
const STRAIGHT_GAP: (f32, f32) = (3.0, 6.0);
/// The least gap in which edges bend, as a share of a disc's diameter.
const LEAST_BEND: f32 = 0.4;
/// The range of the preferred gap where edges bend. The gap grows by `BEND_SLOPE` times `Row::sweep`.
const PREFERRED_BEND: (f32, f32) = (18.0, 38.0);
const BEND_SLOPE: f32 = 0.1;

/// How far something extends above and below a row's centre line.
#[derive(Clone, Copy, Default)]
pub(super) struct Reach {
    pub above: f32,
    pub below: f32,
}

impl Reach {
    pub fn include(&mut self, above: f32, below: f32) {
        *self = Self { above: self.above.max(above), below: self.below.max(below) };
    }
}

#[derive(Clone, Copy)]
struct Row {
    centre: f32,
    contents: Reach,
    straight: Reach,
    /// The greatest horizontal distance that an edge into this row covers.
    sweep: f32,
}

pub(super) struct Rows {
    rows: Vec<Row>,
    pub bottom: f32,
    /// Whether the rows need more height than they were given, even with the smallest gaps.
    pub is_too_tall: bool,
}

impl Rows {
    /// Rows from `top` down, as near to their preferred spacing as `height` allows. `labels` is the
    /// room that each row's labels need. A sideways tree always fills `height` exactly.
    pub fn new(tree: &Arrangement, labels: &[Reach], top: f32, height: f32) -> Self {
        let sizes = &tree.sizes;
        let row = |&straight: &Reach| {
            let mut contents = straight;
            contents.include(sizes.disc / 2.0, sizes.disc / 2.0);
            Row { centre: 0.0, contents, straight, sweep: 0.0 }
        };
        let mut rows: Vec<_> = labels.iter().map(row).collect();
        for symbol in &tree.symbols {
            let row = &mut rows[symbol.row];
            let (width, height) = sizes.size(&symbol.form, symbol.role);
            let sign = if symbol.has_sign_below() { ENDING_HEIGHT } else { 0.0 };
            row.contents.include(height / 2.0, height / 2.0 + sign);
            // No edge crosses the trunk, so edges may bend beside its discs.
            if !tree.is_on_trunk(symbol) || width > height {
                row.straight.include(height / 2.0, height / 2.0 + sign);
            }
            row.sweep = row.sweep.max((symbol.at.0 - tree.symbols[symbol.parent].at.0).abs());
        }

        let gap = |row: &Row| match row.sweep {
            _ if sizes.is_sideways => (STRAIGHT_GAP.0, height),
            ..0.5 => STRAIGHT_GAP,
            sweep => {
                let preferred = (PREFERRED_BEND.0 + sweep * BEND_SLOPE).min(PREFERRED_BEND.1);
                (if sizes.is_compact { STRAIGHT_GAP.0 } else { sizes.disc * LEAST_BEND }, preferred)
            }
        };
        let gaps: Vec<_> = rows[1..].iter().map(gap).collect();
        let contents: f32 = rows.iter().map(|row| row.contents.above + row.contents.below).sum();
        let least_gaps: f32 = gaps.iter().map(|(least, _)| least).sum();
        let preferred_gaps: f32 = gaps.iter().map(|(_, preferred)| preferred).sum();
        let spare = height - contents - least_gaps - STRAIGHT_GAP.0;
        let usable = if sizes.is_sideways { spare } else { spare.max(0.0) };
        let share = (usable / (preferred_gaps - least_gaps).max(1.0)).min(1.0);

        let mut y = top;
        for (index, row) in rows.iter_mut().enumerate() {
            row.centre = (y + row.contents.above).floor();
            let (least, preferred) = *gaps.get(index).unwrap_or(&(STRAIGHT_GAP.0, STRAIGHT_GAP.0));
            y += row.contents.above + row.contents.below + least + (preferred - least) * share;
        }
        Self { rows, bottom: y.floor(), is_too_tall: spare < 0.0 }
    }

    pub fn centre(&self, row: usize) -> f32 {
        self.rows[row].centre
    }

    /// The two y coordinates between which the edges into a row bend.
    pub fn bend(&self, row: usize) -> (f32, f32) {
        let (above, below) = (self.rows[row - 1], self.rows[row]);
        (above.centre + above.straight.below, below.centre - below.straight.above)
    }

    /// The y at which a row's background band ends.
    pub fn border(&self, row: usize) -> f32 {
        let (this, Some(next)) = (self.rows[row], self.rows.get(row + 1)) else {
            return self.bottom;
        };
        let highest = this.centre + this.contents.below + 1.0;
        let lowest = next.centre - next.contents.above - 1.0;
        ((this.centre + next.centre) / 2.0).max(highest).min(lowest).round()
    }
}
