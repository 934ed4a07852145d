//! Marks the lifts, launches and brakes that traced track needs for a train to get round.

use crate::track::{Frame, Layout, Section, Span, Track};
use crate::train::{BRAKING, GRAVITY, Report, TrainConfig, Warning, WarningKind, speed_after};

const SLOWEST: f64 = 3.0;
/// The estimate follows one car, so real test runs get this many chances to correct it.
const CORRECTIONS: usize = 8;

struct Piece<'a> {
    span: &'a Span,
    section: Section,
    /// The speed at its start.
    entry: f64,
}

impl Piece<'_> {
    /// The least speed on it, and the last.
    fn run(&self) -> (f64, f64) {
        let count = self.span.length().ceil();
        let stride = self.span.length() / count;
        (0..count as usize).fold((f64::INFINITY, self.entry), |(least, speed), step| {
            let speed = speed_after(
                self.section,
                self.span.forward((step as f64 + 0.5) * stride).y,
                speed,
                stride,
            );
            (least.min(speed), speed)
        })
    }

    fn frames(&self) -> impl Iterator<Item = Frame> {
        self.span.frames(2.0)
    }

    fn climbs(&self) -> bool {
        self.frames().any(|frame| frame.pose.forward.y > 0.1)
    }

    fn could_brake(&self) -> bool {
        let is_level = |frame: Frame| frame.pose.up.y > 0.98 && frame.curvature.length() < 0.02;
        self.section == Section::Plain && self.span.length() > 6.0 && self.frames().all(is_level)
    }
}

/// The same joints, with other sections. The station stays as it is.
pub fn equip(layout: &Layout, config: TrainConfig) -> Track {
    let track = layout.track();
    let mut pieces: Vec<Piece> =
        layout.pieces().map(|(_, section, span)| Piece { span, section, entry: 4.0 }).collect();
    let arrival = keep_moving(&mut pieces);
    if layout.is_closed() {
        let mut needed = (arrival * arrival - 36.0) / (1.2 * BRAKING);
        for piece in pieces.iter_mut().rev().take_while(|piece| piece.section == Section::Plain) {
            if needed > 0.0 {
                (piece.section, needed) = (Section::BRAKE, needed - piece.span.length());
            }
        }
    }
    let marked = |pieces: &[Piece]| {
        let mut joints = track.joints().to_vec();
        joints.iter_mut().zip(pieces).for_each(|(joint, piece)| joint.piece = Some(piece.section));
        Track::new(joints).unwrap_or_else(|_| track.clone())
    };
    let test = |pieces: &[Piece]| Report::new(&layout.edited(marked(pieces)), config);
    for _ in 0..CORRECTIONS {
        let Some((piece, section)) = correction(layout, &pieces, &test(&pieces)) else { break };
        pieces[piece].section = section;
    }
    trim(&mut pieces, test);
    marked(&pieces)
}

/// The piece to change, and to what, if a test run stalled or overshot the station.
fn correction(layout: &Layout, pieces: &[Piece], report: &Report) -> Option<(usize, Section)> {
    let fix = |warning: &Warning| match warning.kind {
        WarningKind::Stall => {
            let stall = report.route_distance(warning.distance);
            Some((
                layout.route().iter().rposition(|leg| leg.distances.start <= stall)?,
                Section::LIFT,
            ))
        }
        WarningKind::Overshoot => {
            let is_free = |piece: &Piece| !matches!(piece.section, Section::Brake { .. });
            Some((pieces.iter().rposition(is_free)?, Section::BRAKE))
        }
        _ => None,
    };
    report.warnings.iter().find_map(fix).filter(|&(piece, _)| !pieces[piece].section.is_station())
}

/// A level straight in mid-ride is where a designer puts brakes. It gets them if the ride is the
/// better for it.
fn trim(pieces: &mut [Piece], test: impl Fn(&[Piece]) -> Report) {
    let faults = |pieces: &[Piece]| {
        let warnings = test(pieces).warnings;
        (warnings.iter().any(|warning| warning.kind == WarningKind::Stall), warnings.len())
    };
    let straights: Vec<usize> = (0..pieces.len()).filter(|&i| pieces[i].could_brake()).collect();
    let mut fewest = faults(pieces);
    for index in straights.into_iter().take(CORRECTIONS) {
        pieces[index].section = Section::BRAKE;
        match faults(pieces) {
            fewer if fewer < fewest => fewest = fewer,
            _ => pieces[index].section = Section::Plain,
        }
    }
}

/// Adds a drive wherever a car would stall, and gives its speed at the end.
fn keep_moving(pieces: &mut [Piece]) -> f64 {
    let (mut index, mut speed, mut launched_for) = (0, 4.0, 0);
    while index < pieces.len() {
        pieces[index].entry = speed;
        if pieces[index].run().0 < SLOWEST && !pieces[index].section.is_station() {
            let launch = (index > launched_for).then(|| launch_before(pieces, index)).flatten();
            if let Some(first) = launch {
                (launched_for, speed, index) = (index, pieces[first].entry, first);
                continue;
            }
            pieces[index].section = if pieces[index].climbs() {
                Section::LIFT
            } else {
                Section::Launch { speed: 10.0 }
            };
        }
        (speed, index) = (pieces[index].run().1, index + 1);
    }
    speed
}

/// A chain does not belong on a climb that turns over, so that gets a launch at its foot
/// instead. Gives the launch's first piece.
fn launch_before(pieces: &mut [Piece], stall: usize) -> Option<usize> {
    let foot = pieces[..stall].iter().rposition(|piece| !piece.climbs())?;
    let climb = || pieces[foot + 1..].iter().take_while(|piece| piece.climbs());
    climb().flat_map(Piece::frames).find(|frame| frame.pose.up.y < -0.3)?;
    let top =
        climb().flat_map(Piece::frames).map(|frame| frame.pose.position.y).fold(f64::MIN, f64::max);
    let height = top - pieces[foot + 1].span.frame(0.0).pose.position.y
        + 0.05 * climb().map(|piece| piece.span.length()).sum::<f64>();
    let speed = (2.0 * GRAVITY * height + 64.0).sqrt().ceil().min(90.0);
    let (mut first, mut needed) = (foot + 1, speed * speed / (1.6 * GRAVITY));
    while needed > 0.0 && !pieces[first - 1].section.is_station() {
        first -= 1;
        (pieces[first].section, needed) =
            (Section::Launch { speed }, needed - pieces[first].span.length());
    }
    (first <= foot).then_some(first)
}
