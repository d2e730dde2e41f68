//! One roll in a game's code: the sums around it, what it chooses, and where it is put.

use oxc_ast::AstKind;
use oxc_semantic::{AstNode, NodeId, Semantic};
use oxc_span::{GetSpan, Span};

use super::constants::{Place, place_at};
use super::units::{callee_of, is_function, name_of};

const CUTS: [&str; 8] = ["abs", "ceil", "floor", "Number", "parseInt", "round", "toFixed", "trunc"];

pub struct Roll<'s, 'a> {
    pub semantic: &'s Semantic<'a>,
    /// The call with the sums around it.
    pub number: NodeId,
    /// That, or the item that it at once chooses.
    pub whole: NodeId,
    /// The function that it is in.
    pub home: Option<&'s AstNode<'a>>,
}

impl<'s, 'a> Roll<'s, 'a> {
    pub fn at(semantic: &'s Semantic<'a>, call: NodeId) -> Self {
        let home = semantic.nodes().ancestors(call).find(|it| is_function(it.kind()));
        let mut roll = Self { semantic, number: call, whole: call, home };
        roll.number = roll.with_sums(call);
        roll.whole = roll.item_by(roll.number).map_or(roll.number, |it| it.0);
        roll
    }

    /// The items that it chooses, at once or through a variable, each with its list's text.
    pub fn items(&self) -> Vec<(NodeId, &'a str)> {
        if self.whole != self.number {
            return self.item_by(self.number).into_iter().collect();
        }
        self.uses(self.whole)
            .into_iter()
            .filter_map(|it| self.item_by(self.with_sums(it)))
            .collect()
    }

    /// The variable or field that it is put in.
    pub fn holder(&self) -> Option<Place<'a>> {
        place_at(self.semantic, self.semantic.nodes().kind(self.target(self.whole)?))
    }

    /// What it is called, by where it is put, the list that it chooses from, or its function.
    pub fn names(&self) -> Vec<&'a str> {
        let target = match self.parent(self.whole) {
            AstKind::ObjectProperty(it) => Some(it.key.span()),
            _ => self.target(self.whole).map(|it| self.span(it)),
        };
        let list = self.item_by(self.number).map(|it| it.1);
        target.map(|it| self.text(it)).into_iter().chain(list).collect()
    }

    pub fn home_name(&self) -> Option<String> {
        let mut around = self
            .semantic
            .nodes()
            .ancestor_ids(self.whole)
            .skip_while(|&it| Some(it) != self.home.map(AstNode::id));
        around.find_map(|it| name_of(self.semantic, it))
    }

    pub fn calls_of_home(&self) -> Vec<NodeId> {
        let name = self.home_name();
        let is_call = |it: &&AstNode| {
            name.is_some()
                && callee_of(self.semantic, it.kind()) == name.as_deref()
                && self.text(it.kind().span()) != "Math.random()"
        };
        self.semantic.nodes().iter().filter(is_call).map(AstNode::id).collect()
    }

    pub fn sorts(&self) -> bool {
        let mut around = self.semantic.nodes().ancestor_kinds(self.whole);
        around.any(|it| matches!(callee_of(self.semantic, it), Some("sort" | "toSorted")))
    }

    /// Whether `call` is never cut to a whole number on its way, like the speed of a spark.
    pub fn is_fraction(&self, call: NodeId) -> bool {
        let is_cut = |value| {
            let text = self.text(self.span(self.with_sums(value)));
            text.contains(['|', '~', '>', '<'])
                || CUTS.iter().any(|it| text.contains(&format!("{it}(")))
        };
        self.text(self.span(call)) == "Math.random()"
            && !self.uses(self.whole).into_iter().any(is_cut)
    }

    /// Whether it is at once compared, as for one chance in seven.
    pub fn is_tested(&self) -> bool {
        self.parent(self.whole).as_binary_expression().is_some()
    }

    /// Whether it is kept and then held against thresholds, or counted down, as by weights.
    pub fn weighs(&self) -> bool {
        let weighs = |it: NodeId| match self.parent(it) {
            AstKind::BinaryExpression(it) => it.operator.is_compare(),
            AstKind::AssignmentExpression(it) => !it.operator.is_assign(),
            _ => false,
        };
        let is_local = self.parent(self.whole).as_variable_declarator().is_some();
        is_local && self.uses(self.whole).into_iter().any(weighs)
    }

    /// Whether it chooses an item to take out of a list.
    pub fn takes_out(&self) -> bool {
        let is_splice = |it| callee_of(self.semantic, self.parent(it)) == Some("splice");
        self.uses(self.whole).into_iter().any(is_splice)
    }

    /// `value` itself, and each mention in its function of the place that it is put in.
    pub fn uses(&self, value: NodeId) -> Vec<NodeId> {
        let name = self.target(value).map(|it| self.text(self.span(it)));
        let is_use = |it: &&AstNode| {
            matches!(
                it.kind(),
                AstKind::IdentifierReference(_)
                    | AstKind::StaticMemberExpression(_)
                    | AstKind::PrivateFieldExpression(_)
            ) && name == Some(self.text(it.kind().span()))
        };
        self.near().filter(is_use).map(AstNode::id).chain([value]).collect()
    }

    pub fn target(&self, value: NodeId) -> Option<NodeId> {
        let is_given = matches!(
            self.parent(value),
            AstKind::VariableDeclarator(_) | AstKind::AssignmentExpression(_)
        );
        // The first child of either.
        let target = NodeId::new(self.semantic.nodes().parent_id(value).index() + 1);
        is_given.then_some(target).filter(|&it| it != value)
    }

    fn with_sums(&self, node: NodeId) -> NodeId {
        let nodes = self.semantic.nodes();
        let is_sum = |it: &NodeId| match nodes.kind(*it) {
            AstKind::BinaryExpression(it) => {
                it.operator.is_arithmetic() || it.operator.is_bitwise()
            }
            AstKind::UnaryExpression(it) => it.operator.is_arithmetic() || it.operator.is_bitwise(),
            AstKind::ParenthesizedExpression(_) => true,
            AstKind::StaticMemberExpression(it) => it.property.name == "toFixed",
            kind => callee_of(self.semantic, kind).is_some_and(|it| CUTS.contains(&it)),
        };
        nodes.ancestor_ids(node).take_while(is_sum).last().unwrap_or(node)
    }

    /// The `list[index]` or `list.at(index)` that is read with `index`, and the list's text.
    fn item_by(&self, index: NodeId) -> Option<(NodeId, &'a str)> {
        let item = self.semantic.nodes().parent_id(index);
        let list = match self.parent(index) {
            AstKind::ComputedMemberExpression(it) if it.expression.span() == self.span(index) => {
                &it.object
            }
            AstKind::CallExpression(it)
                if matches!(it.callee_name(), Some("at" | "charAt" | "get")) =>
            {
                &it.callee
            }
            _ => return None,
        };
        let is_written = match self.parent(item) {
            AstKind::AssignmentExpression(it) => it.left.span() == self.span(item),
            kind => matches!(kind, AstKind::UpdateExpression(_)),
        };
        (!is_written).then(|| (item, self.text(list.span())))
    }

    /// The nodes of its function, or of the whole file if it is in none.
    pub fn near(&self) -> impl Iterator<Item = &'s AstNode<'a>> {
        let span = self.home_span();
        let first = self.home.map_or(0, |it| it.id().index());
        self.semantic
            .nodes()
            .iter()
            .skip(first)
            .take_while(move |it| span.contains_inclusive(it.kind().span()))
    }

    /// Whether `node` is in its function, or in a callback there such as `(it) => it === piece`.
    pub fn is_own(&self, node: NodeId) -> bool {
        let home = self.home.map(AstNode::id);
        let is_owner = |it: &&AstNode| {
            let callee = callee_of(self.semantic, self.parent(it.id()));
            let is_callback =
                matches!(callee, Some("every" | "filter" | "find" | "findIndex" | "some"));
            Some(it.id()) == home || is_function(it.kind()) && !is_callback
        };
        self.semantic.nodes().ancestors(node).find(is_owner).map(AstNode::id) == home
    }

    /// What `node` lies in, up to its function.
    pub fn around(&self, node: NodeId) -> impl Iterator<Item = AstKind<'a>> {
        self.semantic.nodes().ancestor_kinds(node).take_while(|&it| !is_function(it))
    }

    /// Whether `span` is the same roll, however it is laid out.
    pub fn is_twin(&self, span: Span) -> bool {
        self.marks(span).eq(self.marks(self.span(self.whole)))
    }

    pub fn has_twin_in(&self, span: Span) -> bool {
        let own: String = self.marks(self.span(self.whole)).collect();
        self.marks(span).collect::<String>().contains(&own)
    }

    fn marks(&self, span: Span) -> impl Iterator<Item = char> {
        self.text(span).chars().filter(|it| !it.is_whitespace())
    }

    /// Whether any of `nodes` lies in `span`.
    pub fn holds(&self, span: Span, nodes: &[NodeId]) -> bool {
        nodes.iter().any(|&it| span.contains_inclusive(self.span(it)))
    }

    fn home_span(&self) -> Span {
        self.home.map_or(self.semantic.nodes().program().span, |it| it.kind().span())
    }

    pub fn parent(&self, node: NodeId) -> AstKind<'a> {
        self.semantic.nodes().parent_kind(node)
    }

    pub fn span(&self, node: NodeId) -> Span {
        self.semantic.nodes().kind(node).span()
    }

    pub fn text(&self, span: Span) -> &'a str {
        span.source_text(self.semantic.source_text())
    }
}
