//! A coaster as a NoLimits 2 park has it. The bytes that are skipped mean nothing to us.

use anyhow::Result;
use glam::{DVec2, DVec3};

use super::chunk::Chunk;
use super::machinery::Machinery;
use crate::park::Livery;

pub struct CoasterRecord {
    pub name: String,
    pub style: usize,
    pub drawn_line: DrawnLine,
    pub livery: Livery,
    pub is_shuttle: bool,
    pub is_scripted: bool,
    pub cars: usize,
    pub trains: usize,
    pub switches: usize,
    pub has_supports: bool,
    pub tracks: Vec<TrackRecord>,
}

/// Which line of the track its vertices are on.
#[derive(Clone, Copy)]
pub enum DrawnLine {
    Rails,
    Heartline,
    /// Metres to the right of the rails, and above them.
    Custom(DVec2),
}

pub struct TrackRecord {
    pub is_closed: bool,
    pub vertices: Vec<Vertex>,
    pub first_roll: Roll,
    pub last_roll: Roll,
    /// These two are in the order of their places, which count vertices.
    pub rolls: Vec<(f64, Roll)>,
    pub sections: Vec<(f64, Machinery)>,
}

#[derive(Clone, Copy)]
pub struct Vertex {
    pub position: DVec3,
    pub weight: f64,
    /// The curve passes through it.
    pub is_strict: bool,
}

#[derive(Clone, Copy)]
pub struct Roll {
    /// In radians, to the left.
    pub angle: f64,
    /// It is measured from +Z, and not from +Y.
    pub is_vertical: bool,
    /// The track stops rolling here.
    pub is_strict: bool,
}

impl CoasterRecord {
    /// What follows the name, which is read first so that a fault can be told of by it.
    pub fn read(name: String, mut chunk: Chunk) -> Result<Self> {
        const SHUTTLE: u8 = 1;
        const SCRIPTED: u8 = 2;
        /// A list of supports that is no longer than this is empty.
        const NO_SUPPORTS_BYTES: usize = 32;

        chunk.skip(3)?;
        let line = chunk.byte()?;
        let offset = DVec2::new(chunk.number()?, chunk.number()?);
        let _description = chunk.text()?;
        let style = chunk.count()?;
        let livery = read_livery(&mut chunk)?;
        chunk.skip(7)?;
        let mode = chunk.byte()?;
        chunk.skip(9)?;
        let cars = chunk.byte()?.into();
        chunk.skip(6)?;

        let mut coaster = Self {
            name,
            style,
            drawn_line: match line {
                0 => DrawnLine::Rails,
                1 => DrawnLine::Heartline,
                _ => DrawnLine::Custom(offset),
            },
            livery,
            is_shuttle: mode == SHUTTLE,
            is_scripted: mode == SCRIPTED,
            cars,
            trains: 0,
            switches: 0,
            has_supports: false,
            tracks: Vec::new(),
        };
        while let Some(mut child) = chunk.child()? {
            match child.tag {
                b"CUTK" => coaster.tracks.push(TrackRecord::read(child)?),
                b"TRAI" => coaster.trains += 1,
                b"SPTK" => coaster.switches += 1,
                b"SUPP" => coaster.has_supports = child.skip(NO_SUPPORTS_BYTES + 1).is_ok(),
                _ => {}
            }
        }
        Ok(coaster)
    }
}

fn read_livery(chunk: &mut Chunk) -> Result<Livery> {
    let rails = chunk.colour()?;
    let _ties = chunk.colour()?;
    let spine = chunk.colour()?;
    let train = chunk.colour()?;
    chunk.skip(11)?;
    Ok(Livery { rails, spine, train, supports: chunk.colour()? })
}

impl TrackRecord {
    fn read(mut chunk: Chunk) -> Result<Self> {
        let is_closed = chunk.flag()?;
        let first_roll = Roll::read(&mut chunk)?;
        let last_roll = Roll::read(&mut chunk)?;
        chunk.skip(53)?;
        let vertices =
            (0..chunk.count()?).map(|_| Vertex::read(&mut chunk)).collect::<Result<_>>()?;
        chunk.skip(60)?;

        let mut rolls = Vec::new();
        let mut sections = Vec::new();
        while let Some(mut child) = chunk.child()? {
            match child.tag {
                b"ROLL" => {
                    let place = child.number()?;
                    let roll = Roll::read(&mut child)?;
                    rolls.push((place, Roll { is_strict: child.flag()?, ..roll }));
                }
                b"SECT" => sections.insert(0, (0.0, Machinery::read(child)?)),
                b"SEPA" => sections.extend(read_separator(child)?),
                _ => {}
            }
        }
        rolls.sort_by(|a, b| a.0.total_cmp(&b.0));
        sections.sort_by(|a, b| a.0.total_cmp(&b.0));
        Ok(Self { is_closed, vertices, first_roll, last_roll, rolls, sections })
    }
}

/// One that only changes the track's looks begins no section.
fn read_separator(mut chunk: Chunk) -> Result<Option<(f64, Machinery)>> {
    let place = chunk.number()?;
    chunk.skip(28)?;
    while let Some(child) = chunk.child()? {
        if child.tag == b"SECT" {
            return Ok(Some((place, Machinery::read(child)?)));
        }
    }
    Ok(None)
}

impl Vertex {
    fn read(chunk: &mut Chunk) -> Result<Self> {
        let position = chunk.point()?;
        let weight = chunk.number()?;
        anyhow::ensure!(
            (1e-6..1e6).contains(&weight),
            chunk.fault(format!("a vertex has a weight of {weight:e}"))
        );
        let _is_locked = chunk.flag()?;
        let is_strict = chunk.flag()?;
        chunk.skip(22)?;
        Ok(Self { position, weight, is_strict })
    }
}

impl Roll {
    /// As at a track's end, which is always strict.
    fn read(chunk: &mut Chunk) -> Result<Self> {
        let angle = (chunk.number()? % 360.0).to_radians();
        Ok(Self { angle, is_vertical: chunk.flag()?, is_strict: true })
    }
}
