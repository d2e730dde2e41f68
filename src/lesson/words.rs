//! Reading the short phrases in which a lesson names a figure or a panel.

use std::fmt::Display;
use std::str::{FromStr, SplitWhitespace};

use serde::{Deserialize, Deserializer};

use crate::piece::Piece;
use crate::stats::Measure;

/// Reads a field from its text.
pub fn parsed<'de, D: Deserializer<'de>, T: FromStr<Err: Display>>(from: D) -> Result<T, D::Error> {
    String::deserialize(from)?.parse().map_err(serde::de::Error::custom)
}

pub struct Words<'a>(SplitWhitespace<'a>);

impl<'a> Words<'a> {
    /// Gives the words of `text` to `read`, which must use them all.
    pub fn read<T>(
        text: &'a str,
        read: impl FnOnce(&mut Self) -> Result<T, String>,
    ) -> Result<T, String> {
        let mut words = Self(text.split_whitespace());
        let read = read(&mut words).and_then(|read| match words.0.next() {
            Some(word) => Err(format!("`{word}` is one word too many")),
            None => Ok(read),
        });
        read.map_err(|problem| format!("in `{text}`, {problem}"))
    }

    pub fn word(&mut self) -> Result<&'a str, String> {
        self.0.next().ok_or_else(|| "a word is missing".to_owned())
    }

    pub fn parse<T: FromStr<Err: Display>>(&mut self) -> Result<T, String> {
        self.word()?.parse().map_err(|error: T::Err| error.to_string())
    }

    pub fn parse_rest<T: FromStr<Err: Display>>(&mut self) -> Result<Vec<T>, String> {
        self.0
            .by_ref()
            .map(|word| word.parse().map_err(|error: T::Err| error.to_string()))
            .collect()
    }

    pub fn pieces(&mut self) -> Result<Vec<Piece>, String> {
        let word = self.word()?;
        word.chars().map(Piece::from_letter).collect::<Option<_>>().ok_or_else(|| unknown(word))
    }

    pub fn piece(&mut self) -> Result<Piece, String> {
        self.pieces().map(|pieces| pieces[0])
    }

    /// `drought`, `flood` or `sz-run`, or one piece's, as `I-drought`.
    pub fn measure(&mut self) -> Result<Measure, String> {
        let word = self.word()?;
        let pieces = Piece::ALL.map(Some).into_iter().chain([None]);
        let mut all = pieces.flat_map(|piece| [Measure::Drought(piece), Measure::Flood(piece)]);
        let is_named = |measure: &Measure| measure.name().replace(' ', "-") == word;
        all.find(is_named)
            .or((word == "sz-run").then_some(Measure::SzRun))
            .ok_or_else(|| unknown(word))
    }
}

pub fn unknown(word: &str) -> String {
    format!("`{word}` means nothing here")
}
