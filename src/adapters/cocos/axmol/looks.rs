//! Axmol's HSV, fade-in, scale-in and animation, which change how a particle looks but not how it moves.
//!
//! Their values stay in the engine's arrays, in the order of the system's particles. So do the colours: the hue of a
//! nearly grey one hangs on bits that the system's do not have.

use std::array::from_fn;
use std::f32::consts::LN_2;

use wide::{f32x4, i32x4};

use super::animation::Animator;
use crate::Quad;

const LANES: usize = 4;

/// Each array is empty if the node has none.
pub(crate) struct Looks<'a> {
    /// Red, green, blue and alpha, and then their rates.
    pub(super) colors: [&'a mut [f32]; 8],
    pub(super) lifetimes: &'a mut [f32],
    pub(super) hsv: [&'a mut [f32]; 3],
    /// Each of these two is the seconds gone and the seconds in all.
    pub(super) fade_in: [&'a mut [f32]; 2],
    pub(super) scale_in: [&'a mut [f32]; 2],
    pub(super) animator: Animator<'a>,
}

impl Looks<'_> {
    /// For the `count` particles before deaths.
    pub(super) fn run_timers(&mut self, count: usize, dt: f32, animation_dt: f32) {
        for [gone, lengths] in [&mut self.fade_in, &mut self.scale_in] {
            let count = count.min(gone.len());
            for (gone, &length) in gone[..count].iter_mut().zip(&**lengths) {
                *gone = if *gone + dt > length { length } else { *gone + dt };
            }
        }
        self.animator.run_timers(count, animation_dt);
    }

    /// Moves a particle down into a gap.
    pub(super) fn copy(&mut self, from: usize, to: usize) {
        fn within<T: Copy>(columns: &mut [&mut [T]], from: usize, to: usize) {
            columns.iter_mut().filter(|column| from < column.len()).for_each(|column| column[to] = column[from]);
        }
        let Self { colors, lifetimes, hsv, fade_in, scale_in, animator } = self;
        for columns in [&mut colors[..], std::slice::from_mut(lifetimes), hsv, fade_in, scale_in, &mut animator.timer] {
            within(columns, from, to);
        }
        within(&mut animator.numbers, from, to);
    }

    /// For the survivors, which have these `lives` left.
    pub(super) fn age(&mut self, lives: &[f32], dt: f32) {
        let (channels, rates) = self.colors.split_at_mut(4);
        for (channel, rates) in channels.iter_mut().zip(rates) {
            let count = lives.len().min(channel.len());
            channel[..count].iter_mut().zip(&**rates).for_each(|(value, rate)| *value += rate * dt);
        }
        self.animator.age(lives, self.lifetimes);
    }

    pub(super) fn apply(&self, quads: &mut [Quad], premultiplies: bool) {
        let [has_hsv, fades, scales] = [&self.hsv[0], &self.fade_in[0], &self.scale_in[0]].map(|it| !it.is_empty());
        for (group, quads) in quads.chunks_mut(LANES).enumerate() {
            let first = group * LANES;
            let share = |[gone, length]: &[&mut [f32]; 2]| load(gone, first) / load(length, first);
            let fade = if fades { share(&self.fade_in) } else { f32x4::ONE };
            // Most particles are past their fade-in and scale-in, and the system has written those as they are.
            if has_hsv || fade.simd_ne(f32x4::ONE).any() {
                let [red, green, blue, alpha] = from_fn(|channel| load(self.colors[channel], first));
                let (mut color, mut weight) = ([red, green, blue], alpha);
                if has_hsv {
                    (color, weight) = (shifted(color, from_fn(|index| load(self.hsv[index], first))), alpha * fade);
                }
                let [red, green, blue] = color.map(|channel| if premultiplies { channel * weight } else { channel });
                paint(quads, [red, green, blue, alpha * fade]);
            }
            if scales {
                scale(quads, share(&self.scale_in));
            }
        }
        self.animator.apply(quads);
    }
}

/// Lanes past the end are 1.
#[inline(always)]
fn load(column: &[f32], first: usize) -> f32x4 {
    let rest = column.get(first..).unwrap_or_default();
    f32x4::from_array(rest.first_chunk().copied().unwrap_or_else(|| from_fn(|lane| *rest.get(lane).unwrap_or(&1.0))))
}

/// Turns the colour's hue, and replaces its saturation and value.
#[inline(always)]
fn shifted([red, green, blue]: [f32x4; 3], [turn, saturation, value]: [f32x4; 3]) -> [f32x4; 3] {
    let most = red.fast_max(green).fast_max(blue);
    let spread = most - red.fast_min(green).fast_min(blue);
    let choose = |[of_red, of_green, of_blue]: [f32x4; 3]| {
        most.simd_eq(red).select(of_red, most.simd_eq(green).select(of_green, of_blue))
    };
    // In sixths of a turn.
    let hue = choose([green - blue, blue - red, red - green]) / spread + choose([0.0, 2.0, 4.0].map(f32x4::splat));
    let hue = spread.simd_gt(f32x4::ZERO) & hue.simd_lt(f32x4::ZERO).select(hue + 6.0, hue);
    // The engine mirrors a negative hue rather than wrapping it.
    let hue = (hue + turn / 60.0).abs();
    let hue = hue - (hue / 6.0).floor() * 6.0;
    let (value, chroma) = (value.abs(), (value * saturation).abs());
    [5.0, 3.0, 1.0].map(|start| {
        let along = hue + start;
        let along = along.simd_lt(f32x4::splat(6.0)).select(along, along - 6.0);
        value - chroma * along.fast_min(4.0 - along).fast_min(f32x4::ONE).fast_max(f32x4::ZERO)
    })
}

/// Levels wrap as the engine's do, since a saturation or value that varies past 1 is meant to look as it does there.
#[inline(always)]
fn paint(quads: &mut [Quad], color: [f32x4; 4]) {
    let [red, green, blue, alpha] = color.map(|channel| (channel * 255.0).trunc_int() & i32x4::splat(255));
    let colors: i32x4 = red | green << 8 | blue << 16 | alpha << 24;
    for (quad, color) in quads.iter_mut().zip(colors.to_array()) {
        quad.vertices.iter_mut().for_each(|vertex| vertex.color = color.to_le_bytes());
    }
}

/// Eases out exponentially.
#[inline(always)]
fn scale(quads: &mut [Quad], share: f32x4) {
    let is_growing = share.simd_ne(f32x4::ONE);
    if !is_growing.any() {
        return;
    }
    // A length of 0 gives NaN, and the engine then shows nothing.
    let eased = share.simd_gt(f32x4::ZERO) & (1.0 - (share.fast_min(f32x4::ONE) * (-10.0 * LN_2)).exp());
    for (quad, factor) in quads.iter_mut().zip(is_growing.select(eased, f32x4::ONE).to_array()) {
        for axis in 0..2 {
            let centre = (quad.vertices[0].position[axis] + quad.vertices[3].position[axis]) / 2.0;
            for vertex in &mut quad.vertices {
                vertex.position[axis] = centre + (vertex.position[axis] - centre) * factor;
            }
        }
    }
}
