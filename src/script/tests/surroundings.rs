//! The game around a pasted randomizer: what is left out, stood in for, or missed.

use super::pasted::{account_of, assert_refused, assert_taken};
use super::*;

#[test]
fn the_game_around_a_randomizer_does_not_matter() {
    let game = "const canvas = document.getElementById('well'), all = [];
        for (const letter of 'IJLOSTZ') all.push(letter);
        const stars = Array.from({ length: 50 }, () => Math.random());
        function next() { return all[DIE]; }
        let falling = next();
        function draw() { canvas.paint(falling, stars); }
        console.log(next());
        document.addEventListener('keydown', draw);";
    assert_taken(game, "`next`");
    assert_refused(
        &game.replace("all[DIE]", "all[DIE + canvas.width]"),
        Some(1),
        "there is no document",
    );

    let class = "class Game {
        constructor(canvas) { this.pen = canvas.getContext('2d'); this.all = 'IJLOSTZ'; }
        next() { return this.all[DIE]; }
        async save() { await fetch(this.pen); }
    }";
    assert_taken(class, "`Game.next`");
    assert!(account_of("test.js", class).taken.unwrap().notes.concat().contains("was skipped"));
    for text in [
        "const hidden = 'hidden' in document; const tools = { next: () => LETTER, hidden }; function draw() {}",
        "const tools = { size: window.innerWidth, all: 'IJLOSTZ', next: () => tools.all[DIE] };",
        "class Game { pen = document.body; all = [...'IJLOSTZ']; next() { return this.all[DIE]; } }",
        "function Game() { var pen = document.body; if (pen.a) {} this.next = function () { return LETTER; }; }",
    ] {
        assert_taken(text, ".next`");
    }
    let reads =
        "class Game { shift = document.shift; next() { return this.shift ? 'I' : LETTER; } }";
    assert_refused(reads, Some(1), "there is no document");
}

#[test]
fn files_that_are_pasted_together_find_each_other() {
    for text in [
        "export const all = 'IJLOSTZ'; import * as Data from './data'; const next = () => Data.all[DIE];",
        "export const all = 'IJLOSTZ'; import { all as ALL } from './data'; const next = () => ALL[DIE];",
        "const letters = 'IJLOSTZ'; import ALL from '../letters.js'; const next = () => ALL[DIE];",
        "(function () { const Game = (window.Game = window.Game || {}); Game.all = 'IJLOSTZ'; })();
            (function () { const Game = window.Game; const next = () => Game.all[DIE]; })();",
        "(function (root, make) { root.Game = make(require('sound')); })(this, function (Sound) {
            const next = () => LETTER; return { next }; });",
    ] {
        assert_taken(text, "`next`");
    }
    let own = "import { next as base } from './base'; const next = () => base();";
    assert!(account_of("test.js", own).taken.is_none());
    let hidden = "const all = 'Z'; import * as Data from './data'; const next = (all = 'T') => Data.all[DIE];";
    assert_refused(hidden, Some(1), "`Data` comes from");
}

#[test]
fn the_scripts_of_a_page_are_run_on_their_own_lines() {
    let page = "<!doctype html>\n<!-- <script>const ALL = 'Z';</script> -->\n<script src=a.js></script>
        <SCRIPT type=\"text/template\"><b>it's</b></SCRIPT>\n<script>const ALL = 'IJLOSTZ'</script><p>é
        <script lang=\"ts\">const next = (): string => ALL[DIE]; // last</script>";
    assert_taken(page, "`next`");
    assert_taken(&format!("// Paste here.\n{page}"), "`next`");
    let above = "const ALL = 'IJLOSTZ'\n<template><p/></template>\n<script>const next = () => ALL[DIE]</script>";
    assert_taken(above, "`next`");
    assert_taken(&format!("const help = `\n<b>Keys</b>`;\n{page}"), "`next`");
    assert_taken("const next = () => LETTER, help = `\n<html><script></script>`;", "`next`");
    let header = "/* Use:\n<script src=bag.js></script> */\nconst next = () => LETTER;";
    assert_taken(header, "`next`");
    assert_refused(&format!("{header}\n)"), Some(4), "SyntaxError");
    assert_refused(&page.replace("ALL[", "ANY["), Some(6), "`ANY` is not defined");
    assert_refused("<p>\n<script src=game.js></script>", None, "no code of its own");
    assert_taken(
        "<script data-type=a generic=\"A<B>\">const next = () => LETTER</script>",
        "`next`",
    );
}

#[test]
fn what_was_left_out_or_stood_in_for_is_said() {
    let notes = |text| account_of("test.js", text).taken.unwrap().notes.join(" ");
    let starts = "let last; function next() { return last = LETTER; }
        function begin() { last = 'S'; next(); }
        begin();";
    let passed = "const next = (last) => { const p = LETTER; return p === last ? LETTER : p; };";
    assert!(notes(passed).contains("left to its default"));
    assert!(notes(starts).contains("line 3"));
    assert!(notes("const bag = () => shuffle([...'IJLOSTZ']);").contains("`shuffle`"));
    assert!(
        notes("const next = () => LETTER; const spawn = () => paint(next());").contains("`paint`")
    );
}

#[test]
fn a_part_of_the_rule_that_is_not_run_is_said() {
    let notes = |text: &str| account_of("test.js", text).taken.unwrap().notes.join(" ");
    let avoids = "{ const p = LETTER; return p === last ? LETTER : p; }";
    let method = avoids.replace("last", "this.last");
    for (text, words) in [
        (
            format!("let last; function next() {avoids} function f() {{ last = 'T'; }}"),
            "`f` changes `last`",
        ),
        (
            format!("class A {{ next() {method} saw(p) {{ this.last = p; }} }}"),
            "`saw` changes `this.last`",
        ),
        (format!("function next(last = null) {avoids}"), "left to its default"),
        (
            "const next = () => LETTER; function spawn() { next(); now = next(); }".into(),
            "its use by `spawn`",
        ),
        (
            "const pick = () => LETTER; function draw(n, m) { if (n > m) return pick(); }".into(),
            "its use by `draw`",
        ),
        (
            "class A { constructor(copies = 1) {} next() { return LETTER; } }".into(),
            "left to its default",
        ),
        ("const next = (random, last = 0) => 'IJLOSTZ'[random() * 7 | 0];".into(), "was guessed"),
        ("const next = (...seen) => LETTER;".into(), "was guessed"),
        (
            "const bag = () => [LETTER]; let now; function spawn() { now = LETTER; }".into(),
            "also taken by `spawn`",
        ),
        (
            format!("let last; function next() {avoids}\nlisten('lock', (p) => {{ last = p; }});"),
            "the callback on line 2 changes `last`",
        ),
        (
            "const next = () => LETTER; setInterval(function () { next(); });".into(),
            "its use by the callback on line 1",
        ),
        (
            format!(
                "class A {{ next() {method} constructor() {{ this.saw = (p) => {{ this.last = p; }}; }} }}"
            ),
            "`saw` changes `this.last`",
        ),
        ("const fill = (queue) => [...queue, LETTER];".into(), "was guessed"),
        ("const next = (seen) => (seen.includes('T') ? 'I' : LETTER);".into(), "was guessed"),
        ("const next = () => typeof window == 'object' ? 'I' : LETTER;".into(), "no `window`"),
        (
            "import a from 'a'; function f() { try { return a(); } catch { return LETTER; } }"
                .into(),
            "no `a`",
        ),
    ] {
        assert!(notes(&text).contains(words), "{text}\n{}", notes(&text));
    }
    let whole = "class A { constructor() { this.begin(); } begin() { this.last = 'Z'; }
        reset() { this.last = null; }
        next(random = Math.random) { const p = LETTER; return (this.last = p === this.last ? LETTER : p); } }";
    assert_eq!(notes(whole), "");
    assert_eq!(notes("function make() { const next = () => LETTER; return { next }; }"), "");
}

#[test]
fn a_seed_from_the_clock_follows_the_games_seed() {
    let text = "let seed = Date.now() % 2147483647;
        const next = () => 'IJLOSTZ'[(seed = seed * 16807 % 2147483647) % 7];";
    assert_eq!(dealt(text, 1, 20).unwrap(), dealt(text, 1, 20).unwrap());
    assert_ne!(dealt(text, 1, 20), dealt(text, 2, 20));
    assert!(matches!(table(&listed(text), &Progress::default()), Err(Unlisted::Inexact(_))));
}

#[test]
fn an_entry_that_reaches_what_is_missing_names_it() {
    let imports = "import { shuffle } from './mix';\nconst bag = () => shuffle([...'IJLOSTZ']);";
    assert_refused(imports, Some(2), "`shuffle` comes from \"./mix\"");
    // The helper alone would pass for a uniform randomizer.
    let helper =
        "const int = (n) => Math.floor(Math.random() * n);\nconst next = () => ALL[int(7)];";
    assert_refused(helper, Some(2), "`ALL` is not defined");
    assert_refused(
        "const next = () => 'IJLOSTZ'[Math.round(Math.random() * 7)];",
        Some(1),
        "gave undefined",
    );
    assert_refused("const next = () => PIECES[crypto.randomInt(7)];", Some(1), "crypto");
    assert_refused("next() { return this.all[DIE]; }", Some(1), "paste in the class");
    assert_refused("const next = () => ({ x: DIE, width: DIE });", Some(1), "not a piece");
    assert_refused("const next = () => Math.random() < 0.5;", Some(1), "not a piece");
}

#[test]
fn a_required_file_can_be_pasted_above() {
    for (above, line) in [
        ("const ALL = 'IJLOSTZ'; module.exports = ALL;", "const ALL = require('./all');"),
        ("var ALL = 'IJLOSTZ';", "var ALL = require('./all').ALL, io = require('io');"),
        (
            "const ALL = 'IJLOSTZ'; const io = require('io');",
            "const { ALL, io } = require('./all');",
        ),
        ("const all = 'IJLOSTZ';", "const rules = require('./rules'), ALL = rules.all;"),
        ("const PIECES = 'IJLOSTZ', ALL = PIECES;", "import { PIECES } from './pieces';"),
        ("const ALL = 'IJLOSTZ';", "const ALL = require('./all').default; let all = [];"),
        ("const ALL = 'IJLOSTZ';", "const { ALL } = require('@/rules/all');"),
        ("exports.ALL = 'IJLOSTZ';", "const { ALL } = require('./all');"),
        (
            "module.exports = class Set7 { all = 'IJLOSTZ' }",
            "const Set7 = require('./set'), ALL = new Set7().all;",
        ),
    ] {
        assert_taken(&format!("{above}\n{line}\nconst next = () => ALL[DIE];"), "`next`");
    }
    for line in [
        "const ALL = require('./all').ALL.slice(1);",
        "const { SOME: ALL } = require('./all');",
        "const ALL = require('./SOME');",
        "const { ALL } = require('pieces');",
        "const { ALL } = require('dice/pieces');",
    ] {
        let text =
            format!("const ALL = 'IJLOSTZ', SOME = 'I';\n{line} const next = () => ALL[DIE];");
        assert_refused(&text, Some(2), "declared twice");
    }
}

#[test]
fn a_default_export_with_no_name_is_joined_to_its_one_import() {
    let below = "import look from './a.css'; import type T from './t'; import Letters from '@/rules/all'\nconst next = () => Letters[DIE]";
    for value in ["'IJLOSTZ'", "[...'IJLOSTZ'] as const;"] {
        assert_taken(&format!("export default {value}\n{below}"), "`next`");
    }
    let text = format!("export default 'IJLOSTZ'\n{below}");
    let taken = account_of("test.js", &text).taken.unwrap();
    assert!(taken.is_guessed && taken.notes[0].contains("`export default` on line 1"));
    for rival in ["export default 'ZZZZZZZ'", "import Colours from './colours'"] {
        assert_refused(&format!("{text}\n{rival}"), Some(3), "`Letters` comes from");
    }
    let called = "export default 'IJLOSTZ'; import mix from './mix'; const next = () => mix(7);";
    assert_refused(called, Some(1), "`mix` comes from");
    assert_taken(
        "export default { next: () => LETTER }; import A from './a';",
        "`module.exports.next`",
    );
}

#[test]
fn a_page_with_many_elements_and_handlers_is_searched() {
    let part = |n| {
        format!(
            "const view{n} = document.getElementById('{n}');
            function on{n}() {{ view{n}.title = next(); }}\n"
        )
    };
    let parts: String = (0..300).map(part).collect();
    assert_taken(&format!("{parts}const next = () => LETTER;"), "`next`");
    let asks = format!("{parts}const next = () => view0 && view7 && LETTER;");
    assert_refused(&asks, Some(1), "no document");
}

#[test]
fn members_without_their_class_may_follow_other_code() {
    let text = "const ALL = 'IJLOSTZ';\n
        private all: string;
        constructor(
            private pen: Pen,
        ) { this.all = ALL; }
        private next() { return this.all[DIE]; }";
    assert_taken(text, "`next`");
    let plain =
        "const ALL = 'IJLOSTZ';\nisFair = true;\nnext() { return this.isFair ? ALL[DIE] : 'I'; }";
    assert_taken(plain, "`next`");
    let followed =
        "isFair = true;\nnext() { return this.isFair ? ALL[DIE] : 'I'; }\nconst ALL = 'IJLOSTZ';";
    assert_taken(followed, "`next`");
    assert_taken(
        "all = 'IJLOSTZ';\nabstract draw(): void;\nnext() { return this.all[DIE]; }\nmain();",
        "`next`",
    );
    let assigned =
        "let all = 'I';\nall = 'IJLOSTZ';\nnext() { this.n = 1; return all[DIE % all.length]; }";
    assert_taken(assigned, "`next`");
    for statement in ["if (ALL) { all = ALL; }", "fill();"] {
        let text = format!(
            "let all = 'I'; const ALL = 'IJLOSTZ', fill = () => {{ all = ALL; }};\n{statement}
            next() {{ this.n = 1; return all[DIE % all.length]; }}"
        );
        assert_taken(&text, "`next`");
    }
}

#[test]
fn an_objects_methods_may_lie_among_other_code() {
    assert_taken(
        "const a = 1;\nnext: function () { return ALL[DIE]; },\nvar ALL = 'IJLOSTZ';",
        "`next`",
    );
}

#[test]
fn a_bag_whose_constructor_was_not_copied_starts_empty_and_a_history_does_not() {
    let bag = "next() { if (!this.bag.length) this.bag = shuffle([...'IJLOSTZ']); return this.bag.pop(); }";
    assert!(super::never_opens_with_a_repeat(bag));
    let taken = account_of("test.js", bag).taken.unwrap();
    assert!(taken.is_guessed && taken.notes[0].contains("is guessed for `this.bag`"), "{taken:?}");
    assert!(taken.notes[1].contains("was skipped"), "{taken:?}");
    let started = format!("reset() {{ this.bag = ['Z']; }}\n{bag}");
    assert!(super::odds_of(&started, "Z") > 0.99);
    assert!(dealt(&started.replace("reset", "prepare"), 1, 1).is_err());
    let history =
        "next() { const p = LETTER; this.history.push(p); this.history.shift(); return p; }";
    assert!(account_of("test.js", history).taken.unwrap().part.is_some());
}

#[test]
fn what_a_script_cannot_have_is_named() {
    let dice = "import Phaser from 'phaser';\nconst next = () => Phaser.Math.RND.weightedPick([...'IJLOSTZ']);";
    assert_refused(dice, Some(2), "`Phaser` comes from");
}

#[test]
fn an_import_may_bear_a_built_in_name() {
    for name in ["Array", "Function", "JSON", "Map", "Number", "Object", "Set", "Symbol"] {
        let import = format!("import {{ {name} }} from 'tools';");
        assert_taken(&format!("{import} const next = () => LETTER;"), "`next`");
        let used = format!("{import}\nconst next = () => {name}.pick([...'IJLOSTZ']);");
        assert_refused(&used, Some(2), &format!("`{name}` comes from \"tools\""));
    }
    let alias = "const Die = { of: (it) => it }; import { Die as Set } from './die';";
    assert_taken(&format!("{alias} const next = () => Set.of(LETTER);"), "`next`");
    let pasted = "class Map { static of(it) { return it; } } import Map from './map';";
    assert_taken(&format!("{pasted} const next = () => Map.of(LETTER);"), "`next`");
}

#[test]
fn a_top_level_await_is_named_where_the_entry_needs_it() {
    let waits = "const all = await load();\n";
    assert_taken(&format!("{waits} const next = () => LETTER;"), "`next`");
    assert_refused(&format!("{waits} const next = () => all[DIE];"), Some(1), "an `await` at");
    let sets = "let sides = 7; const load = async () => { sides = 5; };
        await load(); const next = () => 'IJLOSTZ'[Math.floor(Math.random() * sides)];";
    assert_refused(sets, Some(2), "an `await` at");
    assert_refused(&sets.replace("await load()", "await (load)()"), Some(2), "an `await` at");
    assert_refused(
        "const awaiting = JSON.parse('{'), next = () => awaiting[DIE];",
        Some(1),
        "SyntaxError",
    );
}

#[test]
fn a_table_that_could_not_be_made_says_why() {
    let text = "let all; function Tile(name) {\nthis.picture = new Image(); }
        all = [...'IJLOSTZ'].map((it) => new Tile(it));\nconst next = () => all[DIE];";
    assert_refused(text, Some(4), "after its set-up failed (line 2: there is no Image here)");
}

#[test]
fn static_members_may_name_the_class_that_they_came_from() {
    let text = "static ALL = 'IJLOSTZ';\nstatic random() { return Game.ALL[DIE]; }";
    assert_taken(text, "`random`");
    assert!(account_of("test.js", text).taken.unwrap().notes[0].starts_with("`Game` is taken"));
    let other =
        "static ALL = 'IJLOSTZ';\nstatic next() { return Dice.pick(Game.ALL, Math.random); }";
    assert_refused(other, Some(2), "`Dice` is not defined");
}

#[test]
fn methods_may_come_without_the_constructor_that_assigns_them() {
    assert_taken("this.next = function () { return LETTER; };", "`next`");
    let own = "var self = this; this.all = 'IJLOSTZ';\nthis.next = () => self.all[DIE];";
    assert_taken(own, "`next`");
    assert_taken("// The ideal piece to deal.\nthis.next = () => LETTER;", "`next`");
    assert_taken(
        "this.any = function () { return Math.random(); }; const next = () => LETTER;",
        "`next`",
    );
    let written = "this.pick = function () { return LETTER; }; function deal() { return pick(); }";
    assert_eq!(account_of("test.js", written).taken, None);
    assert!(dealt(&pasted::filled(written), 1, 1).is_ok());
}

#[test]
fn a_subclass_that_only_sets_a_field_is_the_entry() {
    let text = "class Any { all = 'IJLOS'; next() { return this.all[DIE % this.all.length]; } }
        class Seven extends Any { all = 'IJLOSTZ'; }";
    assert_taken(text, "`Seven.next`");
    assert_taken(&text.replace(" extends ", "\nextends\n"), "`Seven.next`");
}

#[test]
fn the_methods_that_pieces_inherit_do_not_use_up_the_search() {
    let moves = (0..20)
        .map(|it| format!("move{it}(by) {{ return this.copy(); }}\n"))
        .collect::<Vec<_>>()
        .concat();
    let kinds =
        Piece::ALL.map(|it| format!("class Piece{it} extends Piece {{ type = '{it}'; }}\n"));
    let text = format!(
        "class Piece {{ tint = () => Math.random(); copy() {{ return new Piece(); }} {moves} }}
        {} const next = () => new [PieceI, PieceJ, PieceL, PieceO, PieceS, PieceT, PieceZ][DIE]();",
        kinds.concat()
    );
    assert_eq!(account_of("test.js", &text).taken.unwrap().entry, "next");
}
