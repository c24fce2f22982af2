//! Renders a random cavern as a seamless loop: `cargo run --release --example animate`.

use std::error::Error;
use std::fs::File;

use octoviz::animation::{Animation, Length, Options, Style, Theme};
use octoviz::sim::cavern::Cavern;

fn main() -> Result<(), Box<dyn Error>> {
    let cavern = Cavern::random(16, 9, 2)?;

    let mut options = Options::blog();
    options.length = Length::Cycle;
    options.theme = Theme::Magma;
    options.style = Style::Round;

    // Planning checks every option, so the file is created only for a picture that can be made.
    let animation = Animation::new(&cavern, &options)?;
    let report = animation.write(File::create("loop.gif")?)?;
    println!("loop.gif has {} frames. {}", report.frames, report.alt);
    Ok(())
}
