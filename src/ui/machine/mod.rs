//! The machine: a rule's numbered lines, a picture of this very deal, and its odds.

mod bag;
mod game_boy;
mod history;
mod odds;
mod pool;
mod reroll;
mod scene;
mod script;
mod sort_bag;
mod source;
mod spinner;
pub mod transport;

use egui::{Align2, Rect, Ui, vec2};

use crate::app::conveyor::Conveyor;
use crate::app::stage::Stage;
use crate::randomizer::{Before, Machine};
use crate::ui::theme::{RADIUS, Type};
use crate::ui::widgets::{Cut, Pen, label, paragraph, summarise};
use scene::Scene;

/// Draws the machine in `rect`, and gives the place that a dealt piece leaves from.
pub fn show(ui: &mut Ui, mut rect: Rect, conveyor: &Conveyor, hides_odds: bool) -> Option<Rect> {
    let pen = Pen::new(ui);
    let fault = conveyor.stream().fault();
    let Some(stage) = conveyor.stage().filter(|_| fault.is_none() || !conveyor.has_ended()) else {
        let (text, colour) = match fault {
            Some(fault) => (format!("The script stopped: {fault}"), pen.colours.bad),
            None => ("Starting…".to_owned(), pen.colours.muted),
        };
        paragraph(ui, rect.shrink(20.0), Align2::CENTER_CENTER, &text, Type::Body, colour);
        return None;
    };
    let spare = (rect.width() - 640.0).max(0.0);
    rule(ui, rect.cut_left(212.0 + spare * 0.1), stage, conveyor);
    rect.cut_left(12.0 + spare * 0.06);
    if stage.odds().is_some() {
        odds::show(ui, rect.cut_right(140.0 + spare * 0.3), stage, hides_odds);
        rect.cut_right(14.0 + spare * 0.06);
    }
    let scene = Scene::of(pen, stage, conveyor.is_in_game());
    summarise(ui, rect, "Machine", || {
        format!("deal {} of {}", stage.number + 1, conveyor.setup().title())
    });
    Some(match &stage.deal.before {
        Before::Rule(Machine::Weighted(rule, ())) => {
            let last =
                stage.number.checked_sub(1).and_then(|number| conveyor.stream().tape().get(number));
            spinner::draw(&scene, rect, rule, last.map(|deal| deal.piece))
        }
        Before::Rule(Machine::Reroll(rule, last)) => reroll::draw(&scene, rect, *rule, *last),
        Before::Rule(Machine::GameBoy(_, last)) => game_boy::draw(&scene, rect, *last),
        Before::Rule(Machine::History(rule, recent)) => history::draw(&scene, rect, *rule, *recent),
        Before::Rule(Machine::Tgm3(_, before)) => pool::draw(&scene, rect, before),
        Before::Rule(Machine::Bag(rule, state)) => bag::draw(&scene, rect, *rule, state),
        Before::Rule(Machine::SortBag(_, state)) => sort_bag::draw(&scene, rect, *state),
        Before::Script(state) => script::draw(ui, &scene, rect, state),
        Before::Unknown => source::draw(ui, &scene, rect, conveyor.setup(), stage.number),
    })
}

/// The numbered lines with the current one lit, over a sentence on what just happened.
fn rule(ui: &Ui, mut rect: Rect, stage: &Stage, conveyor: &Conveyor) {
    let pen = Pen::new(ui);
    let (colours, lines) = (pen.colours, &stage.story.lines);
    let height = ((rect.height() - 62.0) / 4.0).clamp(22.0, 32.0);
    let style = if rect.width() < 222.0 { Type::Small } else { Type::Body };
    for (index, text) in lines.iter().enumerate() {
        let mut line = rect.cut_top(height);
        let is_lit = stage.step().is_some_and(|step| step.line == index);
        if is_lit {
            pen.fill(
                line.translate(vec2(-4.0, 0.0)).expand2(vec2(2.0, 0.0)),
                RADIUS,
                colours.selected,
            );
        }
        let number = (index + 1).to_string();
        pen.text(
            line.cut_left(18.0).left_center() + vec2(2.0, 0.0),
            Align2::LEFT_CENTER,
            &number,
            Type::SmallStrong,
            colours.accent,
        );
        label(
            ui,
            line,
            Align2::LEFT_CENTER,
            text,
            style,
            if is_lit { colours.text } else { colours.muted },
        );
    }
    rect.cut_top(8.0);
    let sentence = match stage.step() {
        _ if conveyor.is_racing() => "Too fast to follow. The picture shows the latest deal.",
        _ if conveyor.has_ended() && !conveyor.is_moving() => {
            "That was the last piece. Run plays them again."
        }
        Some(step) => &step.sentence,
        None => "Ready to deal. Step takes one line of the rule.",
    };
    paragraph(ui, rect, Align2::LEFT_TOP, sentence, style, colours.text);
}
