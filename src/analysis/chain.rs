//! A randomizer's states as a graph, with those that differ only in names merged.

use super::budget::{Budget, Halt, PATH_COST};
use super::graph::{Edge, Graph};
use crate::piece::{PerPiece, Piece, PieceSet};
use crate::progress::Fault;
use crate::randomizer::{Model, Relabelling, Symmetry};

/// The chain for questions about the pieces in `focus`.
///
/// With symmetry, pieces are renamed after each deal, those in the focus among themselves and the
/// others among themselves. An edge's piece then tells only which side of the focus it is on.
pub struct Chain<'a, M: Model> {
    model: &'a M,
    focus: PieceSet,
    pub graph: Graph,
    pub states: Vec<M::State>,
    /// Whether one piece can lead from a state to two others, so that a player can't tell which.
    pub has_secrets: bool,
}

/// Names that put the pieces on each side of `focus` in the order of their roles.
pub fn names_by_role<R: Ord + Copy>(roles: &PerPiece<R>, focus: PieceSet) -> Relabelling {
    let mut by_role = Piece::ALL;
    by_role.sort_by_key(|&piece| roles[piece]);
    let mut free = [(!focus).iter(), focus.iter()];
    let mut names = PerPiece(Piece::ALL);
    for piece in by_role {
        names[piece] = free[usize::from(focus.contains(piece))].next().unwrap_or(piece);
    }
    names
}

fn merged<M: Model>(model: &M, focus: PieceSet, mut state: M::State) -> M::State {
    if model.symmetry() != Symmetry::None {
        let names = names_by_role(&model.roles(&state), focus);
        model.relabel(&mut state, names);
    }
    state
}

impl<'a, M: Model> Chain<'a, M> {
    pub fn build(model: &'a M, focus: PieceSet, budget: &mut Budget) -> Result<Self, Halt> {
        let mut has_secrets = false;
        let (graph, states) = Graph::explore(model.start(), |state, numbering, edges| {
            let mut first_met: PerPiece<Option<M::State>> = PerPiece::default();
            model.outcomes(state, |piece, next, chance| {
                has_secrets =
                    has_secrets || *first_met[piece].get_or_insert_with(|| next.clone()) != next;
                edges.push(numbering.edge(piece, merged(model, focus, next), chance)?);
                budget.spend(PATH_COST)
            })
        })?;
        Ok(Self { model, focus, graph, states, has_secrets })
    }

    /// Real pieces that go the way of `path`, dealt from `state` with no renaming.
    pub fn follow(&self, state: &mut M::State, path: &[Edge]) -> Result<Vec<Piece>, Fault> {
        let mut pieces = Vec::new();
        for edge in path {
            let mut best = (edge.piece, self.states[edge.to()].clone());
            if self.model.symmetry() != Symmetry::None {
                let mut is_found = false;
                self.model.outcomes::<Fault>(state, |piece, next, _| {
                    if (!is_found || piece < best.0)
                        && self.focus.contains(piece) == self.focus.contains(edge.piece)
                        && merged(self.model, self.focus, next.clone()) == self.states[edge.to()]
                    {
                        (best, is_found) = ((piece, next), true);
                    }
                    Ok(())
                })?;
            }
            pieces.push(best.0);
            *state = best.1;
        }
        Ok(pieces)
    }

    pub fn model(&self) -> &'a M {
        self.model
    }
}
