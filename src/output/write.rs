//! The vertex writer: turns vectors of properties into each particle's bytes.
#![allow(unsafe_code)]

use std::ptr::copy_nonoverlapping;

use super::format::{Pieces, READY_MADE, Words, word};
use super::tile_writer::TileWriter;
use crate::config::Instance;
use crate::simd::geometry::{minus, plus};
use crate::simd::{Bits, Lanes, Register, math};

/// Where a writer gets a tile's quads.
pub(crate) trait Source<L>: Copy {
    /// The centre, the diagonals to the top-left and top-right corners, and the colour bytes.
    fn quad(&self, vector: usize) -> [L; 7];
    /// Left u, top v, right u, bottom v.
    fn rect(&self, vector: usize) -> [L; 4];
}

/// The corners of a `Source::quad`, in the order of `Corner`.
#[inline(always)]
pub(super) fn corners<L: Lanes>([x, y, left_x, left_y, right_x, right_y, _]: [L; 7]) -> [[L; 2]; 4] {
    let (center, left, right) = ([x, y], [left_x, left_y], [right_x, right_y]);
    [plus(center, left), minus(center, right), plus(center, right), minus(center, left)]
}

/// Fills in the words before `word::BGRA`.
#[inline(always)]
fn load<L: Lanes>(source: &impl Source<L>, vector: usize, words: &mut [L; word::COUNT]) {
    let quad = source.quad(vector);
    words[..word::RGBA].copy_from_slice(corners(quad).as_flattened());
    words[word::RGBA] = quad[6];
    words[word::RECT..][..4].copy_from_slice(&source.rect(vector));
}

/// Writes one of the `READY_MADE` layouts, whose vertices are `WORDS` words with no gaps.
#[inline(always)]
pub(super) fn ready_made<L: Register, const LAYOUT: usize, const WORDS: usize>(
    source: impl Source<L>,
    writer: TileWriter<L>,
) {
    const { assert!(WORDS * 4 == READY_MADE[LAYOUT].stride as usize) };
    writer.of_dense(16 * WORDS).fill(
        #[inline(always)]
        |vector, to, _| {
            let mut words = [L::zero(); word::COUNT];
            load(&source, vector, &mut words);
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

/// Writes any other layout, touching no byte that it leaves out.
#[inline(always)]
pub(super) fn pieces<L: Register>(source: impl Source<L>, pieces: &Pieces, writer: TileWriter<L>) {
    let (bytes, mut words) = (writer.bytes(), [L::zero(); word::COUNT]);
    writer.fill(
        #[inline(always)]
        |vector, to, lanes| {
            load(&source, vector, &mut words);
            convert_color(&mut words, pieces.float_colors);
            for piece in pieces.as_slice() {
                let pick = |index: usize| words[usize::from(piece.words[index])];
                let (words, to) = ([pick(0), pick(1), pick(2), pick(3)], to.wrapping_add(piece.offset.into()));
                // SAFETY: `to` has room for `lanes` quads, and each piece lies inside one.
                unsafe {
                    match piece.length {
                        4 => scatter::<L, 16>(words, to, bytes, lanes),
                        3 => scatter::<L, 12>(words, to, bytes, lanes),
                        2 => scatter::<L, 8>(words, to, bytes, lanes),
                        _ => scatter::<L, 4>(words, to, bytes, lanes),
                    }
                }
            }
        },
    );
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
fn convert_color<L: Lanes>(words: &mut [L; word::COUNT], to_floats: bool) {
    let rgba = words[word::RGBA].to_bits();
    if to_floats {
        for (shift, channel) in [0, 8, 16, 24].into_iter().zip(&mut words[word::CHANNELS..]) {
            let byte = math::whole_from_bits::<L>((rgba >> shift) & L::Bits::splat(0xff));
            *channel = byte * L::splat(1.0 / 255.0);
        }
    } else {
        let red_blue = rgba & L::Bits::splat(0x00ff_00ff);
        words[word::BGRA] = L::from_bits((rgba ^ red_blue) | (red_blue << 16) | (red_blue >> 16));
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
                scatter::<L, 16>([x, y, size, rotation_and_frame], to, BYTES, L::WIDTH);
                scatter::<L, 4>([color; 4], to.add(16), BYTES, L::WIDTH);
            }
        },
    );
}

/// Writes the first `BYTES` of the four `words` of each of the first `lanes` particles, `stride` apart.
#[inline(always)]
unsafe fn scatter<L: Register, const BYTES: usize>(words: [L; 4], to: *mut u8, stride: usize, lanes: usize) {
    let store = |rows: &[L; 4], lane: usize| {
        let row = &rows[lane % 4].lanes()[lane / 4 * 4..][..4];
        // SAFETY: the caller has room for `lanes` particles.
        unsafe { copy_nonoverlapping(row.as_ptr().cast(), to.add(lane * stride), BYTES) };
    };
    let rows = [L::row(words, 0), L::row(words, 1), L::row(words, 2), L::row(words, 3)];
    if lanes == L::WIDTH {
        (0..L::WIDTH).for_each(|lane| store(&rows, lane));
    } else {
        // A copy, so that only this rare case needs the rows in memory.
        let rows = std::hint::black_box(rows);
        (0..lanes).for_each(|lane| store(&rows, lane));
    }
}
