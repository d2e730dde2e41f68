//! The playground: machine, queue, charts and board on one screen.

pub mod charts;
mod choices;

use egui::{Rect, Ui, vec2};

use super::machine::{self, transport};
use super::queue::{self, Queue};
use super::theme::{CONTROL_HEIGHT, GAP, Look, PADDING, Type};
use super::widgets::{Cut, Icon, Pen, button, card, header, icon_button, prose};
use super::{SIDEBAR_WIDTH, board};
use crate::app::conveyor::Conveyor;
use crate::app::playground::{self, Playground};
use crate::app::setup::Origin;
use crate::app::{Action, App};
use crate::randomizer::Spec;
use crate::text::thousands;

pub fn show(ui: &mut Ui, mut rect: Rect, app: &App, actions: &mut Vec<Action>) {
    let (playground, conveyor) = (&app.playground, &app.playground.conveyor);
    let hidden = app.presentation.unwrap_or_default();
    let play = &playground.play;
    if play.options.is_focused || app.presentation.is_some() && play.round.is_some() {
        return show_focused(ui, rect, app, actions);
    }
    let mut chosen = Vec::new();
    if app.presentation.is_none() {
        choices::show(ui, rect.cut_left(SIDEBAR_WIDTH), playground, &mut chosen);
        rect.cut_left(GAP);
        let board = rect.cut_right((rect.height() * 0.375).min(rect.width() * 0.28));
        rect.cut_right(GAP);
        board::show_small(ui, board, app, actions);
    }

    let machine_card = rect.cut_top((rect.height() * 0.37).max(232.0));
    rect.cut_top(GAP);
    let has_figures = app.presentation.is_none();
    let queue_rect =
        rect.cut_top(if has_figures { (rect.height() * 0.36).clamp(150.0, 176.0) } else { 118.0 });
    rect.cut_top(GAP);

    let exit = show_machine(ui, machine_card, conveyor, hidden.hides_odds, &mut chosen);
    let mut inside = queue_card(ui, queue_rect, conveyor);
    if has_figures {
        queue::piece_figures(ui, inside.cut_bottom(32.0), conveyor);
        divide(ui, &mut inside, 7.0);
    }

    let floods = rect.cut_right((rect.width() - GAP) * 0.41);
    rect.cut_right(GAP);
    show_charts(ui, [rect, floods], app, actions);
    // Last, so that a piece on its way from the machine flies over everything.
    Queue { conveyor, charts: playground.charts, is_hidden: hidden.hides_queue, exit }
        .show(ui, inside);
    actions.extend(chosen.into_iter().map(Action::from));
}

/// Paints the queue's card and heading, and gives the room for its pieces.
pub fn queue_card(ui: &mut Ui, rect: Rect, conveyor: &Conveyor) -> Rect {
    let mut inside = card(ui, rect);
    let dealt = format!("{} dealt", thousands(conveyor.stream().dealt()));
    let order = if conveyor.setup().randomizer.spec().and_then(Spec::bag_length).is_some() {
        "Played on the left, newest on the right; dashes part the bags"
    } else {
        "Played on the left, newest on the right"
    };
    let pen = Pen::new(ui);
    pen.text(
        inside.right_top() + vec2(0.0, CONTROL_HEIGHT / 2.0),
        egui::Align2::RIGHT_CENTER,
        order,
        Type::Tiny,
        pen.colours.muted,
    );
    header(ui, &mut inside, "Queue", &dealt, |_| {});
    inside.min.y -= 5.0;
    inside
}

/// The board with most of the window, and the charts beside it.
fn show_focused(ui: &mut Ui, mut rect: Rect, app: &App, actions: &mut Vec<Action>) {
    let charts = rect.cut_right((rect.width() * 0.3).max(392.0));
    rect.cut_right(GAP);
    board::show_large(ui, rect, app, actions);
    show_charts(ui, [0, 1].map(|row| charts.row(row, 2, GAP)), app, actions);
}

fn show_charts(ui: &mut Ui, rects: [Rect; 2], app: &App, actions: &mut Vec<Action>) {
    let Playground { conveyor, charts, .. } = &app.playground;
    let analysis = app.analyses.get(&conveyor.setup().randomizer);
    for (rect, chart) in rects.into_iter().zip([charts.droughts, charts.floods]) {
        let has_figures = app.presentation.is_none();
        let card = charts::ChartCard { conveyor, chart, analysis: &analysis, has_figures };
        actions.extend(card.show(ui, rect).map(Action::from));
    }
}

/// Cuts a line across the card off the bottom of its `inside`.
pub fn divide(ui: &Ui, inside: &mut Rect, height: f32) {
    let pen = Pen::new(ui);
    let y = inside.cut_bottom(height).center().y;
    pen.painter.hline(inside.x_range().expand(PADDING), y, (1.0, pen.colours.outline));
}

/// The machine on its card, over its controls. Gives the place that a dealt piece leaves from.
pub fn show_machine(
    ui: &mut Ui,
    rect: Rect,
    conveyor: &Conveyor,
    hides_odds: bool,
    chosen: &mut Vec<playground::Action>,
) -> Option<Rect> {
    let (setup, mut inside) = (conveyor.setup(), card(ui, rect));
    header(ui, &mut inside, &setup.title(), &setup.summary(), |ui| {
        if matches!(setup.origin, Origin::Recording { .. }) {
            if button(ui, "Back to the dice").clicked() {
                chosen.push(playground::Action::Pick(setup.randomizer.clone()));
            }
        } else if let Some(preset) = setup.randomizer.spec().and_then(Spec::preset) {
            let about = icon_button(ui, Icon::Info, "Where it comes from");
            egui::Popup::from_toggle_button_response(&about)
                .width(320.0)
                .accessible_name("Origin")
                .show(|ui| {
                    prose(ui, preset.origin, Type::Body, Look::of(ui).colours.text);
                });
        }
    });
    let controls = inside.cut_bottom(CONTROL_HEIGHT);
    divide(ui, &mut inside, 16.0);
    chosen.extend(transport::show(ui, controls, conveyor).map(playground::Action::Transport));
    machine::show(ui, inside, conveyor, hides_odds)
}
