//! One frame's scene.

use super::fireworks::Fireworks;
use super::ghost_hand::Demonstration;
use super::hands::{Aim, ShownHands};
use super::miniatures::{ModelMaker, PlacedMiniature};
use super::{coasters, craft, effects, guests, hands, hoops, undergrowth, walker};
use crate::editor::{EditView, Editor};
use crate::math::Sphere;
use crate::player::{Mode, Player, Stage};
use crate::scene::{Daylight, Scene, prop_instance};

/// In a headset a handle is drawn this share of the way from the eyes to its place, so that the
/// track that it lies on does not hide it.
const HANDLE_NEARNESS: f32 = 0.975;

/// The park and the world, as one frame shows them.
#[derive(Clone, Copy)]
pub struct ShownPark<'a> {
    pub editor: &'a Editor,
    pub view: EditView<'a>,
}

/// What the interface adds to the park.
pub struct Overlay<'a, Miniatures> {
    pub hands: Option<ShownHands<'a>>,
    pub miniatures: Miniatures,
    pub demonstration: Option<Demonstration>,
    pub fireworks: Option<Fireworks>,
    /// Unless a dialog is in front of them.
    pub shows_handles: bool,
    pub has_true_depth: bool,
}

/// How the park is being looked at.
pub(super) struct Framing {
    pub stage: Stage,
    pub focus: Sphere,
    pub on_table: bool,
    pub hour: f64,
}

/// The scene's canvas is left as it is.
pub fn compose(
    scene: &mut Scene,
    shown: ShownPark,
    player: &Player,
    overlay: Overlay<impl Iterator<Item = PlacedMiniature>>,
) {
    let ShownPark { editor, view } = shown;
    let ground = view.park.ground();
    let stage = player.stage(ground);
    let framing = Framing {
        stage,
        focus: player.focus(ground),
        on_table: player.is_at_table(ground),
        hour: view.settings.hour,
    };
    add_park(scene, shown, &framing, player.mode());
    scene.fade = player.darkness();
    let vignette = f32::from(view.settings.comfort.vignette.min(100)) / 100.0;
    scene.vignette = vignette * player.mode().unease() as f32;

    scene.has_true_depth = overlay.has_true_depth;

    let mut aim = Aim::Ray(editor.pointed_at());
    match player.mode() {
        Mode::Build if overlay.shows_handles => {
            add_handles(scene, shown);
            if !editor.points_with_ray() {
                aim = Aim::NoRay;
            }
        }
        Mode::Walk(walk) => {
            walker::add_walk(scene, walk);
            aim = if walk.arc.is_some() { Aim::NoRay } else { Aim::Ray(walk.aim) };
        }
        _ => {}
    }
    if let Some(hands) = overlay.hands {
        hands::add_hands(scene, hands, stage, aim);
    }
    for PlacedMiniature { model, room_from_model } in overlay.miniatures {
        let world_from_model = stage.world_from_room() * room_from_model;
        ModelMaker { scene, world_from_model, kind: &view.coaster().kind }.add(model);
    }
    if let Some(demonstration) = overlay.demonstration {
        demonstration.add_to(scene);
    }
    if let Some(fireworks) = overlay.fireworks {
        fireworks.add_to(scene);
    }
}

fn add_handles(scene: &mut Scene, ShownPark { editor, view }: ShownPark) {
    editor.draw(&view, scene);
    coasters::add_buried_track(scene, &view);
    if scene.has_true_depth {
        for handle in &mut scene.handles {
            *handle = handle.scaled_about(view.eye.as_vec3(), HANDLE_NEARNESS);
        }
    }
    // It would drive over whatever is in hand.
    if view.settings.ghost && !editor.grasp().is_drag() {
        coasters::add_ghost_trains(scene, &view, view.world.time);
    }
}

/// The land and the rides, with nothing of the player's own.
pub(super) fn add_park(scene: &mut Scene, shown: ShownPark, framing: &Framing, mode: &Mode) {
    let ShownPark { view, editor } = shown;
    let world = view.world;
    scene.clear();
    scene.assets = view.park.assets.clone();
    scene.world_from_stage = framing.stage.world_from_stage();
    scene.on_table = framing.on_table;
    scene.focus = framing.focus;
    scene.daylight = Daylight::at(framing.hour);
    scene.clock = world.time;

    view.landscape().add_to(scene);
    scene.add_untinted(&view.park.access.assembly);
    hoops::add_hoops(scene, &view);
    undergrowth::add_undergrowth(scene, view.landscape());
    effects::add_effects(scene, &view.landscape().effects, world);
    // A sign's text is too slow to set in every frame, and comes back when it is put down.
    for prop in view.held_props() {
        scene.solids.push(prop_instance(&view.park.assets, prop, prop.base(view.park.ground())));
    }
    coasters::add_coasters(scene, editor, &view, mode);
    coasters::add_trains(scene, &view, world, mode);
    craft::add_attractions(scene, &view, world, mode);
    guests::add_guests(scene, &view, editor.held_guest(), mode);
}
