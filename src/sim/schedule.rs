//! The steps of one update, and the births in each. Without a `Timing` that is one step, at the emission rate.

use super::bursts::Bursts;
use super::clock::{Clock, free_slots};
use super::path::{Location, Path};
use super::rules::Rules;
use crate::config::{Config, Extras, MAX_SECONDS, SHORTEST_TIME};
use crate::error::{Result, check_range};
use crate::particles::Particles;
use crate::simd::{Bits, LANE_NUMBERS, Lanes, math};

/// The length of a prewarm's steps, unless there is a fixed one.
const PREWARM_STEP: f32 = 1.0 / 60.0;
/// However short the fixed step is, a prewarm takes no more steps than ten minutes at 60 Hz.
const MOST_PREWARM_STEPS: f32 = 36_000.0;

/// A negative step counts as 0.
#[inline(always)]
pub(crate) fn checked_step(dt: f32) -> Result<f32> {
    check_range("dt", dt, f64::NEG_INFINITY, MAX_SECONDS)?;
    Ok(if dt < SHORTEST_TIME { 0.0 } else { dt })
}

/// What a step would do, worked out without changing anything.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(C)]
pub struct Plan {
    /// The births that are due. With a prewarm or several fixed steps, only those that fit beside the live ones.
    pub births: usize,
    /// The most particles there can be afterwards, which the buffer must have room for.
    pub bound: usize,
    /// Whether cocos2d-x would call `rand()` in this step, as it does even when nothing is born.
    pub needs_seed: bool,
}

/// The extras that are about time, and what they remember between updates.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Timing {
    prewarm: f32,
    scale: f32,
    fixed_step: f32,
    max_steps: u32,
    /// Seconds saved up towards the next fixed step.
    pub saved: f32,
    pub path: Path,
    pub bursts: Bursts,
}

impl Timing {
    pub fn configure(&mut self, extras: &Extras) {
        let &Extras { prewarm, time_scale: scale, fixed_step, max_steps, .. } = extras;
        *self = Self { prewarm, scale, fixed_step, max_steps, bursts: Bursts::of(extras), ..*self };
    }
}

/// The steps of any prewarm, and then the update's own.
#[derive(Clone, Copy, Default)]
pub(super) struct Schedule {
    prewarm_steps: u32,
    prewarm_dt: f32,
    own_steps: u32,
    own_dt: f32,
    /// What is then saved up towards the next fixed step.
    saved: f32,
}

/// One step's births.
pub(super) struct Due {
    /// The particles that stay. The engine drops those beyond a lowered capacity.
    pub kept: usize,
    pub at_rate: usize,
    pub in_bursts: usize,
}

/// When in a step births happen, and where the emitter is meanwhile.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Spread {
    pub dt: f32,
    /// The share of the step that passes before the first birth, and between births.
    pub first: f32,
    pub spacing: f32,
    /// At the start of the step, and at its end.
    pub from: Location,
    pub to: Location,
}

impl Plan {
    /// `of`, out of line.
    #[inline(never)]
    pub(crate) fn timed(timing: &Timing, clock: Clock, rules: &Rules, particles: &Particles, dt: f32) -> Self {
        Self::of(Some(timing), clock, rules, particles, dt)
    }

    /// Counts births as if nothing died. Deaths can only allow more once the system has been full.
    #[inline(always)]
    pub(crate) fn of(timing: Option<&Timing>, mut clock: Clock, rules: &Rules, particles: &Particles, dt: f32) -> Self {
        let (schedule, mut count) = (Schedule::new(timing, clock, rules, particles, dt), particles.count());
        let mut plan = Self { births: 0, bound: if timing.is_some() { count } else { 0 }, needs_seed: false };
        for number in 0..schedule.steps() {
            plan.needs_seed |= clock.is_running(&rules.config) && !clock.paused;
            let due = schedule.tick(timing, &mut clock, rules, count, schedule.dt(number));
            count = due.kept + due.at_rate + due.in_bursts;
            (plan.births, plan.bound) = (plan.births + due.at_rate + due.in_bursts, plan.bound.max(count));
        }
        plan
    }
}

impl Schedule {
    #[inline(always)]
    pub fn new(timing: Option<&Timing>, clock: Clock, _rules: &Rules, _particles: &Particles, dt: f32) -> Self {
        let mut schedule = Self { own_steps: 1, own_dt: dt, ..Self::default() };
        let Some(timing) = timing else { return schedule };
        let dt = (dt * timing.scale).min(MAX_SECONDS as f32);
        schedule.own_dt = if dt < SHORTEST_TIME { 0.0 } else { dt };
        if timing.fixed_step > 0.0 {
            // The allowance keeps frames of exactly the fixed length from rounding to none and then two.
            let due = ((timing.saved + dt) / timing.fixed_step + 1e-3) as u32;
            (schedule.own_steps, schedule.own_dt) = (due.min(timing.max_steps), timing.fixed_step);
            schedule.saved =
                if due > timing.max_steps { 0.0 } else { timing.saved + dt - due as f32 * timing.fixed_step };
        }
        if timing.prewarm >= SHORTEST_TIME && clock.active && clock.elapsed == 0.0 {
            let step = if timing.fixed_step > 0.0 { timing.fixed_step } else { PREWARM_STEP };
            schedule.prewarm_steps = (timing.prewarm / step + 0.5).clamp(1.0, MOST_PREWARM_STEPS) as u32;
            schedule.prewarm_dt = timing.prewarm / schedule.prewarm_steps as f32;
        }
        schedule
    }

    /// Records that this schedule is being played.
    #[inline(always)]
    pub fn commit(&self, timing: Option<&mut Timing>, _clock: &mut Clock, rules: &Rules) {
        if let Some(timing) = timing {
            timing.saved = self.saved;
            timing.path.follow(rules, self.own_steps as f32 * self.own_dt);
        }
    }

    #[inline(always)]
    pub fn steps(&self) -> u32 {
        self.prewarm_steps + self.own_steps
    }

    #[inline(always)]
    pub fn dt(&self, number: u32) -> f32 {
        if number < self.prewarm_steps { self.prewarm_dt } else { self.own_dt }
    }

    /// Moves `clock` on by one step of a system with `count` particles.
    #[inline(always)]
    pub fn tick(&self, timing: Option<&Timing>, clock: &mut Clock, rules: &Rules, count: usize, dt: f32) -> Due {
        let (config, before, mut change) = (&rules.config, *clock, 0);
        if before.is_running(config) {
            change = clock.take_births(config, rules.behavior, free_slots(config, count), dt);
        }
        // The engine's clock stands still at a rate of 0, but bursts and a prewarm go by it.
        let is_timed = timing.is_some_and(|timing| !timing.bursts.is_empty() || timing.prewarm > 0.0);
        if before.is_running(config) || (before.active && is_timed) {
            clock.pass(config, dt);
        }
        let change = if before.paused { 0 } else { change };
        let (kept, at_rate) = (count.saturating_add_signed(change.min(0) as isize), change.max(0) as usize);
        let mut in_bursts = 0;
        if let Some(Timing { bursts, .. }) = timing.filter(|timing| before.active && !timing.bursts.is_empty()) {
            let end = if clock.active { clock.elapsed } else { config.duration.next_up() };
            in_bursts = before.admit(config, kept + at_rate, bursts.between(before.elapsed, end));
            if config.duration == Config::ENDLESS && bursts.period > 0.0 {
                clock.elapsed = bursts.without_whole_periods(clock.elapsed);
            }
        }
        Due { kept, at_rate, in_bursts }
    }

    /// For a step that started with `clock` and `count`. Each birth comes when the counter reaches it, but births that
    /// have been waiting for a free slot are spread evenly.
    pub fn spread(
        &self,
        timing: &Timing,
        number: u32,
        clock: Clock,
        rules: &Rules,
        count: usize,
        births: usize,
    ) -> Spread {
        let (dt, interval, counter) = (self.dt(number), 1.0 / rules.config.emission_rate, clock.emit_counter);
        let (first, spacing) = if counter < interval && births < free_slots(&rules.config, count).max(0) as usize {
            (((interval - counter) / dt).min(1.0), (interval / dt).min(1.0))
        } else {
            (1.0 / births.max(1) as f32, 1.0 / births.max(1) as f32)
        };
        let shares = number
            .checked_sub(self.prewarm_steps)
            .map_or([1.0; 2], |step| [step, step + 1].map(|end| end as f32 / self.own_steps as f32));
        let [from, to] = shares.map(|share| timing.path.at(rules, share));
        Spread { dt, first, spacing, from, to }
    }
}

impl Spread {
    /// The share of the step that passes before each of the vector of births from `number` on.
    #[inline(always)]
    pub fn shares<L: Lanes>(&self, number: usize) -> L {
        let numbers = math::whole_from_bits::<L>(L::Bits::load(&LANE_NUMBERS)) + L::splat(number as f32);
        (L::splat(self.first) + L::splat(self.spacing) * numbers).clamp(0.0, 1.0)
    }
}
