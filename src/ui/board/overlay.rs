//! What lies over the field when a game is paused or over.

use egui::{Align2, Rect, ScrollArea, Sense, Ui, vec2};

use super::input;
use crate::app::answers::Answer;
use crate::app::play::keys::Control;
use crate::app::play::recap::{Recap, Worst};
use crate::app::play::round::Round;
use crate::app::playground::{self, Start};
use crate::app::{Action, App, play};
use crate::stats::Measure;
use crate::text::{counted, percent, thousands};
use crate::ui::theme::{CONTROL_HEIGHT, Look, RADIUS, Type};
use crate::ui::widgets::{Cut, Pen, keyed_button, label, prose, region};

const BUTTON_PITCH: f32 = CONTROL_HEIGHT + 5.0;

pub fn show(ui: &mut Ui, rect: Rect, round: &Round, app: &App, actions: &mut Vec<Action>) {
    if round.is_live() {
        return;
    }
    let (playground, look) = (&app.playground, Look::of(ui));
    let key = |control| input::first_key(&playground.play.keys, control);
    let start = |start| Action::from(playground::Action::Start(start));
    let mut choices = vec![
        ("Same seed again".to_owned(), key(Control::Replay), start(Start::SameSeed)),
        ("New seed".to_owned(), key(Control::NewGame), start(Start::NewSeed)),
    ];
    let mut ui = region(ui, "over the field", rect);
    // The stack greys before the words come, but the keys work from the first moment.
    ui.multiply_opacity(
        round.effects.ending().map_or(1.0, |ending| look.eased(2.0 * ending - 1.0)),
    );
    let pen = Pen::new(&ui);
    let mut inside = if let Some(recap) = round.recap() {
        let other = format!("Try {}", playground.neighbour(1).title());
        choices.push((other, key(Control::NextRandomizer), start(Start::NextRandomizer)));
        choices.push((
            "Watch the bot".to_owned(),
            "Esc".to_owned(),
            playground::Action::Watch.into(),
        ));
        let mut inside = panel(&pen, rect, 480.0);
        let buttons = inside.cut_bottom(4.0 * BUTTON_PITCH - 5.0);
        inside.cut_bottom(6.0);
        ScrollArea::vertical().auto_shrink(false).show(
            &mut region(&mut ui, "recap", inside),
            |ui| {
                story(ui, recap, round, app);
            },
        );
        buttons
    } else {
        choices.insert(
            0,
            ("Resume".to_owned(), "Enter".to_owned(), play::Action::SetPaused(false).into()),
        );
        choices.push(("Stop here".to_owned(), String::new(), play::Action::Stop.into()));
        let mut inside = panel(&pen, rect, 60.0 + 4.0 * BUTTON_PITCH);
        label(
            &ui,
            inside.cut_top(38.0),
            Align2::CENTER_TOP,
            "Paused",
            Type::Heading,
            pen.colours.text,
        );
        inside
    };
    let mut buttons = region(&mut ui, "game buttons", inside.cut_top(4.0 * BUTTON_PITCH));
    buttons.spacing_mut().item_spacing.y = BUTTON_PITCH - CONTROL_HEIGHT;
    for (text, key, action) in choices {
        if keyed_button(&mut buttons, &text, &key).clicked() {
            actions.push(action);
        }
    }
}

/// Paints a panel in the middle of `rect`, and gives the room in it.
fn panel(pen: &Pen, rect: Rect, height: f32) -> Rect {
    let size = vec2(rect.width().min(300.0), height.min(rect.height()));
    let panel = Rect::from_center_size(rect.center(), size);
    pen.outlined(panel, RADIUS + 2.0, pen.colours.card.gamma_multiply(0.96), pen.colours.outline);
    panel.shrink(12.0)
}

fn story(ui: &mut Ui, recap: &Recap, round: &Round, app: &App) {
    let (colours, score) = (Look::of(ui).colours, round.game.score());
    ui.spacing_mut().item_spacing.y = 2.0;
    prose(ui, recap.headline, Type::Heading, colours.text);
    if let Some(mark) = recap.mark {
        let (praise, colour) =
            if recap.is_best { (", a new best", colours.good) } else { ("", colours.text) };
        prose(ui, &format!("{mark}{praise}"), Type::Strong, colour);
    }
    let pieces = round.pieces().len();
    let (lines, dealt) = (counted(score.lines.into(), "line"), counted(pieces as u64, "piece"));
    prose(ui, &format!("{lines} from {dealt}"), Type::Small, colours.muted);
    for worst in &recap.worst {
        ui.add_space(8.0);
        tell_worst(ui, worst, pieces, app);
    }
    ui.add_space(6.0);
    if !recap.worst.iter().any(|worst| worst.question.measure == Measure::Flood(None)) {
        prose(ui, "No piece came twice in a row.", Type::Small, colours.muted);
    }
    if let Some((piece, wait)) = recap.still_away {
        let words = format!("At the end, {piece} had been away for {}.", counted(wait, "piece"));
        prose(ui, &words, Type::Small, colours.text);
    }
}

fn tell_worst(ui: &mut Ui, Worst { stretch, question }: &Worst, pieces: usize, app: &App) {
    let pen = Pen::new(ui);
    let (colours, places, piece) = (pen.colours, &stretch.places, stretch.piece);
    let (title, colour) = match question.measure {
        Measure::Drought(_) => {
            (format!("Longest drought: {} without {piece}", places.len()), colours.drought)
        }
        _ => (format!("Longest flood: {} × {piece}", places.len()), colours.flood),
    };
    prose(ui, &title, Type::SmallStrong, colour);
    let (whole, _) = ui.allocate_exact_size(vec2(ui.available_width(), 6.0), Sense::hover());
    let x = |place: usize| whole.left() + whole.width() * place as f32 / pieces as f32;
    pen.fill(whole, 3.0, colours.control);
    let left = x(places.start).min(x(places.end) - 4.0).max(whole.left());
    pen.fill(
        Rect::from_x_y_ranges(left..=x(places.end).max(left + 4.0), whole.y_range()),
        3.0,
        colour,
    );

    let rule = question.randomizer.title();
    let rarity = match app.game_chances.get(question) {
        Answer::Working(_) => "Working out how rare that is…".to_owned(),
        Answer::Failed(_) => String::new(),
        Answer::Ready(estimate) => {
            let games = estimate.games.map(|games| format!(" ({} sampled)", thousands(games)));
            let share =
                if estimate.chance > 0.0 { percent(estimate.chance, 0) } else { "none".to_owned() };
            format!(
                "One as long comes in {share} of {rule} games of this length{}.",
                games.unwrap_or_default()
            )
        }
    };
    let place = format!(
        "Pieces {} to {}.",
        thousands(places.start as u64 + 1),
        thousands(places.end as u64)
    );
    prose(ui, &format!("{place} {rarity}"), Type::Small, colours.muted);
}
