//! Why a rule could not have dealt a piece.

use serde::{Deserialize, Serialize};

use super::follow::{Cursor, Follower, Start};
use super::walk::count_back;
use crate::games::{Break, Sequence};
use crate::piece::{PerPiece, Piece, PieceSet, letters};
use crate::randomizer::rules::Bag;
use crate::randomizer::{Machine, Randomizer};
use crate::text::{counted, listed, thousands};

/// Seams are given this far back from an impossible piece.
const TRACED: usize = 140;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Impossible {
    /// The piece's place in the sequence, from 0.
    pub index: usize,
    /// The places, from 0, at which the last bags up to that piece most likely start.
    pub seams: Vec<usize>,
    /// What could have come instead.
    pub allowed: PieceSet,
    /// Why, in a sentence or three.
    pub reason: String,
    /// How many whole bags would be in order if the pieces were copied as played, with hold.
    pub(super) bags_with_hold: usize,
}

/// Follows possible `pieces`. With bags, gives the likeliest place of each, and of the one after.
fn trace(cursor: &mut dyn Cursor, start: Start, pieces: &[Piece], length: usize) -> Vec<usize> {
    cursor.restart(start);
    let mut places = Vec::from_iter(cursor.place().map(|(place, _)| place));
    for &piece in pieces {
        cursor.advance(piece);
        places.extend(cursor.place().map(|(place, _)| place));
    }
    count_back(&mut places, length);
    places
}

fn possible(odds: PerPiece<f64>) -> PieceSet {
    Piece::ALL.into_iter().filter(|&piece| odds[piece] > 0.0).collect()
}

/// The piece at `index` must be the first that is impossible.
pub fn explain(
    randomizer: &Randomizer,
    follower: &dyn Follower,
    sequence: &Sequence,
    start: Start,
    index: usize,
    is_opening_at_fault: bool,
) -> Impossible {
    let stretch = sequence.stretch_at(index);
    let start = if stretch.follows == Break::NewGame { start } else { Start::Anywhere };
    let before = &stretch.pieces[..index - stretch.start];
    let piece = sequence.pieces()[index];
    let mut cursor = follower.cursor();
    let places = trace(&mut *cursor, start, before, follower.by_place().len());
    let allowed = possible(cursor.odds());
    let seams: Vec<usize> = ((stretch.start..).zip(&places))
        .filter(|&(at, &place)| place == 0 && at + TRACED >= index)
        .map(|(at, _)| at)
        .collect();

    let number = |index: usize| thousands(index as u64 + 1);
    let only = listed(allowed.iter(), "or");
    let bag_start = seams.last().copied().unwrap_or(stretch.start);
    let bag = letters(&sequence.pieces()[bag_start..index]);
    let why = if follower.shares()[piece] == 0.0 {
        "which this rule doesn't deal.".to_owned()
    } else if before.is_empty() {
        format!("but only {only} can open a game.")
    } else if places.is_empty() {
        let shown = before.len().min(8);
        let more = if shown < before.len() { "…" } else { "" };
        let last = letters(&before[before.len() - shown..]);
        format!("but after {more}{last} only {only} can come.")
    } else if bag.is_empty() {
        format!("but only {only} can open a bag here.")
    } else if start == Start::Opening {
        let from = number(bag_start);
        format!("but only {only} can come next. Its bag dealt {bag} before it, from piece {from}.")
    } else {
        format!(
            "but wherever the bags begin, only {only} can come next. Its bag most likely dealt \
             {bag} before it, from piece {}.",
            number(bag_start),
        )
    };

    let mut bags_with_hold = 0;
    let mut cause = String::new();
    if is_opening_at_fault {
        cause = faulty_openings(follower, sequence);
    } else if let Some(copies) = plain_copies(randomizer) {
        bags_with_hold = with_hold(stretch.pieces, copies);
    }
    if bags_with_hold > 1 {
        cause += " It fails only narrowly: if these are the pieces as played, using hold would \
                  explain it.";
    }
    let mut place = number(index);
    if sequence.games() > 1 {
        let games = sequence.openings().take_while(|game| game.start <= index);
        let (game, first) = games.enumerate().last().map_or((0, 0), |(at, game)| (at, game.start));
        place = match game {
            0 => format!("{place} of game 1"),
            _ => format!("{place} (piece {} of game {})", number(index - first), number(game)),
        };
    }
    let reason = format!("Piece {place} is {piece}, {why}{cause}");
    Impossible { index, seams, allowed, reason, bags_with_hold }
}

/// What is wrong with games that are possible only if they start later than they are said to.
fn faulty_openings(follower: &dyn Follower, sequence: &Sequence) -> String {
    let length = follower.by_place().len();
    let mut cursor = follower.cursor();
    cursor.restart(Start::Opening);
    let openers = possible(cursor.odds());
    let mut faulty = 0;
    let mut wrongly_opened = 0;
    // By how many pieces a faulty game's first bag is short.
    let mut short = vec![0; length];
    for game in sequence.openings() {
        cursor.restart(Start::Opening);
        if game.pieces.iter().all(|&piece| cursor.advance(piece) > 0.0) {
            continue;
        }
        faulty += 1;
        wrongly_opened += u64::from(!openers.contains(game.pieces[0]));
        let places = trace(&mut *cursor, Start::Anywhere, game.pieces, length);
        if let Some(count) = places.first().and_then(|&missing| short.get_mut(missing)) {
            *count += 1;
        }
    }
    let games = sequence.games() as u64;
    let of_games = |count: u64| match games {
        1 => "the game".to_owned(),
        _ => format!("{} of the {} games", thousands(count), thousands(games)),
    };
    let commonest = (1..length).max_by_key(|&missing| short[missing]);
    let what = match commonest.filter(|&missing| 2 * short[missing] > faulty) {
        _ if wrongly_opened == faulty => {
            let wrong = listed((!openers).iter(), "or");
            format!("the first piece of {} is {wrong}", of_games(faulty))
        }
        Some(missing) => format!(
            "the first bag of {} is most likely {} short",
            of_games(short[missing]),
            counted(missing as u64, "piece"),
        ),
        None => format!("this rule could not have opened {}", of_games(faulty)),
    };
    format!(" Only the opening is at fault: {what}. Or else the recording starts late.")
}

/// How many of each piece a bag holds, if that is all that it holds and it deals them all.
fn plain_copies(randomizer: &Randomizer) -> Option<i32> {
    match *randomizer.spec()?.start() {
        Machine::Bag(Bag::Copies { copies, extra: 0, discard: 0 }, _) => Some(copies.into()),
        Machine::Bag(Bag::Ace, _) => Some(1),
        _ => None,
    }
}

/// Hold keeps one piece back. So one piece before each seam, what has been played is all that the bags
/// held, plus the piece that was in hold at first, less the one in it now.
fn with_hold(pieces: &[Piece], copies: i32) -> usize {
    let length = 7 * copies as usize;
    let adds_up = |bags: &[Piece], held: Piece| {
        let mut owed = PerPiece::from_fn(|piece| i32::from(piece == held));
        // The last bag may be cut short, and must still hold no piece too often.
        bags.chunks(length).all(|bag| {
            owed.0 = owed.0.map(|count| count + copies);
            for &piece in bag {
                owed[piece] -= 1;
            }
            owed.0.iter().all(|&count| count >= 0)
        })
    };
    let is_bags_end = |end: &[Piece]| {
        let count = |piece| end.iter().filter(|&&other| other == piece).count() as i32;
        Piece::ALL.into_iter().map(|piece| (count(piece) - copies).max(0)).sum::<i32>() <= 1
    };
    let cuts = (0..length.min(pieces.len())).map(|offset| pieces.split_at(offset));
    let mut fitting = cuts.filter(|(end, bags)| {
        is_bags_end(end) && Piece::ALL.into_iter().any(|held| adds_up(bags, held))
    });
    fitting.next().map_or(0, |(_, bags)| bags.len() / length)
}
