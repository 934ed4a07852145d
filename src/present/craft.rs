//! The craft, their homes and their courses.

use glam::{DAffine3, DVec3, Vec3};

use super::{boat, tank, wake};
use crate::assets::{Mesh, Playing, stock};
use crate::editor::EditView;
use crate::math::{Colour, Pose};
use crate::park::land::WATER_LEVEL;
use crate::park::{Attraction, Terrain};
use crate::player::Mode;
use crate::scene::{Instance, Scene, glowing_handle};
use crate::sim::{CraftParts, CraftState, Gull, WorldView};

const GATE_PAINT: Colour = Colour::hex(0xf58a1b);
/// Gulls and buoys are small, but are looked for from afar: they keep their detail as if they had
/// this radius.
const DETAIL_RADIUS: f32 = 3.0;
/// The clips of a gull's model. Its glide takes as long as this many wingbeats.
const GLIDE: usize = 0;
const FLAP: usize = 1;
const BEATS_A_GLIDE: f64 = 6.0;

/// Which of a course's gates have a ring in them.
#[derive(Clone, Copy)]
enum Rings {
    None,
    All,
    /// The one to go through next, and all that are in the air.
    Next(usize),
}

pub fn add_attractions(scene: &mut Scene, view: &EditView, world: WorldView, mode: &Mode) {
    let ground = view.park.ground();
    let edited = view.attraction().filter(|_| mode.is_building());
    for attraction in &view.park.design.attractions {
        let craft = world.craft(attraction.id);
        let is_driven = matches!(mode, Mode::Drive(drive) if drive.attraction.id == attraction.id);
        match (edited.filter(|edited| edited.id == attraction.id), craft) {
            (Some(edited), _) => add_course(scene, edited, Rings::All, ground),
            (_, Some(craft)) if is_driven => {
                add_course(scene, attraction, Rings::Next(craft.progress.next_gate), ground)
            }
            _ => add_course(scene, attraction, Rings::None, ground),
        }
        if let Some(craft) = craft {
            add_craft(scene, craft, world, view, ground);
        }
    }
}

fn add_craft(
    scene: &mut Scene,
    state: &CraftState,
    world: WorldView,
    view: &EditView,
    ground: &Terrain,
) {
    let craft = &state.attraction.craft;
    let assets = &view.park.assets;
    let model = assets.named(&craft.model);
    let pose = state.motion.at(world.blend);
    let mut home = state.attraction.home(ground);
    match &state.parts {
        CraftParts::Boat { effort, helm, wake } => {
            boat::add_controls(scene, &pose, *helm, state.velocity.length(), *effort);
            scene.solids.push(Instance::at(model, &pose, craft.paint));
            wake::add_wake(scene, wake, world.time);
            home.position.y = WATER_LEVEL;
        }
        CraftParts::Tank(parts) => {
            scene.solids.push(Instance::at(model, &pose, craft.paint));
            tank::add_parts(scene, parts, &pose, craft.paint, world.blend);
        }
        CraftParts::Gulls { giant, flock, .. } => {
            for gull in flock.iter().chain([giant]) {
                add_gull(scene, gull, model, world.blend);
            }
            scene.solids.push(Instance::at(&stock::SADDLE, &pose, craft.paint));
        }
    }
    if let Some(name) = &craft.home_model {
        scene.solids.push(Instance::at(assets.named(name), &home, craft.paint));
    }
}

fn add_gull(scene: &mut Scene, gull: &Gull, model: &Mesh, blend: f64) {
    let transform = gull.motion.at(blend).affine() * DAffine3::from_scale(DVec3::splat(gull.size));
    let mut instance = Instance::new(model, transform.as_affine3a(), Colour::WHITE);
    instance.size = instance.size.max(DETAIL_RADIUS);
    let clips = [
        Playing { clip: GLIDE, cycles: gull.beats / BEATS_A_GLIDE },
        Playing { clip: FLAP, cycles: gull.beats },
    ];
    scene.add_animated(instance, clips, gull.effort as f32);
}

fn add_course(scene: &mut Scene, attraction: &Attraction, rings: Rings, ground: &Terrain) {
    let craft = &attraction.craft;
    for index in 0..attraction.gates.len() {
        let gate = attraction.gate(index, ground);
        let paint = if index == 0 { Colour::WHITE } else { GATE_PAINT };
        let ring = match rings {
            Rings::Next(next) if next == index => Some(Colour::PREVIEW),
            Rings::Next(_) => craft.flies().then_some(paint),
            Rings::All => Some(paint),
            Rings::None => None,
        };
        if let Some(colour) = ring {
            let ring =
                glowing_handle(&stock::RING, &gate, craft.gate_radius, craft.gate_radius, colour);
            scene.solids.push(Instance { casts_shadow: false, ..ring });
        }
        if !craft.flies() {
            add_buoys(scene, &gate, craft.gate_radius, paint, ground);
        }
    }
}

fn add_buoys(scene: &mut Scene, gate: &Pose, radius: f64, paint: Colour, ground: &Terrain) {
    for side in [-radius, radius] {
        let mut place = gate.point(DVec3::X * side);
        place.y -= ground.headroom(place);
        let buoy = Instance::upright(&stock::BUOY, place.as_vec3(), Vec3::ONE, paint);
        scene.solids.push(Instance { size: DETAIL_RADIUS, ..buoy });
    }
}
