//! NoLimits 2's stations, lifts, transports and brakes, as the nearest of our sections.

use anyhow::Result;

use super::chunk::Chunk;
use crate::track::Section;
use crate::train::GRAVITY;

/// A transport that is faster than this many metres a second is a launch.
const FASTEST_TYRES: f64 = 8.0;
/// A station with no drive of its own moves its train at this speed.
const STATION_SPEED: f64 = 2.0;

#[derive(Clone, Copy)]
pub struct Machinery {
    pub section: Section,
    /// How a station or a brake sends its train off, if it launches it.
    pub launch: Option<Section>,
}

impl Machinery {
    pub fn read(mut chunk: Chunk) -> Result<Self> {
        const STATION: usize = 1;
        const LIFT: usize = 2;
        const TRANSPORT: usize = 3;
        const BRAKE: usize = 4;

        let kind = chunk.count()?;
        let _name = chunk.text()?;
        chunk.skip(26)?;
        while let Some(child) = chunk.child()? {
            match (kind, child.tag) {
                (STATION, b"STTN") => return read_station(child),
                (LIFT, b"LIFT") => return read_lift(child).map(Self::from),
                (TRANSPORT, b"TRNS") => return read_transport(child).map(Self::from),
                (BRAKE, b"BRKE") => return read_brake(child),
                _ => {}
            }
        }
        Ok(Section::Plain.into())
    }
}

impl From<Section> for Machinery {
    fn from(section: Section) -> Self {
        Self { section, launch: None }
    }
}

/// Held to what a park file may have, and to what will not keep a rider waiting.
fn read_speed(chunk: &mut Chunk) -> Result<f64> {
    Ok(chunk.number()?.clamp(1.0, 100.0))
}

/// In g.
fn held(metres_a_second_squared: f64) -> f64 {
    (metres_a_second_squared / GRAVITY).clamp(0.05, 4.0)
}

fn read_station(mut chunk: Chunk) -> Result<Machinery> {
    let has_drive = chunk.flag()?;
    chunk.skip(1)?;
    let drive_speed = read_speed(&mut chunk)?;
    let speed = if has_drive { drive_speed } else { STATION_SPEED };
    chunk.skip(7 * size_of::<f64>())?;
    Ok(Machinery { section: Section::Station { speed }, launch: read_launch(&mut chunk)? })
}

fn read_launch(chunk: &mut Chunk) -> Result<Option<Section>> {
    let launches = chunk.flag()?;
    let acceleration = held(chunk.number()?);
    Ok(launches.then_some(Section::launch(read_speed(chunk)?).with_acceleration(acceleration)))
}

fn read_lift(mut chunk: Chunk) -> Result<Section> {
    chunk.skip(8)?;
    let speed = read_speed(&mut chunk)?;
    Ok(Section::lift(speed).with_acceleration(held(chunk.number()?)))
}

fn read_transport(mut chunk: Chunk) -> Result<Section> {
    chunk.skip(1)?;
    let speed = read_speed(&mut chunk)?;
    let acceleration = chunk.number()?;
    let deceleration = chunk.number()?;
    Ok(match (acceleration > 0.0, deceleration > 0.0) {
        // It is there to be looked at.
        (false, false) => Section::Plain,
        (false, true) => Section::brake(speed).with_acceleration(held(deceleration)),
        (true, true) if speed <= FASTEST_TYRES => Section::Tyres { speed },
        (true, _) => Section::launch(speed).with_acceleration(held(acceleration)),
    })
}

fn read_brake(mut chunk: Chunk) -> Result<Machinery> {
    let is_block = chunk.flag()?;
    chunk.skip(1)?;
    let deceleration = chunk.number()?;
    let speed = read_speed(&mut chunk)?;
    // When it lets go, where and how long it holds a train, and its drive.
    chunk.skip(26 + 23 + 26)?;
    let section = match is_block {
        true => Section::block(speed),
        false if deceleration > 0.0 => Section::brake(speed),
        false => Section::Plain,
    };
    Ok(Machinery {
        section: section.with_acceleration(held(deceleration)),
        launch: read_launch(&mut chunk)?,
    })
}

/// NoLimits 2 lets a train overhang its station. Ours grows back over what comes before it, to some metres.
pub fn lengthen_station(sections: &mut Vec<(f64, Section)>, metres: f64) {
    let Some(index) = sections.iter().position(|(_, section)| section.is_station()) else { return };
    let Some(&(end, _)) = sections.get(index + 1) else { return };
    let start = sections[index].0.min(end - metres).max(0.0);
    sections[index].0 = start;
    let first_covered = sections[..index].partition_point(|&(other, _)| other < start);
    sections.drain(first_covered..index);
}

/// Each section with the metres at which it starts, from the same for some machinery. Our stations
/// and brakes cannot launch a train, so the plain track that follows does it for them.
pub fn sections(machinery: &[(f64, Machinery)], length: f64) -> Vec<(f64, Section)> {
    let mut sections: Vec<(f64, Section)> = Vec::new();
    let mut launch_due = None;
    for (index, &(start, Machinery { section, launch })) in machinery.iter().enumerate() {
        let end = machinery.get(index + 1).map_or(length, |&(next, _)| next);
        match (section, launch_due, sections.last()) {
            (Section::Plain, Some(launch @ Section::Launch { speed, acceleration, .. }), _) => {
                let run = speed * speed / (2.0 * acceleration * GRAVITY);
                sections.push((start, launch));
                sections.extend((start + run < end).then_some((start + run, Section::Plain)));
            }
            // An unloading and a loading platform are one station to us.
            (Section::Station { .. }, _, Some((_, Section::Station { .. }))) => {}
            _ => sections.push((start, section)),
        }
        launch_due = launch;
    }
    sections
}
