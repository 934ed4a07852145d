//! Culling's work, in shares that one workgroup takes at a time.

use std::ops::Range;

use bytemuck::{Pod, Zeroable};

use crate::gpu::wgsl::{self, NO_TINTS};

/// How some instances are culled.
#[repr(u32)]
#[derive(Clone, Copy)]
pub enum Treatment {
    Solid = wgsl::TREAT_AS_SOLID,
    /// The budget never lowers their detail.
    Ridden = wgsl::TREAT_AS_RIDDEN,
    /// The first one's record stands for them all.
    Crowd = wgsl::TREAT_AS_CROWD,
    /// These two are always drawn, in full and with no shadow.
    Buried = wgsl::TREAT_AS_BURIED,
    Handles = wgsl::TREAT_AS_HANDLES,
}

/// Instances that are numbered one after another in the cache. As `Run` in `cull.wgsl`.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct Run {
    first: u32,
    count: u32,
    /// That of their cluster's first module: among its assembly's tints, and once shown the scene's.
    first_tint: u32,
    treatment: u32,
}

const _: () = assert!(size_of::<Run>() == wgsl::SIZE_OF_RUN);

impl Run {
    /// Longer ones would leave most of a GPU waiting for a few workgroups.
    pub const LONGEST: usize = 128;

    pub fn new(instances: Range<u32>, treatment: Treatment) -> Self {
        let count = instances.len() as u32;
        Self { first: instances.start, count, first_tint: NO_TINTS, treatment: treatment as u32 }
    }

    /// As many as it takes to cover some instances.
    pub fn covering(instances: Range<u32>, treatment: Treatment) -> impl Iterator<Item = Self> {
        let end = instances.end;
        let run_from = move |first| first..end.min(first + Self::LONGEST as u32);
        instances.step_by(Self::LONGEST).map(move |first| Self::new(run_from(first), treatment))
    }

    /// For a cluster that begins at a module of its assembly.
    pub fn at_module(self, module: u32) -> Self {
        Self { first_tint: module, ..self }
    }

    /// The same, as one frame shows that assembly.
    pub fn shown(self, first_tint: Option<usize>, treatment: Treatment) -> Self {
        let first_tint = first_tint.map_or(NO_TINTS, |first| first as u32 + self.first_tint);
        Self { first_tint, treatment: treatment as u32, ..self }
    }
}
