//! What a feature tells its system, beside its hooks into the step.

use crate::config::{Extras, FeatureSettings};
use crate::particles::column;
use crate::sim::{Hooks, Needs, Rules};

/// Its default changes nothing.
#[allow(unused_variables)]
pub(crate) trait Feature: Hooks + Clone + Default {
    /// Whether its hooks do anything. They are called only then.
    fn is_active(&self) -> bool;

    /// Takes its share of the settings.
    fn configure(&mut self, extras: &Extras, settings: &FeatureSettings);

    /// Asks for the optional stages that its settings need.
    fn declare(&self, needs: &mut Needs, rules: &Rules) {}

    /// Claims the columns that its settings need. `added` counts those of all the features.
    fn claim_columns(&mut self, added: &mut u8) {}

    /// If `column` is its own, fills in `values` for particles from number `first` on, which were not born with it.
    fn adopt(&self, column: usize, first: usize, values: &mut [f32], rules: &Rules) {}

    /// If `column` is its own and starts as a copy of another, that one, in place of `adopt`.
    fn original_of(&self, column: usize) -> Option<usize> {
        None
    }
}

/// A feature's own columns. Once claimed they are kept, and it must fill them in at every birth.
#[derive(Clone, Copy, Default)]
pub(super) struct OwnColumns<const N: usize>(Option<u8>);

impl<const N: usize> OwnColumns<N> {
    pub fn claim(&mut self, needed: bool, added: &mut u8) {
        if needed && self.0.is_none() {
            self.0 = Some(*added);
            *added += N as u8;
        }
    }

    #[inline(always)]
    pub fn get(self) -> Option<[usize; N]> {
        let first = column::BASE + usize::from(self.0?);
        Some(std::array::from_fn(|index| first + index))
    }

    /// Which of them `column` is.
    pub fn position(self, column: usize) -> Option<usize> {
        self.get()?.iter().position(|own| *own == column)
    }
}
