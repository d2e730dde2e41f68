//! One thread of `simulate`, beside a plain loop written for one rule, and the bare generator.

use divan::Bencher;
use divan::counter::ItemsCount;
use nextpiece::internals::pieces_simulated;
use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};

const PIECES: u64 = 20_000_000;
const RULES: [&str; 3] = ["uniform", "7-bag", "tgm2"];

fn main() {
    rayon::ThreadPoolBuilder::new().num_threads(1).build_global().expect("the only pool");
    divan::main();
}

fn die() -> impl FnMut(usize) -> usize {
    let mut generator = Xoshiro256PlusPlus::seed_from_u64(divan::black_box(1));
    move |sides| ((u128::from(generator.next_u64()) * sides as u128) >> 64) as usize
}

#[divan::bench(args = RULES, sample_count = 15)]
fn simulate(bencher: Bencher, rule: &str) {
    let spec = rule.parse().expect("a preset");
    bencher.counter(ItemsCount::new(PIECES)).bench(|| pieces_simulated(&spec, PIECES));
}

/// Counts droughts by piece, floods and S/Z runs, as one would in a few lines.
fn count(mut deal: impl FnMut() -> usize) -> impl Sized {
    let (mut droughts, mut floods, mut runs) = ([[0_u64; 128]; 7], [0_u64; 64], [0_u64; 64]);
    let (mut seen_at, mut flood, mut run) = ([0; 7], 0, 0);
    for place in 0..PIECES as usize {
        let piece = deal();
        let drought = place - std::mem::replace(&mut seen_at[piece], place + 1);
        droughts[piece][drought.min(127)] += 1;
        floods[flood % 64] += u64::from(drought > 0);
        flood = if drought > 0 { 1 } else { flood + 1 };
        let is_awkward = piece >= 5;
        runs[run % 64] += u64::from(!is_awkward);
        run = (run + 1) * usize::from(is_awkward);
    }
    (droughts, floods, runs)
}

#[divan::bench(args = RULES, sample_count = 15)]
fn plain_loop(bencher: Bencher, rule: &str) {
    bencher.counter(ItemsCount::new(PIECES)).bench(|| {
        let (mut roll, mut bag, mut left, mut history) = (die(), [0, 1, 2, 3, 4, 5, 6], 0, [7; 4]);
        match rule {
            "uniform" => _ = divan::black_box(count(|| roll(7))),
            "7-bag" => {
                divan::black_box(count(|| {
                    left = if left == 0 { 6 } else { left - 1 };
                    bag.swap(roll(left + 1), left);
                    bag[left]
                }));
            }
            _ => {
                divan::black_box(count(|| {
                    let fresh = (0..5).map(|_| roll(7)).find(|piece| !history.contains(piece));
                    history =
                        [fresh.unwrap_or_else(|| roll(7)), history[0], history[1], history[2]];
                    history[0]
                }));
            }
        }
    });
}

#[divan::bench(sample_count = 15)]
fn bare_generator(bencher: Bencher) {
    bencher.counter(ItemsCount::new(PIECES)).bench(|| {
        let mut roll = die();
        (0..PIECES).map(|_| roll(7)).sum::<usize>()
    });
}
