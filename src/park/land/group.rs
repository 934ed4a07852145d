//! Some props that are moved, copied or saved together.

use glam::{DQuat, DVec2, DVec3, EulerRot, Vec3Swizzles};

use super::{Land, OwnModel, Prop, Terrain};

/// A change to some props as one body, about the ground under their middle.
#[derive(Clone, Copy)]
pub struct Rearrangement {
    pub rotation: DQuat,
    pub growth: f64,
    pub shift: DVec2,
}

impl Rearrangement {
    pub const NONE: Self = Self { rotation: DQuat::IDENTITY, growth: 1.0, shift: DVec2::ZERO };

    /// From the ground that they stand on, to other ground.
    pub fn apply(self, props: &[Prop], from: &Terrain, to: &Terrain) -> Vec<Prop> {
        let middle = middle_of(props);
        let pivot = from.on_ground(middle);
        let new_pivot = to.on_ground(middle + self.shift);
        let stays_upright = (self.rotation * DVec3::Y).y > 1.0 - 1e-9;
        let moved = |prop: &Prop| {
            let base = new_pivot + self.rotation * (prop.base(from) - pivot) * self.growth;
            let (turn, tilt, roll) = (self.rotation * prop.rotation()).to_euler(EulerRot::YXZ);
            let scale = prop.scale * self.growth;
            if stays_upright {
                let (turned, ..) = self.rotation.to_euler(EulerRot::YXZ);
                let moved = prop.placed(base.xz(), prop.turn + turned.to_degrees(), scale);
                // What is built keeps its level, and what only stands follows the ground.
                let is_built = prop.kind.snap.is_some() || prop.details.lift != 0.0;
                return if is_built { moved.based_at(base.y, to) } else { moved };
            }
            let mut moved = prop.placed(base.xz(), turn.to_degrees(), scale).based_at(base.y, to);
            moved.details.tilt = tilt.to_degrees().round() + 0.0;
            moved.details.roll = -roll.to_degrees().round() + 0.0;
            moved
        };
        props.iter().map(moved).collect()
    }
}

fn middle_of(props: &[Prop]) -> DVec2 {
    props.iter().map(|prop| prop.place).sum::<DVec2>() / props.len().max(1) as f64
}

/// Props that are in no park. They stand about the origin, on level ground.
#[derive(Clone, Debug, PartialEq)]
pub struct PropGroup {
    pub name: String,
    pub props: Vec<Prop>,
    /// Those of the player's own that any of them is of.
    pub models: Vec<OwnModel>,
}

impl PropGroup {
    pub fn copied(name: String, props: &[Prop], land: &Land) -> Self {
        let centring = Rearrangement { shift: -middle_of(props), ..Rearrangement::NONE };
        let is_used = |model: &&OwnModel| props.iter().any(|prop| prop.kind == model.kind);
        Self {
            name,
            props: centring.apply(props, &land.terrain, &Terrain::default()),
            models: land.models.iter().filter(is_used).cloned().collect(),
        }
    }

    /// New props, with their middle at a place.
    pub fn set_down(&self, place: DVec2, terrain: &Terrain) -> Vec<Prop> {
        let moving = Rearrangement { shift: place, ..Rearrangement::NONE };
        moving.apply(&self.props, &Terrain::default(), terrain).iter().map(Prop::copy).collect()
    }
}

#[cfg(test)]
mod tests {
    use glam::dvec2;

    use super::*;
    use crate::catalog::Catalog;

    fn prop(id: &str, place: DVec2) -> Prop {
        Prop::new(Catalog::builtin().scenery.stock(id), place, 0.0, 1.0)
    }

    #[test]
    fn on_a_slope_walls_stay_level_with_each_other_and_a_tree_stays_on_the_ground() {
        let props = [
            prop("mine-plank-wall", dvec2(8.0, 0.0)),
            prop("mine-plank-wall", dvec2(12.0, 0.0)),
            prop("oak", dvec2(19.0, 0.0)),
        ];
        let slope = Terrain::from_fn(|place| 50.0 + 0.1 * place.x);
        let placed = PropGroup::copied(String::new(), &props, &Land::default())
            .set_down(dvec2(100.0, 0.0), &slope);
        let heights = Vec::from_iter(placed.iter().map(|prop| prop.base(&slope).y));
        for (height, expected) in heights.into_iter().zip([60.0, 60.0, 60.6]) {
            assert!((height - expected).abs() < 0.01, "{height}");
        }
    }

    #[test]
    fn a_group_is_tilted_as_one_body() {
        let level = Terrain::default();
        let props = [prop("oak", dvec2(0.0, -4.0)), prop("oak", dvec2(0.0, 4.0))];
        let tilting = Rearrangement {
            rotation: DQuat::from_rotation_x(30_f64.to_radians()),
            ..Rearrangement::NONE
        };
        let tilted = tilting.apply(&props, &level, &level);
        assert_eq!(
            Vec::from_iter(tilted.iter().map(|prop| (prop.details.tilt, prop.details.lift))),
            [(30.0, 2.0), (30.0, -2.0)]
        );
    }
}
