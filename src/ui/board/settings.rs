//! The game's part of the settings: handling, and the keys.

use egui::{Align2, Sense, Ui, vec2};

use super::input::key_text;
use crate::app::Action;
use crate::app::conveyor::LONGEST_QUEUE;
use crate::app::play::keys::{self, CONTROLS, Keys, SLOTS};
use crate::app::play::{self, Options};
use crate::app::playground::{self, Playground};
use crate::game::TICKS_PER_SECOND;
use crate::ui::dialogs::section;
use crate::ui::theme::{CONTROL_HEIGHT, Look, Type};
use crate::ui::widgets::{
    Cut, button, chip_across, label, labelled_slider, notched_slider, prose, row, switch,
};

/// The last stands for a drop straight to the floor.
const SOFT_DROPS: [u64; 8] = [2, 5, 10, 15, 20, 30, 40, u64::MAX];

pub fn handling(ui: &mut Ui, playground: &Playground, actions: &mut Vec<Action>) {
    section(ui, "Game");
    let mut new = playground.play.options;
    let config = &mut new.config;
    let time = |ticks: u32| match ticks {
        0 => "at once".to_owned(),
        _ => format!("{} ms", (ticks * 1_000 + TICKS_PER_SECOND / 2) / TICKS_PER_SECOND),
    };
    let mut slide = |name, value: &mut u32, shown: &dyn Fn(u32) -> String, range| {
        *value = labelled_slider(ui, name, &shown(*value), *value, range).unwrap_or(*value);
    };
    slide(
        "Starting level",
        &mut config.starting_level,
        &|level| level.to_string(),
        Options::LEVELS,
    );
    slide("Auto-shift delay", &mut config.shift_delay_ticks, &time, Options::SHIFT_DELAYS);
    slide("Auto-shift repeat", &mut config.shift_repeat_ticks, &time, Options::SHIFT_REPEATS);
    let (factor, shown) = match config.soft_drop_factor {
        0 => (u64::MAX, "at once".to_owned()),
        factor => (factor.into(), format!("{factor} × gravity")),
    };
    if let Some(factor) = notched_slider(ui, "Soft-drop speed", &shown, factor, &SOFT_DROPS) {
        config.soft_drop_factor = factor.try_into().unwrap_or(0);
    }
    let previews = playground.conveyor.previews();
    let moved = labelled_slider(ui, "Previews", &previews.to_string(), previews, 0..=LONGEST_QUEUE);
    actions.extend(moved.map(|previews| playground::Action::SetPreviews(previews).into()));
    config.hold = switch(ui, "Allow hold", config.hold).unwrap_or(config.hold);
    new.has_ghost = switch(ui, "Show the ghost", new.has_ghost).unwrap_or(new.has_ghost);
    if new != playground.play.options {
        actions.push(play::Action::SetOptions(new).into());
    }
}

pub fn keys(ui: &mut Ui, keys: &Keys, actions: &mut Vec<Action>) {
    section(ui, "Keys");
    let colours = Look::of(ui).colours;
    let mut chosen = None;
    for entry in CONTROLS {
        let (mut line, _) =
            ui.allocate_exact_size(vec2(ui.available_width(), CONTROL_HEIGHT), Sense::hover());
        let slots = line.cut_right(184.0);
        label(ui, line, Align2::LEFT_CENTER, entry.meaning, Type::Body, colours.text);
        for slot in 0..SLOTS {
            let is_awaited = keys.awaited == Some((entry.control, slot));
            let text = match keys.of(entry.control).get(slot) {
                _ if is_awaited => "Press a key".to_owned(),
                Some(key) => key_text(keys, key),
                None => "–".to_owned(),
            };
            let name = format!("{}, key {}", entry.meaning, slot + 1);
            let mut place = row(ui, &name, slots.column(slot, SLOTS, 4.0));
            if chip_across(&mut place, &text, &format!("{name}: {text}"), is_awaited).clicked() {
                chosen = Some(keys::Action::Await((!is_awaited).then_some((entry.control, slot))));
            }
        }
    }
    let hint = "Click a key to change it; Backspace then clears it. Keys go by their place on the keyboard.";
    ui.vertical(|ui| prose(ui, hint, Type::Small, colours.muted));
    if button(ui, "Usual keys").clicked() {
        chosen = Some(keys::Action::Reset);
    }
    actions.extend(chosen.map(|action| play::Action::Keys(action).into()));
}
