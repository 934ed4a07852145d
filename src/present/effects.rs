//! The splashes, mist, flames and lights that trains set off. Each is worked out from the time since
//! its train came by, so nothing has to be kept from frame to frame.

use glam::{FloatExt, Vec3};

use crate::catalog::EffectKind;
use crate::document::Effect;
use crate::math::Colour;
use crate::scene::{Particle, Scene};
use crate::sim::WorldView;
use crate::train::GRAVITY;

/// With each of these metres from the viewer, a plume has fewer particles, and larger.
const THINNING_DISTANCE: f32 = 150.0;

/// How an effect throws its particles. Times are in seconds, and lengths in metres.
struct Plume {
    /// It starts this long before the middle of the train is by, so that the riders see it.
    lead: f32,
    duration: f32,
    particles: u32,
    lifetime: f32,
    speed: f32,
    /// Of its speed, to the sides.
    spread: f32,
    /// Upward, in metres a second each second.
    lift: f32,
    /// At birth and at death. With no colours, it has the effect's own.
    radii: [f32; 2],
    colours: Option<[Colour; 2]>,
    opacity: f32,
    glow: f32,
}

const SPLASH: Plume = Plume {
    lead: 1.1,
    duration: 1.7,
    particles: 150,
    lifetime: 2.6,
    speed: 15.0,
    spread: 0.2,
    lift: -GRAVITY as f32,
    radii: [0.25, 0.85],
    colours: Some([Colour::WHITE, Colour::hex(0xd8eef8)]),
    opacity: 0.6,
    glow: 0.0,
};

const MIST: Plume = Plume {
    lead: 2.5,
    duration: 3.5,
    particles: 60,
    lifetime: 3.5,
    speed: 2.6,
    spread: 0.5,
    lift: 0.3,
    radii: [0.5, 3.0],
    colours: Some([Colour::WHITE, Colour::hex(0xe4e9f0)]),
    opacity: 0.5,
    glow: 0.0,
};

const FLAME: Plume = Plume {
    lead: 1.7,
    duration: 2.4,
    particles: 120,
    lifetime: 0.9,
    speed: 7.5,
    spread: 0.2,
    lift: 5.0,
    radii: [0.45, 1.15],
    colours: Some([Colour::hex(0xffc040), Colour::hex(0xc84a04)]),
    opacity: 0.85,
    glow: 1.0,
};

const LIGHTS: Plume = Plume {
    lead: 1.8,
    duration: 2.6,
    particles: 130,
    lifetime: 1.2,
    speed: 1.5,
    spread: 4.5,
    lift: -2.0,
    radii: [0.45, 0.16],
    colours: None,
    opacity: 1.0,
    glow: 1.0,
};

pub fn add_effects(scene: &mut Scene, effects: &[Effect], world: WorldView) {
    for own in effects.chunk_by(|a, b| a.coaster == b.coaster) {
        let Some(circuit) = world.circuit(own[0].coaster) else { continue };
        for (index, state) in circuit.trains.iter().enumerate() {
            let passing = circuit.coaster.report.passing(circuit.distance(index, world.blend));
            if let Some(sample) = passing.filter(|_| state.train.speed != 0.0) {
                for effect in own {
                    add_plume(scene, effect, (sample.time - effect.cue) as f32);
                }
            }
        }
    }
}

/// `since_cue` is negative until the train is by.
fn add_plume(scene: &mut Scene, effect: &Effect, since_cue: f32) {
    let plume = match effect.kind {
        EffectKind::Splash => SPLASH,
        EffectKind::Mist => MIST,
        EffectKind::Flame => FLAME,
        EffectKind::Lights => LIGHTS,
    };
    let elapsed = since_cue + plume.lead;
    if !(0.0..plume.duration + plume.lifetime).contains(&elapsed) || !scene.has_room_for_particles()
    {
        return;
    }
    let [young, old] = plume.colours.unwrap_or([effect.colour; 2]);
    let distance = effect.source.distance(scene.world_from_stage.translation.into());
    let stride = 1 + (distance / THINNING_DISTANCE) as usize;
    let swelling = (stride as f32).sqrt();
    for number in (0..plume.particles).step_by(stride) {
        let mut random =
            fastrand::Rng::with_seed(bytemuck::cast([effect.source.x.to_bits(), number]));
        let scatter = Vec3::from_array([(); 3].map(|()| random.f32() * 2.0 - 1.0));
        let velocity =
            (effect.toward * (0.6 + 0.4 * random.f32()) + scatter * plume.spread) * plume.speed;
        let age = elapsed - plume.duration * number as f32 / plume.particles as f32;
        let share = age / plume.lifetime;
        if !(0.0..1.0).contains(&share) {
            continue;
        }
        let flight = velocity * age + Vec3::Y * plume.lift * age * age / 2.0;
        let radius = plume.radii[0].lerp(plume.radii[1], share) * effect.scale * swelling;
        let colour = young.mix(old, share).amount(plume.opacity * (1.0 - share * share));
        let puff =
            Particle::puff(effect.source + flight * effect.scale, radius, colour, number as f32);
        scene.add_particle(Particle { glow: plume.glow, ..puff });
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::park::CoasterId;

    fn particles(kind: EffectKind, since_cue: f32) -> Vec<Particle> {
        let effect = Effect {
            kind,
            source: Vec3::ZERO,
            toward: Vec3::Y,
            scale: 1.0,
            colour: Colour::WHITE,
            coaster: CoasterId::fresh(),
            cue: 0.0,
        };
        let mut scene = Scene::default();
        add_plume(&mut scene, &effect, since_cue);
        scene.particles
    }

    #[test]
    fn an_effect_is_under_way_as_the_train_passes_and_not_long_before_or_after() {
        for kind in [EffectKind::Splash, EffectKind::Mist, EffectKind::Flame, EffectKind::Lights] {
            let counts = [-4.0, 0.0, 6.0].map(|since_cue| particles(kind, since_cue).len());
            assert!(matches!(counts, [0, (30..), 0]), "{kind:?}: {counts:?}");
        }
    }
}
