//! Whether a script deals like a given rule.

use std::collections::BTreeMap;

use super::Verdict;
use crate::analysis::budget::{Budget, Halt};
use crate::analysis::likeness::{Player, difference, told_apart};
use crate::analysis::{Method, Question, STEPS_TO_SAMPLE, ask_exactly, sample};
use crate::piece::Piece;
use crate::progress::{Progress, Stopped};
use crate::randomizer::{Model, Randomizer, Spec};
use crate::text::thousands;

const SAMPLE_SIZE: u64 = 100_000;
const FEWEST_PIECES: usize = 5_000;
/// Thousands of counts are compared, so one must be this many standard deviations out.
const SURELY_OFF: f64 = 6.5;
const LEAST_VARIANCE: f64 = 25.0;
const SHOWN_PIECES: usize = 21;

pub fn check(
    script: &Randomizer,
    specs: &[&str],
    name: &str,
    progress: &Progress,
) -> Result<Verdict, Stopped> {
    let mut verdicts = Vec::new();
    for spec in specs {
        let rule = Spec::named(spec).into();
        let verdict = match ask_exactly(&rule, Judge { script, rule: &rule, name }, progress) {
            Ok(verdict) => verdict,
            Err(Halt::Stopped(stopped)) => return Err(stopped),
            Err(Halt::NotExact(reason)) => unreachable!("{spec} is small, yet {reason}"),
        };
        if verdict.has_passed {
            return Ok(verdict);
        }
        verdicts.push(verdict);
    }
    Ok(verdicts.swap_remove(0))
}

/// Asked of the rule.
struct Judge<'a> {
    script: &'a Randomizer,
    rule: &'a Randomizer,
    name: &'a str,
}

impl Question for Judge<'_> {
    type Answer = Verdict;

    fn answer<M: Model>(self, rule: &M, budget: &mut Budget) -> Result<Verdict, Halt> {
        let name = self.name;
        let progress = budget.progress();
        let reason = match difference(self.script, self.rule, &[], progress) {
            Err(Halt::NotExact(reason)) => reason,
            exact => {
                let unlike = exact?;
                let same = || format!("Yours has exactly the odds of {name}, after any pieces.");
                let sentence = unlike.as_ref().map_or_else(same, |it| it.sentence(name));
                let evidence = unlike.map(|it| it.opening).unwrap_or_default();
                let has_passed = evidence.is_empty();
                return Ok(Verdict { has_passed, is_exact: true, sentence, evidence });
            }
        };
        let pieces = sample(self.script, SAMPLE_SIZE, 2 * STEPS_TO_SAMPLE, progress)?;
        let (finding, evidence) = match fault_in_sample(rule, name, &pieces, budget)? {
            Some((finding, evidence)) => (Err(finding), evidence),
            None if pieces.len() < FEWEST_PIECES => {
                (Err("Yours deals too slowly to be checked.".to_owned()), Vec::new())
            }
            None => (Ok(format!("Yours can't be told from {name}.")), Vec::new()),
        };
        let method = Method::Sampled { pieces: pieces.len() as u64, reason: Some(reason) };
        let (Ok(sentence) | Err(sentence)) = &finding;
        let sentence = format!("{sentence} The check was {method}.");
        Ok(Verdict { has_passed: finding.is_ok(), is_exact: false, sentence, evidence })
    }
}

/// A kind of deal to count in a sample.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Kind {
    /// The piece that was dealt last, or the one before it, and so on to the most overdue.
    Recency(usize),
    Piece(Piece),
    After {
        belief: usize,
        piece: Piece,
    },
}

#[derive(Clone, Copy, Default)]
struct Count {
    seen: u32,
    expected: f64,
    variance: f64,
    deals: u32,
    first_place: usize,
}

/// A sentence and its evidence, if the rule is unlikely to have dealt `pieces`.
fn fault_in_sample<M: Model>(
    rule: &M,
    name: &str,
    pieces: &[Piece],
    budget: &mut Budget,
) -> Result<Option<(String, Vec<Piece>)>, Halt> {
    let leading_to = |place: usize| pieces[place.saturating_sub(SHOWN_PIECES)..place].to_vec();
    let mut player = Player::new(rule);
    let mut belief = 0;
    let mut counts: BTreeMap<Kind, Count> = BTreeMap::new();
    let mut newest_first = Piece::ALL;
    for (place, &dealt) in pieces.iter().enumerate() {
        let next = player.next(belief, budget)?;
        let Some((_, after)) = next[dealt] else {
            let number = thousands(place as u64 + 1);
            let sentence = format!("Yours dealt this, up to piece {number}, which {name} can't.");
            return Ok(Some((sentence, leading_to(place + 1))));
        };
        for (rank, piece) in newest_first.into_iter().enumerate() {
            let chance = next[piece].map_or(0.0, |(chance, _)| chance);
            for kind in [Kind::Recency(rank), Kind::Piece(piece), Kind::After { belief, piece }] {
                let count =
                    counts.entry(kind).or_insert(Count { first_place: place, ..Count::default() });
                count.seen += u32::from(piece == dealt);
                count.expected += chance;
                count.variance += chance * (1.0 - chance);
                count.deals += 1;
            }
        }
        let rank = newest_first.iter().take_while(|&&piece| piece != dealt).count();
        newest_first[..=rank].rotate_right(1);
        belief = after;
    }

    let is_off = |count: &Count| {
        let deviation = count.variance.max(LEAST_VARIANCE).sqrt();
        (f64::from(count.seen) - count.expected).abs() > SURELY_OFF * deviation
    };
    Ok(counts.into_iter().find(|(_, count)| is_off(count)).map(|(kind, count)| {
        let (what, evidence) = match kind {
            Kind::Recency(0) => ("repeated the last piece".to_owned(), Vec::new()),
            Kind::Recency(rank) => {
                let rank = ["second", "third", "fourth", "fifth", "sixth", "least"][rank - 1];
                let most = if rank == "least" { "" } else { " most" };
                (format!("dealt the {rank}{most} recent of the seven pieces"), Vec::new())
            }
            Kind::Piece(piece) => (format!("dealt {piece}"), Vec::new()),
            Kind::After { piece, .. } => {
                let evidence = [leading_to(count.first_place), vec![piece]].concat();
                (format!("dealt the final {piece}, at points like this,"), evidence)
            }
        };
        let shares = [f64::from(count.seen), count.expected].map(|n| n / f64::from(count.deals));
        let [yours, theirs] = told_apart(shares);
        (format!("Yours {what} {yours} of the time, where {name} would {theirs}."), evidence)
    }))
}
