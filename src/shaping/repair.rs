//! Make it work: the least change to a coaster that clears its warnings.

use super::Refusal;
use super::fairing::{Brief, Faired, Grounds, Line, Traction, can_mend, fair_until_clear};
use crate::park::CoasterGeometry;
use crate::track::{Layout, Leg, Section, Track};
use crate::train::{Report, Warning, WarningKind};

/// A warning within this many metres of the one that is to be cleared, and of its kind, is it.
const SAME_WARNING: f64 = 40.0;
/// A piece may become the station if its ends' ups point up by this much.
const LEVEL: f64 = 0.97;

/// Clears `only` that warning of a coaster's report, or else all of them. Machinery is tried
/// first, and then more and more of the track round each warning is let move. Scenery and the
/// trains are left to the caller.
pub fn repair(
    coaster: &CoasterGeometry,
    report: &Report,
    grounds: &Grounds,
    only: Option<Warning>,
) -> Result<Faired, Refusal> {
    // A ride that loses its launches is another ride, all of which may need mending.
    let only = only.filter(|only| only.kind != WarningKind::UnsuitedLaunch);
    let is_wanted = |warning: &Warning| only.is_none_or(|only| is_the_same(&only, warning));
    let mut wanted = report.warnings.iter().filter(|warning| is_wanted(warning)).peekable();
    if wanted.peek().is_some() && wanted.all(|warning| warning.kind.cure().is_none()) {
        return Err(Refusal::NoRemedy);
    }
    let mut layout = coaster.layout.clone();
    for warning in report.warnings.iter().filter(|warning| is_wanted(warning)) {
        layout = layout.edited(with_other_machinery(&layout, report, warning)?);
    }
    let line = Line::of(&layout).ok_or(Refusal::NoStation)?;
    let brief = Brief { grounds, config: coaster.config, traction: Traction::LiftsWherePossible };
    let faired = fair_until_clear(line, brief, is_wanted)?;

    let count = |report: &Report| {
        report.warnings.iter().filter(|each| can_mend(each.kind) && is_wanted(each)).count()
    };
    let gets_farther = faired.report.completes && !report.completes;
    let is_no_better = count(report) > 0 && count(&faired.report) >= count(report) && !gets_farther;
    if is_no_better { Err(Refusal::NoRemedy) } else { Ok(faired) }
}

fn is_the_same(one: &Warning, other: &Warning) -> bool {
    let is_of_the_whole_run = matches!(one.kind, WarningKind::Stall | WarningKind::Overshoot);
    one.kind == other.kind
        && (is_of_the_whole_run || one.position.distance(other.position) < SAME_WARNING)
}

/// Answers the warnings that are about which machinery there is, and not where the track goes.
fn with_other_machinery(
    layout: &Layout,
    report: &Report,
    warning: &Warning,
) -> Result<Track, Refusal> {
    let track = layout.track();
    let mut joints = track.joints().to_vec();
    match warning.kind {
        WarningKind::NoStation => {
            let piece = lowest_level_piece(layout).ok_or(Refusal::NoStation)?;
            joints[piece].piece = Some(Section::STATION);
        }
        WarningKind::BadBlock => {
            for piece in block_brake_near(layout, report, warning) {
                let speed = track.section(piece).and_then(Section::speed).unwrap_or_default();
                joints[piece].piece = Some(Section::BRAKE.with_speed(speed));
            }
        }
        WarningKind::UnsuitedLaunch => {
            for joint in
                joints.iter_mut().filter(|joint| joint.piece.is_some_and(Section::is_launch))
            {
                joint.piece = Some(Section::Plain);
            }
        }
        WarningKind::Endless => {
            for section in joints.iter_mut().filter_map(|joint| joint.piece.as_mut()) {
                let least = Section::LIFT.speed().unwrap_or_default();
                *section = section.with_speed(section.speed().unwrap_or_default().max(least));
            }
        }
        _ => {}
    }
    Ok(Track::new(joints)?)
}

fn lowest_level_piece(layout: &Layout) -> Option<usize> {
    let track = layout.track();
    let pose = |joint: usize| track.joints()[joint].pose;
    let is_level = |piece: &usize| pose(*piece).up.y.min(pose(track.after(*piece)).up.y) > LEVEL;
    let level = layout.route().iter().map(|leg| leg.piece).filter(is_level);
    level.min_by(|&a, &b| pose(a).position.y.total_cmp(&pose(b).position.y))
}

/// The pieces of the block brake that ends next after a warning.
fn block_brake_near(layout: &Layout, report: &Report, warning: &Warning) -> Vec<usize> {
    let is_block =
        |piece: usize| matches!(layout.track().section(piece), Some(Section::Block { .. }));
    let zones = layout.route().chunk_by(|a, b| is_block(a.piece) == is_block(b.piece));
    let miss = |zone: &&[Leg]| {
        (report.run_distance(zone[zone.len() - 1].distances.end - 1e-6) - warning.distance).abs()
    };
    let nearest =
        zones.filter(|zone| is_block(zone[0].piece)).min_by(|a, b| miss(a).total_cmp(&miss(b)));
    nearest.into_iter().flatten().map(|leg| leg.piece).collect()
}
