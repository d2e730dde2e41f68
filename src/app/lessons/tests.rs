use super::activity::Activity;
use super::facts::Known;
use super::{Action, Phase, Visit};
use crate::app::App;
use crate::app::saved::Saved;
use crate::app::settings::View;
use crate::cli::WindowArgs;
use crate::lesson::figure::Facts;
use crate::lesson::passage::{Claim, Passage};
use crate::lesson::{LESSONS, Origin};
use crate::piece::Piece;
use crate::randomizer::Spec;

fn app() -> App {
    let args = WindowArgs { seed: Some("5".to_owned()), ..WindowArgs::default() };
    let mut app = App::new(args, Saved::default()).unwrap();
    app.view = View::Lessons;
    app
}

fn go_to(app: &mut App, lesson: usize, step: usize) {
    app.apply(Action::Open(lesson).into());
    app.apply(Action::GoToStep(step).into());
}

fn visit(app: &App) -> &Visit {
    app.lessons.visit.as_ref().unwrap()
}

fn work_it_all_out(app: &mut App) {
    app.update(0.0, false);
    while app.analyses.is_busy() || app.game_chances.is_busy() || app.survivals.is_busy() {
        std::thread::sleep(std::time::Duration::from_millis(2));
        app.update(0.0, false);
    }
}

#[test]
fn every_claim_holds_and_every_question_has_its_one_right_answer() {
    let (mut app, mut answers, mut faults) = (app(), Vec::new(), Vec::new());
    for (index, lesson) in LESSONS.iter().enumerate() {
        answers.push(String::new());
        for (place, step) in lesson.steps.iter().enumerate() {
            go_to(&mut app, index, place);
            while visit(&app).phase != Phase::Answered {
                app.apply(Action::Advance.into());
            }
            work_it_all_out(&mut app);
            let facts = Known { app: &app, visit: visit(&app) };
            let failed = step.claims.iter().filter(|claim| claim.holds(&facts) != Some(true));
            faults.extend(failed.map(|claim| format!("{}: {claim:?}", step.title)));
            assert!(step.figures().all(|figure| figure.value(&facts).is_some()), "{}", step.title);
            assert_eq!(step.ask.is_some(), (2..=4).contains(&step.choices.len()), "{}", step.title);
            let is_right = |&choice: &usize| step.choices[choice].claim.holds(&facts) == Some(true);
            let right: Vec<usize> = (0..step.choices.len()).filter(is_right).collect();
            if right.len() != usize::from(step.ask.is_some()) {
                faults.push(format!("{}: {right:?} are right", step.title));
            }
            answers[index].extend(right.iter().map(|choice| (choice + 1).to_string()));

            for (words, is_figure) in
                [&step.text, &step.why].map(|text| text.filled(&facts)).concat()
            {
                let is_written_down = words.contains('%') || words.contains("1 in ");
                assert!(is_figure || !is_written_down, "a chance is written down in: {words}");
            }
            if let Origin::Opening(pieces) = &step.pieces {
                assert_eq!(
                    visit(&app).conveyor.stream().tape().pieces(0..pieces.len() as u64),
                    *pieces
                );
            }
        }
    }
    assert!(faults.is_empty(), "{faults:#?}");
    assert_eq!(answers, ["2331", "2332", "223", "2122", "133", "1232", "321", ""]);
}

#[test]
fn a_claim_fails_when_it_is_false_and_a_slip_in_a_lesson_is_named() {
    let mut app = app();
    go_to(&mut app, 0, 0);
    work_it_all_out(&mut app);
    let facts = Known { app: &app, visit: visit(&app) };
    let holds = |text: &str| Claim::try_from(text.to_owned()).unwrap().holds(&facts);
    assert_eq!(holds("0.1 < uniform share I = 1/7"), Some(true));
    assert_eq!(holds("uniform share I > 1/7"), Some(false));
    assert_eq!(holds("uniform longest flood < inf"), Some(false));
    assert_eq!(holds("63-bag share I = 1/7"), None);
    assert!(facts.analysis(&Spec::named("uniform")).is_some());
    let slip = Passage::try_from("It is {uniform longest draught}.".to_owned()).unwrap_err();
    assert!(slip.contains("`draught`"), "{slip}");
}

#[test]
fn two_bags_reach_the_limit_by_swaps_within_each() {
    let mut app = app();
    go_to(&mut app, 3, 2);
    for action in [Action::Advance, Action::Pick(0), Action::Pick(7)] {
        app.apply(action.into());
    }
    let Activity::Arrange(bags) = &visit(&app).activity else { panic!("nothing to arrange") };
    assert_eq!((&bags.pieces, visit(&app).phase), (&Piece::ALL.repeat(2), Phase::Running));
    app.apply(Action::Pick(13).into());
    assert_eq!(visit(&app).phase, Phase::Answered);
}

#[test]
fn the_best_guesser_never_misses_the_last_piece_of_a_bag() {
    let mut app = app();
    go_to(&mut app, 5, 2);
    app.apply(Action::Advance.into());
    (0..30).for_each(|_| app.apply(Action::Guess(Piece::T).into()));
    let Activity::Guess(guesses) = &visit(&app).activity else { panic!("nothing to guess") };
    assert_eq!((guesses.rounds.len(), guesses.hits(|round| round.own)), (21, 3));
    assert!(guesses.rounds.chunks(7).all(|bag| bag[6].best == bag[6].dealt));
}
