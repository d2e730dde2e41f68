//! Lessons and exercises, as data.

#[cfg(feature = "scripts")]
pub mod exercises;
