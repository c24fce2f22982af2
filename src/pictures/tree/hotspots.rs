//! The nodes that a reader can point at, and what there is to say of each.

use super::diagram::Diagram;
use super::labels;
use super::marks::Form;
use super::record::Prefix;
use super::view::{Role, View};
use crate::Hotspot;
use crate::scene::Placement;
use crate::words::counted;

/// One for each drawn match, since those are the prefixes that can be zoomed into.
pub(super) fn hotspots(view: &View, diagram: &Diagram, placement: Placement) -> Vec<Hotspot> {
    let mut hotspots = Vec::new();
    for one in &diagram.placed {
        let node = &view.nodes[one.mark.node];
        let is_match = !matches!(one.mark.form, Form::Fold(_)) && node.role != Role::Rejected;
        if !is_match || labels::is_secret(view, node.prefix) {
            continue;
        }
        let (width, height) = one.size(&diagram.pen);
        let (x, y) = placement.of((one.at.0 - width / 2.0, one.at.1 - height / 2.0));
        hotspots.push(Hotspot {
            x,
            y,
            width: width * placement.scale,
            height: height * placement.scale,
            name: view.record.octal(node.prefix),
            details: details(view, node.prefix),
            first_frame: 0,
        });
    }
    hotspots
}

/// A heading, and then a line for each next digit that was tried.
fn details(view: &View, prefix: Prefix) -> Vec<String> {
    let record = &view.record;
    let subject = match prefix {
        Some(_) => format!("Octal {}", labels::name(view, prefix)),
        None => "The start".into(),
    };
    let fate = match record.solutions(prefix) {
        _ if view.hides_answer => String::new(),
        _ if record.leads_to_answer(prefix) => ": on the path of the smallest answer".into(),
        0 if record.is_cut_short(prefix) => ": left unfinished".into(),
        0 if record.is_dead_end(prefix) => ": a dead end".into(),
        0 => ": leads only to dead ends".into(),
        solutions => format!(": leads to {}", counted(solutions.into(), "solution")),
    };
    let mut lines = vec![subject + &fate];
    for child in record.children(prefix) {
        let digit = record.candidates[child].digit();
        lines.push(format!("{digit} {}", labels::result(view, child)));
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
        assert_eq!(details.len(), 1 + 8);
        assert_eq!(details[0], "Octal 7: on the path of the smallest answer");
        assert_eq!(details[2..4], ["1 prints 1: wrong", "2 prints 3: a match"]);
    }
}
