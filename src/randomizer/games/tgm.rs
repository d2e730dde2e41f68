//! The Grand Master arcades: the presets' own rules, rolled with the arcade's generator.

use crate::chance::{Chance, Tries};
use crate::piece::Piece::{self, I, J, L, O, S, T, Z};
use crate::piece::PieceSet;
use crate::randomizer::rules::{OPENERS, Tgm3};
use crate::randomizer::{Deal, Machine, Rule, with_rule};

const ORDER: [Piece; 7] = [I, Z, S, J, L, O, T];

struct Arcade {
    state: u32,
    /// How many slots TGM3 has rolled in this deal.
    picks: usize,
}

pub fn deals(mut machine: Machine, seed: u32) -> impl FnMut() -> Deal {
    let mut arcade = Arcade { state: seed, picks: 0 };
    move || {
        arcade.picks = 0;
        Deal::plain(with_rule!(&mut machine, |rule, state| rule.deal(state, &mut arcade)), None)
    }
}

impl Arcade {
    fn draw(&mut self) -> usize {
        self.state = self.state.wrapping_mul(0x41C6_4E6D).wrapping_add(12_345);
        (self.state >> 10 & 0x7FFF) as usize
    }

    /// Each refusal draws a replacement, which is used only when no tested roll is left.
    fn roll_again(&mut self, is_last: bool) -> usize {
        let replacement = self.draw();
        if is_last { replacement } else { self.draw() }
    }
}

impl Chance for Arcade {
    /// These rules make a plain roll only to choose among the openers.
    fn roll(&mut self, _: usize) -> usize {
        loop {
            let piece = ORDER[self.draw() % 7];
            if let Some(place) = OPENERS.iter().position(|&opener| opener == piece) {
                return place;
            }
        }
    }

    fn roll_avoiding(&mut self, avoid: PieceSet, tries: Tries) -> Piece {
        let mut piece = ORDER[self.draw() % 7];
        let mut rolls = 1;
        while avoid.contains(piece) && tries != Tries::UpTo(rolls) {
            rolls += 1;
            piece = ORDER[self.roll_again(tries == Tries::UpTo(rolls)) % 7];
        }
        piece
    }

    fn pick(&mut self, slots: &[Piece]) -> usize {
        self.picks += 1;
        let draw = if self.picks == 1 {
            self.draw()
        } else {
            self.roll_again(self.picks > Tgm3::TESTED_ROLLS)
        };
        draw % slots.len()
    }
}
