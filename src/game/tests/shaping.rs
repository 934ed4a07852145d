//! The shaping tools and the ride's readings, each with a mouse and with a pointer and select.

use super::*;
use crate::math::Colour;

impl Player {
    fn report(&self) -> &crate::train::Report {
        &self.game.document.coasters()[self.game.editor.coaster()].report
    }

    /// The colours of the track that is drawn now.
    fn colours(&mut self) -> Vec<Colour> {
        self.game.scene().tints.clone()
    }
}

#[test]
fn a_newcomer_gets_a_looping_circuit_in_eight_presses() {
    for mut player in both() {
        player.select(&["New", "Elements", "Lift and drop", "Build", "Loop", "Build"]);
        let open = player.track();
        player.select(&["Auto-complete"]);
        assert_eq!(player.track(), open, "it is only previewed");
        let state = player.select(&["Build"]);
        assert!(state["completes"] == true && state["inversions"] == 1, "{state}");
        assert_eq!(state["warnings"], Value::Array(vec![]));
        player.select(&["Undo"]);
        assert_eq!(player.track(), open);
    }
}

#[test]
fn an_offer_that_cannot_be_built_says_why_and_changes_nothing() {
    let mut player = Player::at_a_desk();
    player.select(&["New", "Elements", "Loop"]);
    let state = player.key(egui::Key::Enter, false);
    assert!(
        state["pieces"] == 1 && state["notice"].as_str().unwrap().contains("too slow"),
        "{state}"
    );
}

#[test]
fn a_dragged_joint_moves_only_nearby_track_and_recolours_it_at_once() {
    for mut player in both() {
        let before = player.track();
        player.select(&["Colour by Vertical", "Joints"]);
        let (colours, from) = (player.colours(), player.place(JOINT));
        player.point(JOINT);
        player.hold(true);
        player.aim(RIGHT, from + DVec3::X * if player.headset.is_some() { 0.02 } else { 10.0 });
        assert_ne!(player.colours(), colours);
        let readout =
            player.game.editor.readout(&player.game.document, &player.game.files.settings);
        let names: Vec<_> = readout.unwrap().into_iter().map(|(name, _)| name).collect();
        assert_eq!(names, ["Height", "Slope", "Bank", "Radius", "Speed"]);
        assert_eq!(player.hold(false)["closed"], true);
        let after = player.track();
        let moved = before.joints().iter().zip(after.joints()).filter(|(a, b)| a != b).count();
        assert!((1..before.joints().len() / 4).contains(&moved), "{moved}");
    }
}

#[test]
fn a_joint_takes_an_exact_number_from_the_keys_or_the_keypad() {
    for mut player in both() {
        player.build(&["Straight", "Straight"]);
        player.select(&["Joints", "joint 3", "Height value"]);
        match player.headset {
            Some(_) => drop(player.select(&["6", ".", "2", "5"])),
            None => player.mouse.keys.push(egui::Event::Text("6,25".into())),
        }
        player.settle();
        player.select(&["OK"]);
        assert!((player.track().joints()[3].pose.position.y - 6.25).abs() < 1e-9);
    }
}

#[test]
fn a_stretch_is_mirrored_copied_and_pasted() {
    for mut player in both() {
        player.build(&["Straight", "Turn left", "Turn left"]);
        player.select(&["Stretch", "piece 2", "piece 3", "Mirror", "Copy", "Paste", "Build"]);
        let track = player.track();
        assert_eq!(track.piece_count(), 6);
        assert!(track.joints()[6].pose.forward.distance(DVec3::NEG_X) < 1e-6);
        assert!(track.joints()[6].pose.position.z > track.joints()[0].pose.position.z + 20.0);
    }
}

#[test]
fn a_piece_is_split_and_added_to_in_the_middle() {
    for mut player in both() {
        player.build(&["Straight", "Straight"]);
        assert_eq!(player.select(&["piece 1", "Split"])["pieces"], 4);
        assert!((player.select(&["Insert"])["length"].as_f64().unwrap() - 48.0).abs() < 0.3);
    }
}

#[test]
fn a_sweep_of_the_hand_with_a_twist_draws_banked_track() {
    let mut player = Player::in_a_headset(true);
    player.build(&[]);
    player.select(&["Draw"]);
    let start = player.place("end");
    player
        .with_hand(RIGHT, |hand| hand.aim = Pose::new(start, DVec3::new(1.0, -0.5, 0.0), DVec3::Y));
    player.hold(true);
    for step in 0..60 {
        let sweep = DVec3::new(0.01, 0.001, -0.0001 * f64::from(step));
        player.with_hand(RIGHT, |hand| {
            hand.aim = Pose { position: hand.aim.position + sweep, ..hand.aim.rolled(-0.01) }
        });
    }
    assert!(player.hold(false)["length"].as_f64() > Some(50.0));
    assert!((player.track().joints().last().unwrap().pose.bank() + 0.55).abs() < 0.1);
}

#[test]
fn the_graph_and_the_track_mark_each_other_and_a_ride_starts_there_at_speed() {
    for mut player in both() {
        player.point(PIECE);
        assert!(player.game.editor.attended(&player.game.document).is_some());
        player.select(&["Graph plot"]);
        let expected = player.report().passing(player.game.editor.mark().unwrap()).unwrap();
        assert!(expected.speed > 8.0);
        assert_near(&player.select(&["Ride from here"])["ride"]["speed"], expected.speed);
        assert!(player.game.eye().distance(expected.position) < 4.0);
    }
}

#[test]
fn a_second_coaster_is_added_and_named() {
    let mut player = Player::at_a_desk();
    player.select(&["New", "Add one", "Rename"]);
    player.mouse.keys.push(egui::Event::Text("Swift".into()));
    player.key(egui::Key::Enter, false);
    let names: Vec<_> = player.game.document.park().coasters.iter().map(|c| &c.name).collect();
    assert_eq!(names, ["Coaster", "Swift"]);
}
