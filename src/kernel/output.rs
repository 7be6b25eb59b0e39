//! A vertex layout, compiled into the stores that the writer makes.

use crate::{ColorFormat, Instance, VertexLayout};

/// The 4-byte words that a vertex can hold. Each attribute is a run of them.
pub(super) mod word {
    pub const POSITION: usize = 0;
    pub const UV: usize = 3;
    pub const RGBA: usize = 5;
    pub const BGRA: usize = 6;
    pub const CHANNELS: usize = 7;
    pub const COUNT: usize = 11;
}

/// The words of a vertex in memory order, each with its byte offset.
pub(super) struct Words {
    pub offsets: [usize; 9],
    pub words: [usize; 9],
    pub count: usize,
}

impl Words {
    pub const fn of(layout: &VertexLayout) -> Self {
        let color = match layout.color_format {
            ColorFormat::BgraBytes => word::BGRA,
            ColorFormat::RgbaFloats => word::CHANNELS,
            _ => word::RGBA,
        };
        let (attributes, first_words) = (layout.attributes(), [word::POSITION, color, word::UV]);
        let mut sorted = Self { offsets: [0; 9], words: [0; 9], count: 0 };
        let mut offset = 0;
        while offset < layout.stride as usize {
            let mut attribute = 0;
            while attribute < attributes.len() {
                let (start, length) = attributes[attribute];
                if offset >= start && offset < start + 4 * length && (offset - start).is_multiple_of(4) {
                    sorted.offsets[sorted.count] = offset;
                    sorted.words[sorted.count] = first_words[attribute] + (offset - start) / 4;
                    sorted.count += 1;
                }
                attribute += 1;
            }
            offset += 1;
        }
        sorted
    }
}

/// One store into a vertex, of up to four adjacent words.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Piece {
    pub offset: u16,
    pub length: u8,
    pub words: [u8; 4],
}

/// The layouts that get a writer of their own, in the order of `Style`'s first variants.
pub(super) const READY_MADE: [VertexLayout; 3] = [VertexLayout::cocos2dx(), VertexLayout::axmol(), VertexLayout::sdl()];

#[derive(Clone, Copy, Debug)]
pub(super) enum Style {
    Cocos2dx,
    Axmol,
    Sdl,
    Pieces { pieces: [Piece; 4], corners: [u8; 4] },
    Instances,
}

/// What is written for each particle.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Output {
    pub(super) style: Style,
    bytes: u32,
}

impl Output {
    pub const QUADS: Self = Self { style: Style::Cocos2dx, bytes: 4 * READY_MADE[0].stride };
    pub const INSTANCES: Self = Self { style: Style::Instances, bytes: size_of::<Instance>() as u32 };

    pub fn vertices(layout: &VertexLayout) -> crate::Result<Self> {
        layout.validate()?;
        let style = match READY_MADE.iter().position(|ready| ready == layout) {
            Some(index) => [Style::Cocos2dx, Style::Axmol, Style::Sdl][index],
            None => Style::Pieces { pieces: pieces(layout), corners: layout.corners.map(|corner| corner as u8) },
        };
        Ok(Self { style, bytes: 4 * layout.stride })
    }

    /// For each particle.
    #[inline(always)]
    pub fn bytes(&self) -> usize {
        self.bytes as usize
    }
}

/// Three attributes of nine words in all never need more than four pieces. The unused ones have no length.
fn pieces(layout: &VertexLayout) -> [Piece; 4] {
    let Words { offsets, words, count } = Words::of(layout);
    let mut pieces = [Piece::default(); 4];
    let mut current = 0;
    for (&offset, &word) in offsets.iter().zip(&words).take(count) {
        let piece = pieces[current];
        let follows_on = offset == usize::from(piece.offset) + 4 * usize::from(piece.length);
        current += usize::from(piece.length == 4 || (piece.length > 0 && !follows_on));
        let piece = &mut pieces[current];
        if piece.length == 0 {
            piece.offset = offset as u16;
        }
        piece.words[usize::from(piece.length)] = word as u8;
        piece.length += 1;
    }
    pieces
}
