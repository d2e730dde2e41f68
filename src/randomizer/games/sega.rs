//! Sega's arcade game makes a list of pieces when a game starts, and loops over it.

use crate::piece::Piece::{self, I, J, L, O, S, T, Z};
use crate::randomizer::Deal;

const ORDER: [Piece; 7] = [I, Z, S, O, T, L, J];
const LOOP: usize = 1_000;
/// What stands in for a state of 0, as after power-on.
const POWER_ON: u32 = 0x2A6D_365A;

pub fn deals(mut state: u32) -> impl FnMut() -> Deal {
    let pieces: [Piece; LOOP] = std::array::from_fn(|_| {
        let product = if state == 0 { POWER_ON } else { state }.wrapping_mul(41);
        let sum = (product as u16).wrapping_add((product >> 16) as u16);
        state = u32::from(sum) << 16 | product & 0xFFFF;
        ORDER[usize::from(sum % 64 % 7)]
    });
    let mut place = LOOP - 1;
    move || {
        place = (place + 1) % LOOP;
        Deal::plain(pieces[place], None)
    }
}
