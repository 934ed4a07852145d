//! The open park, with everything that is worked out from it.

use std::cell::RefCell;
use std::rc::Rc;

use glam::{DVec3, Vec3Swizzles};

use super::colouring::{Scale, UNREACHED};
use crate::document::{
    Footprint, Landscape, Module, Structure, SupportMember, SupportsModel, TrackModel,
    track_changes,
};
use crate::math::{Area, Colour, Sphere};
use crate::park::{Coaster, CoasterGeometry, History, Land, Park, Site};
use crate::track::{Layout, Piece, Track};
use crate::train::{Blocks, Report};

/// Metres of track for each floodlight.
const FLOODLIGHT_SPACING: f64 = 27.0;

/// A coaster's curves, supports, test run and model.
pub struct CompiledCoaster {
    pub geometry: CoasterGeometry,
    pub structure: Structure,
    pub report: Report,
    pub model: TrackModel,
    pub supports: SupportsModel,
    pub kind: crate::catalog::Handle<crate::catalog::CoasterType>,
    /// The colour of each module on the scale that was last asked for.
    readings: RefCell<Option<(Scale, Rc<[Colour]>)>>,
}

/// What need not be worked out again.
struct Past<'a> {
    /// The same coaster before an edit, and where anything has changed since.
    old: Option<&'a CompiledCoaster>,
    changed: &'a [Area],
    blocks: Option<&'a Blocks>,
}

impl CompiledCoaster {
    fn new(
        geometry: CoasterGeometry,
        site: &Site,
        coaster: &Coaster,
        Past { old, changed, blocks }: Past,
    ) -> Self {
        let (layout, look) = (&geometry.layout, &coaster.look);
        let structure =
            Structure::new(layout, site, &look.style, old.map(|old| (&old.structure, changed)));
        Self {
            model: TrackModel::new(
                crate::assets::Assets::builtin(),
                layout,
                look,
                old.map(|old| &old.model),
            ),
            supports: SupportsModel::new(
                &structure,
                look.livery.supports,
                old.map(|old| &old.supports),
            ),
            kind: coaster.kind.clone(),
            report: structure.report(&geometry, blocks),
            readings: RefCell::default(),
            structure,
            geometry,
        }
    }

    pub fn layout(&self) -> &Layout {
        &self.geometry.layout
    }

    /// Where a train waits for its riders.
    pub fn platform(&self) -> DVec3 {
        self.layout().frame(self.report.route_distance(0.0)).pose.position
    }

    pub fn readings(&self, scale: &Scale) -> Rc<[Colour]> {
        let reading = |module: &Module| {
            let leg = self.layout().leg(module.piece);
            let sample = leg.and_then(|leg| self.report.passing(leg.start + module.along));
            sample.map_or(UNREACHED, |sample| scale.colour(&sample))
        };
        let mut held = self.readings.borrow_mut();
        held.take_if(|(held, _)| held.stops != scale.stops);
        Rc::clone(
            &held
                .get_or_insert_with(|| (*scale, self.model.modules.iter().map(reading).collect()))
                .1,
        )
    }

    fn is_of(&self, coaster: &Coaster) -> bool {
        (self.layout().track(), self.geometry.config, &self.model.look)
            == (&coaster.track, coaster.train_config(), &coaster.look)
    }
}

pub struct Document {
    history: History,
    coasters: Vec<Rc<CompiledCoaster>>,
    landscape: Landscape,
}

impl Document {
    pub fn new(park: Park) -> Self {
        let coasters = build(&park, &[], Area::EVERYWHERE);
        let landscape = Landscape::new(Default::default(), park.land.clone(), footprint(&coasters));
        Self { history: History::new(park), landscape, coasters }
    }

    pub fn park(&self) -> &Park {
        self.history.park()
    }

    pub fn land(&self) -> &Land {
        &self.park().land
    }

    pub fn history(&self) -> &History {
        &self.history
    }

    /// In the park's order.
    pub fn coasters(&self) -> &[Rc<CompiledCoaster>] {
        &self.coasters
    }

    pub fn layout(&self, coaster: usize) -> &Layout {
        self.coasters[coaster].layout()
    }

    /// Every support in the park.
    pub fn members(&self) -> impl Iterator<Item = &SupportMember> {
        self.coasters.iter().flat_map(|built| built.structure.members())
    }

    /// A coaster as it would be with a layout that was edited from its own.
    pub fn preview(&self, coaster: usize, layout: Layout) -> CompiledCoaster {
        let (old, saved) = (&*self.coasters[coaster], &self.park().coasters[coaster]);
        let site =
            Site::around(self.coasters.iter().map(|built| &built.geometry), coaster, self.land());
        let changed: Vec<Area> = track_changes(old.layout(), &layout).collect();
        // The blocks are tried again when the edit is made.
        let blocks = old.report.completes.then_some(&old.report.blocks);
        CompiledCoaster::new(
            CoasterGeometry::new(layout, saved.train_config()),
            &site,
            saved,
            Past { old: Some(old), changed: &changed, blocks },
        )
    }

    pub fn landscape(&self) -> &Landscape {
        &self.landscape
    }

    /// A sphere that holds all the track.
    pub fn track_bounds(&self) -> Sphere {
        Sphere::around(self.coasters.iter().flat_map(|built| built.model.outline()))
    }

    pub fn set_track(&mut self, coaster: usize, track: Track) {
        self.edit(|park| park.coasters[coaster].track = track);
    }

    /// Makes one undoable step.
    pub fn edit(&mut self, change: impl FnOnce(&mut Park)) {
        self.change(|history| history.edit(change));
    }

    /// Changes the park, and works out again whatever the change can have touched.
    pub fn change(&mut self, change: impl FnOnce(&mut History)) {
        change(&mut self.history);
        self.coasters =
            build(self.park(), &self.coasters, self.land().changes(&self.landscape.land));
        self.landscape = self.landscape.edited(self.land().clone(), footprint(&self.coasters));
    }
}

/// Keeps each of the `old` coasters that is as it was, and that nothing has changed near.
fn build(park: &Park, old: &[Rc<CompiledCoaster>], land_changed: Area) -> Vec<Rc<CompiledCoaster>> {
    let mut changed = vec![land_changed];
    let geometry = |(index, coaster): (usize, &Coaster)| {
        let Some(old) = old.get(index) else {
            let new = CoasterGeometry::new(coaster.layout(), coaster.train_config());
            changed.push(new.area);
            return new;
        };
        if old.is_of(coaster) {
            return old.geometry.clone();
        }
        let layout = old.layout().edited(coaster.track.clone());
        changed.extend(track_changes(old.layout(), &layout));
        CoasterGeometry::new(layout, coaster.train_config())
    };
    let geometries: Vec<CoasterGeometry> = park.coasters.iter().enumerate().map(geometry).collect();
    changed.extend(old.iter().skip(geometries.len()).map(|removed| removed.geometry.area));
    let build = |(index, coaster): (usize, &Coaster)| match old.get(index) {
        Some(old) if old.is_of(coaster) && !old.structure.depends_on(&changed) => Rc::clone(old),
        old => {
            let site = Site::around(&geometries, index, &park.land);
            Rc::new(CompiledCoaster::new(
                geometries[index].clone(),
                &site,
                coaster,
                Past { old: old.map(Rc::as_ref), changed: &changed, blocks: None },
            ))
        }
    };
    park.coasters.iter().enumerate().map(build).collect()
}

fn footprint(coasters: &[Rc<CompiledCoaster>]) -> Footprint {
    // Each piece has its own lights, so that an edit moves no others.
    let floodlights = |piece: &Piece| {
        let (posts, share) = (&piece.span.table().posts, piece.span.length() / FLOODLIGHT_SPACING);
        let count = share.ceil() as usize;
        let light = |index: usize| {
            posts[posts.len() * (2 * index + 1) / (2 * count)].rails(piece.profile).xz()
        };
        (0..count).map(|index| (light(index), share / count as f64)).collect::<Vec<_>>()
    };
    let lights = coasters.iter().flat_map(|built| {
        built.layout().all().iter().flat_map(floodlights).chain([(built.platform().xz(), 1.0)])
    });
    let area: Area = coasters.iter().map(|built| built.geometry.area).collect();
    Footprint { reach: area.max.max(-area.min).max_element(), lights: lights.collect() }
}

#[cfg(test)]
mod tests {
    use glam::DVec2;

    use super::*;
    use crate::formats::Shelved;
    use crate::park::land::{Brush, Prop};
    use crate::scene::Scene;

    /// All that is drawn of a document, and its warnings.
    fn appearance(document: &Document) -> (Vec<Vec<u8>>, String) {
        let mut scene = Scene::default();
        document.landscape().add_to(&mut scene);
        scene.assemblies.extend(document.coasters().iter().flat_map(|built| {
            [(built.model.assembly.clone(), None), (built.supports.assembly.clone(), None)]
        }));
        let ground = scene.ground.iter().map(|tile| bytemuck::cast_slice(&tile.vertices).to_vec());
        let runs: Vec<_> = scene.assemblies.iter().map(|(assembly, _)| &assembly.runs).collect();
        let warnings: Vec<_> =
            document.coasters().iter().map(|built| &built.report.warnings).collect();
        (
            ground.chain(scene.ground_map.iter().map(|tile| tile.pixels.clone())).collect(),
            format!("{runs:?} {warnings:?}"),
        )
    }

    #[test]
    fn after_edits_to_land_and_track_it_is_as_if_opened_afresh() {
        let mut document = Document::new(Shelved::example("Lakeside Park"));
        let under = document.park().coasters[1].track.joints()[9].pose.position.xz();
        let edits: [&dyn Fn(&mut Park); 6] = [
            &|park| {
                park.land.terrain = park.land.terrain.brushed(Brush::Raise, under, 30.0, 2.0, 0.0)
            },
            &|park| {
                park.land.terrain =
                    park.land.terrain.brushed(Brush::Lower, DVec2::X * 318.0, 30.0, 2.0, 0.0)
            },
            &|park| {
                park.land.props_mut().push(Prop::new(
                    crate::catalog::Catalog::builtin().scenery.stock("gate"),
                    under + 9.0,
                    0.0,
                    3.0,
                ))
            },
            &|park| park.land.clear(DVec2::ZERO, 60.0),
            &|park| park.coasters[0].track = park.coasters[0].track.without(&(5..8)).unwrap(),
            &|park| drop(park.coasters.remove(1)),
        ];
        for (index, edit) in edits.into_iter().enumerate() {
            document.edit(edit);
            assert!(
                appearance(&document) == appearance(&Document::new(document.park().clone())),
                "edit {index}"
            );
        }
    }
}
