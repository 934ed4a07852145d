//! A station and a launch that bring a train to the start of an element.

use anyhow::Result;
use glam::{DQuat, DVec3};

use super::equip::{STATION_LENGTH, launch_length};
use crate::math::Pose;
use crate::track::{Joint, Layout, Section, Span, Track, TrackFrame};
use crate::train::{GRAVITY, TrainConfig, speed_before};

/// An element that starts no farther than this from level and straight needs no ramp.
const LEVEL_RADIANS: f64 = 0.01;
const STRAIGHT_CURVATURE: f64 = 0.002;
/// A ramp is at least this long, and bends and rolls no harder than this.
const SHORTEST_RAMP: f64 = 8.0;
const RAMP_G: f64 = 1.0;
const RAMP_RADIANS_A_SECOND: f64 = 1.0;
const LEAST_LAUNCH_SPEED: f64 = 1.0;

/// Open track, with more before its first joint, which a train then passes at `speed`.
pub fn with_run_up(layout: &Layout, config: TrainConfig, speed: f64) -> Result<Track> {
    let entry = layout.joint_frame(0);
    let foot = foot_of_ramp(&entry, speed);
    let ramp = foot.map(|foot| Span::between(&straight(foot), &entry));
    let mut launch_speed = speed;
    if let Some(ramp) = &ramp {
        let climb = entry.pose.position.y - ramp.frame(0.0).pose.position.y;
        launch_speed = speed_before(speed, climb, ramp.length()).max(LEAST_LAUNCH_SPEED);
    }

    // A launch drives a train until its tail has left, and by then its middle is to be at the foot.
    let coast = foot.unwrap_or(entry.pose).advanced(-config.half_length());
    let launch =
        coast.advanced(-launch_length(launch_speed, Section::LAUNCH_G) - config.half_length());
    let station = launch.advanced(-STATION_LENGTH);

    let mut joints = layout.track().joints().to_vec();
    let mut add = |pose, section| joints.push(Joint::pinned(&straight(pose), Some(section)));
    add(station, Section::Station { speed: launch_speed.min(Section::DISPATCH_SPEED) });
    add(launch, Section::launch(launch_speed));
    add(coast, Section::Plain);
    if let Some(foot) = foot {
        add(foot, Section::Plain);
    }
    Ok(Track::new(joints)?)
}

fn straight(pose: Pose) -> TrackFrame {
    TrackFrame { pose, curvature: DVec3::ZERO, roll_rate: 0.0 }
}

/// The level place from which an arc leads to `entry`, unless that is level and straight itself.
fn foot_of_ramp(entry: &TrackFrame, speed: f64) -> Option<Pose> {
    let level = entry.pose.levelled();
    let slope = entry.pose.slope();
    let roll = level.twist_to(&entry.pose).abs();
    if slope.abs().max(roll) < LEVEL_RADIANS && entry.curvature.length() < STRAIGHT_CURVATURE {
        return None;
    }
    let to_bend = slope.abs() * speed * speed / (RAMP_G * GRAVITY);
    let to_roll = roll * speed / RAMP_RADIANS_A_SECOND;
    let chord = DQuat::from_axis_angle(level.right(), slope / 2.0) * level.forward;
    let position = level.position - chord * to_bend.max(to_roll).max(SHORTEST_RAMP);
    Some(Pose { position, ..level })
}
