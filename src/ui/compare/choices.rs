//! Compare's sidebar: what is compared, and what counts as a long drought.

use egui::{Id, Key, Rect, Ui};

use crate::app::Action;
use crate::app::compare::{self, Compare, FEWEST_COMPARED, MOST_COMPARED, Options};
use crate::text::thousands;
use crate::ui::sidebar::{self, FOOT_HEIGHT, SLIDER_HEIGHT};
use crate::ui::theme::{CONTROL_HEIGHT, Look};
use crate::ui::widgets::{Cut, field, labelled_slider, list_row, region};

const GAME_LENGTHS: [u64; 9] = [20, 50, 100, 200, 300, 500, 1_000, 2_000, 3_000];

pub fn show(
    ui: &mut Ui,
    mut rect: Rect,
    compare: &Compare,
    options: &mut Options,
    actions: &mut Vec<Action>,
) {
    let foot = rect.cut_bottom(FOOT_HEIGHT + 2.0 * SLIDER_HEIGHT - 6.0);
    let adder = rect.cut_bottom(CONTROL_HEIGHT + 8.0).shrink(4.0);
    let colours = Look::of(ui).colours;
    let custom: Vec<_> = compare.custom.iter().collect();
    sidebar::list(ui, "compared", rect, &custom, |ui, randomizer| {
        let entry = compare.entry(randomizer);
        let colour = entry.map_or(colours.muted, |entry| colours.series[entry.series]);
        if list_row(ui, &randomizer.title(), entry.is_some(), Some(colour))
            .on_hover_text(randomizer.summary())
            .clicked()
        {
            actions.push(if compare.can_toggle(randomizer) {
                compare::Action::Toggle(randomizer.clone()).into()
            } else {
                Action::Tell(format!(
                    "Compare takes {FEWEST_COMPARED} to {MOST_COMPARED} randomizers."
                ))
            });
        }
    });

    let id = Id::unique("spec draft");
    let mut draft: String = ui.data(|data| data.get_temp(id)).unwrap_or_default();
    let response = field(
        &mut region(ui, "add a spec", adder),
        "Add a randomizer",
        &mut draft,
        "Add: bag:copies=3",
        adder.width(),
    );
    let response = response.on_hover_text("Type any name that the command line takes, and press Enter. A rule tuned in the playground is listed here too.");
    if response.lost_focus()
        && ui.input(|input| input.key_pressed(Key::Enter))
        && !draft.trim().is_empty()
    {
        actions.push(compare::Action::Add(draft.clone()).into());
    }
    ui.data_mut(|data| data.insert_temp(id, draft));

    let ui = &mut sidebar::foot(ui, "Ask the table", foot);
    let Options { long_drought, game_pieces, .. } = *options;
    options.long_drought = labelled_slider(
        ui,
        "A long drought",
        &format!("{long_drought} or more"),
        long_drought,
        1..=60,
    )
    .unwrap_or(long_drought);
    let notch = GAME_LENGTHS.partition_point(|&length| length < game_pieces);
    let moved = labelled_slider(
        ui,
        "A game",
        &format!("{} pieces", thousands(game_pieces)),
        notch,
        0..=GAME_LENGTHS.len() - 1,
    );
    options.game_pieces = moved.map_or(game_pieces, |notch| GAME_LENGTHS[notch]);
}
