// The lake, laid over its bed. It is drawn on the ground's own vertices, which give its depth.

struct Water {
    @builtin(position) clip: vec4f,
    @location(0) position: vec3f,
    @location(1) depth: f32,
    @location(2) @interpolate(flat) eye: vec3f,
}

// The slope along X and Z, and the height.
fn wave(wave: vec4f, place: vec2f) -> vec3f {
    let angle = dot(wave.xy, place) - wave.w;
    return vec3f(wave.xy * cos(angle), sin(angle)) * wave.z;
}

fn swell(place: vec2f) -> vec3f {
    return wave(frame.waves[0], place) + wave(frame.waves[1], place) + wave(frame.waves[2], place);
}

@vertex
fn vertex(@location(0) bed: vec3f, @location(1) normal: vec3f, @builtin(view_index) view: u32) -> Water {
    let place = select(bed.xz, clamp(bed.xz, vec2f(-HALF_SIDE), vec2f(HALF_SIDE)), frame.on_table > 0.5);
    let position = vec3f(place.x, WATER_LEVEL + swell(place).z, place.y);
    return Water(frame.views[view].clip_from_world * vec4f(position, 1.0), position, position.y - bed.y, frame.views[view].position.xyz);
}

fn ripples(place: vec2f, size: f32, pixel: f32) -> vec2f {
    let drift = frame.clock * vec2f(0.25, 0.15) * sqrt(size);
    return vec2f(mottle(place + drift, size, pixel), mottle(TURNED * place - drift, size, pixel));
}

@fragment
fn fragment(in: Water) -> @location(0) vec4f {
    let place = in.position.xz;
    let pixel = length(fwidth(place)) * 0.4;
    let fine = ripples(place, 0.45, pixel);
    let slope = swell(place).xy + 0.11 * ripples(place, 2.2, pixel) + 0.12 * fine;
    let normal = normalize(vec3f(-slope.x, 1.0, -slope.y));
    let distance = length(in.eye - in.position);
    let toward_eye = (in.eye - in.position) / distance;
    let mirrored = reflect(-toward_eye, normal);
    let ray = vec3f(mirrored.x, abs(mirrored.y), mirrored.z);
    let mirror = 0.07 + 0.7 * fresnel(clamp(dot(normal, toward_eye), 0.0, 1.0));

    let sunlit = sunlight(in.position, normal);
    let light = frame.sky + frame.direct * frame.sun.y * sunlit + lamplight(in.position, mapped(in.position));
    let body = mix(vec3f(0.07, 0.36, 0.33), vec3f(0.008, 0.1, 0.2), 1.0 - exp(-in.depth * 0.55));
    let foam = (1.0 - smoothstep(0.02, 0.09, in.depth + 0.07 * fine.x)) * 0.55;
    let murk = max(1.0 - exp(-in.depth * (0.7 + 0.25 / max(toward_eye.y, 0.1))), foam);
    let sparkle = frame.direct * sunlit * glint(normal, toward_eye, 0.14 + min(pixel * 0.1, 0.12)) * 0.04;
    // The lowest rays would meet the wooded shore.
    let shore = vec3f(0.05, 0.12, 0.07) * (frame.sky + frame.direct * 0.4);
    let reflection = mix(shore, clouded(clear_sky(ray), ray) * 0.85, smoothstep(-0.06, 0.2, ray.y));
    let cover = mix(murk, 1.0, mirror);
    let colour = (mix(body, vec3f(0.8), foam) * light * murk * (1.0 - mirror) + reflection * mirror + sparkle) / cover;
    return shown(hazed(colour, distance)) * cover * smoothstep(0.0, 0.02, in.depth);
}
