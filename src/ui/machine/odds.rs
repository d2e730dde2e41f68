//! The exact chance of each piece in the deal on show.

use egui::{Align2, Id, Rect, Ui, vec2};

use super::scene::CAPTION;
use crate::app::stage::Stage;
use crate::randomizer::rules::Bag;
use crate::randomizer::{Before, Machine};
use crate::text::percent;
use crate::ui::theme::Type;
use crate::ui::widgets::{Cut, Pen, summarise};

/// What the odds rest on that a player could not know.
fn secret(before: &Before) -> Option<&'static str> {
    match before {
        Before::Rule(Machine::Tgm3(..)) => Some("given the pool"),
        Before::Rule(
            Machine::SortBag(..)
            | Machine::Bag(Bag::Reserve | Bag::Pairs | Bag::Copies { extra: 1.., .. }, _),
        ) => Some("given what is in the bag"),
        Before::Script(_) => Some("given its state"),
        Before::Rule(_) | Before::Unknown => None,
    }
}

pub fn show(ui: &Ui, mut rect: Rect, stage: &Stage, is_hidden: bool) {
    let (pen, Some(odds)) = (Pen::new(ui), stage.odds()) else { return };
    let colours = pen.colours;
    let summary = || {
        let each: Vec<_> =
            odds.iter().map(|(piece, &chance)| format!("{piece} {}", percent(chance, 1))).collect();
        if is_hidden { "hidden".to_owned() } else { each.join(", ") }
    };
    summarise(ui, rect, "Odds", summary)
        .on_hover_text("The exact chance of each piece being the one that joins the queue in this deal, before its first roll, given all that the machine holds.");
    let style = if rect.width() < 154.0 { Type::Tiny } else { Type::Small };
    let corner = rect.cut_top(CAPTION).left_top();
    pen.text(corner, Align2::LEFT_TOP, "Odds of joining the queue", style, colours.muted);
    if let Some(secret) = secret(&stage.deal.before) {
        pen.text(
            rect.cut_bottom(15.0).right_center(),
            Align2::RIGHT_CENTER,
            secret,
            Type::Tiny,
            colours.muted,
        );
    }
    let rows = rect.cut_top(7.0 * 28.0);
    let longest = odds.0.into_iter().fold(0.4, f64::max);
    for (piece, &chance) in odds.iter() {
        let mut row = rows.row(piece.index(), 7, 0.0);
        pen.text(
            row.cut_left(18.0).left_center(),
            Align2::LEFT_CENTER,
            &piece.to_string(),
            Type::Strong,
            colours.text,
        );
        let figure = if is_hidden { "?".to_owned() } else { percent(chance, 1) };
        let ink = if chance > 0.0 || is_hidden { colours.text } else { colours.muted };
        pen.text(
            row.cut_right(48.0).right_center(),
            Align2::RIGHT_CENTER,
            &figure,
            Type::Small,
            ink,
        );

        let track = Rect::from_center_size(row.center(), vec2(row.width(), 11.0));
        let length = if is_hidden { 0.0 } else { (chance / longest) as f32 };
        let seconds = if pen.look.appearance.reduced_motion { 0.0 } else { 0.12 };
        let length = ui.ctx().animate_value_with_time(Id::unique(("odds", piece)), length, seconds);
        pen.fill(track, 4.0, colours.well);
        if length > 0.0 {
            pen.fill(
                track.with_max_x(track.left() + (length * track.width()).max(2.5)),
                4.0,
                pen.look.piece(piece),
            );
        }
    }
}
