//! A table of chances, coloured by how far each is from a fair seventh.

use egui::{Align2, Color32, Rect, Ui, vec2};

use super::{Cut, Pen, summarise};
use crate::piece::{PerPiece, Piece};
use crate::text::{one_in, percent};
use crate::ui::theme::{Colours, Type, contrast};

const FAIR: f64 = 1.0 / 7.0;

/// One row for each piece. On one colour scale for all, a fair map is blank and a bias stands out.
pub struct HeatMap<'a> {
    pub name: &'a str,
    pub rows: PerPiece<Vec<f64>>,
    pub columns: Columns,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Columns {
    /// The piece that follows the row's.
    NextPiece,
    /// The place in the bag.
    Places,
}

fn shade(chance: f64, colours: &Colours) -> Color32 {
    let lean = (chance / FAIR - 1.0).clamp(-1.0, 1.0) as f32;
    let hue = if lean < 0.0 { colours.drought } else { colours.flood };
    colours.well.lerp_to_gamma(hue, lean.abs().powf(0.7))
}

impl HeatMap<'_> {
    fn describe(&self, piece: Piece, column: usize) -> String {
        let chance = self.rows[piece][column];
        let what = match self.columns {
            Columns::NextPiece => format!("After {piece}, {} comes", Piece::ALL[column]),
            Columns::Places => format!("Place {} holds {piece}", column + 1),
        };
        format!("{what} {} of the time ({})", percent(chance, 2), one_in(chance))
    }

    fn summary(&self) -> String {
        let cells = self.rows.iter().flat_map(|(piece, row)| {
            row.iter()
                .enumerate()
                .map(move |(column, chance)| (piece, column, (chance - FAIR).abs()))
        });
        match cells.max_by(|a, b| a.2.total_cmp(&b.2)) {
            Some((piece, column, off)) if off > 5e-4 => {
                format!("furthest from fair: {}", self.describe(piece, column))
            }
            _ => "every chance is 1 in 7".to_owned(),
        }
    }

    pub fn show(&self, ui: &Ui, mut rect: Rect) {
        let pen = Pen::new(ui);
        let (colours, count) = (pen.colours, self.rows[Piece::I].len());
        let mut heads = rect.cut_top(16.0);
        let letters = rect.cut_left(16.0);
        heads.cut_left(16.0);
        let response = summarise(ui, rect, self.name, || self.summary());
        let gap = if count > 20 { 0.0 } else { 2.0 };
        let every = (18.0 * count as f32 / heads.width().max(1.0)).ceil().max(1.0) as usize;
        for column in (0..count).step_by(every) {
            let head = match self.columns {
                Columns::NextPiece => Piece::ALL[column].to_string(),
                Columns::Places => (column + 1).to_string(),
            };
            pen.text(
                heads.column(column, count, gap).center_top(),
                Align2::CENTER_TOP,
                &head,
                Type::Tiny,
                colours.muted,
            );
        }
        let mut hovered = None;
        for (piece, chances) in self.rows.iter() {
            let letter = letters.row(piece.index(), 7, 2.0).center() - vec2(2.0, 0.0);
            pen.text(
                letter,
                Align2::CENTER_CENTER,
                &piece.to_string(),
                Type::SmallStrong,
                colours.text,
            );
            for (column, &chance) in chances.iter().enumerate() {
                let cell = rect.row(piece.index(), 7, 2.0).column(column, count, gap);
                let fill = shade(chance, colours);
                pen.fill(cell, gap * 1.5, fill);
                if cell.width() >= 17.0 && cell.height() >= 12.0 {
                    let is_pale = contrast(fill, Color32::BLACK) > contrast(fill, Color32::WHITE);
                    let decimals = usize::from(cell.width() >= 30.0);
                    let text = format!("{:.decimals$}", chance * 100.0);
                    pen.text(
                        cell.center(),
                        Align2::CENTER_CENTER,
                        &text,
                        Type::Tiny,
                        if is_pale { Color32::BLACK } else { Color32::WHITE },
                    );
                }
                if response
                    .hover_pos()
                    .is_some_and(|pointer| cell.expand(gap / 2.0).contains(pointer))
                {
                    hovered = Some((cell, self.describe(piece, column)));
                }
            }
        }
        if let Some((cell, text)) = hovered {
            pen.ring(cell.expand(1.0), 3.0, colours.text);
            response.on_hover_text_at_pointer(text);
        }
    }
}

/// The colour scale, at the right of `rect`.
pub fn key(pen: &Pen, mut rect: Rect) {
    let words = |rect: Rect, text| {
        pen.text(rect.right_center(), Align2::RIGHT_CENTER, text, Type::Tiny, pen.colours.muted)
    };
    rect.cut_right(words(rect, "twice as often as fair").width() + 6.0);
    let strip = Rect::from_center_size(rect.cut_right(90.0).center(), vec2(90.0, 10.0));
    for step in 0..9 {
        pen.fill(strip.column(step, 9, 0.0), 0.0, shade(FAIR * step as f64 / 4.0, pen.colours));
    }
    rect.cut_right(6.0);
    words(rect, "never");
}
