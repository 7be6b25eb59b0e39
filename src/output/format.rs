//! A vertex layout, compiled into the stores that the writer makes.

use crate::config::{ColorFormat, Instance, UvFormat, VertexLayout};
use crate::error::Result;

/// The 4-byte words that a quad is made from.
pub(super) mod word {
    /// x and y of each corner come first.
    pub const ZERO: usize = 8;
    /// Left u, top v, right u, bottom v.
    pub const RECT: usize = 9;
    /// One word of bytes, or four floats.
    pub const COLOR: usize = 13;
    pub const COUNT: usize = 17;
}

/// Three floats of position, four of colour and two of texture.
const MOST_VERTEX_WORDS: usize = 9;
/// The bytes of the largest quad without gaps.
pub(super) const LARGEST_DENSE: usize = 16 * MOST_VERTEX_WORDS;

/// The words of a quad in memory order, each with its byte offset.
pub(super) struct Words {
    pub offsets: [usize; 4 * MOST_VERTEX_WORDS],
    pub words: [usize; 4 * MOST_VERTEX_WORDS],
    pub count: usize,
}

impl Words {
    pub const fn of(layout: &VertexLayout) -> Self {
        let (attributes, stride) = (layout.attributes(), layout.stride as usize);
        let mut sorted = Self { offsets: [0; _], words: [0; _], count: 0 };
        let mut offset = 0;
        while offset < 4 * stride {
            let corner = layout.corners[offset / stride] as usize;
            let words = [
                [2 * corner, 2 * corner + 1, word::ZERO, 0],
                [word::COLOR, word::COLOR + 1, word::COLOR + 2, word::COLOR + 3],
                [word::RECT + (corner & 2), word::RECT + 1 + 2 * (corner & 1), 0, 0],
            ];
            let mut attribute = 0;
            while attribute < attributes.len() {
                let (start, length) = attributes[attribute];
                let inside = (offset % stride).wrapping_sub(start);
                if inside < 4 * length && inside.is_multiple_of(4) {
                    sorted.offsets[sorted.count] = offset;
                    sorted.words[sorted.count] = words[attribute][inside / 4];
                    sorted.count += 1;
                }
                attribute += 1;
            }
            offset += 1;
        }
        sorted
    }
}

/// One store into a quad, of 1, 2, 4 or 8 adjacent words.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Piece {
    pub offset: u16,
    pub length: u8,
    /// Each is under `word::COUNT`.
    pub words: [u8; 8],
}

/// The stores for a layout that has no writer of its own.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Pieces {
    pub color_format: ColorFormat,
    count: u8,
    /// Three floats of position take two, and the other attributes one each.
    list: [Piece; 16],
    layout: VertexLayout,
}

impl Pieces {
    fn of(layout: &VertexLayout) -> Self {
        let Words { offsets, words, count } = Words::of(layout);
        let mut pieces =
            Self { color_format: layout.color_format, count: 0, list: Default::default(), layout: *layout };
        let mut first = 0;
        while first < count {
            let run = (first..count).take(8).take_while(|&next| offsets[next] == offsets[first] + 4 * (next - first));
            let (length, piece) = (1 << run.count().ilog2(), &mut pieces.list[usize::from(pieces.count)]);
            (piece.offset, piece.length) = (offsets[first] as u16, length as u8);
            piece.words.iter_mut().zip(&words[first..]).for_each(|(to, &word)| *to = word as u8);
            (first, pieces.count) = (first + length, pieces.count + 1);
        }
        pieces
    }

    #[inline(always)]
    pub fn as_slice(&self) -> &[Piece] {
        &self.list[..usize::from(self.count)]
    }
}

/// The layouts that get a writer of their own, in the order of `Style`'s first variants.
pub(super) const READY_MADE: [VertexLayout; 4] = [
    VertexLayout::cocos2dx(),
    VertexLayout::axmol(),
    VertexLayout::sdl(),
    VertexLayout { stride: 12, uv_format: UvFormat::Skip, uv_offset: 0, ..VertexLayout::sdl() },
];

#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(u8)]
#[allow(clippy::large_enum_variant, reason = "choosing a layout must not allocate")]
pub(super) enum Style {
    Cocos2dx,
    Axmol,
    Sdl,
    /// x, y and colour bytes alone, for the cocos2d-x adapter. Builds without that leave its writer out.
    Untextured,
    Pieces(Pieces),
    Instances,
}

/// What is written for each particle.
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(C)]
pub(crate) struct Output {
    bytes: u32,
    /// Whether every byte is written.
    pub(super) dense: bool,
    /// Whether a ready-made layout is to have red and blue swapped.
    pub(super) is_bgra: bool,
    pub(super) style: Style,
}

impl Output {
    pub(crate) const QUADS: Self =
        Self { style: Style::Cocos2dx, bytes: 4 * READY_MADE[0].stride, dense: true, is_bgra: false };
    pub(crate) const INSTANCES: Self =
        Self { style: Style::Instances, bytes: size_of::<Instance>() as u32, ..Self::QUADS };

    pub fn vertices(layout: &VertexLayout) -> Result<Self> {
        layout.validate()?;
        // Neither an offset that is not used nor the order of colour bytes makes for another writer.
        let is_bgra = layout.color_format == ColorFormat::BgraBytes;
        let plain = VertexLayout {
            color_format: if is_bgra { ColorFormat::RgbaBytes } else { layout.color_format },
            uv_offset: if layout.uv_format == UvFormat::Skip { 0 } else { layout.uv_offset },
            ..*layout
        };
        let style = match READY_MADE.iter().position(|&ready| ready == plain) {
            Some(3) if !cfg!(feature = "cocos2dx") => Style::Pieces(Pieces::of(layout)),
            Some(index) => [Style::Cocos2dx, Style::Axmol, Style::Sdl, Style::Untextured][index],
            None => Style::Pieces(Pieces::of(layout)),
        };
        let written: usize = layout.attributes().iter().map(|(_, words)| 4 * words).sum();
        Ok(Self { style, bytes: 4 * layout.stride, is_bgra, dense: written == layout.stride as usize })
    }

    /// None for instances.
    pub(super) fn layout(&self) -> Option<VertexLayout> {
        let ready_made = match &self.style {
            Style::Cocos2dx => READY_MADE[0],
            Style::Axmol => READY_MADE[1],
            Style::Sdl => READY_MADE[2],
            Style::Untextured => READY_MADE[3],
            Style::Pieces(pieces) => return Some(pieces.layout),
            Style::Instances => return None,
        };
        Some(if self.is_bgra {
            VertexLayout { color_format: ColorFormat::BgraBytes, ..ready_made }
        } else {
            ready_made
        })
    }

    #[inline(always)]
    pub fn takes_instances(&self) -> bool {
        matches!(self.style, Style::Instances)
    }

    /// For each particle.
    #[inline(always)]
    pub fn bytes(&self) -> usize {
        self.bytes as usize
    }
}
