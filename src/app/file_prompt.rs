//! Asking which file to open or to save.

use std::path::{Path, PathBuf};

use super::files::write_atomically;
use super::job::Job;

/// The path can be typed, as not every desktop has a file chooser.
pub struct FilePrompt {
    pub purpose: Purpose,
    pub path: String,
    /// What stopped the last try.
    pub problem: Option<String>,
    /// The path that the user has been warned already holds a file.
    warned_of: Option<String>,
    chooser: Option<Job<Option<PathBuf>>>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Purpose {
    OpenSequence,
    OpenScript,
    /// Saves the contents under a name like this one.
    Export {
        name: String,
        contents: Vec<u8>,
    },
    SaveScript {
        name: String,
        text: String,
    },
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Action {
    SetPath(String),
    Browse,
    Confirm,
    Cancel,
}

impl Purpose {
    /// The suggested name and the contents, if a file is to be saved.
    pub fn to_save(&self) -> Option<(&str, &[u8])> {
        match self {
            Self::OpenSequence | Self::OpenScript => None,
            Self::Export { name, contents } => Some((name, contents)),
            Self::SaveScript { name, text } => Some((name, text.as_bytes())),
        }
    }
}

/// A typed path, without the quotes that "copy as path" adds, and with `~` as the home folder.
fn typed_path(text: &str) -> PathBuf {
    let path = Path::new(text.trim().trim_matches('"'));
    match (path.strip_prefix("~"), etcetera::home_dir()) {
        (Ok(rest), Ok(home)) => home.join(rest),
        _ => path.to_owned(),
    }
}

impl FilePrompt {
    pub fn new(purpose: Purpose) -> Self {
        let path = purpose.to_save().map_or_else(String::new, |(name, _)| {
            let home = etcetera::home_dir().unwrap_or_default();
            let downloads = Some(home.join("Downloads")).filter(|folder| folder.is_dir());
            downloads.unwrap_or(home).join(name).display().to_string()
        });
        Self { purpose, path, problem: None, warned_of: None, chooser: None }
    }

    pub fn would_replace(&self) -> bool {
        self.warned_of.as_ref() == Some(&self.path)
    }

    pub fn is_choosing(&self) -> bool {
        self.chooser.is_some()
    }

    pub fn browse(&mut self) {
        let (path, is_saving) = (typed_path(&self.path), self.purpose.to_save().is_some());
        self.chooser = Some(Job::spawn(move |_| {
            let name = path.file_name().unwrap_or_default().to_string_lossy();
            let dialog = rfd::FileDialog::new().set_file_name(name);
            let dialog = dialog.set_directory(path.parent().unwrap_or(&path));
            Ok(if is_saving { dialog.save_file() } else { dialog.pick_file() })
        }));
    }

    /// Takes the file chooser's answer, and says whether there is now a path to confirm.
    pub fn poll(&mut self) -> bool {
        let Some(answer) = self.chooser.as_ref().and_then(Job::poll) else { return false };
        self.chooser = None;
        let Ok(Some(path)) = answer else {
            self.problem = Some("No file was chosen. You can type its path instead.".to_owned());
            return false;
        };
        self.path = path.display().to_string();
        // The chooser has already asked about replacing it.
        self.warned_of = self.purpose.to_save().map(|_| self.path.clone());
        true
    }

    /// Gives the path once the file is saved or found, or else leaves the reason in `problem`.
    pub fn confirm(&mut self) -> Option<PathBuf> {
        let path = typed_path(&self.path);
        self.problem = match self.purpose.to_save() {
            _ if path.as_os_str().is_empty() => Some("Type a path, or browse for one.".to_owned()),
            _ if path.is_dir() => Some("That is a folder. Add a file name to it.".to_owned()),
            None => (!path.is_file()).then(|| "There is no file at that path.".to_owned()),
            Some(_) if path.exists() && !self.would_replace() => {
                self.warned_of = Some(self.path.clone());
                Some("There is already a file with that name.".to_owned())
            }
            Some((_, contents)) => write_atomically(&path, contents)
                .err()
                .map(|error| format!("It could not be saved there: {}.", error.kind())),
        };
        self.problem.is_none().then_some(path)
    }
}
