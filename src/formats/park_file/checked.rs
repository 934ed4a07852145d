//! Values that are checked as they are read, so that an error has its line.

use glam::DVec2;
use serde::{Deserialize, Serialize};

use crate::park::Terrain;

/// Something that is written as a plainer record, and checked as it is read.
pub trait Recorded: Sized {
    type Record: Serialize + for<'de> Deserialize<'de>;
    fn record(&self) -> Self::Record;
    fn check(record: Self::Record) -> Result<Self, String>;
}

#[derive(Default)]
pub struct Checked<T>(pub T);

impl<T: Recorded> Serialize for Checked<T> {
    fn serialize<S: serde::Serializer>(&self, output: S) -> Result<S::Ok, S::Error> {
        self.0.record().serialize(output)
    }
}

impl<'de, T: Recorded> Deserialize<'de> for Checked<T> {
    fn deserialize<D: serde::Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        T::check(T::Record::deserialize(input)?).map(Self).map_err(serde::de::Error::custom)
    }
}

pub fn place(x: f64, z: f64) -> Result<DVec2, String> {
    let inside = [x, z].iter().all(|coordinate| coordinate.abs() <= Terrain::HALF_SIDE);
    inside
        .then_some(DVec2::new(x, z))
        .ok_or(format!("a place must be within {} m of the centre", Terrain::HALF_SIDE))
}

pub fn within(name: &str, value: f64, [least, most]: [f64; 2]) -> Result<f64, String> {
    (least..=most)
        .contains(&value)
        .then_some(value)
        .ok_or(format!("{name} must be from {least} to {most}"))
}
