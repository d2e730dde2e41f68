//! Follows a rule along a sequence, giving the odds of each piece to someone who has seen only the
//! pieces before it, and doesn't know where in a game they start.

mod big_bag;
mod learned;
mod long_history;
mod states;
#[cfg(test)]
mod tests;

use std::sync::{Arc, LazyLock};

use rayon::prelude::*;

use crate::analysis::ask_exactly;
use crate::analysis::budget::Halt;
use crate::piece::{PerPiece, Piece};
use crate::progress::Progress;
use crate::randomizer::rules::Bag;
use crate::randomizer::{Machine, PRESETS, Randomizer, Spec};

/// The chance given, before any piece is seen, to a sequence starting with its game.
const OPENING_WEIGHT: f64 = 0.5;
/// A start that is merely very unlikely must not underflow into an impossible one.
const LEAST_WEIGHT: f64 = 1e-200;
const EVEN: PerPiece<f64> = PerPiece([1.0 / 7.0; 7]);

/// Where in a game a stretch may start.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Start {
    Opening,
    Anywhere,
}

/// A rule made ready to follow.
pub trait Follower: Send + Sync {
    fn cursor(&self) -> Box<dyn Cursor + '_>;

    /// Each piece's share in the long run.
    fn shares(&self) -> PerPiece<f64> {
        EVEN
    }

    /// Each piece's share of each place in a bag, in the long run. Empty without bags.
    fn by_place(&self) -> Vec<PerPiece<f64>> {
        Vec::new()
    }

    /// Whether its odds were learned from a sample.
    fn is_approximate(&self) -> bool {
        false
    }

    /// After how many pieces the odds no longer depend on where the stretch started, seams aside.
    fn settling(&self) -> usize {
        8
    }
}

/// A position in a stretch.
pub trait Cursor {
    fn restart(&mut self, start: Start);

    fn odds(&self) -> PerPiece<f64>;

    /// Gives the chance of `piece`, and moves past it unless that is 0.
    fn advance(&mut self, piece: Piece) -> f64;

    /// The likeliest place in its bag of the next piece, and the chance that it is the right one.
    fn place(&self) -> Option<(usize, f64)> {
        None
    }

    /// Follows `pieces`, which must be possible, from anywhere. Gives the likeliest places in their
    /// bags of the `last` few and of the piece after them, or nothing without bags.
    fn trace(&mut self, _pieces: &[Piece], _last: usize) -> Vec<usize> {
        Vec::new()
    }
}

/// Every preset with its follower, in the registry's order. They are built once.
pub fn presets() -> &'static [(Spec, Arc<dyn Follower>)] {
    static FOLLOWERS: LazyLock<Vec<(Spec, Arc<dyn Follower>)>> = LazyLock::new(|| {
        let ready = |spec: Spec| {
            let follower = build(&spec.clone().into(), &Progress::default());
            (spec, follower.expect("every preset can be followed"))
        };
        // A pool of its own: a worker that waited here could pick up a job that waits for this.
        match rayon::ThreadPoolBuilder::new().build() {
            Ok(pool) => pool.install(|| PRESETS.par_iter().map(Spec::of).map(ready).collect()),
            Err(_) => Spec::presets().map(ready).collect(),
        }
    });
    &FOLLOWERS
}

pub fn of(randomizer: &Randomizer, progress: &Progress) -> Result<Arc<dyn Follower>, Halt> {
    let start = randomizer.spec().map(Spec::start);
    match presets().iter().find(|(preset, _)| Some(preset.start()) == start) {
        Some((_, follower)) => Ok(Arc::clone(follower)),
        None => build(randomizer, progress),
    }
}

fn build(randomizer: &Randomizer, progress: &Progress) -> Result<Arc<dyn Follower>, Halt> {
    Ok(match randomizer.spec().map(|spec| (spec, spec.start())) {
        Some((_, &Machine::Bag(Bag::Copies { copies, extra, discard }, _)))
            if copies > 2 || extra > 2 =>
        {
            Arc::new(big_bag::BigBag::new(copies, extra, discard))
        }
        Some((_, &Machine::History(rule, _))) if rule.size > 5 => Arc::new(rule),
        Some((spec, Machine::Tgm3(..))) => Arc::new(learned::Learned::of(spec)),
        _ => Arc::new(ask_exactly(randomizer, states::Explore, progress)?),
    })
}
