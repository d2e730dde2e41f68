//! The list of randomizers, which the playground picks from and Compare ticks.

use egui::{Align2, Rect, ScrollArea, Sense, Ui, vec2};

use super::theme::Type;
use super::widgets::{Pen, region};
use crate::randomizer::{PRESETS, Randomizer, Spec};

/// Calls `row` for each of `custom` and then each preset, under the headings of their groups.
pub fn list(
    ui: &mut Ui,
    name: &str,
    rect: Rect,
    custom: &[&Randomizer],
    mut row: impl FnMut(&mut Ui, &Randomizer),
) {
    ScrollArea::vertical().auto_shrink(false).show(&mut region(ui, name, rect), |ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        for presets in PRESETS.chunk_by(|a, b| a.group == b.group) {
            heading(ui, presets[0].group.title());
            for preset in presets {
                row(ui, &Spec::of(preset).into());
            }
        }
        if !custom.is_empty() {
            heading(ui, "Yours");
        }
        for randomizer in custom {
            row(ui, randomizer);
        }
    });
}

pub fn heading(ui: &mut Ui, text: &str) {
    let (rect, _) = ui.allocate_exact_size(vec2(ui.available_width(), 24.0), Sense::hover());
    let pen = Pen::new(ui);
    pen.text(
        rect.left_bottom() + vec2(4.0, -3.0),
        Align2::LEFT_BOTTOM,
        text,
        Type::Tiny,
        pen.colours.muted,
    );
}

/// The room for controls under the list: a line, a title, and a layout below them.
pub fn foot(ui: &mut Ui, title: &str, mut rect: Rect) -> Ui {
    use super::widgets::Cut;
    let pen = Pen::new(ui);
    rect = rect.shrink2(vec2(4.0, 0.0));
    pen.painter.hline(rect.x_range(), rect.cut_top(10.0).center().y, (1.0, pen.colours.outline));
    super::widgets::label(
        ui,
        rect.cut_top(26.0),
        Align2::LEFT_CENTER,
        title,
        Type::Strong,
        pen.colours.text,
    );
    region(ui, title, rect)
}

/// The height of [`foot`]'s line and title, and of each labelled slider in it.
pub const FOOT_HEIGHT: f32 = 36.0;
pub const SLIDER_HEIGHT: f32 = 41.0;
