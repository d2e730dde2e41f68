//! Whether two randomizers are the same: after any pieces, a player would give the same odds for
//! the next one. That holds however each of them keeps its state.

use rustc_hash::{FxHashMap, FxHashSet};

use super::belief::{Belief, Filter};
use super::budget::{Budget, Halt};
use super::{Question, ask_exactly};
use crate::piece::{PerPiece, Piece};
use crate::progress::Progress;
use crate::randomizer::{Model, Randomizer};
use crate::text::percent;

/// Odds this close are equal, and so are beliefs.
const GRAIN: f64 = 1e-10;
/// Once odds differ, this many more openings are tried for a piece that only one side can deal.
const SEARCH_ON: usize = 500;
const MOST_OPENINGS: usize = 200_000;

/// An opening whose last piece has one chance under the user's randomizer, and another under a rule.
pub struct Difference {
    pub opening: Vec<Piece>,
    pub yours: f64,
    pub theirs: f64,
}

impl Difference {
    /// To stand above the opening. `name` is the rule's.
    pub fn sentence(&self, name: &str) -> String {
        if self.theirs == 0.0 {
            return format!("Yours can deal this, which {name} can't.");
        }
        if self.yours == 0.0 {
            return format!("Yours can never deal this, which {name} can.");
        }
        let piece = self.opening[self.opening.len() - 1];
        let [yours, theirs] = told_apart([self.yours, self.theirs]);
        format!(
            "In a game that opens like this, yours gives the final {piece} a chance of {yours}, \
             where {name} gives it {theirs}."
        )
    }
}

/// `None` proves that they are the same, once the rule has dealt `earlier`. A `None` in that is
/// any piece.
pub fn difference(
    yours: &Randomizer,
    rule: &Randomizer,
    earlier: &[Option<Piece>],
    progress: &Progress,
) -> Result<Option<Difference>, Halt> {
    ask_exactly(yours, Against { rule, earlier }, progress)
}

/// The odds for the piece that follows an opening.
pub struct OddsAfter<'a>(pub &'a [Option<Piece>]);

impl Question for OddsAfter<'_> {
    type Answer = PerPiece<f64>;

    fn answer<M: Model>(self, model: &M, budget: &mut Budget) -> Result<Self::Answer, Halt> {
        let next = Player::after(model, self.0, budget)?.next(0, budget)?;
        Ok(PerPiece(next.0.map(|it| it.map_or(0.0, |it| it.0))))
    }
}

/// Asked of the user's randomizer.
struct Against<'a> {
    rule: &'a Randomizer,
    earlier: &'a [Option<Piece>],
}

impl Question for Against<'_> {
    type Answer = Option<Difference>;

    fn answer<M: Model>(self, yours: &M, budget: &mut Budget) -> Result<Self::Answer, Halt> {
        let mut player = Player::new(yours);
        let mut next = |belief, budget: &mut Budget| player.next(belief, budget);
        ask_exactly(
            self.rule,
            Compare { yours: &mut next, earlier: self.earlier },
            budget.progress(),
        )
    }
}

/// [`Player::next`] of any model, so that the search is not compiled for each pair of rules.
type AnyPlayer<'a> = &'a mut dyn FnMut(usize, &mut Budget) -> Result<Next, Halt>;

/// Asked of the rule.
struct Compare<'a> {
    yours: AnyPlayer<'a>,
    earlier: &'a [Option<Piece>],
}

impl Question for Compare<'_> {
    type Answer = Option<Difference>;

    fn answer<M: Model>(self, rule: &M, budget: &mut Budget) -> Result<Self::Answer, Halt> {
        let mut player = Player::after(rule, self.earlier, budget)?;
        first_difference(self.yours, &mut |belief, budget| player.next(belief, budget), budget)
    }
}

/// Follows both through every opening, shortest first.
fn first_difference(
    next_of_yours: AnyPlayer,
    next_of_theirs: AnyPlayer,
    budget: &mut Budget,
) -> Result<Option<Difference>, Halt> {
    let mut openings = vec![((0, 0), Vec::new())];
    let mut met = FxHashSet::default();
    let mut place = 0;
    let mut end = MOST_OPENINGS;
    let mut unlike = None;
    while let Some((beliefs, opening)) = openings.get(place).filter(|_| place < end).cloned() {
        let your = next_of_yours(beliefs.0, budget)?;
        let their = next_of_theirs(beliefs.1, budget)?;
        for piece in Piece::ALL {
            let opening = || [&opening[..], &[piece]].concat();
            let [yours, theirs] = [your[piece], their[piece]].map(|it| it.map_or(0.0, |it| it.0));
            match (your[piece], their[piece]) {
                (None, None) => {}
                (Some((_, your)), Some((_, their))) => {
                    if unlike.is_none() && (yours - theirs).abs() > GRAIN {
                        unlike = Some(Difference { opening: opening(), yours, theirs });
                        end = place + SEARCH_ON;
                    }
                    if met.insert((your, their)) {
                        openings.push(((your, their), opening()));
                    }
                }
                _ => return Ok(Some(Difference { opening: opening(), yours, theirs })),
            }
        }
        place += 1;
    }
    if unlike.is_none() && place < openings.len() {
        return Err(Halt::too_many_states());
    }
    Ok(unlike)
}

/// For each piece, its chance and the number of the belief that it leads to.
pub type Next = PerPiece<Option<(f64, usize)>>;

/// A model as a player sees it: beliefs by number, from 0 at the start of a game.
pub struct Player<'a, M: Model> {
    filter: Filter<'a, M>,
    beliefs: Vec<(Belief, Option<Next>)>,
    numbers: FxHashMap<Vec<(usize, u64)>, usize>,
}

impl<'a, M: Model> Player<'a, M> {
    pub fn new(model: &'a M) -> Self {
        let beliefs = vec![(Filter::<M>::start(), None)];
        Self { filter: Filter::new(model), beliefs, numbers: FxHashMap::default() }
    }

    /// One whose belief 0 comes after the `earlier` pieces.
    fn after(model: &'a M, earlier: &[Option<Piece>], budget: &mut Budget) -> Result<Self, Halt> {
        let mut player = Self::new(model);
        for &piece in earlier {
            player.beliefs[0].0 = player.filter.after(&player.beliefs[0].0, piece, budget)?;
        }
        Ok(player)
    }

    pub fn next(&mut self, number: usize, budget: &mut Budget) -> Result<Next, Halt> {
        if let Some(next) = self.beliefs[number].1 {
            return Ok(next);
        }
        let steps = self.filter.step(&self.beliefs[number].0, budget)?;
        let next =
            PerPiece(steps.0.map(|(chance, belief)| {
                (!belief.is_empty()).then(|| (chance, self.number(belief)))
            }));
        self.beliefs[number] = (Belief::new(), Some(next));
        Ok(next)
    }

    fn number(&mut self, belief: Belief) -> usize {
        let key = belief.iter().map(|&(state, chance)| (state, (chance / GRAIN).round() as u64));
        *self.numbers.entry(key.collect()).or_insert_with(|| {
            self.beliefs.push((belief, None));
            self.beliefs.len() - 1
        })
    }
}

/// Two chances as percentages, with enough decimals to differ.
pub fn told_apart(chances: [f64; 2]) -> [String; 2] {
    let shown = |decimals| chances.map(|chance| percent(chance, decimals));
    (1..9).map(shown).find(|[a, b]| a != b).unwrap_or_else(|| shown(9))
}
