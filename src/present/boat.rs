//! The boat's wheel, and the needles of its gauges.

use glam::{DQuat, DVec3, dvec3};

use crate::assets::{Mesh, stock};
use crate::math::{Colour, Pose};
use crate::scene::{Instance, Scene};

/// Where each turns, and the radians by which it leans. The dials are as in `tools/models/boat.rs`.
const HELM: DVec3 = dvec3(0.36, 0.78, 0.1);
const HELM_TILT: f64 = 1.1;
const DIALS: [DVec3; 2] = [dvec3(-0.12, 0.76, -0.03), dvec3(0.08, 0.76, -0.03)];
const DIAL_TILT: f64 = 0.9;
/// Radians: of the wheel at full lock, and of a needle from one end of its scale to the other.
const FULL_LOCK: f64 = 2.0;
const SWEEP: f64 = 270.0_f64.to_radians();
/// Metres a second at the end of the scale.
const TOP_SPEED: f64 = 25.0;
/// The engine's reading at idle, and how much each unit of effort adds.
const IDLE: f64 = 0.1;
const READING_AN_EFFORT: f64 = 0.55;
const DETAIL_RADIUS: f32 = 0.5;

/// `helm` is from -1, hard to the left, to 1.
pub fn add_controls(scene: &mut Scene, boat: &Pose, helm: f64, speed: f64, effort: f64) {
    let mut add = |mesh: &Mesh, place: DVec3, tilt: f64, clockwise: f64| {
        let rotation =
            boat.rotation() * DQuat::from_rotation_x(tilt) * DQuat::from_rotation_y(-clockwise);
        let part =
            Instance::at(mesh, &Pose::from_rotation(boat.point(place), rotation), Colour::WHITE);
        scene.solids.push(Instance { size: DETAIL_RADIUS, ..part });
    };
    add(&stock::HELM, HELM, HELM_TILT, helm * FULL_LOCK);
    for (dial, reading) in
        DIALS.into_iter().zip([IDLE + effort * READING_AN_EFFORT, speed / TOP_SPEED])
    {
        add(&stock::NEEDLE, dial, DIAL_TILT, (reading.min(1.0) - 0.5) * SWEEP);
    }
}
