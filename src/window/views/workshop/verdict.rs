//! What the script deals like and what is wrong with it, and how pasted code was understood.

use egui::{ComboBox, Id, Ui};

use super::runner::Run;
use super::state::Action;
use crate::audit::Kind;
use crate::piece::PerPiece;
use crate::script::{Account, Taken};
use crate::window::theme::{Look, Type};
use crate::window::widgets::heat_map::{Columns, HeatMap};
use crate::window::widgets::sequence::sequence;
use crate::window::widgets::{caption, card, chips, header, prose, scrolling, top, unmarked};

const MOST_ENTRIES: usize = 8;

/// Takes as much off the top as its words need, but leaves room for a chart.
pub fn show(ui: &mut Ui, run: &Run, has_picture: bool) {
    const LEAST: f32 = 92.0;
    let id = Id::unique("verdict's height");
    let needed = ui.data(|data| data.get_temp(id)).unwrap_or(LEAST);
    let most = ui.available_height() * if has_picture { 0.38 } else { 0.52 };
    let height = needed.min(most).max(LEAST);
    let lack = top(ui, "verdict", height, |ui| card(ui, |ui| words(ui, run)));
    if let Some(now) = lack.map(|it| (height + it).ceil()).filter(|it| (it - needed).abs() > 1.0) {
        ui.data_mut(|data| data.insert_temp(id, now));
        ui.ctx().request_repaint();
    }
}

/// Gives the height that it lacks, once there is a verdict.
fn words(ui: &mut Ui, run: &Run) -> Option<f32> {
    let colours = Look::of(ui).colours;
    // The end of a subtitle may be cut off.
    let basis = run.review.as_ref().map(|review| match review.proviso() {
        Some(proviso) => format!("{proviso}; {}", review.basis()),
        None => review.basis(),
    });
    header(ui, "Verdict", &basis.unwrap_or_default(), |_| {});
    let Some(review) = &run.review else {
        prose(ui, "Auditing it…", Type::Body, colours.muted);
        return None;
    };
    let verdict = &review.verdict;
    let room = ui.available_height();
    scrolling(ui, |ui| {
        let colour = match (review.is_proven && !review.is_guessed(), verdict.findings.is_empty()) {
            (true, _) => colours.good,
            (_, true) => colours.text,
            (_, false) => colours.flood,
        };
        prose(ui, &verdict.sentence, Type::Body, colour);
        for finding in &verdict.findings {
            prose(ui, &finding.text, Type::Small, colours.text);
        }
        let notes = review.taken.iter().flat_map(|taken| &taken.notes);
        for note in notes.chain(&verdict.caveats) {
            prose(ui, note, Type::Small, colours.muted);
        }
        if !review.evidence.is_empty() {
            sequence(ui, "Evidence", &review.evidence, |place| place + 1 == review.evidence.len());
        }
        Some(ui.min_rect().height() + 2.0 - room)
    })
}

/// The picture in which the findings show, and its title.
pub fn evidence(run: &Run) -> Option<(&'static str, HeatMap<'static>)> {
    let verdict = &run.review.as_ref()?.verdict;
    let has = |kind| verdict.findings.iter().any(|finding| finding.kind == kind);
    let name = "Heat map of the script";
    if let Some(slots) = verdict.slots.as_ref().filter(|_| has(Kind::SlotBias)) {
        let places = 0..slots.counts.len();
        let rows =
            PerPiece::from_fn(|piece| places.clone().map(|it| slots.shares(it)[piece]).collect());
        return Some(("By place in the bag", HeatMap { name, rows, columns: Columns::Places }));
    }
    let rows = PerPiece::from_fn(|piece| run.analysis.followers(piece).0.to_vec());
    (has(Kind::Frequency) || has(Kind::PoorFit))
        .then_some(("What comes next", HeatMap { name, rows, columns: Columns::NextPiece }))
}

/// The entry and the reading that were taken, among the others that could be.
pub fn choices(ui: &mut Ui, account: &Account, actions: &mut Vec<Action>) {
    let entry = account.taken.as_ref().map(|taken| &taken.entry);
    ui.horizontal_wrapped(|ui| {
        caption(ui, "Entry");
        let others = account.entries.iter().filter(|&it| Some(it) != entry).take(MOST_ENTRIES);
        let mut names: Vec<_> = others.chain(entry).collect();
        names.sort();
        if let Some(Some(name)) =
            chips(ui, "Entry", entry, names.into_iter().map(|it| (Some(it), it)))
        {
            actions.push(Action::Choose { entry: name.clone(), reading: 0 });
        }
        if let Some(Taken { entry, given: Some(given), .. }) = &account.taken {
            caption(ui, &format!("{entry} is given {}", unmarked(given)));
        }
    });
    let Some(taken) = &account.taken else { return };
    ui.horizontal(|ui| {
        let label = caption(ui, "Read as");
        let words = &unmarked(&taken.readings[taken.reading]);
        if taken.readings.len() == 1 {
            caption(ui, words);
            return;
        }
        let readings = ComboBox::from_id_salt("reading").selected_text(words).truncate();
        let shown = readings.width(ui.available_width()).show_ui(ui, |ui| {
            for (reading, words) in taken.readings.iter().enumerate() {
                if ui.selectable_label(reading == taken.reading, unmarked(words)).clicked() {
                    actions.push(Action::Choose { entry: taken.entry.clone(), reading });
                }
            }
        });
        shown.response.labelled_by(label.id);
    });
}
