// Sorts the queue into indirect draws: one sub-draw for each bucket, over consecutive instances.
// It is a counting sort, in three dispatches.

// How many draws each holds, and then where its next one goes. They begin each frame as zero.
@group(0) @binding(8) var<storage, read_write> buckets: array<atomic<u32>>;
@group(0) @binding(9) var<storage, read_write> sub_draws: array<SubDraw>;
@group(0) @binding(10) var<storage, read_write> draw_instances: array<DrawInstance>;

var<workgroup> filled_by_lane: array<u32, WORKGROUP_SIZE>;

@compute @workgroup_size(WORKGROUP_SIZE)
fn count(@builtin(global_invocation_id) invocation: vec3u) {
    if invocation.x < queue_length() {
        atomicAdd(&buckets[queue[invocation.x].bucket], 1u);
    }
}

// A workgroup packs the sub-draws of one kind of mesh in one list, each lane a share of them. They
// keep their order, so that where two meshes share a plane the same one always shows. One mesh's
// instances have no order.
@compute @workgroup_size(WORKGROUP_SIZE)
fn lay_out(@builtin(workgroup_id) workgroup: vec3u, @builtin(local_invocation_index) lane: u32) {
    let kind = workgroup.x;
    let list = workgroup.y;
    let kind_start = vec4u(0u, views.kind_ends.xyz)[kind];
    let kind_length = views.kind_ends[kind] - kind_start;
    let start = kind_start + kind_length * lane / WORKGROUP_SIZE;
    let end = kind_start + kind_length * (lane + 1u) / WORKGROUP_SIZE;

    var filled = 0u;
    for (var mesh_level = start; mesh_level < end; mesh_level++) {
        filled += u32(atomicLoad(&buckets[bucket_of(list, mesh_level)]) > 0u);
    }
    filled_by_lane[lane] = filled;
    workgroupBarrier();

    var packed = 0u;
    for (var earlier = 0u; earlier < lane; earlier++) {
        packed += filled_by_lane[earlier];
    }
    for (var mesh_level = start; mesh_level < end; mesh_level++) {
        let bucket = bucket_of(list, mesh_level);
        var sub_draw = mesh_levels[mesh_level];
        sub_draw.instance_count = atomicLoad(&buckets[bucket]);
        if sub_draw.instance_count > 0u {
            sub_draw.first_instance = atomicAdd(&tally.placed_draws, sub_draw.instance_count);
            atomicStore(&buckets[bucket], sub_draw.first_instance);
            sub_draws[bucket_of(list, kind_start) + packed] = sub_draw;
            packed++;
        }
    }
    if lane == WORKGROUP_SIZE - 1u {
        tally.sub_draw_counts[list * KIND_COUNT + kind] = packed;
        atomicAdd(&tally.sub_draws, packed);
    }
}

@compute @workgroup_size(WORKGROUP_SIZE)
fn scatter(@builtin(global_invocation_id) invocation: vec3u) {
    if invocation.x < queue_length() {
        let draw = queue[invocation.x];
        draw_instances[atomicAdd(&buckets[draw.bucket], 1u)] = draw.instance;
    }
}
