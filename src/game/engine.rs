//! One game from its first piece to its end.

use std::time::Duration;

use super::board::Board;
use super::config::Config;
use super::event::{Ending, Event};
use super::falling::Falling;
use super::field::{Field, VISIBLE_ROWS};
use super::input::{Button, Input};
use super::scoring::Score;
use super::shape::Pose;
use super::timing::{Clock, MAX_GRAVITY, ROW, TICKS_PER_SECOND, gravity};
use crate::piece::Piece;

const HARD_DROP_POINTS_PER_ROW: u64 = 2;
const TO_THE_FLOOR: u64 = u64::MAX;

/// Gives the next piece, or `None` if it is not ready yet, and the game will ask again next tick.
///
/// A game takes one piece at its start, one after each lock that it survives, and one at its first hold.
pub trait Supply: FnMut() -> Option<Piece> {}

impl<F: FnMut() -> Option<Piece>> Supply for F {}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Phase {
    /// For the supply. The game's time stands still.
    Waiting,
    Falling(Falling),
    Over(Ending),
}

/// To pause a game, release its buttons and stop advancing it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Game {
    config: Config,
    board: Board,
    phase: Phase,
    held: Option<Piece>,
    /// Hold has been used since the last lock.
    hold_spent: bool,
    input: Input,
    clock: Clock,
    ticks: u32,
    events: Vec<Event>,
}

impl Game {
    pub fn new(config: Config, supply: &mut impl Supply) -> Self {
        let mut game = Self {
            config,
            board: Board::new(config.starting_level),
            phase: Phase::Waiting,
            held: None,
            hold_spent: false,
            input: Input::default(),
            clock: Clock::default(),
            ticks: 0,
            events: Vec::new(),
        };
        game.spawn(supply());
        game
    }

    /// A game that is under way, for tests to set a scene with.
    #[cfg(test)]
    pub(super) fn staged(config: Config, field: Field, pose: Pose) -> Self {
        let mut game = Self::new(config, &mut || None);
        game.board.field = field;
        game.phase = Phase::Falling(Falling::at(pose));
        game
    }

    pub fn config(&self) -> &Config {
        &self.config
    }

    /// Takes up how the buttons respond, which a player tunes in the middle of a game.
    pub fn set_handling(&mut self, handling: Config) {
        let Config { mode, starting_level, hold, .. } = self.config;
        self.config = Config { mode, starting_level, hold, ..handling };
    }

    pub fn field(&self) -> &Field {
        &self.board.field
    }

    pub fn score(&self) -> &Score {
        &self.board.score
    }

    /// The piece in play. There is none after the end, or while the supply is not ready.
    pub fn falling(&self) -> Option<Pose> {
        self.in_play().map(|falling| falling.pose)
    }

    /// Where a hard drop would put the piece in play.
    pub fn ghost(&self) -> Option<Pose> {
        self.falling().map(|pose| self.field().landing(pose))
    }

    /// How near the piece in play is to locking by itself, from 0 to 1.
    pub fn lock_progress(&self) -> f32 {
        self.in_play().map_or(0.0, Falling::lock_progress)
    }

    pub fn held(&self) -> Option<Piece> {
        self.held
    }

    pub fn can_hold(&self) -> bool {
        self.config.hold && !self.hold_spent
    }

    /// The time played, in whole ticks.
    pub fn time(&self) -> Duration {
        Duration::from_secs(self.ticks.into()) / TICKS_PER_SECOND
    }

    pub fn ending(&self) -> Option<Ending> {
        match self.phase {
            Phase::Over(ending) => Some(ending),
            Phase::Waiting | Phase::Falling(_) => None,
        }
    }

    /// What has happened since the last call, oldest first.
    pub fn take_events(&mut self) -> Vec<Event> {
        std::mem::take(&mut self.events)
    }

    /// Acts at once, without waiting for a tick. Pressing a button that is down does nothing.
    pub fn press(&mut self, button: Button, supply: &mut impl Supply) {
        if !self.input.press(button) {
            return;
        }
        let Phase::Falling(falling) = &mut self.phase else { return };
        let Board { field, score } = &mut self.board;
        let from = falling.pose;
        match button {
            Button::Left => falling.shift(field, -1),
            Button::Right => falling.shift(field, 1),
            Button::Clockwise => falling.turn(field, from.orientation.clockwise()),
            Button::Anticlockwise => falling.turn(field, from.orientation.anticlockwise()),
            Button::SoftDrop => {
                score.points += falling.fall(
                    field,
                    if self.config.soft_drop_factor == 0 { TO_THE_FLOOR } else { ROW },
                );
            }
            Button::HardDrop => {
                score.points += HARD_DROP_POINTS_PER_ROW * falling.fall(field, TO_THE_FLOOR);
                let landed = *falling;
                self.events.push(Event::HardDropped { from, to: landed.pose });
                self.lock(landed, supply);
            }
            Button::Hold => self.hold(from.piece, supply),
        }
    }

    pub fn release(&mut self, button: Button) {
        self.input.release(button);
    }

    /// For when the window loses focus, and so will not hear of the releases.
    pub fn release_all(&mut self) {
        self.input = Input::default();
    }

    /// Runs the ticks that fall in this much more time. However time is cut into frames, the game is the same.
    pub fn advance(&mut self, elapsed: Duration, supply: &mut impl Supply) {
        for _ in 0..self.clock.ticks_in(elapsed) {
            self.tick(supply);
        }
    }

    pub(super) fn tick(&mut self, supply: &mut impl Supply) {
        match self.phase {
            Phase::Waiting => self.spawn(supply()),
            Phase::Falling(falling) => self.play_tick(falling, supply),
            Phase::Over(_) => {}
        }
    }

    fn play_tick(&mut self, mut falling: Falling, supply: &mut impl Supply) {
        self.ticks += 1;
        if self.config.mode.time_limit().is_some_and(|limit| self.time() >= limit) {
            return self.end(Ending::TimeUp);
        }
        let Board { field, score } = &mut self.board;
        match self.input.tick(&self.config) {
            Some(dx) if self.config.shift_repeat_ticks == 0 => falling.shift_to_wall(field, dx),
            Some(dx) => falling.shift(field, dx),
            None => {}
        }
        if falling.tick_lock_delay(field) {
            return self.lock(falling, supply);
        }
        let gravity = gravity(score.level());
        if self.input.is_down(Button::SoftDrop) {
            let distance = match self.config.soft_drop_factor {
                0 => TO_THE_FLOOR,
                factor => gravity.saturating_mul(factor.into()).min(MAX_GRAVITY),
            };
            score.points += falling.fall(field, distance);
        } else {
            falling.fall(field, gravity);
        }
        self.phase = Phase::Falling(falling);
    }

    fn in_play(&self) -> Option<&Falling> {
        match &self.phase {
            Phase::Falling(falling) => Some(falling),
            Phase::Waiting | Phase::Over(_) => None,
        }
    }

    fn hold(&mut self, piece: Piece, supply: &mut impl Supply) {
        if self.can_hold() {
            self.hold_spent = true;
            let next = self.held.replace(piece).or_else(supply);
            self.spawn(next);
        }
    }

    fn lock(&mut self, falling: Falling, supply: &mut impl Supply) {
        self.board.lock(falling.pose, falling.spin, &mut self.events);
        self.hold_spent = false;
        if self.config.mode.line_goal().is_some_and(|goal| self.score().lines >= goal) {
            self.end(Ending::Finished);
        } else if falling.pose.bottom() >= VISIBLE_ROWS as i32 {
            self.end(Ending::LockOut);
        } else {
            self.spawn(supply());
        }
    }

    fn spawn(&mut self, piece: Option<Piece>) {
        match piece.map(|piece| Falling::spawn(self.field(), piece)) {
            None => self.phase = Phase::Waiting,
            Some(Some(falling)) => self.phase = Phase::Falling(falling),
            Some(None) => self.end(Ending::BlockOut),
        }
    }

    fn end(&mut self, ending: Ending) {
        self.phase = Phase::Over(ending);
        self.events.push(Event::Ended(ending));
    }
}
