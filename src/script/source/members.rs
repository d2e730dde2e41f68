//! Methods and fields that were copied without their class or their object.

use std::collections::BTreeSet;

use oxc_ast::AstKind;
use oxc_ast::ast::{Class, ClassElement, Expression};
use oxc_semantic::{AstNode, Semantic};

use super::edits::Edits;
use super::naming::is_built_in;
use super::parse::{line_at, with_javascript};
use super::places::is_undeclared;
use super::plain::Plain;
use super::units::is_function;
use crate::progress::Fault;

/// How many methods without a class are looked for among other code.
const MOST_LONE_METHODS: usize = 8;
const MOST_FIELDS: usize = 20;
const MOST_USES: usize = 100;

/// The first way to `read` a text that has a `fault` as it stands.
pub fn given_a_home(
    text: &str,
    fault: &Fault,
    read: impl Fn(&str) -> Result<Plain, Fault> + Copy,
) -> Option<Plain> {
    let owner = Plain::OWNER;
    let [class, object] = [format!("class {owner} {{"), format!("const {owner} = {{")];
    let stop = fault.line? as usize;
    let is_function = text.lines().nth(stop - 1).is_some_and(|it| it.contains("function"));
    let whole = |opening: &str| read(&format!("{opening} {text}\n}}")).ok();
    whole(&class)
        .or_else(|| whole(&object))
        .or_else(|| text.contains("this.").then(|| among_code(&class, text, stop, read))?)
        .or_else(|| as_functions(text, stop, read))
        .or_else(|| is_function.then(|| among_code(&object, text, stop, read))?)
}

/// For `this.next = function …` that was copied without the constructor around it.
pub fn in_a_constructor(
    plain: &Plain,
    text: &str,
    read: impl Fn(&str) -> Result<Plain, Fault>,
) -> Option<Plain> {
    // Any other function would be hidden in there, and may be the one that deals.
    let has_only_methods = |semantic: &Semantic| {
        let nodes = semantic.nodes();
        let is_method = |function: &AstNode| {
            let around: Vec<_> = nodes.ancestor_kinds(function.id()).take(4).collect();
            let [AstKind::AssignmentExpression(it), _, _] = around[..] else { return false };
            let Some(member) = it.left.as_member_expression() else { return false };
            let name = member.static_property_name().unwrap_or_default();
            // These are exports, through the global `this`.
            let is_export = name == "deal" || name.starts_with(char::is_uppercase);
            matches!(member.object(), Expression::ThisExpression(_))
                && !is_export
                && function.kind().as_function().is_none_or(|it| !it.generator)
        };
        let mut functions = nodes.iter().filter(|it| is_function(it.kind())).peekable();
        functions.peek().is_some()
            && functions.all(|it| nodes.ancestor_kinds(it.id()).any(is_function) || is_method(it))
    };
    (text.contains("this.") && with_javascript(&plain.code, has_only_methods).ok()?)
        .then(|| read(&format!("function {}() {{ {text}\n}}", Plain::OWNER)).ok())?
}

/// Points the `Game` of `Game.PIECES` at the class that was put around such a static member.
pub fn name_the_class(semantic: &Semantic, edits: &mut Edits) -> Vec<(u32, String)> {
    let Some(owner) = owner(semantic) else { return Vec::new() };
    let members = owner.body.body.iter();
    let statics: BTreeSet<_> =
        members.filter(|it| it.r#static()).filter_map(ClassElement::static_name).collect();
    let uses = semantic.nodes().iter().filter_map(|node| {
        let member = node.kind().as_static_member_expression()?;
        let class = member.object.get_identifier_reference()?;
        let is_lost = is_undeclared(semantic, class)
            && class.name.starts_with(char::is_uppercase)
            && !is_built_in(&class.name);
        (is_lost && statics.contains(member.property.name.as_str())).then_some(class)
    });
    let doubts = uses.take(MOST_USES).map(|class| {
        edits.replace(class.span.start, class.span.end, Plain::OWNER);
        let doubt =
            format!("`{}` is taken to be the class that the members came from.", class.name);
        (line_at(semantic.source_text(), class.span.start), doubt)
    });
    doubts.collect()
}

fn owner<'a>(semantic: &Semantic<'a>) -> Option<&'a Class<'a>> {
    let mut classes = semantic.nodes().iter().filter_map(|it| it.kind().as_class());
    classes.find(|it| it.name().is_some_and(|it| it == Plain::OWNER))
}

/// Where the class that was put around members took in `if (a) {}` or `start();` as a method.
pub fn swallowed_code(semantic: &Semantic) -> Option<Fault> {
    let class = owner(semantic)?;
    let methods = || {
        class.body.body.iter().filter_map(|it| match it {
            ClassElement::MethodDefinition(it) => Some((it.key.name()?, it)),
            _ => None,
        })
    };
    let written = methods().filter(|it| it.1.value.body.is_some() || it.1.r#type.is_abstract());
    let written: BTreeSet<_> = written.map(|it| it.0).collect();
    let (_, code) = methods().find(|(name, _)| {
        ["if", "switch", "while"].contains(&&**name) || !written.contains(name)
    })?;
    let line = line_at(semantic.source_text(), code.span.start);
    Some(Fault::new("a statement is among the methods").at(line))
}

/// Puts `function` at the start of each line that the parser stops at, if that mends the text.
fn as_functions(
    text: &str,
    mut stop: usize,
    read: impl Fn(&str) -> Result<Plain, Fault>,
) -> Option<Plain> {
    let mut lines: Vec<String> = text.split('\n').map(str::to_owned).collect();
    for _ in 0..MOST_LONE_METHODS {
        let line = lines.get_mut(stop - 1)?;
        let modifiers = ["public ", "private ", "protected ", "static "];
        let method =
            modifiers.iter().fold(line.trim_start(), |it, word| it.trim_start_matches(word));
        *line = format!("function {method}");
        match read(&lines.join("\n")) {
            Ok(plain) => return Some(plain),
            Err(fault) => stop = Some(fault.line? as usize).filter(|&line| line > stop)?,
        }
    }
    None
}

/// Puts `opening` and a brace around the members at line `stop`, and the fields above them.
fn among_code(
    opening: &str,
    text: &str,
    stop: usize,
    read: impl Fn(&str) -> Result<Plain, Fault>,
) -> Option<Plain> {
    let lines: Vec<_> = text.split_inclusive('\n').collect();
    let is_word = |it: char| it.is_alphanumeric() || "#$@_".contains(it);
    let starts = (0..stop.min(lines.len())).rev().filter(|&it| {
        let line = lines[it].trim_start();
        let rest = line.trim_start_matches(is_word);
        let word = &line[..line.len() - rest.len()];
        // `size = 2` may be a field, or set a variable.
        !word.is_empty()
            && (!rest.trim_start().starts_with('=') || text.contains(&format!("this.{word}")))
    });
    let enclosed = |start: usize, end: usize| {
        let [above, members, below] =
            [0..start, start..end, end..lines.len()].map(|it| lines[it].concat());
        let gap = if below.is_empty() { "\n" } else { "" };
        read(&format!("{above};{opening} {members}{gap}}};{below}"))
    };
    let starts: Vec<_> = starts.take(MOST_FIELDS).collect();
    starts.into_iter().rev().find_map(|start| match enclosed(start, lines.len()) {
        Ok(plain) => Some(plain),
        Err(fault) => {
            let other_code =
                Some(fault.line? as usize).filter(|&it| it > stop && it <= lines.len())?;
            enclosed(start, other_code - 1).ok()
        }
    })
}
