//! Enough of JavaScript's grammar to colour it.

const KEYWORDS: &str = "break case catch class const continue default delete do else export false \
    finally for function if in instanceof let new null of return switch this throw true try typeof \
    undefined var while yield \
    as enum extends implements import interface namespace private protected public readonly static";
/// What the script interface gives, and what it asks for.
const INTERFACE: [&str; 7] = ["PIECES", "roll", "rollAvoiding", "shuffle", "note", "deal", "start"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Token {
    Comment,
    Text,
    Number,
    Keyword,
    Interface,
    Plain,
}

/// All of `code`, in pieces.
pub fn tokens(mut code: &str) -> impl Iterator<Item = (&str, Token)> {
    std::iter::from_fn(move || {
        let (length, token) = first(code)?;
        let (piece, rest) = code.split_at(length);
        code = rest;
        Some((piece, token))
    })
}

fn first(code: &str) -> Option<(usize, Token)> {
    let is_word = |c: char| c.is_alphanumeric() || c == '_' || c == '$';
    let opening = code.chars().next()?;
    let until = |stop: Option<usize>| stop.unwrap_or(code.len());
    Some(if code.starts_with("//") {
        (until(code.find('\n')), Token::Comment)
    } else if let Some(comment) = code.strip_prefix("/*") {
        (until(comment.find("*/").map(|end| end + 4)), Token::Comment)
    } else if matches!(opening, '"' | '\'' | '`') {
        let mut is_escaped = false;
        let end = code[1..].find(|c: char| {
            let ends = !is_escaped && (c == opening || c == '\n' && opening != '`');
            is_escaped = !is_escaped && c == '\\';
            ends
        });
        (until(end.map(|end| end + 2)), Token::Text)
    } else if is_word(opening) {
        let word = &code[..until(code.find(|c| !is_word(c)))];
        let token = match word {
            _ if opening.is_ascii_digit() => Token::Number,
            _ if KEYWORDS.split(' ').any(|keyword| keyword == word) => Token::Keyword,
            _ if INTERFACE.contains(&word) => Token::Interface,
            _ => Token::Plain,
        };
        (word.len(), token)
    } else {
        (opening.len_utf8(), Token::Plain)
    })
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    #[test]
    fn quotes_and_comments_hide_what_is_in_them() {
        let coloured: Vec<_> = tokens(r"let a='if \' //'/* 1 */roll(7)// x")
            .filter(|(_, token)| *token != Token::Plain)
            .collect();
        let expected = [
            ("let", Token::Keyword),
            (r"'if \' //'", Token::Text),
            ("/* 1 */", Token::Comment),
            ("roll", Token::Interface),
            ("7", Token::Number),
            ("// x", Token::Comment),
        ];
        assert_eq!(coloured, expected);
    }

    proptest! {
        #[test]
        fn no_text_is_lost(code in "[/*'\"`\\\\\na1 é→]{0,30}") {
            prop_assert_eq!(tokens(&code).map(|(piece, _)| piece).collect::<String>(), code);
        }
    }
}
