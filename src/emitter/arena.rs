//! Hands out runs of a fixed amount of room, lowest first, so that what is in use stays close together.

use std::ops::Range;

use crate::error::Result;
use crate::heap::try_with_capacity;

pub(super) struct Arena {
    /// In order, with something in use between each two.
    free: Vec<Range<usize>>,
}

impl Arena {
    /// For up to `runs` at once.
    pub fn new(room: usize, runs: usize) -> Result<Self> {
        let mut free = try_with_capacity(runs + 1)?;
        free.push(0..room);
        Ok(Self { free })
    }

    /// `length` must not be 0.
    pub fn take(&mut self, length: usize) -> Option<Range<usize>> {
        let index = self.free.iter().position(|run| run.len() >= length)?;
        let start = self.free[index].start;
        self.free[index].start += length;
        if self.free[index].is_empty() {
            self.free.remove(index);
        }
        Some(start..start + length)
    }

    pub fn give_back(&mut self, mut run: Range<usize>) {
        let next = self.free.partition_point(|free| free.start < run.start);
        if self.free.get(next).is_some_and(|free| free.start == run.end) {
            run.end = self.free.remove(next).end;
        }
        match self.free[..next].last_mut() {
            Some(free) if free.end == run.start => free.end = run.end,
            _ => self.free.insert(next, run),
        }
    }
}
