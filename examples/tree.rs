//! Solves a program and draws its search: `cargo run --release --example tree`.

use std::error::Error;
use std::fs::File;

use octoviz::Format;
use octoviz::sim::computer::{Computer, Outcome, SearchOptions};
use octoviz::tree::{Options, Theme, Tree};

fn main() -> Result<(), Box<dyn Error>> {
    let computer: Computer = include_str!("inputs/program.txt").parse()?;
    let search = computer.search(&SearchOptions::default());
    match search.outcome() {
        Outcome::Found(a) => println!("A = {a}, which is {a:o} in octal"),
        Outcome::NoneExists => println!("no answer exists"),
        Outcome::GaveUp(limit) => println!("{limit}"),
    }

    let mut options = Options::default();
    options.theme = Theme::Dark;
    options.listing = true;
    options.encoding.format = Format::Svg;

    let tree = Tree::new(&search, &options)?;
    tree.write(File::create("search.svg")?)?;
    Ok(())
}
