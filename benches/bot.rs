//! How many pieces a second the bot places on one thread.

use divan::Bencher;
use divan::counter::ItemsCount;
use nextpiece::internals::bot_pieces_placed;

fn main() {
    rayon::ThreadPoolBuilder::new().num_threads(1).build_global().expect("the only pool");
    divan::main();
}

#[divan::bench(args = [6, 10, 20], sample_count = 10)]
fn uniform_at_height(bencher: Bencher, height: u64) {
    let play = || bot_pieces_placed(height, 50, 2_000).expect("a valid trial");
    // The seed is fixed, so every run places as many.
    bencher.counter(ItemsCount::new(play())).bench(play);
}
