//! One step of a lesson, from its question through its run to its answer.

use super::Action;
use super::activity::{Activity, Arrangement, Guesses};
use crate::app::conveyor::Conveyor;
use crate::app::playground::{DEFAULT_PREVIEWS, Transport};
use crate::app::setup::Setup;
use crate::app::speed::Speed;
use crate::chance::substream;
use crate::lesson::{LESSONS, Lesson, Origin, Panel, Step};
use crate::text::listed;

/// Short enough that the bot is seen to get stuck, and not only to have started again.
const SLICE_SECONDS: f32 = 1.0 / 60.0;
const MOST_SEEDS_TRIED: u64 = 1_000_000;

pub struct Visit {
    pub lesson: usize,
    pub place: usize,
    pub phase: Phase,
    pub choice: Option<usize>,
    pub conveyor: Conveyor,
    pub activity: Activity,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    Predicting,
    Running,
    Answered,
}

fn speed_of(step: &Step) -> Speed {
    step.run.and_then(|run| run.per_second).map_or(Speed::Steps(2), Speed::Pieces)
}

fn setup_of(step: &Step, seed: u64) -> Setup {
    let (spec, dice) = (&step.randomizer, Setup::new(step.randomizer.clone(), seed));
    match &step.pieces {
        Origin::Dice => dice,
        Origin::Opening(pieces) => {
            let opens =
                |&seed: &u64| spec.pieces(seed).take(pieces.len()).eq(pieces.iter().copied());
            dice.with_seed((0..MOST_SEEDS_TRIED).find(opens).unwrap_or(seed))
        }
        Origin::Repeat(pieces) => {
            let count = step.run.map_or(0, |run| run.deals as usize);
            let title = format!("{} in turn", listed(pieces, "and"));
            let pieces = pieces.repeat(count.div_ceil(pieces.len()));
            dice.with_opening(title, "The same few pieces, over and over".to_owned(), &pieces)
        }
    }
}

impl Visit {
    pub(super) fn new(lesson: usize, place: usize, seed: u64) -> Self {
        let step = &LESSONS[lesson].steps[place];
        // Each step has pieces of its own, or the last one's would give this one's away.
        let setup = setup_of(step, substream(seed, (100 * lesson + place + 1) as u64));
        let activity = step.show.iter().find_map(|panel| match *panel {
            Panel::Arrange(measure) => Some(Activity::Arrange(Arrangement::new(&setup, measure))),
            Panel::Guess(rounds) => Some(Activity::Guess(Guesses::new(rounds))),
            Panel::Board => Some(Activity::Bot(Box::default())),
            _ => None,
        });
        let mut conveyor = Conveyor::new(setup, step.previews.unwrap_or(DEFAULT_PREVIEWS));
        conveyor.set_speed(speed_of(step));
        let activity = activity.unwrap_or(Activity::Watch);
        let mut visit =
            Self { lesson, place, phase: Phase::Predicting, choice: None, conveyor, activity };
        if step.ask.is_none() {
            visit.run();
            visit.phase = Phase::Answered;
        }
        visit
    }

    pub fn lesson(&self) -> &'static Lesson {
        &LESSONS[self.lesson]
    }

    pub fn step(&self) -> &'static Step {
        &self.lesson().steps[self.place]
    }

    /// What to hand to the playground.
    pub fn setup(&self) -> Setup {
        let setup = self.conveyor.setup().clone();
        let Activity::Arrange(bags) = &self.activity else { return setup };
        setup.with_opening(
            "Your two bags".to_owned(),
            "As you arranged them".to_owned(),
            &bags.pieces,
        )
    }

    pub fn is_last(&self) -> bool {
        self.place + 1 == self.lesson().steps.len()
    }

    pub(super) fn apply(&mut self, action: Action) {
        match (action, self.phase, &mut self.activity) {
            (Action::Choose(choice), Phase::Predicting, _) => {
                self.choice = Some(choice).filter(|&choice| choice < self.step().choices.len());
            }
            (Action::Advance | Action::Transport(Transport::PauseOrRun), Phase::Predicting, _) => {
                self.run();
            }
            (Action::Advance, Phase::Running, _) => self.skip_to_the_end(),
            (Action::Guess(piece), phase, Activity::Guess(guesses)) if guesses.is_open(phase) => {
                guesses.guess(piece, &mut self.conveyor);
            }
            (Action::Pick(place), Phase::Running | Phase::Answered, Activity::Arrange(bags)) => {
                bags.pick(place);
            }
            // Anything else would deal the pieces that are to be guessed.
            (Action::Transport(transport), _, Activity::Watch | Activity::Bot(_)) => {
                transport.apply(&mut self.conveyor);
            }
            _ => {}
        }
        self.check();
    }

    pub(super) fn run_again(&mut self, seed: u64) {
        *self = Self { choice: self.choice, ..Self::new(self.lesson, self.place, seed) };
        if self.phase == Phase::Predicting {
            self.run();
        }
    }

    fn run(&mut self) {
        self.phase = Phase::Running;
        if let Some(run) = self.step().run.filter(|run| self.conveyor.stream().dealt() < run.deals)
        {
            self.conveyor.run_until(run.deals);
        }
        self.check();
    }

    fn skip_to_the_end(&mut self) {
        if let Activity::Arrange(bags) = &mut self.activity {
            bags.solve();
        }
        self.conveyor.set_speed(speed_of(self.step()));
        self.run();
        while self.phase == Phase::Running && self.conveyor.is_running() {
            self.update(SLICE_SECONDS);
        }
        self.phase = Phase::Answered;
    }

    pub fn update(&mut self, seconds: f32) {
        let slices = (seconds / SLICE_SECONDS).ceil().max(1.0);
        for _ in 0..slices as usize {
            self.conveyor.update(seconds / slices);
            if let Activity::Bot(watcher) = &mut self.activity {
                watcher.follow(&self.conveyor, seconds / slices);
            }
            self.check();
        }
    }

    fn check(&mut self) {
        let has_dealt =
            self.step().run.is_none_or(|run| self.conveyor.stream().dealt() >= run.deals);
        let is_finished = match &self.activity {
            Activity::Watch => has_dealt,
            Activity::Bot(watcher) => has_dealt || watcher.demo.is_stuck(),
            Activity::Arrange(bags) => bags.is_solved(),
            Activity::Guess(guesses) => guesses.rounds.len() == guesses.wanted,
        };
        if self.phase == Phase::Running && is_finished {
            self.phase = Phase::Answered;
            self.conveyor.set_running(false);
        }
    }

    pub fn is_moving(&self) -> bool {
        self.conveyor.is_moving()
            || matches!(&self.activity, Activity::Bot(watcher) if watcher.effects.is_moving())
    }
}
