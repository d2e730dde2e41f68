//! Adds to a program the calls through which the runtime sees all its memory and all its chances.
//!
//! The additions compute nothing of their own: each hands its value on, or ends the path.

mod captures;
mod fractions;
mod loops;
mod moves;
mod relays;
mod swaps;

use std::collections::BTreeSet;

use oxc_ast::AstKind;
use oxc_ast::ast::{FunctionBody, PropertyKind, UnaryOperator};
use oxc_semantic::{AstNode, Semantic, SymbolFlags};
use oxc_span::GetSpan;
use serde_json::json;

use crate::progress::Fault;
use crate::script::program::Program;
use crate::script::source::{Edits, line_at, with_javascript};
use captures::Captures;
use fractions::Fractions;
use relays::Relays;
use swaps::Swaps;

/// The name by which the additions reach the runtime. Their own names begin with it.
const HOOKS: &str = "__np";

/// When the order of a shuffle is decided.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Orders {
    /// Place by place, as the script looks, and what it never reads is left out. There are then
    /// far fewer states.
    WhenSeen,
    /// As in a real game, whose states can then be looked up.
    #[cfg_attr(not(feature = "window"), expect(dead_code))]
    AtOnce,
}

pub struct Instrumented {
    /// An expression for a function from the hooks to a game.
    pub code: String,
    /// JSON for the runtime.
    pub facts: String,
    /// Its states leave out what has not been looked at.
    pub is_partial: bool,
}

/// A fault's message is a reason to sample.
pub fn instrument(
    program: &Program,
    orders: Orders,
    is_global: impl Fn(&str) -> bool,
) -> Result<Instrumented, Fault> {
    let top_level: Vec<(String, bool)> = with_javascript(&program.code, |semantic| {
        let scoping = semantic.scoping();
        let symbols = scoping.iter_bindings_in(scoping.root_scope_id());
        let is_var = |it| scoping.symbol_flags(it).contains(SymbolFlags::FunctionScopedVariable);
        symbols.map(|it| (scoping.symbol_name(it).to_owned(), is_var(it))).collect()
    })?;
    // At the top level, a `var` begins with the value of the global of its name.
    let inherited = top_level.iter().filter(|(name, is_var)| *is_var && is_global(name));
    let inherited = inherited.map(|(name, _)| &name[..]).collect::<Vec<_>>().join(", ");
    let pieces = if is_global("PIECES") { "PIECES = [...'IJLOSTZ'], " } else { "" };
    let Program { code, game, .. } = program;
    let wrapped = format!(
        "(function () {{ var {pieces}exports = {{}}, module = {{ exports }}; \
         return (function ({inherited}) {{ {code}\n;return {game}; }})({inherited}); }})()"
    );
    with_javascript(&wrapped, |semantic| {
        let captures = Captures::find(semantic);
        let may_put_off = orders == Orders::WhenSeen;
        let swaps = if may_put_off { Swaps::find(semantic) } else { Swaps::none(semantic) };
        let puts_off = may_put_off && (!swaps.late.is_empty() || moves::has_shuffler(semantic));
        // A script that was written for this program keeps only what it needs.
        let forgets_fields = may_put_off && program.reading.is_some();
        let fractions = Fractions::find(semantic, &swaps.late);
        let relays = if puts_off { Relays::find(semantic) } else { Relays::default() };
        let mut edits = Edits::default();
        let mut loops = 0;
        for node in semantic.nodes().iter() {
            if let Some(what) = unfollowable(semantic, node) {
                let line = line_at(&wrapped, node.kind().span().start);
                return Err(Fault::new(format!("it uses {what}, which can hide memory")).at(line));
            }
            if swaps.edit(node, &mut edits) {
                continue;
            }
            fractions.edit(node, &mut edits);
            if puts_off {
                moves::edit(semantic, node, &mut edits);
            }
            relays.edit(semantic, node, &mut edits);
            captures.edit(node, &mut edits);
            loops +=
                usize::from(!swaps.are_in(node) && loops::edit(semantic, node, loops, &mut edits));
            edit_writes(semantic, node, &mut edits);
        }
        let facts = json!({
            "captures": captures.by_function,
            "names": captures.names,
            "loops": loops,
            "relays": relays.functions.iter().map(|it| it.index()).collect::<Vec<_>>(),
            "hasFractions": fractions.is_any,
            "putsOff": puts_off,
            "forgetsFields": forgets_fields,
            "undeclared": undeclared(semantic),
            "topLevel": top_level.iter().map(|(name, _)| name).collect::<Vec<_>>(),
        });
        let code = format!("({HOOKS}) => {}", edits.apply(&wrapped));
        Ok(Instrumented { code, facts: facts.to_string(), is_partial: puts_off || forgets_fields })
    })?
}

/// Where code can be put that is to run first. Before a directive, it would undo that.
fn first_place(body: &FunctionBody) -> u32 {
    body.directives.last().map_or(body.span.start + 1, |it| it.span.end)
}

fn unfollowable(semantic: &Semantic, node: &AstNode) -> Option<&'static str> {
    let parent = semantic.nodes().parent_kind(node.id());
    match node.kind() {
        AstKind::WithStatement(_) => Some("`with`"),
        AstKind::TaggedTemplateExpression(_) => Some("a tagged template"),
        AstKind::BindingIdentifier(it) if it.name.starts_with(HOOKS) => Some("a reserved name"),
        AstKind::IdentifierReference(it) if it.name.starts_with(HOOKS) => Some("a reserved name"),
        AstKind::Super(_) if is_written(semantic, semantic.nodes().parent_node(node.id())) => {
            Some("an assignment to `super`")
        }
        AstKind::Class(it)
            if it
                .id
                .as_ref()
                .is_some_and(|it| semantic.scoping().symbol_is_mutated(it.symbol_id())) =>
        {
            Some("a class's name as a variable")
        }
        // Outside strict mode, such a function is also a variable of the function around it.
        AstKind::Function(it)
            if it.is_declaration() && !matches!(parent, AstKind::FunctionBody(_)) =>
        {
            let is_outside = |other: &AstNode| {
                matches!(other.kind(), AstKind::IdentifierReference(name)
                    if Some(name.name) == it.name() && !parent.span().contains_inclusive(name.span))
            };
            semantic.nodes().iter().any(is_outside).then_some("a function outside its block")
        }
        _ => None,
    }
}

/// Names that are assigned and never declared.
fn undeclared<'a>(semantic: &Semantic<'a>) -> BTreeSet<&'a str> {
    let names = semantic.nodes().iter().filter_map(|node| node.kind().as_identifier_reference());
    let assigned = names.filter(|name| {
        let reference = semantic.scoping().get_reference(name.reference_id());
        reference.is_write() && reference.symbol_id().is_none()
    });
    assigned.map(|name| name.name.as_str()).collect()
}

/// Whether a member expression is assigned to or deleted.
fn is_written(semantic: &Semantic, node: &AstNode) -> bool {
    let span = node.kind().span();
    let is_bracket = |it: &AstKind| {
        matches!(it, AstKind::ParenthesizedExpression(_) | AstKind::ChainExpression(_))
    };
    let holds = |target: oxc_span::Span| target.contains_inclusive(span);
    match semantic.nodes().ancestor_kinds(node.id()).find(|it| !is_bracket(it)) {
        Some(AstKind::AssignmentExpression(it)) => holds(it.left.span()),
        Some(AstKind::AssignmentTargetWithDefault(it)) => holds(it.binding.span()),
        Some(AstKind::AssignmentTargetPropertyProperty(it)) => holds(it.binding.span()),
        Some(AstKind::ForInStatement(it)) => holds(it.left.span()),
        Some(AstKind::ForOfStatement(it)) => holds(it.left.span()),
        Some(AstKind::UnaryExpression(it)) => it.operator == UnaryOperator::Delete,
        Some(
            AstKind::UpdateExpression(_)
            | AstKind::ArrayAssignmentTarget(_)
            | AstKind::AssignmentTargetRest(_),
        ) => true,
        _ => false,
    }
}

fn edit_writes(semantic: &Semantic, node: &AstNode, edits: &mut Edits) {
    let object = match node.kind() {
        AstKind::StaticMemberExpression(it) => &it.object,
        AstKind::ComputedMemberExpression(it) => &it.object,
        AstKind::ObjectExpression(it) => {
            let mut properties = it.properties.iter().filter_map(|it| it.as_property());
            if properties.any(|it| it.kind != PropertyKind::Init) {
                edits.wrap(it.span, format!(" {HOOKS}.markOdd("), ")");
            }
            return;
        }
        _ => return,
    };
    if is_written(semantic, node) {
        edits.wrap(object.span(), format!(" {HOOKS}.write("), ")");
    }
}
