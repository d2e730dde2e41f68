use std::time::Duration;

use proptest::prelude::*;

use super::conveyor::Conveyor;
use super::file_prompt::{FilePrompt, Purpose};
use super::playground::{Action, Playground};
use super::setup::Setup;
use super::speed::Speed;
use crate::analysis::analyze;
use crate::chance::Tries;
use crate::piece::Piece;
use crate::randomizer::{Before, Family, Spec};
use crate::stats::{Measure, Tally};

fn conveyor(name: &str) -> Conveyor {
    Conveyor::new(Setup::new(Spec::named(name), 11), 7)
}

fn land(conveyor: &mut Conveyor) {
    while conveyor.stream().is_jumping() {
        std::thread::yield_now();
        conveyor.update(0.0);
    }
}

/// The queue and the charts are those of the seed's own sequence, however they were reached.
fn assert_true_to_its_seed(conveyor: &Conveyor) {
    let (setup, stream, queue) = (conveyor.setup(), conveyor.stream(), conveyor.queue());
    let all: Vec<Piece> =
        setup.randomizer.spec().unwrap().pieces(setup.seed).take(stream.dealt() as usize).collect();
    assert_eq!(*stream.tally(), Tally::of(&all));
    assert_eq!(stream.tape().pieces(queue.clone()), all[queue.start as usize..queue.end as usize]);
    assert!(queue.end - queue.start <= 1 + u64::from(conveyor.previews()));
    let played = &all[..all.len().min(queue.start as usize + 1)];
    for piece in Piece::ALL {
        let wait = played.iter().rev().take_while(|&&other| other != piece).count();
        assert_eq!(conveyor.current_drought(piece), wait as u64);
    }
}

#[test]
fn at_rest_the_odds_on_show_are_those_of_the_deal_on_show() {
    let mut conveyor = conveyor("tgm3");
    conveyor.set_running(false);
    conveyor.jump(100);
    while conveyor.is_moving() {
        std::thread::yield_now();
        conveyor.update(0.01);
    }
    let stage = conveyor.stage().unwrap();
    let Before::Rule(machine) = &stage.deal.before else { panic!("a built-in rule") };
    assert_eq!((stage.number, stage.odds()), (99, Some(machine.odds())));
}

#[test]
fn back_undoes_a_thousand_deals_even_after_a_million() {
    let mut conveyor = conveyor("tgm2");
    conveyor.jump(1_000_000);
    land(&mut conveyor);
    assert_eq!(conveyor.stream().dealt(), 1_000_000);
    (0..1_000).for_each(|_| conveyor.back());
    assert_eq!(conveyor.stream().dealt(), 999_000);
    assert_true_to_its_seed(&conveyor);
}

#[test]
fn jumps_add_up_while_one_is_under_way() {
    let mut conveyor = conveyor("7-bag");
    for count in [1_000_000, 100, 10_000] {
        conveyor.jump(count);
    }
    land(&mut conveyor);
    assert_eq!(conveyor.stream().dealt(), 1_010_100);
}

#[test]
fn flat_out_stops_with_its_past_in_reach_and_then_needs_no_frames() {
    let mut conveyor = conveyor("nes");
    conveyor.set_speed(Speed::FlatOut);
    conveyor.set_running(true);
    while conveyor.stream().dealt() == 0 {
        conveyor.update(0.01);
    }
    conveyor.set_running(false);
    land(&mut conveyor);
    assert!(!conveyor.is_moving());
    assert!(conveyor.stream().dealt() - conveyor.stream().earliest() >= 1_000);
    assert_true_to_its_seed(&conveyor);
}

#[test]
fn a_speed_deals_what_it_says_at_any_frame_rate() {
    for (rate, frames) in [(1, 600), (4, 130), (4, 1440), (30, 100), (1_000, 600)] {
        let mut conveyor = conveyor("tgm1");
        conveyor.set_speed(Speed::Pieces(rate));
        conveyor.set_running(true);
        (0..frames).for_each(|_| conveyor.update(10.0 / frames as f32));
        assert!(
            conveyor.stream().dealt().abs_diff(10 * u64::from(rate)) <= 1,
            "{rate} at {frames}"
        );
    }
}

#[test]
fn a_shorter_queue_hides_pieces_without_undealing_them() {
    let mut conveyor = conveyor("uniform");
    conveyor.jump(20);
    let upcoming = conveyor.upcoming();
    conveyor.set_previews(2);
    assert_eq!((conveyor.stream().dealt(), conveyor.upcoming()), (20, upcoming[..2].to_vec()));
    assert_eq!(conveyor.stage().unwrap().number, conveyor.queue().end - 1);
    conveyor.set_previews(7);
    assert_eq!(conveyor.upcoming(), upcoming);
}

#[test]
fn a_game_gets_the_previewed_pieces_and_cannot_be_rewound() {
    let mut conveyor = conveyor("7-bag");
    conveyor.jump(30);
    conveyor.begin_game(conveyor.setup().clone());
    assert_eq!(conveyor.take(), Spec::named("7-bag").pieces(11).next());
    for _ in 0..100 {
        let previewed = conveyor.upcoming()[0];
        conveyor.back();
        conveyor.jump(100);
        assert_eq!(conveyor.take(), Some(previewed));
    }
    assert_eq!(conveyor.stream().dealt(), 108);
}

#[test]
fn sliders_that_come_back_give_the_preset_again() {
    let mut playground = Playground::new(Setup::new(Spec::named("tgm2"), 1), true, 7);
    let mut tuned = |size| {
        playground.apply(Action::Tune(Family::History { size, tries: Tries::UpTo(6) }));
        playground.setup().randomizer.to_string()
    };
    assert_eq!([tuned(5), tuned(4)], ["history:size=5,tries=6", "tgm2"]);
}

#[test]
fn a_worst_case_plays_through_to_its_limit_with_seams() {
    let spec = Spec::named("7-bag");
    let mut playground = Playground::new(Setup::new(spec.clone(), 1), true, 7);
    let (measure, limit) = (Measure::Drought(None), analyze(&spec).droughts().limit().clone());
    playground.apply(Action::ShowWorstCase(spec.into(), measure, limit));
    (0..200).for_each(|_| playground.update(Duration::from_millis(100), 0.1));
    let stream = playground.conveyor.stream();
    assert_eq!((stream.dealt(), stream.tally().longest(measure)), (14, Some(12)));
    assert_eq!(stream.tape().get(7).unwrap().place, Some(0));
    assert!(!playground.is_moving());
}

#[test]
fn an_export_asks_before_replacing_and_names_what_went_wrong() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("figures.csv");
    std::fs::write(&path, "old").unwrap();
    let mut export =
        FilePrompt::new(Purpose::Export { name: "figures.csv".into(), contents: b"new".to_vec() });
    export.path = folder.path().join("missing/figures.csv").display().to_string();
    assert!(export.confirm().is_none() && export.problem.as_ref().unwrap().contains("not found"));
    export.path = format!("\"{}\"", path.display());
    assert!(export.confirm().is_none() && std::fs::read(&path).unwrap() == b"old");
    assert!(export.confirm().is_some() && std::fs::read(&path).unwrap() == b"new");
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(60))]

    #[test]
    fn no_use_of_the_controls_changes_the_sequence(
        name in prop::sample::select(vec!["7+1", "tgm2", "weighted:I=0"]),
        moves in prop::collection::vec((0..8_u8, 0..15_u8), 0..40),
    ) {
        let mut conveyor = conveyor(name);
        for (control, value) in moves {
            match control {
                0 => (0..value).for_each(|_| conveyor.step()),
                1 => (0..value).for_each(|_| conveyor.back()),
                2 => conveyor.jump([3, 100, 10_000][usize::from(value % 3)]),
                3 => conveyor.set_previews(value),
                4 => conveyor.set_speed(Speed::NOTCHES[usize::from(value % 9)]),
                5 => conveyor.set_running(value > 3),
                _ => (0..value).for_each(|_| conveyor.update(0.1)),
            }
            land(&mut conveyor);
            assert_true_to_its_seed(&conveyor);
        }
    }
}
