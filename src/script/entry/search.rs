//! Finds the functions in pasted code that give pieces, by calling them.

use std::collections::{BTreeMap, BTreeSet};

use rquickjs::{Object, Value};
use serde::Deserialize;

use super::route::{Route, Seeking};
use super::trials::{Trial, Trials};
use crate::progress::{Cause, Fault};
use crate::script::failure::{clipped, in_short};
use crate::script::program::Program;
use crate::script::source::{Outline, Plain, Slice, Want, is_making};

const CALLS: usize = 120;
/// A last piece may matter only where two bags meet.
const CALLS_WITH_LAST: usize = 400;
/// As in a class's method that returns a function.
const MOST_DEPTH: usize = 3;
/// Each slice looks at the whole file.
const STEPS_TO_CUT_A_NAME: u64 = 100;
const MOST_MAKERS: usize = 12;
const MOST_HEIRS: usize = 3;
const MOST_STARTERS: usize = 3;
const GIVE_ARGUMENTS: &str = "; add a function that calls it with the game's arguments";
pub const TOO_MUCH: &str =
    "there is too much code to search; paste just the randomizer, or name it with #NAME";

#[derive(Clone, Copy, PartialEq, Eq, Deserialize)]
pub enum Grade {
    Sound,
    /// Such as a few small numbers.
    Doubtful,
    Constant,
}

#[derive(Deserialize)]
pub struct Reading {
    pub words: String,
    pub json: String,
    pub is_list: bool,
    /// It is a bare number.
    pub is_die: bool,
    /// Little says that this field holds the piece, or this table names it, and not another.
    pub is_rivalled: bool,
}

#[derive(Deserialize)]
struct Outcome {
    routes: Vec<Route>,
    gave: Option<String>,
    /// The pieces, by its likeliest reading. Every trial has the same rolls.
    dealt: String,
    /// It changed the memory that it was given, or handed back another.
    keeps_memory: bool,
    /// Its first result is no piece, though later ones are.
    is_unready: bool,
    grade: Option<Grade>,
    readings: Vec<Reading>,
}

pub struct Candidate {
    pub route: Route,
    pub grade: Grade,
    pub readings: Vec<Reading>,
    pub slice: Slice,
    pub is_lenient: bool,
    /// As in [`Outcome`].
    pub keeps_memory: bool,
    /// A component that makes its owner anew as it is drawn, if that changes what it deals.
    pub remaker: Option<String>,
}

pub struct Failure {
    pub route: Route,
    pub fault: Fault,
    /// If not, it ran and gave something that is no piece.
    pub has_thrown: bool,
}

pub struct Search<'a> {
    plain: &'a Plain,
    outline: &'a Outline,
    trials: &'a Trials<'a>,
    /// In a strict slice, and in a lenient one.
    failed_statements: [BTreeMap<usize, Fault>; 2],
    pub candidates: Vec<Candidate>,
    pub failures: Vec<Failure>,
}

impl<'a> Search<'a> {
    pub fn new(plain: &'a Plain, outline: &'a Outline, trials: &'a Trials) -> Self {
        let failed_statements = Default::default();
        Self { plain, outline, trials, failed_statements, candidates: vec![], failures: vec![] }
    }

    pub fn look_in(&mut self, holder: &str, seeking: Seeking) {
        if self.trials.is_spent()
            || seeking != Seeking::Effects && self.outline.is_procedure(holder)
        {
            return;
        }
        let makers = self.outline.names().filter(|&it| it != holder && is_making(it));
        let makers = makers.map(|it| (it.to_owned(), self.outline.parameters(it).to_owned()));
        let route =
            Route { makers: makers.take(MOST_MAKERS).collect(), ..Route::to(holder, seeking) };
        let earlier = self.failures.len();
        if !self.follow(&route, 0, false) && self.failures[earlier..].iter().any(|it| it.has_thrown)
        {
            let strict = self.failures.len();
            if self.follow(&route, 0, true) {
                self.failures.drain(earlier..strict);
            } else {
                self.failures.truncate(strict);
            }
        }
        for failure in self.failures.split_off(earlier) {
            if !self.runs_once_started(&failure.route, None) {
                self.failures.push(failure);
            }
        }
    }

    /// Tries `holder()`, and nothing that it may lead to.
    pub fn call(&mut self, holder: &str, seeking: Seeking) {
        let route = Route { call: Some("__it()".to_owned()), ..Route::to(holder, seeking) };
        let earlier = self.failures.len();
        self.follow(&route, MOST_DEPTH, false);
        if self.failures[earlier..].iter().any(|it| it.has_thrown) {
            self.follow(&route, MOST_DEPTH, true);
        }
    }

    /// Those of the `places` that stay as they are while it deals, and whether each is blank.
    pub fn idle<'p>(&self, found: &Candidate, places: &[&'p str]) -> Vec<(&'p str, bool)> {
        if places.is_empty() {
            return Vec::new();
        }
        let Slice { code, absent, .. } = &found.slice;
        let program = Program { code: code.clone(), absent: absent.clone(), ..Program::default() };
        let seen = self.trials.run(&program, |trial| {
            trial.realm.run(code)?;
            trial.ask::<()>("begin", &found.route)?;
            trial.ask::<Vec<Option<bool>>>("idle", places)
        });
        let seen = seen.unwrap_or_else(|_| vec![Some(false); places.len()]);
        places.iter().zip(seen).filter_map(|(&place, is_blank)| Some((place, is_blank?))).collect()
    }

    /// Whether a route that failed is sound after a call such as `init()`, or else `last`.
    fn runs_once_started(&mut self, route: &Route, last: Option<&str>) -> bool {
        let earlier = self.failures.len();
        let is_plain = route.call.is_some() && route.given.is_none() && route.starter.is_none();
        if !is_plain {
            return false;
        }
        let starters = self.outline.starters(&route.called).into_iter();
        let runs = starters.take(MOST_STARTERS).chain(last).any(|starter| {
            let is_top_level = self.outline.names().any(|it| it == starter);
            let call = if is_top_level { starter.to_owned() } else { format!("__it.{starter}") };
            let calls =
                [(format!("{call}();"), false), (format!("try {{ {call}(); }} catch {{}}"), true)];
            calls.into_iter().any(|(call, is_lenient)| {
                let owner = format!("((__it) => {{ {call} return __it; }})({})", route.owner);
                let started = Route { owner, starter: Some(starter.to_owned()), ..route.clone() };
                self.follow(&started, MOST_DEPTH, is_lenient)
            })
        });
        self.failures.truncate(earlier);
        runs
    }

    /// Whether the route, or one beyond it, is sound.
    fn follow(&mut self, route: &Route, depth: usize, is_lenient: bool) -> bool {
        if self.trials.is_spent() {
            return false;
        }
        let holders = route.roots();
        let want = Want { holders: &holders, called: &route.called, is_lenient };
        let sampled = self.sample(route, want);
        if route.control.is_some()
            && !sampled.as_ref().is_ok_and(|it| self.heeds_last(route, want, &it.1))
        {
            return false;
        }
        let (slice, outcome) = match sampled {
            Ok(sampled) => sampled,
            Err(fault) => {
                let mut fault = Fault { line: fault.line.or(route.line), ..fault };
                if route.holder == Plain::OWNER && fault.cause == Cause::Unset {
                    fault.message += "; paste in the class too, with all that it sets up";
                } else if route.is_guessed && matches!(fault.cause, Cause::Unset | Cause::Type) {
                    fault.message += GIVE_ARGUMENTS;
                }
                self.failures.push(Failure { route: route.clone(), fault, has_thrown: true });
                return false;
            }
        };
        let mut sound_names = Vec::new();
        let earlier = self.failures.len();
        let is_sound = outcome.grade == Some(Grade::Sound);
        for next in outcome.routes.iter().filter(|_| depth < MOST_DEPTH) {
            // A dealt piece may have a method that picks another, which is not the game's dealer.
            if is_sound && self.deals_rather_than(route, next) {
                continue;
            }
            let is_hopeless = match &next.call {
                // A class whose methods fail may hold a piece, but it is not one.
                _ if next.constructs() => {
                    self.failures[earlier..].iter().any(|it| it.has_thrown)
                        || self.outline.starts_afresh(&next.called)
                }
                Some(_) => {
                    (self.outline.returns_value(&next.called) == Some(false))
                        != next.seeks_effects()
                }
                None => false,
            };
            let endless = |it: &&Failure| it.route.name == next.name && it.fault.is_endless();
            let is_hopeless = is_hopeless || next.is_nested() && self.may_be_side_job(next);
            let is_hopeless = is_hopeless || self.failures.iter().filter(endless).count() > 1;
            // Routes of one name differ only in how they are called.
            let is_needed =
                !is_hopeless && !self.is_worn(next) && !sound_names.contains(&&next.name);
            if is_needed && self.follow(next, depth + 1, is_lenient) {
                sound_names.push(&next.name);
            }
        }
        // An object that deals is not also a piece.
        if !sound_names.is_empty() {
            let fresh = self.failures.split_off(earlier).into_iter();
            self.failures.extend(fresh.filter(|it| !sound_names.contains(&&it.route.name)));
            return true;
        }
        // As in `current = next; next = roll()`, which a game calls twice as it starts.
        let own_start = route.seeks_effects().then_some(&*route.called);
        let route = route.clone();
        if outcome.grade.is_some() && self.outline.is_hook(&route.called) {
            let message = format!(
                "{} is a hook that gives the piece itself, so only React can keep its memory; \
                 return a function that gives it",
                route.label()
            );
            let fault = Fault::new(message).at(route.line);
            self.failures.push(Failure { route, fault, has_thrown: true });
            return false;
        } else if outcome.is_unready && self.runs_once_started(&route, own_start) {
            return true;
        } else if let Some(grade) = outcome.grade {
            let remaker = self.outline.remaker_of(&route.holder).map(str::to_owned);
            let remaker = remaker
                .filter(|_| slice.hooks.is_empty() && self.needs_its_owner(&route, want, &outcome));
            let Outcome { readings, keeps_memory, .. } = outcome;
            let found =
                Candidate { route, grade, readings, slice, is_lenient, keeps_memory, remaker };
            self.candidates.push(found);
        } else if let Some(gave) = outcome.gave.filter(|_| route.name != Plain::OWNER) {
            let mut message =
                clipped(&format!("{} gave {gave}, which is not a piece", route.label()));
            message += if route.is_guessed { GIVE_ARGUMENTS } else { "" };
            let fault = Fault::of(Cause::NoPiece, message).at(route.line);
            self.failures.push(Failure { route, fault, has_thrown: false });
        }
        is_sound
    }

    /// Whether a nested method may be a tool such as `app.util.randomInt(n)`, or other code deals.
    fn may_be_side_job(&self, route: &Route) -> bool {
        route.has_setting() || !self.outline.has_all_chances(&route.holder)
    }

    /// Whether it is an inherited method that has dealt in none of a few classes, as a piece's are.
    fn is_worn(&self, method: &Route) -> bool {
        let is_same = |it: &Route| it.shares_method_with(method) && it.holder != method.holder;
        let candidates = self.candidates.iter().map(|it| &it.route);
        let tried = candidates.chain(self.failures.iter().map(|it| &it.route));
        let classes: BTreeSet<_> = tried.filter(|it| is_same(it)).map(|it| &it.holder).collect();
        classes.len() >= MOST_HEIRS
            && !self.candidates.iter().any(|it| it.grade == Grade::Sound && is_same(&it.route))
    }

    /// Whether the same rolls give other pieces when the last one is not kept up to date. If they
    /// don't, it is passed in a form that the function can't read.
    fn heeds_last(&mut self, route: &Route, want: Want, outcome: &Outcome) -> bool {
        let control = Route { call: route.control.clone(), ..route.clone() };
        outcome.grade == Some(Grade::Sound) && self.deals_otherwise(&control, want, outcome)
    }

    /// Whether the same rolls give other pieces when its owner is made anew for each.
    fn needs_its_owner(&mut self, route: &Route, want: Want, outcome: &Outcome) -> bool {
        let call = route.call.as_ref().map(|call| format!("((__it) => {call})({})", route.owner));
        self.deals_otherwise(&Route { call, ..route.clone() }, want, outcome)
    }

    fn deals_otherwise(&mut self, route: &Route, want: Want, outcome: &Outcome) -> bool {
        let differs = |other: &str| other.bytes().zip(outcome.dealt.bytes()).any(|(a, b)| a != b);
        self.sample(route, want).is_ok_and(|it| differs(&it.1.dealt))
    }

    /// Whether a function that gives pieces is the dealer, and not the maker of one.
    fn deals_rather_than(&self, function: &Route, method: &Route) -> bool {
        let name = function.called.to_lowercase();
        let has_memory = |it: &Route| self.outline.has_memory(&it.called);
        has_memory(function) && !has_memory(method)
            || ["draw", "getnext", "next", "pop", "spawn", "take"]
                .iter()
                .any(|it| name.starts_with(it))
    }

    fn sample(&mut self, route: &Route, want: Want) -> Result<(Slice, Outcome), Fault> {
        let steps = self.trials.steps_to_try;
        let run = |search: &mut Self, tables: &serde_json::Value, mentioned: &[&str]| {
            search.with_slice(want, |trial| {
                let end = trial.meter.steps() + steps;
                trial.meter.allow(steps);
                trial.ask::<()>("begin", route)?;
                for _ in 0..if route.control.is_some() { CALLS_WITH_LAST } else { CALLS } {
                    trial.meter.allow(steps);
                    if !trial.ask::<bool>("call", ())? || trial.meter.steps() > end {
                        break;
                    }
                }
                trial.meter.begin_call();
                let outcome = trial.ask("outcome", (tables, mentioned))?;
                Ok((outcome, trial.ask::<bool>("needsTables", ())?))
            })
        };
        let no_tables = serde_json::json!([]);
        let (slice, (outcome, needs_tables)) = run(self, &no_tables, &[])?;
        if !needs_tables {
            return Ok((slice, outcome));
        }
        let names = self.outline.tables(&route.holder);
        let want = Want { holders: &names, ..want };
        let tables = self.with_slice(want, |trial| trial.ask("numberings", &names));
        let tables = tables.map_or(no_tables, |(_, tables)| tables);
        let mentioned = Vec::from_iter(self.outline.mentioned(&route.called));
        run(self, &tables, &mentioned).map(|(slice, (outcome, _))| (slice, outcome))
    }

    /// Does `work` once the slice has run, cutting it again for each statement that fails.
    fn with_slice<T>(
        &mut self,
        want: Want,
        work: impl Fn(&Trial) -> Result<T, Fault>,
    ) -> Result<(Slice, T), Fault> {
        loop {
            let failed = &mut self.failed_statements[usize::from(want.is_lenient)];
            let mut slice = self.outline.slice(want, failed);
            self.trials.charge(STEPS_TO_CUT_A_NAME * self.outline.names().count() as u64);
            slice.absent.extend(self.plain.absent.iter().cloned());
            let code = slice.marked.clone();
            let absent = slice.absent.clone();
            let program = Program { code, absent, ..Program::default() };
            let (mut failing, mut thrown) = (None, Vec::new());
            let result = self.trials.run(&program, |trial| {
                trial.realm.eval::<()>("var __statement, __thrown = { __proto__: null }")?;
                trial.meter.allow(self.trials.steps_to_try);
                let globals = trial.realm.ctx.globals();
                let ran = trial.realm.run(&program.code);
                let errors = globals.get::<_, Object>("__thrown").into_iter();
                let errors = errors.flat_map(|it| it.props::<String, Value>()).flatten();
                thrown.extend(errors.filter_map(|(statement, error)| {
                    let fault = trial.realm.checked::<()>(Err(trial.realm.ctx.throw(error))).err();
                    statement.parse::<usize>().ok().zip(fault)
                }));
                ran.inspect_err(|_| failing = globals.get::<_, usize>("__statement").ok())?;
                thrown.retain(|it| !failed.contains_key(&it.0));
                thrown.is_empty().then(|| work(trial)).transpose()
            });
            failed.extend(thrown);
            match (result, failing) {
                (Err(fault), Some(statement))
                    if !failed.contains_key(&statement) && !self.trials.is_spent() =>
                {
                    // A game has dozens of these, and each would cost a run to find out.
                    let alike = self.outline.page_variables();
                    if alike.contains_key(&statement) && fault.cause == Cause::Document {
                        failed.extend(
                            alike.into_iter().map(|(it, line)| (it, fault.clone().at(line))),
                        );
                    }
                    failed.insert(statement, fault);
                }
                (Ok(None), _) if !self.trials.is_spent() => {}
                (Err(mut fault), _) if fault.cause == Cause::Unset => {
                    if let Some(earlier) = slice.broken_set_up.as_ref().map(in_short) {
                        let message = &fault.message;
                        fault.message = format!("{message}, after its set-up failed ({earlier})");
                    }
                    return Err(fault);
                }
                (result, _) => {
                    let value = result?.ok_or_else(|| Fault::new(TOO_MUCH))?;
                    return Ok((slice, value));
                }
            }
        }
    }
}
