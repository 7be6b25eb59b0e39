//! Ribbons, from the whole of each particle's way.

use quadspark::{Quad, RibbonMode, Vertex};

use super::extras::{along, apply, look, minus, plus, times};
use super::features::curve;
use super::{Live, Model};

/// A point of a ribbon, in node space.
struct Knot<'a> {
    live: &'a Live,
    point: [f32; 2],
    /// From the head at 0 to the tail at 1.
    at: f32,
}

impl Model {
    /// For a system that is not in world space, not interpolated, and has no atlas.
    pub fn ribbons(&self) -> Vec<Quad> {
        if self.features.ribbon.mode == RibbonMode::Behind {
            return self
                .in_draw_order()
                .flat_map(|live| self.strip(&self.behind(live), true).into_iter().skip(1))
                .collect();
        }
        let last = self.particles.len().saturating_sub(1);
        let knot = |(number, live): (usize, _)| Knot {
            live,
            point: self.in_node(live, self.position(live)),
            at: (last - number) as f32 / last.max(1) as f32,
        };
        self.strip(&self.particles.iter().enumerate().map(knot).collect::<Vec<_>>(), false)
    }

    /// From the tail to the head.
    fn behind<'a>(&self, live: &'a Live) -> Vec<Knot<'a>> {
        let (length, segments) = (f64::from(self.features.ribbon.length), self.features.ribbon.segments);
        let interval = f64::from(self.features.ribbon.length / (segments - 1) as f32);
        let (way, since) = (&self.ways[live.number as usize], self.time % interval);
        let noted = |note: u32| {
            let (time, start) = (self.time - since - f64::from(note) * interval, way[0].0);
            [0, 1].map(|axis| {
                along(way.iter().map(|(at, place)| ((at - start) as f32, place[axis])), (time - start) as f32)
            })
        };
        let (oldest, newer) = (noted(segments - 1), noted(segments - 2));
        let tail = (plus(oldest, times(minus(newer, oldest), (since / interval) as f32)), length);
        let notes = (0..segments - 1).rev().map(|note| (noted(note), since + f64::from(note) * interval));
        let whole = (live.particle.lifetime - live.particle.life).min(length as f32).max(1e-6);
        let knot =
            |(place, seconds)| Knot { live, point: self.in_node(live, place), at: (seconds as f32 / whole).min(1.0) };
        [tail].into_iter().chain(notes).chain([(live.particle.position, 0.0)]).map(knot).collect()
    }

    /// A quad that leads to each knot. If `looks_past`, the ends take their neighbours' direction.
    fn strip(&self, knots: &[Knot], looks_past: bool) -> Vec<Quad> {
        let mut heading = [0.0; 2];
        let mut joints: Vec<_> = (0..knots.len())
            .rev()
            .map(|number| {
                let middle = if looks_past { number.clamp(1, knots.len() - 2) } else { number };
                let way = minus(knots[(middle + 1).min(knots.len() - 1)].point, knots[middle.saturating_sub(1)].point);
                let length = way[0].hypot(way[1]);
                heading = if length >= 1e-3 { times(way, 1.0 / length) } else { times(heading, f32::from(looks_past)) };
                self.joint(&knots[number], heading)
            })
            .collect();
        joints.reverse();
        let quad = |(number, head): (usize, &[Vertex; 2])| Quad {
            vertices: bytemuck::cast([joints[number.saturating_sub(1)], *head]),
        };
        joints.iter().enumerate().map(quad).collect()
    }

    fn joint(&self, &Knot { live, point, at }: &Knot, [x, y]: [f32; 2]) -> [Vertex; 2] {
        let ((size, color, _), f) = (look(&live.particle, &self.config, &self.extras), &self.features);
        let gradient =
            |channel: usize| along(f.ribbon_color_stops.iter().map(|stop| (stop.at, stop.color[channel])), at);
        let color = self.color_bytes([0, 1, 2, 3].map(|channel| color[channel] * gradient(channel)));
        let ([left, top, right, bottom], [a, b, c, d, tx, ty]) = (self.config.texture_rect, self.placement.output);
        [(0.5, top), (-0.5, bottom)].map(|(side, v)| {
            let edge = plus(point, times([-y, x], side * size * curve(&f.ribbon_width_stops, at).abs()));
            let [x, y] = apply([a, b, c, d], edge);
            Vertex { position: [x + tx, y + ty, 0.0], color, uv: [right + (left - right) * at, v] }
        })
    }
}
