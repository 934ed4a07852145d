// What every shader shares: the frame's data, and some arithmetic.

struct View {
    clip_from_world: mat4x4f,
    clip_from_stage: mat4x4f,
    // Turns (x, y, 1) in clip space into a direction in the world.
    ray_from_clip: mat4x4f,
    position: vec4f,
    // Of the angles to the left, right, top and bottom edges.
    tangents: vec4f,
}

struct Frame {
    views: array<View, 2>,
    shadow_from_world: array<mat4x4f, 3>,
    // Each wave's wavenumber along X and Z, its amplitude and its phase.
    waves: array<vec4f, 3>,
    // Toward the sun, or at night the moon.
    sun: vec3f,
    fade: f32,
    direct: vec3f,
    // Per metre of the world.
    haze: f32,
    sky: vec3f,
    on_table: f32,
    horizon: vec3f,
    night: f32,
    zenith: vec3f,
    vignette: f32,
    // The width in metres of one texel of each shadow map.
    shadow_texel: vec3f,
    clock: f32,
}

@group(0) @binding(0) var<uniform> frame: Frame;
@group(0) @binding(6) var smooth_sampler: sampler;
@group(0) @binding(7) var ground_map: texture_2d<f32>;

// As in `terrain.rs`.
const HALF_SIDE = 320.0;
const WATER_LEVEL = -1.0;
const TURNED = mat2x2f(0.8, 0.6, -0.6, 0.8);

// Paths, lamplight, the lamps' height and shade, as `ground_map.rs` paints them.
fn mapped(position: vec3f) -> vec4f {
    return textureSampleLevel(ground_map, smooth_sampler, position.xz / (2.0 * HALF_SIDE) + 0.5, 0.0);
}

fn linear_from_srgb(colour: vec3f) -> vec3f {
    return colour * (colour * (colour * 0.305306 + 0.682171) + 0.012523);
}

// Smooth value noise, from -0.5 to 0.5.
fn noise(point: vec2f) -> f32 {
    let cell = bitcast<vec2u>(vec2i(floor(point)));
    var hash = ((cell.x + vec4u(0u, 1u, 0u, 1u)) * 0x9e3779b9u) ^ ((cell.y + vec4u(0u, 0u, 1u, 1u)) * 0x85ebca6bu);
    hash = (hash ^ (hash >> vec4u(15u))) * 0x2c1b3c6du;
    let corners = vec4f(hash >> vec4u(16u)) / 65535.0 - 0.5;
    let blend = smoothstep(vec2f(0.0), vec2f(1.0), fract(point));
    let edges = mix(corners.xz, corners.yw, blend.x);
    return mix(edges.x, edges.y, blend.y);
}

// Noise with features `size` metres wide, faded out before they are small enough to shimmer.
fn mottle(place: vec2f, size: f32, pixel: f32) -> f32 {
    return noise(place / size) * (1.0 - smoothstep(0.15, 0.6, pixel / size));
}
