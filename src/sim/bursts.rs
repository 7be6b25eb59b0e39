//! Timed bursts, which go by the emitter's clock.

use crate::config::{Burst, Extras, MAX_BURSTS};

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Bursts {
    count: usize,
    /// Seconds after which each repeats, or 0 for never.
    pub period: f32,
    list: [Burst; MAX_BURSTS],
}

impl Bursts {
    pub fn of(extras: &Extras) -> Self {
        Self { count: extras.bursts().len(), period: extras.burst_period, list: extras.bursts }
    }

    fn list(&self) -> &[Burst] {
        &self.list[..self.count]
    }

    pub fn is_empty(&self) -> bool {
        self.count == 0
    }

    /// When the last one first fires.
    fn last(&self) -> f32 {
        self.list().iter().fold(0.0, |last, burst| burst.time.max(last))
    }

    /// The particles of one round.
    pub fn particles(&self) -> usize {
        self.list().iter().map(|burst| burst.count as usize).sum()
    }

    /// Whether there are some, and all have fired for good by `elapsed`.
    pub fn are_over(&self, elapsed: f32) -> bool {
        !self.is_empty() && self.period == 0.0 && self.last() < elapsed
    }

    /// How often a burst has fired before `moment`.
    fn times_before(&self, burst: &Burst, moment: f32) -> f64 {
        match self.period {
            _ if moment <= burst.time => 0.0,
            0.0 => 1.0,
            period => ((f64::from(moment) - f64::from(burst.time)) / f64::from(period)).ceil(),
        }
    }

    /// The particles of the bursts from `start` up to but not including `end`.
    pub fn between(&self, start: f32, end: f32) -> usize {
        let times = |burst| self.times_before(burst, end) - self.times_before(burst, start);
        self.list().iter().map(|burst| times(burst) * f64::from(burst.count)).sum::<f64>() as usize
    }

    /// After a few hours an `f32` can no longer count frames, so a clock that bursts go by is wound back now and then.
    pub fn without_whole_periods(&self, elapsed: f32) -> f32 {
        let periods = (((elapsed - self.last()) / self.period) as u32).saturating_sub(1);
        let earlier = (f64::from(elapsed) - f64::from(periods) * f64::from(self.period)) as f32;
        // Rounding must not carry it across a burst; it can wait for the next step.
        let crosses =
            |burst| self.times_before(burst, elapsed) - self.times_before(burst, earlier) != f64::from(periods);
        if self.list().iter().any(crosses) { elapsed } else { earlier }
    }
}
