//! Chooses the rule to judge a sequence by, and sums it all up in a sentence.

use serde::{Deserialize, Serialize};

use super::catalogue::BUGS;
use super::finding::{Finding, Kind};
use super::findings::{self, Judgement, Slots};
use super::fit::{Candidate, fit};
use super::follow::{self, Follower, Start};
use super::ranking::{self, BEATEN_BITS, SEARCH_BITS, follower_of, is_broken, plain_form};
use super::replicas::head;
use super::walk::walk;
use crate::analysis::budget::Halt;
use crate::games::Sequence;
use crate::progress::{Progress, Stopped};
use crate::randomizer::{Randomizer, Spec};
use crate::text::{counted, listed, thousands};

/// Bags that fit this much worse than a rule without them are not there, and have no seams to find.
const HOPELESS_BITS: f64 = 1_000.0;
/// What approximate odds may lose on each piece of short games, against a near relative's exact ones.
const APPROXIMATION_BITS: f64 = 0.05;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Verdict {
    /// The answer in plain words.
    pub sentence: String,
    /// The likeliest rule, then those that can't be told from it. Empty when nothing fits.
    pub best: Vec<Randomizer>,
    /// Every preset, any bag that beats them, and the expected rule: the likeliest first, then the
    /// impossible, longest-lasting first.
    pub candidates: Vec<Candidate>,
    /// What the findings are against: the expected rule, or else the sound one that comes closest.
    pub reference: Randomizer,
    pub findings: Vec<Finding>,
    /// What could not be checked, a sentence each.
    pub caveats: Vec<String>,
    /// With no findings, the faults that these pieces can't rule out, a phrase each.
    pub missed: Vec<String>,
    /// If the reference has bags, the likeliest place in its bag of every piece.
    pub places: Vec<usize>,
    pub slots: Option<Slots>,
    /// Where games of the reference start, to be like these.
    pub(super) like_games_start: Start,
}

/// Ranks the presets on a sequence whose games begin at `start`, and checks it against `expected` or
/// else the closest of them.
pub fn judge(
    sequence: &Sequence,
    expected: Option<&Randomizer>,
    start: Start,
    progress: &Progress,
) -> Result<Verdict, Stopped> {
    let mut candidates = ranking::rank(sequence, start, progress)?;
    let leader = ranking::plainest(&candidates[0], &candidates).clone();
    let mut closest = ranking::closest(&candidates).clone();
    let check = |rule: &Randomizer, follower: &dyn Follower| {
        let like_games_start = like_games_start(follower, sequence, start, progress)?;
        findings::judge(rule, follower, sequence, start, like_games_start, progress)
    };

    let mut closest_follower = follower_of(&closest.randomizer, progress)?;
    let mut judgement = check(&closest.randomizer, &*closest_follower)?;
    let mut tied = ranking::tied(&candidates);
    let rival = approximate_rival(&closest, &candidates, sequence);
    if let Some(rival) = rival.filter(|_| judgement.findings.iter().any(is_poor)) {
        let follower = follower_of(&rival.randomizer, progress)?;
        let its = check(&rival.randomizer, &*follower)?;
        if its.findings.is_empty() {
            tied = vec![rival.randomizer.clone()];
            (closest, closest_follower, judgement) = (rival.clone(), follower, its);
        }
    }
    let reference = expected.unwrap_or(&closest.randomizer).clone();
    let nothing_fits = closest.fit.is_err()
        || judgement.is_mostly_copies
        || !is_broken(&leader) && judgement.findings.iter().any(is_poor);
    let best = if nothing_fits { Vec::new() } else { tied };
    progress.report(0.75);

    let mut findings = Vec::new();
    let mut caveats = Vec::new();
    let mut like_games = start;
    match follow::of(&reference, progress) {
        Ok(follower) => {
            let known = candidates.iter().find(|candidate| candidate.randomizer == reference);
            let candidate = if let Some(known) = known {
                known.clone()
            } else {
                candidates.push(fit(reference.clone(), &*follower, sequence, start, progress)?);
                candidates[candidates.len() - 1].clone()
            };
            let bag_length = follower.by_place().len();
            if ![0, closest_follower.by_place().len()].contains(&bag_length)
                && candidate.bits().is_some_and(|bits| bits > leader.cost() + HOPELESS_BITS)
            {
                judgement = judgement.only_copies();
                findings.extend(beaten(&candidate, &*follower, &leader, sequence, start));
            } else if reference != closest.randomizer {
                judgement = check(&reference, &*follower)?;
            }
            if let Some(impossible) = candidate.impossible() {
                let text = impossible.reason.clone();
                findings.push(Finding { kind: Kind::ImpossiblePiece, text });
            }
            if expected.is_some() && findings.is_empty() && judgement.findings.is_empty() {
                findings.extend(beaten(&candidate, &*follower, &leader, sequence, start));
            }
            if candidate.is_approximate {
                caveats.push(format!(
                    "{} is approximated from a sample of its deals, so no piece but a game's first \
                     can be ruled out.",
                    reference.title()
                ));
            }
            like_games = like_games_start(&*follower, sequence, start, progress)?;
        }
        Err(Halt::Stopped(stopped)) => return Err(stopped),
        Err(Halt::NotExact(reason)) => {
            caveats.push(format!(
                "{} can't be followed exactly, because {reason}. So only the sequence's start was \
                 compared with samples of it, and it was not checked for impossible pieces, bias in \
                 a bag, loops or its openings.",
                reference.title()
            ));
            judgement = Judgement {
                findings: findings::against_samples(&reference, sequence, start, progress)?,
                ..Judgement::default()
            };
        }
    }
    progress.report(0.9);

    findings.append(&mut judgement.findings);
    ranking::sort(&mut candidates);
    let mut missed = Vec::new();
    if findings.is_empty() {
        missed.extend(judgement.unseen_bias);
        missed.extend(unseen_faults(&reference, sequence, start));
    }
    let mut verdict = Verdict {
        sentence: String::new(),
        best,
        candidates,
        reference,
        findings,
        caveats,
        missed,
        places: judgement.places,
        slots: judgement.slots,
        like_games_start: like_games,
    };
    verdict.sentence =
        if expected.is_some() { verdict.on_expected(sequence) } else { verdict.on_its_own() };
    Ok(verdict)
}

fn is_poor(finding: &Finding) -> bool {
    matches!(finding.kind, Kind::PoorFit | Kind::Frequency)
}

/// A rule that may trail the `closest` only because its odds are approximate.
fn approximate_rival<'a>(
    closest: &Candidate,
    ranked: &'a [Candidate],
    sequence: &Sequence,
) -> Option<&'a Candidate> {
    // It may also weigh where each stretch starts differently, by about a bit.
    let starts = sequence.stretches().count() as f64;
    let within = closest.cost() + starts + APPROXIMATION_BITS * sequence.pieces().len() as f64;
    let mut rivals = ranked.iter().filter(|it| it.is_approximate && !closest.is_approximate);
    rivals.find(|it| it.bits().is_some_and(|bits| bits < within))
}

/// Games are taken to start at their openings unless their first pieces rule that out.
fn like_games_start(
    follower: &dyn Follower,
    sequence: &Sequence,
    start: Start,
    progress: &Progress,
) -> Result<Start, Stopped> {
    let opened = walk(follower, &head(sequence, 2_000, 100), Start::Opening, &mut (), progress)?;
    Ok(if opened.slips == 0 { Start::Opening } else { start })
}

/// Says so if another rule is far likelier than the expected one.
fn beaten(
    expected: &Candidate,
    follower: &dyn Follower,
    leader: &Candidate,
    sequence: &Sequence,
    start: Start,
) -> Option<Finding> {
    let lead = expected.bits()? - leader.bits()?;
    // Two rules may weigh where a stretch starts differently.
    let is_start_sure = start == Start::Opening && !expected.is_approximate;
    let unsure = sequence.stretches().count() - if is_start_sure { sequence.games() } else { 0 };
    let search = if is_preset(&leader.randomizer) { 0.0 } else { SEARCH_BITS };
    (lead > BEATEN_BITS + search + unsure as f64 * follower.start_slack()).then(|| Finding {
        kind: Kind::PoorFit,
        text: format!(
            "{} fits far better than {}, by {}.",
            leader.randomizer,
            expected.randomizer,
            counted(lead.round() as u64, "bit")
        ),
    })
}

fn is_preset(rule: &Randomizer) -> bool {
    rule.spec().and_then(Spec::preset).is_some()
}

fn unseen_faults(rule: &Randomizer, sequence: &Sequence, start: Start) -> Vec<String> {
    let plain = plain_form(rule).spec().map(|spec| spec.clone().or_preset());
    let unseen = BUGS.iter().filter(|bug| {
        !bug.is_in_openings
            && bug.pieces_needed > sequence.pieces().len()
            && plain == Some(Spec::named(bug.rule))
    });
    let mut faults: Vec<String> = unseen
        .map(|bug| {
            format!("{} (it takes {} pieces)", bug.title, thousands(bug.pieces_needed as u64))
        })
        .collect();
    faults.push("a loop that is about as long as the longest game, or longer".to_owned());
    if sequence.games() == 1 {
        faults.push("games that share a seed, as there is only one".to_owned());
    }
    if start == Start::Anywhere {
        faults.push("a faulty opening, as the pieces may start anywhere in a game".to_owned());
    }
    faults
}

impl Verdict {
    pub fn candidate(&self, randomizer: &Randomizer) -> Option<&Candidate> {
        self.candidates.iter().find(|candidate| candidate.randomizer == *randomizer)
    }

    fn first_impossible(&self) -> Option<String> {
        let impossible = self.candidate(&self.reference)?.impossible()?;
        Some(thousands(impossible.index as u64 + 1))
    }

    fn faults(&self) -> String {
        listed(self.findings.iter().map(|finding| finding.kind.title().to_lowercase()), "and")
    }

    fn on_expected(&self, sequence: &Sequence) -> String {
        let rule = self.reference.title();
        if let Some(number) = self.first_impossible() {
            format!("{rule} could not have dealt this: piece {number} is impossible.")
        } else if self.findings.is_empty() {
            let pieces = counted(sequence.pieces().len() as u64, "piece");
            format!("Nothing in {pieces} speaks against {rule}.")
        } else {
            format!("This is not a sound {rule}: it shows {}.", self.faults())
        }
    }

    fn on_its_own(&self) -> String {
        let name = |rule: &Randomizer| match self.candidate(rule) {
            Some(candidate) if candidate.is_approximate => {
                format!("{} (approximated)", rule.title())
            }
            _ if is_preset(rule) => rule.title(),
            _ => format!("{} ({rule})", rule.title()),
        };
        let faults = self.faults();
        let Some((first, others)) = self.best.split_first() else {
            let rule = name(&self.reference);
            return match self.first_impossible().filter(|_| !self.findings.iter().any(is_poor)) {
                Some(number) => {
                    format!("This looks like {rule}, but piece {number} is impossible for it.")
                }
                None => format!(
                    "No preset fits. The closest is {rule}, but against it this shows {faults}."
                ),
            };
        };
        if others.iter().all(|other| plain_form(other) == *first) {
            let like = name(first);
            return if !faults.is_empty() {
                format!("This looks like {like}, with {faults}.")
            } else if *first == self.reference {
                format!("This looks like {like}, and no fault shows.")
            } else {
                format!("This looks like {like}, a broken shuffle.")
            };
        }
        let names = if self.best.len() > 5 {
            format!("{} rules", self.best.len())
        } else {
            listed(self.best.iter().map(Randomizer::title), "or")
        };
        let shows = if faults.is_empty() { faults } else { format!(" It shows {faults}.") };
        format!("{names} could have dealt this, and these can't be told apart yet.{shows}")
    }
}
