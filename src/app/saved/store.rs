//! Loading at the start, and saving each change off the window's thread.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread::JoinHandle;

use super::file::{self, State};
use super::{KeyName, Saved, fields};
use crate::app::notices::Notices;
use crate::app::play::best::BestResults;
use crate::text::listed;

pub struct Store {
    pub path: PathBuf,
    /// What was last handed to the writer.
    latest: Saved,
    unanswered: usize,
    changes: Option<Sender<Saved>>,
    reports: Receiver<Report>,
    writer: Option<JoinHandle<()>>,
}

/// What came of saving the last `changes`.
struct Report {
    changes: usize,
    warnings: Vec<String>,
    /// With those that other windows have set.
    best: BestResults,
}

struct Writer {
    path: PathBuf,
    key_name: KeyName,
    /// What this window last read or wrote. A failed save leaves it, so the next one makes up for it.
    known: Saved,
    /// A warning is given once, not again for every change that meets the same trouble.
    last_warning: Option<String>,
}

impl Store {
    pub fn open(folder: &Path, key_name: KeyName, notices: &mut Notices) -> Self {
        let path = folder.join(file::NAME);
        let mut writer =
            Writer { path: path.clone(), key_name, known: Saved::default(), last_warning: None };
        for warning in writer.load() {
            notices.warn(warning);
        }
        let latest = writer.known.clone();
        let ((changes, inbox), (outbox, reports)) = (mpsc::channel(), mpsc::channel());
        let writer = std::thread::spawn(move || {
            let mut unsaved = None;
            while let Ok(first) = inbox.recv() {
                // A slider can outrun the disk, and then only its latest place matters.
                let (changes, now) =
                    inbox.try_iter().fold((1, first), |(n, _), next| (n + 1, next));
                let warnings = writer.save(&now);
                let _ = outbox.send(Report { changes, warnings, best: writer.known.best.clone() });
                unsaved = writer.last_warning.is_some().then_some(now);
            }
            // The window is closing: one more try.
            if let Some(unsaved) = unsaved {
                writer.save(&unsaved);
            }
        });
        Self { path, latest, unanswered: 0, changes: Some(changes), reports, writer: Some(writer) }
    }

    pub fn latest(&self) -> &Saved {
        &self.latest
    }

    /// Saves `now`, if anything in it has changed.
    pub fn keep(&mut self, now: Saved) {
        if now != self.latest {
            self.latest = now.clone();
            let is_sent = self.changes.as_ref().is_some_and(|changes| changes.send(now).is_ok());
            self.unanswered += usize::from(is_sent);
        }
    }

    /// Passes on what went wrong, and the best results that other windows have saved.
    pub fn poll(&mut self, best: &mut BestResults, notices: &mut Notices) {
        for report in self.reports.try_iter() {
            self.unanswered -= report.changes;
            best.merge(&report.best);
            for warning in report.warnings {
                notices.warn(warning);
            }
        }
    }

    pub fn is_busy(&self) -> bool {
        self.unanswered > 0
    }
}

/// The window is closing, so the last change is waited for.
impl Drop for Store {
    fn drop(&mut self) {
        self.changes = None;
        let _ = self.writer.take().map(JoinHandle::join);
    }
}

impl Writer {
    fn load(&mut self) -> Vec<String> {
        let place = self.path.display().to_string();
        let found = match file::read(&self.path) {
            Ok(found) => found,
            Err(error) => return vec![format!("{place} could not be read: {error}.")],
        };
        let refused;
        (self.known, refused) = fields::read(&found.document, self.key_name);
        // Saving is what sets a damaged file aside, or finds that a newer one must be left alone.
        let mut warnings =
            if found.state == State::Sound { Vec::new() } else { self.save(&self.known.clone()) };
        if !refused.is_empty() && found.state != State::Newer {
            let names = listed(refused.iter().take(6), "and");
            warnings.push(format!(
                "In {place}, what is given for {names} is not valid, and was passed over."
            ));
        }
        warnings
    }

    fn save(&mut self, now: &Saved) -> Vec<String> {
        let mut warnings = Vec::new();
        let failure = self.try_to_save(now, &mut warnings).err().map(|error| {
            format!("Settings and results are not being saved to {}: {error}.", self.path.display())
        });
        if failure != self.last_warning {
            warnings.extend(failure.clone());
        }
        self.last_warning = failure;
        warnings
    }

    fn try_to_save(&mut self, now: &Saved, warnings: &mut Vec<String>) -> io::Result<()> {
        let _lock = file::lock(self.path.parent().unwrap_or(Path::new(".")))?;
        let mut found = file::read(&self.path)?;
        match found.state {
            State::Sound => {}
            State::Newer => {
                return Err(io::Error::other("it is from a newer version, so it is left as it is"));
            }
            State::Damaged { line } => warnings.push(format!(
                "The saved settings were damaged at line {line}. All that could be read was kept, and the file was set aside as {}.",
                file::set_aside(&self.path)?.display()
            )),
        }
        // Best results are set against the file's, which another window may have bettered.
        let best = fields::read(&found.document, self.key_name).0.best;
        let before = Saved { best, ..self.known.clone() };
        let mut now = now.clone();
        now.best.merge(&before.best);
        fields::write(&mut found.document, &before, &now);
        file::write(&self.path, &found.document)?;
        self.known = now;
        Ok(())
    }
}
