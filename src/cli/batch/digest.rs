//! The hashes by which `--update` notices a change.

use std::hash::{DefaultHasher, Hash, Hasher};

/// The algorithm may change with the compiler. That is harmless: a new build renders everything anyway.
pub type Digest = u64;

pub fn digest(contents: &impl Hash) -> Digest {
    let mut hasher = DefaultHasher::new();
    contents.hash(&mut hasher);
    hasher.finish()
}
