//! What is shown over the views: settings, shortcuts, saving a file, and notices.

use egui::{Align2, Area, Frame, Id, Key, Order, Sense, Ui, vec2};

use super::board;
use super::commands::TABLE;
use super::theme::{Look, Type};
use super::widgets::{
    Icon, button, chips, dialog, field, icon_button, label, primary_button, prose, switch,
};
use crate::app::file_prompt::{self, FilePrompt};
use crate::app::notices::Notices;
use crate::app::play::keys::{CONTROLS, Keys};
use crate::app::settings::{Appearance, Theme};
use crate::app::{Action, App, Dialog, playground};
use crate::text::listed;

pub fn show(ui: &mut Ui, app: &App, actions: &mut Vec<Action>) {
    let mut is_done = false;
    let mut close_button = |ui: &mut Ui| {
        ui.add_space(8.0);
        is_done = primary_button(ui, "Done").clicked();
    };
    let is_dismissed = match app.dialog {
        Some(Dialog::Settings) => dialog(ui, "Settings", 840.0, |ui| {
            settings(ui, app, actions);
            close_button(ui);
        }),
        Some(Dialog::Shortcuts) => dialog(ui, "Shortcuts", 1040.0, |ui| {
            shortcuts(ui, &app.playground.play.keys);
            close_button(ui);
        }),
        None => false,
    };
    if is_done || is_dismissed {
        actions.push(Action::SetDialog(None));
    }
    if let Some(prompt) = &app.prompt {
        actions.extend(ask_for_file(ui, prompt).into_iter().map(Action::AnswerPrompt));
    }
    if app.playground.pending.is_some() {
        actions.extend(end_the_game(ui).map(|is_yes| playground::Action::Confirm(is_yes).into()));
    }
    notices(ui, &app.notices, actions);
}

pub fn section(ui: &mut Ui, title: &str) {
    ui.add_space(4.0);
    prose(ui, title, Type::Strong, Look::of(ui).colours.accent);
}

fn settings(ui: &mut Ui, app: &App, actions: &mut Vec<Action>) {
    in_columns(ui, |[left, right]| {
        actions.extend(appearance(left, app.appearance).map(Action::SetAppearance));
        board::settings::handling(left, &app.playground, actions);
        board::settings::keys(right, &app.playground.play.keys, actions);
    });
    if let Some(path) = app.saved_path() {
        prose(ui, &format!("Kept in {}", path.display()), Type::Tiny, Look::of(ui).colours.muted);
    }
}

fn in_columns<const COUNT: usize>(ui: &mut Ui, add: impl FnOnce(&mut [Ui; COUNT])) {
    let spacing = std::mem::replace(&mut ui.spacing_mut().item_spacing.x, 30.0);
    ui.columns_const(|columns: &mut [Ui; COUNT]| {
        for column in &mut *columns {
            column.spacing_mut().item_spacing.x = spacing;
        }
        add(columns);
    });
    ui.spacing_mut().item_spacing.x = spacing;
}

fn appearance(ui: &mut Ui, now: Appearance) -> Option<Appearance> {
    let mut new = now;
    section(ui, "Appearance");
    ui.horizontal(|ui| {
        let themes =
            [(Theme::System, "Follow the system"), (Theme::Dark, "Dark"), (Theme::Light, "Light")];
        new.theme = chips(ui, "Theme", now.theme, themes).unwrap_or(now.theme);
    });
    // Buttons, as a slider would move under the pointer that drags it.
    ui.horizontal(|ui| {
        for (text, steps) in [("Zoom out", -1), ("Zoom in", 1)] {
            if ui.add_enabled_ui(now.zoomed(steps) != now, |ui| button(ui, text)).inner.clicked() {
                new = now.zoomed(steps);
            }
        }
        ui.label(format!("{}%", now.zoom_percent));
    });
    new.colour_blind = switch(ui, "Colour-blind palette, with letters", now.colour_blind)
        .unwrap_or(now.colour_blind);
    new.reduced_motion =
        switch(ui, "Reduced motion", now.reduced_motion).unwrap_or(now.reduced_motion);
    (new != now).then_some(new)
}

/// One line of the list of shortcuts.
fn shortcut(ui: &mut Ui, meaning: &str, keys: &str) {
    let colours = Look::of(ui).colours;
    let (rect, _) = ui.allocate_exact_size(vec2(ui.available_width(), 17.0), Sense::hover());
    label(ui, rect, Align2::LEFT_CENTER, meaning, Type::Body, colours.text);
    label(ui, rect, Align2::RIGHT_CENTER, keys, Type::SmallStrong, colours.muted);
}

fn shortcuts(ui: &mut Ui, keys: &Keys) {
    in_columns(ui, |columns: &mut [Ui; 3]| {
        for (index, entries) in TABLE.chunk_by(|a, b| a.group == b.group).enumerate() {
            let ui = &mut columns[index.min(1)];
            section(ui, entries[0].group);
            for entry in entries {
                shortcut(ui, entry.meaning, &entry.keys_text());
            }
        }
        shortcut(&mut columns[1], "Next control, and press it", "Tab, Space");
        section(&mut columns[0], "In a lesson");
        shortcut(&mut columns[0], "Choose an answer", "1 to 4");
        shortcut(&mut columns[0], "Guess a piece", "its letter");
        section(&mut columns[2], "Playing");
        for entry in CONTROLS {
            let each = keys.of(entry.control).iter().map(|key| board::input::key_text(keys, key));
            shortcut(&mut columns[2], entry.meaning, &listed(each, "or"));
        }
    });
}

fn ask_for_file(ui: &Ui, prompt: &FilePrompt) -> Vec<file_prompt::Action> {
    let mut chosen = Vec::new();
    let (title, verb) = match prompt.purpose.to_save() {
        None => ("Open a file", "Open"),
        Some(_) if prompt.would_replace() => ("Save as", "Replace"),
        Some(_) => ("Save as", "Save"),
    };
    let is_dismissed = dialog(ui, title, 520.0, |ui| {
        let mut path = prompt.path.clone();
        let response =
            field(ui, "File path", &mut path, "A folder and a file name", ui.available_width());
        if ui.memory(|memory| memory.focused().is_none()) && !response.lost_focus() {
            response.request_focus();
        }
        if let Some(problem) = &prompt.problem {
            prose(ui, problem, Type::Small, Look::of(ui).colours.bad);
        }
        ui.add_space(6.0);
        ui.horizontal(|ui| {
            let is_entered =
                response.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
            let clicks = [
                (response.changed(), file_prompt::Action::SetPath(path)),
                (primary_button(ui, verb).clicked() || is_entered, file_prompt::Action::Confirm),
                (
                    ui.add_enabled_ui(!prompt.is_choosing(), |ui| button(ui, "Browse…"))
                        .inner
                        .clicked(),
                    file_prompt::Action::Browse,
                ),
                (button(ui, "Cancel").clicked(), file_prompt::Action::Cancel),
            ];
            // The last of the typing and the Enter can come in one frame.
            chosen.extend(
                clicks.into_iter().filter_map(|(is_chosen, action)| is_chosen.then_some(action)),
            );
        });
    });
    chosen.extend(is_dismissed.then_some(file_prompt::Action::Cancel));
    chosen
}

fn end_the_game(ui: &Ui) -> Option<bool> {
    let mut answer = None;
    let is_dismissed = dialog(ui, "End this game?", 360.0, |ui| {
        ui.label("That change starts the pieces again, so the game in progress would end.");
        ui.add_space(8.0);
        ui.horizontal(|ui| {
            let (keeps, ends) = (
                primary_button(ui, "Keep playing").clicked(),
                button(ui, "End the game").clicked(),
            );
            answer = (keeps || ends).then_some(ends);
        });
    });
    answer.or(is_dismissed.then_some(false))
}

fn notices(ui: &Ui, notices: &Notices, actions: &mut Vec<Action>) {
    if notices.iter().next().is_none() {
        return;
    }
    let colours = Look::of(ui).colours;
    let area = Area::new(Id::unique("notices"))
        .order(Order::Tooltip)
        .anchor(Align2::CENTER_BOTTOM, vec2(0.0, -22.0));
    area.default_width(620.0).show(ui.ctx(), |ui| {
        for notice in notices.iter() {
            let outline = if notice.is_warning() { colours.bad } else { colours.accent };
            Frame::popup(ui.style()).stroke((1.0, outline)).show(ui, |ui| {
                ui.set_max_width(620.0);
                ui.horizontal(|ui| {
                    if icon_button(ui, Icon::Cross, "Dismiss").clicked() {
                        actions.push(Action::Dismiss(notice.text.clone()));
                    }
                    prose(ui, &notice.text, Type::Body, colours.text);
                });
            });
        }
    });
}
