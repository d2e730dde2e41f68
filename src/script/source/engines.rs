//! Where a game takes its chances from Phaser 3 or p5.js.

use oxc_ast::AstKind;
use oxc_ast::ast::Expression;
use oxc_semantic::Semantic;
use oxc_span::{GetSpan, Span};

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
const P5_INSTANCES: [&str; 3] = ["p", "p5", "sketch"];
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
        let text = Some(span.source_text(semantic.source_text()))
            .filter(|it| it.starts_with("Phaser") && it.len() < 200)?;
        let name: String = text.split_whitespace().collect();
        let (_, function) = PHASER.into_iter().find(|it| it.0 == name)?;
        Some(Use { span, function, key: String::new() })
    });
    uses.collect()
}

/// A sketch has `random` and `floor` as globals, or on its `p`. The latter become JavaScript's own.
pub fn p5_uses(semantic: &Semantic, edits: &mut Edits) -> Vec<Use<'static>> {
    let (nodes, scoping) = (semantic.nodes(), semantic.scoping());
    let text = |span: Span| span.source_text(semantic.source_text());
    let has_instance =
        ["p5\"", "p5'", "new p5("].iter().any(|it| semantic.source_text().contains(it));
    let own_name = |callee: &Expression| {
        let Expression::Identifier(name) = callee else {
            let (holder, name) = text(callee.span()).rsplit_once('.').filter(|_| has_instance)?;
            return P5_INSTANCES.contains(&holder.trim_start_matches("this.")).then_some(name);
        };
        is_undeclared(semantic, name).then(|| text(name.span))
    };
    let calls_of = |name: &str| {
        // As in `random = …`, `window.random = …` and `Object.assign(window, { random })`.
        let mut globals = scoping.root_unresolved_references().get(name).into_iter().flatten();
        let is_given = globals.any(|&it| scoping.get_reference(it).is_write())
            || nodes.iter().any(|node| {
                node.kind().as_identifier_name().is_some_and(|it| it.name == name)
                    && matches!(
                        nodes.parent_kind(nodes.parent_id(node.id())),
                        AstKind::AssignmentExpression(_) | AstKind::ObjectExpression(_)
                    )
            });
        let calls = nodes.iter().filter_map(|it| it.kind().as_call_expression());
        calls.filter(|it| !is_given && own_name(&it.callee) == Some(name)).collect::<Vec<_>>()
    };
    let rolls = calls_of("random");
    for (name, cut) in P5_CUTS.into_iter().filter(|_| !rolls.is_empty()) {
        for call in calls_of(name).into_iter().filter(|it| it.arguments.len() == 1) {
            edits.replace(call.callee.span().start, call.callee.span().end, cut);
        }
    }
    // Without a sign of a sketch, `shuffle` is this program's.
    let is_sketch = has_instance
        || !rolls.is_empty()
        || scoping.root_unresolved_references().contains_key("createCanvas");
    let shuffles = if is_sketch { calls_of("shuffle") } else { Vec::new() };
    let rolls = rolls.iter().map(|it| (it.callee.span(), "p5_random"));
    let calls = rolls.chain(shuffles.iter().map(|it| (it.callee.span(), "p5_shuffle")));
    calls.map(|(span, function)| Use { span, function, key: String::new() }).collect()
}
