//! The one way into the parser.

use oxc_allocator::Allocator;
use oxc_ast::AstKind;
use oxc_parser::{ParseOptions, Parser};
use oxc_semantic::{AstNode, NodeId, Semantic, SemanticBuilder};
use oxc_span::{GetSpan, SourceType};

use crate::progress::{Cause, Fault};
use crate::script::failure::clipped;

pub const JAVASCRIPT: SourceType = SourceType::unambiguous().with_jsx(true);

/// Gives `read` the nodes of `text`, parents before children, and its scopes.
pub fn with_syntax<T>(
    text: &str,
    dialect: SourceType,
    read: impl FnOnce(&Semantic) -> T,
) -> Result<T, Fault> {
    let allocator = Allocator::default();
    let options = ParseOptions { allow_return_outside_function: true, ..ParseOptions::default() };
    let parsed = Parser::new(&allocator, text, dialect).with_options(options).parse();
    if let Some(error) = parsed.diagnostics.errors().next() {
        let place = error.labels.iter().map(|label| label.span().start).max();
        let fault = Fault::of(Cause::Syntax, clipped(&format!("SyntaxError: {error}")));
        return Err(fault.at(place.map(|place| line_at(text, place))));
    }
    Ok(read(&SemanticBuilder::new().with_build_nodes(true).build(&parsed.program).semantic))
}

/// For code that has been made plain, and whose nesting has been checked.
pub fn with_javascript<T>(code: &str, read: impl FnOnce(&Semantic) -> T) -> Result<T, Fault> {
    with_syntax(code, JAVASCRIPT, read)
}

/// Everything inside `node`, parents before children.
pub fn kinds_inside<'a>(
    semantic: &Semantic<'a>,
    node: &AstNode,
) -> impl Iterator<Item = AstKind<'a>> {
    let (nodes, span) = (semantic.nodes(), node.kind().span());
    let later = (node.id().index() + 1..nodes.len()).map(|it| nodes.kind(NodeId::from_usize(it)));
    later.take_while(move |it| span.contains_inclusive(it.span()))
}

/// The line to show for code that was interrupted at `line`. At the turn of a loop, the engine
/// reports the last statement before it, so this is the next loop unless one is around the line.
pub fn line_of_loop(code: &str, line: u32) -> u32 {
    let start: usize = code.split_inclusive('\n').take(line as usize - 1).map(str::len).sum();
    let found = with_javascript(code, |semantic| {
        let statements = &semantic.nodes().program().body;
        let statement = statements.iter().find(|it| it.span().end as usize > start)?;
        let end = if statement.is_declaration() && line_at(code, statement.span().end) > line {
            statement.span().end
        } else {
            u32::MAX
        };
        let nodes = semantic.nodes().iter().map(AstNode::kind);
        let mut loops = nodes.filter(|it| it.is_iteration_statement()).map(|it| it.span());
        loops.find(|it| it.end as usize > start && it.start < end)
    });
    found.ok().flatten().map_or(line, |span| line.max(line_at(code, span.start)))
}

/// Counted from 1.
pub fn line_at(text: &str, place: u32) -> u32 {
    text.bytes().take(place as usize).map(|byte| u32::from(byte == b'\n')).sum::<u32>() + 1
}
