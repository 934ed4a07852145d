use super::*;

impl Player {
    /// However long the player does nothing, the step stays.
    #[track_caller]
    fn waits_at(&mut self, step: &str) {
        assert_eq!(self.wait(3)["tutorial"], step);
    }
}

#[test]
fn each_step_waits_for_the_player_and_the_last_leaves_a_saved_coaster() {
    for mut player in both() {
        player.select(&["Settings", "Tutorial"]);
        player.waits_at("MoveThePark");
        let (ground, way) =
            (player.place("park centre"), if player.headset.is_some() { 0.1 } else { 120.0 });
        player.drag("park centre", ground - DVec3::X * way);
        player.waits_at("LayTrack");
        player.select(&["Straight", "end"]);
        player.waits_at("LayTrack");
        player.select(&["end", "piece 2"]);
        player.waits_at("Bend");
        player.select(&["Turn more", "Turn more"]);
        player.waits_at("AddALift");
        player.select(&["Elements", "Lift and drop", "Build", "Auto-complete"]);
        player.waits_at("Complete");
        player.select(&["Build", "Ride"]);
        player.waits_at("Ride");
        player.select(&["Go"]);
        assert_eq!(player.wait(120)["tutorial"], "Save");
        assert_eq!(player.select(&["Leave", "Save"])["tutorial"], "Finished");
        assert!(player.select(&["Done"])["tutorial"].is_null());
        assert_eq!(player.restarted().settle()["completes"], true);
    }
}

#[test]
fn it_is_offered_until_it_is_skipped_and_never_drops_work() {
    let mut player = Player::at_a_desk();
    let start = |player: &Player| {
        Game::start(Library::open(Some(player.folder.path().into())).unwrap(), None).unwrap()
    };
    player.game = start(&player);
    player.waits_at("Invitation");
    let state = player.select(&["Add one", "Show me", "Cancel"]);
    assert!(state["tutorial"].is_null() && state["coasters"] == 4);
    player.game.keep_work().unwrap();
    assert!(start(&player).probe()["tutorial"].is_null());
}
