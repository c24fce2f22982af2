//! The star that marks a flash.

/// The radius of the inner corners, as a share of the points' radius.
const WAIST: f32 = 0.5;
/// The sines of 0, 22.5, 45, 67.5 and 90 degrees. The platform's `sin` differs between a browser
/// and the binary, which would change pixels.
const SINES: [f32; 5] = [0.0, 0.382_683_43, std::f32::consts::FRAC_1_SQRT_2, 0.923_879_5, 1.0];

/// The corners of an eight-pointed star centred on `(x, y)`, clockwise from the top.
pub fn star_corners((x, y): (f32, f32), reach: f32) -> Vec<(f32, f32)> {
    let mut corners = Vec::new();
    for corner in 0..16 {
        let radius = if corner % 2 == 0 { reach } else { reach * WAIST };
        let (sin, cos) = (SINES[corner % 4], SINES[4 - corner % 4]);
        let (dx, dy) = [(sin, -cos), (cos, sin), (-sin, cos), (-cos, -sin)][corner / 4];
        corners.push((x + radius * dx, y + radius * dy));
    }
    corners
}
