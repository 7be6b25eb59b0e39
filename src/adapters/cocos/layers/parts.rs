//! Shares the node's quads among its layers, for drawing.

use super::Adapter;
use crate::Result;
use crate::config::MAX_PARTICLES;

/// What one layer draws.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct Part {
    /// What runs it.
    pub mirror: *mut Adapter,
    /// The first of the node's quads that are its own.
    pub first_quad: usize,
    /// How many those are.
    pub room: usize,
    /// How many quads it has now.
    pub count: usize,
}

impl Adapter {
    /// The quads and slots that a node of this capacity needs, or None if it is drawn as a plain one.
    #[inline]
    pub(crate) fn room(&self, total_particles: usize) -> Option<usize> {
        let own = total_particles.saturating_mul(self.system.quads_per_particle()).min(MAX_PARTICLES as usize);
        (self.layers.is_some() || self.system.needs_quads()).then(|| own + self.room_of_others())
    }

    #[inline(always)]
    pub(in crate::adapters::cocos) fn room_of_others(&self) -> usize {
        self.layers.as_ref().map_or(0, |layers| layers.room)
    }

    /// Fills in the parts, one a layer, of a node with this many quads, and this colour and opacity.
    pub(crate) fn parts(&mut self, quads: usize, color: [u8; 4], parts: &mut [Part]) -> Result<()> {
        parts.fill(Part { mirror: std::ptr::null_mut(), first_quad: 0, room: 0, count: 0 });
        let Some((first, further)) = parts.split_first_mut() else { return Ok(()) };
        let mut start = quads.saturating_sub(self.room_of_others());
        *first = Part { mirror: self, first_quad: 0, room: start, count: self.system.quad_count().min(start) };
        let Some(layers) = &mut self.layers else { return Ok(()) };
        // A node fades with its parent even while it gets no updates.
        layers.follow_fading(&mut self.system, color)?;
        for ((part, layer), role) in further.iter_mut().zip(&mut layers.further).zip(&layers.roles[1..]) {
            let room = role.room.min(quads - start);
            let count = if role.is_idle && !layer.is_exposed { 0 } else { layer.system.quad_count().min(room) };
            *part = Part { mirror: layer, first_quad: start, room, count };
            start += room;
        }
        Ok(())
    }
}
