//! Signs that a game does not deal a piece as it was rolled. Their absence proves nothing.

use oxc_ast::AstKind;
use oxc_ast::ast::{BinaryExpression, Expression};
use oxc_semantic::{AstNode, NodeId};
use oxc_span::{GetSpan, Span};

use super::constants::is_nothing;
use super::naming::is_dress;
use super::rolls::Roll;
use super::units::callee_of;

/// How many calls of one function, and how many variables after one roll, are looked at.
const MOST_FOLLOWED: usize = 12;
/// A piece that is mentioned more often is not vouched for.
const MOST_MENTIONS: usize = 100;
/// The fields of a piece that say nothing of its kind.
const PLACINGS: [&str; 7] = ["col", "column", "length", "rotation", "row", "x", "y"];

impl Roll<'_, '_> {
    /// Whether it is made once for each piece, and then left as it is, by its function's callers too.
    pub fn stands(&self) -> bool {
        let name = self.home_name();
        let calls_itself = |it: &AstNode| match it.kind() {
            AstKind::IdentifierReference(it) => name.as_deref() == Some(&it.name),
            AstKind::StaticMemberExpression(it) => {
                matches!(it.object, Expression::ThisExpression(_))
                    && name.as_deref() == Some(&it.property.name)
            }
            _ => false,
        };
        let mut calls = self.calls_of_home().into_iter().take(MOST_FOLLOWED);
        self.is_kept()
            && !self.near().any(calls_itself)
            && calls.all(|it| Roll::at(self.semantic, it).is_kept())
    }

    fn is_kept(&self) -> bool {
        let carriers = self.carriers();
        let start = self.span(self.whole).start;
        let overrules = |node: &AstNode| match node.kind() {
            AstKind::ReturnStatement(it) => {
                it.span.end < start
                    && it.argument.as_ref().is_some_and(|it| self.is_made(it))
                    && self.is_own(node.id())
            }
            AstKind::BinaryExpression(it) if it.operator.is_compare() => {
                self.text(it.span).contains("Math.random()")
            }
            _ => false,
        };
        !(carriers.len() > MOST_MENTIONS
            || self.takes_out()
            || self.is_in_loop()
            || self.is_rolled_again(&carriers)
            || self.near().any(overrules)
            || carriers.iter().any(|&it| {
                self.is_replaced(it, &carriers) || self.is_compared(it) || self.is_reworked(it)
            }))
    }

    /// Whether its function has the same roll twice, and one depends on a test of a piece.
    fn is_rolled_again(&self, carriers: &[NodeId]) -> bool {
        let twins = self.near().filter(|it| self.is_twin(it.kind().span()));
        let twins: Vec<_> = twins
            .filter(|it| it.kind().as_expression_statement().is_none())
            .map(AstNode::id)
            .take(MOST_FOLLOWED)
            .collect();
        let follows = |twin: NodeId, test: Span| {
            twins.iter().any(|&it| it != twin && self.span(it).end < test.start)
        };
        twins.iter().any(|&twin| {
            self.tests_before(twin)
                .any(|test| follows(twin, test) && self.is_on_piece(test, carriers))
        })
    }

    /// Whether a test names what holds the piece, or compares two things that vary.
    pub(super) fn is_on_piece(&self, test: Span, carriers: &[NodeId]) -> bool {
        let compares = |it: &AstNode| {
            it.kind()
                .as_binary_expression()
                .is_some_and(|it| it.operator.is_equality() && self.varies(it))
        };
        self.holds(test, carriers)
            || self.near().any(|it| self.holds(test, &[it.id()]) && compares(it))
    }

    /// The tests that decide whether `node` is run, other than that there is no piece yet.
    fn tests_before(&self, node: NodeId) -> impl Iterator<Item = Span> {
        let span = self.span(node);
        self.around(node).filter_map(move |it| {
            let test = match it {
                AstKind::ConditionalExpression(it) => &it.test,
                AstKind::IfStatement(it) => &it.test,
                AstKind::LogicalExpression(it) if it.operator.is_and() => &it.left,
                AstKind::WhileStatement(it) => &it.test,
                _ => return None,
            };
            let is_first = self.asks_for_none(test, it.span());
            (test.span().end < span.start && !is_first).then(|| test.span())
        })
    }

    /// As in `if (!next) next = …` and `next ? next : …`.
    fn asks_for_none(&self, test: &Expression, whole: Span) -> bool {
        let words = self.text(test.span()).split(|it: char| " !='\"".contains(it));
        let names: Vec<_> =
            words.filter(|it| !["", "null", "typeof", "undefined"].contains(it)).collect();
        let rest = self.text(Span::new(test.span().end, whole.end)).replace(' ', "");
        let [name] = names[..] else { return false };
        rest.contains(&format!("{name}=")) || rest.contains(&format!("?{name}:"))
    }

    /// Whether a loop may make it again, other than to fill a list.
    fn is_in_loop(&self) -> bool {
        let is_added = self.around(self.whole).any(|it| match it {
            AstKind::AssignmentExpression(it) => self.text(it.left.span()).ends_with(']'),
            kind => matches!(callee_of(self.semantic, kind), Some("push" | "unshift")),
        });
        let mut loops = self.around(self.whole).filter(|it| it.is_iteration_statement());
        loops.any(|it| {
            !is_added
                || [".pop(", ".splice("].iter().any(|word| self.text(it.span()).contains(word))
        })
    }

    /// The expressions of its function that hold it: itself, its item, and where they are put.
    pub(super) fn carriers(&self) -> Vec<NodeId> {
        let mut carriers = vec![self.whole];
        carriers.extend(self.items().into_iter().filter(|it| !is_dress(it.1)).map(|it| it.0));
        let (mut done, mut names) = (0, Vec::new());
        while let Some(&carrier) = carriers.get(done).filter(|_| names.len() < MOST_FOLLOWED) {
            done += 1;
            let made = self.wrapped(carrier);
            let name = self.target(made).map(|it| self.text(self.span(it)));
            if name.is_some() && !names.contains(&name) {
                names.push(name);
                carriers.extend(self.uses(made));
            }
        }
        carriers
    }

    /// The piece that is made of `value`, as by `new Piece(value)` or `{ type: value }`.
    pub(super) fn wrapped(&self, value: NodeId) -> NodeId {
        let wraps = |it: &NodeId| {
            matches!(
                self.semantic.nodes().kind(*it),
                AstKind::CallExpression(_)
                    | AstKind::NewExpression(_)
                    | AstKind::ObjectExpression(_)
                    | AstKind::ObjectProperty(_)
                    | AstKind::ParenthesizedExpression(_)
            )
        };
        self.semantic.nodes().ancestor_ids(value).take_while(wraps).last().unwrap_or(value)
    }

    /// Whether another piece may take the place of `carrier`.
    pub(super) fn is_replaced(&self, carrier: NodeId, carriers: &[NodeId]) -> bool {
        let is_other = |it: &Expression| {
            self.is_made(it) && !self.has_twin_in(it.span()) && !self.holds(it.span(), carriers)
        };
        let made = self.wrapped(carrier);
        match self.parent(made) {
            AstKind::ConditionalExpression(it) if it.test.span() != self.span(made) => {
                !self.asks_for_none(&it.test, it.span)
            }
            AstKind::AssignmentExpression(it) if it.left.span() == self.span(made) => {
                is_other(&it.right) || !it.operator.is_assign() && !it.operator.is_logical()
            }
            kind => matches!(kind, AstKind::UpdateExpression(_)),
        }
    }

    /// Whether `carrier` goes into a sum, out of its list, or to a parameter that is set anew.
    pub(super) fn is_reworked(&self, carrier: NodeId) -> bool {
        let lists = self.items();
        match self.parent(carrier) {
            AstKind::BinaryExpression(it) => {
                lists.is_empty() && it.operator.is_arithmetic() && self.varies(it)
            }
            AstKind::CallExpression(call) if call.callee.span() != self.span(carrier) => {
                let scoping = self.semantic.scoping();
                let is_list = |it: Span| lists.iter().any(|list| list.1 == self.text(it));
                let place = call.arguments.iter().position(|it| it.span() == self.span(carrier));
                let parameter = || {
                    let callee = scoping
                        .get_reference(call.callee.get_identifier_reference()?.reference_id());
                    let function = self
                        .semantic
                        .symbol_declaration(callee.symbol_id()?)
                        .kind()
                        .as_function()?;
                    function.params.items.get(place?)?.pattern.get_binding_identifier()
                };
                matches!(call.callee_name(), Some("max" | "min"))
                    || call.arguments.iter().any(|it| is_list(it.span()))
                    || parameter().is_some_and(|it| scoping.symbol_is_mutated(it.symbol_id()))
            }
            _ => false,
        }
    }

    /// Whether `carrier`, or one of its fields, meets something that may be an earlier piece.
    pub(super) fn is_compared(&self, carrier: NodeId) -> bool {
        let part = self.with_fields(carrier);
        let field = self.text(self.span(part)).rsplit_once('.').map(|it| it.1);
        match (self.parent(part), callee_of(self.semantic, self.parent(part))) {
            _ if field.is_some_and(|it| PLACINGS.contains(&it)) => false,
            (AstKind::BinaryExpression(it), _) => self.varies(it) && it.operator.is_equality(),
            (_, Some("includes" | "has")) => true,
            (_, Some("indexOf")) => self.is_place_tested(self.semantic.nodes().parent_id(part)),
            _ => false,
        }
    }

    /// As in `seen.indexOf(piece) < 0`, and not `ALL.indexOf(piece) + 1`.
    pub(super) fn is_place_tested(&self, index_of: NodeId) -> bool {
        self.parent(index_of).as_binary_expression().is_some_and(|it| !it.operator.is_arithmetic())
    }

    pub(super) fn with_fields(&self, carrier: NodeId) -> NodeId {
        let nodes = self.semantic.nodes();
        let is_part = |it: &NodeId| nodes.kind(*it).as_static_member_expression().is_some();
        nodes.ancestor_ids(carrier).take_while(is_part).last().unwrap_or(carrier)
    }

    /// Whether it makes or names a value, and does not merely pass on a variable's.
    fn is_made(&self, value: &Expression) -> bool {
        let is_passed = matches!(
            value,
            Expression::Identifier(_)
                | Expression::StaticMemberExpression(_)
                | Expression::BooleanLiteral(_)
        );
        !is_nothing(self.semantic, value.node_id())
            && (!is_passed || self.is_fixed(value) && !value.is_literal())
    }

    fn varies(&self, sides: &BinaryExpression) -> bool {
        !self.is_fixed(&sides.left) && !self.is_fixed(&sides.right)
    }

    fn is_fixed(&self, value: &Expression) -> bool {
        let scoping = self.semantic.scoping();
        let symbol = value
            .get_identifier_reference()
            .and_then(|it| scoping.get_reference(it.reference_id()).symbol_id());
        let path = self.text(value.span()).trim_end_matches(".length");
        let name = path.rsplit('.').next().unwrap_or_default();
        let is_constant = !name.contains(char::is_lowercase)
            && !symbol.is_some_and(|it| scoping.symbol_is_mutated(it));
        value.is_literal() || name == "undefined" || is_constant
    }
}
