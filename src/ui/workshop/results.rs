//! What the script deals: its sequence, histograms and figures, and an exercise's verdict.

use egui::{Align2, Id, Rect, ScrollArea, Ui};

use crate::app::playground::Charts;
use crate::app::setup::Setup;
use crate::app::workshop::bench::Run;
use crate::app::workshop::{self, Workshop};
use crate::app::{Action, App, compare, playground};
use crate::cli::figures as words;
use crate::lesson::exercises::Exercise;
use crate::stats::Measure;
use crate::text::{percent, thousands};
use crate::ui::queue::Queue;
use crate::ui::theme::{GAP, Look, Type};
use crate::ui::widgets::histogram::HistogramChart;
use crate::ui::widgets::sequence::sequence;
use crate::ui::widgets::{Cut, button, card, chip, figures, header, label, prose, region, terms};

/// Of a long piece of evidence, the end is what matters.
const MOST_EVIDENCE: usize = 60;

pub fn show(ui: &mut Ui, mut rect: Rect, app: &App, actions: &mut Vec<Action>) {
    let (workshop, colours) = (&app.workshop, Look::of(ui).colours);
    if let Some(exercise) = workshop.document().exercise() {
        brief(ui, rect.cut_top(rect.height() * 0.31), exercise, workshop);
        rect.cut_top(GAP);
    }
    let Some(run) = workshop.bench.shown() else {
        let words = if workshop.bench.fault.is_some() {
            "Its pieces and figures show here once it runs."
        } else {
            "Running it…"
        };
        label(ui, card(ui, rect), Align2::CENTER_CENTER, words, Type::Body, colours.muted);
        return;
    };
    let is_old = workshop.is_result_old() && workshop.bench.fault.is_some();

    let mut inside = card(ui, rect.cut_top(130.0));
    rect.cut_top(GAP);
    let dealt = format!("{} dealt", thousands(run.conveyor.stream().dealt()));
    header(
        ui,
        &mut inside,
        if is_old { "Old result" } else { "Live" },
        if is_old { "from before the error" } else { &dealt },
        |ui| {
            if !is_old && chip(ui, "Pause", "Pause", workshop.bench.is_paused).clicked() {
                actions.push(workshop::Action::PauseOrRun.into());
            }
            if button(ui, "Watch or play")
                .on_hover_text("Open it in the playground, with its rolls and notes")
                .clicked()
            {
                actions.push(
                    playground::Action::Load(Setup::new(
                        run.script.clone(),
                        app.playground.setup().seed,
                    ))
                    .into(),
                );
            }
            if button(ui, "Compare it").clicked() {
                actions.push(compare::Action::Bring(run.script.clone().into()).into());
            }
        },
    );
    let mut faded = region(ui, "results", rect.union(inside));
    faded.multiply_opacity(if is_old { 0.45 } else { 1.0 });
    Queue { conveyor: &run.conveyor, charts: Charts::default(), is_hidden: false, exit: None }
        .show(&faded, inside);
    measured(&mut faded, rect, run);
}

fn brief(ui: &mut Ui, rect: Rect, exercise: &Exercise, workshop: &Workshop) {
    let (colours, mut inside) = (Look::of(ui).colours, card(ui, rect));
    let id = Id::unique(("hint", exercise.id));
    let mut shows_hint = ui.data(|data| data.get_temp(id)).unwrap_or(false);
    header(ui, &mut inside, "Exercise", "checked as you type", |ui| {
        shows_hint ^= chip(ui, "Hint", "Hint", shows_hint).clicked();
    });
    ui.data_mut(|data| data.insert_temp(id, shows_hint));
    ScrollArea::vertical().auto_shrink(false).show(&mut region(ui, "brief", inside), |ui| {
        prose(ui, exercise.brief, Type::Body, colours.text);
        if shows_hint {
            prose(ui, exercise.hint, Type::Small, colours.accent);
        }
        let run = workshop.bench.shown().filter(|_| !workshop.is_result_old());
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
            None if workshop.bench.fault.is_some() => {
                prose(ui, "It can be checked once it runs.", Type::Body, colours.muted);
            }
            None => {
                prose(ui, "Checking…", Type::Body, colours.muted);
            }
        }
    });
}

fn measured(ui: &mut Ui, mut rect: Rect, run: &Run) {
    let analysis = &run.analysis;
    let mut inside = card(ui, rect.cut_bottom(128.0));
    rect.cut_bottom(GAP);
    header(
        ui,
        &mut inside,
        "Figures",
        if analysis.is_exact() { "Exact" } else { "Sampled" },
        |_| {},
    );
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
    let mean = analysis.droughts().mean().map_or("–".to_owned(), |mean| format!("{mean:.2}"));
    let second = [
        ("Mean drought", mean, terms::DROUGHT),
        longest("Worst drought", Measure::Drought(None)),
        longest("Worst flood", Measure::Flood(None)),
        longest("Worst S/Z run", Measure::SzRun),
    ];
    for (index, figure) in first.into_iter().chain(second).enumerate() {
        figures(ui, inside.row(index / 4, 2, 4.0).column(index % 4, 4, 0.0), &[figure]);
    }

    let (charts, is_stacked) = (Charts::default(), rect.height() > 330.0);
    for (index, (title, chart)) in
        [("Droughts", charts.droughts), ("Floods", charts.floods)].into_iter().enumerate()
    {
        let mut inside = card(
            ui,
            match (is_stacked, index) {
                (true, _) => rect.row(index, 2, GAP),
                (false, 0) => rect.with_max_x(rect.left() + rect.width() * 0.54),
                (false, _) => rect.with_min_x(rect.left() + rect.width() * 0.54 + GAP),
            },
        );
        header(ui, &mut inside, title, "", |_| {}).on_hover_text(terms::meaning(chart.measure));
        let (seen, expected) = (
            &run.conveyor.stream().tally().histogram(chart.measure),
            Some(analysis).filter(|_| run.analysing().is_none()),
        );
        HistogramChart {
            measure: chart.measure,
            seen,
            expected,
            is_log: chart.is_log,
            flash: None,
        }
        .show(ui, inside);
    }
}
