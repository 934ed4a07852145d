//! Moves the gates of an attraction's course.

use glam::DVec3;

use crate::editor::context::EditContext;
use crate::editor::picking::{self, Candidate, Hit, Target, ground_point};
use crate::editor::tool::{Drag, Press, Prompt, Tool};
use crate::editor::view::EditView;
use crate::input::Pointer;
use crate::park::{Attraction, Terrain};

/// Metres of height for each notch of the wheel.
const RISE_A_NOTCH: f64 = 3.0;

pub struct CourseTool;

impl Tool for CourseTool {
    fn pick(&self, pointer: &Pointer, view: &EditView) -> Option<Hit> {
        let attraction = view.attraction()?;
        let gate = |index| Candidate {
            target: Target::Gate(index),
            point: attraction.gate(index, view.park.ground()).position,
            radius: attraction.craft.gate_radius,
        };
        picking::best(pointer, (0..attraction.gates.len()).map(gate))
    }

    fn press(&mut self, hit: Option<Hit>, pointer: &Pointer, context: &mut EditContext) -> Press {
        let Some(Hit { target: Target::Gate(gate), point }) = hit else { return Press::Ignored };
        let Some(attraction) = context.view().attraction().cloned() else { return Press::Ignored };
        let reach = pointer.ray.nearest_along(point);
        Press::drag(GateDrag { attraction, gate, reach, grabbed: Some(pointer.ray.at(reach)) })
    }

    fn prompt(&self, view: &EditView) -> Prompt {
        match view.target() {
            Some(Target::Gate(_)) => Prompt::new("Grab the gate", "Drag the gate somewhere else.")
                .or_with_mouse("Drag the gate. The {Adjust} raises one that is in the air."),
            _ if view.attraction().is_some() => Prompt::idle(
                view,
                "Board it, or drag its gates. The white one starts and ends a lap.",
            ),
            _ => Prompt::idle(view, "Press Place to put it in the park."),
        }
    }
}

struct GateDrag {
    attraction: Attraction,
    gate: usize,
    /// How far along a hand's pointer the gate is.
    reach: f64,
    /// Where it was grabbed, until the pointer has left there. A mere click must not move it.
    grabbed: Option<DVec3>,
}

impl GateDrag {
    fn destination(&self, pointer: &Pointer, ground: &Terrain) -> DVec3 {
        let now = self.attraction.gate(self.gate, ground).position;
        if !self.attraction.craft.flies() {
            return ground_point(pointer, ground).unwrap_or(now);
        }
        if pointer.hand.is_some() {
            return pointer.ray.at(self.reach);
        }
        let raised = now + DVec3::Y * pointer.push * RISE_A_NOTCH;
        pointer.ray.on_plane(raised, DVec3::Y).unwrap_or(raised)
    }
}

impl Drag for GateDrag {
    fn follow(&mut self, pointer: &Pointer, context: &mut EditContext) {
        self.grabbed.take_if(|point| pointer.has_left(*point) || pointer.push != 0.0);
        if self.grabbed.is_some() {
            return;
        }
        let destination = self.destination(pointer, context.view().park.ground());
        self.attraction.gates_mut()[self.gate] = Attraction::allowed_gate(destination);
        context.workspace.preview.attraction = Some(self.attraction.clone());
    }

    fn release(self: Box<Self>, context: &mut EditContext) {
        let moved = self.attraction;
        context.edit(|park| park.change_attraction(moved.id, |attraction| *attraction = moved));
    }
}
