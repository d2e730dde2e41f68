//! The one table of shortcuts, which feeds the keys, the tooltips and the overlay that lists them.

use egui::{Context, Key, KeyboardShortcut, Modifiers};

use crate::app::file_prompt::Purpose;
use crate::app::playground::{self, Transport};
use crate::app::settings::View;
use crate::app::workshop::{self, document::Home};
use crate::app::{Action, App, Dialog, Presentation, compare, lessons};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Command {
    Play,
    PauseOrRun,
    Step,
    Back,
    Faster,
    Slower,
    Reset,
    NewSeed,
    NextRandomizer,
    PreviousRandomizer,
    CopyCommandLine,
    NextView,
    Open,
    Save,
    Present,
    StopPresenting,
    HideQueue,
    HideOdds,
    HideBoth,
    ZoomIn,
    ZoomOut,
    ZoomReset,
    Settings,
    Shortcuts,
}

pub struct Entry {
    pub command: Command,
    pub group: &'static str,
    pub meaning: &'static str,
    pub keys: &'static [KeyboardShortcut],
}

const fn plain(key: Key) -> KeyboardShortcut {
    KeyboardShortcut::new(Modifiers::NONE, key)
}

const fn with_command(key: Key) -> KeyboardShortcut {
    KeyboardShortcut::new(Modifiers::COMMAND, key)
}

macro_rules! table {
    ($($group:literal { $($command:ident $meaning:literal $keys:expr;)* })*) => {
        &[$($(Entry { command: Command::$command, group: $group, meaning: $meaning, keys: &$keys },)*)*]
    };
}

/// Page down, page up, the full stop, B and F5 are the keys that presentation clickers send.
pub const TABLE: &[Entry] = table! {
    "Watching" {
        Play "Play a game" [plain(Key::Enter)];
        PauseOrRun "Pause or run" [plain(Key::Space)];
        Step "Take one step, also in a lesson" [plain(Key::ArrowRight), plain(Key::PageDown)];
        Back "Go back one" [plain(Key::ArrowLeft), plain(Key::PageUp)];
        Faster "Faster" [plain(Key::Plus), plain(Key::Equals)];
        Slower "Slower" [plain(Key::Minus)];
        Reset "Start this seed again" [plain(Key::Home)];
        NewSeed "Take a new seed" [plain(Key::N)];
        NextRandomizer "Next randomizer" [plain(Key::ArrowDown)];
        PreviousRandomizer "Previous randomizer" [plain(Key::ArrowUp)];
        CopyCommandLine "Copy this set-up as a command" [with_command(Key::L)];
    }
    "Presenting" {
        Present "Present full screen, or stop" [plain(Key::F5), plain(Key::F11)];
        StopPresenting "Stop presenting" [plain(Key::Escape)];
        HideQueue "Hide or reveal the queue" [plain(Key::Q)];
        HideOdds "Hide or reveal the odds" [plain(Key::O)];
        HideBoth "Hide or reveal both" [plain(Key::B), plain(Key::Period)];
    }
    "Window" {
        NextView "Next view" [plain(Key::F6)];
        Open "Open a sequence or a script" [with_command(Key::O)];
        Save "Save the script" [with_command(Key::S)];
        ZoomIn "Zoom in" [with_command(Key::Plus), with_command(Key::Equals)];
        ZoomOut "Zoom out" [with_command(Key::Minus)];
        ZoomReset "Usual zoom" [with_command(Key::Num0)];
        Settings "Settings" [with_command(Key::Comma)];
        Shortcuts "List the shortcuts" [plain(Key::F1), plain(Key::Questionmark)];
    }
};

pub fn key_symbol(key: Key) -> &'static str {
    match key {
        Key::ArrowLeft => "←",
        Key::ArrowRight => "→",
        Key::ArrowUp => "↑",
        Key::ArrowDown => "↓",
        Key::ShiftLeft => "Shift",
        Key::ShiftRight => "Right Shift",
        Key::ControlLeft => "Ctrl",
        Key::ControlRight => "Right Ctrl",
        Key::AltLeft => "Alt",
        Key::AltRight => "Right Alt",
        key => key.symbol_or_name(),
    }
}

impl Entry {
    pub fn keys_text(&self) -> String {
        let name = |keys: &KeyboardShortcut| {
            let command = if cfg!(target_os = "macos") { "Cmd " } else { "Ctrl " };
            let key = keys.logical_key;
            format!("{}{}", if keys.modifiers.command { command } else { "" }, key_symbol(key))
        };
        self.keys.iter().map(name).collect::<Vec<_>>().join(" or ")
    }
}

impl Command {
    /// What it does and its keys, for a tooltip.
    pub fn hint(self) -> String {
        let entry = TABLE.iter().find(|entry| entry.command == self);
        entry.map(|entry| format!("{} ({})", entry.meaning, entry.keys_text())).unwrap_or_default()
    }

    /// In a lesson, the keys that step the machine step through the lesson.
    fn in_lesson(self, app: &App) -> Option<lessons::Action> {
        match self {
            Self::Step | Self::Play => Some(lessons::Action::Advance),
            Self::Back => Some(lessons::Action::Back),
            Self::PauseOrRun => Some(lessons::Action::Transport(Transport::PauseOrRun)),
            Self::StopPresenting if app.presentation.is_none() => Some(lessons::Action::Close),
            _ => None,
        }
    }

    /// What it comes to as things stand, if anything.
    pub fn action(self, app: &App) -> Option<Action> {
        let in_playground =
            |action: playground::Action| (app.view == View::Playground).then(|| action.into());
        let transport = |transport| in_playground(playground::Action::Transport(transport));
        let speed = app.playground.conveyor.speed();
        let present = |change: fn(Presentation) -> Presentation| {
            Some(Action::Present(Some(change(app.presentation?))))
        };
        match self {
            _ if app.view == View::Lessons
                && let Some(action) = self.in_lesson(app) =>
            {
                Some(action.into())
            }
            Self::Play => in_playground(playground::Action::Play),
            Self::PauseOrRun if app.view == View::Compare => {
                Some(compare::Action::PauseOrRun.into())
            }
            Self::PauseOrRun if app.view == View::Workshop => {
                Some(workshop::Action::PauseOrRun.into())
            }
            Self::PauseOrRun => transport(Transport::PauseOrRun),
            Self::Step => transport(Transport::Step),
            Self::Back => transport(Transport::Back),
            Self::Faster => transport(Transport::SetSpeed(speed.shifted(1))),
            Self::Slower => transport(Transport::SetSpeed(speed.shifted(-1))),
            Self::Reset => transport(Transport::Reset),
            Self::NewSeed => Some(playground::Action::NewSeed.into()),
            Self::NextRandomizer => {
                in_playground(playground::Action::Pick(app.playground.neighbour(1)))
            }
            Self::PreviousRandomizer => {
                in_playground(playground::Action::Pick(app.playground.neighbour(-1)))
            }
            Self::CopyCommandLine => Some(match app.playground.setup().command_line() {
                Ok(line) => Action::Copy(line),
                Err(reason) => Action::Tell(reason.to_owned()),
            }),
            Self::NextView => View::ALL
                .into_iter()
                .cycle()
                .skip_while(|&view| view != app.view)
                .nth(1)
                .map(Action::Show),
            Self::Open if app.view == View::Workshop => Some(Action::Prompt(Purpose::OpenScript)),
            Self::Open => Some(Action::Prompt(Purpose::OpenSequence)),
            Self::Save if app.view != View::Workshop => None,
            Self::Save if matches!(app.workshop.document().home, Home::File(_)) => {
                Some(workshop::Action::Save.into())
            }
            Self::Save => Some(Action::Prompt(app.workshop.save_as())),
            Self::Present => {
                Some(Action::Present(app.presentation.is_none().then(Presentation::default)))
            }
            Self::StopPresenting => app.presentation.map(|_| Action::Present(None)),
            Self::HideQueue => present(|now| Presentation { hides_queue: !now.hides_queue, ..now }),
            // There, O is a guess.
            Self::HideOdds if app.view == View::Lessons && app.lessons.is_guessing() => None,
            Self::HideOdds => present(|now| Presentation { hides_odds: !now.hides_odds, ..now }),
            Self::HideBoth => present(|now| {
                let hides = !(now.hides_queue || now.hides_odds);
                Presentation { hides_queue: hides, hides_odds: hides }
            }),
            Self::ZoomIn => Some(Action::SetAppearance(app.appearance.zoomed(1))),
            Self::ZoomOut => Some(Action::SetAppearance(app.appearance.zoomed(-1))),
            Self::ZoomReset => Some(Action::SetAppearance(crate::app::settings::Appearance {
                zoom_percent: 100,
                ..app.appearance
            })),
            Self::Settings => Some(Action::SetDialog(Some(Dialog::Settings))),
            Self::Shortcuts => Some(Action::SetDialog(Some(Dialog::Shortcuts))),
        }
    }
}

/// Whether a dialog or a pop-up is waiting for an answer.
pub fn is_asking(ctx: &Context) -> bool {
    ctx.memory(|memory| memory.top_modal_layer().is_some()) || egui::Popup::is_any_open(ctx)
}

/// The actions of the shortcuts pressed in this frame. Keys that a focused widget needs are left to it.
pub fn pressed(ctx: &Context, app: &App) -> Vec<Action> {
    let is_typing = ctx.text_edit_focused();
    let has_focus = ctx.memory(|memory| memory.focused().is_some());
    let is_asking = is_asking(ctx);
    let is_free = |keys: &KeyboardShortcut| match keys.logical_key {
        _ if keys.modifiers.command => true,
        _ if is_asking => false,
        Key::F1 | Key::F5 | Key::F6 | Key::F11 => true,
        // Also when a game is over, as its player is still pressing its keys.
        _ if app.playground.play.round.is_some() && app.view == View::Playground => false,
        Key::Space
        | Key::Enter
        | Key::ArrowLeft
        | Key::ArrowRight
        | Key::ArrowUp
        | Key::ArrowDown
        | Key::Escape => !has_focus,
        _ => !is_typing,
    };
    let mut actions = Vec::new();
    for entry in TABLE {
        for keys in entry.keys.iter().filter(|keys| is_free(keys)) {
            let is_down = ctx.input(|input| input.key_pressed(keys.logical_key));
            if let Some(action) = is_down.then(|| entry.command.action(app)).flatten()
                && ctx.input_mut(|input| input.consume_shortcut(keys))
            {
                actions.push(action);
            }
        }
    }
    actions
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_two_commands_share_a_key() {
        let keys: Vec<_> = TABLE.iter().flat_map(|entry| entry.keys).collect();
        assert!(keys.iter().enumerate().all(|(index, key)| !keys[..index].contains(key)));
    }
}
