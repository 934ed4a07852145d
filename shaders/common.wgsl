// What every shader shares: the frame's uniforms, the ground map, and some arithmetic.
//
// `build.rs` appends this file, `atmosphere.wgsl`, `light.wgsl` and `shadow.wgsl` to each shader,
// with a constant `DETAILED` that is false on the low preset. Colours are linear, and lengths are
// in metres of the world.

// As `Terrain::HALF_SIDE` and `WATER_LEVEL` in `src/park/`.
const PARK_HALF_SIDE = 320.0;
const WATER_LEVEL = -1.0;

// As in `ground_map.rs`: the ranges that its channels span.
const PATH_RANGE = 2.0;
const LOWEST_LAMP_BASE = -8.0;
const LAMP_BASE_RANGE = 127.5;

// It turns one layer of noise against another, so that their grids do not line up.
const NOISE_ROTATION = mat2x2f(0.8, 0.6, -0.6, 0.8);

struct View {
    clip_from_world: mat4x4f,
    clip_from_stage: mat4x4f,
    // Turns (x, y, 1) in clip space into a direction in the world.
    ray_from_clip: mat4x4f,
    position: vec3f,
    // Of the angles to the left, right, top and bottom edges.
    tangents: vec4f,
}

struct Wave {
    // Its direction along X and Z, times its radians per metre.
    @align(16) wave_vector: vec2f,
    amplitude: f32,
    phase: f32,
}

// Each scalar fills the gap after a `vec3f`.
struct Uniforms {
    views: array<View, 2>,
    // For each cascade, from the sharpest.
    shadow_from_world: array<mat4x4f, 3>,
    waves: array<Wave, 3>,
    // At night, "the sun" is the moon.
    toward_sun: vec3f,
    // How far the park has faded to black, from 0 to 1.
    fade: f32,
    sun_light: vec3f,
    // Per metre.
    haze_density: f32,
    sky_light: vec3f,
    // Not zero where the park is a model on a table.
    on_table: u32,
    horizon_colour: vec3f,
    // How far the lamps are lit, from 0 to 1.
    night: f32,
    zenith_colour: vec3f,
    // How far the edges of the view have closed in, from 0 to 1.
    vignette: f32,
    // For each cascade.
    shadow_texel_sizes: vec3f,
    // Seconds.
    clock: f32,
}

@group(0) @binding(0) var<uniform> frame: Uniforms;
@group(0) @binding(6) var clamping_sampler: sampler;
@group(0) @binding(7) var ground_map: texture_2d<f32>;

// What the picture of the park from above says of one place.
struct GroundInfo {
    // From the nearest path's edge. It is negative off the path.
    depth_in_path: f32,
    // From 0 to 1.
    lamplight: f32,
    // The height of the ground under the lamp.
    lamp_base: f32,
    // Of trees and buildings, from 0 to 1.
    shade: f32,
}

fn ground_info(position: vec3f) -> GroundInfo {
    let uv = position.xz / (2.0 * PARK_HALF_SIDE) + 0.5;
    let texel = textureSampleLevel(ground_map, clamping_sampler, uv, 0.0);
    var info: GroundInfo;
    info.depth_in_path = (texel.r * 2.0 - 1.0) * PATH_RANGE;
    info.lamplight = texel.g;
    info.lamp_base = LOWEST_LAMP_BASE + texel.b * LAMP_BASE_RANGE;
    info.shade = texel.a;
    return info;
}

fn clamp_to_park(place: vec2f) -> vec2f {
    return clamp(place, vec2f(-PARK_HALF_SIDE), vec2f(PARK_HALF_SIDE));
}

// A corner, in clip space, of one triangle that covers the screen.
fn full_screen_corner(vertex_index: u32) -> vec2f {
    return vec2f(vec2u(vertex_index & 1u, vertex_index >> 1u)) * 4.0 - 1.0;
}

// A cubic that is close to the sRGB curve.
fn linear_from_srgb(colour: vec3f) -> vec3f {
    return colour * (colour * (colour * 0.305306 + 0.682171) + 0.012523);
}

// 1 below `start`, and falling smoothly to 0 at `end`.
fn fade_out(start: f32, end: f32, value: f32) -> f32 {
    return 1.0 - smoothstep(start, end, value);
}

// Four numbers from -0.5 to 0.5, which look random, for four points of a grid.
fn hash4(x: vec4u, y: vec4u) -> vec4f {
    var bits = (x * 0x9e3779b9u) ^ (y * 0x85ebca6bu);
    bits = (bits ^ (bits >> vec4u(15u))) * 0x2c1b3c6du;
    return vec4f(bits >> vec4u(16u)) / 65535.0 - 0.5;
}

// Smooth value noise, from -0.5 to 0.5.
fn noise(point: vec2f) -> f32 {
    let cell = bitcast<vec2u>(vec2i(floor(point)));
    let corners = hash4(cell.x + vec4u(0u, 1u, 0u, 1u), cell.y + vec4u(0u, 0u, 1u, 1u));
    let blend = smoothstep(vec2f(0.0), vec2f(1.0), fract(point));
    let edges = mix(corners.xz, corners.yw, blend.x);
    return mix(edges.x, edges.y, blend.y);
}

// Noise with features `size` wide, faded out before they are small enough to shimmer.
fn filtered_noise(place: vec2f, size: f32, pixel_size: f32) -> f32 {
    return noise(place / size) * fade_out(0.15, 0.6, pixel_size / size);
}
