//! A train as something to draw.

use std::f32::consts::{FRAC_PI_2, PI};
use std::f64::consts::TAU;

use glam::{Affine3A, Quat, Vec3, vec3};

use super::instance::Instance;
use crate::assets::{Assets, Mesh, stock};
use crate::catalog::CoasterType;
use crate::math::{Colour, Pose, ease};

/// All of a car's parts change their level of detail together, as if of this radius.
const DETAIL_RADIUS: f32 = 2.5;
/// Within these metres of the viewer, each wheel is drawn by itself, and turns.
const TURNING_WHEELS_REACH: f32 = 12.0;

/// Beyond this many, a car is only its body.
const RUNNING_GEAR_REACH: f32 = 170.0;
/// The bar that couples two cars runs this far from the rails, on the riders' side.
const DRAWBAR_HEIGHT: f32 = 0.29;
const DRAWBAR_RADIUS: f32 = 0.06;
const DRAWBAR_PAINT: Colour = Colour::hex(0x30343d);

/// One wheel of a bogie's right side, from the middle of its rail, as `tools/models` has them.
struct Wheel {
    centre: Vec3,
    radius: f32,
    /// Radians about the rail, from running on top of it.
    lean: f32,
}

/// Two running wheels, two guide wheels and an upstop.
const WHEELS: [Wheel; 5] = [
    Wheel { centre: vec3(0.0, 0.185, -0.14), radius: 0.11, lean: 0.0 },
    Wheel { centre: vec3(0.0, 0.185, 0.14), radius: 0.11, lean: 0.0 },
    Wheel { centre: vec3(0.145, 0.0, -0.17), radius: 0.07, lean: -FRAC_PI_2 },
    Wheel { centre: vec3(0.145, 0.0, 0.17), radius: 0.07, lean: -FRAC_PI_2 },
    Wheel { centre: vec3(0.0, -0.145, 0.0), radius: 0.07, lean: PI },
];

/// How a train looks just now.
#[derive(Clone, Copy)]
pub struct TrainLook<'a> {
    pub kind: &'a CoasterType,
    pub cars: usize,

    pub paint: Colour,
    /// How far the restraints are closed, from 0 to 1.
    pub restraints: f64,
    /// How far each car has swung, spun or tilted, from the front.
    pub angles: [f64; CoasterType::MOST_ROWS],
    /// The metres that its wheels have rolled.
    pub rolled: f64,
    /// Where it is seen from, if from anywhere in particular.
    pub viewer: Option<Vec3>,
}

impl<'a> TrainLook<'a> {
    /// Standing still, with its cars square and its restraints closed.
    pub fn parked(kind: &'a CoasterType, cars: usize, paint: Colour) -> Self {
        let angles = Default::default();
        Self { kind, cars, paint, restraints: 1.0, angles, rolled: 0.0, viewer: None }
    }

    /// Adds the train's parts. `rails` gives the pose between the rails for a row, some metres
    /// ahead of its car's middle.
    pub fn add_parts(
        &self,
        assets: &Assets,
        rails: impl Fn(usize, f64) -> Pose,
        parts: &mut Vec<Instance>,
    ) {
        let coupling = Vec3::Y * if self.kind.hangs() { -DRAWBAR_HEIGHT } else { DRAWBAR_HEIGHT };
        let body = assets.named(&self.kind.car.body);
        let mut coupling_ahead = None;
        for row in 0..self.cars {
            let world_from_rails = |ahead| rails(row, ahead).affine().as_affine3a();
            let world_from_car = world_from_rails(0.0);
            let rails_from_body = self.kind.rails_from_body(self.angles[row]).as_affine3a();

            if self.viewer.is_some_and(|viewer| {
                viewer.distance(world_from_car.translation.into()) > RUNNING_GEAR_REACH
            }) {
                parts.push(self.part(body, world_from_car * rails_from_body));
                continue;
            }
            let coupling = world_from_car.transform_point3(coupling);
            if let Some(ahead) = coupling_ahead.replace(coupling) {
                parts.push(Instance::rod(ahead, coupling, DRAWBAR_RADIUS, DRAWBAR_PAINT));
            }
            self.add_chassis(assets, row == 0, world_from_rails, parts);
            self.add_body(assets, world_from_car * rails_from_body, parts);
        }
    }

    /// The parts of a car that keep to the rails, some metres ahead of its middle.
    pub fn add_chassis(
        &self,
        assets: &Assets,
        is_first: bool,
        world_from_rails: impl Fn(f64) -> Affine3A,
        parts: &mut Vec<Instance>,
    ) {
        let model = &self.kind.car;
        let world_from_car = world_from_rails(0.0);
        for name in model.chassis.iter().chain(model.nose.iter().filter(|_| is_first)) {
            parts.push(self.part(assets.named(name), world_from_car));
        }
        for &ahead in &model.bogies {
            let upright = if ahead == 0.0 { world_from_car } else { world_from_rails(ahead) };
            self.add_bogie(upright, parts);
        }
    }

    /// The parts of a car that swing, spin or tilt with its riders.
    pub fn add_body(&self, assets: &Assets, world_from_body: Affine3A, parts: &mut Vec<Instance>) {
        let model = &self.kind.car;
        let restraint = assets.named(&model.restraint);
        let swing = (1.0 - ease(self.restraints) as f32) * model.restraint_swing;
        let body_from_restraint = Affine3A::from_rotation_translation(
            Quat::from_rotation_x(swing),
            model.restraint_hinge,
        );
        parts.push(self.part(assets.named(&model.body), world_from_body));
        parts.push(self.part(restraint, world_from_body * body_from_restraint));
        if self.kind.back_to_back > 0.0 {
            let world_from_rear = world_from_body * Affine3A::from_rotation_y(PI);
            parts.push(self.part(restraint, world_from_rear * body_from_restraint));
        }
    }

    fn part(&self, mesh: &Mesh, world_from_mesh: Affine3A) -> Instance {
        Instance { size: DETAIL_RADIUS, ..Instance::new(mesh, world_from_mesh, self.paint) }
    }

    fn add_bogie(&self, mut world_from_bogie: Affine3A, parts: &mut Vec<Instance>) {
        if self.kind.hangs() {
            world_from_bogie *= Affine3A::from_rotation_z(PI);
        }
        let width_scale = (self.kind.gauge / CoasterType::MODELLED_GAUGE) as f32;
        let widened = world_from_bogie * Affine3A::from_scale(vec3(width_scale, 1.0, 1.0));
        parts.push(self.part(&stock::BOGIE, widened));
        let is_near = |viewer: Vec3| {
            viewer.distance(world_from_bogie.translation.into()) < TURNING_WHEELS_REACH
        };
        if !self.viewer.is_some_and(is_near) {
            return parts.push(self.part(&stock::BOGIE_WHEELS, widened));
        }
        for side in [-1.0, 1.0] {
            let rail = Vec3::X * side * self.kind.gauge as f32 / 2.0;
            for Wheel { centre, radius, lean } in WHEELS {
                let turned = (self.rolled / f64::from(radius) % TAU) as f32;
                let bogie_from_wheel = Affine3A::from_scale_rotation_translation(
                    Vec3::splat(radius),
                    Quat::from_rotation_z(side * lean) * Quat::from_rotation_x(-turned),
                    rail + centre * vec3(side, 1.0, 1.0),
                );
                let wheel = self.part(&stock::WHEEL, world_from_bogie * bogie_from_wheel);
                parts.push(Instance { casts_shadow: false, ..wheel });
            }
        }
    }
}
