//! A field with its score: what a lock changes, whether a person or the bot is playing.

use super::event::Event;
use super::field::Field;
use super::scoring::{Score, Spin};
use super::shape::Pose;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Board {
    pub field: Field,
    pub score: Score,
}

impl Board {
    pub fn new(starting_level: u32) -> Self {
        Self { field: Field::default(), score: Score::new(starting_level) }
    }

    /// Locks a piece that fits, clears the rows that it fills, and scores them.
    pub fn lock(&mut self, pose: Pose, spin: Spin, events: &mut Vec<Event>) {
        let level = self.score.level();
        let rows = self.field.place(pose);
        events.push(Event::Locked(pose));
        if let Some(clear) = self.score.lock(rows.len() as u32, spin, self.field.is_empty()) {
            events.push(Event::Cleared { rows, clear });
        }
        if self.score.level() > level {
            events.push(Event::LevelUp(self.score.level()));
        }
    }
}
