//! The cars of each type of coaster. The origin of every part but a restraint is midway between
//! the rails, and that of a restraint is on its hinge.

mod bodywork;
pub mod hanging;
pub mod riding;
mod seats;
pub mod wide;

use crate::level::Level;
use crate::model::{Mesh, Model, Part, part};
use crate::records::TypeRecord;
use crate::shape::merge;

type Parts = fn(&TypeRecord, Level) -> Vec<Part>;

pub struct CarDesign {
    chassis: Option<Parts>,
    body: Parts,
    nose: Option<Parts>,
    restraint: Parts,
}

impl CarDesign {
    pub fn model(&self, record: &TypeRecord) -> Model {
        let names = &record.car;
        let named = [(names.body, self.body), (names.restraint, self.restraint)];
        let meshes = named
            .into_iter()
            .chain(names.chassis.zip(self.chassis))
            .chain(names.nose.zip(self.nose));
        Model::rigid(meshes.flat_map(|(name, parts)| {
            Mesh::levels(name, move |level| by_material(&parts(record, level)))
        }))
    }
}

/// With one part for each material.
fn by_material(parts: &[Part]) -> Vec<Part> {
    let mut merged: Vec<Part> = Vec::new();
    for Part { material, .. } in parts {
        if merged.iter().all(|done| done.material != *material) {
            let alike = parts.iter().filter(|each| each.material == *material);
            merged.push(part(*material, merge(alike.map(|each| each.shape.clone()))));
        }
    }
    merged
}
