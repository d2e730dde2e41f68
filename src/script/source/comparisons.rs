//! The places where code holds one changing value against another, as a rule does a roll and the last piece.

use oxc_ast::AstKind;
use oxc_ast::ast::{BinaryOperator, Expression};
use oxc_span::GetSpan;

use super::parse::{line_at, with_javascript};
use super::rolls::Roll;
use super::units::callee_of;

const MOST: usize = 200;

pub struct Comparison {
    /// The bare name of its function.
    pub home: String,
    pub line: u32,
    pub text: String,
    /// It names a parameter or a variable of its function, as a fresh roll is.
    pub has_local: bool,
}

impl Comparison {
    /// Whether it names a variable or a field, such as `this.last`.
    pub fn names(&self, place: &str) -> bool {
        let is_in_word = |it: char| it.is_alphanumeric() || "$_".contains(it);
        self.text.match_indices(place).any(|(at, _)| {
            !self.text[..at].ends_with(is_in_word)
                && !self.text[at + place.len()..].starts_with(is_in_word)
        })
    }
}

pub fn comparisons(code: &str) -> Vec<Comparison> {
    let found = with_javascript(code, |semantic| {
        let nodes = semantic.nodes().iter().filter(|it| {
            it.kind().as_binary_expression().is_some_and(|it| it.operator.is_equality())
                || matches!(callee_of(semantic, it.kind()), Some("has" | "includes" | "indexOf"))
        });
        let found = nodes.filter_map(|node| {
            let (roll, span) = (Roll::at(semantic, node.id()), node.kind().span());
            let home = roll.weighs_one_against_another(node.kind()).then(|| roll.home_name())??;
            let scoping = semantic.scoping();
            let inside = roll.near().filter(|it| span.contains_inclusive(it.kind().span()));
            let has_local = inside
                .filter_map(|it| it.kind().as_identifier_reference())
                .filter_map(|it| scoping.get_reference(it.reference_id()).symbol_id())
                .any(|it| scoping.symbol_scope_id(it) != scoping.root_scope_id());
            let (line, text) = (line_at(code, span.start), roll.text(span).to_owned());
            Some(Comparison { home, line, text, has_local })
        });
        found.take(MOST).collect()
    });
    found.unwrap_or_default()
}

impl Roll<'_, '_> {
    fn weighs_one_against_another(&self, test: AstKind) -> bool {
        let is_free = |it: &Expression| {
            let is_written_out =
                matches!(it, Expression::ArrayExpression(_) | Expression::UnaryExpression(_));
            let text = self.text(it.span());
            // As `State.Over` is.
            let is_member = text.starts_with(char::is_uppercase) && !text.contains('[');
            !is_written_out && !is_member && !self.is_fixed(it) && !text.ends_with(".length")
        };
        match test {
            AstKind::BinaryExpression(it) => {
                // As in `SHAPES.find((it) => it.name === name)`.
                let search =
                    self.home.and_then(|it| callee_of(self.semantic, self.parent(it.id())));
                let looks_up = matches!(search, Some("find" | "findIndex"))
                    && matches!(
                        it.operator,
                        BinaryOperator::Equality | BinaryOperator::StrictEquality
                    );
                !looks_up && is_free(&it.left) && is_free(&it.right)
            }
            AstKind::CallExpression(it) => {
                let is_tested = it.callee_name() != Some("indexOf")
                    || self
                        .parent(it.node_id())
                        .as_binary_expression()
                        .is_some_and(|it| !it.operator.is_arithmetic());
                is_tested
                    && it.callee.as_member_expression().is_some_and(|it| is_free(it.object()))
                    && it.arguments.first().and_then(|it| it.as_expression()).is_some_and(is_free)
            }
            _ => false,
        }
    }
}
