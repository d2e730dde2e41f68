use super::*;
use crate::progress::Stopped;
use crate::randomizer::deal_blocks;

#[track_caller]
fn assert_fault(text: &str, line: Option<u32>, words: &str) {
    let fault = dealt(text, 1, 100).unwrap_err();
    assert!(fault.message.contains(words) && fault.line == line, "{text}\n{fault:?}");
}

/// A `deal` on line 1, with `body` on line 2.
fn deal(body: &str) -> String {
    format!("function deal(state) {{\n{body}\n}}")
}

#[test]
fn mistakes_in_a_deal_name_their_line() {
    for (body, line, words) in [
        ("let = = 1;", 2, "SyntaxError"),
        ("throw new Error('out of\\u001b pieces');", 2, "out of  pieces"),
        ("throw 'up';", 1, "threw \"up\""),
        ("return state.bag.pop();", 2, "TypeError"),
        ("", 1, "deal returned undefined, which is not a piece"),
        ("return 3;", 1, "PIECES[number]"),
        ("return 'X';", 1, "returned \"X\""),
        ("return ['I'];", 1, "returned [\"I\"]"),
        ("roll(0);", 2, "roll needs a whole number from 1 to 4,294,967,295, but was given 0"),
        ("roll(2.5);", 2, "given 2.5"),
        ("roll('7');", 2, "given \"7\""),
        ("roll();", 2, "given undefined"),
        ("shuffle('IJL');", 2, "shuffle needs an array"),
        ("shuffle(Array(4e9));", 2, "up to 100,000 items"),
        ("rollAvoiding([1]);", 2, "an array of letters"),
        ("rollAvoiding([], 0);", 2, "1 to 255 tries"),
        ("rollAvoiding(PIECES);", 2, "to avoid all seven"),
        ("return deal(state);", 2, "calls go too deep"),
    ] {
        assert_fault(&deal(body), Some(line), words);
    }
}

#[test]
fn a_script_needs_one_entry_point_that_never_ends() {
    assert_fault("", None, "nothing to deal with");
    let both =
        "function* a() { for (;;) yield* PIECES; }\nfunction* b() { for (;;) yield* PIECES; }";
    assert_fault(both, None, "a and b could each deal");
    assert_fault("\nfunction* bag() { yield* PIECES; }", Some(2), "bag ended after 7 pieces");
    assert_fault("function* bag() { yield 1; }", Some(1), "bag yielded 1");
}

#[test]
fn there_is_no_clock_file_network_or_process() {
    for name in ["Date", "performance", "setTimeout", "require", "process", "fetch"] {
        assert_fault(&deal(&format!("{name}();")), Some(2), &format!("there is no {name} here"));
    }
    for name in ["std", "os", "WeakRef"] {
        assert_fault(&deal(&format!("{name}.x;")), Some(2), "is not defined");
    }
}

#[test]
fn runaway_memory_is_stopped() {
    for body in [
        "const all = []; while (true) all.push(new Float64Array(1e6));",
        "let text = 'x'; while (true) text += text;",
    ] {
        let fault = dealt(&deal(body), 1, 1).unwrap_err();
        assert!(fault.message.contains("64 MB") && fault.line.is_some(), "{body}\n{fault:?}");
    }
}

#[test]
fn endless_loops_are_stopped_wherever_they_are() {
    let loops = [
        deal("while (true);"),
        deal("for (;;) try { for (;;); } catch {}"),
        "let n = 0;\nwhile (n >= 0);".to_owned(),
    ];
    for text in &loops {
        let fault = dealt(text, 1, 1).unwrap_err();
        assert!(fault.is_endless() && fault.line == Some(2), "{text}\n{fault:?}");
    }
}

#[test]
fn a_fault_ends_the_game() {
    let text = deal("if (!state.hasFailed) { state.hasFailed = true; throw 1; } return 'I';");
    let mut source = source(&listed(&text), 1).unwrap();
    assert_eq!(source.deal().unwrap_err(), source.deal().unwrap_err());
}

#[test]
fn a_slow_script_can_be_cancelled_within_a_block() {
    let script = Script::new("", deal("for (let i = 0; i < 1e5; i++); return 'I';"));
    let progress = Progress::default();
    let mut dealt = 0;
    let stopped =
        deal_blocks::<Stopped>(&mut source(&script, 1).unwrap(), 9_999, &progress, |block| {
            dealt += block.len();
            progress.cancel();
            Ok(())
        });
    assert_eq!(stopped, Err(Stopped::Cancelled));
    assert!((1..crate::randomizer::BLOCK).contains(&dealt));
    assert_eq!(table(&script, &progress).unwrap_err(), Unlisted::Stopped(Stopped::Cancelled));
}

#[test]
fn a_rounded_roll_is_named_when_it_lands_past_the_pieces() {
    let text =
        "const ALL = [...'IJLOSTZ'];\nconst next = () =>\n ALL[Math.round(Math.random() * 7)];";
    let fault = dealt(text, 1, 500).unwrap_err();
    assert!(fault.message.contains("Line 3 rounds a random number"), "{fault}");
}

#[test]
fn a_scripts_own_words_are_not_taken_for_this_programs() {
    let throwing = |words| {
        format!(
            "function next() {{ const piece = 'IJLOSTZ'[Math.floor(Math.random() * 7)];
                if (!globalThis.isReady) throw new Error('{words}'); return piece; }}"
        )
    };
    let outcomes = ["not yet", "there is no game yet"].map(|it| dealt(&throwing(it), 1, 9).is_ok());
    assert_eq!(outcomes[0], outcomes[1]);
}
