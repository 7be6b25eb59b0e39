//! The vertex writer: turns vectors of properties into each particle's bytes.
#![allow(unsafe_code)]

use std::ptr::copy_nonoverlapping;

use super::format::{Piece, Pieces, READY_MADE, Words, word};
use super::tile_writer::TileWriter;
use crate::config::{ColorFormat, Instance};
use crate::simd::geometry::{minus, plus};
use crate::simd::{Bits, Lanes, Register, math};

/// Where a writer gets a tile's quads.
pub(crate) trait Source<L>: Copy {
    /// The centre, the diagonals to the top-left and top-right corners, and the colour bytes.
    fn quad(&self, vector: usize) -> [L; 7];
    /// Left u, top v, right u, bottom v.
    fn rect(&self, vector: usize) -> [L; 4];
    /// Whether that may differ between vectors.
    fn has_rects(&self) -> bool;
}

/// The corners of a `Source::quad`, in the order of `Corner`.
#[inline(always)]
pub(super) fn corners<L: Lanes>([x, y, left_x, left_y, right_x, right_y, _]: [L; 7]) -> [[L; 2]; 4] {
    let (center, left, right) = ([x, y], [left_x, left_y], [right_x, right_y]);
    [plus(center, left), minus(center, right), plus(center, right), minus(center, left)]
}

#[inline(always)]
pub(super) fn to_floats<L: Lanes>(rgba: L::Bits) -> [L; 4] {
    let mut channels = [L::zero(); 4];
    for (shift, channel) in [0, 8, 16, 24].into_iter().zip(&mut channels) {
        *channel = math::whole_from_bits::<L>((rgba >> shift) & L::Bits::splat(0xff)) * L::splat(1.0 / 255.0);
    }
    channels
}

#[inline(always)]
pub(super) fn swap_red_and_blue<B: Bits>(rgba: B) -> B {
    let red_blue = rgba & B::splat(0x00ff_00ff);
    (rgba ^ red_blue) | (red_blue << 16) | (red_blue >> 16)
}

/// Fills in the corners and the colour.
#[inline(always)]
fn load<L: Lanes>(source: &impl Source<L>, vector: usize, color_format: ColorFormat, words: &mut [L; word::COUNT]) {
    let quad = source.quad(vector);
    let rgba = quad[6].to_bits();
    match color_format {
        ColorFormat::RgbaFloats => words[word::COLOR..][..4].copy_from_slice(&to_floats(rgba)),
        ColorFormat::BgraBytes => words[word::COLOR] = L::from_bits(swap_red_and_blue(rgba)),
        ColorFormat::RgbaBytes | ColorFormat::Skip => words[word::COLOR] = quad[6],
    }
    // After the branch, so that in-order cores can overlap these sums with the writer's shuffles.
    words[..word::ZERO].copy_from_slice(corners(quad).as_flattened());
}

/// Writes one of the `READY_MADE` layouts, whose vertices are `WORDS` words with no gaps, in either order of bytes.
#[inline(always)]
pub(super) fn ready_made<L: Register, const LAYOUT: usize, const WORDS: usize>(
    source: impl Source<L>,
    is_bgra: bool,
    writer: TileWriter<L>,
) {
    let color_format = if is_bgra { ColorFormat::BgraBytes } else { ColorFormat::RgbaBytes };
    const { assert!(WORDS * 4 == READY_MADE[LAYOUT].stride as usize) };
    writer.of_dense(16 * WORDS).fill(
        #[inline(always)]
        |vector, to, _| {
            let mut words = [L::zero(); word::COUNT];
            load(&source, vector, color_format, &mut words);
            words[word::RECT..][..4].copy_from_slice(&source.rect(vector));
            // SAFETY: the layout is dense, so `to` has room for the whole vector.
            unsafe {
                match to.addr() / 16 % L::ROWS_ALIGNED {
                    0 => store_quads::<L, LAYOUT, WORDS>(&words, to, 0),
                    1 => store_quads::<L, LAYOUT, WORDS>(&words, to, 1),
                    2 => store_quads::<L, LAYOUT, WORDS>(&words, to, 2),
                    _ => store_quads::<L, LAYOUT, WORDS>(&words, to, 3),
                }
            }
        },
    );
}

/// Writes any other layout, touching no byte that it leaves out. It takes wide vectors, to look each piece up less often.
#[inline(always)]
pub(super) fn pieces<L: Register>(source: impl Source<L>, pieces: &Pieces, writer: TileWriter<L::Wide>) {
    let (bytes, vectors) = (writer.bytes(), L::Wide::WIDTH / L::WIDTH);
    const { assert!(L::Wide::WIDTH <= 2 * L::WIDTH) };
    let mut words = [[L::zero(); word::COUNT]; 2];
    let words = &mut words[..vectors];
    writer.fill(
        #[inline(always)]
        |wide, to, lanes| {
            for (index, words) in words.iter_mut().enumerate() {
                load(&source, wide * vectors + index, pieces.color_format, words);
                if wide == 0 || source.has_rects() {
                    words[word::RECT..][..4].copy_from_slice(&source.rect(wide * vectors + index));
                }
            }
            // SAFETY: `to` has room for `lanes` quads, and each piece lies inside one.
            unsafe {
                if lanes < L::Wide::WIDTH {
                    return store_some_lanes(
                        pieces.as_slice(),
                        bytemuck::cast_slice(words),
                        L::WIDTH,
                        to,
                        bytes,
                        lanes,
                    );
                }
                for piece in pieces.as_slice() {
                    match piece.length {
                        8 => store_piece::<L, 8>(piece, words, to, bytes),
                        4 => store_piece::<L, 4>(piece, words, to, bytes),
                        2 => store_piece::<L, 2>(piece, words, to, bytes),
                        _ => store_piece::<L, 1>(piece, words, to, bytes),
                    }
                }
            }
        },
    );
}

/// Stores one piece of each particle, whose quads are `stride` apart.
#[inline(always)]
unsafe fn store_piece<L: Register, const WORDS: usize>(
    piece: &Piece,
    vectors: &[[L; word::COUNT]],
    quads: *mut u8,
    stride: usize,
) {
    let Piece { offset, words: wanted, .. } = *piece;
    for (index, words) in vectors.iter().enumerate() {
        let mut picked = [L::zero(); WORDS];
        // SAFETY: a piece names only words that there are, and the caller has room.
        unsafe {
            for (picked, word) in picked.iter_mut().zip(wanted) {
                *picked = *words.get_unchecked(usize::from(word));
            }
            scatter(picked, quads.add(usize::from(offset) + index * L::WIDTH * stride), stride);
        }
    }
}

/// The end of a tile whose layout has gaps, a word at a time. `words` are `width` lanes each.
#[inline(never)]
unsafe fn store_some_lanes(pieces: &[Piece], words: &[f32], width: usize, to: *mut u8, stride: usize, lanes: usize) {
    for lane in 0..lanes {
        let words = &words[lane / width * width * word::COUNT + lane % width..];
        for piece in pieces {
            let to = to.wrapping_add(lane * stride + usize::from(piece.offset)).cast::<f32>();
            for (place, &word) in piece.words[..piece.length.into()].iter().enumerate() {
                // SAFETY: the caller has room for `lanes` particles.
                unsafe { to.add(place).write_unaligned(words[usize::from(word) * width]) };
            }
        }
    }
}

/// A quad is `WORDS` rows of four words, so each group of four lanes is `WORDS` runs of four rows. The runs
/// start `shift` rows early, to fall on cache lines in a buffer that does not; the first wraps round to the last rows.
#[inline(always)]
unsafe fn store_quads<L: Register, const LAYOUT: usize, const WORDS: usize>(
    words: &[L; word::COUNT],
    to: *mut u8,
    shift: usize,
) {
    let order = const { Words::of(&READY_MADE[LAYOUT]).words };
    let (start, groups) = (to.cast::<f32>().wrapping_sub(4 * shift), L::WIDTH / 4);
    let mut runs = [[L::zero(); 4]; 6];
    macro_rules! row {
        ($row:expr) => {{
            let row = ($row + 4 * WORDS - shift) % (4 * WORDS);
            let order = &order[row % WORDS * 4..];
            L::row([words[order[0]], words[order[1]], words[order[2]], words[order[3]]], row / WORDS)
        }};
    }
    // Unrolled by hand, so that every index is a constant whatever the optimiser's limits.
    macro_rules! each_run {
        ($run:ident => $body:expr) => { each_run!($run => $body; 0 1 2 3 4 5) };
        ($run:ident => $body:expr; $($number:literal)*) => {$(
            let $run: usize = $number;
            if $run < WORDS { $body }
        )*};
    }
    macro_rules! store {
        ($run:expr, $group:expr) => {
            for part in 0..4 / groups {
                let offset = 16 * ($group * WORDS + $run) + part * L::WIDTH;
                let lanes = (4 * shift).saturating_sub(offset)..L::WIDTH;
                // SAFETY: the runs of each group cover exactly its four quads.
                unsafe { runs[$run][$group * 4 / groups + part].store_masked(start.wrapping_add(offset), lanes) };
            }
        };
    }
    // Storing in address order is faster, where there are registers to keep the later groups waiting in.
    let prompt_groups = if L::HAS_SPARE_REGISTERS { 1 } else { groups };
    each_run!(run => {
        let rows = [row!(4 * run), row!(4 * run + 1), row!(4 * run + 2), row!(4 * run + 3)];
        runs[run] = L::regroup(rows, if run == 0 { shift } else { 0 });
        for group in 0..prompt_groups {
            store!(run, group);
        }
    });
    for group in prompt_groups..groups {
        each_run!(run => store!(run, group));
    }
    if shift > 0 {
        // SAFETY: these are the last quad's last rows.
        unsafe { runs[0][0].store_masked(start.wrapping_add(16 * WORDS * groups), 0..4 * shift) };
    }
}

#[inline(always)]
pub(super) fn instances<L: Register>(instance: impl Fn(usize) -> [L; 5], writer: TileWriter<L>) {
    const BYTES: usize = size_of::<Instance>();
    writer.of_dense(BYTES).fill(
        #[inline(always)]
        |vector, to, _| {
            let [x, y, size, rotation_and_frame, color] = instance(vector);
            // SAFETY: instances are dense, so `to` has room for the whole vector.
            unsafe {
                scatter([x, y, size, rotation_and_frame], to, BYTES);
                scatter([color], to.add(16), BYTES);
            }
        },
    );
}

/// Writes each particle's `words`, of which there are 1, 2, 4 or 8, side by side. The particles are `stride` apart.
#[inline(always)]
unsafe fn scatter<L: Register, const WORDS: usize>(words: [L; WORDS], mut to: *mut u8, stride: usize) {
    let first = [words[0], words[1 % WORDS], words[2 % WORDS], words[3 % WORDS]];
    let second = [words[4 % WORDS], words[5 % WORDS], words[6 % WORDS], words[7 % WORDS]];
    let mut rows = [[L::zero(); 4]; 4];
    for (index, rows) in rows.iter_mut().enumerate() {
        let (first, second) = (L::row(first, index), L::row(second, index));
        *rows = L::regroup([first, second, first, second], 0);
    }
    for lane in 0..L::WIDTH {
        let words = &bytemuck::cast_slice::<L, f32>(&rows[lane % 4])[lane / 4 * 16..][..WORDS];
        // SAFETY: the caller has room for a vector of particles.
        unsafe { copy_nonoverlapping(words.as_ptr().cast(), to, 4 * WORDS) };
        to = to.wrapping_add(stride);
    }
}
