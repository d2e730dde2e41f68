//! `nextpiece deal`.

use std::io::Write;

use super::Error;
use super::args::chosen_seed;
use crate::piece::letters;
use crate::progress::Progress;
use crate::randomizer::{Randomizer, deal_blocks};
use crate::text::{parse_count, parse_seed};

#[derive(Debug, clap::Args)]
pub struct Args {
    /// The randomizer
    #[arg(value_name = "SPEC", value_parser = Randomizer::load)]
    randomizer: Randomizer,
    /// The seed: a whole number of up to 64 bits [default: chosen, and reported]
    #[arg(long, value_name = "N", allow_hyphen_values = true)]
    seed: Option<String>,
    /// How many pieces: 500, 1,000,000, 1e6 or 1M
    #[arg(long, value_name = "N", default_value = "70", value_parser = parse_count, allow_hyphen_values = true)]
    count: u64,
}

pub fn run(args: &Args, out: &mut impl Write) -> Result<(), Error> {
    let seed = args.seed.as_deref().map(parse_seed).transpose().map_err(Error::Input)?;
    let mut source = args.randomizer.source(seed.unwrap_or_else(chosen_seed))?;
    deal_blocks::<Error>(&mut *source, args.count, &Progress::default(), |block| {
        Ok(out.write_all(letters(block).as_bytes())?)
    })?;
    Ok(writeln!(out)?)
}
