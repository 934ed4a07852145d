//! Terrain, scenery and paths, each with a mouse and with a pointer and select.

use glam::DVec2;

use super::*;
use crate::park::Land;

impl Player {
    fn land(&self) -> Land {
        self.game.document.land().clone()
    }

    /// Holds select on a place for some seconds.
    fn press_on(&mut self, name: &str, seconds: u32) -> Value {
        self.point(name);
        self.hold(true);
        self.wait(seconds);
        self.hold(false)
    }
}

#[test]
fn each_stroke_is_one_step_that_undo_takes_back_and_saving_keeps() {
    for mut player in both() {
        player.select(&["New", "Land"]);
        let mut states = vec![player.land()];
        for tool in ["Trees", "Raise land", "Smooth land", "Lower land", "Clear"] {
            player.select(&[tool]);
            player.press_on("park centre", 1);
            assert!(states.last() != Some(&player.land()), "{tool}");
            states.push(player.land());
        }
        assert!(
            states[2].terrain.height(DVec2::ZERO) > 2.5
                && states[1].props.len() > states[0].props.len() + 5
        );
        player.select(&["Path"]);
        player.drag("park centre", player.place("start"));
        assert_eq!(player.land().paths.len(), 1);
        let last = player.land();
        for state in states.iter().rev() {
            player.select(&["Undo"]);
            assert!(player.land() == *state);
        }
        player.select(&["Redo"; 6]);
        player.select(&["Save"]);
        assert!(player.restarted().land() == last);
    }
}

#[test]
fn a_prop_is_placed_moved_turned_scaled_and_deleted() {
    for mut player in both() {
        player.select(&[
            "New",
            "Scenery",
            "Fountain",
            "park centre",
            "Turn more",
            "Size more",
            "Select and move",
        ]);
        let (count, placed) =
            (player.land().props.len(), player.land().props.last().unwrap().clone());
        assert!(
            placed.place.length() < 0.3 && (placed.turn, placed.scale) == (15.0, 1.1),
            "{placed:?}"
        );
        let state = player
            .drag("park centre", player.place("park centre").lerp(player.place("piece 0"), 1.15));
        assert!(
            state["warnings"][0] == "hits_scenery" && player.land().props[count - 1].place.y > 10.0,
            "{state}"
        );
        assert_eq!(player.select(&["Delete"])["props"], count - 1);
    }
}

#[test]
fn supports_follow_the_ground_and_escape_takes_a_stroke_back() {
    let mut player = Player::at_a_desk();
    player.select(&["New", "Land", "Lower land"]);
    let lowest_foot = |player: &Player| {
        player.game.document.members().map(|member| member.to.y).fold(0.0, f64::min)
    };
    player.point("piece 0");
    player.hold(true);
    player.key(egui::Key::Escape, false);
    assert_eq!(player.hold(false)["unsaved"], false);
    player.press_on("piece 0", 1);
    assert!(lowest_foot(&player) < -1.5);
}
