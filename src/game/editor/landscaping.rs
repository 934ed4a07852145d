//! Working the land: a stroke changes a copy of it, which becomes the park's on letting go.

use glam::{DVec2, DVec3, Vec3Swizzles};

use super::arranging::Held;
use super::gestures::ground_point;
use super::{Editor, Gesture, Target, Tool};
use crate::document::Landscape;
use crate::game::document::Document;
use crate::game::pointer::Pointer;
use crate::math::Colour;
use crate::park::Land;
use crate::park::land::natural::tree_at;
use crate::park::land::{Brush, Path, Prop};
use crate::scene::{Instance, Scene};

/// Metres between a path's points.
const PATH_STEP: f64 = 3.0;
/// Tries at planting a tree, for each square metre and second.
const SOWING: f64 = 0.04;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum LandTool {
    Brush(Brush),
    Path,
    Trees,
    Clear,
    Place(usize),
    /// Selects and moves scenery.
    Arrange,
}

/// A brush's radius in metres.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct BrushSize(pub f64);

impl Default for BrushSize {
    fn default() -> Self {
        Self(18.0)
    }
}

impl BrushSize {
    const ALL: [f64; 7] = [3.0, 6.0, 12.0, 18.0, 27.0, 40.0, 60.0];

    pub fn neighbours(self) -> [Option<Self>; 2] {
        [
            Self::ALL.into_iter().rfind(|&size| size < self.0),
            Self::ALL.into_iter().find(|&size| size > self.0),
        ]
        .map(|size| size.map(Self))
    }

    /// Of what a tool works on.
    pub fn width(self, tool: LandTool) -> f64 {
        match tool {
            LandTool::Path => (self.0 / 4.0).max(1.5),
            // A smaller brush could fall between the terrain's heights.
            LandTool::Brush(_) => 2.0 * self.0.max(6.0),
            _ => 2.0 * self.0,
        }
    }
}

pub struct Landscaping {
    tool: LandTool,
    shown: Landscape,
    /// Where the stroke is now, and how high the ground was where it began.
    pub point: DVec3,
    level: f64,
    stroke: Vec<DVec2>,
    held: Option<Held>,
    random: fastrand::Rng,
}

impl Landscaping {
    pub fn follow(&mut self, pointer: &Pointer, size: BrushSize, document: &Document) {
        // The ground as it was, or a rising hill would walk toward the pointer.
        self.point = ground_point(pointer, &document.land().terrain).unwrap_or(self.point);
        self.work(pointer, pointer.seconds, size, document);
    }

    fn work(&mut self, pointer: &Pointer, seconds: f64, size: BrushSize, document: &Document) {
        let (mut land, centre) = (self.shown.land.clone(), self.point.xz());
        match self.tool {
            LandTool::Brush(brush) => {
                land.terrain = land.terrain.brushed(
                    brush,
                    centre,
                    size.width(self.tool) / 2.0,
                    seconds,
                    self.level,
                )
            }
            LandTool::Clear => land.clear(centre, size.0),
            LandTool::Trees => self.sow(&mut land, size.0, seconds, document),
            LandTool::Path => self.pave(&mut land, size.width(self.tool), document),
            LandTool::Place(_) | LandTool::Arrange => {
                self.held.iter_mut().for_each(|held| held.follow(&mut land, centre, pointer))
            }
        }
        self.shown = self.shown.edited(land, self.shown.footprint.clone());
    }

    fn sow(&mut self, land: &mut Land, radius: f64, seconds: f64, document: &Document) {
        let tries = (SOWING * 3.0 * radius * radius + 8.0) * seconds + self.random.f64();
        for _ in 0..tries as usize {
            let offset =
                DVec2::from_angle(self.random.f64() * 6.3) * radius * self.random.f64().sqrt();
            let tree = tree_at(self.point.xz() + offset, &mut self.random);
            let outline = document.coasters().iter().flat_map(|built| built.model.outline());
            if outline
                .map(|point| point.xz().as_dvec2())
                .all(|track| track.distance(tree.place) > tree.radius() + 3.0)
            {
                land.plant(tree);
            }
        }
    }

    /// Trees and the like give way to the path.
    fn pave(&mut self, land: &mut Land, width: f64, document: &Document) {
        if self.stroke.last().is_none_or(|last| last.distance(self.point.xz()) > PATH_STEP) {
            self.stroke.push(self.point.xz());
            if self.stroke.len() > 1 {
                let path = Path::along(&self.stroke, width);
                *land = document.land().clone();
                land.props_mut()
                    .retain(|prop| !prop.kind.natural || path.distance(prop.place) > 0.5);
                land.paths_mut().push(path);
            }
        }
    }
}

impl Editor {
    pub fn brush(&self) -> BrushSize {
        self.brush
    }

    /// The land as it is shown, with any stroke in place.
    pub fn landscape<'a>(&'a self, document: &'a Document) -> &'a Landscape {
        match &self.gesture {
            Some(Gesture::Landscaping(work)) => &work.shown,
            _ => document.landscape(),
        }
    }

    /// `prop` is the one that was grabbed, if any.
    pub(super) fn start_landscaping(
        &mut self,
        tool: LandTool,
        mut prop: Option<usize>,
        point: DVec3,
        pointer: &Pointer,
        document: &Document,
    ) -> Gesture {
        let mut land = document.land().clone();
        let point = ground_point(pointer, &land.terrain).unwrap_or(point);
        if let LandTool::Place(kind) = tool {
            prop = Some(land.props.len());
            land.props_mut().push(self.new_prop(kind, point.xz(), document));
        }
        let held = prop.map(|index| Held::new(index, &land, point.xz(), pointer));
        let (level, random) =
            (land.terrain.height(point.xz()), fastrand::Rng::with_seed(point.x.to_bits()));
        let shown = document.landscape().edited(land, document.landscape().footprint.clone());
        let mut work = Landscaping { tool, shown, point, level, stroke: Vec::new(), held, random };
        // Even the shortest click leaves its mark.
        work.work(pointer, 0.1, self.brush, document);
        Gesture::Landscaping(Box::new(work))
    }

    pub(super) fn finish_landscaping(&mut self, work: Landscaping, document: &mut Document) {
        self.prop = work.held.map(|held| held.index);
        self.feedback.tick = true;
        document.edit(|park| park.land = work.shown.land);
    }

    /// The brush's outline on the ground, the prop that a press would place, and rings round
    /// the props that are selected and pointed at.
    pub(super) fn add_land_cursor(&self, scene: &mut Scene, document: &Document, eye: DVec3) {
        let Tool::Land(tool) = self.tool else { return };
        let land = &self.landscape(document).land;
        let mut ring = |centre: DVec2, radius: f64, colour| {
            let point = |step: u32| {
                land.terrain
                    .on_ground(
                        centre
                            + DVec2::from_angle(f64::from(step) * std::f64::consts::TAU / 40.0)
                                * radius,
                    )
                    .as_vec3()
            };
            let thickness = point(0).distance(eye.as_vec3()) * 0.0016;
            scene.handles.extend((0..40).map(|step| {
                Instance::rod(point(step), point(step + 1), thickness, colour).glowing()
            }));
        };
        let hovered = match self.hover.map(|hit| hit.target) {
            Some(Target::Prop(index)) => Some(index),
            _ => None,
        };
        for (index, colour) in [
            (hovered, Colour::WHITE),
            (self.prop.filter(|_| self.gesture.is_none()), Colour::HIGHLIGHT),
        ] {
            index
                .and_then(|index| land.props.get(index))
                .into_iter()
                .for_each(|prop: &Prop| ring(prop.place, prop.radius() + 0.3, colour));
        }
        match (tool, self.pointed_at()) {
            (LandTool::Place(kind), Some(point)) if self.gesture.is_none() => {
                let ghost = crate::scene::prop_instance(
                    &scene.assets,
                    &self.new_prop(kind, point.xz(), document),
                    land.terrain.height(point.xz()),
                );
                scene.solids.push(Instance { glow: Colour::PREVIEW.amount(0.3), ..ghost });
            }
            (LandTool::Place(_) | LandTool::Arrange, _) | (_, None) => {}
            (_, Some(point)) => ring(
                point.xz(),
                self.brush.width(tool) / 2.0,
                if tool == LandTool::Clear { Colour::ALERT } else { Colour::PREVIEW },
            ),
        }
    }
}
