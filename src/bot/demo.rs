//! The bot playing on the full field for someone to watch.

use super::bitboard::Bitboard;
use super::choice::choose;
use crate::game::{Board, Ending, Event, Field, Orientation, Pose, Score, Spin, VISIBLE_ROWS};
use crate::piece::Piece;

/// The parts of a move, as the progress at which each is done. The fall takes the rest.
const TURNED_BY: f32 = 0.25;
const SLID_BY: f32 = 0.6;
/// The highest that a piece's box can be with all of it in view.
const IN_VIEW: i32 = VISIBLE_ROWS as i32 - 4;

/// It has no clock: give it a piece, draw [`Demo::pose_at`] for as long as suits, then commit.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Demo {
    board: Board,
    plan: Option<Plan>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Plan {
    start: Pose,
    /// The height at which the piece slides, clear of the stack.
    slide_y: i32,
    /// `None` if the piece fits nowhere.
    target: Option<Pose>,
}

impl Default for Demo {
    fn default() -> Self {
        Self { board: Board::new(1), plan: None }
    }
}

impl Demo {
    pub fn field(&self) -> &Field {
        &self.board.field
    }

    /// Since the bot last topped out.
    pub fn score(&self) -> &Score {
        &self.board.score
    }

    /// Decides where the piece in play goes, in place of any piece that was not committed.
    pub fn plan(&mut self, piece: Piece) {
        let board = Bitboard::of(self.field());
        let slide_y = board.tops.into_iter().map(i32::from).fold(IN_VIEW, i32::max);
        let spawn = Pose::spawn(piece);
        let start = Pose { y: slide_y.max(spawn.y - 1), ..spawn };
        let target = choose(&board, piece).map(|placement| placement.pose);
        self.plan = Some(Plan { start, slide_y, target });
    }

    /// Where the planned piece will land.
    pub fn target(&self) -> Option<Pose> {
        self.plan?.target
    }

    /// Whether the planned piece fits nowhere.
    pub fn is_stuck(&self) -> bool {
        self.plan.is_some_and(|plan| plan.target.is_none())
    }

    /// The planned piece part of the way through its move, from 0 to 1: it turns, slides and falls.
    pub fn pose_at(&self, progress: f32) -> Option<Pose> {
        let Plan { start, slide_y, target } = self.plan?;
        let Some(target) = target else { return Some(start) };
        let between = |from: i32, to: i32, begins: f32, ends: f32| {
            let share = ((progress - begins) / (ends - begins)).clamp(0.0, 1.0);
            from + ((to - from) as f32 * share).round() as i32
        };
        let turns = match target.orientation {
            Orientation::Left => -1,
            clockwise => clockwise as i32,
        };
        let y = if progress < SLID_BY {
            between(start.y, slide_y, 0.0, TURNED_BY)
        } else {
            between(slide_y, target.y, SLID_BY, 1.0)
        };
        Some(Pose {
            piece: start.piece,
            orientation: Orientation::ALL[between(0, turns, 0.0, TURNED_BY).rem_euclid(4) as usize],
            x: between(start.x, target.x, TURNED_BY, SLID_BY),
            y,
        })
    }

    /// Locks the planned piece. If it fits nowhere, the event is `Ended` and the field starts empty.
    pub fn commit(&mut self) -> Vec<Event> {
        let mut events = Vec::new();
        match self.plan.take().map(|plan| plan.target) {
            Some(Some(target)) => self.board.lock(target, Spin::None, &mut events),
            Some(None) => {
                *self = Self::default();
                events.push(Event::Ended(Ending::LockOut));
            }
            None => {}
        }
        events
    }
}
