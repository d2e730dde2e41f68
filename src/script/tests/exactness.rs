use super::*;
use crate::piece::letters;
use crate::progress::Stopped;

fn openings(text: &str, length: usize) -> BTreeMap<String, f64> {
    let table = table(&listed(text), &Progress::default());
    openings_of(&table.unwrap_or_else(|why| panic!("{text}\n{why:?}")), length)
}

#[track_caller]
fn assert_sampled(text: &str, words: &str) {
    dealt(text, 1, 30).unwrap_or_else(|fault| panic!("{text}\n{fault}"));
    match table(&listed(text), &Progress::default()) {
        Err(Unlisted::Inexact(reason)) => assert!(reason.contains(words), "{text}\n{reason}"),
        other => panic!("{text}\n{other:?}"),
    }
}

#[test]
fn memory_is_followed_wherever_it_is_kept() {
    let counter = "{ let n = 0; return () => n = (n + 1) % 3; }";
    let step = |place: &str| format!("({place} = (({place} | 0) + 1) % 3)");
    for (top, count) in [
        ("let n = 0;", step("n")),
        (r"var \u006e = 0;", step("n")),
        ("", "(n = typeof n == 'number' ? (n + 1) % 3 : 1)".to_owned()),
        ("const box = { in: [0] };", step("box.in[0]")),
        ("const all = [1, 2, 0];", "(all.push(all.shift()), all[2])".to_owned()),
        (
            "const all = new Set();",
            "(all.size < 2 ? all.add(all.size) : all.clear(), all.size)".to_owned(),
        ),
        ("const box = {};", "Object.assign(box, { n: ((box.n | 0) + 1) % 3 }).n".to_owned()),
        (
            "const box = { 0: 0, 1: 0 };",
            "(box[1] ? (delete box[1], 2) : 1 in box ? box[1] = 1 : box[1] = 0)".to_owned(),
        ),
        (&format!("const next = (() => {counter})();"), "next()".to_owned()),
        ("const next = (n => () => n = (n + 1) % 3)(0);", "next()".to_owned()),
        (
            "const next = function () { return this.n = (this.n + 1) % 3; }.bind({ n: 0 });",
            "next()".to_owned(),
        ),
        (
            "const next = new function () { this.n = 0; return () => this.n = (this.n + 1) % 3; };",
            "next()".to_owned(),
        ),
        ("", step("deal.n")),
        ("", step("deal.prototype.n")),
        ("", step("exports.n")),
        ("", "(PIECES.n = ((PIECES.n | 0) + 1) % 3)".to_owned()),
        (
            "const a = [0]; function f() { try { a[0] = (a[0] + 1) % 3; } catch {} }",
            "(f(), a[0])".to_owned(),
        ),
        (
            "class A { static #n = 0; static f() { return A.#n = (A.#n + 1) % 3; } }",
            "A.f()".to_owned(),
        ),
        (
            "const a = { n: 0, get next() { return this.n = (this.n + 1) % 3; } };",
            "a.next".to_owned(),
        ),
        (
            "const a = [0]; Array.prototype.step = function () { return this[0] = (this[0] + 1) % 3; };",
            "a.step()".to_owned(),
        ),
    ] {
        let text = format!("{top}\nfunction deal() {{ return PIECES[{count}]; }}");
        assert_eq!(letters(&dealt(&text, 1, 7).unwrap()), "JLIJLIJ", "{text}");
        assert_eq!(openings(&text, 7), [("JLIJLIJ".to_owned(), 1.0)].into(), "{text}");
    }
}

#[test]
fn a_write_that_no_sample_would_meet_is_followed() {
    let text = "const a = [0];
        function deal() { if (roll(99) + roll(99) === 196) a[0] = 1; return PIECES[a[0]]; }";
    assert!((openings(text, 2)["JJ"] * 9801.0 - 1.0).abs() < 1e-9);
}

#[test]
fn memory_that_keeps_growing_is_told_from_a_long_count() {
    let listing = |step: &str| {
        let text = format!(
            "let n = 0, log = [], tally = Array(7).fill(0);
            function deal() {{ const it = roll(7); {step}; return PIECES[it]; }}"
        );
        table(&listed(&text), &Progress::default())
    };
    for step in ["n++", "n--", "log.push(it)", "log += it", "tally[it]++"] {
        let Err(Unlisted::Inexact(reason)) = listing(step) else { panic!("{step} is exact") };
        let causes = ["its memory grows", "too much data"];
        assert!(causes.iter().any(|it| reason.contains(it)), "{step}: {reason}");
    }
    for step in
        ["n = (n + 1) % 1000", "n = Math.min(n + 1, 999)", "n = (n + 1) & 255; log = [log[1], it]"]
    {
        assert!(listing(step).is_ok(), "{step}");
    }
}

#[test]
fn memory_that_cannot_be_saved_deals_but_is_never_exact() {
    let special = "special kind";
    let built_in = "changes a built-in";
    let make = "function make() { let n = 0; return () => n = (n + 1) % 3; }";
    for (top, count, words) in [
        ("let n = 0;", "n++", "too many states"),
        ("const all = new Uint8Array(1);", "all[0]++", special),
        ("const all = Array(99).keys();", "all.next().value", special),
        ("const a = /./g;", "(a.test('xxx'), a.lastIndex)", special),
        ("const a = []; for (let n = 0; !a[0]; ) a[0] = () => n++;", "a[0]()", "closure keeps `n`"),
        (&format!("{make} const a = make(), b = make();"), "(a() + b())", "closure keeps `n`"),
        ("const f = (function () { return () => arguments[0]++; })(0);", "f()", "`arguments`"),
        (&format!("{make} let f;"), "(f ??= make())()", "a function"),
        ("", "(Math.n = (Math.n | 0) + 1)", built_in),
        ("", "([].values().next.n = ([].values().next.n | 0) + 1)", built_in),
        ("", "(globalThis.n = (globalThis.n | 0) + 1)", built_in),
        ("", "Error.stackTraceLimit++", built_in),
        ("Math.n = [0];", "Math.n[0]++", "data in a built-in"),
        ("Math.random = () => 0.5;", "Math.floor(Math.random() * 7)", "replaces the built-in"),
        ("var n = 1;", "(this.n | 0)", "`n`"),
        ("", "deal.constructor('return 1')()", "constructor"),
        ("let n = 0;", "eval('n++')", "eval"),
        ("const a = [0];", "(Reflect.set(a, 0, a[0] + 1), a[0])", "Reflect"),
        ("const a = [0];", "(Array.of.call(function () { return a; }, 1), 1)", "can't be followed"),
        ("const a = [0]; async function f() { a[0]++; }", "(f(), a[0])", "async"),
        (
            "function f() { { function g() {} } return typeof g; }",
            "f().length",
            "outside its block",
        ),
        (
            "function f() { try { return Math.random() ** 2 * 7 | 0; } catch { return 0; } }",
            "f()",
            "Math.random()",
        ),
        ("", "(typeof Math.random()).length", "Math.random()"),
        ("", "[0].map(Math.random).map((it) => typeof it)[0].length", "Math.random()"),
        ("", "+(Math.random() < Math.random())", "Math.random()"),
    ] {
        assert_sampled(&format!("{top}\nfunction deal() {{ return PIECES[{count} % 7]; }}"), words);
    }
    assert_sampled(example("generator.js"), "generator");
}

#[test]
fn a_fraction_is_cut_or_compared_exactly() {
    let third = 1.0 / 3.0;
    for (die, odds) in [
        ("Math.round(Math.random() * 2)", [0.25, 0.5, 0.25]),
        ("Math.floor(Math.floor(Math.random() * 1 + 3) * Math.random())", [third; 3]),
        ("Math.floor(Math.random() * -2.5) + 3", [0.2, 0.4, 0.4]),
        ("Math.ceil(Math.random() * 3) - 1", [third; 3]),
        ("Math.random() * 2.5 | 0", [0.4, 0.4, 0.2]),
        ("Math.trunc(Math.random() * 4 - 2) + 1", [0.25, 0.5, 0.25]),
        ("parseInt(3 - Math.random() / 0.5 * 1.5)", [third; 3]),
        (
            "(() => { const r = Math.random(); return r < 0.1 ? 0 : 0.3 >= r ? 1 : 2; })()",
            [0.1, 0.2, 0.7],
        ),
    ] {
        let listed = openings(&format!("function deal() {{ return PIECES[{die}]; }}"), 1);
        assert_eq!(listed.len(), 3, "{die}");
        assert!(listed.values().zip(odds).all(|(a, b)| (a - b).abs() < 1e-12), "{die}: {listed:?}");
    }
}

#[test]
fn constants_and_helpers_are_exact() {
    let text = "'use strict';
        // Try this: let a class get its arguments.
        const SETS = Object.freeze({ sz: 'SZ'.split(''), all: [...PIECES] });
        const pick = (list) => list[roll(list.length)], unused = function () {};
        function start() { return { set: SETS.sz, pick }; }
        function deal(state) {
            function inner() { return state.set === SETS.sz ? state.pick(state.set) : 'I'; }
            return inner();
        }
        module.exports = { start, deal };";
    assert_eq!(openings(text, 1), [("S".to_owned(), 0.5), ("Z".to_owned(), 0.5)].into());
}

#[test]
fn a_state_keeps_what_json_would_lose() {
    for (made, test) in [
        ("{ a: undefined }", "'a' in x"),
        ("1n", "x === 1n"),
        ("{ [Symbol.iterator]: 1 }", "Symbol.iterator in x"),
        ("NaN", "Number.isNaN(x)"),
        ("-Infinity", "x < 0"),
        ("-0", "Object.is(x, -0)"),
        ("'t'", "x === 't'"),
        ("new Set([2, 'I'])", "[...x].join() === '2,I'"),
        ("new Map([[s, 1]])", "x.get(s) === 1"),
        ("Array(2).fill([])", "x[0] === x[1]"),
        ("s", "x === s"),
        ("PIECES", "x === PIECES"),
        ("[, 1, ,]", "!(0 in x) && x.length === 3"),
        ("[undefined]", "0 in x"),
        ("Object.assign([, 1], { a: 2 })", "x.a === 2 && !(0 in x)"),
        ("{ b: 1, a: 1 }", "Object.keys(x).join() === 'b,a'"),
    ] {
        let text = format!(
            "function deal(s) {{ const x = s.x, had = 'x' in s; s.x = {made};
                return !had ? 'O' : {test} ? 'T' : 'Z'; }}"
        );
        assert_eq!(letters(&dealt(&text, 1, 3).unwrap()), "OTT", "{made}");
        assert_eq!(openings(&text, 3), [("OTT".to_owned(), 1.0)].into(), "{made}");
    }
}

#[test]
fn a_state_that_cannot_be_copied_is_sampled() {
    for (made, words) in [
        ("() => 1", "holds a function"),
        ("{ get a() { return 1; } }", "getter"),
        ("Object.defineProperty({}, 'a', { value: 1 })", "frozen"),
        ("Object.freeze({})", "frozen"),
        ("{ __proto__: { a: 1 } }", "class was made"),
        ("{ __proto__: Array.prototype }", "special kind"),
        ("Object.assign(new Set(), { a: 1 })", "special kind"),
        ("PIECES.values()", "special kind"),
        ("((strings) => strings)`a`", "tagged template"),
        ("(s.x ?? []).concat(1)", "too much data"),
    ] {
        assert_sampled(&format!("function deal(s) {{ s.x = {made}; return 'I'; }}"), words);
    }
}

#[test]
fn start_may_roll() {
    let text = "function start() { return { piece: 'SZZ'[roll(3)] }; }
        function deal(state) { return state.piece; }";
    assert_eq!(openings(text, 2), [("SS".into(), 1.0 / 3.0), ("ZZ".into(), 2.0 / 3.0)].into());
}

#[test]
fn joining_paths_changes_no_odds() {
    for body in [
        "let p; for (let i = 0; i < 3; i++) { p = PIECES[roll(7)]; if (!s.h.includes(p)) break; }",
        "let p, n = 0; do p = PIECES[roll(7)]\n while (s.h.indexOf(p) >= 0 && ++n < 3)",
        "let p = 'I'; for (let i = 0; i < 3; i++) { const was = p; p = few(); if (was !== p) break; }",
        "let p = 'I'; for (var i = 0; i < 3; i++) { if (roll(2)) continue; p = few(); }",
        "let p = 'I'; const f = () => p; for (let i = 0; i < 3; i++) p = f() === 'I' ? few() : any();",
        "const all = []; for (let i = 0; i < 3; i++) all.push(few()); const p = all[0];",
        "let a = ['I']; const [[p]] = [a, (() => { for (let i = 0; i < 3; i++) { a[0] = few(); a = ['O']; } })()];",
    ] {
        let text = format!(
            "function start() {{ return {{ h: ['I', 'T'] }}; }}
            function any() {{ return PIECES[roll(7)]; }}
            const few = () => PIECES[roll(2)];
            function deal(s) {{ {body}\n s.h = [p, s.h[0]]; return s.p && s.p !== 'p' ? 'X' : p; }}"
        );
        // A loop with a label is left alone.
        let plain = openings(&text.replace("for (", "a: for (").replace("do p", "a: do p"), 3);
        let joined = openings(&text, 3);
        assert!(plain.keys().eq(joined.keys()), "{body}");
        assert!(plain.values().zip(joined.values()).all(|(a, b)| (a - b).abs() < 1e-12), "{body}");
    }
}

#[test]
fn a_fraction_is_cut_only_by_the_built_in_methods() {
    let signed =
        "function deal() { return (Math.random() - 0.25).toFixed() === '-0' ? 'I' : 'T'; }";
    assert!((openings(signed, 1)["I"] - 0.25).abs() < 1e-12);
    let own = "const all = { splice: (at) => [at < 0.1 ? 'I' : 'T'] };
        function deal() { return all.splice(Math.random() * 7, 1)[0]; }";
    assert_sampled(own, "not cut");
    assert_sampled(
        "function deal() { return Math.random().toFixed(1) === '0.1' ? 'I' : 'T'; }",
        "not cut",
    );
}

#[test]
fn a_long_loop_of_rerolls_is_exact() {
    // Followed roll by roll, it would have over 3 billion paths.
    for rolled in ["PIECES[roll(7)]", "any()"] {
        let text = format!(
            "function any() {{ return PIECES[roll(7)]; }}
            const AVOIDED = ['I', 'J', 'L'];
            function deal() {{
                for (let i = 1; ; i++) {{
                    const piece = {rolled};
                    if (!AVOIDED.includes(piece) || i === 20) return piece;
                }}
            }}"
        );
        let expected = (3.0_f64 / 7.0).powi(19) / 7.0;
        assert!((openings(&text, 1)["I"] / expected - 1.0).abs() < 1e-12, "{rolled}");
    }
}

#[test]
fn a_loop_that_rolls_until_it_is_content_is_exact() {
    let until = "let last = 'I';
        function deal() { let p; do p = PIECES[roll(7)]; while (p === last); return last = p; }";
    let listed = openings(until, 1);
    assert!(listed.len() == 6 && listed.values().all(|chance| (chance - 1.0 / 6.0).abs() < 1e-15));

    let filling = "function deal() {
        const bag = [];
        while (bag.length < 3) { const p = PIECES[roll(3)]; if (!bag.includes(p)) bag.push(p); }
        return bag[2];
    }";
    assert!(openings(filling, 1).values().all(|chance| (chance - 1.0 / 3.0).abs() < 1e-15));
    assert_sampled(
        "function deal() { if (!roll(9999)) while (roll(2) < 2); return 'I'; }",
        "on and on",
    );
}

#[test]
fn too_many_paths_get_a_mend() {
    let double = "let bag = [];
        function deal() {
            const rest = [...PIECES, ...PIECES];
            if (!bag.length) bag = rest.concat().map(() => rest.splice(roll(rest.length), 1)[0]);
            return bag.pop();
        }";
    assert_sampled(double, "drawing one a deal");
}

#[test]
fn a_rare_bad_piece_is_found() {
    let script = listed("function deal() { return roll(9999) ? 'I' : 'X'; }");
    let Err(Unlisted::Stopped(Stopped::Fault(fault))) = table(&script, &Progress::default()) else {
        panic!("a fault");
    };
    assert!(fault.message.contains("not a piece"));
}

#[test]
fn a_listing_that_was_held_up_or_cancelled_is_not_remembered_as_inexact() {
    let script = listed("function deal(s) { s.n = ((s.n | 0) + 1) % 99; return PIECES[s.n % 7]; }");
    let cancelled = Progress::default();
    cancelled.cancel();
    assert_eq!(table(&script, &cancelled).unwrap_err(), Unlisted::Stopped(Stopped::Cancelled));

    let overdue = Progress::default();
    let mut watchdog = crate::progress::Watchdog::default();
    assert!(overdue.running_script(|| (0..99).any(|_| watchdog.watch(&overdue).is_err())));
    assert!(matches!(table(&script, &overdue), Err(Unlisted::Stopped(_))));

    assert!(table(&script, &Progress::default()).is_ok());
}

#[test]
fn fields_that_no_deal_reads_are_no_part_of_the_state() {
    let game = |read: &str| {
        pasted::filled(&format!(
            "class Game {{
                constructor() {{ this.stars = Array(2000).fill(0); this.old = 'I'; this.last = LETTER; }}
                next() {{ const p = LETTER; {read} this.old = this.last; return this.last = p; }}
            }}"
        ))
    };
    let listing = |read| table(&listed(&game(read)), &Progress::default());
    assert_eq!(openings_of(&listing("").unwrap(), 2).len(), 49);
    // Each is too rare for the rehearsals to meet.
    for read in
        ["this.old", "Object.values(this)[1]", "Object.getOwnPropertyDescriptor(this, 'old').value"]
    {
        let rare = format!("if (Math.random() < 1e-6) return {read};");
        let small = game(&rare).replace("2000", "2");
        let table = table(&listed(&small), &Progress::default()).unwrap();
        let first = openings_of(&table, 1)["I"];
        assert!((first - (1e-6 + (1.0 - 1e-6) / 7.0)).abs() < 1e-12, "{read}");
    }
}
