//! The small models that stand on the palette. Each fits within one unit of its middle, with X to
//! the viewer's right, Y up the palette and Z out of it.

use std::f64::consts::{PI, TAU};
use std::sync::LazyLock;

use enum_map::EnumMap;
use glam::{DAffine3, DQuat, DVec3, dvec3};

use crate::assets::{Mesh, stock};
use crate::catalog::CoasterType;
use crate::math::{Colour, Pose};
use crate::scene::{Instance, Scene};
use crate::shaping::PieceKind;

const TRACK: Colour = Colour::hex(0xff6a4d);
const CREAM: Colour = Colour::hex(0xfff3cf);
const SLATE: Colour = Colour::hex(0x9fb4d6);
const GREEN: Colour = Colour::hex(0x8fe08a);
/// They are lit this much from within, so that they show at night.
const GLOW: f32 = 0.3;
/// They keep their detail as if they were this many times larger.
const DETAIL: f32 = 4.0;
const SEGMENTS: usize = 8;
const HALF_GAUGE: f64 = 0.24;
const WIRE_RADIUS: f64 = 0.075;
/// A palette piece is bent this many times more than the real one, so that its shape is plain.
const EXAGGERATION: f64 = 1.8;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Miniature {
    Pencil,
    Bones,
    Hill,
    Eraser,
    Tray,
    Piece(PieceKind),
    UndoArrow,
    Spanner,
    Rider,
    Panels,
    Car,
}

#[derive(Clone, Copy)]
pub struct PlacedMiniature {
    pub model: Miniature,
    pub room_from_model: DAffine3,
}

/// Adds shapes in one model's own space.
pub struct ModelMaker<'a> {
    pub scene: &'a mut Scene,
    pub world_from_model: DAffine3,
    pub kind: &'a CoasterType,
}

impl ModelMaker<'_> {
    pub fn add(&mut self, model: Miniature) {
        match model {
            Miniature::Pencil => self.pencil(),
            Miniature::Bones => self.bones(),
            Miniature::Hill => self.hill(),
            Miniature::Tray => self.tray(),
            Miniature::Eraser => self.eraser(),
            Miniature::Piece(kind) => self.piece(kind),
            Miniature::UndoArrow => self.undo_arrow(),
            Miniature::Spanner => self.spanner(),
            Miniature::Rider => self.rider(),
            Miniature::Panels => self.panels(),
            Miniature::Car => self.car(),
        }
    }

    fn pencil(&mut self) {
        self.rod(dvec3(0.8, 0.8, 0.2), dvec3(-0.4, -0.4, 0.0), 0.2, Colour::HIGHLIGHT);
        self.ball(dvec3(0.8, 0.8, 0.2), 0.21, TRACK);
        self.pointer(&stock::ARROW, dvec3(0.1, 0.1, 0.08), dvec3(-0.85, -0.85, -0.07), 0.7, CREAM);
    }

    fn bones(&mut self) {
        let joints = [dvec3(-0.9, -0.7, 0.0), dvec3(-0.35, 0.35, 0.0), dvec3(0.95, 0.7, 0.0)];
        for [from, to] in joints.array_windows() {
            self.pointer(&stock::BONE, *from, *to, 0.3, CREAM);
        }
    }

    fn hill(&mut self) {
        self.wire(|share| dvec3(2.0 * share - 1.0, -0.25 - 0.45 * (TAU * share).cos(), 0.0), TRACK);
        self.pointer(
            &stock::ARROW,
            dvec3(0.0, 0.25, 0.0),
            dvec3(0.0, 1.0, 0.0),
            1.0,
            Colour::PREVIEW,
        );
    }

    fn tray(&mut self) {
        let corners = [
            dvec3(-0.85, -0.2, 0.0),
            dvec3(-0.85, -0.8, 0.0),
            dvec3(0.85, -0.8, 0.0),
            dvec3(0.85, -0.2, 0.0),
        ];
        for [from, to] in corners.array_windows() {
            self.rod(*from, *to, 0.13, SLATE);
        }
        self.pointer(&stock::ARROW, dvec3(0.0, 0.95, 0.0), dvec3(0.0, -0.5, 0.0), 1.5, CREAM);
    }

    fn eraser(&mut self) {
        self.rod(dvec3(-0.6, -0.5, 0.0), dvec3(-0.1, -0.08, 0.1), 0.4, Colour::hex(0xff9fb0));
        self.rod(dvec3(-0.1, -0.08, 0.1), dvec3(0.6, 0.5, 0.25), 0.42, Colour::TURN);
    }

    fn undo_arrow(&mut self) {
        self.wire(
            |share| dvec3(0.2 + 0.6 * (PI * share).sin(), -0.1 - 0.55 * (PI * share).cos(), 0.0),
            CREAM,
        );
        self.pointer(&stock::ARROW, dvec3(0.2, 0.45, 0.0), dvec3(-0.95, 0.45, 0.0), 1.3, CREAM);
    }

    fn spanner(&mut self) {
        self.rod(dvec3(-0.8, -0.8, 0.0), dvec3(0.2, 0.2, 0.0), 0.17, GREEN);
        self.wire(
            |share| {
                dvec3(0.48, 0.48, 0.0)
                    + DQuat::from_rotation_z(1.5 + 4.85 * share) * DVec3::X * 0.38
            },
            GREEN,
        );
    }

    fn panels(&mut self) {
        for row in [-0.5, 0.0, 0.5] {
            self.ball(dvec3(-0.7, row, 0.0), 0.16, CREAM);
            self.rod(dvec3(-0.35, row, 0.0), dvec3(0.8, row, 0.0), 0.13, SLATE);
        }
    }

    fn piece(&mut self, kind: PieceKind) {
        static POSES: LazyLock<EnumMap<PieceKind, [Pose; SEGMENTS + 1]>> =
            LazyLock::new(|| EnumMap::from_fn(poses_along));
        let poses = &POSES[kind];
        let point = |pose: &Pose, aside: f64| pose.point(DVec3::X * aside);
        for [from, to] in poses.array_windows() {
            for aside in [-HALF_GAUGE, HALF_GAUGE] {
                self.rod(point(from, aside), point(to, aside), WIRE_RADIUS, TRACK);
            }
        }
        for tie in poses.iter().skip(1).step_by(2) {
            self.rod(point(tie, -HALF_GAUGE), point(tie, HALF_GAUGE), WIRE_RADIUS * 0.7, CREAM);
        }
    }

    fn rider(&mut self) {
        let facing_out = DQuat::from_rotation_y(PI);
        let model_from_mesh =
            DAffine3::from_scale_rotation_translation(DVec3::splat(1.15), facing_out, DVec3::NEG_Y);
        let instance = self.instance(&stock::VISITOR, model_from_mesh, Colour::WHITE);
        self.scene.add_standing(Instance { casts_shadow: false, ..instance });
    }

    fn car(&mut self) {
        let three_quarters = DQuat::from_rotation_x(0.4) * DQuat::from_rotation_y(-2.1);
        let body = self.scene.assets.named(&self.kind.car.body);
        let scale = 1.8 / f64::from((body.max - body.min).length());
        let middle = body.min.midpoint(body.max).as_dvec3();
        let model_from_mesh = DAffine3::from_scale_rotation_translation(
            DVec3::splat(scale),
            three_quarters,
            dvec3(-0.1, 0.0, 0.3) - three_quarters * middle * scale,
        );
        for name in [&self.kind.car.body].into_iter().chain(&self.kind.car.nose) {
            let instance =
                self.instance(self.scene.assets.named(name), model_from_mesh, Colour::HIGHLIGHT);
            self.scene.handles.push(instance);
        }
    }

    fn wire(&mut self, curve: impl Fn(f64) -> DVec3, colour: Colour) {
        let point = |segment: usize| curve(segment as f64 / SEGMENTS as f64);
        for segment in 0..SEGMENTS {
            self.rod(point(segment), point(segment + 1), WIRE_RADIUS, colour);
        }
    }

    fn rod(&mut self, from: DVec3, to: DVec3, radius: f64, colour: Colour) {
        let in_world = |point| self.world_from_model.transform_point3(point).as_vec3();
        let radius = radius * self.world_from_model.x_axis.length();
        let rod = Instance::rod(in_world(from), in_world(to), radius as f32, colour);
        self.scene.handles.push(Instance { glow: colour.amount(GLOW), ..rod });
    }

    fn ball(&mut self, centre: DVec3, radius: f64, colour: Colour) {
        let transform =
            DAffine3::from_translation(centre) * DAffine3::from_scale(DVec3::splat(radius));
        let ball = self.instance(&stock::BALL, transform, colour);
        self.scene.handles.push(ball);
    }

    /// A mesh that points along -Z, from one place to another.
    fn pointer(&mut self, mesh: &Mesh, from: DVec3, to: DVec3, girth: f64, colour: Colour) {
        let scale = DAffine3::from_scale(dvec3(girth, girth, from.distance(to)));
        let instance =
            self.instance(mesh, Pose::new(from, to - from, DVec3::Z).affine() * scale, colour);
        self.scene.handles.push(instance);
    }

    fn instance(&self, mesh: &Mesh, model_from_mesh: DAffine3, colour: Colour) -> Instance {
        let instance =
            Instance::new(mesh, (self.world_from_model * model_from_mesh).as_affine3a(), colour);
        Instance { glow: colour.amount(GLOW), size: instance.size * DETAIL, ..instance }
    }
}

/// Turns are seen from above, and hills from the side.
fn poses_along(kind: PieceKind) -> [Pose; SEGMENTS + 1] {
    let mut bend = kind.shape();
    bend.turn *= EXAGGERATION;
    bend.incline *= EXAGGERATION;
    bend.length = 1.9;
    let view = if bend.incline == 0.0 {
        DQuat::from_rotation_x(1.25)
    } else {
        DQuat::from_rotation_x(0.6) * DQuat::from_rotation_y(-1.4)
    };
    let middle = bend.pose_at(&Pose::ORIGIN, 1.0).position / 2.0;
    std::array::from_fn(|step| {
        let pose = bend.pose_at(&Pose::ORIGIN, step as f64 / SEGMENTS as f64);
        Pose { position: view * (pose.position - middle), ..pose.rotated(view) }
    })
}
