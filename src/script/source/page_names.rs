//! A page's script exports a name as `window.Bag = …`. Here that declares a variable.

use std::collections::BTreeSet;

use oxc_ast::AstKind;
use oxc_ast::ast::{AssignmentOperator, Statement};
use oxc_semantic::{AstNode, Semantic, SymbolFlags};
use oxc_span::{GetSpan, Span};
use rustc_hash::FxHashSet;

use super::edits::Edits;
use super::naming::is_built_in;
use super::places::is_undeclared;

pub fn declare(semantic: &Semantic, edits: &mut Edits) {
    let members: Vec<_> = semantic.nodes().iter().filter_map(|it| member(semantic, it)).collect();
    let declared: FxHashSet<_> =
        members.iter().filter(|it| it.declares).map(|it| it.name).collect();
    let known = members.iter().filter(|it| it.is_field || declared.contains(it.name));
    for Member { name, span, declares, .. } in known {
        let keyword = if *declares { "var " } else { "" };
        edits.replace(span.start, span.end, format!("{keyword}{name}"));
    }
    share(semantic, &declared, edits);
}

/// Wrappers share a namespace as `window.Game = window.Game || {}`, where `Game` may be a local too.
fn share(semantic: &Semantic, declared: &FxHashSet<&str>, edits: &mut Edits) {
    let nodes = semantic.nodes();
    let scoping = semantic.scoping();
    let uses = nodes.iter().filter_map(|node| {
        let name = match (node.kind(), nodes.parent_kind(node.id())) {
            (AstKind::StaticMemberExpression(it), _) => {
                it.object
                    .get_identifier_reference()
                    .filter(|it| it.name == "window" && is_undeclared(semantic, it))?;
                it.property.name
            }
            (_, AstKind::ObjectProperty(it)) if it.shorthand => return None,
            (AstKind::IdentifierReference(it), _) if is_undeclared(semantic, it) => it.name,
            _ => return None,
        };
        let is_new = scoping.get_root_binding(name).is_none() && !declared.contains(name.as_str());
        is_new.then_some((name.as_str(), node))
    });
    let uses: Vec<_> = uses.collect();
    let is_given = |(name, node): &&(&str, &AstNode)| {
        let assignment = nodes.parent_kind(node.id()).as_assignment_expression();
        name.starts_with(char::is_uppercase)
            // A page gives `window` one of these only for browsers that lack it.
            && !is_built_in(name)
            && node.kind().as_static_member_expression().is_some()
            && assignment.is_some_and(|it| it.left.span() == node.kind().span())
    };
    let shared: BTreeSet<_> = uses.iter().filter(is_given).map(|it| it.0).collect();
    for name in &shared {
        edits.insert(nodes.program().body[0].span().start, format!("var window${name};"));
    }
    for (name, node) in uses.iter().filter(|it| shared.contains(it.0)) {
        edits.replace(node.kind().span().start, node.kind().span().end, format!("window${name}"));
    }
}

struct Member<'a> {
    name: &'a str,
    span: Span,
    /// A top-level statement gives it a value.
    declares: bool,
    /// It sets a top-level `var` or function, which outside a module is a field of `window`.
    is_field: bool,
}

/// A `window.name` that is no event handler, where `name` alone would mean nothing else.
fn member<'a>(semantic: &Semantic<'a>, node: &AstNode<'a>) -> Option<Member<'a>> {
    let member = node.kind().as_static_member_expression()?;
    let window = member.object.get_identifier_reference()?.name;
    let name = member.property.name;
    let scoping = semantic.scoping();
    let binding = |name| scoping.find_binding(node.scope_id(), name);
    if !["globalThis", "window"].contains(&window.as_str()) || binding(window).is_some() {
        return None;
    }
    let mut around = semantic.nodes().ancestor_kinds(node.id());
    let assignment = around.next()?.as_assignment_expression();
    let assignment = assignment.filter(|it| it.left.span() == member.span);
    let known = Member { name: name.as_str(), span: member.span, declares: false, is_field: false };
    let Some(symbol) = binding(name) else {
        let declares = assignment.is_some_and(|it| it.operator == AssignmentOperator::Assign)
            && matches!(around.next(), Some(AstKind::ExpressionStatement(_)))
            && matches!(around.next(), Some(AstKind::Program(_)));
        let is_plain = window == "window" && !name.starts_with("on") && name != "default";
        return is_plain.then_some(Member { declares, ..known });
    };
    let kinds = SymbolFlags::FunctionScopedVariable | SymbolFlags::Function;
    let is_field = scoping.symbol_scope_id(symbol) == scoping.root_scope_id()
        && scoping.symbol_flags(symbol).intersects(kinds)
        && !semantic.nodes().program().body.iter().any(Statement::is_module_declaration)
        && assignment.is_some_and(|it| !it.right.is_specific_id(&name));
    is_field.then_some(Member { is_field, ..known })
}
