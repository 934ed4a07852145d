//! The player's own models in a park file, and beside an autosave.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::Result;
use glam::DVec3;
use serde::{Deserialize, Serialize};

use super::MOST_MEGABYTES;
use super::checked::{Checked, Recorded, within};
use crate::catalog::{Record, SceneryType};
use crate::formats::text_file::{read_text, write_atomically};
use crate::park::land::{Land, OwnModel, Prop};

#[derive(Serialize, Deserialize)]
#[serde(rename = "Model", deny_unknown_fields)]
pub struct ModelRecord {
    id: String,
    name: String,
    size: (f64, f64, f64),
    #[serde(default)]
    data: Arc<str>,
}

impl Recorded for OwnModel {
    type Record = ModelRecord;

    fn record(&self) -> ModelRecord {
        let Self { kind, size, data } = self;
        ModelRecord {
            id: kind.id().into(),
            name: kind.name.clone(),
            size: (*size).into(),
            data: Arc::clone(data),
        }
    }

    fn check(ModelRecord { id, name, size, data }: ModelRecord) -> Result<Self, String> {
        let key =
            key_of(&id).ok_or("a model's `id` must be `model-` and then hexadecimal digits")?;
        let size = DVec3::from(size);
        for side in size.to_array() {
            within("each side of `size`", side, Self::SIDES)?;
        }
        Ok(Self::new(key, name, size, data))
    }
}

/// It names a file, so it may have nothing else in it.
fn key_of(id: &str) -> Option<&str> {
    let is_sound =
        |key: &&str| key.len() <= 32 && key.chars().all(|digit| digit.is_ascii_hexdigit());
    SceneryType::key_of_own_model(id).filter(is_sound)
}

/// What a prop is of until the models have been read, which come after it; and if its model is missing.
pub fn stand_in(id: &str) -> Option<OwnModel> {
    Some(OwnModel::new(key_of(id)?, "Missing model".into(), DVec3::ONE, "".into()))
}

/// Gives each prop its model's kind. A model that is named and is not there is added, with no data.
pub fn match_up(
    props: Vec<Checked<Prop>>,
    models: Vec<Checked<OwnModel>>,
) -> (Vec<Prop>, Vec<OwnModel>) {
    let mut props = Checked::values(props);
    let mut models = Checked::values(models);
    for prop in props.iter_mut().filter(|prop| prop.kind.is_own_model()) {
        match models.iter().find(|model| model.kind == prop.kind) {
            Some(model) => prop.kind = model.kind.clone(),
            None => models.extend(stand_in(prop.kind.id())),
        }
    }
    (props, models)
}

fn file_beside(park_path: &Path, model: &OwnModel) -> PathBuf {
    park_path.with_file_name(format!("{}.base64", model.kind.id()))
}

/// Moves each model's data into a file beside a park's, unless it is there already.
pub fn set_apart(land: &mut Land, park_path: &Path) -> Result<()> {
    for model in Arc::make_mut(&mut land.models) {
        let path = file_beside(park_path, model);
        if !path.metadata().is_ok_and(|file| file.len() == model.data.len() as u64) {
            write_atomically(&path, model.data.as_bytes())?;
        }
        model.data = "".into();
    }
    Ok(())
}

/// Undoes [`set_apart`]. A model whose file is missing is reported when it is shown.
pub fn gather(land: &mut Land, park_path: &Path) {
    for model in Arc::make_mut(&mut land.models).iter_mut().filter(|model| model.data.is_empty()) {
        model.data =
            read_text(&file_beside(park_path, model), MOST_MEGABYTES).unwrap_or_default().into();
    }
}
