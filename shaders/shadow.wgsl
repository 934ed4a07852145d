// Looks places up in the sun's shadow maps.

@group(0) @binding(3) var shadow_maps: texture_depth_2d_array;
@group(0) @binding(4) var shadow_sampler: sampler_comparison;

const NEAR_CASCADE = 0;
const MIDDLE_CASCADE = 1;
const FAR_CASCADE = 2;
// A cascade is used out to this share of its width, which leaves room for the filter.
const CASCADE_USED_SHARE = 0.97;
const NORMAL_OFFSET_TEXELS = 1.6;
const DEPTH_BIAS_METRES = 0.02;
const FILTER_RADIUS_TEXELS = 0.6;

// 1 in the sun and 0 in shadow.
fn sun_visibility(position: vec3f, normal: vec3f) -> f32 {
    if DETAILED {
        return cascaded_visibility(position, normal);
    } else {
        return near_visibility(near_shadow_clip(position, normal));
    }
}

fn near_shadow_clip(position: vec3f, normal: vec3f) -> vec3f {
    let lifted = lift_off_surface(position, normal, frame.shadow_texel_sizes[NEAR_CASCADE]);
    return (frame.shadow_from_world[NEAR_CASCADE] * vec4f(lifted, 1.0)).xyz;
}

// One tap of one map, whose shadows fade out toward its edge.
fn near_visibility(clip: vec3f) -> f32 {
    let visibility = shadow_tap(clip.xy * 0.5 + 0.5, NEAR_CASCADE, clip.z);
    return mix(visibility, 1.0, smoothstep(0.85, 1.0, off_centre(clip.xy)));
}

// From the sharpest cascade that holds the point. It selects, and does not index, since a software
// driver is slow to index uniforms by a value that differs between pixels.
fn cascaded_visibility(position: vec3f, normal: vec3f) -> f32 {
    let in_near = cascade_holds(frame.shadow_from_world[NEAR_CASCADE], position);
    let in_middle = cascade_holds(frame.shadow_from_world[MIDDLE_CASCADE], position);
    let cascade = select(select(FAR_CASCADE, MIDDLE_CASCADE, in_middle), NEAR_CASCADE, in_near);

    let sizes = frame.shadow_texel_sizes;
    let outer_texel_size = select(sizes[FAR_CASCADE], sizes[MIDDLE_CASCADE], in_middle);
    let texel_size = select(outer_texel_size, sizes[NEAR_CASCADE], in_near);
    let lifted = lift_off_surface(position, normal, texel_size);
    let point = vec4f(lifted + frame.toward_sun * DEPTH_BIAS_METRES, 1.0);

    let near_clip = frame.shadow_from_world[NEAR_CASCADE] * point;
    let middle_clip = frame.shadow_from_world[MIDDLE_CASCADE] * point;
    let far_clip = frame.shadow_from_world[FAR_CASCADE] * point;
    let clip = select(select(far_clip, middle_clip, in_middle), near_clip, in_near);
    let visibility = filtered_shadow(clip.xy * 0.5 + 0.5, cascade, clip.z);

    // Past the last cascade, all is in the sun.
    let beyond = smoothstep(0.9, 1.0, max(off_centre(clip.xy), abs(clip.z * 2.0 - 1.0)));
    return mix(visibility, 1.0, f32(cascade == FAR_CASCADE) * beyond);
}

fn cascade_holds(shadow_from_world: mat4x4f, position: vec3f) -> bool {
    let clip = shadow_from_world * vec4f(position, 1.0);
    return off_centre(clip.xy) < CASCADE_USED_SHARE;
}

// 0 in the middle of a map, and 1 on its edge.
fn off_centre(clip: vec2f) -> f32 {
    return max(abs(clip.x), abs(clip.y));
}

// A normal offset, which keeps a surface from shadowing itself.
fn lift_off_surface(position: vec3f, normal: vec3f, texel_size: f32) -> vec3f {
    return position + (normal * NORMAL_OFFSET_TEXELS + frame.toward_sun) * texel_size;
}

// Percentage-closer filtering, with four bilinear taps.
fn filtered_shadow(uv: vec2f, cascade: i32, depth: f32) -> f32 {
    let diagonal = FILTER_RADIUS_TEXELS / vec2f(textureDimensions(shadow_maps));
    let other_diagonal = diagonal * vec2f(1.0, -1.0);
    let sum = shadow_tap(uv + diagonal, cascade, depth)
        + shadow_tap(uv - diagonal, cascade, depth)
        + shadow_tap(uv + other_diagonal, cascade, depth)
        + shadow_tap(uv - other_diagonal, cascade, depth);
    return sum * 0.25;
}

fn shadow_tap(uv: vec2f, cascade: i32, depth: f32) -> f32 {
    return textureSampleCompareLevel(shadow_maps, shadow_sampler, uv, cascade, depth);
}
