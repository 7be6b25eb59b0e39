//! A vertex layout, compiled into the stores that the writer makes.

use crate::config::{ColorFormat, Instance, UvFormat, VertexLayout};
use crate::error::Result;

/// The 4-byte words that a quad is made from.
pub(super) mod word {
    /// x and y of each corner come first.
    pub const RGBA: usize = 8;
    pub const ZERO: usize = 9;
    /// Left u, top v, right u, bottom v.
    pub const RECT: usize = 10;
    pub const BGRA: usize = 14;
    pub const CHANNELS: usize = 15;
    pub const COUNT: usize = 19;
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
        let color = match layout.color_format {
            ColorFormat::BgraBytes => word::BGRA,
            ColorFormat::RgbaFloats => word::CHANNELS,
            _ => word::RGBA,
        };
        let (attributes, stride) = (layout.attributes(), layout.stride as usize);
        let mut sorted = Self { offsets: [0; _], words: [0; _], count: 0 };
        let mut offset = 0;
        while offset < 4 * stride {
            let corner = layout.corners[offset / stride] as usize;
            let words = [
                [2 * corner, 2 * corner + 1, word::ZERO, 0],
                [color, color + 1, color + 2, color + 3],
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

/// One store into a quad, of up to four adjacent words.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Piece {
    pub offset: u16,
    pub length: u8,
    pub words: [u8; 4],
}

/// The stores for a layout that has no writer of its own.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Pieces {
    /// No attribute is longer than a piece, so a quad's twelve never need more.
    list: [Piece; 12],
    count: u8,
    pub float_colors: bool,
}

impl Pieces {
    fn of(layout: &VertexLayout) -> Self {
        let Words { offsets, words, count } = Words::of(layout);
        let mut pieces = Self { float_colors: layout.color_format == ColorFormat::RgbaFloats, ..Self::default() };
        for (&offset, &word) in offsets.iter().zip(&words).take(count) {
            let is_open =
                |piece: &Piece| piece.length < 4 && offset == usize::from(piece.offset + 4 * u16::from(piece.length));
            if !pieces.as_slice().last().is_some_and(is_open) {
                pieces.list[usize::from(pieces.count)].offset = offset as u16;
                pieces.count += 1;
            }
            let piece = &mut pieces.list[usize::from(pieces.count) - 1];
            piece.words[usize::from(piece.length)] = word as u8;
            piece.length += 1;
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
    pub(super) style: Style,
}

impl Output {
    pub(crate) const QUADS: Self = Self { style: Style::Cocos2dx, bytes: 4 * READY_MADE[0].stride, dense: true };
    pub(crate) const INSTANCES: Self =
        Self { style: Style::Instances, bytes: size_of::<Instance>() as u32, dense: true };

    pub fn vertices(layout: &VertexLayout) -> Result<Self> {
        layout.validate()?;
        // An offset that is not used must not make two layouts differ.
        let layout = &VertexLayout {
            uv_offset: if layout.uv_format == UvFormat::Skip { 0 } else { layout.uv_offset },
            ..*layout
        };
        let style = match READY_MADE.iter().position(|ready| ready == layout) {
            Some(3) if !cfg!(feature = "cocos2dx") => Style::Pieces(Pieces::of(layout)),
            Some(index) => [Style::Cocos2dx, Style::Axmol, Style::Sdl, Style::Untextured][index],
            None => Style::Pieces(Pieces::of(layout)),
        };
        let written: usize = layout.attributes().iter().map(|(_, words)| 4 * words).sum();
        Ok(Self { style, bytes: 4 * layout.stride, dense: written == layout.stride as usize })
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
