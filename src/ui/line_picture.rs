//! Small pictures of track: of each kind of element, and of blueprints.

use std::collections::HashMap;
use std::f64::consts::{PI, TAU};
use std::sync::{Once, OnceLock};

use egui::{Color32, Painter, Rect, Vec2, vec2};
use glam::{DQuat, DVec3};

use super::polyline::paint_polyline;
use super::theme;
use crate::math::Pose;
use crate::park::Park;
use crate::shaping::specimen;
use crate::track::{ElementKind, Section};

const MOST_POINTS: usize = 90;
/// Radians: how far it is turned from its widest side, and how far above it is seen from if it is
/// tall and if it is flat.
const SPIN: f64 = 0.3;
const TILTS: [f64; 2] = [0.22, 0.8];
/// Track that is this many times as wide as it is high counts as flat.
const FLAT: f64 = 2.0;
const SHADOW: Color32 = Color32::from_black_alpha(90);
const TIES: Color32 = Color32::from_rgb(0x8f, 0xa3, 0xc4);
/// In points.
const TIE_LENGTH: f32 = 3.5;

/// Its points are about the middle of the picture, with Y down.
pub struct LinePicture {
    points: Vec<Point>,
    size: Vec2,
}

struct Point {
    at: Vec2,
    shadow: Vec2,
    down: Vec2,
    colour: Color32,
}

/// What the colour of a line says of the track.
pub fn colour_of(section: Section) -> Color32 {
    match section {
        Section::Plain => theme::TEXT,
        Section::Lift { .. } | Section::Launch { .. } | Section::Tyres { .. } => theme::NOTICE,
        Section::Brake { .. } | Section::Block { .. } => theme::WARNING,
        Section::Station { .. } => theme::GOOD,
    }
}

impl LinePicture {
    pub fn of(line: &[(Pose, Section)]) -> Self {
        let line: Vec<_> = line
            .iter()
            .step_by(line.len().div_ceil(MOST_POINTS).max(1))
            .chain(line.last())
            .collect();
        let positions: Vec<DVec3> = line.iter().map(|(pose, _)| pose.position).collect();
        let view = view_of(&positions);
        let ground = positions.iter().map(|position| position.y).fold(f64::MAX, f64::min);
        let flat = |vector: DVec3| vec2((view * vector).x as f32, -(view * vector).y as f32);
        let point = |(pose, section): &&(Pose, Section)| Point {
            at: flat(pose.position),
            shadow: flat(pose.position.with_y(ground)),
            down: flat(-pose.up),
            colour: colour_of(*section),
        };
        let mut points: Vec<Point> = line.iter().map(point).collect();
        let corners: Vec<_> =
            points.iter().flat_map(|point| [point.at.to_pos2(), point.shadow.to_pos2()]).collect();
        let bounds = Rect::from_points(&corners);
        for point in &mut points {
            point.at -= bounds.center().to_vec2();
            point.shadow -= bounds.center().to_vec2();
        }
        Self { points, size: bounds.size().max(Vec2::splat(1.0)) }
    }

    pub fn paint(&self, painter: &Painter, rect: Rect) {
        let scale = (rect.size() / self.size).min_elem();
        let place = |offset: Vec2| rect.center() + offset * scale;
        let shadow = Vec::from_iter(self.points.iter().map(|point| place(point.shadow)));
        paint_polyline(painter, &shadow, (2.0, SHADOW));
        for point in self.points.iter().step_by(3) {
            painter.line_segment(
                [place(point.at), place(point.at) + point.down * TIE_LENGTH],
                (1.0, TIES),
            );
        }
        let mut rest = &self.points[..];
        while let [first, _, ..] = rest {
            let alike = rest.iter().take_while(|point| point.colour == first.colour).count();
            let end = alike.min(rest.len() - 1);
            let stretch = Vec::from_iter(rest[..=end].iter().map(|point| place(point.at)));
            paint_polyline(painter, &stretch, (2.0, first.colour));
            rest = &rest[end..];
        }
    }
}

/// From about the side from which a line looks longest, and with its start on the left.
fn view_of(positions: &[DVec3]) -> DQuat {
    let across = |yaw: f64, vector: DVec3| (DQuat::from_rotation_y(yaw) * vector).x;
    let length = |yaw: f64| {
        positions.array_windows().map(|[from, to]| across(yaw, to - from).abs()).sum::<f64>()
    };
    let yaws = (0..12).map(|step| f64::from(step) * PI / 12.0);
    let mut yaw = yaws.max_by(|&a, &b| length(a).total_cmp(&length(b))).unwrap_or(0.0) + SPIN;
    if across(yaw, positions[positions.len() / 2] - positions[0]) < 0.0 {
        yaw = (yaw + PI) % TAU;
    }
    let extent = |measure: &dyn Fn(DVec3) -> f64| {
        let values = positions.iter().map(|&position| measure(position));
        values.clone().fold(f64::MIN, f64::max) - values.fold(f64::MAX, f64::min)
    };
    let depth = extent(&|position| across(yaw - SPIN + PI / 2.0, position));
    let is_flat = depth > FLAT * extent(&|position| position.y);
    DQuat::from_rotation_x(TILTS[usize::from(is_flat)]) * DQuat::from_rotation_y(yaw)
}

static OF_ELEMENTS: OnceLock<HashMap<ElementKind, LinePicture>> = OnceLock::new();

/// Has the elements' pictures drawn on a thread of its own, since laying them all takes many frames.
pub fn prepare_elements() {
    static STARTED: Once = Once::new();
    STARTED.call_once(|| {
        std::thread::spawn(|| {
            let coaster = Park::new("").coasters.remove(0);
            let picture = |kind| {
                (kind, LinePicture::of(&specimen(kind, coaster.profile(), coaster.train_config())))
            };
            OF_ELEMENTS.get_or_init(|| {
                ElementKind::all().filter(|kind| kind.is_parametric()).map(picture).collect()
            });
        });
    });
}

/// `None` for the first moment of a game.
pub fn of_element(kind: ElementKind) -> Option<&'static LinePicture> {
    OF_ELEMENTS.get()?.get(&kind)
}
