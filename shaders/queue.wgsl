// What `cull.wgsl` hands on to `sort.wgsl`. `build.rs` appends it to both.

// As `CullUniforms` in `views.rs`.
struct CullUniforms {
    // A frustum has a plane in each row.
    eyes: array<mat4x4f, 2>,
    cascades: array<mat4x4f, 3>,
    shadow_texel_sizes: vec3f,
    // What is smaller than this many texels casts no shadow.
    min_caster_texels: f32,
    // Midway between the eyes.
    position: vec3f,
    // Things are drawn as if they were at most this much of their size.
    max_lod_scale: f32,
    // Where each kind's mesh levels end.
    kind_ends: vec4u,
    finest_shadow_level: u32,
    max_triangles: u32,
    // Those that are not of meshes.
    other_triangles: u32,
    run_count: u32,
    mesh_count: u32,
    ribbon_slot: u32,
    // The factor by which detail may grow in this frame.
    drift_up: f32,
}

// As `Tally` in `tally.rs`. All but `next_detail` begins each frame as zero.
struct Tally {
    next_detail: f32,
    detail: f32,
    triangles: u32,
    sub_draws: atomic<u32>,
    is_settled: u32,
    // The workgroups of indirect dispatches.
    retry_dispatch: array<u32, 3>,
    queue_dispatch: array<u32, 3>,
    queued_draws: atomic<u32>,
    queued_triangles: atomic<u32>,
    placed_draws: atomic<u32>,
    // By list, and then by kind.
    sub_draw_counts: array<u32, LIST_COUNT * KIND_COUNT>,
}

// As `DrawInstance` in `solid.wgsl`.
struct DrawInstance {
    number_and_fade: u32,
    tint: u32,
}

struct QueuedDraw {
    // A bucket holds one list's instances of one level of one mesh.
    bucket: u32,
    instance: DrawInstance,
}

// As `VkDrawIndexedIndirectCommand`.
struct SubDraw {
    index_count: u32,
    instance_count: u32,
    first_index: u32,
    vertex_offset: u32,
    first_instance: u32,
}

@group(0) @binding(0) var<uniform> views: CullUniforms;
// What draws each level of each mesh, with no instances. As in `mesh_table.rs`.
@group(0) @binding(1) var<storage, read> mesh_levels: array<SubDraw>;
@group(0) @binding(2) var<storage, read_write> tally: Tally;
@group(0) @binding(3) var<storage, read_write> queue: array<QueuedDraw>;

fn bucket_of(list: u32, mesh_level: u32) -> u32 {
    return list * views.kind_ends[KIND_COUNT - 1u] + mesh_level;
}

fn queue_length() -> u32 {
    return min(atomicLoad(&tally.queued_draws), arrayLength(&queue));
}
