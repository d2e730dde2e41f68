//! A script's game from a seed, in an ordinary engine where it may keep its memory as it likes.

use std::sync::{Arc, Mutex};

use rquickjs::Object;
use serde::{Deserialize, Serialize};

use super::dice::{MOST_NOTES, SeededDice, lock};
use super::engine::{Engine, Meter};
use super::entry;
use super::program::Program;
use super::realm::{Game, Realm};
use super::source::{Slip, slips};
use super::text::Script;
use crate::chance::Note;
use crate::piece::Piece;
use crate::progress::{Fault, Progress};

/// What a script remembered before a deal.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct ScriptState(Option<String>);

impl ScriptState {
    /// Its memory on one line, as JSON wherever JSON can say it. A generator has none.
    #[cfg(feature = "window")]
    pub fn json(&self) -> Option<&str> {
        self.0.as_deref()
    }
}

/// One deal, with an account of it.
pub struct Traced {
    pub piece: Piece,
    pub before: ScriptState,
    pub notes: Vec<Note>,
}

pub struct Dealer {
    engine: Engine,
    dice: Arc<Mutex<SeededDice>>,
    program: Arc<Program>,
    /// A fault ends the game, and answers every later request.
    fault: Option<Fault>,
    /// How many items its arrays held after its first deals.
    items_at_first: Option<u64>,
    pub progress: Progress,
}

impl Dealer {
    /// Runs the top level and `start`.
    pub fn start(script: &Script, seed: u64, progress: &Progress) -> Result<Self, Fault> {
        let program = entry::program(script, progress)?;
        let engine = Engine::new()?;
        let dice = Arc::new(Mutex::new(SeededDice::new(seed)));
        engine.run(progress, |ctx, _| {
            let realm = Realm::new(ctx, &program, dice.clone())?;
            realm.run(&program.code)?;
            // It stays in the engine, as no value of the engine's can outlive a call.
            ctx.store_userdata(Game::open(&realm, &program.game)?.object).ok();
            Ok::<_, Fault>(())
        })?;
        Ok(Self {
            engine,
            dice,
            program,
            fault: None,
            items_at_first: None,
            progress: progress.clone(),
        })
    }

    pub fn steps_taken(&self) -> u64 {
        self.engine.steps()
    }

    /// Fills `pieces`, or stops early once it has taken `steps`. Says how many it dealt.
    pub fn deal_into(&mut self, pieces: &mut [Piece], steps: u64) -> Result<usize, Fault> {
        let end = self.engine.steps().saturating_add(steps);
        // Copying a list takes no steps, so one that keeps growing is paid for as if it were copied.
        // Counting walks the whole heap, which is too much for a single deal.
        let first = self.items_at_first.filter(|_| pieces.len() > 1);
        let grown = first.map_or(0, |first| self.engine.items_held().saturating_sub(first));
        let dealt = self.play(|realm, game, meter| {
            for (place, piece) in pieces.iter_mut().enumerate() {
                if place > 0 && meter.steps() > end {
                    return Ok(place);
                }
                meter.charge(grown);
                meter.begin_call();
                *piece = game.deal(realm)?;
            }
            Ok(pieces.len())
        });
        self.items_at_first.get_or_insert_with(|| self.engine.items_held());
        dealt
    }

    pub fn trace(&mut self) -> Result<Traced, Fault> {
        let before = self.play(|realm, game, _| game.memory(realm))?;
        lock(&self.dice).notes = Some(Vec::new());
        let mut dealt = [Piece::I];
        self.deal_into(&mut dealt, 0)?;
        let mut notes = lock(&self.dice).notes.take().unwrap_or_default();
        if notes.len() > MOST_NOTES {
            notes.truncate(MOST_NOTES - 1);
            notes.push(Note::Said("…and more".to_owned()));
        }
        Ok(Traced { piece: dealt[0], before: ScriptState(before), notes })
    }

    fn play<T>(
        &mut self,
        work: impl for<'js> FnOnce(&Realm<'_, 'js>, &Game<'js>, &Meter) -> Result<T, Fault>,
    ) -> Result<T, Fault> {
        self.fault.clone().map_or(Ok(()), Err)?;
        let result = self.engine.run(&self.progress, |ctx, meter| {
            let realm = Realm { ctx: ctx.clone(), program: &self.program };
            let game = ctx.userdata::<Object>().expect("a game that was started").clone();
            work(&realm, &Game::resume(&realm, game)?, meter)
        });
        result
            .map_err(|fault| self.with_likely_cause(fault))
            .inspect_err(|it| self.fault = Some(it.clone()))
    }

    fn with_likely_cause(&self, mut fault: Fault) -> Fault {
        let code = &self.program.code;
        // A bare `Math.round(Math.random())` is a fair coin.
        let is_die =
            |line: u32| code.lines().nth(line as usize - 1).is_some_and(|it| it.contains('*'));
        if fault.message.contains(" undefined")
            && let Some((_, line)) =
                slips(code).iter().find(|it| it.0 == Slip::Rounding && is_die(it.1))
        {
            fault.message = format!(
                "{}. Line {line} rounds a random number, which can land past the end of a list; \
                 use `Math.floor`",
                fault.message
            );
        }
        fault
    }
}
