//! The playground: one stream, the choices about it, and what its charts show.

use std::time::Duration;

use super::conveyor::Conveyor;
use super::play::{self, Play};
use super::setup::Setup;
use super::speed::Speed;
use crate::analysis::Limit;
use crate::piece::Piece;
use crate::randomizer::{Family, Game, PRESETS, Randomizer, Spec};
use crate::stats::Measure;
use crate::text::counted;

pub const DEFAULT_PREVIEWS: u8 = 7;

pub struct Playground {
    pub conveyor: Conveyor,
    pub charts: Charts,
    /// Whether the user gave the seed. A game keeps such a seed, and otherwise takes a new one.
    pub is_seed_typed: bool,
    /// A change that would end the game in progress, waiting for a yes.
    pub pending: Option<Change>,
    pub play: Play,
    /// The preset that the sliders started from, to come back to when they do.
    untuned: Option<Spec>,
}

/// A new set-up.
#[derive(Clone, Debug, PartialEq)]
pub struct Change {
    pub setup: Setup,
    pub is_seed_typed: bool,
    /// Whether to set it going, even from a pause.
    pub runs: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Charts {
    pub droughts: Chart,
    pub floods: Chart,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Chart {
    pub measure: Measure,
    pub is_log: bool,
}

impl Charts {
    /// Turns the chart that such stretches belong on to them.
    pub fn set_measure(&mut self, measure: Measure) {
        match measure {
            Measure::Drought(_) => self.droughts.measure = measure,
            Measure::Flood(_) => self.floods.measure = Measure::Flood(None),
            Measure::SzRun => self.floods.measure = measure,
        }
    }
}

impl Default for Charts {
    fn default() -> Self {
        Self {
            droughts: Chart { measure: Measure::Drought(None), is_log: false },
            floods: Chart { measure: Measure::Flood(None), is_log: true },
        }
    }
}

/// What the controls under a machine ask of its conveyor.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Transport {
    Back,
    PauseOrRun,
    Step,
    SetSpeed(Speed),
    Jump(u64),
    Reset,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Action {
    Transport(Transport),
    Pick(Randomizer),
    Tune(Family),
    TypeSeed(u64),
    NewSeed,
    /// Takes the pieces from a real game's generator, or from the dice again.
    SetGame(Option<Game>),
    SetPreviews(u8),
    SetChart(Chart),
    /// Plays the worst case of a randomizer through the queue.
    ShowWorstCase(Randomizer, Measure, Limit),
    /// Takes a whole set-up from another view.
    Load(Setup),
    /// Answers the question whether to end the game for the pending change.
    Confirm(bool),
    /// Starts a game, or goes on with the one that is paused.
    Play,
    Start(Start),
    /// Gives the board back to the bot.
    Watch,
    Board(play::Action),
}

/// What a new game is dealt from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Start {
    SameSeed,
    NewSeed,
    NextRandomizer,
}

impl Transport {
    pub fn apply(self, conveyor: &mut Conveyor) {
        match self {
            Self::Back => conveyor.back(),
            Self::PauseOrRun => {
                if conveyor.has_ended() && !conveyor.is_in_game() {
                    conveyor.restart(conveyor.setup().clone());
                }
                conveyor.set_running(!conveyor.is_running());
            }
            Self::Step => conveyor.step(),
            Self::SetSpeed(speed) => conveyor.set_speed(speed),
            Self::Jump(count) => conveyor.jump(count),
            Self::Reset => conveyor.restart(conveyor.setup().clone()),
        }
    }
}

impl Playground {
    /// Already alive: the queue is full and the machine is dealing.
    pub fn new(setup: Setup, is_seed_typed: bool, previews: u8) -> Self {
        let untuned = setup.randomizer.spec().cloned();
        let mut conveyor = Conveyor::new(setup, previews);
        conveyor.jump(u64::from(previews) + 1);
        conveyor.set_running(true);
        let charts = Charts::default();
        Self { conveyor, charts, is_seed_typed, pending: None, play: Play::default(), untuned }
    }

    pub fn setup(&self) -> &Setup {
        self.conveyor.setup()
    }

    /// The preset this many places further down the list, going round at its ends.
    pub fn neighbour(&self, places: isize) -> Randomizer {
        let preset =
            self.setup().randomizer.spec().into_iter().chain(&self.untuned).find_map(Spec::preset);
        let place = PRESETS.iter().position(|other| Some(other) == preset).unwrap_or(0);
        Spec::of(&PRESETS[(place as isize + places).rem_euclid(PRESETS.len() as isize) as usize])
            .into()
    }

    /// A game gets all the time `elapsed`; the animations get only `seconds` of it.
    pub fn update(&mut self, elapsed: Duration, seconds: f32) {
        self.conveyor.update(seconds);
        self.play.update(elapsed, &mut self.conveyor);
    }

    pub fn is_moving(&self) -> bool {
        self.conveyor.is_moving() || self.play.is_moving()
    }

    pub fn apply(&mut self, action: Action) {
        let (now, seed) = (self.setup().clone(), self.setup().seed);
        let is_seed_typed = self.is_seed_typed;
        let change = |setup| Change { setup, is_seed_typed, runs: false };
        match action {
            Action::Transport(Transport::Reset) => self.propose(change(now)),
            Action::Transport(transport) => {
                if !self.conveyor.is_in_game() && !matches!(transport, Transport::SetSpeed(_)) {
                    self.play.leave(&mut self.conveyor);
                }
                transport.apply(&mut self.conveyor);
            }
            Action::Board(action) => self.play.apply(action, &mut self.conveyor),
            Action::Play if self.conveyor.is_in_game() => {
                self.play.apply(play::Action::SetPaused(false), &mut self.conveyor);
            }
            Action::Play if is_seed_typed || now.length().is_some() => self.start(Start::SameSeed),
            Action::Play => self.start(Start::NewSeed),
            Action::Start(start) => self.start(start),
            Action::Watch if self.conveyor.is_in_game() || self.conveyor.has_ended() => {
                self.propose(Change { runs: true, ..change(now) });
            }
            Action::Watch => {
                self.play.leave(&mut self.conveyor);
                self.conveyor.set_running(true);
            }
            Action::Pick(picked) => {
                self.untuned = picked.spec().cloned();
                self.propose_if_new(change(Setup::new(picked, seed).dealt_by(now.game())));
            }
            Action::Tune(family) => {
                let untuned = self.untuned.clone().filter(|spec| spec.family() == Some(family));
                if let Some(spec) = untuned.or_else(|| Some(Spec::tuned(family).ok()?.or_preset()))
                {
                    self.propose_if_new(change(Setup::new(spec, seed)));
                }
            }
            Action::TypeSeed(seed) => {
                self.propose(Change { is_seed_typed: true, ..change(now.with_seed(seed)) });
            }
            Action::NewSeed => {
                self.propose(Change { is_seed_typed: false, ..change(now.with_fresh_seed()) });
            }
            Action::SetGame(game) => {
                let seeds = [seed].into_iter().chain(game.map(Game::fresh_seed));
                let mut setups = seeds.map(|seed| Setup { seed, ..now.clone() }.dealt_by(game));
                if let Some(setup) = setups.find(|setup| setup.game() == game) {
                    self.propose(change(setup));
                }
            }
            Action::SetPreviews(previews) => self.conveyor.set_previews(previews),
            Action::SetChart(chart) => self.set_chart(chart),
            Action::ShowWorstCase(randomizer, measure, limit) => {
                if let Some(setup) = worst_case(Setup::new(randomizer, seed), measure, &limit) {
                    self.charts.set_measure(measure);
                    self.conveyor.set_speed(Speed::Pieces(4));
                    self.propose(Change { runs: true, ..change(setup) });
                }
            }
            Action::Load(setup) => {
                self.untuned = setup.randomizer.spec().cloned();
                let is_seed_typed = setup.length().is_none();
                self.propose(Change { setup, is_seed_typed, runs: true });
            }
            Action::Confirm(is_yes) => {
                if let Some(change) = self.pending.take().filter(|_| is_yes) {
                    self.adopt(change);
                }
            }
        }
    }

    fn start(&mut self, start: Start) {
        let now = self.setup().clone();
        let setup = match start {
            Start::SameSeed => now,
            Start::NewSeed => {
                self.is_seed_typed = false;
                now.with_fresh_seed()
            }
            Start::NextRandomizer => {
                let setup = Setup::new(self.neighbour(1), now.seed);
                self.untuned = setup.randomizer.spec().cloned();
                setup
            }
        };
        self.play.begin(setup, &mut self.conveyor);
    }

    fn set_chart(&mut self, chart: Chart) {
        match chart.measure {
            Measure::Drought(_) => self.charts.droughts = chart,
            Measure::Flood(_) | Measure::SzRun => self.charts.floods = chart,
        }
    }

    fn propose_if_new(&mut self, change: Change) {
        if change.setup != *self.setup() {
            self.propose(change);
        }
    }

    fn propose(&mut self, change: Change) {
        if self.conveyor.is_in_game() {
            self.pending = Some(change);
        } else {
            self.adopt(change);
        }
    }

    fn adopt(&mut self, Change { setup, is_seed_typed, runs }: Change) {
        // A recording or a game that has ended paused by itself; the user never asked for a pause.
        let runs = runs || self.conveyor.has_ended() || self.play.round.is_some();
        self.play.leave(&mut self.conveyor);
        self.is_seed_typed = is_seed_typed;
        self.conveyor.restart(setup);
        if runs {
            self.conveyor.set_running(true);
        }
    }
}

/// The pieces that prove `limit`, as a recording.
pub fn worst_case(setup: Setup, measure: Measure, limit: &Limit) -> Option<Setup> {
    let (rule, name) = (setup.randomizer.title(), measure.name());
    let (summary, pieces): (String, Vec<Piece>) = match limit {
        Limit::Proven { length, witness } if !witness.is_empty() => (
            format!("A game that {rule} can deal, with its longest {name}: {length}"),
            witness.clone(),
        ),
        Limit::Endless { lead_in, cycle } => {
            let lap = counted(cycle.len() as u64, "piece");
            let summary = format!(
                "{rule} can repeat this loop of {lap} for ever, so its {name}s have no limit"
            );
            (
                summary,
                [lead_in.clone(), cycle.repeat(30_usize.div_ceil(cycle.len()).max(2))].concat(),
            )
        }
        _ => return None,
    };
    Some(setup.with_opening("Worst case".to_owned(), summary, &pieces))
}
