//! The parts of a game's set-up, which can be skipped one by one if they need a page.

use oxc_ast::AstKind;
use oxc_ast::ast::{ArrayExpressionElement, Expression, Statement};
use oxc_semantic::{AstNode, Semantic};
use oxc_span::{GetSpan, Span};

use super::edits::Edits;
use super::naming::may_set_up;

pub struct Starting {
    /// The name of its function or its field. A constructor has none.
    pub name: Option<String>,
    span: Span,
    form: Form,
}

enum Form {
    Statement,
    Value,
    /// The `canvas` of `{ canvas }`.
    Shorthand,
}

/// Whether working it out may need anything but itself.
fn can_fail(value: &Expression) -> bool {
    match value {
        Expression::ArrayExpression(list) => {
            list.elements.iter().any(|it| matches!(it, ArrayExpressionElement::NewExpression(_)))
        }
        Expression::ObjectExpression(_) => false,
        _ => !value.is_function() && !value.is_literal(),
    }
}

impl Starting {
    /// The parts of a function's body, if it is a constructor's or has a starting `name`.
    pub fn in_body(semantic: &Semantic, node: &AstNode, name: Option<String>) -> Vec<Self> {
        let nodes = semantic.nodes();
        let method = nodes.parent_kind(nodes.parent_id(node.id())).as_method_definition();
        let is_constructor = method.is_some_and(|it| it.kind.is_constructor())
            || name.as_ref().is_some_and(|it| it.starts_with(char::is_uppercase))
                && node.kind().span().source_text(semantic.source_text()).contains("this.");
        let is_wanted = is_constructor || name.as_deref().is_some_and(may_set_up);
        let Some(body) = node.kind().as_function_body().filter(|_| is_wanted) else {
            return Vec::new();
        };
        let name = name.filter(|_| !is_constructor);
        let mut parts = Vec::new();
        let mut add = |span, form| parts.push(Self { name: name.clone(), span, form });
        for statement in &body.statements {
            let text = statement.span().source_text(semantic.source_text());
            match statement {
                // Neither word can be moved into another function.
                Statement::VariableDeclaration(_)
                    if text.contains("await") || text.contains("yield") => {}
                Statement::VariableDeclaration(it) => {
                    let values = it.declarations.iter().filter_map(|it| it.init.as_ref());
                    values.filter(|it| can_fail(it)).for_each(|it| add(it.span(), Form::Value));
                }
                _ if statement.is_declaration() => {}
                _ => add(statement.span(), Form::Statement),
            }
        }
        parts
    }

    pub fn of_field(kind: AstKind) -> Option<Self> {
        let (key, value, form) = match kind {
            AstKind::PropertyDefinition(it) => (&it.key, it.value.as_ref()?, Form::Value),
            AstKind::ObjectProperty(it) if it.shorthand => (&it.key, &it.value, Form::Shorthand),
            AstKind::ObjectProperty(it) => (&it.key, &it.value, Form::Value),
            _ => return None,
        };
        let name = Some(key.name()?.into_owned());
        can_fail(value).then(|| Self { name, span: value.span(), form })
    }

    /// Lets it fail, in the text of a statement that begins at `start`.
    pub fn forgive(&self, start: u32, edits: &mut Edits) {
        let span = Span::new(self.span.start - start, self.span.end - start);
        let key = match (&self.form, &self.name) {
            (Form::Statement, _) => return edits.wrap(span, "try {", "} catch {}"),
            (Form::Shorthand, Some(name)) => format!("{name}: "),
            _ => String::new(),
        };
        edits.wrap(span, format!("{key}(() => {{ try {{ return "), " } catch {} })()");
    }
}
