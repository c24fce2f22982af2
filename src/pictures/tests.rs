//! The programs that are shaped like the puzzle's own inputs, for the tests of the tree and the trace.

use std::sync::LazyLock;

use octoviz_sim::computer::{Computer, Outcome, Search, SearchOptions};

/// The searches of the 217 such programs that have an answer.
pub static SOLVABLE: LazyLock<Vec<Search>> = LazyLock::new(|| {
    let mut options = SearchOptions::default();
    options.max_candidates = 200_000;
    let searches =
        official_programs().map(|program| program.parse::<Computer>().unwrap().search(&options));
    searches.filter(|search| search.outcome() != &Outcome::NoneExists).collect()
});

/// `2,4, 1,x, 7,5`, then `1,y`, `4,z`, `0,3` and `5,5` in any order that prints after both xors, then `3,0`.
fn official_programs() -> impl Iterator<Item = String> {
    let orders = ["yzso", "yzos", "yszo", "zyso", "zyos", "zsyo", "syzo", "szyo"];
    orders.into_iter().flat_map(|order| {
        (0..512).map(move |operands| {
            let instruction = |letter| match letter {
                'y' => format!("1,{},", operands / 8 % 8),
                'z' => format!("4,{},", operands % 8),
                's' => "0,3,".into(),
                _ => "5,5,".into(),
            };
            let middle: String = order.chars().map(instruction).collect();
            format!("2,4,1,{},7,5,{middle}3,0", operands / 64)
        })
    })
}
