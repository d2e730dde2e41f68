//! What code reads and changes, among the variables and fields that functions share.

use std::collections::BTreeSet;

use oxc_ast::AstKind;
use oxc_ast::ast::{Expression, IdentifierReference, UnaryOperator};
use oxc_semantic::{AstNode, Semantic};
use oxc_span::{GetSpan, Span};

pub type Names = BTreeSet<String>;

const CHANGERS: [&str; 8] = ["add", "delete", "pop", "push", "set", "shift", "splice", "unshift"];

pub fn is_undeclared(semantic: &Semantic, name: &IdentifierReference) -> bool {
    semantic.scoping().get_reference(name.reference_id()).symbol_id().is_none()
}

/// Whether a name is the top level's, or is declared nowhere.
pub fn is_shared(semantic: &Semantic, name: &IdentifierReference) -> bool {
    let scoping = semantic.scoping();
    let symbol = scoping.get_reference(name.reference_id()).symbol_id();
    symbol.is_none_or(|it| scoping.symbol_scope_id(it) == scoping.root_scope_id())
}

/// Whether the object that a name holds is changed there, as in `a.b.c = 1` or `a.push(1)`.
pub fn is_altered(semantic: &Semantic, node: &AstNode) -> bool {
    let mut span = node.kind().span();
    for kind in semantic.nodes().ancestor_kinds(node.id()) {
        match kind {
            AstKind::StaticMemberExpression(it) if CHANGERS.contains(&&*it.property.name) => {
                return true;
            }
            AstKind::StaticMemberExpression(it) => span = it.span,
            AstKind::ComputedMemberExpression(it) if it.object.span() == span => span = it.span,
            AstKind::AssignmentExpression(it) => return it.left.span() == span,
            AstKind::UpdateExpression(_) => return true,
            AstKind::UnaryExpression(it) => return it.operator == UnaryOperator::Delete,
            AstKind::CallExpression(it) => {
                return it.callee.is_specific_member_access("Object", "assign")
                    && it.arguments.first().is_some_and(|it| it.span() == span);
            }
            _ => break,
        }
    }
    false
}

fn holds_places(semantic: &Semantic, object: &Expression) -> bool {
    match object {
        Expression::Identifier(name) => is_shared(semantic, name),
        Expression::StaticMemberExpression(it) => holds_places(semantic, &it.object),
        _ => matches!(object, Expression::ThisExpression(_)),
    }
}

/// What a function does with top-level variables and with fields, such as `this.bag`.
#[derive(Default)]
pub struct Places {
    pub read: Names,
    pub changed: Names,
    /// Those that it changes or only empties.
    pub written: Names,
    /// Names that it can do without, as it tests for them or catches errors.
    pub optional: Names,
}

/// A use of one such place.
pub struct Use {
    place: String,
    is_read: bool,
    is_changed: bool,
    is_optional: bool,
}

impl Use {
    pub fn at(semantic: &Semantic, node: &AstNode) -> Option<Self> {
        let text = |span: Span| span.source_text(semantic.source_text());
        let span = node.kind().span();
        let around = || semantic.nodes().ancestor_kinds(node.id());
        let place = match node.kind() {
            AstKind::IdentifierReference(it) if is_shared(semantic, it) => text(span).to_owned(),
            AstKind::StaticMemberExpression(it) if holds_places(semantic, &it.object) => {
                text(span).to_owned()
            }
            // As in `const { last } = this`.
            AstKind::BindingProperty(it) => {
                let whole = around().nth(1)?.as_variable_declarator()?.init.as_ref()?;
                let whole = holds_places(semantic, whole).then(|| text(whole.span()))?;
                format!("{whole}.{}", it.key.static_name()?)
            }
            _ => return None,
        };
        let parent = around().next()?;
        let (is_read, is_changed) = match parent {
            // Emptying the memory is how a new game starts.
            AstKind::AssignmentExpression(it) if it.left.span() == span => {
                let value = text(it.right.span());
                (!it.operator.is_assign(), !matches!(value, "[]" | "null" | "undefined"))
            }
            AstKind::UpdateExpression(_) => (true, true),
            AstKind::StaticMemberExpression(it) => {
                (true, CHANGERS.contains(&it.property.name.as_str()))
            }
            _ => (true, false),
        };
        let is_tested =
            parent.as_unary_expression().is_some_and(|it| it.operator == UnaryOperator::Typeof);
        let is_optional = is_tested || around().any(|it| matches!(it, AstKind::TryStatement(_)));
        Some(Self { place, is_read, is_changed, is_optional })
    }

    pub fn add_to(&self, places: &mut Places) {
        let place = || self.place.clone();
        places.read.extend(self.is_read.then(place));
        places.changed.extend(self.is_changed.then(place));
        places.written.extend((self.is_changed || !self.is_read).then(place));
        places.optional.extend(self.is_optional.then(place));
    }
}
