//! Turns nodes that are drawn one after another into draw calls, and writes each particle once, into the upload buffer.
#![allow(unsafe_code)]

use super::output::{ParticleForm, SharedLook};
use super::quads::{Quads, transform_quads};
use super::{Adapter, placement};
use crate::{Error, Quad, Result};

/// Particles to draw with one texture and blend function.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct DrawItem {
    /// What runs them, or null if they are already in `quads`.
    pub mirror: *mut Adapter,
    /// The node's quads.
    pub quads: *mut Quad,
    /// How many there is room for, or without a `mirror` how many to draw.
    pub quad_count: usize,
    /// From node space to the world: 16 floats, column by column.
    pub transform: *const f32,
    /// Whether it has the texture and blend function of the item before.
    pub joins: bool,
}

/// Items that share a draw call.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(C)]
pub struct Draw {
    /// The number of its first item.
    pub first_item: usize,
    /// How many items it has.
    pub items: usize,
    /// How many particles they have.
    pub particles: usize,
    /// Where in the buffer those start.
    pub offset: usize,
    /// How much of the buffer they take.
    pub bytes: usize,
    /// What is written for each: a `qs_mirror_form`.
    pub form: u32,
    /// What the shader must add to that.
    pub look: SharedLook,
    /// Whether the shader must apply the transform of its only item. Otherwise the particles are in the world.
    pub in_node_space: bool,
}

/// Items whose pointers are good.
#[derive(Clone, Copy)]
pub(crate) struct Items<'a>(&'a [DrawItem]);

/// One item, for as long as no other is open: a node that is visited twice is in two.
struct Open<'a> {
    adapter: Option<&'a mut Adapter>,
    quads: Quads<'a>,
    transform: &'a [f32; 16],
}

impl<'a> Items<'a> {
    /// # Safety
    ///
    /// Each pointer is as its comment says, to memory that nothing else uses meanwhile.
    pub unsafe fn new(items: &'a [DrawItem]) -> Result<Self> {
        let is_usable = |item: &DrawItem| !item.transform.is_null() && !item.quads.is_null();
        items.iter().all(is_usable).then_some(Self(items)).ok_or(Error::Invalid { field: "items", reason: "hold null" })
    }

    #[inline(always)]
    fn open<T>(self, index: usize, in_node_space: bool, body: impl FnOnce(Open) -> T) -> T {
        let item = &self.0[index];
        // SAFETY: see `new`. The references end with `body`.
        unsafe {
            let all = std::slice::from_raw_parts_mut(item.quads, item.quad_count);
            let transform = if in_node_space { &placement::NODE_SPACE } else { &*item.transform.cast() };
            body(Open { adapter: item.mirror.as_mut(), quads: Quads { textured: all.len().min(1), all }, transform })
        }
    }

    /// Fills `draws` with no form smaller than `smallest`, and returns how many it took.
    pub fn plan(self, smallest: ParticleForm, draws: &mut [Draw]) -> Result<usize> {
        let (mut first_item, mut offset, mut taken) = (0, 0, 0);
        for group in self.0.chunk_by(|_, next| next.joins) {
            let draw = self.plan_draw(Draw { first_item, items: group.len(), offset, ..Draw::default() }, smallest)?;
            *draws.get_mut(taken).ok_or(Error::Invalid { field: "draws", reason: "are too few" })? = draw;
            (first_item, offset, taken) = (first_item + draw.items, offset + draw.bytes, taken + 1);
        }
        Ok(taken)
    }

    /// Finds the smallest form that serves all the items, since another would take another draw call.
    fn plan_draw(self, mut draw: Draw, smallest: ParticleForm) -> Result<Draw> {
        draw.in_node_space =
            draw.items == 1 && !self.open(draw.first_item, false, |item| placement::keeps_shapes(item.transform));
        let mut form = smallest;
        for index in draw.first_item..draw.first_item + draw.items {
            self.0.get(index + 2).inspect(|later| Adapter::prefetch_state(later.mirror));
            self.open(index, draw.in_node_space, |Open { adapter, quads, transform }| -> Result<()> {
                let Some(adapter) = adapter else {
                    (form, draw.particles) = (ParticleForm::Quads, draw.particles + quads.all.len());
                    return Ok(());
                };
                let (needed, look) = adapter.needs(&quads, transform)?;
                if index == draw.first_item {
                    draw.look = look;
                }
                form = form.max(needed).max(look.form_beside(&draw.look));
                draw.particles += adapter.system.quad_count();
                Ok(())
            })?;
        }
        if form == ParticleForm::Corners && draw.look.has_frames() {
            form = ParticleForm::FlatQuads;
        }
        if form >= ParticleForm::FlatQuads {
            draw.look = SharedLook::default();
        }
        Ok(Draw { form: form as u32, bytes: draw.particles * form.bytes(), ..draw })
    }

    /// Moves the particles of a planned draw, and writes them at its place in `buffer`, which is never read.
    pub fn fill(self, draw: &Draw, form: ParticleForm, buffer: &mut [u8]) -> Result<()> {
        let unplanned = Error::Invalid { field: "draws", reason: "are not the plan for these items and this buffer" };
        let mut rest = buffer.get_mut(draw.offset..).ok_or(unplanned)?;
        self.0.get(draw.first_item..).and_then(|items| items.get(..draw.items)).ok_or(unplanned)?;
        for index in draw.first_item..draw.first_item + draw.items {
            self.0.get(index + 2).inspect(|later| Adapter::prefetch_state(later.mirror));
            let next = self.0.get(index + 1).filter(|next| next.mirror != self.0[index].mirror);
            // SAFETY: see `new`. It is not the one about to be opened.
            let next = next.and_then(|next| unsafe { next.mirror.as_ref() });
            self.open(index, draw.in_node_space, |Open { adapter, mut quads, transform }| -> Result<()> {
                let count = adapter.as_ref().map_or(quads.all.len(), |adapter| adapter.system.quad_count());
                let place = rest.split_off_mut(..count * form.bytes()).ok_or(unplanned)?;
                match adapter {
                    Some(adapter) if adapter.can_write_through(transform) => {
                        return adapter.write_through(form, transform, place, next);
                    }
                    Some(adapter) => adapter.write_quads(&mut quads, None)?,
                    None => {}
                }
                transform_quads(quads.all, transform, bytemuck::try_cast_slice_mut(place).map_err(|_| unplanned)?);
                Ok(())
            })?;
        }
        Ok(())
    }

    /// Puts an item's particles into its own quads, for the engine's renderer. Returns how many there are.
    pub fn fill_own_quads(self, index: usize) -> Result<usize> {
        self.open(index, true, |Open { adapter, mut quads, .. }| match adapter {
            Some(adapter) => adapter.write_quads(&mut quads, None).map(|()| adapter.system.quad_count()),
            None => Ok(quads.all.len()),
        })
    }
}
