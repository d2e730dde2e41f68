//! The rules that deal pieces, their names and settings, and seeded sources of their pieces.

mod family;
mod machine;
mod model;
mod presets;
pub mod rules;
mod source;
mod spec;
#[cfg(test)]
pub mod tests;

pub use family::Family;
pub use machine::Machine;
pub(crate) use machine::with_rule;
pub use model::{Memory, Model, Relabelling, Rule, Symmetry};
pub use presets::{Group, PRESETS, Preset};
pub use source::{BLOCK, Before, Deal, Pieces, Recording, Source, deal_blocks};
pub use spec::{Spec, SpecError};

use std::fmt;

use crate::progress::Fault;

/// Anything that a SPEC can name.
#[derive(Clone, Debug, PartialEq)]
pub enum Randomizer {
    BuiltIn(Spec),
}

impl Randomizer {
    /// Reads a SPEC as the command line takes it.
    pub fn load(text: &str) -> Result<Self, String> {
        text.parse().map(Self::BuiltIn).map_err(|error: SpecError| error.to_string())
    }

    /// Its name as the window shows it.
    pub fn title(&self) -> String {
        match self {
            Self::BuiltIn(spec) => spec.title(),
        }
    }

    #[expect(clippy::unnecessary_wraps, reason = "a script has no spec")]
    pub fn spec(&self) -> Option<&Spec> {
        match self {
            Self::BuiltIn(spec) => Some(spec),
        }
    }

    /// A game's pieces from its start.
    #[expect(clippy::unnecessary_wraps, reason = "a script can fail to start")]
    pub fn source(&self, seed: u64) -> Result<Box<dyn Source>, Fault> {
        match self {
            Self::BuiltIn(spec) => Ok(Box::new(spec.pieces(seed))),
        }
    }
}

impl From<Spec> for Randomizer {
    fn from(spec: Spec) -> Self {
        Self::BuiltIn(spec)
    }
}

/// Its name as the command line takes it.
impl fmt::Display for Randomizer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::BuiltIn(spec) => spec.fmt(f),
        }
    }
}
