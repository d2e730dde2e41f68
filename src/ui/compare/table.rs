//! The sortable table of figures, whose worst cases show their witness.

use egui::{Align2, Id, Popup, PopupCloseBehavior, Rect, Role, Sense, Ui, WidgetInfo, vec2};

use super::Series;
use crate::analysis::{Analysis, Limit};
use crate::app::answers::Answer;
use crate::app::compare::{Column, Options};
use crate::app::{Action, App, playground};
use crate::cli::figures;
use crate::stats::Measure;
use crate::text::{percent, thousands};
use crate::ui::theme::{Look, RADIUS, Type};
use crate::ui::widgets::sequence::{marks, sequence};
use crate::ui::widgets::{Cut, Icon, Pen, card, header, label, link, primary_button, prose, terms};

struct Heading {
    column: Column,
    text: String,
    meaning: String,
}

/// A figure as it reads, and as it sorts.
struct Cell {
    text: String,
    value: f64,
}

fn headings(options: Options) -> Vec<Heading> {
    let (long, piece, game) =
        (options.long_drought, options.named_piece(), thousands(options.game_pieces));
    let longest = |measure: Measure, text: &str| {
        (
            Column::Longest(measure),
            text.to_owned(),
            format!(
                "The longest {} that can ever be dealt. {}",
                measure.name(),
                terms::meaning(measure)
            ),
        )
    };
    [
        (Column::Repeats, "Repeats".to_owned(), terms::REPEATS.to_owned()),
        (Column::Spread, "Spread".to_owned(), terms::SPREAD.to_owned()),
        (Column::LongDrought, format!("Drought {long}+"), format!("The share of droughts that are {long} or longer.")),
        (Column::InAGame, format!("{piece} {long}+ in a game"), format!("The chance that a game of {game} pieces has at least one {piece} drought of {long} or more.")),
        longest(Measure::Drought(options.piece), "Worst drought"),
        longest(Measure::Flood(options.piece), "Worst flood"),
        longest(Measure::SzRun, "Worst S/Z"),
        (Column::Bits, "Bits".to_owned(), terms::ENTROPY.to_owned()),
        (Column::BestGuess, "Best guess".to_owned(), terms::BEST_GUESS.to_owned()),
    ]
    .map(|(column, text, meaning)| Heading { column, text, meaning })
    .into()
}

fn cell(column: Column, series: &Series, app: &App) -> Option<Cell> {
    let (options, analysis) = (app.compare.options, series.answer.ready()?);
    let about = |is_exact: bool, text: String| if is_exact { text } else { format!("≈ {text}") };
    let share = |value: f64| Cell { text: about(analysis.is_exact(), percent(value, 2)), value };
    let droughts = analysis.lengths(Measure::Drought(options.piece));
    Some(match column {
        Column::Repeats => share(droughts.chance_of(0)),
        Column::Spread => {
            let value = droughts.variance()?.sqrt();
            Cell { text: about(analysis.is_exact(), format!("{value:.2}")), value }
        }
        Column::LongDrought => share(droughts.chance_of_at_least(options.long_drought)),
        Column::InAGame => {
            let estimate = app.game_chances.get(&options.question(series.randomizer)).ready()?;
            Cell {
                text: about(estimate.games.is_none(), percent(estimate.chance, 1)),
                value: estimate.chance,
            }
        }
        Column::Longest(measure) => {
            let value = match *analysis.lengths(measure).limit() {
                Limit::Proven { length, .. } => length as f64,
                Limit::Endless { .. } => f64::INFINITY,
                Limit::Unknown { longest_seen } => longest_seen as f64,
            };
            Cell { text: figures::limit(analysis.lengths(measure)), value }
        }
        Column::Bits | Column::BestGuess => {
            let (guessing, [bits, best_guess]) =
                (analysis.guessing()?, figures::guessing(analysis));
            if column == Column::Bits {
                Cell { text: bits, value: guessing.entropy }
            } else {
                Cell { text: best_guess, value: guessing.best_guess }
            }
        }
    })
}

pub fn show(
    ui: &mut Ui,
    rect: Rect,
    app: &App,
    series: &[Series],
    options: &mut Options,
    actions: &mut Vec<Action>,
) {
    let (pen, mut inside) = (Pen::new(ui), card(ui, rect));
    let of = options.piece.map(|piece| format!(", for the {piece} piece")).unwrap_or_default();
    let is_all_exact =
        series.iter().all(|series| series.answer.ready().is_none_or(Analysis::is_exact));
    let method = if is_all_exact { "Exact" } else { "Exact unless marked as sampled" };
    header(
        ui,
        &mut inside,
        "Figures",
        &format!("{method}{of}. Click a worst case for the pieces that prove it"),
        |_| {},
    );

    let headings = headings(*options);
    let widths: Vec<f32> =
        headings.iter().map(|heading| pen.width_of(&heading.text, Type::Small).max(52.0)).collect();
    let mut rest = inside;
    let names = rest.cut_left(138.0).x_range();
    let spare = (rest.width() - widths.iter().sum::<f32>()) / widths.len() as f32;
    let columns: Vec<_> =
        widths.iter().map(|width| rest.cut_left(width + spare).x_range()).collect();
    let top = inside.cut_top(22.0);
    for (heading, &across) in headings.iter().zip(&columns) {
        sorter(ui, Rect::from_x_y_ranges(across, top.y_range()), heading, options);
    }

    let mut sorted: Vec<&Series> = series.iter().collect();
    if let Some((column, is_descending)) = app.compare.options.sort {
        let key = |series: &Series| {
            cell(column, series, app)
                .map_or(f64::NAN, |cell| if is_descending { -cell.value } else { cell.value })
        };
        sorted.sort_by(|a, b| key(a).total_cmp(&key(b)));
    }
    for (index, series) in sorted.into_iter().enumerate() {
        let line = inside.row(index, app.compare.entries.len(), 0.0);
        let at = |across| Rect::from_x_y_ranges(across, line.y_range());
        pen.painter.hline(line.x_range(), line.top(), (1.0, pen.colours.grid));
        let name = label(
            ui,
            at(names),
            Align2::LEFT_CENTER,
            &series.title(),
            Type::SmallStrong,
            series.colour,
        );
        let analysis = match &series.answer {
            Answer::Ready(analysis) => analysis,
            Answer::Working(fraction) => {
                pen.progress(at(columns[0]).right_center() - vec2(8.0, 0.0), *fraction);
                continue;
            }
            Answer::Failed(fault) => {
                label(
                    ui,
                    line.with_min_x(names.max),
                    Align2::LEFT_CENTER,
                    &fault.to_string(),
                    Type::Small,
                    pen.colours.bad,
                );
                continue;
            }
        };
        name.on_hover_text(format!("Its figures are {}.", analysis.method()));
        for (heading, &across) in headings.iter().zip(&columns) {
            let text = cell(heading.column, series, app).map_or("–".to_owned(), |cell| cell.text);
            match heading.column {
                Column::Longest(measure) if analysis.is_exact() => {
                    let room = at(across).cut_right(pen.width_of(&text, Type::Small));
                    actions.extend(worst_case(
                        ui,
                        room,
                        &text,
                        series,
                        measure,
                        analysis.lengths(measure).limit(),
                    ));
                }
                _ => {
                    label(
                        ui,
                        at(across),
                        Align2::RIGHT_CENTER,
                        &text,
                        Type::Small,
                        pen.colours.text,
                    );
                }
            }
        }
    }
}

/// A column's heading. Clicks go from smallest first, to largest first, to no order.
fn sorter(ui: &Ui, rect: Rect, heading: &Heading, options: &mut Options) {
    let pen = Pen::new(ui);
    let response = ui.interact(rect, Id::unique(("sort by", &heading.text)), Sense::click());
    response.widget_info(|| {
        WidgetInfo::labeled(Role::Button, true, format!("Sort by {}", heading.text))
    });
    let order = options
        .sort
        .filter(|&(column, _)| column == heading.column)
        .map(|(_, is_descending)| is_descending);
    let ink =
        if order.is_some() || response.hovered() { pen.colours.text } else { pen.colours.muted };
    let words =
        pen.text(rect.right_center(), Align2::RIGHT_CENTER, &heading.text, Type::Small, ink);
    if let Some(is_descending) = order {
        pen.icon(
            words.left_center() - vec2(7.0, 0.0),
            if is_descending { Icon::Down } else { Icon::Up },
            pen.colours.accent,
        );
    }
    if response.has_focus() {
        pen.ring(words.expand(4.0), RADIUS, pen.colours.text);
    }
    if response.on_hover_text(&heading.meaning).clicked() {
        options.sort = (order != Some(true)).then_some((heading.column, order.is_some()));
    }
}

fn worst_case(
    ui: &Ui,
    rect: Rect,
    text: &str,
    series: &Series,
    measure: Measure,
    limit: &Limit,
) -> Option<Action> {
    let name = format!("Longest {} of {}: {text}", measure.name(), series.randomizer);
    let response = link(ui, rect, text, &name, Type::Small);
    let popup = Popup::from_toggle_button_response(&response)
        .close_behavior(PopupCloseBehavior::CloseOnClickOutside);
    let shown = popup.width(360.0).accessible_name("Worst case").show(|ui| {
        ui.set_width(360.0);
        let (colours, title, stretch) = (Look::of(ui).colours, series.title(), measure.name());
        match limit {
            Limit::Proven { length, witness } if !witness.is_empty() => {
                prose(ui, &format!("{title} can open a game with these pieces. Their {stretch} of {length} is the longest possible."), Type::Body, colours.text);
                let places = measure.find_longest(witness).map(|found| found.places).unwrap_or_default();
                sequence(ui, "Witness", witness, |place| marks(&places, measure.shortest() == 0, place));
            }
            Limit::Endless { lead_in, cycle } => {
                prose(ui, &format!("{title} can open a game with these pieces, and then repeat the bright ones for ever."), Type::Body, colours.text);
                sequence(ui, "Witness", &[&lead_in[..], cycle].concat(), |place| place >= lead_in.len());
            }
            _ => {
                prose(ui, &format!("{title} never deals one."), Type::Body, colours.text);
                return false;
            }
        }
        primary_button(ui, "Watch it in the playground").clicked()
    });
    shown?.inner.then(|| {
        playground::Action::ShowWorstCase(series.randomizer.clone(), measure, limit.clone()).into()
    })
}
