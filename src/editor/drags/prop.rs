//! Carrying scenery over the ground. The wheel, the stick or a twist of the wrist turns it.

use glam::{DQuat, DVec2, DVec3, Vec3Swizzles};

use crate::document::CompiledPark;
use crate::editor::context::EditContext;
use crate::editor::markers::add_ground_ring;
use crate::editor::picking::ground_point;
use crate::editor::tool::Drag;
use crate::editor::view::EditView;
use crate::input::Pointer;
use crate::math::{Colour, Pose};

use crate::park::land::{Prop, Rearrangement};
use crate::scene::{Scene, glowing_ball};

/// Degrees: for each notch of the wheel, for each degree of the wrist's twist, and the step.
const TURN_A_NOTCH: f64 = 15.0;
const TURN_A_TWIST: f64 = 2.0;
const TURN_STEP: f64 = 5.0;
const RING_MARGIN: f64 = 0.3;
/// More selected props than this each have a bead, which is less to draw than a ring.
const MOST_RINGS: usize = 12;
const BEAD_RADIUS: f64 = 0.005;
/// A press that moves by fewer metres than this only selects.
const LEAST_MOVE: f64 = 0.15;

pub fn add_prop_ring(prop: &Prop, colour: Colour, view: &EditView, scene: &mut Scene) {
    add_ground_ring(prop.place, prop.radius() + RING_MARGIN, colour, view, scene);
}

pub fn add_selection_rings(view: &EditView, scene: &mut Scene) {
    let has_many = view.workspace.props.len() > MOST_RINGS;
    for prop in view.selected_props() {
        if has_many || prop.details.lift > 1.0 {
            let middle = prop.base(view.park.ground()) + DVec3::Y * prop.height();
            scene.handles.push(glowing_ball(
                middle,
                middle.distance(view.eye) * BEAD_RADIUS,
                Colour::HIGHLIGHT,
            ));
        } else {
            add_prop_ring(prop, Colour::HIGHLIGHT, view, scene);
        }
    }
}

/// Where some props come to rest. One alone snaps to other pieces, or over track.
pub fn settled(props: Vec<Prop>, park: &CompiledPark) -> Vec<Prop> {
    let Ok([alone]) = <&[Prop; 1]>::try_from(&props[..]) else { return props };
    let layouts = park.coasters.iter().map(|coaster| coaster.layout());
    vec![park.land().snapped(alone.clone()).over_track(layouts, park.ground())]
}

pub struct PropDrag {
    originals: Vec<Prop>,
    /// The ground under the pointer: as it took hold, and now.
    grabbed_at: DVec2,
    point: DVec3,
    wrist: Option<Pose>,
    degrees_turned: f64,
}

impl PropDrag {
    /// `point` stands in for the ground under the pointer, if there is none.
    pub fn new(originals: Vec<Prop>, point: DVec3, pointer: &Pointer, view: &EditView) -> Self {
        let point = ground_point(pointer, view.park.ground()).unwrap_or(point);
        let wrist = pointer.hand.map(|hand| hand.pose);
        Self { originals, grabbed_at: point.xz(), point, wrist, degrees_turned: 0.0 }
    }

    /// For props that are not yet in the park.
    pub fn of_new(
        props: Vec<Prop>,
        point: DVec3,
        pointer: &Pointer,
        context: &mut EditContext,
    ) -> Self {
        let drag = Self::new(props, point, pointer, &context.view());
        context.workspace.preview.props = drag.carried(context.view().park);
        drag
    }

    fn turn(&self) -> f64 {
        (self.degrees_turned / TURN_STEP).round() * TURN_STEP
    }

    fn carried(&self, park: &CompiledPark) -> Vec<Prop> {
        let rotation = DQuat::from_rotation_y(self.turn().to_radians());
        let change =
            Rearrangement { rotation, shift: self.point.xz() - self.grabbed_at, growth: 1.0 };
        settled(change.apply(&self.originals, park.ground(), park.ground()), park)
    }
}

impl Drag for PropDrag {
    fn follow(&mut self, pointer: &Pointer, context: &mut EditContext) {
        self.point = ground_point(pointer, context.view().park.ground()).unwrap_or(self.point);
        self.degrees_turned += pointer.push * TURN_A_NOTCH;
        if let Some(hand) = pointer.hand
            && let Some(before) = self.wrist.replace(hand.pose)
        {
            self.degrees_turned -= TURN_A_TWIST * before.twist_to(&hand.pose).to_degrees();
        }

        if context.workspace.preview.props.is_empty() {
            if self.turn() == 0.0 && self.point.xz().distance(self.grabbed_at) < LEAST_MOVE {
                return;
            }
            let ids = context.workspace.props.clone();
            context.dab(move |land| land.scenery.remove_where(|prop| ids.contains(&prop.id)));
        }
        context.workspace.preview.props = self.carried(context.view().park);
    }

    fn release(self: Box<Self>, context: &mut EditContext) {
        let props = context.workspace.preview.props.clone();
        if let Err(refusal) = context.view().park.land().check_sites(&props) {
            context.workspace.notify(refusal.to_string());
            return context.workspace.discard_preview();
        }
        context.workspace.feedback.tick = true;
        if !props.is_empty() {
            context.workspace.props = props.iter().map(|prop| prop.id).collect();
            context.edit(|park| park.land.build(props));
        }
    }

    fn adjust_label(&self) -> Option<&'static str> {
        Some("Turn it")
    }

    fn point(&self) -> Option<DVec3> {
        Some(self.point)
    }
}
