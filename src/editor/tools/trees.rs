//! Scatters trees, clear of track, paths and water.

use std::f64::consts::{PI, TAU};

use glam::{DVec2, Vec3Swizzles};

use crate::document::CompiledPark;
use crate::editor::context::EditContext;
use crate::editor::drags::{LandBrush, LandStroke};
use crate::editor::picking::Hit;
use crate::editor::tool::{Press, Prompt, Tool};
use crate::editor::view::EditView;
use crate::input::Pointer;
use crate::park::land::Prop;
use crate::park::land::natural::tree_at;
use crate::scene::Scene;

/// Tries at planting a tree in each second: for each square metre, and however small the brush.
const TRIES_A_SQUARE_METRE: f64 = 0.038;
const LEAST_TRIES: f64 = 8.0;
/// Metres between a tree's crown and any track.
const FROM_TRACK: f64 = 3.0;

pub struct TreesTool;

impl Tool for TreesTool {
    fn press(&mut self, hit: Option<Hit>, _: &Pointer, context: &mut EditContext) -> Press {
        LandStroke::begin(hit, context, |start| Sowing {
            random: fastrand::Rng::with_seed(start.x.to_bits()),
        })
    }

    fn prompt(&self, _: &EditView) -> Prompt {
        LandStroke::<Sowing>::prompt()
    }

    fn draw(&self, view: &EditView, _: bool, scene: &mut Scene) {
        LandStroke::<Sowing>::draw_cursor(view, scene);
    }
}

struct Sowing {
    random: fastrand::Rng,
}

impl LandBrush for Sowing {
    fn work(&mut self, centre: DVec2, radius: f64, seconds: f64, context: &mut EditContext) {
        let rate = TRIES_A_SQUARE_METRE * PI * radius * radius + LEAST_TRIES;
        // Rounded up or down by chance, so that short frames add up to as many.
        let tries = (rate * seconds + self.random.f64()) as usize;
        let mut random = self.random.fork();
        let park = context.park();
        context.dab(move |land| {
            for _ in 0..tries {
                let offset = DVec2::from_angle(random.f64() * TAU) * radius * random.f64().sqrt();
                let tree = tree_at(centre + offset, &mut random);
                if is_clear_of_track(&tree, &park) {
                    land.plant(tree);
                }
            }
        });
    }
}

fn is_clear_of_track(tree: &Prop, park: &CompiledPark) -> bool {
    let mut track = park.coasters.iter().flat_map(|coaster| coaster.track_model.outline());
    track.all(|point| point.xz().as_dvec2().distance(tree.place) > tree.radius() + FROM_TRACK)
}
