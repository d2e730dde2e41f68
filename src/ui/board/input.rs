//! From key events to the game's actions, before any widget can see them.

use egui::{Context, Event, FocusDirection, Key};

use crate::app::play::keys::{self, Control, Keys};
use crate::app::play::{self, Options};
use crate::app::playground::{self, Start};
use crate::app::settings::View;
use crate::app::{Action, App};
use crate::ui::commands;

/// A key's usual name, however it is spelt.
pub fn key_name(text: &str) -> Option<&'static str> {
    let text = if text.trim().eq_ignore_ascii_case("shift") { "ShiftLeft" } else { text.trim() };
    let in_any_case = || Key::ALL.iter().copied().find(|key| key.name().eq_ignore_ascii_case(text));
    Key::from_name(text).or_else(in_any_case).map(Key::name)
}

/// A key as it is shown: by what is printed on it, where that is known.
pub fn key_text(keys: &Keys, key: &str) -> String {
    let label = keys.label(key);
    Key::from_name(label).map_or(label, |key| commands::key_symbol(key)).to_owned()
}

pub fn first_key(keys: &Keys, control: Control) -> String {
    keys.of(control).first().map_or("none".to_owned(), |key| key_text(keys, key))
}

/// One key going down or up.
struct Stroke {
    place: Key,
    is_down: bool,
    is_repeat: bool,
    is_command: bool,
    /// What is printed on the key, if this event shows that.
    label: Option<Key>,
}

impl Stroke {
    fn of(event: &Event) -> Option<Self> {
        let &Event::Key { key, physical_key, pressed, repeat, modifiers } = event else {
            return None;
        };
        Some(Self {
            place: physical_key.unwrap_or(key),
            is_down: pressed,
            is_repeat: repeat,
            is_command: modifiers.command,
            label: modifiers.is_none().then_some(key),
        })
    }
}

/// Takes the game's keys out of this frame's input, and applies them one by one, as each may
/// change what the next key means.
pub fn take(ctx: &Context, app: &mut App) {
    let has_window =
        ctx.input(|input| input.focused && !input.events.contains(&Event::WindowFocused(false)));
    let is_elsewhere =
        app.view != View::Playground || commands::is_asking(ctx) || ctx.text_edit_focused();
    if app.playground.play.is_live() && (is_elsewhere || !has_window) {
        app.apply(play::Action::SetPaused(true).into());
    }
    let has_keys =
        |app: &App| app.playground.play.is_live() || app.playground.play.keys.awaited.is_some();
    let had_keys = has_keys(app);
    let is_on_widget = ctx.memory(|memory| memory.focused().is_some());
    let events = ctx.input_mut(|input| std::mem::take(&mut input.events));
    let mut is_taken = |event: &Event| {
        let Some(stroke) = Stroke::of(event) else { return false };
        let actions = if app.playground.play.keys.awaited.is_some() {
            Some(rebind(&stroke))
        } else if is_elsewhere {
            None
        } else {
            play(&stroke, app, is_on_widget)
        };
        let Some(actions) = actions else { return false };
        for action in learn_label(&stroke, app).into_iter().chain(actions) {
            app.apply(action);
        }
        true
    };
    let rest = events.into_iter().filter(|event| !is_taken(event)).collect();
    ctx.input_mut(|input| input.events = rest);
    if had_keys || has_keys(app) {
        ctx.memory_mut(|memory| {
            memory.move_focus(FocusDirection::None);
            if let Some(widget) = memory.focused().filter(|_| app.playground.play.is_live()) {
                memory.surrender_focus(widget);
            }
        });
    }
}

fn learn_label(stroke: &Stroke, app: &App) -> Option<Action> {
    let (key, label) = (stroke.place.name(), stroke.label?.name());
    (app.playground.play.keys.label(key) != label).then(|| {
        play::Action::Keys(keys::Action::Label { key: key.into(), label: label.into() }).into()
    })
}

fn rebind(stroke: &Stroke) -> Vec<Action> {
    let action = match stroke.place {
        _ if !stroke.is_down || stroke.is_repeat => return Vec::new(),
        Key::Escape => keys::Action::Await(None),
        Key::Backspace | Key::Delete => keys::Action::Bind(None),
        key => keys::Action::Bind(Some(key.name().to_owned())),
    };
    vec![play::Action::Keys(action).into()]
}

/// What a key does on the board. `None` leaves it to the rest of the window.
fn play(stroke: &Stroke, app: &App, is_on_widget: bool) -> Option<Vec<Action>> {
    let play = &app.playground.play;
    let (control, is_live) = (play.keys.control_of(stroke.place.name()), play.is_live());
    let round = play.round.as_ref();
    let is_over = round.is_some_and(|round| round.recap().is_some());
    let start = |start| playground::Action::Start(start).into();
    let action: Action = match (control, stroke.place) {
        // With Ctrl as a key of the game, the others must still work while it is down.
        (Some(Control::Button(button)), _) if is_live && stroke.is_down => {
            play::Action::Press(button).into()
        }
        (Some(Control::Button(button)), _) if is_live => play::Action::Release(button).into(),
        _ if stroke.is_command => return None,
        (_, Key::Enter | Key::Space | Key::Tab) if is_on_widget && !is_live => return None,
        (Some(Control::Focus), _) => play::Action::SetOptions(Options {
            is_focused: !play.options.is_focused,
            ..play.options
        })
        .into(),
        _ if round.is_none() => return None,
        (_, Key::Escape) if is_over => playground::Action::Watch.into(),
        (Some(Control::Pause), _) | (_, Key::Escape) => play::Action::SetPaused(is_live).into(),
        (Some(Control::Replay), _) => start(Start::SameSeed),
        (Some(Control::NewGame), _) => start(Start::NewSeed),
        (Some(Control::NextRandomizer), _) if is_over => start(Start::NextRandomizer),
        (_, Key::Enter) if !is_live => playground::Action::Play.into(),
        _ => return None,
    };
    let is_release =
        matches!(action, Action::Playground(playground::Action::Board(play::Action::Release(_))));
    Some(if is_release || stroke.is_down && !stroke.is_repeat { vec![action] } else { Vec::new() })
}
