//! All the egui. It draws the app's state, and gives back actions that are applied after the frame.

mod audit;
mod board;
mod capture;
mod commands;
mod compare;
mod dialogs;
mod lessons;
mod machine;
mod playground;
mod queue;
mod sidebar;
#[cfg(test)]
mod tests;
mod theme;
mod top_bar;
mod widgets;
mod window;
mod workshop;

pub use window::open;

use egui::{CentralPanel, Frame, ScrollArea, Sense, Ui, Vec2, vec2};

use crate::app::settings::View;
use crate::app::{Action, App};
use theme::GAP;
use widgets::Cut;

const SIDEBAR_WIDTH: f32 = 192.0;

/// The least room, in points, that the view on show is laid out in. A smaller window scales it down;
/// one that is zoomed in scrolls.
fn least_size(app: &App) -> Vec2 {
    match (app.presentation, app.view) {
        (Some(_), View::Playground) => vec2(1000.0, 600.0),
        (Some(_), View::Lessons) => vec2(1060.0, 596.0),
        _ => vec2(1130.0, 700.0),
    }
}

/// The app as eframe runs it.
pub struct Window {
    app: App,
    /// When the last frame was, and whether it asked for the next one straight away.
    last_frame: Option<(f64, bool)>,
    is_full_screen: bool,
}

impl Window {
    pub fn new(ctx: &egui::Context, app: App) -> Self {
        theme::install(ctx);
        theme::adopt(ctx, app.appearance);
        Self { app, last_frame: None, is_full_screen: false }
    }

    pub fn frame(&mut self, ui: &mut Ui) {
        let (ctx, now) = (ui.ctx().clone(), ui.input(|input| input.time));
        // A frame can be laid out twice, so time is read off the clock and never counted in frames.
        let (then, was_moving) = self.last_frame.unwrap_or((now, false));
        theme::adopt(&ctx, self.app.appearance);
        self.app.update((now - then) as f32, was_moving);
        board::input::take(&ctx, &mut self.app);
        for action in commands::pressed(&ctx, &self.app).into_iter().chain(capture::collect(&ctx)) {
            self.apply(&ctx, action);
        }

        let dropped =
            ctx.input(|input| input.raw.dropped_files.first().map(|file| file.path().to_owned()));
        let mut actions: Vec<Action> = dropped.map(Action::Open).into_iter().collect();
        let ground = Frame::NONE.fill(theme::Look::of(&ctx).colours.window);
        CentralPanel::default().frame(ground).show(ui, |ui| {
            let size = ui.available_size().max(least_size(&self.app));
            ScrollArea::both().auto_shrink(false).show(ui, |ui| {
                let (rect, _) = ui.allocate_exact_size(size, Sense::hover());
                views(ui, rect, &self.app, &mut actions);
            });
        });
        dialogs::show(ui, &self.app, &mut actions);
        for action in actions {
            self.apply(&ctx, action);
        }

        if self.is_full_screen != self.app.presentation.is_some() {
            self.is_full_screen = !self.is_full_screen;
            ctx.send_viewport_cmd(egui::ViewportCommand::Fullscreen(self.is_full_screen));
        }
        self.app.save();
        let next_frame = self.app.next_frame();
        self.last_frame = Some((now, next_frame.is_some_and(|wait| wait.is_zero())));
        if let Some(wait) = next_frame {
            ctx.request_repaint_after(wait);
        }
    }

    fn apply(&mut self, ctx: &egui::Context, action: Action) {
        if let Action::Copy(text) = &action {
            ctx.copy_text(text.clone());
        }
        self.app.apply(action);
        ctx.request_repaint();
    }
}

fn views(ui: &mut Ui, mut rect: egui::Rect, app: &App, actions: &mut Vec<Action>) {
    top_bar::show(ui, rect.cut_top(top_bar::HEIGHT), app, actions);
    let rect = rect.shrink(GAP);
    match app.view {
        View::Playground => playground::show(ui, rect, app, actions),
        View::Compare => compare::show(ui, rect, app, actions),
        View::Lessons => lessons::show(ui, rect, app, actions),
        View::Workshop => workshop::show(ui, rect, app, actions),
        View::Audit => audit::show(ui, rect, app, actions),
    }
}

impl eframe::App for Window {
    fn ui(&mut self, ui: &mut Ui, _: &mut eframe::Frame) {
        self.frame(ui);
    }

    fn on_exit(&mut self, _: Option<&eframe::glow::Context>) {
        self.app.close();
    }

    fn raw_input_hook(&mut self, ctx: &egui::Context, input: &mut egui::RawInput) {
        if let Some(screen) = input.screen_rect {
            let zoom = window::zoom(screen.size() * ctx.zoom_factor(), &self.app);
            if (zoom - ctx.zoom_factor()).abs() > 0.001 {
                ctx.set_zoom_factor(zoom);
            }
        }
    }
}
