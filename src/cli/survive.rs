//! `nextpiece survive`.

use std::io::{self, Write};

use serde_json::json;

use super::Error;
use super::options::{Format, Run};
use super::output::{self, with_progress};
use crate::bot::{Survival, Trial};
use crate::game::WIDTH;
use crate::randomizer::Randomizer;
use crate::text::{counted, parse_count, thousands};
use crate::work::{Survive, Task};

#[derive(Debug, clap::Args)]
pub struct Args {
    /// One or more randomizers
    #[arg(value_name = "SPEC", required = true, value_parser = super::load_randomizer)]
    randomizers: Vec<Randomizer>,
    /// The board's height, from 4 to 20; each row makes games several times longer
    #[arg(long, value_name = "N", default_value_t = Trial::default().height(), value_parser = parse_count, allow_hyphen_values = true)]
    height: u64,
    /// How many games on each randomizer
    #[arg(long, value_name = "N", default_value_t = Trial::default().games(), value_parser = parse_count, allow_hyphen_values = true)]
    games: u64,
    /// Stop a game after this many pieces
    #[arg(long, value_name = "N", default_value_t = Trial::default().max_pieces(), value_parser = parse_count, allow_hyphen_values = true)]
    max_pieces: u64,
    #[command(flatten)]
    run: Run,
    #[command(flatten)]
    format: Format,
}

struct Named {
    randomizer: String,
    survival: Survival,
}

impl Named {
    fn json(&self) -> serde_json::Value {
        let Survival { games, capped, pieces, mean_lines, median_lines, ci95, .. } = self.survival;
        json!({
            "randomizer": self.randomizer,
            "games": games,
            "capped": capped,
            "pieces": pieces,
            "mean_lines": mean_lines,
            "median_lines": median_lines,
            "ci95": ci95,
        })
    }
}

pub fn run(args: &Args, out: &mut impl Write) -> Result<(), Error> {
    let trial = Trial::new(args.height, args.games, args.max_pieces).map_err(Error::Input)?;
    let seed = args.run.seed();
    let pool = args.run.pool()?;
    let mut results = Vec::new();
    for randomizer in &args.randomizers {
        let name = randomizer.to_string();
        let task = Survive { randomizer: randomizer.clone(), trial, seed };
        let survival = with_progress(&name, |progress| pool.install(|| task.run(progress)))
            .map_err(|stopped| Error::Input(format!("{name}: {stopped}")))?;
        #[cfg(feature = "scripts")]
        super::review::warn_of_part(randomizer);
        results.push(Named { randomizer: name, survival });
    }
    if args.format.json {
        output::json(&results.iter().map(Named::json).collect::<Vec<_>>(), out)?;
    } else if args.format.csv {
        out.write_all(&csv(&results))?;
    } else {
        report(trial, &results, out)?;
    }
    Ok(())
}

fn csv(results: &[Named]) -> Vec<u8> {
    let header = [
        "randomizer",
        "games",
        "capped",
        "pieces",
        "mean_lines",
        "median_lines",
        "ci95_low",
        "ci95_high",
    ];
    let mut rows = vec![header.map(str::to_owned).to_vec()];
    for Named { randomizer, survival } in results {
        let [low, high] = survival.ci95;
        let mut row = vec![randomizer.clone()];
        row.extend(
            [survival.games, survival.capped, survival.pieces].map(|count| count.to_string()),
        );
        row.extend(
            [survival.mean_lines, survival.median_lines, low, high].map(|lines| lines.to_string()),
        );
        rows.push(row);
    }
    crate::export::csv(&rows)
}

fn report(trial: Trial, results: &[Named], out: &mut impl Write) -> io::Result<()> {
    let header =
        ["randomizer", "mean lines", "95% interval", "median", "games", "capped", "pieces"];
    let mut rows = vec![header.map(str::to_owned).to_vec()];
    for Named { randomizer, survival } in results {
        let mut row = vec![
            randomizer.clone(),
            survival.mean_text(),
            survival.interval_text(),
            survival.median_text(),
        ];
        row.extend([survival.games, survival.capped, survival.pieces].map(thousands));
        rows.push(row);
    }
    output::table(&rows, 1, out)?;
    let height = trial.height();
    writeln!(out, "\nThe bot played on a {WIDTH}×{height} board, with no preview and no hold.")?;
    if results.iter().any(|result| result.survival.capped > 0) {
        let limit = counted(trial.max_pieces(), "piece");
        writeln!(out, "Capped games were stopped after {limit}; raise --max-pieces to play on.")?;
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use clap::Parser;

    use super::super::{args, execute};

    fn survive(options: &str) -> Result<String, String> {
        let line = format!("nextpiece survive uniform 7bag --seed 1 --games 4 {options}");
        let command = args::Args::parse_from(line.split_whitespace()).command.unwrap();
        let mut out = Vec::new();
        execute(command, &mut out).map_err(|error| error.to_string())?;
        Ok(String::from_utf8(out).unwrap())
    }

    #[test]
    fn json_and_csv_hold_the_same_figures() {
        let json: serde_json::Value = serde_json::from_str(&survive("--json").unwrap()).unwrap();
        let csv = survive("--csv").unwrap();
        let rows: Vec<Vec<_>> = csv.lines().map(|line| line.split(',').collect()).collect();
        assert_eq!((rows[2][0], json[1]["randomizer"].as_str()), ("7-bag", Some("7-bag")));
        for (name, cell) in rows[0].iter().zip(&rows[2]).skip(1) {
            let path = format!("/1/{}", name.replace("_low", "/0").replace("_high", "/1"));
            let figure = json.pointer(&path).unwrap().as_f64().unwrap();
            assert!((figure - cell.parse::<f64>().unwrap()).abs() < 1e-9, "{name}");
        }
    }

    #[test]
    fn the_table_says_when_games_were_capped() {
        let table = survive("--height 20 --max-pieces 1e2").unwrap();
        assert!(table.contains("at least") && table.contains("after 100 pieces"), "{table}");
        assert!(!survive("--height 4").unwrap().contains("at least"));
    }

    #[test]
    fn a_bad_height_is_refused_with_the_range() {
        assert!(survive("--height 21").unwrap_err().contains("from 4 to 20"));
    }
}
