//! Commands for a whole coaster.

use crate::catalog::{CoasterType, Handle, Theme, TrackStyle};
use crate::editor::context::EditContext;
use crate::editor::selection::Selection;
use crate::editor::tool_kind::ToolKind;

use crate::math::{Colour, Sphere};
use crate::park::{Coaster, Overrides, PaintedPart, PlacedSupports};
use crate::track::Track;
use crate::train::TrainConfig;

#[derive(Clone, Debug, PartialEq)]
pub enum CoasterCommand {
    /// These two give the player a coaster to set down.
    Add,
    Duplicate,
    Mirror,
    /// Takes the park's next coaster in hand.
    Next,
    Remove,
    SelectAll,
    Rename(String),
    /// These two count on from the number that it has when their turn comes.
    AddCars(isize),
    AddTrains(isize),
    Shuttle(bool),
    /// With the style of track that it is to have.
    Type(Handle<CoasterType>, Handle<TrackStyle>),
    /// Gives it its type's own heartline and row spacing again.
    UsualMeasurements,
    AutomaticSupports,
    Style(Handle<TrackStyle>),
    Theme(Handle<Theme>),
    Paint(PaintedPart, Colour),
}

impl CoasterCommand {
    pub(super) fn apply(self, context: &mut EditContext) {
        match self {
            Self::Add => carry(context.view().park.design.next_coaster(), context),
            Self::Duplicate => {
                carry(context.view().park.design.copy_of(context.view().design()), context)
            }
            Self::Mirror => {
                context.propose_placed(context.view().design().clone(), Track::mirror_image);
                context.commit_track();
            }
            Self::Next => take_next(context),
            Self::Remove => remove(context),
            Self::SelectAll => select_all(context),
            Self::Rename(name) => rename(name, context),
            Self::AddCars(more) => change(context, |coaster| {
                count_on(&mut coaster.trains.cars, more, coaster.kind.most_cars())
            }),
            Self::AddTrains(more) => change(context, |coaster| {
                count_on(&mut coaster.trains.count, more, TrainConfig::MOST_TRAINS)
            }),
            Self::Shuttle(shuttle) => change(context, |coaster| coaster.trains.shuttle = shuttle),
            Self::Type(kind, style) => change(context, |coaster| coaster.change_type(kind, style)),
            Self::UsualMeasurements => change(context, |coaster| {
                coaster.overrides =
                    Overrides { heartline: None, row_spacing: None, ..coaster.overrides };
            }),
            Self::AutomaticSupports => {
                change(context, |coaster| coaster.supports = PlacedSupports::default())
            }
            Self::Style(style) => change(context, |coaster| coaster.look.style = style),
            Self::Theme(theme) => change(context, |coaster| coaster.look.change_theme(theme)),
            Self::Paint(part, colour) => {
                change(context, |coaster| *coaster.look.livery.colour_mut(part) = colour)
            }
        }
    }
}

pub(super) fn change(context: &mut EditContext, change: impl FnOnce(&mut Coaster)) {
    let coaster = context.workspace.coaster;
    context.edit(|park| park.change_coaster(coaster, change));
}

fn count_on(count: &mut usize, more: isize, most: usize) {
    *count = count.saturating_add_signed(more).clamp(1, most);
}

/// Gives the player a new coaster to set down.
pub(super) fn carry(coaster: Coaster, context: &mut EditContext) {
    context.workspace.deselect();
    context.workspace.newcomer = Some(coaster);
    context.workspace.next_tool = Some(ToolKind::NewCoaster);
}

fn take_next(context: &mut EditContext) {
    let park = context.park();
    let next = &park.coasters[(context.view().coaster_index() + 1) % park.coasters.len()];
    context.workspace.work_on(next.id);
    context.workspace.feedback.show = Some(Sphere::around(next.track_model.outline()).into());
}

/// A park keeps its last coaster.
fn remove(context: &mut EditContext) {
    let removed = context.workspace.coaster;
    if context.view().park.coasters.len() > 1 {
        context.workspace.removal = Some(format!("Removed “{}”.", context.view().design().name));
        context.edit(|park| park.coasters.retain(|coaster| coaster.id != removed));
    }
}

fn select_all(context: &mut EditContext) {
    let track = context.view().coaster().track();
    let before_gap = track.joints().iter().take_while(|joint| joint.piece.is_some()).count();
    if before_gap < track.piece_count() {
        context.workspace.notify("Only the track from the station to the first gap is selected.");
    }
    context.workspace.deselect();
    context.workspace.selection = Some(Selection::Stretch(0..before_gap));
    context.workspace.next_tool = Some(ToolKind::Stretch);
}

fn rename(name: String, context: &mut EditContext) {
    let namesake = context.view().park.design.coaster_named(&name);
    if namesake.is_some_and(|other| other.id != context.workspace.coaster) {
        return context.workspace.notify(format!("There is already a coaster called “{name}”."));
    }
    change(context, |coaster| coaster.name = name);
}
