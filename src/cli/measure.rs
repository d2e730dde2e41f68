//! `nextpiece simulate` and `nextpiece analyze`, which report the same figures.

use std::io::Write;

use super::options::{Format, Run, parse_positive_count};
use super::output::{self, with_progress};
use super::{Error, report};
use crate::analysis::{self, Analysis};
use crate::export::figures::{self, Named};
use crate::progress::{Progress, Stopped};
use crate::randomizer::Randomizer;
use crate::work::{Analyse, Task};

#[derive(Debug, clap::Args)]
pub struct AnalyzeArgs {
    /// One or more randomizers
    #[arg(value_name = "SPEC", required = true, value_parser = super::load_randomizer)]
    randomizers: Vec<Randomizer>,
    #[command(flatten)]
    format: Format,
}

#[derive(Debug, clap::Args)]
pub struct SimulateArgs {
    #[command(flatten)]
    subjects: AnalyzeArgs,
    /// How many pieces from each: 500, 1,000,000, 1e6 or 1M [default: 1M, or 200k from a script]
    #[arg(long, value_name = "N", value_parser = parse_positive_count, allow_hyphen_values = true)]
    count: Option<u64>,
    #[command(flatten)]
    run: Run,
}

pub fn analyze(args: &AnalyzeArgs, out: &mut impl Write) -> Result<(), Error> {
    measure(args, |randomizer, progress| Analyse(randomizer.clone()).run(progress), true, out)
}

pub fn simulate(args: &SimulateArgs, out: &mut impl Write) -> Result<(), Error> {
    let seed = args.run.seed();
    let pool = args.run.pool()?;
    let sample = |randomizer: &Randomizer, progress: &Progress| {
        let count =
            args.count.unwrap_or(if randomizer.spec().is_some() { 1_000_000 } else { 200_000 });
        let tally = pool.install(|| analysis::simulate(randomizer, seed, count, progress))?;
        Ok(Analysis::of_tally(&tally))
    };
    measure(&args.subjects, sample, false, out)
}

#[cfg_attr(not(feature = "scripts"), expect(unused_variables, unused_mut))]
fn measure(
    args: &AnalyzeArgs,
    method: impl Fn(&Randomizer, &Progress) -> Result<Analysis, Stopped> + Sync,
    reviews_scripts: bool,
    out: &mut impl Write,
) -> Result<(), Error> {
    let mut results = Vec::new();
    #[cfg(feature = "scripts")]
    let mut reviewed = Vec::new();
    for randomizer in &args.randomizers {
        let name = randomizer.to_string();
        let analysis = with_progress(&name, |progress| match randomizer {
            #[cfg(feature = "scripts")]
            Randomizer::Script(script) if reviews_scripts && !args.format.csv => {
                let figures = || method(randomizer, progress);
                let (analysis, review) = super::review::beside(figures, script, None, progress)?;
                reviewed.push((results.len(), review));
                Ok(analysis)
            }
            _ => method(randomizer, progress),
        })
        .map_err(|stopped| Error::Input(format!("{name}: {stopped}")))?;
        #[cfg(feature = "scripts")]
        if !reviews_scripts || args.format.csv {
            super::review::warn_of_part(randomizer);
        }
        results.push((name, analysis));
    }
    let results: Vec<Named> = results.iter().map(|(name, result)| (&name[..], result)).collect();
    if args.format.csv {
        return Ok(out.write_all(&figures::csv(&results))?);
    }
    let mut json = figures::json(&results);
    let mut reviews = Vec::new();
    #[cfg(feature = "scripts")]
    for (place, review) in reviewed {
        super::review::add_json(&review, "deals_like", &mut json[place]);
        write!(reviews, "\n{}: ", results[place].0)?;
        super::review::write(&review, &mut reviews)?;
    }
    if args.format.json {
        output::json(&json, out)?;
    } else {
        report::write(&results, &reviews, out)?;
    }
    Ok(())
}
