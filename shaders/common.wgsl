
// What every shader shares: the frame's data, the light and the haze.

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
    shadow_from_world: array<mat4x4f, 2>,
    // The ground's least X and Z, then its greatest.
    lawn: vec4f,
    sun: vec3f,
    fade: f32,
    // The width in metres of one texel of each shadow map.
    shadow_texel: vec2f,
    // Per metre of the world.
    haze: f32,
    on_table: f32,
    vignette: f32,
}

@group(0) @binding(0) var<uniform> frame: Frame;
@group(0) @binding(2) var shadow_maps: texture_depth_2d_array;
@group(0) @binding(3) var shadow_sampler: sampler_comparison;

const SUN = vec3f(1.0, 0.93, 0.8) * 1.05;
const SKY_LIGHT = vec3f(0.42, 0.52, 0.68);
const BOUNCE = vec3f(0.3, 0.29, 0.2);
const HORIZON = vec3f(0.7, 0.82, 0.92);
const DISTANCE = vec3f(0.4, 0.56, 0.58);
const ZENITH = vec3f(0.13, 0.36, 0.8);

// 1 in the sun and 0 in shadow, from the sharpest map that holds the point.
fn sunlight(position: vec3f, normal: vec3f) -> f32 {
    let near = (frame.shadow_from_world[0] * vec4f(position, 1.0)).xy;
    let map = select(1, 0, max(abs(near.x), abs(near.y)) < 0.97);
    let texel = select(frame.shadow_texel.y, frame.shadow_texel.x, map == 0);
    // Looking up a little off the surface keeps it from shadowing itself.
    let lifted = vec4f(position + (normal * 1.6 + frame.sun) * texel, 1.0);
    let at = select(frame.shadow_from_world[1] * lifted, frame.shadow_from_world[0] * lifted, map == 0).xyz;
    let edge = max(abs(at.x), abs(at.y));
    if edge > 1.0 {
        return 1.0;
    }
    let uv = at.xy * 0.5 + 0.5;
    let step = 0.6 / vec2f(textureDimensions(shadow_maps));
    let lit = textureSampleCompareLevel(shadow_maps, shadow_sampler, uv + step, map, at.z)
        + textureSampleCompareLevel(shadow_maps, shadow_sampler, uv - step, map, at.z)
        + textureSampleCompareLevel(shadow_maps, shadow_sampler, uv + step * vec2f(1.0, -1.0), map, at.z)
        + textureSampleCompareLevel(shadow_maps, shadow_sampler, uv - step * vec2f(1.0, -1.0), map, at.z);
    return mix(lit * 0.25, 1.0, f32(map) * smoothstep(0.85, 1.0, edge));
}

fn daylight(normal: vec3f, sunlit: f32) -> vec3f {
    return mix(BOUNCE, SKY_LIGHT, normal.y * 0.5 + 0.5) + SUN * max(dot(normal, frame.sun), 0.0) * sunlit;
}

fn hazed(colour: vec3f, distance: f32) -> vec3f {
    let depth = distance * frame.haze;
    // Nearby things stay crisp.
    return mix(DISTANCE, colour, exp(-depth * depth / (depth + 0.35)));
}

// Rolls off the brightest light instead of clipping it, and applies the fade.
fn shown(colour: vec3f) -> vec4f {
    let over = max(colour - 0.8, vec3f(0.0));
    return vec4f((min(colour, vec3f(0.8)) + over / (1.0 + over * 5.0)) * (1.0 - frame.fade), 1.0);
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
