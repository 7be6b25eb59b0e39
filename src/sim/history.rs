//! What only features need to know of past steps.

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct History {
    /// The seconds of all the steps that have been finished since the start.
    pub time: f64,
    /// The seconds of the latest update's own steps.
    pub stepped: f32,
    /// The fixed step, if particles are drawn between steps, and how far before the latest that is.
    pub interpolated_step: f32,
    pub lag: f32,
    /// The births since the start.
    pub born: u32,
    /// How many of the last particles no step has seen yet.
    pub newborn: u32,
}

impl History {
    /// Returns how many were born before.
    #[inline]
    pub(super) fn count_births(&mut self, births: usize) -> u32 {
        self.newborn = self.newborn.saturating_add(births as u32);
        let born = self.born.wrapping_add(births as u32);
        std::mem::replace(&mut self.born, born)
    }
}
