//! The joints of a hand: as a runtime tracks them, or posed for one that holds a controller.

use glam::{DQuat, DVec3, dvec3};

use crate::math::Pose;

/// The place of each hand in a pair.
pub const LEFT: usize = 0;
pub const RIGHT: usize = 1;

pub const THUMB: usize = 0;
pub const INDEX: usize = 1;

// A right hand, in metres from the middle of its palm: X away from the thumb, Y out of its back,
// and Z toward the wrist.
const WRIST: DVec3 = dvec3(0.0, 0.0, 0.055);
const KNUCKLES: [DVec3; 4] = [
    dvec3(-0.026, 0.0, -0.035),
    dvec3(-0.006, 0.002, -0.038),
    dvec3(0.013, 0.0, -0.034),
    dvec3(0.030, -0.004, -0.026),
];
const FINGER_LENGTHS: [f64; 4] = [0.087, 0.094, 0.087, 0.069];
/// Each bone's share of a finger, and the radians that it bends by in a fist.
const BONE_SHARES: [f64; 3] = [0.46, 0.29, 0.25];
const FIST_BENDS: [f64; 3] = [1.25, 1.65, 1.05];
const THUMB_ROOT: DVec3 = dvec3(-0.022, -0.012, 0.032);
const OPEN_THUMB_TIP: DVec3 = dvec3(-0.058, -0.062, -0.036);
const FIST_THUMB_TIP: DVec3 = dvec3(-0.014, -0.052, -0.03);
const THUMB_BOW: DVec3 = dvec3(-0.02, 0.002, 0.004);
/// Where thumb and index meet.
const PINCH_POINT: DVec3 = dvec3(-0.027, -0.069, -0.06);

/// How far fingers are curled, where 1 is a fist.
const POINTING_CURL: f64 = 0.28;
const PINCHING_CURL: f64 = 0.5;
const RESTING_CURL: f64 = 0.62;
/// A hand that points is tipped up and rolled outward from its pointer, by these radians.
const POINTING_PITCH: f64 = 0.6;
const POINTING_ROLL: f64 = 0.95;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum HandShape {
    Pointing,
    Pinching,
    Fist,
}

#[derive(Clone, Copy, Debug)]
pub struct Skeleton {
    /// Facing along the fingers, with the back of the hand as its up.
    pub palm: Pose,
    pub wrist: DVec3,
    /// From the thumb to the little finger, and each from its root to its tip.
    pub digits: [[DVec3; 4]; 5],
}

impl Skeleton {
    /// A hand whose thumb and index would meet at the start of a pointer.
    pub fn behind(aim: &Pose, side: usize, shape: HandShape) -> Self {
        let tipped = aim.rotated(DQuat::from_axis_angle(aim.right(), POINTING_PITCH));
        let mut palm = tipped.rolled(POINTING_ROLL * mirror(side).x);
        palm.position += aim.position - palm.point(PINCH_POINT * mirror(side));
        Self::posed(palm, side, shape)
    }

    pub fn posed(palm: Pose, side: usize, shape: HandShape) -> Self {
        let (index_curl, others_curl, thumb_tip) = match shape {
            HandShape::Pointing => (POINTING_CURL, RESTING_CURL, OPEN_THUMB_TIP),
            HandShape::Pinching => (PINCHING_CURL, RESTING_CURL, PINCH_POINT),
            HandShape::Fist => (1.0, 1.0, FIST_THUMB_TIP),
        };
        let digits = std::array::from_fn(|digit| match digit {
            THUMB => thumb(thumb_tip),
            INDEX => finger(0, index_curl),
            _ => finger(digit - 1, others_curl),
        });
        let in_room = |point: DVec3| palm.point(point * mirror(side));
        Self { palm, wrist: in_room(WRIST), digits: digits.map(|digit| digit.map(in_room)) }
    }

    pub fn tip(&self, digit: usize) -> DVec3 {
        self.digits[digit][3]
    }

    /// Where thumb and index would meet. It goes by the palm, so that pinching does not move it.
    pub fn pinch_point(&self, side: usize) -> DVec3 {
        self.palm.point(PINCH_POINT * mirror(side))
    }
}

fn mirror(side: usize) -> DVec3 {
    if side == LEFT { dvec3(-1.0, 1.0, 1.0) } else { DVec3::ONE }
}

fn finger(number: usize, curl: f64) -> [DVec3; 4] {
    let mut joints = [KNUCKLES[number]; 4];
    let mut bend: f64 = 0.0;
    for bone in 0..BONE_SHARES.len() {
        bend += FIST_BENDS[bone] * curl;
        let direction = dvec3(0.0, -bend.sin(), -bend.cos());
        joints[bone + 1] = joints[bone] + direction * BONE_SHARES[bone] * FINGER_LENGTHS[number];
    }
    joints
}

fn thumb(tip: DVec3) -> [DVec3; 4] {
    let bowed = |share: f64| THUMB_ROOT.lerp(tip, share) + THUMB_BOW * 4.0 * share * (1.0 - share);
    [0.0, 0.42, 0.73, 1.0].map(bowed)
}
