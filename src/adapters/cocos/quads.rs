//! The engine's quads. They are its only record of the texture rectangle, and a subclass may give each its own.

use bytemuck::{cast, cast_ref};
use wide::f32x4;

use super::placement::is_flat;
use crate::{Config, Quad, Result, System, Vertex};

pub(crate) struct Quads<'a> {
    /// Every quad that the node may write.
    pub all: &'a mut [Quad],
    /// How many of them, from the first, have texture coordinates that must be kept.
    pub textured: usize,
}

/// A node's place in a batch node.
#[derive(Clone, Copy)]
pub(super) struct InBatch {
    pub position: [f32; 2],
    /// Whether the quads that were hidden still are.
    pub is_still: bool,
}

/// What the engine's update leaves alone in a quad: the bits of u, v and z at each corner.
type Untouched = [[u32; 3]; 4];

#[inline(always)]
fn untouched(quad: &Quad) -> Untouched {
    quad.vertices.map(|vertex| [vertex.uv[0], vertex.uv[1], vertex.position[2]].map(f32::to_bits))
}

/// A quad of no size that shows this rectangle.
fn blank([left, top, right, bottom]: [f32; 4]) -> Quad {
    let corners = [[left, top], [left, bottom], [right, top], [right, bottom]];
    Quad { vertices: corners.map(|uv| Vertex { uv, ..Vertex::default() }) }
}

#[derive(Debug, Default)]
pub(super) struct Texturing {
    /// The first quad and the last live one, as we left them.
    left: Option<[Untouched; 2]>,
    last_live: usize,
    has_rectangle: bool,
    /// Whether the quads differ, so that only their x, y and colour may be written.
    per_quad: bool,
    /// Whether the engine never sees the quads, so that they say nothing.
    is_fixed: bool,
}

impl Texturing {
    pub fn fixed() -> Self {
        Self { is_fixed: true, ..Self::default() }
    }

    #[inline(always)]
    fn sample(&self, quads: &Quads) -> Option<[Untouched; 2]> {
        Some([untouched(quads.all.first()?), untouched(quads.all.get(self.last_live)?)])
    }

    #[inline(always)]
    pub fn follow(&mut self, system: &mut System, quads: &Quads, batched: bool) -> Result<()> {
        if self.is_fixed {
            return Ok(());
        }
        let sample = self.sample(quads);
        if sample.is_none() || sample != self.left {
            self.read(system, quads, batched)?;
            self.left = sample;
        }
        Ok(())
    }

    #[inline(always)]
    pub fn is_per_quad(&self) -> bool {
        self.per_quad
    }

    fn read(&mut self, system: &mut System, quads: &Quads, batched: bool) -> Result<()> {
        let textured = &quads.all[..quads.textured];
        let Some(first) = textured.first() else { return Ok(()) };
        // A batch node can wipe a child's quads as it makes room for another child.
        if batched && untouched(first) == Untouched::default() {
            return Ok(());
        }
        let ([left, top], [right, bottom]) = (first.vertices[0].uv, first.vertices[3].uv);
        let texture_rect = [left, top, right, bottom];
        let plain = untouched(&blank(texture_rect));
        let differ = textured.iter().any(|quad| untouched(quad) != plain);
        if differ && self.has_rectangle && (system.extras().frame_count() > 1 || system.varies_texture()) {
            // Those are our own: atlas frames, ribbons or turned images.
            return Ok(());
        }
        let usable = texture_rect == system.config().texture_rect
            || system.set_config(&Config { texture_rect, ..*system.config() }).is_ok();
        self.has_rectangle = true;
        self.per_quad = differ || !usable;
        Ok(())
    }

    /// Follows the writing of the live quads.
    #[inline(always)]
    pub fn finish(&mut self, system: &System, quads: &mut Quads, batch: Option<InBatch>) {
        if let Some(batch) = batch {
            // A batch node draws every quad, and shuffles them wrongly when its children are reordered.
            let shown = if batch.is_still { quads.all.len().min(self.last_live + 1) } else { quads.all.len() };
            self.hide(system, quads.all.get_mut(system.quad_count()..shown).unwrap_or_default());
        }
        self.last_live = system.quad_count().saturating_sub(1);
        self.left = self.sample(quads);
    }

    fn hide(&self, system: &System, quads: &mut [Quad]) {
        if self.per_quad {
            quads.iter_mut().flat_map(|quad| &mut quad.vertices).for_each(|vertex| vertex.position[..2].fill(0.0));
        } else {
            quads.fill(blank(system.config().texture_rect));
        }
    }

    /// Gives the rectangle to the quads from number `first_new` on, unless none has been seen yet.
    pub fn extend(&mut self, system: &System, quads: &mut Quads, first_new: usize) {
        self.left = None;
        if first_new >= quads.all.len() {
            // These may be new memory, of which only the first has been written.
            self.last_live = 0;
        }
        // The older ones may show atlas frames.
        let first_new = if self.per_quad { first_new } else { 0 };
        if let Some(new) = quads.all.get_mut(first_new..quads.textured).filter(|_| self.has_rectangle) {
            new.fill(blank(system.config().texture_rect));
        }
    }
}

/// The renderer's vertex pass: copies quads, taking their positions through a matrix given column by column.
#[inline]
pub(crate) fn transform_quads(from: &[Quad], m: &[f32; 16], to: &mut [Quad]) {
    if is_flat(m) && transform_flat(from, m, to) {
        return;
    }
    for (from, to) in from.iter().zip(to) {
        to.vertices = from.vertices.map(|vertex| {
            let [x, y, z] = vertex.position;
            let position = std::array::from_fn(|row| x * m[row] + y * m[4 + row] + z * m[8 + row] + m[12 + row]);
            Vertex { position, ..vertex }
        });
    }
}

/// Takes two corners at a time, as if every z were 0. Returns whether that was so.
#[inline]
fn transform_flat(from: &[Quad], m: &[f32; 16], to: &mut [Quad]) -> bool {
    let twice = |x, y| f32x4::from_array([x, y, x, y]);
    let (straight, across, shift) = (twice(m[0], m[5]), twice(m[4], m[1]), twice(m[12], m[13]));
    let mut depths = [f32x4::ZERO; 2];
    for (from, to) in from.iter().zip(to) {
        // Two vertices are x y z colour, u v x y, z colour u v.
        let pairs: &[[[f32; 4]; 3]; 2] = cast_ref(from);
        *to = cast(pairs.map(|[first, middle, last]| {
            depths = [depths[0] | f32x4::from_array(first), depths[1] | f32x4::from_array(last)];
            let corners = f32x4::from_array([first[0], first[1], middle[2], middle[3]]);
            let swapped = f32x4::from_array([first[1], first[0], middle[3], middle[2]]);
            let [x0, y0, x1, y1] = (corners * straight + swapped * across + shift).to_array();
            [[x0, y0, first[2], first[3]], [middle[0], middle[1], x1, y1], last]
        }));
    }
    depths[0].to_array()[2] == 0.0 && depths[1].to_array()[0] == 0.0
}
