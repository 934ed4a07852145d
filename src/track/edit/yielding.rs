//! How the track beside a moved joint follows it.

use glam::DQuat;

use crate::math::{Pose, ease};
use crate::track::{Joint, Track};

/// In a closed circuit, the joints within this many metres of a bent piece share its movement.
const BEND_REACH: f64 = 36.0;
/// The joints within this many metres of a moved one give way to it.
const MOVE_REACH: f64 = 16.0;
/// Metres each way over which the slope of a movement's falloff is measured.
const SLOPE_STEP: f64 = 0.01;

impl Track {
    /// Whether a joint belongs to the start or a station, which bending nearby leaves alone.
    pub(super) fn is_anchor(&self, joint: usize) -> bool {
        joint == 0 || self.is_station(joint) || self.is_station(self.before(joint))
    }

    /// The joint at the other end of the piece beside `joint`, unless a gap is there.
    fn neighbour(&self, joint: usize, backward: bool) -> Option<usize> {
        if backward {
            self.section(self.before(joint)).map(|_| self.before(joint))
        } else {
            self.section(joint).map(|_| self.after(joint))
        }
    }

    fn chord(&self, one: usize, other: usize) -> f64 {
        self.joints()[one].pose.position.distance(self.joints()[other].pose.position)
    }

    /// Moves the joint `tip` as `from` moves to `to`, and with it those beyond that follow it.
    pub(super) fn pull_along(
        &self,
        joints: &mut [Joint],
        tip: usize,
        backward: bool,
        from: &Pose,
        to: &Pose,
    ) {
        let beyond = std::iter::successors(self.neighbour(tip, backward), |&joint| {
            self.neighbour(joint, backward)
        });
        let old = joints[tip].pose;
        joints[tip] = joints[tip].carried(from, to);
        if !self.is_closed() {
            for joint in beyond {
                joints[joint] = joints[joint].carried(from, to);
            }
            return;
        }
        let mut chain = vec![tip];
        for joint in beyond {
            chain.push(joint);
            if joint == tip || self.is_anchor(joint) || self.chord(joint, tip) >= BEND_REACH {
                break;
            }
        }
        yield_to_move(joints, &old, &chain, backward);
    }

    /// Lets the joints on one side of `edge`, which has been moved in `joints`, give way to it.
    /// No more than `most` joints beyond it are looked at.
    pub(super) fn give_way(&self, joints: &mut [Joint], edge: usize, backward: bool, most: usize) {
        let chain = self.yielding_chain(edge, backward, most);
        if chain.len() < 2 {
            return;
        }
        let old = self.joints()[edge].pose;
        let new = joints[edge].pose;
        let only_rolls = new.position.abs_diff_eq(old.position, 1e-9)
            && new.forward.abs_diff_eq(old.forward, 1e-9);
        if only_rolls {
            yield_to_roll(joints, old.roll_to(new.up), &chain);
        } else {
            joints[edge].rates = None;
            yield_to_move(joints, &old, &chain, backward);
        }
    }

    /// `edge`, the joints beside it that give way, and the first that does not.
    fn yielding_chain(&self, edge: usize, backward: bool, most: usize) -> Vec<usize> {
        let mut chain = vec![edge];
        while chain.len() <= most
            && let Some(next) = self.neighbour(chain[chain.len() - 1], backward)
        {
            chain.push(next);
            if self.chord(next, edge) > MOVE_REACH || self.is_anchor(next) {
                break;
            }
        }
        chain
    }
}

/// Lets a chain of joints share the roll of its first. Its last stays.
fn yield_to_roll(joints: &mut [Joint], roll: f64, chain: &[usize]) {
    let last = chain.len() - 1;
    for (rank, &index) in chain[..last].iter().enumerate().skip(1) {
        let share = 1.0 - ease(rank as f64 / last as f64);
        joints[index].pose = joints[index].pose.rolled(roll * share);
    }
}

/// Lets a chain of joints give way to its first, which has moved from `old`. Its last stays.
fn yield_to_move(joints: &mut [Joint], old: &Pose, chain: &[usize], backward: bool) {
    let new = joints[chain[0]].pose;
    let shift = new.position - old.position;
    let rotation = new.rotation() * old.rotation().inverse();

    // How far along the chain each joint after the first lay before the move.
    let mut distances = Vec::with_capacity(chain.len());
    let mut length = 0.0;
    let mut previous = old.position;
    for &index in &chain[1..] {
        length += previous.distance(joints[index].pose.position);
        previous = joints[index].pose.position;
        distances.push(length);
    }

    let falloff = |along: f64| 1.0 - ease(along / length);
    let travel = if backward { -2.0 * SLOPE_STEP } else { 2.0 * SLOPE_STEP };
    for (&index, along) in chain[1..chain.len() - 1].iter().zip(distances) {
        let pose = joints[index].pose;
        let arm = pose.position - old.position;
        let rigid_move = shift + rotation * arm - arm;
        let share = falloff(along);
        // Follow the slope of the movement too, or the joints would make a staircase.
        let slope = (falloff(along + SLOPE_STEP) - falloff(along - SLOPE_STEP)) / travel;
        let forward = pose.forward.lerp(rotation * pose.forward, share) + rigid_move * slope;
        let position = pose.position + rigid_move * share;
        let turned = pose.rotated(DQuat::IDENTITY.slerp(rotation, share));
        joints[index].pose = turned.carried(position, forward.normalize_or(pose.forward));
        joints[index].rates = None;
    }
}
