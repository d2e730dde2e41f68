//! What a player can know of a state that holds a secret, such as a bag's extras: a chance for each
//! state that the pieces so far allow.

use rustc_hash::FxHashMap;

use super::budget::{Budget, Halt, PATH_COST};
use super::chain::names_by_role;
use super::graph::{Edge, Graph, Numbering, merge_edges};
use crate::piece::{PerPiece, Piece};
use crate::randomizer::{Model, Symmetry};

/// States by number, in order, each with its chance.
pub type Belief = Vec<(usize, f64)>;

/// Beliefs whose chances agree to this grain count as one.
const GRAIN: f64 = (1_u64 << 36) as f64;

/// A model's own states, with no renaming, found only as they are needed.
pub struct Filter<'a, M: Model> {
    model: &'a M,
    numbering: Numbering<M::State>,
    edges: FxHashMap<usize, Vec<Edge>>,
}

impl<'a, M: Model> Filter<'a, M> {
    pub fn new(model: &'a M) -> Self {
        Self {
            model,
            numbering: Numbering::starting_at(model.start()),
            edges: FxHashMap::default(),
        }
    }

    /// The belief before the first piece of a game.
    pub fn start() -> Belief {
        vec![(0, 1.0)]
    }

    fn edges(&mut self, state: usize, budget: &mut Budget) -> Result<&[Edge], Halt> {
        if !self.edges.contains_key(&state) {
            let mut edges = Vec::new();
            let from = self.numbering.states()[state].clone();
            self.model.outcomes(&from, |piece, next, chance| {
                edges.push(self.numbering.edge(piece, next, chance)?);
                budget.spend(PATH_COST)
            })?;
            merge_edges(&mut edges);
            self.edges.insert(state, edges);
        }
        Ok(&self.edges[&state])
    }

    /// For each piece that can come next, its chance and the belief once it has.
    pub fn step(
        &mut self,
        belief: &Belief,
        budget: &mut Budget,
    ) -> Result<PerPiece<(f64, Belief)>, Halt> {
        let mut after: PerPiece<Vec<Edge>> = PerPiece::default();
        for &(state, weight) in belief {
            let edges = self.edges(state, budget)?;
            for &edge in edges {
                after[edge.piece].push(edge.scaled(weight));
            }
            let work = 20 * edges.len() as u64;
            budget.spend(work)?;
        }
        Ok(PerPiece(after.0.map(|mut edges| {
            merge_edges(&mut edges);
            let chance: f64 = edges.iter().map(|edge| edge.chance).sum();
            (chance, edges.iter().map(|edge| (edge.to(), edge.chance / chance)).collect())
        })))
    }

    /// The belief after one piece, which is `None` if the player does not see it.
    #[cfg(all(feature = "cli", feature = "scripts"))]
    pub fn after(
        &mut self,
        belief: &Belief,
        piece: Option<Piece>,
        budget: &mut Budget,
    ) -> Result<Belief, Halt> {
        let steps = self.step(belief, budget)?;
        if let Some(piece) = piece {
            return Ok(steps[piece].1.clone());
        }
        let mut after = std::collections::BTreeMap::new();
        for (chance, belief) in steps.0 {
            for (state, weight) in belief {
                *after.entry(state).or_default() += chance * weight;
            }
        }
        Ok(after.into_iter().collect())
    }

    /// The same belief under the names that sort the pieces by their expected role. Any renaming is
    /// right for a symmetric rule; this one makes beliefs that differ only in names meet.
    fn merged(&mut self, belief: Belief, budget: &mut Budget) -> Result<Belief, Halt> {
        if self.model.symmetry() == Symmetry::None {
            return Ok(belief);
        }
        budget.spend(PATH_COST * belief.len() as u64)?;
        let mut expected = PerPiece([0.0; 7]);
        for &(state, weight) in &belief {
            for (piece, &role) in self.model.roles(&self.numbering.states()[state]).iter() {
                expected[piece] += weight * role as f64;
            }
        }
        let names =
            names_by_role(&PerPiece(expected.0.map(rounded)), self.model.symmetry().apart());
        let mut renamed = Vec::new();
        for (state, weight) in belief {
            let mut state = self.numbering.states()[state].clone();
            self.model.relabel(&mut state, names);
            renamed.push((self.numbering.edge(Piece::I, state, weight)?.to(), weight));
        }
        renamed.sort_by_key(|&(state, _)| state);
        Ok(renamed)
    }
}

fn rounded(value: f64) -> u64 {
    (value * GRAIN).round() as u64
}

/// The chain of what a player believes. Its odds are the player's.
pub fn players_graph<M: Model>(model: &M, budget: &mut Budget) -> Result<Graph, Halt> {
    let key = |belief: &Belief| -> Vec<(u32, u64)> {
        belief.iter().map(|&(state, weight)| (state as u32, rounded(weight))).collect()
    };
    let mut filter = Filter::new(model);
    // Keys are rounded, so the beliefs themselves wait here, in the order of their numbers.
    let mut waiting = std::collections::VecDeque::from([Filter::<M>::start()]);
    let explored = Graph::explore(key(&waiting[0]), |_, numbering, edges| {
        let belief = waiting.pop_front().expect("one belief waits for each numbered key");
        for (piece, (chance, after)) in Piece::ALL.into_iter().zip(filter.step(&belief, budget)?.0)
        {
            if !after.is_empty() {
                let after = filter.merged(after, budget)?;
                let known = numbering.states().len();
                edges.push(numbering.edge(piece, key(&after), chance)?);
                if numbering.states().len() > known {
                    // What is kept is charged too, which bounds the memory.
                    budget.spend(PATH_COST * after.len() as u64)?;
                    waiting.push_back(after);
                }
            }
        }
        Ok(())
    });
    Ok(explored?.0)
}
