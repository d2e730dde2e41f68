//! The window's state, the actions that change it, and its background work. Nothing here draws.

pub mod answers;
pub mod compare;
pub mod conveyor;
pub mod export;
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

use std::time::Duration;

use crate::cli::WindowArgs;
use crate::randomizer::{Randomizer, Spec};
use answers::{Analyses, GameChances};
use compare::{Compare, Page};
use export::Export;
use notices::Notices;
use playground::Playground;
use settings::{Appearance, View};
use setup::Setup;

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
    pub export: Option<Export>,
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
    /// Asks where to save these contents, under this suggested name.
    BeginExport(String, Vec<u8>),
    Export(export::Action),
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
            export: None,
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
                if let Err(problem) = self.compare.apply(action) {
                    self.notices.tell(problem);
                }
            }
            Action::BeginExport(name, contents) => self.export = Some(Export::new(&name, contents)),
            Action::Export(action) => self.apply_export(action),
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
        if view == View::Compare {
            self.compare.offer(&self.playground.setup().randomizer);
        }
        self.view = view;
    }

    fn apply_export(&mut self, action: export::Action) {
        let Some(export) = &mut self.export else { return };
        match action {
            export::Action::SetPath(path) => (export.path, export.problem) = (path, None),
            export::Action::Browse => export.browse(),
            export::Action::Save => {
                if let Some(path) = export.save() {
                    self.notices.tell(format!("Saved {}", path.display()));
                    self.export = None;
                }
            }
            export::Action::Cancel => self.export = None,
        }
    }

    /// Moves on by the `seconds` since the last frame. Only the view that shows does anything.
    /// Unless something `was_moving`, that time was spent asleep, and no animation has earned it.
    pub fn update(&mut self, seconds: f32, was_moving: bool) {
        self.notices.update(seconds);
        if self.export.as_mut().is_some_and(Export::poll) {
            self.apply_export(export::Action::Save);
        }
        let seconds = if was_moving { seconds.min(LONGEST_FRAME) } else { 0.0 };
        let (mut to_analyse, mut questions) = (Vec::new(), Vec::new());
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
            }
        }
        self.analyses.update(&to_analyse);
        self.game_chances.update(&questions);
    }

    /// How soon the window must be drawn again with no input. Never, if nothing moves.
    pub fn next_frame(&self) -> Option<Duration> {
        let (is_moving, is_busy) = match self.view {
            View::Playground => (self.playground.is_moving(), false),
            View::Compare => (self.compare.is_running, self.compare.is_busy()),
        };
        let is_busy = is_busy
            || self.analyses.is_busy()
            || self.game_chances.is_busy()
            || self.export.as_ref().is_some_and(Export::is_choosing);
        let wakes = [is_moving.then_some(Duration::ZERO), is_busy.then_some(POLL)];
        wakes.into_iter().chain([self.notices.next_change()]).flatten().min()
    }
}
