// Lights the meshes of `solid.wgsl` at each pixel, with reflections and highlights.

// What stands on the ground has this much less light at its foot, and all of it from these metres up.
const FOOT_SHADE = 0.42;
const FOOT_SHADE_HEIGHT = 1.4;
// A smoother surface's highlight would sparkle.
const MIN_ROUGHNESS = 0.2;
// A packed face's last word has its view, and above that these.
const FINISH_SHIFT = 8u;
const LAYER_SHIFT = 16u;
const ALPHA_SHIFT = 24u;

// Each location takes memory in every triangle: a GPU's parameter cache, and a software driver's bins.
struct Varyings {
    @builtin(position) clip: vec4f,
    @location(0) position: vec3f,
    @location(1) normal: vec3f,
    @location(2) uv_and_foot_shade: vec3f,
    // A `Face`, packed.
    @location(3) @interpolate(flat) face: vec4u,
}

// What is the same all over a triangle.
struct Face {
    colour: vec3f,
    coverage: f32,
    glow: vec4f,
    roughness: f32,
    metallic: f32,
    emission: f32,
    floodlit: f32,
    finish: i32,
    texture_layer: i32,
    eye: vec3f,
}

fn varyings_of(vertex: PlacedVertex) -> Varyings {
    // It is not clamped here, so that it stays linear up a tall face.
    let foot_shade = select(0.0, 1.0 - vertex.height / FOOT_SHADE_HEIGHT, vertex.is_grounded);
    var out: Varyings;
    out.clip = vertex.clip;
    out.position = vertex.position;
    out.normal = vertex.normal;
    out.uv_and_foot_shade = vec3f(vertex.uv, foot_shade);
    out.face = packed_face(vertex);
    return out;
}

// Each fraction has a byte.
fn packed_face(vertex: PlacedVertex) -> vec4u {
    let material = vertex.material;
    let shine = vec4f(material.roughness, material.metallic, material.emission, f32(vertex.is_track));
    let numbers = (material.texture_layer << LAYER_SHIFT) | (material.finish << FINISH_SHIFT) | i32(vertex.view);
    // A share of the samples would be rounded, so the fade is kept whole.
    let colour = pack_colour(vec4f(vertex.colour, 0.0)) | (vertex.fade << ALPHA_SHIFT);
    return vec4u(colour, pack_colour(vertex.glow), pack4x8unorm(shine), bitcast<u32>(numbers));
}

fn face_of(in: Varyings) -> Face {
    let shine = unpack4x8unorm(in.face[2]);
    let numbers = bitcast<i32>(in.face[3]);
    var face: Face;
    face.colour = unpack_colour(in.face[0]).rgb;
    face.coverage = 1.0 - f32(in.face[0] >> ALPHA_SHIFT) / f32(FULLY_FADED);
    face.glow = unpack_colour(in.face[1]);
    face.roughness = shine.x;
    face.metallic = shine.y;
    face.emission = shine.z;
    face.floodlit = shine.w;
    face.eye = select(frame.views[0].position, frame.views[1].position, (numbers & 1) == 1);
    face.finish = (numbers >> FINISH_SHIFT) & 0xff;
    face.texture_layer = numbers >> LAYER_SHIFT;
    return face;
}

// The square root spends the steps on dark colours, as sRGB does.
fn pack_colour(colour: vec4f) -> u32 {
    return pack4x8unorm(vec4f(sqrt(colour.rgb), colour.a));
}

fn unpack_colour(packed: u32) -> vec4f {
    let root = unpack4x8unorm(packed);
    return vec4f(root.rgb * root.rgb, root.a);
}

fn texture_place(in: Varyings) -> TexturePlace {
    return TexturePlace(in.uv_and_foot_shade.xy, face_of(in).texture_layer);
}

// Alpha is the share of the pixel's samples that it covers.
fn shade(in: Varyings, texel: vec3f) -> vec4f {
    let face = face_of(in);
    let belt = select(1.0, cleats(in.uv_and_foot_shade.x), face.finish == FINISH_TREAD);
    let foot = saturate(in.uv_and_foot_shade.z);
    var surface = surface_at(in.position, normalize(in.normal), face.eye);
    surface.albedo = face.colour * texel * belt * (1.0 - FOOT_SHADE * foot * foot);
    surface.emission = face.emission;
    surface.floodlit = face.floodlit;

    let sunlit = sun_visibility(surface.position, surface.normal);
    let info = light_info(surface.position.xz);
    let lamps = lamps_on(surface, info);
    let light = irradiance(surface, lamps) + sun_diffuse(surface.normal) * sunlit;
    // Metal keeps some diffuse light, as it has so little round it to reflect.
    let diffuse = surface.albedo * light * (1.0 - 0.7 * face.metallic);
    let reflected = diffuse + specular(surface, face.roughness, face.metallic, sunlit, lamps);

    let lit = add_haze(radiance(surface, reflected, info), distance(face.eye, in.position));
    let glow = shaded_glow(face.glow.rgb, surface);
    return vec4f(tone_map(mix(lit, glow, face.glow.a)), face.coverage);
}

// The reflection of the surroundings, and the sun's highlight.
fn specular(surface: Surface, roughness: f32, metallic: f32, sunlit: f32, lamps: vec3f) -> vec3f {
    let gloss = 1.0 - roughness;
    let head_on = mix(vec3f(DIELECTRIC_REFLECTANCE), surface.albedo, metallic);
    let grazing = max(head_on, vec3f(gloss * gloss));
    let reflectance = mix(head_on, grazing, fresnel(surface.facing));

    // Only a glossy surface shows the bright band of the horizon.
    let ray = reflect(-surface.toward_eye, surface.normal);
    let horizon_share = gloss * 0.6 * (1.0 - abs(ray.y));
    let surroundings = mix(ambient_light(ray), frame.horizon_colour, horizon_share) + lamps * 0.5;

    let highlight = sun_specular(surface.normal, surface.toward_eye, max(roughness, MIN_ROUGHNESS));
    return surroundings * reflectance + frame.sun_light * sunlit * highlight * head_on;
}
