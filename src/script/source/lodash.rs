//! Where code uses a function of lodash or Underscore, however that was imported.

use oxc_ast::AstKind;
use oxc_ast::ast::{BindingPattern, IdentifierReference, PropertyKey, VariableDeclarator};
use oxc_semantic::{AstNode, Semantic, SymbolId};

use super::imports::required_path;
use super::stand_ins::Use;

pub fn uses<'a>(semantic: &Semantic<'a>) -> Vec<Use<'a>> {
    // Code that brings its own `_`, or adds to it, may mean other functions by these names.
    let is_own = |node: &AstNode| {
        let member = node.kind().as_static_member_expression();
        member.is_some_and(|it| {
            let is_library = |name| import_of(semantic, name).is_some();
            it.property.name == "_"
                || it.property.name == "mixin"
                    && it.object.get_identifier_reference().is_some_and(is_library)
        })
    };
    if semantic.nodes().iter().any(is_own) {
        return Vec::new();
    }
    semantic.nodes().iter().filter_map(|it| use_at(semantic, it)).collect()
}

/// What a name was imported as.
enum Import<'a> {
    Library,
    Function(&'a str),
}

fn use_at<'a>(semantic: &Semantic<'a>, node: &AstNode<'a>) -> Option<Use<'a>> {
    let name = node.kind().as_identifier_reference()?;
    let (span, function, key) =
        match (import_of(semantic, name)?, semantic.nodes().parent_kind(node.id())) {
            (Import::Library, AstKind::StaticMemberExpression(it)) => {
                (it.span, it.property.name.as_str(), String::new())
            }
            (Import::Library, _) => return None,
            (Import::Function(function), AstKind::ObjectProperty(it)) if it.shorthand => {
                (name.span, function, format!("{}: ", name.name))
            }
            (Import::Function(function), _) => (name.span, function, String::new()),
        };
    function.chars().all(|it| it.is_ascii_alphanumeric()).then_some(Use { span, function, key })
}

fn import_of<'a>(semantic: &Semantic<'a>, name: &IdentifierReference) -> Option<Import<'a>> {
    let scoping = semantic.scoping();
    let reference = scoping.get_reference(name.reference_id.get()?);
    let Some(symbol) = reference.symbol_id() else {
        // A page loads the library before its own script.
        let uses = scoping.root_unresolved_references().get("_").filter(|_| name.name == "_")?;
        let is_set = uses.iter().any(|&it| scoping.get_reference(it).is_write());
        return (!is_set).then_some(Import::Library);
    };
    let declaration = semantic.symbol_declaration(symbol);
    let imported = || {
        let import = semantic.nodes().parent_kind(declaration.id()).as_import_declaration()?;
        module(import.source.value.as_str())
    };
    let import = match declaration.kind() {
        AstKind::ImportSpecifier(it) => member(&imported()?, it.imported.name().as_str()),
        AstKind::ImportDefaultSpecifier(_) | AstKind::ImportNamespaceSpecifier(_) => imported(),
        AstKind::VariableDeclarator(it) => required(it, symbol),
        _ => None,
    };
    // This walks every use of the name, so it comes last.
    import.filter(|_| !scoping.symbol_is_mutated(symbol))
}

fn required<'a>(variable: &VariableDeclarator<'a>, symbol: SymbolId) -> Option<Import<'a>> {
    let whole = module(required_path(variable.init.as_ref()?)?)?;
    if variable.id.is_binding_identifier() {
        return Some(whole);
    }
    let BindingPattern::ObjectPattern(pattern) = &variable.id else { return None };
    let property = pattern.properties.iter().find(|property| {
        property.value.get_binding_identifier().is_some_and(|it| it.symbol_id() == symbol)
    })?;
    let PropertyKey::StaticIdentifier(key) = &property.key else { return None };
    member(&whole, key.name.as_str())
}

fn member<'a>(whole: &Import, name: &'a str) -> Option<Import<'a>> {
    matches!(whole, Import::Library).then_some(Import::Function(name))
}

/// As in `lodash`, `lodash/shuffle.js` and `lodash.shuffle`.
fn module(path: &str) -> Option<Import<'_>> {
    // Other functions take their arguments in another order there.
    if let Some(function @ ("random" | "sample" | "shuffle")) = path.strip_prefix("lodash/fp/") {
        return Some(Import::Function(function));
    }
    let file = path.rsplit(['/', '\\']).next()?.trim_end_matches(".js").trim_end_matches(".min");
    if ["lodash", "underscore"].contains(&file) {
        return Some(Import::Library);
    }
    let (package, function) = path.trim_end_matches(".js").split_once(['/', '.']).unzip();
    ["lodash", "lodash-es", "underscore"]
        .contains(&package.unwrap_or(path))
        .then_some(function.map_or(Import::Library, Import::Function))
}
