//! The scenery that a passing train sets off.

use std::sync::Arc;

use glam::Vec3;

use super::compiled_coaster::CompiledCoaster;
use crate::catalog::EffectKind;
use crate::math::Colour;
use crate::park::land::Prop;
use crate::park::{CoasterId, Land};
use crate::scene::prop_paints;

/// An effect answers the nearest track within these metres.
const REACH: f32 = 30.0;

#[derive(Clone, Copy, Debug)]
pub struct Effect {
    pub kind: EffectKind,
    pub source: Vec3,
    pub toward: Vec3,
    pub scale: f32,
    pub colour: Colour,
    pub coaster: CoasterId,
    /// When the middle of the train passes it, on that coaster's test run.
    pub cue: f64,
}

/// Coaster by coaster.
pub fn effects(land: &Land, coasters: &[Arc<CompiledCoaster>]) -> Vec<Effect> {
    let mut effects =
        Vec::from_iter(land.scenery.iter().filter_map(|prop| effect(prop, land, coasters)));
    effects.sort_by_key(|effect| effect.coaster);
    effects
}

fn effect(prop: &Prop, land: &Land, coasters: &[Arc<CompiledCoaster>]) -> Option<Effect> {
    let emitter = prop.kind.effect?;
    let world_from_model = prop.world_from_model(prop.base(&land.terrain)).as_affine3a();
    let source = world_from_model.transform_point3(emitter.source);
    let near = coasters
        .iter()
        .filter(|each| each.geometry.area.widened(REACH.into()).contains(prop.place));
    let modules = near.flat_map(|coaster| {
        coaster.track_model.modules.iter().map(move |module| (coaster, module))
    });
    let (coaster, module) = modules
        .filter(|(_, module)| module.centre.distance(source) < REACH)
        .min_by(|(_, a), (_, b)| a.centre.distance(source).total_cmp(&b.centre.distance(source)))?;
    let distance = coaster.layout().leg(module.piece)?.start + module.along;
    let [_, colour] = prop_paints(prop);
    Some(Effect {
        kind: emitter.kind,
        source,
        toward: world_from_model.transform_vector3(emitter.toward).normalize(),
        scale: prop.scale as f32,
        colour,
        coaster: coaster.id,
        cue: coaster.report.passing(distance)?.time,
    })
}
