//! The last resort for pasted code: only the line that picks a piece is run, if it has no memory.

use std::fmt::Write;

use super::judge::Judge;
use super::route::Seeking;
use super::search::{Candidate, Grade, Search};
use super::trials::Trials;
use crate::progress::Fault;
use crate::script::failure::in_short;
use crate::script::program::Program;
use crate::script::source::{Outline, Pick, Plain, picks};
use crate::script::text::Choice;

const NAME: &str = "pickOnLine";
const MOST_PICKS: usize = 12;

/// `stumble` is why no function could be run.
pub fn find(
    plain: &Plain,
    choice: Choice,
    stumble: Option<&Fault>,
    trials: &Trials,
) -> Option<Program> {
    let picks = picks(&plain.code);
    if picks.len() > MOST_PICKS || choice.entry.is_some_and(|it| !it.starts_with(NAME)) {
        return None;
    }
    let mut code = format!("{}\n;", plain.code);
    for (number, pick) in picks.iter().enumerate() {
        let function = pick.function.as_deref().unwrap_or("null");
        write!(code, "const __pick{number} = {function};").ok();
    }
    let outline = Outline::new(&code).ok()?;
    let mut search = Search::new(plain, &outline, trials);
    let mut found = Vec::new();
    for (number, pick) in picks.iter().enumerate() {
        match try_out(&mut search, &format!("__pick{number}")) {
            Outcome::Pieces(_) if !pick.stands => return None,
            Outcome::Pieces(candidate) => found.push((pick, candidate)),
            Outcome::Unknown if pick.indexes => return None,
            Outcome::Unknown | Outcome::Other => {}
        }
    }
    // The pick of a game's first piece says nothing of the rest.
    if found.iter().all(|it| it.0.is_first) {
        return None;
    }
    let likeliest = found.iter().map(|it| vagueness(&it.1)).min()?;
    found.retain(|it| vagueness(&it.1) == likeliest);
    let (pick, mut candidate) = found.remove(0);
    if trials.is_spent() || found.iter().any(|(other, _)| !is_like(pick, other)) {
        return None;
    }
    candidate.route.name = format!("{NAME}{}", pick.line);
    candidate.route.line = Some(pick.line);
    let choice = Choice { entry: Some(&candidate.route.name), ..choice };
    let judge = Judge { outline: &outline, search: &search, choice, entries: &[], holders: &[] };
    let mut program = judge.program(&candidate, None).ok()?;
    program.last_line = Some(plain.code.split('\n').count() as u32);
    let taken = program.taken.as_mut()?;
    (taken.is_guessed, taken.part) = (true, Some("Its pick".to_owned()));
    taken.notes.insert(0, note(pick, stumble));
    Some(program)
}

enum Outcome {
    Pieces(Box<Candidate>),
    Other,
    /// It can't run.
    Unknown,
}

fn try_out(search: &mut Search, holder: &str) -> Outcome {
    search.failures.clear();
    for seeking in [Seeking::Results, Seeking::Kinds] {
        search.call(holder, seeking);
        let is_pieces = |it: &Candidate| {
            // Seven texts of no known kind are as likely to be hints or sounds.
            let is_prose = it.readings[0].json.contains(r#""String \""#);
            it.grade == Grade::Sound && !it.readings[0].is_list && !is_prose
        };
        if let Some(candidate) = search.candidates.pop().filter(is_pieces) {
            return Outcome::Pieces(Box::new(candidate));
        }
    }
    if search.failures.iter().any(|it| it.has_thrown) { Outcome::Unknown } else { Outcome::Other }
}

/// Names and shapes are surely pieces, and a bare number may be anything.
fn vagueness(candidate: &Candidate) -> bool {
    candidate.readings[0].is_die || candidate.route.seeking == Seeking::Kinds
}

/// Whether `other` is the same roll in another place, or builds on this one.
fn is_like(pick: &Pick, other: &Pick) -> bool {
    let plain = |text: &str| text.replace("this.", "").replace(['_', '$', '#', ' ', '\n'], "");
    other.roll == pick.roll
        || other.function.as_ref().is_some_and(|it| plain(it).contains(&plain(&pick.roll)))
}

fn note(pick: &Pick, stumble: Option<&Fault>) -> String {
    // A field's value may have been moved into a method of this program's.
    let home = pick.home.as_ref().filter(|it| !it.starts_with(Plain::FIELD));
    let home = home.map(|it| format!(" in `{it}`")).unwrap_or_default();
    let why = stumble.map(|it| format!(" No whole function deals here ({}).", in_short(it)));
    format!(
        "Only the pick on line {}{home} is run, once for each piece.{} If other code rolls again, or \
         changes or skips what was picked, this is not the game's rule.",
        pick.line,
        why.unwrap_or_default()
    )
}
