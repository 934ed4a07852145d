// Lights the meshes of `solid.wgsl` at their vertices, for the low preset. A pixel is left with only
// its shadow and its texture.

// A software driver pays for each location in every triangle, so scalars share them.
struct Varyings {
    @builtin(position) clip: vec4f,
    // The colour in shadow, and what the sun adds to it. The texture multiplies both.
    @location(0) shaded_and_u: vec4f,
    @location(1) sunlit_and_v: vec4f,
    // The haze and the glow, which lie over that.
    @location(2) veil_and_texture_layer: vec4f,
    @location(3) shadow_clip_and_belt: vec4f,
}

fn varyings_of(vertex: PlacedVertex) -> Varyings {
    let eye = frame.views[vertex.view].position;
    var surface = surface_at(vertex.position, vertex.normal, eye);
    surface.albedo = vertex.colour;
    surface.emission = vertex.material.emission;
    surface.floodlit = f32(vertex.is_track);
    let info = decode_light(nearest_in_map(light_map, vertex.position.xz));
    let shaded = radiance(surface, surface.albedo * irradiance(surface, lamps_on(surface, info)), info);
    let sunlit = surface.albedo * sun_diffuse(surface.normal) * (1.0 - darkness_at(surface.position, info));

    let eye_distance = distance(eye, vertex.position);
    let clearness = transmittance(eye_distance) * (1.0 - vertex.glow.a);
    let haze = add_haze(vec3f(0.0), eye_distance);
    let veil = mix(haze, shaded_glow(vertex.glow.rgb, surface), vertex.glow.a);
    let is_belt = vertex.material.finish == FINISH_TREAD;

    var out: Varyings;
    out.clip = vertex.clip;
    out.shaded_and_u = vec4f(shaded * clearness, vertex.uv.x);
    out.sunlit_and_v = vec4f(sunlit * clearness, vertex.uv.y);
    out.veil_and_texture_layer = vec4f(veil, f32(vertex.material.texture_layer));
    out.shadow_clip_and_belt = vec4f(near_shadow_clip(vertex.position, vertex.normal), f32(is_belt));
    return out;
}

fn texture_place(in: Varyings) -> TexturePlace {
    let uv = vec2f(in.shaded_and_u.w, in.sunlit_and_v.w);
    return TexturePlace(uv, i32(round(in.veil_and_texture_layer.w)));
}

fn shade(in: Varyings, texel: vec3f) -> vec4f {
    let belt = mix(1.0, cleats(in.shaded_and_u.w), in.shadow_clip_and_belt.w);
    let lit = in.shaded_and_u.rgb + in.sunlit_and_v.rgb * near_visibility(in.shadow_clip_and_belt.xyz);
    return vec4f(tone_map(lit * texel * belt + in.veil_and_texture_layer.rgb), 1.0);
}
