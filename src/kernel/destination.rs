//! Hands one tile to the writer that its sink needs. Each writer is a function of its own, so that none pays for
//! another's registers.
#![allow(unsafe_code)]

use std::ops::Range;

use super::output::Style;
use super::room::Room;
use super::store::Span;
use super::sweep::{Sink, Sweep};
use super::write::{self, Source};
use crate::lanes::{Register, apart};

pub(super) struct Destination<'a, 's> {
    sweep: &'a Sweep<'a>,
    sink: &'a mut Sink<'s>,
    /// The tile's places in the output.
    places: Range<usize>,
    /// The particle after the tile.
    end: usize,
}

impl<'a, 's> Destination<'a, 's> {
    /// None if the sink is nowhere.
    ///
    /// # Safety
    /// No other job of the sweep may have the same `particles`, and all of them must `mirror` or none.
    #[inline(always)]
    pub unsafe fn new(sweep: &'a Sweep, sink: &'a mut Sink<'s>, particles: Range<usize>) -> Option<Self> {
        (!matches!(sink, Sink::Nowhere)).then_some(Self { sweep, sink, end: particles.end, places: particles })
    }

    #[inline(always)]
    pub fn count(&self) -> usize {
        self.places.len()
    }

    #[inline(always)]
    pub fn takes_instances(&self) -> bool {
        matches!((&self.sink, &self.sweep.rules.output.style), (Sink::Buffer(_), Style::Instances))
    }

    /// Counts the tile's places from the end of the output.
    #[inline(always)]
    pub fn mirror(&mut self) {
        self.places = self.sweep.count - self.places.end..self.sweep.count - self.places.start;
    }

    #[inline(always)]
    fn room<'t, L: Register>(&self, tile: Span<'t, L>) -> Option<Room<'t, L>> {
        let Sink::Buffer(buffer) = &self.sink else { return None };
        // SAFETY: the places are this job's.
        Some(unsafe { Room::new(buffer, self.places.clone(), self.end, self.sweep, tile) })
    }

    /// `instance` gives a vector's five words.
    #[inline(always)]
    pub fn send_instances<L: Register>(self, tile: Span<L>, instance: impl Fn(usize) -> [L; 5]) {
        if let Some(room) = self.room(tile) {
            apart!(L, write::instances(instance, room));
        }
    }

    #[inline(always)]
    pub fn send_quads<L: Register>(self, tile: Span<L>, source: &impl Source<L>) {
        let count = self.count();
        match (self.room(tile), &self.sweep.rules.output.style, self.sink) {
            (Some(room), Style::Cocos2dx, _) => apart!(L, write::ready_made::<L, 0, 6>(*source, room)),
            (Some(room), Style::Axmol, _) => apart!(L, write::ready_made::<L, 1, 6>(*source, room)),
            (Some(room), Style::Sdl, _) => apart!(L, write::ready_made::<L, 2, 5>(*source, room)),
            (Some(room), Style::Pieces(pieces), _) => apart!(L, write::pieces(*source, pieces, room)),
            (_, _, Sink::Bounds(bounds)) => apart!(L, bounds.enclose(source, count)),
            _ => {}
        }
    }
}
