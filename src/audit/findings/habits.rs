//! Habits that a rule doesn't have: favourite pieces, places, followers and waits.

use super::score::{Misfit, Score};
use super::{Finding, Kind, SURE, Slots};
use crate::audit::Sequence;
use crate::audit::fit::{Observer, Step};
use crate::audit::follow::{Cursor, Follower, Start};
use crate::piece::{PerPiece, Piece};
use crate::text::{counted, percent, thousands};

/// A one-sided chance of 1 in 1,000.
const ALARM_SIGMAS: f64 = 3.09;
/// More pieces than this would show up the errors of approximate odds.
const MOST_APPROXIMATED: f64 = 30_000.0;
/// Droughts from the last of these classes up are pooled.
const WAITS: usize = 16;

pub struct Habits<'a> {
    follower: &'a dyn Follower,
    is_copy: &'a [bool],
    /// How many pieces of a stretch only get the rule's bearings.
    settling: usize,
    /// How many pieces had been followed after each piece last came, or 0.
    seen_at: PerPiece<usize>,
    last: Option<Piece>,
    shares: Score<7>,
    places: Vec<Score<7>>,
    followers: PerPiece<Score<7>>,
    /// By how many different pieces have come since.
    ranks: Score<7>,
    waits: Score<WAITS>,
}

impl Observer for Habits<'_> {
    fn before(&mut self, step: &Step, cursor: &dyn Cursor) {
        if step.followed == 0 {
            (self.seen_at, self.last) = Default::default();
        }
        if step.followed >= self.settling && !self.is_copy[step.index] {
            match cursor.place() {
                Some((_, sureness)) if sureness < SURE => {}
                place => self.score(step, &cursor.odds(), place.map(|(place, _)| place)),
            }
        }
        self.seen_at[step.piece] = step.followed + 1;
        self.last = Some(step.piece);
    }
}

impl<'a> Habits<'a> {
    pub fn new(follower: &'a dyn Follower, start: Start, is_copy: &'a [bool]) -> Self {
        Self {
            follower,
            is_copy,
            settling: if start == Start::Opening { 0 } else { follower.settling() },
            seen_at: PerPiece::default(),
            last: None,
            shares: Score::default(),
            places: vec![Score::default(); follower.by_place().len()],
            followers: PerPiece::default(),
            ranks: Score::default(),
            waits: Score::default(),
        }
    }

    fn score(&mut self, step: &Step, odds: &PerPiece<f64>, place: Option<usize>) {
        let is_spent = self.follower.is_approximate()
            && self.shares.seen.iter().sum::<f64>() >= MOST_APPROXIMATED;
        if odds[step.piece] == 0.0 || is_spent {
            return;
        }
        let (by_piece, seen_at) = (PerPiece::from_fn(Piece::index), self.seen_at.0);
        let rank =
            |at| if at == 0 { 6 } else { seen_at.iter().filter(|&&other| other > at).count() };
        let wait =
            |at: usize| if at == 0 { WAITS - 1 } else { (step.followed - at).min(WAITS - 1) };
        self.shares.add(&by_piece, odds, step.piece);
        self.ranks.add(&PerPiece(seen_at.map(rank)), odds, step.piece);
        // Learned odds know the order in which pieces came, but not how long ago.
        if !self.follower.is_approximate() {
            self.waits.add(&PerPiece(seen_at.map(wait)), odds, step.piece);
        }
        if let Some(last) = self.last {
            self.followers[last].add(&by_piece, odds, step.piece);
        }
        if let Some(score) = place.and_then(|place| self.places.get_mut(place)) {
            score.add(&by_piece, odds, step.piece);
        }
    }

    pub fn findings(&self, name: &str, sequence: &Sequence, slots: Option<&Slots>) -> Vec<Finding> {
        let is_alarming = |misfit: Misfit| misfit.sigmas() > ALARM_SIGMAS;
        let shares = self.shares.misfit();
        let places: Misfit = self.places.iter().map(Score::misfit).sum();
        let skew = self.skew(name, sequence).filter(|_| is_alarming(shares));
        // A favourite piece shows in every place, and is no fault of the shuffle.
        let is_shuffle_biased = match skew {
            Some(_) => places.excess() > 2.0 * shares.excess(),
            None => is_alarming(places) || is_alarming(shares),
        };
        let bias = slots.filter(|_| is_shuffle_biased).and_then(|slots| worst_slot(slots, name));

        // One fault upsets other tests too, but less than its own.
        let explained = [(&skew, shares), (&bias, places)].map(|(text, misfit)| {
            if text.is_some() { 2.0 * misfit.excess().max(0.0) } else { 0.0 }
        });

        let others = [
            (self.waits.misfit(), self.worst_wait(name)),
            (self.ranks.misfit(), self.worst_rank(name)),
            (self.followers.0.iter().map(Score::misfit).sum(), self.worst_follower(name)),
        ];
        let poor_fit = (others.into_iter())
            .filter(|&(misfit, _)| {
                is_alarming(misfit) && misfit.excess() > explained[0].max(explained[1])
            })
            .max_by(|a, b| a.0.sigmas().total_cmp(&b.0.sigmas()))
            .map(|(_, text)| text);

        let texts = [(Kind::SlotBias, bias), (Kind::Frequency, skew), (Kind::PoorFit, poor_fit)];
        texts.into_iter().filter_map(|(kind, text)| Some(Finding { kind, text: text? })).collect()
    }

    /// The most uneven share, unless bags keep the shares level however they are shuffled.
    fn skew(&self, name: &str, sequence: &Sequence) -> Option<String> {
        let (pieces, shares) = (sequence.pieces(), self.follower.shares());
        let mut counts = PerPiece([0.0; 7]);
        for &piece in pieces {
            counts[piece] += 1.0;
        }
        let gap = |piece: Piece| (counts[piece] - shares[piece] * pieces.len() as f64).abs();
        let piece = Piece::ALL[most(7, |class| gap(Piece::ALL[class]))];
        let by_cut_bags = (sequence.stretches().count() * 2 * self.places.len().div_ceil(7)) as f64;
        let by_chance = self.shares.variance(piece.index()).sqrt() / 2.0;
        (self.places.is_empty() || gap(piece) > by_cut_bags.max(by_chance)).then(|| {
            let (seen, fair) =
                (percent(counts[piece] / pieces.len() as f64, 1), percent(shares[piece], 1));
            format!("{piece} makes up {seen} of the pieces; {name} gives {fair}.")
        })
    }

    fn worst_wait(&self, name: &str) -> String {
        let wait = most(WAITS, |class| self.waits.deviation(class));
        let what = match wait {
            0 => "A piece repeats".to_owned(),
            _ if wait == WAITS - 1 => format!("A drought of {wait} or more ends"),
            _ => format!("A drought of exactly {wait} comes"),
        };
        compared(&what, &self.waits, wait, name)
    }

    fn worst_rank(&self, name: &str) -> String {
        let rank = most(7, |class| self.ranks.deviation(class));
        let what = match rank {
            0 => "A piece repeats".to_owned(),
            6 => "The most overdue piece comes".to_owned(),
            _ => format!("A piece comes back after just {}", counted(rank as u64, "other kind")),
        };
        compared(&what, &self.ranks, rank, name)
    }

    fn worst_follower(&self, name: &str) -> String {
        let pair = most(49, |pair| self.followers.0[pair / 7].deviation(pair % 7));
        let (last, next) = (Piece::ALL[pair / 7], Piece::ALL[pair % 7]);
        compared(&format!("{next} follows {last}"), &self.followers[last], next.index(), name)
    }
}

/// The number below `count` with the highest score.
fn most(count: usize, score: impl Fn(usize) -> f64) -> usize {
    (0..count).max_by(|&a, &b| score(a).total_cmp(&score(b))).unwrap_or(0)
}

fn compared<const N: usize>(what: &str, score: &Score<N>, class: usize, name: &str) -> String {
    let (seen, expected) = (score.seen[class] as u64, score.expected[class].round() as u64);
    format!("{what} {}, where {name} gives about {}.", counted(seen, "time"), thousands(expected))
}

fn worst_slot(slots: &Slots, name: &str) -> Option<String> {
    let length = slots.counts.len();
    let cell = |cell: usize| {
        let (place, piece) = (cell / 7, Piece::ALL[cell % 7]);
        (place, piece, slots.shares(place)[piece], slots.expected[place][piece])
    };
    slots.counts.first()?;
    let (place, piece, seen, fair) =
        cell(most(length * 7, |each| (cell(each).2 - cell(each).3).abs()));
    let decimals = usize::from((seen - fair).abs() < 0.03);
    let (seen, fair) = (percent(seen, decimals), percent(fair, decimals));
    let does = match place {
        0 => "opens".to_owned(),
        _ if place + 1 == length => "closes".to_owned(),
        _ => format!("takes place {} in", place + 1),
    };
    Some(format!("{piece} {does} {seen} of the bags; {name} gives {fair}."))
}
