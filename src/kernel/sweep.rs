//! One pass over a range of particles, tile by tile, so that each is fetched from memory once.
#![allow(unsafe_code)]

use std::ops::Range;

use super::bounds::Bounds;
use super::expire::Fillers;
use super::features::Features;
use super::output::Style;
use super::sprite::Sprites;
use super::store::{SharedStore, column};
use super::write::{Quads, write_instances};
use super::{Buffer, Rules, motion};
use crate::lanes::{Lanes, Scratch, TILE_VECTORS, Task};

/// What every job of one pass shares.
pub(super) struct Sweep<'a> {
    pub store: SharedStore<'a>,
    pub rules: &'a Rules,
    pub features: Features,
    pub shared_origin: [f32; 2],
}

/// The step to take on the way.
#[derive(Clone, Copy)]
pub(super) struct Step<'a> {
    pub dt: f32,
    pub fillers: Fillers<'a>,
}

/// Where the particles go.
pub(super) enum Sink<'a> {
    Nowhere,
    Buffer(&'a Buffer<'a>),
    Bounds(&'a mut Bounds),
}

impl<'a> Sweep<'a> {
    /// The job of sweeping `particles`, which start on a word of the mask.
    ///
    /// # Safety
    /// While it runs, no other job may use those particles, rounded up to a whole word, or write to its fillers.
    #[inline(always)]
    pub unsafe fn job(
        &'a self,
        particles: Range<usize>,
        step: Option<Step<'a>>,
        sink: Sink<'a>,
    ) -> impl Task<Output = ()> + 'a {
        Job { sweep: self, particles, step, sink }
    }
}

struct Job<'a> {
    sweep: &'a Sweep<'a>,
    particles: Range<usize>,
    step: Option<Step<'a>>,
    sink: Sink<'a>,
}

impl Task for Job<'_> {
    type Output = ();

    #[inline(always)]
    fn run<L: Lanes>(mut self) {
        let &Sweep { store, rules, features, shared_origin } = self.sweep;
        let mut first = self.particles.start;
        while first < self.particles.end {
            let count = (self.particles.end - first).min(TILE_VECTORS * L::WIDTH);
            // SAFETY: `Sweep::job` gave this job the particles.
            let tile = unsafe { store.span::<L>(first..first + count) };
            if let Some(step) = &mut self.step {
                fill_gaps(store, features, &mut step.fillers, first..first + count);
                motion::step(tile, rules, features, step.dt);
            }
            if !matches!(self.sink, Sink::Nowhere) {
                let sprites = Sprites { tile, rules, features, shared_origin };
                send(sprites, self.step.is_some(), &mut self.sink, first, count);
            }
            first += count;
        }
    }
}

#[inline(always)]
fn fill_gaps(store: SharedStore, features: Features, fillers: &mut Fillers, particles: Range<usize>) {
    fillers.fill_gaps(
        particles,
        #[inline(always)]
        // SAFETY: `to` is this job's, and `from` a filler, both marked in a mask that is no longer than the store.
        |from, to| unsafe {
            store.copy(0..column::ALWAYS, from, to);
            if features.spin {
                store.copy(column::SPIN, from, to);
            }
            if features.accel {
                store.copy(column::ACCEL, from, to);
            }
            if features.trail {
                store.copy(column::ORIGIN, from, to);
            }
        },
    );
}

/// Sends a tile of `count` particles, from number `first` on, to the sink.
#[inline(always)]
fn send<L: Lanes>(sprites: Sprites<L>, just_stepped: bool, sink: &mut Sink, first: usize, count: usize) {
    let (mut centers, mut shades, mut diagonals) = (Scratch::new(), Scratch::new(), Scratch::new());
    let centers = &*sprites.centers(&mut centers);
    let shades = sprites.shades(&mut shades);
    if !just_stepped {
        sprites.hide_dead(shades);
    }
    let output = &sprites.rules.output;
    let bytes = output.bytes();
    if let (Sink::Buffer(buffer), Style::Instances) = (&sink, &output.style) {
        let to = buffer.pointer(first * bytes, count * bytes);
        return L::scope(
            #[inline(always)]
            move || {
                let mut rotations = Scratch::new();
                let rotations = sprites.rotations(shades, &mut rotations);
                // SAFETY: `pointer` checked the room, which belongs to this job's particles.
                unsafe { write_instances(centers, shades, rotations, to, count) }
            },
        );
    }
    let diagonals = sprites.diagonals(shades, &mut diagonals);
    let to = match sink {
        Sink::Nowhere => return,
        Sink::Buffer(buffer) => buffer.pointer(first * bytes, count * bytes),
        Sink::Bounds(bounds) => {
            return L::scope(
                #[inline(always)]
                move || bounds.enclose(centers, diagonals, count),
            );
        }
    };
    let quads = Quads { centers, diagonals, shades, texture_rect: sprites.rules.config.texture_rect };
    L::scope(
        #[inline(always)]
        // SAFETY: as above, and `Output` has matched the style to the size.
        move || unsafe {
            match &output.style {
                Style::Cocos2dx => quads.write_ready_made::<0, 6>(to, count),
                Style::Axmol => quads.write_ready_made::<1, 6>(to, count),
                Style::Sdl => quads.write_ready_made::<2, 5>(to, count),
                Style::Pieces { pieces, corners } => quads.write_pieces(pieces, *corners, bytes / 4, to, count),
                Style::Instances => {}
            }
        },
    );
}
