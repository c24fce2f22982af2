//! What exists only for programs that were written against a release: thin adapters of today's API.

pub mod animation;
mod settings;
pub mod tree;
