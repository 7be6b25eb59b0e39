//! Closes the gaps that deaths leave without changing anyone's order.
#![allow(unsafe_code)]

use crate::kernel::features::Features;
use crate::kernel::store::{SharedStore, WORD};
use crate::lanes::{Bits, MAX_WIDTH, Register, Task};

/// Moves each survivor down over the dead before it. It runs on one thread, since each move makes room for the next.
pub(in crate::kernel) struct Compaction<'a> {
    pub store: SharedStore<'a>,
    pub features: Features,
    pub dead: &'a [u64],
    pub count: usize,
}

impl Task for Compaction<'_> {
    type Output = ();

    #[inline(always)]
    fn run<L: Register>(&mut self) {
        let Self { store, features, dead, count } = *self;
        let mut kept = 0;
        for first in (0..count).step_by(L::WIDTH) {
            let deaths = (dead[first / WORD] >> (first % WORD)) as u32 & ((1 << L::WIDTH) - 1);
            if deaths == 0 && kept == first {
                kept += L::WIDTH;
                continue;
            }
            // SAFETY: this is the only job. The vector written ends no later than the one just read.
            let (from, to) = unsafe { (store.cradle::<L>(first), store.cradle::<L>(kept)) };
            if deaths == 0 {
                features.for_each_column(
                    #[inline(always)]
                    |column| to.set([column], from.get([column])),
                );
                kept += L::WIDTH;
                continue;
            }
            let (mut lanes, mut survivors) = ([0; MAX_WIDTH], 0);
            for lane in 0..L::WIDTH as u32 {
                lanes[survivors % MAX_WIDTH] = lane;
                survivors += usize::from(deaths >> lane & 1 == 0);
            }
            let lanes = L::Bits::load(&lanes);
            features.for_each_column(
                #[inline(always)]
                |column| to.set([column], [from.get([column])[0].pick(lanes)]),
            );
            kept += survivors;
        }
    }
}
