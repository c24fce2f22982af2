//! The star that marks a flash.

use std::f32::consts::TAU;

const POINTS: usize = 8;
/// How far out the corners between the points lie, as a share of the points.
const WAIST: f32 = 0.5;

/// The corners of a star around `(x, y)`, clockwise from the top.
pub fn star_corners((x, y): (f32, f32), reach: f32) -> Vec<(f32, f32)> {
    let mut corners = Vec::new();
    for corner in 0..2 * POINTS {
        let radius = if corner % 2 == 0 { reach } else { reach * WAIST };
        let (sine, cosine) = (TAU * corner as f32 / (2 * POINTS) as f32).sin_cos();
        corners.push((x + radius * sine, y - radius * cosine));
    }
    corners
}
