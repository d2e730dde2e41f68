//! The playground's sidebar: which randomizer, and the sliders that tune it.

use egui::{Align2, Rect, Sense, Ui, vec2};

use crate::app::conveyor::LONGEST_QUEUE;
use crate::app::playground::{Action, Playground};
use crate::chance::Tries;
use crate::piece::{PerPiece, Piece};
use crate::randomizer::{Family, Spec};
use crate::ui::sidebar::{self, FOOT_HEIGHT, SLIDER_HEIGHT};
use crate::ui::theme::Type;
use crate::ui::widgets::{Cut, Pen, labelled_slider, list_row, slider};

const WEIGHT_HEIGHT: f32 = 21.0;

pub fn show(ui: &mut Ui, mut rect: Rect, playground: &Playground, actions: &mut Vec<Action>) {
    let current = &playground.setup().randomizer;
    let family = current.spec().and_then(Spec::family);
    let settings_height = match family {
        None => 0.0,
        Some(Family::Weighted(_)) => 7.0 * WEIGHT_HEIGHT + 6.0,
        Some(Family::History { .. }) => 2.0 * SLIDER_HEIGHT,
        Some(Family::Bag { .. }) => 3.0 * SLIDER_HEIGHT,
    };
    let foot = rect.cut_bottom(FOOT_HEIGHT + settings_height + SLIDER_HEIGHT - 6.0);

    let custom: Vec<_> =
        [current].into_iter().filter(|rule| rule.spec().and_then(Spec::preset).is_none()).collect();
    // The list follows a choice that was made some other way than by a click on it.
    let shown = ui.data_mut(|data| {
        std::mem::replace(
            data.get_temp_mut_or_default(egui::Id::unique("listed")),
            current.to_string(),
        )
    });
    sidebar::list(ui, "randomizers", rect, &custom, |ui, randomizer| {
        let row = list_row(ui, &randomizer.title(), randomizer == current, None);
        if randomizer == current && custom.is_empty() && shown != current.to_string() {
            row.scroll_to_me(None);
        }
        if row.on_hover_text(randomizer.summary()).clicked() {
            actions.push(Action::Pick(randomizer.clone()));
        }
    });

    let ui = &mut sidebar::foot(ui, "Tune it", foot);
    actions.extend(family.and_then(|family| tune(ui, family)).map(Action::Tune));
    let previews = playground.conveyor.previews();
    let moved =
        labelled_slider(ui, "Queue length", &previews.to_string(), previews, 0..=LONGEST_QUEUE);
    actions.extend(moved.map(Action::SetPreviews));
}

fn tune(ui: &mut Ui, family: Family) -> Option<Family> {
    let mut number = |name, value: u8, range| {
        labelled_slider(ui, name, &value.to_string(), value, range).unwrap_or(value)
    };
    let tuned = match family {
        Family::Weighted(weights) => Family::Weighted(tune_weights(ui, weights)),
        Family::History { size, tries } => {
            let size = number("History length", size, Family::SIZES);
            // The notch past the last number stands for unlimited tries, where those can end.
            let (most, can_be_unlimited) =
                (*Family::TRIES.end(), size <= Family::LONGEST_UNLIMITED);
            let (notch, shown) = match tries {
                Tries::UpTo(tries) => (tries, tries.to_string()),
                Tries::Unlimited => (most + u8::from(can_be_unlimited), "unlimited".to_owned()),
            };
            let notch =
                labelled_slider(ui, "Tries", &shown, notch, 1..=most + u8::from(can_be_unlimited))
                    .unwrap_or(notch);
            Family::History {
                size,
                tries: if notch > most { Tries::Unlimited } else { Tries::UpTo(notch) },
            }
        }
        Family::Bag { copies, extra, deal } => {
            let (copies, extra) = (
                number("Copies of each", copies, Family::COPIES),
                number("Random extras", extra, Family::EXTRAS),
            );
            let size = 7 * copies + extra;
            let dealt = deal.map_or(size, |deal| deal.min(size));
            let shown =
                if dealt == size { format!("all {size}") } else { format!("{dealt} of {size}") };
            let dealt = labelled_slider(ui, "Dealt from each bag", &shown, dealt, 1..=size)
                .unwrap_or(dealt);
            Family::Bag { copies, extra, deal: (dealt < size).then_some(dealt) }
        }
    };
    (tuned != family).then_some(tuned)
}

fn tune_weights(ui: &mut Ui, weights: PerPiece<u8>) -> PerPiece<u8> {
    let (rect, _) =
        ui.allocate_exact_size(vec2(ui.available_width(), 7.0 * WEIGHT_HEIGHT), Sense::hover());
    let pen = Pen::new(ui);
    // Small weights are where the interest is, so the notches spread out as they rise.
    let notches: Vec<u8> = (0..=12).chain([15, 20, 30, 50, 75, 100]).collect();
    PerPiece::from_fn(|piece: Piece| {
        let (mut line, weight) = (rect.row(piece.index(), 7, 0.0), weights[piece]);
        pen.tile(
            Rect::from_center_size(line.cut_left(22.0).center() - vec2(3.0, 0.0), vec2(16.0, 16.0)),
            piece,
        );
        pen.text(
            line.cut_right(28.0).right_center(),
            Align2::RIGHT_CENTER,
            &weight.to_string(),
            Type::SmallStrong,
            pen.colours.text,
        );
        let notch = notches.partition_point(|&notch| notch < weight);
        slider(ui, line, &format!("Weight of {piece}"), notch, 0..=notches.len() - 1)
            .map_or(weight, |notch| notches[notch])
    })
}
