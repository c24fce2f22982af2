//! The simulations' tests, in one binary so that they are linked once.

mod cavern;
mod computer;
mod reading;
mod slips;
mod stored;
mod trace;
