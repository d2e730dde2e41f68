//! Randomizers written in JavaScript or TypeScript. `docs/scripts.md` describes what is taken.
//!
//! [`source`] makes a text plain, [`entry`] finds what deals in it, and the resulting program is
//! then run from a seed by [`dealer`], or down every path by [`exact`].

mod cache;
mod dealer;
mod dice;
mod engine;
mod entry;
mod exact;
#[cfg(feature = "window")]
mod examples;
mod failure;
mod program;
mod realm;
mod source;
#[cfg(test)]
pub mod tests;
mod text;

pub use dealer::{Dealer, ScriptState, Traced};
pub use exact::{Table, Unlisted, table};
pub use text::Script;
#[cfg(feature = "window")]
pub use {
    entry::{Account, HOW_TO_CHOOSE},
    exact::odds,
    examples::EXAMPLES,
    text::is_extension,
};
#[cfg(feature = "cli")]
pub use {
    entry::{account, slips_in},
    program::Taken,
    source::Slip,
};
