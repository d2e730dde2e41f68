//! Calls `loops.js` at each turn of a loop, with the variables that decide how it goes on.

use std::collections::BTreeSet;

use oxc_ast::AstKind;
use oxc_ast::ast::{AssignmentOperator, AssignmentTarget, Expression, Statement};
use oxc_semantic::{AstNode, NodeId, Semantic, SymbolId};
use oxc_span::{GetSpan, Span};

use super::HOOKS;
use crate::script::source::{Edits, kinds_inside};

/// Says whether `node` is such a loop.
pub fn edit(semantic: &Semantic, node: &AstNode, number: usize, edits: &mut Edits) -> bool {
    let nodes = semantic.nodes();
    let scoping = semantic.scoping();
    let span = node.kind().span();
    let body = match node.kind() {
        AstKind::ForStatement(it) => &it.body,
        AstKind::WhileStatement(it) => &it.body,
        AstKind::DoWhileStatement(it) => &it.body,
        _ => return false,
    };
    let mut has_call = false;
    let mut has_this = false;
    let mut variables = BTreeSet::new();
    for kind in kinds_inside(semantic, node) {
        match kind {
            AstKind::CallExpression(_) => has_call = true,
            AstKind::ThisExpression(_) | AstKind::Super(_) => has_this = true,
            AstKind::IdentifierReference(it) if it.name == "arguments" => return false,
            AstKind::IdentifierReference(it) => {
                variables.extend(scoping.get_reference(it.reference_id()).symbol_id());
            }
            AstKind::BindingIdentifier(it) => variables.extend(it.symbol_id.get()),
            _ => {}
        }
    }
    if !has_call || matches!(nodes.parent_kind(node.id()), AstKind::LabeledStatement(_)) {
        return false;
    }
    variables.retain(|&symbol| {
        let owner = scoping.get_node_id(scoping.symbol_scope_id(symbol));
        owner == node.id() || !span.contains_inclusive(nodes.kind(owner).span())
    });
    for (symbol, assignment) in first_assignments(semantic, body) {
        if is_overwritten(semantic, node, body.span(), symbol, assignment) {
            variables.remove(&symbol);
        }
    }
    let names = variables.iter().map(|&it| scoping.symbol_name(it));
    let names = names.chain(has_this.then_some("this")).collect::<Vec<_>>().join(", ");
    let entry = format!("{HOOKS}Entry");
    let turn = format!("{entry} = {HOOKS}.turn({number}, {entry}, () => [{names}])");
    edits.wrap(span, format!("{{ let {entry};"), "}");
    edits.wrap(body.span(), format!("{{ if ({HOOKS}.loops[{number}].isOn) {turn};"), "}");
    true
}

/// The variables that every turn assigns before it can jump anywhere.
fn first_assignments(semantic: &Semantic, body: &Statement) -> Vec<(SymbolId, Span)> {
    let statements = match body {
        Statement::BlockStatement(block) => &block.body[..],
        only => std::slice::from_ref(only),
    };
    let mut assigned = Vec::new();
    for statement in statements {
        match statement {
            Statement::VariableDeclaration(it) => {
                let given = it.declarations.iter().filter(|it| it.init.is_some());
                assigned.extend(
                    given.filter_map(|it| {
                        Some((it.id.get_binding_identifier()?.symbol_id(), it.span))
                    }),
                );
            }
            Statement::ExpressionStatement(it) => {
                if let Expression::AssignmentExpression(it) = &it.expression
                    && let AssignmentTarget::AssignmentTargetIdentifier(name) = &it.left
                    && it.operator == AssignmentOperator::Assign
                {
                    let symbol = semantic.scoping().get_reference(name.reference_id()).symbol_id();
                    assigned.extend(symbol.map(|symbol| (symbol, it.span)));
                }
            }
            _ => break,
        }
    }
    assigned
}

/// Whether nothing can read the value that `symbol` has as a turn begins.
fn is_overwritten(
    semantic: &Semantic,
    node: &AstNode,
    body: Span,
    symbol: SymbolId,
    assignment: Span,
) -> bool {
    let nodes = semantic.nodes();
    let function_of = |node| {
        nodes
            .ancestors(node)
            .find(|it| it.kind().is_function_like() || it.kind().as_class().is_some())
            .map(AstNode::id)
    };
    let function = function_of(node.id());
    let is_harmless = |reference: &oxc_semantic::Reference| {
        let span = semantic.reference_span(reference);
        if function_of(reference.node_id()) == function {
            return !reference.is_read() || !(body.start..assignment.end).contains(&span.start);
        }
        // A function declaration could be called before its place.
        let is_arrow = |it: NodeId| matches!(nodes.kind(it), AstKind::ArrowFunctionExpression(_));
        (assignment.end..body.end).contains(&span.start)
            && nodes
                .ancestor_ids(reference.node_id())
                .take_while(|&it| it != node.id())
                .all(|it| is_arrow(it) || !nodes.kind(it).is_function_like())
    };
    function_of(semantic.scoping().symbol_declaration(symbol)) == function
        && semantic.symbol_references(symbol).all(is_harmless)
        && !nodes.ancestor_kinds(node.id()).any(|it| matches!(it, AstKind::TryStatement(_)))
}
