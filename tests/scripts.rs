//! A `.js` path as a SPEC on the command line.
#![cfg(all(feature = "cli", feature = "scripts"))]

use std::process::{Command, Output};

use assert_cmd::cargo::cargo_bin;
use serde_json::Value;

const REROLL: &str = include_str!("../assets/scripts/reroll.js");
const GENERATOR: &str = include_str!("../assets/scripts/generator.js");

/// Runs `line` in a folder where `rule.js` holds `script`.
fn run(script: &str, line: &str) -> Output {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("rule.js"), script).unwrap();
    let mut command = Command::new(cargo_bin!("nextpiece"));
    command.current_dir(&folder).args(line.split_whitespace()).output().unwrap()
}

fn printed(script: &str, line: &str) -> String {
    let output = run(script, line);
    assert!(output.status.success(), "{line}: {}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

fn json_of(script: &str, line: &str) -> Value {
    serde_json::from_str::<Value>(&printed(script, line)).unwrap()[0].take()
}

#[test]
fn deal_prints_only_the_pieces() {
    let noisy = "console.log('hello'); function deal() { note('I'); return 'T'; }";
    assert_eq!(printed(noisy, "deal rule.js --seed 1 --count 3"), "TTT\n");
}

#[test]
fn analyze_is_exact_or_says_why_not() {
    let exact = json_of(REROLL, "analyze rule.js --json");
    assert_eq!([&exact["randomizer"], &exact["method"]], ["rule.js", "exact"]);
    assert!((exact["repeat"].as_f64().unwrap() - 1.0 / 49.0).abs() < 1e-9);

    let sampled = json_of(GENERATOR, "analyze rule.js --json");
    assert_eq!(sampled["method"], "sampled");
    assert!(sampled["reason"].as_str().unwrap().contains("generator"));
    assert!(sampled["pieces"].as_u64() > Some(0) && sampled["drought"].get("max").is_none());
}

#[test]
fn simulate_and_survive_are_the_same_on_any_threads() {
    for line in ["simulate rule.js --count 300k", "survive rule.js --games 4 --max-pieces 200"] {
        let on = |threads| printed(REROLL, &format!("{line} --seed 3 --json --threads {threads}"));
        assert_eq!(on(1), on(3), "{line}");
    }
}

#[test]
fn audit_holds_pieces_to_a_script() {
    let folder = tempfile::tempdir().unwrap();
    let script = folder.path().join("bag.js");
    std::fs::write(&script, include_str!("../assets/scripts/7-bag.js")).unwrap();
    for (pieces, status) in [("TSILZJOZOISLTJ", 0), ("TSILZJOZZZSLTJ", 1)] {
        let mut audit = assert_cmd::Command::new(cargo_bin!("nextpiece"));
        audit
            .args(["audit", "-", "--expect"])
            .arg(&script)
            .write_stdin(pieces)
            .assert()
            .code(status);
    }
}

#[test]
fn a_fault_has_status_2_and_its_line_in_every_command() {
    let broken = "function deal(state) {\n  return state.bag.pop();\n}";
    for command in ["deal", "simulate", "analyze", "survive"] {
        let output = run(broken, &format!("{command} rule.js"));
        let message = String::from_utf8(output.stderr).unwrap();
        assert_eq!(output.status.code(), Some(2), "{command}");
        assert!(message.contains("line 2: TypeError"), "{command}: {message}");
    }
}

#[test]
fn a_loop_of_steps_too_long_to_interrupt_is_walked_away_from() {
    let endless = "function deal() { const big = new Float64Array(4e6); for (;;) big.reverse(); }";
    let output = run(endless, "deal rule.js");
    assert_eq!(output.status.code(), Some(2));
    assert!(String::from_utf8(output.stderr).unwrap().contains("never ends"));
}

#[test]
fn an_endless_loop_and_a_missing_file_have_status_2() {
    for (line, words) in [("analyze rule.js", "never ends"), ("deal other.js", "there is no file")]
    {
        let output = run("function deal() { while (true); }", line);
        assert_eq!(output.status.code(), Some(2));
        assert!(String::from_utf8(output.stderr).unwrap().contains(words), "{line}");
    }
}

fn run_case(line: &str) -> Output {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/data/scripts");
    let mut command = Command::new(cargo_bin!("nextpiece"));
    command.current_dir(folder).args(line.split_whitespace()).output().unwrap()
}

fn analysis_of(case: &str) -> Value {
    let output = run_case(&format!("analyze {case} --json"));
    assert!(output.status.success(), "{case}: {}", String::from_utf8_lossy(&output.stderr));
    serde_json::from_slice::<Value>(&output.stdout).unwrap()[0].take()
}

#[test]
fn pasted_code_is_proven_to_be_the_rule_that_it_was_meant_as() {
    for (case, rule) in [
        ("field-named-piece.js", "reroll"),
        ("whole-bag.ts", "7-bag"),
        ("class-and-enum.ts", "7-bag"),
        ("object-and-helper.js", "7-bag"),
        ("closure.js", "7-bag"),
        ("lone-method.js", "uniform"),
        ("top-level-variable.js", "reroll"),
        ("two-candidates.js#shapeFromBag", "7-bag"),
    ] {
        let analysis = analysis_of(case);
        assert_eq!(analysis["method"], "exact", "{case}: {}", analysis["reason"]);
        assert_eq!(analysis["deals_like"], serde_json::json!([rule]), "{case}");
        assert!(analysis["proven"] == true && analysis["findings"][0].is_null(), "{case}");
    }
}

#[test]
fn a_known_slip_is_found_with_its_line_and_its_mend() {
    for (case, kind, words) in [
        ("rounded.js", "frequency", "Line 2 rounds"),
        ("swap-with-any.js", "slot-bias", "Line 7 swaps each place with any"),
        ("coin-flip-sort.js", "slot-bias", "depends on the engine's sort"),
    ] {
        let analysis = analysis_of(case);
        let findings = analysis["findings"].as_array().unwrap();
        let is_it = |it: &Value| it["kind"] == kind && it["text"].as_str().unwrap().contains(words);
        assert!(findings.iter().any(is_it), "{case}: {findings:?}");
        if case == "rounded.js" {
            assert!((analysis["frequency"]["Z"].as_f64().unwrap() - 1.0 / 12.0).abs() < 1e-12);
        }
    }
}

#[test]
fn audit_of_a_source_file_can_guard_a_game() {
    for (case, status, words) in [
        ("class-and-enum.ts", 0, "exactly a 7-bag"),
        ("coin-flip-sort.js", 1, "Fisher–Yates"),
        ("lone-method.js", 1, "impossible"),
        ("two-candidates.js", 2, "anyShape and shapeFromBag"),
        ("uses-the-page.js", 2, "line 1: there is no document"),
    ] {
        let output = run_case(&format!("audit {case} --expect 7-bag"));
        let said = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
        assert!(output.status.code() == Some(status) && said.contains(words), "{case}: {said}");
    }
}

#[test]
fn a_pick_alone_vouches_for_no_game() {
    let text = "function spawn(a, b) { a.now = 'IJLOSTZ'[Math.random() * 7 | 0]; }";
    let analysis = json_of(text, "analyze rule.js --json");
    assert_eq!(analysis["proven"], false);
    assert!(
        analysis["verdict"].as_str().unwrap().starts_with("Its pick, run alone, deals exactly")
    );
    let refusal = run(text, "audit rule.js --expect uniform");
    assert_eq!(refusal.status.code(), Some(2));
    assert!(String::from_utf8(refusal.stderr).unwrap().contains("choose #pickOnLine1"));
    printed(text, "audit rule.js#pickOnLine1 --expect uniform");
    let sampled = run(text, "simulate rule.js --count 100 --seed 1");
    assert!(String::from_utf8(sampled.stderr).unwrap().contains("Only the pick on line 1"));
}

#[test]
fn an_entry_whose_caller_rolls_again_vouches_for_no_game() {
    let text = "const any = () => 'IJLOSTZ'[Math.random() * 7 | 0];
        function spawn(a, b) { a.now = any(); if (a.now === b.last) a.now = any(); }";
    assert!(printed(text, "audit rule.js").starts_with("`any`, run alone, deals exactly"));
    assert_eq!(run(text, "audit rule.js --expect uniform").status.code(), Some(2));
    assert!(printed(text, "audit rule.js#any --expect uniform").contains("`any` on line 2"));
}

#[test]
fn a_die_that_lacks_a_piece_is_judged_against_a_fair_one() {
    let audit = printed("const next = () => 'IJLOSTZ'[Math.random() * 6 | 0];", "audit rule.js");
    assert!(audit.starts_with("This is not a sound Uniform: it shows skewed shares."), "{audit}");
}

#[test]
fn a_bias_too_small_for_any_sample_fails_an_audit() {
    let text = "const next = () => Math.random() < 1e-7 ? 'I' : PIECES[Math.random() * 7 | 0];";
    assert_eq!(run(text, "audit rule.js --expect uniform").status.code(), Some(1));
    assert!(printed(text, "audit rule.js").contains("but not the same"));
}

#[test]
fn a_fault_late_in_a_game_fails_an_audit() {
    let late = "let bag = [], dealt = 0;
        function next() {
          if (++dealt > 5000) return 'S';
          if (!bag.length) bag = shuffle([...PIECES]);
          return bag.pop();
        }";
    assert_eq!(run(late, "audit rule.js --expect 7-bag").status.code(), Some(1));
}

#[test]
fn a_roll_that_only_places_the_piece_is_not_blamed() {
    let script = "function random(low, high) { return low + Math.random() * (high - low); }
        let bag = [];
        function next() {
          if (!bag.length) bag = [...'IJLOSTZ'];
          const [kind] = bag.splice(random(0, bag.length - 1), 1);
          return { kind, x: Math.round(random(0, 8)) };
        }";
    let said = printed(script, "audit rule.js");
    assert!(said.contains("Line 5 rolls over one value too few") && !said.contains("Line 6"));
}

#[test]
fn pieces_that_the_set_up_takes_are_no_fault() {
    let draw = "{ if (!bag.length) bag.push(...shuffle([...PIECES])); return bag.pop(); }";
    for (code, taken) in [
        (
            format!("class A {{ constructor() {{ this.now = this.draw(); }} draw() {draw} }}"),
            "1 piece",
        ),
        (format!("class A {{ now = [this.draw(), this.draw()]; draw() {draw} }}"), "2 pieces"),
        (
            format!(
                "function draw() {draw} let now = draw(), soon = draw();
                function spawn() {{ now = soon; soon = draw(); return now; }}"
            ),
            "1 piece",
        ),
    ] {
        let said = printed(&format!("const bag = []; {code}"), "audit rule.js --expect 7-bag");
        assert!(
            said.contains("exactly a 7-bag") && said.contains(&format!("after {taken}")),
            "{said}"
        );
    }
    // Here nothing takes the other six pieces of the first bag.
    let stray = format!("const bag = [PIECES[roll(7)]]; function draw() {draw}");
    let page = format!(
        "const bag = [PIECES[roll(7)]]; class A {{ constructor() {{ document.title = 1; }} draw() {draw} }}"
    );
    for code in [stray, page] {
        assert_eq!(run(&code, "audit rule.js --expect 7-bag").status.code(), Some(1), "{code}");
    }
}

#[test]
fn a_proof_says_when_it_rests_on_a_guess() {
    let said = printed("const mix = (all) => shuffle([...all]);", "audit rule.js");
    assert!(said.lines().next().unwrap().contains("if the game runs it"), "{said}");
}

#[test]
fn a_slip_is_named_in_a_bag_that_is_shuffled_in_place() {
    let code = "const bag = [...PIECES]; let at = 7;
        function next() { if (at === 7) { bag.sort(() => Math.random() - 0.5); at = 0; } return bag[at++]; }";
    assert!(printed(code, "audit rule.js").contains("Line 2 sorts by coin flips"));
}

#[test]
fn a_history_that_starts_with_pieces_in_it_is_not_faulted() {
    for (start, tries, spec, words) in [
        ("['I']", "undefined", "history:size=1,tries=unlimited", "dealt I."),
        ("['Z', 'S']", "undefined", "history:size=2,tries=unlimited", "dealt Z and S."),
        ("['O', 'O', 'O']", "9", "history:size=3,tries=9", "dealt O."),
    ] {
        let script = format!(
            "const seen = {start};
            function next() {{ const p = rollAvoiding(seen, {tries}); seen.shift(); seen.push(p); return p; }}"
        );
        let review = json_of(&script, "analyze rule.js --json");
        assert!(review["verdict"].as_str().unwrap().ends_with(words), "{review}");
        assert!(review["proven"] == false && review["deals_like"][0] == spec, "{review}");
        assert_eq!(review["findings"].as_array().unwrap().len(), 0);
        assert_eq!(run(&script, &format!("audit rule.js --expect {spec}")).status.code(), Some(1));
    }
}

#[test]
fn a_history_that_no_famous_game_has_is_proven_and_not_faulted() {
    for (size, tries, spec) in
        [(1, "undefined", "history:size=1,tries=unlimited"), (3, "5", "history:size=3,tries=5")]
    {
        let script = format!(
            "let seen = [];
            function next() {{ const p = rollAvoiding(seen, {tries}); seen = [...seen, p].slice(-{size}); return p; }}"
        );
        let review = json_of(&script, "analyze rule.js --json");
        assert!(review["proven"] == true && review["deals_like"][0] == spec, "{review}");
        assert_eq!(run(&script, "audit rule.js --expect reroll").status.code(), Some(1));
    }
    let sticky = "let last = 'T'; const next = () => (last = roll(3) ? last : PIECES[roll(7)]);";
    assert_eq!(json_of(sticky, "analyze rule.js --json")["proven"], false);
}
