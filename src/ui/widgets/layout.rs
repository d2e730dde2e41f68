//! Dividing the window. Parts keep their places whatever is in them, so nothing jitters.

use egui::{Align, Align2, Frame, Id, Layout, Modal, Rect, Ui, UiBuilder, vec2};

use super::{Pen, label};
use crate::ui::theme::{CONTROL_HEIGHT, Look, PADDING, Type};

/// Takes strips off the sides of a rectangle, leaving the rest in it.
pub trait Cut: Sized {
    fn cut_top(&mut self, height: f32) -> Self;
    fn cut_bottom(&mut self, height: f32) -> Self;
    fn cut_left(&mut self, width: f32) -> Self;
    fn cut_right(&mut self, width: f32) -> Self;
    /// The `index`th of `count` equal columns with `gap` between them.
    fn column(&self, index: usize, count: usize, gap: f32) -> Self;
    /// The `index`th of `count` equal rows with `gap` between them.
    fn row(&self, index: usize, count: usize, gap: f32) -> Self;
}

impl Cut for Rect {
    fn cut_top(&mut self, height: f32) -> Self {
        let strip;
        (strip, *self) = self.split_top_bottom_at_y((self.top() + height).min(self.bottom()));
        strip
    }

    fn cut_bottom(&mut self, height: f32) -> Self {
        let strip;
        (*self, strip) = self.split_top_bottom_at_y((self.bottom() - height).max(self.top()));
        strip
    }

    fn cut_left(&mut self, width: f32) -> Self {
        let strip;
        (strip, *self) = self.split_left_right_at_x((self.left() + width).min(self.right()));
        strip
    }

    fn cut_right(&mut self, width: f32) -> Self {
        let strip;
        (*self, strip) = self.split_left_right_at_x((self.right() - width).max(self.left()));
        strip
    }

    fn column(&self, index: usize, count: usize, gap: f32) -> Self {
        let pitch = (self.width() + gap) / count as f32;
        let size = vec2((pitch - gap).max(0.0), self.height());
        Self::from_min_size(self.min + vec2(pitch * index as f32, 0.0), size)
    }

    fn row(&self, index: usize, count: usize, gap: f32) -> Self {
        let pitch = (self.height() + gap) / count as f32;
        let size = vec2(self.width(), (pitch - gap).max(0.0));
        Self::from_min_size(self.min + vec2(0.0, pitch * index as f32), size)
    }
}

/// Lays widgets out downwards in `rect`. They keep the focus whatever comes and goes elsewhere, as
/// long as no other region on screen has the same `name`.
pub fn region(ui: &mut Ui, name: &str, rect: Rect) -> Ui {
    child(ui, name, rect, Layout::top_down(Align::Min))
}

/// As [`region`], from left to right.
pub fn row(ui: &mut Ui, name: &str, rect: Rect) -> Ui {
    child(ui, name, rect, Layout::left_to_right(Align::Center))
}

fn child(ui: &mut Ui, name: &str, rect: Rect, layout: Layout) -> Ui {
    ui.new_child(UiBuilder::new().scope_id(Id::unique(name)).max_rect(rect).layout(layout))
}

/// A row cut from the right of `rect`. It is laid out from the left all the same, at the width that
/// it had last time, so that Tab goes through it in reading order.
pub fn row_at_right(ui: &mut Ui, name: &str, rect: &mut Rect, add: impl FnOnce(&mut Ui)) {
    let id = Id::unique((name, "width"));
    let width = ui.data(|data| data.get_temp(id)).unwrap_or(0.0);
    let mut row = row(ui, name, rect.cut_right(width));
    add(&mut row);
    let needed = row.min_rect().width();
    if (needed - width).abs() > 0.5 {
        ui.data_mut(|data| data.insert_temp(id, needed));
        ui.ctx().request_discard("a row changed width");
    }
    rect.cut_right(10.0);
}

/// Paints a card, and gives the room inside it.
pub fn card(ui: &Ui, rect: Rect) -> Rect {
    let pen = Pen::new(ui);
    pen.outlined(rect, 11.0, pen.colours.card, pen.colours.outline);
    rect.shrink2(vec2(PADDING, 8.0))
}

/// Cuts a header off the top of a card: its title, its `controls` at the right, and as much of the
/// subtitle as fits between them. Gives the title, for a tooltip.
pub fn header(
    ui: &mut Ui,
    inside: &mut Rect,
    title: &str,
    subtitle: &str,
    controls: impl FnOnce(&mut Ui),
) -> egui::Response {
    let colours = Look::of(ui).colours;
    let mut strip = inside.cut_top(CONTROL_HEIGHT);
    inside.cut_top(4.0);
    let name = format!("header at {:?}", strip.min.round());
    row_at_right(ui, &name, &mut strip, controls);
    let title = label(ui, strip, Align2::LEFT_CENTER, title, Type::Title, colours.text);
    strip.cut_left(title.rect.width() + 10.0);
    if !subtitle.is_empty() && strip.width() > 40.0 {
        label(ui, strip, Align2::LEFT_CENTER, subtitle, Type::Small, colours.muted);
    }
    title
}

/// A dialog over the whole window. Says whether Escape or a click outside it asked to close it.
pub fn dialog(ui: &Ui, title: &str, width: f32, add: impl FnOnce(&mut Ui)) -> bool {
    let frame = Frame::popup(ui.style()).inner_margin(20).corner_radius(13);
    let room = ui.ctx().content_rect().size() - vec2(70.0, 110.0);
    let shown = Modal::new(Id::unique(title)).frame(frame).show(ui.ctx(), |ui| {
        ui.set_width(width.min(room.x.max(200.0)));
        super::prose(ui, title, Type::Heading, Look::of(ui).colours.text);
        ui.add_space(6.0);
        let height = room.y.max(100.0);
        egui::ScrollArea::both().max_height(height).min_scrolled_height(height).show(ui, add);
    });
    shown.should_close()
}
