//! How long the bot lasts under each randomizer, as bars with their confidence intervals.

use egui::{Align2, Color32, Rect, Ui, pos2, vec2};

use super::chart::{round_step, ticks};
use super::{Cut, Pen, label, summarise};
use crate::app::answers::Answer;
use crate::bot::Survival;
use crate::text::{counted, thousands};
use crate::ui::theme::Type;

pub struct Bar<'a> {
    pub title: String,
    pub colour: Color32,
    /// None if its games were cancelled.
    pub answer: Option<Answer<'a, Survival>>,
}

impl Bar<'_> {
    fn result(&self) -> Option<&Survival> {
        self.answer.as_ref()?.ready()
    }
}

fn describe(survival: &Survival) -> String {
    let (mean, median, interval) =
        (survival.mean_text(), survival.median_text(), survival.interval_text());
    let capped = match survival.capped {
        0 => String::new(),
        capped => format!(", of which {} were stopped before the bot lost", thousands(capped)),
    };
    format!(
        "mean {mean} lines (95% interval: {interval}), median {median}, from {}{capped}",
        counted(survival.games, "game")
    )
}

/// The longest-lasting comes first.
pub fn show(ui: &Ui, mut rect: Rect, mut bars: Vec<Bar>) {
    let pen = Pen::new(ui);
    let (colours, count) = (pen.colours, bars.len());
    let mean = |bar: &Bar| bar.result().map_or(-1.0, |survival| survival.mean_lines);
    bars.sort_by(|a, b| mean(b).total_cmp(&mean(a)));
    let title = rect.cut_bottom(16.0);
    rect.cut_bottom(18.0);
    let names = rect.cut_left(118.0);
    rect.cut_right(96.0);
    let axis = "Mean lines cleared before losing, with the 95% confidence interval";
    pen.text(title.center(), Align2::CENTER_CENTER, axis, Type::Tiny, colours.muted);

    let reach = |survival: &Survival| {
        if survival.capped > 0 { survival.mean_lines } else { survival.ci95[1] }
    };
    let most = bars.iter().filter_map(Bar::result).map(reach).fold(10.0, f64::max);
    let x = |lines: f64| rect.left() + rect.width() * (lines / most) as f32;
    for (lines, text) in
        ticks(&(0.0..=most), round_step(most, f64::from(rect.width()) / 70.0), |lines| {
            thousands(lines as u64)
        })
    {
        pen.painter.vline(x(lines), rect.y_range(), (1.0, colours.grid));
        pen.text(
            pos2(x(lines), rect.bottom() + 3.0),
            Align2::CENTER_TOP,
            &text,
            Type::Tiny,
            colours.muted,
        );
    }

    for (index, bar) in bars.iter().enumerate() {
        let line = rect.row(index, count, 0.0);
        label(
            ui,
            names.row(index, count, 0.0),
            Align2::LEFT_CENTER,
            &bar.title,
            Type::Strong,
            bar.colour,
        );
        let say = |text: &str, colour| {
            label(
                ui,
                line.shrink2(vec2(28.0, 0.0)),
                Align2::LEFT_CENTER,
                text,
                Type::Small,
                colour,
            );
        };
        let survival = match &bar.answer {
            Some(Answer::Ready(survival)) => survival,
            Some(Answer::Working(fraction)) => {
                pen.progress(line.left_center() + vec2(14.0, 0.0), *fraction);
                say(&format!("Playing, {:.0}% done", fraction * 100.0), colours.muted);
                continue;
            }
            Some(Answer::Failed(fault)) => {
                say(&fault.to_string(), colours.bad);
                continue;
            }
            None => {
                say("Cancelled", colours.muted);
                continue;
            }
        };
        summarise(ui, line, &format!("Survival under {}", bar.title), || describe(survival))
            .on_hover_text_at_pointer(format!("{}: {}.", bar.title, describe(survival)));
        let (y, half) = (line.center().y, (line.height() * 0.3).min(18.0));
        let body = Rect::from_x_y_ranges(rect.left()..=x(survival.mean_lines), y - half..=y + half);
        pen.fill(body, 4.0, colours.card.lerp_to_gamma(bar.colour, 0.75));
        let (low, high) = (x(survival.ci95[0]), x(reach(survival)));
        let end = if survival.capped > 0 {
            pen.arrow(
                pos2(low, y),
                pos2(high + 14.0, y),
                [vec2(1.0, 0.0), vec2(-1.0, 0.0)],
                colours.text,
            );
            high + 14.0
        } else {
            pen.line(pos2(low, y), pos2(high, y), 1.5, colours.text);
            pen.painter.vline(high, y - 5.0..=y + 5.0, (1.5, colours.text));
            high
        };
        pen.painter.vline(low, y - 5.0..=y + 5.0, (1.5, colours.text));
        pen.text(
            pos2(end + 7.0, y),
            Align2::LEFT_CENTER,
            &survival.mean_text(),
            Type::SmallStrong,
            colours.text,
        );
    }
}
