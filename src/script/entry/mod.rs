//! From a script's text to a program: which of its functions deals, and how to read what it gives.

mod interface;
mod judge;
mod notes;
mod parts;
mod pasted;
mod picked;
mod route;
mod search;
mod trials;

use std::sync::Arc;

#[cfg(feature = "cli")]
use serde::{Deserialize, Serialize};

use super::cache::Cache;
use super::program::Program;
#[cfg(feature = "cli")]
use super::program::Taken;
use super::source::{Outline, Plain};
#[cfg(feature = "cli")]
use super::source::{Slip, slips};
use super::text::{Choice, Script};
use crate::progress::{Fault, Progress};
use interface::Interface;
#[cfg(feature = "window")]
pub use judge::HOW_TO_CHOOSE;
use trials::Trials;

/// What was made of a script, for the user to check and to choose from.
#[cfg(feature = "cli")]
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Account {
    /// The names that could follow `#`.
    pub entries: Vec<String>,
    /// Only pasted code that runs has this.
    pub taken: Option<Taken>,
}

#[derive(Clone)]
struct Loaded {
    #[cfg_attr(not(feature = "cli"), expect(dead_code))]
    entries: Vec<String>,
    program: Result<Arc<Program>, Fault>,
}

#[cfg(feature = "cli")]
pub fn account(script: &Script, progress: &Progress) -> Account {
    let Loaded { entries, program } = load(script, progress);
    Account { entries, taken: program.ok().and_then(|it| it.taken.clone()) }
}

/// The well-known mistakes that the code which deals seems to make, each with its line.
#[cfg(feature = "cli")]
pub fn slips_in(script: &Script, progress: &Progress) -> Vec<(Slip, u32)> {
    let Ok(program) = program(script, progress) else { return Vec::new() };
    let found = slips(&program.code).into_iter();
    found.filter_map(|(slip, line)| Some((slip, program.line_to_show(Some(line))?))).collect()
}

/// It is slow the first time, and then remembered.
pub fn program(script: &Script, progress: &Progress) -> Result<Arc<Program>, Fault> {
    load(script, progress).program
}

fn load(script: &Script, progress: &Progress) -> Loaded {
    static LOADED: Cache<Loaded> = Cache::new(16);
    let work = || {
        let mut entries = Vec::new();
        let program = progress.running_script(|| find(script, &mut entries, progress));
        let loaded = Loaded { entries, program: program.map(Arc::new) };
        // What a watchdog cut short may go otherwise next time.
        if progress.is_overdue() { Err(loaded) } else { Ok(loaded) }
    };
    LOADED.get_or_try(script, work).unwrap_or_else(|loaded| loaded)
}

fn find(script: &Script, entries: &mut Vec<String>, progress: &Progress) -> Result<Program, Fault> {
    if script.text().len() > Script::MOST_BYTES {
        return Err(Fault::new("the script is over 1 MB; paste just the randomizer"));
    }
    let plain = Plain::new(script.text(), script.is_typescript())?;
    let outline = Outline::new(&plain.code)?;
    let mut program = find_in(&plain, &outline, script.choice(), entries, progress)?;
    parts::add_overruling(&plain, &outline, &mut program);
    notes::add_doubts(&plain, &mut program);
    Ok(program)
}

fn find_in(
    plain: &Plain,
    outline: &Outline,
    mut choice: Choice,
    entries: &mut Vec<String>,
    progress: &Progress,
) -> Result<Program, Fault> {
    let trials = Trials::new(progress);
    let has_deal = choice.entry.is_none() && outline.names().any(|name| name == "deal");
    let (interface, stumble) = match interface::find(plain, outline, &trials) {
        Err(fault) if has_deal || fault.is_endless() => return Err(fault),
        Err(fault) => (None, Some(fault)),
        Ok(interface) => (interface, None),
    };
    let fallback =
        match interface.filter(|it| choice.entry.is_none_or(|name| name == it.program.name)) {
            Some(Interface { program, is_doubtful: false }) => return Ok(program),
            doubtful => doubtful.map(|it| it.program),
        };
    if fallback.as_ref().is_some_and(|it| !it.is_generator) {
        choice = Choice { entry: Some("deal"), ..choice };
    }
    let search = |trials| pasted::find(plain, outline, choice, stumble.as_ref(), trials);
    let patient = Trials::patient(progress);
    let mut pasted = search(&trials);
    if fallback.is_none() && matches!(&pasted.program, Some(Err(fault)) if fault.is_endless()) {
        let again = search(&patient);
        if matches!(again.program, Some(Ok(_))) {
            pasted = again;
        }
    }
    *entries = pasted.entries;
    let fault = pasted.program.as_ref().and_then(|it| it.as_ref().err());
    let is_lost = pasted.program.is_none() || fault.is_some_and(|it| !it.is_endless());
    let has_choices =
        pasted.has_rivals || !entries.is_empty() && fault.is_some_and(Fault::needs_host);
    if is_lost && fallback.is_none() && !has_choices {
        let why = fault.or(stumble.as_ref()).filter(|_| choice.entry.is_none());
        if let Some(pick) = picked::find(plain, choice, why, &Trials::brief(progress)) {
            entries.push(pick.name.clone());
            if choice.entry.is_some_and(|it| it != pick.name) {
                return Err(Fault::new(format!("the pick has moved; choose #{}", pick.name)));
            }
            return match why.filter(|it| pasted.reaches_out && it.needs_host()) {
                Some(fault) => Err(judge::with_mend(fault, &pick.name)),
                None => Ok(pick),
            };
        }
    }
    match (pasted.program, fallback) {
        (Some(Ok(program)), Some(_)) if entries.contains(&program.name) => Ok(program),
        (_, Some(fallback)) => Ok(fallback),
        (Some(program), None) => program,
        (None, None) => Err(stumble.unwrap_or_else(|| {
            Fault::new(
                "the script has nothing to deal with; it needs a function that returns a piece, \
                 such as \"T\", or a list of pieces",
            )
        })),
    }
}
