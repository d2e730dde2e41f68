//! What stands for React, so that a component matters only once the entry needs it.

use oxc_ast::AstKind;
use oxc_ast::ast::{Argument, FunctionBody, JSXAttributeValue, Statement};
use oxc_semantic::{AstNode, Reference, Semantic};
use oxc_span::{GetSpan, Span};

use super::edits::Edits;
use super::parse::kinds_inside;
use super::units::callee_of;

/// React's hooks that never draw a component again, as they are in one that is drawn once.
pub const HOOKS: [(&str, &str); 3] = [
    ("useCallback", "(callback) => callback"),
    ("useMemo", "(make) => make()"),
    ("useRef", "(current) => ({ current })"),
];

pub fn is_hook(name: &str) -> bool {
    name.strip_prefix("use").is_some_and(|it| it.starts_with(char::is_uppercase))
}

/// Whether it is a hook that may have its component drawn again.
pub fn is_state(name: &str) -> bool {
    let calm = ["useCallback", "useEffect", "useLayoutEffect", "useMemo", "useRef"];
    is_hook(name) && !calm.contains(&name)
}

/// What a function with state calls for variables of its own that no hook keeps.
pub fn remade_in(semantic: &Semantic, function: &FunctionBody) -> Vec<String> {
    let nodes = semantic.nodes();
    let declared = function.statements.iter().filter_map(|it| match it {
        Statement::VariableDeclaration(it) => Some(&it.declarations),
        _ => None,
    });
    let made: Vec<_> = declared
        .flatten()
        .filter_map(|it| {
            Some((&it.id, callee_of(semantic, nodes.kind(it.init.as_ref()?.node_id()))?))
        })
        .collect();
    let states = made.iter().filter(|it| is_state(it.1)).count();
    let is_kept = |used: &Reference| {
        let around = || nodes.ancestor_kinds(used.node_id());
        // As in `if (!ref.current) ref.current = bag`.
        let target =
            nodes.parent_kind(used.node_id()).as_assignment_expression().map(|it| &it.left);
        target.is_some_and(|it| it.get_identifier_name() == Some("current"))
            && around().any(|it| it.as_if_statement().is_some())
            || around().any(keeps_first)
    };
    let is_lost = |symbol| !semantic.symbol_references(symbol).all(is_kept);
    let remade = made.iter().filter(|(variable, maker)| {
        states > usize::from(is_state(maker)) && variable.get_symbol_ids().into_iter().any(is_lost)
    });
    remade.map(|it| it.1.to_owned()).collect()
}

/// Whether it is a hook that keeps what it was given at the first drawing.
fn keeps_first(kind: AstKind) -> bool {
    let Some(call) = kind.as_call_expression() else { return false };
    let is_once =
        matches!(&call.arguments[..], [_, Argument::ArrayExpression(it)] if it.elements.is_empty());
    call.callee_name().is_some_and(|it| {
        ["useReducer", "useRef", "useState"].contains(&it) || is_hook(it) && is_once
    })
}

pub fn erase(semantic: &Semantic, node: &AstNode, edits: &mut Edits) {
    let mut put = |span: Span, text: &str| edits.replace(span.start, span.end, text);
    match node.kind() {
        AstKind::JSXElement(_) | AstKind::JSXFragment(_) => markup(semantic, node, edits),
        // A class component needs React only once it sets its state, and a scene Phaser once it draws.
        AstKind::Class(class) => {
            let Some(base) = class.heritage.as_ref().map(|it| it.expression.span()) else { return };
            let name = base.source_text(semantic.source_text());
            let scoping = semantic.scoping();
            let own = scoping.get_root_binding(name.into());
            if ["Component", "PureComponent"].contains(&name.trim_start_matches("React."))
                && own.is_none_or(|it| scoping.symbol_flags(it).is_import())
            {
                put(base, "(class { setState() { React } })");
            } else if name == "Phaser.Scene" {
                put(base, "(class {})");
            }
        }
        AstKind::StaticMemberExpression(it)
            if it.object.is_specific_id("React")
                && HOOKS.iter().any(|&(name, _)| it.property.name == name) =>
        {
            put(it.span, it.property.name.as_str());
        }
        _ => {}
    }
}

/// JSX becomes `React[0, (…), (…)]`. It can't run, but what its handlers do can still be read.
fn markup(semantic: &Semantic, node: &AstNode, edits: &mut Edits) {
    if matches!(
        semantic.nodes().parent_kind(node.id()),
        AstKind::JSXElement(_) | AstKind::JSXFragment(_) | AstKind::JSXAttribute(_)
    ) {
        return;
    }
    let whole = node.kind().span();
    let (mut done, mut opening) = (whole.start, " React[(0");
    for kind in kinds_inside(semantic, node) {
        if let Some(code) = handler(kind).filter(|it| it.start >= done) {
            edits.replace(done, code.start, format!("{opening}), ("));
            (done, opening) = (code.end, "");
        }
    }
    edits.replace(done, whole.end, format!("{opening})]"));
}

/// The rest of JSX only draws, though it may take chances for a key, a style or a text.
fn handler(kind: AstKind) -> Option<Span> {
    let attribute = kind.as_jsx_attribute()?;
    let JSXAttributeValue::ExpressionContainer(value) = attribute.value.as_ref()? else {
        return None;
    };
    let code = value.expression.as_expression()?;
    (code.is_function() || attribute.name.get_identifier().name.starts_with("on"))
        .then(|| code.span())
}
