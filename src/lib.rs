//! The randomizers that choose the next piece in Tetris-like games.

#![allow(dead_code)]

mod piece;

pub use piece::Piece;
