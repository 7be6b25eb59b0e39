//! Quads.

use quadspark::{DrawOrder, EmitterMode, Quad};

use super::extras::{apply, atlas_progress, frame_rect, look, minus, plus};
use super::{Live, Model};

impl Model {
    pub fn in_draw_order(&self) -> impl Iterator<Item = &Live> {
        let (count, reversed) = (self.particles.len(), self.extras.draw_order == DrawOrder::NewestFirst);
        (0..count).map(move |index| &self.particles[if reversed { count - 1 - index } else { index }])
    }

    pub fn atlas_progress(&self, live: &Live) -> f32 {
        atlas_progress(&live.particle, live.chance, &self.extras)
    }

    /// Writes the live particles to the start of `quads`, and returns their count.
    pub fn write(&self, quads: &mut [Quad]) -> usize {
        let (config, now, movement_to_node) = (&self.config, self.origin(), self.movement_to_node());
        let [a, b, c, d, tx, ty] = self.placement.output;
        for (quad, live) in quads.iter_mut().zip(self.in_draw_order()) {
            let p = &live.particle;
            let (mut drawn, mut rect) = ((p.size, p.color, p.spin), config.texture_rect);
            if self.has_extras {
                drawn = look(p, config, &self.extras);
                rect = frame_rect(self.atlas_progress(live) as u32, config, &self.extras);
            }
            let ((size, [red, green, blue, alpha], spin), [left, top, right, bottom]) = (drawn, rect);
            let (sine, cosine) = (-spin.to_radians()).sin_cos();
            let dim = if config.opacity_modify_rgb { alpha } else { 1.0 };
            let color = [red * dim, green * dim, blue * dim, alpha].map(|channel| (channel * 255.0) as u8);
            let position = match config.emitter_mode {
                EmitterMode::Gravity => p.position,
                EmitterMode::Radius => {
                    [-p.angle.cos() * p.radius, -p.angle.sin() * p.radius * config.y_coord_flipped as f32]
                }
            };
            let left_behind = apply(movement_to_node, minus(p.origin, now));
            let corners = [
                (-0.5, 0.5, [left, top]),
                (-0.5, -0.5, [left, bottom]),
                (0.5, 0.5, [right, top]),
                (0.5, -0.5, [right, bottom]),
            ];
            for (vertex, (x, y, uv)) in quad.vertices.iter_mut().zip(corners) {
                let mut point =
                    plus(position, apply([cosine, sine, -sine, cosine], [x * size, y * size * config.aspect_ratio]));
                if self.is_in_world_space() {
                    point = apply(movement_to_node, apply(live.orientation, point));
                }
                let [x, y] = apply([a, b, c, d], plus(point, left_behind));
                (vertex.position, vertex.color, vertex.uv) = ([x + tx, y + ty, 0.0], color, uv);
            }
        }
        self.particles.len()
    }
}
