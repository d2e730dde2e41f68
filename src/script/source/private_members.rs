//! Lets the search see those private members of a class that it needs.

use oxc_ast::AstKind;
use oxc_ast::ast::{MethodDefinitionKind, PropertyDefinition};
use oxc_semantic::Semantic;
use rustc_hash::FxHashMap;

use super::edits::Edits;

/// A method such as `#draw` may be the entry, so it is called `_draw` here.
pub fn open(semantic: &Semantic, edits: &mut Edits) {
    let nodes = semantic.nodes();
    // By name: how often it is defined, and whether anything rules out the new name.
    let mut names: FxHashMap<&str, (usize, bool)> = FxHashMap::default();
    let mut places = Vec::new();
    for node in nodes.iter() {
        match node.kind() {
            AstKind::PrivateIdentifier(name) => {
                let (definitions, is_barred) = names.entry(name.name.as_str()).or_default();
                places.push(name);
                match nodes.parent_kind(node.id()) {
                    AstKind::MethodDefinition(it) if it.kind == MethodDefinitionKind::Method => {
                        *definitions += 1;
                    }
                    AstKind::PrivateFieldExpression(_) => {}
                    _ => *is_barred = true,
                }
            }
            AstKind::PropertyDefinition(field) => show_table(field, edits),
            AstKind::IdentifierName(it) if it.name.starts_with('_') => {
                names.entry(&it.name.as_str()[1..]).or_default().1 = true;
            }
            _ => {}
        }
    }
    for place in places.into_iter().filter(|it| names[it.name.as_str()] == (1, false)) {
        edits.replace(place.span.start, place.span.start + 1, "_");
    }
}

/// A field such as `#shapes` may name the pieces, so it gets a getter that is called `"#shapes"`.
fn show_table(field: &PropertyDefinition, edits: &mut Edits) {
    if let Some(name) = field.key.private_name() {
        let kind = if field.r#static { "static get" } else { "get" };
        let getter = format!(";{kind} '#{name}'() {{ if (#{name} in this) return this.#{name}; }}");
        edits.insert(field.span.start, getter);
    }
}
