//! What the user is told of the ways in which a game may differ from the code that was run.

use super::route::{Seeking, bare};
use super::search::Candidate;
use crate::script::failure::is_missing;
use crate::script::program::Program;
use crate::script::source::{Neighbours, Outline, Plain, Slice};
use crate::text::listed;

pub const MOST_LISTED: usize = 12;
pub const ONLY_THE_ENTRY: &str = "Only the entry is judged";

/// The figures are those of the entry alone, which may be only a part of the game's rule.
pub fn not_run(neighbours: &Neighbours, slice: &Slice, is_chosen: bool) -> Vec<String> {
    let quoted =
        |name: &&str| if name.contains(' ') { name.to_string() } else { format!("`{name}`") };
    let changer = neighbours.changers.first().map(|(name, place)| {
        format!(
            "Only the entry is called for each piece, but {} changes `{place}`, which it reads. \
             If the game relies on that change, this is not the game's rule.",
            quoted(name)
        )
    });
    let callers = neighbours.callers.iter().take(MOST_LISTED).map(quoted);
    let caller = (!neighbours.callers.is_empty()).then(|| {
        format!(
            "{ONLY_THE_ENTRY}, and not its use by {}. If pieces are skipped or reordered there, \
             this is not the game's rule.",
            listed(callers, "or")
        )
    });
    let rival = (!neighbours.rivals.is_empty() && !is_chosen).then(|| {
        format!(
            "Chances are also taken by {}, which the entry does not use. If the game's pieces \
             come from there, this is not the game's rule.",
            listed(neighbours.rivals.iter().take(MOST_LISTED).map(quoted), "and")
        )
    });
    let is_absent = |name: &&&str| is_missing(name) || slice.absent.iter().any(|it| it.0 == **name);
    let absent = neighbours.optional.iter().find(is_absent).map(|name| {
        format!("There is no `{name}` here, so these are the pieces that it deals without one.")
    });
    [changer, caller, rival, absent].into_iter().flatten().collect()
}

/// For a method that was copied without its class, and so without the game's settings.
pub fn unset(outline: &Outline, candidate: &Candidate, around: &Neighbours) -> Option<String> {
    let Candidate { route, slice, .. } = candidate;
    if route.holder != Plain::OWNER {
        return None;
    }
    let is_guessed = |place: &str| slice.empty_lists.iter().any(|it| *it == bare(place));
    let fields = around.only_read.iter().filter(|it| !is_guessed(it) && outline.is_unset(it));
    let fields: Vec<_> = fields.take(MOST_LISTED).map(|it| format!("`{it}`")).collect();
    (!fields.is_empty()).then(|| {
        format!(
            "Nothing here gives a value to {}. If the game's choice depends on that, this is not \
             the game's rule.",
            listed(fields, "or")
        )
    })
}

/// Adds what only the whole file shows.
pub fn add_doubts(plain: &Plain, program: &mut Program) {
    let Some(taken) = &mut program.taken else { return };
    let lines: Vec<_> = program.code.split('\n').collect();
    let is_run = |line: u32| lines.get(line as usize - 1).is_some_and(|it| !it.trim().is_empty());
    let mut doubts: Vec<_> =
        plain.doubts.iter().filter(|it| is_run(it.0)).map(|it| it.1.clone()).collect();
    doubts.dedup();
    doubts.truncate(MOST_LISTED);
    taken.is_guessed |= !doubts.is_empty();
    taken.notes.extend(doubts);
    if plain.is_markup {
        let note = "Only the code inside `<script>` is run, and no handler or other file that may change it.";
        taken.notes.push(note.to_owned());
    }
    for note in &mut taken.notes {
        *note = note.replace("window$", "window.");
    }
}

/// What the user should know before trusting the figures.
pub fn left_out(Candidate { route, slice, is_lenient, .. }: &Candidate) -> Vec<String> {
    let mut notes = Vec::new();
    if !slice.skipped_lines.is_empty() {
        let lines = listed(slice.skipped_lines.iter().take(MOST_LISTED), "and");
        let noun = if slice.skipped_lines.len() == 1 { "line" } else { "lines" };
        notes.push(format!(
            "The code on {noun} {lines} was not run to its end, though it changes something \
             that the entry uses. If the game relies on that change, this is not the game's rule."
        ));
    }
    if route.is_guessed {
        let note = "A parameter was guessed, or left to its default. If the game passes in a \
                    piece, its memory, a seed or a setting, these figures and findings are not the game's.";
        notes.push(note.to_owned());
    }
    if route.seeking == Seeking::Kinds {
        let note = "The seven kinds are taken for the pieces, and their letters are arbitrary. What is \
                    said of S, Z or any one piece is not the game's.";
        notes.push(note.to_owned());
    }
    if let Some(starter) = &route.starter {
        notes.push(format!(
            "It needs `{starter}` to run first, which is called once for each game."
        ));
    }
    if route.fills {
        let note = "The entry only adds to a list, which is emptied before each call. If it looks at \
                    what the list held, or the game deals from the back, this is not the game's rule.";
        notes.push(note.to_owned());
    } else if route.seeks_effects() {
        let note = "The entry returns nothing, and is taken to be called once for each piece.";
        notes.push(note.to_owned());
    }
    if !slice.empty_lists.is_empty() {
        let lists = listed(slice.empty_lists.iter().map(|it| format!("`this.{it}`")), "and");
        notes.push(format!("The class is not here, so an empty list is guessed for {lists}."));
    }
    if *is_lenient {
        let note = "To get it going, the file's own calls were run first, and what fails here in its \
                    set-up was skipped, and the game's rule may depend on that.";
        notes.push(note.to_owned());
    }
    let libraries = slice.libraries.iter();
    notes.extend(libraries.map(|it| {
        format!("This program's own functions stand in for those of {it}, and are fair.")
    }));
    let hooks = slice.hooks.iter();
    notes.extend(hooks.map(|it| format!("`{it}` works as in a component that is drawn once.")));
    let borrowed =
        slice.borrowed.iter().filter(|&it| slice.absent.iter().all(|(name, _)| name != it));
    notes.extend(
        borrowed.map(|it| format!("It does not define `{it}`, so this program's own stands in.")),
    );
    notes
}
