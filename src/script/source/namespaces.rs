//! Puts what TypeScript's namespaces hold at the top level, where that changes no name's meaning.

use oxc_ast::AstKind;
use oxc_ast::ast::TSNamespaceDeclarationBody;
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
    let scopes = all.iter().filter_map(|it| Some((it.scope_id.get()?, it.id.name.as_str())));
    let mut names = FxHashMap::default();
    for (scope, home) in scopes.chain([(scoping.root_scope_id(), "")]) {
        let is_value = |&it: &SymbolId| {
            let flags = scoping.symbol_flags(it) - SymbolFlags::ValueModule;
            flags.intersects(SymbolFlags::Value | SymbolFlags::Import)
        };
        for symbol in scoping.iter_bindings_in(scope).filter(is_value) {
            let name = scoping.symbol_name(symbol);
            if spaces.contains(name) || names.insert(name, (symbol, home)).is_some() {
                return false;
            }
        }
    }
    let mut renamed = Vec::new();
    for node in nodes.iter() {
        let Some(space) = space_at(semantic, node.kind(), &spaces) else { continue };
        let member = match nodes.parent_kind(node.id()) {
            AstKind::StaticMemberExpression(it) => it,
            AstKind::ExportDefaultDeclaration(_)
            | AstKind::ExportSpecifier(_)
            | AstKind::TSExportAssignment(_)
            | AstKind::TSQualifiedName(_)
            | AstKind::TSTypeQuery(_) => continue,
            // As an object, it may be changed or read under another name.
            _ => return false,
        };
        let name = member.property.name;
        if let Some(&(symbol, _)) = names.get(name.as_str()).filter(|it| it.1 == space) {
            if scoping.find_binding(node.scope_id(), name).is_some_and(|it| it != symbol) {
                return false;
            }
            renamed.push((member.span, name));
        }
    }
    // A private name would hide a global, or what another file's part of the namespace exports.
    let mut unresolved = scoping.root_unresolved_references().keys();
    let is_private = |it: &(SymbolId, _)| !is_exported(semantic, scoping.symbol_declaration(it.0));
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

/// The `Rules` of `Game.Rules`, after `namespace Game.Rules`.
fn space_at<'a>(
    semantic: &Semantic<'a>,
    path: AstKind<'a>,
    spaces: &FxHashSet<&str>,
) -> Option<&'a str> {
    let scoping = semantic.scoping();
    match path {
        AstKind::IdentifierReference(it) if spaces.contains(it.name.as_str()) => {
            let symbol = scoping.get_reference(it.reference_id()).symbol_id();
            let is_space = |it| scoping.symbol_flags(it).contains(SymbolFlags::ValueModule);
            symbol.is_none_or(is_space).then_some(it.name.as_str())
        }
        AstKind::StaticMemberExpression(it) if spaces.contains(it.property.name.as_str()) => {
            space_at(semantic, semantic.nodes().kind(it.object.node_id()), spaces)?;
            Some(it.property.name.as_str())
        }
        _ => None,
    }
}

fn is_exported(semantic: &Semantic, declaration: NodeId) -> bool {
    let mut around = semantic.nodes().ancestor_kinds(declaration).take(2);
    around.any(|it| matches!(it, AstKind::ExportDeclaration(_)))
}
