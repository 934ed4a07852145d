//! One coaster, with all that is worked out from its design.

use std::sync::{Arc, Mutex, PoisonError};

use glam::DVec3;

use super::brake_fins::{BrakeFins, brake_fins};
use super::colour_scale::ColourScale;
use super::misfit::{MisfitElement, misfits};
use super::station::StationModel;
use super::structure::Structure;
use super::supports_model::SupportsModel;
use super::track_model::{Module, TrackModel};
use crate::catalog::{CoasterType, Handle};
use crate::math::{Area, Colour, Pose};
use crate::park::{Challenge, Coaster, CoasterGeometry, CoasterId, Site};
use crate::track::{Layout, Track};
use crate::train::{Blocks, Report, TrainConfig};

/// A coaster's curves, supports, test run and models.
pub struct CompiledCoaster {
    pub id: CoasterId,
    pub kind: Handle<CoasterType>,
    /// What it was worked out from. A preview's track is not this one's.
    pub(super) design: Coaster,
    pub geometry: CoasterGeometry,
    pub structure: Structure,
    pub report: Report,
    pub misfits: Vec<MisfitElement>,
    pub track_model: Arc<TrackModel>,
    pub supports_model: SupportsModel,
    pub station: Option<Arc<StationModel>>,
    pub brake_fins: Vec<BrakeFins>,
    readings: Mutex<Option<Readings>>,
}

/// The colour of each module of track, on the scale that was last asked for.
struct Readings {
    scale: ColourScale,
    colours: Arc<[Colour]>,
}

/// What need not be worked out again.
pub(super) struct Reusable<'a> {
    /// The same coaster before an edit.
    pub old: Option<&'a CompiledCoaster>,
    /// Where anything in the park has changed since.
    pub changed: &'a [Area],
    /// Stands in for trying the blocks again.
    pub blocks: Option<&'a Blocks>,
}

impl CompiledCoaster {
    /// `geometry` and `track_model` stand in for the track of `design`.
    pub(super) fn new(
        design: &Coaster,
        geometry: CoasterGeometry,
        track_model: Arc<TrackModel>,
        site: &Site,
        Reusable { old, changed, blocks }: Reusable,
    ) -> Self {
        let old_structure = old.map(|old| (&old.structure, changed));
        let structure = Structure::new(&geometry.layout, site, design, old_structure);
        let old_station = old.and_then(|old| old.station.as_ref());
        let old_supports = old.map(|old| &old.supports_model);
        let report = structure.report(&geometry, blocks);
        Self {
            id: design.id,
            kind: design.kind.clone(),
            design: design.clone(),
            misfits: misfits(&geometry.layout, &design.kind, &report),
            station: StationModel::new(design, &geometry.layout, &report.line, site, old_station),
            brake_fins: brake_fins(&geometry.layout, &report.line),
            report,
            supports_model: SupportsModel::new(
                &structure,
                design.look.livery.supports,
                old_supports,
            ),
            readings: Mutex::default(),
            track_model,
            structure,
            geometry,
        }
    }

    /// Whether it was worked out from the same design.
    pub(super) fn is_of(&self, design: &Coaster) -> bool {
        self.design == *design
    }

    /// Whether a change in any of these areas could change it.
    pub(super) fn depends_on(&self, changed: &[Area]) -> bool {
        self.structure.depends_on(changed)
            || self.station.as_ref().is_some_and(|station| station.depends_on(changed))
    }

    pub fn name(&self) -> &str {
        &self.design.name
    }

    pub fn layout(&self) -> &Layout {
        &self.geometry.layout
    }

    pub fn track(&self) -> &Track {
        self.layout().track()
    }

    pub fn config(&self) -> TrainConfig {
        self.geometry.config
    }

    /// Where a train waits for its riders.
    pub fn platform(&self) -> DVec3 {
        self.layout().frame(self.report.route_distance(0.0)).pose.position
    }

    /// Whether it goes through a challenge's hoop.
    pub fn threads(&self, hoop: DVec3) -> bool {
        self.track_model
            .modules
            .iter()
            .any(|module| module.centre.as_dvec3().distance(hoop) < Challenge::HOOP_RADIUS)
    }

    /// They are numbered row by row, from the front.
    pub fn seat_count(&self) -> usize {
        self.config().cars * self.kind.columns()
    }

    pub fn row_and_column(&self, seat: usize) -> (usize, usize) {
        (seat / self.kind.columns(), seat % self.kind.columns())
    }

    /// A rider's chest, in a car that is on `rails` and has swung, spun or tilted by `angle`.
    pub fn chest(&self, rails: &Pose, angle: f64, column: usize) -> Pose {
        let seat = self.kind.seat(column);
        let world_from_body = rails.affine() * self.kind.rails_from_body(angle);
        let place = DVec3::new(seat.right, self.kind.heartline, -seat.ahead);
        let forward = if seat.faces_backward { DVec3::Z } else { DVec3::NEG_Z };
        Pose::new(
            world_from_body.transform_point3(place),
            world_from_body.transform_vector3(forward),
            world_from_body.y_axis,
        )
    }

    /// The colour of each module of track, by what a rider feels there.
    pub fn readings(&self, scale: ColourScale) -> Arc<[Colour]> {
        let mut cache = self.readings.lock().unwrap_or_else(PoisonError::into_inner);
        cache.take_if(|cached| cached.scale != scale);
        let readings = cache.get_or_insert_with(|| {
            let modules = self.track_model.modules.iter();
            Readings {
                scale,
                colours: modules.map(|module| self.reading(module, &scale)).collect(),
            }
        });
        Arc::clone(&readings.colours)
    }

    /// The one that its readings were last asked for on.
    pub(super) fn last_scale(&self) -> Option<ColourScale> {
        let cache = self.readings.lock().unwrap_or_else(PoisonError::into_inner);
        cache.as_ref().map(|cached| cached.scale)
    }

    fn reading(&self, module: &Module, scale: &ColourScale) -> Colour {
        let Some(leg) = self.layout().leg(module.piece) else { return ColourScale::UNREACHED };
        scale.colour(&self.report, leg.start + module.along)
    }
}
