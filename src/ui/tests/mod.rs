//! The window, driven by names and keys as a user would drive it.

mod audit;
mod classroom;
mod compare;
mod game;
mod lessons;
mod monkey;
mod playground;
mod workshop;

use egui::{Event, Key, Modifiers, Vec2, vec2};
use egui_kittest::Harness;
use egui_kittest::kittest::{NodeT, Queryable};

use super::Window;
use crate::app::App;
use crate::app::saved::Saved;
use crate::cli::WindowArgs;
use crate::randomizer::Spec;

pub const SEED: u64 = 2026;
const FRAME_SECONDS: f32 = 1.0 / 30.0;

pub struct Driver {
    pub harness: Harness<'static, Window>,
}

impl Driver {
    /// As `nextpiece --randomizer NAME --seed 2026`.
    pub fn on(name: &str) -> Self {
        let (randomizer, seed) = (Some(Spec::named(name).into()), Some(SEED.to_string()));
        Self::of(
            App::new(WindowArgs { randomizer, seed, game: None }, Saved::default()).unwrap(),
            vec2(1280.0, 800.0),
        )
    }

    pub fn of(app: App, size: Vec2) -> Self {
        let builder =
            Harness::builder().with_size(size).with_step_dt(FRAME_SECONDS).with_max_steps(2);
        Self { harness: builder.build_eframe(|creation| Window::new(&creation.egui_ctx, app)) }
    }

    pub fn app(&self) -> &App {
        &self.harness.state().app
    }

    pub fn frames(&mut self, count: usize) {
        self.harness.run_steps(count);
    }

    /// Clicks the control with this accessible name.
    #[track_caller]
    pub fn click(&mut self, name: &str) {
        let is_control =
            |node: &egui_kittest::Node| node.accesskit_node().role() != egui::Role::Label;
        let control = self.harness.query_all_by_label(name).find(is_control);
        control.unwrap_or_else(|| panic!("nothing to click is called {name}")).click_accesskit();
        self.frames(3);
    }

    /// Queues an event for the next frame, with any others.
    pub fn send(&mut self, event: Event) {
        self.harness.input_mut().events.push(event);
    }

    pub fn key(&mut self, key: Key, pressed: bool, modifiers: Modifiers) {
        self.send(Event::Key { key, physical_key: None, pressed, repeat: false, modifiers });
    }

    /// A key that is printed `key`, at the `place` of another on a US keyboard.
    pub fn stroke(&mut self, key: Key, place: Key, pressed: bool) {
        let (physical_key, modifiers) = (Some(place), Modifiers::NONE);
        self.send(Event::Key { key, physical_key, pressed, repeat: false, modifiers });
    }

    pub fn tap(&mut self, key: Key) {
        self.stroke(key, key, true);
        self.stroke(key, key, false);
    }

    pub fn press(&mut self, key: Key) {
        self.harness.key_press(key);
        self.frames(2);
    }

    /// Replaces the text of the field with this name, and presses Enter in the same frame.
    #[track_caller]
    pub fn enter(&mut self, name: &str, text: &str) {
        self.harness.get_by_role_and_label(egui::Role::TextInput, name).focus();
        self.frames(2);
        self.harness.key_press_modifiers(Modifiers::COMMAND, Key::A);
        self.frames(1);
        self.send(Event::Text(text.to_owned()));
        self.tap(Key::Enter);
        self.frames(3);
    }

    #[track_caller]
    pub fn slide(&mut self, name: &str, value: f64) {
        self.harness.get_by_role_and_label(egui::Role::Slider, name).set_value_accesskit(value);
        self.frames(3);
    }

    /// Whether any text or name on screen contains `text`.
    pub fn shows(&self, text: &str) -> bool {
        self.harness.query_all_by_label_contains(text).next().is_some()
    }

    /// Draws frames until work in the background makes `is_done` true.
    #[track_caller]
    pub fn until(&mut self, is_done: impl Fn(&Self) -> bool) {
        for _ in 0..20_000 {
            if is_done(self) {
                return self.frames(1);
            }
            std::thread::sleep(std::time::Duration::from_millis(5));
            self.frames(1);
        }
        panic!("it never happened");
    }

    #[track_caller]
    pub fn until_shown(&mut self, text: &str) {
        self.until(|driver| driver.shows(text));
    }
}
