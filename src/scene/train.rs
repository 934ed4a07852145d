//! A train as something to draw.

use glam::{Affine3A, Quat};

use super::instance::Instance;
use crate::assets::Assets;
use crate::catalog::CarModel;
use crate::math::{Colour, Pose, ease};

/// All of a car's parts change their level of detail together, as if of this radius.
const DETAIL_RADIUS: f32 = 2.5;

/// How a train looks just now.
pub struct TrainLook<'a> {
    pub model: &'a CarModel,
    pub cars: usize,
    pub paint: Colour,
    /// How far the restraints are closed, from 0 to 1.
    pub restraints: f64,
}

impl TrainLook<'_> {
    /// Adds the train's parts. `rails` gives the pose between the rails for a row, some metres
    /// ahead of its car's middle.
    pub fn add_parts(
        &self,
        assets: &Assets,
        rails: impl Fn(usize, f64) -> Pose,
        parts: &mut Vec<Instance>,
    ) {
        let model = self.model;
        let body = assets.named(&model.body);
        let nose = assets.named(&model.nose);
        let bogie = assets.named(&model.bogie);
        let restraint = assets.named(&model.restraint);
        let swing = (ease(self.restraints) as f32 - 1.0) * model.restraint_swing;
        let car_from_restraint = Affine3A::from_rotation_translation(
            Quat::from_rotation_x(swing),
            model.restraint_hinge,
        );

        let mut add = |mesh, transform| {
            parts.push(Instance {
                size: DETAIL_RADIUS,
                ..Instance::new(mesh, transform, self.paint)
            });
        };
        for row in 0..self.cars {
            let world_from_rails = |ahead| rails(row, ahead).affine().as_affine3a();
            let world_from_car = world_from_rails(0.0);
            add(body, world_from_car);
            add(restraint, world_from_car * car_from_restraint);
            add(bogie, world_from_rails(model.bogie_offset));
            add(bogie, world_from_rails(-model.bogie_offset));
            if row == 0 {
                add(nose, world_from_car);
            }
        }
    }
}
