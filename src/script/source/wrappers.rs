//! The inside of a component or a module's function, as if it were the top level.

use oxc_ast::AstKind;
use oxc_ast::ast::FormalParameters;
use oxc_semantic::{NodeId, Semantic};
use oxc_span::{GetSpan, Span};

use super::comparisons::names;
use super::edits::Edits;
use super::outline::Outline;
use super::parse::line_at;
use super::react::{is_hook, is_state};
use super::stand_ins::PREFIX;
use super::units::{EXPORTS, Named, Role, Unit};
use crate::script::failure::{PARAMETER, is_missing};

/// Each use of a function's parameters, unless they are passed their namesakes, as in `(T => …)(T)`.
pub fn parameter_uses(semantic: &Semantic, function: NodeId, list: &FormalParameters) -> Vec<Span> {
    let mut around = semantic.nodes().ancestor_kinds(function);
    let mut outer = || around.find(|it| !matches!(it, AstKind::ParenthesizedExpression(_)));
    let (call, skipped) = match outer() {
        Some(AstKind::StaticMemberExpression(it)) if it.property.name == "call" => (outer(), 1),
        user => (user, 0),
    };
    let passed = |place: usize| {
        let argument = call?.as_call_expression()?.arguments.get(skipped + place)?;
        let first = argument.span().source_text(semantic.source_text()).split(['|', '=']).next()?;
        Some(first.trim().trim_start_matches("window.").trim_start_matches("this."))
    };
    let own = list.iter_bindings().enumerate().flat_map(|(place, it)| {
        let given = passed(place);
        it.get_binding_identifiers().into_iter().filter(move |it| given != Some(&it.name))
    });
    let uses = own.flat_map(|it| semantic.symbol_references(it.symbol_id()));
    uses.map(|it| semantic.reference_span(it)).collect()
}

impl Outline {
    /// With the inside of its first React component or hook that can reach a chance laid open.
    pub fn inside_component(&self) -> Option<Self> {
        let mut units = self.chancy().into_iter().map(|it| &self.units[it]);
        self.inside(units.find(|it| it.role == Role::Function && it.mentions(is_hook))?)
    }

    /// The same for its first function that takes chances.
    pub fn inside_wrapper(&self) -> Option<Self> {
        self.inside(self.units.iter().find(|unit| {
            let text = unit.body.map_or("", |it| it.source_text(&self.code));
            let is_own = !unit.declares.iter().any(|it| it.starts_with(PREFIX));
            is_own && (text.contains("random") || text.contains(PREFIX))
        })?)
    }

    fn inside(&self, unit: &Unit) -> Option<Self> {
        let body = unit.body?;
        let mut edits = Edits::default();
        // A parameter must not be taken for its namesake at the top level.
        let has_namesake = |it: &&Span| self.makers.contains_key(it.source_text(&self.code));
        for &used in unit.parameter_uses.iter().filter(has_namesake) {
            // A bare name after `typeof` would pass for undefined.
            if self.code[..used.start as usize].trim_end_matches([' ', '(']).ends_with("typeof") {
                edits.wrap(used, "(0, ", format!("{PARAMETER})"));
            } else {
                edits.insert(used.end, PARAMETER);
            }
        }
        let start = if unit.keyword.is_empty() { ";" } else { "{} = {};" };
        edits.replace(unit.span.start, body.start, start);
        if let Some(word) = unit.reveals.filter(|_| unit.role == Role::Statement) {
            edits.replace(word.start, word.end, format!(";{} =", self.home_of_result(unit, body)));
        }
        edits.replace(body.end, unit.span.end, ";");
        let mut inner = Self::new(&edits.apply(&self.code)).ok()?;
        let lines = line_at(&self.code, body.start)..line_at(&self.code, body.end) + 1;
        // Unlike a module around a component, or an effect inside one.
        if unit.mentions(is_state) && inner.units.iter().any(|it| it.calls && it.mentions(is_state))
        {
            inner.redrawn = lines;
        }
        Some(inner)
    }

    /// Under its own name, a module is still set up by the calls that follow it.
    fn home_of_result(&self, module: &Unit, body: Span) -> String {
        let target = self.text(module).split('=').next().unwrap_or_default().trim();
        match module.amends.as_deref().filter(|it| !is_missing(it)) {
            Some(root) if self.makers.contains_key(root) => target.to_owned(),
            // An empty object would hide that the module reads another file's.
            Some(root) if !names(body.source_text(&self.code), root) => {
                format!("var {root} = {{}}; {target}")
            }
            _ => EXPORTS.to_owned(),
        }
    }

    /// A component with state that calls `maker` for a plain variable, and so each time it is drawn.
    pub fn remaker_of(&self, maker: &str) -> Option<&str> {
        let is_reacts = |it: &Named| {
            ["React", "useReducer", "useState"].iter().any(|&name| it.mentions.contains(name))
        };
        // A new game makes a new bag.
        let makes = |it: &String| {
            let class = self.named.get(it).filter(|_| it.starts_with(char::is_uppercase));
            it == maker || class.is_some_and(|it| it.calls.contains(maker))
        };
        let mut functions = self.named.iter();
        functions.find(|(_, it)| it.remakes.iter().any(makes) && is_reacts(it)).map(|it| &it.0[..])
    }

    /// Whether a variable, or a field of one, is made anew each time that its component is drawn.
    pub fn is_redrawn(&self, place: &str) -> bool {
        let variable = place.split('.').next().unwrap_or(place);
        self.makers.get(variable).into_iter().flatten().map(|&it| &self.units[it]).any(|unit| {
            let value = self.text(unit).split_once('=').map_or("", |it| it.1);
            let is_from_ref = value.contains(".current") && !value.contains(['(', '[', '{']);
            let is_kept = is_from_ref || unit.mentions(is_hook);
            self.redrawn.contains(&unit.line) && unit.role != Role::Function && !is_kept
        })
    }
}
