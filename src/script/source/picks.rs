//! Finds where a game picks from a list by one roll, for when no function around that can run.

use oxc_ast::AstKind;
use oxc_semantic::{AstNode, NodeId, Semantic};
use oxc_span::{GetSpan, Span};

use super::constants::{Constants, Tie};
use super::naming::{is_bag, is_dress, is_move, starts_game};
use super::parse::{line_at, with_javascript};
use super::rolls::Roll;
use super::stand_ins::PREFIX;

const MOST_ROLLS: usize = 100;

pub struct Pick {
    pub line: u32,
    /// The function that it is in.
    pub home: Option<String>,
    /// The roll itself, which two picks of one rule share.
    pub roll: String,
    /// An expression for a function that picks, if the pick can be lifted out.
    pub function: Option<String>,
    /// It chooses an item of a list, and so may be the game's rule even if it can't run.
    pub indexes: bool,
    /// Nothing near it seems to take it back or to put another piece in its place.
    pub stands: bool,
    /// It seems to be made only as a game starts.
    pub is_first: bool,
}

/// None at all if the file has a shuffle, or a draw from a list that changes.
pub fn picks(code: &str) -> Vec<Pick> {
    with_javascript(code, find).ok().flatten().unwrap_or_default()
}

fn find(semantic: &Semantic) -> Option<Vec<Pick>> {
    let constants = Constants::of(semantic);
    let source = |node| semantic.nodes().kind(node).span().source_text(semantic.source_text());
    let mut waiting = rolls(semantic)?;
    let mut picks = Vec::new();
    let mut done = 0;
    while let Some(&(call, indexes)) = waiting.get(done) {
        done += 1;
        let roll = Roll::at(semantic, call);
        if waiting.len() > MOST_ROLLS || roll.sorts() {
            return None;
        }
        let mut items = roll.items();
        // The roll itself counts as a use.
        let only_indexes = !items.is_empty() && items.len() + 1 == roll.uses(roll.whole).len();
        items.retain(|(_, list)| !is_dress(list));
        if only_indexes && items.is_empty() {
            continue;
        }
        let name = roll.home_name();
        let is_named_otherwise = roll.names().into_iter().chain(name.as_deref()).any(is_dress);
        if is_named_otherwise && items.iter().all(|it| it.0 == roll.whole) {
            continue;
        }
        if items.is_empty() && roll.weighs() {
            return None;
        }
        let home = roll.home.map(|it| it.kind().span());
        let indexes = indexes || !items.is_empty() || roll.takes_out();
        let calls = roll.calls_of_home();
        let is_helper = !calls.is_empty()
            && !roll.takes_out()
            && constants.lifted(roll.whole, home, None) == Err(Tie::Parameter);
        let is_in_play =
            |&it: &NodeId| Roll::at(semantic, it).home_name().is_some_and(|it| is_move(&it));
        // A player's `reset()` brings each piece.
        let is_first = name.as_deref().is_some_and(|it| starts_game(it) && it != "reset")
            && !calls.iter().any(is_in_play);
        if is_helper {
            waiting.extend(calls.into_iter().map(|it| (it, indexes)));
        } else if indexes || !roll.is_fraction(call) && !roll.is_tested() {
            let known =
                roll.holder().filter(|_| roll.whole == roll.number).map(|it| (it, roll.whole));
            picks.push(Pick {
                line: line_at(semantic.source_text(), semantic.nodes().kind(call).span().start),
                home: name,
                roll: source(roll.number).split_whitespace().collect(),
                function: match items[..] {
                    [] => constants.lifted(roll.number, home, None).ok(),
                    _ => items.iter().find_map(|it| constants.lifted(it.0, home, known).ok()),
                },
                indexes,
                stands: roll.stands(),
                is_first,
            });
        }
    }
    Some(picks)
}

/// Each call that takes a chance, and whether it chooses an item. `None` if there is a bag.
fn rolls(semantic: &Semantic) -> Option<Vec<(NodeId, bool)>> {
    let nodes = semantic.nodes();
    let source = |span: Span| span.source_text(semantic.source_text());
    let is_stand_in = |node: &AstNode| {
        let mut functions = nodes.ancestor_kinds(node.id()).filter_map(AstKind::as_function);
        functions.any(|it| it.name().is_some_and(|it| it.starts_with(PREFIX)))
    };
    let mut rolls = Vec::new();
    for node in nodes.iter() {
        match node.kind() {
            name @ (AstKind::IdentifierReference(_) | AstKind::IdentifierName(_))
                if is_bag(source(name.span())) && !is_stand_in(node) =>
            {
                return None;
            }
            AstKind::CallExpression(call) => {
                let callee = source(call.callee.span());
                let own = callee.strip_prefix(PREFIX).and_then(|it| it.rsplit('_').next());
                let is_roll = callee == "Math.random" || matches!(own, Some("random" | "sample"));
                if is_roll && !is_stand_in(node) {
                    rolls.push((node.id(), callee.ends_with("sample")));
                }
            }
            _ => {}
        }
    }
    Some(rolls)
}
