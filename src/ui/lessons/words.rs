//! A step's card: its words, its question, the answer and why, and the way on.

use egui::text::LayoutJob;
use egui::{Align, Align2, Id, Label, Rect, ScrollArea, TextFormat, Ui};

use crate::app::lessons::activity::Activity;
use crate::app::lessons::facts::Known;
use crate::app::lessons::{self, Phase, Visit};
use crate::app::{Action, playground};
use crate::lesson::Origin;
use crate::lesson::passage::Passage;
use crate::ui::theme::{CONTROL_HEIGHT, Look, Type};
use crate::ui::widgets::{
    Cut, button, card, chip, label, option, primary_button, prose, region, row, row_at_right,
};

/// In less height than this, the answers that nobody gave make room for the explanation.
const ROOMY: f32 = 540.0;

pub fn show(ui: &mut Ui, rect: Rect, known: &Known, actions: &mut Vec<Action>) {
    let (visit, colours, mut inside) = (known.visit, Look::of(ui).colours, card(ui, rect));
    let mut chosen = Vec::new();
    let mut top = inside.cut_top(CONTROL_HEIGHT + 4.0);
    row_at_right(ui, "steps", &mut top, |ui| {
        ui.spacing_mut().item_spacing.x = 3.0;
        for (place, step) in visit.lesson().steps.iter().enumerate() {
            let (number, name) =
                ((place + 1).to_string(), format!("Step {}: {}", place + 1, step.title));
            if chip(ui, &number, &name, place == visit.place).on_hover_text(&step.title).clicked() {
                chosen.push(lessons::Action::GoToStep(place));
            }
        }
    });
    let title = format!("{}. {}", visit.lesson + 1, visit.lesson().title);
    label(ui, top, Align2::LEFT_CENTER, &title, Type::SmallStrong, colours.muted);

    let foot = inside.cut_bottom(CONTROL_HEIGHT + 8.0);
    inside.cut_bottom(4.0);
    let scroll = ScrollArea::vertical().id_salt((visit.lesson, visit.place)).auto_shrink(false);
    scroll.show(&mut region(ui, "lesson words", inside), |ui| {
        ui.set_width(inside.width() - 4.0);
        ui.spacing_mut().item_spacing.y = if inside.height() > ROOMY { 10.0 } else { 5.0 };
        body(ui, known, inside.height() > ROOMY, &mut chosen, actions);
    });
    ways_on(ui, foot, visit, &mut chosen);
    actions.extend(chosen.into_iter().map(Action::from));
}

fn body(
    ui: &mut Ui,
    known: &Known,
    is_roomy: bool,
    chosen: &mut Vec<lessons::Action>,
    actions: &mut Vec<Action>,
) {
    let (visit, colours) = (known.visit, Look::of(ui).colours);
    let (step, is_answered) = (visit.step(), visit.phase == Phase::Answered);
    prose(ui, &step.title, Type::Heading, colours.text);
    passage(ui, &step.text, known);
    let right = step.right_choice(known).filter(|_| is_answered);
    if let Some(question) = &step.ask {
        ui.add_space(2.0);
        prose(ui, question, Type::ReadingStrong, colours.text);
    }
    for (place, choice) in step.choices.iter().enumerate() {
        let (is_chosen, is_right) =
            (visit.choice == Some(place), right.map(|right| right == place));
        if (is_roomy || is_right != Some(false) || is_chosen)
            && option(ui, place + 1, &choice.text, is_chosen, is_right).clicked()
        {
            chosen.push(lessons::Action::Choose(place));
        }
    }
    ui.add_space(2.0);
    let is_explained = is_answered && (right.is_some() || step.ask.is_none());
    let shown = is_explained.then_some((visit.lesson, visit.place));
    let was_shown = ui.data_mut(|data| {
        std::mem::replace(data.get_temp_mut_or_default(Id::unique("explained")), shown)
    });
    if !is_explained {
        let hint = match (visit.phase, &visit.activity) {
            (Phase::Predicting, _) if visit.choice.is_none() => "Choose an answer, then run it.",
            (Phase::Predicting, _) => return,
            (_, Activity::Arrange(_) | Activity::Guess(_)) => "Now try it yourself, on the right.",
            _ => "Running…",
        };
        prose(ui, hint, Type::Body, colours.muted);
        return;
    }
    if visit.choice.is_some() {
        let (verdict, colour) = if visit.choice == right {
            ("You were right.", colours.good)
        } else {
            ("Not so. Here is why.", colours.flood)
        };
        prose(ui, verdict, Type::ReadingStrong, colour);
    }
    let why = passage(ui, &step.why, known);
    if was_shown != shown && step.ask.is_some() {
        why.scroll_to_me(Some(Align::BOTTOM));
    }
    ui.add_space(2.0);
    ui.horizontal(|ui| {
        let is_chance = step.pieces == Origin::Dice
            && (step.run.is_some() || matches!(visit.activity, Activity::Guess(_)));
        if is_chance && button(ui, "Run it again").on_hover_text("With other pieces").clicked() {
            chosen.push(lessons::Action::RunAgain);
        }
        if button(ui, "Open in the playground").clicked() {
            actions.push(playground::Action::Load(visit.setup()).into());
        }
    });
}

/// Text in which the computed figures stand out.
fn passage(ui: &mut Ui, passage: &Passage, known: &Known) -> egui::Response {
    let (colours, mut job) = (Look::of(ui).colours, LayoutJob::default());
    for (text, is_figure) in passage.filled(known) {
        let (style, colour) = if is_figure {
            (Type::ReadingStrong, colours.accent)
        } else {
            (Type::Reading, colours.text)
        };
        let format =
            TextFormat { line_height: Some(24.0), ..TextFormat::simple(style.font(), colour) };
        job.append(&text, 0.0, format);
    }
    ui.add(Label::new(job).wrap())
}

fn ways_on(ui: &mut Ui, mut rect: Rect, visit: &Visit, chosen: &mut Vec<lessons::Action>) {
    let mut left = row(ui, "lesson back", rect);
    for (text, action) in
        [("All lessons", lessons::Action::Close), ("Previous", lessons::Action::Back)]
    {
        chosen.extend(button(&mut left, text).clicked().then_some(action));
    }
    let (text, is_urged) = match (visit.phase, &visit.activity) {
        (Phase::Predicting, _) => ("Run it", visit.choice.is_some()),
        (Phase::Running, Activity::Arrange(_)) => ("Show me", false),
        (Phase::Running, _) => ("Skip ahead", false),
        (Phase::Answered, _) if visit.is_last() => ("Finish", true),
        (Phase::Answered, _) => ("Next step", true),
    };
    row_at_right(ui, "lesson on", &mut rect, |ui| {
        ui.spacing_mut().interact_size.x = 104.0;
        let response = if is_urged { primary_button(ui, text) } else { button(ui, text) };
        let response = response.on_hover_text("Also Enter, the right arrow, or a clicker");
        chosen.extend(response.clicked().then_some(lessons::Action::Advance));
    });
}
