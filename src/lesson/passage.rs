//! A lesson's words with figures in them, and its claims about figures.

use std::cmp::Ordering;

use serde::Deserialize;

use super::figure::{Facts, Figure, Value};

/// Text in which each `{figure}` or `{figure as odds}` stands for its value.
#[derive(Debug, Deserialize)]
#[serde(try_from = "String")]
pub struct Passage(Vec<Part>);

#[derive(Debug)]
enum Part {
    Words(String),
    Figure { figure: Figure, as_odds: bool },
}

impl TryFrom<String> for Passage {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        let (mut parts, mut rest) = (Vec::new(), text.trim());
        while let Some((words, opened)) = rest.split_once('{') {
            let (name, after) = opened.split_once('}').ok_or("a `{` is never closed")?;
            let odds_of = name.strip_suffix(" as odds");
            let figure = odds_of.unwrap_or(name).parse()?;
            parts.extend([
                Part::Words(words.to_owned()),
                Part::Figure { figure, as_odds: odds_of.is_some() },
            ]);
            rest = after;
        }
        parts.push(Part::Words(rest.to_owned()));
        Ok(Self(parts))
    }
}

impl Passage {
    /// Each stretch of text, and whether it is a figure. One that is not there yet is `…`.
    pub fn filled(&self, facts: &impl Facts) -> Vec<(String, bool)> {
        let fill = |part: &Part| match part {
            Part::Words(words) => (words.clone(), false),
            Part::Figure { figure, as_odds } => {
                (figure.value(facts).map_or("…".to_owned(), |value| value.text(*as_odds)), true)
            }
        };
        self.0.iter().map(fill).collect()
    }

    pub fn figures(&self) -> impl Iterator<Item = &Figure> {
        self.0.iter().filter_map(|part| {
            if let Part::Figure { figure, .. } = part { Some(figure) } else { None }
        })
    }
}

/// Figures and numbers with `<`, `=` or `>` between them, as `0.1 < nes share I < 1/7`.
#[derive(Debug, Deserialize)]
#[serde(try_from = "String")]
pub struct Claim {
    terms: Vec<Term>,
    relations: Vec<Ordering>,
}

#[derive(Debug)]
enum Term {
    Figure(Figure),
    Number(f64),
}

impl TryFrom<String> for Claim {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        let relation = |word: &&str| match *word {
            "<" => Some(Ordering::Less),
            "=" => Some(Ordering::Equal),
            ">" => Some(Ordering::Greater),
            _ => None,
        };
        let term = |words: &[&str]| {
            let text = words.join(" ");
            let (above, below) = text.split_once('/').unwrap_or((&text, "1"));
            match (above.parse::<f64>(), below.parse::<f64>()) {
                (Ok(above), Ok(below)) => Ok(Term::Number(above / below)),
                _ => text.parse().map(Term::Figure),
            }
        };
        let words: Vec<&str> = text.split_whitespace().collect();
        let relations: Vec<Ordering> = words.iter().filter_map(relation).collect();
        if relations.is_empty() {
            return Err(format!("`{text}` compares nothing"));
        }
        let terms = words.split(|word| relation(word).is_some()).map(term);
        Ok(Self { terms: terms.collect::<Result<_, _>>()?, relations })
    }
}

impl Claim {
    /// None until its figures are there. A sampled one is less or more only by its whole interval.
    pub fn holds(&self, facts: &impl Facts) -> Option<bool> {
        let bounds = |term: &Term| match term {
            Term::Figure(figure) => figure.value(facts).map(Value::bounds),
            Term::Number(number) => Some([*number; 2]),
        };
        let is_under = |most: f64, least: f64| most * (1.0 + 1e-9) < least;
        let order = |[a, b]: &[[f64; 2]; 2]| is_under(b[1], a[0]).cmp(&is_under(a[1], b[0]));
        let bounds: Vec<[f64; 2]> = self.terms.iter().map(bounds).collect::<Option<_>>()?;
        Some(bounds.array_windows().map(order).eq(self.relations.iter().copied()))
    }

    pub fn figures(&self) -> impl Iterator<Item = &Figure> {
        self.terms
            .iter()
            .filter_map(|term| if let Term::Figure(figure) = term { Some(figure) } else { None })
    }
}
