//! Signs that the code which calls an entry, and is not run, does not deal what it is given.
//!
//! Ordinary games also call it twice, to restart or to hold, so more is asked here than of a pick.

use oxc_ast::AstKind;
use oxc_ast::ast::{BinaryOperator, Expression, Statement};
use oxc_semantic::{AstNode, NodeId};
use oxc_span::{GetSpan, Span};

use super::constants::is_nothing;
use super::parse::{line_at, with_javascript};
use super::rolls::Roll;
use super::units::callee_of;

/// Each takes a look at its whole function.
const MOST_CALLS: usize = 50;
/// The bytes of those functions, all told.
const MOST_READ: u32 = 300_000;
const MOST_MENTIONS: usize = 200;

/// The first such call of `function`: the caller's name, and its line.
pub fn overruled_call(
    code: &str,
    function: &str,
    is_run: impl Fn(&str) -> bool,
) -> Option<(Option<String>, u32)> {
    let found = with_javascript(code, |semantic| {
        let is_call = |it: &&AstNode| callee_of(semantic, it.kind()) == Some(function);
        let calls = semantic.nodes().iter().filter(is_call).take(MOST_CALLS);
        let mut read = 0;
        let call = calls
            .map(|it| Roll::at(semantic, it.id()))
            .filter(|it| {
                let size = it.home.map_or(code.len() as u32, |it| it.kind().span().size());
                let fits = read + size <= MOST_READ;
                if fits {
                    read += size;
                }
                fits
            })
            .find(|it| !it.home_name().is_some_and(|it| is_run(&it)) && it.is_overruled())?;
        Some((call.home_name(), line_at(code, call.span(call.whole).start)))
    });
    found.ok().flatten()
}

impl Roll<'_, '_> {
    fn is_overruled(&self) -> bool {
        let mut carriers = self.carriers();
        carriers.retain(|&it| self.is_own(it));
        carriers.truncate(MOST_MENTIONS);
        self.is_tried_again(&carriers)
            || self.is_shortlisted()
            || self.is_sifted(&carriers)
            || self.is_forestalled()
            || carriers.iter().any(|&it| {
                self.is_weighed(it, &carriers)
                    || self.is_reworked(it) && !self.is_joined(it)
                    || self.is_forced(it, &carriers)
                    || self.is_swapped(it, &carriers)
            })
    }

    /// Whether a loop makes the call, and keeps only some pieces: by a test, or in a `Set`.
    fn is_sifted(&self, carriers: &[NodeId]) -> bool {
        let Some(repeat) = self.around(self.whole).find(|it| it.is_iteration_statement()) else {
            return false;
        };
        let keeps = |span: Span| {
            let words = ["break", "continue", "return"];
            words.iter().any(|it| self.text(span).contains(it)) || self.holds(span, carriers)
        };
        let sifts = |&carrier: &NodeId| {
            // Unlike in `if (piece)`.
            let is_asked_about = match self.parent(self.with_fields(carrier)) {
                AstKind::BinaryExpression(it) => !is_nothing(self.semantic, it.right.node_id()),
                AstKind::CallExpression(_) | AstKind::ComputedMemberExpression(_) => true,
                _ => false,
            };
            let mut branches =
                self.semantic.nodes().ancestor_kinds(carrier).filter_map(|it| match it {
                    AstKind::IfStatement(it) => Some((it.test.span(), it.span)),
                    AstKind::LogicalExpression(it) => Some((it.left.span(), it.span)),
                    _ => None,
                });
            branches.any(|(test, whole)| {
                repeat.span().contains_inclusive(whole)
                    && test.contains_inclusive(self.span(carrier))
                    && (self.is_compared(carrier)
                        || is_asked_about && keeps(Span::new(test.end, whole.end)))
            })
        };
        let is_added = |&it: &NodeId| callee_of(self.semantic, self.parent(it)) == Some("add");
        carriers.iter().any(is_added) && self.text(repeat.span()).contains(".size")
            || carriers.iter().any(sifts)
    }

    /// As in `const rolls = [next(), next()]`, and then `rolls.find(isFresh)`.
    fn is_shortlisted(&self) -> bool {
        let nodes = self.semantic.nodes();
        let mut around = nodes.ancestors(self.whole).take_while(|it| !it.kind().is_statement());
        let is_list = |it: &&AstNode| {
            it.kind().as_array_expression().is_some()
                || matches!(callee_of(self.semantic, it.kind()), Some("from" | "map"))
        };
        let is_chosen_from = |list: NodeId| {
            let method = self.parent(list).as_static_member_expression();
            method.is_some_and(|it| {
                matches!(&*it.property.name, "filter" | "find" | "reduce" | "sort")
            })
        };
        around.find(is_list).is_some_and(|it| {
            Roll::at(self.semantic, it.id()).uses(it.id()).into_iter().any(is_chosen_from)
        })
    }

    /// As in `if (drought > 12) return place("I");` before the call.
    fn is_forestalled(&self) -> bool {
        let start = self.span(self.whole).start;
        self.near().filter(|it| it.kind().span().end < start).any(|node| {
            let returns = node.kind().as_return_statement();
            returns.is_some_and(|it| quotes_a_piece(self.text(it.span)) && self.is_own(node.id()))
        })
    }

    /// Whether a look at the kind of `carrier` decides if there is another call, or another piece.
    fn is_weighed(&self, carrier: NodeId, carriers: &[NodeId]) -> bool {
        let is_compared = self.is_compared(carrier);
        let is_looked_at = match self.parent(self.with_fields(carrier)) {
            AstKind::BinaryExpression(it) => {
                it.operator.is_equality() && it.right.is_string_literal()
            }
            // As in `seen[piece]`, and not `hits(SHAPES[piece])`.
            AstKind::ComputedMemberExpression(it) => {
                it.expression.span() == self.span(carrier)
                    && self.text(it.object.span()).contains(char::is_lowercase)
                    && !matches!(
                        self.parent(it.node_id()),
                        AstKind::CallExpression(_)
                            | AstKind::ComputedMemberExpression(_)
                            | AstKind::StaticMemberExpression(_)
                    )
            }
            _ => false,
        };
        if !is_compared && !is_looked_at {
            return false;
        }
        let is_chosen = |it: &NodeId| match self.parent(*it) {
            AstKind::AssignmentExpression(around) => {
                around.left.span() == self.span(*it)
                    && !matches!(around.right, Expression::ObjectExpression(_))
            }
            AstKind::ConditionalExpression(around) => around.test.span() != self.span(*it),
            _ => false,
        };
        let choices: Vec<_> = carriers.iter().copied().filter(is_chosen).collect();
        let name = self.home_name();
        let is_restart = |it: &&AstNode| {
            name.is_some() && callee_of(self.semantic, it.kind()) == name.as_deref()
        };
        let restarts: Vec<_> = self.near().filter(is_restart).map(AstNode::id).collect();
        let decides = |whole: Span| {
            self.holds(whole, &choices) || self.has_twin_in(whole) || self.holds(whole, &restarts)
        };
        let nodes = self.semantic.nodes();
        // As in `const isRepeat = piece === last`.
        let mut around =
            nodes.ancestor_ids(carrier).take_while(|&it| Some(it) != self.home.map(AstNode::id));
        let kept = around.find(|&it| self.target(it).is_some()).filter(|&it| self.is_truth(it));
        let outcomes = kept.map(|it| self.uses(it)).unwrap_or_default();
        outcomes.into_iter().take(MOST_CALLS).chain([carrier]).any(|outcome| {
            let mut guards = nodes.ancestor_kinds(outcome).filter_map(guard);
            guards.any(|(test, whole)| {
                test.span().contains_inclusive(self.span(outcome)) && decides(whole)
            })
        })
    }

    /// Whether `value` says yes or no, and is not a shape that was looked up.
    fn is_truth(&self, value: NodeId) -> bool {
        let kind = self.semantic.nodes().kind(value);
        matches!(
            kind,
            AstKind::BinaryExpression(_)
                | AstKind::LogicalExpression(_)
                | AstKind::UnaryExpression(_)
        ) || matches!(callee_of(self.semantic, kind), Some("every" | "has" | "includes" | "some"))
    }

    /// As in `"Next: " + piece`, and not `(last + piece) % 7`.
    fn is_joined(&self, carrier: NodeId) -> bool {
        let is = |kind: AstKind, operator| {
            kind.as_binary_expression().is_some_and(|it| it.operator == operator)
        };
        is(self.parent(carrier), BinaryOperator::Addition)
            && !self.around(carrier).any(|it| is(it, BinaryOperator::Remainder))
    }

    /// As in `if (isRepeat(piece)) piece = next();` after a first call, and in such a loop.
    fn is_tried_again(&self, carriers: &[NodeId]) -> bool {
        let guarded = self.around(self.whole).find_map(|it| {
            let body = match it {
                AstKind::DoWhileStatement(it) => &it.body,
                AstKind::ForStatement(it) => &it.body,
                AstKind::IfStatement(it) => &it.consequent,
                AstKind::WhileStatement(it) => &it.body,
                _ => return None,
            };
            Some((guard(it)?.0, body, it.is_iteration_statement()))
        });
        let Some((test, body, is_loop)) = guarded else { return false };
        let is_alone = match body {
            // A loop may count its tries too.
            Statement::BlockStatement(it) => it.body.len() <= 1 + usize::from(is_loop),
            _ => true,
        };
        let gives_nothing = self.parent(self.whole).as_expression_statement().is_some();
        let is_on_piece = if gives_nothing {
            self.is_on_piece(test.span(), carriers)
        } else {
            self.holds(test.span(), carriers)
        };
        is_alone
            && is_on_piece
            && body.span().contains_inclusive(self.span(self.whole))
            && (is_loop && !gives_nothing || self.follows_twin(test.span()))
    }

    /// Whether the same call is always made before `test`.
    fn follows_twin(&self, test: Span) -> bool {
        let is_twin =
            |it: &&AstNode| it.kind().span().end < test.start && self.is_twin(it.kind().span());
        self.near().filter(is_twin).filter(|it| self.is_own(it.id())).any(|twin| {
            let mut around = self.around(twin.id());
            !around.any(|it| {
                matches!(it, AstKind::IfStatement(_) | AstKind::SwitchCase(_))
                    && !it.span().contains_inclusive(test)
            })
        })
    }

    /// As in `let piece = next(); if (sticks()) piece = last;` inside a function.
    fn is_swapped(&self, carrier: NodeId, carriers: &[NodeId]) -> bool {
        let (AstKind::VariableDeclarator(own), AstKind::AssignmentExpression(it)) =
            (self.parent(self.whole), self.parent(carrier))
        else {
            return false;
        };
        self.home.is_some()
            && it.left.span() == self.span(carrier)
            && self.text(it.left.span()) == self.text(own.id.span())
            && matches!(it.right, Expression::Identifier(_) | Expression::StaticMemberExpression(_))
            && !is_nothing(self.semantic, it.right.node_id())
            && !self.holds(it.right.span(), carriers)
    }

    /// Whether one certain piece, such as `"I"` or `SHAPES[0]`, may take the place of `carrier`.
    fn is_forced(&self, carrier: NodeId, carriers: &[NodeId]) -> bool {
        let is_certain = |value: &Expression| names_one_piece(self.text(value.span()));
        // A variable of the game's is also set by a hold, but one of its own has only this job.
        let is_local = self.parent(self.wrapped(self.whole)).as_variable_declarator().is_some()
            && self.home.is_some();
        self.is_replaced(carrier, carriers)
            && match self.parent(self.wrapped(carrier)) {
                AstKind::AssignmentExpression(it) => is_certain(&it.right) || is_local,
                AstKind::ConditionalExpression(it) => {
                    let branches = [&it.consequent, &it.alternate];
                    branches.iter().any(|it| is_certain(it) && !self.holds(it.span(), carriers))
                }
                _ => true,
            }
    }
}

/// As `{ type: "I" }`, `Kind.I` and `SHAPES[0]` do, and `queue[0]` does not.
fn names_one_piece(text: &str) -> bool {
    if quotes_a_piece(text) {
        return true;
    }
    let words = text.split(|it: char| !it.is_alphanumeric()).filter(|it| !it.is_empty());
    let words: Vec<_> = words.collect();
    let is_of_variable = text.ends_with(']')
        && matches!(words[..], [first, _, ..] if first != "new" && first.starts_with(char::is_lowercase));
    let ends_in_piece =
        words.last().is_some_and(|it| it.len() == 1 && "IJLOSTZ01234567".contains(it));
    words.len() <= 3 && ends_in_piece && !is_of_variable
}

fn quotes_a_piece(text: &str) -> bool {
    let quoted = text.replace('"', "'");
    "IJLOSTZ".chars().any(|it| quoted.contains(&format!("'{it}'")))
}

/// The test of a branch or a loop, and the whole of it.
fn guard(kind: AstKind<'_>) -> Option<(&Expression<'_>, Span)> {
    let test = match kind {
        AstKind::ConditionalExpression(it) => &it.test,
        AstKind::DoWhileStatement(it) => &it.test,
        AstKind::ForStatement(it) => it.test.as_ref()?,
        AstKind::IfStatement(it) => &it.test,
        AstKind::WhileStatement(it) => &it.test,
        _ => return None,
    };
    Some((test, kind.span()))
}
