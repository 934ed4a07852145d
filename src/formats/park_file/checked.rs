//! Values that are checked as they are read, so that an error has its line.

use std::fmt::Display;
use std::ops::RangeInclusive;

use glam::DVec2;
use serde::de::{DeserializeOwned, Error};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::park::Terrain;

/// Something that is written as a plainer record, and checked as it is read.
pub trait Recorded: Sized {
    type Record: Serialize + DeserializeOwned;

    fn record(&self) -> Self::Record;

    fn check(record: Self::Record) -> Result<Self, String>;
}

#[derive(Default)]
pub struct Checked<T>(pub T);

impl<T: Clone> Checked<T> {
    pub fn all(values: &[T]) -> Vec<Self> {
        values.iter().cloned().map(Self).collect()
    }

    pub fn values(list: Vec<Self>) -> Vec<T> {
        list.into_iter().map(|Self(value)| value).collect()
    }
}

impl<T: Recorded> Serialize for Checked<T> {
    fn serialize<S: Serializer>(&self, output: S) -> Result<S::Ok, S::Error> {
        self.0.record().serialize(output)
    }
}

impl<'de, T: Recorded> Deserialize<'de> for Checked<T> {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        let record = T::Record::deserialize(input)?;
        T::check(record).map(Self).map_err(D::Error::custom)
    }
}

pub fn place_in_park(x: f64, z: f64) -> Result<DVec2, String> {
    if x.abs() <= Terrain::HALF_SIDE && z.abs() <= Terrain::HALF_SIDE {
        Ok(DVec2::new(x, z))
    } else {
        Err(format!("a place must be within {} m of the centre", Terrain::HALF_SIDE))
    }
}

pub fn turn_in_degrees(turn: f64) -> Result<f64, String> {
    within("a turn", turn, -360.0..=360.0)
}

pub fn within<T: PartialOrd + Display>(
    name: &str,
    value: T,
    range: RangeInclusive<T>,
) -> Result<T, String> {
    if range.contains(&value) {
        Ok(value)
    } else {
        Err(format!("{name} must be from {} to {}", range.start(), range.end()))
    }
}
