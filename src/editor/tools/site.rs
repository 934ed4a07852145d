//! Places a craft's home, with a first course round it.

use glam::Vec3Swizzles;

use crate::catalog::{CraftPhysics, CraftType, Handle};
use crate::editor::context::EditContext;
use crate::editor::picking::Hit;
use crate::editor::tool::{Press, Prompt, Tool};
use crate::editor::tool_kind::ToolKind;
use crate::editor::view::EditView;
use crate::input::Pointer;
use crate::park::Attraction;

/// Metres between two homes of one kind, so that their craft do not start inside each other.
const LEAST_SPACING: f64 = 8.0;

pub struct SiteTool {
    pub craft: Handle<CraftType>,
    /// Whether it is one more, and not the one in hand that is to be moved.
    pub adds: bool,
}

impl SiteTool {
    /// A craft that is moved keeps its tuning.
    fn attraction_at(&self, hit: &Hit, view: &EditView) -> Result<Attraction, String> {
        let sited = Attraction::new(self.craft.clone(), hit.point.xz(), view.park.ground());
        let mut new = sited.map_err(|reason| reason.to_string())?;
        let attractions = &view.park.design.attractions;
        if let Some(moved) = view.attraction().filter(|_| !self.adds) {
            new = Attraction { id: moved.id, tuning: moved.tuning.clone(), ..new };
        }
        let mut neighbours =
            attractions.iter().filter(|other| other.craft == new.craft && other.id != new.id);
        if neighbours.any(|other| other.place.distance(new.place) < LEAST_SPACING) {
            return Err(format!("That is too near to another {}.", self.craft.home_name));
        }
        Ok(new)
    }
}

impl Tool for SiteTool {
    fn press(&mut self, hit: Option<Hit>, _: &Pointer, context: &mut EditContext) -> Press {
        let Some(hit) = hit else { return Press::Ignored };
        match self.attraction_at(&hit, &context.view()) {
            Err(reason) => context.workspace.notify(reason),
            Ok(attraction) => {
                context.workspace.attraction = Some(attraction.id);
                context.workspace.next_tool = Some(ToolKind::Course(self.craft.clone()));
                context.workspace.feedback.tick = true;
                context.edit(|park| match park.attraction(attraction.id) {
                    Some(_) => park.change_attraction(attraction.id, |old| *old = attraction),
                    None => park.attractions.push(attraction),
                });
            }
        }
        Press::Handled
    }

    fn prompt(&self, _: &EditView) -> Prompt {
        match self.craft.physics {
            CraftPhysics::Boat => Prompt::new("Place it", "Choose the shore of a lake."),
            CraftPhysics::Tank | CraftPhysics::Bird => {
                Prompt::new("Place it", "Choose some open, dry ground.")
            }
        }
    }
}
