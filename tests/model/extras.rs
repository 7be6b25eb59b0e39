//! The extras, one particle at a time and with the textbook's formulas.

use quadspark::{AtlasMode, Config, EmitterMode, Extras, Particle, Shape};

pub fn apply([a, b, c, d]: [f32; 4], [x, y]: [f32; 2]) -> [f32; 2] {
    [a * x + c * y, b * x + d * y]
}

pub fn inverse(matrix @ [a, b, c, d]: [f32; 4]) -> [f32; 4] {
    let determinant = a * d - b * c;
    if determinant == 0.0 { matrix } else { [d, -b, -c, a].map(|entry| entry / determinant) }
}

pub fn plus(a: [f32; 2], b: [f32; 2]) -> [f32; 2] {
    [a[0] + b[0], a[1] + b[1]]
}

pub fn minus(a: [f32; 2], b: [f32; 2]) -> [f32; 2] {
    [a[0] - b[0], a[1] - b[1]]
}

pub fn times([x, y]: [f32; 2], factor: f32) -> [f32; 2] {
    [x * factor, y * factor]
}

/// From two draws in -1..1.
pub fn place_on_shape(extras: &Extras, points: &[[f32; 2]], [first, second]: [f32; 2]) -> [f32; 2] {
    let (share, [width, height]) = ((first + 1.0) / 2.0, extras.shape_size);
    match extras.shape {
        Shape::Circle => {
            let radius =
                (extras.shape_inner_radius.powi(2) * (1.0 - share) + extras.shape_radius.powi(2) * share).sqrt();
            let (sine, cosine) = (extras.shape_angle + extras.shape_arc * second / 2.0).to_radians().sin_cos();
            [cosine * radius, sine * radius]
        }
        Shape::Line => times([width, height], share - 0.5),
        Shape::RectangleOutline => {
            let (width, height) = (width.abs(), height.abs());
            let along = share * (width + height);
            let on_top_or_right = if along < width {
                [along - width / 2.0, height / 2.0]
            } else {
                [width / 2.0, height / 2.0 + width - along]
            };
            times(on_top_or_right, second.signum())
        }
        Shape::Points if !points.is_empty() => points[(share * points.len() as f32) as usize],
        _ => [0.0; 2],
    }
}

pub fn turn_outward(p: &mut Particle, config: &Config, extras: &Extras) {
    let [x, y] = match extras.shape {
        Shape::Line => [-extras.shape_size[1], extras.shape_size[0]],
        _ => minus(p.position, config.source_position),
    };
    if [x, y] != [0.0; 2] {
        let (sine, cosine) = (y.atan2(x) - config.angle.to_radians()).sin_cos();
        p.velocity = times(apply([cosine, sine, -sine, cosine], p.velocity), config.y_coord_flipped.signum() as f32);
    }
}

/// `hue` is in degrees.
pub fn shift_hsv([r, g, b, alpha]: [f32; 4], [hue, saturation, value]: [f32; 3]) -> [f32; 4] {
    let (max, min) = (r.max(g).max(b), r.min(g).min(b));
    let sixths = match () {
        () if max == min => 0.0,
        () if max == r => (g - b) / (max - min),
        () if max == g => 2.0 + (b - r) / (max - min),
        () => 4.0 + (r - g) / (max - min),
    };
    let h = (sixths + hue / 60.0).rem_euclid(6.0);
    let s = (if max > 0.0 { (max - min) / max } else { 0.0 } + saturation).clamp(0.0, 1.0);
    let v = (max + value).clamp(0.0, 1.0);
    let (p, q, t) = (v * (1.0 - s), v * (1.0 - s * h.fract()), v * (1.0 - s * (1.0 - h.fract())));
    let [r, g, b] = [[v, t, p], [q, v, p], [p, v, t], [p, q, v], [t, p, v], [v, p, q]][h as usize % 6];
    [r, g, b, alpha]
}

/// Level before the first stop and after the last.
pub fn along(stops: impl Iterator<Item = (f32, f32)>, age: f32) -> f32 {
    let mut before = None;
    for (at, value) in stops {
        if age < at {
            return before.map_or(value, |(from, old)| old + (value - old) * (age - from) / (at - from));
        }
        before = Some((at, value));
    }
    before.map_or(1.0, |(_, value)| value)
}

pub fn velocity(p: &Particle, config: &Config) -> [f32; 2] {
    let (flip, (sine, cosine)) = (config.y_coord_flipped as f32, p.angle.sin_cos());
    match config.emitter_mode {
        EmitterMode::Gravity => times(p.velocity, flip),
        EmitterMode::Radius => {
            let [x, y] = apply([cosine, sine, -sine, cosine], [p.radius_rate, p.radius * p.angle_rate]);
            [-x, -y * flip]
        }
    }
}

/// The size, colour and spin to draw with.
pub fn look(p: &Particle, config: &Config, extras: &Extras) -> (f32, [f32; 4], f32) {
    let lived = p.lifetime - p.life;
    let age = lived / p.lifetime;
    let risen = |seconds: f32| if seconds > 0.0 { (lived / seconds).min(1.0) } else { 1.0 };
    let scale = along(extras.size_stops().iter().map(|stop| (stop.at, stop.scale)), age) * risen(extras.scale_in);
    let whole = [extras.tint[0], extras.tint[1], extras.tint[2], extras.opacity * risen(extras.fade_in)];
    let gradient = |channel: usize| along(extras.color_stops().iter().map(|stop| (stop.at, stop.color[channel])), age);
    let color = [0, 1, 2, 3].map(|channel| p.color[channel] * gradient(channel) * whole[channel]);
    let mut spin = p.spin;
    if extras.face_velocity {
        let [x, y] = velocity(p, config);
        spin -= (y + 0.0).atan2(x + 0.0).to_degrees();
    }
    (if p.life > 0.0 { p.size * scale } else { 0.0 }, color, spin)
}

/// Where a particle is in the atlas, in frames. Its whole part is the frame.
pub fn atlas_progress(p: &Particle, chance: f32, extras: &Extras) -> f32 {
    let (frames, lived) = (extras.frame_count() as f32, p.lifetime - p.life);
    match extras.atlas_mode {
        AtlasMode::OverLife => (lived / p.lifetime * frames + 0.01).min(frames - 0.5),
        AtlasMode::Loop => (lived * extras.atlas_rate + 0.01) % frames,
        AtlasMode::LoopFromRandom => (lived * extras.atlas_rate + 0.01 + chance * frames) % frames,
        AtlasMode::Random => chance * frames,
    }
}

pub fn frame_rect(frame: u32, config: &Config, extras: &Extras) -> [f32; 4] {
    let [left, top, right, bottom] = config.texture_rect;
    if extras.atlas_columns * extras.atlas_rows == 1 {
        return config.texture_rect;
    }
    let (width, height) = ((right - left) / extras.atlas_columns as f32, (bottom - top) / extras.atlas_rows as f32);
    let left = left + (frame % extras.atlas_columns) as f32 * width;
    let top = top + (frame / extras.atlas_columns) as f32 * height;
    [left, top, left + width, top + height]
}

/// The emitter at one moment.
#[derive(Clone, Copy)]
pub struct Location {
    pub origin: [f32; 2],
    pub axes: [f32; 4],
}

impl Location {
    pub fn towards(self, to: Self, share: f32) -> Self {
        let origin = plus(self.origin, times(minus(to.origin, self.origin), share));
        let ([a, b, c, d], [e, f, g, h]) = (self.axes, to.axes);
        if share == 1.0 || self.axes == to.axes || (a * d - b * c) * (e * h - f * g) < 0.0 {
            return Self { origin, ..to };
        }
        let turned = |[a, b, c, d]: [f32; 4], angle: f32| -> [f32; 4] {
            let (sine, cosine) = angle.sin_cos();
            bytemuck::cast([[a, b], [c, d]].map(|axis| apply([cosine, sine, -sine, cosine], axis)))
        };
        let angle = (a * f - b * e + c * h - d * g).atan2(a * e + b * f + c * g + d * h);
        let (from, to) = (turned(self.axes, angle * share), turned(to.axes, angle * (share - 1.0)));
        Self { origin, axes: [0, 1, 2, 3].map(|entry| from[entry] + (to[entry] - from[entry]) * share) }
    }
}
