// Meshes, rigid or skinned, with or without a texture, and their shadows.

// As `Material::MAX_COUNT`.
const MAX_MATERIALS = 2048;
// As in `material_store.rs`.
const FINISH_FIRST_PAINT = 1;
const FINISH_SECOND_PAINT = 2;
const FINISH_TREAD = 3;
const FINISH_SKIN = 4;
const FINISH_HAIR = 5;
const NO_TEXTURE = -1;
// As in `instance_cache.rs`, `batches.rs` and `lod.rs`.
const TRACK_FLAG = 0x80000000u;
const GROUNDED_FLAG = 0x40000000u;
const SWAYING_FLAG = 0x20000000u;
const FADE_SHIFT = 28u;
const FULLY_FADED = 4.0;

// Far track swells, so that it never gets much thinner than a pixel.
const SWELLING_START = 75.0;
const SWELLING_PER_METRE = 0.0008;
const MAX_SWELLING = 0.4;
// What stands on the ground has this much less light at its foot, and all of it from these metres up.
const FOOT_SHADE = 0.42;
const FOOT_SHADE_HEIGHT = 1.4;
// A tree's top moves by this share of its height, and grass by about those metres more.
const SWAY_SHARE = 0.016;
const BLADE_SWAY = 0.05;
const WIND = vec3f(0.8, 0.0, 0.6);
// At night, track is floodlit from below.
const FLOODLIGHT = vec3f(0.5, 0.46, 0.4);
const EMISSION_BRIGHTNESS = 4.0;
// How much a reading glows, so that its colour shows in shadow too.
const READING_GLOW = 0.8;
// A little sharper than the sampler would choose, which blurs what is seen at a slant.
const TEXTURE_BIAS = -0.5;
// A smoother surface's highlight would sparkle.
const MIN_ROUGHNESS = 0.2;
// A belt is brighter on its cleats, which have this share of its length, and darker between.
const CLEAT_SHARE = 0.45;
const CLEAT_BRIGHTNESS = 2.4;
const GAP_BRIGHTNESS = 0.35;

// In sRGB. A guest's skin lies between the first two. Their hair runs from black by way of brown to blond.
const FAIR_SKIN = vec3f(0.96, 0.78, 0.66);
const DARK_SKIN = vec3f(0.36, 0.22, 0.15);
const BLACK_HAIR = vec3f(0.09, 0.08, 0.08);
const BROWN_HAIR = vec3f(0.45, 0.24, 0.12);
const BLOND_HAIR = vec3f(0.87, 0.74, 0.48);

struct Material {
    base_colour: vec3f,
    roughness: f32,
    metallic: f32,
    emission: f32,
    finish: i32,
    texture_layer: i32,
}

struct Instance {
    // An affine transform is stored as its three rows, so a point multiplies it from the left.
    world_from_mesh: mat3x4f,
    // Each colour is four bytes of sRGB. A belt has its scroll in place of the second paint.
    // A guest has the shades of their skin and their hair in place of the two alphas.
    first_paint: u32,
    second_paint: u32,
    glow: u32,
    // With the flags above it.
    first_bone: u32,
}

@group(0) @binding(1) var<storage, read> bones: array<mat3x4f>;
@group(0) @binding(2) var<storage, read> instances: array<Instance>;
@group(0) @binding(8) var<uniform> materials: array<Material, MAX_MATERIALS>;
var<immediate> shadow_draw: ShadowDraw;

struct Vertex {
    @location(0) position: vec3f,
    @location(1) normal: vec3f,
    @location(2) uv: vec2f,
    @location(3) material: u32,
    @location(4) bones: vec2u,
    // The second bone's share.
    @location(5) blend: f32,
}

struct DrawInstance {
    @location(6) number_and_fade: u32,
    // A glow by its alpha, or at full alpha a reading, which stands in for the paint.
    @location(7) tint: vec4f,
}

// A software driver pays for each location in every triangle, so scalars share them.
struct Varyings {
    @builtin(position) clip: vec4f,
    @location(0) position: vec3f,
    @location(1) normal: vec3f,
    @location(2) uv_and_foot_shade: vec3f,
    @location(3) @interpolate(flat) eye: vec3f,
    @location(4) @interpolate(flat) glow: vec4f,
    @location(5) @interpolate(flat) colour_and_coverage: vec4f,
    @location(6) @interpolate(flat) roughness_metallic_emission_floodlit: vec4f,
    @location(7) @interpolate(flat) finish_and_texture_layer: vec2i,
}

@vertex
fn rigid(vertex: Vertex, draw: DrawInstance, @builtin(view_index) view: u32) -> Varyings {
    let instance = instance_of(draw);
    return place_vertex(vertex, draw, instance, instance.world_from_mesh, false, view);
}

@vertex
fn skinned(vertex: Vertex, draw: DrawInstance, @builtin(view_index) view: u32) -> Varyings {
    let instance = instance_of(draw);
    let is_track = (instance.first_bone & TRACK_FLAG) != 0u;
    return place_vertex(vertex, draw, instance, skin(vertex, instance), is_track, view);
}

@vertex
fn rigid_shadow(vertex: Vertex, draw: DrawInstance) -> @builtin(position) vec4f {
    return place_in_shadow_map(vertex, instance_of(draw).world_from_mesh);
}

@vertex
fn skinned_shadow(vertex: Vertex, draw: DrawInstance) -> @builtin(position) vec4f {
    return place_in_shadow_map(vertex, skin(vertex, instance_of(draw)));
}

@fragment
fn untextured(in: Varyings) -> @location(0) vec4f {
    return shade(in, vec3f(1.0));
}

// Some of a textured mesh's materials may have no texture.
@fragment
fn textured(in: Varyings) -> @location(0) vec4f {
    let layer = in.finish_and_texture_layer.y;
    let uv = in.uv_and_foot_shade.xy;
    let sampled = textureSampleBias(textures, repeating_sampler, uv, max(layer, 0), TEXTURE_BIAS);
    let texel = select(sampled, vec4f(1.0), layer == NO_TEXTURE);
    let colour = shade(in, texel.rgb);
    if texel.a < 0.5 {
        discard;
    }
    return colour;
}

fn instance_of(draw: DrawInstance) -> Instance {
    return instances[draw.number_and_fade & ((1u << FADE_SHIFT) - 1u)];
}

// Linear blend skinning, within the instance's own space.
fn skin(vertex: Vertex, instance: Instance) -> mat3x4f {
    let numbers = vertex.bones + (instance.first_bone & (SWAYING_FLAG - 1u));
    let pose = bones[numbers.x] * (1.0 - vertex.blend) + bones[numbers.y] * vertex.blend;
    return mat4x4f(pose[0], pose[1], pose[2], vec4f(0.0, 0.0, 0.0, 1.0)) * instance.world_from_mesh;
}

fn place_in_shadow_map(vertex: Vertex, world_from_mesh: mat3x4f) -> vec4f {
    let position = vec4f(vertex.position, 1.0) * world_from_mesh;
    return frame.shadow_from_world[shadow_draw.cascade] * vec4f(position, 1.0);
}

fn place_vertex(
    vertex: Vertex,
    draw: DrawInstance,
    instance: Instance,
    world_from_mesh: mat3x4f,
    is_track: bool,
    view: u32,
) -> Varyings {
    var out: Varyings;
    out.normal = normalize(vec4f(vertex.normal, 0.0) * world_from_mesh);
    let position = vec4f(vertex.position, 1.0) * world_from_mesh;
    out.position = position + out.normal * select(0.0, swelling(position), is_track);
    let height = position.y - world_from_mesh[1].w;
    if DETAILED {
        out.position += sway(position, height) * f32((instance.first_bone & SWAYING_FLAG) != 0u);
    }
    out.clip = frame.views[view].clip_from_world * vec4f(out.position, 1.0);
    out.eye = frame.views[view].position;

    let material = materials[vertex.material];
    // A lift's chain runs by itself, and has its links a second in place of a scroll.
    let stored = unpack4x8unorm(instance.second_paint).r;
    let scroll = select(stored, fract(frame.clock * round(stored * 255.0)), is_track);
    let uv = vertex.uv - vec2f(select(0.0, scroll, material.finish == FINISH_TREAD), 0.0);
    // It is not clamped here, so that it stays linear up a tall face.
    let is_grounded = (instance.first_bone & GROUNDED_FLAG) != 0u;
    out.uv_and_foot_shade = vec3f(uv, select(0.0, 1.0 - height / FOOT_SHADE_HEIGHT, is_grounded));
    out.glow = glow_of(instance, draw.tint);
    let colour = material.base_colour * paint_of(material, instance, draw.tint);
    let coverage = 1.0 - f32(draw.number_and_fade >> FADE_SHIFT) / FULLY_FADED;
    out.colour_and_coverage = vec4f(colour, coverage);
    out.roughness_metallic_emission_floodlit =
        vec4f(material.roughness, material.metallic, material.emission, f32(is_track));
    out.finish_and_texture_layer = vec2i(material.finish, material.texture_layer);
    return out;
}

// Gusts cross the park, so that neighbours lean together.
fn sway(position: vec3f, height: f32) -> vec3f {
    let downwind = dot(position, WIND);
    let gust = sin(frame.clock * 1.1 - downwind * 0.09);
    let flutter = 0.4 * sin(frame.clock * 2.7 - downwind * 0.6);
    let reach = SWAY_SHARE * max(height, 0.0) + BLADE_SWAY * saturate(height * 3.0);
    return WIND * (gust + flutter) * reach;
}

fn swelling(position: vec3f) -> f32 {
    let past_start = distance(position, head_position()) - SWELLING_START;
    return clamp(past_start * SWELLING_PER_METRE, 0.0, MAX_SWELLING);
}

fn is_reading(tint: vec4f) -> bool {
    return tint.a == 1.0;
}

// White for a material that takes no paint.
fn paint_of(material: Material, instance: Instance, tint: vec4f) -> vec3f {
    if material.finish >= FINISH_SKIN {
        return linear_from_srgb(complexion(material, instance));
    }
    let takes_first = material.finish == FINISH_FIRST_PAINT;
    let takes_second = material.finish == FINISH_SECOND_PAINT;
    let own_paint = select(instance.first_paint, instance.second_paint, takes_second);
    let paint = select(unpack4x8unorm(own_paint).rgb, tint.rgb, is_reading(tint));
    return select(vec3f(1.0), linear_from_srgb(paint), takes_first || takes_second);
}

fn complexion(material: Material, instance: Instance) -> vec3f {
    let skin = mix(FAIR_SKIN, DARK_SKIN, unpack4x8unorm(instance.first_paint).a);
    let shade = 2.0 * unpack4x8unorm(instance.second_paint).a;
    let hair = mix(mix(BLACK_HAIR, BROWN_HAIR, saturate(shade)), BLOND_HAIR, saturate(shade - 1.0));
    return select(skin, hair, material.finish == FINISH_HAIR);
}

// A tint takes the place of the instance's own glow.
fn glow_of(instance: Instance, tint: vec4f) -> vec4f {
    let tint_glow = vec4f(tint.rgb, select(tint.a, READING_GLOW, is_reading(tint)));
    let glow = select(unpack4x8unorm(instance.glow), tint_glow, tint.a > 0.0);
    return vec4f(linear_from_srgb(glow.rgb), glow.a);
}

// One point of a mesh, ready to be lit.
struct Surface {
    position: vec3f,
    normal: vec3f,
    toward_eye: vec3f,
    // The cosine between those two.
    facing: f32,
    albedo: vec3f,
    roughness: f32,
    metallic: f32,
    emission: f32,
    // 1 for track.
    floodlit: f32,
}

// Alpha is the share of the pixel's samples that it covers.
fn shade(in: Varyings, texel: vec3f) -> vec4f {
    let eye_distance = distance(in.eye, in.position);
    let is_belt = in.finish_and_texture_layer.x == FINISH_TREAD;
    var surface: Surface;
    surface.position = in.position;
    surface.normal = normalize(in.normal);
    surface.toward_eye = (in.eye - in.position) / eye_distance;
    surface.facing = saturate(dot(surface.normal, surface.toward_eye));
    let foot = saturate(in.uv_and_foot_shade.z);
    let belt = select(1.0, cleats(in.uv_and_foot_shade.x), is_belt);
    surface.albedo = in.colour_and_coverage.rgb * texel * belt * (1.0 - FOOT_SHADE * foot * foot);
    surface.roughness = in.roughness_metallic_emission_floodlit.x;
    surface.metallic = in.roughness_metallic_emission_floodlit.y;
    surface.emission = in.roughness_metallic_emission_floodlit.z;
    surface.floodlit = in.roughness_metallic_emission_floodlit.w;

    let lit = add_haze(light_surface(surface), eye_distance);
    // A glow takes no light, but is shaded enough to show its shape.
    let glow = in.glow.rgb * (0.4 + 0.5 * surface.facing + 0.15 * surface.normal.y);
    return vec4f(tone_map(mix(lit, glow, in.glow.a)), in.colour_and_coverage.a);
}

// The brightness of a belt, at a count of treads along it.
fn cleats(treads: f32) -> f32 {
    let blur = fwidth(treads) * 2.0 + 0.05;
    let from_cleat = abs(fract(treads) - 0.5) * 2.0;
    return mix(CLEAT_BRIGHTNESS, GAP_BRIGHTNESS, smoothstep(-blur, blur, from_cleat - CLEAT_SHARE));
}

fn light_surface(surface: Surface) -> vec3f {
    let sunlit = sun_visibility(surface.position, surface.normal);
    let info = light_info(surface.position.xz);
    let floodlights = surface.floodlit * floodlight(surface.normal, info);
    let lamps = lamp_light(surface.position, info) + floodlights;
    let irradiance = ambient_light(surface.normal)
        + sun_diffuse(surface.normal) * sunlit
        + lamps * (0.6 + 0.2 * surface.normal.y);
    var reflected = surface.albedo * irradiance;
    if DETAILED {
        // Metal keeps some diffuse light, as it has so little round it to reflect.
        reflected *= 1.0 - 0.7 * surface.metallic;
        reflected += specular(surface, sunlit, lamps);
    }
    let darkness = darkness_at(surface.position, info);
    let lamplit = surface.albedo * tunnel_light(info) * (0.6 + 0.4 * surface.facing);
    let emission = surface.emission * max(frame.night, darkness) * EMISSION_BRIGHTNESS;
    return mix(reflected, lamplit, darkness) + surface.albedo * emission;
}

// It is brightest over each lamp, and on what faces down and to one side, so that track keeps its shape.
fn floodlight(normal: vec3f, info: LightInfo) -> vec3f {
    let facing = 0.5 + 0.5 * dot(normal, vec3f(0.5, -0.7, 0.5));
    return FLOODLIGHT * frame.night * (0.35 + 2.2 * info.lamplight) * (0.15 + 1.5 * facing * facing);
}

// The reflection of the surroundings, and the sun's highlight.
fn specular(surface: Surface, sunlit: f32, lamps: vec3f) -> vec3f {
    let gloss = 1.0 - surface.roughness;
    let head_on = mix(vec3f(DIELECTRIC_REFLECTANCE), surface.albedo, surface.metallic);
    let grazing = max(head_on, vec3f(gloss * gloss));
    let reflectance = mix(head_on, grazing, fresnel(surface.facing));

    // Only a glossy surface shows the bright band of the horizon.
    let ray = reflect(-surface.toward_eye, surface.normal);
    let horizon_share = gloss * 0.6 * (1.0 - abs(ray.y));
    let surroundings = mix(ambient_light(ray), frame.horizon_colour, horizon_share) + lamps * 0.5;

    let roughness = max(surface.roughness, MIN_ROUGHNESS);
    let highlight = sun_specular(surface.normal, surface.toward_eye, roughness);
    return surroundings * reflectance + frame.sun_light * sunlit * highlight * head_on;
}
