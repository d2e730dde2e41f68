//! A stream on its way through the machine and the queue, whether watched or played.

use std::ops::Range;

use super::setup::Setup;
use super::speed::Speed;
use super::stage::{Clock, Stage};
use super::stream::Stream;
use crate::piece::Piece;

pub const LONGEST_QUEUE: u8 = 14;
const MANUAL_STEP_SECONDS: f32 = 0.55;
const GAME_DEAL_SECONDS: f32 = 0.6;
const SLIDE_SECONDS: f32 = 0.18;

pub struct Conveyor {
    stream: Stream,
    previews: u8,
    /// The number of the piece in play.
    in_play: u64,
    /// How many pieces have joined the queue. More were dealt if the queue has been shortened.
    joined: u64,
    stage: Option<Stage>,
    drive: Drive,
    speed: Speed,
    /// Deals that a fast speed has earned but not yet made.
    owed: f32,
    movement: Movement,
    /// Goes up whenever the sequence of pieces in play breaks off.
    cuts: u64,
    /// It pauses by itself when this many pieces have joined the queue.
    pauses_at: Option<u64>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Drive {
    Paused,
    Running,
    /// A game takes the pieces, and has taken this many.
    Game {
        taken: u64,
    },
}

/// The queue's latest change.
#[derive(Clone, Copy, Default)]
pub struct Movement {
    pub clock: Clock,
    /// Places that it moved to the left.
    pub slid: f32,
    pub arrival: Arrival,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Arrival {
    #[default]
    None,
    /// The newest piece is simply there.
    Placed,
    /// The newest piece is on its way from the machine.
    Flying,
}

impl Conveyor {
    /// Paused before the first deal.
    pub fn new(setup: Setup, previews: u8) -> Self {
        let mut conveyor = Self {
            stream: Stream::new(setup),
            previews,
            in_play: 0,
            joined: 0,
            stage: None,
            drive: Drive::Paused,
            speed: Speed::default(),
            owed: 0.0,
            movement: Movement::default(),
            cuts: 0,
            pauses_at: None,
        };
        conveyor.stage_next();
        conveyor
    }

    /// Starts again on `setup`, running if it was.
    pub fn restart(&mut self, setup: Setup) {
        let drive = if self.is_running() { Drive::Running } else { Drive::Paused };
        *self = Self {
            drive,
            speed: self.speed,
            cuts: self.cuts + 1,
            ..Self::new(setup, self.previews)
        };
    }

    pub fn stream(&self) -> &Stream {
        &self.stream
    }

    pub fn setup(&self) -> &Setup {
        self.stream.setup()
    }

    pub fn stage(&self) -> Option<&Stage> {
        self.stage.as_ref()
    }

    pub fn movement(&self) -> Movement {
        self.movement
    }

    pub fn cuts(&self) -> u64 {
        self.cuts
    }

    pub fn speed(&self) -> Speed {
        self.speed
    }

    pub fn previews(&self) -> u8 {
        self.previews
    }

    /// The numbers of the piece in play and of the upcoming ones in view.
    pub fn queue(&self) -> Range<u64> {
        self.in_play..self.joined
    }

    pub fn is_queue_full(&self) -> bool {
        self.joined > self.in_play + u64::from(self.previews)
    }

    pub fn upcoming(&self) -> Vec<Piece> {
        self.stream.tape().pieces(self.in_play + 1..self.joined)
    }

    /// How many pieces have come into play since `piece` did.
    pub fn current_drought(&self, piece: Piece) -> u64 {
        self.stream.tape().wait_for(piece, self.joined.min(self.in_play + 1))
    }

    /// How far the piece in play is through its turn while watched, from 0 to 1.
    pub fn turn(&self) -> f32 {
        match &self.stage {
            _ if !self.is_queue_full() => 0.0,
            Some(stage) if self.speed.shows_steps() || !self.is_running() => stage.cycle(),
            _ => self.owed,
        }
    }

    pub fn is_running(&self) -> bool {
        self.drive == Drive::Running
    }

    pub fn is_in_game(&self) -> bool {
        matches!(self.drive, Drive::Game { .. })
    }

    /// Whether no more pieces will join the queue.
    pub fn has_ended(&self) -> bool {
        self.stream.ends_before(self.joined)
    }

    /// Whether a game has taken the last piece that there will be.
    pub fn has_run_out(&self) -> bool {
        matches!(self.drive, Drive::Game { taken } if self.stream.ends_before(taken))
    }

    /// Whether pieces go by too fast to be seen one by one.
    pub fn is_racing(&self) -> bool {
        self.stream.is_jumping() || self.is_running() && !self.speed.shows_pieces()
    }

    /// Whether the next frame will differ from this one.
    pub fn is_moving(&self) -> bool {
        let is_unfinished = |stage: &Stage| {
            stage.clock().remaining() > 0.0
                || stage.awaits_odds()
                || self.is_in_game() && !stage.is_on_last_step()
        };
        self.is_running()
            || self.stream.is_busy()
            || self.movement.clock.phase() < 1.0
            || self.stage.as_ref().is_some_and(is_unfinished)
    }

    pub fn can_go_back(&self) -> bool {
        let is_mid_deal = self.stage.as_ref().is_some_and(|stage| stage.step().is_some());
        !self.is_in_game()
            && (self.joined > self.stream.earliest() || self.joined == 0 && is_mid_deal)
    }

    pub fn set_running(&mut self, is_running: bool) {
        if !self.is_in_game() {
            self.drive = if is_running { Drive::Running } else { Drive::Paused };
            if !is_running {
                self.stream.stop();
            }
        }
    }

    pub fn run_until(&mut self, count: u64) {
        self.pauses_at = Some(count);
        self.set_running(true);
    }

    /// Calls the other thread back. Flat out starts again with the next update.
    pub fn stop_jumping(&mut self) {
        self.stream.stop();
    }

    pub fn set_speed(&mut self, speed: Speed) {
        if self.speed == Speed::FlatOut && speed != Speed::FlatOut {
            self.stream.stop();
        }
        self.speed = speed;
    }

    /// Changes how many upcoming pieces show. The piece in play stays, and none is undealt.
    pub fn set_previews(&mut self, previews: u8) {
        let was_full = self.is_queue_full();
        self.previews = previews.min(LONGEST_QUEUE);
        if was_full || self.is_queue_full() {
            self.fill_queue();
            self.rest_on_newest();
        }
    }

    /// Pauses, and lights the rule's next line.
    pub fn step(&mut self) {
        self.set_running(false);
        if !self.is_in_game() && !self.stream.is_jumping() {
            self.next_step(|_| MANUAL_STEP_SECONDS);
        }
    }

    /// Pauses, and undoes the latest deal.
    pub fn back(&mut self) {
        self.set_running(false);
        if !self.can_go_back() || self.stream.is_jumping() {
            return;
        }
        let was_in_play = self.in_play;
        self.stream.move_to(self.joined.saturating_sub(1));
        self.follow_stream();
        let slid = self.in_play as f32 - was_in_play as f32;
        self.movement = Movement { clock: Clock::of(SLIDE_SECONDS), slid, arrival: Arrival::None };
        self.stage_next();
    }

    pub fn jump(&mut self, count: u64) {
        if !self.is_in_game() {
            self.stream.jump(count);
            self.follow_stream();
            self.rest_on_newest();
        }
    }

    /// Starts `setup` afresh for a game, which then gets its pieces from [`Self::take`].
    pub fn begin_game(&mut self, setup: Setup) {
        self.restart(setup);
        self.drive = Drive::Game { taken: 0 };
        self.fill_queue();
        self.rest_on_newest();
    }

    /// Leaves the charts as the game made them, paused.
    pub fn end_game(&mut self) {
        if self.is_in_game() {
            self.drive = Drive::Paused;
            self.cuts += 1;
            self.rest_on_newest();
        }
    }

    /// Brings the next piece into play. There is none while a script is behind, or after the end.
    pub fn take(&mut self) -> Option<Piece> {
        let Drive::Game { taken } = self.drive else { return None };
        let piece = self.stream.tape().get(taken)?.piece;
        let slid = (taken - self.in_play) as f32;
        (self.in_play, self.drive) = (taken, Drive::Game { taken: taken + 1 });
        self.fill_queue();
        self.stage_deal(self.joined - 1);
        self.movement =
            Movement { clock: Clock::of(SLIDE_SECONDS), slid, arrival: Arrival::Placed };
        Some(piece)
    }

    pub fn update(&mut self, seconds: f32) {
        let (was_jumping, was_dealt) = (self.stream.is_jumping(), self.stream.dealt());
        self.stream.poll();
        self.stage.iter_mut().for_each(Stage::collect_odds);
        self.movement.clock.tick(seconds);
        if was_jumping {
            if self.stream.dealt() != was_dealt {
                self.follow_stream();
                self.rest_on_newest();
            }
            return;
        }
        if self.stage.is_none() {
            self.stage_next();
        }
        match (self.drive, self.speed) {
            (Drive::Game { .. }, _) => self.retell_deal(seconds),
            (Drive::Paused, _) => self.stage.iter_mut().for_each(|stage| stage.tick(seconds)),
            (Drive::Running, _) if self.has_ended() => self.drive = Drive::Paused,
            (Drive::Running, Speed::FlatOut) => self.jump(u64::MAX),
            (Drive::Running, Speed::Steps(rate)) => self.run_steps(seconds, |_| 1.0 / rate as f32),
            (Drive::Running, Speed::Pieces(rate)) if self.speed.shows_steps() => {
                self.run_steps(seconds, |share| share / rate as f32);
            }
            (Drive::Running, Speed::Pieces(rate)) => self.run_deals(seconds, rate as f32),
        }
    }

    fn run_steps(&mut self, mut seconds: f32, step_seconds: impl Fn(f32) -> f32 + Copy) {
        while let Some(stage) = &mut self.stage {
            let remaining = stage.clock().remaining();
            stage.tick(seconds);
            seconds -= remaining;
            if seconds < 0.0 || !self.is_running() || !self.next_step(step_seconds) {
                break;
            }
        }
    }

    fn run_deals(&mut self, seconds: f32, rate: f32) {
        self.owed += rate * seconds;
        let count = self.owed as u64;
        self.owed = self.owed.fract();
        self.stream.prepare(count);
        let joins = |_: &u64| self.is_running() && self.join(1.0 / rate, Arrival::Placed);
        if (0..count).take_while(joins).count() > 0 {
            self.rest_on_newest();
        }
        if !self.speed.shows_pieces() {
            self.movement = Movement::default();
        }
    }

    /// In a game the piece is already in the queue, and the machine only shows how it got there.
    fn retell_deal(&mut self, seconds: f32) {
        if !self.is_queue_full() && self.stream.tape().get(self.joined).is_some() {
            self.fill_queue();
            self.rest_on_newest();
        }
        let Some(stage) = &mut self.stage else { return };
        stage.tick(seconds);
        if stage.clock().remaining() <= 0.0 && !stage.is_on_last_step() {
            stage.light_next(|share| share * GAME_DEAL_SECONDS);
        }
    }

    /// Says whether there was a step to take.
    fn next_step(&mut self, step_seconds: impl Fn(f32) -> f32) -> bool {
        if self.stage.as_ref().is_none_or(Stage::is_on_last_step) && !self.stage_next() {
            return false;
        }
        let Some(stage) = &mut self.stage else { return false };
        stage.light_next(step_seconds);
        if stage.is_on_last_step() {
            let seconds = stage.clock().seconds;
            self.join(seconds, Arrival::Flying);
        }
        true
    }

    /// Counts the next piece and adds it to the queue, if it is ready.
    fn join(&mut self, seconds: f32, arrival: Arrival) -> bool {
        if self.stream.tape().get(self.joined).is_none() {
            return false;
        }
        let slides = self.is_queue_full();
        self.in_play += u64::from(slides);
        self.joined += 1;
        if self.pauses_at.take_if(|count| *count == self.joined).is_some() {
            self.drive = Drive::Paused;
        }
        self.stream.move_to(self.stream.dealt().max(self.joined));
        self.movement = Movement { clock: Clock::of(seconds), slid: slides.into(), arrival };
        true
    }

    fn fill_queue(&mut self) {
        let full = self.in_play + 1 + u64::from(self.previews);
        self.stream.move_to(self.stream.dealt().max(full));
        self.joined = full.min(self.stream.dealt());
    }

    fn follow_stream(&mut self) {
        self.joined = self.stream.dealt();
        self.in_play = self.joined.saturating_sub(1 + u64::from(self.previews));
        self.cuts += 1;
    }

    fn rest_on_newest(&mut self) {
        if self.joined > 0 && self.stage_deal(self.joined - 1) {
            self.stage = self.stage.take().map(Stage::finished);
        }
        if self.movement.arrival == Arrival::Flying {
            self.movement = Movement::default();
        }
    }

    fn stage_next(&mut self) -> bool {
        self.stage_deal(self.joined)
    }

    fn stage_deal(&mut self, number: u64) -> bool {
        let Some(deal) = self.stream.tape().get(number) else { return false };
        self.stage = Some(Stage::ready(number, deal.clone(), self.stage.take()));
        true
    }
}
