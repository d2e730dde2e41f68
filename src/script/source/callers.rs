//! Signs that the code which calls an entry, and is not run, does not deal what it is given.
//!
//! Ordinary games also call it twice, to restart or to hold, so more is asked here than of a pick.

use oxc_ast::AstKind;
use oxc_ast::ast::{Expression, Statement};
use oxc_semantic::{AstNode, NodeId};
use oxc_span::{GetSpan, Span};

use super::parse::{line_at, with_javascript};
use super::rolls::Roll;
use super::units::{callee_of, is_function};

/// Each takes a look at its whole function.
const MOST_CALLS: usize = 50;
const MOST_MENTIONS: usize = 200;

/// The first such call of `entry`, which may be `Bag.next`: its function's name, and its line.
pub fn overruled_call(
    code: &str,
    entry: &str,
    is_run: impl Fn(&str) -> bool,
) -> Option<(Option<String>, u32)> {
    let found = with_javascript(code, |semantic| {
        let is_call = |it: &&AstNode| {
            let is_method =
                it.kind().as_call_expression().is_some_and(|it| it.callee.is_member_expression());
            callee_of(semantic, it.kind()) == entry.rsplit('.').next()
                && (!is_method || entry.contains('.'))
        };
        let calls = semantic.nodes().iter().filter(is_call).take(MOST_CALLS);
        let call = calls
            .map(|it| Roll::at(semantic, it.id()))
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
            || carriers.iter().any(|&it| {
                self.is_compared(it) || self.is_reworked(it) || self.is_forced(it, &carriers)
            })
    }

    /// Whether `node` is in its function, or in a callback there such as `(it) => it === piece`.
    pub(super) fn is_own(&self, node: NodeId) -> bool {
        let home = self.home.map(AstNode::id);
        let is_owner = |it: &&AstNode| {
            let is_callback = it.kind().as_arrow_function_expression().is_some()
                && self.parent(it.id()).as_call_expression().is_some()
                && !self.text(it.kind().span()).ends_with('}');
            Some(it.id()) == home || is_function(it.kind()) && !is_callback
        };
        self.semantic.nodes().ancestors(node).find(is_owner).map(AstNode::id) == home
    }

    /// As in `if (isRepeat(piece)) piece = next();` after a first call, and in such a loop.
    fn is_tried_again(&self, carriers: &[NodeId]) -> bool {
        let guard = self.around(self.whole).find_map(|it| match it {
            AstKind::DoWhileStatement(it) => Some((&it.test, &it.body, None)),
            AstKind::ForStatement(it) => Some((it.test.as_ref()?, &it.body, None)),
            AstKind::WhileStatement(it) => Some((&it.test, &it.body, None)),
            AstKind::IfStatement(it) => Some((&it.test, &it.consequent, Some(it.span))),
            _ => None,
        });
        let Some((test, body, branch)) = guard else { return false };
        let is_alone = match body {
            // A loop may count its tries too.
            Statement::BlockStatement(it) => it.body.len() <= 1 + usize::from(branch.is_none()),
            _ => true,
        };
        let is_inside = |it: NodeId| test.span().contains_inclusive(self.span(it));
        let gives_nothing = self.parent(self.whole).as_expression_statement().is_some();
        let is_on_piece = if gives_nothing {
            self.is_on_piece(test.span(), carriers)
        } else {
            carriers.iter().any(|&it| is_inside(it))
        };
        is_alone
            && is_on_piece
            && body.span().contains_inclusive(self.span(self.whole))
            && (branch.is_none() && !gives_nothing || self.follows_twin(test.span()))
    }

    /// Whether the same call is always made before `test`.
    fn follows_twin(&self, test: Span) -> bool {
        let is_twin = |it: &&AstNode| {
            it.kind().span().end < test.start
                && self.text(it.kind().span()) == self.text(self.span(self.whole))
        };
        self.near().filter(is_twin).filter(|it| self.is_own(it.id())).any(|twin| {
            let mut around = self.around(twin.id());
            !around.any(|it| {
                matches!(it, AstKind::IfStatement(_) | AstKind::SwitchCase(_))
                    && !it.span().contains_inclusive(test)
            })
        })
    }

    /// Whether one certain piece, such as `"I"` or `SHAPES[0]`, may take the place of `carrier`.
    fn is_forced(&self, carrier: NodeId, carriers: &[NodeId]) -> bool {
        let is_certain = |value: &Expression| {
            let words = self.text(value.span()).split(|it: char| !it.is_alphanumeric());
            let words: Vec<_> = words.filter(|it| !it.is_empty()).collect();
            words.len() <= 3
                && words.last().is_some_and(|it| it.len() == 1 && "IJLOSTZ01234567".contains(it))
        };
        self.is_replaced(carrier, carriers)
            && match self.parent(self.wrapped(carrier)) {
                AstKind::AssignmentExpression(it) => is_certain(&it.right),
                AstKind::ConditionalExpression(it) => {
                    is_certain(&it.consequent) || is_certain(&it.alternate)
                }
                _ => true,
            }
    }
}
