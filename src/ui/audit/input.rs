//! Where a sequence comes from: typed, pasted, opened, played, or one of the examples.

use egui::{ComboBox, Event, Rect, ScrollArea, TextEdit, Ui, vec2};

use crate::app::audit::{self, Input, LONGEST_EDITED};
use crate::app::file_prompt::Purpose;
use crate::app::{Action, App};
use crate::audit::{EXAMPLES, Example};
use crate::randomizer::{Randomizer, Spec};
use crate::text::counted;
use crate::ui::theme::{CONTROL_HEIGHT, GAP, Type};
use crate::ui::widgets::{Cut, Pen, Slot, button, card, header, list_row, region, row};

pub fn show(ui: &mut Ui, mut rect: Rect, app: &App, actions: &mut Vec<Action>) {
    let examples = rect.cut_bottom(48.0 + 24.0 * EXAMPLES.len() as f32);
    rect.cut_bottom(GAP);
    let mut load = |input| actions.push(audit::Action::Load(input).into());
    if let Some(text) = whole_paste(ui) {
        load(Input::of_text(text));
    }

    let mut inside = card(ui, rect);
    header(ui, &mut inside, "Your sequence", "", |ui| {
        if ui
            .add_enabled_ui(app.auditor.input != Input::default(), |ui| button(ui, "Clear"))
            .inner
            .clicked()
        {
            load(Input::default());
        }
    });
    let expectation = inside.cut_bottom(CONTROL_HEIGHT + 4.0);
    let sources = inside.cut_bottom(CONTROL_HEIGHT + 14.0);
    let edited = editor(ui, inside, &app.auditor.input);

    let sources = &mut row(ui, "audit sources", sources);
    let opens = button(sources, "Open…").on_hover_text("Or drop a file on the window").clicked();
    let game = &app.playground.play.last_game;
    let takes =
        sources.add_enabled_ui(!game.is_empty(), |ui| button(ui, "The game just played")).inner;
    if takes.on_disabled_hover_text("Play a game in the playground first").clicked() {
        load(Input::of_text(crate::piece::letters(game)));
    }
    let expected = expect(&mut row(ui, "audit expectation", expectation), app);

    let mut inside = card(ui, examples);
    header(ui, &mut inside, "Examples", "honest and broken", |_| {});
    let list = &mut region(ui, "audit examples", inside.expand2(vec2(6.0, 0.0)));
    list.spacing_mut().item_spacing.y = 0.0;
    let shown = list.data(|data| data.get_temp::<(&str, Input)>(list.scope_id()));
    for example in &EXAMPLES {
        let is_shown = shown
            .as_ref()
            .is_some_and(|(title, input)| *title == example.title && *input == app.auditor.input);
        if list_row(list, example.title, is_shown, None).on_hover_text(example.story).clicked() {
            let input = Input::of_text(example.text(Example::SEED));
            list.data_mut(|data| data.insert_temp(list.scope_id(), (example.title, input.clone())));
            load(input);
        }
    }
    actions.extend(opens.then_some(Action::Prompt(Purpose::OpenSequence)));
    actions.extend(edited.map(audit::Action::Edit).into_iter().chain(expected).map(Action::from));
}

/// A paste that replaces the input: one made outside any field, or too long for the editor.
fn whole_paste(ui: &Ui) -> Option<String> {
    let is_typing = ui.ctx().text_edit_focused();
    ui.input_mut(|input| {
        let is_whole = |event: &Event| matches!(event, Event::Paste(text) if !is_typing || text.len() > LONGEST_EDITED);
        match input.events.remove(input.events.iter().position(is_whole)?) {
            Event::Paste(text) => Some(text),
            _ => None,
        }
    })
}

fn editor(ui: &mut Ui, rect: Rect, input: &Input) -> Option<String> {
    Pen::new(ui).slot(rect, Slot::Plain);
    let (mut text, hint) = match input {
        Input::Edited(text) => {
            (text.clone(), "Paste or type pieces here, such as\nTSZJLOI LJTOISZ".to_owned())
        }
        Input::Pasted(text) => (
            String::new(),
            format!("{}, too many to edit here", counted(text.len() as u64, "character")),
        ),
        Input::File(path) => {
            (String::new(), format!("The file {}", path.file_name().unwrap_or_default().display()))
        }
    };
    let room = rect.shrink(7.0);
    let shown = ScrollArea::vertical().auto_shrink(false).show(
        &mut region(ui, "audit editor", room),
        |ui| {
            let edit = TextEdit::multiline(&mut text)
                .font(Type::Code.font())
                .frame(egui::Frame::NONE)
                .hint_text(hint);
            ui.add(edit.desired_width(room.width()).min_size(room.size()))
                .accessible_name("Sequence")
        },
    );
    shown.inner.changed().then_some(text)
}

fn expect(ui: &mut Ui, app: &App) -> Option<audit::Action> {
    let name = |rule: &Option<Randomizer>| {
        rule.as_ref().map_or("the best fit".to_owned(), Randomizer::title)
    };
    let caption = ui
        .label("Check against")
        .on_hover_text("The rule that should have dealt the pieces. The findings are against it.");
    let mut expected = app.auditor.expected.clone();
    let tuned = Some(app.playground.setup().randomizer.clone())
        .filter(|rule| rule.spec().and_then(Spec::preset).is_none());
    let menu =
        ComboBox::from_id_salt("expected").width(ui.available_width()).height(420.0).truncate();
    let menu = menu.selected_text(name(&expected)).show_ui(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        for rule in [None]
            .into_iter()
            .chain(tuned.into_iter().chain(Spec::presets().map(Randomizer::from)).map(Some))
        {
            if list_row(ui, &name(&rule), rule == expected, None).clicked() {
                expected = rule;
                ui.close();
            }
        }
    });
    menu.response.labelled_by(caption.id);
    (expected != app.auditor.expected).then_some(audit::Action::Expect(expected))
}
