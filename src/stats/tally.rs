//! Running counts over a sequence of any length, in flat memory.

use super::{Histogram, Measure};
use crate::piece::{PerPiece, Piece, PieceSet};

/// Lengths below this are counted in plain arrays; the rare longer ones take a slower path.
const SHORT: usize = 64;
/// Stands for the place of a piece not yet seen. Any gap measured from it is long.
const UNSEEN: u64 = 1 << 63;

/// The droughts, floods and S/Z runs that have ended so far, and the pieces dealt.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    open: Open,
    short: Box<Short>,
    long: Box<Long>,
    /// Pieces in games that were merged in.
    merged: PerPiece<u64>,
}

/// The stretches that the next piece may end.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Open {
    dealt: u64,
    /// For each piece, how many were dealt up to and including its last deal.
    seen_at: PerPiece<u64>,
    last: Piece,
    flood: u64,
    sz_run: u64,
}

/// Counts by piece and length. Runs of length 0 land in slots that are never read, which lets the
/// hot loop count without branching.
#[derive(Clone, Debug, PartialEq, Eq)]
struct Short {
    droughts: PerPiece<[u64; SHORT]>,
    floods: PerPiece<[u64; SHORT]>,
    /// By the piece that came after the run. Those in S's and Z's rows had not ended.
    sz_runs: PerPiece<[u64; SHORT]>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
struct Long {
    droughts: PerPiece<Histogram>,
    floods: PerPiece<Histogram>,
    sz_runs: Histogram,
}

impl Default for Open {
    fn default() -> Self {
        Self { dealt: 0, seen_at: PerPiece([UNSEEN; 7]), last: Piece::I, flood: 0, sz_run: 0 }
    }
}

impl Default for Short {
    fn default() -> Self {
        let none = PerPiece([[0; SHORT]; 7]);
        Self { droughts: none, floods: none, sz_runs: none }
    }
}

impl Tally {
    pub fn of(pieces: &[Piece]) -> Self {
        let mut tally = Self::default();
        tally.extend(pieces);
        tally
    }

    pub fn extend(&mut self, pieces: &[Piece]) {
        let Open { mut dealt, mut seen_at, mut last, mut flood, mut sz_run } = self.open;
        let short = &mut *self.short;
        for &piece in pieces {
            let drought = dealt.wrapping_sub(seen_at[piece]);
            dealt += 1;
            seen_at[piece] = dealt;
            let is_new = drought != 0;
            if (drought | flood | sz_run) < SHORT as u64 {
                short.droughts[piece][drought as usize % SHORT] += 1;
                short.floods[last][flood as usize % SHORT] += u64::from(is_new);
                short.sz_runs[piece][sz_run as usize % SHORT] += 1;
            } else {
                self.long.count(piece, drought, last, flood, sz_run);
            }
            flood = flood * u64::from(!is_new) + 1;
            sz_run = (sz_run + 1) * u64::from(PieceSet::SZ.contains(piece));
            last = piece;
        }
        self.open = Open { dealt, seen_at, last, flood, sz_run };
    }

    /// Adds the counts of another game. No stretch is measured across the two.
    pub fn merge(&mut self, other: &Self) {
        for piece in Piece::ALL {
            self.long.droughts[piece].merge(&other.histogram(Measure::Drought(Some(piece))));
            self.long.floods[piece].merge(&other.histogram(Measure::Flood(Some(piece))));
            // A piece's first deal in a game is the only one that ends no drought.
            self.merged[piece] += other.merged[piece] + u64::from(other.has_seen(piece));
        }
        self.long.sz_runs.merge(&other.histogram(Measure::SzRun));
    }

    fn has_seen(&self, piece: Piece) -> bool {
        self.open.seen_at[piece] != UNSEEN
    }

    pub fn count(&self, piece: Piece) -> u64 {
        let droughts =
            self.short.droughts[piece].iter().sum::<u64>() + self.long.droughts[piece].total();
        droughts + self.merged[piece] + u64::from(self.has_seen(piece))
    }

    pub fn dealt(&self) -> u64 {
        Piece::ALL.into_iter().map(|piece| self.count(piece)).sum()
    }

    pub fn shares(&self) -> PerPiece<f64> {
        let dealt = self.dealt().max(1) as f64;
        PerPiece::from_fn(|piece| self.count(piece) as f64 / dealt)
    }

    /// How many pieces have come since `piece` last did, if it ever has.
    pub fn current_drought(&self, piece: Piece) -> Option<u64> {
        self.has_seen(piece).then(|| self.open.dealt - self.open.seen_at[piece])
    }

    /// The lengths of the stretches that have ended.
    pub fn histogram(&self, measure: Measure) -> Histogram {
        let chosen = |piece: Option<Piece>| piece.map_or(PieceSet::ALL, PieceSet::of);
        let (rows, short, long) = match measure {
            Measure::Drought(of) => (chosen(of), &self.short.droughts, Some(&self.long.droughts)),
            Measure::Flood(of) => (chosen(of), &self.short.floods, Some(&self.long.floods)),
            Measure::SzRun => (!PieceSet::SZ, &self.short.sz_runs, None),
        };
        let mut histogram = Histogram::default();
        for piece in rows.iter() {
            for (length, &times) in short[piece].iter().enumerate().skip(measure.shortest()) {
                histogram.add(length as u64, times);
            }
        }
        match long {
            Some(long) => rows.iter().for_each(|piece| histogram.merge(&long[piece])),
            None => histogram.merge(&self.long.sz_runs),
        }
        histogram
    }

    /// The longest stretch seen. A run that is still going counts; an open drought does not.
    pub fn longest(&self, measure: Measure) -> Option<u64> {
        let going = match measure {
            Measure::Flood(of) if of.is_none_or(|piece| piece == self.open.last) => self.open.flood,
            Measure::SzRun => self.open.sz_run,
            _ => 0,
        };
        self.histogram(measure).longest().max((going > 0).then_some(going))
    }
}

impl Long {
    #[cold]
    fn count(&mut self, piece: Piece, drought: u64, last: Piece, flood: u64, sz_run: u64) {
        if drought < UNSEEN {
            self.droughts[piece].add(drought, 1);
        }
        if drought != 0 && flood != 0 {
            self.floods[last].add(flood, 1);
        }
        if sz_run != 0 && !PieceSet::SZ.contains(piece) {
            self.sz_runs.add(sz_run, 1);
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::piece::pieces;

    #[test]
    fn stretches_are_measured_as_defined() {
        let tally = Tally::of(&pieces("TIISZSIOZ"));
        assert_eq!(tally.histogram(Measure::Drought(Some(Piece::I))).bins(), [1, 0, 0, 1]);
        assert_eq!(tally.histogram(Measure::Drought(None)).bins(), [1, 1, 0, 2]);
        assert_eq!(tally.histogram(Measure::Flood(None)).bins(), [0, 6, 1]);
        assert_eq!(tally.histogram(Measure::SzRun).bins(), [0, 0, 0, 1]);
        assert_eq!(tally.current_drought(Piece::T), Some(8));
        assert_eq!(tally.current_drought(Piece::J), None);
    }

    #[test]
    fn nothing_is_measured_across_merged_games() {
        let mut tally = Tally::of(&pieces("IJI"));
        tally.merge(&Tally::of(&pieces("IJJ")));
        assert_eq!(tally.histogram(Measure::Drought(None)).bins(), [1, 1]);
        assert_eq!((tally.count(Piece::I), tally.dealt()), (3, 6));
    }

    proptest! {
        #[test]
        fn running_counts_agree_with_a_search_of_the_whole_sequence(
            runs in prop::collection::vec((0..7_usize, prop_oneof![9 => 1..3_usize, 1 => 60..70_usize]), 0..40),
            cut in 0..100_usize,
        ) {
            let all: Vec<Piece> = runs.iter().flat_map(|&(p, n)| vec![Piece::ALL[p]; n]).collect();
            let (head, tail) = all.split_at(cut.min(all.len()));
            let mut tally = Tally::of(head);
            tally.extend(tail);
            prop_assert_eq!(tally.dealt(), all.len() as u64);
            let of = [None, Some(Piece::I), Some(Piece::S)];
            for measure in of.map(Measure::Drought).into_iter().chain(of.map(Measure::Flood)).chain([Measure::SzRun]) {
                let mut ended = Histogram::default();
                for stretch in measure.find(&all).iter().filter(|s| s.places.end < all.len()) {
                    ended.add(stretch.places.len() as u64, 1);
                }
                prop_assert_eq!(tally.histogram(measure), ended);
                let longest = measure.find_longest(&all).map(|s| s.places.len() as u64);
                prop_assert_eq!(tally.longest(measure), longest);
            }
        }
    }
}
