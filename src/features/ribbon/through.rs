//! One ribbon through all the particles. Each has the quad that leads to it from the one before, so the oldest's is empty.

use super::{Four, LEAST_SQUARE, Style, in_node_space};
use crate::output::{Joint, StripSink};
use crate::sim::{Canvas, HookSet, Rules, Shade, look};
use crate::simd::geometry::{bounded, direction, minus, pair_if_less};
use crate::simd::{Lanes, math};

/// Four particles, in node space.
#[derive(Clone, Copy)]
struct Knots {
    points: [Four; 2],
    shade: Shade<Four>,
}

/// Works one vector behind, since a joint's direction depends on the particle after it.
struct Chain<'a> {
    style: &'a Style,
    rules: &'a Rules,
    count: usize,
    /// The oldest particle's part of the texture, which the whole ribbon shows.
    rect: [Four; 4],
    /// The number of the first of `waiting`.
    first: usize,
    waiting: Option<Knots>,
    /// The four before those.
    earlier: Option<([Four; 2], Joint)>,
}

pub(super) fn draw<H: HookSet>(style: &Style, canvas: &mut Canvas<H>) {
    let (features, rules, count) = (canvas.features, canvas.rules, canvas.count());
    let mut chain = Chain { style, rules, count, rect: [Four::zero(); 4], first: 0, waiting: None, earlier: None };
    canvas.in_order(|tile, sink| {
        let Some(tile) = tile else { return chain.advance(None, sink) };
        for vector in 0..tile.vectors() {
            let (frame, (shade, rect)) = (tile.node_frame(vector), look(features, tile, vector));
            if chain.waiting.is_none() {
                chain.rect = rect.map(|side| Four::splat(side.lanes()[0]));
            }
            let points = frame.point(bounded(tile.position(vector)));
            chain.advance(Some(Knots { points, shade: in_node_space(shade, frame) }), sink);
        }
    });
}

impl Chain<'_> {
    fn advance(&mut self, next: Option<Knots>, sink: &StripSink) {
        let Some(Knots { points, shade }) = std::mem::replace(&mut self.waiting, next) else { return };
        let (numbers, last) = (math::counting_from::<Four>(self.first), (self.count - 1) as f32);
        let before = self.earlier.map_or(points.map(first_lane), |(points, _)| points);
        let after = next.map_or(points, |next| next.points);
        let older = [0, 1].map(|axis| slide::<3>(before[axis], points[axis]));
        let newer =
            pair_if_less(numbers, Four::splat(last), [0, 1].map(|axis| slide::<1>(points[axis], after[axis])), points);
        let (heading, _) = direction(minus(newer, older), LEAST_SQUARE, [Four::zero(); 2]);
        let at = ((Four::splat(last) - numbers) / Four::splat(last.max(1.0))).max(Four::zero());
        let heads = self.style.joint([points, heading], at, shade, self.rect, self.rules);
        let earlier =
            self.earlier.map_or_else(|| combine(&heads, &heads, |own, _| first_lane(own)), |(_, joints)| joints);
        let places = [0, 1, 2, 3].map(|lane| (self.first + lane).min(self.count - 1));
        sink.send(&combine(&earlier, &heads, slide::<3>), &heads, places, self.count - self.first);
        (self.earlier, self.first) = (Some((points, heads)), self.first + 4);
    }
}

fn first_lane(lanes: Four) -> Four {
    Four::splat(lanes.lanes()[0])
}

/// The four lanes from number `FIRST` on, of two vectors side by side.
fn slide<const FIRST: usize>(low: Four, high: Four) -> Four {
    let both = [low.to_array(), high.to_array()];
    Four::from_array(std::array::from_fn(|lane| both.as_flattened()[FIRST + lane]))
}

fn combine(a: &Joint, b: &Joint, with: impl Fn(Four, Four) -> Four) -> Joint {
    let edges = [0, 1].map(|edge| [0, 1, 2, 3].map(|word| with(a.edges[edge][word], b.edges[edge][word])));
    Joint { edges, color: with(a.color, b.color) }
}
