//! The pieces of each theme, and their records, which are measured from the models.
//!
//! Each stands on its origin, with its front toward +Z. Those that snap fit a grid of four metres.

mod castle;
mod mine;
mod park;
mod space;

use std::fmt::Write;

use glam::{Vec3, Vec3Swizzles, vec3};

use crate::kit::Kit;
use crate::materials::{BULB, NEON};
use crate::model::{Mesh, Model};

pub struct Set {
    pub theme: &'static str,
    /// Its pieces are listed from here on.
    first_order: usize,
    pieces: Vec<Piece>,
}

pub fn all() -> [Set; 4] {
    [
        Set { theme: "plain", first_order: 300, pieces: park::pieces() },
        Set { theme: "mine", first_order: 1000, pieces: mine::pieces() },
        Set { theme: "castle", first_order: 2000, pieces: castle::pieces() },
        Set { theme: "space", first_order: 3000, pieces: space::pieces() },
    ]
}

impl Set {
    pub fn model(&self) -> Model {
        let mesh = |piece: &Piece| Mesh::new(&self.id_of(piece), piece.kit.parts.clone());
        Model::rigid(self.pieces.iter().map(mesh))
    }

    /// The id and the text of each.
    pub fn records(&self) -> impl Iterator<Item = (String, String)> {
        self.pieces.iter().enumerate().map(|(index, piece)| {
            let id = self.id_of(piece);
            let text = piece.record(&id, self.theme, self.first_order + 10 * index);
            (id, text)
        })
    }

    /// A released piece must keep its name, since parks save this.
    fn id_of(&self, piece: &Piece) -> String {
        format!("{}-{}", self.theme, piece.name.to_lowercase().replace(' ', "-"))
    }
}

/// The first paint and the second, as `0xRRGGBB`.
type Paints = [u32; 2];

/// What of a piece is in the way of people and of track.
enum Body {
    /// The box round it.
    Solid,
    /// Less a passage along Z.
    Arch {
        half_width: f32,
        height: f32,
    },
    /// Only the middle of a thing that is wide at its top.
    Stem {
        half_width: f32,
    },
    Nothing,
}

struct Piece {
    name: &'static str,
    paints: Paints,
    kit: Kit,
    body: Body,
    /// More lines of its record. The game's `SceneryType` says what each is.
    fields: Vec<String>,
}

impl Piece {
    fn new(name: &'static str, paints: Paints, build: impl FnOnce(&mut Kit)) -> Self {
        Self { name, paints, kit: Kit::of(build), body: Body::Solid, fields: Vec::new() }
    }

    fn with(mut self, field: impl Into<String>) -> Self {
        self.fields.push(field.into());
        self
    }

    fn body(self, body: Body) -> Self {
        Self { body, ..self }
    }

    /// It snaps, and the next that is put in its place stands this much higher.
    fn storey(self, height: f32) -> Self {
        self.with(format!("snap: Some(Storey({height:?}))"))
    }

    fn roof(self) -> Self {
        self.with("snap: Some(Roof)")
    }

    fn rock(self) -> Self {
        self.with("natural: true").with("stands_in_water: true")
    }

    fn building(self) -> Self {
        self.with("needs_room: true")
    }

    /// A row of them has one every so many metres.
    fn in_rows(self, spacing: f32) -> Self {
        self.with(format!("spacing: Some({spacing:?})"))
    }

    fn effect(self, kind: &str, source: Vec3, toward: Vec3) -> Self {
        let [source, toward] = [source, toward].map(tuple);
        self.with(format!("effect: Some((kind: {kind}, source: {source}, toward: {toward}))"))
    }

    /// With a board for text, whose faces are `half.z` before and behind `centre`.
    fn sign(self, centre: Vec3, half: Vec3) -> Self {
        self.with(format!("sign: Some((centre: {}, half: {}))", tuple(centre), tuple(half)))
    }

    fn record(&self, id: &str, theme: &str, order: usize) -> String {
        let radius = self.kit.points().map(|point| point.xz().length()).fold(0.0, f32::max);
        let [_, max] = self.kit.bounds();
        let [first, second] = self.paints;
        let block = |[min, max]: [Vec3; 2]| {
            format!(
                "Block(centre: {}, half: {})",
                tuple(min.midpoint(max)),
                tuple((max - min) / 2.0)
            )
        };
        let colliders: Vec<String> = self.boxes().into_iter().map(block).collect();
        let mut fields = vec![
            format!("id: {id:?}"),
            format!("name: {:?}", self.name),
            format!("theme: {theme:?}"),
            format!("order: {order}"),
            format!("model: {id:?}"),
            format!("radius: {:?}", rounded(radius)),
            format!("height: {:?}", rounded(max.y)),
            format!("colliders: [{}]", colliders.join(", ")),
            format!("paint: Fixed(\"#{first:06x}\", \"#{second:06x}\")"),
        ];
        if self.kit.parts.iter().any(|part| part.material == BULB || part.material == NEON) {
            fields.push("lights_ground: true".into());
        }
        let mut text = "// Written by `cargo run --example models`.\n(\n".to_owned();
        for field in fields.iter().chain(&self.fields) {
            writeln!(text, "  {field},").expect("a string has room");
        }
        text + ")\n"
    }

    /// The least and the greatest corner of each.
    fn boxes(&self) -> Vec<[Vec3; 2]> {
        let [min, max] = self.kit.bounds();
        match self.body {
            Body::Solid => vec![[min, max]],
            Body::Arch { half_width, height } => vec![
                [min, max.with_x(-half_width)],
                [min.with_x(half_width), max],
                [min.with_y(height), max],
            ],
            Body::Stem { half_width } => {
                vec![[vec3(-half_width, min.y, -half_width), vec3(half_width, max.y, half_width)]]
            }
            Body::Nothing => Vec::new(),
        }
    }
}

/// To centimetres. The nudge keeps a number that ends in 5 mm from rounding either way.
fn rounded(metres: f32) -> f32 {
    (metres * 100.0 + 0.1).round() / 100.0 + 0.0
}

fn tuple(point: Vec3) -> String {
    format!("{:?}", <(f32, f32, f32)>::from(point.map(rounded)))
}
