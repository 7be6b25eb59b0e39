//! Deaths, in the engine's order: each gap, from the first up, takes the last live particle.
//!
//! Marking the dead in a bit mask first tells how many survive. The nth gap below that count then pairs with the nth
//! survivor from the end, so any job can fill the gaps of its own particles.

use std::ops::Range;

use super::store::WORD;
use crate::simd::Lanes;

/// The low `bits` bits.
#[inline(always)]
fn below(bits: usize) -> u64 {
    if bits >= WORD { !0 } else { (1 << bits) - 1 }
}

#[inline(always)]
fn is_dead(dead: &[u64], particle: usize) -> bool {
    dead[particle / WORD] >> (particle % WORD) & 1 == 1
}

/// Sets the bit of each of `count` particles that a step of `dt` kills, and counts them.
#[inline(always)]
pub(super) fn mark<L: Lanes>(lives: &[f32], count: usize, dt: f32, dead: &mut [u64]) -> usize {
    let (lives, mut deaths): (&[L], _) = (bytemuck::cast_slice(&lives[..dead.len() * WORD]), 0);
    for (index, (word, lives)) in dead.iter_mut().zip(lives.chunks_exact(WORD / L::WIDTH)).enumerate() {
        // Last first, so that every shift is by a constant, which matters with 32-bit registers.
        let mut bits = 0;
        for life in lives.iter().rev() {
            bits = bits << L::WIDTH | u64::from(life.at_most(L::splat(dt)));
        }
        *word = bits & below(count - index * WORD);
        deaths += word.count_ones() as usize;
    }
    deaths
}

/// When the engine's scan runs into dead particles with no live one behind them, it drops a live one too. That
/// happens exactly when the particle just past the survivors' count is dead.
#[inline(always)]
pub(super) fn engine_loses_one(dead: &[u64], survivors: usize, count: usize) -> bool {
    survivors > 0 && survivors < count && is_dead(dead, survivors)
}

/// How many of `particles` are dead.
#[cfg(feature = "extras")]
pub(crate) fn deaths_among(dead: &[u64], particles: Range<usize>) -> usize {
    let words = particles.start / WORD..particles.end.div_ceil(WORD);
    let within = |word| below(particles.end - word * WORD) & !below(particles.start.saturating_sub(word * WORD));
    words.map(|word| (dead[word] & within(word)).count_ones() as usize).sum()
}

/// The first dead one of `particles`.
#[cfg(feature = "extras")]
fn first_dead(dead: &[u64], Range { mut start, end }: Range<usize>) -> Option<usize> {
    while start < end {
        match dead[start / WORD] >> (start % WORD) {
            0 => start = (start / WORD + 1) * WORD,
            bits => return Some(start + bits.trailing_zeros() as usize).filter(|first| *first < end),
        }
    }
    None
}

/// Calls `fill(from, to)` as the engine would for each of the runs with these `ends`, and moves each mark to its filler.
#[cfg(feature = "extras")]
pub(super) fn fill_runs(dead: &mut [u64], ends: impl Iterator<Item = usize>, fill: impl Fn(usize, usize)) {
    let mut start = 0;
    for end in ends {
        let mut rest = std::mem::replace(&mut start, end)..end;
        while let Some(gap) = first_dead(dead, rest.clone()) {
            rest.start = gap + 1;
            let Some(filler) = rest.rfind(|last| !is_dead(dead, *last)) else { break };
            fill(filler, gap);
            [gap, filler].into_iter().for_each(|particle| dead[particle / WORD] ^= 1 << (particle % WORD));
        }
    }
}

/// The live particles from the last one down, which fill the gaps.
#[derive(Clone, Copy)]
pub(super) struct Fillers<'a> {
    dead: &'a [u64],
    word: usize,
    /// The live particles of that word that have not been taken.
    untaken: u64,
}

impl<'a> Fillers<'a> {
    /// `dead` marks `count` particles, at least one.
    #[inline(always)]
    pub fn new(dead: &'a [u64], count: usize) -> Self {
        let word = (count - 1) / WORD;
        Self { dead, word, untaken: !dead[word] & below(count - word * WORD) }
    }

    #[inline(always)]
    fn step_down(&mut self) {
        self.word -= 1;
        self.untaken = !self.dead[self.word];
    }

    #[inline(always)]
    fn take(&mut self) -> usize {
        while self.untaken == 0 {
            self.step_down();
        }
        let bit = self.untaken.ilog2();
        self.untaken ^= 1 << bit;
        self.word * WORD + bit as usize
    }

    /// Calls `fill(from, to)` for each gap in `particles`, which start on a word.
    #[inline(always)]
    pub fn fill_gaps(&mut self, particles: Range<usize>, mut fill: impl FnMut(usize, usize)) {
        let mut first = particles.start;
        while first < particles.end {
            let mut gaps = self.dead[first / WORD] & below(particles.end - first);
            while gaps != 0 {
                fill(self.take(), first + gaps.trailing_zeros() as usize);
                gaps &= gaps - 1;
            }
            first += WORD;
        }
    }

    /// Passes over the fillers of the gaps in `particles`, which are whole words.
    pub fn skip_gaps(&mut self, particles: Range<usize>) {
        let words = &self.dead[particles.start / WORD..particles.end / WORD];
        let mut gaps: u32 = words.iter().map(|word| word.count_ones()).sum();
        while gaps > self.untaken.count_ones() {
            gaps -= self.untaken.count_ones();
            self.step_down();
        }
        for _ in 0..gaps {
            self.take();
        }
    }
}
