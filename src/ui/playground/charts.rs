//! A live histogram on its card, with its choices and its figures.

use egui::{Align2, Rect, Ui, vec2};

use crate::analysis::{Analysis, Limit};
use crate::app::answers::Answer;
use crate::app::conveyor::{Arrival, Conveyor};
use crate::app::playground::{Action, Chart};
use crate::piece::Piece;
use crate::stats::{Histogram, Measure};
use crate::text::{percent, thousands};
use crate::ui::capture;
use crate::ui::queue::recent_stretches;
use crate::ui::theme::Type;
use crate::ui::widgets::histogram::HistogramChart;
use crate::ui::widgets::{Cut, Pen, card, chip, chips, figures, header, label, link, terms};

/// The shortest drought that a 7-bag can't deal.
const LONG_DROUGHT: usize = 13;

pub struct ChartCard<'a> {
    pub conveyor: &'a Conveyor,
    pub chart: Chart,
    pub analysis: &'a Answer<'a, Analysis>,
    pub has_figures: bool,
}

/// All the pieces, and each one, as choices.
pub fn piece_choices() -> impl Iterator<Item = (Option<Piece>, String)> {
    [(None, "All".to_owned())]
        .into_iter()
        .chain(Piece::ALL.map(|piece| (Some(piece), piece.to_string())))
}

impl ChartCard<'_> {
    pub fn show(&self, ui: &mut Ui, rect: Rect) -> Option<Action> {
        let (mut chart, mut inside) = (self.chart, card(ui, rect));
        let title =
            if matches!(chart.measure, Measure::Drought(_)) { "Droughts" } else { "Floods" };
        let heading = header(ui, &mut inside, title, "", |ui| {
            let picked = match chart.measure {
                Measure::Drought(piece) => {
                    chips(ui, title, piece, piece_choices()).map(Measure::Drought)
                }
                measure => chips(
                    ui,
                    title,
                    measure,
                    [(Measure::Flood(None), "Same"), (Measure::SzRun, "S/Z")],
                ),
            };
            chart.measure = picked.unwrap_or(chart.measure);
            ui.add_space(4.0);
            let log = chip(ui, "Log", &format!("{title}: Log"), chart.is_log);
            chart.is_log ^= log.on_hover_text("A log scale, on which rare lengths show").clicked();
            if rect.width() > if title == "Floods" { 290.0 } else { 415.0 } {
                capture::button(ui, &self.chart.measure.name(), rect);
            }
        });
        let Chart { measure, is_log } = self.chart;
        heading.on_hover_text(terms::meaning(measure));

        let seen = self.conveyor.stream().tally().histogram(measure);
        let clicked =
            self.has_figures.then(|| self.figures(ui, inside.cut_bottom(39.0), &seen)).flatten();
        inside.cut_bottom(3.0);
        HistogramChart {
            measure,
            seen: &seen,
            expected: self.analysis.ready(),
            is_log,
            flash: self.flash(ui),
        }
        .show(ui, inside);
        clicked.or((chart != self.chart).then_some(Action::SetChart(chart)))
    }

    /// The stretch that the newest piece ended, while that is news.
    fn flash(&self, ui: &Ui) -> Option<(usize, f32)> {
        let (movement, dealt) = (self.conveyor.movement(), self.conveyor.stream().dealt());
        let brightness = 1.0 - Pen::new(ui).look.eased(movement.clock.phase());
        let is_news = movement.arrival != Arrival::None
            && brightness > 0.0
            && self.conveyor.queue().end == dealt;
        let (stretches, first) =
            is_news.then(|| recent_stretches(self.conveyor, self.chart.measure, dealt))?;
        let ended =
            stretches.iter().rfind(|stretch| first + stretch.places.end as u64 + 1 == dealt)?;
        Some((ended.places.len(), brightness))
    }

    fn figures(&self, ui: &Ui, rect: Rect, seen: &Histogram) -> Option<Action> {
        let (measure, tally) = (self.chart.measure, self.conveyor.stream().tally());
        let or_dash = |figure: Option<String>| figure.unwrap_or_else(|| "–".to_owned());
        let mut columns = vec![(
            "Mean",
            or_dash(seen.mean().map(|mean| format!("{mean:.2}"))),
            terms::meaning(measure),
        )];
        let long = format!("{LONG_DROUGHT} or longer");
        if measure.shortest() == 0 {
            let share = (seen.total() > 0)
                .then(|| percent(seen.share(seen.count_at_least(LONG_DROUGHT)), 1));
            columns.push((
                &long,
                or_dash(share),
                "The share of droughts that are longer than a 7-bag allows.",
            ));
        }
        columns.push(("Longest seen", or_dash(tally.longest(measure).map(thousands)), ""));
        columns.push((
            if rect.width() > 260.0 { "Longest possible" } else { "Possible" },
            String::new(),
            "",
        ));
        let room = figures(ui, rect, &columns).pop()?;

        let pen = Pen::new(ui);
        let analysis = match self.analysis {
            Answer::Ready(analysis) => analysis,
            Answer::Working(fraction) => {
                pen.progress(room.left_center() + vec2(7.0, 0.0), *fraction);
                label(
                    ui,
                    room.with_min_x(room.left() + 20.0),
                    Align2::LEFT_CENTER,
                    "working",
                    Type::Small,
                    pen.colours.muted,
                );
                return None;
            }
            Answer::Failed(fault) => {
                label(ui, room, Align2::LEFT_CENTER, "unknown", Type::Body, pen.colours.muted)
                    .on_hover_text(fault.to_string());
                return None;
            }
        };
        let limit = analysis.lengths(measure).limit();
        let text = match limit {
            Limit::Proven { length, witness } if !witness.is_empty() => length.to_string(),
            Limit::Endless { .. } => "no limit".to_owned(),
            Limit::Proven { .. } | Limit::Unknown { .. } => {
                let words = if analysis.is_exact() { "none" } else { "unproven" };
                label(ui, room, Align2::LEFT_CENTER, words, Type::Figure, pen.colours.muted)
                    .on_hover_text(format!("The figures are {}.", analysis.method()));
                return None;
            }
        };
        let name = format!("Longest possible {}: {text}", measure.name());
        let link = link(
            ui,
            room.with_max_x(room.left() + pen.width_of(&text, Type::Figure)),
            &text,
            &name,
            Type::Figure,
        );
        let randomizer = self.conveyor.setup().randomizer.clone();
        link.on_hover_text("Proven from the rule. Click to watch the pieces that prove it.")
            .clicked()
            .then(|| Action::ShowWorstCase(randomizer, measure, limit.clone()))
    }
}
