//! Overlaid curves of droughts, floods, S/Z runs, or the chance that a piece is next.

use egui::{Rect, Ui};
use egui_plot::{Line, LineStyle, Points};

use super::Series;
use crate::analysis::{Lengths, Limit};
use crate::app::compare::{Curve, Options};
use crate::stats::Measure;
use crate::text::{one_in, percent};
use crate::ui::capture;
use crate::ui::theme::Type;
use crate::ui::widgets::chart::{Axis, Chart, Scale, Shown, round_step, ticks};
use crate::ui::widgets::direct_labels::{self, Labelled};
use crate::ui::widgets::{Pen, card, chip, chips, header, prose, terms};

/// A curve has about this many points at most.
const MOST_POINTS: usize = 120;

#[derive(Clone, Copy)]
pub struct Curves {
    pub measure: Measure,
    pub quantity: Quantity,
    pub is_log: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Quantity {
    Exactly,
    AtLeast,
    /// The chance that the piece comes next, after this many without it.
    Due,
}

/// `Droughts`, `I floods`, `S/Z runs`.
pub fn title(measure: Measure) -> String {
    let name = measure.name();
    format!("{}{}s", name[..1].to_uppercase(), &name[1..])
}

pub fn show_card(ui: &mut Ui, rect: Rect, curve: Curve, series: &[Series], options: &mut Options) {
    let (curves, mut inside) = (Curves::new(curve, *options), card(ui, rect));
    let title = match curves.measure {
        Measure::Drought(Some(piece)) if curve == Curve::Due => format!("Is the {piece} due?"),
        measure => title(measure),
    };
    let heading = header(ui, &mut inside, &title, "", |ui| {
        if curve != Curve::Due {
            let picked =
                chips(ui, "Length", options.is_at_least, [(false, "Exactly"), (true, "At least")]);
            options.is_at_least = picked.unwrap_or(options.is_at_least);
            ui.add_space(4.0);
            options.is_log ^= chip(ui, "Log", "Log scale", options.is_log).clicked();
        }
        capture::button(ui, &title, rect);
    });
    heading.on_hover_text(terms::meaning(curves.measure));
    curves.show(ui, inside, series);
}

impl Curves {
    pub fn new(curve: Curve, options: Options) -> Self {
        let quantity = match curve {
            Curve::Due => Quantity::Due,
            _ if options.is_at_least => Quantity::AtLeast,
            _ => Quantity::Exactly,
        };
        Self {
            measure: curve.measure(options.piece),
            quantity,
            is_log: options.is_log && curve != Curve::Due,
        }
    }

    /// The name of what is plotted, as a column's.
    pub fn quantity(self) -> &'static str {
        match self.quantity {
            Quantity::Exactly => "chance_exactly",
            Quantity::AtLeast => "chance_at_least",
            Quantity::Due => "chance_next",
        }
    }

    pub fn value(self, lengths: &Lengths, length: usize) -> Option<f64> {
        lengths.mean()?;
        match self.quantity {
            Quantity::Exactly => Some(lengths.chance_of(length)),
            Quantity::AtLeast => Some(lengths.chance_of_at_least(length)),
            Quantity::Due => lengths.chance_of_ending(length),
        }
    }

    /// The longest length to show: a round one past which every curve has little left.
    fn reach(self, all: &[(&Series, &Lengths)]) -> usize {
        let least = if self.is_log { 0.003 } else { 0.03 };
        let ends =
            if self.measure.shortest() == 0 { &[15, 20, 30, 40][..] } else { &[6, 8, 12, 20, 40] };
        let is_enough =
            |&end: &usize| all.iter().all(|(_, lengths)| lengths.chance_of_at_least(end) < least);
        ends.iter()
            .copied()
            .chain([60, 100, 200, 500, 1_000, 2_000])
            .find(is_enough)
            .unwrap_or(5_000)
    }

    fn axes(self, end: usize, scale: Scale) -> (Axis, Axis) {
        let (first, name) = (self.measure.shortest() as f64, self.measure.name());
        let range = first..=end as f64;
        let ticks =
            ticks(&range, round_step(end as f64, 8.0).max(1.0), |length| length.to_string());
        let (x_title, y_title) = match (self.quantity, self.measure) {
            (Quantity::Due, Measure::Drought(Some(piece))) => (
                format!("Pieces since the last {piece}"),
                format!("Chance that {piece} comes next"),
            ),
            (Quantity::AtLeast, _) => {
                (terms::axis(self.measure), format!("Share of {name}s that are at least this long"))
            }
            _ => {
                (terms::axis(self.measure), format!("Share of {name}s that are exactly this long"))
            }
        };
        let margin = end as f64 * 0.015;
        (
            Axis { range: first - margin..=end as f64 + margin, ticks, title: x_title },
            scale.axis(&y_title),
        )
    }

    pub fn show(self, ui: &mut Ui, rect: Rect, series: &[Series]) {
        let all: Vec<(&Series, &Lengths)> = series
            .iter()
            .filter_map(|series| Some((series, series.answer.ready()?.lengths(self.measure))))
            .collect();
        let end = self.reach(&all);
        let along = (self.measure.shortest()..=end).step_by(end.div_ceil(MOST_POINTS));
        let values: Vec<Vec<(usize, f64)>> = all
            .iter()
            .map(|(_, lengths)| {
                along
                    .clone()
                    .map_while(|length| Some((length, self.value(lengths, length)?)))
                    .collect()
            })
            .collect();
        let peak = values.iter().flatten().map(|&(_, value)| value).fold(0.0, f64::max);
        let scale = if self.is_log { Scale::Log { decades: 4 } } else { Scale::linear_for(peak) };
        let lines: Vec<Vec<[f64; 2]>> =
            values.iter().map(|values| plotted(values, scale)).collect();

        let (x, y) = self.axes(end, scale);
        let summary = || {
            let each = all.iter().map(|(series, lengths)| {
                format!(
                    "{}: mean {:.2}, longest {}",
                    series.title(),
                    lengths.mean().unwrap_or(0.0),
                    crate::cli::figures::limit(lengths)
                )
            });
            each.collect::<Vec<_>>().join("; ")
        };
        let shown = Chart { name: &format!("Curves of {}s", self.measure.name()), x, y }.show(
            ui,
            rect,
            summary,
            |plot| {
                for ((series, lengths), points) in all.iter().zip(&lines) {
                    let is_sampled = matches!(lengths.limit(), Limit::Unknown { .. });
                    let style =
                        if is_sampled { LineStyle::dashed_dense() } else { LineStyle::Solid };
                    // As one line, a curve that ends in a sheer drop is drawn with that corner filled in.
                    for part in [
                        &points[..points.len().saturating_sub(1)],
                        &points[points.len().saturating_sub(2)..],
                    ] {
                        plot.line(
                            Line::new(series.title(), part.to_vec())
                                .color(series.colour)
                                .width(1.9)
                                .style(style)
                                .allow_hover(false),
                        );
                    }
                    if end <= 20 {
                        plot.points(
                            Points::new(series.title(), points.clone())
                                .color(series.colour)
                                .radius(2.5)
                                .allow_hover(false),
                        );
                    }
                }
            },
        );
        let labels = all.iter().zip(&lines).map(|((series, lengths), points)| {
            let text = match lengths.limit() {
                Limit::Proven { length, .. } if *length < end && all.len() <= 4 => {
                    format!("{}, never past {length}", series.title())
                }
                _ => series.title(),
            };
            Labelled {
                text,
                colour: series.colour,
                points: points.iter().map(|&[x, y]| shown.point(x, y)).collect(),
            }
        });
        let pen = Pen::new(ui);
        direct_labels::paint(&pen, shown.frame, &labels.collect::<Vec<_>>(), &[]);
        if lines.iter().all(Vec::is_empty) {
            shown.say(
                ui,
                if all.is_empty() {
                    "Working out the curves…"
                } else {
                    "None of these ever ends one."
                },
            );
        }

        self.hover(&pen, shown, end, &all);
    }

    fn hover(self, pen: &Pen, shown: Shown, end: usize, all: &[(&Series, &Lengths)]) {
        if let Some(length) =
            shown.hovered_x().map(|x| (x.round() as usize).clamp(self.measure.shortest(), end))
        {
            pen.painter.vline(
                shown.point(length as f64, 0.0).x,
                shown.frame.y_range(),
                (1.0, pen.colours.muted),
            );
            shown.response.on_hover_ui_at_pointer(|ui| {
                ui.label(format!("At {length}"));
                for (series, lengths) in all {
                    let value = self.value(lengths, length).filter(|&value| value > 0.0);
                    let value = value.map_or("never".to_owned(), |value| {
                        format!("{}, {}", percent(value, 2), one_in(value))
                    });
                    prose(ui, &format!("{}: {value}", series.title()), Type::Small, series.colour);
                }
            });
        }
    }
}

/// Points to join, up to the last that is possible, and from there straight down to the floor.
fn plotted(values: &[(usize, f64)], scale: Scale) -> Vec<[f64; 2]> {
    let possible = values.iter().rposition(|&(_, value)| value > 0.0).map_or(0, |last| last + 1);
    let mut points: Vec<[f64; 2]> = values[..possible]
        .iter()
        .map(|&(length, value)| [length as f64, scale.place(value)])
        .collect();
    if let Some(&[x, _]) = points.last().filter(|_| possible < values.len()) {
        points.push([x, scale.place(0.0)]);
    }
    points
}
