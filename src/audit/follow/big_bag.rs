//! Follows a bag with too many states to list, by trying each place for its seams.
//!
//! The pieces of a shuffled bag are exchangeable, so the end of a bag whose start was missed has the
//! same odds as the start of a fresh one.

use super::states::likeliest;
use super::{Cursor, EVEN, Follower, LEAST_WEIGHT, OPENING_WEIGHT, Start};
use crate::piece::{PerPiece, Piece};

pub struct BigBag {
    copies: u8,
    extra: u8,
    size: usize,
    /// How many pieces each bag deals.
    length: usize,
}

/// One guess at where the seams are.
#[derive(Clone, Copy)]
struct Guess {
    weight: f64,
    place: usize,
    /// How many of each piece have been seen of the current bag, and how many in all.
    seen: PerPiece<u8>,
    total: usize,
}

impl BigBag {
    pub fn new(copies: u8, extra: u8, discard: u8) -> Self {
        let size = usize::from(7 * copies + extra);
        Self { copies, extra, size, length: size - usize::from(discard) }
    }

    fn chance(&self, guess: &Guess, piece: Piece) -> f64 {
        let left = if self.extra == 0 {
            f64::from(self.copies - guess.seen[piece])
        } else {
            let mut with_it = guess.seen;
            with_it[piece] += 1;
            self.ways(with_it) / self.ways(guess.seen)
        };
        left / (self.size - guess.total) as f64
    }

    /// In proportion to the ways of drawing `seen` in a given order, summed over what the extras may be.
    /// That sum is one coefficient of a product of polynomials, one for each piece.
    fn ways(&self, seen: PerPiece<u8>) -> f64 {
        let extra = usize::from(self.extra);
        let mut product = [0.0; 8];
        product[0] = 1.0;
        for drawn in seen.0 {
            let mut factor = [0.0; 8];
            let mut orders = 1.0;
            for extras in 0..=self.extra {
                orders *= f64::from(extras.max(1));
                let held = self.copies + extras;
                let draws: f64 =
                    (0..drawn).map(|gone| f64::from(held.saturating_sub(gone))).product();
                factor[usize::from(extras)] = draws / orders;
            }
            for power in (0..=extra).rev() {
                product[power] = (0..=power).map(|own| product[power - own] * factor[own]).sum();
            }
        }
        product[extra]
    }
}

impl Follower for BigBag {
    fn cursor(&self) -> Box<dyn Cursor + '_> {
        Box::new(Guesser { bag: self, guesses: Vec::new(), next: Vec::new() })
    }

    fn by_place(&self) -> Vec<PerPiece<f64>> {
        vec![EVEN; self.length]
    }
}

struct Guesser<'a> {
    bag: &'a BigBag,
    guesses: Vec<Guess>,
    next: Vec<Guess>,
}

impl Cursor for Guesser<'_> {
    fn restart(&mut self, start: Start) {
        let (places, opening) = match start {
            Start::Opening => (1, 1.0),
            Start::Anywhere => (self.bag.length, OPENING_WEIGHT),
        };
        let weight = (1.0 - opening) / places as f64;
        let guess = |place| Guess { weight, place, seen: PerPiece::default(), total: 0 };
        self.guesses = (0..places).map(guess).collect();
        self.guesses[0].weight += opening;
    }

    fn odds(&self) -> PerPiece<f64> {
        PerPiece::from_fn(|piece| {
            self.guesses.iter().map(|guess| guess.weight * self.bag.chance(guess, piece)).sum()
        })
    }

    fn advance(&mut self, piece: Piece) -> f64 {
        self.next.clear();
        for &(mut guess) in &self.guesses {
            guess.weight *= self.bag.chance(&guess, piece);
            guess.seen[piece] += 1;
            (guess.place, guess.total) = (guess.place + 1, guess.total + 1);
            if guess.place == self.bag.length {
                (guess.place, guess.seen, guess.total) = Default::default();
            }
            if guess.weight > 0.0 {
                self.next.push(guess);
            }
        }
        if self.next.is_empty() {
            return 0.0;
        }
        let chance: f64 = self.next.iter().map(|guess| guess.weight).sum();
        for guess in &mut self.next {
            guess.weight = (guess.weight / chance).max(LEAST_WEIGHT);
        }
        std::mem::swap(&mut self.guesses, &mut self.next);
        chance
    }

    fn place(&self) -> Option<(usize, f64)> {
        likeliest(self.guesses.iter().map(|guess| (guess.place, guess.weight)))
    }

    fn trace(&mut self, pieces: &[Piece], last: usize) -> Vec<usize> {
        self.restart(Start::Anywhere);
        for &piece in pieces {
            self.advance(piece);
        }
        let (length, next) = (self.bag.length, self.place().map_or(0, |(place, _)| place));
        (0..=last.min(pieces.len()))
            .rev()
            .map(|back| (next + length - back % length) % length)
            .collect()
    }
}
