//! The window's state, the actions that change it, and its background work. Nothing here draws.

pub mod answers;
pub mod audit;
pub mod compare;
pub mod conveyor;
pub mod file_prompt;
pub mod files;
pub mod job;
pub mod notices;
pub mod playground;
pub mod settings;
pub mod setup;
pub mod speed;
pub mod stage;
pub mod story;
pub mod stream;
mod tape;
#[cfg(test)]
mod tests;
pub mod workshop;

use std::path::PathBuf;
use std::time::Duration;

use crate::cli::WindowArgs;
use crate::lesson::exercises::Exercise;
use crate::randomizer::{Randomizer, Spec, script};
use answers::{Analyses, GameChances, Survivals};
use audit::Auditor;
use compare::{Compare, Page};
use file_prompt::{FilePrompt, Purpose};
use notices::Notices;
use playground::Playground;
use settings::{Appearance, View};
use setup::Setup;
use workshop::Workshop;

/// After a longer gap between frames, animations go on from where they were.
const LONGEST_FRAME: f32 = 0.1;
/// How often to look in on work in the background.
const POLL: Duration = Duration::from_millis(30);

pub struct App {
    pub view: View,
    pub appearance: Appearance,
    pub dialog: Option<Dialog>,
    pub presentation: Option<Presentation>,
    pub playground: Playground,
    pub compare: Compare,
    pub analyses: Analyses,
    pub game_chances: GameChances,
    pub survivals: Survivals,
    pub auditor: Auditor,
    pub workshop: Workshop,
    passed_exercises: Vec<&'static str>,
    pub prompt: Option<FilePrompt>,
    pub notices: Notices,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dialog {
    Settings,
    Shortcuts,
}

/// Full screen and large, with what a class should guess at kept from it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Presentation {
    pub hides_queue: bool,
    pub hides_odds: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Action {
    Show(View),
    SetDialog(Option<Dialog>),
    SetAppearance(Appearance),
    Present(Option<Presentation>),
    /// Those that load a set-up also show the playground.
    Playground(playground::Action),
    Compare(compare::Action),
    Audit(audit::Action),
    /// Also shows the Workshop.
    Workshop(workshop::Action),
    /// Asks for a file's path.
    Prompt(Purpose),
    AnswerPrompt(file_prompt::Action),
    /// Shows a file in the view that its kind belongs to.
    Open(PathBuf),
    /// Reports text that the window has put on the clipboard.
    Copy(String),
    Tell(String),
    Warn(String),
    Dismiss(String),
}

impl From<playground::Action> for Action {
    fn from(action: playground::Action) -> Self {
        Self::Playground(action)
    }
}

impl From<compare::Action> for Action {
    fn from(action: compare::Action) -> Self {
        Self::Compare(action)
    }
}

impl From<audit::Action> for Action {
    fn from(action: audit::Action) -> Self {
        Self::Audit(action)
    }
}

impl From<workshop::Action> for Action {
    fn from(action: workshop::Action) -> Self {
        Self::Workshop(action)
    }
}

impl App {
    pub fn new(args: WindowArgs) -> Result<Self, String> {
        let usual = args.game.map_or("7-bag", |game| game.presets()[0]);
        let randomizer = args.randomizer.unwrap_or_else(|| Spec::named(usual).into());
        args.game.map_or(Ok(()), |game| game.check(&randomizer))?;
        let setup = Setup::new(randomizer, 0).dealt_by(args.game);
        let typed_seed = args.seed.map(|text| setup.parse_seed(&text)).transpose()?;
        let setup =
            typed_seed.map_or_else(|| setup.with_fresh_seed(), |seed| setup.with_seed(seed));
        Ok(Self {
            view: View::default(),
            appearance: Appearance::default(),
            dialog: None,
            presentation: None,
            compare: Compare::new(setup.seed),
            playground: Playground::new(setup, typed_seed.is_some()),
            analyses: Analyses::default(),
            game_chances: GameChances::default(),
            survivals: Survivals::default(),
            auditor: Auditor::default(),
            workshop: Workshop::default(),
            passed_exercises: Vec::new(),
            prompt: None,
            notices: Notices::default(),
        })
    }

    pub fn apply(&mut self, action: Action) {
        match action {
            Action::Show(view) => self.show(view),
            Action::SetDialog(dialog) => self.dialog = dialog,
            Action::SetAppearance(appearance) => self.appearance = appearance,
            Action::Present(presentation) => self.presentation = presentation,
            Action::Playground(action) => {
                if matches!(
                    action,
                    playground::Action::Load(_) | playground::Action::ShowWorstCase(..)
                ) {
                    self.show(View::Playground);
                }
                self.playground.apply(action);
            }
            Action::Compare(action) => {
                self.show(View::Compare);
                if let Err(problem) = self.compare.apply(action) {
                    self.notices.tell(problem);
                }
            }
            Action::Audit(action) => self.auditor.apply(action),
            Action::Workshop(action) => {
                self.show(View::Workshop);
                self.workshop.apply(action, &mut self.notices);
            }
            Action::Prompt(purpose) => self.prompt = Some(FilePrompt::new(purpose)),
            Action::AnswerPrompt(action) => self.answer_prompt(action),
            Action::Open(path) => {
                let is_script = path.extension().is_some_and(script::is_extension);
                self.use_file(
                    &if is_script { Purpose::OpenScript } else { Purpose::OpenSequence },
                    path,
                );
            }
            Action::Copy(text) => self.notices.tell(format!("Copied: {text}")),
            Action::Tell(text) => self.notices.tell(text),
            Action::Warn(text) => self.notices.warn(text),
            Action::Dismiss(text) => self.notices.dismiss(&text),
        }
    }

    fn show(&mut self, view: View) {
        if view != View::Playground {
            self.playground.conveyor.stop_jumping();
        }
        if view == View::Compare && self.view != view {
            self.compare.offer(&self.playground.setup().randomizer);
        }
        self.view = view;
    }

    fn answer_prompt(&mut self, action: file_prompt::Action) {
        let Some(prompt) = &mut self.prompt else { return };
        match action {
            file_prompt::Action::SetPath(path) => (prompt.path, prompt.problem) = (path, None),
            file_prompt::Action::Browse => prompt.browse(),
            file_prompt::Action::Cancel => self.prompt = None,
            file_prompt::Action::Confirm => {
                let Some(path) = prompt.confirm() else { return };
                if let Some(prompt) = self.prompt.take() {
                    self.use_file(&prompt.purpose, path);
                }
            }
        }
    }

    /// Opens a file, or goes on from having saved one.
    fn use_file(&mut self, purpose: &Purpose, path: PathBuf) {
        if purpose.to_save().is_some() {
            self.notices.tell(format!("Saved {}", path.display()));
        }
        match purpose {
            Purpose::OpenSequence => {
                self.show(View::Audit);
                self.auditor.apply(audit::Action::Load(audit::Input::File(path)));
            }
            Purpose::OpenScript => {
                self.show(View::Workshop);
                self.workshop.open(&path, &mut self.notices);
            }
            Purpose::SaveScript { .. } => self.workshop.saved_as(&path),
            Purpose::Export { .. } => {}
        }
    }

    pub fn has_passed(&self, exercise: &Exercise) -> bool {
        self.passed_exercises.contains(&exercise.id)
    }

    /// Moves on by the `seconds` since the last frame. Only the view that shows does anything.
    /// Unless something `was_moving`, that time was spent asleep, and no animation has earned it.
    pub fn update(&mut self, seconds: f32, was_moving: bool) {
        self.notices.update(seconds);
        if self.prompt.as_mut().is_some_and(FilePrompt::poll) {
            self.answer_prompt(file_prompt::Action::Confirm);
        }
        let elapsed = Duration::try_from_secs_f32(seconds).unwrap_or_default();
        let seconds = if was_moving { seconds.min(LONGEST_FRAME) } else { 0.0 };
        let (mut to_analyse, mut questions) = (Vec::new(), Vec::new());
        let mut trials = Vec::new();
        match self.view {
            View::Playground => {
                self.playground.update(seconds);
                to_analyse.push(self.playground.setup().randomizer.clone());
            }
            View::Compare => {
                self.compare.update(seconds, self.playground.setup().seed);
                to_analyse.extend(self.compare.randomizers().cloned());
                questions.extend(to_analyse.iter().map(|rule| self.compare.options.question(rule)));
                if matches!(self.compare.options.page, Page::Curve(_)) {
                    // The other presets are the landmarks on the map.
                    to_analyse.extend(Spec::presets().map(Randomizer::from));
                }
                if self.compare.options.page == Page::Survival && self.compare.options.runs_trials {
                    trials
                        .extend(to_analyse.iter().map(|rule| self.compare.survival_question(rule)));
                }
            }
            View::Workshop => {
                let seed = self.playground.setup().seed;
                let passed = self.workshop.update(elapsed, seconds, seed, &mut self.notices);
                self.passed_exercises.extend(passed.map(|exercise| exercise.id));
            }
            View::Audit => {
                self.auditor.update(elapsed);
                let reference = self.auditor.report().map(|report| &report.audit.verdict.reference);
                to_analyse.extend(self.auditor.selected.as_ref().or(reference).cloned());
            }
        }
        self.analyses.update(&to_analyse);
        self.game_chances.update(&questions);
        self.survivals.update(&trials);
    }

    /// How soon the window must be drawn again with no input. Never, if nothing moves.
    pub fn next_frame(&self) -> Option<Duration> {
        let (is_moving, is_busy) = match self.view {
            View::Playground => (self.playground.is_moving(), false),
            View::Compare => (self.compare.is_running, self.compare.is_busy()),
            View::Audit => (false, self.auditor.is_busy()),
            View::Workshop => (self.workshop.bench.is_moving(), self.workshop.is_busy()),
        };
        let is_busy = is_busy
            || self.analyses.is_busy()
            || self.game_chances.is_busy()
            || self.survivals.is_busy()
            || self.prompt.as_ref().is_some_and(FilePrompt::is_choosing);
        let wakes = [is_moving.then_some(Duration::ZERO), is_busy.then_some(POLL)];
        let watch = self.workshop.next_watch().filter(|_| self.view == View::Workshop);
        wakes.into_iter().chain([self.notices.next_change(), watch]).flatten().min()
    }
}
