//! Tunnels, themes, signs and scenery in numbers, each with a mouse and with a pointer and select.

use glam::Vec3Swizzles;

use super::tester::{Tester, both};
use crate::catalog::Record;
use crate::editor::CoasterCommand;
use crate::input::{Key, RIGHT};
use crate::park::land::Prop;
use crate::park::paints::PINK;

impl Tester {
    fn props_of(&self, kind: &str) -> Vec<Prop> {
        self.park().land.scenery.iter().filter(|prop| prop.kind.id() == kind).cloned().collect()
    }

    fn has_tunnel(&self) -> bool {
        let view = self.game.view().view;
        view.park.landscape.has_tunnel(view.coaster().id)
    }

    /// Of mine fence, from the middle of a new park toward its station.
    fn lay_a_row(&mut self) -> usize {
        self.select(&["New", "Scenery", "Mine page", "Rail fence", "Row"]);
        self.drag("park centre", self.place("park centre").lerp(self.place("start"), 0.6));
        self.props_of("mine-rail-fence").len()
    }

    fn sweep_over_the_row(&mut self) {
        self.select(&["Many"]);
        self.drag("park centre", self.place("park centre").lerp(self.place("start"), 0.6));
    }
}

#[test]
fn after_done_the_next_press_on_the_grass_places_nothing() {
    for mut tester in both() {
        tester.select(&["New", "Scenery", "Mine page", "Rail fence", "park centre", "Deselect"]);
        tester.aim(RIGHT, tester.place("park centre").lerp(tester.place("start"), 0.5));
        tester.press();
        tester.release();
        assert_eq!(tester.props_of("mine-rail-fence").len(), 1);
    }
}

#[test]
fn a_hill_raised_over_track_gets_a_tunnel_which_undo_takes_away() {
    for mut tester in both() {
        tester.select(&["Land", "Raise land"]);
        tester.point("piece 24");
        tester.press();
        tester.wait(6);
        let state = tester.release();
        assert!(tester.has_tunnel());
        assert_eq!(state["warnings"], serde_json::json!([]));
        tester.select(&["Undo"]);
        assert!(!tester.has_tunnel());
    }
}

#[test]
fn the_sound_closes_in_for_the_length_of_each_tunnel() {
    let mut tester = Tester::at_a_desk();
    tester.open_the_showcase();
    tester.game.command(CoasterCommand::Next);
    tester.select(&["Ride", "Go"]);
    let is_enclosed = |_| {
        tester.frame(0.25);
        tester.game.soundscape().enclosure > 0.5
    };
    let mut lap = Vec::from_iter((0..240).map(is_enclosed));
    lap.dedup();
    assert_eq!(lap, [false, true, false, true, false]);
}

#[test]
fn a_themes_page_offers_its_station() {
    for mut tester in both() {
        tester.select(&["Scenery", "Mine page", "Mine station and tunnels", "Save"]);
        assert_eq!(tester.restarted().park().coasters[0].look.theme.id(), "mine");
    }
}

#[test]
fn an_arch_that_is_put_on_the_track_spans_it() {
    for mut tester in both() {
        let state = tester.select(&["Scenery", "Mine page", "Timber arch", "piece 24"]);
        let arch = &tester.props_of("mine-timber-arch")[0];
        let layout = tester.park().coasters[0].layout();
        assert!(
            layout.walk(0.2).any(|step| step.frame.pose.position.xz().distance(arch.place) < 0.3)
        );
        assert_eq!(state["warnings"], serde_json::json!([]));
    }
}

#[test]
fn a_row_is_one_stroke_and_one_step() {
    for mut tester in both() {
        assert!(tester.lay_a_row() >= 3);
        tester.select(&["Undo"]);
        assert!(tester.props_of("mine-rail-fence").is_empty());
    }
}

#[test]
fn many_are_raised_and_painted_together() {
    for mut tester in both() {
        tester.lay_a_row();
        tester.sweep_over_the_row();
        tester.select(&["Height more", "Paint f06fa8"]);
        for panel in tester.props_of("mine-rail-fence") {
            assert_eq!((panel.details.lift, panel.details.paints[0]), (0.5, Some(PINK)));
        }
    }
}

#[test]
fn many_are_kept_as_a_blueprint_and_set_down_in_another_park() {
    for mut tester in both() {
        let panels = tester.lay_a_row();
        tester.sweep_over_the_row();
        tester.select(&["Save blueprint", "Save", "New", "Don't save"]);
        tester.select(&["Scenery", "Yours page", "Blueprints", "My scenery", "park centre"]);
        assert_eq!(tester.props_of("mine-rail-fence").len(), panels);
    }
}

#[test]
fn a_sign_is_found_by_searching_and_keeps_the_players_text() {
    const TEXT: &str = "Zoë's \"Höllen\" \\ ride";
    let mut tester = Tester::at_a_desk();
    tester.select(&["New", "Scenery", "Search"]);
    tester.type_text("MINE sign");
    tester.key(Key::Enter);
    tester.select(&["Signpost", "park centre", "Change the text"]);
    tester.type_text(TEXT);
    tester.key(Key::Enter);
    tester.select(&["Save"]);
    assert_eq!(tester.restarted().props_of("mine-signpost")[0].details.text.as_deref(), Some(TEXT));
}
