//! Compare: several randomizers' sequences, curves, figures and heat maps together.

mod choices;
pub mod curves;
mod export;
pub mod heat_maps;
pub mod map;
mod rows;
pub mod survival;
mod table;

use egui::{Color32, Rect, Ui};

use super::SIDEBAR_WIDTH;
use super::playground::charts::piece_choices;
use super::theme::{CONTROL_HEIGHT, GAP, Look};
use super::widgets::heat_map::Columns;
use super::widgets::{Cut, chips, row, row_at_right};
use crate::analysis::Analysis;
use crate::app::answers::Answer;
use crate::app::compare::{self, Curve, Page};
use crate::app::{Action, App};
use crate::randomizer::Randomizer;

/// One of the randomizers being compared.
pub struct Series<'a> {
    pub randomizer: &'a Randomizer,
    pub colour: Color32,
    pub answer: Answer<'a, Analysis>,
}

impl Series<'_> {
    /// Its name, which says so if its figures are sampled.
    pub fn title(&self) -> String {
        let is_sampled = self.answer.ready().is_some_and(|analysis| !analysis.is_exact());
        format!("{}{}", self.randomizer.title(), if is_sampled { " (sampled)" } else { "" })
    }
}

const PAGES: [(Page, &str); 7] = [
    (Page::Curve(Curve::Droughts), "Droughts"),
    (Page::Curve(Curve::Floods), "Floods"),
    (Page::Curve(Curve::SzRuns), "S/Z runs"),
    (Page::Curve(Curve::Due), "Is it due?"),
    (Page::Follows, "What follows"),
    (Page::Places, "Bag places"),
    (Page::Survival, "Survival"),
];

pub fn show(ui: &mut Ui, mut rect: Rect, app: &App, actions: &mut Vec<Action>) {
    let (compare, colours) = (&app.compare, Look::of(ui).colours);
    let series: Vec<Series> = (compare.entries.iter())
        .map(|entry| Series {
            randomizer: entry.randomizer(),
            colour: colours.series[entry.series],
            answer: app.analyses.get(entry.randomizer()),
        })
        .collect();
    let mut options = compare.options;
    choices::show(ui, rect.cut_left(SIDEBAR_WIDTH), compare, &mut options, actions);
    rect.cut_left(GAP);

    // Rows give way to the charts as more randomizers join.
    let count = series.len() as f32;
    let line = ((rect.height() - 420.0) / (2.0 * count)).clamp(15.0, 26.0).floor();
    rows::show(ui, rect.cut_top(48.0 + count * line), app, &series, actions);
    rect.cut_top(GAP);
    let mut strip = rect.cut_top(CONTROL_HEIGHT);
    rect.cut_top(GAP);
    options.page =
        chips(&mut row(ui, "pages", strip), "Chart", options.page, PAGES).unwrap_or(options.page);
    row_at_right(ui, "compared piece", &mut strip, |ui| {
        options.piece = chips(ui, "Piece", options.piece, piece_choices()).unwrap_or(options.piece);
    });

    match compare.options.page {
        Page::Curve(curve) => {
            let figures = rect.cut_bottom(70.0 + count * (line + 2.0));
            rect.cut_bottom(GAP);
            let map = rect.cut_right((rect.width() - GAP) * 0.38);
            rect.cut_right(GAP);
            curves::show_card(ui, rect, curve, &series, &mut options);
            map::show(ui, map, app, &series);
            table::show(ui, figures, app, &series, &mut options, actions);
        }
        Page::Survival => survival::show(ui, rect, app, &series, &mut options),
        Page::Follows => heat_maps::show(ui, rect, Columns::NextPiece, &series),
        Page::Places => heat_maps::show(ui, rect, Columns::Places, &series),
    }
    if options != compare.options {
        actions.push(compare::Action::Set(options).into());
    }
}
