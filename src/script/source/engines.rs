//! Where a game takes its chances from Phaser 3 or p5.js.

use oxc_ast::ast::IdentifierReference;
use oxc_semantic::Semantic;
use oxc_span::GetSpan;

use super::edits::Edits;
use super::places::is_undeclared;
use super::stand_ins::Use;

const PHASER: [(&str, &str); 7] = [
    ("Phaser.Math.Between", "phaser_random"),
    ("Phaser.Math.RND.between", "phaser_random"),
    ("Phaser.Math.RND.integerInRange", "phaser_random"),
    ("Phaser.Math.RND.pick", "phaser_sample"),
    ("Phaser.Math.RND.shuffle", "phaser_shuffle"),
    ("Phaser.Utils.Array.GetRandom", "phaser_sample"),
    ("Phaser.Utils.Array.Shuffle", "phaser_shuffle"),
];
const P5_CUTS: [(&str, &str); 4] = [
    ("ceil", "Math.ceil"),
    ("floor", "Math.floor"),
    ("int", "Math.trunc"),
    ("round", "Math.round"),
];

pub fn phaser_uses(semantic: &Semantic) -> Vec<Use<'static>> {
    let callees = semantic.nodes().iter().filter_map(|it| it.kind().as_call_expression());
    let uses = callees.filter_map(|call| {
        let span = call.callee.span();
        let name = span.source_text(semantic.source_text());
        let (_, function) = PHASER.into_iter().find(|it| it.0 == name)?;
        Some(Use { span, function, key: String::new() })
    });
    uses.collect()
}

/// A sketch has `random` and `floor` as globals. The latter become JavaScript's own.
pub fn p5_uses(semantic: &Semantic, edits: &mut Edits) -> Vec<Use<'static>> {
    let nodes = semantic.nodes();
    let is_given = |name: &IdentifierReference| {
        let scoping = semantic.scoping();
        let uses = scoping.root_unresolved_references().get(&name.name);
        uses.into_iter().flatten().any(|&it| scoping.get_reference(it).is_write())
    };
    let calls = || {
        let calls = nodes.iter().filter_map(|it| it.kind().as_call_expression());
        let named = calls.filter_map(|it| Some((it.callee.get_identifier_reference()?, it)));
        named.filter(|it| is_undeclared(semantic, it.0))
    };
    let rolls: Vec<_> = calls().map(|it| it.0).filter(|it| it.name == "random").collect();
    // As in `window.random = …`.
    let is_defined = nodes.iter().any(|node| {
        let whole = || nodes.parent_kind(node.id()).span().source_text(semantic.source_text());
        node.kind().as_identifier_name().is_some_and(|it| it.name == "random")
            && whole() != "Math.random"
    });
    if is_defined || rolls.first().is_none_or(|it| is_given(it)) {
        return Vec::new();
    }
    for (name, cut) in P5_CUTS {
        let cuts: Vec<_> =
            calls().filter(|it| it.0.name == name && it.1.arguments.len() == 1).collect();
        if cuts.first().is_some_and(|it| !is_given(it.0)) {
            cuts.iter().for_each(|it| edits.replace(it.0.span.start, it.0.span.end, cut));
        }
    }
    rolls
        .iter()
        .map(|it| Use { span: it.span, function: "p5_random", key: String::new() })
        .collect()
}
