//! The ways to write a node's particles, and the smallest that gives the engine's picture.

use super::{Adapter, InBatch, Quads, placement};
use crate::{Instance, PositionFormat, Result, UvFormat, VertexLayout};

/// What is written for each particle, from the smallest to the most general.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[repr(u32)]
pub enum ParticleForm {
    /// A `qs_instance`.
    Instances,
    /// Four vertices of x, y and colour bytes.
    Corners,
    /// Four vertices of x, y, colour bytes, u and v.
    FlatQuads,
    /// A `qs_quad`.
    Quads,
}

impl ParticleForm {
    pub(crate) const ALL: [Self; 4] = [Self::Instances, Self::Corners, Self::FlatQuads, Self::Quads];

    fn layout(self) -> Option<VertexLayout> {
        match self {
            Self::Instances => None,
            Self::Corners => {
                Some(VertexLayout { stride: 12, uv_format: UvFormat::Skip, uv_offset: 0, ..VertexLayout::sdl() })
            }
            Self::FlatQuads => Some(VertexLayout::sdl()),
            Self::Quads => Some(VertexLayout::cocos2dx()),
        }
    }

    pub(super) fn bytes(self) -> usize {
        self.layout().map_or(size_of::<Instance>(), |layout| 4 * layout.stride as usize)
    }
}

/// What the small forms leave out, since it is the same for all of a node's particles.
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(C)]
pub struct SharedLook {
    /// Left u, top v, right u and bottom v.
    pub texture_rect: [f32; 4],
    /// The columns and rows of frames that the rectangle is cut into.
    pub grid: [f32; 2],
    /// A particle's height over its width.
    pub aspect_ratio: f32,
}

impl Default for SharedLook {
    fn default() -> Self {
        Self { texture_rect: [0.0, 0.0, 1.0, 1.0], grid: [1.0; 2], aspect_ratio: 1.0 }
    }
}

impl SharedLook {
    pub(super) fn has_frames(&self) -> bool {
        self.grid != [1.0; 2]
    }

    /// The smallest form in which both can share a draw call.
    pub(super) fn form_beside(&self, other: &Self) -> ParticleForm {
        if (self.texture_rect, self.grid) != (other.texture_rect, other.grid) {
            ParticleForm::FlatQuads
        } else if self.aspect_ratio != other.aspect_ratio {
            ParticleForm::Corners
        } else {
            ParticleForm::Instances
        }
    }
}

impl Adapter {
    /// Follows the node's texture rectangle, and gives the smallest form for its particles under this transform.
    #[inline(always)]
    pub(super) fn needs(&mut self, quads: &Quads, transform: &[f32; 16]) -> Result<(ParticleForm, SharedLook)> {
        self.texturing.follow(&mut self.system, quads, false)?;
        self.drop_beyond(quads);
        let config = self.system.config();
        let mut look =
            SharedLook { texture_rect: config.texture_rect, aspect_ratio: config.aspect_ratio, grid: [1.0; 2] };
        let mut keeps_shapes = placement::keeps_shapes(transform);
        if let Some(extras) = self.system.extras_ref() {
            look.grid = [extras.atlas_columns as f32, extras.atlas_rows as f32];
            // Each particle keeps the transform of its birth, which may have stretched it.
            keeps_shapes &= !extras.world_space;
        }
        let form = match self.system.needs_quads() {
            true if self.system.varies_texture() => ParticleForm::FlatQuads,
            false if keeps_shapes => ParticleForm::Instances,
            _ => ParticleForm::Corners,
        };
        Ok((if self.can_write_through(transform) { form } else { ParticleForm::Quads }, look))
    }

    /// Whether the system can write finished vertices by itself, without the node's quads.
    #[inline(always)]
    pub(super) fn can_write_through(&self, transform: &[f32; 16]) -> bool {
        placement::is_flat(transform) && !self.texturing.is_per_quad()
    }

    /// Fetches the particles of the `next` node meanwhile.
    #[inline(always)]
    pub(super) fn write_through(
        &mut self,
        form: ParticleForm,
        transform: &[f32; 16],
        buffer: &mut [u8],
        next: Option<&Self>,
    ) -> Result<()> {
        if self.set_output(placement::affine(transform)).is_err() {
            // Nothing would show through such a transform.
            buffer.fill(0);
            return Ok(());
        }
        self.use_form(form)?;
        next.inspect(|next| next.system.prefetch_extension());
        self.system.write_before(buffer.into(), next.map(|next| &next.system))?;
        self.was_drawn = !self.is_exposed;
        if self.is_exposed { self.aim_at_quads([0.0; 2]) } else { Ok(()) }
    }

    /// Writes the node's own quads, or its part of a batch node's.
    #[inline]
    pub(super) fn write_quads(&mut self, quads: &mut Quads, batch: Option<InBatch>) -> Result<()> {
        self.texturing.follow(&mut self.system, quads, batch.is_some())?;
        self.drop_beyond(quads);
        if let Err(error) = self.aim_at_quads(batch.map_or([0.0; 2], |batch| batch.position)) {
            self.complain(error);
        }
        self.system.write(&mut *quads.all)?;
        self.texturing.finish(&self.system, quads, batch);
        Ok(())
    }

    /// A batch has no quads for the particles that a lowered capacity is about to drop.
    #[inline(always)]
    fn drop_beyond(&mut self, quads: &Quads) {
        if self.system.quad_count() > quads.all.len() {
            self.system.truncate_slots(quads.all.len() / self.system.quads_per_particle());
        }
    }

    #[inline(always)]
    pub(super) fn aim_at_quads(&mut self, [x, y]: [f32; 2]) -> Result<()> {
        if !self.texturing.is_per_quad() {
            self.use_form(ParticleForm::Quads)?;
        } else if self.form.take().is_some() {
            let (position_format, uv_format) = (PositionFormat::Xy, UvFormat::Skip);
            self.system.set_layout(&VertexLayout { position_format, uv_format, ..VertexLayout::cocos2dx() })?;
        }
        self.set_output([1.0, 0.0, 0.0, 1.0, x, y])
    }

    #[inline(always)]
    fn set_output(&mut self, transform: [f32; 6]) -> Result<()> {
        if transform == self.system.placement().output { Ok(()) } else { self.system.set_output_transform(transform) }
    }

    #[inline(always)]
    fn use_form(&mut self, form: ParticleForm) -> Result<()> {
        if self.form.replace(form) != Some(form) {
            match form.layout() {
                Some(layout) => self.system.set_layout(&layout)?,
                None => self.system.use_instances(),
            }
        }
        Ok(())
    }
}
