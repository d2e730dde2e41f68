//! Saving a part of the window as a PNG.

use std::sync::{Arc, Mutex};

use egui::{ColorImage, Context, Id, Rect, Ui};

use super::theme::Look;
use super::widgets::{Icon, icon_button};
use crate::app::file_prompt::Purpose;
use crate::app::{Action, files};

/// Where the renderer leaves a picture and its file name, a frame after it was asked for.
#[derive(Clone, Default)]
struct Mailbox(Arc<Mutex<Option<(String, ColorImage)>>>);

fn mailbox(ctx: &Context) -> Mailbox {
    ctx.data_mut(|data| data.get_temp_mut_or_default::<Mailbox>(Id::NULL).clone())
}

/// A button that saves `area` as `nextpiece-NAME.png`.
pub fn button(ui: &mut Ui, name: &str, area: Rect) {
    let button = icon_button(ui, Icon::Save, &format!("Save the {name} chart as PNG"));
    // The frame after the click is the one that is saved, and the button has no place in it.
    let frame = ui.ctx().cumulative_frame_nr();
    if ui.data(|data| data.get_temp(button.id)) == Some(frame) {
        ui.painter().rect_filled(button.rect.expand(3.0), 0.0, Look::of(ui).colours.card);
    }
    if button.clicked() {
        ui.data_mut(|data| data.insert_temp(button.id, frame + 1));
        let (ctx, scale) = (ui.ctx().clone(), ui.pixels_per_point());
        let area = area.intersect(ctx.content_rect().shrink(1.0));
        let file_name = format!(
            "nextpiece-{}.png",
            name.replace(['/', '?'], "").replace(' ', "-").to_lowercase()
        );
        ui.ctx().request_screenshot(move |window| {
            if let Ok(mut slot) = mailbox(&ctx).0.lock() {
                *slot = Some((file_name, window.region(&area, Some(scale))));
            }
            ctx.request_repaint();
        });
    }
}

/// What to do about a picture that has arrived.
pub fn collect(ctx: &Context) -> Option<Action> {
    let (name, picture) = mailbox(ctx).0.lock().ok()?.take()?;
    Some(match files::png(picture.resolution(), picture.as_raw()) {
        Ok(contents) => Action::Prompt(Purpose::Export { name, contents }),
        Err(error) => Action::Warn(format!("The picture could not be made: {error}")),
    })
}
