//! Games whose entry runs, and is called by code that does not.

use super::pasted::account_of;

fn part_of(body: &str) -> Option<String> {
    let text = format!("const any = () => LETTER;\nfunction spawn(a, b) {{ {body} }}");
    let taken = account_of("test.js", &text).taken.unwrap_or_else(|| panic!("{body}"));
    assert_eq!(taken.entry, "any", "{body}");
    taken.part.map(|_| taken.notes[0].clone())
}

#[test]
fn a_caller_with_the_last_word_is_named() {
    for body in [
        "let p = any(); if (p === a.last) p = any();",
        "let p = any(); if (a.saw(p)) { p = any(); }",
        "let p; do { p = any(); a.tries++; } while (a.saw(p));",
        "let p; for (let n = 0; n < 4; n++) { p = any(); if (!a.history.includes(p)) break; }",
        "let p = any(); for (let n = 0; n < 4 && a.saw(p); n++) p = any();",
        "let p; while (true) { p = any(); if (p !== a.last) break; }",
        "const p = any(); if (a.history.some((it) => it === p)) return spawn(a, b); a.now = p;",
        "let p = any(); const isRepeat = p.type === a.last; if (isRepeat) p = any();",
        "let p = any(); if (a.drought > 12) p = 'I'; a.now = p;",
        "a.now = a.drought > 12 ? ALL[0] : any();",
        "const p = any(); a.now = p === 'S' ? any() : p;",
        "let p = any(); if (p === a.last) { a.rerolls++; p = any(); }",
        "let p = any(); if (a.seen.find(function (it) { return it === p; })) { a.tries++; p = any(); }",
        "let p = b.any(); if (p === a.last) p = b.any();",
        "const p = any(); return a.make(p != b.last ? p : b.after(b.last));",
        "const p = any(); if (a.seen[p]) return spawn(a, b); a.now = p;",
        "let p, ok; do { p = any(); a.tries++; ok = !a.seen[p]; } while (!ok);",
        "let p = any(); if (a.drought > 12) p = a.longest(); a.now = p;",
        "a.now = a.drought > 12 ? { type: 'I', x: 3, y: 0 } : { type: any(), x: 3, y: 0 };",
        "const bag = new Set(); while (bag.size < 7) bag.add(any()); a.queue.push(...bag);",
        "const p = any(); if (p === a.last) { spawn(a, b); return; } a.now = p;",
        "let p; for (let n = 0; n < 4; n++) { p = any(); if (!a.saw(p)) break; }",
        "while (a.all.length < 7) { const p = any(); if (!a.counts[p]) a.all.push(p); }",
        "function vary(p) { if (a.saw(p)) p = b.other; return p; } a.now = vary(any());",
        "let p, ok; while (!ok) { p = any(); if (p !== a.last) ok = true; } a.now = p;",
        "while (a.all.length < 7) { const p = any(); if (a.all.includes(p)) continue; else a.all.push(p); }",
        "while (a.all.length < 7) { const p = any(); !a.all.includes(p) && a.all.unshift(p); }",
        "const bag = new Set(); while (bag.size < 7) { const p = any(); bag.add(p); } a.fill(bag);",
        "let p; for (let n = 0; n < 3; n++) { p = any(); if (p !== 'S') break; } a.now = p;",
        "let p = any( ); if (a.saw(p)) p = any();",
        "if (a.drought > 12) return a.place('I'); a.place(any());",
        "let p = any(); if (a.sticks()) p = a.last; a.now = p;",
        "const rolls = [any(), any()]; a.now = rolls.find((it) => it !== a.last) ?? rolls[1];",
        "a.now = Array.from({ length: 4 }, () => any()).sort(a.byAge)[0];",
    ] {
        let note = part_of(body).unwrap_or_else(|| panic!("{body}"));
        assert!(note.starts_with("`spawn` takes a piece from `any` on line 2"), "{note}");
    }
}

#[test]
fn an_ordinary_game_is_not_doubted() {
    for body in [
        "let p = any(); function tick() { if (a.hits(p)) p = any(); }",
        "let p = any(); if (a.hits(p)) { a.clear(); p = any(); }",
        "if (!a.now) a.now = any(); if (!a.fits(a.now)) a.now = any();",
        "if (!a.now || !a.next) { a.now = any(); a.next = any(); }",
        "const p = any(); while (!a.hits(p)) p.y++; if (p.y === b.top) a.end();",
        "a.now = any(); if (b.holds) a.now = a.make(a.held);",
        "a.now = b.holds ? a.held : any();",
        "a.now = any(); while (a.queue.length !== b.previews) a.queue.push(any());",
        "if (a.key === b.restart) a.now = any(); else if (a.key === b.drop) a.now = any();",
        "a.one = any(); if (a.mode === b.two) a.other = any();",
        "const step = b.any(); if (step === a.goal) a.now = any();",
        "const p = any(); a.x = p === 'O' ? 4 : 3;",
        "const p = any(); a.x = ['I', 'O'].includes(p) ? 4 : 3; a.next = any();",
        "const p = any(); a.tint = b.tints[b.all.indexOf(p) + 1]; a.next = any();",
        "const p = any(); a.now = b.all.find((it) => it.name === p); a.title = b.label + p;",
        "const p = any(), shape = b.all[p]; if (a.hits(shape)) { a.clear(); a.now = any(); }",
        "if (a.hits(b.shapes[a.now])) { a.merge(); a.clear(); a.now = any(); }",
        "const p = any(); a.now = p === 'O' ? a.make(p, 4) : a.make(p, 3);",
        "while (a.all.length < 3) { const p = any(); a.all.push([p, ['I', 'O'].includes(p) ? 4 : 3]); }",
        "a.now = a.queue.length > 0 ? a.queue[0] : any();",
        "while (a.all.length < 5) { const p = any(); if (p) a.all.push(p); }",
        "while (a.all.length < 5) { const p = any(); if (p === undefined) break; a.all.push(p); }",
        "while (a.all.length < 5) { const p = any(); a.all.push(p); if (p === 'I') a.bars.push(a.frame); }",
        "const p = any(); if (p === 'I') a.sparks.respawn(); a.now = p;",
        "a.queue = [any(), any()]; a.queue.forEach(a.draw);",
    ] {
        assert_eq!(part_of(body), None, "{body}");
    }
    let first = "const any = () => LETTER; function spawn(a, b) { if (!a.next) a.next = any(); a.next = any(); }";
    assert!(!account_of("test.js", first).taken.unwrap().is_guessed);
}

#[test]
fn a_function_that_only_forces_a_piece_is_not_the_dealer() {
    let text = "let piece = 'T', count = 0;
        function mercy() { piece = 'IJLOSTZ'[count++ % 7]; }
        function spawn(a, b) { piece = a.make(LETTER); if (piece === b.last) piece = LETTER; }";
    assert!(account_of("test.js", text).taken.is_none());
}

#[test]
fn a_die_with_a_memory_of_pieces_is_a_rule_though_its_user_cannot_run() {
    let text = "let last; function kind() { const n = DIE; return (last = n === last ? DIE : n); }
        function spawn() { return paint(kind()); }";
    let taken = account_of("test.js", text).taken.unwrap();
    assert!(taken.entry == "kind" && taken.notes[0].starts_with("`spawn` uses it"), "{taken:?}");
    assert!(
        account_of("test.js", &text.replace("last", "lastSeed"))
            .taken
            .is_none_or(|it| it.part.is_some())
    );
}
