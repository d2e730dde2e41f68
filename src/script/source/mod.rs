//! A script's text as the parser sees it.

mod callers;
mod comparisons;
mod constants;
mod edits;
mod imports;
mod lodash;
mod markup;
mod members;
mod naming;
mod neighbours;
mod nesting;
mod outline;
mod page_names;
mod parse;
mod picks;
mod places;
mod plain;
mod private_methods;
mod rolls;
mod second_thoughts;
mod slice;
mod slips;
mod stamps;
mod starting;
mod units;

pub use callers::overruled_call;
pub use comparisons::{comparisons, names};
pub use edits::Edits;
pub use lodash::PREFIX as STAND_IN_PREFIX;
pub use naming::{is_bag, is_dress, is_making, is_move, is_starting, shuffles_pieces, starts_game};
pub use outline::Outline;
pub use parse::{line_at, line_of_loop, with_javascript};
pub use picks::{Pick, picks};
pub use plain::Plain;
pub use slice::{Slice, Want};
pub use slips::{Slip, slips};
