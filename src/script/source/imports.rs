//! Joins an import from one of the game's own files to that file's code, if it was pasted in.

use oxc_ast::AstKind;
use oxc_ast::ast::{Argument, Expression, Statement};
use oxc_semantic::{AstNode, Semantic};
use oxc_span::GetSpan;
use rustc_hash::FxHashMap;

use super::edits::Edits;

/// Where `node` uses an import under another name than the pasted one, puts in that name and
/// says so.
pub fn join(semantic: &Semantic, node: &AstNode, edits: &mut Edits) -> Option<String> {
    let (nodes, scoping) = (semantic.nodes(), semantic.scoping());
    let used = node.kind().as_identifier_reference()?;
    let import =
        scoping.symbol_declaration(scoping.get_reference(used.reference_id.get()?).symbol_id()?);
    let path = match (nodes.kind(import), nodes.parent_kind(import)) {
        (AstKind::VariableDeclarator(it), _) if it.id.is_binding_identifier() => {
            required_path(it.init.as_ref()?)?
        }
        (_, declaration) => declaration.as_import_declaration()?.source.value.as_str(),
    };
    let (span, name) = match (nodes.kind(import), nodes.parent_kind(node.id())) {
        (_, AstKind::ObjectProperty(it)) if it.shorthand => return None,
        _ if !path.starts_with('.') => return None,
        (
            AstKind::ImportNamespaceSpecifier(_) | AstKind::VariableDeclarator(_),
            AstKind::StaticMemberExpression(it),
        ) => (it.span(), it.property.name.as_str()),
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

pub fn required_path<'a>(expression: &Expression<'a>) -> Option<&'a str> {
    let Expression::CallExpression(call) = expression else { return None };
    let [Argument::StringLiteral(path)] = &call.arguments[..] else { return None };
    call.callee.is_specific_id("require").then_some(path.value.as_str())
}

/// Makes room for pasted code, where `const Bag = require("./bag")` would declare its name again.
pub fn join_required(semantic: &Semantic, edits: &mut Edits) {
    let (nodes, scoping) = (semantic.nodes(), semantic.scoping());
    let mut exported: FxHashMap<_, _> = nodes.program().body.iter().filter_map(export).collect();
    for node in nodes.iter() {
        let Some(name) = node.kind().as_binding_identifier() else { continue };
        let mut around = nodes.ancestor_kinds(node.id());
        let variable = around.find_map(AstKind::as_variable_declarator);
        let value = variable.and_then(|it| it.init.as_ref()).map(GetSpan::span);
        let is_required = value.is_some_and(|it| {
            name.span.end < it.start
                && it.source_text(semantic.source_text()).starts_with("require(")
        });
        if !is_required || scoping.get_root_binding(name.name) != name.symbol_id.get() {
            continue;
        }
        let is_first = scoping.symbol_span(name.symbol_id()) == name.span;
        match exported.remove(name.name.as_str()).filter(|&it| it < name.span.start) {
            _ if !is_first => {}
            Some(start) => edits.insert(start, format!("const {} = ", name.name)),
            None => continue,
        }
        let is_short =
            nodes.parent_kind(node.id()).as_binding_property().is_some_and(|it| it.shorthand);
        let key = if is_short { format!("{}: ", name.name) } else { String::new() };
        edits.replace(
            name.span.start,
            name.span.end,
            format!("{key}__required{}", name.span.start),
        );
    }
}

/// The name in `module.exports = class Bag {}` or `exports.shuffle = …`, and where that starts.
fn export<'a>(statement: &Statement<'a>) -> Option<(&'a str, u32)> {
    let Statement::ExpressionStatement(it) = statement else { return None };
    let Expression::AssignmentExpression(assignment) = &it.expression else { return None };
    let target = assignment.left.as_member_expression()?;
    let is_exports = |it: &Expression| {
        it.is_specific_id("exports") || it.is_specific_member_access("module", "exports")
    };
    let name = match &assignment.right {
        _ if is_exports(target.object()) => target.static_property_name()?,
        _ if !target.is_specific_member_access("module", "exports") => return None,
        Expression::ClassExpression(it) => it.name()?.as_str(),
        Expression::FunctionExpression(it) => it.name()?.as_str(),
        _ => return None,
    };
    Some((name, it.span.start))
}
