//! Edits that come from a button or a key, not from the pointer.

mod coaster;
mod course;
mod element;
mod guest;
mod prop;
pub(super) mod quantities;
mod selection;

use std::sync::Arc;

pub use self::coaster::CoasterCommand;
pub use self::course::CourseCommand;
pub use self::element::ElementCommand;
pub use self::guest::GuestCommand;
pub use self::prop::PropCommand;
pub use self::selection::{SelectionCommand, delete_pieces};
use super::context::EditContext;
use super::quantity::Quantity;
use super::tool_kind::{BrushSize, Offer, ToolKind};
use super::transaction::SelectAfter;
use crate::formats::Blueprint;
use crate::park::land::Paving;
use crate::park::{AttractionId, History};
use crate::shaping;

#[derive(Clone, Debug, PartialEq)]
pub enum EditCommand {
    Tool(ToolKind),
    /// Builds what is on offer, or snaps the carried piece on without pointing.
    Build,
    /// Lets go of what is held; failing that, of the selection; and failing that, of the tool.
    Cancel,
    JoinEnds,
    Undo,
    Redo,
    /// Changes a figure by this many of its steps.
    Step(Quantity, f64),
    Set(Quantity, f64),
    Element(ElementCommand),
    Place(Arc<Blueprint>),
    BrushSize(BrushSize),
    Paving(Paving),
    /// Whether a stroke that ends in mid-air is brought round to its start.
    CloseStrokes(bool),
    Selection(SelectionCommand),
    Coaster(CoasterCommand),
    Prop(PropCommand),
    Course(CourseCommand),
    Guest(GuestCommand),
    /// Sets the knob with this number.
    Tune {
        attraction: AttractionId,
        knob: usize,
        value: f64,
    },
    /// Keeps the time if it is the best.
    RecordLap {
        attraction: AttractionId,
        seconds: f64,
    },
    /// Marks a distance on the route, to ride from.
    Mark(f64),
    ShowOpenEnd,
    /// Goes to the coaster's warning with this number.
    ShowWarning(usize),
}

impl EditCommand {
    /// Whether it is carried out even when the player is not building.
    pub fn may_come_from_a_ride(&self) -> bool {
        matches!(self, Self::Tune { .. } | Self::RecordLap { .. })
    }

    /// Whether whatever is held or on offer is put down first.
    pub(super) fn interrupts(&self) -> bool {
        match self {
            Self::Build | Self::Mark(_) | Self::ShowOpenEnd | Self::ShowWarning(_) => false,
            Self::Element(command) => command.interrupts(),
            Self::Step(quantity, _) | Self::Set(quantity, _) => !matches!(
                quantity,
                Quantity::Element(_) | Quantity::KeyTime | Quantity::KeyValue(_)
            ),
            _ => true,
        }
    }
}

/// `interrupted` is the tool that was put down for it.
pub(super) fn apply(command: EditCommand, interrupted: &ToolKind, context: &mut EditContext) {
    match command {
        // Choosing the piece that is in the hand puts it back.
        EditCommand::Tool(tool @ (ToolKind::Piece(_) | ToolKind::Rider))
            if tool == *interrupted => {}
        // The selected element is where these go.
        EditCommand::Tool(tool @ ToolKind::Offer(Offer::Element(_) | Offer::Paste))
            if context.view().selected_element().is_some() =>
        {
            context.workspace.next_tool = Some(tool);
        }
        // More can be added to what is selected.
        EditCommand::Tool(ToolKind::Gather) => {
            context.workspace.selection = None;
            context.workspace.next_tool = Some(ToolKind::Gather);
        }
        EditCommand::Tool(tool) => {
            context.workspace.deselect();
            context.workspace.next_tool = Some(tool);
        }
        // These are for the tool in hand.
        EditCommand::Build | EditCommand::Cancel => {}
        EditCommand::JoinEnds => join_ends(context),
        // The newest thing that the player has done is the offer, and it has been put down.
        EditCommand::Undo if matches!(interrupted, ToolKind::Offer(Offer::Element(_))) => {}
        EditCommand::Undo => travel(History::undo, interrupted, context),
        EditCommand::Redo => travel(History::redo, interrupted, context),
        EditCommand::Step(quantity, steps) => quantities::step(quantity, steps, context),
        EditCommand::Set(quantity, value) => quantities::set(quantity, value, context),
        EditCommand::Element(command) => command.apply(context),
        EditCommand::Place(blueprint) => place(&blueprint, context),
        EditCommand::BrushSize(size) => context.workspace.brush = size,
        EditCommand::CloseStrokes(closes) => context.workspace.closes_strokes = closes,
        EditCommand::Paving(paving) => context.workspace.paving = paving,
        EditCommand::Selection(SelectionCommand::Delete) if !context.workspace.props.is_empty() => {
            PropCommand::Delete.apply(context);
        }
        EditCommand::Selection(SelectionCommand::Copy) if !context.workspace.props.is_empty() => {
            PropCommand::Copy.apply(context);
        }
        EditCommand::Selection(command) => command.apply(context),
        EditCommand::Coaster(command) => command.apply(context),
        EditCommand::Prop(command) => command.apply(context),
        EditCommand::Guest(command) => command.apply(context),
        EditCommand::Course(command) => command.apply(context),
        EditCommand::Tune { attraction, knob, value } => {
            context
                .edit(|park| park.change_attraction(attraction, |each| each.tuning[knob] = value));
        }
        EditCommand::RecordLap { attraction, seconds } => {
            course::record_lap(attraction, seconds, context)
        }
        EditCommand::Mark(distance) => context.workspace.mark = Some(distance),
        EditCommand::ShowOpenEnd => context.go_to_open_end(),
        EditCommand::ShowWarning(index) => show_warning(index, context),
    }
}

/// Undoes or redoes. A piece from the palette stays in the hand.
fn travel(step: fn(&mut History), interrupted: &ToolKind, context: &mut EditContext) {
    context.change_history(step);
    if let ToolKind::Piece(_) = interrupted {
        context.workspace.next_tool = Some(interrupted.clone());
    }
}

fn place(blueprint: &Blueprint, context: &mut EditContext) {
    match blueprint {
        Blueprint::Coaster(whole) => {
            coaster::carry(context.view().park.design.copy_of(whole), context)
        }
        Blueprint::Stretch(stretch) => {
            context.workspace.props.clear();
            context.workspace.clipboard = Some(stretch.track.clone());
            context.workspace.next_tool = Some(ToolKind::Offer(Offer::Paste));
        }
        Blueprint::Scenery(group) => prop::take_up(group.clone(), context),
    }
}

fn join_ends(context: &mut EditContext) {
    let Some(end) = context.view().open_end() else { return };
    context.workspace.selection = None;
    context.shape(SelectAfter::Same, move |coaster, _| shaping::close(coaster.layout(), end));
}

fn show_warning(index: usize, context: &mut EditContext) {
    let Some(&warning) = context.view().coaster().report.warnings.get(index) else { return };
    context.workspace.feedback.go_to = Some(warning.position);
    context.workspace.notify(format!("{} {}", warning.kind.message(), warning.kind.remedy()));
}
