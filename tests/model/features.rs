//! The features beyond the extras, one particle at a time and with the textbook's formulas.

use quadspark::{Config, CurveStop, EmitterMode, Extras, FeatureSettings, ImageRotation, Particle, Shape, Turbulence};

use super::extras::{along, apply, plus, times, velocity};

pub fn curve(stops: &[CurveStop], at: f32) -> f32 {
    along(stops.iter().map(|stop| (stop.at, stop.scale)), at)
}

pub fn age(p: &Particle) -> f32 {
    (1.0 - p.life / p.lifetime).min(1.0)
}

/// Perlin's noise, with the kernel's choice of gradients.
fn noise([x, y]: [f64; 2], octave: u32) -> f64 {
    let weight = |t: f64| 1.0 - t * t * (3.0 - 2.0 * t);
    let corners = [[0.0, 0.0], [1.0, 0.0], [0.0, 1.0], [1.0, 1.0]].map(|[i, j]| [x.floor() + i, y.floor() + j]);
    let height = |[i, j]: [f64; 2]| {
        // The kernel's whole numbers come with these bits set.
        let [across, up] = [i, j].map(|cell| (cell as i64 as u32).wrapping_add(0x4b40_0000));
        let number = across.wrapping_mul(0x8da6_b343).wrapping_add(up.wrapping_mul(0xd816_3841));
        let number = number.wrapping_add(octave.wrapping_mul(0x9e37_79b9));
        let hash = (number ^ (number >> 15)).wrapping_mul(0x2c1b_3c6d);
        let [gx, gy] = [hash, hash << 7].map(|bits| f64::from(f32::from_bits(bits & 0x807f_ffff | 0x3f00_0000)));
        (gx * (x - i) + gy * (y - j)) * weight((x - i).abs()) * weight((y - j).abs())
    };
    corners.into_iter().map(height).sum()
}

/// The curl of the noise, by differences.
pub fn swirl(settings: &Turbulence, position: [f32; 2], time: f64) -> [f32; 2] {
    let potential = |dx: f64, dy: f64| -> f64 {
        let octaves = (0..settings.octaves).zip([[1.0, 0.0], [-0.6, 0.8], [0.28, -0.96]]);
        let of_octave = |(octave, [cosine, sine]): (u32, [f64; 2])| {
            let (fineness, x, y) = (f64::from(1 << octave), f64::from(position[0]) + dx, f64::from(position[1]) + dy);
            let (turned, size) = ([cosine * x - sine * y, sine * x + cosine * y], f64::from(settings.size) / fineness);
            let point = [0, 1].map(|axis| (turned[axis] - f64::from(settings.drift[axis]) * time) / size + 0.375);
            noise(point, octave) * size / fineness
        };
        octaves.map(of_octave).sum()
    };
    let slope = |dx: f64, dy: f64| ((potential(dx, dy) - potential(-dx, -dy)) / 2e-4) as f32 * settings.strength;
    [slope(0.0, 1e-4), -slope(1e-4, 0.0)]
}

/// Two draws that put birth number `born` in its place on a shape.
pub fn spaced_spot(extras: &Extras, places: u32, born: u32, [first, second]: [f32; 2]) -> [f32; 2] {
    let (place, places) = ((born % places) as f32, places as f32);
    let end_to_end = if places > 1.0 { 2.0 * place / (places - 1.0) - 1.0 } else { 0.0 };
    match extras.shape {
        Shape::Circle if extras.shape_arc == 360.0 => [first, 2.0 * place / places],
        Shape::Circle => [first, end_to_end],
        Shape::RectangleOutline if 2.0 * place < places => [4.0 * place / places - 1.0, 1.0],
        Shape::RectangleOutline => [4.0 * place / places - 3.0, -1.0],
        Shape::Points => [(2.0 * place + 1.0) / places - 1.0, second],
        _ => [end_to_end, second],
    }
}

pub fn space_launch(p: &mut Particle, config: &Config, places: u32, born: u32) {
    let arc = (2.0 * config.angle_var.abs()).min(360.0);
    let circle = Extras { shape: Shape::Circle, shape_arc: arc, ..Extras::default() };
    let angle = (config.angle + arc / 2.0 * spaced_spot(&circle, places, born, [0.0; 2])[1]).to_radians();
    if config.emitter_mode == EmitterMode::Radius {
        return p.angle = angle;
    }
    p.velocity = times([angle.cos(), angle.sin()], p.velocity[0].hypot(p.velocity[1]).copysign(config.speed));
}

/// From the particle to the corner that shows this corner of the texture rectangle, each of ±0.5 with y up.
pub fn corner(
    p: &Particle,
    [size, spin]: [f32; 2],
    [x, y]: [f32; 2],
    config: &Config,
    f: &FeatureSettings,
) -> [f32; 2] {
    let (mut width, mut angle) = (size, -spin.to_radians());
    if f.sprite.stretch > 0.0 && p.life > 0.0 {
        let [vx, vy] = velocity(p, config);
        angle += (vy + 0.0).atan2(vx + 0.0);
        width += vx.hypot(vy) * curve(&f.speed_stops, age(p)).abs() * f.sprite.stretch;
    }
    let at = if f.sprite.curve_repeats == 1.0 { age(p) } else { (age(p).max(0.0) * f.sprite.curve_repeats).fract() };
    let sides = [width * curve(&f.width_stops, at), size * config.aspect_ratio * curve(&f.height_stops, at)];
    let upright = match f.sprite.image_rotation {
        ImageRotation::None => [x, y],
        ImageRotation::Clockwise => [-y, x],
        ImageRotation::Anticlockwise => [y, -x],
    };
    let ([x, y], (sine, cosine)) = (plus(upright, times(f.sprite.pivot, -1.0)), angle.sin_cos());
    apply([cosine, sine, -sine, cosine], [x * sides[0], y * sides[1]])
}

/// The grid and the frame, as they lie in the texture.
pub fn frame_in_texture(frame: u32, extras: &Extras, rotation: ImageRotation) -> (u32, Extras) {
    let (columns, rows) = (extras.atlas_columns, extras.atlas_rows);
    let (column, row, turned) =
        (frame % columns, frame / columns, Extras { atlas_columns: rows, atlas_rows: columns, ..*extras });
    match rotation {
        ImageRotation::None => (frame, *extras),
        ImageRotation::Clockwise => (column * rows + (rows - 1 - row.min(rows - 1)), turned),
        ImageRotation::Anticlockwise => ((columns - 1 - column) * rows + row, turned),
    }
}
