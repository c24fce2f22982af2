//! The nodes that a reader can point at, and their tooltips.

use super::diagram::Diagram;
use super::labels;
use super::playback::Playback;
use super::record::Prefix;
use super::view::{Role, TreeView};
use crate::Hotspot;
use crate::scene::Placement;
use crate::words::counted;

/// A hotspot for each match that is large enough to point at. Its name is its prefix, as `--from` takes it.
pub(super) fn hotspots(
    view: &TreeView,
    diagram: &Diagram,
    placement: Placement,
    playback: Option<&Playback>,
) -> Vec<Hotspot> {
    let mut hotspots = Vec::new();
    for (index, symbol) in diagram.symbols.iter().enumerate() {
        let node = &view.nodes[symbol.node];
        let is_pointable = !symbol.is_reference() && (!symbol.is_crowded() || node.is_solution);
        if !is_pointable || node.role == Role::Rejected || view.hides(node.prefix) {
            continue;
        }
        let mut details = details(view, node.prefix);
        if symbol.is_dot() {
            // Drop a dot's list of tries. Hundreds of such lists would dominate a live figure's size.
            details.truncate(2);
        }
        let bounds = diagram.bounds(symbol);
        let (corner, size) = ((bounds.x(), bounds.y()), (bounds.width(), bounds.height()));
        let hotspot = Hotspot::new(corner, size, &view.record.octal(node.prefix), details);
        let first_frame = playback.map_or(0, |playback| playback.first_frame(index));
        hotspots.push(Hotspot { first_frame, ..hotspot.placed(placement) });
    }
    hotspots
}

/// A tooltip's lines: a heading, what the next digit must print, and a line for each digit that was tried.
fn details(view: &TreeView, prefix: Prefix) -> Vec<String> {
    let record = &view.record;
    let subject = match prefix {
        Some(_) => format!("Octal {}", labels::name(view, prefix)),
        None => "The start".into(),
    };
    let is_whole = record.depth(prefix) == record.search.must_print().len();
    let fate = match record.solutions(prefix) {
        _ if view.hides_answer => String::new(),
        _ if record.leads_to_answer(prefix) && is_whole => ": the smallest answer".into(),
        _ if record.leads_to_answer(prefix) => ": on the path of the smallest answer".into(),
        0 if record.is_cut_short(prefix) => ": left unfinished".into(),
        0 if record.is_dead_end(prefix) => ": a dead end".into(),
        0 => ": leads only to dead ends".into(),
        _ if is_whole => ": a larger solution".into(),
        solutions => format!(": leads to {}", counted(solutions.into(), "solution")),
    };
    let mut lines = vec![subject + &fate];
    let numbers = labels::next_to_print(view, prefix);
    lines.extend(numbers.map(|numbers| format!("The next digit must print {numbers}")));
    if view.hides_place(record.depth(prefix) + 1) {
        lines.push("The next digits are hidden".into());
        return lines;
    }
    let children: Vec<_> = record.children(prefix).collect();
    for &child in &children {
        lines.push(format!("{} {}", record.candidates[child].digit(), labels::result(view, child)));
    }
    if (1..8).contains(&children.len()) && !record.is_solver_path() {
        lines.push("The search stops before it tries the others".into());
    }
    lines
}
