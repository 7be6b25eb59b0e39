//! The writer of ribbons, whose quads have four free corners and a colour at each end.
#![allow(unsafe_code)]

use std::marker::PhantomData;
use std::ops::Range;
use std::sync::PoisonError;

use super::format::Output;
use super::prefetch;
use super::sink::Sink;
use super::write::{swap_red_and_blue, to_floats};
use crate::config::{ColorFormat, PositionFormat, UvFormat, VertexLayout};
use crate::simd::{Lanes, Portable, Register};

/// A line across each of four ribbons.
#[derive(Clone, Copy, Default)]
pub(crate) struct Joint {
    /// x, y, u and v at the image's top edge, and at its bottom edge.
    pub edges: [[Portable; 4]; 2],
    /// The colour bytes.
    pub color: Portable,
}

/// Where one thread's part of the ribbons goes.
pub(crate) struct StripSink<'a> {
    sink: &'a Sink<'a>,
    layout: Option<VertexLayout>,
    places: Range<usize>,
    one_thread: PhantomData<*mut ()>,
}

impl<'a> StripSink<'a> {
    /// # Safety
    /// No other thread may have the same `places` of the sink meanwhile.
    pub unsafe fn new(sink: &'a Sink, output: &Output, places: Range<usize>) -> Self {
        Self { sink, layout: output.layout(), places, one_thread: PhantomData }
    }

    /// Sends the quad between two joints to a place for each of the first `lanes`. The other places must be valid too.
    #[inline(never)]
    pub fn send(&self, tail: &Joint, head: &Joint, places: [usize; 4], lanes: usize) {
        assert!(places.iter().all(|place| self.places.contains(place)));
        match (self.sink, &self.layout) {
            (Sink::Buffer(buffer), Some(layout)) => {
                let bytes = 4 * layout.stride as usize;
                let quads = places.map(|place| buffer.pointer(place * bytes, bytes));
                quads.iter().for_each(|quad| prefetch::ahead_of_writer(*quad, bytes));
                // SAFETY: the quads are this thread's. The usual case has a copy of its own, without loops.
                unsafe {
                    if lanes >= 4 {
                        store(tail, head, layout, &quads)
                    } else {
                        store(tail, head, layout, &quads[..lanes])
                    }
                }
            }
            (Sink::Bounds(bounds), _) => {
                let mut bounds = bounds.lock().unwrap_or_else(PoisonError::into_inner);
                for [x, y, ..] in tail.edges.iter().chain(&head.edges) {
                    x.lanes().iter().zip(y.lanes()).take(lanes).for_each(|(x, y)| bounds.enclose_point([*x, *y]));
                }
            }
            _ => {}
        }
    }
}

#[inline(always)]
unsafe fn store(tail: &Joint, head: &Joint, layout: &VertexLayout, quads: &[*mut u8]) {
    for (vertex, corner) in layout.corners.into_iter().enumerate() {
        let joint = if (corner as u32) < 2 { tail } else { head };
        let ([x, y, u, v], color, zero) = (joint.edges[corner as usize % 2], joint.color.to_bits(), Portable::zero());
        macro_rules! put {
            ($offset:ident, $length:literal, $words:expr) => {
                for (lane, quad) in quads.iter().enumerate() {
                    let (row, offset) =
                        (Portable::row($words, lane), vertex * layout.stride as usize + layout.$offset as usize);
                    // SAFETY: the caller has room for the quad, and a valid layout's attributes lie inside its stride.
                    unsafe {
                        std::ptr::copy_nonoverlapping(row.lanes().as_ptr().cast(), quad.add(offset), 4 * $length)
                    };
                }
            };
        }
        match layout.position_format {
            PositionFormat::Skip => {}
            PositionFormat::Xy => put!(position_offset, 2, [x, y, zero, zero]),
            PositionFormat::Xyz => put!(position_offset, 3, [x, y, zero, zero]),
        }
        match layout.color_format {
            ColorFormat::Skip => {}
            ColorFormat::RgbaBytes => put!(color_offset, 1, [joint.color; 4]),
            ColorFormat::BgraBytes => put!(color_offset, 1, [Lanes::from_bits(swap_red_and_blue(color)); 4]),
            ColorFormat::RgbaFloats => put!(color_offset, 4, to_floats::<Portable>(color)),
        }
        if layout.uv_format == UvFormat::Floats {
            put!(uv_offset, 2, [u, v, zero, zero]);
        }
    }
}
