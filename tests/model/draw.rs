//! Quads.

use quadspark::{DrawOrder, EmitterMode, Extras, Quad};

use super::extras::{apply, atlas_progress, frame_rect, look, minus, plus, times};
use super::features::{corner, frame_in_texture};
use super::{Live, Model};

impl Model {
    pub fn in_draw_order(&self) -> impl Iterator<Item = &Live> {
        let (count, reversed) = (self.particles.len(), self.extras.draw_order == DrawOrder::NewestFirst);
        (0..count).map(move |index| &self.particles[if reversed { count - 1 - index } else { index }])
    }

    pub fn atlas_progress(&self, live: &Live) -> f32 {
        atlas_progress(&live.particle, live.chance, &self.extras)
    }

    /// As it is drawn: between its last two steps, if the effect is interpolated.
    pub fn shown(&self, live: &Live) -> Live {
        let (mut shown, step) = (*live, self.extras.fixed_step);
        if let (Some(before), true) = (live.before, self.features.interpolation.is_on && step > 0.0) {
            let (p, lag) = (&mut shown.particle, (step - self.saved_time).clamp(0.0, step));
            let back = if p.life > 0.0 { lag.min(p.lifetime - p.life).max(0.0) } else { 0.0 };
            p.position = plus(p.position, times(minus(before.position, p.position), lag / step));
            p.angle += (before.angle - p.angle) * lag / step;
            p.radius += (before.radius - p.radius) * lag / step;
            (p.life, p.size, p.spin) = (p.life + back, p.size - p.size_rate * back, p.spin - p.spin_rate * back);
            p.color = [0, 1, 2, 3].map(|channel| p.color[channel] - p.color_rate[channel] * back);
        }
        shown
    }

    pub(super) fn position(&self, Live { particle: p, .. }: &Live) -> [f32; 2] {
        match self.config.emitter_mode {
            EmitterMode::Gravity => p.position,
            EmitterMode::Radius => {
                [-p.angle.cos() * p.radius, -p.angle.sin() * p.radius * self.config.y_coord_flipped as f32]
            }
        }
    }

    /// A point of the space that a particle moves in.
    pub(super) fn in_node(&self, live: &Live, point: [f32; 2]) -> [f32; 2] {
        let to_node = self.movement_to_node();
        let turned = if self.is_in_world_space() { apply(to_node, apply(live.orientation, point)) } else { point };
        plus(plus(turned, apply(to_node, minus(live.particle.origin, self.origin()))), self.features.layering.offset)
    }

    pub(super) fn color_bytes(&self, [red, green, blue, alpha]: [f32; 4]) -> [u8; 4] {
        let dim = if self.config.opacity_modify_rgb { alpha } else { 1.0 };
        [red * dim, green * dim, blue * dim, alpha].map(|channel| (channel * 255.0) as u8)
    }

    /// Writes the live particles to the start of `quads`, and returns their count.
    pub fn write(&self, quads: &mut [Quad]) -> usize {
        let (config, features, [a, b, c, d, tx, ty]) = (&self.config, &self.features, self.placement.output);
        let extras =
            Extras { face_velocity: self.extras.face_velocity && features.sprite.stretch == 0.0, ..self.extras };
        for (quad, live) in quads.iter_mut().zip(self.in_draw_order()) {
            let live = &self.shown(live);
            let p = &live.particle;
            let (mut drawn, mut rect) = ((p.size, p.color, p.spin), config.texture_rect);
            if self.has_extras {
                let (frame, grid) =
                    frame_in_texture(self.atlas_progress(live) as u32, &extras, features.sprite.image_rotation);
                (drawn, rect) = (look(p, config, &extras), frame_rect(frame, config, &grid));
            }
            let ((size, color, spin), [left, top, right, bottom]) = (drawn, rect);
            let (color, position) = (self.color_bytes(color), self.position(live));
            let corners = [
                ([-0.5, 0.5], [left, top]),
                ([-0.5, -0.5], [left, bottom]),
                ([0.5, 0.5], [right, top]),
                ([0.5, -0.5], [right, bottom]),
            ];
            for (vertex, (place, uv)) in quad.vertices.iter_mut().zip(corners) {
                let point = plus(position, corner(p, [size, spin], place, config, features));
                let [x, y] = apply([a, b, c, d], self.in_node(live, point));
                (vertex.position, vertex.color, vertex.uv) = ([x + tx, y + ty, 0.0], color, uv);
            }
        }
        self.particles.len()
    }
}
