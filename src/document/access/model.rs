//! The gate that is laid by itself, and each queue's rails and sign, as something to draw.

use std::sync::Arc;

use glam::{DVec3, Vec3Swizzles};

use super::ride::{RideOffer, RideWays};
use crate::assets::Assets;
use crate::catalog::Catalog;
use crate::math::yaw_of;
use crate::park::land::Prop;
use crate::park::{Terrain, paints};
use crate::scene::{Assembly, Cluster, Instance, add_prop};

/// In metres.
const POST_SPACING: f64 = 1.5;
const RAIL_OFFSET: f64 = 0.8;
const RAIL_HEIGHT: f64 = 0.95;
const RAIL_RADIUS: f32 = 0.028;
/// The rails stop this far short of the path, and the sign stands there, this far to the side.
const MOUTH: f64 = 1.5;
const SIGN_OFFSET: f64 = 2.0;
const SIGN_SCALE: f64 = 0.6;

pub fn access_model(
    laid_gate: Option<&Prop>,
    rides: &[RideOffer],
    terrain: &Terrain,
    old: &Assembly,
) -> Arc<Assembly> {
    let with_prop = |prop: Option<&Prop>, mut parts: Vec<Instance>| {
        add_prop(Assets::builtin(), prop?, terrain, &mut parts);
        Some(Cluster::new(parts, Vec::new()))
    };
    let of_ride = |ride: &RideOffer| {
        let ways = ride.ways.as_ref()?;
        with_prop(Some(&sign(ride, ways)), rails(ways))
    };
    Assembly::sharing(old, rides.iter().filter_map(of_ride).chain(with_prop(laid_gate, Vec::new())))
}

fn rails(RideWays { queue, .. }: &RideWays) -> Vec<Instance> {
    let mut parts = Vec::new();
    let count = ((queue.length() - MOUTH - queue.ground_from) / POST_SPACING) as usize;
    for aside in [-RAIL_OFFSET, RAIL_OFFSET] {
        let foot = |post: usize| queue.point(queue.ground_from + POST_SPACING * post as f64, aside);
        let top = |post: usize| foot(post) + DVec3::Y * RAIL_HEIGHT;
        let mut rod = |from: DVec3, to: DVec3| {
            parts.push(Instance::rod(from.as_vec3(), to.as_vec3(), RAIL_RADIUS, paints::CREAM))
        };
        for post in (0..=count).filter(|_| count > 0) {
            rod(foot(post), top(post));
            if post > 0 {
                rod(top(post - 1), top(post));
            }
        }
    }
    parts
}

fn sign(ride: &RideOffer, RideWays { queue, .. }: &RideWays) -> Prop {
    let along = (queue.length() - MOUTH).max(queue.ground_from);
    let inward = (queue.point(along - MOUTH, 0.0) - queue.point(along, 0.0)).xz();
    let kind = Catalog::builtin().scenery.stock("plain-sign");
    let mut sign = Prop::new(
        kind,
        queue.point(along, SIGN_OFFSET).xz(),
        yaw_of(inward).to_degrees(),
        SIGN_SCALE,
    );
    let is_closed = ride.closure.is_some();
    sign.details.text = Some(if is_closed { "Closed" } else { "Way in" }.into());
    sign.details.paints[0] = is_closed.then_some(paints::RED);
    sign
}
