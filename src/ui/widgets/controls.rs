//! Buttons, chips, switches and fields, each with a name and a ring for the keyboard's focus.

use egui::{
    Align2, Color32, CursorIcon, Id, Margin, Rect, Response, Role, Sense, TextEdit, Ui, WidgetInfo,
    vec2,
};

use super::{Cut, Icon, Pen};
use crate::ui::theme::{CONTROL_HEIGHT, RADIUS, Type};

/// Takes the room for a control, and rings it if it has the focus.
fn allocate(ui: &mut Ui, width: f32, height: f32) -> (Rect, Response, Pen) {
    let (rect, response) = ui.allocate_exact_size(vec2(width, height), Sense::click());
    let pen = Pen::new(ui);
    if response.has_focus() {
        pen.ring(rect.expand(2.5), RADIUS + 2.0, pen.colours.text);
    }
    if response.gained_focus() {
        response.scroll_to_me(None);
    }
    (rect, response.on_hover_cursor(CursorIcon::PointingHand), pen)
}

fn width_for(ui: &Ui, text: &str) -> f32 {
    let padding = ui.spacing().button_padding.x;
    (Pen::new(ui).width_of(text, Type::Body) + 2.0 * padding).max(CONTROL_HEIGHT - 1.0).round()
}

fn rest_fill(response: &Response, pen: &Pen) -> Color32 {
    if response.hovered() { pen.colours.hovered } else { pen.colours.control }
}

pub fn button(ui: &mut Ui, text: &str) -> Response {
    let width = width_for(ui, text).max(ui.spacing().interact_size.x);
    let (rect, response, pen) = allocate(ui, width, CONTROL_HEIGHT);
    response.widget_info(|| WidgetInfo::labeled(Role::Button, ui.is_enabled(), text));
    let is_down = response.is_pointer_button_down_on();
    pen.fill(rect, RADIUS, if is_down { pen.colours.selected } else { rest_fill(&response, &pen) });
    pen.text(rect.center(), Align2::CENTER_CENTER, text, Type::Body, pen.colours.text);
    response
}

/// The one thing that most people will want to do next.
pub fn primary_button(ui: &mut Ui, text: &str) -> Response {
    let width = (width_for(ui, text) + 6.0).max(ui.spacing().interact_size.x);
    let (rect, response, pen) = allocate(ui, width, CONTROL_HEIGHT);
    response.widget_info(|| WidgetInfo::labeled(Role::Button, ui.is_enabled(), text));
    let lift = if response.hovered() { 0.18 } else { 0.0 };
    pen.fill(rect, RADIUS, pen.colours.accent.lerp_to_gamma(pen.colours.text, lift));
    pen.text(rect.center(), Align2::CENTER_CENTER, text, Type::Strong, pen.colours.on_accent);
    response
}

/// A button as wide as the layout, with its `key` at the right.
pub fn keyed_button(ui: &mut Ui, text: &str, key: &str) -> Response {
    let (rect, response, pen) = allocate(ui, ui.available_width(), CONTROL_HEIGHT);
    response.widget_info(|| WidgetInfo::labeled(Role::Button, ui.is_enabled(), text));
    pen.fill(rect, RADIUS, rest_fill(&response, &pen));
    let words = rect.shrink2(vec2(10.0, 0.0));
    pen.text(words.left_center(), Align2::LEFT_CENTER, text, Type::Body, pen.colours.text);
    pen.text(words.right_center(), Align2::RIGHT_CENTER, key, Type::SmallStrong, pen.colours.muted);
    response
}

/// One answer to a question, as wide as the layout and as tall as its words need. Once the answer is
/// out, `is_right` marks it.
pub fn option(
    ui: &mut Ui,
    number: usize,
    text: &str,
    is_chosen: bool,
    is_right: Option<bool>,
) -> Response {
    let (width, colours) = (ui.available_width(), Pen::new(ui).colours);
    let is_passed_over = is_right == Some(false) && !is_chosen;
    let ink = if is_passed_over { colours.muted } else { colours.text };
    let words = ui.painter().layout(text.to_owned(), Type::Reading.font(), ink, width - 44.0);
    let (mut rect, response, pen) = allocate(ui, width, words.size().y + 14.0);
    response.widget_info(|| WidgetInfo::selected(Role::RadioButton, true, is_chosen, text));
    let mark = match is_right {
        Some(true) => Some((Icon::Tick, colours.good)),
        Some(false) if is_chosen => Some((Icon::Cross, colours.bad)),
        _ => None,
    };
    let fill = if is_chosen { colours.selected } else { rest_fill(&response, &pen) };
    let outline = mark.map_or(if is_chosen { colours.accent } else { fill }, |(_, colour)| colour);
    pen.outlined(rect, RADIUS, fill, outline);
    let margin = rect.cut_left(34.0).center();
    match mark {
        Some((icon, colour)) => pen.icon(margin, icon, colour),
        None => {
            pen.text(
                margin,
                Align2::CENTER_CENTER,
                &number.to_string(),
                Type::Strong,
                colours.accent,
            );
        }
    }
    pen.painter.galley(rect.min + vec2(0.0, 7.0), words, ink);
    response
}

/// A button with a picture, whose `name` shows on hover.
pub fn icon_button(ui: &mut Ui, icon: Icon, name: &str) -> Response {
    let (rect, response, pen) = allocate(ui, CONTROL_HEIGHT, CONTROL_HEIGHT);
    response.widget_info(|| WidgetInfo::labeled(Role::Button, ui.is_enabled(), name));
    if response.hovered() {
        pen.fill(rect, RADIUS, pen.colours.hovered);
    }
    pen.icon(rect.center(), icon, pen.colours.muted);
    response.on_hover_text(name)
}

/// A button that is on or off. `name` is for screen readers, where `text` alone would say too little.
pub fn chip(ui: &mut Ui, text: &str, name: &str, is_on: bool) -> Response {
    let width =
        if text.chars().count() == 1 { CONTROL_HEIGHT - 2.0 } else { width_for(ui, text) - 3.0 };
    chip_of_width(ui, width, text, name, is_on)
}

/// A chip as wide as the layout.
pub fn chip_across(ui: &mut Ui, text: &str, name: &str, is_on: bool) -> Response {
    chip_of_width(ui, ui.available_width(), text, name, is_on)
}

fn chip_of_width(ui: &mut Ui, width: f32, text: &str, name: &str, is_on: bool) -> Response {
    let (rect, response, pen) = allocate(ui, width, CONTROL_HEIGHT);
    response.widget_info(|| WidgetInfo::selected(Role::Button, ui.is_enabled(), is_on, name));
    if is_on {
        pen.outlined(rect, RADIUS, pen.colours.selected, pen.colours.accent);
    } else {
        pen.fill(rect, RADIUS, rest_fill(&response, &pen));
    }
    pen.text(rect.center(), Align2::CENTER_CENTER, text, Type::Body, pen.colours.text);
    response
}

/// One chip for each choice, named `group: text`. Gives the one that was clicked.
pub fn chips<T: Copy + PartialEq>(
    ui: &mut Ui,
    group: &str,
    current: T,
    choices: impl IntoIterator<Item = (T, impl AsRef<str>)>,
) -> Option<T> {
    let spacing = std::mem::replace(&mut ui.spacing_mut().item_spacing.x, 3.0);
    let mut clicked = None;
    for (choice, text) in choices {
        let text = text.as_ref();
        if chip(ui, text, &format!("{group}: {text}"), choice == current).clicked() {
            clicked = Some(choice);
        }
    }
    ui.spacing_mut().item_spacing.x = spacing;
    clicked
}

/// A labelled switch as wide as the layout. Gives the new state when it is clicked.
pub fn switch(ui: &mut Ui, text: &str, is_on: bool) -> Option<bool> {
    let (mut rect, response, pen) = allocate(ui, ui.available_width(), CONTROL_HEIGHT);
    response.widget_info(|| WidgetInfo::selected(Role::CheckBox, ui.is_enabled(), is_on, text));
    let colours = pen.colours;
    pen.text(rect.left_center(), Align2::LEFT_CENTER, text, Type::Body, colours.text);
    let track = rect.cut_right(36.0).shrink2(vec2(0.0, 3.0));
    let (fill, knob, x) = if is_on {
        (colours.accent, colours.on_accent, track.right() - 10.0)
    } else {
        (colours.hovered, colours.muted, track.left() + 10.0)
    };
    pen.fill(track, 10.0, fill);
    pen.painter.circle_filled(egui::pos2(x, track.center().y), 7.0, knob);
    response.clicked().then_some(!is_on)
}

/// A line of a list, as wide as the layout. With a `tick` colour it has a box to tick.
pub fn list_row(ui: &mut Ui, text: &str, is_on: bool, tick: Option<Color32>) -> Response {
    let (mut rect, response, pen) = allocate(ui, ui.available_width(), 23.0);
    let (colours, role) =
        (pen.colours, if tick.is_some() { Role::CheckBox } else { Role::RadioButton });
    response.widget_info(|| WidgetInfo::selected(role, ui.is_enabled(), is_on, text));
    if is_on || response.hovered() {
        pen.fill(rect, RADIUS, if is_on { colours.selected } else { colours.control });
    }
    rect.cut_left(10.0);
    if let Some(colour) = tick {
        let square =
            Rect::from_center_size(rect.cut_left(22.0).center() - vec2(4.0, 0.0), vec2(14.0, 14.0));
        if is_on {
            pen.fill(square, 4.0, colour);
            pen.icon(square.center(), Icon::Tick, colours.window);
        } else {
            pen.outlined(square, 4.0, Color32::TRANSPARENT, colours.muted);
        }
    }
    let style = if is_on { Type::Strong } else { Type::Body };
    pen.clipped(rect).text(rect.left_center(), Align2::LEFT_CENTER, text, style, colours.text);
    response
}

/// One line of text to edit.
pub fn field(ui: &mut Ui, name: &str, text: &mut String, hint: &str, width: f32) -> Response {
    let edit = TextEdit::singleline(text).id_salt(name).hint_text(hint.to_owned());
    ui.add(edit.margin(Margin::symmetric(8, 4)).desired_width(width)).accessible_name(name)
}

/// Underlined text that fills `rect` and can be clicked. `name` must be its own.
pub fn link(ui: &Ui, rect: Rect, text: &str, name: &str, style: Type) -> Response {
    let pen = Pen::new(ui);
    let response = ui.interact(rect.expand2(vec2(4.0, 0.0)), Id::unique(name), Sense::click());
    response.widget_info(|| WidgetInfo::labeled(Role::Link, true, name));
    let words = pen.text(rect.left_center(), Align2::LEFT_CENTER, text, style, pen.colours.accent);
    let strength = if response.hovered() { 1.0 } else { 0.45 };
    pen.painter.hline(
        words.x_range(),
        words.bottom(),
        (1.0, pen.colours.accent.gamma_multiply(strength)),
    );
    if response.has_focus() {
        pen.ring(response.rect.expand(2.0), RADIUS, pen.colours.text);
    }
    response.on_hover_cursor(CursorIcon::PointingHand)
}

/// A field that keeps its own text, and gives it when Enter is pressed.
pub fn entry(ui: &mut Ui, name: &str, hint: &str, width: f32) -> Option<String> {
    let id = Id::unique((name, "draft"));
    let mut draft: String = ui.data(|data| data.get_temp(id)).unwrap_or_default();
    let is_left = field(ui, name, &mut draft, hint, width).lost_focus();
    ui.data_mut(|data| data.insert_temp(id, draft.clone()));
    (is_left && ui.input(|input| input.key_pressed(egui::Key::Enter)) && !draft.trim().is_empty())
        .then_some(draft)
}
