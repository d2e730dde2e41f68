//! The story of a TGM3 deal.

use super::rolls::opening;
use super::{Beat, Story};
use crate::chance::{Note, Verdict};
use crate::randomizer::Deal;
use crate::randomizer::rules::Pool;

pub fn tgm3(pool: &Pool, deal: &Deal) -> Story {
    let mut story = Story::with_lines([
        "Roll one of the 35 slots",
        "In the history? Overwrite it",
        "Roll 7: keep it anyway",
        "Deal it, and overwrite its slot",
    ]);
    let (piece, mut slots) = (deal.piece, pool.slots);
    let mut ending = format!("{piece} is dealt. The history starts as {piece} Z S S.");
    for (note, seen) in deal.notes.iter().zip(1..) {
        match *note {
            Note::Opened(piece) => story.add(0, Beat::Roll, seen, opening(piece)),
            Note::Drew { slot, verdict } => {
                let (rolled, overdue) = (slots[slot], pool.overdue[0]);
                story.add(0, Beat::Roll, seen, format!("Slot {} holds {rolled}.", slot + 1));
                let (line, seen, sentence) = match verdict {
                    Verdict::Kept => (1, seen, "is not in the history, so it is kept".to_owned()),
                    Verdict::Forced => {
                        (2, seen, "is in the history, but that was the last roll".to_owned())
                    }
                    Verdict::Refused => (
                        1,
                        seen + 1,
                        format!("is in the history. Its slot goes to {overdue}, the most overdue"),
                    ),
                };
                story.add(line, Beat::Judge, seen, format!("{rolled} {sentence}."));
            }
            Note::Overwrote { slot, with } => {
                slots[slot] = with;
                ending =
                    format!("{piece} is dealt. Its slot goes to {with}, now the most overdue.");
            }
            Note::SkippedOverwrite => {
                ending =
                    format!("{piece} is dealt. The arcade's bug leaves it in its slot as well.");
            }
            _ => {}
        }
    }
    story.leave(deal, ending)
}
