// Meshes, rigid or skinned, and their shadows.

// An affine transform is stored as its three rows, so a point multiplies it from the left.
@group(0) @binding(1) var<storage, read> bones: array<mat3x4f>;

@group(0) @binding(2) var<storage, read> instances: array<Placed>;

// As in `residence.rs` and `batches.rs`.
const TRACK = 0x80000000u;
const FADE_SHIFT = 28u;

struct Placed {
    rows: mat3x4f,
    // Two paints, a glow, and the first bone.
    rest: vec4u,
}

struct Pass {
    shadow_map: u32,
}

var<immediate> current: Pass;

struct Corner {
    @location(0) position: vec3f,
    @location(1) normal: vec3f,
    @location(2) colour: vec3f,
    // Roughness; 1 or 2 where one of the paints applies; metalness; emission.
    @location(3) finish: vec4f,
    @location(4) bones: vec2u,
    @location(5) blend: f32,

    // The `Ticket`: an instance's number, under the quarters of it that have faded, and its tint.
    @location(6) number: u32,
    @location(7) tint: vec4f,
}

struct Surface {
    @builtin(position) clip: vec4f,
    @location(0) position: vec3f,
    @location(1) normal: vec3f,
    @location(2) @interpolate(flat) eye: vec3f,
    // The colour, then the roughness.
    @location(3) @interpolate(flat) material: vec4f,
    @location(4) @interpolate(flat) glow: vec4f,
    @location(5) @interpolate(flat) metal_and_emission: vec2f,
    // On a belt, a count of treads from 2 up; elsewhere 0.
    @location(6) tread: f32,
    @location(7) @interpolate(flat) coverage: f32,
}

fn instance_of(corner: Corner) -> u32 {
    return corner.number & ((1u << FADE_SHIFT) - 1u);
}

fn rigid_transform(corner: Corner) -> mat3x4f {
    return instances[instance_of(corner)].rows;
}

// Linear blend skinning.
fn skinned_transform(corner: Corner) -> mat3x4f {
    let index = corner.bones + (instances[instance_of(corner)].rest.w & ~TRACK);
    return bones[index.x] * (1.0 - corner.blend) + bones[index.y] * corner.blend;
}

// Far track swells, so that it never gets much thinner than a pixel. Both eyes see it alike.
fn swelling(position: vec3f) -> f32 {
    let eyes = (frame.views[0].position.xyz + frame.views[1].position.xyz) / 2.0;
    return clamp(distance(position, eyes) * 0.0008 - 0.06, 0.0, 0.4);
}

fn surface(corner: Corner, transform: mat3x4f, skinned: bool, view: u32) -> Surface {
    let rest = instances[instance_of(corner)].rest;
    let is_track = f32(skinned && rest.w >= TRACK);
    let normal = normalize(vec4f(corner.normal, 0.0) * transform);
    let placed = vec4f(corner.position, 1.0) * transform;
    let position = placed + normal * is_track * swelling(placed);
    let is_belt = corner.finish.y > 2.5;
    let is_reading = corner.tint.a == 1.0;
    let own_coat = unpack4x8unorm(select(rest.x, rest.y, corner.finish.y > 1.5)).rgb;
    let coat = select(own_coat, corner.tint.rgb, is_reading);
    let tint = vec4f(corner.tint.rgb, select(corner.tint.a, 0.8, is_reading));
    let glow = select(unpack4x8unorm(rest.z), tint, tint.a > 0.0);
    let paint = select(vec3f(1.0), linear_from_srgb(coat), corner.finish.y > 0.5 && !is_belt);
    return Surface(
        frame.views[view].clip_from_world * vec4f(position, 1.0),
        position,
        normal,
        frame.views[view].position.xyz,
        vec4f(corner.colour * paint, corner.finish.x),
        vec4f(linear_from_srgb(glow.rgb), glow.a),
        // At night, track is lit by its own bulbs.
        vec2f(select(corner.finish.z, 0.0, is_belt), max(corner.finish.w, 0.1 * is_track)),
        select(0.0, corner.finish.z - own_coat.r + 3.0, is_belt),
        1.0 - f32(corner.number >> FADE_SHIFT) / 4.0,
    );
}

fn shadow(corner: Corner, transform: mat3x4f) -> vec4f {
    return frame.shadow_from_world[current.shadow_map] * vec4f(vec4f(corner.position, 1.0) * transform, 1.0);
}

@vertex
fn rigid(corner: Corner, @builtin(view_index) view: u32) -> Surface {
    return surface(corner, rigid_transform(corner), false, view);
}

@vertex
fn skinned(corner: Corner, @builtin(view_index) view: u32) -> Surface {
    return surface(corner, skinned_transform(corner), true, view);
}

@vertex
fn rigid_shadow(corner: Corner) -> @builtin(position) vec4f {
    return shadow(corner, rigid_transform(corner));
}

@vertex
fn skinned_shadow(corner: Corner) -> @builtin(position) vec4f {
    return shadow(corner, skinned_transform(corner));
}

@fragment
fn fragment(in: Surface) -> @location(0) vec4f {
    let normal = normalize(in.normal);
    let distance = length(in.eye - in.position);
    let toward_eye = (in.eye - in.position) / distance;
    let facing = clamp(dot(normal, toward_eye), 0.0, 1.0);
    let sunlit = sunlight(in.position, normal);

    let blur = fwidth(in.tread) * 2.0 + 0.05;
    let cleat = smoothstep(-blur, blur, abs(fract(in.tread) - 0.5) * 2.0 - 0.45);
    let base = in.material.rgb * select(1.0, mix(2.4, 0.35, cleat), in.tread > 1.0);
    let metal = in.metal_and_emission.x;
    let gloss = 1.0 - in.material.a;
    let lamps = lamplight(in.position, mapped(in.position));
    let diffuse = ambient(normal) + frame.direct * max(dot(normal, frame.sun), 0.0) * sunlit + lamps * (0.6 + 0.2 * normal.y);
    let mirrored = reflect(-toward_eye, normal);
    let surroundings = mix(ambient(mirrored), frame.horizon, gloss * 0.6 * (1.0 - abs(mirrored.y))) + lamps * 0.5;
    let head_on = mix(vec3f(0.04), base, metal);
    let reflected = mix(head_on, max(head_on, vec3f(gloss * gloss)), fresnel(facing));
    let specular = surroundings * reflected + frame.direct * sunlit * glint(normal, toward_eye, max(in.material.a, 0.2)) * head_on;
    let emitted = base * in.metal_and_emission.y * frame.night * 4.0;
    let lit = hazed(base * diffuse * select(1.0, 1.0 - 0.7 * metal, DETAILED) + select(vec3f(0.0), specular, DETAILED) + emitted, distance);
    return vec4f(shown(mix(lit, in.glow.rgb * (0.4 + 0.5 * facing + 0.15 * normal.y), in.glow.a)).rgb, in.coverage);
}
