// Meshes, rigid or skinned, with or without a texture, and their shadows.
//
// `build.rs` appends `phong.wgsl` or `gouraud.wgsl`. Each has its own `Varyings`, `varyings_of`,
// `texture_place` and `shade`.

// Far track swells, so that it never gets much thinner than a pixel.
const SWELLING_START = 75.0;
const SWELLING_PER_METRE = 0.0008;
const MAX_SWELLING = 0.4;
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

// One point of a mesh, ready to be lit.
struct Surface {
    position: vec3f,
    normal: vec3f,
    toward_eye: vec3f,
    // The cosine between those two.
    facing: f32,
    albedo: vec3f,
    emission: f32,
    // 1 for track.
    floodlit: f32,
}

// A vertex in the world.
struct PlacedVertex {
    clip: vec4f,
    position: vec3f,
    normal: vec3f,
    uv: vec2f,
    view: u32,
    material: Material,
    colour: vec3f,
    // Its alpha is how far it covers that colour.
    glow: vec4f,
    fade: u32,
    // Above the mesh's origin.
    height: f32,
    is_grounded: bool,
    is_track: bool,
}

struct TexturePlace {
    uv: vec2f,
    layer: i32,
}

@vertex
fn rigid(vertex: Vertex, draw: DrawInstance, @builtin(view_index) view: u32) -> Varyings {
    let instance = instance_of(draw);
    return varyings_of(place_vertex(vertex, draw, instance, instance.world_from_mesh, false, view));
}

@vertex
fn skinned(vertex: Vertex, draw: DrawInstance, @builtin(view_index) view: u32) -> Varyings {
    let instance = instance_of(draw);
    let is_track = (instance.first_bone & TRACK_FLAG) != 0u;
    return varyings_of(place_vertex(vertex, draw, instance, skin(vertex, instance), is_track, view));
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
    let place = texture_place(in);
    let sampled = sample_texture(place.uv, max(place.layer, 0));
    let texel = select(sampled, vec4f(1.0), place.layer == NO_TEXTURE);
    let colour = shade(in, texel.rgb);
    if texel.a < 0.5 {
        discard;
    }
    return colour;
}

fn sample_texture(uv: vec2f, layer: i32) -> vec4f {
    if DETAILED {
        return textureSampleBias(textures, repeating_sampler, uv, layer, TEXTURE_BIAS);
    } else {
        let pixel_size = max(length(dpdx(uv)), length(dpdy(uv)));
        return nearest_texel(layer, uv, log2(pixel_size * TEXTURE_TEXELS) + TEXTURE_BIAS);
    }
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
) -> PlacedVertex {
    var out: PlacedVertex;
    out.normal = normalize(vec4f(vertex.normal, 0.0) * world_from_mesh);
    let position = vec4f(vertex.position, 1.0) * world_from_mesh;
    out.position = position + out.normal * select(0.0, swelling(position), is_track);
    out.height = position.y - world_from_mesh[1].w;
    if DETAILED {
        out.position += sway(position, out.height) * f32((instance.first_bone & SWAYING_FLAG) != 0u);
    }
    out.clip = frame.views[view].clip_from_world * vec4f(out.position, 1.0);
    out.view = view;

    let material = materials[vertex.material];
    // A lift's chain runs by itself, and has its links a second in place of a scroll.
    let stored = unpack4x8unorm(instance.second_paint).r;
    let scroll = select(stored, fract(frame.clock * round(stored * 255.0)), is_track);
    out.uv = vertex.uv - vec2f(select(0.0, scroll, material.finish == FINISH_TREAD), 0.0);
    out.material = material;
    out.colour = material.base_colour * paint_of(material, instance, draw.tint);
    out.glow = glow_of(instance, draw.tint);
    out.fade = draw.number_and_fade >> FADE_SHIFT;
    out.is_grounded = (instance.first_bone & GROUNDED_FLAG) != 0u;
    out.is_track = is_track;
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

// Its albedo and what follows are left to be filled in.
fn surface_at(position: vec3f, normal: vec3f, eye: vec3f) -> Surface {
    var surface: Surface;
    surface.position = position;
    surface.normal = normal;
    surface.toward_eye = normalize(eye - position);
    surface.facing = saturate(dot(normal, surface.toward_eye));
    return surface;
}

// A glow takes no light, but is shaded enough to show its shape.
fn shaded_glow(glow: vec3f, surface: Surface) -> vec3f {
    return glow * (0.4 + 0.5 * surface.facing + 0.15 * surface.normal.y);
}

// The brightness of a belt, at a count of treads along it.
fn cleats(treads: f32) -> f32 {
    let blur = fwidth(treads) * 2.0 + 0.05;
    let from_cleat = abs(fract(treads) - 0.5) * 2.0;
    return mix(CLEAT_BRIGHTNESS, GAP_BRIGHTNESS, smoothstep(-blur, blur, from_cleat - CLEAT_SHARE));
}

fn lamps_on(surface: Surface, info: LightInfo) -> vec3f {
    return lamp_light(surface.position, info) + surface.floodlit * floodlight(surface.normal, info);
}

// All but the sun's.
fn irradiance(surface: Surface, lamps: vec3f) -> vec3f {
    return ambient_light(surface.normal) + lamps * (0.6 + 0.2 * surface.normal.y);
}

// What shows of the light that a surface would reflect in the open, if it is in a tunnel, and its own light.
fn radiance(surface: Surface, reflected: vec3f, info: LightInfo) -> vec3f {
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
