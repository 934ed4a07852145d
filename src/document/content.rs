//! Everything that parks can be made of: the catalog's records, and the models that they name.

use crate::assets::Assets;
use crate::catalog::Catalog;

#[derive(Clone)]
pub struct Content {
    pub catalog: Catalog,
    pub assets: Assets,
}

impl Content {
    /// What comes with the game.
    pub fn builtin() -> Self {
        Self { catalog: Catalog::builtin().clone(), assets: Assets::builtin().clone() }
    }

    /// With more files, named as they would be in `assets/`.
    #[cfg(test)]
    pub fn with_files(mut self, files: &[(&str, &[u8])]) -> anyhow::Result<Self> {
        for &(name, contents) in files {
            if name.ends_with(".glb") {
                self.assets.add_model(name, contents)?;
            } else {
                self.catalog.add(name.as_ref(), contents)?;
            }
        }
        self.catalog.check_models(|name| self.assets.find(name).is_some())?;
        Ok(self)
    }
}
