//! Follows a history too long to list. The last few pieces are its whole state, so only the first
//! few of a stretch are approximate: they are scored as an opening, which rules nothing out wrongly.

use super::{Cursor, Follower, Start};
use crate::piece::{PerPiece, Piece};
use crate::randomizer::rules::{History, Recent};
use crate::randomizer::{Machine, Memory};

impl Follower for History {
    fn cursor(&self) -> Box<dyn Cursor + '_> {
        Box::new(Remembering { rule: *self, recent: self.start() })
    }
}

struct Remembering {
    rule: History,
    recent: Recent,
}

impl Cursor for Remembering {
    fn restart(&mut self, _: Start) {
        self.recent = self.rule.start();
    }

    fn odds(&self) -> PerPiece<f64> {
        Machine::History(self.rule, self.recent).odds()
    }

    fn advance(&mut self, piece: Piece) -> f64 {
        let chance = self.odds()[piece];
        if chance > 0.0 {
            self.recent = self.recent.with(piece, self.rule.size);
        }
        chance
    }
}
