//! The figures of a randomizer that can't be followed exactly, from one long game.

use super::figures::{Analysis, Method};
use super::predictor;
use crate::piece::{PerPiece, Piece};
use crate::progress::{Progress, Stopped};
use crate::randomizer::{Randomizer, Spec, deal_blocks};
use crate::stats::Tally;

/// Always the same, so that a sampled answer is repeatable.
pub const SEED: u64 = 1;

/// How many pieces a sampled answer rests on.
pub fn sample_size(randomizer: &Randomizer) -> u64 {
    match randomizer {
        Randomizer::BuiltIn(_) => 4_000_000,
        #[cfg(feature = "scripts")]
        Randomizer::Script(_) => 200_000,
    }
}

pub fn analyze(
    randomizer: &Randomizer,
    reason: String,
    progress: &Progress,
) -> Result<Analysis, Stopped> {
    let size = sample_size(randomizer);
    let begun_at = f64::from(progress.fraction());
    let mut pieces = Vec::new();
    deal_blocks::<Stopped>(&mut *randomizer.source(SEED)?, size, progress, |block| {
        pieces.extend_from_slice(block);
        progress.report(begun_at + (1.0 - begun_at) * pieces.len() as f64 / size as f64);
        Ok(())
    })?;

    let mut analysis = Analysis::of_tally(&Tally::of(&pieces));
    analysis.method = Method::Sampled { pieces: pieces.len() as u64, reason: Some(reason) };
    analysis.guessing = predictor::score(&pieces);
    let mut pairs = PerPiece([PerPiece([0_u64; 7]); 7]);
    for pair in pieces.windows(2) {
        pairs[pair[0]][pair[1]] += 1;
    }
    let mut places =
        vec![PerPiece([0_u64; 7]); randomizer.spec().and_then(Spec::bag_length).unwrap_or(0)];
    for (place, &piece) in (0..places.len()).cycle().zip(&pieces) {
        places[place][piece] += 1;
    }
    let share = |counts: &PerPiece<u64>, piece| {
        counts[piece] as f64 / counts.0.iter().sum::<u64>().max(1) as f64
    };
    for piece in Piece::ALL {
        let figures = &mut analysis.pieces[piece];
        figures.followers = PerPiece::from_fn(|next| share(&pairs[piece], next));
        figures.by_place = places.iter().map(|counts| share(counts, piece)).collect();
    }
    Ok(analysis)
}
