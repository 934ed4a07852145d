//! A NoLimits 2 park's ground, and the part of it that is ours.

use std::io::Read;

use anyhow::{Result, ensure};
use flate2::read::ZlibDecoder;
use glam::{DVec2, DVec3, USizeVec2, Vec3Swizzles};

use super::chunk::Chunk;
use crate::math::PointIndex;
use crate::park::land::WATER_LEVEL;
use crate::park::{Coaster, Terrain};

/// Once it is unpacked, with the maps of its textures.
const MOST_MEGABYTES: usize = 128;
/// A height is stored in steps of a metre, from this many below nothing.
const STEPS_A_METRE: f64 = 32.0;
const STEPS_BELOW_ZERO: f64 = 8191.0;
/// Track that cannot be dug in has the ground this many metres below its heartline, and that far round it.
const CLEARANCE: f64 = 3.2;
const CLEARED_RADIUS: f64 = 9.0;
/// Ground that is this many metres above the water keeps it out of a cutting.
const FREEBOARD: f64 = 0.5;
/// A park whose track is all higher than these metres would lose its hills to our ceiling.
const HIGHLANDS: f64 = 60.0;

pub struct HeightMap {
    /// In metres, along X and Z.
    size: DVec2,
    points: USizeVec2,
    /// In rows from the greatest Z.
    steps: Vec<u16>,
}

impl HeightMap {
    pub fn read(mut chunk: Chunk) -> Result<Self> {
        let size = DVec2::new(chunk.single()?.into(), chunk.single()?.into());
        ensure!(
            size.is_finite() && size.min_element() > 0.0,
            chunk.fault("the terrain has no size")
        );
        skip_textures(&mut chunk)?;
        let bytes = unpack(&mut chunk)?;

        let mut unpacked = Chunk::of_file(&bytes);
        let mut read_grid = || {
            let points = USizeVec2::new(unpacked.count().ok()?, unpacked.count().ok()?);
            let length = points.x.checked_mul(points.y)?.checked_mul(size_of::<u16>())?;
            Some((points, unpacked.bytes(length).ok()?)).filter(|_| points.min_element() > 1)
        };
        let (points, differences) =
            read_grid().ok_or_else(|| chunk.fault("the terrain lacks some of its heights"))?;
        let mut sum = 0_u16;
        let next = |&pair: &[u8; 2]| {
            sum = sum.wrapping_add(u16::from_be_bytes(pair));
            sum
        };
        Ok(Self { size, points, steps: differences.as_chunks().0.iter().map(next).collect() })
    }

    /// That of the nearest point.
    pub fn height(&self, place: DVec2) -> f64 {
        let shares =
            (DVec2::new(place.x, -place.y) / self.size + 0.5).clamp(DVec2::ZERO, DVec2::ONE);
        let point = (shares * (self.points - 1).as_dvec2()).round().as_usizevec2();
        (f64::from(self.steps[point.y * self.points.x + point.x]) - STEPS_BELOW_ZERO)
            / STEPS_A_METRE
    }
}

fn skip_textures(chunk: &mut Chunk) -> Result<()> {
    let skip_texts =
        |chunk: &mut Chunk, count: usize| (0..count).try_for_each(|_| chunk.text().map(drop));
    chunk.skip(8 + 64)?;
    skip_texts(chunk, 2)?;
    chunk.skip(27)?;
    let waves = chunk.count()?;
    chunk.skip(4 * waves + 19)?;
    for _ in 0..chunk.count()? {
        chunk.skip(1)?;
        skip_texts(chunk, 6)?;
        chunk.skip(53)?;
        skip_texts(chunk, 1)?;
        chunk.skip(37)?;
    }
    chunk.skip(64)
}

fn unpack(chunk: &mut Chunk) -> Result<Vec<u8>> {
    let length = chunk.count()?;
    ensure!(
        length <= MOST_MEGABYTES << 20,
        chunk.fault(format!(
            "unpacked, the terrain is larger than the limit of {MOST_MEGABYTES} MB"
        ))
    );
    let packed_length = chunk.count()?;
    let mut bytes = Vec::new();
    // One byte too many shows that there are too many, however far the rest would swell.
    let mut unpacker = ZlibDecoder::new(chunk.bytes(packed_length)?).take(length as u64 + 1);
    unpacker
        .read_to_end(&mut bytes)
        .map_err(|error| chunk.fault(format!("the terrain is damaged: {error}")))?;
    ensure!(
        bytes.len() == length,
        chunk.fault(format!("the terrain does not unpack to the {length} bytes that it should"))
    );
    Ok(bytes)
}

/// A point of a heartline.
#[derive(Clone, Copy)]
pub struct TrackPoint {
    heart: DVec3,
    is_station: bool,
}

pub fn track_points(coasters: &[Coaster]) -> Vec<TrackPoint> {
    let mut points = Vec::new();
    for layout in coasters.iter().map(Coaster::layout) {
        for piece in layout.pieces() {
            let frames = piece.span.frames(Terrain::CELL / 2.0);
            points.extend(frames.map(|frame| TrackPoint {
                heart: frame.pose.position,
                is_station: piece.section.is_station(),
            }));
        }
    }
    points
}

/// The whole metres by which the park is raised, so that no track is in our water; or lowered.
pub fn rise(ground: impl Fn(DVec2) -> f64, track: &[TrackPoint]) -> f64 {
    /// No heartline is dug deeper than this.
    const DEEPEST: f64 = -35.0;
    let spare = |&TrackPoint { heart, .. }: &TrackPoint| {
        let over_water = heart.y - CLEARANCE / 2.0 - WATER_LEVEL;
        let bank_over_water = ground(heart.xz()) - FREEBOARD - WATER_LEVEL;
        over_water.max(bank_over_water.min(heart.y - DEEPEST))
    };
    let least = track.iter().map(spare).fold(f64::INFINITY, f64::min);
    match least {
        ..0.0 => (-least).ceil(),
        HIGHLANDS.. => -(least - HIGHLANDS / 2.0).floor(),
        _ => 0.0,
    }
}

/// Our square of some ground. It is lowered round stations, and at its edge where track runs beyond,
/// since neither can have a cutting.
pub fn resampled(ground: impl Fn(DVec2) -> f64, track: &[TrackPoint]) -> Terrain {
    let level = |place: DVec2| DVec3::new(place.x, 0.0, place.y);
    let in_park = |place: DVec2| {
        place.clamp(DVec2::splat(-Terrain::HALF_SIDE), DVec2::splat(Terrain::HALF_SIDE))
    };
    let undiggable =
        track.iter().filter(|point| point.is_station || !Terrain::contains(point.heart.xz()));
    let index: PointIndex<DVec3> =
        undiggable.map(|point| (level(in_park(point.heart.xz())), point.heart)).collect();
    Terrain::from_fn(|place| {
        let near = index
            .near(level(place), CLEARED_RADIUS)
            .filter(|heart| in_park(heart.xz()).distance(place) < CLEARED_RADIUS);
        let height = ground(place);
        let in_the_way = near.filter(|heart| height > heart.y - CLEARANCE / 2.0);
        in_the_way
            .map(|heart| (heart.y - CLEARANCE).max(WATER_LEVEL + FREEBOARD))
            .fold(height, f64::min)
    })
}
