//! The striped conical roof of a parasol, a kiosk or a tower.

use std::f32::consts::TAU;

use glam::vec2;

use crate::materials::Material;
use crate::model::{Part, part};
use crate::shape::{Shape, Vertex, merge};

const GORES: usize = 12;
const VALANCE_HEIGHT: f32 = 0.16;

/// A cone about Y, with a short valance.
pub struct Canopy {
    pub radius: f32,
    /// The height of its rim.
    pub eaves: f32,
    /// The height of its tip.
    pub peak: f32,
}

impl Canopy {
    /// With its gores in two materials by turns.
    pub fn striped(&self, even: Material, odd: Material) -> Vec<Part> {
        let every_other_gore =
            |first| merge((first..GORES).step_by(2).map(|index| self.gore(index)));
        vec![part(even, every_other_gore(0)), part(odd, every_other_gore(1))]
    }

    fn gore(&self, index: usize) -> Shape {
        let Self { radius, eaves, peak } = *self;
        let hem = eaves - VALANCE_HEIGHT;
        let outline = [
            vec2(0.0, peak - 0.05),
            vec2(radius - 0.02, hem),
            vec2(radius, hem),
            vec2(radius, eaves),
            vec2(0.0, peak),
        ];
        merge(outline.windows(2).map(|edge| {
            Shape::grid(1, 1, |column, row| {
                let angle = TAU * (index + column) as f32 / GORES as f32;
                Vertex::on_lathe(edge[row], edge[1] - edge[0], angle)
            })
        }))
    }
}
