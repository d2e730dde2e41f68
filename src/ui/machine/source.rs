//! Pieces from a recording or from a real game's own generator, which have no rolls to show.

use egui::{Align2, Rect, Ui, vec2};

use super::scene::Scene;
use crate::app::setup::Setup;
use crate::app::story::Beat;
use crate::text::thousands;
use crate::ui::theme::Type;
use crate::ui::widgets::{Cut, Slot, label, paragraph};

pub fn draw(ui: &Ui, scene: &Scene, rect: Rect, setup: &Setup, number: u64) -> Rect {
    let pen = &scene.pen;
    let mut rect = Rect::from_center_size(rect.center(), vec2(rect.width().min(420.0), 96.0));
    let slot = rect.cut_left(110.0);
    rect.cut_left(18.0);
    pen.slot(slot, Slot::Plain);
    pen.faded(scene.during(Beat::Roll, scene.beat.is_some().into())).named(slot, scene.deal.piece);
    let of = setup.length().map(|length| format!(" of {}", thousands(length))).unwrap_or_default();
    let place = format!("Piece {}{of}", thousands(number + 1));
    label(ui, rect.cut_top(30.0), Align2::LEFT_CENTER, &place, Type::Title, pen.colours.text);
    let words = format!(
        "{}. There are no rolls to show. The charts' curves are those of {}.",
        setup.title(),
        setup.randomizer.title()
    );
    paragraph(ui, rect, Align2::LEFT_TOP, &words, Type::Small, pen.colours.muted);
    slot
}
