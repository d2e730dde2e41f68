mod figures;
mod power;

use super::*;
use crate::chance::{Chance, Seeded};
use crate::piece::{Piece, pieces};
use crate::progress::{Progress, Stopped};
use crate::randomizer::Spec;

fn dealt(spec: &str, seed: u64, skipped: usize, count: usize) -> Vec<Piece> {
    Spec::named(spec).pieces(seed).skip(skipped).take(count).collect()
}

fn judged_from(start: Start, sequence: &Sequence, expected: Option<&str>) -> Verdict {
    let expected = expected.map(|spec| Spec::named(spec).into());
    judge(sequence, expected.as_ref(), start, &Progress::default()).unwrap()
}

fn judged(sequence: &Sequence, expected: Option<&str>) -> Verdict {
    judged_from(Start::Anywhere, sequence, expected)
}

fn verdict(pieces: Vec<Piece>, expected: Option<&str>) -> Verdict {
    judged(&Sequence::of_games([pieces]), expected)
}

fn kinds(verdict: &Verdict) -> Vec<Kind> {
    verdict.findings.iter().map(|finding| finding.kind).collect()
}

fn best(verdict: &Verdict) -> Vec<String> {
    verdict.best.iter().map(ToString::to_string).collect()
}

#[test]
fn every_preset_is_recognised_from_the_middle_of_a_game() {
    for spec in Spec::presets() {
        let verdict = verdict(spec.pieces(5).skip(45).take(3_000).collect(), None);
        assert!(verdict.best.contains(&spec.clone().into()), "{spec}: {}", verdict.sentence);
        assert!(verdict.best.len() <= 3, "{spec}: {}", verdict.sentence);
    }
}

#[test]
fn tgm3_is_told_from_tgm2_in_2000_pieces() {
    for (seed, spec) in (0..10).zip(["tgm2", "tgm3"].into_iter().cycle()) {
        let verdict = verdict(dealt(spec, seed, 0, 2_000), None);
        assert_eq!(best(&verdict), [spec]);
        assert_eq!(verdict.sentence.contains("approximated"), spec == "tgm3");
    }
}

#[test]
fn the_plainest_of_rules_that_differ_in_their_opening_comes_first() {
    let ace = verdict(dealt("tgm-ace", 1, 0, 700), None);
    assert_eq!(best(&ace)[..2], ["7-bag", "tgm-ace"]);
    assert_eq!(ace.sentence, "This looks like 7-bag, and no fault shows.");
    let bits = ace.candidates[0].bits().unwrap();
    assert!((bits - 100.0 * 5040_f64.log2()).abs() < 1.0, "{bits}");
    assert_eq!(best(&verdict(dealt("7+x", 1, 4, 700), None)), ["7+x"]);
}

#[test]
fn a_few_pieces_get_no_guess() {
    for letters in ["I", "IJLOSTZ", "TSZLJIOTS"] {
        let verdict = verdict(pieces(letters), None);
        assert!(verdict.sentence.contains("can't be told apart yet"), "{}", verdict.sentence);
        assert_eq!(verdict.findings, []);
    }
}

#[test]
fn an_impossible_piece_comes_with_its_seams_and_a_reason() {
    let verdict = verdict(pieces("TZIJLOSTZZTSOLJIIJLJ"), Some("7-bag"));
    let impossible = verdict.candidate(&verdict.reference).unwrap().impossible().unwrap();
    assert_eq!((impossible.index, &impossible.seams[..]), (19, &[2, 9, 16][..]));
    assert!(
        impossible
            .reason
            .starts_with("Piece 20 is J, but wherever the bags begin, only O, S, T or Z")
    );
    assert_eq!(verdict.sentence, "7-bag could not have dealt this: piece 20 is impossible.");
}

#[test]
fn seams_are_traced_back_through_an_uneven_opening() {
    let places = verdict(dealt("7+x", 3, 0, 84), Some("7+x")).places;
    let seams: Vec<usize> = (0..50).filter(|&index| places[index] == 0).collect();
    assert_eq!(seams, [0, 10, 19, 27, 35, 42, 49]);
}

#[test]
fn pieces_copied_as_played_are_put_down_to_hold() {
    let mut played = dealt("7-bag", 2, 0, 300);
    let mut chance = Seeded::new(2);
    for place in 1..played.len() {
        if chance.roll(2) == 0 {
            played.swap(place - 1, place);
        }
    }
    let held = verdict(played, None);
    assert!(held.findings[0].text.contains("hold"), "{:?}", held.findings);
    let random = verdict(dealt("uniform", 2, 0, 300), Some("7-bag"));
    assert!(!random.findings[0].text.contains("hold"));
}

#[test]
fn each_example_shows_its_own_fault_and_no_other() {
    use Kind::{Cycle, Frequency, ImpossiblePiece, RepeatedOpening, SlotBias};
    let faults = [
        ImpossiblePiece,
        SlotBias,
        SlotBias,
        SlotBias,
        SlotBias,
        Frequency,
        Cycle,
        RepeatedOpening,
    ];
    let mut faults = faults.into_iter();
    for example in &EXAMPLES {
        let fault = if example.is_honest { None } else { faults.next() };
        for seed in [Example::SEED, 2, 3] {
            let verdict = judged(&example.sequence(seed), None);
            assert_eq!(
                kinds(&verdict),
                Vec::from_iter(fault),
                "{}: {:?}",
                example.title,
                verdict.findings
            );
        }
    }
}

#[test]
#[cfg(feature = "cli")]
fn the_examples_read_back_as_they_were_dealt() {
    use crate::sequence::{Options, read};
    for example in &EXAMPLES {
        let reading = read(example.text(1).as_bytes(), &Options::default()).unwrap();
        assert_eq!(reading.sequence, example.sequence(1));
    }
}

#[test]
fn the_heat_map_shows_the_places_that_a_piece_never_takes() {
    let example = EXAMPLES.iter().find(|example| example.title == "Never stays in place").unwrap();
    let slots = verdict(example.sequence(1).pieces()[3..].to_vec(), Some("7-bag")).slots.unwrap();
    for (place, piece) in Piece::ALL.into_iter().enumerate() {
        assert_eq!(slots.counts[place][piece], 0);
        assert!((slots.expected[place][piece] - 1.0 / 7.0).abs() < 1e-9);
    }
}

#[test]
fn a_faulty_shuffle_of_the_last_bag_is_found_though_its_places_are_even() {
    let mut bag = Piece::ALL;
    let mut chance = Seeded::new(1);
    let bags = (0..200).flat_map(|_| {
        (1..7).rev().for_each(|place| bag.swap(place, chance.roll(place)));
        bag
    });
    let verdict = verdict(bags.collect(), Some("7-bag"));
    assert_eq!(kinds(&verdict), [Kind::PoorFit]);
    assert!(verdict.findings[0].text.contains("exactly 6"));
}

#[test]
fn a_biased_shuffle_is_found_in_games_of_one_bag() {
    let games = (0..1_500).map(|seed| dealt("sort-bag", seed, 0, 7));
    assert!(kinds(&judged(&Sequence::of_games(games), Some("7-bag"))).contains(&Kind::SlotBias));
}

#[test]
fn a_rule_that_can_deal_anything_can_still_be_a_poor_fit() {
    for (source, expected) in [
        ("7-bag", "uniform"),
        ("tgm2", "tgm3"),
        ("uniform", "nes"),
        ("tgm1", "history:size=7,tries=4"),
    ] {
        assert!(
            kinds(&verdict(dealt(source, 1, 0, 1_500), Some(expected))).contains(&Kind::PoorFit),
            "{source}"
        );
    }
    assert_eq!(verdict(dealt("history:size=2,tries=unlimited", 1, 0, 2_000), None).best, []);
}

#[test]
fn tuned_rules_pass_their_own_pieces() {
    for spec in [
        "weighted:I=100,J=0,L=0,O=0,S=0,T=0,Z=0",
        "weighted:S=0",
        "history:size=6,tries=unlimited",
        "bag:copies=4,extra=3,deal=20",
        "bag:deal=3",
    ] {
        assert_eq!(verdict(dealt(spec, 3, 17, 1_000), Some(spec)).findings, [], "{spec}");
    }
}

#[test]
fn a_rule_that_can_only_be_run_is_compared_with_samples() {
    let against = |source| {
        let sequence = Sequence::of_games([dealt(source, 9, 0, 700)]);
        let rule = Spec::named("7-bag").into();
        findings::against_samples(&rule, &sequence, Start::Anywhere, &Progress::default()).unwrap()
    };
    assert_eq!(against("7-bag"), []);
    assert_eq!(against("weighted:I=2").len(), 2);
}

#[test]
fn one_bag_dealt_over_and_over_fits_nothing() {
    let verdict = verdict(pieces(&"IJLOSTZ".repeat(30)), None);
    assert_eq!((kinds(&verdict), best(&verdict)), (vec![Kind::Cycle], vec![]));
}

#[test]
#[cfg(feature = "cli")]
fn a_report_survives_the_trip_to_a_worker() {
    let text = EXAMPLES[4].text(1);
    let options = crate::sequence::Options::default();
    let report = Report::of(text.as_bytes(), &options, None, Start::Opening, &Progress::default());
    let report = report.unwrap().unwrap();
    let back: Report = postcard::from_bytes(&postcard::to_allocvec(&report).unwrap()).unwrap();
    assert_eq!(back.audit.verdict, report.audit.verdict);
    assert_eq!(back.audit.worst_drought, report.audit.worst_drought);
}

#[test]
fn a_cancelled_audit_stops() {
    let progress = Progress::default();
    progress.cancel();
    let verdict = judge(&EXAMPLES[0].sequence(1), None, Start::Anywhere, &progress);
    assert_eq!(verdict, Err(Stopped::Cancelled));
}

#[test]
fn no_pieces_are_no_pass() {
    let games: [&[Piece]; 2] = [&[], &[]];
    let audited = library::audit(&games, &Spec::named("7-bag"), Start::Anywhere);
    assert_eq!(audited, Err(library::NoPieces));
}

/// Fair bags, but in so many of every 100 a T is swapped into `place`.
fn with_t_at(spec: &str, place: usize, of_100: usize, bags: usize, seed: u64) -> Vec<Piece> {
    let length = Spec::named(spec).bag_length().unwrap();
    let mut pieces = dealt(spec, seed, 0, bags * length);
    let mut chance = Seeded::new(seed + 1_000);
    for bag in pieces.chunks_mut(length) {
        let ts: Vec<usize> = (0..length).filter(|&at| bag[at] == Piece::T).collect();
        if chance.roll(100) < of_100 && bag[place] != Piece::T {
            bag.swap(place, ts[chance.roll(ts.len())]);
        }
    }
    pieces
}

#[test]
fn any_place_of_any_bag_is_seen_to_be_fixed_or_favoured() {
    for (spec, places) in [
        ("7-bag", &[0, 1, 2, 3, 4, 5, 6][..]),
        ("tgm-ace", &[6]),
        ("14-bag", &[0, 5, 13]),
        ("bag:copies=4", &[0, 27]),
        ("7+1", &[0, 7]),
    ] {
        for &place in places {
            for (of_100, bags, skipped) in [(100, 25, 0), (100, 25, 3), (30, 200, 5)] {
                let pieces = with_t_at(spec, place, of_100, bags, place as u64).split_off(skipped);
                let verdict = verdict(pieces, Some(spec));
                let bias = verdict.findings.iter().find(|found| found.kind == Kind::SlotBias);
                let is_named = bias.is_some_and(|bias| bias.text.starts_with("T "));
                assert!(is_named, "{spec} {place} {of_100}: {:?}", verdict.findings);
            }
        }
    }
}

#[test]
fn an_extra_that_favours_a_piece_is_no_fault_of_the_shuffle() {
    let mut pieces = dealt("7+1", 1, 0, 2_400);
    for bag in pieces.chunks_mut(8).step_by(3) {
        let twins: Vec<usize> = (0..8)
            .filter(|&at| bag.iter().filter(|&&piece| piece == bag[at]).count() == 2)
            .collect();
        bag[twins[bag[0].index() % 2]] = Piece::I;
    }
    let verdict = verdict(pieces, Some("7+1"));
    assert_eq!(kinds(&verdict), [Kind::Frequency]);
    assert!(verdict.findings[0].text.starts_with("I makes up"));
}

#[test]
fn a_fixed_last_place_is_told_as_it_is() {
    let verdict = verdict(with_t_at("7-bag", 6, 100, 35, 1), None);
    assert_eq!(verdict.sentence, "This looks like 7-bag, with a biased shuffle.");
    assert_eq!(
        verdict.findings[0].text,
        "T closes 35 of the 35 bags (100%); 7-bag gives 14%. If the bags begin one piece earlier, it \
         opens them."
    );
}

#[test]
fn a_short_first_bag_shows_only_from_the_start() {
    for (spec, missing, games) in [("7-bag", 1, 12), ("7-bag", 3, 40), ("14-bag", 2, 5)] {
        let sequence = Sequence::of_games((0..games).map(|seed| dealt(spec, seed, missing, 100)));
        assert_eq!(judged(&sequence, Some(spec)).findings, []);
        for expected in [Some(spec), None] {
            let verdict = judged_from(Start::Opening, &sequence, expected);
            assert_eq!(verdict.reference.to_string(), spec);
            assert_eq!(kinds(&verdict), [Kind::ImpossiblePiece]);
            let text = &verdict.findings[0].text;
            let short = format!("of the {games} games is most likely {missing} piece");
            assert!(text.contains(&short) && !text.contains("hold"), "{text}");
        }
    }
}

#[test]
fn an_opening_rule_that_is_broken_or_added_shows_from_the_start() {
    let opened = |source, skipped, games, expected| {
        let games = (0..games).map(|seed| dealt(source, seed, skipped, 30));
        judged_from(Start::Opening, &Sequence::of_games(games), Some(expected))
    };
    for (rule, skipped) in [("tgm-ace", 7), ("tgm1", 9), ("tgm2", 9), ("tgm3", 9)] {
        assert_eq!(opened(rule, 0, 20, rule).findings, [], "{rule}");
        let text = &opened(rule, skipped, 20, rule).findings[0].text;
        assert!(text.contains("only I, J, L or T can open a game"), "{text}");
        assert!(text.contains("of the 20 games is O, S or Z"), "{text}");
    }
    assert_eq!(kinds(&opened("7-bag", 0, 20, "7+x")), [Kind::ImpossiblePiece]);
    assert_ne!(opened("tgm-ace", 0, 40, "7-bag").findings, []);
}

#[test]
fn a_bag_of_any_size_is_named() {
    for spec in [
        "bag:copies=3",
        "bag:copies=4",
        "bag:copies=8",
        "bag:extra=3",
        "bag:extra=7",
        "bag:copies=2,extra=1",
        "bag:copies=5,extra=4",
        "bag:deal=6",
        "bag:copies=2,deal=13",
    ] {
        let verdict = verdict(dealt(spec, 2, 5, 2_000), None);
        assert_eq!((best(&verdict), kinds(&verdict)), (vec![spec.to_owned()], vec![]));
    }
}

#[test]
fn a_bag_that_is_not_there_is_only_a_poor_fit() {
    let verdict = verdict(dealt("7-bag", 1, 0, 3_000), Some("bag:copies=9,extra=7,deal=69"));
    assert_eq!((kinds(&verdict), verdict.slots), (vec![Kind::PoorFit], None));
}

#[test]
fn one_long_stall_is_found_among_sound_pieces() {
    let mut stuck = dealt("uniform", 4, 0, 5_000);
    stuck[2_000..2_015].copy_from_slice(&pieces("ISSSSSSSSSSSSSI"));
    let text = &verdict(stuck, Some("uniform")).findings[0].text;
    assert!(text.starts_with("S comes 13 times in a row from piece 2,002"), "{text}");

    let mut starved = dealt("uniform", 4, 0, 20_000);
    starved[100..302].copy_from_slice(&dealt("weighted:I=0", 5, 0, 202));
    (starved[100], starved[301]) = (Piece::I, Piece::I);
    let text = &verdict(starved, Some("uniform")).findings[0].text;
    assert!(text.starts_with("I stays away for 200 pieces from piece 102"), "{text}");
}
