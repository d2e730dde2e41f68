//! Sliders over whole numbers.

use std::ops::RangeInclusive;

use egui::emath::Numeric;
use egui::style::HandleShape;
use egui::{Align2, Rect, Sense, Slider, Ui, pos2, remap_clamp, vec2};

use super::{Cut, Pen, row};
use crate::ui::theme::Type;

/// A slider that fills `rect`, and gives its new value when it moves. `name` must be its own.
pub fn slider<N: Numeric>(
    ui: &mut Ui,
    rect: Rect,
    name: &str,
    value: N,
    range: RangeInclusive<N>,
) -> Option<N> {
    let rect = Rect::from_center_size(rect.center(), vec2(rect.width(), 18.0));
    let pen = Pen::new(ui);
    // egui's own slider does the pointer, the keys and the screen reader; only the look is ours.
    let mut unseen = row(ui, &format!("{name} slider"), rect);
    unseen.spacing_mut().slider_width = rect.width();
    unseen.spacing_mut().interact_size.y = rect.height();
    unseen.set_opacity(0.0);
    let mut moved = value;
    let stock = Slider::new(&mut moved, range.clone()).show_value(false).smart_aim(false);
    let response = unseen.add(stock.handle_shape(HandleShape::Circle)).accessible_name(name);

    let (colours, radius) = (pen.colours, rect.height() / 2.5);
    let ends = range.start().to_f64() as f32..=range.end().to_f64() as f32;
    let x = remap_clamp(moved.to_f64() as f32, ends, rect.left() + radius..=rect.right() - radius);
    let rail = rect.shrink2(vec2(1.0, 7.0));
    pen.fill(rail, 2.0, colours.outline);
    pen.fill(rail.with_max_x(x), 2.0, colours.accent);
    let knob = pos2(x, rect.center().y);
    if response.has_focus() || response.hovered() {
        pen.painter.circle_filled(knob, 10.5, colours.accent.gamma_multiply(0.45));
    }
    pen.painter.circle_filled(knob, 6.5, colours.text);
    if response.gained_focus() {
        response.scroll_to_me(None);
    }
    (moved != value).then_some(moved)
}

/// A slider under its name and its value in words, as wide as the layout.
pub fn labelled_slider<N: Numeric>(
    ui: &mut Ui,
    name: &str,
    shown: &str,
    value: N,
    range: RangeInclusive<N>,
) -> Option<N> {
    let (mut rect, _) = ui.allocate_exact_size(vec2(ui.available_width(), 35.0), Sense::hover());
    let (pen, words) = (Pen::new(ui), rect.cut_top(17.0));
    pen.text(words.left_center(), Align2::LEFT_CENTER, name, Type::Small, pen.colours.muted);
    pen.text(
        words.right_center(),
        Align2::RIGHT_CENTER,
        shown,
        Type::SmallStrong,
        pen.colours.text,
    );
    slider(ui, rect, name, value, range)
}

/// As [`labelled_slider`], stopping only at `notches`, which must rise.
pub fn notched_slider(
    ui: &mut Ui,
    name: &str,
    shown: &str,
    value: u64,
    notches: &[u64],
) -> Option<u64> {
    let notch = notches.partition_point(|&notch| notch < value);
    labelled_slider(ui, name, shown, notch, 0..=notches.len() - 1).map(|notch| notches[notch])
}
