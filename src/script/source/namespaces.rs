//! Puts what TypeScript's namespaces hold at the top level, where that changes no name's meaning.

use oxc_ast::AstKind;
use oxc_ast::ast::{Expression, TSNamespaceDeclarationBody};
use oxc_semantic::{NodeId, Semantic, SymbolFlags, SymbolId};
use oxc_span::GetSpan;
use rustc_hash::{FxHashMap, FxHashSet};

use super::edits::Edits;

/// Opens all of them or none, and says which.
pub fn open(semantic: &Semantic, edits: &mut Edits) -> bool {
    let (nodes, scoping) = (semantic.nodes(), semantic.scoping());
    let all = nodes.iter().filter_map(|it| it.kind().as_ts_namespace_declaration());
    let all: Vec<_> = all.filter(|it| !it.declare).collect();
    if all.is_empty() {
        return false;
    }
    let spaces: FxHashSet<_> = all.iter().map(|it| it.id.name.as_str()).collect();
    let mut names = FxHashMap::default();
    for scope in all.iter().filter_map(|it| it.scope_id.get()).chain([scoping.root_scope_id()]) {
        let is_value = |&it: &SymbolId| {
            let flags = scoping.symbol_flags(it) - SymbolFlags::ValueModule;
            flags.intersects(SymbolFlags::Value | SymbolFlags::Import)
        };
        for symbol in scoping.iter_bindings_in(scope).filter(is_value) {
            let name = scoping.symbol_name(symbol);
            if spaces.contains(name) || names.insert(name, symbol).is_some() {
                return false;
            }
        }
    }
    let mut renamed = Vec::new();
    for node in nodes.iter() {
        let Some(member) = node.kind().as_static_member_expression() else { continue };
        let name = member.property.name;
        if is_space(semantic, &member.object, &spaces) && names.contains_key(name.as_str()) {
            let seen = scoping.find_binding(node.scope_id(), name);
            if seen.is_some_and(|it| it != names[name.as_str()]) {
                return false;
            }
            renamed.push((member.span, name));
        }
    }
    // A private name would hide a global, or what another file's part of the namespace exports.
    let mut unresolved = scoping.root_unresolved_references().keys();
    let is_private =
        |&symbol: &SymbolId| !is_exported(semantic, scoping.symbol_declaration(symbol));
    if unresolved.any(|it| names.get(it.as_str()).is_some_and(is_private)) {
        return false;
    }
    for (span, name) in renamed {
        edits.replace(span.start, span.end, name.as_str());
    }
    for space in all {
        let body = space.body.span();
        let is_block = matches!(space.body, TSNamespaceDeclarationBody::TSModuleBlock(_));
        edits.replace(space.span.start, body.start + u32::from(is_block), ";");
        if is_block {
            edits.replace(body.end - 1, body.end, ";");
        }
    }
    true
}

/// As `Game` and `Game.Rules` are, after `namespace Game.Rules`.
fn is_space(semantic: &Semantic, path: &Expression, spaces: &FxHashSet<&str>) -> bool {
    let scoping = semantic.scoping();
    match path {
        Expression::Identifier(it) => {
            let symbol = scoping.get_reference(it.reference_id()).symbol_id();
            spaces.contains(it.name.as_str())
                && symbol
                    .is_none_or(|it| scoping.symbol_flags(it).contains(SymbolFlags::ValueModule))
        }
        Expression::StaticMemberExpression(it) => {
            spaces.contains(it.property.name.as_str()) && is_space(semantic, &it.object, spaces)
        }
        _ => false,
    }
}

fn is_exported(semantic: &Semantic, declaration: NodeId) -> bool {
    let mut around = semantic.nodes().ancestor_kinds(declaration).take(2);
    around.any(|it| matches!(it, AstKind::ExportDeclaration(_)))
}
