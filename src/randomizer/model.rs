//! What a rule must provide, and what analysis gets from it in return.

use std::hash::Hash;

use crate::chance::{Chance, Paths};
use crate::piece::{PerPiece, Piece};
use crate::progress::Fault;

/// For each piece, the piece that takes its place.
pub type Relabelling = PerPiece<Piece>;

/// Whether a rule would work the same if the pieces changed names.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Symmetry {
    None,
    /// It would, but for its first deal.
    AfterOpening,
    Full,
}

/// What a randomizer remembers between deals.
pub trait Memory {
    /// Two states are equal when they give the same odds for ever after.
    type State: Clone + Eq + Hash;

    fn start(&self) -> Self::State;

    /// The place in its bag of the next deal, from 0, if the rule has bags.
    fn place(&self, _state: &Self::State) -> Option<usize> {
        None
    }

    /// A rule with symmetry also provides [`Self::roles`] and [`Self::relabel`]. Analysis then
    /// merges states that differ only in names, which is what brings a 63-bag within reach.
    fn symmetry(&self) -> Symmetry {
        Symmetry::None
    }

    /// A number for each piece that tells all about its part in `state`.
    fn roles(&self, _state: &Self::State) -> PerPiece<u64> {
        PerPiece::default()
    }

    fn relabel(&self, _state: &mut Self::State, _names: Relabelling) {}
}

/// A built-in randomizer: the one definition behind its pieces, its picture and its figures.
pub trait Rule: Memory {
    fn deal(&self, state: &mut Self::State, chance: &mut impl Chance) -> Piece;

    /// One deal after another.
    #[inline(always)]
    fn deal_into(&self, state: &mut Self::State, chance: &mut impl Chance, pieces: &mut [Piece]) {
        for piece in pieces {
            *piece = self.deal(state, chance);
        }
    }
}

/// A randomizer whose deals can be listed: any [`Rule`], and some scripts.
pub trait Model: Memory {
    /// Calls `each` with the piece, the next state and the chance of every way that the deal from
    /// `state` can go. Several ways may end alike.
    fn outcomes<E: From<Fault>>(
        &self,
        state: &Self::State,
        each: impl FnMut(Piece, Self::State, f64) -> Result<(), E>,
    ) -> Result<(), E>;

    /// The chance of each piece in the deal from `state`.
    fn odds(&self, state: &Self::State) -> Result<PerPiece<f64>, Fault> {
        let mut odds = PerPiece::default();
        self.outcomes::<Fault>(state, |piece, _, chance| {
            odds[piece] += chance;
            Ok(())
        })?;
        Ok(odds)
    }
}

impl<R: Rule> Model for R {
    fn outcomes<E: From<Fault>>(
        &self,
        state: &Self::State,
        mut each: impl FnMut(Piece, Self::State, f64) -> Result<(), E>,
    ) -> Result<(), E> {
        let mut paths = Paths::default();
        loop {
            let mut next = state.clone();
            let piece = self.deal(&mut next, &mut paths);
            each(piece, next, paths.probability())?;
            if !paths.advance() {
                return Ok(());
            }
        }
    }
}
