//! Every state of a script and every deal between them, for exact analysis.
//!
//! The list can be trusted because nothing in it is probed for:
//!
//! - All that a script can reach after its set-up is surveyed, through closures too. Each thing is
//!   then part of the state, or guarded, so that its first write makes it part of the state.
//! - Every chance is a fork, and every fork is followed.
//! - Whatever falls outside those two ends the listing, with a reason to sample.

mod instrument;
mod lister;
mod walk;

use std::collections::VecDeque;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::cache::Cache;
use super::dealer::Dealer;
#[cfg(feature = "window")]
use super::dealer::ScriptState;
use super::engine::Engine;
use super::entry;
use super::text::Script;
use crate::piece::{PerPiece, Piece};
use crate::progress::{Progress, Stopped};
pub(super) use instrument::Orders;
use lister::{Ended, Lister, Listing, Opening, Outcome};

const MOST_STATES: usize = 200_000;
/// Bounds the memory: the values in all states, and the deals between them.
const MOST_KEPT: usize = 8_000_000;
/// With more paths than this from each state, it is the paths that make a script slow to list.
const MANY_PATHS: usize = 100;

/// States that take more letters than this to show are not shown, and have no [`odds`].
const MOST_SHOWN: usize = 400;

const TOO_MANY_PATHS: &str = "each deal can go too many ways; if it draws many pieces at once, \
                              drawing one a deal has far fewer";
const TOO_MANY_STATES: &str = "it has too many states, as happens when a count keeps growing or \
                               pieces are drawn far ahead";
const KEEPS_GROWING: &str =
    "its memory grows for a long time, as a count or a log does, and has too many states";
const TOO_MUCH_WORK: &str = "following every way that its deals can go takes too long";

/// Why a script has no [`Table`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Unlisted {
    /// With a clause that follows "sampled, because".
    Inexact(String),
    Stopped(Stopped),
}

#[derive(Clone, Copy, Debug)]
pub struct Step {
    pub piece: Piece,
    pub to: u32,
    pub chance: f64,
}

/// Every deal from every state. State 0 is the time before `start`, which may roll.
#[derive(Debug)]
pub struct Table {
    steps: Vec<Vec<Step>>,
    /// By the state as a traced deal shows it. `None` where two that look alike have other odds.
    #[cfg_attr(not(feature = "window"), expect(dead_code))]
    odds: FxHashMap<String, Option<PerPiece<f64>>>,
    /// Its states leave out what has not been looked at, so they are not those that a game shows.
    #[cfg_attr(not(feature = "window"), expect(dead_code))]
    is_partial: bool,
}

/// The script's table. It is slow the first time, and then remembered.
pub fn table(script: &Script, progress: &Progress) -> Result<Arc<Table>, Unlisted> {
    table_with(Orders::WhenSeen, script, progress)
}

pub(super) fn table_with(
    orders: Orders,
    script: &Script,
    progress: &Progress,
) -> Result<Arc<Table>, Unlisted> {
    static TABLES: [Cache<Result<Arc<Table>, String>>; 2] = [Cache::new(8), Cache::new(2)];
    let list = || match Table::list(script, orders, progress) {
        Ok(table) => Ok(Ok(Arc::new(table))),
        Err(Unlisted::Inexact(reason)) => Ok(Err(reason)),
        Err(stopped) => Err(stopped),
    };
    TABLES[orders as usize].get_or_try(script, list)?.map_err(Unlisted::Inexact)
}

/// The chance of each piece in the deal from `state`, secrets included, if the script is exact.
/// It is as slow as [`table`].
#[cfg(feature = "window")]
pub fn odds(
    script: &Script,
    state: &ScriptState,
    progress: &Progress,
) -> Result<Option<PerPiece<f64>>, Stopped> {
    let whole = |table: Arc<Table>| {
        if table.is_partial { table_with(Orders::AtOnce, script, progress) } else { Ok(table) }
    };
    match table(script, progress).and_then(whole) {
        Ok(table) => Ok(state.json().and_then(|shown| *table.odds.get(shown)?)),
        Err(Unlisted::Inexact(_)) => Ok(None),
        Err(Unlisted::Stopped(stopped)) => Err(stopped),
    }
}

impl Table {
    fn list(script: &Script, orders: Orders, progress: &Progress) -> Result<Self, Unlisted> {
        // A script that can't even start has a fault, which must not pass for a reason to sample.
        let program = Dealer::start(script, 0, progress)
            .and_then(|_| entry::program(script, progress))
            .map_err(|fault| Unlisted::Stopped(fault.into()))?;
        if program.is_generator {
            let reason = "it is a generator, whose memory can't be listed";
            return Err(Unlisted::Inexact(reason.to_owned()));
        }
        let mut found = Found::default();
        let engine = Engine::new().map_err(|fault| Unlisted::Stopped(fault.into()))?;
        let listed = engine.run(progress, |ctx, meter| {
            let lister = Lister::new(ctx, &program, orders, meter, progress)?;
            let mut opening = Opening::InSetUp;
            if lister.rehearse(opening)? {
                match lister.rehearse(Opening::AsDeal) {
                    Ok(false) => opening = Opening::AsDeal,
                    _ => lister.rehearse(opening).map(drop)?,
                }
            }
            loop {
                found = Found { is_partial: lister.is_partial, ..Found::default() };
                match found.list(&lister, opening) {
                    Err(Ended::Restart) => {}
                    listed => return listed,
                }
            }
        });
        Err(Unlisted::Inexact(match listed {
            Ok(openings) => return Ok(found.into_table(&openings)),
            Err(Ended::Stopped(stopped)) => return Err(Unlisted::Stopped(stopped)),
            Err(Ended::Refused(reason)) => reason,
            Err(Ended::TooManyPaths) => TOO_MANY_PATHS.to_owned(),
            Err(Ended::KeepsGrowing) => KEEPS_GROWING.to_owned(),
            Err(Ended::OutOfSteps | Ended::Restart) => found.why_unfinished().to_owned(),
        }))
    }

    pub fn deals_from(&self, state: u32) -> &[Step] {
        &self.steps[state as usize]
    }
}

/// States are numbered from 1 as they are met, and listed in that order.
#[derive(Default)]
struct Found {
    numbers: FxHashMap<String, u32>,
    waiting: VecDeque<String>,
    steps: Vec<Vec<Step>>,
    shown: Vec<String>,
    kept: usize,
    paths: usize,
    is_partial: bool,
}

impl Found {
    /// Gives the states in which a game can begin, with their chances.
    fn list(&mut self, lister: &Lister, opening: Opening) -> Result<Vec<(u32, f64)>, Ended> {
        let mut openings = Vec::new();
        for outcome in lister.openings(opening)?.outcomes {
            openings.push((self.number(outcome.state)?, outcome.chance));
        }
        while let Some(state) = self.waiting.pop_front() {
            lister.afford(self.waiting.len())?;
            self.add(lister.deals(&state)?)?;
            if !self.is_partial && self.shown.last().is_none_or(|shown| shown.len() <= MOST_SHOWN) {
                self.shown.extend(lister.shown(&state)?);
            }
        }
        lister.check_constants()?;
        Ok(openings)
    }

    fn number(&mut self, state: String) -> Result<u32, Ended> {
        let next = self.numbers.len() as u32 + 1;
        let number = *self.numbers.entry(state).or_insert_with_key(|state| {
            self.waiting.push_back(state.clone());
            self.kept += state.len() / 4;
            next
        });
        self.kept += 1;
        if self.numbers.len() >= MOST_STATES || self.kept > MOST_KEPT {
            return Err(Ended::Refused(TOO_MANY_STATES.to_owned()));
        }
        Ok(number)
    }

    fn add(&mut self, listing: Listing) -> Result<(), Ended> {
        let mut steps = Vec::with_capacity(listing.outcomes.len());
        for Outcome { piece, state, chance } in listing.outcomes {
            let piece = piece.expect("every deal has a piece");
            steps.push(Step { piece, to: self.number(state)?, chance });
        }
        self.steps.push(steps);
        self.paths += listing.paths;
        Ok(())
    }

    fn why_unfinished(&self) -> &'static str {
        if self.paths > MANY_PATHS * self.steps.len() {
            TOO_MANY_PATHS
        } else if self.numbers.len() > MOST_STATES / 20 {
            TOO_MANY_STATES
        } else {
            TOO_MUCH_WORK
        }
    }

    fn into_table(self, openings: &[(u32, f64)]) -> Table {
        let first_deals = openings.iter().flat_map(|&(state, chance)| {
            let steps = self.steps[state as usize - 1].iter();
            steps.map(move |&step| Step { chance: chance * step.chance, ..step })
        });
        let first_deals = first_deals.collect();
        let mut odds: FxHashMap<_, Option<PerPiece<f64>>> = FxHashMap::default();
        let is_all_shown = self.shown.len() == self.steps.len();
        for (state, steps) in self.shown.into_iter().zip(&self.steps).filter(|_| is_all_shown) {
            let mut its = PerPiece([0.0; 7]);
            for step in steps {
                its[step.piece] += step.chance;
            }
            let is_alike =
                |known: &PerPiece<f64>| known.iter().all(|(it, p)| (p - its[it]).abs() < 1e-12);
            odds.entry(state)
                .and_modify(|known| *known = known.filter(is_alike))
                .or_insert(Some(its));
        }
        Table {
            steps: [first_deals].into_iter().chain(self.steps).collect(),
            odds,
            is_partial: self.is_partial,
        }
    }
}
