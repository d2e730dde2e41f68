//! Unsaved edits, written to disk as they are typed, so that even a kill loses none.
//!
//! Each window writes its drafts under names of its own, so two windows never overwrite each other's.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread::JoinHandle;
use std::{fs, io};

use serde::{Deserialize, Serialize};

use super::document::{Document, Home};
use crate::app::files::write_atomically;
use crate::chance::fresh_seed;

const FORMAT: u32 = 1;

#[derive(Serialize, Deserialize)]
pub struct Draft {
    format: u32,
    pub text: String,
    pub original: String,
    pub home: Home,
}

/// Which document, the file that it was found in, and its draft if it still needs one.
type Change = (usize, Option<PathBuf>, Option<Draft>);

pub struct Drafts {
    changes: Option<Sender<Change>>,
    failures: Receiver<String>,
    writer: Option<JoinHandle<()>>,
    /// The files that documents were found in, to be removed once this window has its own.
    inherited: BTreeMap<usize, PathBuf>,
}

/// The drafts in `folder`, newest first, and a sentence on each file that could not be read.
pub fn read(folder: &Path) -> (Vec<(PathBuf, Draft)>, Vec<String>) {
    let mut paths: Vec<PathBuf> = (fs::read_dir(folder).into_iter().flatten().flatten())
        .map(|entry| entry.path())
        .filter(|path| path.extension().is_some_and(|extension| extension == "toml"))
        .collect();
    paths.sort_by_cached_key(|path| {
        std::cmp::Reverse(path.metadata().and_then(|file| file.modified()).ok())
    });
    let (mut drafts, mut problems) = (Vec::new(), Vec::new());
    for path in paths {
        let draft = fs::read_to_string(&path)
            .ok()
            .and_then(|text| toml_edit::de::from_str::<Draft>(&text).ok());
        match draft.filter(|draft| draft.format == FORMAT) {
            Some(draft) => drafts.push((path, draft)),
            None => problems.push(format!(
                "The draft {} is damaged or from a newer version. It was left as it is.",
                path.display()
            )),
        }
    }
    (drafts, problems)
}

impl Drafts {
    pub fn new(folder: PathBuf) -> Self {
        let ((changes, inbox), (report, failures)) = (mpsc::channel::<Change>(), mpsc::channel());
        let window = format!("{}-{}", std::process::id(), fresh_seed());
        let writer = std::thread::spawn(move || {
            while let Ok(first) = inbox.recv() {
                // Typing can outrun the disk, and then only each document's latest text matters.
                let mut latest: BTreeMap<usize, (Option<PathBuf>, Option<Draft>)> = BTreeMap::new();
                for (index, inherited, draft) in [first].into_iter().chain(inbox.try_iter()) {
                    latest.insert(index, (inherited, draft));
                }
                for (index, (inherited, draft)) in latest {
                    let path = folder.join(format!("{window}-{index}.toml"));
                    if let Err(error) = keep(&path, inherited.as_deref(), draft.as_ref()) {
                        let _ = report.send(format!(
                            "Your draft could not be kept in {}: {}.",
                            folder.display(),
                            error.kind()
                        ));
                    }
                }
            }
        });
        Self { changes: Some(changes), failures, writer: Some(writer), inherited: BTreeMap::new() }
    }

    pub fn inherit(&mut self, index: usize, path: PathBuf) {
        self.inherited.insert(index, path);
    }

    /// Keeps the edits of the `index`th document, or drops its draft if it has none.
    pub fn update(&self, index: usize, document: &Document) {
        let edits = Some(&document.text).filter(|_| document.is_edited());
        let draft = edits.map(|text| Draft {
            format: FORMAT,
            text: text.clone(),
            original: document.original.clone(),
            home: document.home.clone(),
        });
        if let Some(changes) = &self.changes {
            let _ = changes.send((index, self.inherited.get(&index).cloned(), draft));
        }
    }

    pub fn failure(&self) -> Option<String> {
        self.failures.try_iter().last()
    }
}

fn keep(path: &Path, inherited: Option<&Path>, draft: Option<&Draft>) -> io::Result<()> {
    if let Some(draft) = draft {
        path.parent().map_or(Ok(()), fs::create_dir_all)?;
        write_atomically(
            path,
            toml_edit::ser::to_string_pretty(draft).map_err(io::Error::other)?.as_bytes(),
        )?;
    }
    for outdated in inherited.into_iter().chain(draft.is_none().then_some(path)) {
        match fs::remove_file(outdated) {
            Err(error) if error.kind() != io::ErrorKind::NotFound => return Err(error),
            _ => {}
        }
    }
    Ok(())
}

/// The window is closing, so the last keys typed are waited for.
impl Drop for Drafts {
    fn drop(&mut self) {
        self.changes = None;
        let _ = self.writer.take().map(JoinHandle::join);
    }
}
