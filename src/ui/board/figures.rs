//! The running figures of whoever has the board.

use egui::{Rect, Ui};

use crate::app::playground::Playground;
use crate::piece::Piece;
use crate::text::{minutes, thousands};
use crate::ui::widgets::{Cut, figures};

type Figure = (&'static str, String, &'static str);

fn all(playground: &Playground) -> [Figure; 4] {
    let since = thousands(playground.conveyor.current_drought(Piece::I));
    let since = ("Since I", since, "Pieces that have come into play since the last I.");
    let count = |caption, count: u32| (caption, thousands(count.into()), "");
    let Some(round) = &playground.play.round else {
        let score = playground.play.watcher.demo.score();
        let player = "The bot places each piece as it comes, with no preview and no hold.";
        let player = ("Player", "The bot".to_owned(), player);
        return [player, count("Lines", score.lines), count("Pieces", score.pieces), since];
    };
    let (game, score) = (&round.game, round.game.score());
    let (points, level) = (("Score", thousands(score.points), ""), count("Level", score.level()));
    let mode = game.config().mode;
    match (mode.line_goal(), mode.time_limit()) {
        (Some(goal), _) => {
            let left = count("To go", goal.saturating_sub(score.lines));
            [("Time", minutes(game.time(), 1), ""), left, level, since]
        }
        (None, Some(limit)) => {
            let left =
                ("Time", minutes(limit.saturating_sub(game.time()), 0), "The time that is left.");
            [points, left, count("Lines", score.lines), since]
        }
        (None, None) => [points, count("Lines", score.lines), level, since],
    }
}

pub fn in_a_row(ui: &Ui, mut rect: Rect, playground: &Playground) {
    let [first, rest @ ..] = all(playground);
    figures(ui, rect.cut_left(rect.width() * 0.35), &[first]);
    figures(ui, rect, &rest);
}

pub fn in_a_column(ui: &Ui, rect: Rect, playground: &Playground) {
    for (index, figure) in all(playground).into_iter().enumerate() {
        figures(ui, rect.row(index, 4, 0.0).cut_top(41.0), &[figure]);
    }
}
