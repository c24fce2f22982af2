//! Writes each frame of a picture into a folder, as a numbered PNG.
//!
//! The frames are written into a temporary folder, and moved into place at the end. They replace the
//! frames of an earlier run, which are recognised by their metadata. No other file is touched.

use std::fs::{self, File};
use std::io::{BufReader, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use octoviz::{Format, Picture, Report};

use super::{create_folder, delay_ms, guard, paths, signals, temporary};
use crate::cli::console::ProgressDisplay;

const PREFIX: &str = "frame-";
const SUFFIX: &str = ".png";
const LEAST_DIGITS: usize = 4;
/// The `Software` text chunk that marks a frame as ours. Its `Title` chunk must also match its file name, so
/// a copy that the user has renamed is left alone.
const SOFTWARE: &str = "octoviz --frames";
/// The same limit as the library has for a frame that is built in memory.
const MAX_PIXELS: u64 = 40_000_000;

/// Refuses, before any work is done, a folder that cannot be written. It need not exist yet.
pub fn check(folder: &Path) -> Result<()> {
    guard::check_writable(&folder.join(PREFIX)).with_context(|| cannot_write(folder))
}

/// Whether `output` is in `folder` and is named like a frame, so that a frame could overwrite it.
pub fn clash(folder: &Path, output: &Path) -> bool {
    let output = paths::identity(output);
    // Many file systems ignore letter case.
    let name = output.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
    index_in(&name).is_some() && output.parent() == Some(&paths::identity(folder))
}

/// Writes the frames. The report gives the dimensions of one frame, and the total bytes of all frames.
pub fn save(picture: &Picture, folder: &Path, progress: &ProgressDisplay) -> Result<Report> {
    let (width, height) = picture.size();
    ensure!(
        u64::from(width) * u64::from(height) <= MAX_PIXELS,
        "a frame would be {width}x{height} pixels, past the limit of {} million for --frames; use \
         a smaller --scale",
        MAX_PIXELS / 1_000_000
    );
    create_folder(folder)?;
    let bytes = replace_frames(picture, folder, progress).with_context(|| cannot_write(folder))?;
    let mut report = picture.report(bytes);
    report.format = Format::Png;
    Ok(report)
}

fn cannot_write(folder: &Path) -> String {
    format!("cannot write frames into {}", folder.display())
}

fn replace_frames(picture: &Picture, folder: &Path, progress: &ProgressDisplay) -> Result<u64> {
    let count = picture.frame_count();
    let earlier = earlier_frames(folder, count)?;
    let temporary = temporary::folder(folder)?;
    let mut bytes = 0;
    for (index, frame) in (0..).zip(picture.frames()) {
        let name = name_of(index, count);
        let png = encode(&frame, &name, picture.alt())?;
        let mut file = {
            let _signals_wait = signals::hold();
            File::create_new(temporary.path().join(name))?
        };
        file.write_all(&png)?;
        bytes += png.len() as u64;
        progress.set(index + 1, count);
    }

    let _signals_wait = signals::hold();
    for path in earlier {
        fs::remove_file(path)?;
    }
    for name in (0..count).map(|index| name_of(index, count)) {
        fs::rename(temporary.path().join(&name), folder.join(&name))?;
    }
    Ok(bytes)
}

/// Pads the number with zeros, so that all `count` names sort in order.
fn name_of(index: u64, count: u64) -> String {
    let digits = (count - 1).to_string().len().max(LEAST_DIGITS);
    format!("{PREFIX}{index:0digits$}{SUFFIX}")
}

/// Finds the frames of an earlier run. Fails if a new frame would overwrite any other file.
fn earlier_frames(folder: &Path, count: u64) -> Result<Vec<PathBuf>> {
    let mut ours = Vec::new();
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        let name = entry.file_name().to_string_lossy().to_lowercase();
        let Some(index) = index_in(&name) else { continue };
        let path = entry.path();
        if entry.file_type()?.is_file() && is_ours(&path) {
            ensure!(!entry.metadata()?.permissions().readonly(), "{name} is read-only");
            ours.push(path);
        } else {
            ensure!(
                index >= count || name != name_of(index, count),
                "{} is not a frame that octoviz wrote: move it, or name another folder",
                path.display()
            );
        }
    }
    Ok(ours)
}

/// The number in a name such as `frame-0012.png`.
fn index_in(name: &str) -> Option<u64> {
    let digits = name.strip_prefix(PREFIX)?.strip_suffix(SUFFIX)?;
    let is_padded =
        digits.len() >= LEAST_DIGITS && digits.bytes().all(|byte| byte.is_ascii_digit());
    digits.parse().ok().filter(|_| is_padded)
}

fn is_ours(path: &Path) -> bool {
    let Ok(file) = File::open(path) else { return false };
    let Ok(png) = png::Decoder::new(BufReader::new(file)).read_info() else { return false };
    let text = |keyword: &str| {
        let chunks = &png.info().uncompressed_latin1_text;
        chunks.iter().find(|chunk| chunk.keyword == keyword).map(|chunk| chunk.text.as_str())
    };
    text("Software") == Some(SOFTWARE) && text("Title").is_some_and(|name| path.ends_with(name))
}

fn encode(frame: &image::Frame, name: &str, alt: &str) -> Result<Vec<u8>> {
    let image = frame.buffer();
    let mut bytes = Vec::new();
    let mut png = png::Encoder::new(&mut bytes, image.width(), image.height());
    png.set_color(png::ColorType::Rgba);
    // Most rows repeat the one above, and the Up filter turns such rows into zeros, which compress well.
    png.set_filter(png::Filter::Up);
    png.add_text_chunk("Software".into(), SOFTWARE.into())?;
    png.add_text_chunk("Title".into(), name.into())?;
    png.add_text_chunk("Delay".into(), format!("{} ms", delay_ms(frame)))?;
    png.add_itxt_chunk("Description".into(), alt.replace(char::is_control, " "))?;
    let mut writer = png.write_header()?;
    writer.write_image_data(image)?;
    writer.finish()?;
    Ok(bytes)
}
