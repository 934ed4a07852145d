//! One frame's scene.

use super::hands::ShownHands;
use super::{coasters, craft, hands, walker};
use crate::editor::{EditView, Editor};
use crate::math::Sphere;
use crate::player::{Mode, Player, Stage};
use crate::scene::{Daylight, Scene, prop_instance};
use crate::sim::WorldView;

/// The park and the world, as one frame shows them.
#[derive(Clone, Copy)]
pub struct ShownPark<'a> {
    pub editor: &'a Editor,
    pub view: EditView<'a>,
    pub world: WorldView<'a>,
}

/// How the park is being looked at.
pub(super) struct Framing {
    pub stage: Stage,
    pub focus: Sphere,
    pub on_table: bool,
    pub hour: f64,
}

/// `shows_handles` unless a dialog is in front of them. The scene's canvas is left as it is.
pub fn compose(
    scene: &mut Scene,
    shown: ShownPark,
    player: &Player,
    hands: Option<ShownHands>,
    shows_handles: bool,
) {
    let ShownPark { editor, view, world } = shown;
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

    let mut pointed_at = editor.pointed_at();
    match player.mode() {
        Mode::Build if shows_handles => {
            editor.draw(&view, scene);
            if view.settings.ghost {
                coasters::add_ghost_trains(scene, &view, world.time);
            }
        }
        Mode::Walk(walk) => {
            walker::add_walk(scene, walk);
            pointed_at = walk.aim;
        }
        _ => {}
    }
    if let Some(hands) = hands {
        hands::add_hands(scene, hands, stage, pointed_at);
    }
}

/// The land and the rides, with nothing of the player's own.
pub(super) fn add_park(scene: &mut Scene, shown: ShownPark, framing: &Framing, mode: &Mode) {
    let ShownPark { view, world, .. } = shown;
    scene.clear();
    scene.assets = view.park.assets.clone();
    scene.world_from_stage = framing.stage.world_from_stage();
    scene.on_table = framing.on_table;
    scene.focus = framing.focus;
    scene.daylight = Daylight::at(framing.hour);
    scene.clock = world.time;

    view.landscape().add_to(scene);
    if let Some(prop) = view.held_prop() {
        scene.solids.push(prop_instance(
            &view.park.assets,
            prop,
            view.park.ground().height(prop.place),
        ));
    }
    let scale = view.settings.colour_scale().filter(|_| mode.is_building());
    coasters::add_coasters(scene, shown.editor, &view, scale);
    coasters::add_trains(scene, &view, world);
    craft::add_attractions(scene, &view, world, mode);
}
