//! The sequences running side by side, with one piece lit.

use egui::{Align2, Rect, Ui, Vec2, vec2};

use super::{Series, export};
use crate::app::{Action, App, compare};
use crate::piece::letters;
use crate::ui::commands::Command;
use crate::ui::theme::Type;
use crate::ui::widgets::{Cut, Pen, button, card, header, label, summarise};

pub fn show(ui: &mut Ui, rect: Rect, app: &App, series: &[Series], actions: &mut Vec<Action>) {
    let (compare, pen, mut inside) = (&app.compare, Pen::new(ui), card(ui, rect));
    let lit = compare.options.named_piece();
    header(ui, &mut inside, "Side by side", &format!("From the same seed, with {lit} lit"), |ui| {
        ui.spacing_mut().interact_size.x = 62.0;
        if button(ui, if compare.is_running { "Pause" } else { "Run" })
            .on_hover_text(Command::PauseOrRun.hint())
            .clicked()
        {
            actions.push(compare::Action::PauseOrRun.into());
        }
        actions.extend(export::buttons(ui, series, compare.options));
    });
    let names = inside.cut_left(108.0);
    let slide = if pen.look.appearance.reduced_motion { 0.0 } else { compare.slide };
    for (index, (entry, series)) in compare.entries.iter().zip(series).enumerate() {
        let (title, row) =
            (series.randomizer.title(), inside.row(index, compare.entries.len(), 2.0));
        label(
            ui,
            names.row(index, compare.entries.len(), 2.0),
            Align2::LEFT_CENTER,
            &title,
            Type::SmallStrong,
            series.colour,
        );
        if let Some(fault) = entry.stream.fault() {
            label(ui, row, Align2::LEFT_CENTER, &fault.to_string(), Type::Small, pen.colours.bad);
            continue;
        }
        let (pitch, dealt) = (row.height().min(17.0) + 1.5, entry.stream.dealt());
        let pieces = entry
            .stream
            .tape()
            .pieces(dealt.saturating_sub((row.width() / pitch) as u64 + 2)..dealt);
        summarise(ui, row, &format!("Pieces of {title}"), || letters(&pieces));
        let pen = pen.clipped(row);
        for (back, &piece) in pieces.iter().rev().enumerate() {
            let corner = row.right_top() - Vec2::X * (back as f32 + slide) * pitch;
            let tile = Rect::from_min_size(corner, vec2(pitch - 1.5, row.height()));
            if piece == lit { pen.tile(tile, piece) } else { pen.quiet_tile(tile, piece) }
        }
    }
}
