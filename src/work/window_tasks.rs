//! Questions that only the window asks.

use serde::{Deserialize, Serialize};

use super::Task;
use crate::analysis::{self, Analysis, Estimate};
use crate::forever::{self, Proof};
use crate::guess::Evidence;
use crate::lesson::exercises::{self, EXERCISES, Verdict};
use crate::piece::{PerPiece, Piece};
use crate::progress::{Progress, Stopped};
use crate::randomizer::limits::{Limits, most_entropy};
use crate::randomizer::{Before, Randomizer, Spec};
use crate::review::Review;
use crate::script::{self, Account, Script};
use crate::stats::Measure;

/// First figures from a small sample.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Glance(pub Randomizer);

impl Task for Glance {
    type Output = Analysis;
    const REMEMBERED: usize = 4;

    fn run(&self, progress: &Progress) -> Result<Analysis, Stopped> {
        analysis::glance(&self.0, progress)
    }
}

/// The most entropy that each longest drought allows, from the shortest that a sequence can keep.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Ceiling;

impl Task for Ceiling {
    type Output = Vec<(usize, f64)>;

    fn run(&self, progress: &Progress) -> Result<Self::Output, Stopped> {
        // With no drought over 6, the seven pieces keep one order for ever.
        let mut curve = vec![(6, 0.0)];
        for drought in Limits::DROUGHTS {
            progress.check()?;
            curve.push((drought as usize, most_entropy(drought)));
        }
        Ok(curve)
    }
}

/// How likely a stretch of `length` or more is in a game of `pieces`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ChanceInGame {
    pub randomizer: Randomizer,
    pub measure: Measure,
    pub length: usize,
    pub pieces: u64,
}

impl Task for ChanceInGame {
    type Output = Estimate;

    fn run(&self, progress: &Progress) -> Result<Estimate, Stopped> {
        analysis::chance_in_game(&self.randomizer, self.measure, self.length, self.pieces, progress)
    }
}

/// The chance of each piece in the deal from one state, if that can be known.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct NextOdds {
    pub randomizer: Randomizer,
    pub before: Before,
}

impl Task for NextOdds {
    type Output = Option<PerPiece<f64>>;

    fn run(&self, progress: &Progress) -> Result<Self::Output, Stopped> {
        match (&self.before, &self.randomizer) {
            (Before::Rule(machine), _) => Ok(Some(machine.odds())),
            (Before::Script(state), Randomizer::Script(script)) => {
                script::odds(script, state, progress)
            }
            _ => Ok(None),
        }
    }
}

/// Whether a script passes the exercise at this place in the registry.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct CheckExercise {
    pub exercise: usize,
    pub script: Script,
}

impl Task for CheckExercise {
    type Output = Verdict;
    const REMEMBERED: usize = 4;

    fn run(&self, progress: &Progress) -> Result<Verdict, Stopped> {
        exercises::check(&EXERCISES[self.exercise], &self.script, progress)
    }
}

/// Which entry and reading pasted code is taken to have, and which others it could.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Understand(pub Script);

impl Task for Understand {
    type Output = Account;
    const REMEMBERED: usize = 4;

    fn run(&self, progress: &Progress) -> Result<Account, Stopped> {
        Ok(script::account(&self.0, progress))
    }
}

/// What a script deals like, and what is wrong with it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ReviewScript(pub Script);

impl Task for ReviewScript {
    type Output = Review;
    const REMEMBERED: usize = 4;

    fn run(&self, progress: &Progress) -> Result<Review, Stopped> {
        Review::of(&self.0, None, &|| Ok(()), progress)
    }
}

/// What an ideal observer makes of the opening of a game.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Weigh {
    pub candidates: Vec<Spec>,
    pub pieces: Vec<Piece>,
}

impl Task for Weigh {
    type Output = Evidence;
    const REMEMBERED: usize = 1;

    fn run(&self, progress: &Progress) -> Result<Evidence, Stopped> {
        Evidence::weigh(&self.candidates, &self.pieces, progress)
    }
}

/// Whether the strategy that plays forever can lose to a 7-bag.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Prove;

impl Task for Prove {
    type Output = Proof;

    fn run(&self, progress: &Progress) -> Result<Proof, Stopped> {
        forever::prove(&forever::Memory::choose, progress)
    }
}
