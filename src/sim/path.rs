//! Where the emitter has been, for births along the way and for the velocity that they inherit.

use super::rules::Rules;

/// The emitter at one moment.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Location {
    pub origin: [f32; 2],
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Path {
    last: Option<[f32; 2]>,
    from: [f32; 2],
    /// Points per second, in the space of the origins.
    pub velocity: [f32; 2],
}

impl Path {
    pub(super) fn follow(&mut self, rules: &Rules, seconds: f32) {
        let origin = rules.view.origin;
        self.from = self.last.unwrap_or(origin);
        if seconds > 0.0 {
            (self.last, self.velocity) = (Some(origin), [0, 1].map(|axis| (origin[axis] - self.from[axis]) / seconds));
        }
    }

    pub(super) fn at(&self, rules: &Rules, share: f32) -> Location {
        let origin = rules.view.origin;
        Location { origin: [0, 1].map(|axis| origin[axis] + (self.from[axis] - origin[axis]) * (1.0 - share)) }
    }
}
