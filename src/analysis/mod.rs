//! What a randomizer does in the long run: exactly where its states fit a budget, else sampled.
//!
//! The exact path has no formula for any one rule. [`chain`] lists a rule's states by running its
//! own code, and everything else is a question about that graph.

pub mod belief;
pub mod budget;
pub mod chain;
mod components;
mod exact;
mod figures;
mod game_odds;
pub mod graph;
mod lengths;
pub mod long_run;
mod predictor;
mod sampled;
mod simulate;
#[cfg(test)]
mod tests;
mod worst_case;

pub use figures::{Analysis, Guessing, Method};
pub use game_odds::{Estimate, chance_in_game};
pub use lengths::{Lengths, Limit};
pub use simulate::simulate;

use crate::progress::{Progress, Stopped};
use crate::randomizer::{Machine, Randomizer, Spec, with_rule};
use budget::{Budget, Halt};

/// The long-run figures and worst cases of a randomizer.
///
/// They are exact for every preset but `tgm3`. It takes from under a millisecond to a few seconds.
///
/// ```
/// use nextpiece::{Limit, analyze};
///
/// let analysis = analyze(&"7-bag".parse()?);
/// let Limit::Proven { length, witness } = analysis.droughts().limit() else { unreachable!() };
/// assert_eq!(*length, 12);
/// assert_eq!(witness.first(), witness.last());
/// assert!((analysis.droughts().chance_of(0) - 1.0 / 49.0).abs() < 1e-12);
/// # Ok::<(), nextpiece::SpecError>(())
/// ```
#[expect(
    clippy::missing_panics_doc,
    reason = "built-in rules never fail, and nothing cancels this"
)]
pub fn analyze(spec: &Spec) -> Analysis {
    analyze_any(&spec.clone().into(), &Progress::default()).expect("an analysis that cannot stop")
}

/// As [`analyze`], for scripts too, with progress and a way to cancel.
pub fn analyze_any(randomizer: &Randomizer, progress: &Progress) -> Result<Analysis, Stopped> {
    match ask_exactly(randomizer, exact::Figures, progress) {
        Ok(analysis) => Ok(analysis),
        Err(Halt::Stopped(stopped)) => Err(stopped),
        Err(Halt::NotExact(reason)) => sampled::analyze(randomizer, reason, progress),
    }
}

/// Something to work out from a randomizer's states, whatever their type.
pub trait Question {
    type Answer;

    fn answer<M: crate::randomizer::Model>(
        self,
        model: &M,
        budget: &mut Budget,
    ) -> Result<Self::Answer, Halt>;
}

/// Puts `question` to the model of `randomizer`, within a fresh budget.
pub fn ask_exactly<Q: Question>(
    randomizer: &Randomizer,
    question: Q,
    progress: &Progress,
) -> Result<Q::Answer, Halt> {
    let mut budget = Budget::new(progress);
    match randomizer {
        Randomizer::BuiltIn(spec) => match spec.start() {
            // Finding that out would use up the whole budget, every time.
            Machine::Tgm3(..) => Err(Halt::NotExact("its states hardly ever repeat".to_owned())),
            machine => with_rule!(machine, |rule, _state| question.answer(rule, &mut budget)),
        },
        #[cfg(feature = "scripts")]
        Randomizer::Script(_) => Err(Halt::NotExact("it is a script".to_owned())),
    }
}
