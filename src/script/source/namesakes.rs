//! Keeps apart what two modules call by one name, when they are pasted one below the other.

use oxc_ast::AstKind;
use oxc_ast::ast::Statement;
use oxc_semantic::{Semantic, SymbolFlags};
use oxc_span::{GetSpan, Span};
use rustc_hash::FxHashMap;

use super::edits::Edits;
use super::imports::required_as_itself;

/// Renames a variable that an earlier module declares too. A module starts at its imports.
pub fn part(semantic: &Semantic, edits: &mut Edits) {
    let (nodes, scoping) = (semantic.nodes(), semantic.scoping());
    let imports = nodes.program().body.iter();
    let imports = imports.filter(|it| matches!(it, Statement::ImportDeclaration(_)));
    let imports: Vec<_> = imports.map(|it| it.span().start).collect();
    let module_of = |span: Span| imports.partition_point(|&it| it < span.start);
    let names = nodes.iter().filter(|it| it.kind().as_binding_identifier().is_some());
    let names: FxHashMap<_, _> = names.map(|it| (it.kind().span(), it)).collect();
    for symbol in scoping.iter_bindings_in(scoping.root_scope_id()) {
        let declared = scoping.symbol_redeclarations(symbol);
        let modules: Vec<_> = declared.iter().map(|it| module_of(it.span)).collect();
        let uses = || semantic.symbol_references(symbol).map(|it| nodes.get_node(it.node_id()));
        let is_plain = declared.iter().all(|it| {
            it.flags.contains(SymbolFlags::BlockScopedVariable)
                && nodes.kind(it.declaration).as_variable_declarator().is_some()
        });
        // Which of them another module means can't be told.
        let is_clear = modules.is_sorted_by(|a, b| a < b)
            && uses().all(|it| modules.contains(&module_of(it.kind().span())));
        if declared.is_empty() || !is_plain || !is_clear {
            continue;
        }
        let bindings = || declared.iter().filter_map(|it| names.get(&it.span).copied());
        if bindings().any(|it| required_as_itself(semantic, it).is_some()) {
            continue;
        }
        let name = scoping.symbol_name(symbol);
        for node in bindings().chain(uses()) {
            let span = node.kind().span();
            let number = modules.partition_point(|&it| it <= module_of(span));
            let is_shorthand = nodes.ancestor_kinds(node.id()).take(2).any(|it| match it {
                AstKind::ObjectProperty(it) => it.shorthand,
                AstKind::BindingProperty(it) => it.shorthand && it.span.start == span.start,
                AstKind::AssignmentTargetPropertyIdentifier(it) => it.binding.span == span,
                _ => false,
            });
            let key = if is_shorthand { format!("{name}: ") } else { String::new() };
            if number > 1 {
                edits.replace(span.start, span.end, format!("{key}{name}${number}"));
            }
        }
    }
}
