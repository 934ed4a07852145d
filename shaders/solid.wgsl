// Meshes, rigid or skinned, and their shadows.

// An affine transform is stored as its three rows, so a point multiplies it from the left.
@group(0) @binding(1) var<storage, read> bones: array<mat3x4f>;

struct Pass {
    shadow_map: u32,
}

var<immediate> current: Pass;

struct Corner {
    @location(0) position: vec3f,
    @location(1) normal: vec3f,
    @location(2) colour: vec3f,
    // Roughness, then 1 or 2 where one of the paints applies.
    @location(3) finish: vec2f,
    @location(4) bones: vec2u,
    @location(5) blend: f32,

    @location(6) row0: vec4f,
    @location(7) row1: vec4f,
    @location(8) row2: vec4f,
    @location(9) paint: vec4f,
    @location(10) second_paint: vec4f,
    @location(11) glow: vec4f,
    @location(12) first_bone: u32,
}

struct Surface {
    @builtin(position) clip: vec4f,
    @location(0) position: vec3f,
    @location(1) normal: vec3f,
    @location(2) @interpolate(flat) eye: vec3f,
    // The colour, then the roughness.
    @location(3) @interpolate(flat) material: vec4f,
    @location(4) @interpolate(flat) glow: vec4f,
}

fn rigid_transform(corner: Corner) -> mat3x4f {
    return mat3x4f(corner.row0, corner.row1, corner.row2);
}

// Linear blend skinning.
fn skinned_transform(corner: Corner) -> mat3x4f {
    let index = corner.bones + corner.first_bone;
    return bones[index.x] * (1.0 - corner.blend) + bones[index.y] * corner.blend;
}

fn surface(corner: Corner, transform: mat3x4f, view: u32) -> Surface {
    let position = vec4f(corner.position, 1.0) * transform;
    let coat = select(corner.paint.rgb, corner.second_paint.rgb, corner.finish.y > 1.5);
    let paint = select(vec3f(1.0), linear_from_srgb(coat), corner.finish.y > 0.5);
    return Surface(
        frame.views[view].clip_from_world * vec4f(position, 1.0),
        position,
        normalize(vec4f(corner.normal, 0.0) * transform),
        frame.views[view].position.xyz,
        vec4f(corner.colour * paint, corner.finish.x),
        vec4f(linear_from_srgb(corner.glow.rgb), corner.glow.a),
    );
}

fn shadow(corner: Corner, transform: mat3x4f) -> vec4f {
    return frame.shadow_from_world[current.shadow_map] * vec4f(vec4f(corner.position, 1.0) * transform, 1.0);
}

@vertex
fn rigid(corner: Corner, @builtin(view_index) view: u32) -> Surface {
    return surface(corner, rigid_transform(corner), view);
}

@vertex
fn skinned(corner: Corner, @builtin(view_index) view: u32) -> Surface {
    return surface(corner, skinned_transform(corner), view);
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

    let gloss = 1.0 - in.material.a;
    let glint = pow(clamp(dot(normal, normalize(toward_eye + frame.sun)), 1e-4, 1.0), 6.0 + 90.0 * gloss * gloss);
    let rim = (1.0 - facing) * (1.0 - facing) * (1.0 - facing);
    let sheen = (SUN * glint * sunlit * 0.8 + HORIZON * rim * 0.3) * gloss * gloss;
    let lit = hazed(in.material.rgb * daylight(normal, sunlit) + sheen, distance);
    return shown(mix(lit, in.glow.rgb * (0.4 + 0.5 * facing + 0.15 * normal.y), in.glow.a));
}
