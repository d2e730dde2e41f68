//! The Workshop: a script in an editor, beside what it deals.

mod document;
mod drafts;
mod editor;
mod results;
mod runner;
pub mod state;
mod syntax;
#[cfg(test)]
mod tests;
mod verdict;

use std::time::Duration;

use egui::{Button, Color32, Id, Sense, Ui, Vec2};

use super::{FrameTime, View};
use crate::script::HOW_TO_CHOOSE;
use crate::window::commands::Command;
use crate::window::host::FileKind;
use crate::window::shared::Shared;
use crate::window::theme::{Look, Type};
use crate::window::widgets::sidebar::{SIDEBAR_WIDTH, heading};
use crate::window::widgets::{
    Icon, Pen, at_right, card, foot, header, icon, left, link, list, progress, prose, right,
};
use document::{Document, Home};
use editor::Editor;
use state::{Action, Workshop};

const INTERFACE: &str = "Or write deal(state), and return a letter. You have PIECES, roll(n), shuffle(list), rollAvoiding(pieces, tries) and note(text).";

impl View for Workshop {
    fn update(&mut self, time: FrameTime, shared: &mut Shared) {
        self.advance(time, shared);
    }

    fn show(&mut self, ui: &mut Ui, shared: &mut Shared) {
        let mut actions = Vec::new();
        show(ui, self, shared, &mut actions);
        for action in actions {
            self.apply(action, shared);
        }
    }

    fn obey(&mut self, command: Command, shared: &mut Shared) -> bool {
        match command {
            Command::PauseOrRun => self.apply(Action::PauseOrRun, shared),
            Command::Save => self.apply(Action::Save, shared),
            Command::Open => shared.host.choose_file(FileKind::Script),
            _ => return false,
        }
        true
    }

    fn next_frame(&self) -> Option<Duration> {
        self.next_change()
    }
}

fn show(ui: &mut Ui, workshop: &Workshop, shared: &Shared, actions: &mut Vec<Action>) {
    left(ui, "scripts", SIDEBAR_WIDTH, |ui| documents(ui, workshop, shared, actions));
    // The editor keeps Tab for itself, so it must be the last that Tab reaches.
    let width = ui.available_width() * 0.485;
    right(ui, "results", width, |ui| results::show(ui, workshop, shared, actions));
    card(ui, |ui| script(ui, workshop, actions));
}

fn group(document: &Document) -> &'static str {
    match document.home {
        Home::Example(_) => "Examples",
        Home::Exercise(_) => "Exercises",
        Home::File(_) | Home::Loose(_) => "Yours",
    }
}

/// Where the wish is kept that a new document take the focus.
fn awaits_paste() -> Id {
    Id::unique("awaits a paste")
}

fn documents(ui: &mut Ui, workshop: &Workshop, shared: &Shared, actions: &mut Vec<Action>) {
    let colours = Look::of(ui).colours;
    foot(ui, "interface", |ui| {
        if ui.button("Paste your own code").clicked() {
            actions.push(Action::New);
            ui.data_mut(|data| data.insert_temp(awaits_paste(), true));
        }
        if ui.button("Open a file of code…").clicked() {
            shared.host.choose_file(FileKind::Script);
        }
        prose(ui, INTERFACE, Type::Small, colours.muted);
    });
    list(ui, |ui| {
        for (index, document) in workshop.documents.iter().enumerate() {
            if index == 0 || group(document) != group(&workshop.documents[index - 1]) {
                heading(ui, group(document));
            }
            let mut row = Button::selectable(index == workshop.current, &document.title);
            if document.exercise().is_some_and(|exercise| shared.progress.has_passed(exercise.id)) {
                row = row.right_text(icon(Icon::Tick, colours.good));
            } else if document.is_edited() {
                row = row.right_text(Type::Body.text("•").color(colours.accent));
            }
            if ui.add(row).accessible_name(&document.title).clicked() {
                actions.push(Action::Select(index));
            }
        }
    });
}

fn script(ui: &mut Ui, workshop: &Workshop, actions: &mut Vec<Action>) {
    let document = workshop.document();
    let state = if document.is_edited() { "edited; kept as a draft" } else { "" };
    header(ui, &document.title, state, |ui| {
        let (text, action) = match document.reverted {
            Some(_) => ("Undo revert", Action::UndoRevert),
            None => ("Revert", Action::Revert),
        };
        if (document.is_edited() || document.reverted.is_some()) && ui.button(text).clicked() {
            actions.push(action);
        }
        if matches!(document.home, Home::File(_))
            && ui.button("Save").on_hover_text(Command::Save.hint()).clicked()
        {
            actions.push(Action::Save);
        }
        if ui.button("Save as…").clicked() {
            actions.push(Action::SaveAs);
        }
    });
    let status = |ui: &mut Ui| ui.horizontal(|ui| status(ui, workshop, actions)).inner;
    let wish = Id::unique("go to the error");
    let goes_to_error = ui.data_mut(|data| data.remove_temp(wish)).unwrap_or(false);
    // The click would take the focus back from the editor, so that waits for the next frame.
    if foot(ui, "status", status) {
        ui.data_mut(|data| data.insert_temp(wish, true));
        ui.request_repaint();
    }
    let account = &workshop.runner.account;
    if account.taken.is_some() || !account.entries.is_empty() {
        foot(ui, "choices", |ui| verdict::choices(ui, account, actions));
    }
    let error_line =
        workshop.runner.fault.as_ref().and_then(|fault| fault.line).map(|line| line as usize);
    let goes_to_end = document.text == state::INVITATION
        && ui.data_mut(|data| data.remove_temp(awaits_paste())).unwrap_or(false);
    let editor = Editor {
        document: workshop.current,
        text: &document.text,
        error_line,
        goes_to_error,
        goes_to_end,
    };
    actions.extend(editor.show(ui).map(Action::Edit));
}

fn mark(ui: &mut Ui, icon: Icon, colour: Color32) {
    let (rect, _) = ui.allocate_exact_size(Vec2::splat(16.0), Sense::hover());
    Pen::new(ui).icon(rect.center(), icon, colour);
}

/// Says whether the user asked to go to the error.
fn status(ui: &mut Ui, workshop: &Workshop, actions: &mut Vec<Action>) -> bool {
    let colours = Look::of(ui).colours;
    let mut is_asked = false;
    let fault = workshop.runner.fault.as_ref();
    let run = workshop.runner.shown.as_ref().filter(|_| !workshop.is_result_old());
    let (words, colour) = if workshop.document().conflict.is_some() {
        at_right(ui, "conflict", |ui| {
            for (text, action) in [("Load it", Action::Revert), ("Keep mine", Action::KeepEdits)] {
                actions.extend(ui.button(text).clicked().then_some(action));
            }
        });
        mark(ui, Icon::Info, colours.flood);
        ("The file was edited elsewhere, and here too.".to_owned(), colours.flood)
    } else if workshop.document().text == state::INVITATION {
        ("Waiting for your code.".to_owned(), colours.muted)
    } else if let Some(rivals) = fault.and_then(|it| it.message.strip_suffix(HOW_TO_CHOOSE)) {
        mark(ui, Icon::Info, colours.accent);
        (format!("{rivals}click one above."), colours.text)
    } else if let Some(fault) = fault {
        mark(ui, Icon::Cross, colours.bad);
        if let Some(place) = fault.line.map(|line| format!("Line {line}")) {
            is_asked = link(ui, &place, &format!("Go to {place}"), Type::SmallStrong).clicked();
        }
        (fault.message.clone(), colours.bad)
    } else if let Some(run) = run.filter(|run| run.analysing.is_none()) {
        let (icon, colour, news) = match run.review.as_deref() {
            Some(it) if it.is_of_part() => {
                (Icon::Info, colours.flood, "Only a part of the rule runs")
            }
            Some(it) if !it.verdict.findings.is_empty() => {
                (Icon::Info, colours.flood, "It deals, but see the verdict")
            }
            _ if run.analysis.is_exact() => (Icon::Tick, colours.good, "It deals"),
            _ => (Icon::Info, colours.accent, "It deals"),
        };
        mark(ui, icon, colour);
        (format!("{news}. Its figures are {}.", run.analysis.method()), colours.text)
    } else {
        progress(ui, run.and_then(|run| run.analysing).unwrap_or(0.0));
        let words =
            if run.is_some() { "It deals. Working out its figures…" } else { "Running it…" };
        (words.to_owned(), colours.muted)
    };
    prose(ui, &words, Type::Small, colour);
    is_asked
}
