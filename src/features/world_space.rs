//! Free particles keep the rotation and scale that the emitter had at their birth.

use super::feature::{Feature, OwnColumns};
use crate::config::{Extras, FeatureSettings, MAX_MAGNITUDE, PositionType};
use crate::sim::{Births, Hooks, Needs, Placed, Rules, Tile};
use crate::simd::geometry::{IDENTITY, Matrix, minus, plus};
use crate::simd::{Lanes, Register};

#[derive(Clone, Default)]
pub(crate) struct WorldSpace {
    is_on: bool,
    /// The emitter's node-to-world matrix at the birth.
    axes: OwnColumns<4>,
}

impl Feature for WorldSpace {
    fn is_active(&self) -> bool {
        self.axes.get().is_some()
    }

    fn configure(&mut self, extras: &Extras, _: &FeatureSettings) {
        self.is_on = extras.world_space;
    }

    fn declare(&self, needs: &mut Needs, rules: &Rules) {
        needs.one_emitter |= self.is_active();
        if self.is_on && rules.config.position_type == PositionType::Free {
            needs.own_axes = self.axes.get();
        }
    }

    fn claim_columns(&mut self, added: &mut u8) {
        self.axes.claim(self.is_on, added);
    }

    fn adopt(&self, column: usize, _: usize, values: &mut [f32], rules: &Rules) {
        if let Some(entry) = self.axes.position(column) {
            values.fill(rules.placement.axes()[entry]);
        }
    }
}

impl Hooks for WorldSpace {
    #[inline(always)]
    fn birth<L: Register>(&self, births: &Births) {
        let Some(columns) = self.axes.get() else { return };
        births.for_each::<L>(
            #[inline(always)]
            |number, slots| {
                let axes = match births.spread {
                    Some(spread) => spread.axes(number),
                    None => Matrix::splat(births.rules.placement.axes()),
                };
                slots.set(columns, axes.0);
            },
        );
    }

    #[inline(always)]
    fn place<L: Lanes>(&self, tile: Tile<L>, vector: usize, placed: &mut Placed<L>) {
        let (Some(columns), view) = (tile.own_axes, &tile.rules.view) else { return };
        let world_to_output = match view.node_to_output.unwrap_or(IDENTITY) {
            // Exact, and right even while the emitter is scaled to nothing.
            output if output == tile.rules.placement.axes() => Matrix::splat(IDENTITY),
            output => Matrix::splat(output).after(Matrix::splat(view.movement_to_node)),
        };
        let moved = world_to_output.apply(minus(tile.origin(vector), L::splat2(view.origin)));
        placed.axes = world_to_output.after(Matrix(tile.span.get(columns, vector))).within(MAX_MAGNITUDE as f32);
        placed.center = plus(placed.axes.apply(placed.center), plus(moved, L::splat2(view.translation)));
    }
}
