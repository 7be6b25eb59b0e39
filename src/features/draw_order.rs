//! Keeps particles in order of birth, so that none jumps in front of another.

use super::feature::Feature;
use crate::config::{DrawOrder, Extras, FeatureSettings};
use crate::sim::{Hooks, Needs, Rules};

#[derive(Clone, Default)]
pub(crate) struct Ordered(Option<DrawOrder>);

impl Feature for Ordered {
    fn is_active(&self) -> bool {
        false
    }

    fn configure(&mut self, extras: &Extras, _: &FeatureSettings) {
        self.0 = Some(extras.draw_order);
    }

    fn declare(&self, needs: &mut Needs, _: &Rules) {
        needs.order = self.0.unwrap_or(needs.order);
    }
}

impl Hooks for Ordered {}
