//! Poses the bones of a rigged track module along a piece.
//!
//! A piece is as many modules as fit it. Every bone sits on the curve, so each is rotated from
//! the one before by its share of the bend, and is stretched by the turn-radius correction.

use glam::{DAffine3, DVec3};

use super::{Frame, Profile, Span};
use crate::math::Pose;

/// Past these angles between neighbouring bones, linear blend skinning pinches the rails.
const MAX_BEND_STEP: f64 = 3.0_f64.to_radians();
const MAX_ROLL_STEP: f64 = 8.0_f64.to_radians();
/// Modules are squeezed no more than this, however sharp the track.
const MIN_MODULE_FIT: f64 = 0.1;

/// One bone of a module at rest, which runs from the origin, between the rails, along -Z.
#[derive(Clone, Copy, Debug)]
pub struct RestBone {
    pub position: DVec3,
    /// A tie's bone, which moves but never stretches.
    pub rigid: bool,
}

/// The skeleton of a module.
#[derive(Clone, Debug)]
pub struct Rig {
    bones: Vec<RestBone>,
    length: f64,
    /// The distinct distances along the module at which there are bones, ascending.
    stations: Vec<f64>,
    station_of_bone: Vec<usize>,
}

impl Rig {
    pub fn new(bones: Vec<RestBone>) -> Self {
        let mut stations: Vec<f64> = bones.iter().map(|bone| -bone.position.z).collect();
        stations.sort_by(f64::total_cmp);
        stations.dedup();
        let station = |bone: &RestBone| stations.partition_point(|&s| s < -bone.position.z);
        let station_of_bone = bones.iter().map(station).collect();
        Self { length: stations.last().copied().unwrap_or(1.0), bones, stations, station_of_bone }
    }

    pub fn bone_count(&self) -> usize {
        self.bones.len()
    }

    /// The `world_from_bone` transforms of the modules that make up `span`, one module after
    /// another, each with its bones in the rig's order.
    pub fn pose(&self, span: &Span, profile: Profile) -> Vec<DAffine3> {
        let modules = self.module_count(span, profile);
        let fit = span.length() / (modules as f64 * self.length);
        let mut posed = Vec::with_capacity(modules * self.bones.len());
        let mut frames = Vec::with_capacity(self.stations.len());
        for module in 0..modules {
            frames.clear();
            frames.extend(self.stations.iter().map(|station| {
                let frame = span.frame((module as f64 * self.length + station) * fit);
                (frame, frame.rails(profile))
            }));
            posed.extend(self.bones.iter().zip(&self.station_of_bone).map(|(bone, &station)| {
                pose_bone(bone, &frames[station].0, &frames[station].1, fit)
            }));
        }
        posed
    }

    /// As many as fit at their own length, or more where bones would differ too sharply.
    fn module_count(&self, span: &Span, profile: Profile) -> usize {
        let spacing = (span.length() / 32.0).min(0.5);
        let rails: Vec<Pose> = span.frames(spacing).map(|frame| frame.rails(profile)).collect();
        let step = span.length() / (rails.len() - 1) as f64;
        let sharpness = |pair: &[Pose]| {
            let bend = pair[0].forward.distance(pair[1].forward);
            let roll = pair[0].carried(pair[1].position, pair[1].forward).roll_to(pair[1].up);
            (bend / MAX_BEND_STEP).max(roll.abs() / MAX_ROLL_STEP) / step
        };
        let bones_a_metre = rails.windows(2).map(sharpness).fold(0.0, f64::max) * 1.02;
        let widest_gap = self.stations.windows(2).map(|s| s[1] - s[0]).fold(0.0, f64::max);
        let natural = span.length() / self.length;
        let needed = natural * (bones_a_metre * widest_gap).min(1.0 / MIN_MODULE_FIT);
        natural.round().max(needed.ceil()).max(1.0) as usize
    }
}

fn pose_bone(bone: &RestBone, frame: &Frame, rails: &Pose, fit: f64) -> DAffine3 {
    let position = rails.position + rails.right() * bone.position.x + rails.up * bone.position.y;
    if bone.rigid {
        return Pose { position, ..*rails }.affine();
    }
    let travel = frame.travel_at(position - frame.pose.position);
    let mut world_from_bone = Pose::new(position, travel, rails.up).affine();
    world_from_bone.matrix3.z_axis *= travel.length() * fit;
    world_from_bone
}
