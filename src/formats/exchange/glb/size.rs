//! Works out how large a `.glb` file would be, before any of it is made.

use std::collections::BTreeMap;

use anyhow::{Result, ensure};

use super::surface::SurfaceVertex;
use crate::assets::{Assets, MeshId};
use crate::math::Colour;
use crate::scene::Assembly;

/// The format's own limit is 4 GiB, and making a file takes about three times its size in memory.
const MOST_BYTES: usize = 1_000_000_000;

/// It leaves out the ground, the scenery and the laps, which are small beside that in any park.
#[derive(Default)]
pub struct FileSize {
    bytes: usize,
    /// Of one baked copy.
    mesh_bytes: BTreeMap<MeshId, usize>,
}

impl FileSize {
    /// Each instance is baked into a copy of its own.
    pub fn add_baked(&mut self, assets: &Assets, assembly: &Assembly, level: usize) -> Result<()> {
        for instance in assembly.clusters.iter().flat_map(|cluster| &cluster.instances) {
            let of_a_copy = || {
                let baked = assets.bake(instance.mesh, level, [Colour::NONE; 2]);
                baked.vertices.len() * size_of::<SurfaceVertex>() + size_of_val(&baked.indices[..])
            };
            self.bytes += *self.mesh_bytes.entry(instance.mesh).or_insert_with(of_a_copy);
        }

        let gigabytes = |bytes: usize| bytes as f64 / 1e9;
        ensure!(
            self.bytes <= MOST_BYTES,
            "as a .glb the park would be at least {:.1} GB, and the limit is {} GB; \
             export a copy that has less track",
            gigabytes(self.bytes),
            gigabytes(MOST_BYTES)
        );
        Ok(())
    }
}
