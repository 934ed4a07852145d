//! Commands that change the selected scenery, and the player's own models.

use std::sync::Arc;

use glam::{DQuat, DVec3};

use crate::catalog::{Handle, SceneryType};
use crate::editor::context::EditContext;
use crate::editor::tool_kind::ToolKind;
use crate::math::{Colour, wrap};
use crate::park::Terrain;
use crate::park::land::{OwnModel, Prop, PropGroup, Rearrangement};

#[derive(Clone, Debug, PartialEq)]
pub enum PropCommand {
    /// By some degrees: to the left, toward its front, and to its side.
    Turn(f64),
    Tilt(f64),
    Roll(f64),
    /// To this size for the first, and in proportion for the rest.
    Scale(f64),
    /// By some metres.
    Raise(f64),
    /// The first paint or the second. `None` is its kind's own.
    Paint(usize, Option<Colour>),
    Text(String),
    /// Takes a copy in hand.
    Copy,
    Delete,
    /// Puts it on the palette, and takes it in hand.
    AddModel(OwnModel),
    /// With all that are placed.
    RemoveModel(Handle<SceneryType>),
}

impl PropCommand {
    pub(super) fn apply(self, context: &mut EditContext) {
        let park = context.park();
        let props = Vec::from_iter(context.view().selected_props().cloned());
        match self {
            Self::AddModel(model) => {
                context.workspace.deselect();
                context.workspace.next_tool = Some(ToolKind::Place(model.kind.clone()));
                context.edit(|park| park.land.add_model(model));
            }
            Self::RemoveModel(kind) => {
                context.workspace.removal = Some(format!("Removed the model “{}”.", kind.name));
                context.workspace.next_tool = Some(ToolKind::Arrange);
                context.edit(|park| park.land.remove_model(&kind));
            }
            _ if props.is_empty() => {}
            Self::Copy => take_up(PropGroup::copied(String::new(), &props, park.land()), context),
            Self::Delete => {
                let what = match &props[..] {
                    [alone] => alone.kind.name.clone(),
                    all => format!("{} pieces of scenery", all.len()),
                };
                context.workspace.removal = Some(format!("Removed: {what}."));
                let ids = context.workspace.props.clone();
                context.edit(|park| park.land.scenery.remove_where(|prop| ids.contains(&prop.id)));
            }
            change => {
                // What an older park has on a poor site may still be changed.
                let stood_well = park.land().check_sites(&props).is_ok();
                let changed = change.changed(props, park.ground());
                if stood_well && let Err(refusal) = park.land().check_sites(&changed) {
                    return context.workspace.notify(refusal.to_string());
                }
                context.edit(|park| park.land.scenery.put_all(changed));
            }
        }
    }

    fn changed(self, mut props: Vec<Prop>, ground: &Terrain) -> Vec<Prop> {
        let heading = props[0].heading();
        let about = |axis: DVec3, degrees: f64| Rearrangement {
            rotation: DQuat::from_axis_angle(heading * axis, degrees.to_radians()),
            ..Rearrangement::NONE
        };
        let further =
            |degrees: f64, by: f64| wrap((degrees + by).to_radians()).to_degrees().round() + 0.0;
        let as_one_body = match (&self, &mut props[..]) {
            // One alone keeps its own three angles, even past upside down.
            (&Self::Tilt(by), [alone]) => {
                alone.details.tilt = further(alone.details.tilt, by);
                None
            }
            (&Self::Roll(by), [alone]) => {
                alone.details.roll = further(alone.details.roll, by);
                None
            }
            (&Self::Turn(by), _) => Some(about(DVec3::Y, by)),
            (&Self::Tilt(by), _) => Some(about(DVec3::X, by)),
            (&Self::Roll(by), _) => Some(about(DVec3::NEG_Z, by)),
            (&Self::Scale(to), [first, ..]) => {
                Some(Rearrangement { growth: to / first.scale, ..Rearrangement::NONE })
            }
            _ => None,
        };
        match as_one_body {
            Some(change) => change.apply(&props, ground, ground),
            None => props.into_iter().map(|prop| self.changed_alone(prop)).collect(),
        }
    }

    fn changed_alone(&self, mut prop: Prop) -> Prop {
        match self {
            Self::Raise(by) => {
                let lift = prop.details.lift + by;
                prop = prop.lifted_to(lift);
            }
            Self::Paint(coat, colour) => prop.details.paints[*coat] = *colour,
            Self::Text(text) if prop.kind.sign.is_some() => {
                prop.details.text = Some(text.as_str().into())
            }
            _ => {}
        }
        prop
    }
}

/// Takes a group in hand, to be set down as often as the player likes. Its models join the park first.
pub(super) fn take_up(group: PropGroup, context: &mut EditContext) {
    let known = Arc::clone(&context.view().park.land().models);
    let is_new = |model: &&OwnModel| known.iter().all(|old| old.kind != model.kind);
    let new = Vec::from_iter(group.models.iter().filter(is_new).cloned());
    if !new.is_empty() {
        context.edit(|park| new.into_iter().for_each(|model| park.land.add_model(model)));
    }
    context.workspace.deselect();
    context.workspace.stamp = Some(Arc::new(group));
    context.workspace.next_tool = Some(ToolKind::Stamp);
}
