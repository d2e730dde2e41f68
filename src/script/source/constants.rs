//! Lifts an expression out of its game, with the definitions of the constants that it needs.

use oxc_ast::AstKind;
use oxc_ast::ast::{Expression, MethodDefinitionKind, PropertyKind};
use oxc_semantic::{AstNode, NodeId, Semantic, SymbolId};
use oxc_span::{GetSpan, Span};
use rustc_hash::FxHashMap;

use super::edits::Edits;
use super::places::is_altered;
use super::units::is_function;

const MOST_LIFTED: usize = 64;
const BUILT_IN: [&str; 6] = ["Array", "JSON", "Math", "Number", "Object", "String"];

/// A variable, or all the fields of one name, whatever objects they belong to.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Place<'a> {
    Declared(SymbolId),
    Global(&'a str),
    Field(&'a str),
}

/// Why an expression can't stand alone.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Tie {
    Parameter,
    Changing,
    Missing,
}

#[derive(Default)]
struct History {
    /// What it is given, other than nothing.
    values: Vec<NodeId>,
    changes: Vec<NodeId>,
    is_parameter: bool,
}

pub struct Constants<'s, 'a> {
    semantic: &'s Semantic<'a>,
    histories: FxHashMap<Place<'a>, History>,
}

impl<'s, 'a> Constants<'s, 'a> {
    pub fn of(semantic: &'s Semantic<'a>) -> Self {
        let mut histories: FxHashMap<Place, History> = FxHashMap::default();
        for node in semantic.nodes().iter() {
            let Some(place) = place_at(semantic, node.kind()) else { continue };
            let history = histories.entry(place).or_default();
            let around = semantic.nodes().ancestor_kinds(node.id());
            let is_bound = matches!(node.kind(), AstKind::BindingIdentifier(_));
            match value_given(semantic, node) {
                Some(value) if is_nothing(semantic, value) => {}
                Some(value) => history.values.push(value),
                None if is_bound => {
                    history.is_parameter = around
                        .take_while(|&it| !is_function(it))
                        .any(|it| matches!(it, AstKind::FormalParameters(_)));
                }
                None if is_altered(semantic, node) || is_unpacked_into(semantic, node) => {
                    history.changes.push(node.id());
                }
                None => {}
            }
        }
        Self { semantic, histories }
    }

    /// A function that gives `expression` anew at each call, as `home` does. `known` is a place
    /// with the value that it was just given there.
    pub fn lifted(
        &self,
        expression: NodeId,
        home: Option<Span>,
        known: Option<(Place<'a>, NodeId)>,
    ) -> Result<String, Tie> {
        let (names, once, each) = Default::default();
        let mut lift = Lift { constants: self, home, known, names, once, each };
        let result = lift.text(expression, true)?;
        Ok(format!(
            "(() => {{ {} return () => {{ {} return {result}; }}; }})()",
            lift.once, lift.each
        ))
    }

    fn source(&self, node: NodeId) -> &'a str {
        self.semantic.nodes().kind(node).span().source_text(self.semantic.source_text())
    }

    fn is_in_function(&self, node: NodeId) -> bool {
        self.semantic.nodes().ancestor_kinds(node).any(is_function)
    }

    /// Whether the file's top level makes it, and no function changes it.
    fn is_left_in_place(&self, place: Place) -> bool {
        let scoping = self.semantic.scoping();
        let is_top_level = match place {
            Place::Declared(it) => scoping.symbol_scope_id(it) == scoping.root_scope_id(),
            Place::Global(_) => true,
            Place::Field(_) => false,
        };
        let History { values, changes, .. } = &self.histories[&place];
        is_top_level && !values.iter().chain(changes).any(|&it| self.is_in_function(it))
    }

    fn value(&self, place: Place) -> Result<NodeId, Tie> {
        let History { values, changes, is_parameter } = &self.histories[&place];
        let is_steady = |first: &NodeId| {
            changes.is_empty() && values.iter().all(|&it| self.source(it) == self.source(*first))
        };
        if *is_parameter {
            return Err(Tie::Parameter);
        }
        let first =
            values.first().ok_or(if changes.is_empty() { Tie::Missing } else { Tie::Changing })?;
        Some(*first).filter(is_steady).ok_or(Tie::Changing)
    }

    /// Whether a field of this object must be found by its name, as the object can't be lifted.
    fn is_out_of_reach(&self, object: &Expression) -> bool {
        let Expression::Identifier(name) = object else {
            return matches!(object, Expression::ThisExpression(_));
        };
        match place_at(self.semantic, AstKind::IdentifierReference(name)) {
            Some(Place::Global(name)) if BUILT_IN.contains(&name) => false,
            Some(place @ Place::Declared(_)) if self.is_left_in_place(place) => false,
            place => place.and_then(|it| self.value(it).ok()).is_none_or(|value| {
                let source = self.source(value);
                source == "this" || source.contains("window.") || source.contains("require(")
            }),
        }
    }
}

struct Lift<'c, 's, 'a> {
    constants: &'c Constants<'s, 'a>,
    home: Option<Span>,
    known: Option<(Place<'a>, NodeId)>,
    names: FxHashMap<Place<'a>, String>,
    /// Definitions for the whole game, and for each piece.
    once: String,
    each: String,
}

impl<'a> Lift<'_, '_, 'a> {
    /// With `is_ours`, a function's own `this` is the game's too.
    fn text(&mut self, root: NodeId, is_ours: bool) -> Result<String, Tie> {
        let Constants { semantic, histories } = self.constants;
        let nodes = semantic.nodes();
        let whole = nodes.kind(root).span();
        let is_inside = |node: NodeId| whole.contains_inclusive(nodes.kind(node).span());
        let is_local = |place: Place| match place {
            Place::Declared(it) => is_inside(semantic.scoping().symbol_declaration(it)),
            _ => false,
        };
        let has_own_this = |node: &AstNode| {
            let mut inner = nodes.ancestors(node.id()).take_while(|it| is_inside(it.id()));
            inner.any(|it| {
                matches!(it.kind(), AstKind::Function(_) | AstKind::Class(_))
                    && (it.id() != root || !is_ours)
            })
        };
        let is_foreign = |node: &AstNode, object: &Expression<'a>| {
            let name = object.get_identifier_reference().map(AstKind::IdentifierReference);
            self.constants.is_out_of_reach(object)
                && name.map_or_else(
                    || !has_own_this(node),
                    |it| !place_at(semantic, it).is_some_and(is_local),
                )
        };
        let mut needs = Vec::new();
        let mut done = 0;
        for node in nodes.iter().skip(root.index()).take_while(|it| is_inside(it.id())) {
            let span = node.kind().span();
            let is_defined = |it: &Place| {
                let History { values, changes, .. } = &histories[it];
                *it != Place::Field("length") && !(values.is_empty() && changes.is_empty())
            };
            let place = place_at(semantic, node.kind());
            let needed = match node.kind() {
                _ if span.start < done => None,
                _ if place.is_some() && place == self.known.map(|it| it.0) => place,
                AstKind::ThisExpression(_) if !has_own_this(node) => return Err(Tie::Missing),
                AstKind::StaticMemberExpression(it) if is_foreign(node, &it.object) => {
                    // As `game.SHAPES`, where a game is given the file's own.
                    let named = semantic.scoping().get_root_binding(it.property.name);
                    place.filter(is_defined).or(named.map(Place::Declared).filter(is_defined))
                }
                AstKind::PrivateFieldExpression(it) if is_foreign(node, &it.object) => place,
                AstKind::IdentifierReference(_) => place.filter(|&it| !is_local(it)),
                _ => None,
            };
            if let Some(place) = needed {
                needs.push((node, place));
                done = span.end;
            }
        }
        let mut edits = Edits::default();
        for (node, place) in needs {
            let written = self.constants.source(node.id());
            let parent = nodes.parent_kind(node.id()).as_object_property();
            let key = parent.filter(|it| it.shorthand).map(|_| format!("{written}: "));
            let name = self.define(place, written.rsplit(['.', '#']).next().unwrap_or_default())?;
            let span = node.kind().span();
            let text = key.unwrap_or_default() + &name;
            edits.replace(span.start - whole.start, span.end - whole.start, text);
        }
        Ok(edits.apply(self.constants.source(root)))
    }

    /// Gives the name that stands for `place`.
    fn define(&mut self, place: Place<'a>, written: &str) -> Result<String, Tie> {
        if let Some(name) = self.names.get(&place) {
            return Ok(name.clone());
        } else if self.names.len() == MOST_LIFTED {
            return Err(Tie::Missing);
        }
        if self.known.is_none_or(|it| it.0 != place) && self.constants.is_left_in_place(place) {
            return Ok(written.to_owned());
        }
        let known = self.known.filter(|it| it.0 == place);
        let value = known.map_or_else(|| self.constants.value(place), |it| Ok(it.1))?;
        let mut name = format!("__{written}");
        while self.names.values().any(|it| *it == name) {
            name.push('$');
        }
        self.names.insert(place, name.clone());
        let text = self.text(value, matches!(place, Place::Field(_)))?;
        let nodes = self.constants.semantic.nodes();
        let text = match nodes.parent_kind(value) {
            AstKind::MethodDefinition(it) if it.kind == MethodDefinitionKind::Get => {
                format!("(function {text})()")
            }
            AstKind::ObjectProperty(it) if it.kind == PropertyKind::Get => {
                format!("(function {text})()")
            }
            AstKind::MethodDefinition(_) => format!("function {text}"),
            AstKind::ObjectProperty(it) if it.method => format!("function {text}"),
            _ => text,
        };
        let is_at_home =
            self.home.is_some_and(|it| it.contains_inclusive(nodes.kind(value).span()));
        let definitions =
            if is_at_home || known.is_some() { &mut self.each } else { &mut self.once };
        definitions.extend(["const ", &name, " = ", &text, ";"]);
        Ok(name)
    }
}

/// The place that a node names or defines.
pub fn place_at<'a>(semantic: &Semantic<'a>, kind: AstKind<'a>) -> Option<Place<'a>> {
    let key = match kind {
        AstKind::BindingIdentifier(it) => return it.symbol_id.get().map(Place::Declared),
        AstKind::IdentifierReference(it) => {
            let symbol = semantic.scoping().get_reference(it.reference_id()).symbol_id();
            return Some(symbol.map_or(Place::Global(it.name.as_str()), Place::Declared));
        }
        AstKind::StaticMemberExpression(it) => {
            return Some(Place::Field(it.property.name.as_str()));
        }
        AstKind::PrivateFieldExpression(it) => return Some(Place::Field(it.field.name.as_str())),
        AstKind::MethodDefinition(it) => &it.key,
        AstKind::ObjectProperty(it) => &it.key,
        AstKind::PropertyDefinition(it) => &it.key,
        _ => return None,
    };
    Some(Place::Field(key.span().source_text(semantic.source_text()).trim_start_matches('#')))
}

/// The value that the node's place is given there.
fn value_given(semantic: &Semantic, node: &AstNode) -> Option<NodeId> {
    let parent = semantic.nodes().parent_node(node.id());
    let span = node.kind().span();
    match (node.kind(), parent.kind()) {
        (AstKind::MethodDefinition(it), _) => Some(it.value.node_id()),
        (AstKind::ObjectProperty(it), _) => Some(it.value.node_id()),
        (AstKind::PropertyDefinition(it), _) => Some(it.value.as_ref()?.node_id()),
        (AstKind::BindingIdentifier(_), AstKind::Function(_) | AstKind::Class(_)) => {
            Some(parent.id())
        }
        (_, AstKind::VariableDeclarator(it)) if it.id.span() == span => {
            Some(it.init.as_ref()?.node_id())
        }
        (_, AstKind::AssignmentExpression(it))
            if it.left.span() == span && it.operator.is_assign() =>
        {
            Some(it.right.node_id())
        }
        _ => None,
    }
}

pub fn is_nothing(semantic: &Semantic, value: NodeId) -> bool {
    let source = semantic.nodes().kind(value).span().source_text(semantic.source_text());
    matches!(source, "null" | "undefined")
}

/// As the `a` of `[a, b] = pair`.
fn is_unpacked_into(semantic: &Semantic, node: &AstNode) -> bool {
    let target = |it: AstKind| {
        matches!(it, AstKind::ArrayAssignmentTarget(_) | AstKind::ObjectAssignmentTarget(_))
    };
    let mut around = semantic.nodes().ancestor_kinds(node.id()).take(2);
    around.any(target)
        && !matches!(semantic.nodes().parent_kind(node.id()),
        AstKind::ComputedMemberExpression(it) if it.expression.span() == node.kind().span())
}
