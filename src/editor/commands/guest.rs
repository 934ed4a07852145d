//! What can be done with the selected guest, and with what guests say.

use std::sync::Arc;

use crate::editor::context::EditContext;
use crate::editor::workspace::Landing;
use crate::park::CoasterId;
use crate::sim::Thought;

#[derive(Clone, Debug, PartialEq)]
pub enum GuestCommand {
    /// Whether the view keeps with them.
    Follow(bool),
    RideBeside(CoasterId),
    /// Goes to its place, if it has one, and gives its advice.
    Show(Arc<Thought>),
}

impl GuestCommand {
    pub(super) fn apply(self, context: &mut EditContext) {
        context.workspace.is_following = self == Self::Follow(true);
        match self {
            Self::Follow(_) => {}
            Self::RideBeside(coaster) => {
                context.workspace.feedback.landing = Some(Landing::Train(coaster))
            }
            Self::Show(thought) => show(&thought, context),
        }
    }
}

fn show(thought: &Thought, context: &mut EditContext) {
    context.workspace.notify(format!("“{}” {}", thought.text, thought.advice));
    let Some((id, distance)) = thought.place else { return };
    let Some(point) = context
        .view()
        .park
        .coaster(id)
        .map(|coaster| coaster.layout().frame(distance).pose.position)
    else {
        return;
    };
    context.workspace.work_on(id);
    context.workspace.mark = Some(distance);
    context.workspace.feedback.go_to = Some(point);
}
