use std::fs;

use super::*;

fn opened_in(folder: &Path) -> (Workshop, Notices) {
    let (mut workshop, mut notices) = (Workshop::default(), Notices::default());
    workshop.keep_drafts_in(folder.join("drafts"), &mut notices);
    (workshop, notices)
}

fn edit(workshop: &mut Workshop, text: &str) {
    workshop.apply(Action::Edit(text.to_owned()), &mut Notices::default());
}

fn edited_texts(folder: &Path) -> Vec<String> {
    let documents = opened_in(folder).0.documents;
    let mut texts: Vec<_> =
        documents.into_iter().filter(Document::is_edited).map(|it| it.text).collect();
    texts.sort();
    texts
}

#[test]
fn a_draft_is_on_disk_while_its_window_is_still_open() {
    let folder = tempfile::tempdir().unwrap();
    let (mut workshop, _) = opened_in(folder.path());
    let text = "// '''quotes''' \"\"\" \\ é\r\n\tnot even valid (";
    edit(&mut workshop, text);
    while drafts::read(&folder.path().join("drafts")).0.is_empty() {
        std::thread::yield_now();
    }
    assert_eq!(opened_in(folder.path()).0.document().text, text);
}

#[test]
fn every_script_keeps_its_own_draft_until_it_is_reverted() {
    let folder = tempfile::tempdir().unwrap();
    let (mut workshop, mut notices) = opened_in(folder.path());
    edit(&mut workshop, "first");
    workshop.apply(Action::BeginExercise(0), &mut notices);
    edit(&mut workshop, "second");
    workshop.apply(Action::Revert, &mut notices);
    workshop.apply(Action::UndoRevert, &mut notices);
    drop(workshop);
    assert_eq!(edited_texts(folder.path()), ["first", "second"]);

    let (mut workshop, _) = opened_in(folder.path());
    workshop.apply(Action::BeginExercise(0), &mut notices);
    workshop.apply(Action::Revert, &mut notices);
    drop(workshop);
    assert_eq!(edited_texts(folder.path()), ["first"]);
}

#[test]
fn two_windows_on_one_script_both_keep_their_drafts() {
    let folder = tempfile::tempdir().unwrap();
    edit(&mut opened_in(folder.path()).0, "shared");
    let (mut one, mut other) = (opened_in(folder.path()).0, opened_in(folder.path()).0);
    edit(&mut one, "one");
    edit(&mut other, "other");
    drop((one, other));
    assert_eq!(edited_texts(folder.path()), ["one", "other"]);
}

#[test]
fn a_draft_of_format_1_opens_and_a_newer_one_is_left_alone() {
    let folder = tempfile::tempdir().unwrap();
    let drafts = folder.path().join("drafts");
    fs::create_dir(&drafts).unwrap();
    let draft = "format = 1\ntext = 'mine'\noriginal = ''\n\n[home]\nexercise = '7-bag'\n";
    fs::write(drafts.join("old.toml"), draft).unwrap();
    fs::write(drafts.join("new.toml"), draft.replace("= 1", "= 2")).unwrap();
    let (mut workshop, notices) = opened_in(folder.path());
    assert_eq!(
        (workshop.document().exercise().unwrap().id, &workshop.document().text[..]),
        ("7-bag", "mine")
    );
    assert!(notices.iter().any(|notice| notice.text.contains("new.toml")));
    edit(&mut workshop, "more");
    drop(workshop);
    assert!(drafts.join("new.toml").exists() && !drafts.join("old.toml").exists());
}

#[test]
fn a_file_edited_elsewhere_is_reloaded_unless_that_would_lose_edits() {
    let folder = tempfile::tempdir().unwrap();
    let (path, (mut workshop, mut notices)) =
        (folder.path().join("mine.js"), opened_in(folder.path()));
    fs::write(&path, "\u{feff}one\r\n").unwrap();
    workshop.open(&path, &mut notices);
    let mut edit_elsewhere = |workshop: &mut Workshop, text| {
        fs::write(&path, text).unwrap();
        workshop.update(WATCH_EVERY, 0.0, 1, &mut notices);
        (workshop.document().text.clone(), workshop.document().conflict.clone())
    };
    assert_eq!(edit_elsewhere(&mut workshop, "two"), ("two".to_owned(), None));
    edit(&mut workshop, "mine");
    assert_eq!(
        edit_elsewhere(&mut workshop, "three"),
        ("mine".to_owned(), Some("three".to_owned()))
    );
    workshop.apply(Action::Save, &mut notices);
    assert_eq!(fs::read_to_string(&path).unwrap(), "mine");
}
