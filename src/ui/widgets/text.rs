//! Text that a screen reader finds too.

use egui::text::{LayoutJob, TextWrapping};
use egui::{Align2, Color32, Id, Rect, Response, RichText, Role, Sense, Ui, WidgetInfo};

use super::Cut;
use crate::ui::theme::{Look, Type};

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

/// One line in `rect`. If it must be cut short, hovering shows it whole.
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

/// As many lines as fit in `rect`.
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

/// Wrapped text in a layout, as tall as it needs to be.
pub fn prose(ui: &mut Ui, text: &str, style: Type, colour: Color32) -> Response {
    let line_height = Some((style.font().size * 1.38).round());
    ui.add(
        egui::Label::new(
            RichText::new(text).font(style.font()).color(colour).line_height(line_height),
        )
        .wrap(),
    )
}

/// Names a painted area, and says in words what it shows.
pub fn summarise(ui: &Ui, rect: Rect, name: &str, summary: impl Fn() -> String) -> Response {
    let id = Id::unique((ui.layer_id().id, "picture", name, rect.min.x as i32, rect.min.y as i32));
    let response = ui.interact(rect, id, Sense::hover());
    response
        .widget_info(|| WidgetInfo::labeled(Role::Image, true, format!("{name}: {}", summary())));
    response
}

/// Captions over values in equal columns, each with its explanation on hover. Gives the room of each
/// value, so that an empty one can be filled with something else.
pub fn figures(ui: &Ui, rect: Rect, figures: &[(&str, String, &str)]) -> Vec<Rect> {
    let pen = super::Pen::new(ui);
    let colours = Look::of(ui).colours;
    // Columns follow the captions alone, so they stand still as the values change.
    let widths: Vec<f32> =
        figures.iter().map(|(caption, ..)| pen.width_of(caption, Type::Small).max(44.0)).collect();
    let spare = (rect.width() - widths.iter().sum::<f32>()) / figures.len() as f32;
    let mut rest = rect;
    let columns = figures.iter().zip(widths).map(|((caption, value, meaning), width)| {
        let mut column = rest.cut_left(width + spare);
        let whole = summarise(ui, column, caption, || value.clone());
        if !meaning.is_empty() {
            whole.on_hover_text(*meaning);
        }
        pen.caption(column.cut_top(17.0), caption);
        pen.text(column.left_center(), Align2::LEFT_CENTER, value, Type::Figure, colours.text);
        column
    });
    columns.collect()
}
