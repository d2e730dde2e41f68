//! What the script deals: its sequence, histograms and figures, and an exercise's verdict.

use egui::{Id, Ui};

use super::runner::Run;
use super::state::{Action, Workshop};
use super::verdict;
use crate::analysis::Analysis;
use crate::export::figures as words;
use crate::lesson::exercises::Exercise;
use crate::stats::Measure;
use crate::text::{percent, thousands};
use crate::window::panels::queue::QueueView;
use crate::window::playback::charts::{Chart, Charts};
use crate::window::setup::Setup;
use crate::window::shared::{Message, Shared};
use crate::window::theme::{Look, Type};
use crate::window::widgets::heat_map::HeatMap;
use crate::window::widgets::histogram::HistogramChart;
use crate::window::widgets::sequence::sequence;
use crate::window::widgets::slide::Slide;
use crate::window::widgets::{
    bottom, card, cells, chip, figures, header, message, prose, scrolling, terms, top,
};

/// Of a long piece of evidence, the end is what matters.
const MOST_EVIDENCE: usize = 60;

pub fn show(ui: &mut Ui, workshop: &Workshop, shared: &Shared, actions: &mut Vec<Action>) {
    if let Some(exercise) = workshop.document().exercise() {
        let height = ui.available_height() * 0.31;
        top(ui, "brief", height, |ui| card(ui, |ui| brief(ui, exercise, workshop)));
    }
    let Some(run) = workshop.runner.shown.as_ref() else {
        let words = if workshop.runner.fault.is_some() {
            "Its pieces and figures show here once it runs."
        } else {
            "Running it…"
        };
        return card(ui, |ui| message(ui, words, Type::Body, Look::of(ui).colours.muted));
    };
    let is_old = workshop.is_result_old() && workshop.runner.fault.is_some();
    let opacity = if is_old { 0.45 } else { 1.0 };
    let playback = &run.playback;
    let dealt = format!("{} dealt", thousands(playback.stream().dealt()));
    let [title, subtitle] =
        if is_old { ["Old result", "before the error"] } else { ["Live", &dealt] };
    let live = |ui: &mut Ui| {
        header(ui, title, subtitle, |ui| {
            if !is_old && chip(ui, "Pause", "Pause", workshop.runner.is_paused).clicked() {
                actions.push(Action::PauseOrRun);
            }
            let hint = "Open it in the playground, with its rolls and notes";
            if ui.button("Watch or play").on_hover_text(hint).clicked() {
                shared.send(Message::Watch(Setup::new(run.script.clone(), shared.setup.seed)));
            }
            if ui.button("Compare it").clicked() {
                shared.send(Message::Compare(run.script.clone().into()));
            }
        });
        let room = ui.available_rect_before_wrap().expand(2.0);
        QueueView::new(playback, Charts::default().measures()).show(ui);
        // Its labels hide the lines behind them, so it is veiled and not made see-through.
        ui.painter().rect_filled(
            room,
            0.0,
            Look::of(ui).colours.card.gamma_multiply(1.0 - opacity),
        );
    };
    top(ui, "live", 130.0, |ui| card(ui, live));
    ui.multiply_opacity(opacity);
    bottom(ui, "figures", 132.0, |ui| card(ui, |ui| measured(ui, &run.analysis)));
    let evidence = verdict::evidence(run);
    // An old verdict could be taken for one on the code beside it.
    if workshop.document().exercise().is_none() && !is_old {
        verdict::show(ui, run, evidence.is_some());
    }
    histograms(ui, run, evidence.as_ref());
}

fn brief(ui: &mut Ui, exercise: &Exercise, workshop: &Workshop) {
    let colours = Look::of(ui).colours;
    let id = Id::unique(("hint", exercise.id));
    let mut shows_hint = ui.data(|data| data.get_temp(id)).unwrap_or(false);
    header(ui, "Exercise", "checked as you type", |ui| {
        shows_hint ^= chip(ui, "Hint", "Hint", shows_hint).clicked();
    });
    ui.data_mut(|data| data.insert_temp(id, shows_hint));
    scrolling(ui, |ui| {
        prose(ui, exercise.brief, Type::Body, colours.text);
        if shows_hint {
            prose(ui, exercise.hint, Type::Small, colours.accent);
        }
        let run = workshop.runner.shown.as_ref().filter(|_| !workshop.is_result_old());
        match run.and_then(|run| run.verdict.as_ref()) {
            Some(verdict) => {
                let (word, colour) = if verdict.has_passed {
                    ("Passed", colours.good)
                } else {
                    ("Not yet", colours.flood)
                };
                prose(ui, &format!("{word}. {}", verdict.sentence), Type::Body, colour);
                let evidence =
                    &verdict.evidence[verdict.evidence.len().saturating_sub(MOST_EVIDENCE)..];
                if !evidence.is_empty() {
                    sequence(ui, "Evidence", evidence, |place| place + 1 == evidence.len());
                }
            }
            None if workshop.runner.fault.is_some() => {
                prose(ui, "It can be checked once it runs.", Type::Body, colours.muted);
            }
            None => {
                prose(ui, "Checking…", Type::Body, colours.muted);
            }
        }
    });
}

fn measured(ui: &mut Ui, analysis: &Analysis) {
    header(ui, "Figures", if analysis.is_exact() { "Exact" } else { "Sampled" }, |_| {});
    let [bits, best_guess] = words::guessing(analysis);
    let spread = analysis
        .droughts()
        .variance()
        .map_or("–".to_owned(), |variance| format!("{:.2}", variance.sqrt()));
    let first = [
        ("Repeats", percent(analysis.repeat(), 2), terms::REPEATS),
        ("Spread", spread, terms::SPREAD),
        ("Surprise", format!("{bits} bits"), terms::ENTROPY),
        ("Best guess", best_guess, terms::BEST_GUESS),
    ];
    let longest = |caption, measure| {
        (caption, words::limit(analysis.lengths(measure)), terms::meaning(measure))
    };
    let long = percent(analysis.droughts().chance_of_at_least(13), 2);
    let second = [
        ("Drought 13+", long, "The share of droughts that are longer than a 7-bag allows."),
        longest("Worst drought", Measure::Drought(None)),
        longest("Worst flood", Measure::Flood(None)),
        longest("Worst S/Z run", Measure::SzRun),
    ];
    let all = [first, second].concat();
    cells(ui, all.len(), 4, |ui, index| figures(ui, &all[index..=index]));
}

fn histograms(ui: &mut Ui, run: &Run, evidence: Option<&(&'static str, HeatMap)>) {
    let charts = Charts::default();
    let stream = run.playback.stream();
    let source = || run.playback.setup().source(stream.dealt());
    let expected = Some(&*run.analysis).filter(|_| run.analysing.is_none());
    let across = if ui.available_height() > 330.0 && evidence.is_none() { 1 } else { 2 };
    // Where two won't fit, the evidence comes first.
    let count = if across == 2 && ui.available_width() < 490.0 { 1 } else { 2 };
    cells(ui, count, across.min(count), |ui, index| {
        if let Some((title, map)) = evidence.filter(|_| index + 1 == count) {
            let slide = Slide { title, source: &source, draw: &|ui| map.show(ui) };
            return slide.card(ui, "", "In per cent. A blank map has no bias.", |_| {});
        }
        let (title, Chart { measure, is_log }) =
            [("Droughts", charts.droughts), ("Floods", charts.floods)][index];
        let seen = &stream.tally().histogram(measure);
        let chart = HistogramChart { measure, seen, expected, is_log, flash: None };
        let slide = Slide { title, source: &source, draw: &|ui| chart.show(ui) };
        slide.card(ui, "", terms::meaning(measure), |_| {});
    });
}
