//! Pasted code that could pass for a fair rule if a part of it were overlooked.

use super::pasted::{account_of, assert_refused, assert_taken, filled};
use super::*;

const MIX: &str =
    "function mix(a) { return a.map((it) => [DIE, it]).sort().map((it) => it[1]); }\n";

#[test]
fn a_set_up_that_fails_before_it_changes_the_rule_is_named() {
    let dealer = "const ALL = [...'IJLOSTZ'], RULE = { skip: 0 };
        const next = () => ALL[DIE + RULE.skip];\n";
    for change in [
        "RULE.skip = Number(localStorage.getItem('skip'));",
        "if (!localStorage.getItem('hard')) ALL.unshift('I');",
        "Object.assign(RULE, settings);",
        "function load() { ALL[0] = document.title; } load();",
        "try { RULE.skip = Number(localStorage.getItem('skip')); } catch {}",
        "const part = RULE; part.skip = Number(document.title);",
        "RULE.load = function () { this.skip = Number(document.title); }; RULE.load();",
    ] {
        let taken = account_of("test.js", &format!("{dealer}{change}")).taken.unwrap();
        assert!(taken.is_guessed && taken.notes[0].contains("line 3"), "{change}\n{taken:?}");
    }
    let reads = format!("{dealer}document.title = ALL.length;");
    assert_eq!(account_of("test.js", &reads).taken.unwrap().notes, [""; 0]);
}

#[test]
fn a_field_of_the_window_is_the_variable_of_its_name() {
    assert_taken("var all = 'Z'; window.all = 'IJLOSTZ'; const next = () => all[DIE];", "`next`");
    assert_taken(
        "function pick() { return 'Z'; } const next = () => pick(); window.pick = () => LETTER;",
        "`next`",
    );
    assert_taken("let all = 'IJLOSTZ'; window.all = 'Z'; const next = () => all[DIE];", "`next`");
    assert_taken(
        "var all = 'Z'; globalThis.all = 'IJLOSTZ'; const next = () => all[DIE];",
        "`next`",
    );
    assert_taken("export function next() { return LETTER; } window.next = () => next();", "`next`");
    assert_refused(
        "var all = window.all || 'IJLOSTZ'; const next = () => all[DIE];",
        Some(1),
        "no window",
    );
    assert_taken("window.default = 1; window.next = () => LETTER;", "`next`");
}

#[test]
fn a_library_of_the_games_own_gets_no_stand_in() {
    let next = "const next = () => _.sample([...'IJLOSTZ']);";
    let own = format!("window._ = {{ sample: (a) => a[Math.round(Math.random() * 6)] }}; {next}");
    assert!((odds_of(&own, "I") - 1.0 / 12.0).abs() < 1e-12);
    assert_refused(&format!("_.mixin({{ sample: () => 'I' }}); {next}"), Some(1), "`_`");
    assert_refused(&format!("import _ from 'lodash/fp';\n{next}"), Some(2), "comes from lodash");
    assert_refused("\nconst next = () =>\n_.sample([...'IJLOSTZ'], 7);", Some(3), "sampleSize");
}

#[test]
fn a_helper_does_not_pass_for_the_code_that_uses_it() {
    let spawn = "function spawn() { document.title = mix([...'IJLOSTZZ'])[0]; }";
    assert_refused(&format!("{MIX}{spawn}"), Some(1), "may be in spawn");
    let turns = "const side = () => Math.floor(Math.random() * 4);
        function fill(queue) { queue.push({ shape: DIE, side: side() }); }";
    assert_eq!(account_of("test.js", turns).taken.unwrap().entry, "fill");
    let counts = turns.replace("(queue)", "(queue, count)");
    assert_eq!(account_of("test.js", &counts).taken.unwrap().entry, "pickOnLine2");
    assert_refused(&counts.replace("DIE", "count.draw()"), Some(1), "may be in fill");
    let hidden = "const bag = {};
        Object.defineProperty(bag, 'top', { get: () => mix([...'IJLOSTZ'])[0] });
        const next = () => bag.top;";
    assert_eq!(account_of("test.js", &format!("{MIX}{hidden}")).taken.unwrap().entry, "next");
    assert_eq!(account_of("test.js", MIX).taken.unwrap().entry, "mix");
}

#[test]
fn a_colour_is_not_read_before_the_piece() {
    let taken = account_of("test.js", "const next = () => ({ index: DIE, blockTexture: DIE });")
        .taken
        .unwrap();
    assert!(taken.is_guessed && taken.sentence().contains("`index`"), "{taken:?}");
    assert_taken("const next = () => { const n = DIE; return { color: 6 - n, n }; };", "`n`");
    assert_taken(
        "const next = () => { const type = DIE; return { a: 6 - type, type }; };",
        "`type`",
    );
}

#[test]
fn the_last_piece_is_passed_in_a_form_that_the_code_heeds() {
    let rolls = "let p; do p = LETTER; while (p === last);";
    for result in ["{ name: p, x: 3 }", "{ type: 'piece', shape: p }"] {
        assert!(
            odds_of(&format!("function next(last) {{ {rolls} return {result}; }}"), "TT") < 1e-12
        );
    }
    let counts =
        format!("let n = 0; function next(last) {{ {rolls} return {{ name: p, n: ++n }}; }}");
    assert!(dealt(&filled(&counts), 1, 99).unwrap().windows(2).all(|it| it[0] != it[1]));
    assert!(odds_of("const next = (previous) => (previous ? LETTER : 'I');", "I") > 1.0 - 1e-12);
    let index =
        "function next(lastIndex) { const n = DIE; return 'IJLOSTZ'[n === lastIndex ? DIE : n]; }";
    assert!(account_of("test.js", index).taken.unwrap().part.is_some());
}

#[test]
fn two_names_with_one_letter_are_not_one_piece() {
    for twin in ["reverseL", "L2"] {
        let text = format!("const next = () => ['I', '{twin}', 'L', 'O', 'S', 'T', 'Z'][DIE];");
        assert!(
            account_of("test.js", &text).taken.unwrap().sentence().contains("unnamed"),
            "{text}"
        );
    }
    let classes = "const ALL = SHAPES;
        class Piece { constructor(n) { this.cells = ALL[n]; } }
        class Bar extends Piece {} class MirrorL extends Piece {} class L extends Piece {}
        class O extends Piece {} class S extends Piece {} class T extends Piece {} class Z extends Piece {}
        function next() { const n = DIE; return new [Bar, MirrorL, L, O, S, T, Z][n](n); }";
    assert_taken(classes, "shapes");
    assert_taken("const next = () => 'line jay ell square ess tee zee'.split(' ')[DIE];", "names");
    assert_taken("const next = () => 'preview-square-' + LETTER;", "names");
}

#[test]
fn what_restarts_a_game_or_holds_a_piece_is_not_its_dealer() {
    let draw = "if (!this.bag.length) this.bag = mix([...'IJLOSTZ']); return this.bag.pop();";
    let game = format!(
        "{MIX} class Game {{ constructor() {{ this.reset(); }}
            reset() {{ this.bag = []; this.now = this.#draw(); }} #draw() {{ {draw} }} }}"
    );
    assert_eq!(account_of("test.js", &game).taken.unwrap().entry, "Game._draw");
    let hidden = game.replace("class Game {", "class Game { is(it) { return #draw in it; }");
    assert_refused(&hidden, Some(3), "seems to start a game");
    let holds = "class Queue { all = [...'IJLOSTZ'];
        hold() { const old = this.held; this.held = this.all.shift(); if (old) this.all.unshift(old); } }";
    assert!(account_of("test.js", holds).taken.is_none());
}

#[test]
fn what_may_go_otherwise_in_the_game_is_a_doubt() {
    for (text, words) in [
        (
            "<script>let last; $: all = [...'IJLOSTZ'].filter((it) => it !== last);
                const next = () => (last = all[Math.floor(Math.random() * all.length)]);</script>",
            "`$:`",
        ),
        (
            "export const any = () => LETTER; import * as Modern from './modern';
                const next = () => ({ type: Modern.any() });",
            "\"./modern\" is taken to be the `any`",
        ),
    ] {
        let taken = account_of("test.js", text).taken.unwrap();
        assert!(taken.is_guessed && taken.notes.join(" ").contains(words), "{taken:?}");
    }
    let own =
        "function pick(die, last) { let n = die.next(); if (n === last) n = die.next(); return n; }
        const next = () => 'IJLOSTZ'[pick({ next: () => DIE }, -1)];";
    assert_taken(own, "`next`");
    let mends = "(function () { if (!window.Set) window.Set = function () { this.size = 1; }; })();
        const next = () => (new Set().size ? 'I' : LETTER);";
    assert_taken(mends, "`next`");
}

#[test]
fn a_serial_number_or_a_list_of_turns_is_no_piece() {
    assert_refused(
        "let n = 0; const make = () => ({ id: ++n, odd: DIE > 3 });",
        Some(1),
        "not a piece",
    );
    let turns = "const next = () => [0, 1].map((it) => ({ reach: DIE % 6 + it }));";
    assert!(account_of("test.js", turns).taken.is_none());
}

#[test]
fn seven_kinds_that_have_no_names_are_told_apart() {
    let kinds =
        "const ALL = ['ant', 'bee', 'cat', 'dog', 'eel', 'fox', 'gnu'], pick = () => ALL[DIE];";
    let text = format!("{kinds} let last;
        function next() {{ let a = pick(); if (a === last) a = pick(); return {{ colour: pick(), a: last = a }}; }}");
    let taken = account_of("test.js", &text).taken.unwrap();
    assert!(taken.is_guessed && taken.notes[0].contains("arbitrary"), "{taken:?}");
    assert!((odds_of(&text, "TT") - 1.0 / 343.0).abs() < 1e-12);
    assert_refused("const next = () => ['ant', 'bee', 'cat'][DIE % 3];", Some(1), "not a piece");
    assert_refused(&kinds.replace("pick", "pickColour"), Some(1), "not a piece");
    assert_refused(&kinds.replace("ant", "red"), Some(1), "not a piece");
    let bag = format!(
        "{MIX}{kinds} let bag = []; const next = () => (bag.length ? bag : (bag = mix(ALL))).pop();"
    );
    assert_eq!(
        account_of("test.js", &bag.replace(", pick = () => ALL[DIE]", "")).taken.unwrap().entry,
        "next"
    );
}

#[test]
fn a_list_that_a_helper_looks_at_is_not_emptied() {
    let text = "const has = (all, it) => all.includes(it);
        function fill(queue) { const p = LETTER; queue.push(has(queue, p) ? LETTER : p); }";
    assert!(dealt(&filled(text), 1, 1).is_err());
}

#[test]
fn a_string_of_letters_is_dealt_from_the_front() {
    let text = "const bag = () => shuffle([...'IJLOSTZ']).join('');";
    assert!((odds_of(text, "ZTS") - 1.0 / 210.0).abs() < 1e-12);
}

#[test]
fn the_start_of_a_game_is_not_its_dealer() {
    let text =
        "class Game { #bag; initGame() { this.#bag = [...'IJLOSTZ']; this.now = this.#draw(); }
        #draw() { return this.#bag.splice(Math.floor(Math.random() * this.#bag.length), 1)[0]; } }";
    assert_refused(text, Some(1), "only first pieces");
}

#[test]
fn a_stamp_matters_only_if_it_is_used() {
    let next = "import { v4 } from 'uuid';\nconst make = () => ({ id: v4(), timeStamp: Date.now(), n: DIE });";
    assert_taken(next, "`make`");
    let uses = format!(
        "{next} function next() {{ const it = make(); return PIECES[(it.n + it.timeStamp) % 7]; }}"
    );
    assert!(account_of("test.js", &uses).taken.unwrap().notes.concat().contains("no Date"));
}

#[test]
fn a_fraction_that_slips_past_the_hooks_is_not_exact() {
    let text = "const chance = Object.defineProperty({}, 'next', { get: () => Math.random() });
        let piece;
        function look() { const it = chance.next; piece = typeof it === 'number' ? 'I' : 'T'; return it; }
        function deal() { return look() < 0.5 ? piece : 'O'; }";
    let asks = text.replace("typeof it === 'number'", "it.constructor === Number");
    for text in [text, &asks] {
        assert!(matches!(table(&listed(text), &Progress::default()), Err(Unlisted::Inexact(_))));
    }
    assert!(odds_of(&text.replace("typeof it === 'number'", "it instanceof Object"), "I") < 1e-12);
}

#[test]
fn a_byte_from_crypto_has_its_bias() {
    let text = "const next = () => 'IJLOSTZ'[crypto.getRandomValues(new Uint8Array(1))[0] % 7];";
    assert!((odds_of(text, "I") - 37.0 / 256.0).abs() < 1e-12);
    assert!((odds_of(text, "Z") - 36.0 / 256.0).abs() < 1e-12);
}

#[test]
fn a_constructor_that_shifts_a_piece_starts_late() {
    let text = "class Game {
        constructor() { this.queue = [LETTER, LETTER]; this.active = this.queue.shift(); }
        next() { this.queue.push(LETTER); return this.queue.shift(); } }";
    assert!(account_of("test.js", text).taken.unwrap().starts_late);
    let exported =
        "module.exports = class Game { constructor() { this.next(); } next() { return LETTER; } }";
    assert!(account_of("test.js", exported).taken.unwrap().starts_late);
}

#[test]
fn a_piece_that_the_top_level_keeps_in_the_entrys_memory_starts_it_late() {
    let text = format!(
        "{MIX}const state = {{ bag: [] }};
        function take() {{ if (!state.bag.length) state.bag = mix([...'IJLOSTZ']); return state.bag.pop(); }}
        state.next = take();"
    );
    assert!(account_of("test.js", &text).taken.unwrap().starts_late);
}

#[test]
fn a_move_or_a_turn_is_not_the_dealer() {
    let holds = "const next = () => LETTER; let held;
        function swapHold(now) { const it = held ?? next(); held = now; return it; }";
    assert_taken(holds, "`next`");
    assert_taken("const makeType = () => DIE, makeDir = () => DIE;", "`makeType`");
    let drops = "const any = () => LETTER; let last;
        function dropPiece() { const it = any(); return (last = it === last ? any() : it); }";
    assert_refused(drops, None, "any and dropPiece could each deal");
    assert_refused(
        "const pieceForTurn = () => LETTER, spark = () => DIE;",
        None,
        "could each deal",
    );
}

#[test]
fn the_last_letter_is_passed_as_the_piece_that_is_made_of_it() {
    let text = "function next(last) { let p; do p = LETTER; while (p === last?.type); return p; }";
    assert!(odds_of(text, "TT") < 1e-12);
    assert!(odds_of(&text.replace("type", "typeName"), "TT") < 1e-12);
    assert!(odds_of(&text.replace("last?.type", "(last ?? {})['type']"), "TT") < 1e-12);
    let whole = text.replace("last", "current").replace("return p", "return { type: p }");
    assert!(odds_of(&whole, "TT") < 1e-12);
    let index = text.replace("p === last?.type", "PIECES.indexOf(p) === last?.index");
    assert!(account_of("test.js", &index).taken.unwrap().part.is_some());
}

#[test]
fn makers_with_mirrored_names_are_seven_kinds() {
    let names = "makeI, makeReverseL, makeL, makeO, makeReverseZ, makeT, makeZ";
    let makers: String = names.split(", ").flat_map(|it| ["function ", it, "() {}"]).collect();
    let text = format!("{makers} const next = () => [{names}][DIE];");
    assert!((odds_of(&text, "JS") - 1.0 / 49.0).abs() < 1e-12);
}

#[test]
fn a_pieces_cells_are_read_as_one_piece() {
    let cells =
        "function next() { const shape = DIE; return [0, 1, 2, 3].map((x) => ({ shape, x })); }";
    assert_taken(cells, "`0.shape`");
    assert!(
        odds_of("function next() { const it = LETTER; return [it, it, it, it]; }", "TI") < 1e-12
    );
}

#[test]
fn a_number_that_is_left_over_from_a_refill_is_not_the_piece() {
    let text = "let bag = [], rolled, piece;
        function spawn() {
            if (!bag.length) while (bag.length < 7) { rolled = DIE; if (!bag.includes(rolled)) bag.push(rolled); }
            piece = bag.pop();
        }";
    assert!(account_of("test.js", text).taken.unwrap().sentence().ends_with("in `piece`."));
}

#[test]
fn a_start_that_hands_back_a_new_state_is_not_the_dealer() {
    let text = format!(
        "{MIX}function take(state) {{ if (!state.bag.length) state.bag = mix([...'IJLOSTZ']); return state.bag.pop(); }}
        function makeRow() {{ return []; }} function makeCell() {{ return 0; }} function newScore() {{ return 0; }}
        function createGame({{ level }} = {{}}) {{ const it = {{ bag: [], level }}; it.next = take(it); return it; }}
        function start(state) {{ const game = createGame(); game.next = take(game); return game; }}"
    );
    assert_eq!(account_of("test.js", &text).taken.unwrap().entry, "take");
}

#[test]
fn a_constructors_own_list_is_not_taken_for_the_seven_letters() {
    let text =
        "class Piece { constructor() { const all = [...'IJLSTZ']; this.kind = this.pick(all); }
        pick(all) { return all[Math.floor(Math.random() * all.length)]; } }";
    assert!(odds_of(text, "O") < 1e-12);
}

#[test]
fn a_bag_that_is_shuffled_only_once_is_no_count() {
    let text = "const mix = (all) => shuffle(all), order = mix([0, 1, 2, 3, 4, 5, 6]); let at = 0, current;
        function spawn() { current = order[at++ % 7]; }";
    assert_eq!(account_of("test.js", text).taken.unwrap().entry, "spawn");
}

#[test]
fn a_count_that_goes_round_is_no_piece() {
    let text = "let lines = 0; function score() { lines = (lines + 1) % 5; }";
    assert!(account_of("test.js", text).taken.is_none_or(|it| it.part.is_some()));
}

#[test]
fn a_clash_between_the_insides_of_two_functions_is_not_reported() {
    let part = "{ place: function () { const x = Math.random(); pen.move(x); } };\n";
    let fault = dealt(&format!("let a = {part}let b = {part}"), 1, 1).unwrap_err();
    assert!(!fault.message.contains("SyntaxError"), "{fault}");
    assert!(!fault.message.contains("declared twice"), "{fault}");
}

#[test]
fn a_new_game_that_holds_its_bag_in_a_field_is_no_piece() {
    let text = "class Quad { constructor() {
        const queue = shuffle([...'IJLOSTZ']); this.state = { now: queue.pop(), queue }; } }";
    assert!(account_of("test.js", text).taken.is_none());
}

#[test]
fn a_class_is_no_rival_of_its_instance() {
    let text = "class Game { next() { return LETTER; } end() { game.isOver = true; } }
        const game = new Game();";
    assert_taken(text, "`game.next`");
}

#[test]
fn a_field_that_is_unpacked_counts_as_read() {
    let text = "next() { const { lastType } = this; let p; do p = LETTER; while (p === lastType); return p; }";
    assert!(account_of("test.js", text).taken.unwrap().part.is_some());
}

#[test]
fn a_serial_number_does_not_let_a_colour_pass_for_a_stuck_piece() {
    let text = "let id = 0; const next = () => ({ type: 'T', color: DIE, pieceId: id++ });";
    assert!(account_of("test.js", text).taken.is_none());
}

#[test]
fn a_private_table_names_the_pieces() {
    for (table, owner) in [
        ("#all", "this"),
        ("static readonly #all", "Game"),
        ("#all; constructor() { this.#all", "this"),
    ] {
        let text = format!(
            "class Game {{ size = 1
                {table} = [...'TOJZSIL'] {}
                next() {{ return Math.floor(Math.random() * ({owner}.#all.length - 1)); }} }}",
            if table.contains('{') { "}" } else { "" }
        );
        assert!(odds_of(&text, "L") <= 0.0 && odds_of(&text, "Z") > 0.0, "{text}");
    }
}

#[test]
fn tables_that_disagree_on_the_letters_get_a_note() {
    let is_noted = |tables: &str, roll: &str| {
        let text = format!("{tables} const next = () => {roll};");
        account_of("test.js", &text).taken.unwrap().notes.concat().contains("Check the reading")
    };
    let tables = "const ORDER = [...'TJZOSLI'], ALL = [...'IOTSZJL'];";
    assert!(is_noted(tables, "DIE"));
    assert!(!is_noted(tables, "Math.floor(Math.random() * ALL.length)"));
    assert!(!is_noted(&tables.replace("TJZOSLI", "IOTSZJL"), "DIE"));
}
