//! The controls under a machine: back, pause, step, speed and the jumps.

use egui::{Align2, Rect, Ui};

use crate::app::conveyor::Conveyor;
use crate::app::playground::Transport;
use crate::app::speed::Speed;
use crate::ui::commands::Command;
use crate::ui::theme::{Look, Type};
use crate::ui::widgets::{Cut, button, label, primary_button, row, row_at_right, slider};

const JUMPS: [(&str, u64); 3] = [("+100", 100), ("+10,000", 10_000), ("+1 million", 1_000_000)];

/// One row, `CONTROL_HEIGHT` high.
pub fn show(ui: &mut Ui, mut rect: Rect, conveyor: &Conveyor) -> Option<Transport> {
    let (colours, is_watching) = (Look::of(ui).colours, !conveyor.is_in_game());
    let mut chosen = None;
    let mut offer = |ui: &mut Ui, is_on: bool, text: &str, hint: String, transport| {
        let widget = if text == "Run" { primary_button } else { button };
        let response = ui.add_enabled_ui(is_on, |ui| widget(ui, text)).inner.on_hover_text(hint);
        if response.clicked() {
            chosen = Some(transport);
        } else if !is_watching {
            response.on_disabled_hover_text("Off during a game");
        }
    };

    let mut left = row(ui, "transport", rect.cut_left(184.0));
    left.spacing_mut().interact_size.x = 52.0;
    offer(&mut left, conveyor.can_go_back(), "Back", Command::Back.hint(), Transport::Back);
    left.spacing_mut().interact_size.x = 62.0;
    let run = if conveyor.is_running() { "Pause" } else { "Run" };
    offer(&mut left, is_watching, run, Command::PauseOrRun.hint(), Transport::PauseOrRun);
    left.spacing_mut().interact_size.x = 52.0;
    offer(
        &mut left,
        is_watching && !conveyor.has_ended(),
        "Step",
        Command::Step.hint(),
        Transport::Step,
    );

    let mut middle = rect.cut_left((rect.width() - 300.0).clamp(120.0, 300.0));
    middle.cut_left(6.0);
    if middle.width() > 220.0 {
        label(ui, middle.cut_left(46.0), Align2::LEFT_CENTER, "Speed", Type::Small, colours.muted);
    }
    let (speed, words) = (conveyor.speed(), middle.cut_right(92.0));
    let notch = slider(
        ui,
        middle.with_max_x(middle.right() - 6.0),
        "Speed",
        speed.notch(),
        0..=Speed::NOTCHES.len() - 1,
    );
    label(ui, words, Align2::LEFT_CENTER, &speed.label(), Type::Small, colours.text);

    row_at_right(ui, "jumps", &mut rect, |ui| {
        ui.spacing_mut().button_padding.x = 8.0;
        for (text, count) in JUMPS {
            let hint = format!("Deal {} more at once", &text[1..]);
            offer(ui, is_watching && !conveyor.has_ended(), text, hint, Transport::Jump(count));
        }
        offer(ui, true, "Reset", Command::Reset.hint(), Transport::Reset);
    });
    chosen.or(notch.map(|notch| Transport::SetSpeed(Speed::NOTCHES[notch])))
}
