use std::time::Duration;

use super::*;
use crate::piece::pieces;

#[test]
fn pieces_are_taken_at_the_start_after_each_lock_and_at_the_first_hold() {
    let mut queue = pieces("IJLOS").into_iter();
    let mut supply = || queue.next();
    let mut game = Game::new(Config::default(), &mut supply);
    let seen = [Button::Hold, Button::Hold, Button::HardDrop, Button::Hold, Button::HardDrop].map(
        |button| {
            game.press(button, &mut supply);
            game.release(button);
            format!("{}{}", game.pose().piece, game.held().unwrap())
        },
    );
    assert_eq!(seen, ["JI", "JI", "LI", "IL", "OL"]);
    assert_eq!(queue.collect::<Vec<_>>(), [Piece::S]);
}

#[test]
fn hold_can_be_turned_off() {
    let mut game = started(Config { hold: false, ..Config::default() });
    game.tap(Button::Hold);
    assert_eq!((game.held(), game.can_hold()), (None, false));
}

#[test]
fn the_game_waits_for_a_slow_supply_with_its_time_stopped() {
    let mut game = Game::new(Config::default(), &mut || None);
    game.tap(Button::HardDrop);
    game.advance(Duration::from_millis(200), &mut || None);
    assert_eq!((game.falling(), game.ending(), game.time()), (None, None, Duration::ZERO));
    game.wait(1);
    assert_eq!((game.pose().piece, game.score().pieces), (Piece::T, 0));
}

#[test]
fn a_clear_tells_its_rows_and_the_next_piece_is_there_at_once() {
    let from = pose(Piece::I, Orientation::Right, 7, 10);
    let mut game = staged(&["#########.", "#.........", "#########."], from);
    let to = game.ghost().unwrap();
    game.tap(Button::HardDrop);
    let events = game.take_events();
    assert_eq!(events[..2], [Event::HardDropped { from, to }, Event::Locked(to)]);
    let Event::Cleared { rows, .. } = &events[2] else { panic!("{events:?}") };
    let rows: Vec<_> = rows.iter().map(|row| (row.y, row.cells[9])).collect();
    assert_eq!(rows, [(0, Some(Piece::I)), (2, Some(Piece::I))]);
    let left: Vec<_> = game.field().filled().map(|(cell, _)| (cell.x, cell.y)).collect();
    assert_eq!(left, [(0, 0), (9, 0), (9, 1)]);
    assert_eq!(game.pose().piece, Piece::T);
}

#[test]
fn a_game_ends_when_a_new_piece_overlaps_the_stack() {
    let mut game = staged(&["....#....."; 19], pose(Piece::T, Orientation::Spawn, 3, 18));
    game.tap(Button::HardDrop);
    assert_eq!(game.take_events().last(), Some(&Event::Ended(Ending::BlockOut)));
    game.tap(Button::HardDrop);
    game.wait(100);
    assert_eq!(
        (game.falling(), game.take_events(), game.time()),
        (None, Vec::new(), Duration::ZERO)
    );
}

#[test]
fn a_game_ends_when_a_piece_locks_wholly_out_of_sight() {
    for (stack, ending) in [(19, None), (20, Some(Ending::LockOut))] {
        let mut game =
            staged(&vec!["#........."; stack], pose(Piece::T, Orientation::Spawn, 0, 19));
        game.tap(Button::HardDrop);
        assert_eq!(game.ending(), ending);
    }
}

#[test]
fn a_score_attack_ends_at_two_minutes() {
    let mut game = started(Config { mode: Mode::ScoreAttack, ..Config::default() });
    // In one heap the pieces would reach the top first.
    game.keep_down(Button::Left);
    game.wait(3_000);
    game.release_all();
    game.wait(4_199);
    assert_eq!(game.ending(), None);
    game.wait(5);
    assert_eq!((game.ending(), game.time()), (Some(Ending::TimeUp), Duration::from_mins(2)));
}

#[test]
fn a_sprint_ends_at_40_lines_with_a_level_every_10() {
    let mut supply = only(Piece::O);
    let mut game = Game::new(Config { mode: Mode::Sprint, ..Config::default() }, &mut supply);
    for dx in [-4_i32, -2, 0, 2, 4].into_iter().cycle().take(100) {
        assert_eq!(game.ending(), None);
        (0..dx.abs()).for_each(|_| game.tap(if dx < 0 { Button::Left } else { Button::Right }));
        game.press(Button::HardDrop, &mut supply);
        game.release_all();
    }
    assert_eq!((game.ending(), game.score().lines), (Some(Ending::Finished), 40));
    let mut events = game.take_events();
    events.retain(|event| matches!(event, Event::LevelUp(_)));
    assert_eq!(events, [2, 3, 4, 5].map(Event::LevelUp));
}
