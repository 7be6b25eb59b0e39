//! Drawing between two fixed steps. A tile is wound back while it is drawn, so that no other stage need know.

use super::history::History;
use super::hooks::Needs;
use super::tile::Tile;
use crate::particles::color::STEPS;
use crate::particles::column;
use crate::simd::geometry::between;
use crate::simd::{Lanes, Results, Scratch};

const CHANGED: [usize; 4] = [column::LIFE, column::POSITION[0], column::POSITION[1], column::SPIN[0]];

/// Returns what `wind_on` needs, unless there is nothing to undo.
#[inline(always)]
pub(super) fn wind_back<'a, L: Lanes>(
    tile: Tile<L>,
    needs: &Needs,
    history: &History,
    scratch: &'a mut Scratch<4>,
) -> Option<Results<'a, 4>> {
    let (previous, span) = (needs.previous_positions.filter(|_| history.lag > 0.0)?, tile.span);
    let (lag, share) = (L::splat(history.lag), L::splat(history.lag / history.interpolated_step));
    Some(scratch.fill(
        tile.vectors(),
        #[inline(always)]
        |vector| {
            let now @ [life, x, y, spin] = span.get(CHANGED, vector);
            let lived = L::splat(STEPS) / span.column(column::AGEING).get(vector) - life;
            let back = L::zero().if_less(life, lag.min(lived).max(L::zero()), L::zero());
            span.column(column::LIFE).set(vector, life + back);
            span.pair(column::POSITION).set(vector, between([x, y], span.get(previous, vector), share));
            span.column(column::SPIN[0]).set(vector, spin - span.column(column::SPIN[1]).get(vector) * back);
            now
        },
    ))
}

#[inline(always)]
pub(super) fn wind_on<L: Lanes>(tile: Tile<L>, now: Option<Results<4>>) {
    let Some(now) = now else { return };
    for vector in 0..tile.vectors() {
        for (column, value) in CHANGED.into_iter().zip(now.get(vector)) {
            tile.span.column(column).set(vector, value);
        }
    }
}
