//! Every preset, from the likeliest to those that could not have dealt the sequence.

use egui::{Align2, Rect, ScrollArea, Ui, vec2};

use crate::audit::{Candidate, Verdict};
use crate::randomizer::Randomizer;
use crate::text::thousands;
use crate::ui::theme::Type;
use crate::ui::widgets::{Pen, card, header, list_row, region};

/// How a candidate stands beside the likeliest, whose fit is `least` bits.
pub fn standing(candidate: &Candidate, least: f64) -> String {
    let about = if candidate.is_approximate { "≈ " } else { "" };
    match candidate.fit.as_ref().map(|bits| bits - least) {
        Ok(behind) if behind < 0.05 => format!("{about}likeliest"),
        Ok(behind) if behind < 100.0 => format!("{about}{behind:.1} bits behind"),
        Ok(behind) => format!("{about}{} bits behind", thousands(behind.round() as u64)),
        Err(impossible) => format!("fails at {}", thousands(impossible.index as u64 + 1)),
    }
}

pub fn least_bits(verdict: &Verdict) -> f64 {
    verdict.candidates.iter().find_map(Candidate::bits).unwrap_or(0.0)
}

/// Gives the candidate that was clicked.
pub fn show(
    ui: &mut Ui,
    rect: Rect,
    verdict: &Verdict,
    selected: Option<&Randomizer>,
) -> Option<Randomizer> {
    let mut inside = card(ui, rect);
    header(ui, &mut inside, "What could have dealt it", "", |_| {})
        .on_hover_text("Each bit behind halves the chance that the rule would deal exactly these pieces. Click a rule for its evidence.");
    let mut clicked = None;
    ScrollArea::vertical().show(&mut region(ui, "ranking", inside.expand2(vec2(6.0, 0.0))), |ui| {
        let pen = Pen::new(ui);
        ui.spacing_mut().item_spacing.y =
            (inside.height() / verdict.candidates.len() as f32 - 24.0).clamp(0.0, 8.0).floor();
        for candidate in &verdict.candidates {
            let (rule, standing) =
                (&candidate.randomizer, standing(candidate, least_bits(verdict)));
            let row = list_row(ui, &rule.title(), selected == Some(rule), None);
            let colour = match candidate.fit {
                Ok(_) if verdict.best.contains(rule) => pen.colours.good,
                Ok(_) => pen.colours.muted,
                Err(_) => pen.colours.bad,
            };
            pen.text(
                row.rect.right_center() - vec2(8.0, 0.0),
                Align2::RIGHT_CENTER,
                &standing,
                Type::Tiny,
                colour,
            );
            ui.ctx().accesskit_node_builder(row.id, |node| node.set_description(standing));
            if row.clicked() {
                clicked = Some(rule.clone());
            }
        }
    });
    clicked
}
