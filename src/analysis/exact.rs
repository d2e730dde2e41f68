//! Every figure of a randomizer, from its chains.

use super::budget::{Budget, Halt};
use super::chain::Chain;
use super::figures::{Analysis, Guessing, Method, PieceFigures};
use super::graph::Graph;
use super::lengths::Lengths;
use super::long_run::occupancy;
use super::{Question, belief, worst_case};
use crate::piece::{PerPiece, Piece, PieceSet};
use crate::randomizer::{Model, Symmetry};

/// Asks for the whole [`Analysis`].
pub struct Figures;

/// A chain, and the share of time spent in each of its states.
struct Solved<'a, M: Model> {
    chain: Chain<'a, M>,
    occupancy: Vec<f64>,
}

impl Question for Figures {
    type Answer = Analysis;

    fn answer<M: Model>(self, model: &M, budget: &mut Budget) -> Result<Analysis, Halt> {
        // The largest chain goes first, so that a rule that is too large wastes the least.
        let for_sz = Solved::new(model, PieceSet::SZ, budget)?;
        let guessing = if for_sz.chain.has_secrets {
            let beliefs = belief::players_graph(model, budget)?;
            guessing(&beliefs, &occupancy(&beliefs, budget)?)
        } else {
            guessing(&for_sz.chain.graph, &for_sz.occupancy)
        };
        let sz_runs = for_sz.runs(PieceSet::SZ, budget)?;

        let mut each: Vec<PieceFigures> = Vec::new();
        for piece in Piece::ALL {
            each.push(match (model.symmetry(), each.first()) {
                (Symmetry::None, _) => for_sz.figures_of(piece, budget)?,
                (Symmetry::Full, Some(of_i)) => as_if_named(of_i, piece),
                _ => Solved::new(model, PieceSet::of(piece), budget)?.figures_of(piece, budget)?,
            });
        }
        let pieces = PerPiece::from_fn(|piece| each[piece.index()].clone());
        Ok(Analysis {
            method: Method::Exact,
            droughts: Lengths::pooled(each.iter().map(|piece| &piece.droughts)),
            floods: Lengths::pooled(each.iter().map(|piece| &piece.floods)),
            sz_runs,
            pieces,
            guessing: Some(guessing),
        })
    }
}

impl<'a, M: Model> Solved<'a, M> {
    fn new(model: &'a M, focus: PieceSet, budget: &mut Budget) -> Result<Self, Halt> {
        let chain = Chain::build(model, focus, budget)?;
        let occupancy = occupancy(&chain.graph, budget)?;
        Ok(Self { chain, occupancy })
    }

    fn runs(&self, pieces: PieceSet, budget: &mut Budget) -> Result<Lengths, Halt> {
        let limit = worst_case::run_limit(&self.chain, pieces)?;
        Lengths::exact(&self.chain.graph, &self.occupancy, pieces, 1, limit, budget)
    }

    fn figures_of(&self, piece: Piece, budget: &mut Budget) -> Result<PieceFigures, Halt> {
        let (graph, model) = (&self.chain.graph, self.chain.model());
        let limit = worst_case::drought_limit(&self.chain, piece)?;
        let others = !PieceSet::of(piece);
        let droughts = Lengths::exact(graph, &self.occupancy, others, 0, limit, budget)?;

        let mut after = vec![0.0; graph.states()];
        for (from, edge) in graph.all_edges().filter(|(_, edge)| edge.piece == piece) {
            after[edge.to()] += self.occupancy[from] * edge.chance;
        }
        let share: f64 = after.iter().sum();
        let mut followers = PerPiece([0.0; 7]);
        for (from, edge) in graph.all_edges().filter(|&(from, _)| after[from] > 0.0) {
            followers[edge.piece] += after[from] * edge.chance / share;
        }
        if model.symmetry() != Symmetry::None {
            // The other pieces were renamed along the way, and are all alike.
            let each_other = others.iter().map(|other| followers[other]).sum::<f64>() / 6.0;
            others.iter().for_each(|other| followers[other] = each_other);
        }

        let floods = self.runs(PieceSet::of(piece), budget)?;
        Ok(PieceFigures { share, droughts, floods, followers, by_place: self.by_place(piece) })
    }

    fn by_place(&self, piece: Piece) -> Vec<f64> {
        let mut places: Vec<(f64, f64)> = Vec::new();
        for (number, (state, &share)) in self.chain.states.iter().zip(&self.occupancy).enumerate() {
            if let Some(place) = self.chain.model().place(state).filter(|_| share > 0.0) {
                places.resize(places.len().max(place + 1), (0.0, 0.0));
                places[place].0 += share * self.chain.graph.odds(number)[piece];
                places[place].1 += share;
            }
        }
        places.into_iter().map(|(dealt, all)| dealt / all).collect()
    }
}

/// The figures of I, as they are for `piece` under a rule that treats all pieces alike.
fn as_if_named(of_i: &PieceFigures, piece: Piece) -> PieceFigures {
    let swapped = |other| match other {
        Piece::I => piece,
        other if other == piece => Piece::I,
        other => other,
    };
    PieceFigures {
        share: of_i.share,
        droughts: of_i.droughts.renamed(swapped),
        floods: of_i.floods.renamed(swapped),
        followers: PerPiece::from_fn(|next| of_i.followers[swapped(next)]),
        by_place: of_i.by_place.clone(),
    }
}

fn guessing(graph: &Graph, occupancy: &[f64]) -> Guessing {
    let (mut entropy, mut best_guess) = (0.0, 0.0);
    for (state, share) in occupancy.iter().enumerate() {
        let odds = graph.odds(state).0;
        entropy -= share * odds.iter().filter(|&&p| p > 0.0).map(|p| p * p.log2()).sum::<f64>();
        best_guess += share * odds.into_iter().fold(0.0, f64::max);
    }
    Guessing { entropy: entropy.max(0.0), best_guess }
}
