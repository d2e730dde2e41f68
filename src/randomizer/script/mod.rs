//! Randomizers written in JavaScript. `docs/scripts.md` describes their interface.

mod codec;
mod data;
mod dealer;
mod dice;
mod examples;
mod failure;
mod file;
mod realm;
mod worker;

pub use dealer::ScriptState;
pub use examples::{EXAMPLES, Example};

use std::ffi::OsStr;
use std::fmt;
use std::path::Path;
use std::sync::Arc;

use super::Source;
use crate::progress::Fault;

/// A script's name and text. Making one runs no JavaScript, and cloning one is cheap.
#[derive(Clone)]
pub struct Script(Arc<Shared>);

struct Shared {
    name: String,
    text: String,
}

impl Script {
    pub fn new(name: impl Into<String>, text: impl Into<String>) -> Self {
        Self(Arc::new(Shared { name: name.into(), text: text.into() }))
    }

    /// Reads a file, whose path becomes the script's name.
    pub fn open(path: &Path) -> Result<Self, String> {
        Ok(Self::new(path.display().to_string(), file::read(path)?))
    }

    pub fn name(&self) -> &str {
        &self.0.name
    }

    /// Its name without any folders.
    pub fn title(&self) -> &str {
        self.name().rsplit(std::path::is_separator).next().unwrap_or_default()
    }

    pub fn text(&self) -> &str {
        &self.0.text
    }

    /// Runs the top level and `start`, which may take a second to fail.
    pub fn source(&self, seed: u64) -> Result<Box<dyn Source>, Fault> {
        Ok(Box::new(dealer::Dealer::start(self, seed)?))
    }
}

/// Whether a file with this extension is taken for a script.
pub fn is_extension(extension: &OsStr) -> bool {
    ["js", "mjs", "cjs"].iter().any(|known| extension.eq_ignore_ascii_case(known))
}

impl PartialEq for Script {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0) || (self.name(), self.text()) == (other.name(), other.text())
    }
}

impl fmt::Debug for Script {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Script").field(&self.name()).finish()
    }
}
