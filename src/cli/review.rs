//! What `analyze` and `audit` say of a script.

use std::io::{self, Write};
use std::process::ExitCode;
use std::sync::LazyLock;

use serde_json::{Value, json};

use super::verdict::{candidate_json, places};
use super::{Error, output};
use crate::audit::Kind;
use crate::progress::{Progress, Stopped};
use crate::randomizer::Randomizer;
use crate::review::Review;
use crate::script::{self, Script, Unlisted};
use crate::text::printable;

/// Reviews a script while another core lists its states, and then does `work`.
pub fn beside<T: Send>(
    work: impl FnOnce() -> Result<T, Stopped> + Send,
    script: &Script,
    expected: Option<&Randomizer>,
    progress: &Progress,
) -> Result<(T, Review), Stopped> {
    // Both need its states, which are remembered once they are listed.
    let table = LazyLock::new(|| script::table(script, progress));
    let listed = || match &*table {
        Err(Unlisted::Stopped(stopped)) => Err(stopped.clone()),
        _ => Ok(()),
    };
    let review = || Review::of(script, expected, &listed, progress);
    let (done, review) = rayon::join(|| listed().and_then(|()| work()), review);
    Ok((done?, review?))
}

/// For a command that prints no verdict, and so would pass a part off as the game's rule.
pub fn warn_of_part(randomizer: &Randomizer) {
    let Randomizer::Script(script) = randomizer else { return };
    let account =
        output::with_progress(script.name(), |progress| script::account(script, progress));
    if let Some(taken) = account.taken.filter(|it| it.part.is_some()) {
        output::tell(&format!("note: {}: {}", script.name(), taken.notes[0]));
    }
}

/// `nextpiece audit` of a script.
pub fn audit(
    script: &Script,
    expected: Option<&Randomizer>,
    is_json: bool,
    out: &mut impl Write,
) -> Result<ExitCode, Error> {
    let ((), review) =
        output::with_progress("auditing", |it| beside(|| Ok(()), script, expected, it))
            .map_err(|stopped| Error::Input(format!("{}: {stopped}", printable(script.name()))))?;
    let is_chosen = Script::split_name(script.name()).1.entry.is_some();
    if let Some(part) =
        review.taken.as_ref().filter(|it| it.part.is_some() && expected.is_some() && !is_chosen)
    {
        let (name, note, entry) = (script.name(), &part.notes[0], &part.entry);
        return Err(Error::Input(printable(&format!(
            "{name}: --expect can't vouch for this game. {note} Add a function that returns the \
             next piece as the game does, or choose #{entry} to guard that part alone."
        ))));
    }
    let verdict = &review.verdict;
    let written = if is_json {
        let mut object = json!({
            "pieces": review.pieces(),
            "games": review.games,
            "counts": review.counts,
            "candidates": verdict.candidates.iter().map(candidate_json).collect::<Vec<_>>(),
            "judged_against": verdict.reference.to_string(),
        });
        add_json(&review, "best", &mut object);
        output::json(&object, out)
    } else {
        write(&review, out)
    };
    // The status is the answer, so it must survive a reader that leaves early.
    if expected.is_some() && !verdict.findings.is_empty() {
        return Ok(ExitCode::FAILURE);
    }
    written?;
    Ok(ExitCode::SUCCESS)
}

/// `best` is the key for the rules that it deals like.
pub fn add_json(review: &Review, best: &str, object: &mut Value) {
    let verdict = &review.verdict;
    if let Some(taken) = &review.taken {
        object["entry"] = json!(taken.entry);
        object["reading"] = json!(taken.readings[taken.reading]);
        object["notes"] = json!(taken.notes);
    }
    object["verdict"] = json!(verdict.sentence);
    object[best] = verdict.best.iter().map(ToString::to_string).collect();
    object["proven"] = json!(review.is_proven && !review.is_of_part());
    object["findings"] = json!(verdict.findings);
    object["caveats"] = json!(verdict.caveats);
    object["could_have_missed"] = json!(verdict.missed);
}

pub fn write(review: &Review, out: &mut impl Write) -> io::Result<()> {
    let verdict = &review.verdict;
    let proviso = review.proviso().map(|it| format!(", {it}")).unwrap_or_default();
    writeln!(out, "{} That is {}{proviso}.", verdict.sentence, review.basis())?;
    if let Some(taken) = &review.taken {
        writeln!(out, "{}", printable(&taken.sentence()))?;
        for (number, words) in (1..).zip(&taken.readings).filter(|it| it.0 != taken.reading + 1) {
            writeln!(out, "#{}:{number} would read it as {}.", taken.entry, printable(words))?;
        }
        taken.notes.iter().try_for_each(|note| writeln!(out, "{}", printable(note)))?;
    }
    verdict.caveats.iter().try_for_each(|caveat| writeln!(out, "{caveat}"))?;
    for finding in &verdict.findings {
        writeln!(out, "\n{finding}")?;
        if let (Kind::SlotBias, Some(slots)) = (finding.kind, &verdict.slots) {
            places(slots, out)?;
        }
    }
    Ok(())
}
