//! Chances from a seed, with a record of what the rule did with them.

use super::{Chance, Note, Seeded, Tries, Verdict};
use crate::piece::{Piece, PieceSet};

/// Takes the very chances that its [`Seeded`] would give, so tracing never changes a sequence.
pub struct Recorder<'a> {
    seeded: &'a mut Seeded,
    notes: Vec<Note>,
}

impl<'a> Recorder<'a> {
    pub fn new(seeded: &'a mut Seeded) -> Self {
        Self { seeded, notes: Vec::new() }
    }

    pub fn into_notes(self) -> Vec<Note> {
        self.notes
    }
}

impl Chance for Recorder<'_> {
    fn roll(&mut self, sides: usize) -> usize {
        self.seeded.roll(sides)
    }

    fn roll_pieces(&mut self, pieces: &mut [Piece]) {
        self.seeded.roll_pieces(pieces);
    }

    fn roll_avoiding(&mut self, avoid: PieceSet, tries: Tries) -> Piece {
        let piece = self.seeded.throw_avoiding(avoid, tries, |dice, refused| {
            let faces = dice.faces().into_iter().take(refused);
            self.notes.extend(faces.map(|piece| Note::Rolled(piece, Verdict::Refused)));
        });
        let verdict = if avoid.contains(piece) { Verdict::Forced } else { Verdict::Kept };
        self.notes.push(Note::Rolled(piece, verdict));
        piece
    }

    fn note(&mut self, note: impl FnOnce() -> Note) {
        self.notes.push(note());
    }
}
