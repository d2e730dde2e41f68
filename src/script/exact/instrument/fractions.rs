//! Routes whatever may come from `Math.random()` through `fractions.js`.
//!
//! Which calls and variables may hold a fraction is only a guess. A wrong guess costs an exact
//! answer and never gives a false one, since every other call goes through `plain`.

use oxc_ast::AstKind;
use oxc_ast::ast::{
    Argument, AssignmentExpression, AssignmentOperator, AssignmentTarget, BinaryOperator,
    CallExpression, ChainElement, Expression, IdentifierReference, MethodDefinitionKind,
    PropertyKind, UnaryOperator,
};
use oxc_semantic::{AstNode, Semantic, SymbolId};
use oxc_span::{GetSpan, Span};
use rustc_hash::FxHashSet;

use super::HOOKS;
use crate::script::source::Edits;

/// How many variables a fraction is followed through.
const MOST_HOPS: usize = 3;
const CUTTERS: [&str; 5] = ["floor", "ceil", "round", "trunc", "parseInt"];
/// Methods that cut their first argument.
const PLACERS: [&str; 2] = ["charAt", "splice"];

pub struct Fractions<'s, 'a> {
    semantic: &'s Semantic<'a>,
    pub is_any: bool,
    is_math_built_in: bool,
    variables: FxHashSet<SymbolId>,
    /// The expressions that may be fractions.
    spans: FxHashSet<Span>,
    /// Those that a swap takes uncut.
    late: &'s [Span],
}

/// What is done with an expression.
enum Use {
    /// Something that takes a fraction as it is.
    Kept,
    /// A hook, and what it is given first.
    Hook(&'static str, String),
    Other,
}

fn arithmetic(operator: BinaryOperator) -> Option<&'static str> {
    Some(match operator {
        BinaryOperator::Addition => "add",
        BinaryOperator::Subtraction => "subtract",
        BinaryOperator::Multiplication => "multiply",
        BinaryOperator::Division => "divide",
        _ => return None,
    })
}

fn hook_of(operator: BinaryOperator) -> Option<&'static str> {
    Some(match operator {
        BinaryOperator::LessThan => "less",
        BinaryOperator::LessEqualThan => "atMost",
        BinaryOperator::GreaterThan => "more",
        BinaryOperator::GreaterEqualThan => "atLeast",
        _ => return arithmetic(operator),
    })
}

fn may_give_fraction(call: &CallExpression) -> bool {
    let name = call.callee_name().unwrap_or_default().to_ascii_lowercase();
    let is_random = name.contains("rand") || name.contains("rng");
    is_random || call.arguments.is_empty() && !matches!(&name[..], "pop" | "shift" | "slice")
}

impl<'s, 'a> Fractions<'s, 'a> {
    pub fn find(semantic: &'s Semantic<'a>, late: &'s [Span]) -> Self {
        let is_any = semantic.source_text().contains("random");
        let (variables, spans) = Default::default();
        let is_math_built_in = semantic.scoping().symbol_names().all(|name| name != "Math");
        let mut fractions = Self { semantic, is_any, is_math_built_in, variables, spans, late };
        let kinds: Vec<AstKind> = semantic.nodes().iter().map(AstNode::kind).collect();
        // `x ||= y` would look at a fraction where no hook can.
        let logical = kinds.iter().filter_map(|it| it.as_assignment_expression());
        let logical = logical.filter(|it| it.operator.is_logical());
        let barred: FxHashSet<_> = logical.filter_map(|it| fractions.target(it)).collect();
        for _ in 0..MOST_HOPS {
            let given = kinds.iter().filter_map(|&kind| fractions.variable_given_one(kind));
            let given: Vec<_> = given.filter(|it| !barred.contains(it)).collect();
            fractions.variables.extend(given);
            for &kind in kinds.iter().rev() {
                if fractions.may_be_one(kind) {
                    fractions.spans.insert(kind.span());
                }
            }
        }
        fractions
    }

    fn symbol(&self, name: &IdentifierReference) -> Option<SymbolId> {
        self.semantic.scoping().get_reference(name.reference_id()).symbol_id()
    }

    fn target(&self, assignment: &AssignmentExpression) -> Option<SymbolId> {
        match &assignment.left {
            AssignmentTarget::AssignmentTargetIdentifier(name) => self.symbol(name),
            _ => None,
        }
    }

    fn has(&self, expression: &Expression) -> bool {
        self.spans.contains(&expression.span())
    }

    fn variable_given_one(&self, kind: AstKind) -> Option<SymbolId> {
        match kind {
            AstKind::VariableDeclarator(it) if self.has(it.init.as_ref()?) => {
                Some(it.id.get_binding_identifier()?.symbol_id())
            }
            AstKind::AssignmentExpression(it) if self.has(&it.right) => self.target(it),
            _ => None,
        }
    }

    /// Whether it is `x = …`, `x -= …` or the like, for a variable that may hold a fraction.
    fn assigns(&self, assignment: &AssignmentExpression) -> bool {
        let is_sum = assignment.operator.to_binary_operator().and_then(arithmetic).is_some();
        (is_sum || assignment.operator == AssignmentOperator::Assign)
            && self.target(assignment).is_some_and(|it| self.variables.contains(&it))
    }

    fn may_be_one(&self, kind: AstKind) -> bool {
        match kind {
            AstKind::CallExpression(it) => may_give_fraction(it),
            AstKind::ParenthesizedExpression(it) => self.has(&it.expression),
            AstKind::AssignmentExpression(it) => self.assigns(it),
            AstKind::BinaryExpression(it) => {
                arithmetic(it.operator).is_some() && (self.has(&it.left) || self.has(&it.right))
            }
            AstKind::IdentifierReference(it) => {
                !self.semantic.scoping().get_reference(it.reference_id()).is_write()
                    && self.symbol(it).is_some_and(|it| self.variables.contains(&it))
            }
            _ => false,
        }
    }

    fn use_of(&self, node: &AstNode) -> Use {
        let nodes = self.semantic.nodes();
        let span = node.kind().span();
        let hook = |name| Use::Hook(name, String::new());
        match nodes.parent_kind(node.id()) {
            _ if self.late.contains(&span) => Use::Kept,
            AstKind::ParenthesizedExpression(_) | AstKind::ExpressionStatement(_) => Use::Kept,
            AstKind::BinaryExpression(it) if hook_of(it.operator).is_some() => Use::Kept,
            AstKind::BinaryExpression(it) if it.operator.is_bitwise() => hook("whole"),
            AstKind::UnaryExpression(it) if it.operator == UnaryOperator::BitwiseNot => {
                hook("whole")
            }
            AstKind::AssignmentExpression(it) if self.assigns(it) => Use::Kept,
            kind @ AstKind::VariableDeclarator(_) => match self.variable_given_one(kind) {
                Some(variable) if self.variables.contains(&variable) => Use::Kept,
                _ => Use::Other,
            },
            AstKind::StaticMemberExpression(it) if it.property.name == "toFixed" => {
                let call = nodes.parent_kind(nodes.parent_id(node.id())).as_call_expression();
                let is_whole = |call: &CallExpression| {
                    let is_zero =
                        |it: &Argument| it.as_expression().is_some_and(Expression::is_number_0);
                    call.callee.span() == it.span && call.arguments.iter().all(is_zero)
                };
                if call.is_some_and(is_whole) { hook("fixed") } else { Use::Other }
            }
            AstKind::ReturnStatement(_) if self.is_in_getter(node) => Use::Other,
            AstKind::ReturnStatement(_) | AstKind::ArrowFunctionExpression(_) => hook("give"),
            AstKind::CallExpression(call) => {
                let cutter = call.callee.span().source_text(self.semantic.source_text());
                let name = cutter.trim_start_matches("Math.").trim_start_matches("Number.");
                let is_decimal =
                    call.arguments.iter().skip(1).all(|radix| {
                        radix.as_expression().is_some_and(|it| it.is_number_value(10.0))
                    });
                let is_first = call.arguments.first().is_some_and(|it| it.span() == span);
                // The hook reads the callee a second time, so that must be a mere name.
                let takes_place = matches!(&call.callee, Expression::StaticMemberExpression(it)
                    if it.object.is_identifier_reference() && PLACERS.contains(&it.property.name.as_str()));
                if is_first && (takes_place || CUTTERS.contains(&name) && is_decimal) {
                    Use::Hook("cut", format!("{cutter}, "))
                } else {
                    Use::Other
                }
            }
            _ => Use::Other,
        }
    }

    fn is_in_getter(&self, node: &AstNode) -> bool {
        self.semantic.nodes().ancestor_kinds(node.id()).any(|it| match it {
            AstKind::MethodDefinition(it) => it.kind == MethodDefinitionKind::Get,
            AstKind::ObjectProperty(it) => it.kind == PropertyKind::Get,
            _ => false,
        })
    }

    /// Whether it is a link in an optional chain, which a call around it would break.
    fn is_link(&self, node: &AstNode) -> bool {
        let start = node.kind().span().start;
        let ancestors = self.semantic.nodes().ancestor_kinds(node.id());
        let mut around = ancestors.take_while(|it| it.span().start == start);
        around.any(|it| matches!(it, AstKind::ChainExpression(_)))
    }

    /// The `n` of `Math.floor(Math.random() * n)`, which is common enough to get a quick hook.
    fn sides_of_die(&self, kind: AstKind) -> Option<Span> {
        let text = |span: Span| span.source_text(self.semantic.source_text());
        let call = kind.as_call_expression().filter(|it| text(it.callee.span()) == "Math.floor")?;
        let [Argument::BinaryExpression(product)] = &call.arguments[..] else { return None };
        let left = product.left.span();
        let right = product.right.span();
        let orders = [(left, right), (right, left)];
        let (_, sides) = orders.into_iter().find(|&(it, _)| text(it) == "Math.random()")?;
        let is_die = product.operator == BinaryOperator::Multiplication && !call.optional;
        (is_die && self.is_math_built_in && !self.late.contains(&product.span)).then_some(sides)
    }

    /// Whether it is a die, which is then edited, or a part of one that goes with that edit.
    fn edit_die(&self, node: &AstNode, edits: &mut Edits) -> bool {
        let span = node.kind().span();
        if let Some(sides) = self.sides_of_die(node.kind()) {
            edits.replace(span.start, sides.start, format!(" {HOOKS}.die("));
            edits.replace(sides.end, span.end, ")");
            return true;
        }
        let around = self.semantic.nodes().ancestor_kinds(node.id()).take(2);
        around.filter_map(|it| self.sides_of_die(it)).any(|sides| !sides.contains_inclusive(span))
    }

    pub fn edit(&self, node: &AstNode, edits: &mut Edits) {
        let nodes = self.semantic.nodes();
        let kind = node.kind();
        let span = kind.span();
        let is_checked = match kind {
            AstKind::CallExpression(_) if self.is_link(node) => return,
            AstKind::CallExpression(_) => true,
            // A fraction that has slipped past the hooks can't notice this by itself.
            AstKind::UnaryExpression(it) => it.operator == UnaryOperator::Typeof,
            AstKind::ChainExpression(it) => {
                matches!(it.expression, ChainElement::CallExpression(_))
            }
            _ => false,
        };
        if !self.is_any || self.edit_die(node, edits) {
            return;
        }
        let wrap = |edits: &mut Edits, hook: &str, first: &str| {
            // `new hook(a).B()` would construct the hook.
            let is_constructed = nodes.ancestor_kinds(node.id()).any(|it| {
                it.as_new_expression().is_some_and(|it| it.callee.span().start == span.start)
            });
            let (open, close) = if is_constructed { ("(", "))") } else { (" ", ")") };
            edits.wrap(span, format!("{open}{HOOKS}.{hook}({first}"), close);
        };
        if self.may_be_one(kind) {
            if matches!(nodes.parent_kind(node.id()), AstKind::ObjectProperty(it) if it.shorthand) {
                edits.insert(
                    span.start,
                    format!("{}:", span.source_text(self.semantic.source_text())),
                );
            }
            match self.use_of(node) {
                Use::Other => wrap(edits, "plain", ""),
                taker => {
                    if let Use::Hook(hook, first) = taker {
                        wrap(edits, hook, &first);
                    }
                    if is_checked {
                        wrap(edits, "take", "");
                    }
                }
            }
        } else if is_checked {
            wrap(edits, "plain", "");
        }
        match kind {
            AstKind::BinaryExpression(it) if self.has(&it.left) || self.has(&it.right) => {
                if let Some(hook) = hook_of(it.operator) {
                    wrap(edits, hook, "");
                    edits.replace(it.left.span().end, it.right.span().start, ",");
                }
            }
            AstKind::AssignmentExpression(it) if self.assigns(it) => {
                if let Some(hook) = it.operator.to_binary_operator().and_then(arithmetic) {
                    let name = it.left.get_identifier_name().unwrap_or_default();
                    let start = format!(" = {HOOKS}.{hook}({name}, ");
                    edits.wrap(it.right.span(), start, ")");
                    edits.replace(it.left.span().end, it.right.span().start, "");
                }
            }
            _ => {}
        }
    }
}
