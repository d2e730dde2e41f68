//! Compare's sidebar: what is compared, and what counts as a long drought.

use egui::{Rect, Ui};

use super::survival;
use crate::app::Action;
use crate::app::compare::{self, Compare, FEWEST_COMPARED, MOST_COMPARED, Options, Page};
use crate::text::counted;
use crate::ui::sidebar::{self, FOOT_HEIGHT, SLIDER_HEIGHT};
use crate::ui::theme::{CONTROL_HEIGHT, Look};
use crate::ui::widgets::{Cut, entry, labelled_slider, list_row, notched_slider, region};

const GAME_LENGTHS: [u64; 9] = [20, 50, 100, 200, 300, 500, 1_000, 2_000, 3_000];

pub fn show(
    ui: &mut Ui,
    mut rect: Rect,
    compare: &Compare,
    options: &mut Options,
    actions: &mut Vec<Action>,
) {
    let is_survival = options.page == Page::Survival;
    let sliders = if is_survival { survival::SLIDERS } else { 2 };
    let foot = rect.cut_bottom(FOOT_HEIGHT + sliders as f32 * SLIDER_HEIGHT - 6.0);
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

    let typed = entry(
        &mut region(ui, "add a spec", adder),
        "Add a randomizer",
        "Add, as in bag:copies=3",
        adder.width(),
    );
    actions.extend(typed.map(|spec| compare::Action::Add(spec).into()));

    if is_survival {
        options.trial =
            survival::sliders(&mut sidebar::foot(ui, "The bot's games", foot), options.trial);
        return;
    }
    let ui = &mut sidebar::foot(ui, "Ask the table", foot);
    let Options { long_drought: long, game_pieces: game, .. } = *options;
    options.long_drought =
        labelled_slider(ui, "A long drought", &format!("{long} or more"), long, 1..=60)
            .unwrap_or(long);
    options.game_pieces =
        notched_slider(ui, "A game", &counted(game, "piece"), game, &GAME_LENGTHS).unwrap_or(game);
}
