//! Signs that an entry is only a part of the game's rule, so that no verdict may vouch for the game.

use super::notes::{MOST_LISTED, ONLY_THE_ENTRY};
use super::route::{Route, bare};
use super::search::{Candidate, Reading, Search};
use crate::script::failure::clipped;
use crate::script::program::Program;
use crate::script::source::{
    Comparison, Neighbours, Outline, Plain, comparisons, is_bag, names, overruled_call,
    shuffles_pieces,
};
use crate::text::listed;

const MOST_WATCHED: usize = 20;

pub fn why_partial(
    outline: &Outline,
    search: &Search,
    candidate: &Candidate,
    reading: &Reading,
    around: &Neighbours,
    is_chosen: bool,
) -> Option<String> {
    let Candidate { route, slice, keeps_memory, remaker, .. } = candidate;
    let (name, called) = (route.label(), &route.called);
    let run = outline.needed_by(called);
    let kept = outline.kept_by(called);
    let is_told = route.call.as_ref().is_some_and(|it| it.contains("__last"));
    let remembers = !kept.is_empty() || *keeps_memory || route.hands_back() || is_told;
    let mut all = comparisons(&slice.code);
    all.retain(|it| it.home == *called || run.contains(&*it.home));
    let unkept = never_filled(outline, search, candidate, around, &all);
    let changed = around.changers.iter().map(|it| it.1).chain(unkept);
    let set_elsewhere: Vec<_> = changed.filter(|it| !kept.contains(it)).collect();
    let has_input = route.is_guessed || !set_elsewhere.is_empty();
    let is_kept = |code: &String| kept.iter().any(|it| names(code, it));
    let is_set_elsewhere = |code: &String| set_elsewhere.iter().any(|it| names(code, it));
    let compared = || {
        // A table or an enum never changes, and the roll is in none of the game's other variables.
        all.retain(|it| it.shared.iter().all(|side| is_kept(side) || is_set_elsewhere(side)));
        all.retain(|it| it.shared.len() < 2 || it.shared.iter().any(is_kept));
        let named = all.iter().find(|it| is_set_elsewhere(&it.text));
        // With no memory of its own, it can only be comparing its roll with what the game gives it.
        let found = named.or(all.first().filter(|_| !remembers && !reading.is_list))?;
        Some(format!(
            "`{name}` tests `{}` on line {}, and what the game keeps there is not run. So this may \
             not be the game's rule.",
            clipped(&found.text.replace('`', "'")),
            found.line
        ))
    };
    let passed_over = || {
        let has_bag =
            run.iter().copied().chain([&**called]).any(is_bag) || outline.remembers_pieces(called);
        if has_bag || is_chosen {
            return None;
        }
        // Another method of its object may be the one that shuffles.
        let beside = || {
            outline.mentioned(&route.holder).into_iter().find(|it| {
                shuffles_pieces(it)
                    && outline.returns_value(it).is_some()
                    && outline.reaches_chance(it)
            })
        };
        let rival = around.rivals.iter().copied().find(|it| shuffles_pieces(it));
        let bag = rival.or_else(|| (!remembers).then(beside)?)?;
        Some(format!(
            "`{name}` does not use `{bag}`, which seems to shuffle a bag. So \
             this may not be the game's rule."
        ))
    };
    let forgotten = || {
        let mut places =
            kept.iter().map(|&it| if it.starts_with("this.") { &route.holder } else { it });
        let place = places.find(|it| outline.is_redrawn(it))?;
        Some(format!(
            "`{name}` keeps its memory in `{place}`, which React makes anew each time it draws the \
             component. Here it is made once, so this may not be the game's rule. `useRef` would keep it."
        ))
    };
    let remade = || {
        Some(format!(
            "`{}` calls `{}` each time that React draws it, which starts the randomizer anew. Here \
             it is made once, so this may not be the game's rule. `useRef` would keep it.",
            remaker.as_ref()?,
            route.holder
        ))
    };
    unfed(route)
        .filter(|_| !keeps_memory)
        .or_else(forgotten)
        .or_else(remade)
        .or_else(|| has_input.then(compared)?)
        .or_else(passed_over)
}

/// The places for pieces that it compares with, and that only code which was not pasted can fill.
fn never_filled<'a>(
    outline: &Outline,
    search: &Search,
    candidate: &Candidate,
    around: &Neighbours<'a>,
    comparisons: &[Comparison],
) -> Vec<&'a str> {
    let mut places = around.only_read.clone();
    places.retain(|&place| {
        let is_compared = |it: &Comparison| outline.is_history(place) || names(&it.text, place);
        place != "undefined" && comparisons.iter().any(is_compared)
    });
    places.truncate(MOST_WATCHED);
    let idle = search.idle(candidate, &places).into_iter();
    idle.filter(|&(place, is_blank)| is_blank || outline.is_history(place)).map(|it| it.0).collect()
}

/// If it has a parameter that is named for earlier pieces, and was given none.
fn unfed(route: &Route) -> Option<String> {
    let names = route.unfed.iter().take(MOST_LISTED).map(|it| format!("`{it}`"));
    (!route.unfed.is_empty()).then(|| {
        format!(
            "`{}` seems to learn of earlier pieces through {}, and what the game passes there could \
             not be told. So this may not be the game's rule.",
            route.label(),
            listed(names, "and")
        )
    })
}

/// Marks the entry as a part of the rule, if a caller seems to have the last word.
pub fn add_overruling(plain: &Plain, outline: &Outline, program: &mut Program) {
    let Some(taken) = program.taken.as_mut().filter(|it| it.part.is_none()) else { return };
    let (entry, called) = (&program.name, bare(&program.name));
    let is_run = |name: &str| name == called || outline.mentions(called, name);
    let Some((caller, line)) = overruled_call(&plain.code, called, is_run) else { return };
    let caller = caller.map_or_else(|| "The code".to_owned(), |it| format!("`{it}`"));
    let note = format!(
        "{caller} takes a piece from `{entry}` on line {line}, and seems to compare it, roll again or \
         replace it. That is not run, so this may not be the game's rule."
    );
    taken.notes.retain(|it| !it.starts_with(ONLY_THE_ENTRY));
    taken.notes.insert(0, note);
    (taken.is_guessed, taken.part) = (true, Some(format!("`{entry}`")));
}
