//! Runs an instrumented program's deal down every path.

use std::cell::Cell;
use std::sync::{Arc, Mutex};

use rquickjs::function::IntoArgs;
use rquickjs::{Ctx, Exception, FromJs, Function, Object, Value};
use rustc_hash::FxHashMap;

use super::instrument::{Orders, instrument};
use super::walk::{Stop, Target, Walk, chances_of_ends};
use crate::piece::Piece;
use crate::progress::{Cause, Fault, Progress, Stopped};
use crate::script::dice::{Dice, lock};
use crate::script::engine::Meter;
use crate::script::program::Program;
use crate::script::realm::Realm;

const MOST_STEPS: u64 = 50_000_000;
/// For memory that is still growing as a long rehearsal ends. It is unlikely ever to stop.
const MOST_STEPS_IF_GROWING: u64 = 15_000_000;
/// Few states are listed in less.
const STEPS_A_STATE: u64 = 500;
/// What a path costs outside the engine.
const STEPS_A_PATH: u64 = 40;
const MOST_PATHS: usize = 400_000;
/// After so many whole paths, a deal that has covered less of its chance than this has too many.
const FORESIGHTS: [(usize, f64); 3] = [(50, 1e-7), (2_000, 5e-4), (20_000, 0.03)];
/// Short seeded games that show most of what is memory before the listing starts.
const REHEARSALS: u64 = 3;
/// A game goes on until its memory has not grown for so many deals, and a quarter of its length.
const QUIET_DEALS: usize = 24;
const LONGEST_REHEARSAL: usize = 1_500;

/// The parts share one scope.
fn runtime() -> String {
    let parts = [
        include_str!("runtime/seal.js"),
        include_str!("runtime/state.js"),
        include_str!("runtime/survey.js"),
        include_str!("runtime/holes.js"),
        include_str!("runtime/decks.js"),
        include_str!("runtime/unread.js"),
        include_str!("runtime/fractions.js"),
        include_str!("runtime/loops.js"),
        include_str!("runtime/main.js"),
    ];
    format!("(host, facts) => {{ 'use strict'; {} }}", parts.concat())
}

/// Why a listing ended without a result.
pub enum Ended {
    /// With a reason to sample.
    Refused(String),
    TooManyPaths,
    OutOfSteps,
    KeepsGrowing,
    /// More is now known to be memory.
    Restart,
    Stopped(Stopped),
}

/// All the ways that one call can end.
pub struct Listing {
    pub outcomes: Vec<Outcome>,
    pub paths: usize,
}

pub struct Outcome {
    /// `None` from the opening of a game.
    pub piece: Option<Piece>,
    pub state: String,
    pub chance: f64,
}

/// Where `start`, or the making of pasted code's object, is run.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Opening {
    /// With the top level, afresh for each path. It may then make closures.
    InSetUp,
    /// Like a deal, which is much quicker if it takes chances.
    AsDeal,
}

pub struct Lister<'a, 'js> {
    realm: Realm<'a, 'js>,
    walk: Arc<Mutex<Walk>>,
    top_level: Value<'js>,
    runtime: Object<'js>,
    play: Function<'js>,
    save: Function<'js>,
    meter: &'a Meter<'a>,
    progress: &'a Progress,
    is_growing: Cell<bool>,
    /// Its states leave out what has not been looked at.
    pub is_partial: bool,
}

impl From<Fault> for Ended {
    fn from(fault: Fault) -> Self {
        if fault.cause == Cause::NoPiece {
            return Self::Stopped(fault.into());
        }
        let reason = format!("it can fail with \"{}\"", fault.message);
        refused(&reason, fault.line)
    }
}

fn refused(reason: &str, line: Option<u32>) -> Ended {
    Ended::Refused(line.map_or_else(|| reason.to_owned(), |line| format!("{reason} (line {line})")))
}

fn host<'js>(ctx: &Ctx<'js>, shared: &Arc<Mutex<Walk>>) -> rquickjs::Result<Object<'js>> {
    let host = Object::new(ctx.clone())?;
    let end = |walk: &Mutex<Walk>, ctx: &Ctx, stop| -> rquickjs::Result<()> {
        let refusal = lock(walk).end(stop);
        Err(Exception::throw_range(ctx, refusal))
    };
    let walk = Arc::clone(shared);
    let refuse = move |ctx: Ctx, reason: String| end(&walk, &ctx, Stop::Refused(reason));
    host.set("refuse", Function::new(ctx.clone(), refuse)?)?;
    let walk = Arc::clone(shared);
    host.set(
        "restart",
        Function::new(ctx.clone(), move |ctx: Ctx| end(&walk, &ctx, Stop::Restart))?,
    )?;
    let walk = Arc::clone(shared);
    host.set("arrive", Function::new(ctx.clone(), move |key: String| lock(&walk).arrive(key))?)?;
    let walk = Arc::clone(shared);
    host.set("retry", Function::new(ctx.clone(), move |key: String| lock(&walk).retry(&key))?)?;
    let walk = Arc::clone(shared);
    host.set("choices", Function::new(ctx.clone(), move || lock(&walk).choices())?)?;
    let walk = Arc::clone(shared);
    host.set("depth", Function::new(ctx.clone(), move || lock(&walk).paths.choices().len())?)?;
    let walk = Arc::clone(shared);
    host.set("weigh", Function::new(ctx.clone(), move |by: f64| lock(&walk).paths.weigh(by))?)?;
    let walk = Arc::clone(shared);
    let roll = move |ctx: Ctx, sides: f64| {
        let rolled = lock(&walk).roll(sides as usize);
        rolled.map_err(|refusal| Exception::throw_range(&ctx, refusal))
    };
    host.set("roll", Function::new(ctx.clone(), roll)?)?;
    Ok(host)
}

impl<'a, 'js> Lister<'a, 'js> {
    pub fn new(
        ctx: &Ctx<'js>,
        program: &'a Program,
        orders: Orders,
        meter: &'a Meter,
        progress: &'a Progress,
    ) -> Result<Self, Ended> {
        let walk = Arc::new(Mutex::new(Walk::default()));
        let realm = Realm::new(ctx, program, walk.clone())?;
        let is_global = |name: &str| ctx.globals().contains_key(name).unwrap_or(false);
        let instrumented = instrument(program, orders, is_global)
            .map_err(|fault| refused(&fault.message, fault.line))?;
        let is_partial = instrumented.is_partial;
        let top_level = realm.run(&instrumented.code)?;
        let make: Function = realm.eval(&runtime())?;
        let prepare = || {
            let runtime: Object =
                make.call((host(ctx, &walk)?, ctx.json_parse(instrumented.facts)?))?;
            Ok((runtime.get("play")?, runtime.get("save")?, runtime))
        };
        let prepared = realm.checked(prepare());
        if let Some(Stop::Refused(reason)) = lock(&walk).stop.take() {
            return Err(Ended::Refused(reason));
        }
        let (play, save, runtime) = prepared?;
        let is_growing = Cell::new(false);
        Ok(Self {
            realm,
            walk,
            top_level,
            runtime,
            play,
            save,
            meter,
            progress,
            is_growing,
            is_partial,
        })
    }

    /// `Ok(None)` is a path that has come to a join.
    fn checked<T>(&self, result: rquickjs::Result<T>) -> Result<Option<T>, Ended> {
        let stop = lock(&self.walk).stop.clone();
        if let Some(Stop::AtJoin(_)) = stop {
            self.realm.ctx.catch();
            return Ok(None);
        }
        match (stop, self.realm.checked(result)) {
            (Some(Stop::Refused(reason)), result) => {
                Err(refused(&reason, result.err().and_then(|fault| fault.line)))
            }
            (Some(_), _) => Err(Ended::Restart),
            // A watchdog's interruption must not be remembered as a reason to sample.
            (None, Err(fault)) if self.progress.is_overdue() => Err(Ended::Stopped(fault.into())),
            (None, result) => Ok(Some(result?)),
        }
    }

    fn call<T: FromJs<'js>>(
        &self,
        name: &str,
        given: impl IntoArgs<'js>,
    ) -> Result<Option<T>, Ended> {
        self.checked(self.runtime.get(name).and_then(|function: Function| function.call(given)))
    }

    /// Ends the listing if it lacks the steps for so many more states.
    pub fn afford(&self, states: usize) -> Result<(), Ended> {
        let steps = self.meter.steps() + STEPS_A_STATE * states as u64;
        if self.is_growing.get() && steps > MOST_STEPS_IF_GROWING {
            return Err(Ended::KeepsGrowing);
        }
        if steps > MOST_STEPS { Err(Ended::OutOfSteps) } else { Ok(()) }
    }

    fn begin_path(&self) -> Result<(), Ended> {
        self.progress.check().map_err(Ended::Stopped)?;
        self.afford(0)?;
        self.meter.begin_call();
        self.meter.charge(STEPS_A_PATH);
        let mut walk = lock(&self.walk);
        (walk.stop, walk.rolls) = (None, 0);
        Ok(())
    }

    fn set_up(&self, opening: Opening) -> Result<(), Ended> {
        self.call::<()>("setUp", (self.top_level.clone(), opening == Opening::InSetUp)).map(drop)
    }

    fn saved(&self) -> Result<String, Ended> {
        Ok(self.checked(self.save.call(()))?.unwrap_or_default())
    }

    /// Forgets what was learnt of the script's memory, and learns most of it again. Says whether
    /// the set-up takes chances.
    pub fn rehearse(&self, opening: Opening) -> Result<bool, Ended> {
        self.begin_path()?;
        self.call::<()>("forget", ())?;
        let mut takes_chances = false;
        let mut seed = 0;
        while seed < REHEARSALS {
            *lock(&self.walk) = Walk::seeded(seed);
            let mut game = || {
                self.begin_path()?;
                let set_up = self.set_up(opening);
                takes_chances |= lock(&self.walk).rolls > 0;
                set_up.and_then(|()| self.play_until_quiet(opening))
            };
            match game() {
                Ok(()) => seed += 1,
                Err(Ended::Restart) => {}
                Err(ended) => return Err(ended),
            }
        }
        Ok(takes_chances)
    }

    fn play_until_quiet(&self, opening: Opening) -> Result<(), Ended> {
        let (mut largest, mut last_growth) = (0.0, 0);
        let mut has_rolled = false;
        // One long game says as much as several.
        let deals = if self.is_growing.get() { QUIET_DEALS } else { LONGEST_REHEARSAL };
        // A growing list makes each deal dearer than the last.
        let end = self.meter.steps() + MOST_STEPS_IF_GROWING / 3;
        for deal in (0..deals).take_while(|&it| it < deals / 8 || self.meter.steps() < end) {
            self.begin_path()?;
            let state = self.saved()?;
            let bulk: f64 = self.call("bulk", (&state,))?.unwrap_or_default();
            if bulk > largest {
                (largest, last_growth) = (bulk, deal);
            } else if deal - last_growth >= QUIET_DEALS + last_growth / 4 {
                return Ok(());
            }
            let method = if deal == 0 && opening == Opening::AsDeal { "open" } else { "deal" };
            self.checked(self.play.call::<_, ()>((method, state, f64::INFINITY)))?;
            has_rolled |= lock(&self.walk).rolls > 0;
        }
        // A fixed order may count through a long list, and has only one path from each state.
        self.is_growing.update(|was| was || has_rolled);
        Ok(())
    }

    /// The states in which a game can begin.
    pub fn openings(&self, opening: Opening) -> Result<Listing, Ended> {
        let set_ups = self.list(|_| self.set_up(opening).map(|()| None))?;
        match (opening, &set_ups.outcomes[..]) {
            (Opening::InSetUp, _) => Ok(set_ups),
            (Opening::AsDeal, [only]) => self.list(|shared| {
                self.checked(self.play.call::<_, ()>(("open", &only.state, shared))).map(|_| None)
            }),
            (Opening::AsDeal, _) => Err(Ended::TooManyPaths),
        }
    }

    pub fn deals(&self, from: &str) -> Result<Listing, Ended> {
        let from = rquickjs::String::from_str(self.realm.ctx.clone(), from);
        let from = self.realm.checked(from)?;
        self.list(|shared| {
            let dealt = self.checked(self.play.call(("deal", from.clone(), shared)))?;
            Ok(dealt.map(|value| self.realm.piece(&value)).transpose()?)
        })
    }

    /// The state as a traced deal shows it.
    pub fn shown(&self, state: &str) -> Result<Option<String>, Ended> {
        self.begin_path()?;
        Ok(self.call("memory", (state,))?.map(|memory| self.realm.shown(&memory)).transpose()?)
    }

    pub fn check_constants(&self) -> Result<(), Ended> {
        self.begin_path()?;
        self.call::<()>("checkConstants", ()).map(drop)
    }

    /// Calls `run` once for each path, with the number of choices that lead to its last join.
    fn list(&self, run: impl Fn(usize) -> Result<Option<Piece>, Ended>) -> Result<Listing, Ended> {
        *lock(&self.walk) = Walk::default();
        let mut ends = FxHashMap::default();
        let mut joins = vec![Vec::new()];
        let mut shared = 0;
        let mut ended = 0;
        let mut covered = 0.0;
        for paths in 1..=MOST_PATHS {
            self.begin_path()?;
            let piece = run(shared)?;
            let stop = lock(&self.walk).stop.clone();
            let target = if let Some(Stop::AtJoin(join)) = stop {
                Target::Join(join)
            } else {
                let fresh = ends.len();
                Target::End(*ends.entry((piece, self.saved()?)).or_insert(fresh))
            };
            let mut walk = lock(&self.walk);
            let join = joins.len() - 1;
            let chance_of_join = walk.from.map_or(1.0, |(_, chance)| chance);
            joins[join].push((target, walk.paths.probability() / chance_of_join));
            // While no two paths have met, the chance that is covered shows how many there are.
            if matches!(target, Target::End(_)) {
                ended += 1;
                covered += walk.paths.probability();
                let is_hopeless = |&(paths, least): &_| ended == paths && covered < least;
                if !walk.has_joined && FORESIGHTS.iter().any(is_hopeless) {
                    break;
                }
            }
            if walk.paths.advance() {
                continue;
            }
            if let Some((onward, chance)) = walk.joins.get_mut(join).and_then(Option::take) {
                shared = onward.choices_kept();
                walk.from = Some((join + 1, chance));
                walk.paths = onward;
                joins.push(Vec::new());
                continue;
            }
            let endless = || refused("one deal can roll on and on", None);
            let chances = chances_of_ends(&joins, ends.len()).ok_or_else(endless)?;
            let mut ends: Vec<_> = ends.into_iter().collect();
            ends.sort_unstable_by_key(|&(_, number)| number);
            let outcome = |(((piece, state), _), chance)| Outcome { piece, state, chance };
            return Ok(Listing {
                outcomes: ends.into_iter().zip(chances).map(outcome).collect(),
                paths,
            });
        }
        Err(Ended::TooManyPaths)
    }
}
