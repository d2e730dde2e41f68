//! The code editor: colours, line numbers, and the line of an error.

use std::sync::Arc;

use egui::text::{ByteIndex, CCursor, CCursorRange, LayoutJob, LayoutSection, TextFormat};
use egui::{Align2, Event, Frame, Id, Key, Margin, Rect, TextBuffer, TextEdit, Ui, pos2, vec2};

use super::document::MOST_EDITED_BYTES;
use super::syntax::{Token, tokens};
use crate::window::theme::{Colours, Look, Type};
use crate::window::widgets::{Pen, Slot, message, scrolling};

const GUTTER: i8 = 42;
const LINE_HEIGHT: f32 = 18.0;

pub struct Editor<'a> {
    /// Each document has its own cursor and its own undo history.
    pub document: usize,
    pub text: &'a str,
    /// Counted from 1.
    pub error_line: Option<usize>,
    pub goes_to_error: bool,
    pub goes_to_end: bool,
}

/// `column` is the width of a character.
fn coloured(code: &str, colours: &Colours, width: f32, column: f32) -> LayoutJob {
    let mut job = LayoutJob::default();
    job.wrap.max_width = width;
    for (piece, token) in tokens(code).chain([("", Token::Plain)]) {
        let color = match token {
            Token::Comment => colours.muted,
            Token::Text => colours.good,
            Token::Number => colours.flood,
            Token::Keyword => colours.series[1],
            Token::Interface => colours.accent,
            Token::Plain => colours.text,
        };
        for part in piece.split_inclusive('\n').chain(piece.is_empty().then_some("")) {
            let format = TextFormat {
                font_id: Type::Code.font(),
                color,
                line_height: Some(LINE_HEIGHT),
                ..TextFormat::default()
            };
            let start = job.text.len();
            if start == 0 || job.text.ends_with('\n') {
                // A long line goes on a little further in than it began.
                let wrap_indent = ((depth(&code[start..]) + 2.0) * column).min(width / 2.0);
                job.text += part;
                let range = ByteIndex(start)..ByteIndex(job.text.len());
                job.sections
                    .push(LayoutSection { wrap_indent, ..LayoutSection::new(range, format) });
            } else {
                job.append(part, 0.0, format);
            }
        }
    }
    job
}

/// How many columns in the first line begins.
fn depth(code: &str) -> f32 {
    let blanks = code.chars().take_while(|it| matches!(it, ' ' | '\t'));
    blanks.map(|it| if it == '\t' { 4.0 } else { 1.0 }).sum()
}

impl Editor<'_> {
    /// Gives the new text when it is edited.
    pub fn show(&self, ui: &mut Ui) -> Option<String> {
        let room = ui.available_rect_before_wrap();
        Pen::new(ui).slot(room, Slot::Plain);
        if self.text.len() > MOST_EDITED_BYTES {
            let words =
                "This is too long to show here. It is kept whole: save it, and edit the file.";
            message(ui, words, Type::Body, Look::of(ui).colours.muted);
            return None;
        }
        let huge = self.take_huge_paste(ui);
        huge.or(ui.push_id(self.document, |ui| scrolling(ui, |ui| self.edit(ui, room))).inner)
    }

    fn id(&self) -> Id {
        Id::unique(("script", self.document))
    }

    /// Keeps it from the text field, which would lay it out before it could be refused.
    fn take_huge_paste(&self, ui: &Ui) -> Option<String> {
        ui.memory(|memory| memory.has_focus(self.id())).then_some(())?;
        let is_huge = |event: &mut Event| matches!(event, Event::Paste(text) if text.len() > MOST_EDITED_BYTES);
        match ui.input_mut(|input| input.events.extract_if(.., is_huge).last())? {
            Event::Paste(text) => Some(text),
            _ => None,
        }
    }

    fn edit(&self, ui: &mut Ui, room: Rect) -> Option<String> {
        let pen = Pen::new(ui);
        let id = self.id();
        let mut text = self.text.to_owned();
        let colours = pen.colours;
        let column = ui.fonts_mut(|fonts| fonts.glyph_width(&Type::Code.font(), ' '));
        let mut layouter = |ui: &Ui, code: &dyn TextBuffer, width: f32| -> Arc<egui::Galley> {
            ui.painter().layout_job(coloured(code.as_str(), colours, width, column))
        };
        let band = pen.painter.add(egui::Shape::Noop);
        let mut shown = TextEdit::multiline(&mut text)
            .id(id)
            .code_editor()
            .frame(Frame::NONE.inner_margin(Margin { left: GUTTER, right: 8, top: 8, bottom: 8 }))
            .desired_width(room.width())
            .min_size(room.size())
            .layouter(&mut layouter)
            .show(ui);
        let response = shown.response.response.clone().accessible_name("Script");

        let mut line = 0;
        let mut starts_line = true;
        let mut bands = Vec::new();
        for row in &shown.galley.rows {
            line += usize::from(starts_line);
            let across = Rect::from_x_y_ranges(
                room.x_range(),
                row.rect().translate(shown.galley_pos.to_vec2()).y_range(),
            );
            let is_wrong = self.error_line == Some(line);
            if is_wrong {
                bands.push(egui::Shape::rect_filled(across, 0.0, colours.bad.gamma_multiply(0.16)));
                if self.goes_to_error {
                    ui.scroll_to_rect(across.expand2(vec2(0.0, 40.0)), None);
                }
            }
            if starts_line && ui.is_rect_visible(across) {
                let at = pos2(room.left() + f32::from(GUTTER) - 12.0, across.top());
                pen.text(
                    at,
                    Align2::RIGHT_TOP,
                    &line.to_string(),
                    Type::Code,
                    if is_wrong { colours.bad } else { colours.muted },
                );
            }
            starts_line = row.ends_with_newline;
        }
        pen.painter.set(band, bands);

        let is_new_line = response.changed() && ui.input(|input| input.key_pressed(Key::Enter));
        let cursor = match (self.error_line, shown.cursor_range) {
            (Some(line), _) if self.goes_to_error => {
                response.request_focus();
                Some(
                    text.split_inclusive('\n')
                        .take(line.saturating_sub(1))
                        .map(|line| line.chars().count())
                        .sum(),
                )
            }
            _ if self.goes_to_end => {
                response.request_focus();
                Some(text.chars().count())
            }
            (_, Some(range)) if is_new_line => Some(indent(&mut text, range.primary.index.into())),
            _ => None,
        };
        if let Some(cursor) = cursor {
            shown.state.cursor.set_char_range(Some(CCursorRange::one(CCursor::new(cursor))));
            shown.state.store(ui.ctx(), id);
        }
        (text != self.text).then_some(text)
    }
}

/// Indents a line that was just begun as the one above it, and further after an opening brace.
/// `cursor` counts characters, as does the new place that it gives.
fn indent(text: &mut String, cursor: usize) -> usize {
    let at = text.char_indices().nth(cursor).map_or(text.len(), |(at, _)| at);
    let Some(above) = text[..at].strip_suffix('\n').and_then(|before| before.rsplit('\n').next())
    else {
        return cursor;
    };
    let mut spaces: String = above.chars().take_while(|c| matches!(c, ' ' | '\t')).collect();
    if above.trim_end().ends_with('{') {
        spaces.push_str("  ");
    }
    text.insert_str(at, &spaces);
    cursor + spaces.len()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_line_wraps_under_its_own_indent() {
        let code = "a\n    /* b\n\t\tc */\n                                        d\n";
        let job = coloured(code, Look::of(&egui::Context::default()).colours, 40.0, 1.0);
        assert_eq!(job.text, code);
        let indents = job.sections.iter().map(|it| it.wrap_indent).filter(|&it| it > 0.0);
        assert_eq!(indents.collect::<Vec<_>>(), [2.0, 6.0, 10.0, 20.0, 2.0]);
    }

    #[test]
    fn a_new_line_takes_the_indent_above_it() {
        let mut text = "  if (é) {\n}".to_owned();
        assert_eq!((indent(&mut text, 11), &text[..]), (15, "  if (é) {\n    }"));
        assert_eq!(indent(&mut text, 3), 3);
    }
}
