//! Opening the native window, or saying why it can't be opened.

use std::panic::{self, AssertUnwindSafe};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use egui::{Vec2, ViewportBuilder, vec2};

use super::board::input::key_name;
use super::{Window, least_size};
use crate::app::{App, saved};
use crate::cli::WindowArgs;

const USUAL_SIZE: Vec2 = vec2(1280.0, 800.0);
const SMALLEST_SIZE: Vec2 = vec2(800.0, 520.0);

const STILL_WORKS: &str =
    "The subcommands need no window and still work; `nextpiece --help` lists them.";
const LIBRARIES: &str = "On Debian or Ubuntu the window needs these packages: libx11-6 libx11-xcb1 libxcursor1 libxi6 libxkbcommon-x11-0 libgl1 libgl1-mesa-dri.";

/// Runs the window until it is closed.
pub fn open(args: WindowArgs) -> Result<(), String> {
    let app = App::open(args, saved::usual_folder(), key_name)?;
    let icon = eframe::icon_data::from_png_bytes(include_bytes!("../../assets/nextpiece.png"));
    let viewport = ViewportBuilder::default()
        .with_title("nextpiece")
        .with_app_id("nextpiece")
        .with_icon(icon.unwrap_or_default())
        .with_inner_size(USUAL_SIZE)
        .with_min_inner_size(SMALLEST_SIZE);
    let options = eframe::NativeOptions { viewport, ..Default::default() };

    // A missing system library makes the window's own libraries panic. Until the window is up, that
    // is the desktop's problem, and gets a plain message in place of a backtrace.
    let is_up = Arc::new(AtomicBool::new(false));
    let (usual_hook, hook_is_up) = (panic::take_hook(), Arc::clone(&is_up));
    panic::set_hook(Box::new(move |info| {
        if hook_is_up.load(Relaxed) {
            usual_hook(info);
        }
    }));
    let outcome = panic::catch_unwind(AssertUnwindSafe(|| {
        let create = |creation: &eframe::CreationContext| {
            is_up.store(true, Relaxed);
            Ok(Box::new(Window::new(&creation.egui_ctx, app)) as Box<dyn eframe::App>)
        };
        eframe::run_native("nextpiece", options, Box::new(create))
    }));
    let cause = match outcome {
        Ok(Ok(())) => return Ok(()),
        Ok(Err(error)) => error.to_string(),
        Err(panic) if is_up.load(Relaxed) => panic::resume_unwind(panic),
        Err(panic) => (panic.downcast_ref::<String>().cloned())
            .or_else(|| panic.downcast_ref::<&str>().map(|&text| text.to_owned()))
            .unwrap_or_default(),
    };
    Err(format!("{}\n{STILL_WORKS}", explain(&cause)))
}

fn explain(cause: &str) -> String {
    // The libraries begin some messages with the place in their own source.
    let cause = cause
        .rsplit_once(".rs:")
        .and_then(|(_, rest)| rest.split_once(": "))
        .map_or(cause, |(_, text)| text);
    let is_set = |name| std::env::var_os(name).is_some_and(|value| !value.is_empty());
    if cfg!(any(windows, target_os = "macos")) {
        format!("the window could not be opened: {cause}")
    } else if ["DISPLAY", "WAYLAND_DISPLAY", "WAYLAND_SOCKET"].into_iter().any(is_set) {
        format!(
            "the window could not be opened: {cause}\nCheck that the display can be reached. {LIBRARIES}"
        )
    } else {
        "there is no display to open the window on: neither DISPLAY nor WAYLAND_DISPLAY is set."
            .to_owned()
    }
}

/// The scale for a window of `size`: large windows and presentations grow, and small ones shrink to
/// fit. It moves in notches, so that resizing does not redraw every glyph in every frame.
pub fn zoom(size: Vec2, app: &App) -> f32 {
    let fits = (size / least_size(app)).min_elem();
    let grown = 1.0 + 0.8 * ((size / USUAL_SIZE).min_elem() - 1.0).max(0.0);
    let scale = if app.presentation.is_some() { fits } else { fits.min(grown) };
    (scale.max(0.7) * 20.0 + 0.01).floor() / 20.0 * f32::from(app.appearance.zoom_percent) / 100.0
}
