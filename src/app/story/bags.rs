//! Stories of bags, shuffled well and badly.

use super::{Beat, Story};
use crate::chance::Note;
use crate::piece::Piece;
use crate::randomizer::Deal;
use crate::randomizer::rules::{Bag, BagState, OPENERS};
use crate::text::{counted, listed};

fn refilled(rule: Bag, pieces: &[Piece], extras: usize) -> String {
    let fixed = pieces.len() - extras;
    let each = match fixed / 7 {
        1 => "one of each piece".to_owned(),
        copies => format!("{copies} of each piece"),
    };
    let contents = match rule {
        Bag::Pairs => format!("three each of {} and {}", pieces[0], pieces[3]),
        _ if extras == 0 => each,
        Bag::Reserve => format!("{each}, and {} from the reserve", listed(&pieces[fixed..], "and")),
        _ => format!("{each}, and a rolled {}", listed(&pieces[fixed..], "and")),
    };
    format!("A new bag: {contents}.")
}

pub fn bag(rule: Bag, bag: &BagState, deal: &Deal) -> Story {
    let mut story = Story::with_lines([
        "Bag empty? Refill it",
        "Roll a place j, up to the last, i",
        "Swap places j and i",
        "Deal place i; the bag shrinks",
    ]);
    let (piece, mut pieces) = (deal.piece, bag.left());
    let (mut is_opening, mut is_discarding) = (false, false);
    for (note, seen) in deal.notes.iter().zip(1..) {
        match note {
            Note::Refilled { pieces: fresh, extras } => {
                pieces = fresh;
                story.add(0, Beat::Refill, seen, refilled(rule, fresh, *extras));
            }
            Note::Opened(_) => is_opening = true,
            Note::Swapped { place } => {
                let (j, i) = (place + 1, pieces.len());
                let rolled = match i {
                    _ if is_opening => {
                        format!("A game opens with {}. It rolls place {j}.", listed(OPENERS, "or"))
                    }
                    1 => format!("Only place 1 is left, so {piece} is certain."),
                    _ => format!("Of places 1 to {i} it rolls {j}, which holds {piece}."),
                };
                story.add(1, Beat::Roll, seen, rolled);
                let swapped = if j == i {
                    format!("{piece} is already in the last place, so it stays.")
                } else {
                    format!("{piece} swaps with {}, in the last place.", pieces[i - 1])
                };
                story.add(2, Beat::Swap, seen, swapped);
            }
            Note::Discarded => is_discarding = true,
            _ => {}
        }
    }
    let rest = match pieces.len() as u64 - 1 {
        0 => "The bag is empty".to_owned(),
        left if is_discarding => format!("The last {} will never be seen", counted(left, "piece")),
        left => format!("{} left", counted(left, "piece")),
    };
    story.leave(deal, format!("{piece} is dealt. {rest}."))
}

pub fn sort_bag(deal: &Deal) -> Story {
    let mut story = Story::with_lines([
        "Bag empty? Refill it in order",
        "Sort it, comparing by a coin",
        "Take the piece at the front",
        "Deal it",
    ]);
    let piece = deal.piece;
    if !deal.notes.is_empty() {
        story.add(0, Beat::Refill, 0, "A new bag, always in the same order.".to_owned());
    }
    for (note, seen) in deal.notes.iter().zip(1..) {
        if let Note::Flipped { order, places, before } = *note {
            let [asked, other] = places.map(|place| order[place]);
            let answer = if before { "Heads: yes" } else { "Tails: no" };
            story.add(1, Beat::Swap, seen, format!("Does {asked} go before {other}? {answer}."));
        }
    }
    let front = match deal.notes.len() {
        0 => format!("The order was settled by the sort, so {piece} is certain."),
        notes => format!("After {} coins, {piece} is at the front.", notes - 1),
    };
    story.add(2, Beat::Roll, deal.notes.len(), front);
    story.leave(deal, format!("{piece} is dealt."))
}
