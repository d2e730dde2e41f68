//! The set seeds of `TetrisGYM`: the NES rule, rolled with a shift register and a counter.

use crate::chance::{Chance, Tries};
use crate::piece::{Piece, PieceSet};
use crate::randomizer::rules::Reroll;
use crate::randomizer::{Deal, Rule};

struct Console {
    register: u16,
    counter: u8,
    is_second_roll: bool,
}

pub fn deals(seed: u32) -> impl FnMut() -> Deal {
    let mut console =
        Console { register: (seed >> 8) as u16, counter: seed as u8, is_second_roll: false };
    let steps = 3 + match console.counter >> 4 {
        0 => 16,
        digit => digit,
    };
    let mut last = None;
    move || {
        (0..steps).for_each(|_| console.step());
        console.counter = console.counter.wrapping_add(1);
        console.is_second_roll = false;
        Deal::plain(Reroll::Nes.deal(&mut last, &mut console), None)
    }
}

impl Console {
    fn step(&mut self) {
        self.register = self.register >> 1 | (self.register >> 1 ^ self.register >> 9) << 15;
    }
}

impl Chance for Console {
    fn roll(&mut self, sides: usize) -> usize {
        let added = if std::mem::replace(&mut self.is_second_roll, true) {
            self.step();
            0
        } else {
            self.counter
        };
        (usize::from(self.register >> 8) + usize::from(added)) % sides
    }

    fn roll_avoiding(&mut self, _: PieceSet, _: Tries) -> Piece {
        unreachable!("the NES rule makes only plain rolls")
    }
}
