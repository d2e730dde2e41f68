//! Holds the exact results of many generated scripts against plain runs of their untouched source.

use rquickjs::{Context, Function, Runtime};

use super::*;
use crate::chance::{Chance, Seeded};

const SCRIPTS: u64 = 100;
const GAMES: usize = 20;
const PIECES: usize = 200;

/// A whole number below `N`, evenly or not.
const DICE: [&str; 19] = [
    "Math.floor(Math.random() * N)",
    "(N * Math.random() | 0)",
    "~~(Math.random() * N)",
    "parseInt(Math.random() * N, 10)",
    "(Math.ceil(Math.random() * N) - 1)",
    "Math.round(Math.random() * (N - 1))",
    "Math.trunc((1 - Math.random()) * N)",
    "Math.floor(Math.random() * (N - 0.5))",
    "(Math.floor(Math.random() * 10) % N)",
    "(Math.random() < 0.3 ? 0 : Math.floor(Math.random() * N))",
    "Math.floor(rng() * N)",
    "(+(Math.random() * (N - 1)).toFixed())",
    "((faces) => faces.splice(Math.random() * N, 1)[0])([...Array(N).keys()])",
    "((faces) => +faces.charAt(Math.random() * N))('0123456')",
    "between(0, N - 1)",
    "weighted(N)",
    "twoLooks(N)",
    "[...Array(N).keys()].slice(0, 3).sort(() => Math.random() - 0.4)[0]",
    "Math.floor(Math.random() * Math.random() * N)",
];

const HELPERS: &str = "
    const rng = () => Math.random();
    function between(low, high) { return Math.floor(low + Math.random() * (high - low + 1)); }
    function weighted(n) {
        let ticket = Math.random() * (n + 1) * n / 2;
        for (let face = 0; face < n; face++) if ((ticket -= face + 1) < 0) return face;
        return 0;
    }
    function twoLooks(n) { const r = Math.random(); return r > 0.8 ? 0 : Math.floor(r * n); }";

/// Each leaves a number in `p`. `A` is a remembered number, `L` a remembered list, `D(n)` a die.
const RULES: [&str; 14] = [
    "p = D(7);",
    "p = D(7); if (p === A) p = D(7); A = p;",
    "do { p = D(7); } while (p === A); A = p;",
    "p = D(7); while (L.includes(p)) p = D(7); L.push(p); if (L.length > 2) L.shift();",
    "for (let i = 0; i < 3; i++) { p = D(7); if (!L.some((q) => q === p)) break; } L.splice(0, 9, p);",
    "p = A; for (let i = 0; i < 3; i++) { p = (p + D(2)) % 7; } A = p;",
    "if (!L.length) L.push(0, 1, 2, 3, 4, 5, 6); p = L.splice(D(L.length), 1)[0];",
    "while (L.length < 2) { const q = D(7); if (L.indexOf(q) < 0) L[L.length] = q; } p = L.pop();",
    "p = A; A = D(7);",
    "const seen = [0]; p = (seen.length + (() => { while (seen.length < 3 && D(2)) seen.push(1); return D(7); })() + seen.length) % 7;",
    "const box = { n: 0 }; const bump = () => box.n++; for (let i = 0; i < 3; i++) if (D(2)) bump(); p = (box.n + D(5)) % 7;",
    "let n = 0; const bump = () => n++; for (let i = 0; i < 3; i++) if (D(2)) bump(); p = (n + D(5)) % 7;",
    "if (D(7) + D(7) === 11) [A] = [(A + 1) % 3]; p = (A + D(5)) % 7;",
    "try { if (D(3) === 0) throw 1; p = D(7); } catch { p = A; } finally { A = (A + 1) % 2; }",
];

/// The code, then `A` and `L`, then an expression for the function that deals.
const HOMES: [[&str; 4]; 12] = [
    ["let a = FIRST; const l = []; function next() { BODY }", "a", "l", "next"],
    ["var m = { in: { a: FIRST, l: [] } }; const next = () => { BODY };", "m.in.a", "m.in.l", "next"],
    ["a = FIRST; l = []; function next() { BODY }", "a", "l", "next"],
    ["function next() { BODY } next.a = FIRST; next.l = [];", "next.a", "next.l", "next"],
    ["const dealer = { a: FIRST, l: [], next() { BODY } };", "this.a", "this.l", "() => dealer.next()"],
    ["function make() { let a = FIRST, l = []; return () => { BODY }; }", "a", "l", "make()"],
    ["const next = ((a, l) => function () { BODY })(FIRST, []);", "a", "l", "next"],
    ["class R { a = FIRST; l = []; next() { BODY } }", "this.a", "this.l", "((r) => () => r.next())(new R())"],
    ["class R { #a = FIRST; #l = []; next = () => { BODY }; }", "this.#a", "this.#l", "new R().next"],
    ["class R { static a = FIRST; static l = []; static next() { BODY } }", "R.a", "this.l", "() => R.next()"],
    [
        "function R() { this.m = new Map([['l', []]]); this.a = FIRST; this.next = this.next.bind(this); }
         R.prototype.next = function () { BODY };",
        "this.a",
        "this.m.get('l')",
        "new R().next",
    ],
    [
        "function start() { return { a: FIRST, l: [] }; } function deal(state) { BODY }",
        "state.a",
        "state.l",
        "((state) => () => deal(state))(start())",
    ],
];

/// A script, and an expression for the function that deals.
fn generate(seed: u64) -> (String, &'static str) {
    let mut chance = Seeded::new(seed);
    let [home, number, list, dealer] = HOMES[chance.roll(HOMES.len())];
    let rule = RULES[chance.roll(RULES.len())].replace('A', number).replace('L', list);
    let first = ["0", "D(3)"][chance.roll(2)];
    let body = format!("let p; {rule} return 'IJLOSTZ'[p];");
    let text = home.replace("FIRST", first).replace("BODY", &body);
    let mut parts = text.split("D(");
    let mut text = format!("{HELPERS}\n{}", parts.next().unwrap());
    for part in parts {
        let (sides, rest) = part.split_once(')').unwrap();
        // Sorting three items gives too few faces for a rule that rolls until it has a new one.
        let dice = DICE.iter().filter(|die| sides != "7" || !die.contains("sort"));
        let dice: Vec<_> = dice.collect();
        text += &dice[chance.roll(dice.len())].replace('N', sides);
        text += rest;
    }
    (text, dealer)
}

/// Games in a bare engine, with nothing of this crate's but a seeded `Math.random`.
pub fn plain_games(text: &str, dealer: &str, seed: u64) -> Vec<Vec<Piece>> {
    let context = Context::full(&Runtime::new().unwrap()).unwrap();
    let chance = std::sync::Mutex::new(Seeded::new(seed));
    let random = move || chance.lock().unwrap().roll(1 << 30) as f64 / f64::from(1 << 30) + 1e-10;
    let game = format!("{text}\nreturn Array.from({{ length: {PIECES} }}, {dealer}).join('');");
    context.with(|ctx| {
        let math: rquickjs::Object = ctx.globals().get("Math").unwrap();
        math.set("random", Function::new(ctx.clone(), random).unwrap()).unwrap();
        let make: Function = ctx.globals().get("Function").unwrap();
        let game: Function = make.call((game,)).unwrap();
        (0..GAMES).map(|_| crate::piece::pieces(&game.call::<_, String>(()).unwrap())).collect()
    })
}

/// Every piece must be possible, and each must follow each other as often as the table says.
pub fn assert_fits(table: &Table, games: &[Vec<Piece>], text: &str) {
    let mut errors: BTreeMap<_, (f64, f64)> = BTreeMap::new();
    for game in games {
        let mut belief = BTreeMap::from([(0, 1.0)]);
        for (place, &dealt) in game.iter().enumerate() {
            let mut odds = [0.0; 7];
            let mut after = BTreeMap::new();
            for (&state, &weight) in &belief {
                for step in table.deals_from(state) {
                    odds[step.piece.index()] += weight * step.chance;
                    if step.piece == dealt {
                        *after.entry(step.to).or_insert(0.0) += weight * step.chance;
                    }
                }
            }
            assert!((odds.iter().sum::<f64>() - 1.0).abs() < 1e-9, "{text}");
            assert!(odds[dealt.index()] > 0.0, "piece {place} is impossible for {text}");
            for weight in after.values_mut() {
                *weight /= odds[dealt.index()];
            }
            belief = after;
            for (piece, chance) in Piece::ALL.into_iter().zip(odds) {
                for before in [None, Some(game[..place].last())] {
                    let (error, variance) = errors.entry((before, piece)).or_default();
                    *error += f64::from(piece == dealt) - chance;
                    *variance += chance * (1.0 - chance);
                }
            }
        }
    }
    for (cell, (error, variance)) in errors {
        assert!(
            error.abs() < 5.0 * variance.abs().sqrt() + 3.0,
            "{cell:?} is {error} out in {text}"
        );
    }
}

#[test]
fn every_exact_result_fits_a_plain_run_of_the_source() {
    let mut exact = 0;
    for seed in 0..SCRIPTS {
        let (text, dealer) = generate(seed);
        match table(&listed(&text), &Progress::default()) {
            Ok(table) => {
                assert_fits(&table, &plain_games(&text, dealer, seed), &text);
                exact += 1;
            }
            Err(Unlisted::Inexact(reason)) => {
                assert!(text.contains("random() * Math.random()"), "{reason}: {text}");
            }
            Err(stopped) => panic!("{stopped:?}: {text}"),
        }
    }
    assert!(exact > SCRIPTS * 3 / 4, "{exact}");
}

#[test]
#[should_panic(expected = "out in")]
fn the_check_catches_odds_that_are_slightly_wrong() {
    let text = "const next = () => 'IJLOSTZ'[Math.floor(Math.random() * 7)];";
    let table = table(&listed(text), &Progress::default()).unwrap();
    assert_fits(&table, &plain_games(&text.replace("* 7", "* 6.6"), "next", 1), text);
}
