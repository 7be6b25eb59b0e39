//! The writer of ribbons, whose quads have four free corners and a colour at each end.
#![allow(unsafe_code)]

use std::marker::PhantomData;
use std::ops::Range;
use std::sync::PoisonError;

use super::format::Output;
use super::sink::Sink;
use crate::config::{ColorFormat, PositionFormat, UvFormat, VertexLayout};
use crate::simd::{Lanes, Portable, Register};

/// A line across each of four ribbons.
#[derive(Clone, Copy)]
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

    /// Sends the quad between two joints, for as many lanes as there are `places`.
    pub fn send(&self, tail: &Joint, head: &Joint, places: &[usize]) {
        // Each lane's vertices, in the order of `Corner`.
        let corners = [tail.edges[0], tail.edges[1], head.edges[0], head.edges[1]];
        let corners = corners.map(|words| [0, 1, 2, 3].map(|lane| Portable::row(words, lane).to_array()));
        for (lane, &place) in places.iter().enumerate().take(Portable::WIDTH) {
            assert!(self.places.contains(&place));
            match (self.sink, &self.layout) {
                (Sink::Buffer(buffer), Some(layout)) => {
                    let stride = layout.stride as usize;
                    let quad = buffer.pointer(place * 4 * stride, 4 * stride);
                    for (vertex, corner) in layout.corners.into_iter().enumerate() {
                        let color = [tail, head][corner as usize / 2].color.lanes()[lane].to_bits();
                        // SAFETY: the quad is this thread's, and a valid layout's attributes lie inside its stride.
                        unsafe { store(quad.add(vertex * stride), layout, corners[corner as usize][lane], color) };
                    }
                }
                (Sink::Bounds(bounds), _) => {
                    let mut bounds = bounds.lock().unwrap_or_else(PoisonError::into_inner);
                    corners.iter().for_each(|corner| bounds.enclose_point([corner[lane][0], corner[lane][1]]));
                }
                _ => {}
            }
        }
    }
}

#[inline(always)]
unsafe fn store(vertex: *mut u8, layout: &VertexLayout, [x, y, u, v]: [f32; 4], color: u32) {
    macro_rules! put {
        ($offset:ident, $value:expr) => {
            // SAFETY: the caller has room for the vertex.
            unsafe { std::ptr::write_unaligned(vertex.add(layout.$offset as usize).cast(), $value) }
        };
    }
    match layout.position_format {
        PositionFormat::Skip => {}
        PositionFormat::Xy => put!(position_offset, [x, y]),
        PositionFormat::Xyz => put!(position_offset, [x, y, 0.0]),
    }
    match layout.color_format {
        ColorFormat::Skip => {}
        ColorFormat::RgbaBytes => put!(color_offset, color),
        ColorFormat::BgraBytes => put!(color_offset, color.swap_bytes().rotate_right(8)),
        ColorFormat::RgbaFloats => put!(color_offset, color.to_le_bytes().map(|byte| f32::from(byte) * (1.0 / 255.0))),
    }
    if layout.uv_format == UvFormat::Floats {
        put!(uv_offset, [u, v]);
    }
}
