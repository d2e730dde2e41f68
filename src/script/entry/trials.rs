//! Short runs of a script, each with globals of its own, within one budget.

use std::cell::Cell;
use std::sync::{Arc, Mutex};

use rquickjs::Function;
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::progress::{Fault, Progress};
use crate::script::dice::SeededDice;
use crate::script::engine::{Engine, MOST_STEPS_A_CALL, Meter};
use crate::script::program::Program;
use crate::script::realm::Realm;

const MOST_STEPS: u64 = 25_000_000;
/// For a statement or a call that may be no part of the randomizer, and for all calls of a route.
const STEPS_TO_TRY: u64 = 3_000_000;
/// What fresh globals cost in steps.
const STEPS_TO_PREPARE: u64 = 30_000;
/// From a trial's global object to the functions of `trial.js`. Each file is one expression.
const HARNESS: &str = concat!(
    "(globalThis) => { const readings = ",
    include_str!("../readings.js"),
    "const guesses = ",
    include_str!("guesses.js"),
    "const routes = ",
    include_str!("routes.js"),
    "const trial = ",
    include_str!("trial.js"),
    "return trial(readings, routes, guesses); }"
);

pub struct Trials<'a> {
    spent: Cell<u64>,
    most: u64,
    pub steps_to_try: u64,
    progress: &'a Progress,
    /// It holds [`HARNESS`], which takes longer to compile than most trials take to run.
    home: Cell<Option<Engine>>,
}

/// An engine that holds `trial.js`, and has not yet run the script.
pub struct Trial<'a, 'js> {
    pub realm: Realm<'a, 'js>,
    pub meter: &'a Meter<'a>,
    api: Function<'js>,
}

impl<'a> Trials<'a> {
    pub fn new(progress: &'a Progress) -> Self {
        let (spent, home) = Default::default();
        Self { spent, most: MOST_STEPS, steps_to_try: STEPS_TO_TRY, progress, home }
    }

    /// With room for one call as long as any deal may be, such as one that works out a table.
    pub fn patient(progress: &'a Progress) -> Self {
        Self { most: MOST_STEPS_A_CALL, steps_to_try: MOST_STEPS_A_CALL, ..Self::new(progress) }
    }

    /// For a few single lines, after a search that may have used up its own.
    pub fn brief(progress: &'a Progress) -> Self {
        Self { most: MOST_STEPS / 3, ..Self::new(progress) }
    }

    pub fn charge(&self, steps: u64) {
        self.spent.set(self.spent.get() + steps);
    }

    pub fn is_spent(&self) -> bool {
        self.spent.get() > self.most
    }

    pub fn run<T>(
        &self,
        program: &Program,
        work: impl FnOnce(&Trial) -> Result<T, Fault>,
    ) -> Result<T, Fault> {
        let home =
            self.home.take().filter(|it| !it.has_jobs()).map_or_else(|| self.new_home(), Ok)?;
        let engine = home.sibling()?;
        let earlier = engine.steps();
        let result = engine.run(self.progress, |ctx, meter| {
            meter.charge(STEPS_TO_PREPARE + 2 * program.code.len() as u64);
            let realm = Realm::new(ctx, program, Arc::new(Mutex::new(SeededDice::new(0))))?;
            let harness = ctx.userdata::<Function>().expect("its home has it").clone();
            let api = realm.checked(harness.call((ctx.globals(),)))?;
            work(&Trial { realm, meter, api })
        });
        self.charge(engine.steps() - earlier);
        self.home.set(Some(home));
        result
    }

    fn new_home(&self) -> Result<Engine, Fault> {
        let home = Engine::new()?;
        home.run(self.progress, |ctx, _| {
            let realm = Realm { ctx: ctx.clone(), program: &Program::default() };
            ctx.store_userdata(realm.eval::<Function>(HARNESS)?).ok();
            Ok::<_, Fault>(())
        })?;
        Ok(home)
    }
}

impl Trial<'_, '_> {
    /// Calls one of the functions of `trial.js`.
    pub fn ask<T: DeserializeOwned>(
        &self,
        name: &str,
        argument: impl Serialize,
    ) -> Result<T, Fault> {
        let garbled = |_| Fault::new("the script changes built-in objects too much to be read");
        let argument = serde_json::to_string(&argument).map_err(garbled)?;
        let answer: String = self.realm.checked(self.api.call((name, argument)))?;
        serde_json::from_str(&answer).map_err(garbled)
    }
}
