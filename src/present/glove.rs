//! A hand, drawn as a soft glove round its joints.

use glam::{DAffine3, DVec3, dvec3};

use crate::assets::stock;
use crate::input::Skeleton;
use crate::math::{Colour, Pose};
use crate::scene::{Instance, Scene};

/// In metres, from each digit's root to its tip.
const DIGIT_RADII: [f64; 4] = [0.0115, 0.0102, 0.0093, 0.0085];
const PALM_RADIUS: f64 = 0.0135;
const PALM_RADII: DVec3 = dvec3(0.039, 0.017, 0.048);
const CUFF_RADII: DVec3 = dvec3(0.031, 0.023, 0.013);
/// A glove is lit this much from within, so that it shows in shadow and at night.
const GLOW: f32 = 0.22;

#[derive(Clone, Copy)]
pub struct Glove {
    pub colour: Colour,
    pub cuff: Colour,
    pub world_from_hand: DAffine3,
}

impl Glove {
    pub fn add_to(&self, scene: &mut Scene, hand: &Skeleton) {
        for digit in &hand.digits {
            self.add_bone(scene, hand.wrist.lerp(digit[0], 0.25), digit[0], PALM_RADIUS);
            for ([from, to], radius) in digit.array_windows().zip(&DIGIT_RADII[1..]) {
                self.add_bone(scene, *from, *to, *radius);
            }
        }
        self.add_ellipsoid(scene, &hand.palm, PALM_RADII, self.colour);
        self.add_ellipsoid(
            scene,
            &Pose { position: hand.wrist, ..hand.palm },
            CUFF_RADII,
            self.cuff,
        );
    }

    /// A rod with a ball on its far end.
    fn add_bone(&self, scene: &mut Scene, from: DVec3, to: DVec3, radius: f64) {
        let in_world = |point| self.world_from_hand.transform_point3(point).as_vec3();
        let scale = self.world_from_hand.x_axis.length();
        let rod = Instance::rod(in_world(from), in_world(to), (radius * scale) as f32, self.colour);
        scene.handles.push(Instance { glow: self.colour.amount(GLOW), ..rod });
        self.add_ellipsoid(
            scene,
            &Pose { position: to, ..Pose::ORIGIN },
            DVec3::splat(radius),
            self.colour,
        );
    }

    fn add_ellipsoid(&self, scene: &mut Scene, pose: &Pose, radii: DVec3, colour: Colour) {
        let transform = self.world_from_hand * pose.affine() * DAffine3::from_scale(radii);
        let ball = Instance::new(&stock::BALL, transform.as_affine3a(), colour);
        scene.handles.push(Instance { glow: colour.amount(GLOW), ..ball });
    }
}
