//! Measuring the script being edited, while the last one that worked stays on show.

use crate::analysis::{self, Analysis};
use crate::app::conveyor::Conveyor;
use crate::app::job::Job;
use crate::app::playground::DEFAULT_PREVIEWS;
use crate::app::setup::Setup;
use crate::app::speed::Speed;
use crate::lesson::exercises::{self, Exercise, Verdict};
use crate::progress::Fault;
use crate::randomizer::{Randomizer, Script};

/// Dealt at once, so that the histograms have a shape from the start.
const HEAD_START: u64 = 10_000;

#[derive(Default)]
pub struct Bench {
    /// The first look at a new text, which decides whether it replaces the result on show.
    glance: Option<(Script, Option<&'static Exercise>, Job<Analysis>)>,
    shown: Option<Run>,
    /// The result to go back to, should the one on show fail further on.
    fallback: Option<Run>,
    pub fault: Option<Fault>,
    pub is_paused: bool,
}

pub struct Run {
    pub script: Script,
    pub conveyor: Conveyor,
    /// From a small sample at first.
    pub analysis: Analysis,
    pub verdict: Option<Verdict>,
    exercise: Option<&'static Exercise>,
    work: Work,
}

enum Work {
    Analysing(Job<Analysis>),
    Checking(Job<Verdict>),
    Done,
}

impl Run {
    /// How far the full analysis has got, until it is there.
    pub fn analysing(&self) -> Option<f32> {
        if let Work::Analysing(job) = &self.work { Some(job.fraction()) } else { None }
    }

    /// Gives the exercise that it has just passed.
    fn poll(&mut self) -> Result<Option<&'static Exercise>, Fault> {
        self.conveyor.stream().fault().cloned().map_or(Ok(()), Err)?;
        match &self.work {
            Work::Analysing(job) => {
                if let Some(analysis) = job.poll() {
                    let script = self.script.clone();
                    self.analysis = analysis?;
                    self.work = self.exercise.map_or(Work::Done, |exercise| {
                        Work::Checking(Job::spawn(move |progress| {
                            exercises::check(exercise, &script, progress)
                        }))
                    });
                }
            }
            Work::Checking(job) => {
                if let Some(verdict) = job.poll() {
                    self.work = Work::Done;
                    let has_passed = self.verdict.insert(verdict?).has_passed;
                    return Ok(self.exercise.filter(|_| has_passed));
                }
            }
            Work::Done => {}
        }
        Ok(None)
    }
}

impl Bench {
    pub fn measure(&mut self, script: Script, exercise: Option<&'static Exercise>) {
        // Work on an older text would only compete for the processor.
        if let Some(run) = &mut self.shown {
            run.work = Work::Done;
        }
        let randomizer = Randomizer::from(script.clone());
        self.glance = Some((
            script,
            exercise,
            Job::spawn(move |progress| analysis::glance(&randomizer, progress)),
        ));
    }

    pub fn shown(&self) -> Option<&Run> {
        self.shown.as_ref()
    }

    pub fn is_busy(&self) -> bool {
        self.glance.is_some()
            || self.shown.as_ref().is_some_and(|run| !matches!(run.work, Work::Done))
    }

    pub fn is_moving(&self) -> bool {
        self.shown.as_ref().is_some_and(|run| run.conveyor.is_moving())
    }

    /// Gives the exercise that was just passed.
    pub fn update(&mut self, seconds: f32, seed: u64) -> Option<&'static Exercise> {
        if let Some(result) = self.glance.as_ref().and_then(|(.., job)| job.poll()) {
            let (script, exercise, _) = self.glance.take()?;
            self.fault = result.as_ref().err().cloned();
            if let Ok(analysis) = result {
                let randomizer = Randomizer::from(script.clone());
                let conveyor = conveyor(Setup::new(randomizer.clone(), seed));
                let work = Work::Analysing(Job::spawn(move |progress| {
                    analysis::analyze_any(&randomizer, progress)
                }));
                self.fallback = self.shown.replace(Run {
                    script,
                    conveyor,
                    analysis,
                    verdict: None,
                    exercise,
                    work,
                });
            }
        }
        let run = self.shown.as_mut()?;
        if run.conveyor.setup().seed != seed {
            run.conveyor = conveyor(run.conveyor.setup().with_seed(seed));
        }
        let is_running = !self.is_paused && self.fault.is_none();
        if run.conveyor.is_running() != is_running && !run.conveyor.stream().is_jumping() {
            run.conveyor.set_running(is_running);
        }
        run.conveyor.update(seconds);
        run.poll().unwrap_or_else(|fault| {
            self.fault.get_or_insert(fault);
            self.shown = self.fallback.take();
            None
        })
    }
}

fn conveyor(setup: Setup) -> Conveyor {
    let mut conveyor = Conveyor::new(setup, DEFAULT_PREVIEWS);
    conveyor.set_speed(Speed::Pieces(2));
    conveyor.jump(HEAD_START);
    conveyor
}
