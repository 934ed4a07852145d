//! The visitor and the guests. Each stands on the origin and faces -Z, and all share one skeleton.

mod body;
mod clips;
mod head;
mod rig;

use glam::{Vec3, vec2, vec3};

use self::body::{Legwear, Sleeves};
use self::head::Hairdo;
use crate::level::Level;
use crate::materials::*;
use crate::model::{Mesh, Model, Part, part};
use crate::shape::Shape;

#[derive(Clone, Copy)]
struct Person {
    hairdo: Hairdo,
    sleeves: Sleeves,
    legwear: Legwear,
    has_rucksack: bool,
}

/// What a person's skin, hair and clothes are made of.
#[derive(Clone, Copy)]
struct Colouring {
    skin: Material,
    hair: Material,
    shirt: Material,
    trousers: Material,
    hat: Material,
}

const OF_A_GUEST: Colouring = Colouring {
    skin: GUEST_SKIN,
    hair: GUEST_HAIR,
    shirt: MATT_PAINT,
    trousers: SECOND_MATT,
    hat: SECOND_MATT,
};
const OF_THE_VISITOR: Colouring =
    Colouring { skin: SKIN, hair: SOIL, shirt: YELLOW, trousers: SEAT, hat: RED };

const fn person(hairdo: Hairdo, sleeves: Sleeves, legwear: Legwear) -> Person {
    Person { hairdo, sleeves, legwear, has_rucksack: false }
}

const VISITOR: Person =
    Person { has_rucksack: true, ..person(Hairdo::Cap, Sleeves::Long, Legwear::Trousers) };

/// The game gives the last two to adults alone.
const GUESTS: [Person; 7] = [
    person(Hairdo::Short, Sleeves::Short, Legwear::Shorts),
    person(Hairdo::Ponytail, Sleeves::Short, Legwear::Trousers),
    person(Hairdo::Cap, Sleeves::Short, Legwear::Trousers),
    person(Hairdo::Long, Sleeves::Long, Legwear::Shorts),
    person(Hairdo::Curly, Sleeves::Long, Legwear::Trousers),
    person(Hairdo::Bearded, Sleeves::Short, Legwear::Trousers),
    person(Hairdo::BunAndGlasses, Sleeves::Long, Legwear::Trousers),
];

pub fn model() -> Model {
    let mut meshes =
        Vec::from(Mesh::levels("visitor", |level| parts(VISITOR, OF_THE_VISITOR, level)));
    for (number, guest) in GUESTS.into_iter().enumerate() {
        for level in Level::ALL {
            let mut parts = parts(guest, OF_A_GUEST, level);
            parts.extend(snack(level));
            meshes.push(Mesh::at_level(&format!("guest_{number}"), level, parts));
        }
    }
    Model { meshes, bones: rig::bones(), clips: clips::all() }
}

/// One guest with no skeleton, who stands for all that are far off.
pub fn afar() -> Model {
    let at_level = |level: Level| {
        Mesh::at_level("guest_afar", level, parts(GUESTS[4], OF_A_GUEST, level.max(Level::Far)))
    };
    Model::rigid([Level::Near, Level::Distant, Level::Speck].map(at_level))
}

fn parts(person: Person, colouring: Colouring, level: Level) -> Vec<Part> {
    if level > Level::Far {
        return body::silhouette(colouring, level);
    }
    let mut parts = body::parts(person, colouring, level);
    parts.extend(head::parts(person.hairdo, colouring, level));
    parts
}

/// A cornet in the right hand, which is upright once the forearm is level. The game shrinks it away.
fn snack(level: Level) -> Vec<Part> {
    if level > Level::Middle {
        return Vec::new();
    }
    let sides = level.pick(10, 4, 4);
    let tip = rig::SNACK_PLACE + Vec3::Z * 0.05;
    let cornet =
        Shape::lathe(&[vec2(0.005, 0.0), vec2(0.038, 0.14)], sides).along(tip, tip - Vec3::Z);
    let scoop = Shape::sphere(tip - vec3(0.0, 0.0, 0.16), 0.045, sides);
    vec![part(WAFER, cornet.on_bone(rig::SNACK)), part(PINK, scoop.on_bone(rig::SNACK))]
}
