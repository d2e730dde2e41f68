//! What pasted code is given, and what is called first, where its game would see to that.

use super::pasted::{IN_ORDER, account_of, assert_refused, assert_taken, filled};
use super::*;
use crate::piece::letters;

#[test]
fn memory_that_the_caller_keeps_is_handed_back() {
    let draw = "const rest = bag.length ? [...bag] : [...'IJLOSTZ'];
        const [piece] = rest.splice(Math.floor(Math.random() * rest.length), 1);";
    for text in [
        format!("function draw(bag) {{ {draw} return {{ piece, bag: rest }}; }}"),
        format!("function draw(bag) {{ {draw} return [piece, rest]; }}"),
        format!("const draw = bag => {{ {draw} return {{ piece, at: [4, 0], nextBag: rest }}; }}"),
        format!(
            "function draw(bag = []) {{ {draw} return {{ piece, soon: rest.slice(5), bag: rest }}; }}"
        ),
        format!("function draw(bag = []) {{ {draw} bag.splice(0, 7, ...rest); return piece; }}"),
        format!(
            "const createBoard = () => [[0]], firstBag = [...'IJLOSTZ'];
            function draw(bag, random) {{ {draw} return {{ piece, bag: rest }}; }}"
        ),
        format!(
            "const initial = {{ bag: [], piece: null }};
            function draw(state = initial) {{ const {{ bag }} = state; {draw} return {{ bag: rest, piece }}; }}"
        ),
        format!(
            "const create = () => ({{ bag: [...'IJLOSTZ'] }});
            function draw(bag) {{ bag.at(0).at(0); {draw} return [piece, rest.length ? rest : create().bag]; }}"
        ),
        format!(
            "const createState = () => ({{ bag: [] }});
            function draw({{ bag }}) {{ {draw} return {{ piece, state: {{ bag: rest }} }}; }}"
        ),
    ] {
        let taken = account_of("test.js", &text).taken.unwrap();
        assert!(taken.sentence().contains("given its memory"), "{text}");
        assert!(taken.notes[0].contains("was guessed"), "{text}");
        let openings = openings_of(&table(&listed(&text), &Progress::default()).unwrap(), 3);
        assert_eq!(openings.len(), 7 * 6 * 5, "{text}");
    }
    let unclear =
        format!("function draw(bag) {{ {draw} return {{ piece, rest, bagPreview: [] }}; }}");
    assert_refused(&unclear, Some(1), "with the game's arguments");
}

#[test]
fn letters_that_it_draws_from_are_not_put_back() {
    let text = "function draw(pool) {
        const [piece] = pool.splice(Math.floor(Math.random() * pool.length), 1);
        if (!pool.length) pool.push(...'IJLOSTZ');
        return piece.toLowerCase(); }";
    for text in [text, &text.replace("if (!pool.length)", "if (false)")] {
        let openings = openings_of(&table(&listed(text), &Progress::default()).unwrap(), 3);
        assert_eq!(openings.len(), 7 * 6 * 5, "{text}");
    }
}

#[test]
fn the_piece_to_avoid_is_the_last_one() {
    for name in ["current", "savedPiece", "exclude"] {
        let text = format!(
            "function next({name} = null) {{ const p = LETTER; return p === {name} ? LETTER : p; }}"
        );
        assert!((odds_of(&text, "TT") - 1.0 / 343.0).abs() < 1e-12, "{text}");
    }
}

#[test]
fn a_queue_and_a_bag_are_both_handed_back() {
    let fill = "queue = [...queue]; bag = [...bag];
        while (queue.length < minimum) { if (!bag.length) bag = shuffle([...'IJLOSTZ']); queue.push(bag.pop()); }";
    for result in ["{ piece: queue.shift(), nextQueue: queue, bag }", "{ queue, bag }"] {
        let text = format!("function take(queue, bag, minimum, rng) {{ {fill} return {result}; }}");
        let openings = openings_of(&table(&listed(&text), &Progress::default()).unwrap(), 5);
        assert_eq!(openings.len(), 7 * 6 * 5 * 4 * 3, "{text}");
    }
    let loses = format!(
        "function take(queue, bag, minimum) {{ {fill} return {{ piece: queue.shift(), queue }}; }}"
    );
    assert!(dealt(&loses, 1, 1).is_err());
}

#[test]
fn a_maker_is_given_the_settings_that_it_needs() {
    let queue = "const create = (previews) => ({ queue: Array.from({ length: previews }, () => LETTER) });
        function next({ queue }) { return { piece: queue[0].trim(), state: { queue: [...queue.slice(1), LETTER] } }; }";
    let queue = queue.replace("{ return { piece", "{ queue[2].trim(); return { piece");
    assert_taken(&queue, "starting from `create` with 3");
    let class =
        "class Dealer { constructor(shapes, size) { Object.assign(this, { shapes, size }); }
        next() { return this.shapes[Math.floor(Math.random() * this.size)]; } }";
    assert_taken(class, "given the seven letters and 7");
    assert!(account_of("test.js", class).taken.unwrap().is_guessed);
}

#[test]
fn a_parameter_for_the_last_piece_is_given_it() {
    let body = "{ const p = LETTER; return p === previous ? LETTER : p; }";
    for text in [
        format!("function next(previous) {body}"),
        format!("class A {{ next(previous = null) {body} }}"),
        format!("function next(rng, previous) {body}"),
        format!("const next = (lastType) => ({{ type: ((previous) => {body})(lastType) }});"),
    ] {
        assert!((odds_of(&text, "TT") - 1.0 / 343.0).abs() < 1e-12, "{text}");
    }
}

#[test]
fn the_last_piece_is_passed_in_a_form_that_is_heeded() {
    for (name, last) in [
        ("previous", "(({ kind }) => kind)(previous ?? {})"),
        ("previous", "previous?.letter"),
        ("previous", "previous.id"),
        ("prevKey", "prevKey"),
        ("lastDealt", "lastDealt"),
    ] {
        let text = format!(
            "function next({name}) {{ const p = LETTER; return p === {last} ? LETTER : p; }}"
        );
        assert!((odds_of(&text, "TT") - 1.0 / 343.0).abs() < 1e-12, "{text}");
        assert_eq!(account_of("test.js", &text).taken.unwrap().part, None, "{text}");
    }
    let at_seams = "let bag = []; function next(last) {
        while (!bag.length) { bag = shuffle([...'IJLOSTZ']); if (bag[6] === last?.type) bag = []; }
        return { type: bag.pop() }; }";
    assert!(dealt(at_seams, 1, 700).unwrap().windows(2).all(|it| it[0] != it[1]));
}

#[test]
fn an_entry_that_is_not_told_of_earlier_pieces_is_only_a_part() {
    for (heading, test, name) in [
        ("lastIdx", "'IJLOSTZ'.indexOf(p) === lastIdx", "lastIdx"),
        ("current", "p === current?.getType()", "current"),
        ("{ last } = {}", "p === last", "last"),
        ("last, secondLast", "p === last || p === secondLast", "secondLast"),
        ("current, preview", "p === current || p === preview", "preview"),
        ("last, beforeLast", "p === last || p === beforeLast", "beforeLast"),
        ("history = []", "history.includes(p)", "history"),
    ] {
        let text =
            format!("function next({heading}) {{ const p = LETTER; return {test} ? LETTER : p; }}");
        let taken = account_of("test.js", &text).taken.unwrap();
        assert!(taken.part.is_some() && taken.notes[0].contains(&format!("`{name}`")), "{taken:?}");
    }
    for text in [
        "function next(history) { const p = history.includes('T') ? 'I' : LETTER; history[0] = p; return p; }",
        "function next(current) { const [piece, ...bag] = refill(current); return { piece, bag }; }
            const refill = (bag) => bag.length ? bag : shuffle([...'IJLOSTZ']);",
        "const next = (lastX) => ({ type: LETTER, x: lastX });",
        "const next = (prevRotation) => ({ type: LETTER, rotation: prevRotation });",
    ] {
        assert_eq!(account_of("test.js", text).taken.unwrap().part, None, "{text}");
    }
}

#[test]
fn a_switch_is_not_given_the_last_piece() {
    for name in ["preventSZ", "avoidSZ"] {
        assert_taken(
            &format!("const next = ({name} = false) => ({name} ? 'T' : LETTER);"),
            "`next`,",
        );
    }
}

#[test]
fn a_parameter_for_a_seed_gives_each_game_its_own() {
    let step = "(s * 16807 + 1) % 2147483647";
    for text in [
        format!(
            "const dealer = (seed) => {{ let s = seed | 0; return () => 'IJLOSTZ'[(s = {step}) % 7]; }};"
        ),
        format!(
            "class A {{ constructor(seed = 1) {{ this.s = seed; }}
                next() {{ const {{ s }} = this; return 'IJLOSTZ'[(this.s = {step}) % 7]; }} }}"
        ),
        format!(
            "const create = (seed) => ({{ s: seed | 0 }});
            const next = ({{ s }}) => ({{ piece: 'IJLOSTZ'[s % 7], state: {{ s: {step} }} }});"
        ),
    ] {
        assert_ne!(dealt(&text, 1, 20).unwrap(), dealt(&text, 2, 20).unwrap(), "{text}");
    }
    let starts = format!(
        "const create = (seed) => ({{ s: seed ?? Math.floor(Math.random() * 1e9) }});
        const next = ({{ s }}) => ({{ piece: 'IJLOSTZ'[s % 7], state: {{ s: {step} }} }});
        const createAndDeal = (seed) => next(create(seed));"
    );
    assert_eq!(account_of("test.js", &starts).taken.unwrap().entry, "next");
}

#[test]
fn a_start_that_the_entry_needs_is_called_first() {
    for text in [
        "let all; function init() { all = 'IJLOSTZ'; } function next() { return all[DIE]; }",
        "class A { reset() { this.all = 'IJLOSTZ'; } next() { return this.all[DIE]; } }",
        "const game = {
            start(pen) { pen.clear(); this.all = 'IJLOSTZ'; }, next() { return this.all[DIE]; } };",
        "let a, b; function initA() { a = 'IJL'; } function initB() { b = 'OSTZ'; }
            function main() { initA(); initB(); draw(); } const next = () => a.concat(b.trim())[DIE];",
        "const q = []; function fill() { q.push(LETTER); }
            function next() { const piece = q.shift(); fill(); return piece; }",
    ] {
        assert_taken(text, "next`");
        assert!(account_of("test.js", text).taken.unwrap().notes[0].contains("to run first"));
    }
    let fails = "class A {
        init() { this.all = 'IJLOSTZ'; document.title = 1; this.first = 'Z'; }
        next() { const { first } = this; this.first = null; return first ?? this.all[DIE]; } }";
    assert_eq!(dealt(&filled(fails), 1, 1), Ok(vec![Piece::Z]));
    assert!(account_of("test.js", fails).taken.unwrap().notes.concat().contains("was skipped"));
}

#[test]
fn a_parameter_for_an_index_counts_up() {
    let text = "const all = []; function at(index) { while (all.length <= index) all.push(LETTER); return all[index]; }";
    assert_eq!(letters(&dealt(&filled(text), 1, 14).unwrap()), IN_ORDER);
}

#[test]
fn memory_that_would_be_lost_between_calls_is_refused() {
    let hook = "function usePiece() { const last = useRef(null), p = LETTER; return last.current = p === last.current ? LETTER : p; }";
    assert_refused(hook, Some(1), "is a hook");
    let looks = "const all = []; function more() { const p = LETTER; all.push(all.includes(p) ? LETTER : p); }";
    assert!(dealt(&filled(looks), 1, 1).is_err());
}

#[test]
fn a_seed_whose_characters_are_read_is_a_text() {
    let text = "class Dice { constructor(seed) { this.n = 1;
            for (let i = 0; i < seed.length; i++) this.n = (this.n * 31 + seed.charCodeAt(i)) % 65521; }
        next() { this.n = (this.n * 75 + 74) % 65537; return 'IJLOSTZ'[this.n % 7]; } }";
    assert_ne!(dealt(text, 1, 20).unwrap(), dealt(text, 2, 20).unwrap());
}
