//! The randomizers that choose the next piece in Tetris-like games, and exact answers about them.
//!
//! With `default-features = false` this is a small library, without the window or the script engine.
//!
//! Deal pieces for a game. A seed gives the same ones on every platform and in every release:
//!
//! ```
//! use nextpiece::{Piece, Spec};
//!
//! let spec: Spec = "7-bag".parse()?;
//! let mut bag: Vec<Piece> = spec.pieces(2026).take(7).collect();
//! bag.sort();
//! assert_eq!(bag, Piece::ALL);
//! # Ok::<(), nextpiece::SpecError>(())
//! ```
//!
//! Ask how long a player could wait for an I:
//!
//! ```
//! use nextpiece::{Limit, Piece, analyze};
//!
//! let analysis = analyze(&"bag:extra=1".parse()?);
//! let droughts = analysis.droughts_of(Piece::I);
//! assert!(matches!(droughts.limit(), Limit::Proven { length: 14, .. }));
//! assert!(droughts.chance_of_at_least(13) < 0.04);
//! # Ok::<(), nextpiece::SpecError>(())
//! ```

#![allow(dead_code, unused_imports)]

mod analysis;
#[cfg(feature = "window")]
mod app;
#[cfg(feature = "cli")]
mod audit;
mod bot;
mod chance;
#[cfg(feature = "cli")]
mod cli;
mod game;
#[cfg(feature = "window")]
mod lesson;
mod piece;
mod progress;
mod randomizer;
mod stats;
mod text;
#[cfg(feature = "window")]
mod ui;

pub use analysis::{Analysis, Lengths, Limit, analyze};
pub use piece::Piece;
pub use randomizer::{Pieces, Spec, SpecError};

/// For this package's own program and benchmarks. It may change in any release.
#[doc(hidden)]
pub mod internals {
    /// Plays a survival trial on uniform pieces, and counts the pieces placed.
    pub fn bot_pieces_placed(height: u64, games: u64, max_pieces: u64) -> Option<u64> {
        let trial = crate::bot::Trial::new(height, games, max_pieces).ok()?;
        let uniform = crate::randomizer::Randomizer::load("uniform").ok()?;
        Some(trial.run(&uniform, 1, &crate::progress::Progress::default()).ok()?.pieces)
    }

    /// Starts a script's game, and counts the pieces that it then deals.
    #[cfg(feature = "scripts")]
    pub fn script_pieces_dealt(text: &str, count: usize) -> Option<usize> {
        let mut source = crate::randomizer::Script::new("bench", text).source(1).ok()?;
        source.fill(&mut vec![crate::Piece::I; count]).ok()
    }

    /// A script's figures: the first quick ones, or the best that there are.
    #[cfg(feature = "scripts")]
    pub fn script_figures(text: &str, is_first: bool) -> Option<crate::Analysis> {
        let measure = if is_first { crate::analysis::glance } else { crate::analysis::analyze_any };
        let script = crate::randomizer::Script::new("bench", text).into();
        measure(&script, &crate::progress::Progress::default()).ok()
    }

    /// The `nextpiece` program.
    #[cfg(feature = "cli")]
    pub fn main() -> std::process::ExitCode {
        #[cfg(feature = "window")]
        let open_window = crate::ui::open;
        #[cfg(not(feature = "window"))]
        let open_window =
            |_| Err("this build has no window; `nextpiece --help` lists its commands".into());
        crate::cli::run(open_window)
    }
}
