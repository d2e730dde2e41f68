//! The latest deals of a stream in full, and a tally of all that came before.
//!
//! Going back only moves along the tape. No source is ever rewound, so it works as well for a
//! script that hides its memory as for a bag.

use std::collections::VecDeque;
use std::ops::Range;
use std::sync::Arc;

use crate::piece::Piece;
use crate::progress::{Fault, Progress, Stopped};
use crate::randomizer::{Deal, Source, deal_blocks};
use crate::stats::Tally;

/// Enough to go back 1,000 deals with a full queue in view, and to look ahead.
pub const KEPT: u64 = 1_300;

#[derive(Clone, Default)]
pub struct Tape {
    earlier: Tally,
    /// The number of the first of `deals`, counted from 0.
    first: u64,
    deals: VecDeque<Arc<Deal>>,
}

impl Tape {
    /// The numbers of the deals that it holds.
    pub fn held(&self) -> Range<u64> {
        self.first..self.first + self.deals.len() as u64
    }

    pub fn get(&self, number: u64) -> Option<&Arc<Deal>> {
        self.deals.get(usize::try_from(number.checked_sub(self.first)?).ok()?)
    }

    /// The pieces with these numbers, as far as it holds them.
    pub fn pieces(&self, numbers: Range<u64>) -> Vec<Piece> {
        let numbers = numbers.start.max(self.first)..numbers.end;
        numbers.map_while(|number| Some(self.get(number)?.piece)).collect()
    }

    /// The tally of the first `count` deals.
    pub fn tally(&self, count: u64) -> Tally {
        let mut tally = self.earlier.clone();
        tally.extend(&self.pieces(0..count));
        tally
    }

    /// How many of the first `count` deals came after the last `piece`.
    pub fn wait_for(&self, piece: Piece, count: u64) -> u64 {
        let is_it = |&number: &u64| self.get(number).is_some_and(|deal| deal.piece == piece);
        match (self.first..count).rev().find(is_it) {
            Some(number) => count - 1 - number,
            None => (self.earlier.current_drought(piece))
                .map_or(count, |wait| wait + count.saturating_sub(self.first)),
        }
    }

    /// Adds `count` deals in full.
    pub fn record(&mut self, source: &mut dyn Source, count: u64) -> Result<(), Fault> {
        for _ in 0..count {
            let Some(deal) = source.deal()? else { break };
            self.deals.push_back(Arc::new(deal));
            if self.deals.len() as u64 > KEPT {
                self.forget(1);
            }
        }
        Ok(())
    }

    /// Counts `count` deals without keeping them, which is far quicker.
    pub fn skip(
        &mut self,
        source: &mut dyn Source,
        count: u64,
        progress: &Progress,
    ) -> Result<(), Stopped> {
        self.forget(self.deals.len());
        deal_blocks(source, count, progress, |block| {
            self.earlier.extend(block);
            self.first += block.len() as u64;
            Ok(())
        })
    }

    fn forget(&mut self, count: usize) {
        for deal in self.deals.drain(..count) {
            self.earlier.extend(&[deal.piece]);
        }
        self.first += count as u64;
    }
}
