//! Joins an import from one of the game's own files to that file's code, if it was pasted in.

use oxc_ast::AstKind;
use oxc_semantic::{AstNode, Semantic};
use oxc_span::GetSpan;

use super::edits::Edits;

/// Where `node` uses an import under another name than the pasted one, puts in that name and
/// says so.
pub fn join(semantic: &Semantic, node: &AstNode, edits: &mut Edits) -> Option<String> {
    let (nodes, scoping) = (semantic.nodes(), semantic.scoping());
    let used = node.kind().as_identifier_reference()?;
    let import =
        scoping.symbol_declaration(scoping.get_reference(used.reference_id.get()?).symbol_id()?);
    let path = nodes.parent_kind(import).as_import_declaration()?.source.value.as_str();
    let (span, name) = match (nodes.kind(import), nodes.parent_kind(node.id())) {
        (_, AstKind::ObjectProperty(it)) if it.shorthand => return None,
        _ if !path.starts_with('.') => return None,
        (AstKind::ImportNamespaceSpecifier(_), AstKind::StaticMemberExpression(it)) => {
            (it.span(), it.property.name.as_str())
        }
        (AstKind::ImportSpecifier(it), _) => (used.span, it.imported.name().as_str()),
        (AstKind::ImportDefaultSpecifier(_), _) => {
            (used.span, path.rsplit(['/', '\\']).next()?.split('.').next()?)
        }
        _ => return None,
    };
    let pasted = scoping.get_root_binding(name.into())?;
    // `import { shuffle as mix }` is often there so that the file can have a `shuffle` of its own.
    let is_above = scoping.symbol_span(pasted).end < nodes.kind(import).span().start;
    let is_seen = scoping.find_binding(node.scope_id(), name.into()) == Some(pasted);
    let is_pasted = is_above && is_seen && !scoping.symbol_flags(pasted).is_import();
    is_pasted.then(|| {
        edits.replace(span.start, span.end, name);
        format!("What comes from \"{path}\" is taken to be the `{name}` that is pasted above.")
    })
}
