//! The scripts of a web page, or of a Vue or Svelte component.

use oxc_ast::AstKind;

/// `text` with only its line breaks left outside `<script>` elements, if it is such markup. Code
/// that was pasted above it stays.
pub fn scripts_in(text: &str) -> Option<String> {
    let lowered = text.to_ascii_lowercase();
    let mut is_in_template = false;
    let is_code_line = |line: &&str| {
        let is_tag = !is_in_template && line.trim_start().starts_with('<');
        is_in_template ^= line.matches('`').count() % 2 == 1;
        !is_tag
    };
    let top = lowered.split_inclusive('\n').take_while(is_code_line).map(str::len).sum();
    if !["<html", "<script"].iter().any(|it| lowered[top..].contains(it)) {
        return None;
    }
    let past = |from: usize, mark: &str| Some(from + lowered[from..].find(mark)? + mark.len());
    let (mut code, mut copied, mut at) = (format!("{};", &text[..top]), top, top);
    while let Some(tag) = past(at, "<") {
        at = tag;
        if lowered[tag..].starts_with("!--") {
            at = past(tag, "-->").unwrap_or(text.len());
        } else if lowered[tag..].starts_with("script") {
            let mut is_quoted = false;
            let is_end = |it| {
                is_quoted ^= it == '"';
                it == '>' && !is_quoted
            };
            let start = tag + lowered[tag..].find(is_end)? + 1;
            at = lowered[start..].find("</script").map_or(text.len(), |length| start + length);
            if is_code(&lowered[tag..start]) {
                code.extend(text[copied..start].matches('\n').chain([";", &text[start..at]]));
                copied = at;
            }
        }
    }
    Some(code)
}

/// Whether no code comes before the first tag. The Workshop's new script begins with a comment.
pub fn starts_with_tag(text: &str) -> bool {
    let mut lines = text.lines().map(str::trim);
    lines.find(|it| !it.is_empty() && !it.starts_with("//")).is_some_and(|it| it.starts_with('<'))
}

/// Svelte runs a `$:` statement again whenever what it reads has changed.
pub fn doubt(kind: AstKind) -> Option<String> {
    kind.as_labeled_statement().filter(|it| it.label.name == "$")?;
    Some("A `$:` statement is run only once here. If the pieces depend on it, this is not the game's rule.".to_owned())
}

/// Not a template, a shader or data.
fn is_code(tag: &str) -> bool {
    let is_named =
        |kind: &str| ["module", "javascript", "babel"].iter().any(|it| kind.contains(it));
    tag.replace("-type=", "").split_once("type=").is_none_or(|(_, kind)| is_named(kind))
}
