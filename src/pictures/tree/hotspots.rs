//! The nodes that a reader can point at, and their tooltips.

use super::diagram::Diagram;
use super::labels;
use super::playback::Playback;
use super::record::Prefix;
use super::view::{Role, TreeView};
use crate::Hotspot;
use crate::scene::Placement;
use crate::words::counted;

/// One for each match that is large enough to point at. Its name is its prefix, as `--from` takes it.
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
        let bounds = diagram.bounds(symbol);
        let (x, y) = placement.of((bounds.x(), bounds.y()));
        hotspots.push(Hotspot {
            x,
            y,
            width: bounds.width() * placement.scale,
            height: bounds.height() * placement.scale,
            name: view.record.octal(node.prefix),
            details: details(view, node.prefix),
            first_frame: playback.map_or(0, |playback| playback.first_frame(index)),
        });
    }
    hotspots
}

/// A heading, what the next digit must print, and then a line for each that was tried.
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

#[cfg(test)]
mod tests {
    use octoviz_sim::computer::{Computer, SearchOptions};

    use crate::pictures::tree::{TreeOptions, picture};

    #[test]
    fn each_hotspot_lies_on_its_node_and_names_a_branch_to_zoom_into() {
        let search = Computer::default().search(&SearchOptions::default());
        let picture = picture(&search, &TreeOptions::default()).unwrap();
        let image = picture.frames().next().unwrap().into_buffer();
        let hotspots = picture.hotspots();
        assert_eq!(hotspots.len(), 1 + 127);
        for spot in &hotspots[1..] {
            let options = TreeOptions { from: Some(spot.name.clone()), ..TreeOptions::default() };
            assert!(crate::pictures::tree::picture(&search, &options).is_ok(), "{}", spot.name);
            let beside_digit = (spot.x + spot.width * 0.15, spot.y + spot.height / 2.0);
            let colour = image[(beside_digit.0 as u32, beside_digit.1 as u32)].0;
            let is_on_path = "7431600132621633".starts_with(&spot.name);
            assert_eq!(colour == [0xb0, 0x4e, 0x06, 0xff], is_on_path, "{}", spot.name);
        }
        let details = &hotspots[1].details;
        assert_eq!(details.len(), 2 + 8);
        assert_eq!(details[0], "Octal 7: on the path of the smallest answer");
        assert_eq!(details[1], "The next digit must print 3");
        assert_eq!(details[3..5], ["1 prints 1: wrong", "2 prints 3: a match"]);
    }
}
