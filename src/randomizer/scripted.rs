//! A script as a source of pieces, and its table of states as a model.

use super::model::{Memory, Model};
use super::source::{Before, Deal, Source};
use crate::piece::Piece;
use crate::progress::{Fault, Progress};
use crate::script::{Dealer, Table, Traced};

impl Source for Dealer {
    fn deal(&mut self) -> Result<Option<Deal>, Fault> {
        let Traced { piece, before, notes } = self.trace()?;
        Ok(Some(Deal { piece, place: None, before: Before::Script(before), notes }))
    }

    fn fill(&mut self, pieces: &mut [Piece]) -> Result<usize, Fault> {
        self.deal_into(pieces, u64::MAX)
    }

    fn fill_some(&mut self, pieces: &mut [Piece]) -> Result<usize, Fault> {
        const STEPS_IN_A_MOMENT: u64 = 300_000;
        // The first moments are shorter, as a list that grows is paid for only from the next one.
        self.deal_into(pieces, STEPS_IN_A_MOMENT.min(self.steps_taken()))
    }

    fn report_to(&mut self, progress: &Progress) {
        self.progress = progress.clone();
    }

    fn steps(&self) -> u64 {
        self.steps_taken()
    }
}

impl Memory for Table {
    type State = u32;

    fn start(&self) -> u32 {
        0
    }
}

impl Model for Table {
    fn outcomes<E: From<Fault>>(
        &self,
        &state: &u32,
        mut each: impl FnMut(Piece, u32, f64) -> Result<(), E>,
    ) -> Result<(), E> {
        self.deals_from(state).iter().try_for_each(|deal| each(deal.piece, deal.to, deal.chance))
    }
}
