// Sun, sky, lamps, haze and tone mapping. All of it depends on places in the world and none on
// places on the screen, so both eyes agree.

@group(0) @binding(3) var shadow_maps: texture_depth_2d_array;
@group(0) @binding(4) var shadow_sampler: sampler_comparison;

const EXPOSURE = 0.88;
const LAMP = vec3f(1.0, 0.66, 0.33) * 1.9;

fn edge_of(map: mat4x4f, position: vec3f) -> f32 {
    let at = abs((map * vec4f(position, 1.0)).xy);
    return max(at.x, at.y);
}

// 1 in the sun and 0 in shadow, from the sharpest map that holds the point.
fn sunlight(position: vec3f, normal: vec3f) -> f32 {
    if !DETAILED {
        let at = frame.shadow_from_world[0] * vec4f(position + (normal * 1.6 + frame.sun) * frame.shadow_texel.x, 1.0);
        let lit = textureSampleCompareLevel(shadow_maps, shadow_sampler, at.xy * 0.5 + 0.5, 0, at.z);
        return mix(lit, 1.0, smoothstep(0.85, 1.0, max(abs(at.x), abs(at.y))));
    }
    let near = edge_of(frame.shadow_from_world[0], position) < 0.97;
    let middle = edge_of(frame.shadow_from_world[1], position) < 0.97;
    let map = select(select(2, 1, middle), 0, near);
    let texel = select(select(frame.shadow_texel.z, frame.shadow_texel.y, middle), frame.shadow_texel.x, near);
    // Looking up a little off the surface keeps it from shadowing itself.
    let lifted = vec4f(position + (normal * 1.6 + frame.sun) * texel + frame.sun * 0.02, 1.0);
    let outer = select(frame.shadow_from_world[2] * lifted, frame.shadow_from_world[1] * lifted, middle);
    let at = select(outer, frame.shadow_from_world[0] * lifted, near).xyz;
    let uv = at.xy * 0.5 + 0.5;
    let step = 0.6 / vec2f(textureDimensions(shadow_maps));
    let lit = textureSampleCompareLevel(shadow_maps, shadow_sampler, uv + step, map, at.z)
        + textureSampleCompareLevel(shadow_maps, shadow_sampler, uv - step, map, at.z)
        + textureSampleCompareLevel(shadow_maps, shadow_sampler, uv + step * vec2f(1.0, -1.0), map, at.z)
        + textureSampleCompareLevel(shadow_maps, shadow_sampler, uv - step * vec2f(1.0, -1.0), map, at.z);
    let beyond = smoothstep(0.9, 1.0, max(max(abs(at.x), abs(at.y)), abs(at.z * 2.0 - 1.0)));
    return mix(lit * 0.25, 1.0, f32(map == 2) * beyond);
}

// Sky light from above, and the warm bounce of the ground from below.
fn ambient(normal: vec3f) -> vec3f {
    let bounce = (frame.sky + frame.direct * frame.sun.y) * vec3f(0.26, 0.24, 0.13);
    return mix(bounce, frame.sky, normal.y * 0.5 + 0.5);
}

fn lamplight(position: vec3f, map: vec4f) -> vec3f {
    let above = position.y - (map.b * 127.5 - 8.0);
    return LAMP * frame.night * map.g * (1.0 - smoothstep(3.5, 11.0, above));
}

// The sun's glint, by the GGX distribution with Kelemen's visibility, before Fresnel's share.
fn glint(normal: vec3f, toward_eye: vec3f, roughness: f32) -> f32 {
    let halfway = toward_eye + frame.sun;
    let length_squared = max(dot(halfway, halfway), 0.05);
    let aligned = dot(normal, halfway);
    let spread = roughness * roughness * roughness * roughness;
    let falloff = aligned * aligned / length_squared * (spread - 1.0) + 1.0;
    return min(spread / (falloff * falloff * length_squared), 400.0) * max(dot(normal, frame.sun), 0.0);
}

fn fresnel(facing: f32) -> f32 {
    let grazing = 1.0 - facing;
    return grazing * grazing * grazing * grazing * grazing;
}

// The clear sky, which is brighter round the sun.
fn clear_sky(ray: vec3f) -> vec3f {
    let glow = exp((dot(ray, frame.sun) - 1.0) * 7.0);
    return mix(frame.zenith, frame.horizon, exp(-max(ray.y, 0.0) * (4.5 - 2.0 * glow))) + frame.direct * glow * 0.13;
}

fn clouded(sky: vec3f, ray: vec3f) -> vec3f {
    let place = ray.xz / (max(ray.y, 0.0) + 0.16) * 1.9 + frame.clock * 0.004;
    let turned = TURNED * place;
    let mass = noise(turned) + 0.5 * noise(place * 2.3);
    let billow = mass + select(0.0, 0.24 * noise(turned * 5.7) + 0.11 * noise(place * 13.0), DETAILED);
    let cover = smoothstep(0.17, 0.33, billow) * smoothstep(0.02, 0.2, ray.y);
    let shaded = mix(frame.horizon, frame.sky, 0.35) * 0.85 + frame.direct * 0.13;
    return mix(sky, shaded + frame.direct * 0.3 * (1.0 - smoothstep(0.2, 0.62, billow)), cover * 0.94);
}

fn hazed(colour: vec3f, distance: f32) -> vec3f {
    let depth = distance * frame.haze;
    // Nearby things stay crisp.
    return mix(mix(frame.horizon, frame.zenith, 0.22) * 0.92, colour, exp(-depth * depth / (depth + 0.2)));
}

// Tone mapping: colours are kept as they are up to a knee, and past it roll off toward white.
fn shown(light: vec3f) -> vec4f {
    let colour = light * EXPOSURE;
    let peak = max(max(colour.r, colour.g), max(colour.b, 1e-4));
    let over = max(peak - 0.7, 0.0);
    let rolled = min(peak, 0.7) + over / (1.0 + over / 0.3);
    let toned = mix(vec3f(rolled), colour * rolled / peak, 1.0 / (1.0 + 0.1 * (peak - rolled)));
    return vec4f(toned * (1.0 - frame.fade), 1.0);
}
