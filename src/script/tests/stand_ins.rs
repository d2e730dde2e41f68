//! The stand-ins for lodash, Phaser and p5.js, held against the results that their manuals give.

use super::pasted::{account_of, assert_refused, assert_taken};
use super::*;

#[test]
fn every_usual_way_to_import_it_works() {
    for (import, call) in [
        ("import _ from 'lodash';", "_.sample(ALL)"),
        ("import * as lo from 'lodash-es';", "lo.sample(ALL)"),
        ("import { debounce, sample as pick } from 'underscore';", "pick(ALL)"),
        ("import random from 'lodash/random.js';", "ALL[random(0, 6)]"),
        ("import random from 'lodash/fp/random';", "ALL[random(0, 6)]"),
        ("import { random } from 'lodash';", "ALL[({ random }).random(6)]"),
        ("'use strict';\nconst _ = require('lodash');", "ALL[_.random(6, 0)]"),
        ("const { sample: pick } = require('lodash');", "pick({ ...ALL })"),
        ("const sample = require('lodash.sample');", "sample(ALL)"),
        ("", "_.sample(ALL)"),
    ] {
        let text = format!("{import} const ALL = [...'IJLOSTZ'], next = () => {call};");
        assert_taken(&text, "`next`");
        let notes = account_of("test.js", &text).taken.unwrap().notes;
        assert!(notes.len() == 1 && notes[0].contains("lodash"), "{text}\n{notes:?}");
    }
}

#[test]
fn its_shuffle_is_fair_and_leaves_the_list_as_it_was() {
    let text = "import { shuffle } from 'lodash'; const ALL = [...'IJLOSTZ']; let q = [];
        function next() {
            if (ALL.join('') !== 'IJLOSTZ') throw 0;
            while (q.length < 8) q = q.concat(shuffle(ALL));
            return q.shift();
        }";
    let openings = openings_of(&table(&listed(text), &Progress::default()).unwrap(), 4);
    assert_eq!(openings.len(), 840);
    assert!(openings.values().all(|it| (it - 1.0 / 840.0).abs() < 1e-15));
}

#[test]
fn its_other_functions_give_what_they_should() {
    for (call, json) in [
        (
            "[_.range(4), _.range(-4), _.range(0, 20, 5), _.range(1, 4, 0), _.range(0)]",
            "[[0,1,2,3],[0,-1,-2,-3],[0,5,10,15],[1,1,1],[]]",
        ),
        (
            "[_.times(2, String), _.times(2), _.keys({ a: 1 }), _.values('ab'), _.clone([2])]",
            r#"[["0","1"],[0,1],["a"],["a","b"],[2]]"#,
        ),
        (
            "[_.sampleSize([1, 2, 3], 4).sort(), _.sampleSize([5, 5]), [[7], [8]].map(_.sample)]",
            "[[1,2,3],[5],[7,8]]",
        ),
        ("((a) => [_.cloneDeep(a), _.cloneDeep(a).b === a.b])({ b: [1] })", r#"[{"b":[1]},false]"#),
    ] {
        let text = format!(
            "function deal() {{ return JSON.stringify({call}) === '{json}' ? 'T' : 'Z'; }}"
        );
        assert_eq!(dealt(&text, 1, 1), Ok(vec![Piece::T]), "{call}");
    }
}

#[test]
fn what_has_no_sure_stand_in_is_refused_by_name() {
    for (call, words) in [
        ("_.nth(PIECES, roll(7))", "`nth` comes from lodash"),
        ("_.sample(PIECES, 2)", "use `sampleSize`"),
        ("PIECES[_.random(0, 6.5) | 0]", "whole numbers"),
    ] {
        assert_refused(
            &format!("import _ from 'lodash'; const next = () => {call};"),
            Some(1),
            words,
        );
    }
    assert_taken("const _ = { sample: () => LETTER };", "`_.sample`");
}

#[test]
fn the_dice_of_phaser_and_p5_are_exact() {
    for (call, library) in [
        ("ALL[Phaser.Math.Between(0, 6)]", "Phaser"),
        ("ALL[Phaser.Math.RND.integerInRange(1, 7) - 1]", "Phaser"),
        ("Phaser.Math.RND.pick(ALL)", "Phaser"),
        ("Phaser.Utils.Array.GetRandom([0, ...ALL, 0], 1, 7)", "Phaser"),
        ("random(ALL)", "p5.js"),
        ("ALL[floor(random(7))]", "p5.js"),
        ("ALL[int(random(8, 1)) - 1]", "p5.js"),
        ("ALL[Math.floor(random() * 7)]", "p5.js"),
        ("ALL[p.floor(p.random(0, 7))]; import p5 from 'p5'; let p", "p5.js"),
    ] {
        let text = format!("const ALL = [...'IJLOSTZ'], next = () => {call};");
        assert_taken(&text, "`next`");
        let notes = account_of("test.js", &text).taken.unwrap().notes;
        assert!(notes.len() == 1 && notes[0].contains(library), "{text}\n{notes:?}");
    }
    let rounded = "const next = () => round(random(0, 6));";
    assert!((odds_of(rounded, "I") - 1.0 / 12.0).abs() < 1e-12);
    let scene = "import Phaser from 'phaser'; class Play extends Phaser.Scene { bag = [];
        next() {
            if (!this.bag.length) Phaser.Utils.Array.Shuffle(this.bag = [...'IJLOSTZ']);
            return this.bag.pop();
        } }";
    assert!((odds_of(scene, "TIZ") - 1.0 / 210.0).abs() < 1e-12);
}

#[test]
fn a_games_own_random_is_not_taken_for_that_of_p5() {
    for own in ["random = () => 5;", "globalThis.random = () => 5;", "const random = () => 5;"] {
        let text = format!("{own} function deal() {{ return PIECES[Math.floor(random(7))]; }}");
        assert_eq!(dealt(&text, 1, 9), Ok(vec![Piece::T; 9]), "{own}");
    }
    let imported = "import random from 'dice';\nconst next = () => random([...'IJLOSTZ']);";
    assert_refused(imported, Some(2), "comes from \"dice\"");
}

#[test]
fn the_shuffle_of_p5_gives_a_copy_unless_told() {
    let sketch = |call: &str| {
        format!("let bag = []; function setup() {{ createCanvas(9, 9); }}
            function next() {{ if (!bag.length) {{ bag = [...'IJLOSTZ']; {call}; }} return bag.pop(); }}")
    };
    assert!((odds_of(&sketch("shuffle(bag)"), "ZTS") - 1.0).abs() < 1e-12);
    let with_method = sketch("shuffle(bag)") + "class Deck { shuffle() {} }";
    assert!((odds_of(&with_method, "ZTS") - 1.0).abs() < 1e-12);
    for call in ["shuffle(bag, true)", "bag = shuffle(bag)"] {
        assert!((odds_of(&sketch(call), "ZTS") - 1.0 / 210.0).abs() < 1e-12, "{call}");
    }
}

#[test]
fn a_scene_is_started_by_its_create() {
    let scene = "class Play extends Phaser.Scene {
        create() { this.add.image(0, 0); this.all = [...'IJLOSTZ']; }
        next() { return Phaser.Utils\n.Array.GetRandom(this.all); } }";
    assert_taken(scene, "`Play.next`");
}
