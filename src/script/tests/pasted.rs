use super::*;
use crate::piece::letters;

/// What a script deals from seed 1 when it rolls once for each piece, in the order IJLOSTZ.
pub const IN_ORDER: &str = "TTITJSZOIIZLIL";
const DIE: &str = "Math.floor(Math.random() * 7)";
const SHAPES: &str = "[
    [[1, 1, 1, 1]], [[1, 0, 0], [1, 1, 1]], [[0, 0, 3], [3, 3, 3]], [[4, 4], [4, 4]],
    ['.##', '##.'], [[0, 'T', 0], ['T', 'T', 'T']], [[0, 1], [1, 1], [1, 0]]]";

pub fn filled(text: &str) -> String {
    text.replace("LETTER", "'IJLOSTZ'[DIE]").replace("DIE", DIE).replace("SHAPES", SHAPES)
}

pub fn account_of(name: &str, text: &str) -> Account {
    account(&Script::new(name, filled(text)), &Progress::default())
}

#[track_caller]
pub fn assert_taken(text: &str, words: &str) {
    let text = filled(text);
    let pieces = dealt(&text, 1, 14).map(|it| letters(&it));
    assert_eq!(pieces.as_deref(), Ok(IN_ORDER), "{text}");
    let sentence = account_of("test.js", &text).taken.unwrap().sentence();
    assert!(sentence.contains(words), "{text}\n{sentence}");
    table(&listed(&text), &Progress::default()).unwrap_or_else(|why| panic!("{text}\n{why:?}"));
}

#[track_caller]
pub fn assert_refused(text: &str, line: Option<u32>, words: &str) {
    let fault = dealt(&filled(text), 1, 100).unwrap_err();
    assert!(fault.message.contains(words) && fault.line == line, "{text}\n{fault:?}");
}

#[test]
fn every_usual_form_of_entry_is_found() {
    for (text, entry) in [
        ("export const next = () => LETTER;", "`next`"),
        ("export default () => LETTER", "`module.exports`"),
        ("export default class { next() { return LETTER; } }", "`module.exports.next`"),
        ("module.exports = { next: function () { return LETTER; } };", "`module.exports.next`"),
        ("exports.next = () => LETTER;", "`module.exports.next`"),
        (
            "function next() { return LETTER; } module.exports = { next }; window.next = next;",
            "`next`",
        ),
        ("window.Bag = class Bag { next() { return LETTER; } };", "`Bag.next`"),
        (
            "window.T = window.T || {}; window.T.all = 'IJLOSTZ'; window.next = () => T.all[DIE];",
            "`next`",
        ),
        (
            "class Piece { constructor() { this.type = LETTER; } copy() { return Object.create(this); }
                a(n) { return this; } b(n) { return this; } c(n) { return this; } d(n) { return this; } }",
            "`Piece`",
        ),
        (
            "import React from 'react';
            class App extends React.Component { constructor(props) { super(props); } next = () => LETTER; }",
            "`App.next`",
        ),
        ("const Game = { score: 0, bag: { next: () => LETTER } };", "`Game.bag.next`"),
        ("var T = T || {}; T.Bag = { take: () => LETTER };", "`T.Bag.take`"),
        ("const dice = { next: () => LETTER }, Game = { bag: dice };", "`dice.next`"),
        ("class Bag { static next() { return LETTER; } }", "`Bag.next`"),
        ("class Bag { next() { return LETTER; } } const bag = new Bag();", "`bag.next`"),
        ("function Bag() {} Bag.prototype.next = function () { return LETTER; };", "`Bag.next`"),
        ("const next = () => LETTER, state = () => ({ now: next(), soon: next() });", "`next`"),
        ("function make() { const next = () => LETTER; return { next }; }", "`make.next`"),
        ("const pick = (random) => 'IJLOSTZ'[Math.floor(random() * 7)];", "given Math.random"),
        (
            "const make = (colours, rng) => ({ next: () => 'IJLOSTZ'[Math.floor(rng() * 7)] });",
            "`make.next`, given Math.random",
        ),
        ("const pick = (rng) => 'IJLOSTZ'[rng.nextInt(7)];", "given a generator"),
        ("const pick = (rng) => 'IJLOSTZ'[Math.floor(rng.next() * 7)];", "given a generator"),
        (
            "const int = (n) => Math.floor(Math.random() * n), next = () => 'IJLOSTZ'[int(7)];",
            "`next`",
        ),
        ("class Piece { constructor() { this.kind = LETTER; } }", "`Piece`"),
        (
            "class A { all = this.from; constructor(private from = 'IJLOSTZ') {} next() { return this.all[DIE]; } }",
            "`A.next`",
        ),
        ("private next(): string { return LETTER; }", "`next`"),
        ("next: function () { return LETTER; },", "`next`"),
        ("const ALL = 'IJLOSTZ';\nnext() {\n return ALL[DIE];\n}", "`next`"),
        (
            "(function () { function next() { return LETTER; } document.title = next(); })();",
            "`next`",
        ),
        (
            "import { useCallback, useMemo, useRef } from 'react';
            function Game() {
                const all = useMemo(() => 'IJLOSTZ', []), last = useRef(null);
                const next = useCallback(() => (last.current = all[DIE]), [all]);
                return <b>{next()}</b>;
            }",
            "`next`",
        ),
        (
            "const pick = () => LETTER;
            function useNext() { const next = useCallback(() => pick(), []); return { next }; }",
            "`useNext.next`",
        ),
        (
            "const next = () => ({ kind: LETTER }), initialState = () => ({ ...next(), score: 0 });",
            "`next`",
        ),
        (
            "function Game() { const next = () => LETTER; const [p] = useState(next); return <b>{p}</b>; }",
            "`next`",
        ),
    ] {
        assert_taken(text, entry);
    }
}

#[test]
fn every_usual_form_of_result_is_read() {
    for (text, reading) in [
        ("const next = () => 'ijlostz'[DIE] + '_piece';", "as letters or names."),
        ("const next = () => ({ x: 3, kind: `${LETTER}Block` });", "names in the field `kind`"),
        ("const next = () => DIE;", "0 to 6 for I J L O S T Z"),
        (
            "const next = () => ({ id: DIE + 1, y: 0 });",
            "1 to 7 for I J L O S T Z in the field `id`",
        ),
        ("const next = () => [LETTER, LETTER];", "lists of letters"),
        (
            "const ALL = Object.fromEntries(SHAPES.map((it, at) => ['bar hook knee box rhodeZ tee zag'.split(' ')[at], it]));
             const next = () => Object.keys(ALL)[DIE];",
            "keys to shapes (from `ALL`)",
        ),
        (
            "const q = []; function next() { q.shift(); while (q.length < 3) q.push(LETTER); return q; }",
            "names in the field `0`",
        ),
        ("const next = () => [4, 'red', LETTER];", "names in the field `2`"),
        ("const ALL = SHAPES; const next = () => ALL[DIE];", "as shapes."),
        (
            "const ALL = SHAPES; const next = () => ({ cells: structuredClone(ALL[DIE]) });",
            "shapes in the field",
        ),
        (
            "const ALL = [null, ...SHAPES.reverse()]; const next = () => 7 - DIE;",
            "Z T S O L J I (from `ALL`)",
        ),
        (
            "enum Kind { Z = 1, T, S, O, L, J, I } const next = (): Kind => 7 - DIE;",
            "(from `Kind`)",
        ),
        (
            "const ALL = [0x0f00, 0x44c0, 0x4460, 0xcc00, 0x06c0, 0x0e40, 0x0c60]; const next = () => [ALL[DIE]];",
            "shapes",
        ),
        (
            "class I {} class J {} class L {} class O {} class S {} class TShape {} class Z {}
             const next = () => new [I, J, L, O, S, TShape, Z][DIE]();",
            "classes named",
        ),
        ("const ALL = SHAPES.map((cells) => ({ cells })), next = () => Object.create(ALL[DIE]);", "`cells`"),
        ("const next = () => [['0000/....', '0../000', '..0/000', '00./00.', '.00/00.', '.0./000', '00./.00'][DIE].split('/')];", "shapes"),
    ] {
        assert_taken(text, reading);
    }
}

#[test]
fn a_piece_that_is_left_in_a_variable_is_the_last_resort() {
    let spawns = "let current, x; function spawn() { x = 3; current = LETTER; }";
    assert_taken(spawns, "which it leaves in `current`");
    assert_taken(&format!("{spawns} function restart() {{ current = 0; spawn(); }}"), "`spawn`");
    assert_taken("class Game { spawn() { this.now = LETTER; } }", "leaves in `this.now`");
    assert_taken(&format!("{spawns} const next = () => LETTER;"), "`next`");
    let mixes = "const mix = (all) => all.sort(() => Math.random() - 0.5); let bag = [], now;
        function spawn() { if (bag.length < 3) bag = mix([...'IJLOSTZ']); now = bag.pop(); }";
    assert!(account_of("test.js", mixes).taken.unwrap().sentence().contains("leaves in `now`"));
    let beside = format!("{spawns} const next = () => LETTER;");
    assert_eq!(account_of("test.js#spawn", &beside).taken.unwrap().entry, "spawn");
    let rerolls = "let now, die; function cast() { die = LETTER; }
        function spawn() { cast(); if (die === now) cast(); now = die; }";
    assert_refused(rerolls, None, "could each deal");
    let paints = "let now; function spawn() { now = LETTER; paint(); }";
    assert!(account_of("test.js", paints).taken.unwrap().notes[0].contains("`paint`"));
    let adds = "const all = []; function more() { const own = []; own.push(LETTER, LETTER); all.push(...own); }";
    assert_taken(adds, "adds to `all`");
    assert_taken("function more(queue) { queue.push(LETTER, LETTER); }", "adds to `queue`");
    let rows = "function Piece() { var me = this; this.rows = [];
        this.roll = function () { const shape = SHAPES[DIE]; for (let y = 0; y < 3; y++) me.rows[y] = shape[y] ?? []; }; }";
    assert_taken(rows, "leaves in `me.rows`");
    assert!(account_of("test.js", spawns).taken.unwrap().notes[0].contains("returns nothing"));
}

#[test]
fn a_dealt_piece_that_can_pick_another_is_not_taken_for_the_dealer() {
    let piece = "class Piece { constructor(kind) { this.kind = kind ?? this.any(); } any() { return LETTER; } }";
    let draw = "if (!bag.length) bag = shuffle([...'IJLOSTZ']); return new Piece(bag.pop());";
    for (dealer, entry) in [
        (format!("let bag = []; function createPiece() {{ {draw} }}"), "createPiece"),
        (
            format!("function make() {{ let bag = []; return {{ next() {{ {draw} }} }}; }}"),
            "make.next",
        ),
    ] {
        let taken = account_of("test.js", &format!("{piece} {dealer}")).taken;
        assert_eq!(taken.unwrap().entry, entry);
    }
}

#[test]
fn typescript_runs_as_it_is() {
    let text = "import type { Thing } from './things';
        import React, { useState } from 'react';
        export * from './others';
        declare const outside: number;
        interface Source { next(): string }
        export type Pair<T> = [T, T];
        const enum Step { One = 1, Two = One * 2, Name = 'n' }
        abstract class Base<T> { protected abstract readonly all: T; protected count?: number; }
        function sides(this: void, n: number): number;
        function sides(this: void, n?: unknown) { return n! as number; }
        const same = <T,>(it: T): {
            it: T
        } => ({ it });
        @injectable()
        export default class Dealer extends Base<string> implements Source {
            protected override readonly all = 'IJLOSTZ' satisfies string;
            private static made = 0
            private ready!: boolean;
            #last?: string;
            constructor(private readonly random: () => number = Math.random) { super() }
            private get size(): number { return sides(<number>5 + Step.Two); }
            public next(): string {
                let place!: number;
                place = Math.floor(this.random() * this.size);
                return (this.#last = same<string>(this.all[place]).it);
            }
        }";
    assert_taken(text, "`Dealer.next`");
    assert_refused(
        &text.replace("let place!", "missing(); let place!"),
        Some(23),
        "`missing` is not",
    );
}

#[test]
fn a_name_chooses_the_entry_and_the_reading() {
    let text = "const NAMES = 'ZTSOLJI'; const a = () => DIE, b = () => LETTER;";
    assert_refused(text, None, "a and b could each deal");
    assert_eq!(account_of("test.js", text).entries, ["a", "b"]);
    let first = |script: &Script| source(script, 1).map(|mut it| it.trace().unwrap().piece);
    let script = Script::new("my #1.js", filled(text));
    assert_eq!(first(&script.choosing("a", 0)), Ok(Piece::J));
    assert_eq!(first(&script.choosing("a", 0).choosing("a", 1)), Ok(Piece::T));
    assert_eq!(script.choosing("a", 1).name(), "my #1.js#a:2");
    assert!(first(&script.choosing("c", 0)).unwrap_err().message.contains("choose #a or #b"));
    assert!(first(&script.choosing("b", 1)).unwrap_err().message.contains("only 1 reading"));
}

#[test]
fn deep_nesting_and_huge_texts_are_refused_on_a_small_stack() {
    let parts = [
        "(",
        "[",
        "{",
        "`${",
        "!",
        "- ",
        "1+",
        "a=",
        "a=>",
        "a.",
        "a?a:",
        "a()",
        "a[0]",
        "a``",
        "new ",
        "if(a)\n",
        "if(a);else\n",
        "if(a){}else ",
        "do ",
        "l:",
        "<a>",
        "<a>,",
        "a<b,",
        "(')',",
        "(/*)*/",
        "function f(){",
        "class a extends ",
        "typeof\n",
        "({a:",
        "a as ",
    ];
    let check = move || {
        for part in parts {
            let fault = dealt(&part.repeat(30_000), 1, 1).unwrap_err();
            assert!(fault.message.contains("nested too deeply"), "{part}: {fault}");
            // Whatever is let through must fit the stack.
            for count in [45, 89, 330, 490, 990] {
                dealt(&format!("{}a", part.repeat(count)), 1, 1).unwrap_err();
            }
        }
        for (open, close) in [("(", ")"), ("[", "]"), ("f(() => ", ")"), ("{", "}")] {
            let deep =
                format!("const unused = () => {{ {}0{} }};", open.repeat(40), close.repeat(40));
            assert_taken(&format!("{deep} const next = () => LETTER;"), "`next`");
        }
    };
    std::thread::Builder::new().stack_size(2 << 20).spawn(check).unwrap().join().unwrap();
    assert_refused(&" ".repeat(5 << 20), None, "over 1 MB");
    let long = "var a = [1, 2]\nif (a) { a = a.map(b => b < 1) }\n".repeat(2_000);
    assert_taken(&format!("{long} const next = () => LETTER;"), "`next`");
}

#[test]
fn a_table_in_a_field_names_the_numbers() {
    let all = "[...'ZJLOSTI']";
    let die = |table: &str| format!("Math.floor(Math.random() * ({table}.length - 0.5))");
    let class = |members: &str, table| {
        format!("class Game {{ {members}; next() {{ return {}; }} }}", die(table))
    };
    let bare = "Math.floor(Math.random() * 6.5)";
    for text in [
        format!("class Game {{ all = {all}; next() {{ return {bare}; }} }}"),
        format!("class Game {{ static ALL = {all}; next() {{ return {bare}; }} }}"),
        format!("class Piece {{ static ALL = {all}; }} const next = () => {bare};"),
        format!("const config = {{ all: {all} }}, next = () => {bare};"),
        class(&format!("all = {all}"), "this.all"),
        class(&format!("static ALL = {all}"), "Game.ALL"),
        format!("class Piece {{ static ALL = {all}; }} const next = () => {};", die("Piece.ALL")),
        format!("const config = {{ all: {all} }}, next = () => {};", die("config.all")),
        format!("const NAMES = [...'TOJZSIL']; {}", class(&format!("all = {all}"), "this.all")),
        format!("const ALL = {all}; {}", class("rows = [...'TOJZSIL']", "(this.rows && ALL)")),
    ] {
        assert!((odds_of(&text, "I") - 1.0 / 13.0).abs() < 1e-12, "{text}");
    }
    let unused = account_of("test.js", &class(&format!("all = {all}"), "'1234567'")).taken.unwrap();
    assert!(unused.sentence().contains("this.all") && unused.notes[0].contains("another way"));
    let turning = "class Game { order = [...'TOJZSIL'];
        next() { this.order.push(this.order.shift()); return DIE; } }";
    assert_taken(turning, "I J L O S T Z");
}

#[test]
fn a_bag_that_runs_dry_is_not_blamed_for_its_first_piece() {
    let text = "const ALL = [...'IJLOSTZ']; let bag = [];
        function next() { if (!bag.length) bag = shuffle(ALL); return bag.pop(); }";
    assert_refused(text, Some(2), "gave undefined");
}

#[test]
fn seven_numbers_from_another_start_are_kinds() {
    let text = "const next = () => ({ rot: 0, shape: DIE + 2 });";
    assert!(account_of("test.js", text).taken.unwrap().sentence().contains("seven unnamed kinds"));
    assert!(dealt(&filled("const randomDelay = () => DIE + 10;"), 1, 9).is_err());
}

#[test]
fn a_spawn_that_first_only_fills_the_preview_starts_its_own_game() {
    let text =
        "let current = null, next = null; function spawn() { current = next; next = LETTER; }";
    assert_taken(text, "leaves in `current`");
}

#[test]
fn a_number_that_is_only_reset_is_no_piece() {
    let text = "let bonus, kind; function spawn() { bonus = 0; kind = ['L', 'RL'][DIE % 2]; }";
    assert!(account_of("test.js#spawn", text).taken.is_none());
}
