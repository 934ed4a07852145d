//! One state of a park, with all that is worked out from it. It never changes, so any thread may
//! hold it.

use std::sync::Arc;

use glam::{DVec3, Vec3, Vec3Swizzles};

use super::access::{Access, Links};
use super::compiled_coaster::{CompiledCoaster, Reusable};
use super::ground_map::Floodlight;
use super::landscape::{Footprint, Landscape};
use super::structure::track_changes;
use super::supports::can_stand;
use super::track_model::TrackModel;
use crate::assets::Assets;
use crate::math::{Area, Beam, Ray, Sphere};
use crate::park::{
    Coaster, CoasterGeometry, CoasterId, Land, Money, Obstacles, Park, Site, Terrain, prices,
};
use crate::scene::Assembly;
use crate::track::{Layout, Piece};

/// Metres of track for each floodlight.
const FLOODLIGHT_SPACING: f64 = 27.0;

pub struct CompiledPark {
    pub design: Park,
    /// With the player's own models.
    pub assets: Assets,
    /// In the design's order.
    pub coasters: Vec<Arc<CompiledCoaster>>,
    pub landscape: Arc<Landscape>,
    /// For each coaster, as [`Landscape::buried_parts`] gives it.
    pub buried_track: Vec<Vec<[Vec3; 2]>>,
    pub access: Access,
    /// Of all that is built.
    pub cost: Money,
}

impl CompiledPark {
    pub fn new(design: Park, assets: Assets) -> Self {
        let coasters = compile_coasters(&design, &assets, &[], Area::EVERYWHERE);
        let links = Links::lay(&design, &coasters);
        let landscape =
            Landscape::new(assets.clone(), design.land.clone(), footprint(&coasters, &links));
        Self::of(design, coasters, landscape, &links, &Assembly::default())
    }

    /// The same as [`CompiledPark::new`], but sharing whatever the edit cannot have touched.
    pub fn edited(&self, design: Park) -> Self {
        let land_changed = design.land.changes(self.land());
        let coasters = compile_coasters(&design, &self.assets, &self.coasters, land_changed);
        let links = Links::lay(&design, &coasters);
        let landscape = self.landscape.edited(design.land.clone(), footprint(&coasters, &links));
        Self::of(design, coasters, landscape, &links, &self.access.assembly)
    }

    fn of(
        design: Park,
        coasters: Vec<Arc<CompiledCoaster>>,
        landscape: Landscape,
        links: &Links,
        old_access: &Assembly,
    ) -> Self {
        let buried = |coaster: &Arc<CompiledCoaster>| {
            if landscape.has_tunnel(coaster.id) {
                landscape.buried_parts(&coaster.track_model).collect()
            } else {
                Vec::new()
            }
        };
        Self {
            buried_track: coasters.iter().map(buried).collect(),
            access: Access::new(links, &design, &coasters, &landscape, old_access),
            cost: prices::of_park(&design),
            design,
            assets: landscape.models.assets.clone(),
            coasters,
            landscape: Arc::new(landscape),
        }
    }

    pub fn coaster(&self, id: CoasterId) -> Option<&Arc<CompiledCoaster>> {
        self.coasters.iter().find(|coaster| coaster.id == id)
    }

    pub fn land(&self) -> &Land {
        &self.design.land
    }

    /// The one place to ask how high the ground is, or where a ray meets it.
    pub fn ground(&self) -> &Terrain {
        &self.land().terrain
    }

    /// A sphere that holds all the track.
    pub fn track_bounds(&self) -> Sphere {
        Sphere::around(self.track_outline())
    }

    /// Points along all the track.
    pub fn track_outline(&self) -> impl Iterator<Item = Vec3> + Clone {
        self.coasters.iter().flat_map(|coaster| coaster.track_model.outline())
    }

    /// The nearest point of a ray at which it passes through track, or within some radians of it.
    pub fn track_along(&self, ray: &Ray, radians: f64) -> Option<DVec3> {
        let depths = self.depths_of_track(*ray, radians).filter(|depth| *depth > 0.0);
        depths.min_by(f64::total_cmp).map(|depth| ray.at(depth))
    }

    /// How far along the ray each module of such track is.
    pub fn depths_of_track(&self, ray: Ray, radians: f64) -> impl Iterator<Item = f64> {
        /// In metres, round the middle of a module.
        const MODULE_RADIUS: f64 = 1.3;
        let beam = Beam { ray, radius: MODULE_RADIUS, spread: radians };
        let modules =
            self.coasters.iter().flat_map(move |coaster| coaster.track_model.modules_in(beam));
        modules.map(move |module| ray.nearest_along(module.centre.as_dvec3()))
    }

    /// What stands round one of its coasters.
    pub fn site_of(&self, coaster: &CompiledCoaster) -> Site<'_> {
        let geometries = self.coasters.iter().map(|each| &each.geometry);
        Site::around(geometries, self.index_of(coaster), self.land())
    }

    /// Whether a support could stand some metres along a piece of one of its coasters.
    pub fn has_room_for_support(
        &self,
        coaster: &CompiledCoaster,
        piece: &Piece,
        along: f64,
    ) -> bool {
        let site = self.site_of(coaster);
        let mut obstacles = Obstacles::within(Area::NOWHERE, coaster.layout(), &site);
        can_stand(piece, along, &coaster.design.look.style, &mut obstacles)
    }

    /// The track of one of its coasters, with a layout that was edited from that coaster's own.
    pub fn draft_model(&self, coaster: &CompiledCoaster, layout: &Layout) -> Arc<TrackModel> {
        let old = &*coaster.track_model;
        Arc::new(TrackModel::new(&self.assets, layout, &coaster.design, Some(old)))
    }

    /// That coaster as it would be with that layout, and its [`CompiledPark::draft_model`].
    pub fn preview(
        &self,
        coaster: &CompiledCoaster,
        layout: Layout,
        model: Arc<TrackModel>,
    ) -> CompiledCoaster {
        let changed: Vec<Area> = track_changes(coaster.layout(), &layout).collect();
        // The blocks are tried again when the edit is made.
        let blocks = coaster.report.completes.then_some(&coaster.report.blocks);
        CompiledCoaster::new(
            &self.design.coasters[self.index_of(coaster)],
            CoasterGeometry::new(layout, coaster.config()),
            model,
            &self.site_of(coaster),
            Reusable { old: Some(coaster), changed: &changed, blocks },
        )
    }

    /// A coaster, which need not be one of its own, as it would be with a layout on other land.
    pub fn preview_afresh(&self, design: &Coaster, layout: Layout, land: &Land) -> CompiledCoaster {
        let old_model = self.coaster(design.id).map(|old| &*old.track_model);
        let model = TrackModel::new(&self.assets, &layout, design, old_model);
        let others = self.coasters.iter().filter(|other| other.id != design.id);
        CompiledCoaster::new(
            design,
            CoasterGeometry::new(layout, design.train_config()),
            Arc::new(model),
            &Site::among(others.map(|other| &other.geometry).collect(), land),
            Reusable { old: None, changed: &[], blocks: None },
        )
    }

    fn index_of(&self, coaster: &CompiledCoaster) -> usize {
        self.design.coaster_index(coaster.id).expect("the coaster is one of this park's")
    }
}

/// Keeps each of the `old` coasters that is as it was, and that nothing has changed near.
fn compile_coasters(
    park: &Park,
    assets: &Assets,
    old: &[Arc<CompiledCoaster>],
    land_changed: Area,
) -> Vec<Arc<CompiledCoaster>> {
    let old_of = |design: &Coaster| old.iter().find(|old| old.id == design.id);
    let removed = old.iter().filter(|old| park.coaster(old.id).is_none());
    let mut changed: Vec<Area> = removed.map(|old| old.geometry.area).collect();
    changed.push(land_changed);
    let mut geometries = Vec::with_capacity(park.coasters.len());
    for design in &park.coasters {
        geometries.push(geometry_of(design, old_of(design).map(Arc::as_ref), &mut changed));
    }

    let shared_sites = old.is_empty().then(|| Site::of_each(&geometries, &park.land));
    let compile = |(index, design): (usize, &Coaster)| {
        let old = old_of(design);
        if let Some(old) = old
            && old.is_of(design)
            && !old.depends_on(&changed)
        {
            return Arc::clone(old);
        }
        let geometry = geometries[index].clone();
        let old_model = old.map(|old| &*old.track_model);
        let model = TrackModel::new(assets, &geometry.layout, design, old_model);
        let site = match &shared_sites {
            Some(sites) => &sites[index],
            None => &Site::around(&geometries, index, &park.land),
        };
        let reusable = Reusable { old: old.map(Arc::as_ref), changed: &changed, blocks: None };
        let coaster = CompiledCoaster::new(design, geometry, Arc::new(model), site, reusable);
        // Or the frame that first shows it would have to.
        if let Some(scale) = old.and_then(|old| old.last_scale()) {
            coaster.readings(scale);
        }
        Arc::new(coaster)
    };
    park.coasters.iter().enumerate().map(compile).collect()
}

/// Adds to `changed` the areas in which it differs from `old`.
fn geometry_of(
    design: &Coaster,
    old: Option<&CompiledCoaster>,
    changed: &mut Vec<Area>,
) -> CoasterGeometry {
    let Some(old) = old else {
        let geometry = CoasterGeometry::new(design.layout(), design.train_config());
        changed.push(geometry.area);
        return geometry;
    };
    if old.is_of(design) {
        return old.geometry.clone();
    }
    let layout = if old.layout().profile() == design.profile() {
        old.layout().edited(design.track.clone())
    } else {
        design.layout()
    };
    changed.extend(track_changes(old.layout(), &layout));
    CoasterGeometry::new(layout, design.train_config())
}

fn footprint(coasters: &[Arc<CompiledCoaster>], links: &Links) -> Footprint {
    let mut lights = Vec::new();
    for coaster in coasters {
        lights.extend(coaster.layout().pieces().iter().flat_map(floodlights));
        lights.push(Floodlight { place: coaster.platform().xz(), brightness: 1.0 });
    }
    Footprint { coasters: coasters.to_vec(), lights, paths: links.paths.clone() }
}

/// Each piece has its own lights, so that an edit moves no others.
fn floodlights(piece: &Piece) -> impl Iterator<Item = Floodlight> {
    let points = &piece.span.table().clearance_points;
    let wanted = piece.span.length() / FLOODLIGHT_SPACING;
    let count = wanted.ceil() as usize;
    (0..count).map(move |index| {
        let point = points[points.len() * (2 * index + 1) / (2 * count)];
        Floodlight { place: point.rails(piece.profile).xz(), brightness: wanted / count as f64 }
    })
}
