//! The story of a script's deal, from the rolls that it asked for and the notes that it made.

use super::{Beat, Story};
use crate::chance::{Note, Verdict};
use crate::randomizer::Deal;

/// A note as a sentence.
pub fn worded(note: &Note) -> Option<String> {
    Some(match note {
        Note::Die { value, sides } => format!("roll({sides}) gives {value}."),
        Note::Rolled(piece, Verdict::Refused) => format!("It rolls {piece}, which it avoids."),
        Note::Rolled(piece, _) => format!("It rolls {piece}, and keeps it."),
        Note::Shuffled(order) => format!("shuffle gives {order}."),
        Note::Said(text) => text.clone(),
        _ => return None,
    })
}

pub fn script(deal: &Deal) -> Story {
    let mut story = Story::with_lines([
        "Run the script",
        "Give it each roll it asks for",
        "Show each note it makes",
        "Deal the piece it returns",
    ]);
    story.add(0, Beat::Refill, 0, "The script starts from what it remembers.".to_owned());
    for (note, seen) in deal.notes.iter().zip(1..) {
        if let Some(sentence) = worded(note) {
            story.add(
                if matches!(note, Note::Said(_)) { 2 } else { 1 },
                Beat::Roll,
                seen,
                sentence,
            );
        }
    }
    story.leave(deal, format!("It returns {}.", deal.piece))
}
