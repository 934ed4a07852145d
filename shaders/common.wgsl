// What every shader that draws shares: the frame's uniforms, the ground maps, the textures, and some arithmetic.
//
// `build.rs` appends this file, `atmosphere.wgsl`, `light.wgsl` and `shadow.wgsl` to each,
// with a constant `DETAILED` that is false on the low preset. Colours are linear, and lengths are
// in metres of the world.

// The layers of the game's own textures, as in `PATTERNS`. Each repeats after four metres.
const PLANKS = 0;
const MASONRY = 2;
const ROCK_FACE = 3;
const SETTS = 6;
const BRICKS = 7;
const GRAVEL = 8;
const TURF = 9;
const PATTERN_METRES = 4.0;
// About their mean brightness.
const PATTERN_MEAN = 0.69;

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
@group(0) @binding(7) var light_map: texture_2d<f32>;
@group(0) @binding(9) var textures: texture_2d_array<f32>;
@group(0) @binding(10) var repeating_sampler: sampler;
@group(0) @binding(11) var surface_map: texture_2d<f32>;
// The number of the nearest path's paving.
@group(0) @binding(12) var paving_map: texture_2d<f32>;

struct ShadowDraw {
    cascade: u32,
}

// What one picture of the park from above says of a place. All but the height are from 0 to 1.
struct LightInfo {
    lamplight: f32,
    // Of the ground, or of the water, to half a metre.
    height: f32,
    // In a tunnel under it.
    darkness: f32,
    tunnel_light: f32,
}

// And what another says.
struct SurfaceInfo {
    // From the nearest path's edge. It is negative off the path.
    depth_in_path: f32,
    // Of trees and buildings, from 0 to 1.
    shade: f32,
    // Likewise from the edge of the ground that is cut away for track.
    depth_in_hole: f32,
    // How much higher the ground would be if it had no corners.
    shore_offset: f32,
}

fn map_uv(place: vec2f) -> vec2f {
    return place / (2.0 * PARK_HALF_SIDE) + 0.5;
}

// Unfiltered, it costs a software driver a quarter as much.
fn nearest_in_map(map: texture_2d<f32>, place: vec2f) -> vec4f {
    let size = textureDimensions(map);
    return textureLoad(map, min(vec2u(saturate(map_uv(place)) * vec2f(size)), size - 1u), 0);
}

// Likewise, from the mip level nearest to `level`.
fn nearest_texel(layer: i32, uv: vec2f, level: f32) -> vec4f {
    let whole_level = u32(clamp(level + 0.5, 0.0, LAST_MIP_LEVEL));
    let size = u32(TEXTURE_TEXELS) >> whole_level;
    return textureLoad(textures, vec2u(fract(uv) * f32(size)) & vec2u(size - 1u), layer, whole_level);
}

fn light_info(place: vec2f) -> LightInfo {
    return decode_light(textureSampleLevel(light_map, clamping_sampler, map_uv(place), 0.0));
}

fn decode_light(texel: vec4f) -> LightInfo {
    return LightInfo(texel.r, LOWEST_HEIGHT + texel.g * HEIGHT_RANGE, texel.b, texel.a);
}

fn surface_info(place: vec2f) -> SurfaceInfo {
    var info = decode_surface(textureSampleLevel(surface_map, clamping_sampler, map_uv(place), 0.0));
    let is_in_park = all(clamp_to_park(place) == place);
    info.shore_offset *= f32(is_in_park);
    return info;
}

fn decode_surface(texel: vec4f) -> SurfaceInfo {
    let lengths = (texel * 2.0 - 1.0) * SIGNED_RANGE;
    return SurfaceInfo(lengths.r, texel.g, lengths.b, lengths.a);
}

// One of the game's own textures, `size` times as large as it is made, as a brightness about 1. The
// level goes by `pixel_size`, which keeps more detail at a slant than the sampler's choice would.
fn pattern(layer: i32, place: vec2f, size: f32, pixel_size: f32) -> f32 {
    let metres = PATTERN_METRES * size;
    let level = log2(pixel_size * TEXTURE_TEXELS / metres);
    if DETAILED {
        return textureSampleLevel(textures, repeating_sampler, place / metres, layer, level).r / PATTERN_MEAN;
    } else {
        return nearest_texel(layer, place / metres, level).r / PATTERN_MEAN;
    }
}

// Midway between the eyes. What is worked out from here looks the same to both.
fn head_position() -> vec3f {
    return (frame.views[0].position + frame.views[1].position) / 2.0;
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
