//! What a script deals like, and what is wrong with it.
//!
//! Its games are audited like any others. Where its states can be listed, an exact comparison then
//! has the last word: it clears a script that chance made look bad, and fails one that only looked good.

mod history;

use serde::{Deserialize, Serialize};

use crate::analysis::budget::Halt;
use crate::analysis::likeness::{Difference, difference};
use crate::audit::{Finding, Kind, Sequence, Start, Verdict, judge};
use crate::piece::{PerPiece, Piece, letters};
use crate::progress::{Progress, Stopped};
use crate::randomizer::{Randomizer, Spec};
use crate::script::{self, Script, Slip, Taken};
use crate::text::{counted, listed, thousands};
use history::History;

const GAMES: u64 = 40;
const PIECES_A_GAME: usize = 1_050;
/// For a fault that shows only late in a game.
const PIECES_IN_LAST_GAME: usize = 21_000;
/// After this many, a slow script's games are cut short.
const MOST_STEPS: u64 = 8_000_000;
/// Of the rules that fit the games, so many are compared exactly.
const MOST_COMPARED: usize = 3;
/// The pieces that a set-up may take: the falling one, and a queue.
const MOST_UNSEEN: usize = 7;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Review {
    /// How pasted code was understood.
    pub taken: Option<Taken>,
    pub verdict: Verdict,
    /// The script is proven to be the first of the verdict's best.
    pub is_proven: bool,
    /// An opening that tells it from the verdict's reference, if the verdict rests on one.
    pub evidence: Vec<Piece>,
    pub games: usize,
    pub longest_game: usize,
    pub counts: PerPiece<u64>,
}

impl Review {
    /// Calls `before_states` before it needs the script's states, which another thread may be listing.
    pub fn of(
        script: &Script,
        expected: Option<&Randomizer>,
        before_states: &dyn Fn() -> Result<(), Stopped>,
        progress: &Progress,
    ) -> Result<Self, Stopped> {
        let against = |rule: Option<&_>| Self::against(script, rule, before_states, progress);
        // The audit does not search every setting, so it would find fault with a rule's own code.
        if let Some(origin) = Spec::heading(script.text()).filter(|_| expected.is_none()) {
            let review = against(Some(&origin.into()))?;
            if review.verdict.findings.is_empty() {
                return Ok(review);
            }
        }
        let mut review = against(expected)?;
        // A die that lacks a piece comes a hair closer to Sega's, which would only puzzle a reader.
        let is_skewed = review.verdict.findings.iter().any(|it| it.kind == Kind::Frequency);
        if is_skewed && expected.is_none() && review.verdict.reference == Spec::named("sega").into()
        {
            review = against(Some(&Spec::named("uniform").into()))?;
        }
        if let Some(part) = review.taken.as_ref().and_then(|it| it.part.as_ref()) {
            let sentence = &mut review.verdict.sentence;
            *sentence = match sentence.strip_prefix("This ") {
                Some(rest) => format!("{part}, run alone, {rest}"),
                None => format!("{part} was run alone. {sentence}"),
            };
        }
        Ok(review)
    }

    fn against(
        script: &Script,
        expected: Option<&Randomizer>,
        before_states: &dyn Fn() -> Result<(), Stopped>,
        progress: &Progress,
    ) -> Result<Self, Stopped> {
        let yours = Randomizer::from(script.clone());
        let taken = script::account(script, progress).taken;
        let starts_late = taken.as_ref().is_some_and(|it| it.starts_late);
        let judged = |round| {
            let sequence = games(&yours, round, progress)?;
            let mut verdict = judge(&sequence, expected, Start::Opening, progress)?;
            if starts_late && !verdict.findings.is_empty() {
                let mut late = judge(&sequence, expected, Start::Anywhere, progress)?;
                if late.findings.len() < verdict.findings.len() {
                    let caveat = "Its games were taken to begin at any point of the rule's.";
                    late.caveats.push(caveat.to_owned());
                    verdict = late;
                }
            }
            Ok::<_, Stopped>((verdict, sequence))
        };
        let (verdict, sequence) = judged(0)?;
        let mut review = Self {
            taken,
            verdict,
            is_proven: false,
            evidence: Vec::new(),
            games: sequence.games(),
            longest_game: sequence.stretches().map(|it| it.pieces.len()).max().unwrap_or(0),
            counts: PerPiece::default(),
        };
        for &piece in sequence.pieces() {
            review.counts[piece] += 1;
        }

        before_states()?;
        let reference = review.verdict.reference.clone();
        let others =
            review.verdict.best.iter().filter(|&it| expected.is_none() && *it != reference);
        let rules: Vec<_> =
            [&reference].into_iter().chain(others).take(MOST_COMPARED).cloned().collect();
        let mut unlike = None;
        let is_late = starts_late && review.verdict.findings.is_empty();
        let late = (1..=MOST_UNSEEN).filter(|_| is_late).map(|unseen| (reference.clone(), unseen));
        for (rule, unseen) in rules.into_iter().map(|rule| (rule, 0)).chain(late) {
            match difference(&yours, &rule, &vec![None; unseen], progress) {
                Ok(None) => return Ok(review.proven(rule, unseen)),
                Ok(found) if rule == reference && unseen == 0 => unlike = found,
                Ok(Some(_)) | Err(Halt::NotExact(_)) => {}
                Err(Halt::Stopped(stopped)) => return Err(stopped),
            }
        }
        if expected.is_none()
            && (unlike.is_some() || !review.verdict.findings.is_empty())
            && let Some(History { rule, start }) = history::like(&yours, progress)?
        {
            if start.is_empty() {
                return Ok(review.proven(rule, 0));
            }
            // Beside a famous game's rule, how it differs says more.
            if review.verdict.findings.iter().any(|it| it.kind == Kind::PoorFit) {
                return Ok(review.proven_from(rule, &start));
            }
        }
        match (unlike, review.verdict.findings.is_empty()) {
            (Some(unlike), true) => review.tell_apart(unlike, expected.is_some()),
            // One audit in a hundred raises a false alarm, and fixed seeds would raise it for good.
            (None, false) => {
                let again = judged(1)?.0;
                if again.findings.is_empty() {
                    review.verdict = again;
                }
            }
            _ => {}
        }
        explain(&mut review.verdict.findings, &script::slips_in(script, progress));
        Ok(review)
    }

    fn proven(mut self, rule: Randomizer, unseen: usize) -> Self {
        let title = explained_title(&rule);
        let like = if title.ends_with("-bag") {
            format!("is exactly a {title}")
        } else {
            format!("deals exactly like {title}")
        };
        self.verdict.sentence =
            format!("This {like}: after any pieces, the odds for the next one match.");
        self.verdict.findings.clear();
        self.verdict.caveats.clear();
        if unseen > 0 {
            let dealt = counted(unseen as u64, "piece");
            let caveat = format!(
                "It begins as the rule does after {dealt}, which is right if its set-up takes as many."
            );
            self.verdict.caveats.push(caveat);
        }
        self.verdict.missed.clear();
        self.verdict.best = vec![rule.clone()];
        self.verdict.reference = rule;
        Self { is_proven: true, ..self }
    }

    /// For a history that is not empty as a game starts.
    fn proven_from(self, rule: Randomizer, start: &[Piece]) -> Self {
        let (title, pieces) = (explained_title(&rule), listed(start, "and"));
        let mut review = self.proven(rule, 0);
        review.verdict.sentence = format!(
            "This deals like {title}, but starts each game as if it had just dealt {pieces}."
        );
        let first = start[0];
        let caveat = format!("The rule opens one game in 7 with {first}, which this avoids.");
        review.verdict.caveats.push(caveat);
        Self { is_proven: false, evidence: vec![first], ..review }
    }

    /// For a difference that is too small for the games to show.
    fn tell_apart(&mut self, unlike: Difference, is_expected: bool) {
        let title = self.verdict.reference.title();
        let text =
            format!("{} The opening: {}.", unlike.sentence(&title), letters(&unlike.opening));
        self.verdict.sentence = format!("This is close to {title}, but not the same.");
        if is_expected {
            let kind = if unlike.theirs == 0.0 { Kind::ImpossiblePiece } else { Kind::PoorFit };
            self.verdict.findings.push(Finding { kind, text });
        } else {
            self.verdict.caveats.push(text);
        }
        self.evidence = unlike.opening;
    }

    pub fn pieces(&self) -> u64 {
        self.counts.0.iter().sum()
    }

    /// Whether the game may run the code in another way than it was run here.
    pub fn is_guessed(&self) -> bool {
        self.taken.as_ref().is_some_and(|it| it.is_guessed)
    }

    /// Whether it judges a pick or a helper, and not the game's rule.
    pub fn is_of_part(&self) -> bool {
        self.taken.as_ref().is_some_and(|it| it.part.is_some())
    }

    /// How far the verdict holds, if not for the game as it is.
    pub fn proviso(&self) -> Option<&'static str> {
        match (self.is_of_part(), self.is_guessed()) {
            (true, _) => Some("for that part only"),
            (_, true) => Some("if the game runs it this way"),
            _ => None,
        }
    }

    /// What the verdict rests on, in a few words.
    pub fn basis(&self) -> String {
        if self.is_proven || !self.evidence.is_empty() {
            return "proven from its states".to_owned();
        }
        format!(
            "judged on {} in {} of up to {}",
            counted(self.pieces(), "piece"),
            counted(self.games as u64, "game"),
            thousands(self.longest_game as u64)
        )
    }
}

/// The title of a rule that is no preset is only its settings, so this adds what they mean.
fn explained_title(rule: &Randomizer) -> String {
    let Some(tuned) = rule.spec().filter(|it| it.preset().is_none()) else { return rule.title() };
    let summary = tuned.summary();
    format!("{} ({}{})", rule.title(), summary[..1].to_lowercase(), &summary[1..])
}

/// Games from their first piece. Each round has seeds of its own, always the same.
fn games(script: &Randomizer, round: u64, progress: &Progress) -> Result<Sequence, Stopped> {
    let mut games = Vec::new();
    let mut steps = 0;
    // The first pieces may be slow for once, as a table is worked out.
    let mut most = u64::MAX;
    for seed in round * GAMES..(round + 1) * GAMES {
        let mut source = script.source(seed, progress)?;
        let length = if (seed + 1) % GAMES == 0 { PIECES_IN_LAST_GAME } else { PIECES_A_GAME };
        let mut game = vec![Piece::I; length];
        let mut filled = 0;
        while filled == 0 || filled < length && steps + source.steps() < most {
            progress.check()?;
            filled += source.fill_some(&mut game[filled..])?;
            most = most.min(steps + source.steps() + MOST_STEPS);
        }
        game.truncate(filled);
        games.push(game);
        steps += source.steps();
        if steps >= most {
            break;
        }
    }
    Ok(Sequence::of_games(games))
}

/// Adds each slip's cause and mend to the likeliest finding that it can lead to.
fn explain(findings: &mut [Finding], slips: &[(Slip, u32)]) {
    for (place, &(slip, line)) in slips.iter().enumerate() {
        let kinds: &[Kind] = match slip {
            Slip::CoinSort | Slip::SwapWithAny | Slip::SwapNeverStays => {
                &[Kind::SlotBias, Kind::PoorFit]
            }
            Slip::Rounding | Slip::ShortRange => &[Kind::Frequency, Kind::SlotBias],
        };
        let is_new = slips[..place].iter().all(|&(earlier, _)| earlier != slip);
        let found = kinds.iter().find_map(|&kind| findings.iter().position(|it| it.kind == kind));
        if let Some(finding) = found.filter(|_| is_new).map(|it| &mut findings[it]) {
            finding.text = format!("{} Line {line} {}", finding.text, slip.cause_and_mend());
        }
    }
}
