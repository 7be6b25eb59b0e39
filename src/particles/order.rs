//! Closes the gaps that deaths leave without changing anyone's order.
#![allow(unsafe_code)]

use super::column::ColumnSet;
use super::store::{Store, WORD};
use crate::simd::{Bits, MAX_WIDTH, Register, Task};

/// Moves each survivor down over the dead before it. It runs on one thread, since each move makes room for the next.
pub(super) struct Compaction<'a> {
    pub store: &'a mut Store,
    pub columns: ColumnSet,
    pub count: usize,
}

impl Task for Compaction<'_> {
    type Output = ();

    #[inline(always)]
    fn run<L: Register>(&mut self) {
        let (columns, count, (dead, store)) = (self.columns, self.count, self.store.share());
        let mut kept = 0;
        for first in (0..count).step_by(L::WIDTH) {
            let deaths = (dead[first / WORD] >> (first % WORD)) as u32 & ((1 << L::WIDTH) - 1);
            if deaths == 0 && kept == first {
                kept += L::WIDTH;
                continue;
            }
            // SAFETY: the whole store is borrowed. The vector written ends no later than the one just read.
            let (from, to) = unsafe { (store.slots::<L>(first), store.slots::<L>(kept)) };
            if deaths == 0 {
                columns.visit(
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
            columns.visit(
                #[inline(always)]
                |column| to.set([column], [from.get([column])[0].pick(lanes)]),
            );
            kept += survivors;
        }
    }
}
