//! Money, stars and time in a challenge.

use super::tester::{Tester, assert_says, both};
use crate::catalog::Catalog;
use crate::editor::ToolKind;
use crate::input::RIGHT;
use crate::park::{Money, Park};
use crate::sim::Tempo;

fn cash(tester: &Tester) -> Money {
    tester.game.view().cash().unwrap()
}

fn open_the_ruin(tester: &mut Tester) {
    tester.select(&["Load", "Challenges", "1. The Old Ruin"]);
}

fn place_snacks(tester: &mut Tester) -> serde_json::Value {
    tester.game.command(ToolKind::Place(Catalog::builtin().scenery.stock("snacks")));
    let park = tester.game.view().view.park;
    let lawn = park.ground().on_ground(park.access.home.unwrap() + 14.0);
    tester.game.command(crate::player::Destination::Point(lawn));
    tester.settle();
    tester.aim(RIGHT, tester.game.place_of(lawn));
    tester.press();
    tester.release()
}

#[test]
fn the_first_challenge_is_won_and_its_money_and_stars_are_kept() {
    for mut tester in both() {
        open_the_ruin(&mut tester);
        let funds = cash(&tester);
        tester.select(&["Auto-complete"]);
        let price = tester.game.view().price().unwrap();
        tester.select(&["Build"]);
        assert!(price > 0 && cash(&tester) == funds - price);
        assert_eq!(tester.wait(2)["stars"], 1);
        let sparks = tester.game.scene().particles.iter().filter(|particle| particle.glow == 1.0);
        assert!(sparks.count() > 100, "there are no fireworks");

        let state = place_snacks(&mut tester);
        assert_eq!(tester.game.view().view.park.access.stalls.len(), 1, "{state}");
        tester.select(&["Fast"]);
        assert!(tester.game.view().tempo == Tempo::Fast && tester.game.view().is_building());
        while tester.wait(5)["stars"] != 3 {
            assert!(tester.game.view().view.world.time < 900.0, "{:?}", tester.park().attempt);
        }
        tester.select(&["Save"]);
        let accounts = tester.park().attempt.as_ref().unwrap().accounts;
        let tester = tester.restarted();
        assert_eq!(tester.settings().stars["The Old Ruin"], 3);
        let kept = tester.park().attempt.as_ref().unwrap().accounts;
        assert_eq!(kept.stars, accounts.stars);
        assert!(kept.takings() > 50 && (kept.takings() - accounts.takings()).abs() < 50);
    }
}

#[test]
fn undo_refunds_what_was_built_and_takes_back_no_takings() {
    let mut tester = Tester::at_a_desk();
    open_the_ruin(&mut tester);
    let funds = cash(&tester);
    tester.select(&["Auto-complete", "Build", "Fast"]);
    tester.wait(60);
    tester.select(&["Pause"]);
    let accounts = tester.park().attempt.as_ref().unwrap().accounts;
    assert!(accounts.tickets > 0);
    assert_eq!(tester.select(&["Undo"])["stars"], accounts.star_count());
    assert_eq!(cash(&tester), funds + accounts.profit());
}

#[test]
fn what_is_too_dear_is_refused_with_its_price() {
    let mut tester = Tester::at_a_desk();
    open_the_ruin(&mut tester);
    let spare = cash(&tester) - 100;
    let impoverish = |park: &mut Park| {
        std::sync::Arc::make_mut(&mut park.attempt.as_mut().unwrap().challenge).funds -= spare
    };
    tester.game.systems.document.change_history(|history| history.rewrite(impoverish));
    assert_says(&place_snacks(&mut tester)["notice"], "costs $150, and you have $100");
    assert_eq!(cash(&tester), 100);
}

#[test]
fn work_that_is_declined_on_quitting_is_not_kept_for_what_guests_paid_meanwhile() {
    let mut tester = Tester::at_a_desk();
    open_the_ruin(&mut tester);
    tester.select(&["Auto-complete", "Build", "Fast", "Quit"]);
    tester.wait(60);
    tester.select(&["Don't save"]);
    assert!(tester.game.is_over());
    assert!(!tester.game.view().has_unsaved);
}
