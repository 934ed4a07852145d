//! Line icons, drawn on a square from -10 to 10 with Y down.

use std::f32::consts::{FRAC_PI_2, PI};

use egui::{Color32, Pos2, Stroke, Vec2, vec2};

use super::polyline::paint_polyline;
use crate::shaping::PieceKind;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Icon {
    Piece(PieceKind),
    Shape,
    Joints,
    Stretch,
    Draw,
    Graph,
    Launch,
    Move,
    Erase,
    Circuit,
    Undo,
    Redo,
    Ride,
    New,
    Load,
    Save,
    SaveAs,
    Leave,
    SpinLeft,
    SpinRight,
    ZoomIn,
    ZoomOut,
    Up,
    Down,
    Target,
    Frame,
    Person,
    Panels,
    Station,
    Lift,
    Brake,
    Block,
    Tyres,
    Settings,
    Hill,
    Hollow,
    Level,
    Path,
    Tree,
    Loop,
    Whole,
    Plan,
    Side,
    Export,
    Blueprint,
    Boat,
    Footprints,
    People,
    Star,
}

type Polyline = Vec<Vec2>;

const ARC_SEGMENTS: u8 = 20;
const ARROWHEAD_LENGTH: f32 = 3.8;
/// An arrowhead lies along the path from this many points before its end.
const ARROWHEAD_POINTS: usize = 4;
/// Points of the canvas for each unit of an icon's square.
const SCALE: f32 = 1.05;
const LINE_WIDTH: f32 = 2.0;

const MIRROR: Vec2 = vec2(-1.0, 1.0);
const UPEND: Vec2 = vec2(1.0, -1.0);

fn line(points: &[(i8, i8)]) -> Polyline {
    points.iter().map(|&(x, y)| vec2(x.into(), y.into())).collect()
}

/// Clockwise from 3 o'clock, in degrees.
fn arc(x: f32, y: f32, radius: f32, from: f32, to: f32) -> Polyline {
    let point = |index: u8| {
        let degrees = from + (to - from) * f32::from(index) / f32::from(ARC_SEGMENTS);
        vec2(x, y) + Vec2::angled(degrees.to_radians()) * radius
    };
    (0..=ARC_SEGMENTS).map(point).collect()
}

fn circle(x: f32, y: f32, radius: f32) -> Polyline {
    arc(x, y, radius, 0.0, 360.0)
}

/// Out to `reach` on each side, with a height for each share of the way, from -1 to 1.
fn curve(reach: f32, height: impl Fn(f32) -> f32) -> Polyline {
    let shares = (-12..=12_i8).map(|step| f32::from(step) / 12.0);
    shares.map(|share| vec2(share * reach, height(share))).collect()
}

/// A line with a head on its end.
fn arrow(shaft: Polyline) -> Vec<Polyline> {
    let tip = shaft[shaft.len() - 1];
    let behind = shaft[shaft.len().saturating_sub(ARROWHEAD_POINTS)];
    let back = (behind - tip).normalized() * ARROWHEAD_LENGTH;
    let head = vec![tip + back + back.rot90(), tip, tip + back - back.rot90()];
    vec![head, shaft]
}

fn flipped(icon: Icon, by: Vec2) -> Vec<Polyline> {
    let mut lines = icon.polylines();
    for point in lines.iter_mut().flatten() {
        *point = *point * by;
    }
    lines
}

fn piece(kind: PieceKind) -> Vec<Polyline> {
    match kind {
        PieceKind::Straight => vec![
            line(&[(-4, -10), (-4, 10)]),
            line(&[(4, -10), (4, 10)]),
            line(&[(-4, -5), (4, -5)]),
            line(&[(-4, 5), (4, 5)]),
        ],
        PieceKind::TurnRight => vec![
            arc(9.0, 9.0, 18.0, 180.0, 270.0),
            arc(9.0, 9.0, 10.0, 180.0, 270.0),
            line(&[(-4, -4), (2, 2)]),
        ],
        PieceKind::TurnLeft => flipped(Icon::Piece(PieceKind::TurnRight), MIRROR),
        PieceKind::HillUp => {
            let ground = line(&[(-3, 10), (11, 10)]);
            [arrow(arc(-10.0, -14.0, 21.0, 90.0, 20.0)), vec![ground]].concat()
        }
        PieceKind::HillDown => {
            let ground = line(&[(-10, 10), (4, 10)]);
            [arrow(arc(-10.0, 13.0, 21.0, 270.0, 340.0)), vec![ground]].concat()
        }
        PieceKind::TwistRight => vec![
            curve(11.0, |share| 5.0 * (share * FRAC_PI_2).sin()),
            line(&[(-11, 5), (-7, 4), (-4, 3)]),
            line(&[(4, -3), (7, -4), (11, -5)]),
        ],
        PieceKind::TwistLeft => flipped(Icon::Piece(PieceKind::TwistRight), UPEND),
    }
}

impl Icon {
    #[expect(clippy::too_many_lines, reason = "a table, with an entry for each")]
    fn polylines(self) -> Vec<Polyline> {
        let lens =
            || vec![circle(-2.0, -2.0, 7.5), line(&[(4, 4), (10, 10)]), line(&[(-5, -2), (1, -2)])];
        let shutter = || line(&[(-5, -9), (-5, -3), (2, -3), (2, -9)]);
        match self {
            Self::Piece(kind) => piece(kind),
            Self::Shape => vec![
                arc(7.0, 8.0, 15.0, 195.0, 255.0),
                circle(-8.0, 7.0, 3.0),
                circle(6.0, -7.0, 3.0),
            ],
            Self::Move => [(0, -10), (0, 10), (-10, 0), (10, 0)]
                .into_iter()
                .flat_map(|tip| arrow(line(&[(0, 0), tip])))
                .collect(),
            Self::Erase => vec![
                line(&[(-9, -6), (9, -6)]),
                line(&[(-7, -6), (-5, 10), (5, 10), (7, -6)]),
                line(&[(-3, -6), (-3, -10), (3, -10), (3, -6)]),
            ],
            Self::Joints => {
                vec![line(&[(-11, 7), (-4, 0)]), line(&[(4, 0), (11, 7)]), circle(0.0, -3.0, 4.5)]
            }
            Self::Stretch => vec![
                line(&[(-6, -8), (-10, -8), (-10, 8), (-6, 8)]),
                line(&[(6, -8), (10, -8), (10, 8), (6, 8)]),
                line(&[(-6, 0), (6, 0)]),
            ],
            Self::Draw => vec![
                [arc(-5.0, 2.0, 5.0, 180.0, 360.0), arc(5.0, 2.0, 5.0, 180.0, 20.0)].concat(),
                circle(9.0, -5.0, 2.0),
            ],
            Self::Graph => vec![
                line(&[(-10, -9), (-10, 9), (10, 9)]),
                line(&[(-6, 3), (-2, -6), (3, 3), (9, -4)]),
            ],
            Self::Launch => [-7, 1].map(|x| line(&[(x, -8), (x + 7, 0), (x, 8)])).into(),
            Self::Circuit => vec![
                [
                    arc(-5.0, 0.0, 6.5, 90.0, 270.0),
                    arc(5.0, 0.0, 6.5, -90.0, 90.0),
                    vec![vec2(-5.0, 6.5)],
                ]
                .concat(),
                circle(0.0, 6.5, 2.0),
            ],
            Self::Undo => arrow(
                [
                    arc(3.0, 2.0, 6.5, 100.0, -90.0),
                    vec![vec2(0.0, -4.5), vec2(-3.0, -4.5), vec2(-6.0, -4.5), vec2(-9.0, -4.5)],
                ]
                .concat(),
            ),
            Self::Redo => flipped(Self::Undo, MIRROR),
            Self::Ride => vec![line(&[(-6, 0), (-6, -9), (9, 0), (-6, 9), (-6, 0)])],
            Self::New => vec![line(&[(0, -9), (0, 9)]), line(&[(-9, 0), (9, 0)])],
            Self::Load => vec![line(&[
                (-10, 0),
                (-10, -8),
                (-3, -8),
                (0, -4),
                (10, -4),
                (10, 8),
                (-10, 8),
                (-10, 0),
            ])],
            Self::Save => vec![
                line(&[(0, 9), (-9, 9), (-9, -9), (5, -9), (9, -5), (9, 9), (0, 9)]),
                shutter(),
                line(&[(-5, 9), (-5, 2), (5, 2), (5, 9)]),
            ],
            Self::SaveAs => vec![
                line(&[(-2, 9), (-9, 9), (-9, -9), (5, -9), (9, -5), (9, -2)]),
                shutter(),
                line(&[(6, 2), (6, 12)]),
                line(&[(1, 7), (11, 7)]),
            ],
            Self::Leave => [
                arrow(line(&[(-2, 0), (10, 0)])),
                vec![line(&[(1, -9), (-9, -9), (-9, 9), (1, 9)])],
            ]
            .concat(),
            Self::SpinRight => arrow(arc(0.0, 0.0, 8.5, 30.0, 320.0)),
            Self::SpinLeft => flipped(Self::SpinRight, MIRROR),
            Self::ZoomIn => [lens(), vec![line(&[(-2, -5), (-2, 1)])]].concat(),
            Self::ZoomOut => lens(),
            Self::Up => arrow(line(&[(0, 9), (0, -9)])),
            Self::Down => flipped(Self::Up, UPEND),
            Self::Target => vec![circle(0.0, 0.0, 9.0), circle(0.0, 0.0, 2.0)],
            Self::Frame => [(1, 1), (1, -1), (-1, 1), (-1, -1)]
                .map(|(x, y)| line(&[(4 * x, 8 * y), (10 * x, 8 * y), (10 * x, 3 * y)]))
                .into(),
            Self::People => vec![
                circle(-4.0, -5.0, 3.5),
                arc(-4.0, 9.0, 7.5, 180.0, 360.0),
                circle(7.0, -1.0, 2.5),
                arc(7.0, 9.0, 4.5, 215.0, 360.0),
            ],
            Self::Star => vec![line(&[
                (0, -10),
                (3, -3),
                (10, -3),
                (4, 2),
                (6, 9),
                (0, 5),
                (-6, 9),
                (-4, 2),
                (-10, -3),
                (-3, -3),
                (0, -10),
            ])],
            Self::Person => vec![
                circle(0.0, -7.0, 3.0),
                line(&[(-5, 10), (0, 3), (5, 10)]),
                line(&[(0, 3), (0, -3)]),
                line(&[(-6, -1), (6, -1)]),
            ],
            Self::Panels => vec![
                line(&[(-10, 0), (-10, -8), (10, -8), (10, 8), (-10, 8), (-10, 0)]),
                line(&[(-3, -8), (-3, 8)]),
            ],
            Self::Station => vec![
                line(&[(-11, -1), (0, -9), (11, -1)]),
                line(&[(-7, -3), (-7, 9), (7, 9), (7, -3)]),
            ],
            Self::Lift => [
                arrow(line(&[(-10, 3), (5, -9)])),
                vec![line(&[(-8, 9), (10, -5), (10, 9), (-8, 9)])],
            ]
            .concat(),
            Self::Hill => [
                arrow(line(&[(0, 8), (0, -1)])),
                vec![curve(12.0, |share| -8.0 * (share * PI).cos())],
            ]
            .concat(),
            Self::Hollow => flipped(Self::Hill, UPEND),
            Self::Level => {
                [arrow(line(&[(0, -9), (0, 2)])), vec![line(&[(-11, 7), (11, 7)])]].concat()
            }
            Self::Path => vec![
                line(&[(-9, 10), (-2, 1), (-4, -4), (1, -10)]),
                line(&[(3, 10), (7, 1), (3, -4), (6, -10)]),
            ],
            Self::Loop => {
                let point = |step: i8| {
                    let angle = f32::from(step) / 16.0 * PI;
                    vec2(11.0 * angle / PI - 7.5 * angle.sin(), -8.5 * angle.cos())
                };
                vec![(-16..=16).map(point).collect()]
            }
            Self::Whole => vec![
                curve(11.0, |share| -1.0 - 7.0 * ((share + 0.3) * 4.2).cos() * (1.0 - share) / 1.5),
                line(&[(-4, -6), (-4, 9)]),
                line(&[(-11, 9), (11, 9)]),
            ],
            Self::Plan => vec![
                line(&[(-9, 0), (-9, -9), (9, -9), (9, 9), (-9, 9), (-9, 0), (9, 0)]),
                line(&[(0, -9), (0, 9)]),
            ],
            Self::Side => vec![
                line(&[(-10, -9), (-10, 9), (10, 9)]),
                line(&[(-10, 5), (-2, -6), (3, 3), (7, -1), (10, 3)]),
            ],
            Self::Export => [
                arrow(line(&[(-2, 2), (8, -8)])),
                vec![line(&[(-2, -7), (-9, -7), (-9, 9), (7, 9), (7, 2)])],
            ]
            .concat(),
            Self::Blueprint => vec![
                line(&[(-10, 0), (-10, -8), (10, -8), (10, 8), (-10, 8), (-10, 0)]),
                curve(6.0, |share| -3.5 * (share * PI).cos()),
            ],
            Self::Boat => vec![
                line(&[(0, 3), (-10, 3), (-6, 9), (6, 9), (10, 3), (0, 3), (0, -10)]),
                line(&[(0, -10), (7, 0), (0, 0)]),
            ],
            Self::Footprints => [(-5.0, 3.0), (5.0, -3.0)]
                .into_iter()
                .flat_map(|(x, y)| [circle(x, y - 3.0, 3.2), arc(x, y + 4.0, 2.4, -20.0, 200.0)])
                .collect(),
            Self::Tree => vec![line(&[(0, 5), (-8, 5), (0, -10), (8, 5), (0, 5), (0, 10)])],
            Self::Block => {
                vec![circle(0.0, -4.0, 6.0), line(&[(0, 2), (0, 10)]), line(&[(-3, -4), (3, -4)])]
            }
            Self::Tyres => {
                vec![circle(-6.0, 0.0, 5.0), circle(6.0, 0.0, 5.0), line(&[(0, -9), (0, 9)])]
            }
            Self::Settings => [(-7, 4), (0, -4), (7, 1)]
                .into_iter()
                .flat_map(|(y, x): (i8, i8)| {
                    [line(&[(-10, y), (10, y)]), circle(x.into(), y.into(), 2.0)]
                })
                .collect(),
            Self::Brake => vec![
                circle(0.0, 0.0, 5.0),
                arc(0.0, 0.0, 10.0, -45.0, 45.0),
                arc(0.0, 0.0, 10.0, 135.0, 225.0),
            ],
        }
    }

    pub fn paint(self, painter: &egui::Painter, centre: Pos2, colour: Color32) {
        for polyline in self.polylines() {
            let points = Vec::from_iter(polyline.iter().map(|&point| centre + point * SCALE));
            paint_polyline(painter, &points, Stroke::new(LINE_WIDTH, colour));
        }
    }
}
