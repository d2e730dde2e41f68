use egui::{Event, Key, Modifiers, Role};
use egui_kittest::kittest::Queryable;

use crate::lesson::exercises::EXERCISES;
use crate::window::tests::driver::Driver;

const ONLY_T: &str = "function deal() { return 'T'; }";

fn in_the_workshop() -> Driver {
    let mut driver = Driver::on("7-bag");
    driver.click("Workshop");
    driver
}

fn write(driver: &mut Driver, code: &str) {
    driver.harness.get_by_role_and_label(Role::MultilineTextInput, "Script").focus();
    driver.frames(2);
    driver.harness.key_press_modifiers(Modifiers::COMMAND, Key::A);
    driver.harness.event(Event::Paste(code.to_owned()));
    driver.settle();
}

#[test]
fn an_error_points_at_its_line_while_the_last_result_stays_marked_as_old() {
    let mut driver = in_the_workshop();
    write(&mut driver, ONLY_T);
    assert!(driver.shows("Repeats: 100%") && driver.shows("Its figures are exact."));
    for (broken, message) in [
        ("function deal() {\n  return 7 +;\n}", "Go to Line 2"),
        ("function deal() {\n\n  for (;;) {}\n}", "Go to Line"),
    ] {
        write(&mut driver, broken);
        assert!(
            driver.shows(message) && driver.shows("Old result") && driver.shows("Repeats: 100%")
        );
    }
    write(&mut driver, "let n = 0;\nfunction deal() { return PIECES[n++ % 7]; }");
    assert!(!driver.shows("Old result") && driver.shows("Its figures are sampled from"));
}

#[test]
fn an_exercise_shows_its_evidence_and_then_passes() {
    let mut driver = in_the_workshop();
    let exercise = &EXERCISES[2];
    driver.click(exercise.title);
    driver.until_shown("Not yet.");
    assert!(driver.shows("Evidence: ") && !driver.app().shared.progress.has_passed(exercise.id));
    write(&mut driver, exercise.solution);
    assert!(driver.shows("Passed.") && driver.app().shared.progress.has_passed(exercise.id));
}

#[test]
fn a_script_goes_to_the_playground_with_its_odds_and_to_compare() {
    let mut driver = in_the_workshop();
    write(&mut driver, ONLY_T);
    driver.click("Watch or play");
    driver.until_shown("T 100%");
    driver.click("Workshop");
    driver.click("Compare it");
    driver.until_shown("Pieces of overdue.js: TTT");
}

#[test]
fn a_script_is_saved_as_a_file_and_then_to_it() {
    let mut driver = in_the_workshop();
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("mine.js");
    driver.click("Save as…");
    driver.enter("File path", &path.display().to_string());
    assert!(std::fs::read_to_string(&path).unwrap().contains("function deal"));
    write(&mut driver, ONLY_T);
    driver.harness.key_press_modifiers(Modifiers::COMMAND, Key::S);
    driver.frames(2);
    assert_eq!(std::fs::read_to_string(&path).unwrap(), ONLY_T);
}

#[test]
fn pasted_code_gets_a_verdict_with_its_picture_and_its_mend() {
    let mut driver = in_the_workshop();
    driver.click("Paste your own code");
    write(&mut driver, include_str!("../../../../../tests/data/scripts/whole-bag.ts"));
    driver.until_shown("exactly a 7-bag");
    assert!(driver.shows("lists of letters") && !driver.shows("Heat map"));
    assert_eq!(driver.illegible("workshop-proven"), [""; 0]);
    write(&mut driver, include_str!("../../../../../tests/data/scripts/coin-flip-sort.js"));
    driver.until_shown("Line 1 sorts by coin flips");
    assert!(driver.shows("Heat map of the script"));
    assert_eq!(driver.illegible("workshop-biased"), [""; 0]);
}

#[test]
fn a_new_script_takes_a_paste_at_once_and_is_no_error_before() {
    let mut driver = in_the_workshop();
    for label in ["Paste your own code", "The 7-bag", "Paste your own code"] {
        driver.click(label);
        driver.settle();
    }
    assert!(driver.shows("Waiting for your code") && !driver.shows("nothing to deal with"));
    driver.harness.event(Event::Paste("const bag = () => shuffle([...PIECES]);".to_owned()));
    driver.until_shown("exactly a 7-bag");
}

#[test]
fn a_click_chooses_the_entry_or_the_reading() {
    let mut driver = in_the_workshop();
    let text = "const NAMES = 'ZTSOLJI', any = () => PIECES[roll(7)], few = () => roll(6);";
    write(&mut driver, text);
    assert!(driver.shows("any and few could each deal"));
    driver.click("Entry: few");
    driver.until_shown("Repeats: 16.67%");
    driver.click("Read as");
    driver.click("numbers, 0 to 6 for I J L O S T Z");
    driver.settle();
    assert!(driver.app().workshop.runner.shown.as_ref().unwrap().script.name().ends_with("#few:2"));
    write(&mut driver, ONLY_T);
    assert!(driver.shows("Repeats: 100%"));
}

#[test]
fn a_huge_paste_is_refused_and_loses_nothing() {
    let mut driver = in_the_workshop();
    write(&mut driver, ONLY_T);
    write(&mut driver, &"[0],\n".repeat(1_000_000));
    assert!(driver.shows("over the editor's 200 kB"));
    assert_eq!(driver.app().workshop.document().text, ONLY_T);

    // As a draft from the last release may be.
    let workshop = &mut driver.app_mut().workshop;
    workshop.documents[workshop.current].text = "[0],\n".repeat(1_000_000);
    driver.frames(2);
    assert!(driver.shows("too long to show here") && driver.shows("Save as…"));
}

#[test]
fn the_status_says_what_is_left_to_do_and_no_old_verdict_stays() {
    let mut driver = in_the_workshop();
    let any = "PIECES[roll(7)]";
    write(
        &mut driver,
        &format!("const next = (skip) => {{ const p = {any}; return p === skip ? {any} : p; }};"),
    );
    driver.until_shown("Only a part of the rule runs.");
    assert!(driver.shows("for that part only; proven"));
    write(&mut driver, "const next = () => PIECES[Math.round(Math.random() * 6)];");
    driver.until_shown("It deals, but see the verdict.");
    write(&mut driver, &format!("const one = () => {any}, other = () => {any};"));
    assert!(driver.shows("could each deal the pieces; click one above."));
    assert!(driver.shows("Old result") && !driver.shows("Verdict"));
}
