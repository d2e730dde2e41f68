//! Dividing the window. Parts keep their places whatever is in them, so nothing jitters.
//!
//! A part's `name` must be its own on screen. What is in it keeps the keyboard's focus whatever comes
//! and goes elsewhere.

use egui::{
    Align, Align2, Aligned, CentralPanel, Frame, Id, Layout, Margin, Modal, Panel, Rect, Response,
    ScrollArea, Sense, TextWrapMode, Ui, UiBuilder, vec2,
};

use super::cut::Cut;
use super::enlarge;
use super::text::{caption, line, prose};
use crate::window::theme::{GAP, Look, PADDING, Type};

const GAP_MARGIN: i8 = GAP as i8;

/// Boxed, so that egui's containers are compiled once and not for each caller.
type Contents<'a, R> = Box<dyn FnOnce(&mut Ui) -> R + 'a>;

fn named<R>(ui: &mut Ui, name: &str, add: Contents<R>) -> R {
    ui.scope_builder(UiBuilder::new().scope_id(Id::unique(("part", name))), add).inner
}

fn side<R>(ui: &mut Ui, name: &str, panel: Panel, size: f32, gap: Margin, add: Contents<R>) -> R {
    let panel = panel.exact_size(size.max(0.0) + GAP).resizable(false).show_separator_line(false);
    panel.frame(Frame::NONE.outer_margin(gap)).show(ui, |ui| named(ui, name, add)).inner
}

fn aligned<R>(ui: &mut Ui, name: &str, align: Align2, add: Contents<R>) -> R {
    Aligned::new(align).id_salt(name).show(ui, add).inner
}

/// Takes `width` and a gap off the left of the room that is left.
pub fn left<R>(ui: &mut Ui, name: &str, width: f32, add: impl FnOnce(&mut Ui) -> R) -> R {
    let gap = Margin { right: GAP_MARGIN, ..Margin::ZERO };
    side(ui, name, Panel::left(name), width, gap, Box::new(add))
}

pub fn right<R>(ui: &mut Ui, name: &str, width: f32, add: impl FnOnce(&mut Ui) -> R) -> R {
    let gap = Margin { left: GAP_MARGIN, ..Margin::ZERO };
    side(ui, name, Panel::right(name), width, gap, Box::new(add))
}

pub fn top<R>(ui: &mut Ui, name: &str, height: f32, add: impl FnOnce(&mut Ui) -> R) -> R {
    let gap = Margin { bottom: GAP_MARGIN, ..Margin::ZERO };
    side(ui, name, Panel::top(name), height, gap, Box::new(add))
}

pub fn bottom<R>(ui: &mut Ui, name: &str, height: f32, add: impl FnOnce(&mut Ui) -> R) -> R {
    let gap = Margin { top: GAP_MARGIN, ..Margin::ZERO };
    side(ui, name, Panel::bottom(name), height, gap, Box::new(add))
}

/// All the room that is left.
pub fn rest<R>(ui: &mut Ui, name: &str, add: impl FnOnce(&mut Ui) -> R) -> R {
    CentralPanel::no_frame().show(ui, |ui| named(ui, name, Box::new(add))).inner
}

/// Takes as much off the bottom as its contents need.
pub fn foot<R>(ui: &mut Ui, name: &str, add: impl FnOnce(&mut Ui) -> R) -> R {
    aligned(ui, name, Align2::LEFT_BOTTOM, Box::new(add))
}

/// Takes as much off the right of a row as its contents need, which stay in reading order.
pub fn at_right<R>(ui: &mut Ui, name: &str, add: impl FnOnce(&mut Ui) -> R) -> R {
    aligned(ui, name, Align2::RIGHT_CENTER, Box::new(add))
}

/// Shares the room that is left between `count` equal cells, `across` to a row.
pub fn cells(ui: &mut Ui, count: usize, across: usize, mut add: impl FnMut(&mut Ui, usize)) {
    let room = canvas(ui);
    for index in 0..count {
        let row = room.row(index / across, count.div_ceil(across), GAP);
        let cell = UiBuilder::new().max_rect(row.column(index % across, across, GAP));
        add(&mut ui.new_child(cell.id_salt(index)), index);
    }
}

/// Takes the room that is left, for a picture to be painted in.
pub fn canvas(ui: &mut Ui) -> Rect {
    ui.allocate_exact_size(ui.available_size().max(vec2(1.0, 1.0)), Sense::hover()).0
}

/// A card that fills the room that is left.
pub fn card<R>(ui: &mut Ui, add: impl FnOnce(&mut Ui) -> R) -> R {
    add(&mut inside_card(ui))
}

fn inside_card(ui: &mut Ui) -> Ui {
    let colours = Look::of(ui).colours;
    let margin = vec2(PADDING, 8.0);
    let rect = canvas(ui);
    let frame = Frame::NONE.fill(colours.card).stroke((1.0, colours.outline)).corner_radius(11);
    ui.painter().add(frame.paint(rect.shrink(1.0)));
    let inside = Rect::from_min_size(rect.min + margin, (rect.size() - 2.0 * margin).max(margin));
    ui.new_child(UiBuilder::new().max_rect(inside).layout(Layout::top_down(Align::Min)))
}

/// A card's title, its `controls` at the right, and as much of the subtitle as fits between them.
/// Gives the title, for a tooltip.
pub fn header(
    ui: &mut Ui,
    title: &str,
    subtitle: &str,
    controls: impl FnOnce(&mut Ui),
) -> Response {
    header_row(ui, title, subtitle, Box::new(controls))
}

fn header_row(ui: &mut Ui, title: &str, subtitle: &str, controls: Contents<()>) -> Response {
    let row = |ui: &mut Ui| {
        at_right(ui, "controls", |ui| {
            controls(ui);
            enlarge::button(ui);
        });
        let title = line(ui, title, Type::Title, Look::of(ui).colours.text);
        if !subtitle.is_empty() && ui.available_width() > 50.0 {
            ui.add_space(4.0);
            caption(ui, subtitle);
        }
        title
    };
    ui.horizontal(row).inner
}

/// Fills the room that is left, and scrolls if its contents are taller.
pub fn scrolling<R>(ui: &mut Ui, add: impl FnOnce(&mut Ui) -> R) -> R {
    let contents = |ui: &mut Ui| {
        let result = add(ui);
        follow_focus(ui);
        result
    };
    ScrollArea::vertical().min_scrolled_height(0.0).auto_shrink(false).show(ui, contents).inner
}

/// As [`scrolling`], for close rows of `ui.selectable_label`.
pub fn list<R>(ui: &mut Ui, add: impl FnOnce(&mut Ui) -> R) -> R {
    scrolling(ui, |ui| {
        let style = ui.style_mut();
        style.spacing.item_spacing.y = 0.0;
        style.spacing.interact_size.y = 23.0;
        style.spacing.button_padding.y = 2.0;
        style.wrap_mode = Some(TextWrapMode::Truncate);
        ui.with_layout(Layout::top_down_justified(Align::Min), add).inner
    })
}

/// At the end of a scroll area's contents, brings into view a control that Tab has just reached.
pub fn follow_focus(ui: &Ui) {
    let focused = ui.memory(egui::Memory::focused).and_then(|id| ui.read_response(id));
    if let Some(control) = focused.filter(Response::gained_focus)
        && control.layer_id == ui.layer_id()
        && ui.min_rect().contains(control.rect.center())
    {
        control.scroll_to_me(None);
    }
}

/// A dialog over the whole window. Says whether Escape or a click outside it asked to close it.
pub fn dialog(ui: &Ui, title: &str, width: f32, add: impl FnOnce(&mut Ui)) -> bool {
    let frame = Frame::popup(ui.style()).inner_margin(20).corner_radius(13);
    let room = ui.ctx().content_rect().size() - vec2(70.0, 110.0);
    let shown = Modal::new(Id::unique(title)).frame(frame).show(ui.ctx(), |ui| {
        ui.set_width(width.min(room.x.max(200.0)));
        prose(ui, title, Type::Heading, Look::of(ui).colours.text);
        ui.add_space(6.0);
        let height = room.y.max(100.0);
        ScrollArea::both().max_height(height).min_scrolled_height(height).show(ui, |ui| {
            add(ui);
            follow_focus(ui);
        });
    });
    shown.should_close()
}
