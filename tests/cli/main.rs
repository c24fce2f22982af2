//! Runs the real binary, and reads what it writes with other decoders.

mod animate;
mod batch;
mod decode;
mod docs;
#[cfg(target_os = "linux")]
mod files;
mod frames;
mod looks;
mod presets;
mod sandbox;
mod solve;
mod stills;
mod strobe;
mod timing;
mod tree;
#[cfg(target_os = "linux")]
mod video;
