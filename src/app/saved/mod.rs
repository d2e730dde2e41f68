//! What lasts from one run to the next, in one file that people may edit.

mod fields;
mod file;
mod store;
#[cfg(test)]
mod tests;

pub use store::Store;

use std::path::PathBuf;

use etcetera::BaseStrategy;

use super::lessons::Progress;
use super::play::Options;
use super::play::best::BestResults;
use super::play::keys::Keys;
use super::playground::DEFAULT_PREVIEWS;
use super::settings::{Appearance, View};
use crate::randomizer::Spec;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Saved {
    pub view: View,
    pub randomizer: Spec,
    pub previews: u8,
    pub appearance: Appearance,
    pub options: Options,
    pub keys: Keys,
    pub best: BestResults,
    pub progress: Progress,
}

impl Default for Saved {
    fn default() -> Self {
        Self {
            view: View::default(),
            randomizer: Spec::named("7-bag"),
            previews: DEFAULT_PREVIEWS,
            appearance: Appearance::default(),
            options: Options::default(),
            keys: Keys::default(),
            best: BestResults::default(),
            progress: Progress::default(),
        }
    }
}

/// Gives a key's usual name, if the text names one. Only the window knows the keys.
pub type KeyName = fn(&str) -> Option<&'static str>;

/// The platform's usual folder for this program's settings.
pub fn usual_folder() -> Option<PathBuf> {
    let places = etcetera::base_strategy::choose_native_strategy().ok()?;
    // On macOS the folder for configuration is meant for property lists alone.
    let base = if cfg!(target_os = "macos") { places.data_dir() } else { places.config_dir() };
    Some(base.join("nextpiece"))
}
