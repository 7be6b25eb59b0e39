//! Lets a feature draw the particles in place of their quads, four at a time on every instruction set.
#![allow(unsafe_code)]

use super::history::History;
use super::hooks::{HookSet, Hooks, Shade};
use super::interpolate::{wind_back, wind_on};
use super::rules::Rules;
use super::shade::base_shade;
use super::tile::Tile;
use crate::jobs::Crew;
use crate::output::{Sink, StripSink};
use crate::particles::{Particles, column};
use crate::simd::geometry::Matrix;
use crate::simd::{Lanes, Portable, Scratch, TILE};

pub(crate) struct Canvas<'a, H> {
    pub features: H,
    pub rules: &'a Rules,
    pub history: &'a History,
    pub(super) particles: &'a mut Particles,
    pub(super) sink: &'a Sink<'a>,
    pub(super) crew: &'a Crew,
}

impl<H: HookSet> Canvas<'_, H> {
    pub fn count(&self) -> usize {
        self.particles.count()
    }

    /// Calls `draw(tile, first place, sink)` on any thread. Each tile has `quads` places for each of its particles.
    pub fn each_tile(&mut self, quads: usize, draw: impl Fn(Tile<Portable>, usize, &StripSink) + Sync) {
        let &mut Self { features, rules, history, ref mut particles, sink, crew } = self;
        let (count, columns, origin, needs) =
            (particles.count(), particles.columns(), particles.shared_origin(), features.needs());
        particles.sweep(crew, |tiles| {
            while let Some((span, numbers)) = tiles.next() {
                let (tile, mut scratch) =
                    (Tile::new(span, numbers.len(), rules, columns, origin, needs), Scratch::new());
                let places = super::step::places(numbers, count, needs.order);
                // SAFETY: the canvas has the sink to itself, and no two tiles share a particle.
                let sink = unsafe { StripSink::new(sink, &rules.output, places.start * quads..places.end * quads) };
                let now = wind_back(tile, needs, history, &mut scratch);
                draw(tile, places.start * quads, &sink);
                wind_on(tile, now);
            }
        });
    }

    /// Calls `draw(tile, sink)` on this thread, from the first tile on, and then with none. The sink has a place for
    /// each particle.
    pub fn in_order(&mut self, mut draw: impl FnMut(Option<Tile<Portable>>, &StripSink)) {
        let (all, needs) = (Tile::all(self.particles, self.rules, self.features.needs()), self.features.needs());
        // SAFETY: the canvas has the sink to itself.
        let (sink, mut scratch) =
            (unsafe { StripSink::new(self.sink, &self.rules.output, 0..all.count) }, Scratch::new());
        for first in (0..all.count).step_by(TILE) {
            let tile = all.part(first..all.count.min(first + TILE));
            let now = wind_back(tile, needs, self.history, &mut scratch);
            draw(Some(tile), &sink);
            wind_on(tile, now);
        }
        draw(None, &sink);
    }
}

/// A vector's size and colour, and its part of the texture, as its quads would have them.
#[inline(always)]
pub(crate) fn look<L: Lanes>(features: impl HookSet, tile: Tile<L>, vector: usize) -> (Shade<L>, [L; 4]) {
    let (hooks, mut shade, mut frame) = (features.hooks(), base_shade(tile.span, vector), L::zero());
    hooks.shade(tile, vector, &mut shade);
    shade.half_size = L::zero().if_less(tile.span.column(column::LIFE).get(vector), shade.half_size, L::zero());
    let mut rect = Matrix::splat(tile.rules.config.texture_rect).0;
    if features.needs().frames {
        hooks.frame(tile, vector, &mut frame);
        hooks.crop(frame, &mut rect);
    }
    (shade, rect)
}
