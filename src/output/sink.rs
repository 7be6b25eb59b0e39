//! Hands a tile to the writer that its sink needs. Each writer is a function of its own, so that none pays for another's
//! registers.
#![allow(unsafe_code)]

use std::marker::PhantomData;
use std::ops::Range;
use std::sync::{Mutex, PoisonError};

use super::bounds::Bounds;
use super::buffer::Buffer;
use super::format::{Output, Style};
use super::prefetch::{CacheMode, Upcoming};
use super::tile_writer::TileWriter;
use super::write::{self, Source};
use crate::simd::{Register, apart};

/// Where a sweep's particles go.
pub(crate) enum Sink<'a> {
    Nowhere,
    Buffer(Buffer<'a>),
    Bounds(&'a Mutex<Bounds>),
}

impl Sink<'_> {
    /// Where in memory some `places` are, if anywhere.
    #[inline(always)]
    pub fn addresses(&self, output: &Output, places: &Range<usize>) -> Range<usize> {
        let Self::Buffer(buffer) = self else { return 0..0 };
        let bytes = places.len() * output.bytes();
        let start = buffer.pointer(places.start * output.bytes(), bytes).addr();
        start..start + bytes
    }
}

/// Where one tile goes.
pub(crate) struct TileSink<'a> {
    sink: &'a Sink<'a>,
    output: &'a Output,
    places: Range<usize>,
    mode: CacheMode,
    upcoming: Upcoming<'a>,
    one_thread: PhantomData<*mut ()>,
}

impl<'a> TileSink<'a> {
    /// # Safety
    /// No other thread may have the same `places` of the sink meanwhile.
    #[inline(always)]
    pub unsafe fn new(
        sink: &'a Sink,
        output: &'a Output,
        places: Range<usize>,
        mode: CacheMode,
        upcoming: Upcoming<'a>,
    ) -> Self {
        Self { sink, output, places, mode, upcoming, one_thread: PhantomData }
    }

    #[inline(always)]
    pub fn takes_instances(&self) -> bool {
        matches!(self.sink, Sink::Buffer(_)) && self.output.takes_instances()
    }

    #[inline(always)]
    fn writer<L: Register>(&self) -> Option<TileWriter<'a, L>> {
        let Sink::Buffer(buffer) = self.sink else { return None };
        // SAFETY: the places are this thread's.
        Some(unsafe { TileWriter::new(buffer, self.places.clone(), self.output, self.mode, self.upcoming) })
    }

    /// `instance` gives a vector's five words.
    #[inline(always)]
    pub fn send_instances<L: Register>(self, instance: impl Fn(usize) -> [L; 5]) {
        if let Some(writer) = self.writer() {
            apart!(L, write::instances(instance, writer));
        }
    }

    #[inline(always)]
    pub fn send_quads<L: Register>(self, source: &impl Source<L>) {
        let (count, is_bgra) = (self.places.len(), self.output.is_bgra);
        match (self.writer(), &self.output.style, self.sink) {
            (Some(writer), Style::Cocos2dx, _) => apart!(L, write::ready_made::<L, 0, 6>(*source, is_bgra, writer)),
            (Some(writer), Style::Axmol, _) => apart!(L, write::ready_made::<L, 1, 6>(*source, is_bgra, writer)),
            (Some(writer), Style::Sdl, _) => apart!(L, write::ready_made::<L, 2, 5>(*source, is_bgra, writer)),
            (Some(writer), Style::Untextured, _) if cfg!(feature = "cocos2dx") => {
                apart!(L, write::ready_made::<L, 3, 3>(*source, is_bgra, writer))
            }
            (Some(writer), Style::Pieces(pieces), _) => apart!(L, write::pieces(*source, pieces, writer.with_lanes())),
            (_, _, Sink::Bounds(bounds)) => {
                let bounds = &mut *bounds.lock().unwrap_or_else(PoisonError::into_inner);
                apart!(L, bounds.enclose(source, count));
            }
            _ => {}
        }
    }
}
