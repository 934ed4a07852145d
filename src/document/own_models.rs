//! The player's own models, read into the assets.

use anyhow::{Context, Result};
use base64::Engine;
use base64::prelude::BASE64_STANDARD;

use crate::assets::{Assets, ModelId};
use crate::park::land::OwnModel;

#[derive(Clone, Default)]
pub struct OwnModels {
    /// With all of them that could be read.
    pub assets: Assets,
    /// Each with its id, or with why it has none.
    read: Vec<(OwnModel, Result<ModelId, String>)>,
}

impl OwnModels {
    pub fn none_in(assets: Assets) -> Self {
        Self { assets, read: Vec::new() }
    }

    /// Reads only those that are new.
    pub fn edited(&self, models: &[OwnModel]) -> Self {
        let Self { mut assets, mut read } = self.clone();
        for (_, outcome) in read.extract_if(.., |(old, _)| !models.contains(old)) {
            if let Ok(id) = outcome {
                assets.remove_model(id);
            }
        }
        if read.len() < self.read.len() {
            // There may now be room for one that had none.
            read.retain(|(_, outcome)| outcome.is_ok());
        }
        for model in models {
            if read.iter().all(|(old, _)| old.kind != model.kind) {
                let outcome = add(model, &mut assets).map_err(|error| format!("{error:#}"));
                if let Err(cause) = &outcome {
                    tracing::warn!("{}", fault(model, cause));
                }
                read.push((model.clone(), outcome));
            }
        }
        Self { assets, read }
    }

    /// Why one could not be read.
    pub fn fault_of(&self, model: &OwnModel) -> Option<String> {
        let (_, outcome) = self.read.iter().find(|(each, _)| each == model)?;
        Some(fault(model, outcome.as_ref().err()?))
    }

    /// A sentence about each that could not be read.
    pub fn faults(&self) -> impl Iterator<Item = String> {
        self.read.iter().filter_map(|(model, _)| self.fault_of(model))
    }
}

fn fault(model: &OwnModel, cause: &str) -> String {
    format!("The model “{}” is shown as a crate: {cause}.", model.kind.name)
}

fn add(model: &OwnModel, assets: &mut Assets) -> Result<ModelId> {
    anyhow::ensure!(!model.data.is_empty(), "its data is missing");
    let glb = BASE64_STANDARD.decode(model.data.as_bytes()).context("its data is damaged")?;
    assets.add_scene(&model.kind.model, &glb, model.size.as_vec3())
}
