//! Renders a random cavern as a seamless loop: `cargo run --release --example animate`.

use std::error::Error;
use std::fs::File;

use octoviz::settings::{Animate, Length, Settings, Style};
use octoviz::sim::Puzzle;
use octoviz::sim::cavern::Cavern;
use octoviz::{Preset, Theme};

fn main() -> Result<(), Box<dyn Error>> {
    let cavern = Puzzle::Cavern(Cavern::random(16, 9, 2)?);

    let mut animate = Animate::default();
    animate.generations = Some(Length::Cycle);
    animate.style = Some(Style::Round);
    animate.look.preset = Some(Preset::Blog);
    animate.look.theme = Some(Theme::Magma);

    // Planning checks every setting, so the file is created only for a picture that can be made.
    let planned = Settings::from(animate).plan(Some(&cavern))?;
    let report = planned.picture.write(File::create("loop.gif")?)?;
    println!("loop.gif has {} frames. {}", report.frames, report.alt);
    Ok(())
}
