//! One pass over a range of particles, tile by tile, so that each is fetched from memory once.
#![allow(unsafe_code)]

use std::ops::Range;

use super::bounds::Bounds;
use super::expire::Fillers;
use super::features::Features;
use super::output::Style;
use super::room::{Distance, Room};
use super::sprite::Sprites;
use super::stage::{StageSpace, Stages};
use super::store::SharedStore;
use super::write::{Quads, write_instances};
use super::{Buffer, Rules, motion};
use crate::lanes::{Register, Scratch, TILE, Task, memory};

/// What every job of one pass shares.
pub(super) struct Sweep<'a> {
    pub store: SharedStore<'a>,
    pub rules: &'a Rules,
    pub features: Features,
    pub shared_origin: [f32; 2],
    pub distance: Distance,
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

struct Workspace {
    stages: StageSpace,
    quads: Scratch<7>,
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
    fn run<L: Register>(&mut self) {
        let mut workspace = Workspace { stages: StageSpace::new(), quads: Scratch::new() };
        let mut first = self.particles.start;
        while first < self.particles.end {
            let particles = first..self.particles.end.min(first + TILE);
            first = particles.end;
            let (job, workspace) = (&mut *self, &mut workspace);
            L::scope(
                #[inline(always)]
                move || job.run_tile::<L>(particles, workspace),
            );
        }
        if self.sweep.distance == Distance::Uncached {
            memory::end_stream();
        }
    }
}

impl Job<'_> {
    #[inline(always)]
    fn run_tile<L: Register>(&mut self, particles: Range<usize>, workspace: &mut Workspace) {
        let &Sweep { store, rules, features, shared_origin, distance } = self.sweep;
        // SAFETY: `Sweep::job` gave this job the particles.
        let tile = unsafe { store.span::<L::Wide>(particles.clone()) };
        if let Some(step) = &mut self.step {
            step.fillers.fill_gaps(
                particles.clone(),
                #[inline(always)]
                // SAFETY: `to` is this job's and `from` a filler, and the mask is no longer than the store.
                |from, to| unsafe { store.copy(features, from, to) },
            );
            motion::step(tile, rules, features, step.dt);
        }
        if !matches!(self.sink, Sink::Nowhere) {
            let stages = Stages { tile, rules, features, shared_origin, may_hold_dead: self.step.is_none() };
            let for_corners = matches!(self.sink, Sink::Bounds(_)) || !matches!(rules.output.style, Style::Instances);
            let sprites = stages.run(&mut workspace.stages, for_corners);
            send::<L>(sprites, &mut workspace.quads, &mut self.sink, particles, distance);
        }
    }
}

/// Each writer is a function of its own, so that none pays for another's registers.
#[inline(always)]
fn send<L: Register>(
    sprites: Sprites<L::Wide>,
    scratch: &mut Scratch<7>,
    sink: &mut Sink,
    particles: Range<usize>,
    distance: Distance,
) {
    macro_rules! apart {
        ($call:expr) => {
            L::scope(
                #[inline(always)]
                move || $call,
            )
        };
    }
    let (output, count) = (&sprites.rules.output, particles.len());
    let room = match sink {
        Sink::Nowhere => return,
        Sink::Bounds(bounds) => return apart!(bounds.enclose(&sprites, count)),
        // SAFETY: the particles are this job's.
        Sink::Buffer(buffer) => unsafe { Room::new(buffer, particles, output, distance) },
    };
    if let Style::Instances = output.style {
        return apart!(write_instances(sprites.with_lanes::<L>(count), room));
    }
    let quads = &Quads::<L>::new(sprites, count, scratch);
    match &output.style {
        Style::Cocos2dx => apart!(quads.write_ready_made::<0, 6>(room)),
        Style::Axmol => apart!(quads.write_ready_made::<1, 6>(room)),
        Style::Sdl => apart!(quads.write_ready_made::<2, 5>(room)),
        Style::Pieces(pieces) => apart!(quads.write_pieces(pieces, room)),
        Style::Instances => {}
    }
}
