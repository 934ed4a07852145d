//! Writes NoLimits 2 parks for tests.

use std::io::Read;

use flate2::Compression;
use flate2::read::ZlibEncoder;
use glam::{DVec2, DVec3, dvec3};

/// The body of a chunk.
#[derive(Clone, Default)]
pub struct Body(pub Vec<u8>);

impl Body {
    pub fn bytes(mut self, bytes: &[u8]) -> Self {
        self.0.extend(bytes);
        self
    }

    pub fn zeros(self, count: usize) -> Self {
        self.bytes(&vec![0; count])
    }

    pub fn count(self, count: usize) -> Self {
        self.bytes(&(count as u32).to_be_bytes())
    }

    pub fn numbers(self, numbers: &[f64]) -> Self {
        numbers.iter().fold(self, |body, number| body.bytes(&number.to_be_bytes()))
    }

    pub fn text(self, text: &str) -> Self {
        text.encode_utf16().chain([0]).fold(self, |body, unit| body.bytes(&unit.to_be_bytes()))
    }

    pub fn child(self, tag: &str, child: Self) -> Self {
        self.bytes(tag.as_bytes()).count(child.0.len()).bytes(&child.0)
    }

    /// For a track.
    pub fn roll(self, place: f64, degrees: f64, is_vertical: bool) -> Self {
        self.child(
            "ROLL",
            Self::default().numbers(&[place, degrees]).bytes(&[is_vertical.into(), 0]),
        )
    }

    pub fn section(self, place: f64, section: Self) -> Self {
        self.child(
            "SEPA",
            Self::default()
                .numbers(&[place])
                .zeros(28)
                .child("SEGM", Self::default())
                .child("SECT", section),
        )
    }
}

#[derive(Clone, Copy)]
pub struct TestVertex {
    pub position: DVec3,
    pub weight: f64,
    pub is_strict: bool,
}

pub fn vertex(x: f64, y: f64, z: f64) -> TestVertex {
    TestVertex { position: dvec3(x, y, z), weight: 1.0, is_strict: false }
}

pub fn strict(x: f64, y: f64, z: f64) -> TestVertex {
    TestVertex { is_strict: true, ..vertex(x, y, z) }
}

pub fn track(is_closed: bool, vertices: &[TestVertex]) -> Body {
    let head = Body::default().bytes(&[is_closed.into()]).zeros(18 + 53).count(vertices.len());
    let add = |body: Body, vertex: &TestVertex| {
        body.numbers(&vertex.position.extend(vertex.weight).to_array())
            .bytes(&[0, vertex.is_strict.into()])
            .zeros(22)
    };
    vertices.iter().fold(head, add).zeros(60)
}

fn section(kind: usize) -> Body {
    Body::default().count(kind).text("Section").zeros(26)
}

pub fn plain() -> Body {
    section(0)
}

/// `launch` is a speed.
pub fn station(speed: f64, launch: Option<f64>) -> Body {
    let drive = Body::default().bytes(&[1, 0]).numbers(&[speed]).numbers(&[1.0; 7]);
    section(1).child(
        "STTN",
        drive.bytes(&[launch.is_some().into()]).numbers(&[9.80665, launch.unwrap_or(1.0)]),
    )
}

pub fn lift(speed: f64) -> Body {
    section(2).child("LIFT", Body::default().zeros(8).numbers(&[speed, 4.9, 1.0]))
}

pub fn transport(speed: f64, acceleration: f64) -> Body {
    section(3).child("TRNS", Body::default().zeros(1).numbers(&[speed, acceleration, acceleration]))
}

pub fn brake(is_block: bool, speed: f64) -> Body {
    section(4).child(
        "BRKE",
        Body::default().bytes(&[is_block.into(), 0]).numbers(&[7.8, speed]).zeros(92),
    )
}

/// With red rails, a green spine, blue cars and white supports; four cars and two trains.
pub fn coaster(name: &str, style: usize, is_on_heartline: bool, track: Body) -> Body {
    let head = Body::default()
        .text(name)
        .zeros(3)
        .bytes(&[is_on_heartline.into()])
        .zeros(16)
        .text("About it")
        .count(style);
    let colours =
        head.bytes(&[255, 0, 0, 9, 9, 9, 0, 255, 0, 0, 0, 255]).zeros(11).bytes(&[255; 3]);
    let trains = colours
        .zeros(17)
        .bytes(&[4])
        .zeros(6)
        .child("TRAI", Body::default())
        .child("TRAI", Body::default());
    trains.child("WHAT", Body::default().zeros(5)).child("CUTK", track)
}

/// Of 1,536 m a side, with a point every 8 m.
pub fn terrain(height: impl Fn(DVec2) -> f64) -> Body {
    const POINTS: usize = 193;
    let mut unpacked = Body::default().count(POINTS).count(POINTS);
    let mut last = 0_u16;
    for index in 0..POINTS * POINTS {
        let place =
            DVec2::new((index % POINTS) as f64 - 96.0, 96.0 - (index / POINTS) as f64) * 8.0;
        let steps = (height(place) * 32.0 + 8191.0).round() as u16;
        unpacked = unpacked.bytes(&steps.wrapping_sub(last).to_be_bytes());
        last = steps;
    }
    packed_terrain(&unpacked.0, unpacked.0.len())
}

pub fn packed_terrain(unpacked: &[u8], declared_length: usize) -> Body {
    let mut packed = Vec::new();
    ZlibEncoder::new(unpacked, Compression::fast()).read_to_end(&mut packed).unwrap();
    let side = 1536.0_f32.to_be_bytes();
    let water = Body::default()
        .bytes(&side)
        .bytes(&side)
        .zeros(72)
        .text("a")
        .text("b")
        .zeros(27)
        .count(2)
        .zeros(8 + 19);
    let layer = water.count(1).zeros(1).text("grass").zeros(10 + 53).text("name").zeros(37);
    layer.zeros(64).count(declared_length).count(packed.len()).bytes(&packed)
}

pub fn park(children: impl IntoIterator<Item = (&'static str, Body)>) -> Vec<u8> {
    let head = Body::default().count(0x0200_0502).child("INFO", Body::default().zeros(70));
    let body = children.into_iter().fold(head, |body, (tag, child)| body.child(tag, child));
    Body::default().child("NL2P", body).0
}

/// An oval with a lift, whose ends are 8 m apart. Its sections are not in order.
pub fn oval() -> Body {
    let vertices = [
        strict(0.0, 4.0, 0.0),
        strict(20.0, 4.0, 0.0),
        vertex(30.0, 4.0, 0.0),
        vertex(40.0, 8.0, 0.0),
        vertex(60.0, 15.0, 0.0),
        vertex(80.0, 14.0, 0.0),
        vertex(110.0, 12.0, 10.0),
        vertex(110.0, 10.0, 60.0),
        vertex(70.0, 8.0, 70.0),
        vertex(-50.0, 6.0, 70.0),
        vertex(-90.0, 5.0, 60.0),
        vertex(-90.0, 4.0, 0.0),
        vertex(-60.0, 4.0, 0.0),
        strict(-40.0, 4.0, 0.0),
        strict(-24.0, 4.0, 0.0),
        strict(-8.0, 4.0, 0.0),
    ];
    let track =
        track(false, &vertices).section(14.0, brake(true, 3.0)).section(13.0, brake(false, 5.0));
    track.section(1.0, lift(3.5)).section(5.0, plain()).child("SECT", station(2.0, None))
}

/// A park that can be ridden, with a coaster called Viper.
pub fn sample_nl2park() -> Vec<u8> {
    park([
        ("COAS", coaster("Viper", 3, false, oval())),
        ("TERC", terrain(|_| 1.0)),
        ("SCEN", Body::default()),
    ])
}
