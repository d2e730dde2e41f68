//! One file for each kind of rule.

mod bag;
mod game_boy;
mod history;
mod reroll;
mod sort_bag;
mod tgm3;
mod weighted;

pub use bag::{Bag, BagState};
pub use game_boy::{GameBoy, LastTwo};
pub use history::{History, OPENERS, Opening, Recent};
pub use reroll::Reroll;
pub use sort_bag::{SortBag, SortedBag};
pub use tgm3::{Pool, Tgm3};
pub use weighted::Weighted;
