//! TETR.IO shuffles each bag whole before dealing it, so its rolls come in another order than the presets'.

use crate::piece::Piece::{self, I, J, L, O, S, T, Z};
use crate::randomizer::Deal;

const ORDER: [Piece; 7] = [Z, L, O, S, I, J, T];
const MODULUS: u64 = (1 << 31) - 1;
/// How many extras the first bags of `7+x` take from its reserve.
const RESERVE_EXTRAS: [usize; 4] = [3, 2, 1, 1];

/// Park and Miller's minimal standard generator.
struct Generator(u64);

impl Generator {
    fn below(&mut self, limit: usize) -> usize {
        self.0 = self.0 * 16_807 % MODULUS;
        ((self.0 - 1) * limit as u64 / (MODULUS - 1)) as usize
    }

    fn piece(&mut self) -> Piece {
        ORDER[self.below(7)]
    }

    fn shuffled(&mut self, mut pieces: Vec<Piece>) -> Vec<Piece> {
        for place in (1..pieces.len()).rev() {
            pieces.swap(place, self.below(place + 1));
        }
        pieces
    }
}

/// `preset` is one of those that the game lists.
pub fn deals(preset: &'static str, seed: u64) -> impl FnMut() -> Deal {
    let mut rolls =
        Generator(if seed.is_multiple_of(MODULUS) { MODULUS - 1 } else { seed % MODULUS });
    let mut reserve =
        if preset == "7+x" { rolls.shuffled(ORDER.into()) } else { Vec::new() }.into_iter();
    let mut shares = RESERVE_EXTRAS.into_iter();
    let (mut bag, mut place, mut last) = (Vec::new(), 0, None);
    move || {
        match preset {
            "uniform" => return Deal::plain(rolls.piece(), None),
            "nes-ideal" => {
                let first = ORDER.get(rolls.below(8)).copied().filter(|&piece| Some(piece) != last);
                return Deal::plain(*last.insert(first.unwrap_or_else(|| rolls.piece())), None);
            }
            _ if place < bag.len() => {}
            _ => {
                let mut pieces = Vec::from(ORDER);
                match preset {
                    "14-bag" => pieces.extend(ORDER),
                    "7+1" => pieces.push(rolls.piece()),
                    "7+2" => pieces.extend([rolls.piece(), rolls.piece()]),
                    "7+x" => pieces.extend(reserve.by_ref().take(shares.next().unwrap_or(0))),
                    "pairs" => {
                        pieces = rolls.shuffled(pieces)[..2]
                            .iter()
                            .flat_map(|&piece| [piece; 3])
                            .collect();
                    }
                    _ => {}
                }
                (bag, place) = (rolls.shuffled(pieces), 0);
            }
        }
        place += 1;
        Deal::plain(bag[place - 1], Some(place - 1))
    }
}
