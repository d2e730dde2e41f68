//! Getting a step's figures from the window's background work.

use super::Visit;
use super::activity::Activity;
use crate::analysis::Analysis;
use crate::app::App;
use crate::app::answers::{GameQuestion, SurvivalQuestion};
use crate::bot::{Survival, Trial};
use crate::lesson::figure::{Facts, Figure, InGame, Quantity, Seen};
use crate::lesson::{Panel, Step};
use crate::randomizer::{Randomizer, Spec};
use crate::stats::Measure;

/// The work that a step is waiting for.
#[derive(Default)]
pub struct Needs {
    pub analyses: Vec<Randomizer>,
    pub questions: Vec<GameQuestion>,
    pub trials: Vec<SurvivalQuestion>,
}

/// On one seed for everybody, so that the ranking that the lesson explains is the one on screen.
pub fn trial_of(spec: &Spec) -> SurvivalQuestion {
    SurvivalQuestion { randomizer: spec.clone().into(), trial: Trial::default(), seed: 1 }
}

fn question_of(spec: &Spec, InGame { measure, length, pieces }: InGame) -> GameQuestion {
    GameQuestion { randomizer: spec.clone().into(), measure, length, pieces }
}

impl Needs {
    pub fn of(step: &Step) -> Self {
        let mut needs = Self { analyses: vec![step.randomizer.clone().into()], ..Self::default() };
        for figure in step.figures() {
            match figure {
                Figure::Of(spec, Quantity::InGame(game)) => {
                    needs.questions.push(question_of(spec, *game));
                }
                Figure::Of(spec, Quantity::Lines) => needs.trials.push(trial_of(spec)),
                Figure::Of(spec, _) => needs.analyses.push(spec.clone().into()),
                Figure::Seen(_) => {}
            }
        }
        for panel in &step.show {
            let specs = panel.compared().iter();
            match panel {
                Panel::Survival(_) => needs.trials.extend(specs.map(trial_of)),
                _ => needs.analyses.extend(specs.cloned().map(Randomizer::from)),
            }
        }
        needs
    }
}

pub struct Known<'a> {
    pub app: &'a App,
    pub visit: &'a Visit,
}

impl Facts for Known<'_> {
    fn analysis(&self, spec: &Spec) -> Option<&Analysis> {
        self.app.analyses.get(&spec.clone().into()).ready()
    }

    fn chance_in_game(&self, spec: &Spec, game: InGame) -> Option<f64> {
        self.app.game_chances.get(&question_of(spec, game)).ready().map(|estimate| estimate.chance)
    }

    fn survival(&self, spec: &Spec) -> Option<&Survival> {
        self.app.survivals.get(&trial_of(spec)).ready()
    }

    fn seen(&self, what: Seen) -> u64 {
        let stream = self.visit.conveyor.stream();
        match (what, &self.visit.activity) {
            (Seen::Dealt, _) => stream.dealt(),
            (Seen::Repeats, _) => stream.tally().histogram(Measure::Drought(None)).count(0),
            (Seen::Longest(measure), _) => stream.tally().longest(measure).unwrap_or(0),
            (Seen::OwnHits, Activity::Guess(guesses)) => guesses.hits(|round| round.own),
            (Seen::GuesserHits, Activity::Guess(guesses)) => guesses.hits(|round| round.best),
            (Seen::BotPieces, Activity::Bot(watcher)) => watcher.demo.score().pieces.into(),
            (Seen::OwnHits | Seen::GuesserHits | Seen::BotPieces, _) => 0,
        }
    }
}
