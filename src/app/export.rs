//! Saving figures and pictures where the user says.

use std::path::{Path, PathBuf};

use super::files::write_atomically;
use super::job::Job;

/// Contents waiting for a place. The path can be typed, as not every desktop has a file chooser.
pub struct Export {
    pub path: String,
    /// What stopped the last try.
    pub problem: Option<String>,
    contents: Vec<u8>,
    /// The path that the user has been warned already holds a file.
    warned_of: Option<String>,
    chooser: Option<Job<Option<PathBuf>>>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Action {
    SetPath(String),
    Browse,
    Save,
    Cancel,
}

/// A typed path, without the quotes that "copy as path" adds, and with `~` as the home folder.
pub fn typed_path(text: &str) -> PathBuf {
    let path = Path::new(text.trim().trim_matches('"'));
    match (path.strip_prefix("~"), etcetera::home_dir()) {
        (Ok(rest), Ok(home)) => home.join(rest),
        _ => path.to_owned(),
    }
}

impl Export {
    pub fn new(file_name: &str, contents: Vec<u8>) -> Self {
        let home = etcetera::home_dir().unwrap_or_default();
        let folder = Some(home.join("Downloads")).filter(|folder| folder.is_dir()).unwrap_or(home);
        let path = folder.join(file_name).display().to_string();
        Self { path, problem: None, contents, warned_of: None, chooser: None }
    }

    pub fn would_replace(&self) -> bool {
        self.warned_of.as_ref() == Some(&self.path)
    }

    pub fn is_choosing(&self) -> bool {
        self.chooser.is_some()
    }

    pub fn browse(&mut self) {
        let path = typed_path(&self.path);
        self.chooser = Some(Job::spawn(move |_| {
            let name = path.file_name().unwrap_or_default().to_string_lossy();
            let dialog = rfd::FileDialog::new().set_file_name(name);
            Ok(dialog.set_directory(path.parent().unwrap_or(&path)).save_file())
        }));
    }

    /// Takes the file chooser's answer, and says whether there is now a path to save to.
    pub fn poll(&mut self) -> bool {
        let Some(answer) = self.chooser.as_ref().and_then(Job::poll) else { return false };
        self.chooser = None;
        let Ok(Some(path)) = answer else {
            self.problem = Some("No file was chosen. You can type its path instead.".to_owned());
            return false;
        };
        // The chooser has already asked about replacing it.
        self.path = path.display().to_string();
        self.warned_of = Some(self.path.clone());
        true
    }

    /// Writes the file and gives its path, or leaves the reason in `problem`.
    pub fn save(&mut self) -> Option<PathBuf> {
        let path = typed_path(&self.path);
        self.problem = if path.is_dir() || path.file_name().is_none() {
            Some("That is a folder. Add a file name to it.".to_owned())
        } else if path.exists() && !self.would_replace() {
            self.warned_of = Some(self.path.clone());
            Some("There is already a file with that name.".to_owned())
        } else {
            let failure = write_atomically(&path, &self.contents).err();
            failure.map(|error| format!("It could not be saved there: {}.", error.kind()))
        };
        self.problem.is_none().then_some(path)
    }
}
