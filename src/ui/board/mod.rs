//! The board's card, small beside the machine or large in the focus layout.

mod figures;
pub mod input;
mod overlay;
pub mod settings;
pub mod well;

use egui::{Align2, Rect, Ui, vec2};

use super::theme::{CONTROL_HEIGHT, RADIUS, Type};
use super::widgets::{Cut, Icon, Pen, card, chips, header, icon_button, label, row, summarise};
use crate::app::play::best::BestResults;
use crate::app::play::keys::Control;
use crate::app::play::{self, Options};
use crate::app::playground::{self, Playground};
use crate::app::{Action, App};
use crate::game::{Button, Config, Mode};
use crate::piece::{Piece, letters};
use well::Well;

/// The pieces that the Next box of the large board has room for.
const MOST_NEXT: usize = 6;

pub fn show_small(ui: &mut Ui, rect: Rect, app: &App, actions: &mut Vec<Action>) {
    let (playground, mut inside) = (&app.playground, card(ui, rect));
    heading(ui, &mut inside, "", playground, actions);
    let foot = inside.cut_bottom(64.0);
    inside.cut_bottom(8.0);
    figures::in_a_row(ui, inside.cut_bottom(39.0), playground);
    inside.cut_bottom(4.0);

    let mut boxes = inside.cut_top(57.0);
    hold(ui, boxes.cut_left(boxes.width() * 0.26), playground);
    boxes.cut_left(8.0);
    next(ui, boxes, playground, |room, place| (place < 3).then(|| room.column(place, 3, 0.0)));
    field(ui, inside, inside, app, actions);

    if playground.play.is_live() {
        keys_in_brief(ui, foot, playground);
    } else {
        modes(ui, foot, playground, actions);
    }
}

pub fn show_large(ui: &mut Ui, rect: Rect, app: &App, actions: &mut Vec<Action>) {
    let (playground, mut inside) = (&app.playground, card(ui, rect));
    heading(ui, &mut inside, &playground.setup().title(), playground, actions);
    inside.cut_bottom(6.0);
    let frame = Well::frame(inside);
    let (mut left, mut right) =
        (inside.with_max_x(frame.left() - 16.0), inside.with_min_x(frame.right() + 16.0));
    left.min.y = frame.top() - 17.0;
    right.min.y = left.top();
    let side = (frame.width() * 0.36).min(left.width());

    let foot = left.cut_bottom(112.0);
    let mut column = left.cut_right(side);
    hold(ui, column.cut_top(17.0 + side * 0.7), playground);
    column.cut_top(18.0);
    figures::in_a_column(ui, column.cut_top(4.0 * 54.0), playground);
    let keys = right.cut_bottom(8.0 * 20.0);
    right.cut_bottom(12.0);
    let count = usize::from(playground.conveyor.previews()).clamp(1, MOST_NEXT);
    let pitch = ((right.height() - 17.0) / MOST_NEXT as f32).min(side * 0.6);
    let boxes = right.cut_left(side).cut_top(17.0 + pitch * count as f32);
    next(ui, boxes, playground, |room, place| (place < count).then(|| room.row(place, count, 0.0)));
    keys_in_full(ui, keys.with_max_x(keys.right().min(keys.left() + 220.0)), playground);
    if !playground.play.is_live() {
        modes(ui, foot.with_min_x(foot.left().max(foot.right() - 250.0)), playground, actions);
    }
    field(ui, inside, frame, app, actions);
}

fn heading(
    ui: &mut Ui,
    inside: &mut Rect,
    subtitle: &str,
    playground: &Playground,
    actions: &mut Vec<Action>,
) {
    let (options, is_playing) = (playground.play.options, playground.play.round.is_some());
    header(ui, inside, "Board", subtitle, |ui| {
        match chips(ui, "Board", is_playing, [(false, "Watch"), (true, "Play")]) {
            Some(false) if is_playing => actions.push(playground::Action::Watch.into()),
            Some(true) => actions.push(playground::Action::Play.into()),
            _ => {}
        }
        let (icon, name) = if options.is_focused {
            (Icon::Shrink, "Small board")
        } else {
            (Icon::Grow, "Large board")
        };
        if icon_button(ui, icon, name).clicked() {
            let options = Options { is_focused: !options.is_focused, ..options };
            actions.push(play::Action::SetOptions(options).into());
        }
    });
}

/// The well in `room`, with whatever must be said over it kept within `overlay`.
fn field(ui: &mut Ui, room: Rect, overlay: Rect, app: &App, actions: &mut Vec<Action>) {
    let (conveyor, play) = (&app.playground.conveyor, &app.playground.play);
    match &play.round {
        None => well::watched(ui, room, &play.watcher, conveyor),
        Some(round) => {
            Well::of_round(round, play.options.has_ghost).show(ui, room);
            overlay::show(ui, overlay.with_min_y(Well::frame(room).top()), round, app, actions);
        }
    }
}

/// Paints a captioned hollow, and gives the room in it.
fn hollow(pen: &Pen, mut rect: Rect, caption: &str) -> Rect {
    pen.caption(rect.cut_top(17.0), caption);
    pen.outlined(rect, RADIUS, pen.colours.well, pen.colours.outline);
    rect
}

fn hold(ui: &Ui, rect: Rect, playground: &Playground) {
    let (pen, play) = (Pen::new(ui), &playground.play);
    let room = hollow(&pen, rect, "Hold");
    let game = play.round.as_ref().map(|round| &round.game);
    let held = game.and_then(crate::game::Game::held);
    summarise(ui, room, "Hold", || held.map_or("empty".to_owned(), |piece| piece.to_string()));
    match (game, held) {
        (Some(game), Some(piece)) => {
            pen.faded(if game.can_hold() { 1.0 } else { 0.35 }).piece(room.shrink(4.0), piece);
        }
        (Some(game), None) if game.config().hold => {}
        _ => {
            pen.text(room.center(), Align2::CENTER_CENTER, "off", Type::Tiny, pen.colours.muted);
        }
    }
}

fn next(ui: &Ui, rect: Rect, playground: &Playground, slot: impl Fn(Rect, usize) -> Option<Rect>) {
    let pen = Pen::new(ui);
    let room = hollow(&pen, rect, "Next");
    let upcoming = playground.conveyor.upcoming().into_iter().enumerate();
    let shown: Vec<(Rect, Piece)> = upcoming
        .map_while(|(place, piece)| Some((slot(room.shrink(2.0), place)?, piece)))
        .collect();
    summarise(ui, room, "Next", || letters(&shown.iter().map(|shown| shown.1).collect::<Vec<_>>()));
    for (slot, piece) in shown {
        pen.piece(slot.shrink(2.0), piece);
    }
}

/// The choice of mode, the best result in it, and how to start.
fn modes(ui: &mut Ui, mut rect: Rect, playground: &Playground, actions: &mut Vec<Action>) {
    let (play, colours) = (&playground.play, Pen::new(ui).colours);
    let (options, mode) = (play.options, play.options.config.mode);
    let mut choices = row(ui, "modes", rect.cut_top(CONTROL_HEIGHT));
    choices.spacing_mut().button_padding.x = 7.0;
    if let Some(mode) =
        chips(&mut choices, "Mode", mode, Mode::ALL.map(|mode| (mode, mode.title())))
    {
        let options = Options { config: Config { mode, ..options.config }, ..options };
        actions.push(play::Action::SetOptions(options).into());
    }
    rect.cut_top(4.0);
    let title = playground.setup().randomizer.title();
    let best = match BestResults::name_of(playground.setup()).map(|name| play.best.get(mode, name))
    {
        Some(Some(mark)) => format!("Best on {title}: {mark}"),
        Some(None) => format!("No best result on {title} yet"),
        None => "These pieces set no best result".to_owned(),
    };
    label(ui, rect.cut_top(17.0), Align2::LEFT_CENTER, &best, Type::Small, colours.muted);
    let invitation = match &play.round {
        Some(round) if round.recap().is_none() && round.game.config().mode != mode => {
            "That mode begins with the next game"
        }
        Some(round) if round.recap().is_none() => "Press Enter to go on",
        Some(_) => "Press Enter to play again",
        None => "Press Enter to play yourself",
    };
    label(
        ui,
        rect.cut_top(17.0),
        Align2::LEFT_CENTER,
        invitation,
        Type::SmallStrong,
        colours.accent,
    );
}

const SHOWN_KEYS: [(&str, &[Control]); 7] = [
    ("Move", &[Control::Button(Button::Left), Control::Button(Button::Right)]),
    ("Turn", &[Control::Button(Button::Anticlockwise), Control::Button(Button::Clockwise)]),
    ("Soft drop", &[Control::Button(Button::SoftDrop)]),
    ("Drop", &[Control::Button(Button::HardDrop)]),
    ("Hold", &[Control::Button(Button::Hold)]),
    ("Pause", &[Control::Pause]),
    ("Replay", &[Control::Replay]),
];

fn key_line(
    ui: &Ui,
    mut rect: Rect,
    playground: &Playground,
    (what, controls): (&str, &[Control]),
) {
    let pen = Pen::new(ui);
    let keys = &playground.play.keys;
    let names: Vec<String> =
        controls.iter().map(|&control| input::first_key(keys, control)).collect();
    summarise(ui, rect, &format!("{what} key"), || names.join(", "));
    pen.text(rect.left_center(), Align2::LEFT_CENTER, what, Type::Small, pen.colours.muted);
    for name in names.iter().rev() {
        let cap = rect.cut_right((pen.width_of(name, Type::Tiny) + 9.0).max(18.0));
        pen.fill(
            Rect::from_center_size(cap.center(), vec2(cap.width(), 17.0)),
            4.0,
            pen.colours.control,
        );
        pen.text(cap.center(), Align2::CENTER_CENTER, name, Type::Tiny, pen.colours.text);
        rect.cut_right(3.0);
    }
}

fn keys_in_brief(ui: &Ui, rect: Rect, playground: &Playground) {
    for (index, &keys) in SHOWN_KEYS[..6].iter().enumerate() {
        key_line(ui, rect.row(index / 2, 3, 0.0).column(index % 2, 2, 16.0), playground, keys);
    }
}

fn keys_in_full(ui: &Ui, rect: Rect, playground: &Playground) {
    for (index, keys) in SHOWN_KEYS.into_iter().enumerate() {
        key_line(ui, rect.row(index, SHOWN_KEYS.len(), 0.0), playground, keys);
    }
}
