//! The inside of a component or a module's function, as if it were the top level.

use oxc_span::Span;

use super::comparisons::names;
use super::edits::Edits;
use super::outline::Outline;
use super::parse::line_at;
use super::stand_ins::PREFIX;
use super::units::{EXPORTS, Role, Unit};
use crate::script::failure::is_missing;

impl Outline {
    /// With the inside of its first function that takes chances put in that one's place.
    pub fn unwrapped(&self) -> Option<Self> {
        let (unit, body) = self.units.iter().find_map(|unit| {
            let text = unit.body?.source_text(&self.code);
            let is_own = !unit.declares.iter().any(|it| it.starts_with(PREFIX));
            let takes_chances = text.contains("random") || text.contains(PREFIX);
            Some((unit, unit.body?)).filter(|_| is_own && takes_chances)
        })?;
        let text = body.source_text(&self.code);
        let call = Span::new(body.end, unit.span.end).source_text(&self.code);
        let is_passed = |name: &str| {
            call.split(['(', ',', ')', '|'])
                .any(|it| it.trim().trim_start_matches("window.") == name)
        };
        let hides =
            |name: &String| self.makers.contains_key(name) && names(text, name) && !is_passed(name);
        // Such a parameter would be taken for the top level's namesake.
        if unit.body_parameters.iter().any(hides) {
            return None;
        }
        let mut edits = Edits::default();
        let start = if unit.keyword.is_empty() { ";" } else { "{} = {};" };
        edits.replace(unit.span.start, body.start, start);
        if let Some(word) = unit.reveals.filter(|_| unit.role == Role::Statement) {
            edits.replace(word.start, word.end, format!(";{} =", self.home_of_result(unit)));
        }
        edits.replace(body.end, unit.span.end, ";");
        let mut inner = Self::new(&edits.apply(&self.code)).ok()?;
        let has_state = ["useReducer", "useState"].iter().any(|it| names(text, it));
        let lines = line_at(&self.code, body.start)..line_at(&self.code, body.end) + 1;
        inner.redrawn = if has_state { lines } else { self.redrawn.clone() };
        Some(inner)
    }

    /// Under its own name, a module is still set up by the calls that follow it.
    fn home_of_result(&self, module: &Unit) -> String {
        let target = self.text(module).split('=').next().unwrap_or_default().trim();
        match module.amends.as_deref().filter(|it| !is_missing(it)) {
            None => EXPORTS.to_owned(),
            Some(root) if self.makers.contains_key(root) => target.to_owned(),
            Some(root) => format!("var {root} = {{}}; {target}"),
        }
    }

    /// Whether a variable, or a field of one, is made anew each time that its component is drawn.
    pub fn is_redrawn(&self, place: &str) -> bool {
        let variable = place.split('.').next().unwrap_or(place);
        self.makers.get(variable).into_iter().flatten().map(|&it| &self.units[it]).any(|unit| {
            let is_kept = unit.uses.iter().chain(&unit.properties).any(|it| it.starts_with("use"));
            self.redrawn.contains(&unit.line) && unit.role != Role::Function && !is_kept
        })
    }
}
