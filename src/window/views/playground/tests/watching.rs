use egui::{Key, vec2};

use crate::piece::{Piece, letters};
use crate::randomizer::{Before, Game, PRESETS, Randomizer, Spec};
use crate::script::Script;
use crate::text::percent;
use crate::window::shell::app::Opening;
use crate::window::tests::driver::{Driver, SEED};

fn dealt(driver: &Driver) -> u64 {
    driver.app().playground.playback.stream().dealt()
}

fn paused_at_the_start(name: &str) -> Driver {
    let mut driver = Driver::on(name);
    driver.click("Pause");
    driver.click("Reset");
    driver
}

fn queue_of(name: &str, seed: u64, skipped: usize) -> String {
    let pieces: Vec<Piece> = Spec::named(name).pieces(seed).skip(skipped).take(8).collect();
    format!("{} in play, then {}", pieces[0], letters(&pieces[1..]))
}

#[test]
fn the_first_launch_is_already_dealing() {
    let mut driver = Driver::on("7-bag");
    assert!(driver.shows(&queue_of("7-bag", SEED, 0)));
    driver.frames(90);
    assert!(dealt(&driver) >= 10);
}

#[test]
fn a_step_lights_one_line_and_back_undoes_the_deal() {
    let mut driver = paused_at_the_start("7-bag");
    for sentence in ["A new bag: one of each piece.", "Of places 1 to 7", "the last place"] {
        driver.click("Step");
        assert!(driver.shows(sentence) && driver.shows("0 dealt"), "{sentence}");
    }
    driver.press(Key::ArrowRight);
    assert!(driver.shows("6 pieces left.") && driver.shows("1 dealt"));
    driver.click("Back");
    assert!(driver.shows("0 dealt") && driver.shows("Odds: I 14.3%, J 14.3%"));
}

#[test]
fn every_preset_can_be_picked_and_stepped_through_at_the_smallest_size() {
    let mut driver = paused_at_the_start("7-bag");
    driver.harness.set_size(vec2(1130.0, 700.0));
    for preset in PRESETS.iter() {
        driver.click(preset.title);
        assert!(driver.shows(preset.summary) && dealt(&driver) == 0, "{}", preset.name);
        for _ in 0..200 {
            if dealt(&driver) == 4 {
                break;
            }
            driver.press(Key::ArrowRight);
        }
        let pieces: Vec<Piece> = Spec::of(preset).pieces(SEED).take(4).collect();
        assert!(
            driver.shows(&format!("in play, then {}", letters(&pieces[1..]))),
            "{}",
            preset.name
        );
    }
}

#[test]
fn jumps_fill_the_charts_and_back_takes_from_them() {
    let mut driver = paused_at_the_start("7-bag");
    assert!(driver.shows("Histogram of droughts: none has ended yet"));
    for jump in ["+100", "+10,000", "+1 million"] {
        driver.click(jump);
    }
    driver.until_shown("1,010,100 dealt");
    assert!(driver.shows("1,010,086 seen, most often of length 6; mean 6.00, longest 12"));
    assert!(driver.shows(&queue_of("7-bag", SEED, 1_010_092)));
    driver.click("Back");
    assert!(driver.shows("1,010,085 seen"));
    driver.click("Floods: S/Z");
    driver.click("Droughts: T");
    assert!(driver.shows("Histogram of T droughts") && driver.shows("Longest seen: 4"));
}

#[test]
fn sliders_retune_the_rule_and_never_make_an_invalid_one() {
    let mut driver = Driver::on("tgm2");
    let name = |driver: &Driver| driver.app().playground.setup().randomizer.to_string();
    driver.slide("Tries", 33.0);
    assert_eq!(name(&driver), "history:size=4,tries=unlimited");
    driver.slide("History length", 8.0);
    assert_eq!(name(&driver), "history:size=8,tries=32");
    driver.click("7-bag");
    driver.slide("Copies of each", 2.0);
    assert_eq!(name(&driver), "14-bag");
    driver.slide("Random extras", 7.0);
    driver.slide("Dealt from each bag", 20.0);
    driver.slide("Copies of each", 1.0);
    assert_eq!(name(&driver), "bag:extra=7");
}

#[test]
fn a_typed_seed_deals_its_pieces_and_a_bad_one_changes_nothing() {
    let mut driver = paused_at_the_start("nes");
    driver.enter("Seed", "18446744073709551615");
    driver.click("+100");
    driver.until_shown(&queue_of("nes", u64::MAX, 92));
    driver.enter("Seed", "twelve");
    assert!(driver.shows("twelve is not a seed") && driver.shows("100 dealt"));
}

#[test]
fn the_longest_possible_plays_its_witness() {
    let mut driver = Driver::on("7-bag");
    driver.until_shown("Longest possible drought: 12");
    driver.click("Longest possible drought: 12");
    driver.until_shown("That was the last piece");
    assert!(driver.shows("Longest seen: 12") && driver.shows("14 dealt"));
    driver.click("Back to the dice");
    assert!(driver.app().playground.playback.is_running());
}

#[test]
fn a_paused_window_asks_for_no_more_frames() {
    let mut driver = Driver::on("tgm2");
    driver.press(Key::Space);
    driver.settle();
    driver.frames(30);
    assert!(!driver.harness.ctx.has_requested_repaint());
}

#[test]
fn a_real_games_seed_deals_that_games_pieces() {
    let opening =
        Opening { randomizer: None, seed: Some("1A2B3C".into()), game: Some(Game::TetrisGym) };
    let mut driver = Driver::opening(&opening, None);
    assert!(driver.shows("L in play, then TZOISZJ") && driver.shows("TetrisGYM's own generator"));
    driver.click("TGM1");
    driver.click("Real game");
    driver.enter("Seed", "1");
    driver.until_shown("L in play, then SIOZJLI");
}

#[test]
fn a_script_shows_its_notes_and_then_why_it_stopped() {
    let text = "let n = 0;\nfunction deal() {\n  if (++n > 2) throw new Error('spent');\n  note('hello');\n  return 'T';\n}";
    let randomizer = Some(Randomizer::from(Script::new("short.js", text)));
    let mut driver = Driver::opening(&Opening { randomizer, ..Opening::default() }, None);
    driver.until_shown("The script stopped: line 3");
    driver.click("Back");
    driver.click("Step");
    driver.click("Step");
    assert!(driver.shows("hello"));
}

#[test]
fn slow_odds_are_those_of_the_deal_on_show_or_none() {
    let mut driver = paused_at_the_start("tgm3");
    driver.settle();
    driver.host.delay.set(|_| 10);
    driver.click("+100");
    assert!(driver.shows("Odds: not worked out"));
    driver.settle();
    let (_, deal) = driver.app().playground.playback.coming().unwrap();
    let Before::Rule(machine) = &deal.before else { panic!("a built-in rule") };
    let each: Vec<_> = machine
        .odds()
        .iter()
        .map(|(piece, &odds)| format!("{piece} {}", percent(odds, 1)))
        .collect();
    assert!(driver.shows(&format!("Odds: {}", each.join(", "))));
}

#[test]
fn tgm3_at_speed_starts_no_work() {
    let mut driver = Driver::on("tgm3");
    driver.slide("Speed", 8.0);
    driver.settle();
    let started = driver.host.started.get();
    driver.frames(30);
    assert!(dealt(&driver) > 1_000 && driver.host.started.get() == started);
}

#[test]
fn sliders_that_come_back_give_the_preset_again() {
    let mut driver = Driver::on("tgm2");
    driver.slide("History length", 5.0);
    driver.slide("History length", 4.0);
    assert_eq!(driver.app().playground.setup().randomizer.to_string(), "tgm2");
}
