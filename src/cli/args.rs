//! The commands, and the options of the window.

use clap::{Parser, Subcommand};

use super::{audit, code, deal, forever, list, measure, survive};
use crate::randomizer::{Game, Randomizer};

const EXAMPLES: &str = "\
Examples:
  nextpiece                                  open the window
  nextpiece --randomizer tgm2 --seed 2026    open it on one randomizer and seed
  nextpiece deal 7-bag --seed 1 --count 21   three bags, as letters
  nextpiece analyze nes tgm2 7-bag           exact figures, side by side
  nextpiece simulate history:size=3,tries=2 --count 100M --json
  nextpiece survive uniform tgm2 7-bag       how long a bot lasts under each
  nextpiece audit pieces.txt --expect 7-bag  check a game's own pieces
  nextpiece code limits:drought=12,flood=2   a rule made to order, as JavaScript

A SPEC is a name or a family from `nextpiece list`, or the path of a script (.js, .ts, .html).";

/// Watch, play, compare and audit the randomizers of Tetris-like games.
///
/// With no command, it opens the window.
#[derive(Debug, Parser)]
#[command(version, args_conflicts_with_subcommands = true, after_help = EXAMPLES)]
pub struct Args {
    #[command(subcommand)]
    pub command: Option<Command>,
    #[command(flatten)]
    pub window: WindowArgs,
}

#[derive(Debug, Subcommand)]
pub enum Command {
    /// List the presets and the families
    List(list::Args),
    /// Print a randomizer's pieces, as one line of letters
    Deal(deal::Args),
    /// Deal many pieces, and count their droughts and floods
    Simulate(measure::SimulateArgs),
    /// Compute distributions and worst cases, exactly where that can be done
    Analyze(measure::AnalyzeArgs),
    /// Count the lines that a bot lasts on a short board
    Survive(survive::Args),
    /// Tell what dealt a sequence of pieces, and whether it is broken
    Audit(audit::Args),
    /// Play a 7-bag by a strategy that never loses, or prove that it never does
    Forever(forever::Args),
    /// Print a built-in randomizer as JavaScript that stands alone
    Code(code::Args),
    /// Print a script that completes these commands in a shell
    Completions { shell: clap_complete::Shell },
}

/// What the window opens on.
#[derive(Debug, Default, clap::Args)]
pub struct WindowArgs {
    /// The randomizer to show
    #[arg(long, value_name = "SPEC", value_parser = super::load_randomizer)]
    pub randomizer: Option<Randomizer>,
    /// The seed: a whole number of up to 64 bits
    #[arg(long, value_name = "N", allow_hyphen_values = true)]
    pub seed: Option<String>,
    /// Deal the very pieces that a real game deals from the seed: tgm, sega, tetrio, tetrio-solo or tetrisgym
    #[arg(long, value_name = "GAME")]
    pub game: Option<Game>,
}
