//! Writes each frame of a picture into a folder, as a numbered PNG.
//!
//! They are written into a temporary folder, and moved into place at the end. They replace those of
//! an earlier run, each of which holds a mark and its own name. No other file is touched, not even
//! a copy of a frame.

use std::fs::{self, File, TryLockError};
use std::io::{BufReader, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use octoviz::{Format, Picture, Report};

use super::atomic::HiddenName;
use super::forecast::Forecast;
use super::{create_folder, delay_ms, guard, paths, signals};
use crate::cli::console::ProgressDisplay;

const PREFIX: &str = "frame-";
const SUFFIX: &str = ".png";
const LEAST_DIGITS: usize = 4;
/// The keyword and the text of the PNG chunk that marks a frame as ours.
const MARK_KEYWORD: &str = "Software";
const MARK_TEXT: &str = "octoviz --frames";
/// The keyword of the chunk that holds the name that a frame was written under.
const NAME_KEYWORD: &str = "Title";
/// As for any other frame that is built in memory.
const MAX_PIXELS: u64 = 40_000_000;

/// Refuses, before any work is done, a folder that cannot be written. It need not exist yet.
pub fn check(folder: &Path) -> Result<()> {
    guard::check_writable(&folder.join(PREFIX)).with_context(|| cannot_write(folder))
}

/// Whether `output` has a name that frames in `folder` may be written under.
pub fn clash(folder: &Path, output: &Path) -> bool {
    let output = paths::identity(output);
    // Many disks take `Frame-0001.PNG` for the same name.
    let name = output.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
    index_in(&name).is_some() && output.parent() == Some(&paths::identity(folder))
}

/// Writes the frames. The report is of one PNG's size, and of the bytes of all.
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
    let _lock = lock(folder)?;
    let names = Names { count: picture.frame_count() };
    let earlier = earlier_frames(folder, names, progress)?;

    let temporary = HiddenName::new_folder(folder)?;
    let on_disk = tempfile::tempfile_in(temporary.path())?;
    let mut forecast = Forecast::new(folder, &on_disk, progress);
    let mut bytes = 0;
    for (index, frame) in (0..).zip(picture.frames()) {
        let name = names.of(index);
        let png = encode(&frame, &name, picture.alt())?;
        let mut file = {
            let _signals_wait = signals::hold();
            File::create_new(temporary.path().join(name))?
        };
        file.write_all(&png)?;
        bytes += png.len() as u64;
        progress.set(index + 1, names.count);
        forecast.update(index + 1, names.count, bytes)?;
    }

    let _signals_wait = signals::hold();
    for path in earlier {
        fs::remove_file(path)?;
    }
    for name in (0..names.count).map(|index| names.of(index)) {
        fs::rename(temporary.path().join(&name), folder.join(&name))?;
    }
    Ok(bytes)
}

/// Keeps other runs out of the folder until the result is dropped, where a folder can be locked.
fn lock(folder: &Path) -> Result<Option<File>> {
    let Ok(opened) = File::open(folder) else { return Ok(None) };
    if let Err(TryLockError::WouldBlock) = opened.try_lock() {
        bail!("another run is writing frames there: wait for it, or name another folder");
    }
    Ok(Some(opened))
}

/// The names of so many frames, which count from 0 and sort as they play.
#[derive(Clone, Copy)]
struct Names {
    count: u64,
}

impl Names {
    fn of(self, index: u64) -> String {
        let digits = (self.count - 1).to_string().len().max(LEAST_DIGITS);
        format!("{PREFIX}{index:0digits$}{SUFFIX}")
    }
}

/// Finds the frames that we wrote before. Refuses to overwrite a file that only has a frame's name.
fn earlier_frames(folder: &Path, names: Names, progress: &ProgressDisplay) -> Result<Vec<PathBuf>> {
    let mut ours = Vec::new();
    let mut other = None;
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        let exact_name = entry.file_name().to_string_lossy().into_owned();
        let name = exact_name.to_lowercase();
        let Some(index) = index_in(&name) else { continue };
        let path = entry.path();
        if entry.file_type()?.is_file() && name == exact_name && is_ours(&path, &name) {
            ensure!(!entry.metadata()?.permissions().readonly(), "{name} is read-only");
            ours.push(path);
        } else {
            ensure!(
                index >= names.count || name != names.of(index),
                "{} is not a frame that octoviz wrote: move it, or name another folder",
                path.display()
            );
            other = Some(path);
        }
    }
    if let Some(path) = other {
        progress.note(format!("warning: {} is not one of these frames, and stays", path.display()));
    }
    Ok(ours)
}

/// The number in a name that frames can have.
fn index_in(name: &str) -> Option<u64> {
    let digits = name.strip_prefix(PREFIX)?.strip_suffix(SUFFIX)?;
    let is_padded =
        digits.len() >= LEAST_DIGITS && digits.bytes().all(|byte| byte.is_ascii_digit());
    digits.parse().ok().filter(|_| is_padded)
}

/// Whether it has the mark, and was written under this `name`. Older releases wrote no name.
fn is_ours(path: &Path, name: &str) -> bool {
    let Ok(file) = File::open(path) else { return false };
    let Ok(png) = png::Decoder::new(BufReader::new(file)).read_info() else { return false };
    let text = |keyword: &str| {
        let chunks = &png.info().uncompressed_latin1_text;
        chunks.iter().find(|chunk| chunk.keyword == keyword).map(|chunk| chunk.text.as_str())
    };
    text(MARK_KEYWORD) == Some(MARK_TEXT) && text(NAME_KEYWORD).is_none_or(|own| own == name)
}

fn encode(frame: &image::Frame, name: &str, alt: &str) -> Result<Vec<u8>> {
    let image = frame.buffer();
    let mut bytes = Vec::new();
    let mut png = png::Encoder::new(&mut bytes, image.width(), image.height());
    png.set_color(png::ColorType::Rgba);
    // Most rows repeat the one above, and this filter makes them zeros at no cost.
    png.set_filter(png::Filter::Up);
    png.add_text_chunk(MARK_KEYWORD.into(), MARK_TEXT.into())?;
    png.add_text_chunk(NAME_KEYWORD.into(), name.into())?;
    png.add_text_chunk("Delay".into(), format!("{} ms", delay_ms(frame)))?;
    png.add_itxt_chunk("Description".into(), alt.replace(char::is_control, " "))?;
    let mut writer = png.write_header()?;
    writer.write_image_data(image)?;
    writer.finish()?;
    Ok(bytes)
}
