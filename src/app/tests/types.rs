//! Choosing a coaster's type, riding each, and arranging its machinery.

use glam::DVec3;
use serde_json::json;

use super::tester::{PIECE, Tester, both};
use crate::assets::stock;
use crate::catalog::Record;
use crate::input::{Key, RIGHT};
use crate::player::Mode;
use crate::track::testing::assert_near;

fn with_type(name: &str) -> Tester {
    let mut tester = Tester::at_a_desk();
    tester.select(&["Coaster", "Type", name]);
    tester
}

fn rails_above_heartline(tester: &Tester) -> f64 {
    let layout = tester.game.view().view.coaster().layout();
    layout.rails(1.0).position.y - layout.frame(1.0).pose.position.y
}

#[test]
fn a_change_of_type_keeps_the_riders_path_and_moves_the_rails_until_it_is_undone() {
    for mut tester in both() {
        let path = tester.track();
        tester.select(&["Coaster", "Type", "Inverted"]);
        assert_eq!(tester.park().coasters[0].kind.id(), "inverted");
        assert_eq!(tester.track(), path);
        assert_near(rails_above_heartline(&tester), 1.1, 1e-9);
        tester.select(&["Undo"]);
        assert_near(rails_above_heartline(&tester), -1.1, 1e-9);
    }
}

#[test]
fn a_change_of_type_shows_what_no_longer_fits() {
    let mut tester = Tester::at_a_desk();
    tester.build_elements(&["Lift and drop", "Loop"]);
    let state = tester.select(&["Coaster", "Type", "Swinging"]);
    assert!(state["warnings"].as_array().unwrap().contains(&json!("unsuited_inversion")));
    assert!(tester.select(&["Elements"])["places"]["Loop"].is_null());
}

#[test]
fn a_heartline_and_a_row_spacing_of_its_own_are_kept_through_a_save() {
    let mut tester = with_type("Wing");
    tester.enter("Heartline", "0.75");
    tester.enter("Row gap", "2.1");
    tester.select(&["Save"]);
    let mut tester = tester.restarted();
    assert_near(rails_above_heartline(&tester), -0.75, 1e-9);
    assert_eq!(tester.game.view().view.coaster().config().row_spacing, 2.1);
    tester.select(&["Coaster", "Type", "As the type has them"]);
    assert_near(rails_above_heartline(&tester), -0.5, 1e-9);
}

#[test]
fn the_outer_seats_of_a_wing_coaster_are_far_apart() {
    let mut tester = with_type("Wing");
    tester.select(&["Ride"]);
    let leftmost = tester.eye();
    tester.select(&["Seat 4"]);
    assert_near(tester.eye().distance(leftmost), 4.2, 0.01);
}

#[test]
fn the_player_can_lock_their_own_tub() {
    let widest_spin = |choice| {
        let mut tester = with_type("Spinning");
        tester.select(&["Ride", choice, "Go"]);
        let mut widest = 0.0_f64;
        for _ in 0..35 {
            tester.frames(4, 0.25);
            let Mode::Ride(ride) = tester.game.view().player.mode() else { panic!("not riding") };
            widest = widest.max(ride.train.angle(0, 1.0).abs());
        }
        widest
    };
    assert!(widest_spin("Free") > 1.0);
    assert!(widest_spin("Locked") < 1e-6);
}

#[test]
fn gates_shut_and_wheels_turn_as_the_train_leaves() {
    let mut tester = Tester::at_a_desk();
    let axes = |tester: &mut Tester| {
        let scene = tester.game.scene();
        [stock::AIR_GATE.id, stock::WHEEL.id].map(|mesh| {
            let part = scene.solids.iter().find(|part| part.mesh == mesh).unwrap();
            part.world_from_mesh.matrix3.z_axis.normalize()
        })
    };
    tester.select(&["Ride"]);
    let [open_gate, still_wheel] = axes(&mut tester);
    tester.select(&["Go"]);
    tester.wait(2);
    let [shut_gate, turned_wheel] = axes(&mut tester);
    assert!(open_gate.dot(shut_gate).abs() < 0.01);
    assert!(still_wheel.distance(turned_wheel) > 0.01);
}

fn supports(tester: &Tester) -> Vec<DVec3> {
    let coaster = tester.game.view().view.coaster();
    let pieces = coaster.layout().pieces().iter().zip(coaster.structure.places());
    pieces
        .flat_map(|(piece, places)| places.iter().map(|&along| piece.rails(along).position))
        .collect()
}

#[test]
fn a_support_is_removed_added_and_moved_and_the_others_stay() {
    for mut tester in both() {
        tester.select(&["Coaster", "Type", "Dive", "Look", "Edit supports"]);
        let automatic = supports(&tester);
        let count_of_new = |tester: &Tester| {
            let is_new = |place: &&DVec3| automatic.iter().all(|old| old.distance(**place) > 1e-6);
            supports(tester).iter().filter(is_new).count()
        };
        let from_piece =
            |place: &&DVec3| tester.game.place_of(**place).distance(tester.place(PIECE));
        let chosen =
            *automatic.iter().min_by(|a, b| from_piece(a).total_cmp(&from_piece(b))).unwrap();
        let handle = tester.game.place_of(chosen);
        let click = |tester: &mut Tester| {
            tester.aim(RIGHT, handle);
            tester.press();
            tester.release();
        };
        click(&mut tester);
        assert_eq!((supports(&tester).len(), count_of_new(&tester)), (automatic.len() - 1, 0));
        click(&mut tester);
        assert_eq!(supports(&tester).len(), automatic.len());
        tester.select(&["All automatic"]);
        assert_eq!(supports(&tester), automatic);

        tester.aim(RIGHT, handle);
        tester.press();
        let index = automatic.iter().position(|&place| place == chosen).unwrap();
        tester.aim(RIGHT, tester.game.place_of(chosen.lerp(automatic[index + 2], 0.75)));
        tester.release();
        assert_eq!((supports(&tester).len(), count_of_new(&tester)), (automatic.len(), 1));
        let moved = supports(&tester);
        tester.select(&["Save"]);
        assert_eq!(supports(&tester.restarted()), moved);
    }
}

#[test]
fn a_launch_is_given_an_acceleration_and_made_to_fire_both_ways() {
    let mut tester = Tester::at_a_desk();
    tester.select(&["New", "Elements", "Launch"]);
    tester.enter("Accel.", "1.5");
    tester.select(&["Fire both ways"]);
    assert_eq!(tester.key(Key::Enter)["elements"], json!(["station", "launch"]));
    let launch = tester.track().section(1).unwrap();
    assert!(launch.fires_both_ways());
    assert_eq!(launch.acceleration(), Some(1.5));
    tester.select(&["Save"]);
    assert_eq!(tester.restarted().track().section(1), Some(launch));
}
