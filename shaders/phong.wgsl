// Lights the meshes of `solid.wgsl` at each pixel, with reflections and highlights.

// What stands on the ground has this much less light at its foot, and all of it from these metres up.
const FOOT_SHADE = 0.42;
const FOOT_SHADE_HEIGHT = 1.4;
// A smoother surface's highlight would sparkle.
const MIN_ROUGHNESS = 0.2;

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

fn varyings_of(vertex: PlacedVertex) -> Varyings {
    let material = vertex.material;
    // It is not clamped here, so that it stays linear up a tall face.
    let foot_shade = select(0.0, 1.0 - vertex.height / FOOT_SHADE_HEIGHT, vertex.is_grounded);
    var out: Varyings;
    out.clip = vertex.clip;
    out.position = vertex.position;
    out.normal = vertex.normal;
    out.uv_and_foot_shade = vec3f(vertex.uv, foot_shade);
    out.eye = vertex.eye;
    out.glow = vertex.glow;
    out.colour_and_coverage = vec4f(vertex.colour, vertex.coverage);
    out.roughness_metallic_emission_floodlit =
        vec4f(material.roughness, material.metallic, material.emission, f32(vertex.is_track));
    out.finish_and_texture_layer = vec2i(material.finish, material.texture_layer);
    return out;
}

fn texture_place(in: Varyings) -> TexturePlace {
    return TexturePlace(in.uv_and_foot_shade.xy, in.finish_and_texture_layer.y);
}

// Alpha is the share of the pixel's samples that it covers.
fn shade(in: Varyings, texel: vec3f) -> vec4f {
    let is_belt = in.finish_and_texture_layer.x == FINISH_TREAD;
    let belt = select(1.0, cleats(in.uv_and_foot_shade.x), is_belt);
    let foot = saturate(in.uv_and_foot_shade.z);
    let roughness = in.roughness_metallic_emission_floodlit.x;
    let metallic = in.roughness_metallic_emission_floodlit.y;
    var surface = surface_at(in.position, normalize(in.normal), in.eye);
    surface.albedo = in.colour_and_coverage.rgb * texel * belt * (1.0 - FOOT_SHADE * foot * foot);
    surface.emission = in.roughness_metallic_emission_floodlit.z;
    surface.floodlit = in.roughness_metallic_emission_floodlit.w;

    let sunlit = sun_visibility(surface.position, surface.normal);
    let info = light_info(surface.position.xz);
    let lamps = lamps_on(surface, info);
    let light = irradiance(surface, lamps) + sun_diffuse(surface.normal) * sunlit;
    // Metal keeps some diffuse light, as it has so little round it to reflect.
    let diffuse = surface.albedo * light * (1.0 - 0.7 * metallic);
    let reflected = diffuse + specular(surface, roughness, metallic, sunlit, lamps);

    let lit = add_haze(radiance(surface, reflected, info), distance(in.eye, in.position));
    let glow = shaded_glow(in.glow.rgb, surface);
    return vec4f(tone_map(mix(lit, glow, in.glow.a)), in.colour_and_coverage.a);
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
