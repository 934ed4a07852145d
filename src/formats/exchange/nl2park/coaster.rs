//! Makes one of our coasters of one of NoLimits 2's.

use anyhow::{Result, ensure};
use glam::DVec2;

use super::curve::{self, polygon_length};
use super::machinery;
use super::records::{CoasterRecord, DrawnLine, TrackRecord};
use super::rolling::MeasuredCurve;
use super::styles::Likeness;
use crate::catalog::{Catalog, Record};
use crate::formats::exchange::ImportOptions;
use crate::formats::exchange::notes::tracing_notes;
use crate::park::{Coaster, Overrides, Trains};
use crate::shaping::tracing::{self, LinePoint, Reference, Tracing};
use crate::track::Section;
use crate::train::TrainConfig;

/// A station is at least these metres longer than its train.
const STATION_SPARE: f64 = 1.0;

/// With what was done to it, and what was left out.
pub struct Converted {
    pub coaster: Coaster,
    pub notes: Vec<String>,
}

/// `None` if it has no track.
pub fn convert(
    record: &CoasterRecord,
    options: &ImportOptions,
    progress: impl FnMut(f64),
) -> Result<Option<Converted>> {
    let length = |track: &&TrackRecord| polygon_length(&track.vertices);
    let laid = Vec::from_iter(record.tracks.iter().filter(|track| length(track) > 0.0));
    let Some(&track) = laid.iter().max_by(|a, b| length(a).total_cmp(&length(b))) else {
        return Ok(None);
    };

    let known = Likeness::of(record.style);
    let is_known = known.is_some();
    let likeness = known.unwrap_or(Likeness::USUAL);
    let Rails { points, mut sections } = rails(track, record.drawn_line, &likeness)?;
    let mut coaster = without_its_track(record, &likeness, options);
    machinery::lengthen_station(
        &mut sections,
        2.0 * coaster.train_config().half_length() + STATION_SPARE,
    );
    let has_station = sections.iter().any(|(_, section)| section.is_station());
    let plan = Tracing {
        points: &points,
        reference: Reference::Rails,
        profile: coaster.profile(),
        closed: options.closed.unwrap_or_else(|| track.is_closed || tracing::ends_meet(&points)),
        sections: &sections,
    };
    coaster.track = plan.trace(progress)?;
    coaster.overrides.keeps_launches = !coaster.train_config().may_launch
        && sections.iter().any(|(_, section)| section.is_launch());
    coaster.shorten_train_to_fit();

    let mut notes = tracing_notes(&plan, &coaster.layout());
    if !is_known && options.kind.is_none() {
        notes.push(format!(
            "Airtime does not know its kind of train (style {}), so it has a {} one.",
            record.style,
            coaster.kind.id()
        ));
    }
    notes.extend(get_it_running(&mut coaster, has_station)?);
    notes.extend(left_out(record, laid.len() - 1));
    Ok(Some(Converted { coaster, notes }))
}

/// The line between a track's rails.
struct Rails {
    points: Vec<LinePoint>,
    /// Each with the metres at which it starts.
    sections: Vec<(f64, Section)>,
}
fn rails(track: &TrackRecord, line: DrawnLine, likeness: &Likeness) -> Result<Rails> {
    let offset = match line {
        DrawnLine::Rails => DVec2::ZERO,
        DrawnLine::Heartline => DVec2::Y * likeness.heartline,
        DrawnLine::Custom(offset) => offset,
    };
    ensure!(offset.length() < 10.0, "its line is more than 10 m from its rails");
    let samples = curve::samples(track)?;
    ensure!(samples.len() > 1, "the track has no length");
    let curve = MeasuredCurve::new(samples);
    let points = Vec::from_iter(
        curve
            .poses(track)
            .iter()
            .map(|pose| LinePoint::exact(pose.point(-offset.extend(0.0)), pose.up)),
    );
    let distances = tracing::distances(&points);
    let started = track
        .sections
        .iter()
        .map(|&(place, machinery)| (distances[curve.locate(place).0], machinery));
    let sections = machinery::sections(&Vec::from_iter(started), distances[distances.len() - 1]);
    Ok(Rails { points, sections })
}

/// It has a new coaster's station, for now.
fn without_its_track(
    record: &CoasterRecord,
    likeness: &Likeness,
    options: &ImportOptions,
) -> Coaster {
    let catalog = Catalog::builtin();
    let kind = options.kind.clone().unwrap_or_else(|| catalog.coaster_types.stock(likeness.kind));
    let mut coaster = crate::park::Park::new("").coasters.remove(0);
    coaster.name.clone_from(&record.name);
    coaster.change_type(kind.clone(), catalog.usual_style(&kind));
    coaster.look.livery = record.livery;
    coaster.trains = Trains {
        count: record.trains.clamp(1, TrainConfig::MOST_TRAINS),
        cars: record.cars.clamp(1, kind.most_cars()),
        shuttle: record.is_shuttle,
    };
    let heartline = match record.drawn_line {
        // A line on the wrong side of the rails was drawn for some other reason.
        DrawnLine::Custom(offset) if (0.5..2.0).contains(&(offset.y / likeness.heartline)) => {
            offset.y
        }
        _ => likeness.heartline,
    };
    let is_its_own = options.kind.is_none()
        && heartline != kind.heartline
        && Overrides::HEARTLINES.contains(&heartline);
    coaster.overrides.heartline = is_its_own.then_some(heartline);
    coaster
}

/// Our trains roll a little differently, and some tracks have no machinery at all. It says what it added.
fn get_it_running(coaster: &mut Coaster, has_station: bool) -> Result<Option<String>> {
    let layout = coaster.layout();
    if !has_station {
        coaster.track = tracing::equip(&layout, coaster.train_config())?;
        coaster.shorten_train_to_fit();
        return Ok(Some(
            "It has no station, so its station, drives and brakes are guesses.".into(),
        ));
    }
    if layout.is_closed() && !coaster.trains.shuttle {
        coaster.track = tracing::help_round(&layout, coaster.train_config());
    }
    let is_changed =
        |piece: &usize| coaster.track.section(*piece) != layout.track().section(*piece);
    let first_changed = layout.route().iter().find(|leg| is_changed(&leg.piece));
    let metres = first_changed.map(|leg| leg.distances.start);
    Ok(metres.map(|metres| {
        format!("Our train needed a drive or a brake that it lacks, from {metres:.0} m.")
    }))
}

fn left_out(record: &CoasterRecord, other_tracks: usize) -> Option<String> {
    let things = [
        (other_tracks > 0, "its storage and other separate track"),
        (record.switches > 0, "its switches and transfer tables"),
        (record.has_supports, "its custom supports"),
        (record.is_scripted, "its script"),
    ];
    let names =
        Vec::from_iter(things.into_iter().filter_map(|(is_there, name)| is_there.then_some(name)));
    (!names.is_empty()).then(|| format!("Left out: {}.", names.join("; ")))
}
