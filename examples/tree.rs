//! Solves a program and draws its search: `cargo run --release --example tree`.

use std::error::Error;
use std::fs::File;

use octoviz::settings::{Settings, Tree};
use octoviz::sim::Puzzle;
use octoviz::sim::computer::{Computer, Outcome, SearchOptions};
use octoviz::{Format, Theme};

fn main() -> Result<(), Box<dyn Error>> {
    let computer: Computer = include_str!("inputs/program.txt").parse()?;
    match computer.search(&SearchOptions::default()).outcome() {
        Outcome::Found(a) => println!("A = {a}, which is {a:o} in octal"),
        Outcome::NoneExists => println!("no answer exists"),
        Outcome::GaveUp(limit) => println!("{limit}"),
    }

    let mut tree = Tree::default();
    tree.listing = true;
    tree.look.theme = Some(Theme::Dark);
    tree.file.format = Some(Format::Svg);

    let planned = Settings::from(tree).plan(Some(&Puzzle::Computer(computer)))?;
    planned.picture.write(File::create("search.svg")?)?;
    println!("{}", planned.picture.caption());
    Ok(())
}
