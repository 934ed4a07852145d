//! The two-headed arrows on an element or a coaster, each of which drags one of its figures.

use glam::DVec3;

use super::picking::{Candidate, Target};
use super::quantity::{Placing, Quantity};
use super::view::EditView;
use crate::assets::stock;
use crate::math::{Colour, Pose};
use crate::scene::{Scene, glowing_ball, glowing_handle};
use crate::track::{LaidElement, Layout, Parameter};

/// From an arrow's middle to either tip, as a fraction of its distance from the eye.
const APPARENT_SIZE: f64 = 0.042;
/// Metres between the points of an element that are looked at.
const SAMPLING: f64 = 1.5;

#[derive(Clone, Copy, Debug)]
pub struct Arrow {
    pub quantity: Quantity,
    pub middle: DVec3,
    /// The way that makes the figure greater.
    pub axis: DVec3,
    pub size: f64,
}

impl Arrow {
    /// `offset` is in its own sizes.
    fn new(quantity: Quantity, point: DVec3, offset: DVec3, axis: DVec3, eye: DVec3) -> Self {
        let size = point.distance(eye) * APPARENT_SIZE;
        Self { quantity, middle: point + offset * size, axis, size }
    }

    pub fn candidates(&self) -> impl Iterator<Item = Candidate> + use<> {
        let Self { quantity, middle, axis, size } = *self;
        [-0.7, 0.0, 0.7].into_iter().map(move |along| Candidate {
            target: Target::Arrow(quantity),
            point: middle + axis * size * along,
            radius: 0.4 * size,
        })
    }

    pub fn draw(&self, is_lit: bool, scene: &mut Scene) {
        let colour = self.quantity.colour().filter(|_| !is_lit).unwrap_or(Colour::hex(0xffe21a));
        scene.handles.push(glowing_ball(self.middle, 0.2 * self.size, colour));
        for way in [self.axis, -self.axis] {
            let pose = Pose::new(self.middle, way, DVec3::Y);
            scene.handles.push(glowing_handle(&stock::ARROW, &pose, self.size, self.size, colour));
        }
    }
}

/// Those of the element that is selected or on offer.
pub fn of_element(view: &EditView) -> Vec<Arrow> {
    let Some(laid) = view.laid_element() else { return Vec::new() };
    let poses = poses_along(view.shown_layout(), &laid);
    // An acceleration has no direction on the track to be dragged in.
    let knobs = laid.kind().knobs().iter().filter(|knob| knob.parameter != Parameter::Acceleration);
    knobs.map(|knob| of_parameter(knob.parameter, &laid, &poses, view.eye)).collect()
}

fn poses_along(layout: &Layout, laid: &LaidElement) -> Vec<Pose> {
    layout.walk_along(&laid.pieces, SAMPLING).map(|step| step.frame.pose).collect()
}

/// Each stands where the track moves when it is dragged, and points the way that it moves.
fn of_parameter(parameter: Parameter, laid: &LaidElement, poses: &[Pose], eye: DVec3) -> Arrow {
    let at = |share: f64| poses[((poses.len() - 1) as f64 * share) as usize];
    let most = |measure: fn(&Pose) -> f64| {
        *poses.iter().max_by(|a, b| measure(a).total_cmp(&measure(b))).unwrap_or(&poses[0])
    };
    let exit = at(1.0);
    let inward = |pose: Pose| {
        pose.forward.cross(DVec3::Y).normalize_or(pose.right()) * laid.element.side.sign()
    };
    let arrow = |pose: Pose, offset: DVec3, axis: DVec3| {
        Arrow::new(Quantity::Element(parameter), pose.position, offset, axis, eye)
    };
    let above = |pose: Pose, axis: DVec3| arrow(pose, DVec3::Y * 1.2, axis);
    match parameter {
        Parameter::Height if laid.kind().is_a_drop() => above(at(0.72), DVec3::NEG_Y),
        Parameter::Height => above(most(|pose| pose.position.y), DVec3::Y),
        Parameter::Length | Parameter::Duration => above(at(0.8), at(0.8).forward),
        Parameter::Speed | Parameter::Acceleration => above(at(0.25), at(0.25).forward),

        Parameter::Turn => arrow(exit, exit.forward * 0.8, inward(exit)),
        Parameter::Radius => arrow(at(0.5), -inward(at(0.5)) * 1.2, -inward(at(0.5))),
        Parameter::Bank => above(at(0.5), inward(at(0.5))),
        Parameter::Rise => above(at(0.93), DVec3::Y),
        Parameter::ExitSlope => arrow(exit, exit.forward * 2.4 + DVec3::Y, DVec3::Y),
        Parameter::Force => {
            let ends_in_its_valley = laid.kind().knob(Parameter::Steepness).is_some();
            let pose = at(if ends_in_its_valley { 0.9 } else { 0.3 });
            arrow(pose, pose.up * 2.4, pose.up)
        }
        Parameter::Steepness => {
            let descends = exit.position.y < most(|pose| pose.position.y).position.y - 1.0;
            let steepest = if descends { most(|pose| -pose.forward.y) } else { at(0.55) };
            arrow(steepest, steepest.up * 1.2, steepest.up)
        }
    }
}

/// Those that raise and turn the coaster in hand, over its station.
pub fn of_coaster(view: &EditView) -> Vec<Arrow> {
    let anchor = view.shown_layout().track().anchor();
    let arrow = |placing, offset, axis| {
        Arrow::new(Quantity::Coaster(placing), anchor.position, offset, axis, view.eye)
    };
    vec![
        arrow(Placing::Height, DVec3::Y * 2.0, DVec3::Y),
        arrow(Placing::Heading, anchor.forward * 2.5 + DVec3::Y, anchor.right()),
    ]
}

/// With the one that is pointed at lit.
pub fn draw_all(arrows: &[Arrow], view: &EditView, scene: &mut Scene) {
    for arrow in arrows {
        arrow.draw(view.target() == Some(Target::Arrow(arrow.quantity)), scene);
    }
}
