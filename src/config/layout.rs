//! What an update writes for each particle.

use bytemuck::{NoUninit, Pod, Zeroable};

use super::table::{LISTED, Settings, choice, ranges};
use crate::{Error, Result};

/// A vertex of cocos2d-x, and of the default layout.
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Vertex {
    /// x and y in points; z is 0.
    pub position: [f32; 3],
    /// Red, green, blue and alpha.
    pub color: [u8; 4],
    /// Texture coordinates; v is 0 at the top of the image.
    pub uv: [f32; 2],
}

/// One particle in the default layout: the same 96 bytes as cocos2d-x's `V3F_C4B_T2F_Quad`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Quad {
    /// Top-left, bottom-left, top-right and bottom-right.
    pub vertices: [Vertex; 4],
}

/// One particle as one record, for instanced drawing or point sprites.
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Instance {
    /// x and y in points.
    pub center: [f32; 2],
    /// Width in points. The height is this times `aspect_ratio`.
    pub size: f32,
    /// Clockwise on screen, in 65536ths of a turn.
    pub rotation: u16,
    /// The atlas frame, or 0 without an atlas.
    pub frame: u16,
    /// Red, green, blue and alpha.
    pub color: [u8; 4],
}

/// How a vertex holds its position.
#[derive(Clone, Copy, Debug, PartialEq, Eq, NoUninit)]
#[repr(u32)]
pub enum PositionFormat {
    /// Not written.
    Skip,
    /// Two floats.
    Xy,
    /// Three floats, the last 0.
    Xyz,
}
choice!(PositionFormat: Skip "skip", Xy "xy", Xyz "xyz");

/// How a vertex holds its colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq, NoUninit)]
#[repr(u32)]
pub enum ColorFormat {
    /// Not written.
    Skip,
    /// Four bytes: red, green, blue, alpha.
    RgbaBytes,
    /// Four bytes: blue, green, red, alpha.
    BgraBytes,
    /// Four floats from 0 to 1: the bytes divided by 255.
    RgbaFloats,
}
choice!(ColorFormat: Skip "skip", RgbaBytes "rgbaBytes", BgraBytes "bgraBytes", RgbaFloats "rgbaFloats");

/// How a vertex holds its texture coordinates.
#[derive(Clone, Copy, Debug, PartialEq, Eq, NoUninit)]
#[repr(u32)]
pub enum UvFormat {
    /// Not written.
    Skip,
    /// Two floats.
    Floats,
}
choice!(UvFormat: Skip "skip", Floats "floats");

/// A corner of a particle's image.
#[derive(Clone, Copy, Debug, PartialEq, Eq, NoUninit)]
#[repr(u32)]
#[allow(missing_docs)]
pub enum Corner {
    TopLeft,
    BottomLeft,
    TopRight,
    BottomRight,
}
choice!(Corner: TopLeft "topLeft", BottomLeft "bottomLeft", TopRight "topRight", BottomRight "bottomRight");

/// A host's vertex. Each particle is four of them. Bytes that no attribute covers are left alone.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(C)]
pub struct VertexLayout {
    /// Set by the ready-made layouts.
    pub struct_size: u32,
    /// Bytes from one vertex to the next, at most 2048.
    pub stride: u32,
    /// How the position is held.
    pub position_format: PositionFormat,
    /// Bytes from the start of the vertex. Nothing needs to be aligned.
    pub position_offset: u32,
    /// How the colour is held.
    pub color_format: ColorFormat,
    /// Bytes from the start of the vertex.
    pub color_offset: u32,
    /// How the texture coordinates are held.
    pub uv_format: UvFormat,
    /// Bytes from the start of the vertex.
    pub uv_offset: u32,
    /// The order of a particle's vertices.
    pub corners: [Corner; 4],
}

// SAFETY: every field is made of 4-byte integers, so there is no padding. The derive cannot see that in an enum array.
#[allow(unsafe_code)]
unsafe impl NoUninit for VertexLayout {}

ranges! { VertexLayout:
    stride (1.0, 2048.0), position_format LISTED, position_offset (0.0, 2048.0), color_format LISTED,
    color_offset (0.0, 2048.0), uv_format LISTED, uv_offset (0.0, 2048.0), corners LISTED
}

impl VertexLayout {
    /// cocos2d-x's and Axmol 2's, as in [`Vertex`]: x, y, z, colour bytes, u, v.
    pub const fn cocos2dx() -> Self {
        Self {
            struct_size: size_of::<Self>() as u32,
            stride: 24,
            position_format: PositionFormat::Xyz,
            position_offset: 0,
            color_format: ColorFormat::RgbaBytes,
            color_offset: 12,
            uv_format: UvFormat::Floats,
            uv_offset: 16,
            corners: [Corner::TopLeft, Corner::BottomLeft, Corner::TopRight, Corner::BottomRight],
        }
    }

    /// Axmol 3's `V3F_T2F_C4B`: x, y, z, u, v, colour bytes. Axmol 2 has [`Self::cocos2dx`].
    pub const fn axmol() -> Self {
        Self { uv_offset: 12, color_offset: 20, ..Self::cocos2dx() }
    }

    /// SDL2's `SDL_Vertex`: x, y, colour bytes, u, v.
    pub const fn sdl() -> Self {
        Self { stride: 20, position_format: PositionFormat::Xy, color_offset: 8, uv_offset: 12, ..Self::cocos2dx() }
    }

    /// SDL3's `SDL_Vertex`: x, y, colour floats, u, v.
    pub const fn sdl3() -> Self {
        Self { stride: 32, color_format: ColorFormat::RgbaFloats, uv_offset: 24, ..Self::sdl() }
    }

    /// The default vertex of a `Mesh` in LÖVE 11: x, y, u, v, colour bytes.
    pub const fn love() -> Self {
        Self { uv_offset: 8, color_offset: 16, ..Self::sdl() }
    }

    /// The offset and the number of 4-byte words of the position, the colour and the texture coordinates.
    pub(crate) const fn attributes(&self) -> [(usize, usize); 3] {
        [
            (self.position_offset as usize, [0, 2, 3][self.position_format as usize]),
            (self.color_offset as usize, [0, 1, 1, 4][self.color_format as usize]),
            (self.uv_offset as usize, [0, 2][self.uv_format as usize]),
        ]
    }

    /// Checks that the attributes fit in the stride without overlapping, and that each corner occurs once.
    pub fn validate(&self) -> Result<()> {
        self.check_ranges()?;
        let spans = self.attributes().map(|(offset, words)| offset..offset + 4 * words);
        for (index, field) in ["position_offset", "color_offset", "uv_offset"].into_iter().enumerate() {
            let span = &spans[index];
            if !span.is_empty() && span.end > self.stride as usize {
                return Err(Error::Invalid { field, reason: "puts its attribute past the stride" });
            }
            if spans[..index].iter().any(|other| span.start.max(other.start) < span.end.min(other.end)) {
                return Err(Error::Invalid { field, reason: "makes two attributes overlap" });
            }
        }
        if !Self::cocos2dx().corners.iter().all(|corner| self.corners.contains(corner)) {
            return Err(Error::Invalid { field: "corners", reason: "must name each corner once" });
        }
        Ok(())
    }

    /// Six indices, `u16` or `u32`, for each of `particles`: two triangles, wound as cocos2d-x winds them.
    /// 16-bit indices reach 16,384 particles; draw more in runs of that many, moving the vertex pointer.
    pub fn indices<I: TryFrom<usize>>(&self, particles: usize) -> Result<impl Iterator<Item = I> + use<I>> {
        self.validate()?;
        if particles.checked_mul(4).is_none_or(|vertices| I::try_from(vertices.saturating_sub(1)).is_err()) {
            return Err(Error::Invalid { field: "particles", reason: "are too many for indices of that width" });
        }
        let mut places = [0; 4];
        for (place, corner) in self.corners.into_iter().enumerate() {
            places[corner as usize] = place;
        }
        let triangles = [0, 1, 2, 3, 2, 1].map(|corner| places[corner]);
        let indices = (0..particles).flat_map(move |particle| triangles.map(|place| 4 * particle + place));
        Ok(indices.filter_map(|index| I::try_from(index).ok()))
    }
}

impl Default for VertexLayout {
    fn default() -> Self {
        Self::cocos2dx()
    }
}
