//! The emitters whose particles share one system, as a world's cohort does. Each has a run of the particles, and keeps its
//! own place and time.

use crate::simd::{Lanes, math};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Member {
    /// The number of the particle after its last.
    pub end: u32,
    /// -1 if y points down.
    pub up: f32,
    /// What its clock has over the system's.
    pub head_start: f64,
    /// How far it has left its particles behind, in node space.
    pub shift: [f32; 2],
    /// From its particles' positions to the output: a, b, c, d, and what is added last.
    pub axes: [f32; 4],
    pub translation: [f32; 2],
}

/// Goes through a tile a vector at a time, and gives each lane some values of its member's.
pub(crate) struct ByMember<'a, F, const N: usize> {
    of: F,
    to_come: &'a [Member],
    /// Those of the member in hand, and its end.
    values: [f32; N],
    end: usize,
    /// The number of the next vector's first particle.
    first: usize,
}

impl<'a, F: Fn(&Member) -> [f32; N], const N: usize> ByMember<'a, F, N> {
    /// For a tile that starts at particle `first`. Without members, every lane gets `own`.
    #[inline(always)]
    pub fn new(members: &'a [Member], first: usize, own: [f32; N], of: F) -> Self {
        let passed = members.partition_point(|member| member.end as usize <= first);
        Self { of, to_come: &members[passed..], values: own, end: 0, first }
    }

    #[inline(always)]
    pub fn next<L: Lanes>(&mut self) -> [L; N] {
        let mut lanes = [L::zero(); N];
        for (lanes, value) in lanes.iter_mut().zip(self.values) {
            *lanes = L::splat(value);
        }
        while self.end < self.first + L::WIDTH
            && let Some(member) = self.to_come.split_off_first()
        {
            let (numbers, start) = (math::counting_from::<L>(self.first), L::splat(self.end as u32 as f32));
            (self.values, self.end) = ((self.of)(member), member.end as usize);
            for (lanes, value) in lanes.iter_mut().zip(self.values) {
                *lanes = numbers.if_less(start, *lanes, L::splat(value));
            }
        }
        self.first += L::WIDTH;
        lanes
    }
}
