//! `nextpiece deal`.

use std::io::Write;

use super::Error;
use super::options::chosen_seed;
use super::output::{tell, watched};
use crate::piece::letters;
use crate::progress::Progress;
use crate::randomizer::{Game, Randomizer, Source, deal_blocks};
use crate::text::{parse_count, parse_seed};

#[derive(Debug, clap::Args)]
pub struct Args {
    /// The randomizer
    #[arg(value_name = "SPEC", value_parser = super::load_randomizer)]
    randomizer: Randomizer,
    /// The seed: a whole number of up to 64 bits [default: chosen, and reported]
    #[arg(long, value_name = "N", allow_hyphen_values = true)]
    seed: Option<String>,
    /// How many pieces: 500, 1,000,000, 1e6 or 1M
    #[arg(long, value_name = "N", default_value = "70", value_parser = parse_count, allow_hyphen_values = true)]
    count: u64,
    /// Deal the very pieces that a real game deals from the seed: tgm, sega, tetrio, tetrio-solo or tetrisgym
    #[arg(long, value_name = "GAME")]
    game: Option<Game>,
}

pub fn run(args: &Args, out: &mut impl Write) -> Result<(), Error> {
    // A bar would be mixed up with the pieces.
    let bar = indicatif::ProgressBar::hidden();
    watched(&args.randomizer.to_string(), &bar, |progress| deal(args, progress, out))?;
    #[cfg(feature = "scripts")]
    super::review::warn_of_part(&args.randomizer);
    Ok(())
}

fn deal(args: &Args, progress: &Progress, out: &mut impl Write) -> Result<(), Error> {
    let mut source = if let Some(game) = args.game {
        source_of(game, args).map_err(Error::Input)?
    } else {
        let seed = args.seed.as_deref().map(parse_seed).transpose().map_err(Error::Input)?;
        args.randomizer.source(seed.unwrap_or_else(chosen_seed), progress)?
    };
    deal_blocks::<Error>(&mut *source, args.count, progress, |block| {
        Ok(out.write_all(letters(block).as_bytes())?)
    })?;
    Ok(writeln!(out)?)
}

fn source_of(game: Game, args: &Args) -> Result<Box<dyn Source>, String> {
    game.check(&args.randomizer)?;
    let seed = if let Some(text) = &args.seed {
        game.parse_seed(text)?
    } else {
        let seed = game.usable_seed(crate::chance::fresh_seed());
        tell(&format!("seed {}", game.show_seed(seed)));
        seed
    };
    if let Some(warning) = game.seed_warning(seed) {
        tell(&format!("warning: {warning}"));
    }
    game.source(&args.randomizer, seed)
}
