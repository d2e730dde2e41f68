//! The code that is given for a rule, taken back in as pasted code.

use super::*;
use crate::piece::Piece;
use crate::review::Review;
use crate::script::Script;

fn script_of(spec: &Spec) -> Script {
    Script::new("rule.js", spec.javascript())
}

fn numbers(analysis: &Analysis) -> Vec<f64> {
    let shares = Piece::ALL.map(|piece| analysis.share(piece));
    let lengths = [analysis.droughts(), analysis.floods(), analysis.sz_runs()];
    let chances = lengths.map(|it| (0..24).map(|length| it.chance_of(length)));
    shares.into_iter().chain([analysis.repeat()]).chain(chances.into_iter().flatten()).collect()
}

/// The code is sampled without first being listed, unless `is_exact`.
fn assert_has_the_figures(name: &str, is_exact: bool) {
    let progress = Progress::default();
    let spec: Spec = name.parse().unwrap();
    let text = spec.javascript();
    assert!(text.lines().count() <= 64 && !text.contains("import"), "{name}");
    let script = script_of(&spec);
    let taken =
        crate::script::account(&script, &progress).taken.unwrap_or_else(|| panic!("{name}"));
    assert_eq!((&taken.entry[..], &taken.notes[..]), ("Randomizer.next", &[][..]), "{name}");

    let code = Randomizer::from(script);
    let figures = if is_exact {
        analyze_any(&code, &progress).unwrap()
    } else {
        sampled::analyze(&code, &sample(&code, 20_000, u64::MAX, &progress).unwrap(), None)
    };
    assert_eq!(figures.is_exact(), is_exact, "{name}");
    let rule = analyze(&spec);
    let pairs = numbers(&figures).into_iter().zip(numbers(&rule));
    for (place, (yours, its)) in pairs.enumerate() {
        // Five standard errors among the 4,000 or so S/Z runs, which are the fewest things counted.
        let error = 5.0 * (its * (1.0 - its) / 4e3).max(0.0).sqrt() + 5e-4;
        let room = if is_exact { 1e-9 } else { error };
        assert!((yours - its).abs() < room, "{name}, figure {place}: {yours} and {its}");
        assert!(its > 0.0 || yours == 0.0 || !rule.is_exact(), "{name} breaks a limit");
    }
}

const SAMPLED_PRESETS: [&str; 5] = ["tgm1", "tgm2", "tgm3", "7+x", "63-bag"];

#[test]
fn the_code_of_every_preset_has_its_figures() {
    for name in Spec::presets().map(|it| it.to_string()) {
        assert_has_the_figures(&name, !SAMPLED_PRESETS.contains(&name.as_str()));
    }
}

#[test]
fn the_code_of_a_setting_has_its_figures() {
    for name in [
        "weighted:I=3,S=0",
        "history:size=2,tries=unlimited",
        "history:size=1,tries=3",
        "bag:extra=1,deal=5",
    ] {
        assert_has_the_figures(name, true);
    }
    for name in ["history:size=5,tries=9", "bag:copies=4,extra=3,deal=20"] {
        assert_has_the_figures(name, false);
    }
}

#[test]
fn the_code_of_limits_has_their_figures() {
    for limits in
        ["7", "9,first=IJLT", "12,gap=4", "10,flood=1,sz=2", "12,flood=2,sz=4", "15,sz=3", "20"]
    {
        assert_has_the_figures(&format!("limits:drought={limits}"), false);
    }
}

#[test]
fn working_out_wide_limits_leaves_steps_for_a_whole_game() {
    let script = script_of(&"limits:drought=20".parse().unwrap());
    assert!(Review::of(&script, None, &|| Ok(()), &Progress::default()).unwrap().pieces() > 1_000);
}

#[test]
fn code_is_judged_against_the_rule_that_it_came_from_until_it_is_changed() {
    let spec: Spec = "weighted:I=3,S=0".parse().unwrap();
    let review = |script| Review::of(&script, None, &|| Ok(()), &Progress::default()).unwrap();
    let kept = review(script_of(&spec));
    assert!(kept.is_proven && kept.verdict.reference == spec.clone().into());
    let heading = spec.javascript().lines().next().unwrap().to_owned();
    let changed = review(Script::new("", heading + "\nconst next = () => PIECES[roll(7)];"));
    assert!(changed.is_proven && changed.verdict.reference.to_string() == "uniform");
}
