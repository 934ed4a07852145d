// The sky, the sun, clouds and far hills, all at infinity so that both eyes agree.

struct Sky {
    @builtin(position) clip: vec4f,
    @location(0) ray: vec3f,
}

@vertex
fn vertex(@builtin(vertex_index) index: u32, @builtin(view_index) view: u32) -> Sky {
    let corner = vec2f(vec2u(index & 1u, index >> 1u)) * 4.0 - 1.0;
    return Sky(vec4f(corner, 0.0, 1.0), (frame.views[view].ray_from_clip * vec4f(corner, 1.0, 0.0)).xyz);
}

fn clouded(sky: vec3f, ray: vec3f) -> vec3f {
    let place = ray.xz / (max(ray.y, 0.0) + 0.16) * 1.5;
    let turned = mat2x2f(0.8, 0.6, -0.6, 0.8) * place;
    let billow = noise(turned) + 0.45 * noise(place * 2.3) + 0.2 * noise(turned * 5.7);
    let cover = smoothstep(0.14, 0.36, billow) * smoothstep(0.02, 0.2, ray.y);
    return mix(sky, mix(vec3f(1.05), vec3f(0.76, 0.8, 0.88), smoothstep(0.3, 0.65, billow)), cover * 0.92);
}

fn with_hills(sky: vec3f, ray: vec3f, pixel: f32) -> vec3f {
    let far = 0.04 + 0.05 * noise(ray.xz * 4.0 + 9.0) + 0.012 * noise(ray.xz * 13.0);
    let near = 0.016 + 0.03 * noise(ray.xz * 6.0 - 5.0);
    let below = clamp((vec2f(far, near) - ray.y) / pixel, vec2f(0.0), vec2f(1.0)) * (1.0 - frame.on_table);
    let rise = clamp(ray.y / vec2f(0.06, 0.03), vec2f(0.0), vec2f(1.0));
    let behind = mix(sky, mix(vec3f(0.54, 0.68, 0.78), vec3f(0.4, 0.56, 0.74), rise.x), below.x);
    return mix(behind, mix(DISTANCE, vec3f(0.31, 0.49, 0.52), rise.y), below.y);
}

@fragment
fn fragment(in: Sky) -> @location(0) vec4f {
    let ray = normalize(in.ray);
    let pixel = fwidth(ray.y) + 1e-5;
    let from_sun = 1.0 - dot(ray, frame.sun);
    let sun = SUN * (0.3 * exp(-from_sun * 40.0) + 3.0 * (1.0 - smoothstep(2e-4, 4e-4, from_sun)));
    let clear = mix(ZENITH, HORIZON, exp(-abs(ray.y) * select(0.8, 4.0, ray.y > 0.0))) + sun;
    return shown(with_hills(clouded(clear, ray), ray, pixel));
}
