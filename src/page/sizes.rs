//! The font sizes inside a drawing, in points. No picture uses a size below [`SMALL`].

/// The numbers along an axis, and other small print.
pub const SMALL: f32 = 11.0;
/// A label on the drawing, a mark, or an entry of the legend.
pub const LABEL: f32 = 12.5;
/// The name of a panel, the status of a moving picture, or the result.
pub const EMPHASIS: f32 = 14.0;
