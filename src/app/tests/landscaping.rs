//! Terrain, scenery and paths, each with a mouse and with a pointer and select.

use glam::DVec2;

use super::tester::{Tester, both};
use crate::input::Key;
use crate::park::Land;
use crate::park::land::Prop;

impl Tester {
    fn land(&self) -> Land {
        self.park().land.clone()
    }

    pub(super) fn last_prop(&self) -> &Prop {
        self.park().land.scenery.iter().max_by_key(|prop| prop.id).unwrap()
    }

    /// Holds select on a place for a second.
    pub(super) fn stroke(&mut self, tool: &str, place: &str) {
        self.select(&[tool]);
        self.point(place);
        self.press();
        self.wait(1);
        self.release();
    }
}

#[test]
fn raising_makes_a_hill_and_the_tree_brush_a_wood() {
    for mut tester in both() {
        tester.select(&["New", "Land"]);
        let props = tester.land().scenery.len();
        tester.stroke("Trees", "park centre");
        assert!(tester.land().scenery.len() > props + 5);
        tester.stroke("Raise land", "park centre");
        assert!(tester.land().terrain.height(DVec2::ZERO) > 2.5);
    }
}

#[test]
fn each_stroke_is_one_step_that_undo_takes_back_and_saving_keeps() {
    for mut tester in both() {
        tester.select(&["New", "Land"]);
        let mut states = vec![tester.land()];
        for tool in ["Trees", "Raise land", "Smooth land", "Lower land", "Sand", "Clear"] {
            tester.stroke(tool, "park centre");
            assert!(states.last() != Some(&tester.land()), "{tool}");
            states.push(tester.land());
        }
        tester.select(&["Path"]);
        tester.drag("park centre", tester.place("start"));
        let last = tester.land();
        assert_eq!(last.paths.len(), 1);

        for state in states.iter().rev() {
            tester.select(&["Undo"]);
            assert!(tester.land() == *state);
        }
        tester.select(&["Redo"; 7]);
        tester.select(&["Save"]);
        assert!(tester.restarted().land() == last);
    }
}

#[test]
fn a_prop_is_placed_turned_scaled_and_deleted() {
    for mut tester in both() {
        let props = tester.select(&["New"])["props"].take();
        tester.select(&["Scenery", "More", "Fountain", "park centre", "Turn more", "Size more"]);
        assert!(tester.last_prop().place.length() < 0.3);
        assert_eq!(tester.last_prop().turn, 15.0);
        assert_eq!(tester.last_prop().scale, 1.1);
        assert_eq!(tester.select(&["Delete"])["props"], props);
    }
}

#[test]
fn a_prop_that_is_dragged_into_the_track_is_warned_of() {
    for mut tester in both() {
        tester.select(&[
            "New",
            "Scenery",
            "More",
            "Fountain",
            "park centre",
            "Size more",
            "Select",
        ]);
        let on_the_track = tester.place("park centre").lerp(tester.place("piece 0"), 1.15);
        assert_eq!(tester.drag("park centre", on_the_track)["warnings"][0], "hits_scenery");
        assert!(tester.last_prop().place.y > 10.0);
    }
}

#[test]
fn escape_takes_a_stroke_back() {
    let mut tester = Tester::at_a_desk();
    tester.select(&["New", "Land", "Lower land"]);
    tester.point("piece 0");
    tester.press();
    tester.key(Key::Escape);
    assert_eq!(tester.release()["unsaved"], false);
}

#[test]
fn supports_follow_the_ground() {
    let mut tester = Tester::at_a_desk();
    tester.select(&["New", "Land"]);
    tester.stroke("Lower land", "piece 0");
    let structure = &tester.game.view().view.coaster().structure;
    assert!(structure.members().any(|member| member.to.y < -1.5));
}
