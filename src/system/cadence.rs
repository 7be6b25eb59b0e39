//! Whether updates come back to back, or a frame apart as in a game, whose other work pushes the particles out of the
//! core's caches. That decides only what is prefetched, never a result.

use std::time::{Duration, Instant};

use crate::lanes::memory;

/// Reading the time costs as much as a dozen particles, so only one gap in this many is measured.
const SAMPLE_EVERY: u8 = 32;
/// From the start of one update to the next: long enough for it, or other work, to have flooded a core's caches.
const LONG_GAP: Duration = Duration::from_micros(100);

#[derive(Clone, Copy, Default)]
pub(super) struct Cadence {
    updates: u8,
    back_to_back: bool,
    sampled_at: Option<Instant>,
}

impl Cadence {
    #[inline(always)]
    pub fn note_update(&mut self) {
        // Targets that cannot prefetch include WebAssembly, which has no clock either.
        if memory::CAN_PREFETCH {
            self.updates = self.updates.wrapping_add(1);
            if self.updates % SAMPLE_EVERY >= SAMPLE_EVERY - 2 {
                self.sample(Instant::now());
            }
        }
    }

    #[cold]
    fn sample(&mut self, now: Instant) {
        match self.sampled_at.take() {
            None => self.sampled_at = Some(now),
            Some(before) => self.back_to_back = now - before < LONG_GAP,
        }
    }

    #[inline(always)]
    pub fn is_cold(&self) -> bool {
        !self.back_to_back
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_gap_inside_a_pair_of_samples_counts() {
        let (mut cadence, start) = (Cadence::default(), Instant::now());
        assert!(cadence.is_cold());
        for (first, second, is_cold) in [(0, 20, false), (50_000, 50_020, false), (50_040, 66_700, true)] {
            cadence.sample(start + Duration::from_micros(first));
            cadence.sample(start + Duration::from_micros(second));
            assert_eq!(cadence.is_cold(), is_cold);
        }
    }
}
