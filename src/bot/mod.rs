//! A bot that sees one piece at a time, with no preview and no hold: to watch, and to measure
//! randomizers with.

mod bitboard;
mod choice;
mod demo;
mod features;
mod survival;
#[cfg(test)]
mod tests;
mod trial;

pub use demo::Demo;
pub use survival::Survival;
pub use trial::Trial;
