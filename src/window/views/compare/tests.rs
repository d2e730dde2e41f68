use egui_kittest::kittest::Queryable;

use crate::window::shell::app::Opening;
use crate::window::tests::driver::Driver;

fn comparing() -> Driver {
    let mut driver = Driver::on("history:size=3,tries=2");
    driver.click("Compare");
    driver.settle();
    driver
}

#[test]
fn it_holds_from_two_to_eight_with_tuned_ones_on_offer() {
    let mut driver = comparing();
    driver.click("History 3×2");
    driver.enter("Add a randomizer", "bag:deal=5");
    assert!(driver.shows("Pieces of History 3×2") && driver.shows("Pieces of Bag 7, deal 5"));
    for name in ["Sega", "Pairs", "TGM1"] {
        driver.click(name);
    }
    assert!(driver.app().compare.entries.len() == 8 && driver.shows("Compare takes 2 to 8"));
    for name in ["Sega", "Pairs", "Uniform", "NES", "TGM2", "7-bag", "History 3×2"] {
        driver.click(name);
    }
    assert_eq!(driver.app().compare.entries.len(), 2);
    driver.enter("Add a randomizer", "7-bga");
    assert!(driver.shows("did you mean 7-bag?"));
}

#[test]
fn the_table_sorts_and_a_worst_case_shows_its_witness() {
    let mut driver = comparing();
    let height = |driver: &Driver, text| driver.harness.get_by_label(text).rect().top();
    assert!(height(&driver, "14.29%") < height(&driver, "0.84%"));
    driver.click("Sort by Repeats");
    assert!(height(&driver, "14.29%") > height(&driver, "0.84%"));
    driver.click("Longest S/Z run of 7-bag: 4");
    assert!(driver.shows("Witness: IJLOTSZSZ"));
    driver.click("Watch it in the playground");
    assert!(driver.shows("with its longest S/Z run: 4"));
}

#[test]
fn sampled_figures_say_so_and_a_heat_map_exposes_the_sort() {
    let mut driver = comparing();
    driver.click("TGM3");
    driver.click("Coin-flip sort");
    driver.until_shown("TGM3 (sampled): spread 2.1");
    for page in ["Floods", "S/Z runs", "Is it due?", "What follows"] {
        driver.click(&format!("Chart: {page}"));
        assert!(driver.shows("TGM3 (sampled)"), "{page}");
    }
    driver.click("Chart: Bag places");
    driver.until_shown("Heat map of Coin-flip sort: furthest from fair: Place");
    assert!(driver.shows("No bags in") && driver.shows("TGM3 (sampled)"));
    assert!(driver.shows("Heat map of 7-bag: every chance is 1 in 7"));
}

#[test]
fn figures_and_curves_export_as_csv() {
    let mut driver = comparing();
    let folder = tempfile::tempdir().unwrap();
    for (button, row) in [
        ("Export figures", "\n7-bag,exact,,0.0204"),
        ("Export curves", "\n7-bag,exact,drought,12,0.0204"),
    ] {
        let path = folder.path().join(button);
        driver.click(button);
        driver.enter("File path", &path.display().to_string());
        assert!(std::fs::read_to_string(path).unwrap().contains(row) && driver.shows("Saved"));
    }
}

#[test]
fn the_bots_games_can_be_cancelled_and_capped_ones_read_at_least() {
    let mut driver = comparing();
    driver.host.delay.set(|_| u32::MAX);
    driver.click("Chart: Survival");
    driver.slide("Board height", 12.0);
    driver.click("Cancel");
    assert!(driver.shows("Cancelled") && !driver.app().shared.answers.is_busy());
    driver.slide("Games", 0.0);
    driver.slide("Piece limit", 0.0);
    driver.host.delay.set(|_| 0);
    driver.click("Play the games");
    driver.until_shown("Survival under 7-bag: mean at least 3");
}

#[test]
fn an_export_asks_before_replacing_and_names_what_went_wrong() {
    let mut driver = comparing();
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("figures.csv");
    std::fs::write(&path, "old").unwrap();
    driver.click("Export figures");
    driver.enter("File path", &folder.path().join("missing/figures.csv").display().to_string());
    assert!(driver.shows("not found"));
    driver.enter("File path", &format!("\"{}\"", path.display()));
    assert_eq!(std::fs::read(&path).unwrap(), b"old");
    driver.click("Replace");
    assert!(std::fs::read(&path).unwrap().starts_with(b"randomizer,"));
}

#[test]
fn its_choices_survive_a_restart() {
    let folder = tempfile::tempdir().unwrap();
    let open = || Driver::opening(&Opening::default(), Some(folder.path()));
    let mut driver = open();
    for name in ["Compare", "NES", "Chart: Floods", "Piece: T", "Log scale"] {
        driver.click(name);
    }
    driver.enter("Add a randomizer", "bag:deal=5");
    driver.slide("A long drought", 20.0);
    driver.app_mut().close();
    let again = open();
    assert_eq!(again.app().compare.choices(), driver.app().compare.choices());
    assert!(again.shows("Pieces of Bag 7, deal 5") && again.shows("T floods"));
}

#[test]
fn a_chart_is_saved_with_its_title_axes_and_rules_and_no_buttons() {
    let folder = tempfile::tempdir().unwrap();
    let script = folder.path().join("a&b.js");
    std::fs::write(&script, "function deal() { return PIECES[roll(7)]; }").unwrap();
    let mut driver = comparing();
    driver.enter("Add a randomizer", &script.display().to_string());
    driver.settle();
    let mut save = |format: &str| {
        let path = folder.path().join(format);
        driver.click("Save the chart: Droughts");
        driver.click(format);
        driver.enter("File path", &path.display().to_string());
        std::fs::read(path).unwrap()
    };
    let svg = String::from_utf8(save("SVG, for a slide")).unwrap();
    for words in [">Droughts<", ">Other pieces between two of a kind<", ">0.1%<", "a&amp;b"] {
        assert!(svg.contains(words), "{words}");
    }
    assert!(!svg.contains("At least") && !svg.contains("a&b"));
    assert_eq!(svg.matches("<text ").count(), svg.matches(" textLength=").count());
    let png = png::Decoder::new(std::io::Cursor::new(save("PNG, for print"))).read_info().unwrap();
    assert_eq!(png.info().size(), (2_400, 1_350));
}

#[test]
fn the_ceiling_sets_each_rule_against_the_best_possible() {
    let mut driver = Driver::on("7-bag");
    driver.click("Compare");
    driver.click("Chart: Ceiling");
    driver.until_shown("7-bag: 1.757 bits of a possible 2.395, with no drought over 12");
    driver.until_shown("Uniform: 2.807 bits, with no proven limit");
    assert_eq!(driver.illegible("ceiling"), [""; 0]);
}
