//! What a station has besides its platforms and its roof: gates, stairs, a booth and its name.
//! Riders come in on the right, and leave on the left. Lengths are in metres.

mod dressing;
mod sign;
mod stairs;

use std::sync::Arc;

use glam::{Affine3A, DVec3, Vec3Swizzles, dvec3};

use self::stairs::Stairs;
use crate::assets::{Assets, stock};
use crate::catalog::StationSize;
use crate::math::{Area, Colour, Pose};
use crate::park::land::Prop;
use crate::park::{Coaster, Obstacles, Site, paints};
use crate::scene::{Assembly, Cluster, Instance, prop_instance};
use crate::track::Layout;
use crate::train::RouteTable;

/// A gate's width as modelled, and how far it stands back from the outermost seat.
const GATE_WIDTH: f64 = 0.7;
const GATE_SETBACK: f64 = 1.25;
const RAIL_HEIGHTS: [f64; 2] = [0.55, 1.0];
const RAIL_RADIUS: f32 = 0.025;
/// The lanes to the gates end this far short of the outer fence.
const AISLE_WIDTH: f64 = 0.9;
/// From the outer fence and from the station's end to the middle of the booth.
const BOOTH_INSET: f64 = 0.75;
const BOOTH_SETBACK: f64 = 1.2;

/// A theme's scenery stands within this of the station.
const DRESSING_REACH: f64 = 18.0;

/// All that a station's fittings are made from.
#[derive(Clone, PartialEq)]
struct StationPlan {
    name: String,
    paint: Colour,
    size: StationSize,
    length: f64,
    /// Between the rails: at its middle, beside the booth, and under each row of a waiting train.
    middle: Pose,
    booth: Pose,
    rows: Vec<Pose>,
    row_spacing: f64,
    /// From the rails to the line of gates.
    gate_line: f64,
    stairs: [Stairs; 2],
    /// Its theme's scenery, each with its base, and the area that had a say in that.
    dressing: Vec<(Prop, DVec3)>,
    dressed_area: Area,
}

pub struct StationModel {
    plan: StationPlan,
    pub assembly: Arc<Assembly>,
    /// Each gate's hinge, with the gate shut.
    pub gates: Vec<Affine3A>,
}

impl StationModel {
    /// Of the station that trains wait in, if there is one. `old` is shared if it is the same.
    pub fn new(
        design: &Coaster,
        layout: &Layout,
        line: &RouteTable,
        site: &Site,
        old: Option<&Arc<Self>>,
    ) -> Option<Arc<Self>> {
        let plan = StationPlan::new(design, layout, line, site)?;
        if let Some(old) = old.filter(|old| old.plan == plan) {
            return Some(Arc::clone(old));
        }
        let mut parts = vec![plan.booth()];
        parts.extend(
            plan.dressing.iter().map(|(prop, base)| prop_instance(Assets::builtin(), prop, *base)),
        );
        plan.add_lanes(&mut parts);
        for stairs in &plan.stairs {
            stairs.add_to(&mut parts);
        }
        let mut signs = Vec::new();
        sign::add_signs(&plan, &mut signs);
        let clusters = [parts, signs].map(|instances| Cluster::new(instances, Vec::new()));
        let gates = plan.rows.iter().map(|row| plan.gate(row)).collect();
        Some(Arc::new(Self { plan, assembly: Assembly::of(clusters.into()), gates }))
    }

    /// The way in and the way out, each from the far end of its platform to the ground.
    pub fn ways(&self) -> [Vec<DVec3>; 2] {
        let plan = &self.plan;
        let aisle = plan.size.half_width - AISLE_WIDTH / 2.0;
        let way = |stairs: &Stairs, rows: &mut dyn Iterator<Item = &Pose>, aside: f64| {
            let along_platform = rows.map(|row| row.point(dvec3(aside, plan.size.floor, 0.0)));
            along_platform.chain(stairs.way_down()).collect()
        };
        [
            way(&plan.stairs[0], &mut plan.rows.iter(), aisle),
            way(&plan.stairs[1], &mut plan.rows.iter().rev(), -plan.gate_line),
        ]
    }

    /// Its theme's scenery.
    pub fn dressing(&self) -> impl Iterator<Item = &Prop> {
        self.plan.dressing.iter().map(|(prop, _)| prop)
    }

    /// Whether a change of the ground in any of these areas could change it.
    pub fn depends_on(&self, changed: &[Area]) -> bool {
        let under = |stairs: &Stairs| Area::around(stairs.top.position.xz(), Stairs::REACH);
        let mut areas = self.plan.stairs.iter().map(under).chain([self.plan.dressed_area]);
        areas.any(|own| changed.iter().any(|area| area.meets(own)))
    }
}

impl StationPlan {
    fn new(design: &Coaster, layout: &Layout, line: &RouteTable, site: &Site) -> Option<Self> {
        let zone = line.station()?;
        let size = design.kind.station;
        let stairs_from = |end: Pose| {
            let place = end.point(dvec3(Stairs::WIDTH / 2.0 - size.half_width, size.floor, 0.0));
            Stairs::down_from(Pose { position: place, ..end }.levelled(), &site.land.terrain)
        };
        let config = line.config;
        let on_platform = |offset: &f64| offset.abs() < zone.length() / 2.0;
        let outermost_seat = design.kind.seats.iter().copied().fold(0.0, f64::max);
        let middle = layout.rails(zone.middle());
        let theme = &design.look.theme;
        let dressed_area = match theme.station {
            Some(_) => Area::around(middle.position.xz(), zone.length() / 2.0 + DRESSING_REACH),
            None => Area::NOWHERE,
        };
        let obstacles = Obstacles::within(dressed_area, layout, site);
        let props = dressing::dressing(theme, &middle.levelled(), zone.length(), size, &obstacles);
        Some(Self {
            dressing: props
                .iter()
                .map(|prop| (prop.clone(), prop.base(&site.land.terrain)))
                .collect(),
            dressed_area,
            name: design.name.clone(),
            paint: design.look.livery.train,
            size,
            length: zone.length(),
            middle,
            booth: layout.rails(zone.distances.start + BOOTH_SETBACK),
            rows: config
                .offsets()
                .filter(on_platform)
                .map(|offset| layout.rails(zone.middle() + offset))
                .collect(),
            row_spacing: config.row_spacing,
            gate_line: (outermost_seat + GATE_SETBACK).max(size.edge + GATE_WIDTH),
            stairs: [
                stairs_from(layout.rails(zone.distances.start).reversed()),
                stairs_from(layout.rails(zone.distances.end)),
            ],
        })
    }

    fn booth(&self) -> Instance {
        let place = dvec3(BOOTH_INSET - self.size.half_width, self.size.floor, 0.0);
        let pose = Pose { position: self.booth.point(place), ..self.booth };
        Instance::at(&stock::BOOTH, &pose, self.paint)
    }

    fn gate(&self, row: &Pose) -> Affine3A {
        let hinge = row.point(dvec3(self.gate_line, self.size.floor, GATE_WIDTH / 2.0));
        Pose { position: hinge, ..*row }.affine().as_affine3a()
    }

    /// The fence between the gates, and the rails of the lane that leads to each.
    fn add_lanes(&self, parts: &mut Vec<Instance>) {
        let lane_end = self.size.half_width - AISLE_WIDTH;
        for row in &self.rows {
            let at = |aside: f64, height: f64, behind: f64| {
                row.point(DVec3::new(aside, self.size.floor + height, behind)).as_vec3()
            };
            let mut rod =
                |from, to| parts.push(Instance::rod(from, to, RAIL_RADIUS, paints::CREAM));
            let [_, top] = RAIL_HEIGHTS;
            for way in [-1.0, 1.0] {
                let post = way * GATE_WIDTH / 2.0;
                let boundary = way * self.row_spacing / 2.0;
                for aside in [self.gate_line, lane_end] {
                    rod(at(aside, 0.0, post), at(aside, top, post));
                }
                for height in RAIL_HEIGHTS {
                    rod(at(self.gate_line, height, post), at(self.gate_line, height, boundary));
                    rod(at(self.gate_line, height, post), at(lane_end, height, post));
                }
            }
        }
    }
}
