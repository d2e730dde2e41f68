//! A shuffle whose order is left open must give the odds of one that is rolled at once.

use super::generated::{assert_fits, plain_games};
use super::*;
use crate::script::exact::{Orders, table_with};

/// Each shuffles `a`, fairly or not.
const SHUFFLES: [&str; 9] = [
    "for (let i = a.length - 1; i > 0; i--) {
        const j = Math.floor(Math.random() * (i + 1)); [a[i], a[j]] = [a[j], a[i]]; }",
    "let n = a.length, t, j;
     while (n) { j = Math.random() * n | 0; n--; t = a[n]; a[n] = a[j]; a[j] = t; }",
    "for (let i = 0; i < a.length; i++) {
        const j = i + ~~(Math.random() * (a.length - i)); [a[j], a[i]] = [a[i], a[j]]; }",
    "for (let i = a.length; i; i--) {
        const j = Math.floor(Math.random() * i); [a[i - 1], a[j]] = [a[j], a[i - 1]]; }",
    "for (let i = a.length - 1; i > 0; i--) {
        const j = Math.floor(Math.random() * i); [a[i], a[j]] = [a[j], a[i]]; }",
    "for (let i = 0; i < 3; i++) {
        const j = Math.floor(Math.random() * a.length); [a[i], a[j]] = [a[j], a[i]]; }",
    "a.sort(() => Math.random() - 0.5);",
    "a.sort(() => Math.round(Math.random()));",
    "a.sort(() => (Math.random() < 0.3 ? 1 : -1));",
];

/// Each deals from `bag()`, with a list `q` and a number `n` for its memory.
const USES: [&str; 32] = [
    "if (!q.length) q = bag(); return q.pop();",
    "if (!q.length) q.push(...bag()); return q.shift();",
    "if (q.length < 2) q = [...q, ...bag()]; return q.splice(0, 1)[0];",
    "if (q.length < 2) q = bag().concat(q); return q.pop();",
    "if (n === 0) q = bag(); const p = q[n]; n = (n + 1) % q.length; return p;",
    "if (!q.length) q = bag(); const [p, ...rest] = q; q = rest; return p;",
    "if (q.length < 2) q = bag(); const [, p, ...rest] = q, [...all] = rest; q = all; return p;",
    "if (!q.length) q = bag(); const [p, r, ...rest] = q.slice(); q = r === 'S' ? [r] : rest; return p;",
    "if (!q.length) q = bag(); const p = q[0]; q = q.slice(1); return p;",
    "if (!q.length) { q = bag(); if (q[0] === 'S') q.push(q.shift()); } return q.shift();",
    "if (!q.length) do q = bag(); while (q[0] === n); return (n = q.shift());",
    "if (!q.length) { q = bag(); q.unshift(...q.slice(3)); } return q.shift();",
    "if (!q.length) { q = bag(); q[1] = q[3]; q.length = 3; } return q.shift();",
    "if (!q.length) q = bag().reverse().filter((p) => p !== 'I'); return q.pop();",
    "if (!q.length) q = JSON.parse(JSON.stringify(bag())); return q.pop();",
    "if (!q.length) q = bag(); return Object.getOwnPropertyDescriptor(q.splice(-1), 0).value;",
    "const draw = () => (n?.length ? n : (n = bag())).pop(); while (q.length < 3) q.push(draw()); return q.shift();",
    "if (!n?.length) n = bag(); q.unshift(n.shift()); return q.length < 3 ? 'I' : q.pop();",
    "if (q.length < 2) q = bag(); return [0].map(() => q.pop())[0];",
    "if (q.length < 2) q = bag(); return ['I'].find(() => q.pop() === 'S') ?? q.pop();",
    "if (!q.length) q = bag(); function F() { this.p = 'I'; return q.pop(); } return new F().p;",
    "if (!q.length) q = bag(); const o = { get p() { return q.pop(); } }; return o.p === 'S' ? 'I' : 'T';",
    "if (!q.length) q = bag(); const o = { push(p) { n = p === 'S'; } }; o.push(q.pop()); return n ? 'I' : 'T';",
    "if (!q.length) q = bag(); try { return q?.pop().toLowerCase(); } finally { n = String(n); }",
    "function draw() { if (!n?.length) n = bag(); const p = n.pop(); if (!n.length) n = bag(); return p; } while (q.length < 3) q.push(draw()); return q.shift();",
    "if (!q.length) q = bag(); const out = []; function draw() { const p = q.pop(), get = () => { return p; }; n = get() === 'S'; return p; } out.push(draw()); return n ? 'I' : out[0];",
    "if (!q.length) q = bag(); const o = Object.defineProperty({}, 'p', { get() { return q.pop(); } }), p = o.p; if (n) { n = 0; return 'I'; } n = p === 'S'; return p;",
    "if (!q.length) q = bag(); if (n) { n = 0; return 'I'; } return [() => q.pop(), (p) => { n = p === 'S'; return p; }].reduce((p, f) => f(p), 0);",
    "if (q.length < 2) q = bag(); const out = []; function draw(k) { if (k) n = draw(0) === 'S'; return q.pop(); } out.push(draw(1)); return n ? 'I' : out[0];",
    "if (q.length < 2) q = bag(); const out = [], take = () => q.pop(), draw = (p = take()) => { n = p === 'S'; return take(); }; out.push(draw()); return n ? 'I' : out[0];",
    "if (q.length < 2) q = bag(); const out = [], take = () => q.pop(); out.push(['I', 'I'].reduce((p) => { n = p === 'S'; return take(); }, 'I')); return n ? 'I' : out[0];",
    "if (!q.length) q = bag(); const out = [], o = { draw(p) { n = p === 'S'; return String(p); } }; out.push(o.draw(q.pop())); return n ? 'I' : out[0];",
];

/// Each keeps what it has dealt, and some read that again.
const KEEPERS: [&str; 7] = [
    "if (!q.length) q = bag(); if (n === q.length) { n = 0; mix(q); } return q[n++];",
    "if (n === q.length) { q = n ? mix([...q]) : bag(); n = 0; } return q[n++];",
    "if (n === q.length) { const p = q[0]; q = bag(); n = 0; if (p) return p; } return q[n++];",
    "if (n === q.length) { q = n ? mix([...q.slice(1), ...q.slice(2)]) : bag().slice(1); n = 0; } return q[n++];",
    "if (n === 0) q = bag(); if (n === 2) mix(q); const p = q[n]; n = (n + 1) % 4; return p;",
    "if (n === q.length) { if (n) q[0] = 'I'; q = n ? mix(q) : bag().slice(1); n = 0; } return q[n++];",
    "if (!q.length) q = mix(n ||= [...'JSTZ']); const p = q[0]; q = q.slice(1); return p;",
];

fn script(pieces: &str, shuffle: &str, deal: &str) -> String {
    format!(
        "let q = [], n = 0;
        function mix(a) {{ {shuffle} return a; }}
        function bag() {{ return mix([...'{pieces}']); }}
        function deal() {{ {deal} }}"
    )
}

fn listed_with(orders: Orders, text: &str) -> std::sync::Arc<Table> {
    table_with(orders, &listed(text), &Progress::default())
        .unwrap_or_else(|why| panic!("{text}\n{why:?}"))
}

#[test]
fn leaving_an_order_open_changes_no_odds() {
    let taking = SHUFFLES.iter().flat_map(|it| USES.map(|deal| script("IJSTZ", it, deal)));
    let keeping = SHUFFLES.iter().flat_map(|it| KEEPERS.map(|deal| script("JSTZ", it, deal)));
    for text in taking.chain(keeping) {
        let [open, rolled] =
            [Orders::WhenSeen, Orders::AtOnce].map(|it| openings_of(&listed_with(it, &text), 7));
        assert!(open.keys().eq(rolled.keys()), "{text}");
        assert!(open.values().zip(rolled.values()).all(|(a, b)| (a - b).abs() < 1e-12), "{text}");
    }
}

#[test]
fn a_bag_from_the_set_up_forgets_its_order_too() {
    let text = script("IJLOSTZ", SHUFFLES[0], KEEPERS[1]) + " q = bag();";
    assert_fits(&listed_with(Orders::WhenSeen, &text), &plain_games(&text, "deal", 1), &text);
}

#[test]
fn a_bag_that_is_returned_whole_keeps_its_order_open() {
    let text = format!(
        "function bag() {{ const a = [...'IJLOSTZ'.repeat(2)]; {} return a; }}",
        SHUFFLES[0]
    );
    let table = listed_with(Orders::WhenSeen, &text);
    assert!((openings_of(&table, 3)["TTI"] - 4.0 / (14.0 * 13.0 * 12.0)).abs() < 1e-15);
}

#[test]
fn a_bag_that_is_filled_by_rolling_again_has_every_order_alike() {
    let roll = "const p = 'IJSTZ'[Math.floor(Math.random() * 5)];";
    for fill in [
        format!("while (q.length < 5) {{ {roll} if (!q.includes(p)) q.push(p); }}"),
        format!(
            "for (let i = 0; i < 5; i++) for (;;) {{ {roll} if (!q.includes(p)) {{ q.push(p); break; }} }}"
        ),
        format!(
            "while (q.length < 5) {{ {roll} let is = false; for (let i = 0; i < q.length; i++) is ||= Object.is(q[i], p); if (!is) q.push(p); }}"
        ),
    ] {
        let text =
            format!("const q = []; function deal() {{ if (!q.length) {fill} return q.pop(); }}");
        let openings = openings_of(&listed_with(Orders::WhenSeen, &text), 5);
        assert_eq!(openings.len(), 120, "{text}");
        assert!(openings.values().all(|it| (it - 1.0 / 120.0).abs() < 1e-12), "{text}");
    }
}

#[test]
fn bags_that_are_drawn_far_ahead_are_exact() {
    let ahead = "while (q.length < 15) q.push(...bag()); return q.shift();";
    for (pieces, shuffle, deal) in [
        ("IJLOSTZ", SHUFFLES[0], ahead),
        ("IJLOSTZ", SHUFFLES[0], &USES[14].replace('3', "9")),
        ("IJLOSTZ", SHUFFLES[1], &USES[22].replace('3', "9")),
        ("IJLOSTZIJLOSTZ", SHUFFLES[1], USES[0]),
        ("IJLOSTZIJLOSTZ", SHUFFLES[0], USES[4]),
        ("IJLOSTZ", SHUFFLES[1], KEEPERS[0]),
        ("IJLOSTZ", SHUFFLES[2], KEEPERS[1]),
        ("IJLOSTZ", SHUFFLES[4], USES[1]),
        ("IJLOSTZ", SHUFFLES[6], USES[0]),
        ("IJLOSTZ", "a.sort(() => Math.floor(Math.random() * 3) - 1);", USES[0]),
        ("IJLOSTZ", "a.sort(() => Math.random() > 0.5);", USES[0]),
    ] {
        let text = script(pieces, shuffle, deal);
        assert_fits(&listed_with(Orders::WhenSeen, &text), &plain_games(&text, "deal", 1), &text);
    }
}
