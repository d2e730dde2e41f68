//! Text that a screen reader finds too.

use egui::text::{LayoutJob, TextFormat, TextWrapping};
use egui::{Align2, Color32, FontId, Id, Label, Rect, Response, Role, Sense, Ui, Vec2, WidgetInfo};

use super::pen::Pen;
use crate::window::theme::{Look, Type};

fn place(ui: &Ui, rect: Rect, align: Align2, job: LayoutJob) -> Response {
    let galley = ui.painter().layout_job(job);
    let placed = align.align_size_within_rect(galley.size(), rect);
    let id = Id::unique((ui.layer_id().id, "text", rect.min.x as i32, rect.min.y as i32, align));
    let response = ui.interact(placed, id, Sense::hover());
    response.widget_info(|| WidgetInfo::labeled(Role::Label, true, galley.text()));
    let response = if galley.elided { response.on_hover_text(galley.text()) } else { response };
    ui.painter().galley(placed.min, galley, Color32::PLACEHOLDER);
    response
}

/// One line in a picture. If it must be cut short, hovering shows it whole.
pub fn label(
    ui: &Ui,
    rect: Rect,
    align: Align2,
    text: &str,
    style: Type,
    colour: Color32,
) -> Response {
    let mut job = LayoutJob::simple_singleline(text.to_owned(), style.font(), colour);
    job.wrap = TextWrapping::truncate_at_width(rect.width().max(1.0));
    place(ui, rect, align, job)
}

/// As many lines as fit in `rect`, in a picture.
pub fn paragraph(
    ui: &Ui,
    rect: Rect,
    align: Align2,
    text: &str,
    style: Type,
    colour: Color32,
) -> Response {
    let line_height = (style.font().size * 1.33).round();
    let mut job = LayoutJob::simple(text.to_owned(), style.font(), colour, rect.width().max(1.0));
    job.wrap.max_rows = ((rect.height() + 3.0) / line_height).max(1.0) as usize;
    for section in &mut job.sections {
        section.format.line_height = Some(line_height);
    }
    place(ui, rect, align, job)
}

/// Wrapped text in a layout, as tall as it needs to be. What stands between backticks is code.
pub fn prose(ui: &mut Ui, text: &str, style: Type, colour: Color32) -> Response {
    let size = style.font().size;
    let is_paired = text.matches('`').count().is_multiple_of(2);
    let fonts = [style.font(), FontId::monospace(size - 1.0)].into_iter().cycle();
    let mut job = LayoutJob::default();
    for (part, font) in text.split(|it| is_paired && it == '`').zip(fonts) {
        let line_height = Some((size * 1.38).round());
        job.append(part, 0.0, TextFormat { line_height, ..TextFormat::simple(font, colour) });
    }
    ui.add(Label::new(job).wrap())
}

/// Without the backticks around code, for where it is not set as [`prose`] sets it.
pub fn unmarked(text: &str) -> String {
    text.replace('`', "")
}

/// One line in a layout. If it must be cut short, hovering shows it whole.
pub fn line(ui: &mut Ui, text: &str, style: Type, colour: Color32) -> Response {
    ui.add(Label::new(style.text(text).color(colour)).truncate())
}

/// A small, quiet [`line`].
pub fn caption(ui: &mut Ui, text: &str) -> Response {
    line(ui, text, Type::Small, Look::of(ui).colours.muted)
}

/// Words in the middle of the room that is left.
pub fn message(ui: &mut Ui, text: &str, style: Type, colour: Color32) {
    ui.centered_and_justified(|ui| prose(ui, text, style, colour));
}

/// Names a painted area, and says in words what it shows.
pub fn summarise(ui: &Ui, rect: Rect, name: &str, summary: impl Fn() -> String) -> Response {
    picture(ui, rect, name, &summary)
}

/// Not generic, so that it is compiled once.
fn picture(ui: &Ui, rect: Rect, name: &str, summary: &dyn Fn() -> String) -> Response {
    let id = Id::unique((ui.layer_id().id, "picture", name, rect.min.x as i32, rect.min.y as i32));
    let response = ui.interact(rect, id, Sense::hover());
    response
        .widget_info(|| WidgetInfo::labeled(Role::Image, true, format!("{name}: {}", summary())));
    response
}

/// A caption, a value, and the explanation that shows on hover.
pub type Figure<'a> = (&'a str, String, &'a str);

/// Captions over values, in a row as wide as the layout.
pub fn figures(ui: &mut Ui, figures: &[Figure]) {
    figures_with(ui, figures, |_| {});
}

/// As [`figures`], with `fill` in the place of an empty value.
pub fn figures_with(ui: &mut Ui, figures: &[Figure], mut fill: impl FnMut(&mut Ui)) {
    let pen = Pen::new(ui);
    // Columns follow the captions alone, so they stand still as the values change.
    let least_width = |figure: &Figure| pen.width_of(figure.0, Type::Small).max(44.0);
    let spare = ui.available_width() - figures.iter().map(least_width).sum::<f32>();
    ui.horizontal_top(|ui| {
        ui.spacing_mut().item_spacing = Vec2::ZERO;
        ui.spacing_mut().interact_size.y = 22.0;
        for figure @ (name, value, meaning) in figures {
            let width = (least_width(figure) + spare / figures.len() as f32).floor().max(1.0);
            let column = ui.vertical(|ui| {
                ui.set_width(width);
                caption(ui, name);
                ui.horizontal(|ui| {
                    if value.is_empty() {
                        fill(ui);
                    } else {
                        line(ui, value, Type::Figure, pen.colours.text);
                    }
                });
            });
            if !value.is_empty() {
                let whole = summarise(ui, column.response.rect, name, || value.clone());
                if !meaning.is_empty() {
                    whole.on_hover_text(*meaning);
                }
            }
        }
    });
}

/// A heading inside a dialog.
pub fn section(ui: &mut Ui, title: &str) {
    ui.add_space(4.0);
    prose(ui, title, Type::Strong, Look::of(ui).colours.accent);
}
