//! Code that looks like a whole rule, and is only a part of one or a new game each time.

use super::pasted::{account_of, assert_refused, assert_taken, filled};
use super::{dealt, never_opens_with_a_repeat};

const MIX: &str = "const mix = (all) => shuffle([...all]);";

fn doubt_of(text: &str) -> Option<String> {
    let taken = account_of("test.js", text).taken.unwrap_or_else(|| panic!("{text}"));
    taken.part.map(|_| taken.notes[0].clone())
}

#[test]
fn a_roll_that_is_held_against_what_the_game_keeps_is_only_a_part() {
    let again = |test: &str| format!("let p = LETTER; if ({test}) p = LETTER;");
    for (before, test, after) in [
        (
            "const SEEN = []; function next() {",
            "SEEN.includes(p)",
            "return p; } function a(b) { SEEN.push(b); }",
        ),
        ("function next(skip) {", "p === skip", "return p; }"),
        ("let last = null; function next() {", "p === last", "return p; }"),
        ("let last = 'T'; function next() {", "p === last", "return p; }"),
        (
            "class A { constructor() { this.now = null; } next() {",
            "p === this.now?.type",
            "return p; } }",
        ),
        ("const history = []; function next() {", "history.includes(p)", "return p; }"),
        (
            "const game = { state: {} }; function next() {",
            "p === game.state.now",
            "return p; } function lock(a, b) { game.state.now = a; }",
        ),
        ("function next(state) {", "p === state.before", "return p; }"),
        ("function next(two = []) {", "two.includes(p)", "return p; }"),
        ("class Piece { constructor(other) {", "p == other", "this.type = p; } }"),
        ("let now; function next() {", "p === now?.type", "return p; } function a(b) { now = b; }"),
        (
            "class A { next() { const { now } = this;  this.now;",
            "p === now",
            "return p; } lock(a, b) { this.now = a; } }",
        ),
        (
            "let now, count = 0; function next() { count = (count + 1) % 2;",
            "p === now",
            "return p; } function lock(a, b) { now = a; }",
        ),
    ] {
        let text = format!("{before} {} {after}", again(test));
        let doubt = doubt_of(&text).unwrap_or_else(|| panic!("{text}"));
        assert!(doubt.contains(&format!("tests `{test}` on line 1")), "{doubt}");
    }
}

#[test]
fn a_count_of_earlier_pieces_or_an_unused_shuffle_is_a_doubt() {
    let counting = "const seen = []; function lock(a, b) { seen.push(a); }
        function next() { let p; do p = LETTER; while (seen.filter((it) => it === p).length > 1); return p; }";
    assert!(doubt_of(counting).is_some());
    let aliased = "let last = null; function next() { const p = LETTER, b = last; return p === b ? LETTER : p; }";
    assert!(doubt_of(aliased).is_some());
    for name in ["shuffleTetrominoes", "shuffleInPlace", "fisherYatesShuffle", "getShuffledPieces"]
    {
        let text =
            format!("const next = () => LETTER; function {name}(a, b) {{ a.sort(Math.random); }}");
        assert!(doubt_of(&text).is_some(), "{name}");
    }
}

#[test]
fn a_setting_that_was_left_behind_with_the_class_is_named() {
    let body = "{ return this.isEasy ? 'I' : LETTER; }";
    for text in [format!("next() {body}"), format!("this.next = function () {body};")] {
        let taken = account_of("test.js", &text).taken.unwrap();
        assert!(taken.is_guessed && taken.notes[0].contains("`this.isEasy`"), "{taken:?}");
    }
    let declared = account_of("test.js", &format!("isEasy = false;\nnext() {body}"));
    assert!(!declared.taken.unwrap().is_guessed);
}

#[test]
fn a_comparison_with_its_own_memory_or_a_table_is_no_doubt() {
    for text in [
        "let last; function next(x = 3) { const p = LETTER; return (last = p === last ? LETTER : p); }",
        "const all = [...'IJLOSTZ'].map((name) => ({ name }));
            const next = (name = LETTER) => all.find((it) => it.name === name);",
        "const next = (x = 3) => { const type = LETTER; return { type, x: type === 'O' ? x + 1 : x }; };",
        "const Mode = { Over: 1 }; let mode = 0; function end(a, b) { mode = a; }
            function next() { const now = mode; return now === Mode.Over ? null : LETTER; }",
        "const wide = ['I', 'O'];
            function next(x = 3) { const type = LETTER; return { type, x: wide.includes(type) ? x : 4 }; }",
        "let score = 0, best = 1; function add(a, b) { score += a; }
            const next = () => ({ type: LETTER, glows: score === best });",
        "const history = [], keep = (list, p) => { list[0] = p; };
            function next() { let p = LETTER; if (history.includes(p)) p = LETTER; keep(history, p); return p; }",
        "const state = { last: null };
            function next() { let p = LETTER; if (p === state.last) p = LETTER; Object.assign(state, { last: p }); return p; }",
        "function next() { const p = LETTER; return p === undefined ? 'I' : p; }",
        "const banned = []; function next() { const p = LETTER; return banned.includes(p) ? 'I' : p; }",
        "const lastIndex = 6; function next() { const at = DIE; return at === lastIndex ? 'Z' : 'IJLOST'[at]; }",
        "const next = () => LETTER; function shuffleTracks(a, b) { a.sort(Math.random); }",
        "let wide = 10; const next = () => ({ type: LETTER, x: wide }); function fit(a, b) { wide = a; }",
    ] {
        assert_eq!(doubt_of(text), None, "{text}");
    }
}

#[test]
fn a_record_that_is_written_to_is_kept_between_calls() {
    let text = "function next(state) {
        let p; do p = LETTER; while (p === state.before); return (state.before = p); }";
    assert!(never_opens_with_a_repeat(text) && doubt_of(text).is_none());
}

#[test]
fn an_entry_beside_a_shuffle_that_it_does_not_use_is_only_a_part() {
    let text = "const cards = () => Array.from({ length: 20 }, () => LETTER);
        class Deck { constructor(all) { this.all = all.slice(); } reshuffle() { this.all.sort(Math.random); } }";
    assert!(doubt_of(text).unwrap().contains("does not use `reshuffle`"));
}

#[test]
fn a_new_game_is_never_made_for_each_piece() {
    let take = "if (!r.all.length) r.all = mix('IJLOSTZ'); this.now = { type: r.all.pop() };";
    for text in [
        format!(
            "{MIX} class Game {{ constructor() {{ this.r = {{ all: [] }}; this.spawn(); }}
                spawn() {{ const {{ r }} = this; {take} }} }}"
        ),
        format!(
            "{MIX} class Bag {{ all = [];
                next() {{ if (!this.all.length) this.all = mix('IJLOSTZ'); return this.all.pop(); }} }}
            class Game {{ constructor() {{ this.now = {{ type: new Bag().next() }}; }} }}"
        ),
        "class Game { constructor() { this.spawn(); }
            spawn() { let p; do p = LETTER; while (p === this.now); this.now = p; } }"
            .to_owned(),
    ] {
        assert!(never_opens_with_a_repeat(&text), "{text}");
    }
    let only_first = format!(
        "{MIX} class Game {{ constructor() {{ const r = (this.r = {{ all: [] }}); {take} }} }}"
    );
    assert!(dealt(&filled(&only_first), 1, 1).is_err());
}

#[test]
fn a_piece_may_choose_itself_from_a_shared_bag_or_by_a_static_method() {
    let shared = "class Bag { all = [];
            next() { if (!this.all.length) this.all = shuffle([...'IJLOSTZ']); return this.all.pop(); } }
        const bag = new Bag(); class Piece { constructor() { this.bag = bag; this.type = bag.next(); } }";
    assert!(never_opens_with_a_repeat(shared));
    let text = "class Piece { static ALL = 'IJLOSTZ'; static any() { return Piece.ALL[DIE]; }
        constructor() { this.type = Piece.any(); } }";
    assert_taken(text, "`Piece`");
}

#[test]
fn an_instance_stands_only_for_its_own_class_with_the_same_settings() {
    let class = "class Any { constructor(n = 7) { this.n = n; } next() { return 'IJLOSTZ'[roll(this.n)]; } }
        let mine = new Any();";
    for other in ["class Few extends Any { n = 5; }", "function join(a, b) { a.own = new Any(5); }"]
    {
        assert_refused(&format!("{class} {other}"), None, "could each deal");
    }
    let restarts = format!("{class} function again(a, b) {{ mine = new Any( ); }} // new Any(5)");
    assert_eq!(account_of("test.js", &restarts).taken.unwrap().entry, "mine.next");
}

#[test]
fn a_countdown_is_no_piece() {
    let text = "let all, left = 0;
        function step() { if (!left) { all = shuffle([...'IJLOSTZ']); left = 7; } left = left - 1; }";
    assert!(dealt(text, 1, 1).is_err());
}

#[test]
fn a_field_that_never_changes_is_not_the_piece_of_a_named_entry() {
    let text = filled("const next = () => ({ level: 0, picture: `tile${DIE * 3}.png` });");
    let script = crate::script::Script::new("test.js#next", text);
    let taken = crate::script::account(&script, &crate::progress::Progress::default()).taken;
    assert!(taken.unwrap().sentence().contains("seven unnamed kinds"));
}

#[test]
fn a_colour_does_not_pass_for_a_piece_that_is_stuck() {
    for kind in ["Math.floor(Math.random()) * 7", "'I'", "DIE % 3", "[][DIE]"] {
        let text = format!("const next = () => ({{ type: {kind}, color: DIE }});");
        let taken = account_of("test.js", &text).taken;
        let is_safe =
            |it: crate::script::Taken| it.part.is_some() || it.sentence().contains("`type`");
        assert!(taken.is_none_or(is_safe), "{text}");
    }
    assert_refused(
        "const next = () => ({ type: 'I', color: DIE });",
        Some(1),
        "the same piece every",
    );
    assert_taken("const next = () => ({ color: DIE, isBlock: true, type: 'SPAWN' });", "`color`");
    let odd = "function next() { const n = DIE; return { shape: `#${n}#`, color: n }; }";
    assert_taken(odd, "in the field `color`");
}

#[test]
fn a_die_among_a_namespaces_tools_is_not_the_entry() {
    let text = "const app = { util: { randomInt: (n) => Math.floor(Math.random() * n) } };";
    assert_refused(text, Some(1), "add a function that calls it");
}

#[test]
fn a_nested_method_does_not_displace_what_deals() {
    let spawn = "let now; function spawn() { now = LETTER; }";
    assert_taken(&format!("const Title = {{ rain: {{ any: () => LETTER }} }}; {spawn}"), "`spawn`");
    let two = "const RULES = { old: { next: () => LETTER }, now: { next: () => mix() } };";
    assert!(account_of("test.js", two).taken.is_none_or(|it| it.part.is_some()));
}

#[test]
fn a_roll_beside_a_method_that_shuffles_is_a_part() {
    let text = "function shuffle(all, dice) { return all.sort(() => dice.random() - 0.5); }
        const factory = { random: () => LETTER, seven: (a, dice) => shuffle([...'IJLOSTZ'], dice) };";
    let taken = account_of("test.js", text).taken.unwrap();
    assert!(taken.part.is_some() && taken.notes[0].contains("does not use `shuffle`"), "{taken:?}");
}
