//! The Workshop: a script in an editor, beside what it deals.

mod editor;
mod results;
mod syntax;

use egui::{Align2, Id, Rect, ScrollArea, Ui, vec2};

use super::SIDEBAR_WIDTH;
use super::commands::Command;
use super::sidebar::heading;
use super::theme::{CONTROL_HEIGHT, GAP, Type};
use super::widgets::{
    Cut, Icon, Pen, button, card, header, link, list_row, paragraph, region, row, row_at_right,
};
use crate::app::file_prompt::Purpose;
use crate::app::workshop::document::{Document, Home};
use crate::app::workshop::{self, Workshop};
use crate::app::{Action, App};
use editor::Editor;

const INTERFACE: &str = "Write deal(state), and return a letter. You have PIECES, roll(n), shuffle(list), rollAvoiding(pieces, tries) and note(text).";

pub fn show(ui: &mut Ui, mut rect: Rect, app: &App, actions: &mut Vec<Action>) {
    documents(ui, rect.cut_left(SIDEBAR_WIDTH), app, actions);
    rect.cut_left(GAP);
    script(ui, rect.cut_left((rect.width() - GAP) * 0.51), app, actions);
    rect.cut_left(GAP);
    results::show(ui, rect, app, actions);
}

fn group(document: &Document) -> &'static str {
    match document.home {
        Home::Example(_) => "Examples",
        Home::Exercise(_) => "Exercises",
        Home::File(_) | Home::Recovered(_) => "Yours",
    }
}

fn documents(ui: &mut Ui, mut rect: Rect, app: &App, actions: &mut Vec<Action>) {
    let (workshop, foot) =
        (&app.workshop, rect.cut_bottom(CONTROL_HEIGHT + 126.0).shrink2(vec2(4.0, 0.0)));
    ScrollArea::vertical().auto_shrink(false).show(&mut region(ui, "scripts", rect), |ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        for (index, document) in workshop.documents.iter().enumerate() {
            if index == 0 || group(document) != group(&workshop.documents[index - 1]) {
                heading(ui, group(document));
            }
            let (row, pen) =
                (list_row(ui, &document.title, index == workshop.current, None), Pen::new(ui));
            let mark = row.rect.right_center() - vec2(11.0, 0.0);
            if document.exercise().is_some_and(|exercise| app.has_passed(exercise)) {
                pen.icon(mark, Icon::Tick, pen.colours.good);
            } else if document.is_edited() {
                pen.painter.circle_filled(mark, 3.0, pen.colours.accent);
            }
            if row.clicked() {
                actions.push(workshop::Action::Select(index).into());
            }
        }
    });
    let (mut foot, colours) = (foot, Pen::new(ui).colours);
    if button(&mut row(ui, "open a script", foot.cut_top(CONTROL_HEIGHT)), "Open a .js file…")
        .clicked()
    {
        actions.push(Action::Prompt(Purpose::OpenScript));
    }
    paragraph(ui, foot, Align2::LEFT_BOTTOM, INTERFACE, Type::Small, colours.muted);
}

fn script(ui: &mut Ui, rect: Rect, app: &App, actions: &mut Vec<Action>) {
    let (workshop, mut inside) = (&app.workshop, card(ui, rect));
    let document = workshop.document();
    let state = if document.is_edited() { "edited; kept as a draft" } else { "" };
    header(ui, &mut inside, &document.title, state, |ui| {
        let (text, action) = match document.reverted {
            Some(_) => ("Undo revert", workshop::Action::UndoRevert),
            None => ("Revert", workshop::Action::Revert),
        };
        if (document.is_edited() || document.reverted.is_some()) && button(ui, text).clicked() {
            actions.push(action.into());
        }
        if matches!(document.home, Home::File(_))
            && button(ui, "Save").on_hover_text(Command::Save.hint()).clicked()
        {
            actions.push(workshop::Action::Save.into());
        }
        if button(ui, "Save as…").clicked() {
            actions.push(Action::Prompt(workshop.save_as()));
        }
    });
    let status = inside.cut_bottom(46.0);
    inside.cut_top(2.0);
    let error_line =
        workshop.bench.fault.as_ref().and_then(|fault| fault.line).map(|line| line as usize);
    let wish = Id::unique("go to the error");
    let goes_to_error = ui.data_mut(|data| data.remove_temp(wish)).unwrap_or(false);
    let editor =
        Editor { document: workshop.current, text: &document.text, error_line, goes_to_error };
    actions.extend(editor.show(ui, inside).map(|text| workshop::Action::Edit(text).into()));
    if self::status(ui, status, workshop, actions) {
        ui.data_mut(|data| data.insert_temp(wish, true));
        ui.ctx().request_repaint();
    }
}

/// Says whether the user asked to go to the error.
fn status(ui: &mut Ui, mut rect: Rect, workshop: &Workshop, actions: &mut Vec<Action>) -> bool {
    let pen = Pen::new(ui);
    rect.cut_top(6.0);
    let (colours, mark) = (pen.colours, rect.cut_left(22.0).left_center() + vec2(7.0, 0.0));
    let say = |ui: &Ui, rect, text: &str, colour| {
        paragraph(ui, rect, Align2::LEFT_CENTER, text, Type::Small, colour);
    };
    if workshop.document().conflict.is_some() {
        row_at_right(ui, "conflict", &mut rect, |ui| {
            for (text, action) in
                [("Load it", workshop::Action::Revert), ("Keep mine", workshop::Action::KeepEdits)]
            {
                actions.extend(button(ui, text).clicked().then(|| action.into()));
            }
        });
        pen.icon(mark, Icon::Info, colours.flood);
        say(ui, rect, "The file was edited elsewhere, and here too.", colours.flood);
        return false;
    }
    if let Some(fault) = &workshop.bench.fault {
        pen.icon(mark, Icon::Cross, colours.bad);
        let place = fault.line.map(|line| format!("Line {line}"));
        let is_asked = place.is_some_and(|place| {
            let room = rect
                .cut_left(pen.width_of(&place, Type::SmallStrong) + 10.0)
                .shrink2(vec2(0.0, 10.0));
            link(ui, room, &place, &format!("Go to {place}"), Type::SmallStrong).clicked()
        });
        say(ui, rect, &fault.message, colours.bad);
        return is_asked;
    }
    match workshop.bench.shown().filter(|_| !workshop.is_result_old()) {
        Some(run) if run.analysing().is_none() => {
            let (icon, colour) = if run.analysis.is_exact() {
                (Icon::Tick, colours.good)
            } else {
                (Icon::Info, colours.accent)
            };
            pen.icon(mark, icon, colour);
            say(
                ui,
                rect,
                &format!("It deals. Its figures are {}.", run.analysis.method()),
                colours.text,
            );
        }
        run => {
            pen.progress(mark, run.and_then(workshop::bench::Run::analysing).unwrap_or(0.0));
            say(
                ui,
                rect,
                if run.is_some() {
                    "It deals. Working out its figures…"
                } else {
                    "Running it…"
                },
                colours.muted,
            );
        }
    }
    false
}
