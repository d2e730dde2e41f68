//! A program in an engine: its globals, its top level and its game.

use std::sync::{Arc, Mutex};

use rquickjs::context::EvalOptions;
use rquickjs::{Ctx, FromJs, Function, Object, Value};

use super::dice::{self, Dice, piece_of};
use super::failure::{self, FILE_NAME, described};
use super::program::Program;
use super::source::{Plain, line_at, line_of_loop};
use crate::piece::Piece;
use crate::progress::{Cause, Fault};

pub struct Realm<'a, 'js> {
    pub ctx: Ctx<'js>,
    pub program: &'a Program,
}

impl<'a, 'js> Realm<'a, 'js> {
    pub fn new(
        ctx: &Ctx<'js>,
        program: &'a Program,
        dice: Arc<Mutex<dyn Dice>>,
    ) -> Result<Self, Fault> {
        let realm = Self { ctx: ctx.clone(), program };
        realm.checked(dice::install(ctx, dice))?;
        realm.eval::<()>(include_str!("globals.js"))?;
        if let Some(reading) = &program.reading {
            let readings: Object = realm.eval(include_str!("readings.js"))?;
            let reader: Function = realm.checked(readings.get("reader"))?;
            let read = ctx.json_parse(&**reading).and_then(|it| reader.call((it, &program.name)));
            realm.checked(read.and_then(|read: Object| ctx.globals().set("__read", read)))?;
        }
        // An imported `shuffle` must not pass for the built-in one.
        for (name, _) in &program.absent {
            ctx.globals().remove(name).map_err(|_| ctx.catch()).ok();
        }
        Ok(realm)
    }

    /// A fault that has no line of its own points at the function that deals.
    pub fn checked<T>(&self, result: rquickjs::Result<T>) -> Result<T, Fault> {
        result.map_err(|error| {
            let Program { code, absent, .. } = self.program;
            let fault = failure::explain(&self.ctx, &error, absent);
            let line = fault.line;
            let line = line.map(|it| if fault.is_endless() { line_of_loop(code, it) } else { it });
            fault.at(self.program.line_to_show(line))
        })
    }

    /// Runs the user's code. It is strict only if it asks to be, as in a web page.
    pub fn run(&self, code: &str) -> Result<Value<'js>, Fault> {
        // To skip it would be to judge a game without the settings that it waits for.
        if let Some(place) = code.find(Plain::AWAIT) {
            let message =
                "an `await` at the top level can't run here; paste in the value that it waits for";
            return Err(Fault::of(Cause::Syntax, message).at(line_at(code, place as u32)));
        }
        self.evaluate(code, FILE_NAME)
    }

    /// Runs code of this program's, whose lines mean nothing to the user.
    pub fn eval<T: FromJs<'js>>(&self, code: &str) -> Result<T, Fault> {
        self.evaluate(code, "built-in")
    }

    fn evaluate<T: FromJs<'js>>(&self, code: &str, file_name: &str) -> Result<T, Fault> {
        let mut options = EvalOptions::default();
        (options.strict, options.filename) = (false, Some(file_name.to_owned()));
        self.checked(self.ctx.eval_with_options(code, options))
    }

    /// The piece that the game dealt.
    pub fn piece(&self, value: &Value<'js>) -> Result<Piece, Fault> {
        piece_of(value).ok_or_else(|| {
            let Program { name, line, is_generator, .. } = self.program;
            let verb = if *is_generator { "yielded" } else { "returned" };
            let mend = match value.as_number() {
                Some(_) => "turn a number into one with PIECES[number]",
                None => "it must be \"I\", \"J\", \"L\", \"O\", \"S\", \"T\" or \"Z\"",
            };
            let value = described(value);
            let message = format!("{name} {verb} {value}, which is not a piece; {mend}");
            Fault::of(Cause::NoPiece, message).at(*line)
        })
    }

    /// What a game's `memory` gives, on one line.
    pub fn shown(&self, memory: &Value<'js>) -> Result<String, Fault> {
        self.checked(failure::shown(memory))
    }
}

/// The value of [`Program::game`], ready to deal.
pub struct Game<'js> {
    pub object: Object<'js>,
    deal: Function<'js>,
}

impl<'js> Game<'js> {
    /// For a realm whose code has run.
    pub fn open(realm: &Realm<'_, 'js>, game: &str) -> Result<Self, Fault> {
        let object: Object = realm.eval(game)?;
        realm.checked(object.get("open").and_then(|open: Function| open.call::<_, ()>(())))?;
        Self::resume(realm, object)
    }

    pub fn resume(realm: &Realm<'_, 'js>, object: Object<'js>) -> Result<Self, Fault> {
        Ok(Self { deal: realm.checked(object.get("deal"))?, object })
    }

    pub fn deal(&self, realm: &Realm<'_, 'js>) -> Result<Piece, Fault> {
        realm.piece(&realm.checked(self.deal.call(()))?)
    }

    /// A generator has none to show.
    pub fn memory(&self, realm: &Realm<'_, 'js>) -> Result<Option<String>, Fault> {
        let memory: Option<Function> = realm.checked(self.object.get("memory"))?;
        memory.map(|memory| realm.shown(&realm.checked(memory.call(()))?)).transpose()
    }
}
