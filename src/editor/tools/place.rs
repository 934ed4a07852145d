//! Places one kind of scenery, or a group that has been copied.

use std::ops::Range;

use glam::{DVec2, DVec3, Vec3Swizzles};

use crate::catalog::{Handle, SceneryType, Service, Snap};
use crate::editor::context::EditContext;
use crate::editor::drags::{PropDrag, add_selection_rings, settled};
use crate::editor::picking::{self, Hit, Target};
use crate::editor::tool::{Press, Prompt, Tool};
use crate::editor::view::EditView;
use crate::input::{LabelLine, Pointer};
use crate::math::Colour;
use crate::park::land::{Land, Prop};
use crate::scene::{Instance, Scene, prop_instance};

/// Each natural thing is turned by this many degrees from the last, so that no two face alike.
const NATURAL_TURN: f64 = 137.0;
const GHOST_GLOW: Colour = Colour::PREVIEW.amount(0.3);
/// Of a ghost and its twin in the very same place, either might be drawn last, and they would flicker.
const GHOST_SCALE: f64 = 1.005;
const REFUSED_GLOW: Colour = Colour::ALERT.amount(0.6);

pub enum PlaceTool {
    One(Handle<SceneryType>),
    Stamp,
}

impl PlaceTool {
    fn holds_arch(&self) -> bool {
        matches!(self, Self::One(kind) if kind.opening_height().is_some())
    }
    /// Before any snapping.
    fn new_props(&self, place: DVec2, view: &EditView) -> Vec<Prop> {
        match self {
            Self::One(kind) => vec![new_prop(kind, place, view)],
            Self::Stamp => {
                let stamp = view.workspace.stamp.as_ref();
                stamp.map_or(Vec::new(), |group| group.set_down(place, view.park.ground()))
            }
        }
    }
}

/// It is turned, scaled and painted like the last one, if that was of its kind. A first one faces
/// the player, but a stall or a bench always faces a path that is near.
fn new_prop(kind: &Handle<SceneryType>, place: DVec2, view: &EditView) -> Prop {
    const FACING_STEP: f64 = 45.0;
    let last = view.selected_prop().filter(|last| last.kind == *kind);
    let facing = |point: DVec2| {
        let way = point - place;
        (way.x.atan2(way.y).to_degrees() / FACING_STEP).round() * FACING_STEP
    };
    let usual = last.map_or(facing(view.eye.xz()), |last| last.turn);
    let turn = path_served(kind, place, view).map_or(usual, facing)
        + if kind.natural { NATURAL_TURN } else { 0.0 };
    let mut prop = Prop::new(kind.clone(), place, turn, last.map_or(1.0, |last| last.scale));
    prop.details.paints = last.map(|last| last.details.paints).unwrap_or_default();
    let name = view.design().name.chars().take(Prop::MOST_LETTERS);
    prop.details.text = kind.sign.map(|_| String::from_iter(name).into());
    prop
}

fn path_served(kind: &SceneryType, place: DVec2, view: &EditView) -> Option<DVec2> {
    /// In metres. Nearer than the first, it stands on the path.
    const BESIDE: Range<f64> = 1.0..20.0;
    kind.service.filter(|&service| service != Service::Gate)?;
    let network = &view.park.access.network;
    Some(network.middle(network.nearest(place)?))
        .filter(|path| BESIDE.contains(&path.distance(place)))
}

/// The nearest point at which the pointer is level with the top of a wall or a tower, and by it.
fn wall_top(pointer: &Pointer, land: &Land) -> Option<Hit> {
    let storeys = land
        .scenery
        .under(pointer.beam(0.0))
        .filter(|prop| matches!(prop.kind.snap, Some(Snap::Storey(_))));
    let points = storeys.filter_map(|prop| {
        let point = pointer.ray.on_plane(DVec3::Y * land.top_of(prop), DVec3::Y)?;
        (point.xz().distance(prop.place) < prop.radius()).then_some(point)
    });
    let point = points.max_by(|a, b| a.y.total_cmp(&b.y))?;
    Some(Hit { target: Target::Ground, point })
}

/// Whether the pointer is still where it has just put something, which another would only hide.
fn is_on_the_last(view: &EditView) -> bool {
    let Some(hit) = view.hover() else { return false };
    view.selected_props()
        .any(|last| last.kind.snap.is_none() && last.place.distance(hit.point.xz()) < last.radius())
}

impl Tool for PlaceTool {
    /// An arch or a roof goes on the track or the walls that are pointed at, and not on the ground behind.
    fn pick(&self, pointer: &Pointer, view: &EditView) -> Option<Hit> {
        match self {
            _ if self.holds_arch() => picking::piece(pointer, view.park),
            Self::One(kind) if kind.snap == Some(Snap::Roof) => wall_top(pointer, view.park.land()),
            _ => None,
        }
    }
    fn press(&mut self, hit: Option<Hit>, pointer: &Pointer, context: &mut EditContext) -> Press {
        let Some(Hit { point, .. }) = hit else { return Press::Ignored };
        let props = self.new_props(point.xz(), &context.view());
        Press::drag(PropDrag::of_new(props, point, pointer, context))
    }

    fn prompt(&self, _: &EditView) -> Prompt {
        if self.holds_arch() {
            return Prompt::new(
                "Place it",
                "Put it on low track, which it grows to span, or on the ground.",
            );
        }
        Prompt::new(
            "Place it",
            "Select the ground to place it. Hold, and twist your wrist to turn it.",
        )
        .or_with_mouse(
            "Click the ground to place it. While you hold the button, the {Adjust} turns it.",
        )
    }

    fn readout(&self, view: &EditView) -> Option<Vec<LabelLine>> {
        let Self::One(kind) = self else { return None };
        let prop = new_prop(kind, view.hover().filter(|_| !is_on_the_last(view))?.point.xz(), view);
        let refusal = view.park.land().check_site(&prop).err()?;
        Some(vec![LabelLine { name: "Here", text: refusal.in_brief().into() }])
    }

    fn draw(&self, view: &EditView, is_dragging: bool, scene: &mut Scene) {
        if is_dragging {
            return;
        }
        add_selection_rings(view, scene);
        let Some(hit) = view.hover().filter(|_| !is_on_the_last(view)) else { return };
        let land = view.park.land();
        let props = settled(self.new_props(hit.point.xz(), view), view.park);
        let glow = if land.check_sites(&props).is_ok() { GHOST_GLOW } else { REFUSED_GLOW };
        for mut prop in props {
            prop.scale *= GHOST_SCALE;
            let ghost = prop_instance(&view.park.assets, &prop, prop.base(&land.terrain));
            scene.solids.push(Instance { glow, ..ghost });
        }
    }
}
