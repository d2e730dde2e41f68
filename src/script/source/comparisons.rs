//! The places where code holds one value against another, as a rule does a roll and the last piece.

use oxc_ast::AstKind;
use oxc_ast::ast::{BinaryOperator, Expression};
use oxc_span::GetSpan;

use super::parse::{line_at, with_javascript};
use super::places::is_shared;
use super::rolls::Roll;
use super::units::callee_of;

const MOST: usize = 200;

pub struct Comparison {
    /// The bare name of its function.
    pub home: String,
    pub line: u32,
    pub text: String,
    /// Those of its two sides that are a top-level name or a field of one, such as `game.last`.
    pub shared: Vec<String>,
}

/// Whether `code` names a variable or a field, such as `this.last`.
pub fn names(code: &str, place: &str) -> bool {
    let is_in_word = |it: char| it.is_alphanumeric() || "$_".contains(it);
    code.match_indices(place).any(|(at, _)| {
        !code[..at].ends_with(is_in_word) && !code[at + place.len()..].starts_with(is_in_word)
    })
}

pub fn comparisons(code: &str) -> Vec<Comparison> {
    let found = with_javascript(code, |semantic| {
        let nodes = semantic.nodes().iter().filter(|it| {
            it.kind().as_binary_expression().is_some_and(|it| it.operator.is_equality())
                || matches!(callee_of(semantic, it.kind()), Some("has" | "includes" | "indexOf"))
        });
        let found = nodes.filter_map(|node| {
            let (roll, span) = (Roll::at(semantic, node.id()), node.kind().span());
            let sides =
                roll.sides(node.kind()).filter(|it| it.iter().all(|it| roll.may_vary(it)))?;
            let shared = sides.into_iter().filter(|it| roll.is_shared(it));
            Some(Comparison {
                home: roll.home_name()?,
                line: line_at(code, span.start),
                text: roll.text(span).to_owned(),
                shared: shared.map(|it| roll.text(it.span()).to_owned()).collect(),
            })
        });
        found.take(MOST).collect()
    });
    found.unwrap_or_default()
}

impl<'a> Roll<'_, 'a> {
    /// Nothing for a look-up, such as `SHAPES.find((it) => it.name === name)`.
    fn sides(&self, test: AstKind<'a>) -> Option<[&'a Expression<'a>; 2]> {
        if let Some(it) = test.as_binary_expression() {
            let search = self.home.and_then(|it| callee_of(self.semantic, self.parent(it.id())));
            let is_counted = || {
                let end = self.home.map_or(0, |it| self.parent(it.id()).span().end);
                self.semantic.source_text()[end as usize..].trim_start().starts_with(".length")
            };
            let looks_up = matches!(search, Some("filter" | "find" | "findIndex"))
                && !is_counted()
                && matches!(it.operator, BinaryOperator::Equality | BinaryOperator::StrictEquality);
            return (!looks_up).then_some([&it.left, &it.right]);
        }
        let call = test.as_call_expression()?;
        let is_tested =
            call.callee_name() != Some("indexOf") || self.is_place_tested(call.node_id());
        let list = call.callee.as_member_expression()?.object();
        is_tested.then_some([list, call.arguments.first()?.as_expression()?])
    }

    fn may_vary(&self, side: &Expression) -> bool {
        !side.is_literal()
            && !matches!(side, Expression::ArrayExpression(_) | Expression::UnaryExpression(_))
            && !self.text(side.span()).ends_with(".length")
    }

    fn is_shared(&self, side: &Expression) -> bool {
        match side {
            Expression::StaticMemberExpression(it) => self.is_shared(&it.object),
            Expression::ComputedMemberExpression(it) => {
                it.expression.is_literal() && self.is_shared(&it.object)
            }
            Expression::Identifier(it) => is_shared(self.semantic, it),
            _ => false,
        }
    }
}
