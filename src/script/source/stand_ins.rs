//! Stands in for the functions of libraries that randomizers are built on.
//!
//! They are added to the user's code, so they are cut out and analysed like the rest of it.

use oxc_semantic::Semantic;
use oxc_span::{GetSpan, Span};

use super::edits::Edits;
use super::{engines, lodash};

/// What the name of each stand-in begins with.
pub const PREFIX: &str = "__library_";
/// It has no comment, as it is put on one line.
const STAND_INS: &str = include_str!("stand_ins.js");

pub struct Use<'a> {
    pub span: Span,
    pub function: &'a str,
    /// What must come before it, if it is the `shuffle` of `{ shuffle }`.
    pub key: String,
}

/// Points each use of such a function at its stand-in. Gives the names of those that have none.
pub fn put_in(semantic: &Semantic, edits: &mut Edits) -> Vec<String> {
    let mut uses = lodash::uses(semantic);
    uses.extend(engines::phaser_uses(semantic));
    uses.extend(engines::p5_uses(semantic, edits));
    if let Some(first) = semantic.nodes().program().body.first().filter(|_| !uses.is_empty()) {
        edits.insert(first.span().start, STAND_INS.replace(['\r', '\n'], " "));
    }
    let mut lacking = Vec::new();
    for Use { span, function, key } in uses {
        edits.replace(span.start, span.end, format!("{key}{PREFIX}{function}"));
        if !STAND_INS.contains(&format!("function {PREFIX}{function}(")) {
            lacking.push(function.to_owned());
        }
    }
    lacking
}

/// If `name` is a stand-in's.
pub fn library_of(name: &str) -> Option<&'static str> {
    match name.strip_prefix(PREFIX)?.split('_').next()? {
        "p5" => Some("p5.js (which the game is taken to use, and whose `shuffle` gives a copy)"),
        "phaser" => Some("Phaser"),
        // All of them shuffle with it.
        "mix" => None,
        _ => Some("lodash or Underscore"),
    }
}
