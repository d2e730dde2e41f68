//! Results that take a while, worked out for whatever is on screen and then remembered.

use super::job::Job;
use crate::analysis::{self, Analysis, Estimate};
use crate::bot::{Survival, Trial};
use crate::progress::{Fault, Progress, Stopped};
use crate::randomizer::Randomizer;
use crate::stats::Measure;

const MOST_AT_ONCE: usize = 2;
const MOST_KEPT: usize = 64;

pub enum Answer<'a, V> {
    /// With the share of the work that is done.
    Working(f32),
    Ready(&'a V),
    Failed(&'a Fault),
}

impl<'a, V> Answer<'a, V> {
    pub fn ready(&self) -> Option<&'a V> {
        if let Self::Ready(value) = self { Some(value) } else { None }
    }
}

pub struct Answers<K, V> {
    work: fn(&K, &Progress) -> Result<V, Stopped>,
    running: Vec<(K, Job<V>)>,
    /// Oldest first.
    done: Vec<(K, Result<V, Fault>)>,
}

pub type Analyses = Answers<Randomizer, Analysis>;
pub type GameChances = Answers<GameQuestion, Estimate>;
pub type Survivals = Answers<SurvivalQuestion, Survival>;

/// How long does the bot last under this randomizer?
#[derive(Clone, Debug, PartialEq)]
pub struct SurvivalQuestion {
    pub randomizer: Randomizer,
    pub trial: Trial,
    pub seed: u64,
}

/// How likely is a stretch of `length` or more in a game of `pieces`?
#[derive(Clone, Debug, PartialEq)]
pub struct GameQuestion {
    pub randomizer: Randomizer,
    pub measure: Measure,
    pub length: usize,
    pub pieces: u64,
}

impl Default for Analyses {
    fn default() -> Self {
        Self::new(analysis::analyze_any)
    }
}

impl Default for GameChances {
    fn default() -> Self {
        Self::new(|GameQuestion { randomizer, measure, length, pieces }, progress| {
            analysis::chance_in_game(randomizer, *measure, *length, *pieces, progress)
        })
    }
}

impl Default for Survivals {
    fn default() -> Self {
        Self::new(|SurvivalQuestion { randomizer, trial, seed }, progress| {
            trial.run(randomizer, *seed, progress)
        })
    }
}

impl<K: Clone + PartialEq + Send + 'static, V: Send + 'static> Answers<K, V> {
    pub fn new(work: fn(&K, &Progress) -> Result<V, Stopped>) -> Self {
        Self { work, running: Vec::new(), done: Vec::new() }
    }

    /// Collects what has finished, drops work that is no longer `wanted`, and starts on the rest in
    /// order.
    pub fn update(&mut self, wanted: &[K]) {
        self.running.retain(|(key, job)| {
            let result = job.poll();
            let is_running = result.is_none();
            self.done.extend(result.map(|result| (key.clone(), result)));
            is_running && wanted.contains(key)
        });
        let mut surplus = self.done.len().saturating_sub(MOST_KEPT);
        self.done.retain(|(key, _)| {
            let is_dropped = surplus > 0 && !wanted.contains(key);
            surplus -= usize::from(is_dropped);
            !is_dropped
        });
        for key in wanted {
            let is_known = self.done.iter().any(|(known, _)| known == key)
                || self.running.iter().any(|(known, _)| known == key);
            if !is_known && self.running.len() < MOST_AT_ONCE {
                let (work, owned) = (self.work, key.clone());
                self.running
                    .push((key.clone(), Job::spawn(move |progress| work(&owned, progress))));
            }
        }
    }

    pub fn get(&self, key: &K) -> Answer<'_, V> {
        match self.done.iter().find(|(known, _)| known == key) {
            Some((_, Ok(value))) => Answer::Ready(value),
            Some((_, Err(fault))) => Answer::Failed(fault),
            None => {
                let job = self.running.iter().find(|(known, _)| known == key);
                Answer::Working(job.map_or(0.0, |(_, job)| job.fraction()))
            }
        }
    }

    pub fn is_busy(&self) -> bool {
        !self.running.is_empty()
    }
}
