// Decides which instances each pass draws and how finely, within a budget of triangles.

// Most runs are short, and a software driver pays for each lane that has nothing to do.
const RUN_LANES = select(8u, WORKGROUP_SIZE, DETAILED);

const COARSEST_LEVEL = LOD_COUNT - 1u;
// How many times its own size away a thing may be at each level. Past the last it is not drawn.
const MAX_DISTANCES = vec4f(6.0, 22.0, 70.0, 170.0);
const LAST_DISTANCE = 420.0;
// Over this last share of its distance, a level gives way to the next.
const TRANSITION_SHARE = 0.15;
// The next level fades in, and then this one fades out, so that one of them is always whole.
const TRANSITION_STEPS = 2u * FULLY_FADED;
// No budget lowers the detail of what is within this many metres.
const NEAR_REACH = 20.0;
// Beyond this many metres, track whose colour is a reading is drawn as a thick ribbon.
const RIBBON_DISTANCE = 90.0;
// A shadow is as detailed as its caster would be from this many texels away.
const SHADOW_DISTANCE_TEXELS = 2000.0;

// However crowded the view, things are drawn as if they were this much of their size.
const MIN_LOD_SCALE = 0.08;
// Detail holds still while the triangles are between these shares of the limit.
const RELAXED_LOAD = 0.8;
const TIGHT_LOAD = 0.88;
// Below them it drifts up with time, and above them down by this factor each frame.
const DRIFT_DOWN = 0.99;
// Over the limit it drops at once, to aim for this load.
const TARGET_LOAD = 0.85;
// One drop allows for no more than this load, or it might overshoot.
const MAX_CORRECTED_LOAD = 2.0;

struct Run {
    first: u32,
    count: u32,
    first_tint: u32,
    treatment: u32,
}

struct CullRecord {
    centre: vec3f,
    radius: f32,
    size: f32,
    mesh_slot: u32,
    mesh_serial: u32,
    // With the number of a module of track above them.
    flags: u32,
}

struct MeshEntry {
    serial: u32,
    // Their numbers in `mesh_levels`.
    levels: array<u32, LOD_COUNT>,
}

// A level of detail, or a blend of it and the next.
struct Lod {
    // From 0 for the finest to `LOD_COUNT` for nothing.
    level: u32,
    // How many steps it has taken toward the next.
    transition: u32,
}

struct Round {
    // After the last, what is queued is drawn even if it is over the budget.
    is_last: u32,
    workgroups: u32,
}

@group(0) @binding(4) var<storage, read> runs: array<Run>;
@group(0) @binding(5) var<storage, read> records: array<CullRecord>;
@group(0) @binding(6) var<storage, read> meshes: array<MeshEntry>;
@group(0) @binding(7) var<storage, read> tints: array<u32>;
var<immediate> this_round: Round;

// Those that this invocation has queued.
var<private> triangles: u32;

// Queues every drawing of every instance. A workgroup takes a run at a time.
@compute @workgroup_size(RUN_LANES)
fn cull(@builtin(workgroup_id) workgroup: vec3u, @builtin(local_invocation_index) lane: u32) {
    let detail = tally.next_detail;
    for (var number = workgroup.x; number < views.run_count; number += this_round.workgroups) {
        let run = runs[number];
        for (var index = lane; index < run.count; index += RUN_LANES) {
            cull_instance(run, run.first + index, detail);
        }
    }
    if triangles > 0u {
        atomicAdd(&tally.queued_triangles, triangles);
    }
}

// Accepts the queue, or empties it and asks for another round with less detail.
@compute @workgroup_size(1)
fn judge() {
    if tally.is_settled != 0u {
        return;
    }
    tally.detail = tally.next_detail;
    tally.triangles = atomicLoad(&tally.queued_triangles) + views.other_triangles;
    let load = f32(tally.triangles) / f32(views.max_triangles);
    let least_detail = MIN_LOD_SCALE / views.max_lod_scale;
    let is_accepted = load <= 1.0 || tally.detail <= least_detail || this_round.is_last != 0u;
    tally.next_detail = clamp(tally.detail * detail_factor(load), least_detail, 1.0);
    if is_accepted {
        tally.is_settled = 1u;
        tally.retry_dispatch = array(0u, 0u, 0u);
        tally.queue_dispatch = array(queue_workgroups(), 1u, 1u);
    } else {
        tally.retry_dispatch = array(this_round.workgroups, 1u, 1u);
        atomicStore(&tally.queued_draws, 0u);
        atomicStore(&tally.queued_triangles, 0u);
    }
}

fn queue_workgroups() -> u32 {
    return (queue_length() + WORKGROUP_SIZE - 1u) / WORKGROUP_SIZE;
}

fn detail_factor(load: f32) -> f32 {
    if load < RELAXED_LOAD {
        return views.drift_up;
    } else if load < TIGHT_LOAD {
        return 1.0;
    } else if load <= 1.0 {
        return DRIFT_DOWN;
    }
    return TARGET_LOAD / min(load, MAX_CORRECTED_LOAD);
}

fn cull_instance(run: Run, number: u32, detail: f32) {
    // A block of the crowd has one record for all its guests.
    let record = records[select(number, run.first, run.treatment == TREAT_AS_CROWD)];
    // Its mesh may have been dropped.
    if record.mesh_slot >= views.mesh_count || meshes[record.mesh_slot].serial != record.mesh_serial {
        return;
    }
    if !is_overlay(run.treatment) {
        cast_shadows(record, number, detail);
        if !intersects(views.eyes[0], record) && !intersects(views.eyes[1], record) {
            return;
        }
    }
    let metres = distance(record.centre, views.position);
    let lod = lod_of(record, run.treatment, metres, detail);
    var tint = 0u;
    if run.first_tint != NO_TINTS && (record.flags & IS_TRACK) != 0u {
        tint = tints[run.first_tint + (record.flags >> MODULE_SHIFT)];
    }
    let shows_reading = (record.flags & IS_RAILS) != 0u && tint >> 24u == 255u;
    let slot = select(record.mesh_slot, views.ribbon_slot, shows_reading && metres > RIBBON_DISTANCE);
    if lod.level < LOD_COUNT {
        add_cross_faded(whole_list(run.treatment), slot, lod, DrawInstance(number, tint));
    }
}

// It is no part of the park, and is always drawn, in full and with no shadow.
fn is_overlay(treatment: u32) -> bool {
    return treatment == TREAT_AS_BURIED || treatment == TREAT_AS_HANDLES;
}

// The list for what is not fading.
fn whole_list(treatment: u32) -> u32 {
    let overlay = select(HANDLES, BURIED, treatment == TREAT_AS_BURIED);
    return select(OPAQUE, overlay, is_overlay(treatment));
}

fn intersects(frustum: mat4x4f, record: CullRecord) -> bool {
    return all(frustum * vec4f(record.centre, 1.0) > vec4f(-record.radius));
}

// What a distance counts as, for the level of detail.
fn stretched(metres: f32, detail: f32) -> f32 {
    let near = min(metres, NEAR_REACH);
    return (near + (metres - near) / detail) / views.max_lod_scale;
}

fn lod_of(record: CullRecord, treatment: u32, metres: f32, detail: f32) -> Lod {
    if is_overlay(treatment) {
        return Lod(0u, 0u);
    }
    let own_detail = select(detail, 1.0, treatment == TREAT_AS_RIDDEN);
    let lod = lod_at(stretched(metres, own_detail) / record.size);
    let is_crowd = treatment == TREAT_AS_CROWD;
    // Track and crowds dwindle, and never vanish.
    if (is_crowd || (record.flags & IS_TRACK) != 0u) && lod.level >= COARSEST_LEVEL {
        return Lod(COARSEST_LEVEL, 0u);
    }
    // With one sample to a pixel, there is nothing to share out.
    return Lod(lod.level, select(0u, lod.transition, DETAILED && !is_crowd));
}

// For a thing that is this many times its own size away.
fn lod_at(sizes_away: f32) -> Lod {
    if !(sizes_away < LAST_DISTANCE) {
        return Lod(LOD_COUNT, 0u);
    }
    let is_passed = vec4f(sizes_away) >= MAX_DISTANCES;
    let level = dot(vec4u(is_passed), vec4u(1u));
    let limits = select(MAX_DISTANCES, vec4f(LAST_DISTANCE), is_passed);
    let limit = min(min(limits.x, limits.y), min(limits.z, limits.w));
    let share_left = 1.0 - sizes_away / limit;
    let progress = saturate(1.0 - share_left / TRANSITION_SHARE);
    return Lod(level, min(u32(progress * f32(TRANSITION_STEPS)), TRANSITION_STEPS - 1u));
}

fn cast_shadows(record: CullRecord, number: u32, detail: f32) {
    cast_shadow(record, number, detail, 0u);
    if DETAILED {
        cast_shadow(record, number, detail, 1u);
        cast_shadow(record, number, detail, 2u);
    }
}

// Small things' shadows are the first to go for the budget, since they are most of the triangles.
fn cast_shadow(record: CullRecord, number: u32, detail: f32, cascade: u32) {
    let texel_size = views.shadow_texel_sizes[cascade];
    let metres = SHADOW_DISTANCE_TEXELS * texel_size;
    let coarsening = stretched(metres, detail) / stretched(metres, 1.0);
    let is_large_enough = record.size > views.min_caster_texels * texel_size * coarsening;
    if (record.flags & CASTS_SHADOW) != 0u && is_large_enough && intersects(views.cascades[cascade], record) {
        let level = lod_at(stretched(metres, detail) / record.size).level;
        let shadow_level = clamp(level, views.finest_shadow_level, COARSEST_LEVEL);
        enqueue(cascade, meshes[record.mesh_slot].levels[shadow_level], DrawInstance(number, 0u));
    }
}

// Adds a level, and during a transition the next one too.
fn add_cross_faded(list: u32, slot: u32, lod: Lod, instance: DrawInstance) {
    let own = meshes[slot].levels[lod.level];
    if DETAILED {
        let next = meshes[slot].levels[min(lod.level + 1u, COARSEST_LEVEL)];
        // A mesh that lacks a level repeats the one before, and then there is nothing to fade to.
        let steps = select(lod.transition, 0u, next == own);
        var own_fade = max(steps, FULLY_FADED) - FULLY_FADED;
        if lod.level == COARSEST_LEVEL {
            // It has the whole transition to fade out in.
            own_fade = lod.transition / 2u;
        }
        add_faded(list, own, own_fade, instance);
        if steps > 0u {
            let next_fade = FULLY_FADED - min(steps, FULLY_FADED);
            add_faded(list, next, next_fade, instance);
        }
    } else {
        enqueue(list, own, instance);
    }
}

fn add_faded(list: u32, mesh_level: u32, fade: u32, instance: DrawInstance) {
    let faded = DrawInstance(instance.number_and_fade | (fade << FADE_SHIFT), instance.tint);
    enqueue(select(FADING, list, fade == 0u), mesh_level, faded);
}

fn enqueue(list: u32, mesh_level: u32, instance: DrawInstance) {
    let place = atomicAdd(&tally.queued_draws, 1u);
    if place < arrayLength(&queue) {
        queue[place] = QueuedDraw(bucket_of(list, mesh_level), instance);
        triangles += mesh_levels[mesh_level].index_count / 3u;
    }
}
