//! A picture as literal pixels and copies of earlier ones, and WebP's distance codes.

use std::sync::LazyLock;

pub const LONGEST_COPY: usize = 4096;
/// Distance codes up to this one stand for nearby (x, y) offsets. Higher codes are plain distances.
const NEARBY_CODES: usize = 120;
pub const FARTHEST_COPY: usize = (1 << 20) - NEARBY_CODES;
/// How far a nearby pixel may be to the left, to the right and up.
const LEFT: usize = 8;
const RIGHT: usize = 7;
const UP: usize = 7;

#[derive(Clone, Copy)]
pub enum Token {
    Literal(u8),
    /// `place` is a distance code.
    Copy {
        length: u16,
        place: u32,
    },
}

/// Appends a copy of any length. It merges with the previous copy if that has the same distance.
pub fn push_copy(tokens: &mut Vec<Token>, mut length: usize, place: u32) {
    if let Some(&Token::Copy { length: before, place: same }) = tokens.last()
        && same == place
    {
        length += usize::from(before);
        tokens.pop();
    }
    while length > 0 {
        let part = length.min(LONGEST_COPY);
        tokens.push(Token::Copy { length: part as u16, place });
        length -= part;
    }
}

/// The distance codes of nearby pixels, indexed as `[lines up][pixels left + RIGHT]`.
///
/// The specification's table is sorted by distance. Ties go to the more vertical offset, then the left.
static NEARBY: LazyLock<[[u8; LEFT + RIGHT + 1]; UP + 1]> = LazyLock::new(|| {
    let mut places = Vec::new();
    for up in 0..=UP as isize {
        let rightmost = if up == 0 { 1 } else { -(RIGHT as isize) };
        places.extend((rightmost..=LEFT as isize).map(|left| (left, up)));
    }
    places.sort_by_key(|&(left, up)| (left * left + up * up, left.abs(), left < 0));
    let mut codes = [[0; _]; _];
    for (code, (left, up)) in (1..).zip(places) {
        codes[up as usize][(left + RIGHT as isize) as usize] = code;
    }
    codes
});

/// The distance code for the pixel `distance` back, in a picture that is `width` wide.
#[inline]
pub fn place(distance: usize, width: usize) -> u32 {
    if distance <= UP * width + LEFT {
        let (shifted, width) = ((distance + RIGHT) as u32, width as u32);
        let (up, across) = ((shifted / width) as usize, (shifted % width) as usize);
        if let Some(&code @ 1..) = NEARBY.get(up).and_then(|line| line.get(across)) {
            return code.into();
        }
    }
    (distance + NEARBY_CODES) as u32
}
