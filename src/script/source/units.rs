//! What each top-level statement declares, uses and does.

use std::collections::BTreeMap;

use oxc_ast::AstKind;
use oxc_ast::ast::{
    AssignmentExpression, Expression, FunctionBody, MemberExpression, MethodDefinitionKind,
    ObjectPropertyKind, Statement, VariableDeclarator,
};
use oxc_semantic::{AstNode, NodeId, Semantic};
use oxc_span::{GetSpan, Span};

use super::places::{Names, Places, Use, is_altered, is_shared};
use super::react::remade_in;
use super::starting::Starting;
use super::wrappers::parameter_uses;

pub const EXPORTS: &str = "module.exports";

/// A top-level statement, or one variable of a declaration.
#[derive(Default)]
pub struct Unit {
    pub span: Span,
    pub line: u32,
    /// The `let` of a variable.
    pub keyword: &'static str,
    pub role: Role,
    pub declares: Names,
    /// The `Bag` of `Bag.prototype.next = …`, or the `bag` of `bag = []`.
    pub amends: Option<String>,
    pub uses: Names,
    pub assigns: Names,
    /// Those, and the names whose objects it changes.
    pub alters: Names,
    pub properties: Names,
    /// Whether it calls anything as the file loads.
    pub calls: bool,
    /// The inside of its first function.
    pub body: Option<Span>,
    /// Of those parameters of that function that do not stand for their namesakes outside.
    pub parameter_uses: Vec<Span>,
    /// The `return` that ends that function, if it gives methods that have no other name.
    pub reveals: Option<Span>,
    /// Those of the function that it defines.
    pub parameters: Option<Span>,
    pub starting: Vec<Starting>,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Role {
    Function,
    /// A variable that holds one number or text for good.
    Constant,
    /// One that is likely to be memory, and worth showing.
    Memory,
    Data,
    #[default]
    Statement,
    /// It needs the function that it was cut from.
    Return,
}

#[derive(Default)]
pub struct Named {
    pub mentions: Names,
    /// What it calls itself, and not in a named function of its own.
    pub calls: Names,
    /// What it calls for a variable that React then makes anew each time it draws.
    pub remakes: Names,
    /// `None` for what is not a function.
    pub returns_value: Option<bool>,
    pub places: Places,
}

pub struct Survey {
    pub units: Vec<Unit>,
    pub named: BTreeMap<String, Named>,
}

impl Unit {
    /// Whether a name or a property that it uses passes the test.
    pub fn mentions(&self, test: impl Fn(&str) -> bool) -> bool {
        self.uses.iter().chain(&self.properties).any(|it| test(it))
    }

    /// Keeps the first, but the factory of a UMD wrapper is its second function.
    fn meet_body(&mut self, semantic: &Semantic, node: &AstNode, function: &FunctionBody) {
        let source = semantic.source_text();
        let body = function.span.shrink(1);
        let takes_chances = |it: Span| it.source_text(source).contains("random");
        let is_factory = || self.role == Role::Statement && takes_chances(body);
        if self.body.is_none_or(|first| !takes_chances(first) && is_factory()) {
            self.body = Some(body);
            self.reveals = function.statements.last().and_then(revealing);
            let parameters = match semantic.nodes().parent_kind(node.id()) {
                AstKind::Function(it) => &it.params,
                AstKind::ArrowFunctionExpression(it) => &it.params,
                _ => return,
            };
            let function = semantic.nodes().parent_id(node.id());
            self.parameter_uses = parameter_uses(semantic, function, parameters);
        }
    }
}

fn revealing(statement: &Statement) -> Option<Span> {
    let Statement::ReturnStatement(it) = statement else { return None };
    let is_method =
        |it: &ObjectPropertyKind| it.as_property().is_some_and(|it| it.value.is_function());
    let has_methods = match it.argument.as_ref()?.without_parentheses() {
        Expression::ObjectExpression(it) => it.properties.iter().any(is_method),
        value => value.is_function() || matches!(value, Expression::ClassExpression(_)),
    };
    has_methods.then(|| Span::sized(it.span.start, 6))
}

impl Survey {
    pub fn of(semantic: &Semantic) -> Self {
        let mut survey = Self { units: units(semantic), named: BTreeMap::new() };
        semantic.nodes().iter().for_each(|node| survey.note(semantic, node));
        survey
    }

    fn note(&mut self, semantic: &Semantic, node: &AstNode) {
        let nodes = semantic.nodes();
        let scoping = semantic.scoping();
        let kind = node.kind();
        let place = self.units.partition_point(|unit| unit.span.end <= kind.span().start);
        let Some(unit) = self.units.get_mut(place) else { return };
        if !unit.span.contains_inclusive(kind.span()) {
            return;
        }
        let is_top_level = |symbol| scoping.symbol_scope_id(symbol) == scoping.root_scope_id();
        let function = || nodes.ancestors(node.id()).find(|it| is_function(it.kind()));
        let line = unit.line;
        // The names of what it is inside, the nearest first.
        let owners = || {
            let mut named = nodes.ancestor_ids(node.id()).filter_map(|it| name_of(semantic, it));
            let callback = || function().map(|_| format!("the callback on line {line}"));
            named.next().or_else(callback).into_iter().chain(named)
        };
        // A field is given its value by its class's constructor.
        let class = || {
            let mut around = nodes.ancestor_kinds(node.id()).take_while(|&it| !is_function(it));
            around.find_map(|it| Some(it.as_class()?.name()?.to_string()))
        };
        let mut mention = |name: &str| {
            for owner in owners().chain(class()) {
                self.named.entry(owner).or_default().mentions.insert(name.to_owned());
            }
        };
        let mut returning = None;
        match kind {
            AstKind::BindingIdentifier(it) if it.symbol_id.get().is_some_and(is_top_level) => {
                unit.declares.insert(it.name.to_string());
            }
            AstKind::IdentifierReference(it) => {
                if !is_given_a_name(semantic, node) {
                    mention(&it.name);
                }
                let reference = scoping.get_reference(it.reference_id());
                if is_shared(semantic, it) {
                    unit.uses.insert(exports_as_one(&it.name));
                    unit.assigns.extend(reference.is_write().then(|| it.name.to_string()));
                    if reference.is_write() || is_altered(semantic, node) {
                        unit.alters.insert(it.name.to_string());
                    }
                }
            }
            AstKind::IdentifierName(it) => {
                let member = nodes.parent_node(node.id());
                let is_defined = matches!(nodes.parent_kind(member.id()),
                    AstKind::AssignmentExpression(it) if it.right.is_function());
                if matches!(member.kind(), AstKind::StaticMemberExpression(_)) && !is_defined {
                    mention(&it.name);
                }
                unit.properties.insert(it.name.to_string());
            }
            AstKind::PrivateFieldExpression(it) => mention(&it.field.name),
            AstKind::CallExpression(_) | AstKind::NewExpression(_) => {
                unit.calls |= unit.role != Role::Function && function().is_none();
            }
            AstKind::FunctionBody(it) => {
                unit.meet_body(semantic, node, it);
                if let Some(owner) = owners().next() {
                    self.named.entry(owner).or_default().remakes.extend(remade_in(semantic, it));
                }
                unit.starting.extend(Starting::in_body(semantic, node, owners().next()));
            }
            AstKind::FormalParameters(it) if unit.role == Role::Function => {
                unit.parameters.get_or_insert(it.span);
            }
            AstKind::PropertyDefinition(_) | AstKind::ObjectProperty(_) if function().is_none() => {
                unit.starting.extend(Starting::of_field(kind));
            }
            AstKind::ArrowFunctionExpression(it) if it.is_expression() => returning = Some(node),
            AstKind::YieldExpression(_) => returning = function(),
            AstKind::ReturnStatement(it) => match (function(), &it.argument) {
                (None, _) => unit.role = Role::Return,
                (_, None | Some(Expression::BooleanLiteral(_))) => {}
                (function, Some(_)) => returning = function,
            },
            _ => {}
        }
        if let Some(callee) = callee_of(semantic, kind)
            && let Some(owner) = class().or_else(|| owners().next())
        {
            self.named.entry(owner).or_default().calls.insert(callee.to_owned());
        }
        if let Some(usage) = Use::at(semantic, node)
            && let Some(owner) = owners().next()
        {
            usage.add_to(&mut self.named.entry(owner).or_default().places);
        }
        if matches!(kind, AstKind::FormalParameters(_))
            && let Some(callback) = owners().next().filter(|it| it.contains(' '))
        {
            self.named.entry(callback).or_default().returns_value = Some(false);
        }
        self.note_result(semantic, node, returning);
    }

    /// `returning` is the function that `node` gives a value from.
    fn note_result(&mut self, semantic: &Semantic, node: &AstNode, returning: Option<&AstNode>) {
        let (nodes, kind) = (semantic.nodes(), node.kind());
        let name = |it: &AstNode| {
            name_of(semantic, it.id()).or_else(|| name_of(semantic, nodes.parent_id(it.id())))
        };
        if let Some(name) = returning.and_then(name) {
            self.named.entry(name).or_default().returns_value = Some(true);
        } else if let Some(name) = Some(node).filter(|_| is_function(kind)).and_then(name) {
            self.named.entry(name).or_default().returns_value.get_or_insert(false);
        }
    }
}

/// Whether it is the `Game` of a top-level `Game.SHAPES = SHAPES`, whose value has no need of it.
fn is_given_a_name(semantic: &Semantic, node: &AstNode) -> bool {
    let around = || semantic.nodes().ancestor_kinds(node.id());
    let mut assignments = around().filter_map(AstKind::as_assignment_expression);
    let start = node.kind().span().start;
    assignments.any(|it| it.left.span().start == start && it.right.is_identifier_reference())
        && !around().any(is_function)
}

/// The bare name of what a call or a `new` calls.
pub fn callee_of<'a>(semantic: &Semantic<'a>, kind: AstKind) -> Option<&'a str> {
    let callee = match kind {
        AstKind::CallExpression(it) => &it.callee,
        AstKind::NewExpression(it) => &it.callee,
        _ => return None,
    };
    callee.span().source_text(semantic.source_text()).rsplit(['.', '#']).next()
}

fn exports_as_one(name: &str) -> String {
    if matches!(name, "module" | "exports") { EXPORTS } else { name }.to_owned()
}

pub fn is_function(kind: AstKind) -> bool {
    matches!(kind, AstKind::Function(_) | AstKind::ArrowFunctionExpression(_))
}

/// Whether it is a function, or one in React's `useCallback`.
fn is_callback(value: &Expression) -> bool {
    value.is_function()
        || matches!(value, Expression::CallExpression(it) if it.callee_name() == Some("useCallback"))
}

/// The bare name of what a node defines. A constructor goes by its class's.
pub fn name_of(semantic: &Semantic, node: NodeId) -> Option<String> {
    let is_top_level = || semantic.nodes().ancestor_ids(node).count() <= 2;
    match semantic.nodes().kind(node) {
        AstKind::Function(it) => it.name().map(|name| name.to_string()),
        AstKind::VariableDeclarator(it) if is_top_level() || is_callback(it.init.as_ref()?) => {
            it.id.get_identifier_name().map(|name| name.to_string())
        }
        AstKind::MethodDefinition(it) if it.kind == MethodDefinitionKind::Constructor => semantic
            .nodes()
            .ancestor_kinds(node)
            .find_map(|it| Some(it.as_class()?.name()?.to_string())),
        AstKind::MethodDefinition(it) => it.key.name().map(Into::into),
        AstKind::PropertyDefinition(it) => it.key.name().map(Into::into),
        AstKind::ObjectProperty(it) if it.value.is_function() => {
            it.key.static_name().map(Into::into)
        }
        AstKind::AssignmentExpression(it) if is_top_level() || it.right.is_function() => {
            it.left.get_identifier_name().map(Into::into)
        }
        _ => None,
    }
}

fn units(semantic: &Semantic) -> Vec<Unit> {
    let mut units = Vec::new();
    for statement in &semantic.nodes().program().body {
        let unit = Unit { span: statement.span(), ..Unit::default() };
        match statement {
            Statement::EmptyStatement(_) => {}
            Statement::VariableDeclaration(it) => {
                units.extend(it.declarations.iter().map(|variable| Unit {
                    span: variable.span,
                    keyword: it.kind.as_str(),
                    role: role_of(semantic, variable),
                    ..Unit::default()
                }));
            }
            Statement::FunctionDeclaration(_) | Statement::ClassDeclaration(_) => {
                units.push(Unit { role: Role::Function, ..unit });
            }
            Statement::ExpressionStatement(it) => match &it.expression {
                Expression::AssignmentExpression(it) => units.extend(assignment(it, unit)),
                _ => units.push(unit),
            },
            _ => units.push(unit),
        }
    }
    let mut line = 1;
    let mut place = 0;
    for unit in &mut units {
        let passed = Span::new(place, unit.span.start).source_text(semantic.source_text());
        line += passed.matches('\n').count() as u32;
        (unit.line, place) = (line, unit.span.start);
    }
    units
}

fn role_of(semantic: &Semantic, variable: &VariableDeclarator) -> Role {
    let mut symbols = variable.id.get_symbol_ids().into_iter();
    match variable.init.as_ref().map(Expression::without_parentheses) {
        _ if symbols.any(|symbol| semantic.scoping().symbol_is_mutated(symbol)) => Role::Memory,
        Some(Expression::ArrayExpression(it)) if it.elements.is_empty() => Role::Memory,
        Some(Expression::ClassExpression(_)) => Role::Function,
        Some(value) if value.is_function() => Role::Function,
        Some(value) if value.is_literal() => Role::Constant,
        _ => Role::Data,
    }
}

/// Nothing for one that only exports what already has a name.
fn assignment(assignment: &AssignmentExpression, mut unit: Unit) -> Option<Unit> {
    let mut target = assignment.left.as_member_expression().map(MemberExpression::object);
    while let Some(member) = target.and_then(Expression::as_member_expression) {
        target = Some(member.object());
    }
    let root = match target {
        Some(target) => target.get_identifier_reference().map(|it| it.name.as_str()),
        None => assignment.left.get_identifier_name(),
    };
    unit.amends = root.map(exports_as_one);
    if unit.amends.as_deref() == Some(EXPORTS) {
        let is_name = |it: &ObjectPropertyKind| {
            it.as_property().is_some_and(|it| it.value.is_identifier_reference())
        };
        match &assignment.right {
            Expression::Identifier(_) => return None,
            Expression::ObjectExpression(it) if it.properties.iter().all(is_name) => return None,
            _ => unit.declares.extend(unit.amends.take()),
        }
    }
    Some(unit)
}
