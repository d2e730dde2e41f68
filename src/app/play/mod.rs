//! The board: the bot playing what is dealt, or a person's game.

pub mod best;
pub mod effects;
pub mod keys;
pub mod recap;
pub mod round;
pub mod watcher;

use std::ops::RangeInclusive;
use std::time::Duration;

use super::conveyor::Conveyor;
use super::setup::Setup;
use crate::game::{Button, Config};
use crate::piece::Piece;
use best::BestResults;
use keys::Keys;
use round::Round;
use watcher::Watcher;

#[derive(Default)]
pub struct Play {
    pub options: Options,
    pub keys: Keys,
    pub best: BestResults,
    pub watcher: Watcher,
    /// The game in progress, or the one whose end is on show.
    pub round: Option<Round>,
    /// The pieces of the last game, in the order in which they were dealt.
    pub last_game: Vec<Piece>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Options {
    pub config: Config,
    pub has_ghost: bool,
    /// Gives the board most of the window.
    pub is_focused: bool,
}

impl Options {
    pub const SHIFT_DELAYS: RangeInclusive<u32> = 1..=30;
    pub const SHIFT_REPEATS: RangeInclusive<u32> = 0..=12;
    pub const SOFT_DROPS: RangeInclusive<u32> = 0..=40;
    pub const LEVELS: RangeInclusive<u32> = 1..=20;
}

impl Default for Options {
    fn default() -> Self {
        Self { config: Config::default(), has_ghost: true, is_focused: false }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Action {
    Press(Button),
    Release(Button),
    SetPaused(bool),
    /// Ends the game, and tells its story.
    Stop,
    SetOptions(Options),
    Keys(keys::Action),
}

impl Play {
    /// Whether a game is in progress and not paused.
    pub fn is_live(&self) -> bool {
        self.round.as_ref().is_some_and(Round::is_live)
    }

    pub fn begin(&mut self, setup: Setup, conveyor: &mut Conveyor) {
        self.leave(conveyor);
        self.round = Some(Round::begin(self.options.config, setup, conveyor));
    }

    /// Gives the board back to the bot. What a game had scored so far still counts.
    pub fn leave(&mut self, conveyor: &mut Conveyor) {
        self.finish(conveyor);
        self.round = None;
    }

    pub fn apply(&mut self, action: Action, conveyor: &mut Conveyor) {
        match (action, &mut self.round) {
            (Action::Keys(action), _) => self.keys.apply(action),
            (Action::SetOptions(options), round) => {
                self.options = options;
                if let Some(round) = round {
                    round.game.set_handling(options.config);
                }
            }
            (Action::Press(button), Some(round)) => round.press(button, conveyor),
            (Action::Release(button), Some(round)) => round.game.release(button),
            (Action::SetPaused(is_paused), Some(round)) => round.set_paused(is_paused),
            (Action::Stop, _) => self.finish(conveyor),
            (_, None) => {}
        }
        self.finish_if_over(conveyor);
    }

    pub fn update(&mut self, elapsed: Duration, conveyor: &mut Conveyor) {
        match &mut self.round {
            Some(round) => round.update(elapsed, conveyor),
            None => self.watcher.follow(conveyor, elapsed.as_secs_f32()),
        }
        self.finish_if_over(conveyor);
    }

    pub fn is_moving(&self) -> bool {
        match &self.round {
            Some(round) => round.is_live() || round.effects.is_moving(),
            None => self.watcher.effects.is_moving(),
        }
    }

    fn finish_if_over(&mut self, conveyor: &mut Conveyor) {
        let is_over = |round: &Round| {
            round.game.ending().is_some()
                || round.game.falling().is_none() && conveyor.has_run_out()
        };
        if self.round.as_ref().is_some_and(is_over) {
            self.finish(conveyor);
        }
    }

    fn finish(&mut self, conveyor: &mut Conveyor) {
        if let Some(round) = self.round.as_mut().filter(|round| round.recap().is_none()) {
            round.finish(conveyor, &mut self.best);
            self.last_game = round.pieces().to_vec();
        }
    }
}
