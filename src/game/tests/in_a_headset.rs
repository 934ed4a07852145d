use super::*;

#[test]
fn a_turn_of_the_wrist_turns_inclines_and_banks_together() {
    let mut player = Player::in_a_headset(true);
    player.build(&["Straight"]);
    player.select(&["Open end", "piece 1"]);
    // Reach out and touch the bone, pointing away from it.
    let bone = player.place("bone 8");
    player.with_hand(RIGHT, |hand| hand.aim = Pose::new(bone, DVec3::Y, DVec3::Z));
    player.hold(true);
    let ticks = player.ticks;
    player.turn_wrist(DVec3::Y, -30.0);
    player.turn_wrist(DVec3::Z, 20.0);
    player.turn_wrist(DVec3::X, 40.0);
    player.with_hand(RIGHT, |hand| hand.aim.position.x += 0.06 + 4.0 / 70.0);
    let shape = player.hold(false)["shape"].take();
    for (angle, expected) in [("turn", 30.0), ("incline", 20.0), ("bank", 40.0)] {
        assert_near(&shape[angle], expected);
    }
    assert!((16.5..17.5).contains(&shape["length"].as_f64().unwrap()), "{shape}");
    assert!(player.ticks >= ticks + 4);
}

#[test]
fn everything_works_with_a_pointer_and_select_alone() {
    let mut player = Player::in_a_headset(false);
    player.build(&["Turn left"; 4]);
    let centre = player.place("park centre");
    player.drag("park centre", centre + DVec3::X * 0.2);
    assert!(player.place("park centre").distance(centre + DVec3::X * 0.2) < 1e-6);
    assert_near(&player.select(&["Spin left", "Raise", "Bigger"])["scale"], 70.0 / 1.5);
    assert_near(&player.select(&["Life size"])["scale"], 1.0);
    assert_eq!(player.select(&["Whole park", "Join ends"])["closed"], true);

    assert_eq!(player.select(&["Ride", "Go"])["ride"]["moving"], true);
    assert_eq!(player.select(&["To station"])["ride"]["moving"], false);
    assert!(player.select(&["Leave"])["ride"].is_null());
    assert_eq!(player.select(&["Save as", "H", "i", "x", "Backspace", "Save"])["park"], "Hi");
}

#[test]
fn the_grips_scale_the_table() {
    let mut player = Player::in_a_headset(true);
    let scale = player.settle()["scale"].as_f64().unwrap();
    for hand in [LEFT, RIGHT] {
        player
            .with_hand(hand, |hand| (hand.aim.forward, hand.aim.up) = (DVec3::NEG_Y, DVec3::NEG_Z));
        player.with_hand(hand, |hand| hand.grab = Some(true));
    }
    assert_near(&player.with_hand(RIGHT, |hand| hand.aim.position.x += 0.4)["scale"], scale / 2.0);
}

#[test]
fn the_radial_menu_picks_a_tool_by_tilting_the_hand_or_the_stick() {
    let mut player = Player::in_a_headset(true);
    let scale = player.with_hand(RIGHT, |hand| hand.menu = Some(true))["scale"].take();
    player.point("Erase (menu)");
    assert_eq!(player.with_hand(RIGHT, |hand| hand.menu = Some(false))["tool"], "Erase");

    player.with_hand(LEFT, |hand| {
        hand.aim = Pose::new(hand.aim.position, hand.aim.position - DVec3::Y * 1.6, DVec3::Y)
    });
    for down in [true, false] {
        player.with_hand(LEFT, |hand| hand.menu = Some(down));
    }
    player.with_hand(LEFT, |hand| hand.stick = Some(Vec2::new(-0.7, 0.7)));
    let state = player.with_hand(LEFT, |hand| hand.stick = Some(Vec2::ZERO));
    assert!(state["tool"] == "Move" && state["scale"] == scale, "{state}");
}

#[test]
fn a_panel_is_moved_with_one_hand_and_resized_with_two() {
    let mut player = Player::in_a_headset(false);
    let width = |player: &Player| player.place("New").distance(player.place("Ride"));
    let (bar, before) = (player.place("Park panel"), width(&player));
    player.point("Park panel");
    player.hold(true);
    player.with_hand(RIGHT, |hand| hand.aim.position.y += 0.2);
    assert!(player.place("Park panel").distance(bar + DVec3::Y * 0.2) < 1e-4);

    player.aim(LEFT, bar + DVec3::new(-0.2, 0.2, 0.0));
    player.with_hand(LEFT, |hand| hand.select = true);
    player.with_hand(LEFT, |hand| hand.aim.position.x -= 0.1);
    assert!((width(&player) / before - 1.5).abs() < 1e-3);
}

#[test]
fn losing_focus_or_the_controller_cancels_a_drag() {
    for lose_focus in [true, false] {
        let mut player = Player::in_a_headset(true);
        let (shape, track) = (player.select(&["piece 13"])["shape"].take(), player.track());
        player.point("bone 9");
        player.hold(true);
        assert_ne!(player.turn_wrist(DVec3::Y, 10.0)["shape"], shape);
        player.focused = !lose_focus;
        player.headset.as_mut().unwrap().hands[RIGHT].take_if(|_| !lose_focus);
        assert_eq!(player.settle()["holding"], false);
        assert_eq!(player.track(), track);
    }
}

#[test]
fn losing_focus_pauses_the_ride() {
    let mut player = Player::in_a_headset(true);
    player.select(&["Ride", "Go"]);
    player.wait(3);
    player.focused = false;
    let eye = player.game.eye();
    player.wait(3);
    assert_eq!(player.game.eye(), eye);
}

#[test]
fn the_rider_is_life_size_facing_forward_and_the_head_moves_freely() {
    let mut player = Player::in_a_headset(true);
    let head = Pose::new(DVec3::new(1.0, 1.2, 2.0), DVec3::new(1.0, -0.4, 1.0), DVec3::Y);
    player.headset.as_mut().unwrap().head = Some(head);
    player.select(&["Ride", "Go"]);
    player.wait(20);
    let (seat, stage) = (player.game.ride.as_ref().unwrap().view, player.game.stage());
    assert!(stage.to_park(head.position).distance(seat.position) < 1e-9);
    assert!((stage.rotation * head.forward.with_y(0.0).normalize()).distance(seat.forward) < 1e-9);
    assert!(
        stage.to_park(head.position + DVec3::Y * 0.3).distance(seat.position + seat.up * 0.3)
            < 1e-9
    );
}

#[test]
fn recentring_brings_the_table_and_the_panels_round_with_the_head() {
    let mut player = Player::in_a_headset(true);
    let before = ["piece 0", "Ride"].map(|name| player.place(name));
    let (turn, shift) = (DQuat::from_rotation_y(2.0), DVec3::new(1.0, -0.4, 3.0));
    let headset = player.headset.as_mut().unwrap();
    headset.head = Some(Pose { position: DVec3::Y * 1.6 + shift, ..Pose::ORIGIN.rotated(turn) });
    headset.recentred = true;
    player.settle();
    for (name, before) in ["piece 0", "Ride"].into_iter().zip(before) {
        assert!(player.place(name).distance(turn * before + shift) < 1e-6, "{name}");
    }
}

#[test]
fn the_table_waits_for_the_first_valid_head() {
    let mut player = Player::new(tempfile::tempdir().unwrap(), Some(HeadsetInput::default()));
    player.wait(1);
    player.headset.as_mut().unwrap().head =
        Some(Pose::new(DVec3::new(5.0, 1.1, 0.0), DVec3::X, DVec3::Y));
    player.settle();
    let middle = player.game.document.track_bounds().centre.with_y(0.0);
    let in_room = player.game.controls.stage(None).to_room(middle.as_dvec3());
    assert!(in_room.distance(DVec3::new(5.9, 0.5, 0.0)) < 0.2);
}

#[test]
fn labels_name_only_the_buttons_that_a_controller_has_and_follow_the_situation() {
    let labels = |player: &Player| {
        let game = &player.game;
        let situation = crate::game::controls::Situation::of(
            &game.editor,
            (&game.ride, &game.outing, &game.walk),
            &game.files,
            &game.document,
        );
        let [_, label] = game
            .controls
            .headset()
            .unwrap()
            .hand_panels(situation, game.hint().action, None)
            .labels;
        label.unwrap().into_iter().map(|(_, action)| action).collect::<Vec<_>>()
    };
    let mut simple = Player::in_a_headset(false);
    simple.point("piece 13");
    assert_eq!(labels(&simple), ["Select piece"]);
    let mut full = Player::in_a_headset(true);
    full.select(&["Ride"]);
    full.aim(RIGHT, DVec3::Y * 9.0);
    assert_eq!(labels(&full), ["Go", "Go", "Leave the ride"]);
}
