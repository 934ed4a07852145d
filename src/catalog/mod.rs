//! What a park can be made of: one record for each kind of thing, read from RON in `assets/`.

mod articulation;
mod coaster_type;
mod craft_type;
mod record;
mod scenery_type;
mod theme;
mod track_style;

use std::path::Path;
use std::sync::LazyLock;

use anyhow::{Result, bail};
use include_dir::{Dir, include_dir};

pub use self::articulation::Articulation;
pub use self::coaster_type::{CoasterType, SeatPlace, StationSize, WheelSound};
pub use self::craft_type::{CraftPhysics, CraftType};
pub use self::record::{Handle, Record, Records};
pub use self::scenery_type::{
    EffectKind, PaintScheme, SceneryCollider, SceneryType, Service, Snap,
};
pub use self::theme::Theme;
pub use self::track_style::{SteelSupports, TrackStyle};

/// The `assets/` folder, as it was when the game was built.
pub static EMBEDDED: Dir = include_dir!("$CARGO_MANIFEST_DIR/assets");

/// Every record, by kind.
#[derive(Clone, Default)]
pub struct Catalog {
    pub coaster_types: Records<CoasterType>,
    pub track_styles: Records<TrackStyle>,
    pub scenery: Records<SceneryType>,
    pub themes: Records<Theme>,
    pub craft: Records<CraftType>,
}

impl Catalog {
    /// The records that come with the game.
    pub fn builtin() -> &'static Self {
        static BUILTIN: LazyLock<Catalog> = LazyLock::new(|| {
            Catalog::from_embedded().expect("the tests read every embedded record")
        });
        &BUILTIN
    }

    fn from_embedded() -> Result<Self> {
        let mut catalog = Self::default();
        for file in EMBEDDED.dirs().flat_map(Dir::files) {
            catalog.add(file.path(), file.contents())?;
        }
        Ok(catalog)
    }

    /// Adds the record in a file. Its folder says what it is, as in `scenery/oak.ron`.
    pub fn add(&mut self, path: &Path, contents: &[u8]) -> Result<()> {
        match path.parent().and_then(Path::to_str) {
            Some("coasters") => self.coaster_types.add(path, contents),
            Some("styles") => self.track_styles.add(path, contents),
            Some("scenery") => self.scenery.add(path, contents),
            Some("themes") => self.themes.add(path, contents),
            Some("craft") => self.craft.add(path, contents),
            _ => bail!("{}: no kind of record belongs in this folder", path.display()),
        }
    }

    /// The styles of track that are offered for a type, its usual one first. A type with none of
    /// its own has those of the first type.
    pub fn styles_for<'a>(
        &'a self,
        kind: &CoasterType,
    ) -> impl Iterator<Item = &'a Handle<TrackStyle>> + use<'a> {
        let own = self.track_styles.iter().find(|style| style.for_type == kind.id());
        let id = own.map_or(self.coaster_types[0].id(), |style| &style.for_type);
        self.track_styles.iter().filter(move |style| style.for_type == id)
    }

    pub fn usual_style(&self, kind: &CoasterType) -> Handle<TrackStyle> {
        self.styles_for(kind).next().unwrap_or(&self.track_styles[0]).clone()
    }

    /// Refuses a record that names a mesh of which `has_mesh` knows nothing.
    #[cfg_attr(not(test), expect(dead_code, reason = "a test holds the embedded records to it"))]
    pub fn check_models(&self, has_mesh: impl Fn(&str) -> bool) -> Result<()> {
        self.coaster_types.check_models(&has_mesh)?;
        self.track_styles.check_models(&has_mesh)?;
        self.scenery.check_models(&has_mesh)?;
        self.themes.check_models(&has_mesh)?;
        self.craft.check_models(&has_mesh)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const STUMP: &str = r#"(id: "stump", name: "Stump", order: 15, model: "log",
        radius: 0.5, height: 0.4, colliders: [])"#;

    fn with_scenery(text: &str) -> Result<Catalog> {
        let mut catalog = Catalog::builtin().clone();
        catalog.add(Path::new("scenery/stump.ron"), text.as_bytes())?;
        Ok(catalog)
    }

    fn refusal_of(text: &str) -> String {
        format!("{:#}", with_scenery(text).err().unwrap())
    }

    #[test]
    fn a_record_takes_its_place_in_the_palette_by_its_order() {
        let catalog = with_scenery(STUMP).unwrap();
        let ids = catalog.scenery.iter().map(|kind| kind.id());
        let ids = Vec::from_iter(ids.skip_while(|id| *id != "oak").take(3));
        assert_eq!(ids, ["oak", "stump", "maple"]);
    }

    #[test]
    fn a_misspelt_field_is_refused_with_the_file_and_the_line() {
        let refusal = refusal_of(&STUMP.replace("radius", "radios"));
        assert!(refusal.starts_with("scenery/stump.ron, line 2, column "), "{refusal}");
    }

    #[test]
    fn an_id_that_is_taken_is_refused() {
        let refusal = refusal_of(&STUMP.replace("\"stump\"", "\"oak\""));
        assert!(refusal.contains("\"oak\" is taken"), "{refusal}");
    }

    #[test]
    fn a_size_of_nothing_is_refused_by_name() {
        let refusal = refusal_of(&STUMP.replace("0.4", "0.0"));
        assert!(refusal.contains("`height` must be above 0"), "{refusal}");
    }
}
