//! Stories of rules that roll a piece, and may refuse it.

use super::{Beat, Story};
use crate::chance::{Note, Tries, Verdict};
use crate::piece::Piece;
use crate::randomizer::Deal;
use crate::randomizer::rules::{GameBoy, History, LastTwo, OPENERS, Recent, Reroll, Weighted};
use crate::text::listed;

pub fn weighted(rule: &Weighted, deal: &Deal) -> Story {
    let (piece, weights) = (deal.piece, rule.weights());
    let total: u32 = weights.0.into_iter().map(u32::from).sum();
    let mut story = Story::with_lines(["Spin the wheel", "Deal it, and remember nothing"]);
    let sentence =
        format!("It stops on {piece}, which has {} in {total} of the wheel.", weights[piece]);
    story.add(0, Beat::Roll, 1, sentence);
    story.leave(deal, format!("{piece} is dealt. The next spin has the same odds."))
}

pub fn opening(piece: Piece) -> String {
    format!("A game opens with {}. It rolls {piece}.", listed(OPENERS, "or"))
}

/// A roll and a test for each rolled piece. `judged` words the test, given the rolls made so far.
fn tell_rolls(story: &mut Story, deal: &Deal, judged: impl Fn(Piece, Verdict, usize) -> String) {
    for (note, seen) in deal.notes.iter().zip(1..) {
        match *note {
            Note::Opened(piece) => story.add(0, Beat::Roll, seen, opening(piece)),
            Note::Rolled(piece, verdict) => {
                story.add(0, Beat::Roll, seen, format!("Roll {seen} is {piece}."));
                let line = if verdict == Verdict::Forced { 2 } else { 1 };
                story.add(line, Beat::Judge, seen, judged(piece, verdict, seen));
            }
            _ => {}
        }
    }
}

fn tries_left(tries: Tries, used: usize) -> String {
    match tries {
        Tries::UpTo(tries) if usize::from(tries) == used + 1 => "One try left.".to_owned(),
        Tries::UpTo(tries) => format!("{} tries left.", usize::from(tries) - used),
        Tries::Unlimited => "Roll again.".to_owned(),
    }
}

pub fn history(rule: History, recent: Recent, deal: &Deal) -> Story {
    let mut story = Story::with_lines([
        "Roll one of the seven pieces",
        "In the history? Roll again",
        &match rule.tries {
            Tries::UpTo(tries) => format!("Roll {tries}: keep it anyway"),
            Tries::Unlimited => "Never run out of tries".to_owned(),
        },
        "Deal it; the oldest drops out",
    ]);
    tell_rolls(&mut story, deal, |piece, verdict, used| match verdict {
        Verdict::Kept => format!("{piece} is not in the history, so it is kept."),
        Verdict::Refused => format!("{piece} is in the history. {}", tries_left(rule.tries, used)),
        Verdict::Forced => format!("{piece} is in the history, but that was the last try."),
    });
    let piece = deal.piece;
    let sentence = match (recent.iter().nth(usize::from(rule.size) - 1), rule.opening) {
        (Some(oldest), _) => format!("{piece} is dealt and joins the history. {oldest} drops out."),
        (None, Some(opening)) => {
            let [a, b, c] = opening.0;
            format!("{piece} is dealt. The history starts as {piece} {a} {b} {c}.")
        }
        (None, None) => format!("{piece} is dealt and joins the history."),
    };
    story.leave(deal, sentence)
}

pub fn game_boy(last: LastTwo, deal: &Deal) -> Story {
    let mut story = Story::with_lines([
        "Roll one of the seven pieces",
        "OR equals older? Roll again",
        "Roll 3: keep it anyway",
        "Deal it; newer becomes older",
    ]);
    tell_rolls(&mut story, deal, |piece, verdict, used| match (last.older, verdict) {
        (None, _) => format!("The first two pieces are not tested, so {piece} is kept."),
        (Some(older), Verdict::Kept) => {
            format!("The OR differs from {older}'s code, so {piece} is kept.")
        }
        (Some(older), Verdict::Refused) => {
            let left = tries_left(Tries::UpTo(GameBoy::TRIES), used);
            format!("The OR equals {older}'s code, so {piece} is refused. {left}")
        }
        (Some(_), Verdict::Forced) => {
            format!("{piece} would fail too, but the third roll is not tested.")
        }
    });
    story.leave(deal, format!("{} is dealt, and becomes the newer piece.", deal.piece))
}

pub fn reroll(rule: Reroll, last: Option<Piece>, deal: &Deal) -> Story {
    let mut story = Story::with_lines(match rule {
        Reroll::Plain => [
            "Roll one of the seven pieces",
            "Same as the last? Refuse it",
            "Roll once more, and keep it",
        ],
        Reroll::NesIdeal => [
            "Roll seven pieces and a blank",
            "Blank, or the last? Refuse it",
            "Roll a fair die, and keep it",
        ],
        Reroll::Nes => [
            "Roll seven pieces and a blank",
            "Blank, or the last? Refuse it",
            "Roll 0 to 7, add an id, mod 7",
        ],
    });
    story.lines.push("Deal it, and remember it".to_owned());
    let piece = deal.piece;
    let (rolled, judged) = match deal.notes.first() {
        Some(Note::Blank) => {
            ("the blank".to_owned(), "A blank is no piece, so it rolls again.".to_owned())
        }
        Some(Note::Rolled(first, Verdict::Refused)) => {
            (first.to_string(), format!("{first} was also the last piece, so it rolls again."))
        }
        _ => (piece.to_string(), format!("{piece} is no repeat, so it is kept.")),
    };
    story.add(0, Beat::Roll, 1, format!("The die shows {rolled}."));
    story.add(1, Beat::Judge, 1, judged);
    let second = deal.notes.get(1).map(|note| match note {
        Note::Folded { roll } => {
            let id = Reroll::spawn_id(last);
            format!(
                "It rolls {roll}. ({roll} + {id}) mod 7 is {}, which is {piece}.",
                (roll + id) % 7
            )
        }
        _ if last == Some(piece) => format!("The second roll is {piece} too, and it must be kept."),
        _ => format!("The second roll is {piece}."),
    });
    if let Some(sentence) = second {
        story.add(2, Beat::Roll, deal.notes.len(), sentence);
    }
    story.leave(deal, format!("{piece} is dealt, and becomes the last piece."))
}
