//! A script as plain data: its name and its text.

use std::ffi::OsStr;
use std::fmt;
use std::path::Path;

use serde::{Deserialize, Serialize};

/// The endings of files whose `<script>` elements are the script.
const MARKUP: [&str; 4] = ["html", "htm", "vue", "svelte"];

/// A script's name and text. Making one runs and parses nothing.
///
/// The name may end in `#ENTRY` or `#ENTRY:2`, which choose the entry and reading of pasted code.
#[derive(Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Script {
    name: String,
    text: String,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Choice<'a> {
    pub entry: Option<&'a str>,
    /// Counted from 0.
    pub reading: usize,
}

impl Script {
    /// The longest script. A caller need read only one byte more of a file.
    pub const MOST_BYTES: usize = 1 << 20;
    /// The endings of the files that are taken for scripts.
    pub const EXTENSIONS: [&str; 6] = ["js", "mjs", "cjs", "jsx", "ts", "tsx"];

    pub fn new(name: impl Into<String>, text: impl Into<String>) -> Self {
        Self { name: name.into(), text: text.into() }
    }

    /// A file's script, with plain line feeds.
    #[cfg(feature = "cli")]
    pub fn from_bytes(name: &str, bytes: &[u8]) -> Result<Self, String> {
        if bytes.len() > Self::MOST_BYTES {
            return Err(format!("`{name}` is over 1 MB; copy just the randomizer to its own file"));
        }
        // Bytes of an older encoding are nearly always in comments, so they are not refused.
        let text = crate::text::decode(bytes).text;
        if text.contains('\0') {
            return Err(format!("`{name}` is not text; save the script as UTF-8"));
        }
        Ok(Self::new(name, text.replace("\r\n", "\n").replace('\r', "\n")))
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    /// Its name without any folders.
    pub fn title(&self) -> &str {
        self.name.rsplit(std::path::is_separator).next().unwrap_or_default()
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    /// Parts a name into the file's and the choice after it.
    pub fn split_name(name: &str) -> (&str, Choice<'_>) {
        let chosen = || {
            let (file, choice) = name.rsplit_once('#').filter(|_| !is_script_path(name))?;
            let (entry, number) = choice.split_once(':').unwrap_or((choice, "1"));
            let reading = number.parse::<usize>().ok()?.checked_sub(1)?;
            let is_name = entry.chars().all(|c| c.is_alphanumeric() || "_$.".contains(c));
            let is_name = is_name && entry.starts_with(|c: char| !c.is_numeric());
            is_name.then_some((file, Choice { entry: Some(entry), reading }))
        };
        chosen().unwrap_or((name, Choice::default()))
    }

    /// Whether a SPEC or an argument means a script.
    #[cfg(feature = "cli")]
    pub fn is_named_by(name: &str) -> bool {
        is_script_path(Self::split_name(name).0)
    }

    /// The same script with another entry, or another reading, counted from 0.
    #[cfg(feature = "window")]
    pub fn choosing(&self, entry: &str, reading: usize) -> Self {
        let file = Self::split_name(&self.name).0;
        let number = if reading > 0 { format!(":{}", reading + 1) } else { String::new() };
        Self::new(format!("{file}#{entry}{number}"), &self.text)
    }

    pub(super) fn choice(&self) -> Choice<'_> {
        Self::split_name(&self.name).1
    }

    pub(super) fn is_typescript(&self) -> bool {
        let extension = Path::new(Self::split_name(&self.name).0).extension();
        extension.is_some_and(|it| ["ts", "tsx"].iter().any(|ts| it.eq_ignore_ascii_case(ts)))
    }
}

/// Whether a file with this extension is taken for a script.
pub fn is_extension(extension: &OsStr) -> bool {
    Script::EXTENSIONS.iter().chain(&MARKUP).any(|known| extension.eq_ignore_ascii_case(known))
}

fn is_script_path(name: &str) -> bool {
    Path::new(name).extension().is_some_and(is_extension)
}

impl fmt::Debug for Script {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Script").field(&self.name).finish()
    }
}
