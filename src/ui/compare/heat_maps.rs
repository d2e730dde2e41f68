//! A heat map for each randomizer: which piece follows which, or which lands where in the bag.

use egui::{Align2, Rect, Ui, vec2};

use super::Series;
use crate::analysis::Analysis;
use crate::app::answers::Answer;
use crate::piece::{PerPiece, Piece};
use crate::text::listed;
use crate::ui::capture;
use crate::ui::theme::Type;
use crate::ui::widgets::heat_map::{self, Columns, HeatMap};
use crate::ui::widgets::{Cut, Pen, card, header, label, paragraph};

const KEY_WIDTH: f32 = 270.0;

pub fn show(ui: &mut Ui, rect: Rect, columns: Columns, series: &[Series]) {
    let (pen, mut inside) = (Pen::new(ui), card(ui, rect));
    let (title, subtitle) = match columns {
        Columns::NextPiece => (
            "What follows what",
            "The chance, in per cent, that the row's piece is followed by the column's",
        ),
        Columns::Places => (
            "Piece by place in the bag",
            "The chance, in per cent, of each piece in each place. A fair shuffle is blank",
        ),
    };
    header(ui, &mut inside, title, subtitle, |ui| capture::button(ui, title, rect));
    let footer = inside.cut_bottom(20.0);
    heat_map::key(&pen, footer);

    let (left_out, series): (Vec<_>, Vec<_>) = series.iter().partition(|series| {
        let is_bagless = |analysis: &Analysis| analysis.by_place(Piece::I).is_empty();
        matches!(columns, Columns::Places) && series.answer.ready().is_some_and(is_bagless)
    });
    if series.is_empty() {
        let advice = "None of these has bags. Tick the 7-bag and the coin-flip sort to see a fair shuffle beside a bad one.";
        paragraph(ui, inside, Align2::CENTER_CENTER, advice, Type::Body, pen.colours.muted);
        return;
    }
    if !left_out.is_empty() {
        let names = listed(left_out.iter().map(|series| series.title()), "or");
        let room = footer.with_max_x(footer.right() - KEY_WIDTH);
        label(
            ui,
            room,
            Align2::LEFT_CENTER,
            &format!("No bags in {names}"),
            Type::Small,
            pen.colours.muted,
        );
    }
    let across = if series.len() <= 3 { series.len() } else { series.len().div_ceil(2) };
    let down = series.len().div_ceil(across);
    for (index, series) in series.iter().enumerate() {
        let room = inside.row(index / across, down, 8.0).column(index % across, across, 22.0);
        let mut room = Rect::from_center_size(
            room.center(),
            vec2(room.width(), room.height().min(room.width() + 20.0)),
        );
        label(
            ui,
            room.cut_top(22.0),
            Align2::LEFT_CENTER,
            &series.title(),
            Type::Strong,
            series.colour,
        );
        let say = |text: &str| {
            pen.outlined(room, 8.0, pen.colours.card, pen.colours.grid);
            paragraph(
                ui,
                room.shrink(14.0),
                Align2::CENTER_CENTER,
                text,
                Type::Small,
                pen.colours.muted,
            );
        };
        match &series.answer {
            Answer::Working(fraction) => pen.progress(room.center(), *fraction),
            Answer::Failed(fault) => say(&fault.to_string()),
            Answer::Ready(analysis) => {
                let rows = PerPiece::from_fn(|piece| match columns {
                    Columns::NextPiece => analysis.followers(piece).0.to_vec(),
                    Columns::Places => analysis.by_place(piece).to_vec(),
                });
                HeatMap { name: &format!("Heat map of {}", series.title()), rows, columns }
                    .show(ui, room);
            }
        }
    }
}
