//! Refuses a text that would take the parser too deep, as the parser has no limit of its own and a
//! full stack ends the process. It estimates depth, and nothing else rests on how it reads the text.

use super::parse::line_at;
use crate::progress::Fault;

/// An operator or a keyword can take the parser one call deeper, and a bracket several.
const MOST_DEPTH: usize = 1_000;
const BRACKET_DEPTH: usize = 10;

/// Words that nest what follows them.
const NESTING: &str = "as await case class delete do else extends for if in instanceof keyof new \
                       of readonly return satisfies typeof void while with yield";
/// Those of them that carry a statement on, even from a new line.
const CONTINUING: [&str; 5] = ["else", "in", "instanceof", "as", "extends"];

/// What lies between a pair of brackets or of JSX tags.
#[derive(Default)]
struct Level {
    opener: u8,
    is_condition: bool,
    outside: usize,
    /// Since the statement began.
    keywords: usize,
    /// Since the statement began, or the last comma.
    operators: usize,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Last {
    Operator,
    Control,
    Value,
    /// A semicolon, a brace, or a value and then a new line.
    StatementEnd,
}

pub fn check(text: &str) -> Result<(), Fault> {
    let mut scan = Scan { text, place: 0, outer: Vec::new(), level: Level::default() };
    let mut last = Last::Operator;
    while scan.place < text.len() {
        last = scan.step(last);
        if scan.depth() > MOST_DEPTH {
            let message = "the code is nested too deeply to read; paste just the randomizer";
            return Err(Fault::new(message).at(line_at(text, scan.place as u32)));
        }
    }
    Ok(())
}

struct Scan<'a> {
    text: &'a str,
    place: usize,
    outer: Vec<Level>,
    level: Level,
}

fn is_in_word(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'$' | 0x80..)
}

impl Scan<'_> {
    fn depth(&self) -> usize {
        self.level.outside + self.level.keywords + self.level.operators
    }

    fn peek(&self) -> Option<u8> {
        self.text.as_bytes().get(self.place).copied()
    }

    fn open(&mut self, opener: u8, is_condition: bool) -> Last {
        let outside = self.depth() + BRACKET_DEPTH;
        let inner = Level { opener, is_condition, outside, ..Level::default() };
        self.outer.push(std::mem::replace(&mut self.level, inner));
        Last::Operator
    }

    fn close(&mut self) -> Level {
        let outer = self.outer.pop().unwrap_or_default();
        std::mem::replace(&mut self.level, outer)
    }

    /// Moves past the first of `ends` that no backslash escapes.
    fn skip_to(&mut self, ends: &[&[u8]]) -> Last {
        while let Some(byte) = self.peek() {
            let rest = &self.text.as_bytes()[self.place..];
            if let Some(end) = ends.iter().find(|end| rest.starts_with(end)) {
                self.place += end.len();
                return if *end == b"${" { self.open(b'`', false) } else { Last::Value };
            }
            self.place += if byte == b'\\' { 2 } else { 1 };
        }
        Last::Value
    }

    fn step(&mut self, last: Last) -> Last {
        let byte = self.text.as_bytes()[self.place];
        if is_in_word(byte) {
            return self.word(last);
        }
        self.place += 1;
        match (byte, self.peek()) {
            (b'\n', _) if last == Last::Value => Last::StatementEnd,
            (..=b' ', _) => last,
            (b'/', Some(kind @ (b'/' | b'*'))) => {
                let end = if kind == b'/' { "\n" } else { "*/" };
                let rest = &self.text[self.place + 1..];
                self.place += rest.find(end).map_or(rest.len(), |at| at + 2 * end.len() - 2) + 1;
                last
            }
            (b'<', Some(b'/')) | (b'/', Some(b'>')) if self.level.opener == b'<' => {
                self.close();
                self.skip_to(&[b">"]);
                Last::Operator
            }
            (b'<', Some(next)) if last != Last::Value && (is_in_word(next) || next == b'>') => {
                self.open(b'<', false)
            }
            (b'/', _) if last == Last::Operator => self.skip_to(&[b"/", b"\n"]),
            (b'"' | b'\'', _) => self.skip_to(&[&[byte], b"\n"]),
            (b'(' | b'[' | b'{' | b'`', _) => {
                // Calls, indexes and tags that follow each other nest too.
                self.level.operators += usize::from(byte != b'{');
                if byte == b'`' {
                    return self.skip_to(&[b"`", b"${"]);
                }
                self.open(byte, last == Last::Control)
            }
            (b')' | b']' | b'}', _) => {
                // A `<` that began a type has no tag to close it.
                while self.level.opener == b'<' {
                    self.close();
                }
                match self.close() {
                    Level { opener: b'`', .. } => self.skip_to(&[b"`", b"${"]),
                    Level { opener: b'{', .. } => Last::StatementEnd,
                    Level { is_condition: true, .. } => Last::Operator,
                    _ => Last::Value,
                }
            }
            (b',' | b';', _) => {
                self.level.operators = 0;
                if byte == b';' { Last::StatementEnd } else { Last::Operator }
            }
            // The commas of `A<B, A<B, …` end nothing.
            (b'<', Some(next)) if is_in_word(next) => {
                self.level.keywords += 1;
                Last::Operator
            }
            _ => {
                self.level.operators += 1;
                Last::Operator
            }
        }
    }

    fn word(&mut self, last: Last) -> Last {
        let start = self.place;
        while self.peek().is_some_and(is_in_word) {
            self.place += 1;
        }
        let word = &self.text.as_bytes()[start..self.place];
        if last == Last::StatementEnd && !CONTINUING.iter().any(|it| it.as_bytes() == word) {
            (self.level.keywords, self.level.operators) = (0, 0);
        }
        if !word[0].is_ascii_lowercase() || !NESTING.split(' ').any(|it| it.as_bytes() == word) {
            return Last::Value;
        }
        if matches!(word, b"if" | b"for" | b"while" | b"with" | b"do") {
            self.level.keywords += 2;
            return Last::Control;
        }
        self.level.operators += 1;
        Last::Operator
    }
}
