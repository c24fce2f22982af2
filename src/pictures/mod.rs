//! The five pictures. Each turns a puzzle into a drawing with text around it, on a [page](crate::page).

// The cavern of 2021, Day 11.
pub mod animation;
mod bars;
mod cascade;
mod cells;
pub mod chart;
mod fate;
pub mod filmstrip;
mod window;

// The computer of 2024, Day 17.
pub mod trace;
pub mod tree;

#[cfg(test)]
mod tests;
