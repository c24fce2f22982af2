//! The colours that all pictures share.

mod inks;

pub(crate) use inks::Inks;
