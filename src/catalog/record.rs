//! What all records have in common: a string id, a place in a list, and a shared handle.

use std::fmt;
use std::ops::Deref;
use std::path::Path;
use std::sync::Arc;

use anyhow::{Context, Result, anyhow, ensure};
use serde::de::DeserializeOwned;

/// One kind of thing, as its file in `assets/` describes it.
pub trait Record: DeserializeOwned {
    /// What messages call a record of this type.
    const NOUN: &str;

    /// What park files call it. It never changes once it has been released.
    fn id(&self) -> &str;

    /// Records are offered from the lowest order up.
    fn order(&self) -> u32;

    /// The names of the meshes that it is drawn with.
    fn models(&self) -> Vec<&str>;

    /// Refuses values that the game cannot work with.
    fn validate(&self) -> Result<()>;
}

pub(super) fn ensure_positive(field: &str, value: f64) -> Result<()> {
    ensure!(value > 0.0 && value.is_finite(), "`{field}` must be above 0");
    Ok(())
}

/// A shared record. Whatever is in a park holds one, and so needs no catalog to be understood.
pub struct Handle<T>(Arc<T>);

impl<T> From<T> for Handle<T> {
    fn from(record: T) -> Self {
        Self(Arc::new(record))
    }
}

impl<T> Clone for Handle<T> {
    fn clone(&self) -> Self {
        Self(Arc::clone(&self.0))
    }
}

impl<T> Deref for Handle<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.0
    }
}

impl<T: Record> PartialEq for Handle<T> {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0) || self.id() == other.id()
    }
}

impl<T: Record> fmt::Debug for Handle<T> {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(self.id())
    }
}

/// The records of one type, in their order.
pub struct Records<T>(Vec<Handle<T>>);

impl<T> Default for Records<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<T> Clone for Records<T> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}

impl<T> Deref for Records<T> {
    type Target = [Handle<T>];

    fn deref(&self) -> &[Handle<T>] {
        &self.0
    }
}

impl<T: Record> Records<T> {
    /// The record with an id. The error lists the ids that there are.
    pub fn find(&self, id: &str) -> Result<Handle<T>> {
        self.iter().find(|record| record.id() == id).cloned().with_context(|| {
            let known: Vec<&str> = self.iter().map(|record| record.id()).collect();
            format!("there is no {} called {id:?}; choose from {}", T::NOUN, known.join(", "))
        })
    }

    /// For an id that the game's own code names, and that the embedded catalog therefore has.
    pub fn stock(&self, id: &str) -> Handle<T> {
        self.find(id).expect("the embedded catalog has the record")
    }

    pub(super) fn check_models(&self, has_mesh: impl Fn(&str) -> bool) -> Result<()> {
        for record in self.iter() {
            for model in record.models() {
                ensure!(
                    has_mesh(model),
                    "the {} {:?} needs a mesh called {model:?}",
                    T::NOUN,
                    record.id()
                );
            }
        }
        Ok(())
    }

    pub(super) fn add(&mut self, path: &Path, contents: &[u8]) -> Result<()> {
        let file = path.display();
        let record: T = ron::de::from_bytes(contents).map_err(|error| {
            let place = error.span.start;
            anyhow!("{file}, line {}, column {}: {}", place.line, place.col, error.code)
        })?;
        record.validate().with_context(|| file.to_string())?;
        ensure!(self.find(record.id()).is_err(), "{file}: the id {:?} is taken", record.id());

        let index = self.0.partition_point(|other| other.order() <= record.order());
        self.0.insert(index, record.into());
        Ok(())
    }
}
