//! The limits of a browser tab, which are far lower than those of the command line.

use octoviz::Picture;

/// The largest input. A larger one would make the page's text box sluggish.
pub const INPUT_BYTES: usize = 300_000;
/// The largest canvas that Safari on a phone will draw.
const FRAME_PIXELS: u64 = 4096 * 4096;
const FRAMES: u64 = 100_000;
/// The largest output file. It is held in memory, and there are two copies while it is handed to the page.
pub const FILE_BYTES: u64 = 200_000_000;
/// Each [`Hotspot`](octoviz::Hotspot) becomes a button. A picture with more than this many gets no buttons.
pub const HOTSPOTS: usize = 2500;

/// Why a tab cannot show this picture, if it cannot.
pub fn excess(picture: &Picture) -> Option<String> {
    let (width, height) = picture.size();
    if u64::from(width) * u64::from(height) > FRAME_PIXELS {
        return Some(format!(
            "{width}x{height} pixels is past the limit of {FRAME_PIXELS} a frame"
        ));
    }
    let frames = picture.frame_count();
    (frames > FRAMES).then(|| format!("{frames} frames is past the limit of {FRAMES}"))
}
