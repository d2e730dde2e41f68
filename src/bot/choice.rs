//! Which placement the bot picks: the one with the best weighted sum of features.

use std::array;

use super::bitboard::{Bitboard, Placement};
use super::features::Features;
use crate::game::WIDTH;
use crate::piece::Piece;

/// In hundredths: the DT-10 weights of Scherrer et al., "Approximate Modified Policy Iteration and
/// its Application to the Game of Tetris".
pub const WEIGHTS: Features = Features {
    landing_half_rows: -109,
    eroded_cells: 242,
    row_transitions: -217,
    column_transitions: -331,
    holes: 95,
    wells: -222,
    hole_depth: -81,
    rows_with_holes: -965,
    diversity: 127,
};

/// The best placement, or the first of equals. `None` if all stick out of the top, which loses.
pub fn choose(board: &Bitboard, piece: Piece) -> Option<Placement> {
    let column_value = |board: &Bitboard, x| Features::of_column(board, x).weighted(&WEIGHTS);
    let before: [i32; WIDTH] = array::from_fn(|x| column_value(board, x));
    let (mut best, mut best_value) = (None, i32::MIN);
    board.for_each_placement(piece, |placement| {
        // The other columns add the same to every placement's value, so only the change counts.
        let mut value = Features::of_whole(placement).weighted(&WEIGHTS);
        let near = placement.changed.start.saturating_sub(1)..WIDTH.min(placement.changed.end + 1);
        for x in near {
            value += column_value(&placement.after, x) - before[x];
        }
        if value > best_value {
            (best, best_value) = (Some(placement.clone()), value);
        }
    });
    best
}
