use std::time::Duration;

use super::super::timing::{Clock, ROW, gravity};
use super::*;

/// The piece's column after each of the next ticks.
fn columns<const TICKS: usize>(game: &mut Game) -> [i32; TICKS] {
    std::array::from_fn(|_| {
        game.wait(1);
        game.pose().x
    })
}

fn ticks_to_lock(game: &mut Game) -> u32 {
    let locked = |_: &u32| {
        game.wait(1);
        game.score().pieces > 0
    };
    (1..1_000).find(locked).expect("a lock")
}

fn spend_resets(game: &mut Game) {
    for &button in [Button::Left, Button::Right].iter().cycle().take(15) {
        game.wait(29);
        game.tap(button);
    }
}

#[test]
fn gravity_follows_the_curve_up_to_20_rows_a_tick() {
    let seconds_a_row = |level| ROW as f64 / gravity(level) as f64 / 60.0;
    for (level, seconds) in [(1, 1.0), (2, 0.793), (5, 0.355_20), (10, 0.064_15), (15, 0.007_06)] {
        assert!((seconds_a_row(level) - seconds).abs() < 1e-5, "level {level}");
    }
    assert_eq!([19, 20, 200, u32::MAX].map(gravity), [20 * ROW; 4]);

    let mut game = started(Config::default());
    game.wait(59);
    assert_eq!(game.pose().bottom(), 19);
    game.wait(1);
    assert_eq!(game.pose().bottom(), 18);
}

#[test]
fn soft_drop_moves_at_once_then_multiplies_gravity() {
    for (soft_drop_factor, rows) in [(20, 1 + 10), (6, 1 + 3), (0, 19), (u32::MAX, 19)] {
        let mut game = started(Config { soft_drop_factor, ..Config::default() });
        game.keep_down(Button::SoftDrop);
        assert!(game.pose().bottom() < 19);
        game.wait(if rows == 19 { 1 } else { 30 });
        assert_eq!((game.pose().bottom(), game.score().points), (19 - rows, rows as u64));
    }
}

#[test]
fn a_grounded_piece_locks_after_30_ticks_and_a_failed_move_buys_none() {
    let mut game = staged(&[], pose(Piece::T, Orientation::Spawn, 0, -1));
    game.wait(10);
    game.tap(Button::Left);
    assert_eq!(ticks_to_lock(&mut game), 20);
}

#[test]
fn moves_restart_the_lock_delay_15_times() {
    let mut game = staged(&[], pose(Piece::T, Orientation::Spawn, 3, -1));
    spend_resets(&mut game);
    game.wait(20);
    game.tap(Button::Right);
    assert_eq!(ticks_to_lock(&mut game), 10);
}

#[test]
fn a_new_lowest_row_restores_the_resets() {
    let mut game = staged(&["...#......"], pose(Piece::T, Orientation::Spawn, 3, 0));
    spend_resets(&mut game);
    for button in [Button::Right, Button::Right, Button::SoftDrop, Button::Right] {
        game.tap(button);
    }
    game.wait(29);
    game.tap(Button::Right);
    assert_eq!(ticks_to_lock(&mut game), 30);
}

#[test]
fn a_held_direction_moves_at_once_then_after_10_ticks_then_every_2() {
    let mut game = started(Config::default());
    game.keep_down(Button::Right);
    game.keep_down(Button::Right);
    assert_eq!(game.pose().x, 4);
    assert_eq!(columns(&mut game), [4, 4, 4, 4, 4, 4, 4, 4, 4, 5, 5, 6, 6, 7, 7, 7]);
}

#[test]
fn a_repeat_of_zero_goes_straight_to_the_wall_and_the_charge_outlasts_the_piece() {
    let mut game =
        started(Config { shift_delay_ticks: 3, shift_repeat_ticks: 0, ..Config::default() });
    game.keep_down(Button::Left);
    assert_eq!(columns(&mut game), [2, 2, 0]);
    game.tap(Button::HardDrop);
    assert_eq!(columns(&mut game), [0]);
}

#[test]
fn the_later_direction_wins_and_the_earlier_resumes() {
    let mut game =
        started(Config { shift_delay_ticks: 2, shift_repeat_ticks: 1, ..Config::default() });
    game.keep_down(Button::Left);
    game.keep_down(Button::Right);
    assert_eq!(columns(&mut game), [3, 4, 5]);
    game.release(Button::Right);
    assert_eq!(columns(&mut game), [4, 3]);
    game.release_all();
    assert_eq!(columns(&mut game), [3; 20]);
}

#[test]
fn the_clock_loses_nothing_to_rounding_and_caps_its_catch_up() {
    let mut clock = Clock::default();
    assert_eq!((0..1_000).map(|_| clock.ticks_in(Duration::from_millis(7))).sum::<u64>(), 420);
    assert_eq!(clock.ticks_in(Duration::MAX), 15);
}
