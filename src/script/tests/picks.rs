//! Games of which only the line that picks a piece can be run.

use super::pasted::{account_of, assert_refused, assert_taken, filled};
use super::*;
use crate::script::source::Slip;

#[test]
fn a_pick_is_run_where_no_function_can_be() {
    for text in [
        "function spawn(player) { player.piece = LETTER; paint(player); }",
        "const first = new Piece(SHAPES[DIE]);",
        "reset() { this.shape = LETTER; this.field.check(); }",
        "class A { constructor(game) { this.all = SHAPES; this.id = DIE; game.add(this.all[this.id]); } }",
        "class A { #die(low, n) { return low + Math.floor(Math.random() * n); } static N = 7;
            #make(x) { const kind = this.#die(0, A.N); board.add(kind, x); } }",
        "function App() { const all = [...'IJLOSTZ']; useEffect(() => { setPiece(all[DIE]); }, []); }",
        "var all; function load(pen) { all = 'IJLOSTZ'; pen.clear(); }
            function spawn(a, b) { a.now = b ?? all.charAt(DIE); }",
        "const any = (list) => list[Math.floor(Math.random() * list.length)], ALL = [...'IJLOSTZ'];
            function spawn(a, b) { a.colour = any(b.colours); a.now = any(ALL); a.x = DIE; }",
        "const ALL = SHAPES; function spawn(game, x) { game.add(game.ALL[DIE], x); }",
        "function spawn(a, b) { switch (DIE) { case 0: a.add(new Bar(b)); } }",
        "function spawn(a, b) { a.now = a.next ? a.next : LETTER; a.next = LETTER; }",
        "function spawn(a, b) { const n = DIE; a.paint(COLORS[n], n); }",
        "function reset(a, b) { a.now = LETTER; } function drop(a, b) { if (a.hits) reset(a, b); }
            function size() { return 4; } reset(game, page);",
        "import _ from 'lodash'; function spawn(a, b) { a.now = _.sample([...'IJLOSTZ']); }",
    ] {
        assert_taken(text, "`pickOnLine");
        let taken = account_of("test.js", text).taken.unwrap();
        assert!(taken.is_guessed && taken.notes[0].starts_with("Only the pick on line"), "{text}");
    }
}

#[test]
fn a_pick_that_may_be_only_part_of_a_rule_is_not_run() {
    let spawn =
        |body: &str| format!("const ALL = [...'IJLOSTZ']; function spawn(a, b) {{ {body} }}");
    for body in [
        "let p = LETTER; if (p === a.last) p = LETTER; a.last = p;",
        "let p; do p = LETTER; while (a.saw(p)); a.now = p;",
        "for (let n = 0; n < 4; n++) { a.now = LETTER; if (a.isFresh()) break; }",
        "const p = LETTER; if (a.saw(p)) return spawn(a, b); a.now = p;",
        "const p = ALL[DIE]; a.now = a.seen.includes(p) ? 'I' : p;",
        "const n = DIE; a.now = ALL[(a.last + n) % 7];",
        "let n = DIE; if (a.isFirst && n > 3) n = 0; a.now = ALL[n];",
        "a.now = a.drought > 12 ? 'I' : LETTER;",
        "if (a.drought > 12) a.now = new Piece('I'); else a.now = new Piece(LETTER);",
        "if (a.drought > 12) return a.add('I'); a.add(LETTER);",
        "if (Math.random() < 0.1) a.add('I'); else a.add(LETTER);",
        "const n = Math.floor(Math.random() * ALL.length); a.now = ALL[n]; ALL.splice(n, 1);",
        "const n = DIE; a.now = ALL[n]; ALL[n] = a.rarest;",
        "a.now = LETTER; a.next = ALL[Math.floor(Math.random() * 4)];",
        "a.first = LETTER; a.next = a.pool[Math.floor(Math.random() * a.pool.length)];",
        "a.tint = DIE; a.order.sort(() => Math.random() - 0.5);",
        "a.tint = DIE; a.order = shuffle(b);",
        "a.tint = DIE; let n = Math.random() * a.total; a.now = ALL.find((it) => (n -= a.weights[it]) < 0);",
        "let p = LETTER; if (a.saw(p)) p = LETTER; a.now = p;",
        "a.next = { type: LETTER }; if (a.next.type === b.type) a.next = { type: LETTER };",
        "const p = LETTER; a.now = { type: a.drought > 12 ? 'I' : p };",
        "if (a.isDry) a.now = new Piece('I'); else { const p = LETTER; a.now = new Piece(p); }",
        "const p = LETTER; if (a.used[p]) setTimeout(spawn); a.now = p;",
        "let p; for (let n = 0; n < 4 && a.saw(p); n++) p = LETTER; a.now = p;",
        "while (a.all.length < 5) { a.all.push(LETTER); if (a.repeats()) a.all.pop(); }",
        "const p = ALL[DIE]; b.remove(ALL, p); a.now = p;",
        "const m = DIE, n = DIE; a.now = ALL[Math.min(m, n)];",
        "function vary(p) { if (p === a.last) p = 'I'; return p; } a.now = vary(LETTER);",
        "a.tip = ['Go', 'Stop', 'Wait', 'Drop', 'Turn', 'Hold', 'Rest'][DIE];",
        "a.x = DIE; a.colour = ALL[DIE];",
    ] {
        assert!(account_of("test.js", &spawn(body)).taken.is_none(), "{body}");
    }
    let again = "function make(a, b) { const p = LETTER; return a.piece(p); }
        function spawn(a, b) { let p = make(a); if (p.type === b.type) p = make(a); }";
    let twice = "function roll(a, b) { a.next = LETTER; }
        function spawn(a, b) { roll(a); if (a.next === a.now) roll(a); }";
    for text in [again, twice, "function start(a, b) { a.next = LETTER; }"] {
        assert!(account_of("test.js", text).taken.is_none(), "{text}");
    }
}

#[test]
fn an_entry_that_reaches_the_page_offers_its_pick() {
    let text = "function next() {\nconst p = LETTER;\ndocument.title = p; return p; }";
    assert_refused(text, Some(3), "or choose #pickOnLine2");
    assert_eq!(account_of("test.js", text).entries, ["pickOnLine2"]);
    assert!(account_of("test.js#pickOnLine2", text).taken.is_some());
    let moved = account_of("test.js#pickOnLine3", text);
    assert!(moved.taken.is_none() && moved.entries == ["pickOnLine2"]);
}

#[test]
fn a_slip_in_a_pick_shows_on_its_line() {
    let text =
        "function spawn(a, b) {\nconst n = Math.round(Math.random() * 6);\na.add(SHAPES[n]); }";
    let script = listed(&filled(text));
    assert_eq!(slips_in(&script, &Progress::default()), [(Slip::Rounding, 2)]);
    let table = table(&script, &Progress::default()).unwrap();
    assert!((openings_of(&table, 1)["Z"] - 1.0 / 12.0).abs() < 1e-12);
    assert_refused(&text.replace('6', "7"), Some(2), "gave undefined");
}

#[test]
fn a_picture_beside_the_pick_does_not_stop_it() {
    let class = "class Game { static ALL = SHAPES; static TILES = [new Image()];
        move(a, b) { a.now = Game.ALL[DIE]; setTimeout(b); } }";
    let tools = "function Tools() { this.cell = function () { return document.body; };
        this.spawn = function (a, b) { a.now = LETTER; this.cell().paint(b); }; }";
    assert_taken(class, "`pickOnLine");
    assert_taken(tools, "`pickOnLine");
}

#[test]
fn a_number_that_only_chooses_a_colour_is_no_pick() {
    let text = "function spawn(a, b) { const n = DIE; a.add(b.square, COLORS[n]); }";
    assert!(account_of("test.js", text).taken.is_none());
}

#[test]
fn a_colour_that_follows_the_pick_may_be_painted_over() {
    let text = "const ALL = SHAPES; let n = DIE, now = ALL[n];
        function draw(a, b) { pen.ink = 'black'.trim(); pen.ink = COLORS[n]; pen.fill(now, a, b); }";
    assert_taken(text, "`pickOnLine");
}

#[test]
fn a_pick_in_a_field_is_not_put_in_a_method_of_ours() {
    let text = "class Game { constructor(private a: Pen, b: Pen) {}
        spawn = (a, b) => { a.add(LETTER); }; }";
    let note = &account_of("test.ts", text).taken.unwrap().notes[0];
    assert!(note.starts_with("Only the pick on line 2 is run"), "{note}");
}
