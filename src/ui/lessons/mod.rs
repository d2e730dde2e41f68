//! The lessons: their list, and each step's words beside the live things that they are about.

mod activities;
mod list;
mod panels;
mod words;

use egui::{Key, Rect, Ui};

use super::commands;
use super::theme::GAP;
use super::widgets::Cut;
use crate::app::lessons::facts::Known;
use crate::app::{Action, App, lessons};
use crate::piece::Piece;

/// The least that a machine needs.
const PANELS_WIDTH: f32 = 668.0;

pub fn show(ui: &mut Ui, mut rect: Rect, app: &App, actions: &mut Vec<Action>) {
    let Some(visit) = &app.lessons.visit else {
        return actions.extend(list::show(ui, rect, &app.lessons.progress).map(Action::from));
    };
    let known = Known { app, visit };
    words::show(ui, rect.cut_left((rect.width() - GAP - PANELS_WIDTH).min(430.0)), &known, actions);
    rect.cut_left(GAP);
    panels::show(ui, rect, &known, actions);
    if !ui.ctx().text_edit_focused() && !commands::is_asking(ui.ctx()) {
        actions.extend(typed(ui).into_iter().map(Action::from));
    }
}

/// A number chooses an answer, and a letter guesses a piece.
fn typed(ui: &Ui) -> Vec<lessons::Action> {
    let meaning = |event: &egui::Event| {
        let &egui::Event::Key { key, pressed: true, repeat: false, modifiers, .. } = event else {
            return None;
        };
        let choice = [Key::Num1, Key::Num2, Key::Num3, Key::Num4].iter().position(|&it| it == key);
        let piece = key.name().parse().ok().and_then(Piece::from_letter);
        let action = choice.map(lessons::Action::Choose).or(piece.map(lessons::Action::Guess));
        action.filter(|_| !modifiers.command)
    };
    ui.input(|input| input.events.iter().filter_map(meaning).collect())
}
