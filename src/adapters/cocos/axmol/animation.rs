//! Axmol's sprite animation. The arithmetic is the engine's, so that a cell changes on the same frame.

use super::memory::{Animations, AxmolAnimationMode as Mode, AxmolCell, Stream};
use crate::Quad;

pub(super) struct Animator<'a> {
    pub mode: Mode,
    pub is_reversed: bool,
    /// The seconds gone and the seconds in all.
    pub timer: [&'a mut [f32]; 2],
    /// Of each particle's animation, and of its cell.
    pub numbers: [&'a mut [u16]; 2],
    pub cells: &'a [AxmolCell],
    pub animations: Animations<'a>,
    pub random: Stream<'a>,
}

/// Games mostly count from 0, so that needs no search.
#[inline(always)]
pub(super) fn numbered<T>(sorted: &[T], number: u16, number_of: impl Fn(&T) -> u16) -> Option<&T> {
    let in_place = sorted.get(usize::from(number)).filter(|item| number_of(item) == number);
    in_place.or_else(|| sorted.get(sorted.binary_search_by_key(&number, &number_of).ok()?))
}

/// Which of `count` things is `share` of the way through them.
#[inline(always)]
fn place(share: f32, is_reversed: bool, count: usize) -> usize {
    let share = if is_reversed { 1.0 - share } else { share };
    ((share * count as f32) as u32 as usize).min(count.saturating_sub(1))
}

/// An animation that is missing or empty, which crashes the engine, leaves the `cell` alone.
#[inline(always)]
fn show(cell: &mut u16, animation: Option<(&[u16], bool)>, share: f32, is_reversed: bool) {
    if let Some((cells, runs_backwards)) = animation {
        *cell = cells.get(place(share, is_reversed != runs_backwards, cells.len())).copied().unwrap_or(*cell);
    }
}

impl Animator<'_> {
    /// For the `count` particles before deaths, since the dying draw from the random stream too.
    pub fn run_timers(&mut self, count: usize, dt: f32) {
        if !matches!(self.mode, Mode::Emitter | Mode::Loop) || self.animations.is_empty() {
            return;
        }
        let ([gone, lengths], [numbers, cells]) = (&mut self.timer, &mut self.numbers);
        for ((gone, &length), (&number, cell)) in
            gone.iter_mut().zip(&**lengths).zip(numbers.iter().zip(&mut **cells)).take(count)
        {
            *gone += dt;
            if self.mode == Mode::Loop {
                *gone = if *gone >= length { 0.0 } else { *gone };
                show(cell, self.animations.find(number), *gone / length, false);
            } else if *gone > length {
                *gone = 0.0;
                show(cell, self.animations.find(number), self.random.draw(), false);
            }
        }
    }

    pub fn age(&mut self, lives: &[f32], lifetimes: &[f32]) {
        if self.mode != Mode::Life {
            return;
        }
        let [numbers, cells] = &mut self.numbers;
        for ((life, lifetime), (&number, cell)) in lives.iter().zip(lifetimes).zip(numbers.iter().zip(&mut **cells)) {
            let age = (lifetime - life) / lifetime;
            if self.animations.is_empty() {
                *cell = place(age, self.is_reversed, self.cells.len()) as u16;
            } else {
                show(cell, self.animations.find(number), age, self.is_reversed);
            }
        }
    }

    pub fn apply(&self, quads: &mut [Quad]) {
        if self.mode == Mode::Off {
            return;
        }
        for (quad, &number) in quads.iter_mut().zip(&*self.numbers[1]) {
            let cell = numbered(self.cells, number, |cell| cell.number);
            let [left, top, right, bottom] = cell.map_or([0.0, 0.0, 1.0, 1.0], |cell| cell.texture_rect);
            let corners = [[left, top], [left, bottom], [right, top], [right, bottom]];
            quad.vertices.iter_mut().zip(corners).for_each(|(vertex, uv)| vertex.uv = uv);
        }
    }
}
