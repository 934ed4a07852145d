//! What is to be heard of the guests, and from where.

use glam::{DVec3, Vec3};

use crate::scene::{SoundLevels, SoundLoop};
use crate::sim::{CrowdState, Reaction, Rider, WorldView};

/// So many screaming or laughing riders are as loud as a train gets.
const FULL_CHORUS: f64 = 9.0;
/// Guests murmur within these metres. Each counts in full within those, and so many are a full murmur.
const MURMUR_REACH: f32 = 25.0;
const EARSHOT: f32 = 7.0;
const FULL_MURMUR: f32 = 60.0;
const MURMUR_LOUDNESS: f64 = 0.45;

/// The crowd's murmur, and each train's riders.
pub fn voices<'a>(
    world: WorldView<'a>,
    listener: DVec3,
) -> impl Iterator<Item = (DVec3, SoundLevels)> + 'a {
    world.crowd().into_iter().flat_map(move |crowd| {
        let trains = crowd.riders.chunk_by(|a, b| (a.ride, a.vehicle) == (b.ride, b.vehicle));
        trains
            .filter_map(move |riders| chorus(riders, world, listener))
            .chain(murmur(crowd, listener.as_vec3()))
    })
}

/// It comes from the nearest who has anything to say, so that a neighbour is heard from their side.
fn chorus(riders: &[Rider], world: WorldView, listener: DVec3) -> Option<(DVec3, SoundLevels)> {
    /// Beyond these metres, any one of them will do.
    const NEAR: f64 = 20.0;
    let reaction = |rider: &Rider| rider.reactions[1];
    let loudness = |of: fn(Reaction) -> f64| {
        (riders.iter().map(reaction).map(of).sum::<f64>() / FULL_CHORUS).sqrt().min(1.0)
    };
    let vocal =
        riders.iter().filter(|rider| reaction(rider).scream + reaction(rider).laughter > 0.0);
    let mut mouths = vocal.filter_map(|rider| Some(world.chest_of(rider)?.position));
    let mut place = mouths.next()?;
    if place.distance(listener) < NEAR {
        place = mouths
            .chain([place])
            .min_by(|a, b| a.distance(listener).total_cmp(&b.distance(listener)))?;
    }
    let levels = SoundLevels::default()
        .with(SoundLoop::Screams, 0.8 * loudness(|each| each.scream), 1.0)
        .with(SoundLoop::Laughter, 0.55 * loudness(|each| each.laughter), 1.0);
    Some((place, levels))
}

fn murmur(crowd: &CrowdState, listener: Vec3) -> Option<(DVec3, SoundLevels)> {
    let near = crowd.blocks.iter().filter(|block| block.middle.distance(listener) < MURMUR_REACH);
    let mut total = 0.0;
    let mut weighted = Vec3::ZERO;
    for pedestrian in near.flat_map(|block| crowd.pedestrians_in(block)) {
        let place = pedestrian.feet[1];
        let weight = (EARSHOT * EARSHOT / place.distance_squared(listener)).min(1.0).powi(2);
        total += weight;
        weighted += place * weight;
    }
    let loudness = MURMUR_LOUDNESS * f64::from(total / FULL_MURMUR).sqrt().min(1.0);
    (loudness > 0.005).then(|| {
        (
            (weighted / total).as_dvec3(),
            SoundLevels::default().with(SoundLoop::Murmur, loudness, 1.0),
        )
    })
}
