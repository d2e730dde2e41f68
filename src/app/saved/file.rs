//! The saved file on disk, in whatever state it is found.

use std::io::{self, ErrorKind, Read};
use std::path::{Path, PathBuf};
use std::time::Duration;
use std::{fs, thread};

use encoding_rs::{UTF_8, WINDOWS_1252};
use toml_edit::DocumentMut;

use super::fields::FORMAT;
use crate::app::files::write_atomically;

pub const NAME: &str = "nextpiece.toml";
/// Far more than every setting and result comes to.
const MOST_BYTES: u64 = 1 << 20;
/// With more broken lines than this, it is some other kind of file.
const MOST_BROKEN_LINES: usize = 50;

pub struct Found {
    /// All that could be read.
    pub document: DocumentMut,
    pub state: State,
}

#[derive(PartialEq, Eq)]
pub enum State {
    /// Or not there yet.
    Sound,
    Damaged {
        line: usize,
    },
    Newer,
}

pub fn read(path: &Path) -> io::Result<Found> {
    let mut bytes = Vec::new();
    match fs::metadata(path) {
        // Opening a pipe would wait for ever.
        Ok(found) if !found.is_file() => return Err(io::Error::other("it is not a file")),
        Ok(_) => {
            fs::File::open(path)?.take(MOST_BYTES + 1).read_to_end(&mut bytes)?;
        }
        Err(error) if error.kind() == ErrorKind::NotFound => {}
        Err(error) => return Err(error),
    }
    let (document, broken_line) = if bytes.len() as u64 > MOST_BYTES {
        (DocumentMut::new(), Some(1))
    } else {
        salvage(&decode(&bytes))
    };
    let is_newer = (document.get("format"))
        .is_some_and(|format| format.as_integer().is_none_or(|format| format > FORMAT));
    let state = match broken_line {
        _ if is_newer => State::Newer,
        Some(line) => State::Damaged { line },
        None => State::Sound,
    };
    Ok(Found { document, state })
}

/// Text as editors save it: with a byte-order mark, in UTF-16 or Windows-1252, with any line ends.
fn decode(bytes: &[u8]) -> String {
    let (text, _, is_malformed) = UTF_8.decode(bytes);
    let text = if is_malformed { WINDOWS_1252.decode(bytes).0 } else { text };
    text.replace("\r\n", "\n").replace('\r', "\n")
}

/// The document without the lines that are not TOML, and the number of the first of those.
fn salvage(text: &str) -> (DocumentMut, Option<usize>) {
    let (mut lines, mut first_broken): (Vec<&str>, _) = (text.lines().collect(), None);
    for _ in 0..MOST_BROKEN_LINES {
        let text = lines.join("\n") + "\n";
        let error = match text.parse::<DocumentMut>() {
            Ok(_) if text.trim().is_empty() => break,
            Ok(document) => return (document, first_broken),
            Err(error) => error,
        };
        let before = text.bytes().take(error.span().map_or(0, |span| span.start));
        let noticed = before.filter(|&byte| byte == b'\n').count().min(lines.len() - 1);
        // A bracket that is left open is only noticed on a later line.
        let is_open =
            |line: &&str| line.matches(['[', '{']).count() > line.matches([']', '}']).count();
        let last_before = lines[..noticed].iter().rposition(|line| !line.trim().is_empty());
        let broken = last_before.filter(|&last| is_open(&lines[last])).unwrap_or(noticed);
        first_broken.get_or_insert(broken + 1);
        // Without their heading, a table's entries would join the table before.
        let is_heading = |line: &str| line.trim_start().starts_with('[');
        let entries = lines[broken + 1..].iter().take_while(|line| !is_heading(line)).count();
        let last = if is_heading(lines[broken]) { broken + entries } else { broken };
        lines[broken..=last].fill("");
    }
    (DocumentMut::new(), first_broken)
}

/// Copies a damaged file to a name that no other has.
pub fn set_aside(path: &Path) -> io::Result<PathBuf> {
    let mut names = (1..1_000).map(|number| path.with_extension(format!("damaged-{number}.toml")));
    let aside =
        names.find(|name| name.symlink_metadata().is_err()).ok_or(ErrorKind::AlreadyExists)?;
    fs::copy(path, &aside)?;
    fs::OpenOptions::new().append(true).open(&aside).and_then(|copy| copy.sync_all())?;
    Ok(aside)
}

pub fn write(path: &Path, document: &DocumentMut) -> io::Result<()> {
    write_atomically(path, document.to_string().as_bytes())
}

/// Keeps other windows from saving until it is dropped. The system lets go of it on a kill.
pub fn lock(folder: &Path) -> io::Result<fs::File> {
    fs::create_dir_all(folder)?;
    let file = fs::OpenOptions::new().create(true).append(true).open(folder.join(".lock"))?;
    for _ in 0..300 {
        match file.try_lock() {
            Err(fs::TryLockError::WouldBlock) => thread::sleep(Duration::from_millis(10)),
            // On a file system without locks, saving unlocked is better than not saving.
            Ok(()) | Err(fs::TryLockError::Error(_)) => return Ok(file),
        }
    }
    Err(io::Error::other("another window is holding the file"))
}
