//! A challenge's hoops.

use glam::DVec3;

use crate::assets::stock;
use crate::editor::EditView;
use crate::math::{Colour, Pose};
use crate::park::Challenge;
use crate::scene::{Instance, Scene, glowing_handle};

const THREADED: Colour = Colour::hex(0x6fe07a);

/// Each faces along the way from the one before it to the one after.
pub fn add_hoops(scene: &mut Scene, view: &EditView) {
    let Some(Challenge { hoops, .. }) = view.park.design.challenge() else { return };
    for (number, &hoop) in hoops.iter().enumerate() {
        let way =
            hoops[(number + 1) % hoops.len()] - hoops[(number + hoops.len() - 1) % hoops.len()];
        let colour = if view.shown_coaster().threads(hoop) { THREADED } else { Colour::HIGHLIGHT };
        let pose = Pose::new(hoop, way.with_y(0.0), DVec3::Y);
        let ring = glowing_handle(
            &stock::RING,
            &pose,
            Challenge::HOOP_RADIUS,
            Challenge::HOOP_RADIUS,
            colour,
        );
        scene.solids.push(Instance { casts_shadow: false, ..ring });
    }
}
