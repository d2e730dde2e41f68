//! The bar over every view: the name, the tabs, the seed and the ways into the dialogs.

use egui::{Align2, Id, Key, Rect, Role, Sense, Ui, WidgetInfo, vec2};

use super::SIDEBAR_WIDTH;
use super::commands::Command;
use super::theme::{GAP, RADIUS, Type};
use super::widgets::{
    Cut, Icon, Pen, button, chip, field, icon_button, label, row, row_at_right, terms,
};
use crate::app::settings::View;
use crate::app::{Action, App, playground};
use crate::piece::Piece;
use crate::randomizer::Game;

pub const HEIGHT: f32 = 44.0;

#[derive(Clone, Copy)]
enum Face {
    Text(&'static str),
    Icon(Icon),
}

pub fn show(ui: &mut Ui, mut rect: Rect, app: &App, actions: &mut Vec<Action>) {
    let pen = Pen::new(ui);
    pen.fill(rect, 0.0, pen.colours.card);
    rect = rect.shrink2(vec2(GAP, 0.0));
    if app.presentation.is_none() {
        let mut brand = rect.cut_left(SIDEBAR_WIDTH - 2.0);
        pen.shape(brand.cut_left(38.0).center(), 8.0, Piece::T);
        pen.text(
            brand.left_center(),
            Align2::LEFT_CENTER,
            "nextpiece",
            Type::Figure,
            pen.colours.text,
        );
    }
    let mut tabs = row(ui, "tabs", rect);
    for view in View::ALL {
        if tab(&mut tabs, view.title(), view == app.view) {
            actions.push(Action::Show(view));
        }
    }
    let spare = rect.width() - tabs.min_rect().width() - 430.0;
    row_at_right(ui, "top bar", &mut rect, |ui| {
        let mut commands = Vec::new();
        if let Some(presentation) = app.presentation {
            for (text, is_on, command) in [
                ("Hide queue", presentation.hides_queue, Command::HideQueue),
                ("Hide odds", presentation.hides_odds, Command::HideOdds),
            ] {
                commands.extend(
                    chip(ui, text, text, is_on)
                        .on_hover_text(command.hint())
                        .clicked()
                        .then_some(command),
                );
            }
        } else {
            actions.extend(seed(ui, app, spare));
            actions.extend(real_game(ui, app));
        }
        let buttons: &[_] = match app.presentation {
            Some(_) => &[(Command::StopPresenting, Face::Text("Stop presenting"))],
            None => &[
                (Command::NewSeed, Face::Text("New")),
                (Command::CopyCommandLine, Face::Icon(Icon::Copy)),
                (Command::Present, Face::Text("Present")),
                (Command::Settings, Face::Text("Settings")),
                (Command::Shortcuts, Face::Icon(Icon::Keys)),
            ],
        };
        for &(command, face) in buttons {
            let response = match face {
                Face::Text(text) => button(ui, text).on_hover_text(command.hint()),
                Face::Icon(icon) => icon_button(ui, icon, &command.hint()),
            };
            commands.extend(response.clicked().then_some(command));
        }
        actions.extend(commands.into_iter().filter_map(|command| command.action(app)));
    });
}

fn tab(ui: &mut Ui, title: &str, is_shown: bool) -> bool {
    let pen = Pen::new(ui);
    let (rect, response) = ui
        .allocate_exact_size(vec2(pen.width_of(title, Type::Body) + 20.0, HEIGHT), Sense::click());
    response.widget_info(|| WidgetInfo::selected(Role::Tab, true, is_shown, title));
    let ink = if is_shown || response.hovered() { pen.colours.text } else { pen.colours.muted };
    pen.text(rect.center(), Align2::CENTER_CENTER, title, Type::Body, ink);
    if is_shown {
        pen.fill(rect.shrink2(vec2(10.0, 0.0)).cut_bottom(3.0), 1.5, pen.colours.accent);
    }
    if response.has_focus() {
        pen.ring(rect.shrink2(vec2(0.0, 7.0)), RADIUS, pen.colours.text);
    }
    response.clicked()
}

/// The choice of a real game's own generator in place of the dice.
fn real_game(ui: &mut Ui, app: &App) -> Option<Action> {
    let setup = app.playground.setup();
    let (game, is_on) = (Game::dealing(&setup.randomizer), setup.game().is_some());
    let response =
        ui.add_enabled_ui(game.is_some(), |ui| chip(ui, "Real game", "Real game", is_on)).inner;
    let response =
        response.on_disabled_hover_text("No real game's generator is known for this randomizer.");
    let game = game?;
    let hint = format!(
        "Deal the very pieces that {} deals from this seed: {}.",
        game.title(),
        game.seed_form()
    );
    response
        .on_hover_text(hint)
        .clicked()
        .then(|| playground::Action::SetGame((!is_on).then_some(game)).into())
}

/// The seed, which takes effect on Enter or when the field is left.
fn seed(ui: &mut Ui, app: &App, most_width: f32) -> Option<Action> {
    let (rect, _) = ui.allocate_exact_size(vec2(32.0, 20.0), Sense::hover());
    label(ui, rect, Align2::LEFT_CENTER, "Seed", Type::Small, Pen::new(ui).colours.muted)
        .on_hover_text(terms::SEED);
    let (id, current) = (Id::unique("seed draft"), app.playground.setup().seed_text());
    let mut draft =
        ui.data_mut(|data| data.remove_temp::<String>(id)).unwrap_or_else(|| current.clone());
    let response = field(
        ui,
        "Seed",
        &mut draft,
        "",
        (current.len() as f32 * 9.0 + 18.0).min(most_width).max(84.0),
    );
    if response.has_focus() {
        ui.data_mut(|data| data.insert_temp(id, draft));
        return None;
    }
    let (is_entered, is_given_up) =
        ui.input(|input| (input.key_pressed(Key::Enter), input.key_pressed(Key::Escape)));
    if !response.lost_focus() || is_given_up || draft == current && !is_entered {
        return None;
    }
    Some(match app.playground.setup().parse_seed(&draft) {
        Ok(seed) => playground::Action::TypeSeed(seed).into(),
        Err(problem) => Action::Tell(problem),
    })
}
