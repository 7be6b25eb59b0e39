//! The vertex writer: turns vectors of properties into each particle's bytes.
#![allow(unsafe_code)]

use std::mem::MaybeUninit;
use std::ptr::copy_nonoverlapping;

use super::output::{Piece, READY_MADE, Words, word};
use super::sprite::{Diagonals, Shade};
use super::view::{minus, plus};
use crate::lanes::{Bits, Lanes, MAX_WIDTH};
use crate::{Instance, Quad};

/// A tile's quads.
#[derive(Clone, Copy)]
pub(super) struct Quads<'a, L: Lanes> {
    pub centers: &'a [[L; 2]],
    pub diagonals: &'a [Diagonals<L>],
    pub shades: &'a [Shade<L>],
    pub texture_rect: [f32; 4],
}

/// The four corners of a vector of quads, in the order of `Corner`.
#[inline(always)]
pub(super) fn corners<L: Lanes>(center: [L; 2], [left, right]: Diagonals<L>) -> [[L; 2]; 4] {
    [plus(center, left), minus(center, right), plus(center, right), minus(center, left)]
}

impl<L: Lanes> Quads<'_, L> {
    /// Every word that a vertex could hold. The compiler drops the ones that a ready-made layout leaves out.
    #[inline(always)]
    fn vertex(&self, vector: usize, corner: usize) -> [L; word::COUNT] {
        let [x, y] = corners(self.centers[vector], self.diagonals[vector])[corner];
        let (u, v) = (self.texture_rect[corner & 2], self.texture_rect[1 + 2 * (corner & 1)]);
        let rgba = self.shades[vector].color;
        let red_blue = rgba & L::Bits::splat(0x00ff_00ff);
        let bgra = (rgba ^ red_blue) | (red_blue << 16) | (red_blue >> 16);
        let (red, green, blue, alpha) = (channel(rgba), channel(rgba >> 8), channel(rgba >> 16), channel(rgba >> 24));
        [x, y, L::zero(), L::splat(u), L::splat(v), L::from_bits(rgba), L::from_bits(bgra), red, green, blue, alpha]
    }

    /// Writes `count` quads in one of the `READY_MADE` layouts, whose vertices are `WORDS` words with no gaps.
    ///
    /// # Safety
    /// `to` must have room for them.
    #[inline(always)]
    pub unsafe fn write_ready_made<const LAYOUT: usize, const WORDS: usize>(self, to: *mut u8, count: usize) {
        const { assert!(16 * WORDS == 4 * READY_MADE[LAYOUT].stride as usize && 16 * WORDS <= size_of::<Quad>()) };
        let bytes = 16 * WORDS;
        let mut spare = MaybeUninit::<[Quad; MAX_WIDTH]>::uninit();
        let spare = spare.as_mut_ptr().cast::<u8>();
        let (whole, rest) = (count / L::WIDTH, count % L::WIDTH);
        // SAFETY: whole vectors fit in the caller's room, and the last, partial one in `spare`.
        unsafe {
            for vector in 0..count.div_ceil(L::WIDTH) {
                let to = if vector < whole { to.add(vector * L::WIDTH * bytes) } else { spare };
                self.store_vector::<LAYOUT, WORDS>(vector, to);
            }
            if rest > 0 {
                copy_nonoverlapping(spare, to.add(whole * L::WIDTH * bytes), rest * bytes);
            }
        }
    }

    /// A quad is `WORDS` rows of four words, so four quads are `WORDS` runs of four rows.
    #[inline(always)]
    unsafe fn store_vector<const LAYOUT: usize, const WORDS: usize>(&self, vector: usize, to: *mut u8) {
        let vertices = [self.vertex(vector, 0), self.vertex(vector, 1), self.vertex(vector, 2), self.vertex(vector, 3)];
        let order = const { Words::of(&READY_MADE[LAYOUT]).words };
        macro_rules! word {
            ($index:expr) => {
                vertices[$index / WORDS % 4][order[$index % WORDS]]
            };
        }
        macro_rules! row {
            ($row:expr) => {
                L::row([word!(4 * $row), word!(4 * $row + 1), word!(4 * $row + 2), word!(4 * $row + 3)], $row / WORDS)
            };
        }
        // Unrolled by hand, so that every index is a constant whatever the optimiser's limits.
        macro_rules! runs {
            ($($run:literal)*) => {$(
                if $run < WORDS {
                    let first = 4 * std::convert::identity($run);
                    let rows = [row!(first), row!(first + 1), row!(first + 2), row!(first + 3)];
                    // SAFETY: the runs of each group of four lanes cover exactly its four quads.
                    unsafe { L::store_groups(rows, to.add(16 * first), 64 * WORDS) };
                }
            )*};
        }
        runs!(0 1 2 3 4 5);
    }

    /// Writes `count` quads of any layout, with vertices `stride` bytes apart.
    ///
    /// # Safety
    /// `to` must have room for them, and the pieces must lie within the stride.
    #[inline(always)]
    pub unsafe fn write_pieces(self, pieces: &[Piece], corners: [u8; 4], stride: usize, to: *mut u8, count: usize) {
        for vector in 0..count.div_ceil(L::WIDTH) {
            let first = vector * L::WIDTH;
            for (place, corner) in corners.into_iter().enumerate() {
                let vertex = self.vertex(vector, usize::from(corner & 3));
                for piece in pieces {
                    let [a, b, c, d] = piece.words.map(usize::from);
                    let words = [vertex[a], vertex[b], vertex[c], vertex[d]];
                    let to = to.wrapping_add((4 * first + place) * stride + usize::from(piece.offset));
                    // SAFETY: see above.
                    unsafe {
                        match piece.length {
                            0 => break,
                            1 => scatter::<L, 4>(words, to, 4 * stride, count - first),
                            2 => scatter::<L, 8>(words, to, 4 * stride, count - first),
                            3 => scatter::<L, 12>(words, to, 4 * stride, count - first),
                            _ => scatter::<L, 16>(words, to, 4 * stride, count - first),
                        }
                    }
                }
            }
        }
    }
}

/// The low byte as a share of 255.
#[inline(always)]
fn channel<L: Lanes>(bytes: L::Bits) -> L {
    let two_to_23 = L::splat(8_388_608.0);
    (L::from_bits((bytes & L::Bits::splat(0xff)) | two_to_23.to_bits()) - two_to_23) * L::splat(1.0 / 255.0)
}

/// Writes the first `BYTES` of each particle's four `words`, `stride` apart, for at most `count` particles.
#[inline(always)]
unsafe fn scatter<L: Lanes, const BYTES: usize>(words: [L; 4], to: *mut u8, stride: usize, count: usize) {
    let rows = [L::row(words, 0), L::row(words, 1), L::row(words, 2), L::row(words, 3)];
    let store = |particle: usize| {
        let row = &rows[particle % 4].lanes()[particle / 4 * 4..][..4];
        // SAFETY: the caller has room for `count` particles.
        unsafe { copy_nonoverlapping(row.as_ptr().cast(), to.add(particle * stride), BYTES) };
    };
    if count >= L::WIDTH { (0..L::WIDTH).for_each(store) } else { (0..count).for_each(store) }
}

/// Writes `count` instances.
///
/// # Safety
/// `to` must have room for them.
#[inline(always)]
pub(super) unsafe fn write_instances<L: Lanes>(
    centers: &[[L; 2]],
    shades: &[Shade<L>],
    rotations: &[L::Bits],
    to: *mut u8,
    count: usize,
) {
    const BYTES: usize = size_of::<Instance>();
    for (vector, ((&[x, y], shade), &rotation)) in centers.iter().zip(shades).zip(rotations).enumerate() {
        let (first, color) = (vector * L::WIDTH, L::from_bits(shade.color));
        // SAFETY: see above.
        unsafe {
            let to = to.add(first * BYTES);
            scatter::<L, 16>([x, y, shade.size, L::from_bits(rotation)], to, BYTES, count - first);
            scatter::<L, 4>([color; 4], to.add(16), BYTES, count - first);
        }
    }
}
