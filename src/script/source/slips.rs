//! Well-known mistakes in a randomizer's code. A match proves nothing: it only explains a finding.

use oxc_ast::AstKind;
use oxc_ast::ast::{BinaryOperator, Expression};
use oxc_semantic::{AstNode, Semantic};
use oxc_span::{GetSpan, Span};

use super::parse::{line_at, with_javascript};

/// Fields whose rolls place or dress a piece, and don't choose it.
const NO_PIECES: [&str; 6] = ["x", "y", "dir", "rotation", "color", "colour"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Slip {
    CoinSort,
    Rounding,
    SwapWithAny,
    SwapNeverStays,
    ShortRange,
}

impl Slip {
    #[cfg(feature = "cli")]
    pub fn cause_and_mend(self) -> &'static str {
        match self {
            Self::CoinSort => {
                "sorts by coin flips, which leaves pieces near where they began; the size of the bias \
                 depends on the engine's sort, so a browser's will differ, and may not shuffle at all if \
                 the comparison is never negative. Use a Fisher–Yates shuffle."
            }
            Self::Rounding => {
                "rounds a random number, which gives the first and last values half a share each. \
                 Use `Math.floor(Math.random() * count)`."
            }
            Self::SwapWithAny => {
                "swaps each place with any place, and those ways don't divide evenly among the \
                 orders. Count `i` down, and swap with `Math.floor(Math.random() * (i + 1))`."
            }
            Self::SwapNeverStays => {
                "never lets a piece keep its place. Swap place `i` with `Math.floor(Math.random() * (i + 1))`."
            }
            Self::ShortRange => {
                "rolls over one value too few, as `Math.random()` is always below 1. Multiply by the \
                 full count."
            }
        }
    }
}

/// Each with its line.
pub fn slips(code: &str) -> Vec<(Slip, u32)> {
    let found = with_javascript(code, |semantic| {
        let rolls =
            semantic.nodes().iter().filter(|node| is_call_of(node.kind(), &["random", "roll"]));
        let line = |node: &AstNode| line_at(code, node.kind().span().start);
        rolls.filter_map(|node| Some((slip_at(semantic, node)?, line(node)))).collect()
    });
    found.unwrap_or_default()
}

fn is_call_of(kind: AstKind, names: &[&str]) -> bool {
    kind.as_call_expression().and_then(|it| it.callee_name()).is_some_and(|it| names.contains(&it))
}

/// Whether the code has a `random(min, max)` that never gives `max`.
fn has_exclusive_range(semantic: &Semantic) -> bool {
    let mut functions = semantic.nodes().iter().filter_map(|node| node.kind().as_function());
    functions.any(|function| {
        let text = function.span.source_text(semantic.source_text());
        function.id.as_ref().is_some_and(|id| id.name.as_str() == "random")
            && !["1", "round", "ceil"].iter().any(|widener| text.contains(widener))
    })
}

fn slip_at(semantic: &Semantic, roll: &AstNode) -> Option<Slip> {
    let nodes = semantic.nodes();
    let text = |span: Span| span.source_text(semantic.source_text());
    let is_inside = |names| nodes.ancestor_kinds(roll.id()).any(|it| is_call_of(it, names));
    let mut fields = nodes.ancestor_kinds(roll.id()).filter_map(AstKind::as_object_property);
    if fields.any(|it| NO_PIECES.contains(&text(it.key.span()))) {
        return None;
    }
    if is_inside(&["sort", "toSorted"]) {
        return Some(Slip::CoinSort);
    }
    if is_inside(&["round", "toFixed"]) {
        return Some(Slip::Rounding);
    }
    let sides = match nodes.parent_kind(roll.id()) {
        AstKind::BinaryExpression(it) if it.operator == BinaryOperator::Multiplication => {
            if it.left.span() == roll.kind().span() { &it.right } else { &it.left }
        }
        _ => match &roll.kind().as_call_expression()?.arguments[..] {
            [sides] => sides.as_expression()?,
            [_, end] if has_exclusive_range(semantic) => end.as_expression()?,
            _ => return None,
        },
    };
    let sides = sides.without_parentheses();
    let is_whole_length = sides.is_number_value(7.0) || text(sides.span()).ends_with(".length");
    let is_short =
        sides.is_number_value(6.0) || text(sides.span()).replace(' ', "").ends_with(".length-1");

    let around = nodes.ancestor_kinds(roll.id()).find(|it| it.is_iteration_statement());
    let in_loop = nodes.iter().map(AstNode::kind);
    let in_loop = in_loop
        .filter(|it| around.is_some_and(|around| around.span().contains_inclusive(it.span())));
    let places: Vec<_> = in_loop
        .filter_map(AstKind::as_computed_member_expression)
        .map(|it| text(it.expression.span()))
        .collect();
    // A swap reads two places and writes two.
    match sides {
        _ if places.len() < 4 => is_short.then_some(Slip::ShortRange),
        _ if is_whole_length => Some(Slip::SwapWithAny),
        Expression::Identifier(it) if places.contains(&it.name.as_str()) => {
            Some(Slip::SwapNeverStays)
        }
        _ => None,
    }
}
