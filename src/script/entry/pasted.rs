//! The searches of pasted code, from the likeliest kind of entry to the last resort.

use super::judge::Judge;
use super::route::{Seeking, bare};
use super::search::{Candidate, Failure, Grade, Search, TOO_MUCH};
use super::trials::Trials;
use crate::progress::{Cause, Fault};
use crate::script::program::{Program, Taken};
use crate::script::source::{Outline, Plain, is_making};
use crate::script::text::Choice;

/// How many functions deep a randomizer is looked for, as in `(function () { … })()`.
const MOST_WRAPPERS: usize = 3;

pub struct Pasted {
    /// Everything that gives pieces, helpers too.
    pub entries: Vec<String>,
    /// `None` if there is nothing that could be meant.
    pub program: Option<Result<Program, Fault>>,
    /// Why that program will not do, if nothing better is found.
    objection: Option<Fault>,
    /// All that is wrong may be that the dealer's results can't be read.
    is_unreadable: bool,
    /// What may be the dealer needs a page.
    pub reaches_out: bool,
    /// Several functions deal, and the user must choose.
    pub has_rivals: bool,
}

impl Pasted {
    fn settled(mut self) -> Self {
        self.program = self.objection.take().map(Err).or(self.program);
        self
    }

    /// What was found further in, if that gives pieces or is the only fault to tell.
    fn or(self, inner: Self) -> Self {
        // The insides of two functions may declare one name, which is no fault of the user's.
        let is_clash = matches!(&inner.program, Some(Err(it)) if it.cause == Cause::Syntax);
        if !inner.entries.is_empty() || self.program.is_none() && !is_clash { inner } else { self }
    }

    fn taken(&self) -> Option<&Taken> {
        self.program.as_ref()?.as_ref().ok()?.taken.as_ref()
    }
}

/// `stumble` is the fault that the top level met when it was run whole.
pub fn find(
    plain: &Plain,
    outline: &Outline,
    choice: Choice,
    stumble: Option<&Fault>,
    trials: &Trials,
) -> Pasted {
    let search = |seeking| {
        let inside = |inner: &Outline| find_at_top(plain, inner, choice, None, trials, seeking);
        let at_top = find_at_top(plain, outline, choice, stumble, trials, seeking);
        or_in_components(or_in_wrappers(at_top, outline, inside), outline, choice, inside)
    };
    let returning = search(Seeking::Results);
    let is_unreadable = returning.is_unreadable;
    let named = or_leaving(returning, outline, choice, || search(Seeking::Effects));
    if named.taken().is_some() || !is_unreadable {
        return named;
    }
    Some(search(Seeking::Kinds).settled()).filter(|it| it.taken().is_some()).unwrap_or(named)
}

/// A function that leaves its piece in a variable, if none that returns one will do.
fn or_leaving(
    returning: Pasted,
    outline: &Outline,
    choice: Choice,
    find_leaving: impl FnOnce() -> Pasted,
) -> Pasted {
    let taken = returning.taken();
    // One that needs an argument may be only a tool of the function that deals.
    let is_tool = |it: &&Taken| it.given.is_some() || returning.objection.is_some();
    let tool = taken.filter(is_tool).filter(|_| choice.entry.is_none());
    let is_lost = taken.is_none() && (returning.entries.is_empty() || choice.entry.is_some());
    if tool.is_none() && !is_lost {
        return returning.settled();
    }
    let mut leaving = find_leaving();
    let is_better = match (tool, leaving.taken()) {
        (Some(tool), Some(user)) => outline.mentions(bare(&user.entry), bare(&tool.entry)),
        (_, Some(_)) => true,
        (_, None) => {
            returning.program.is_none()
                || returning.entries.is_empty() && !leaving.entries.is_empty()
        }
    };
    if !is_better {
        return returning.settled();
    }
    leaving.entries.extend(returning.entries);
    leaving.settled()
}

fn or_in_wrappers(
    mut pasted: Pasted,
    outline: &Outline,
    search: impl Fn(&Outline) -> Pasted,
) -> Pasted {
    let mut opened = Vec::new();
    while pasted.entries.is_empty()
        && opened.len() < MOST_WRAPPERS
        && let Some(inner) = opened.last().unwrap_or(outline).inside_wrapper()
    {
        pasted = pasted.or(search(&inner));
        opened.push(inner);
    }
    pasted
}

/// The top level may have only a component's shuffle.
fn or_in_components(
    mut pasted: Pasted,
    outline: &Outline,
    choice: Choice,
    search: impl Fn(&Outline) -> Pasted,
) -> Pasted {
    let is_chosen = choice.entry.is_some();
    let mut opened = Vec::new();
    while (pasted.entries.is_empty() || pasted.objection.is_some() || is_chosen)
        && opened.len() < MOST_WRAPPERS
        && let Some(inner) = opened.last().unwrap_or(outline).inside_component()
    {
        let mut found = search(&inner);
        opened.push(inner);
        // A component may use only a part of a list, so that is no better than the shuffle.
        let gives_pieces = is_chosen || found.taken().is_none_or(|it| !it.gives_lists);
        if is_chosen && pasted.taken().is_some() {
            // They stay on offer, so that the user can go back.
            found.entries.retain(|it| !pasted.entries.contains(it));
            pasted.entries.append(&mut found.entries);
        } else if pasted.entries.is_empty() || found.objection.is_none() && gives_pieces {
            pasted = pasted.or(found);
        }
    }
    pasted
}

fn find_at_top(
    plain: &Plain,
    outline: &Outline,
    choice: Choice,
    stumble: Option<&Fault>,
    trials: &Trials,
    seeking: Seeking,
) -> Pasted {
    let mut search = Search::new(plain, outline, trials);
    let is_named = |holder: &str| choice.entry.and_then(|it| it.split('.').next()) == Some(holder);
    let mut holders = outline.holders();
    holders.sort_by_key(|&(holder, takes_chances)| (!is_named(holder), !takes_chances));
    let mut is_cut_short = None;
    // One that takes no chance has a seed of its own or a fixed order, so it is the last resort.
    for stage in holders.chunk_by(|a, b| (a.1 || is_named(a.0)) == (b.1 || is_named(b.0))) {
        let is_found = |Candidate { route, grade, .. }: &Candidate| {
            let starts_games = route.lacks_seed && is_making(&route.called);
            *grade == Grade::Sound
                && route.is_allowed_by(choice)
                && !starts_games
                && !route.takes_letters()
        };
        if !search.candidates.iter().any(is_found) {
            for (holder, _) in stage {
                search.look_in(holder, seeking);
            }
        }
        is_cut_short.get_or_insert(trials.is_spent());
    }
    let sound = search.candidates.iter().filter(|it| it.grade == Grade::Sound);
    let entries: Vec<String> = sound.map(|it| it.route.label().to_owned()).collect();

    let judge = Judge { outline, search: &search, choice, entries: &entries, holders: &holders };
    // If all that takes chances was tried and can't run, why not says more than the size of the rest.
    let has_cause = is_cut_short == Some(false) && entries.is_empty() && judge.cause().is_some();
    let mut objection = None;
    let program =
        if trials.is_spent() && !has_cause && (choice.entry.is_none() || entries.is_empty()) {
            let endless = search.failures.iter().find(|it| it.fault.is_endless());
            Some(Err(endless.map_or_else(|| Fault::new(TOO_MUCH), |it| it.fault.clone())))
        } else {
            judge.choose().map(|chosen| {
                let chosen = chosen?;
                let program = judge.program(chosen, stumble)?;
                objection = judge.objection(chosen);
                Ok(program)
            })
        };
    let is_unread = |it: &Failure| !it.has_thrown && judge.takes_chances(&it.route);
    let is_unreadable = (objection.is_some() || entries.is_empty() && judge.cause().is_none())
        && search.failures.iter().any(is_unread);
    let has_rivals = judge.outermost(Grade::Sound).len() > 1;
    let reaches_out = judge.reaches_out();
    Pasted { entries, program, objection, is_unreadable, reaches_out, has_rivals }
}
