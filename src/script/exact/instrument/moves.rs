//! Lets holes through the spreads that only move them, and marks the sorts that are coin flips.

use oxc_ast::AstKind;
use oxc_ast::ast::{
    Argument, ArrayExpressionElement, BindingPattern, BindingRestElement, CallExpression,
    Expression, VariableDeclarator,
};
use oxc_semantic::{AstNode, Semantic};
use oxc_span::{GetSpan, Span};

use super::HOOKS;
use crate::script::source::{Edits, is_undeclared, kinds_inside};

/// Whether it sorts by coin flips, or calls the `shuffle` that every script is given.
pub fn has_shuffler(semantic: &Semantic) -> bool {
    semantic.scoping().root_unresolved_references().keys().any(|name| name.as_str() == "shuffle")
        || semantic.nodes().iter().any(|node| is_coin(semantic, node))
}

/// Whether it is a function for `sort` that looks at nothing but `Math.random()`.
fn is_coin(semantic: &Semantic, node: &AstNode) -> bool {
    let parent = semantic.nodes().parent_kind(node.id()).as_call_expression();
    if !node.kind().is_function_like() || parent.is_none_or(|it| it.callee_name() != Some("sort")) {
        return false;
    }
    kinds_inside(semantic, node).all(|kind| match kind {
        AstKind::IdentifierReference(it) => it.name == "Math" && is_undeclared(semantic, it),
        AstKind::IdentifierName(it) => ["random", "floor", "round"].contains(&it.name.as_str()),
        AstKind::UnaryExpression(it) => it.operator.is_arithmetic(),
        _ => matches!(
            kind,
            AstKind::FormalParameters(_)
                | AstKind::FormalParameter(_)
                | AstKind::BindingIdentifier(_)
                | AstKind::FunctionBody(_)
                | AstKind::ExpressionStatement(_)
                | AstKind::ReturnStatement(_)
                | AstKind::ParenthesizedExpression(_)
                | AstKind::ConditionalExpression(_)
                | AstKind::BinaryExpression(_)
                | AstKind::CallExpression(_)
                | AstKind::StaticMemberExpression(_)
                | AstKind::NumericLiteral(_)
        ),
    })
}

/// Whether it is `list.push(draw())`, for the call of `draw` at `added`.
pub fn adds_only(call: &CallExpression, added: Span) -> bool {
    adder(call).is_some() && matches!(&call.arguments[..], [only] if only.span() == added)
}

/// The list and the method of `list.push(...items)`, `list.push(draw())` or `unshift`.
pub fn adder<'a>(call: &CallExpression<'a>) -> Option<(Span, &'a str)> {
    let Expression::StaticMemberExpression(callee) = &call.callee else { return None };
    let name = callee.property.name.as_str();
    let mut list = &callee.object;
    while let Some(member) = list.as_member_expression().filter(|it| !it.optional()) {
        list = member.object();
    }
    let is_plain = matches!(list, Expression::Identifier(_) | Expression::ThisExpression(_));
    let may_move = call.arguments.iter().any(Argument::is_spread)
        || matches!(call.arguments[..], [Argument::CallExpression(_)]);
    (is_plain
        && may_move
        && !call.optional
        && !callee.optional
        && ["push", "unshift"].contains(&name))
    .then(|| (callee.object.span(), name))
}

/// Whether what is spread into it goes nowhere but into an array that hides its holes.
fn takes_holes(kind: AstKind) -> bool {
    match kind {
        AstKind::CallExpression(it) => adder(it).is_some(),
        AstKind::ArrayExpression(it) => {
            it.elements.iter().any(ArrayExpressionElement::is_spread)
                && !it.elements.iter().any(ArrayExpressionElement::is_elision)
        }
        _ => false,
    }
}

/// For `const [first, ...rest] = list`: how many come first, the rest, and the list.
fn parting<'s, 'a>(
    it: &'s VariableDeclarator<'a>,
) -> Option<(usize, &'s BindingRestElement<'a>, Span)> {
    let BindingPattern::ArrayPattern(pattern) = &it.id else { return None };
    let rest = pattern.rest.as_deref()?;
    let mut parts = pattern.elements.iter().flatten().chain([&rest.argument]);
    let list = it.init.as_ref().filter(|_| parts.all(BindingPattern::is_binding_identifier))?;
    Some((pattern.elements.len(), rest, list.span()))
}

pub fn edit(semantic: &Semantic, node: &AstNode, edits: &mut Edits) {
    match node.kind() {
        AstKind::SpreadElement(it) if takes_holes(semantic.nodes().parent_kind(node.id())) => {
            edits.wrap(it.argument.span(), format!(" {HOOKS}.unseen("), ")");
        }
        AstKind::ArrayExpression(it) if takes_holes(node.kind()) => {
            edits.wrap(it.span, format!(" {HOOKS}.hidden("), ")");
        }
        AstKind::CallExpression(it) => {
            if let Some((list, name)) = adder(it) {
                edits.insert(list.start, format!(" {HOOKS}.adder("));
                edits.replace(list.end, it.arguments[0].span().start, format!(", '{name}')(["));
                edits.replace(it.span.end - 1, it.span.end, "])");
            }
        }
        AstKind::VariableDeclarator(it) => {
            if let Some((heads, rest, list)) = parting(it) {
                edits.replace(rest.span.start, rest.argument.span().start, "");
                edits.wrap(list, format!(" {HOOKS}.parted({heads}, "), ")");
            }
        }
        kind if is_coin(semantic, node) => edits.wrap(kind.span(), format!(" {HOOKS}.coin("), ")"),
        _ => {}
    }
}
