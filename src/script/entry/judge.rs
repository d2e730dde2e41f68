//! Chooses the entry of pasted code among the functions that a search found to give pieces.

use super::notes::{MOST_LISTED, left_out, not_run, unset};
use super::parts::why_partial;
use super::route::{Route, Seeking};
use super::search::{Candidate, Failure, Grade, Search};
use crate::progress::{Cause, Fault};
use crate::script::program::{Program, Taken};
use crate::script::source::{Outline, is_dress, is_making, is_move, is_starting, starts_game};
use crate::script::text::Choice;
use crate::text::listed;

pub const HOW_TO_CHOOSE: &str = "choose one (in a command, put # and its name after the file's)";

pub struct Judge<'a> {
    pub outline: &'a Outline,
    pub search: &'a Search<'a>,
    pub choice: Choice<'a>,
    pub entries: &'a [String],
    /// As [`Outline::holders`] gives them.
    pub holders: &'a [(&'a str, bool)],
}

impl<'a> Judge<'a> {
    fn helps(&self, helper: &Route, user: &Route) -> bool {
        let mentions = |a: &Route, b: &Route| self.outline.mentions(&a.called, &b.called);
        let needs = |a: &Route, b: &Route| self.outline.needs(&a.holder, &b.holder);
        if helper.holder == user.holder {
            // A static method names its class, and need not make one.
            let is_used = !user.constructs()
                || helper.called == user.called
                || self.outline.called_by([&*helper.called]).contains(&*user.called);
            return mentions(user, helper) && !(is_used && mentions(helper, user));
        }
        (helper.called == user.called || mentions(user, helper))
            && needs(user, helper)
            && !needs(helper, user)
    }

    pub fn outermost(&self, grade: Grade) -> Vec<&'a Candidate> {
        let mut all: Vec<_> = self.search.candidates.iter().collect();
        all.retain(|it| it.grade == grade && it.route.is_allowed_by(self.choice));
        all.dedup_by_key(|it| it.route.name.clone());
        if all.iter().any(|it| Some(it.route.label()) == self.choice.entry) {
            all.retain(|it| Some(it.route.label()) == self.choice.entry);
        }
        // One that makes a new memory or a whole new state for each piece is the start of a game.
        // A move that needs the game takes a piece only now and then.
        let makers: Vec<_> = all.iter().filter_map(|it| it.route.maker.as_deref()).collect();
        let all_routes: Vec<_> = all.iter().map(|it| &it.route).collect();
        let is_other_job = |it: &Route| {
            let makes = |maker: &&str| self.outline.mentions(&it.called, maker);
            let name = it.called.to_lowercase();
            let is_whole = is_making(&name) && (name.ends_with("state") || name.ends_with("game"));
            let has_helper = || all_routes.iter().any(|other| self.helps(other, it));
            let starts = is_making(&name) && makers.iter().any(makes) || is_whole && has_helper();
            let needs_game = it.is_guessed || it.seeks_effects();
            let plays = is_move(&it.called) && needs_game
                || it.hands_back() && (is_whole || starts_game(&name));
            it.maker.is_none() && starts || plays && has_helper()
        };
        all.retain(|it| !is_other_job(&it.route));
        let mut outermost = all.clone();
        let gives_way = |it: &Route, other: &Route| {
            // What calls a function that spawns a piece, and sets that piece too, starts a new game.
            let restarts = it.place == other.place || is_making(&it.called);
            let has_instance = it.owner.starts_with("new ") && other.owner == other.holder;
            if has_instance && it.shares_method_with(other) {
                // The game's own instance has the game's settings.
                self.outline.stands_for(&other.holder, &it.holder)
            } else if it.is_nested() && it.shares_method_with(other) {
                // An object may have a name of its own too.
                !other.is_nested()
            } else if it.seeks_effects() {
                restarts && self.helps(other, it)
            } else {
                // A `drop()` that gives a piece may be a move or the dealer, so the user must say.
                self.helps(it, other) && !is_move(&other.called)
            }
        };
        outermost.retain(|it| !all.iter().any(|other| gives_way(&it.route, &other.route)));
        let is_unlikely = |Candidate { route, readings, .. }: &Candidate| {
            let is_bare = readings[0].is_die && !self.outline.has_memory(&route.called);
            route.seeks_effects() && is_starting(&route.called)
                || is_bare && is_dress(&route.called)
        };
        if !outermost.iter().all(|it| is_unlikely(it)) {
            outermost.retain(|it| !is_unlikely(it));
        }
        // One that needs an argument is likely a tool, such as `randomInt(n)`.
        let likeness_to_tool = |it: &Candidate| it.route.given.as_deref().map(|it| it == "7");
        let least = outermost.iter().map(|it| likeness_to_tool(it)).min();
        outermost.retain(|it| Some(likeness_to_tool(it)) == least);
        outermost
    }

    /// Functions that may have been meant as the entry, but can't run. A component or a hook isn't.
    fn broken(&self) -> impl Iterator<Item = &'a Failure> {
        self.search.failures.iter().filter(|Failure { route, has_thrown, .. }| {
            let name = route.called.strip_prefix("use").unwrap_or(&route.called);
            let is_reacts = route.call.is_some() && name.starts_with(char::is_uppercase);
            *has_thrown && !route.has_setting() && !is_reacts
        })
    }

    fn broken_user(&self, helper: &Route) -> Option<&'a Failure> {
        self.broken().find(|it| it.route.call.is_some() && self.helps(helper, &it.route))
    }

    /// The outermost of the broken functions that take chances.
    pub fn cause(&self) -> Option<&'a Failure> {
        let broken: Vec<_> = self.broken().filter(|it| self.takes_chances(&it.route)).collect();
        broken
            .iter()
            .find(|it| !broken.iter().any(|user| self.helps(&it.route, &user.route)))
            .copied()
    }

    /// Whether a function that returns something, and takes chances, reaches for the page or React.
    pub fn reaches_out(&self) -> bool {
        self.broken().any(|Failure { route, fault, .. }| {
            route.call.is_some()
                && !route.constructs()
                && !route.seeks_effects()
                && self.takes_chances(route)
                && fault.needs_host()
                && self.outline.reaches_chance(&route.called)
        })
    }

    pub fn choose(&self) -> Option<Result<&'a Candidate, Fault>> {
        let is_named = self.choice.entry.is_some();
        let mut chosen = self.outermost(Grade::Sound);
        if let Some(failure) = self.cause().filter(|_| chosen.is_empty() && !is_named) {
            return Some(Err(failure.fault.clone()));
        }
        for grade in [Grade::Doubtful, Grade::Constant].into_iter().take(1 + usize::from(is_named))
        {
            if chosen.is_empty() {
                chosen = self.outermost(grade);
            }
        }
        match chosen[..] {
            [] => self.nothing().map(Err),
            [only] => Some(Ok(only)),
            _ => {
                let names = chosen.iter().take(MOST_LISTED).map(|it| it.route.label());
                Some(Err(Fault::new(format!(
                    "{} could each deal the pieces; {HOW_TO_CHOOSE}",
                    listed(names, "and"),
                ))))
            }
        }
    }

    pub fn takes_chances(&self, route: &Route) -> bool {
        self.holders.contains(&(&route.holder, true))
    }

    fn nothing(&self) -> Option<Fault> {
        let mut failures =
            self.search.failures.iter().filter(|it| it.route.is_allowed_by(self.choice));
        let Some(name) = self.choice.entry else {
            // A framework's dice are not known as such.
            let is_import =
                |it: &&Failure| it.fault.line.is_some() && it.fault.cause == Cause::Import;
            let import = failures.clone().find(is_import);
            let chancy =
                failures.rfind(|it| !it.route.has_setting() && self.takes_chances(&it.route));
            let stuck = || {
                let mut routes = self.search.candidates.iter().map(|it| &it.route);
                let route = routes.find(|it| self.takes_chances(it) && !it.is_guessed)?;
                let message = format!("{} gives the same piece every time", route.label());
                Some(Fault::new(message).at(route.line))
            };
            return chancy.or(import).map(|it| it.fault.clone()).or_else(stuck);
        };
        let unknown = || {
            let names = self.entries.iter().take(MOST_LISTED).map(|it| format!("#{it}"));
            let mend = format!("; choose {}", listed(names, "or"));
            let mend = if self.entries.is_empty() { "" } else { &mend };
            Fault::new(format!("nothing called `{name}` gives pieces{mend}"))
        };
        Some(failures.next().map_or_else(unknown, |it| it.fault.clone()))
    }

    /// Why a shuffle, a small die or the start of a game must not pass for the game's rule.
    pub fn objection(&self, Candidate { route, readings, grade, .. }: &Candidate) -> Option<Fault> {
        let name = route.label();
        if self.choice.entry.is_some() {
            return None;
        }
        let is_start = route.called.to_lowercase().ends_with("game") || starts_game(&route.called);
        if is_start && (route.seeks_effects() || route.hands_back()) {
            let message = format!(
                "{name} seems to start a game, so it would give only first pieces; add a function \
                 that returns the next piece as the game does"
            );
            return Some(with_mend(&Fault::new(message).at(route.line), name));
        }
        let is_helper = route.takes_letters() || readings[0].is_die && *grade != Grade::Sound;
        // It may only force a piece now and then, in a variable that other code rolls into.
        let is_forcing = route.seeks_effects() && !self.takes_chances(route);
        if !is_helper && !is_forcing {
            return None;
        }
        let around = self.outline.neighbours(&route.called, &route.roots());
        let caller = around.callers.first().filter(|_| is_helper);
        // A constructor has a list of its own to pass in.
        let is_passing = route.takes_letters()
            && route.holder != route.called
            && self.outline.mentions(&route.holder, &route.called);
        let user =
            caller.or(around.rivals.first()).copied().or(is_passing.then_some(&route.holder[..]))?;
        let message = format!(
            "only the helper {name} runs here, and the game's rule may be in {user}; add a \
             function that returns the next piece as the game does"
        );
        Some(with_mend(&Fault::new(message).at(route.line), name))
    }

    pub fn program(
        &self,
        candidate: &Candidate,
        stumble: Option<&Fault>,
    ) -> Result<Program, Fault> {
        let Candidate { route, readings, slice, .. } = candidate;
        let name = route.label();
        let Some(reading) = readings.get(self.choice.reading) else {
            let count = crate::text::counted(readings.len() as u64, "reading");
            return Err(Fault::new(format!("{name} has only {count}")));
        };
        let around = self.outline.neighbours(&route.called, &route.roots());
        let is_chosen = self.choice.entry.is_some();
        let partial =
            why_partial(self.outline, self.search, candidate, reading, &around, is_chosen);
        let part = partial.is_some().then(|| format!("`{name}`"));
        let mut notes = Vec::from_iter(partial);
        if self.choice.entry.is_none() {
            if let Some(fault) = stumble.filter(|it| it.cause == Cause::Document)
                && fault.line.is_some_and(|line| self.outline.is_set_up_for(&route.holder, line))
            {
                return Err(with_mend(fault, name));
            }
            if let Some(Failure { route: user, fault, .. }) = self.broken_user(route) {
                // A die or a shuffle says nothing of the rule that is built on it.
                let is_tool = reading.is_die || route.has_setting() && !route.hands_back();
                let is_rule = route.given.as_deref() != Some("7")
                    && self.outline.remembers_pieces(&route.called);
                if reading.is_list || is_tool && !is_rule {
                    return Err(with_mend(fault, name));
                }
                notes.push(format!("`{}` uses it, but can't run here: {fault}.", user.label()));
            }
        }
        let starts_late =
            slice.takes_pieces || self.outline.is_drawn_on_by(&route.called, &route.roots());
        if starts_late {
            let note = "Its set-up seems to take pieces too. Those are not judged, and the figures \
                        begin with the entry's next.";
            notes.push(note.to_owned());
        }
        if reading.is_rivalled {
            let note =
                "It can be read another way too, which gives other pieces. Check the reading.";
            notes.push(note.to_owned());
        }
        let unset = unset(self.outline, candidate, &around);
        notes.extend(left_out(candidate).into_iter().chain(unset.clone()));
        notes.extend(not_run(&around, slice, is_chosen));
        let taken = Taken {
            entry: name.to_owned(),
            given: route.given.clone(),
            readings: readings.iter().map(|it| it.words.clone()).collect(),
            reading: self.choice.reading,
            gives_lists: reading.is_list,
            notes,
            starts_late,
            is_guessed: route.is_guessed
                || part.is_some()
                || unset.is_some()
                || route.fills
                || route.seeking == Seeking::Kinds
                || reading.is_rivalled
                || candidate.is_lenient
                || !slice.skipped_lines.is_empty(),
            part,
        };
        let call = route.call.as_deref().unwrap_or_default();
        Ok(Program {
            code: slice.code.clone(),
            game: Program::pasted_game(&route.owner, call, reading.is_list, &slice.memory),
            absent: slice.absent.clone(),
            name: name.to_owned(),
            line: route.line,
            reading: Some(reading.json.clone()),
            taken: Some(taken),
            ..Program::default()
        })
    }
}

pub fn with_mend(fault: &Fault, entry: &str) -> Fault {
    let message = format!("{}; or choose #{entry}, to run only what that needs", fault.message);
    Fault { message, ..*fault }
}
