//! Decides what each pass draws, and how finely. A far run of instances is decided at once, and a
//! near one an instance at a time.

use glam::Vec3;

use super::batches::{Batches, List, Stretch};
use super::camera::{Frustum, SHADOW_MAPS, Uniforms};
use super::residence::InstanceCache;
use crate::assets::{Assets, LEVELS, MeshId, stock};
use crate::math::{Colour, Sphere};
use crate::scene::{Assembly, Detail, GroundTile, Instance, Quality, Run, Scene};

/// Beyond this many metres, track whose colour is a reading is drawn as a thick ribbon.
const RIBBON_DISTANCE: f32 = 90.0;
/// What is smaller than this many texels would only make a shadow flicker.
const LEAST_SHADOW: f32 = 7.0;
/// A shadow is as detailed as its caster would be from this many texels away.
const SHADOW_DISTANCE: f32 = 2000.0;
/// On the low preset, ground is coarser past each of these distances.
const GROUND_REACHES: [f32; 2] = [70.0, 220.0];

#[derive(Clone, Copy)]
pub struct Culler {
    eye: Vec3,
    eyes: [Frustum; 2],
    /// Each map that is in use, with the width of its texels.
    suns: [Option<(Frustum, f32)>; SHADOW_MAPS],
    quality: Quality,
    /// Things are drawn as if they were this much of their size.
    pub detail: f32,
}

impl Culler {
    pub fn new(uniforms: &Uniforms, quality: Quality, detail: f32) -> Self {
        let sun = |map| {
            uniforms
                .shadow_texel(map)
                .map(|texel| (Frustum::of(&uniforms.shadow_from_world[map]), texel))
        };
        Self {
            eye: uniforms.eye(),
            eyes: uniforms.views.map(|view| Frustum::of(&view.clip_from_world)),
            suns: std::array::from_fn(sun),
            quality,
            detail,
        }
    }

    pub fn gather(&self, scene: &Scene, residence: &InstanceCache, batches: &mut Batches) {
        batches.clear(scene);
        for (assembly, first_tint) in &scene.assemblies {
            let suns = self.suns.map(|sun| sun.filter(|(sun, _)| sun.touches(&assembly.bounds)));
            let tints = first_tint.map(|first| (first as u32, &scene.tints[..]));
            Self { suns, ..*self }.add_assembly(
                assembly,
                residence.firsts(assembly),
                tints,
                batches,
            );
        }
        let alone = |first| Stretch { first, count: 1, first_tint: None };
        let mut numbers = residence.first_moving()..;
        for (instance, number) in scene.solids.iter().zip(&mut numbers) {
            let run = Run::alone(instance);
            self.add_shadows(&run, alone(number), batches);
            self.add_seen(&run, run.mesh, alone(number), || &[], batches);
        }
        for (handle, number) in scene.handles.iter().zip(numbers) {
            batches.add(List::Handles, handle.mesh, 0, alone(number), 0);
        }
        for (index, tile) in scene.ground.iter().enumerate() {
            if scene.on_table && tile.is_beyond || self.sees(&tile.bounds) {
                batches.add_ground(index, self.ground_level(tile), tile.is_wet);
            }
        }
    }

    /// `firsts` number each cluster's instances. `tints` are the scene's, with the number of its first.
    fn add_assembly(
        &self,
        assembly: &Assembly,
        firsts: &[u32],
        tints: Option<(u32, &[Colour])>,
        batches: &mut Batches,
    ) {
        let is_seen = self.sees(&assembly.bounds);
        for run in &assembly.runs {
            let tint = tints
                .zip(run.first_module)
                .map(|((first, all), module)| (first + module, all[(first + module) as usize]));
            let (cluster, own) =
                (run.cluster as usize, run.instances.start as usize..run.instances.end as usize);
            let stretch = Stretch {
                first: firsts[cluster] + run.instances.start,
                count: own.len() as u32,
                first_tint: tint.map(|(number, _)| number),
            };
            self.add_shadows(run, stretch, batches);
            if is_seen {
                let is_reading = run.is_rails && tint.is_some_and(|(_, colour)| colour.is_full());
                let is_ribbon =
                    is_reading && run.bounds.centre.distance(self.eye) > RIBBON_DISTANCE;
                let instances = || &assembly.clusters[cluster].instances[own.clone()];
                self.add_seen(
                    run,
                    if is_ribbon { stock::RIBBON.id } else { run.mesh },
                    stretch,
                    instances,
                    batches,
                );
            }
        }
    }

    fn sees(&self, bounds: &Sphere) -> bool {
        self.eyes.iter().any(|eye| eye.touches(bounds))
    }

    fn ground_level(&self, tile: &GroundTile) -> usize {
        let eye = self.eye.as_dvec3();
        let nearest = glam::dvec2(eye.x, eye.z).clamp(tile.area.min, tile.area.max).as_vec2();
        let distance = Vec3::new(nearest.x, tile.bounds.centre.y, nearest.y).distance(self.eye);
        let level = GROUND_REACHES.iter().filter(|&&reach| distance > reach).count();
        // Shores and mountains show their corners soonest.
        level.min(if self.quality != Quality::Low {
            0
        } else if tile.is_wet || tile.is_beyond {
            1
        } else {
            2
        })
    }

    fn add_shadows(&self, run: &Run, stretch: Stretch, batches: &mut Batches) {
        for (map, sun) in self.suns.iter().enumerate() {
            if let Some((sun, texel)) = sun
                && run.casts_shadow
                && run.size > LEAST_SHADOW * texel
                && sun.touches(&run.bounds)
            {
                let level = Detail::at(SHADOW_DISTANCE * texel / (run.size * self.detail)).level;
                batches.add(List::Shadow(map), run.mesh, level.clamp(1, LEVELS - 1), stretch, 0);
            }
        }
    }

    fn add_seen<'a>(
        &self,
        run: &Run,
        mesh: MeshId,
        stretch: Stretch,
        instances: impl Fn() -> &'a [Instance],
        batches: &mut Batches,
    ) {
        if !self.sees(&run.bounds) {
            return;
        }
        let distance = run.bounds.centre.distance(self.eye);
        let finest = self.detail_of(run, distance - run.spread / 2.0, run.size);
        if stretch.count == 1 || finest.level > 1 {
            return add_blended(mesh, finest, stretch, batches);
        }
        for (index, instance) in
            (0..).zip(instances()).filter(|(_, instance)| self.sees(&instance.bounds))
        {
            let detail =
                self.detail_of(run, instance.bounds.centre.distance(self.eye), instance.size);
            let one = Stretch {
                first: stretch.first + index,
                count: 1,
                first_tint: stretch.first_tint.map(|tint| tint + index),
            };
            add_blended(mesh, detail, one, batches);
        }
    }

    fn detail_of(&self, run: &Run, distance: f32, size: f32) -> Detail {
        let detail = Detail::at(distance / (size * self.detail));
        match detail.level {
            // Track never vanishes.
            level if level >= LEVELS - 1 && run.first_module.is_some() => {
                Detail { level: LEVELS - 1, handed_over: 0 }
            }
            // With one sample to a pixel, there is nothing to share out.
            level if self.quality == Quality::Low => Detail { level, handed_over: 0 },
            _ => detail,
        }
    }
}

/// The next level fades in, and then this one fades out, so that one of them is always whole.
fn add_blended(
    mesh: MeshId,
    Detail { level, handed_over }: Detail,
    stretch: Stretch,
    batches: &mut Batches,
) {
    let levels = &Assets::builtin().mesh(mesh).levels;
    let fades = match levels.get(level + 1) {
        next if handed_over == 0 || next == levels.get(level) => [0, 4],
        Some(_) => [handed_over.saturating_sub(4), 4_u32.saturating_sub(handed_over)],
        None => [handed_over / 2, 4],
    };
    for (level, faded) in (level..LEVELS).zip(fades).filter(|(_, faded)| *faded < 4) {
        batches.add(
            if faded == 0 { List::Solids } else { List::Fading },
            mesh,
            level,
            stretch,
            faded,
        );
    }
}
