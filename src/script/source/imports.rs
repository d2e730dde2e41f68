//! Joins an import from one of the game's own files to that file's code, if it was pasted in.

use oxc_ast::AstKind;
use oxc_ast::ast::{
    Argument, BindingIdentifier, Expression, ImportDeclarationSpecifier, Statement,
};
use oxc_semantic::{AstNode, Semantic, SymbolFlags};
use oxc_span::GetSpan;
use rustc_hash::FxHashMap;

use super::edits::Edits;
use super::naming::is_built_in;
use super::parse::line_at;
use super::units::callee_of;

/// An import such as `Set` goes by another name, since this program's code needs JavaScript's.
pub fn own_name(name: &str) -> String {
    if is_built_in(name) { format!("{name}$imported") } else { name.to_owned() }
}

/// Gives that name to each use of such an import, unless its code was pasted in.
pub fn rename_built_ins(semantic: &Semantic, edits: &mut Edits) {
    let scoping = semantic.scoping();
    for symbol in scoping.iter_bindings_in(scoping.root_scope_id()) {
        let (name, flags) = (scoping.symbol_name(symbol), scoping.symbol_flags(symbol));
        if is_built_in(name) && flags.is_import() && !flags.intersects(SymbolFlags::Value) {
            for span in semantic.symbol_references(symbol).map(|it| semantic.reference_span(it)) {
                edits.replace(span.start, span.end, own_name(name));
            }
        }
    }
}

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
        _ if !is_own_file(path) => return None,
        (
            AstKind::ImportNamespaceSpecifier(_) | AstKind::VariableDeclarator(_),
            AstKind::StaticMemberExpression(it),
        ) => (it.span(), it.property.name.as_str()),
        (AstKind::ImportSpecifier(it), _) => (used.span, it.imported.name().as_str()),
        (AstKind::ImportDefaultSpecifier(_) | AstKind::VariableDeclarator(_), _) => {
            (used.span, stem(path))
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

/// Unlike `mathjs/number`, these can't be a package's.
fn is_own_file(path: &str) -> bool {
    [".", "@/", "~/"].iter().any(|it| path.starts_with(it))
}

/// Names the file's one `export default […]` after the one import below it that lacks its code.
/// Gives its line, and what to say of that.
pub fn name_the_default(semantic: &Semantic, edits: &mut Edits) -> Option<(u32, String)> {
    let kinds = || semantic.nodes().iter().map(AstNode::kind);
    let exported =
        kinds().filter_map(|it| it.as_export_default_declaration()?.declaration.as_expression());
    let values: Vec<_> = exported.filter(|it| is_data(it)).map(GetSpan::span).collect();
    let [value] = values[..] else { return None };
    let lacking: Vec<_> = kinds().filter_map(|it| lacking_default(semantic, it)).collect();
    let &(path, name) = lacking.first()?;
    let is_only = lacking.iter().all(|it| it.1.name == name.name && stem(it.0) == stem(path));
    (is_only && value.end < name.span.start).then(|| {
        let line = line_at(semantic.source_text(), value.start);
        edits.insert(value.start, format!(" undefined; const {} = ", name.name));
        (
            line,
            format!(
                "What comes from \"{path}\" is taken to be the `export default` on line {line}."
            ),
        )
    })
}

fn is_data(value: &Expression) -> bool {
    match value.get_inner_expression() {
        Expression::ArrayExpression(_) | Expression::StringLiteral(_) => true,
        Expression::ObjectExpression(it) => {
            !it.properties.iter().filter_map(|it| it.as_property()).any(|it| it.value.is_function())
        }
        _ => false,
    }
}

/// The path and the name of a default import of the game's own data, if that was not pasted.
fn lacking_default<'a>(
    semantic: &Semantic,
    kind: AstKind<'a>,
) -> Option<(&'a str, &'a BindingIdentifier<'a>)> {
    let scoping = semantic.scoping();
    let import = kind.as_import_declaration().filter(|it| it.import_kind.is_value())?;
    let ImportDeclarationSpecifier::ImportDefaultSpecifier(it) =
        import.specifiers.as_ref()?.first()?
    else {
        return None;
    };
    let path = import.source.value.as_str();
    let is_asset =
        ["css", ".jpg", ".mp3", ".png", ".svg", ".wav"].iter().any(|it| path.ends_with(it));
    let mut symbols =
        scoping.get_root_binding(stem(path).into()).into_iter().chain([it.local.symbol_id()]);
    let is_pasted = symbols.any(|it| scoping.symbol_flags(it).intersects(SymbolFlags::Value));
    let is_code = semantic.symbol_references(it.local.symbol_id()).any(|used| {
        let user = semantic.nodes().parent_kind(used.node_id());
        user.as_jsx_opening_element().is_some() || callee_of(semantic, user) == Some(&it.local.name)
    });
    (is_own_file(path) && !is_asset && !is_code && !is_pasted).then_some((path, &it.local))
}

/// The `bag` of `./rules/bag.js`.
fn stem(path: &str) -> &str {
    path.rsplit(['/', '\\']).next().and_then(|it| it.split('.').next()).unwrap_or(path)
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
        let is_top_level = scoping.get_root_binding(name.name) == name.symbol_id.get();
        let Some(path) = required_as_itself(semantic, node).filter(|_| is_top_level) else {
            continue;
        };
        let first = semantic.symbol_declaration(name.symbol_id()).kind().as_variable_declarator();
        let is_repeated = first.and_then(|it| required_path(it.init.as_ref()?)) == Some(path);
        let is_first = scoping.symbol_span(name.symbol_id()) == name.span;
        let is_destructured = nodes.parent_kind(node.id()).as_binding_property().is_some();
        // Then the file seems to be pasted above under another name.
        let is_namesake =
            |it| it != name.symbol_id() && scoping.symbol_span(it).end < name.span.start;
        let is_own = is_own_file(path)
            && (is_destructured
                || !scoping.get_root_binding(stem(path).into()).is_some_and(is_namesake));
        if !is_own && (is_first || !is_repeated) {
            continue;
        }
        match exported.remove(name.name.as_str()).filter(|&it| it < name.span.start) {
            _ if !is_first => {}
            Some(start) => edits.insert(start, format!("const {} = ", name.name)),
            None => continue,
        }
        let key = if is_destructured { format!("{}: ", name.name) } else { String::new() };
        edits.replace(
            name.span.start,
            name.span.end,
            format!("{key}__required{}", name.span.start),
        );
    }
}

/// The path that a variable comes from, unchanged and under its own name.
fn required_as_itself<'a>(semantic: &Semantic<'a>, name: &AstNode<'a>) -> Option<&'a str> {
    let around: Vec<_> = semantic.nodes().ancestor_kinds(name.id()).take(3).collect();
    match around[..] {
        [AstKind::VariableDeclarator(variable), ..] => match variable.init.as_ref()? {
            Expression::StaticMemberExpression(it) => required_path(&it.object).filter(|_| {
                it.property.name == "default"
                    || variable.id.get_identifier_name() == Some(it.property.name)
            }),
            value => required_path(value),
        },
        [AstKind::BindingProperty(field), _, AstKind::VariableDeclarator(variable)]
            if field.shorthand =>
        {
            required_path(variable.init.as_ref()?)
        }
        _ => None,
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
