//! Each type of coaster: its cars, and the station and walkways that fit them.

use crate::cars::{CarDesign, hanging, riding, wide};
use crate::model::Model;
use crate::records::TypeRecord;
use crate::simplify::with_far_levels;
use crate::station::Roof;
use crate::track_rig::bones;
use crate::{catwalk, station};

pub struct TypeDesign {
    pub id: &'static str,
    record: TypeRecord,
    car: CarDesign,
    roof: Roof,
}

macro_rules! design {
    ($id:literal, $car:expr, $roof:expr) => {
        TypeDesign {
            id: $id,
            record: TypeRecord::parse(include_str!(concat!("../../assets/coasters/", $id, ".ron"))),
            car: $car,
            roof: $roof,
        }
    };
}

pub fn all() -> [TypeDesign; 8] {
    [
        design!("sit-down", riding::SIT_DOWN, Roof::AWNING),
        design!("wooden", riding::WOODEN, Roof::BARN),
        design!("inverted", hanging::INVERTED, Roof::SLAB),
        design!("flying", hanging::FLYING, Roof::BUTTERFLY),
        design!("wing", wide::WING_CAR, Roof::GULL_WING),
        design!("dive", wide::DIVE, Roof::VAULT),
        design!("spinning", riding::SPINNING, Roof::BIG_TOP),
        design!("swinging", hanging::SWINGING, Roof::PAGODA),
    ]
}

impl TypeDesign {
    pub fn cars(&self) -> Model {
        with_far_levels(self.car.model(&self.record))
    }
}

pub fn stations() -> Model {
    let mut meshes = Vec::new();
    for TypeDesign { record, roof, .. } in all() {
        meshes.extend(station::meshes(record.station_model, &record, &roof));
        for (theme, roof) in &Roof::THEMED {
            let name = format!("{}_{theme}", record.station_model);
            meshes.extend(station::meshes(&name, &record, roof));
        }
        meshes.extend(catwalk::meshes(&record));
    }
    Model::skinned(meshes, bones())
}
