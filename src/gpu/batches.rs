//! Culls a scene's instances for each pass, and groups them into one draw for each mesh.

use std::ops::Range;

use bytemuck::{Pod, Zeroable};

use super::Quality;
use super::camera::{Frustum, SHADOW_MAPS, Uniforms};
use crate::scene::{Colour, Instance, Mesh, Rows, Scene};

/// As the second half of `Corner` in `solid.wgsl`.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct InstanceData {
    rows: Rows,
    paints: [Colour; 2],
    glow: Colour,
    first_bone: u32,
}

pub struct Batch {
    pub mesh: Mesh,
    pub level: usize,
    pub instances: Range<u32>,
}

#[derive(Clone, Copy)]
pub enum List {
    Shadow(usize),
    Solids,
    Handles,
}

impl List {
    fn index(self) -> usize {
        match self {
            Self::Shadow(map) => map,
            Self::Solids => SHADOW_MAPS,
            Self::Handles => SHADOW_MAPS + 1,
        }
    }
}

/// Its lists keep their memory from frame to frame.
#[derive(Default)]
pub struct Batches {
    pub instances: Vec<InstanceData>,
    lists: [Vec<Batch>; SHADOW_MAPS + 2],
    order: Vec<((Mesh, u8), u32)>,
}

impl Batches {
    pub fn rebuild(&mut self, scene: &Scene, uniforms: &Uniforms, quality: Quality) {
        self.instances.clear();
        let (eye, detail) = (uniforms.eye(), quality.detail());
        for (map, matrix) in
            uniforms.shadow_from_world.iter().enumerate().take(quality.shadow_maps())
        {
            let sun = Frustum::of(matrix);
            self.gather(List::Shadow(map), &scene.solids, |i| {
                // What is much thinner than a texel would only make a shadow flicker.
                let shows = i.casts_shadow
                    && i.size > 7.0 * uniforms.shadow_texel(map)
                    && sun.touches(&i.bounds);
                shows.then(|| i.level(eye, detail).unwrap_or(2).max((map + 1).min(2)))
            });
        }
        let eyes = uniforms.views.map(|view| Frustum::of(&view.clip_from_world));
        self.gather(List::Solids, &scene.solids, |i| {
            eyes.iter().any(|eye| eye.touches(&i.bounds)).then(|| i.level(eye, detail))?
        });
        self.gather(List::Handles, &scene.handles, |_| Some(0));
    }

    pub fn list(&self, list: List) -> &[Batch] {
        &self.lists[list.index()]
    }

    /// `level` gives the level of detail of each instance that is to be drawn.
    fn gather(
        &mut self,
        list: List,
        instances: &[Instance],
        level: impl Fn(&Instance) -> Option<usize>,
    ) {
        self.order.clear();
        self.order.extend(
            (instances.iter().zip(0..))
                .filter_map(|(i, index)| Some(((i.mesh, level(i)? as u8), index))),
        );
        self.order.sort_unstable();

        let batches = &mut self.lists[list.index()];
        batches.clear();
        for run in self.order.chunk_by(|a, b| a.0 == b.0) {
            let first = self.instances.len() as u32;
            let (mesh, level) = run[0].0;
            batches.push(Batch {
                mesh,
                level: level.into(),
                instances: first..first + run.len() as u32,
            });
            self.instances.extend(run.iter().map(|&(_, index)| {
                let Instance { world_from_mesh, paints, glow, first_bone, .. } =
                    instances[index as usize];
                InstanceData { rows: world_from_mesh.into(), paints, glow, first_bone }
            }));
        }
    }
}
