//! Designing a rule by its limits: the sliders, what they buy, and the brief to beat another rule.

use egui::{Button, Sides, Ui};

use super::state::Action;
use crate::analysis::{Analysis, Lengths, Limit};
use crate::export::figures;
use crate::piece::{Piece, PieceSet};
use crate::randomizer::limits::Limits;
use crate::randomizer::{Randomizer, Spec};
use crate::window::answers::Answer;
use crate::window::shared::Shared;
use crate::window::theme::{Look, Type};
use crate::window::widgets::{caption, chip, labelled_slider, line, progress, terms, unmarked};

/// The sliders' longest runs. One more notch stands for no limit.
const LONGEST_FLOOD: u32 = 6;
const LONGEST_SZ_RUN: u32 = 8;

/// New limits that are accepted, once a control has moved.
pub fn tune(ui: &mut Ui, limits: Limits, shared: &Shared) -> Limits {
    ui.spacing_mut().item_spacing.y = 4.0;
    let mut number = |name, value: u32, range| {
        labelled_slider(ui, name, &value.to_string(), value, range).unwrap_or(value)
    };
    let wanted = Limits {
        drought: number("Longest wait for a piece", limits.drought, Limits::DROUGHTS),
        gap: number("Shortest wait for a piece", limits.gap, Limits::GAPS),
        flood: run(ui, "Most alike in a row", limits.flood, 1, LONGEST_FLOOD),
        sz: run(ui, "Most S or Z in a row", limits.sz, Limits::LEAST_SZ, LONGEST_SZ_RUN),
        first: openers(ui, limits.first),
    };
    accepted(wanted, shared)
}

fn run(ui: &mut Ui, name: &str, limit: Option<u32>, least: u32, most: u32) -> Option<u32> {
    let shown = limit.map_or("any".to_owned(), |limit| limit.to_string());
    let notch = limit.map_or(most + 1, |limit| limit.min(most));
    let moved = labelled_slider(ui, name, &shown, notch, least..=most + 1);
    moved.map_or(limit, |notch| (notch <= most).then_some(notch))
}

fn openers(ui: &mut Ui, first: PieceSet) -> PieceSet {
    caption(ui, "A game may open with");
    let row = |ui: &mut Ui| {
        ui.spacing_mut().item_spacing.x = 1.0;
        let is_on = |&piece: &Piece| {
            let was_on = first.contains(piece);
            was_on != chip(ui, &piece.to_string(), &format!("Open with {piece}"), was_on).clicked()
        };
        Piece::ALL.into_iter().filter(is_on).collect()
    };
    ui.horizontal(row).inner
}

/// These limits, or else the nearest that work and a notice that says why.
fn accepted(limits: Limits, shared: &Shared) -> Limits {
    let Err(refusal) = limits.check() else { return limits };
    let nearest = refusal.nearest[0];
    shared.tell(format!(
        "That is out of reach: {}. The nearest that works is {}.",
        unmarked(&refusal.reason),
        nearest.title()
    ));
    nearest
}

/// A rule's surprise, or how far the work on it has got.
pub fn surprise(ui: &mut Ui, name: &str, randomizer: &Randomizer, shared: &Shared) {
    let value = |ui: &mut Ui| match shared.analysis(randomizer) {
        Answer::Ready(analysis) => {
            let [bits, _] = figures::guessing(&analysis);
            let colour = Look::of(ui).colours.accent;
            let bits = format!("{bits} bits");
            line(ui, &bits, Type::SmallStrong, colour).on_hover_text(terms::ENTROPY);
        }
        Answer::Working(fraction) => progress(ui, fraction),
        Answer::Failed(_) => {}
    };
    Sides::new().height(16.0).shrink_left().show(ui, |ui| caption(ui, name), value);
}

pub fn beat_button(ui: &mut Ui, rival: &Randomizer, shared: &Shared) -> Option<Action> {
    let answer = shared.analysis(rival);
    let button = ui.add_enabled(answer.ready().is_some(), Button::new("Beat this rule"));
    let button = button.on_hover_text("The most surprising rule that keeps this one's limits");
    let analysis = answer.ready().filter(|_| button.clicked())?;
    let limits = proven_limits(analysis, rival.spec());
    if proven(analysis.droughts()).is_none() {
        let drought = limits.drought;
        let title = rival.title();
        shared.tell(format!(
            "{title} has no proven limit on its droughts, so this takes the loosest: {drought}."
        ));
    }
    Some(Action::Beat(accepted(limits, shared)))
}

fn proven(lengths: &Lengths) -> Option<u32> {
    if let Limit::Proven { length, .. } = lengths.limit() { Some(*length as u32) } else { None }
}

/// Without those that the others imply.
fn proven_limits(analysis: &Analysis, spec: Option<&Spec>) -> Limits {
    let droughts = analysis.droughts();
    let drought = proven(droughts).unwrap_or(*Limits::DROUGHTS.end());
    let shortest = (0..=drought).find(|&length| droughts.chance_of(length as usize) > 0.0);
    let gap = shortest.filter(|_| analysis.is_exact()).unwrap_or(0);
    let opening = spec.map(|spec| spec.start().odds());
    let opens = |&piece: &Piece| opening.is_none_or(|odds| odds[piece] > 0.0);
    let limits = Limits {
        drought,
        flood: proven(analysis.floods()),
        sz: proven(analysis.sz_runs()),
        gap,
        first: Piece::ALL.into_iter().filter(opens).collect(),
    };
    Limits { flood: limits.binding_flood(), sz: limits.binding_sz(), ..limits }
}
