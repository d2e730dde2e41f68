//! The frame of every chart: fixed bounds, named axes and whole ticks around an `egui_plot` plot.

use std::ops::RangeInclusive;

use egui::{Align2, Color32, Pos2, Rect, Response, Sense, Ui, pos2, remap, vec2};
use egui_plot::{Plot, PlotBounds, PlotUi};

use super::{Cut, Pen, region, summarise};
use crate::ui::theme::Type;

pub struct Axis {
    pub range: RangeInclusive<f64>,
    pub ticks: Vec<(f64, String)>,
    pub title: String,
}

/// How shares of 1 are laid along an axis. There is no log axis, so logs are plotted and relabelled.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Scale {
    Linear {
        top: f64,
    },
    /// From 1 down through this many powers of ten.
    Log {
        decades: u32,
    },
}

/// A round step that covers `span` in at most `most` steps.
pub fn round_step(span: f64, most: f64) -> f64 {
    let least = (span / most).max(f64::MIN_POSITIVE);
    let power = 10_f64.powf(least.log10().floor());
    [1.0, 2.0, 5.0]
        .map(|n| n * power)
        .into_iter()
        .find(|&step| step >= least * 0.999)
        .unwrap_or(10.0 * power)
}

/// Ticks at the multiples of `step` within `range`.
pub fn ticks(
    range: &RangeInclusive<f64>,
    step: f64,
    text: impl Fn(f64) -> String,
) -> Vec<(f64, String)> {
    let multiples =
        (range.start() / step - 1e-6).ceil() as i64..=(range.end() / step + 1e-6).floor() as i64;
    multiples.map(|n| n as f64 * step).map(|value| (value, text(value))).collect()
}

impl Scale {
    /// Linear, with a round top a little above `peak`. It has few values, so the axis rarely moves.
    pub fn linear_for(peak: f64) -> Self {
        let tops = [0.01, 0.02, 0.05, 0.1, 0.2, 0.3, 0.4, 0.6, 0.8];
        Self::Linear { top: tops.into_iter().find(|&top| top >= peak * 1.04).unwrap_or(1.0) }
    }

    /// Where `share` is plotted. On a log scale, 0 lies just below the floor.
    pub fn place(self, share: f64) -> f64 {
        match self {
            Self::Linear { .. } => share,
            Self::Log { decades } => (f64::from(decades) + share.log10()).max(-1.0),
        }
    }

    pub fn axis(self, title: &str) -> Axis {
        let (top, ticks) = match self {
            Self::Linear { top } => {
                let step = round_step(top, 5.0);
                let decimals = usize::from(step < 0.0099);
                (top, ticks(&(0.0..=top), step, |share| format!("{:.decimals$}%", share * 100.0)))
            }
            Self::Log { decades } => {
                let tick = |down: u32| {
                    let decimals = down.saturating_sub(2) as usize;
                    let text = match down {
                        ..=5 => format!("{:.decimals$}%", 10_f64.powi(2 - down as i32)),
                        _ => format!("1e-{decimals}%"),
                    };
                    (f64::from(decades - down), text)
                };
                (
                    decades.into(),
                    (0..=decades).step_by(decades.div_ceil(4) as usize).map(tick).collect(),
                )
            }
        };
        Axis { range: 0.0..=top * 1.03, ticks, title: title.to_owned() }
    }
}

pub struct Chart<'a> {
    /// Its accessible name, which no other chart on screen may share.
    pub name: &'a str,
    pub x: Axis,
    pub y: Axis,
}

/// A chart on screen, to paint labels on and to hover.
pub struct Shown {
    /// The area inside the axes.
    pub frame: Rect,
    pub response: Response,
    ranges: [RangeInclusive<f64>; 2],
}

impl Shown {
    pub fn point(&self, x: f64, y: f64) -> Pos2 {
        let [xs, ys] = self.ranges.clone().map(|range| *range.start() as f32..=*range.end() as f32);
        let frame = self.frame;
        pos2(
            remap(x as f32, xs, frame.left()..=frame.right()),
            remap(y as f32, ys, frame.bottom()..=frame.top()),
        )
    }

    /// The x under the pointer.
    pub fn hovered_x(&self) -> Option<f64> {
        let across = (self.response.hover_pos()?.x - self.frame.left()) / self.frame.width();
        Some(egui::lerp(self.ranges[0].clone(), f64::from(across)))
    }

    /// A message in place of the data.
    pub fn say(&self, ui: &Ui, text: &str) {
        let colours = Pen::new(ui).colours;
        let room = self.frame.shrink2(vec2(self.frame.width() * 0.08, 0.0));
        super::paragraph(ui, room, Align2::CENTER_CENTER, text, Type::Small, colours.muted);
    }
}

impl Chart<'_> {
    /// Draws the axes, and inside them whatever `plot` adds. `summary` says in words what it shows.
    pub fn show(
        self,
        ui: &mut Ui,
        rect: Rect,
        summary: impl Fn() -> String,
        plot: impl FnOnce(&mut PlotUi),
    ) -> Shown {
        let pen = Pen::new(ui);
        let (muted, mut frame) = (pen.colours.muted, rect);
        pen.text(
            frame.cut_top(20.0).left_top(),
            Align2::LEFT_TOP,
            &self.y.title,
            Type::Tiny,
            muted,
        );
        let x_title = frame.cut_bottom(15.0);
        frame.cut_bottom(17.0);
        frame.cut_left(46.0);
        let frame = Rect::from_min_size(frame.min, frame.size().max(vec2(8.0, 8.0)));
        let furthest = rect.right() - pen.width_of(&self.x.title, Type::Tiny) / 2.0;
        let x_title = pos2(frame.center().x.min(furthest), x_title.center().y);
        pen.text(x_title, Align2::CENTER_CENTER, &self.x.title, Type::Tiny, muted);

        let ranges = [self.x.range, self.y.range];
        let bounds = PlotBounds::from_min_max(
            ranges.clone().map(|r| *r.start()),
            ranges.clone().map(|r| *r.end()),
        );
        let grid = pen.painter.add(egui::Shape::Noop);
        Plot::new(self.name)
            .width(frame.width())
            .height(frame.height())
            .min_size(frame.size())
            .sense(Sense::empty())
            .show_axes(false)
            .show_grid(false)
            .show_background(false)
            .show_x(false)
            .show_y(false)
            .allow_zoom(false)
            .allow_drag(false)
            .allow_scroll(false)
            .allow_boxed_zoom(false)
            .show(&mut region(ui, self.name, frame), |plot_ui| {
                plot_ui.set_plot_bounds(bounds);
                plot(plot_ui);
            });
        let shown = Shown { frame, response: summarise(ui, frame, self.name, summary), ranges };

        let mut lines = Vec::new();
        for (value, text) in &self.y.ticks {
            let y = shown.point(0.0, *value).y;
            lines.push(egui::Shape::hline(frame.x_range(), y, (1.0, pen.colours.grid)));
            pen.text(pos2(frame.left() - 6.0, y), Align2::RIGHT_CENTER, text, Type::Tiny, muted);
        }
        pen.painter.set(grid, lines);
        for (value, text) in &self.x.ticks {
            let at = pos2(shown.point(*value, 0.0).x, frame.bottom() + 3.0);
            pen.text(at, Align2::CENTER_TOP, text, Type::Tiny, muted);
        }
        shown
    }
}

/// A key at the top right of a chart's `rect`: a square for bars, or a dot for a curve.
pub fn legend(pen: &Pen, rect: Rect, entries: &[(&str, Color32, bool)]) {
    let mut at = rect.right_top() + vec2(0.0, 7.0);
    for &(text, colour, is_bar) in entries.iter().rev() {
        let words = pen.text(at, Align2::RIGHT_CENTER, text, Type::Tiny, pen.colours.muted);
        let mark = words.left_center() - vec2(9.0, 0.0);
        if is_bar {
            pen.fill(Rect::from_center_size(mark, vec2(9.0, 9.0)), 2.0, colour);
        } else {
            pen.painter.circle_filled(mark, 3.0, colour);
        }
        at.x = mark.x - 16.0;
    }
}
