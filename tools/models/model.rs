//! What a model is made of: meshes in levels of detail, bones and animations.

use glam::{Quat, Vec3};

use crate::level::Level;
use crate::materials::Material;
use crate::shape::Shape;

/// A shape in one material: what glTF calls a primitive.
#[derive(Clone)]
pub struct Part {
    pub material: Material,
    pub shape: Shape,
}

/// Makes a [`Part`].
pub fn part(material: Material, shape: Shape) -> Part {
    Part { material, shape }
}

/// One thing at one level of detail.
pub struct Mesh {
    pub name: String,
    pub level: Level,
    pub parts: Vec<Part>,
}

impl Mesh {
    /// At the nearest level of detail.
    pub fn new(name: &str, parts: impl IntoIterator<Item = Part>) -> Self {
        Self::at_level(name, Level::Near, parts)
    }

    /// Parts with no triangles are left out.
    pub fn at_level(name: &str, level: Level, parts: impl IntoIterator<Item = Part>) -> Self {
        let parts = parts.into_iter().filter(|part| !part.shape.triangles.is_empty());
        Self { name: name.into(), level, parts: parts.collect() }
    }

    /// The first three levels of detail of one thing.
    pub fn levels(name: &str, parts: impl Fn(Level) -> Vec<Part>) -> [Self; 3] {
        [Level::Near, Level::Middle, Level::Far]
            .map(|level| Self::at_level(name, level, parts(level)))
    }

    /// What it is called in its file.
    pub fn full_name(&self) -> String {
        format!("{}{}", self.name, self.level.suffix())
    }
}

/// A joint of a skeleton. A skeleton is a list of them, and each is known by its place in it.
pub struct Bone {
    pub name: String,
    /// In the model's space, at rest.
    pub position: Vec3,
    pub parent: Option<u8>,
}

impl Bone {
    pub fn root(name: impl Into<String>, position: Vec3) -> Self {
        Self { name: name.into(), position, parent: None }
    }

    pub fn child_of(parent: u8, name: impl Into<String>, position: Vec3) -> Self {
        Self { name: name.into(), position, parent: Some(parent) }
    }
}

/// A looping animation.
pub struct Clip {
    pub name: &'static str,
    pub seconds: f32,
    /// A bone's rotation, given its name and how far through the loop it is, in radians.
    pub pose: fn(&str, f32) -> Quat,
}

/// What one file holds: meshes, all skinned to `bones` if there are any.
pub struct Model {
    pub meshes: Vec<Mesh>,
    pub bones: Vec<Bone>,
    pub clips: Vec<Clip>,
}

impl Model {
    /// With no skeleton.
    pub fn rigid(meshes: impl IntoIterator<Item = Mesh>) -> Self {
        Self::skinned(meshes, Vec::new())
    }

    /// With a skeleton that the game poses, and no animations.
    pub fn skinned(meshes: impl IntoIterator<Item = Mesh>, bones: Vec<Bone>) -> Self {
        Self { meshes: meshes.into_iter().collect(), bones, clips: Vec::new() }
    }
}
