//! The way through the lessons. They have a stream of their own, so none disturbs a game.

pub mod activity;
pub mod facts;
#[cfg(test)]
mod tests;
mod visit;

pub use visit::{Phase, Visit};

use std::collections::{BTreeMap, BTreeSet};

use super::playground::Transport;
use crate::chance::fresh_seed;
use crate::lesson::exercises::EXERCISES;
use crate::lesson::{LESSONS, Lesson, Step};
use crate::piece::Piece;

pub struct Lessons {
    pub progress: Progress,
    /// The step on show. With none, the lessons are listed.
    pub visit: Option<Visit>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Progress {
    /// The step that each lesson was left at, counted from 1.
    pub steps: BTreeMap<String, usize>,
    /// The lessons that were followed to their end, and the exercises that were passed.
    pub done: BTreeSet<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    /// Opens a lesson where it was left.
    Open(usize),
    Close,
    GoToStep(usize),
    /// Whatever comes next: running it, its answer, the next step or the next lesson.
    Advance,
    Back,
    Choose(usize),
    /// Runs the step again on a new seed.
    RunAgain,
    Guess(Piece),
    /// Picks a place in the two bags, to swap with the next one picked.
    Pick(usize),
    Transport(Transport),
}

impl Progress {
    pub fn pass(&mut self, exercise: &str) {
        self.done.insert(format!("exercise-{exercise}"));
    }

    pub fn has_passed(&self, exercise: &str) -> bool {
        self.done.contains(&format!("exercise-{exercise}"))
    }

    /// A lesson of exercises is done by passing them.
    pub fn is_done(&self, lesson: &Lesson) -> bool {
        let mut exercises = lesson.steps.iter().filter_map(Step::exercise).peekable();
        match exercises.peek() {
            Some(_) => exercises.all(|place| self.has_passed(EXERCISES[place].id)),
            None => self.done.contains(lesson.id),
        }
    }

    /// The place of the step to go on from.
    pub fn place_in(&self, lesson: &Lesson) -> usize {
        self.steps.get(lesson.id).map_or(0, |step| step.clamp(&1, &lesson.steps.len()) - 1)
    }

    /// The place of the first lesson that is not done.
    pub fn suggested(&self) -> Option<usize> {
        LESSONS.iter().position(|lesson| !self.is_done(lesson))
    }
}

impl Lessons {
    pub fn new(progress: Progress) -> Self {
        Self { progress, visit: None }
    }

    pub fn is_guessing(&self) -> bool {
        self.visit
            .as_ref()
            .is_some_and(|visit| matches!(visit.activity, activity::Activity::Guess(_)))
    }

    /// Steps deal from `seed`, so a class that shares one sees the same pieces.
    pub fn apply(&mut self, action: Action, seed: u64) {
        let open = |lesson: usize| Some((lesson, self.progress.place_in(&LESSONS[lesson])));
        let place = match (action, &mut self.visit) {
            (Action::Open(lesson), _) => open(lesson),
            (Action::Advance, None) => open(self.progress.suggested().unwrap_or(0)),
            (Action::Close, _) | (_, None) => None,
            (Action::GoToStep(step), Some(visit)) => Some((visit.lesson, step)),
            (Action::Back, Some(visit))
                if visit.phase != Phase::Predicting && visit.step().ask.is_some() =>
            {
                Some((visit.lesson, visit.place))
            }
            (Action::Back, Some(visit)) => {
                visit.place.checked_sub(1).map(|step| (visit.lesson, step))
            }
            (Action::Advance, Some(visit)) if visit.phase == Phase::Answered => {
                if visit.is_last() {
                    self.progress.done.insert(visit.lesson().id.to_owned());
                    self.progress.steps.insert(visit.lesson().id.to_owned(), 1);
                }
                (!visit.is_last()).then_some((visit.lesson, visit.place + 1))
            }
            (Action::RunAgain, Some(visit)) => return visit.run_again(fresh_seed()),
            (action, Some(visit)) => return visit.apply(action),
        };
        self.visit = place.map(|(lesson, step)| {
            self.progress.steps.insert(LESSONS[lesson].id.to_owned(), step + 1);
            Visit::new(lesson, step, seed)
        });
    }
}
