//! Runs the real binary, and reads what it writes with other decoders.

mod animate;
mod batch;
mod brand;
mod compare;
mod decode;
#[cfg(unix)]
mod docs;
#[cfg(target_os = "linux")]
mod files;
mod frames;
mod gallery;
mod help;
mod live;
mod looks;
mod no_answer;
mod presets;
mod replacing;
mod requests;
mod sandbox;
mod solve;
mod stills;
mod strobe;
mod timing;
mod trace;
mod tree;
mod update;
#[cfg(target_os = "linux")]
mod video;
mod vocabulary;
