//! One deal told in steps: the rule's numbered lines, and for each step the line that is lit and a
//! sentence on what happened. It is all read off the deal's own record.

mod bags;
mod pool;
mod rolls;
pub mod script;

use crate::randomizer::{Before, Deal, Machine};

pub struct Story {
    pub lines: Vec<String>,
    /// At least two, of which only the last is a [`Beat::Leave`].
    pub steps: Vec<Step>,
}

pub struct Step {
    pub line: usize,
    pub beat: Beat,
    /// How many of the deal's notes have happened by the end of this step.
    pub notes: usize,
    pub sentence: String,
}

/// The kind of movement in a step.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Beat {
    Refill,
    Roll,
    /// The latest roll is tested.
    Judge,
    /// Pieces change places.
    Swap,
    /// The piece goes to the queue.
    Leave,
}

impl Story {
    pub fn of(deal: &Deal) -> Self {
        match &deal.before {
            Before::Rule(Machine::Weighted(rule, ())) => rolls::weighted(rule, deal),
            Before::Rule(Machine::Reroll(rule, last)) => rolls::reroll(*rule, *last, deal),
            Before::Rule(Machine::GameBoy(_, last)) => rolls::game_boy(*last, deal),
            Before::Rule(Machine::History(rule, recent)) => rolls::history(*rule, *recent, deal),
            Before::Rule(Machine::Tgm3(_, pool)) => pool::tgm3(pool, deal),
            Before::Rule(Machine::Bag(rule, bag)) => bags::bag(*rule, bag, deal),
            Before::Rule(Machine::SortBag(..)) => bags::sort_bag(deal),
            Before::Script(_) => script::script(deal),
            Before::Unknown => {
                let mut story = Self::with_lines(["Take the next piece", "Deal it"]);
                story.add(0, Beat::Roll, 0, format!("The next piece is {}.", deal.piece));
                story.leave(deal, format!("{} joins the queue.", deal.piece))
            }
        }
    }

    fn with_lines(lines: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self { lines: lines.into_iter().map(Into::into).collect(), steps: Vec::new() }
    }

    fn add(&mut self, line: usize, beat: Beat, notes: usize, sentence: String) {
        self.steps.push(Step { line, beat, notes, sentence });
    }

    fn leave(mut self, deal: &Deal, sentence: String) -> Self {
        self.add(self.lines.len() - 1, Beat::Leave, deal.notes.len(), sentence);
        self
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::randomizer::tests::tuned_spec;
    use crate::randomizer::{Source, Spec};

    fn assert_well_told(spec: &Spec) {
        let mut source = spec.pieces(4);
        for _ in 0..150 {
            let deal = source.deal().unwrap().unwrap();
            let Story { lines, steps } = Story::of(&deal);
            let (last, earlier) = steps.split_last().unwrap();
            assert!(!earlier.is_empty() && earlier.iter().all(|step| step.beat != Beat::Leave));
            assert!(last.sentence.contains(deal.piece.letter()), "{spec}: {}", last.sentence);
            assert!(steps.iter().all(|step| step.line < lines.len()), "{spec}");
            assert!(steps.is_sorted_by_key(|step| step.notes), "{spec}");
        }
    }

    #[test]
    fn every_preset_is_told_up_to_its_piece() {
        Spec::presets().for_each(|spec| assert_well_told(&spec));
    }

    proptest! {
        #![proptest_config(ProptestConfig::with_cases(40))]

        #[test]
        fn any_settings_are_told_up_to_their_piece(spec in tuned_spec()) {
            assert_well_told(&spec);
        }
    }
}
