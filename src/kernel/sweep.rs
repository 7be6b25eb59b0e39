//! One pass over a range of particles, tile by tile, so that each is fetched from memory once.
#![allow(unsafe_code)]

use std::ops::Range;

use super::bounds::Bounds;
use super::destination::Destination;
use super::expire::Fillers;
use super::features::Features;
use super::outlook::{Distance, Outlook, Upcoming};
use super::sprite::Sprites;
use super::stage::{StageSpace, Stages};
use super::store::{SharedStore, WORD};
use super::write::Source;
use super::{Buffer, Rules, extras, motion};
use crate::jobs::Crew;
use crate::lanes::{Lanes, Register, Results, Scratch, TILE, Task, apart};

/// What every job of one pass shares.
pub(super) struct Sweep<'a> {
    pub store: SharedStore<'a>,
    pub rules: &'a Rules,
    pub features: Features,
    pub shared_origin: [f32; 2],
    pub outlook: &'a Outlook,
    /// The live particles, in all the jobs.
    pub count: usize,
    /// The length of the step, if one is taken on the way.
    pub dt: Option<f32>,
    /// Whom that step kills, of `marked` particles.
    pub dead: &'a [u64],
    pub marked: usize,
}

/// Where the particles go.
pub(super) enum Sink<'a> {
    Nowhere,
    Buffer(&'a Buffer<'a>),
    Bounds(&'a mut Bounds),
}

impl<'a> Sweep<'a> {
    #[inline(always)]
    pub fn run(&self, buffer: Option<&Buffer>, crew: &Crew) {
        if crew.is_alone() {
            // SAFETY: this is the only job.
            unsafe { self.run_job(0..self.count, self.fillers(), Sink::of(buffer)) }
        } else {
            self.run_in_jobs(buffer, crew);
        }
    }

    #[inline(always)]
    fn fillers(&self) -> Option<Fillers<'a>> {
        self.dt.map(|_| Fillers::new(self.dead, self.marked))
    }

    #[inline(never)]
    fn run_in_jobs(&self, buffer: Option<&Buffer>, crew: &Crew) {
        // SAFETY: jobs that run together get different whole words of particles, all below every filler.
        let run = |particles, fillers| unsafe { self.run_job(particles, fillers, Sink::of(buffer)) };
        // The last, partial word may hold fillers of any job, so it waits until they have all been taken.
        let whole_words = self.count / WORD * WORD;
        let (mut fillers, mut of_each_job) = (self.fillers(), [None; Crew::MOST_JOBS]);
        for (of_job, particles) in of_each_job.iter_mut().zip(crew.ranges(whole_words, WORD)) {
            *of_job = fillers;
            if let Some(fillers) = &mut fillers {
                fillers.skip_gaps(particles);
            }
        }
        crew.split(whole_words, WORD, |job, particles| {
            run(particles, of_each_job[job]);
            // The job may be on a helper, and only the caller drops the outlook.
            self.outlook.publish();
        });
        run(whole_words..self.count, fillers);
    }

    pub fn bounds(&self) -> Bounds {
        let mut bounds = Bounds::empty();
        // SAFETY: this is the only job.
        unsafe { self.run_job(0..self.count, None, Sink::Bounds(&mut bounds)) };
        bounds
    }

    /// Whether motion fetches a tile's looks. From main memory that is too late, so the writer does, a tile ahead.
    #[inline(always)]
    pub fn motion_prefetches(&self) -> bool {
        self.dt.is_some() && self.outlook.distance == Distance::Far
    }

    /// What follows a tile that ends at `end`.
    #[inline(always)]
    pub fn after(&self, end: usize) -> Upcoming {
        if end < self.count { self.store.upcoming(end..self.count, self.features) } else { self.outlook.next }
    }

    /// Sweeps `particles`, which start on a word of the mask.
    ///
    /// # Safety
    /// While it runs, no other job may use those particles, rounded up to a whole word, or write to its fillers.
    #[inline(always)]
    unsafe fn run_job(&'a self, particles: Range<usize>, fillers: Option<Fillers<'a>>, sink: Sink<'a>) {
        self.rules.isa.run(Job { sweep: self, particles, fillers, sink });
    }
}

impl<'a> Sink<'a> {
    #[inline(always)]
    fn of(buffer: Option<&'a Buffer>) -> Self {
        buffer.map_or(Self::Nowhere, Self::Buffer)
    }
}

struct Job<'a> {
    sweep: &'a Sweep<'a>,
    particles: Range<usize>,
    /// None unless this is a step.
    fillers: Option<Fillers<'a>>,
    sink: Sink<'a>,
}

impl Task for Job<'_> {
    type Output = ();

    #[inline(always)]
    fn run<L: Register>(&mut self) {
        let (mut stages, mut quads) = (StageSpace::new(), Scratch::new());
        let mut first = self.particles.start;
        while first < self.particles.end {
            let particles = first..self.particles.end.min(first + TILE);
            first = particles.end;
            let (job, stages, quads) = (&mut *self, &mut stages, &mut quads);
            match job.sweep.rules.extended() {
                None => apart!(L, job.run_tile::<L>(particles, stages, quads)),
                Some(extended) => apart!(L, job.run_extended_tile::<L>(extended, particles, stages, quads)),
            }
        }
    }
}

impl<'a> Job<'a> {
    /// Closes the tile's gaps, if this is a step.
    #[inline(always)]
    fn open_tile<L: Lanes>(&mut self, particles: Range<usize>, features: Features) -> Stages<'a, L> {
        let &Sweep { store, rules, shared_origin, .. } = self.sweep;
        if let Some(fillers) = &mut self.fillers {
            fillers.fill_gaps(
                particles.clone(),
                #[inline(always)]
                // SAFETY: `to` is this job's and `from` a filler, and the mask is no longer than the store.
                |from, to| unsafe { store.copy(features, from, to) },
            );
        }
        // SAFETY: `Sweep::run_job` gave this job the particles.
        let tile = unsafe { store.span(particles.clone()) };
        let prefetches = self.sweep.motion_prefetches() && !matches!(self.sink, Sink::Nowhere);
        let looks = store.upcoming(particles.start..if prefetches { particles.end } else { 0 }, features);
        Stages { tile, looks, rules, features, shared_origin, may_hold_dead: self.fillers.is_none() }
    }

    #[inline(always)]
    fn run_tile<L: Register>(&mut self, particles: Range<usize>, space: &mut StageSpace, quads: &mut Scratch<7>) {
        let stages = self.open_tile::<L::Wide>(particles.clone(), self.sweep.features.without_extras());
        if let Some(dt) = self.sweep.dt {
            motion::step(
                stages,
                dt,
                #[inline(always)]
                |_| Lanes::splat(dt),
            );
        }
        if let Some(destination) = self.destination(particles) {
            send::<L>(stages, space, quads, destination);
        }
    }

    #[inline(always)]
    fn run_extended_tile<L: Register>(
        &mut self,
        extended: &extras::Extended,
        particles: Range<usize>,
        space: &mut StageSpace,
        quads: &mut Scratch<7>,
    ) {
        let (stages, count) = (self.open_tile::<L::Wide>(particles.clone(), self.sweep.features), particles.len());
        if let Some(dt) = self.sweep.dt {
            extras::step(stages, extended, dt, count);
        }
        match self.destination(particles) {
            Some(destination) if extended.changes_look() => apart!(L, extras::send::<L>(stages, extended, destination)),
            Some(destination) => send::<L>(stages, space, quads, destination),
            None => {}
        }
    }

    #[inline(always)]
    fn destination(&mut self, particles: Range<usize>) -> Option<Destination<'_, 'a>> {
        // SAFETY: the particles are this job's, and one setting decides about mirroring for all.
        unsafe { Destination::new(self.sweep, &mut self.sink, particles) }
    }
}

/// A tile's quads: worked out in the writer's loop, or prepared beforehand where it has no registers to spare.
#[derive(Clone, Copy)]
struct BaseQuads<'a, L> {
    sprites: Sprites<'a, L>,
    prepared: Results<'a, 7>,
    rect: [f32; 4],
}

impl<L: Register> Source<L> for BaseQuads<'_, L> {
    #[inline(always)]
    fn quad(&self, vector: usize) -> [L; 7] {
        if L::HAS_SPARE_REGISTERS { self.sprites.quad(vector) } else { self.prepared.get(vector) }
    }

    #[inline(always)]
    fn rect(&self, _: usize) -> [L; 4] {
        super::view::Matrix::splat(self.rect).0
    }
}

#[inline(always)]
fn send<L: Register>(
    stages: Stages<L::Wide>,
    space: &mut StageSpace,
    quads: &mut Scratch<7>,
    destination: Destination,
) {
    let wide = stages.run(space, !destination.takes_instances());
    let sprites = wide.with_lanes::<L>(destination.count());
    if destination.takes_instances() {
        let pose = sprites.pose();
        destination.send_instances(
            sprites.tile,
            #[inline(always)]
            move |vector| sprites.instance(vector, pose),
        );
    } else {
        let prepared = if L::HAS_SPARE_REGISTERS { quads.empty() } else { wide.quads(quads) };
        destination.send_quads(sprites.tile, &BaseQuads { sprites, prepared, rect: stages.rules.config.texture_rect });
    }
}
