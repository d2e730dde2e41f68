//! The lessons as cards, each with how far it has been taken.

use egui::{Align2, CursorIcon, Id, Rect, Role, Sense, Ui, Vec2, WidgetInfo, vec2};

use crate::app::lessons::{Action, Progress};
use crate::lesson::{LESSONS, Lesson};
use crate::piece::Piece;
use crate::text::counted;
use crate::ui::theme::{GAP, Type};
use crate::ui::widgets::{Cut, Icon, Pen, label, paragraph};

const ACROSS: usize = 4;

pub fn show(ui: &Ui, rect: Rect, progress: &Progress) -> Option<Action> {
    let colours = Pen::new(ui).colours;
    let mut rect =
        Rect::from_center_size(rect.center(), rect.size().min(vec2(1180.0, 660.0))).shrink(14.0);
    label(
        ui,
        rect.cut_top(36.0),
        Align2::LEFT_CENTER,
        "Why do the pieces feel unfair?",
        Type::Heading,
        colours.text,
    );
    let words = "In each step you make a prediction, run the real randomizer, and see why it came out so. Take the lessons in order, or begin anywhere.";
    paragraph(ui, rect.cut_top(36.0), Align2::LEFT_TOP, words, Type::Body, colours.muted);
    let (down, mut opened) = (LESSONS.len().div_ceil(ACROSS), None);
    for (index, lesson) in LESSONS.iter().enumerate() {
        let place =
            rect.row(index / ACROSS, down, GAP + 4.0).column(index % ACROSS, ACROSS, GAP + 4.0);
        if lesson_card(ui, place, index, lesson, progress) {
            opened = Some(Action::Open(index));
        }
    }
    opened
}

fn lesson_card(ui: &Ui, rect: Rect, index: usize, lesson: &Lesson, progress: &Progress) -> bool {
    let pen = Pen::new(ui);
    let (colours, is_next) = (pen.colours, progress.suggested() == Some(index));
    let name = format!("Lesson {}: {}", index + 1, lesson.title);
    let response = ui.interact(rect, Id::unique(&name), Sense::click());
    response.widget_info(|| WidgetInfo::labeled(Role::Button, true, &name));
    let fill = if response.contains_pointer() { colours.control } else { colours.card };
    pen.outlined(rect, 11.0, fill, if is_next { colours.accent } else { colours.outline });
    if response.has_focus() {
        pen.ring(rect.expand(3.0), 13.0, colours.text);
    }

    let mut inside = rect.shrink(16.0);
    let mut top = inside.cut_top(34.0);
    pen.piece(top.cut_right(56.0), Piece::ALL[index % Piece::ALL.len()]);
    pen.text(
        top.left_center(),
        Align2::LEFT_CENTER,
        &(index + 1).to_string(),
        Type::Heading,
        colours.accent,
    );
    inside.cut_top(8.0);
    let mut foot = inside.cut_bottom(20.0);
    let title = paragraph(ui, inside, Align2::LEFT_TOP, &lesson.title, Type::Figure, colours.text);
    inside.cut_top(title.rect.height() + 6.0);
    let mut steps = inside.cut_bottom(4.0 * 18.0 + 6.0);
    paragraph(ui, inside, Align2::LEFT_TOP, &lesson.summary, Type::Body, colours.text);
    for step in lesson.steps.iter().take(4) {
        let at = steps.cut_top(18.0).left_center();
        pen.painter.circle_filled(at + vec2(3.0, 0.0), 2.0, colours.muted);
        pen.text(
            at + vec2(13.0, 0.0),
            Align2::LEFT_CENTER,
            &step.title,
            Type::Small,
            colours.muted,
        );
    }

    let (steps, place) = (lesson.steps.len(), progress.place_in(lesson));
    let (state, colour) = if progress.is_done(lesson) {
        pen.icon(foot.cut_left(20.0).center() - Vec2::X * 4.0, Icon::Tick, colours.good);
        ("Done".to_owned(), colours.good)
    } else if place > 0 {
        (format!("Go on at step {} of {steps}", place + 1), colours.accent)
    } else if is_next {
        (format!("Start here: {}", counted(steps as u64, "step")), colours.accent)
    } else {
        (counted(steps as u64, "step"), colours.muted)
    };
    label(ui, foot, Align2::LEFT_CENTER, &state, Type::Strong, colour);
    response.on_hover_cursor(CursorIcon::PointingHand).clicked()
}
