//! The live things beside a step's words. All are drawn by the code that draws them elsewhere.

use egui::{Align2, Rect, Ui};

use super::activities;
use crate::app::Action;
use crate::app::compare::Curve;
use crate::app::lessons::activity::Activity;
use crate::app::lessons::facts::{Known, trial_of};
use crate::app::lessons::{self, Phase};
use crate::app::playground::{self, Charts};
use crate::lesson::Panel;
use crate::piece::Piece;
use crate::randomizer::Randomizer;
use crate::stats::Measure;
use crate::text::counted;
use crate::ui::board::well;
use crate::ui::compare::curves::{self, Curves, Quantity};
use crate::ui::compare::{Series, heat_maps, map, survival::subtitle};
use crate::ui::playground::{queue_card, show_machine};
use crate::ui::queue::Queue;
use crate::ui::theme::{GAP, Look, Type};
use crate::ui::widgets::heat_map::Columns;
use crate::ui::widgets::histogram::HistogramChart;
use crate::ui::widgets::survival::{self, Bar};
use crate::ui::widgets::{Cut, card, header, paragraph, terms};

/// The height that a panel needs, and its share of whatever is left over.
fn height_of(panel: &Panel) -> (f32, f32) {
    match panel {
        Panel::Machine => (236.0, 1.5),
        Panel::Queue => (118.0, 0.25),
        Panel::Exercise(_) => (130.0, 0.7),
        _ => (160.0, 3.0),
    }
}

pub fn show(ui: &mut Ui, mut rect: Rect, known: &Known, actions: &mut Vec<Action>) {
    let (visit, hidden) = (known.visit, known.app.presentation.unwrap_or_default());
    let (panels, conveyor) = (&visit.step().show, &visit.conveyor);
    let (needed, shares) = (panels.iter().map(height_of))
        .fold((-GAP, 0.0), |(needed, shares), (height, share)| {
            (needed + height + GAP, shares + share)
        });
    let spare = (rect.height() - needed) / shares;
    let (mut exit, mut queue, mut chosen) = (None, None, Vec::new());
    for panel in panels {
        let (height, share) = height_of(panel);
        let place = rect.cut_top(height + share * spare);
        rect.cut_top(GAP);
        match (panel, &visit.activity) {
            (Panel::Machine, _) => {
                exit = show_machine(ui, place, conveyor, hidden.hides_odds, &mut chosen);
            }
            (Panel::Queue, _) => queue = Some(queue_card(ui, place, conveyor)),
            (Panel::Histogram(measure), _) => histogram(ui, place, *measure, known),
            (Panel::Exercise(index), _) => {
                activities::exercise(ui, place, *index, known.app, actions);
            }
            (Panel::Arrange(_), Activity::Arrange(bags)) => {
                actions.extend(activities::arrange(ui, place, bags, visit.phase).map(Action::from));
            }
            (Panel::Guess(_), Activity::Guess(guesses)) => {
                actions
                    .extend(activities::guess(ui, place, guesses, visit.phase).map(Action::from));
            }
            (Panel::Board, Activity::Bot(watcher)) => {
                let (mut inside, score) = (card(ui, place), watcher.demo.score());
                let [pieces, lines] = [(score.pieces, "piece"), (score.lines, "line")]
                    .map(|(count, noun)| counted(count.into(), noun));
                header(
                    ui,
                    &mut inside,
                    "The bot",
                    &format!("{pieces} placed, {lines} cleared"),
                    |_| {},
                );
                well::watched(ui, inside, watcher, conveyor);
            }
            _ => comparison(ui, place, panel, known),
        }
    }
    if let Some(room) = queue {
        let mut charts = Charts::default();
        for measure in panels.iter().filter_map(Panel::measure) {
            charts.set_measure(measure);
        }
        Queue { conveyor, charts, is_hidden: hidden.hides_queue, exit }.show(ui, room);
    }
    for action in chosen {
        if let playground::Action::Transport(transport) = action {
            actions.push(lessons::Action::Transport(transport).into());
        }
    }
}

fn histogram(ui: &mut Ui, rect: Rect, measure: Measure, known: &Known) {
    let (mut inside, conveyor) = (card(ui, rect), &known.visit.conveyor);
    header(ui, &mut inside, &curves::title(measure), "", |_| {})
        .on_hover_text(terms::meaning(measure));
    // The exact curve would give the answer away.
    let expected = known.app.analyses.get(&conveyor.setup().randomizer).ready();
    HistogramChart {
        measure,
        seen: &conveyor.stream().tally().histogram(measure),
        expected: expected.filter(|_| known.visit.phase == Phase::Answered),
        is_log: measure.shortest() > 0,
        flash: None,
    }
    .show(ui, inside);
}

/// A chart of several randomizers. It holds the answer, so it waits for the prediction.
fn comparison(ui: &mut Ui, rect: Rect, panel: &Panel, known: &Known) {
    let (app, colours, phase) = (known.app, Look::of(ui).colours, known.visit.phase);
    if phase != Phase::Answered {
        let words = if phase == Phase::Predicting {
            "A chart will show here once you have run it."
        } else {
            "The chart comes at the end of this run."
        };
        paragraph(ui, card(ui, rect), Align2::CENTER_CENTER, words, Type::Reading, colours.muted);
        return;
    }
    let randomizers: Vec<Randomizer> =
        panel.compared().iter().cloned().map(Randomizer::from).collect();
    let series: Vec<Series> = (randomizers.iter().zip([0, 2, 3, 1].into_iter().cycle()))
        .map(|(randomizer, colour)| Series {
            randomizer,
            colour: colours.series[colour],
            answer: app.analyses.get(randomizer),
        })
        .collect();
    let mut titled = |title: &str, subtitle: &str| {
        let mut inside = card(ui, rect);
        header(ui, &mut inside, title, subtitle, |_| {});
        inside
    };
    match panel {
        Panel::Curves(measure, _) => {
            let inside = titled(&curves::title(*measure), "Exact");
            Curves { measure: *measure, quantity: Quantity::AtLeast, is_log: true }
                .show(ui, inside, &series);
        }
        Panel::Due(_) => {
            let (inside, measure) =
                (titled("Is the I due?", "Exact"), Curve::Due.measure(Some(Piece::I)));
            Curves { measure, quantity: Quantity::Due, is_log: false }.show(ui, inside, &series);
        }
        Panel::Survival(specs) => {
            let inside =
                titled("Survival", &subtitle(trial_of(&known.visit.step().randomizer).trial));
            let bars = specs.iter().zip(&series).map(|(spec, series)| Bar {
                title: spec.title(),
                colour: series.colour,
                answer: Some(app.survivals.get(&trial_of(spec))),
            });
            survival::show(ui, inside, bars.collect());
        }
        Panel::Follows(_) => heat_maps::show(ui, rect, Columns::NextPiece, &series),
        Panel::Places(_) => heat_maps::show(ui, rect, Columns::Places, &series),
        _ => map::show(ui, rect, app, &series),
    }
}
