//! Every preset as a point: how evenly it deals, against how hard it is to guess.

use egui::{Rect, Ui};
use egui_plot::Points;

use super::Series;
use crate::analysis::Analysis;
use crate::app::App;
use crate::cli::figures;
use crate::randomizer::{Randomizer, Spec};
use crate::ui::capture;
use crate::ui::widgets::chart::{Axis, Chart, round_step, ticks};
use crate::ui::widgets::direct_labels::{self, Labelled};
use crate::ui::widgets::{Pen, card, header, terms};

fn place(analysis: &Analysis) -> Option<[f64; 2]> {
    Some([analysis.guessing()?.entropy, analysis.droughts().variance()?.sqrt()])
}

fn describe(series: &Series) -> Option<String> {
    let analysis = series.answer.ready()?;
    Some(format!(
        "{}: spread {:.2}, {} bits",
        series.title(),
        place(analysis)?[1],
        figures::guessing(analysis)[0]
    ))
}

pub fn show(ui: &mut Ui, rect: Rect, app: &App, series: &[Series]) {
    let (pen, mut inside) = (Pen::new(ui), card(ui, rect));
    header(ui, &mut inside, "Fair against surprising", "", |ui| {
        capture::button(ui, "spread and surprise", rect);
    })
    .on_hover_text(format!(
        "Lower is fairer, and further right is more surprising.\n\nSpread: {}\n\n{}",
        terms::SPREAD,
        terms::ENTROPY
    ));

    let others: Vec<Randomizer> = Spec::presets()
        .map(Randomizer::from)
        .filter(|rule| app.compare.entry(rule).is_none())
        .collect();
    let others: Vec<Series> = others
        .iter()
        .map(|randomizer| Series {
            randomizer,
            colour: pen.colours.muted.gamma_multiply(0.45),
            answer: app.analyses.get(randomizer),
        })
        .collect();
    let placed = |series: &Series| place(series.answer.ready()?);
    let least_bits = series.iter().filter_map(placed).map(|[bits, _]| bits).fold(1.65, f64::min);
    let most_spread =
        series.iter().filter_map(placed).map(|[_, spread]| spread).fold(6.5, f64::max);
    let (xs, ys) = (least_bits - 0.2..=3.0, 0.0..=most_spread * 1.12);
    let x = Axis {
        ticks: ticks(&xs, 0.5, |bits| format!("{}", bits.abs())),
        range: xs,
        title: "Surprise, in bits for each piece".to_owned(),
    };
    let y_ticks = ticks(&ys, round_step(*ys.end(), 4.0), |spread| spread.to_string());
    let y = Axis { ticks: y_ticks, range: ys, title: "Spread of the droughts".to_owned() };

    let summary = || series.iter().filter_map(describe).collect::<Vec<_>>().join("; ");
    let shown =
        Chart { name: "Map of spread against surprise", x, y }.show(ui, inside, summary, |plot| {
            for (series, radius) in others
                .iter()
                .map(|other| (other, 3.5))
                .chain(series.iter().map(|series| (series, 5.5)))
            {
                let is_exact = series.answer.ready().is_some_and(Analysis::is_exact);
                let points: Vec<_> = placed(series).into_iter().collect();
                plot.points(
                    Points::new(series.title(), points)
                        .color(series.colour)
                        .radius(radius)
                        .filled(is_exact)
                        .allow_hover(false),
                );
            }
        });
    let on_screen = |series: &Series| placed(series).map(|[x, y]| shown.point(x, y));
    let labels: Vec<_> = series
        .iter()
        .map(|series| Labelled {
            text: series.title(),
            colour: series.colour,
            points: on_screen(series).into_iter().collect(),
        })
        .collect();
    direct_labels::paint(
        &pen,
        shown.frame,
        &labels,
        &others.iter().filter_map(on_screen).collect::<Vec<_>>(),
    );

    if let Some(pointer) = shown.response.hover_pos() {
        let is_near = |series: &&Series| {
            on_screen(series).is_some_and(|point| point.distance(pointer) < 10.0)
        };
        let near: Vec<String> =
            series.iter().chain(&others).filter(is_near).filter_map(describe).collect();
        if !near.is_empty() {
            shown.response.on_hover_text_at_pointer(near.join("\n"));
        }
    }
}
