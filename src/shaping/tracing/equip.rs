//! Marks the lifts, launches and brakes that traced track needs for a train to get round.

use crate::track::{Layout, Section, Span, Track, TrackFrame};
use crate::train::{BRAKING, GRAVITY, Report, TrainConfig, Warning, WarningKind, speed_after};

/// The speeds at which a car leaves the station, and at which it may come back to it.
const DISPATCH_SPEED: f64 = 4.0;
const HOMING_SPEED: f64 = 6.0;
/// A car that would get slower than this is driven.
const MIN_SPEED: f64 = 3.0;
/// What drives a car on where the track does not climb: if it may be launched, and if not.
const BOOSTER: Section = Section::launch(10.0);
const TYRES: Section = Section::Tyres { speed: 8.0 };
/// A launch leaves a car this speed at the top of its climb, and goes no faster than this.
const CREST_SPEED: f64 = 8.0;
const MAX_LAUNCH_SPEED: f64 = 90.0;
/// The metres of height that losses cost for each metre of climb, with some to spare.
const LOSS_A_METRE: f64 = 0.05;
/// The accelerations that are counted on, which allow for easing in and out.
const PLANNED_BRAKING: f64 = 0.6 * BRAKING;
const PLANNED_LAUNCHING: f64 = 0.8 * GRAVITY;
/// The estimate follows one car, so real test runs get this many chances to correct it.
const MAX_CORRECTIONS: usize = 8;
/// At most this many straights are tried as trim brakes.
const MAX_TRIMS: usize = 8;

/// A piece whose section is being chosen.
struct PlannedPiece<'a> {
    span: &'a Span,
    section: Section,
    entry_speed: f64,
}

/// A car's speeds on one piece.
struct Passage {
    least_speed: f64,
    exit_speed: f64,
}

impl PlannedPiece<'_> {
    fn passage(&self) -> Passage {
        let strides = self.span.length().ceil();
        let stride = self.span.length() / strides;
        let mut speed = self.entry_speed;
        let mut least_speed = f64::INFINITY;
        for index in 0..strides as usize {
            let rise = self.span.forward((index as f64 + 0.5) * stride).y;
            speed = speed_after(self.section, rise, speed, stride);
            least_speed = least_speed.min(speed);
        }
        Passage { least_speed, exit_speed: speed }
    }

    fn frames(&self) -> impl Iterator<Item = TrackFrame> {
        const SPACING: f64 = 2.0;
        self.span.frames(SPACING)
    }

    fn climbs(&self) -> bool {
        const MIN_RISE: f64 = 0.1;
        self.frames().any(|frame| frame.pose.forward.y > MIN_RISE)
    }

    fn turns_over(&self) -> bool {
        const MAX_UPRIGHTNESS: f64 = -0.3;
        self.frames().any(|frame| frame.pose.up.y < MAX_UPRIGHTNESS)
    }

    /// Whether it is plain, and long, level and straight enough for brakes.
    fn could_brake(&self) -> bool {
        const MIN_LENGTH: f64 = 6.0;
        const MIN_UPRIGHTNESS: f64 = 0.98;
        const MAX_CURVATURE: f64 = 0.02;
        let suits = |frame: TrackFrame| {
            frame.pose.up.y > MIN_UPRIGHTNESS && frame.curvature.length() < MAX_CURVATURE
        };
        self.section == Section::Plain
            && self.span.length() > MIN_LENGTH
            && self.frames().all(suits)
    }
}

/// The same joints, with other sections. The station stays as it is.
pub fn equip(layout: &Layout, config: TrainConfig) -> Track {
    let mut plan = SectionPlan::new(layout, config);
    let arrival_speed = plan.keep_moving();
    if layout.is_closed() {
        plan.add_final_brakes(arrival_speed);
    }
    plan.correct();
    plan.add_trims();
    plan.track()
}

/// As [`equip`], for a circuit that has its designer's machinery, and gets more only if it must.
pub fn help_round(layout: &Layout, config: TrainConfig) -> Track {
    let mut plan = SectionPlan::new(layout, config);
    plan.correct();
    plan.track()
}

/// A layout whose sections are being chosen.
struct SectionPlan<'a> {
    layout: &'a Layout,
    config: TrainConfig,
    pieces: Vec<PlannedPiece<'a>>,
}

/// How badly a test run went. Any stall is worse than any number of other warnings.
#[derive(PartialEq, PartialOrd)]
struct Badness {
    stalls: bool,
    warnings: usize,
}

impl<'a> SectionPlan<'a> {
    fn new(layout: &'a Layout, config: TrainConfig) -> Self {
        let pieces = layout.pieces().iter().map(|piece| PlannedPiece {
            span: &piece.span,
            section: piece.section,
            entry_speed: DISPATCH_SPEED,
        });
        Self { layout, config, pieces: pieces.collect() }
    }

    fn track(&self) -> Track {
        let mut joints = self.layout.track().joints().to_vec();
        for (joint, piece) in joints.iter_mut().zip(&self.pieces) {
            joint.piece = Some(piece.section);
        }
        Track::new(joints).unwrap_or_else(|_| self.layout.track().clone())
    }

    fn test_run(&self) -> Report {
        Report::new(&self.layout.edited(self.track()), self.config)
    }

    /// Adds a drive wherever a car would stall, and gives its speed at the end.
    fn keep_moving(&mut self) -> f64 {
        let mut index = 0;
        let mut speed = DISPATCH_SPEED;
        // A launch is tried only once for each stall.
        let mut launched_for = 0;
        while index < self.pieces.len() {
            self.pieces[index].entry_speed = speed;
            let piece = &self.pieces[index];
            if piece.passage().least_speed < MIN_SPEED && !piece.section.is_station() {
                if self.config.may_launch
                    && index > launched_for
                    && let Some(launch_start) = self.add_launch_before(index)
                {
                    launched_for = index;
                    index = launch_start;
                    speed = self.pieces[index].entry_speed;
                    continue;
                }
                let booster = if self.config.may_launch { BOOSTER } else { TYRES };
                let piece = &mut self.pieces[index];
                piece.section = if piece.climbs() { Section::LIFT } else { booster };
            }
            speed = self.pieces[index].passage().exit_speed;
            index += 1;
        }
        speed
    }

    /// A chain does not belong on a climb that turns over, so that gets a launch at its foot
    /// instead. Gives the launch's first piece.
    fn add_launch_before(&mut self, stall: usize) -> Option<usize> {
        let climb_start = self.pieces[..stall].iter().rposition(|piece| !piece.climbs())? + 1;
        let rest = &self.pieces[climb_start..];
        let climb = &rest[..rest.iter().take_while(|piece| piece.climbs()).count()];
        if !climb.iter().any(PlannedPiece::turns_over) {
            return None;
        }
        let speed = speed_to_clear(climb);
        let mut length_needed = speed * speed / (2.0 * PLANNED_LAUNCHING);
        let mut first = climb_start;
        while length_needed > 0.0 && !self.pieces[first - 1].section.is_station() {
            first -= 1;
            self.pieces[first].section = Section::launch(speed);
            length_needed -= self.pieces[first].span.length();
        }
        (first < climb_start).then_some(first)
    }

    /// Makes brakes of as much plain track before the station as slows a car for it.
    fn add_final_brakes(&mut self, arrival_speed: f64) {
        let excess = arrival_speed * arrival_speed - HOMING_SPEED * HOMING_SPEED;
        let mut length_needed = excess / (2.0 * PLANNED_BRAKING);
        for piece in self.pieces.iter_mut().rev() {
            if length_needed <= 0.0 || piece.section != Section::Plain {
                break;
            }
            piece.section = Section::BRAKE;
            length_needed -= piece.span.length();
        }
    }

    /// Adds a lift where a test run stalls, and a brake if it overshoots the station.
    fn correct(&mut self) {
        for _ in 0..MAX_CORRECTIONS {
            let report = self.test_run();
            let mut remedies = report.warnings.iter().filter_map(|at| self.remedy(at, &report));
            match remedies.next() {
                Some((piece, section)) if !self.pieces[piece].section.is_station() => {
                    self.pieces[piece].section = section;
                }
                _ => return,
            }
        }
    }

    /// The piece to change for a warning, and to what.
    fn remedy(&self, warning: &Warning, report: &Report) -> Option<(usize, Section)> {
        match warning.kind {
            WarningKind::Stall => {
                let stall = report.route_distance(warning.distance);
                let piece =
                    self.layout.route().iter().rposition(|leg| leg.distances.start <= stall)?;
                Some((
                    piece,
                    if self.pieces[piece].climbs() { Section::LIFT } else { Section::TYRES },
                ))
            }
            WarningKind::Overshoot => {
                let count = self.pieces.len();
                let station = self.layout.track().station_piece();
                let mut before_it = (1..count).map(|back| (station + count - back) % count);
                let piece = before_it.find(|&piece| !self.pieces[piece].section.is_brake())?;
                Some((piece, Section::BRAKE))
            }
            _ => None,
        }
    }

    /// A level straight in mid-ride is where a designer puts brakes. It gets them if the ride is
    /// the better for it.
    fn add_trims(&mut self) {
        let straights = (0..self.pieces.len()).filter(|&index| self.pieces[index].could_brake());
        let straights: Vec<usize> = straights.take(MAX_TRIMS).collect();
        let mut best = self.badness();
        for index in straights {
            self.pieces[index].section = Section::BRAKE;
            let badness = self.badness();
            if badness < best {
                best = badness;
            } else {
                self.pieces[index].section = Section::Plain;
            }
        }
    }

    fn badness(&self) -> Badness {
        let warnings = self.test_run().warnings;
        let stalls = warnings.iter().any(|warning| warning.kind == WarningKind::Stall);
        Badness { stalls, warnings: warnings.len() }
    }
}

/// The speed at the foot of a climb that takes a car over its top.
fn speed_to_clear(climb: &[PlannedPiece]) -> f64 {
    let heights = climb.iter().flat_map(PlannedPiece::frames).map(|frame| frame.pose.position.y);
    let top = heights.fold(f64::MIN, f64::max);
    let foot = climb[0].span.frame(0.0).pose.position.y;
    let length: f64 = climb.iter().map(|piece| piece.span.length()).sum();
    let height = top - foot + LOSS_A_METRE * length;
    (2.0 * GRAVITY * height + CREST_SPEED * CREST_SPEED).sqrt().ceil().min(MAX_LAUNCH_SPEED)
}
