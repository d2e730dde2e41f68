//! What a randomizer costs: the lines that a simple bot lasts under it.

use egui::{Align2, Rect, Ui};

use super::Series;
use crate::app::App;
use crate::app::answers::Answer;
use crate::app::compare::Options;
use crate::bot::Trial;
use crate::text::{counted, thousands};
use crate::ui::capture;
use crate::ui::theme::{Look, Type};
use crate::ui::widgets::survival::{self, Bar};
use crate::ui::widgets::{
    Cut, button, card, header, labelled_slider, notched_slider, paragraph, primary_button,
};

const GAMES: [u64; 7] = [10, 30, 100, 300, 1_000, 3_000, 10_000];
const CAPS: [u64; 5] = [100, 1_000, 10_000, 100_000, 1_000_000];
pub const SLIDERS: usize = 3;

pub fn subtitle(trial: Trial) -> String {
    let (games, height) = (counted(trial.games(), "game"), trial.height());
    format!("Sampled from {games} each, on a board 10 wide and {height} high")
}

pub fn show(ui: &mut Ui, rect: Rect, app: &App, series: &[Series], options: &mut Options) {
    let (trial, mut inside) = (options.trial, card(ui, rect));
    let answer =
        |series: &Series| app.survivals.get(&app.compare.survival_question(series.randomizer));
    let is_unfinished = series.iter().any(|series| matches!(answer(series), Answer::Working(_)));
    let bars = series.iter().map(|series| {
        let answer = Some(answer(series))
            .filter(|answer| options.runs_trials || !matches!(answer, Answer::Working(_)));
        Bar { title: series.randomizer.title(), colour: series.colour, answer }
    });
    let bars = bars.collect();
    header(ui, &mut inside, "Survival", &subtitle(trial), |ui| {
        if is_unfinished {
            let response = if options.runs_trials {
                button(ui, "Cancel")
            } else {
                primary_button(ui, "Play the games")
            };
            options.runs_trials ^= response.clicked();
        }
        capture::button(ui, "survival", rect);
    });
    let words = "The bot sees one piece at a time, with no preview and no hold. On a full board it lasts for millions of lines, so the board is short.";
    paragraph(
        ui,
        inside.cut_top(30.0),
        Align2::LEFT_TOP,
        words,
        Type::Small,
        Look::of(ui).colours.muted,
    );
    survival::show(ui, inside, bars);
}

pub fn sliders(ui: &mut Ui, trial: Trial) -> Trial {
    let (height, games, cap) = (trial.height(), trial.games(), trial.max_pieces());
    let height = labelled_slider(
        ui,
        "Board height",
        &height.to_string(),
        height,
        *Trial::HEIGHTS.start()..=12,
    )
    .unwrap_or(height);
    let games = notched_slider(ui, "Games", &thousands(games), games, &GAMES).unwrap_or(games);
    let cap = notched_slider(ui, "Piece limit", &thousands(cap), cap, &CAPS).unwrap_or(cap);
    Trial::new(height, games, cap).unwrap_or(trial)
}
