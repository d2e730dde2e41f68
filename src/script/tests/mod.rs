mod arguments;
mod callers;
mod dealing;
mod doubts;
mod exactness;
mod faults;
mod generated;
mod parts;
mod pasted;
mod picks;
mod shuffles;
mod stand_ins;
mod surroundings;
mod wrappers;

use std::collections::BTreeMap;

use super::*;
use crate::piece::Piece;
use crate::progress::{Fault, Progress};
use crate::randomizer::Source;

pub fn listed(text: &str) -> Script {
    Script::new("test.js", text)
}

fn source(script: &Script, seed: u64) -> Result<Dealer, Fault> {
    Dealer::start(script, seed, &Progress::default())
}

fn dealt(text: &str, seed: u64, count: usize) -> Result<Vec<Piece>, Fault> {
    let mut pieces = vec![Piece::I; count];
    source(&listed(text), seed)?.fill(&mut pieces)?;
    Ok(pieces)
}

/// The chance of each opening of `length` pieces.
fn openings_of(table: &Table, length: usize) -> BTreeMap<String, f64> {
    let mut games = BTreeMap::from([((String::new(), 0), 1.0)]);
    for _ in 0..length {
        for ((pieces, state), chance) in std::mem::take(&mut games) {
            for step in table.deals_from(state) {
                let game = (format!("{pieces}{}", step.piece), step.to);
                *games.entry(game).or_default() += chance * step.chance;
            }
        }
    }
    let mut openings = BTreeMap::new();
    for ((pieces, _), chance) in games {
        *openings.entry(pieces).or_default() += chance;
    }
    openings
}

fn odds_of(text: &str, opening: &str) -> f64 {
    let table = table(&listed(&pasted::filled(text)), &Progress::default()).unwrap();
    openings_of(&table, opening.len()).get(opening).copied().unwrap_or(0.0)
}

fn never_opens_with_a_repeat(text: &str) -> bool {
    odds_of(text, "TT") <= 0.0 && odds_of(text, "TI") > 0.0
}

fn example(file_name: &str) -> &'static str {
    EXAMPLES.iter().find(|example| example.file_name == file_name).unwrap().text
}
