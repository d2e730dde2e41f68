//! The history that has the very odds of an exact script. The audit knows only those of famous games.

use crate::analysis::ask_exactly;
use crate::analysis::budget::Halt;
use crate::analysis::likeness::{OddsAfter, difference};
use crate::chance::Tries;
use crate::piece::Piece;
use crate::progress::{Progress, Stopped};
use crate::randomizer::{Family, Randomizer, Spec};

/// A longer history has too many states to be compared in good time.
const MOST_REMEMBERED: u8 = 5;

pub struct History {
    pub rule: Randomizer,
    /// What it remembers as a game starts, the oldest first.
    pub start: Vec<Piece>,
}

pub fn like(yours: &Randomizer, progress: &Progress) -> Result<Option<History>, Stopped> {
    match search(yours, progress) {
        Ok(found) => Ok(found),
        Err(Halt::NotExact(_)) => Ok(None),
        Err(Halt::Stopped(stopped)) => Err(stopped),
    }
}

fn search(yours: &Randomizer, progress: &Progress) -> Result<Option<History>, Halt> {
    let odds = |opening| ask_exactly(yours, OddsAfter(opening), progress);
    let first = odds(&[])?;
    let avoided: Vec<_> = Piece::ALL.into_iter().filter(|&it| 7.0 * first[it] < 0.99).collect();
    let (chance, starts) = match avoided[..] {
        [] => (odds(&[Some(Piece::I)])?[Piece::I], vec![vec![]]),
        [a] => (first[a], vec![vec![a]]),
        [a, b] => (first[a], vec![vec![a, b], vec![b, a]]),
        _ => return Ok(None),
    };
    // A remembered piece comes only if every earlier try gave one too.
    let retries = (7.0 * chance).log(avoided.len().max(1) as f64 / 7.0).round();
    let tries = if chance > 0.0 { Tries::UpTo((retries + 1.0) as u8) } else { Tries::Unlimited };
    for size in 1..=MOST_REMEMBERED {
        let Ok(rule) = Spec::tuned(Family::History { size, tries }) else { break };
        let rule = rule.or_preset().into();
        for start in starts.iter().filter(|it| it.len() <= usize::from(size)) {
            let earlier: Vec<_> = start.iter().copied().map(Some).collect();
            if difference(yours, &rule, &earlier, progress)?.is_none() {
                return Ok(Some(History { rule, start: start.clone() }));
            }
        }
    }
    Ok(None)
}
