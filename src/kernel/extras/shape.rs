//! Random places on a shape, spread evenly by area or length.

use super::Extended;
use crate::Shape;
use crate::lanes::Lanes;
use crate::lanes::math::{self, RADIANS_PER_DEGREE};

/// An offset from the shape's centre, made from two draws in -1..1.
#[inline(always)]
pub(super) fn place<L: Lanes>(extended: &Extended, [first, second]: [L; 2]) -> [L; 2] {
    let extras = &extended.settings;
    let share = first * L::splat(0.5) + L::splat(0.5);
    let [half_width, half_height] = extras.shape_size.map(|side| 0.5 * side);
    match extras.shape {
        Shape::Circle => {
            let (inner, outer) =
                (extras.shape_inner_radius * extras.shape_inner_radius, extras.shape_radius * extras.shape_radius);
            let radius = (L::splat(inner) + L::splat(outer - inner) * share).sqrt();
            let degrees = L::splat(extras.shape_angle) + L::splat(0.5 * extras.shape_arc) * second;
            let [sine, cosine] = math::sin_cos(degrees * L::splat(RADIANS_PER_DEGREE));
            [cosine * radius, sine * radius]
        }
        Shape::Line => [L::splat(half_width) * first, L::splat(half_height) * first],
        Shape::RectangleOutline => {
            // Along the top and down the right side; the sign of the other draw picks that half or the opposite one.
            let [width, height] = L::splat2([half_width.abs(), half_height.abs()]);
            let along = (width + height) * (share + share);
            let x = (along - width).min(width);
            let y = height - (along - width - width).max(L::zero());
            [x.flip_sign(second), y.flip_sign(second)]
        }
        Shape::Points if !extended.points.is_empty() => {
            let (mut x, mut y) = (L::zero(), L::zero());
            let indices = share * L::splat(extended.points.len() as f32);
            for lane in 0..L::WIDTH {
                let index = (indices.lanes()[lane] as usize).min(extended.points.len() - 1);
                [x.lanes_mut()[lane], y.lanes_mut()[lane]] = extended.points[index];
            }
            [x, y]
        }
        Shape::Points | Shape::None => [L::zero(); 2],
    }
}
