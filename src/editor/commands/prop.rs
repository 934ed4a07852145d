//! Commands that change the selected piece of scenery.

use crate::editor::context::EditContext;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum PropCommand {
    /// By some degrees to the left.
    Turn(f64),
    Scale(f64),
    Delete,
}

impl PropCommand {
    pub(super) fn apply(self, context: &mut EditContext) {
        let Some(prop) = context.view().selected_prop().cloned() else { return };
        if self == Self::Delete {
            context.workspace.removal = Some(format!("Removed: {}.", prop.kind.name));
        }
        context.edit(|park| match self {
            Self::Turn(by) => {
                park.land.scenery.put(prop.placed(prop.place, prop.turn + by, prop.scale))
            }
            Self::Scale(by) => {
                park.land.scenery.put(prop.placed(prop.place, prop.turn, prop.scale + by))
            }
            Self::Delete => park.land.scenery.remove(prop.id),
        });
    }
}
