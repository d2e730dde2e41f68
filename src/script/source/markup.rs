//! The scripts of a web page, or of a Vue or Svelte component.

/// `text` with only its line breaks left outside `<script>` elements, if it is such markup.
pub fn scripts_in(text: &str) -> Option<String> {
    let lowered = text.to_ascii_lowercase();
    if !text.trim_start().starts_with('<') || !lowered.contains("<script") {
        return None;
    }
    let past = |from: usize, mark: &str| Some(from + lowered[from..].find(mark)? + mark.len());
    let (mut code, mut copied, mut at) = (String::new(), 0, 0);
    while let Some(tag) = past(at, "<") {
        at = tag;
        if lowered[tag..].starts_with("!--") {
            at = past(tag, "-->").unwrap_or(text.len());
        } else if lowered[tag..].starts_with("script") {
            let start = past(tag, ">")?;
            at = lowered[start..].find("</script").map_or(text.len(), |length| start + length);
            if is_code(&lowered[tag..start]) {
                code.extend(text[copied..start].matches('\n').chain([";", &text[start..at]]));
                copied = at;
            }
        }
    }
    Some(code)
}

/// Not a template, a shader or data.
fn is_code(tag: &str) -> bool {
    let is_named =
        |kind: &str| ["module", "javascript", "babel"].iter().any(|it| kind.contains(it));
    tag.split_once("type=").is_none_or(|(_, kind)| is_named(kind))
}
