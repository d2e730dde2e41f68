use proptest::prelude::*;

use super::bitboard::{Bitboard, Placement};
use super::choice::{WEIGHTS, choose};
use super::features::Features;
use super::survival::Outcome;
use super::*;
use crate::chance::Seeded;
use crate::game::{Board, Ending, Event, Field, Spin, WIDTH};
use crate::piece::{Piece, pieces};
use crate::progress::{Fault, Progress, Stopped};
use crate::randomizer::{Deal, Randomizer, Recording, Source, Spec};

fn placements(board: &Bitboard, piece: Piece) -> Vec<Placement> {
    let mut all = Vec::new();
    board.for_each_placement(piece, |placement| all.push(placement.clone()));
    all
}

fn run(name: &str, trial: Trial) -> Survival {
    trial.run(&Spec::named(name).into(), 1, &Progress::default()).unwrap()
}

fn trial(height: u64, games: u64, max_pieces: u64) -> Trial {
    Trial::new(height, games, max_pieces).unwrap()
}

fn summary(games: &[(u64, bool)]) -> Survival {
    Survival::of(
        games.iter().map(|&(lines, capped)| Outcome { lines, pieces: 1, capped }).collect(),
    )
}

/// The features by their definitions, a cell at a time.
fn counted_by_cell(placement: &Placement) -> Features {
    let Bitboard { columns, height, .. } = placement.after;
    let width = WIDTH as i32;
    let height = height as i32;
    let filled = |x: i32, y: i32| x < 0 || x >= width || y < 0 || columns[x as usize] >> y & 1 == 1;
    let above = |x, y| (y + 1..height).filter(|&y| filled(x, y)).count() as i32;
    let is_hole = |x, y| !filled(x, y) && above(x, y) > 0;
    let top = |x| (0..height).rfind(|&y| filled(x, y)).unwrap_or(-1);
    let rows = placement.pose.cells().map(|cell| cell.y);
    let mut features = Features {
        landing_half_rows: rows.iter().min().unwrap() + rows.iter().max().unwrap(),
        eroded_cells: (placement.lines * placement.cleared_cells) as i32,
        rows_with_holes: (0..height).filter(|&y| (0..width).any(|x| is_hole(x, y))).count() as i32,
        diversity: (-2..=2).filter(|&step| (1..width).any(|x| top(x) - top(x - 1) == step)).count()
            as i32,
        ..Features::default()
    };
    for (x, y) in (0..=width).flat_map(|x| (0..=height).map(move |y| (x, y))) {
        features.row_transitions += i32::from(y < height && filled(x - 1, y) != filled(x, y));
        features.column_transitions += i32::from(filled(x, y - 1) != filled(x, y));
        if is_hole(x, y) {
            features.holes += 1;
            features.hole_depth += above(x, y);
        }
        if y < height && filled(x - 1, y) && filled(x + 1, y) {
            features.wells += (0..=y).rev().take_while(|&y| !filled(x, y)).count() as i32;
        }
    }
    features
}

#[test]
fn each_piece_has_its_known_number_of_placements() {
    let counts = Piece::ALL.map(|piece| placements(&Bitboard::empty(4), piece).len());
    assert_eq!(counts, [17, 34, 34, 9, 17, 34, 17]);
}

#[test]
fn a_piece_that_sticks_out_loses_even_if_it_would_clear_a_line() {
    let board = Bitboard::of(&Field::drawn(&[".#########"; 20]));
    assert!(choose(&board, Piece::J).is_none());
    let placement = choose(&board, Piece::I).unwrap();
    assert_eq!((placement.lines, placement.cleared_cells), (4, 4));
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(32))]

    /// Some moves are the bot's and some are careless, which makes both clears and holes.
    #[test]
    fn the_bitboard_agrees_with_the_game_and_the_definitions(
        moves in prop::collection::vec((0..7_usize, 0..200_usize), 60),
    ) {
        let mut board = Board::new(1);
let mut fast = Bitboard::empty(20);
        for (piece, careless) in moves {
            let all = placements(&fast, Piece::ALL[piece]);
            let Some(chosen) = choose(&fast, Piece::ALL[piece]) else { break };
            let best = all.iter().rev().max_by_key(|one| counted_by_cell(one).weighted(&WEIGHTS));
            prop_assert_eq!(chosen.pose, best.unwrap().pose);

            let placement = all.get(careless).unwrap_or(&chosen);
            prop_assert_eq!(board.field.landing(placement.pose.shifted(0, 20)), placement.pose);
            let mut events = Vec::new();
            board.lock(placement.pose, Spin::None, &mut events);
            let rows = match events.get(1) {
                Some(Event::Cleared { rows, .. }) => rows.iter().map(|row| row.y).collect(),
                _ => Vec::new(),
            };
            let own = placement.pose.cells().iter().filter(|cell| rows.contains(&cell.y)).count();
            prop_assert_eq!((placement.lines, placement.cleared_cells), (rows.len() as u32, own as u32));
            fast = placement.after;
            prop_assert_eq!(fast, Bitboard::of(&board.field));
        }
    }
}

#[test]
fn the_demo_never_passes_through_the_stack_and_goes_on_after_topping_out() {
    let mut demo = Demo::default();
    let mut endings = 0;
    let mut most_lines = 0;
    for piece in Spec::named("uniform").pieces(1).take(3_000) {
        // Only S and Z, which no bot survives for long.
        demo.plan([Piece::S, Piece::Z][piece.index() % 2]);
        assert!((0..=40).all(|step| demo.field().fits(demo.pose_at(step as f32 / 40.0).unwrap())));
        let target = demo.target();
        let last = demo.pose_at(1.0).unwrap();
        let events = demo.commit();
        if target.is_some() {
            assert_eq!((target, &events[0]), (Some(last), &Event::Locked(last)));
        } else {
            assert_eq!(events, [Event::Ended(Ending::LockOut)]);
            assert_eq!(demo, Demo::default());
            endings += 1;
        }
        most_lines = most_lines.max(demo.score().lines);
    }
    assert!(endings > 1 && most_lines > 10, "{endings} endings, {most_lines} lines");
    assert_eq!((demo.commit(), demo.pose_at(0.5)), (Vec::new(), None));
}

#[test]
fn gentler_randomizers_last_longer() {
    let [uniform, bag] = ["uniform", "7-bag"].map(|name| run(name, trial(6, 60, 100_000)));
    assert!(uniform.ci95[0] > 60.0 && uniform.ci95[1] < bag.ci95[0], "{uniform:?} {bag:?}");
    assert_eq!(uniform.capped + bag.capped, 0);
}

#[test]
fn any_number_of_threads_gives_one_result() {
    let [one, three] = [1, 3].map(|threads| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        pool.install(|| run("tgm2", trial(5, 40, 300)))
    });
    assert_eq!(one, three);
}

#[test]
fn capped_games_stop_at_the_limit_and_read_as_at_least() {
    let survival = run("7-bag", trial(20, 3, 333));
    assert_eq!((survival.capped, survival.pieces), (3, 999));
    for text in [survival.mean_text(), survival.median_text(), survival.interval_text()] {
        assert!(text.starts_with("at least "), "{text}");
    }
    let one_long_game = summary(&[(4_000, true), (10, false), (30, false), (20, false)]);
    assert_eq!(
        [one_long_game.mean_text(), one_long_game.median_text()],
        ["at least 1,015", "25.0"]
    );
}

#[test]
fn the_interval_holds_the_true_mean_of_skewed_games_19_times_in_20() {
    let mut seeded = Seeded::new(1);
    for games in [1, 3, 10, 100] {
        let mut game = |_| ((-1e4 * (seeded.word() as f64 / u64::MAX as f64).ln()) as u64, false);
        let intervals =
            (0..2_000).map(|_| summary(&(0..games).map(&mut game).collect::<Vec<_>>()).ci95);
        let hits = intervals.filter(|&[low, high]| (low..high).contains(&1e4)).count();
        assert!((1_860..1_950).contains(&hits), "{hits} of 2,000 with {games} games");
    }
    assert_eq!(summary(&[(0, false); 2]).interval_text(), "0.0 to 0.0");
}

#[test]
fn a_trial_reports_progress_and_can_be_cancelled() {
    let randomizer = Randomizer::from(Spec::named("uniform"));
    let progress = Progress::default();
    trial(4, 5, u64::MAX).run(&randomizer, 1, &progress).unwrap();
    assert!(progress.fraction() >= 1.0);
    progress.cancel();
    assert_eq!(trial(4, 5, 100).run(&randomizer, 1, &progress), Err(Stopped::Cancelled));
}

#[test]
fn a_failing_source_is_an_error_and_a_short_one_caps_the_game() {
    struct Failing;
    impl Source for Failing {
        fn deal(&mut self) -> Result<Option<Deal>, Fault> {
            Err(Fault { line: Some(3), ..Fault::new("oops") })
        }
    }
    let failure = Trial::default().play(&mut Failing, |_| Ok(())).unwrap_err();
    assert_eq!(failure.to_string(), "line 3: oops");
    let outcome = Trial::default().play(&mut Recording::new(&pieces("IIO"), &[]), |_| Ok(()));
    assert!(matches!(outcome, Ok(Outcome { pieces: 3, capped: true, .. })));
}

#[test]
fn settings_out_of_range_are_refused_with_the_range() {
    assert_eq!(
        Trial::new(3, 1, 1).unwrap_err(),
        "the board's height is 3; choose one from 4 to 20"
    );
    assert!(Trial::new(21, 1, 1).is_err());
    assert!(Trial::new(6, 0, 1).unwrap_err().contains("from 1 to 10,000,000"));
    assert!(Trial::new(6, 1, 0).unwrap_err().contains("1 or more"));
}
