//! The steps of one update, and the births in each. Without a `Timing` that is one step, at the emission rate.

use super::bursts::Bursts;
use super::path::{Location, Path};
use super::progress::{Progress, free_slots};
use super::rules::{Behavior, Rules};
use crate::config::{Config, Extras, FeatureSettings, MAX_SECONDS, SHORTEST_TIME, Trigger};
use crate::error::{Result, check_range};
use crate::particles::Particles;
use crate::simd::geometry::Matrix;
use crate::simd::{Lanes, math};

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
    /// Whether births depend on the path. Otherwise it stays unknown, as for a system without extras.
    follows_path: bool,
    /// Whether all its births come from another layer.
    pub is_sub_emitter: bool,
    delay: f32,
    /// Seconds since the start, counted until they pass the delay.
    pub waited: f32,
    /// Seconds saved up towards the next fixed step.
    pub saved: f32,
    /// Whether the coming start is one beside live particles, which a prewarm would age.
    pub skips_prewarm: bool,
    pub path: Path,
    pub bursts: Bursts,
}

impl Timing {
    pub fn configure(&mut self, extras: &Extras, settings: &FeatureSettings) {
        let &Extras { prewarm, time_scale: scale, fixed_step, max_steps, .. } = extras;
        let follows_path = extras.smooth_births || extras.inherit_velocity != 0.0;
        let path = if follows_path { self.path } else { Path::default() };
        *self = Self { prewarm, scale, fixed_step, max_steps, follows_path, path, bursts: Bursts::of(extras), ..*self };
        (self.is_sub_emitter, self.delay) = (settings.sub_emitter.trigger != Trigger::None, settings.layering.delay);
    }

    /// Whether it keeps time in steps of its own, which fall differently for each emitter.
    #[cfg(feature = "extras")]
    pub fn has_fixed_step(&self) -> bool {
        self.fixed_step > 0.0
    }

    /// Whether the delay outlasts most of an update of `seconds`.
    pub fn is_waiting(&self, seconds: f32) -> bool {
        self.waited + 0.5 * seconds < self.delay
    }

    /// The fixed step, and how far the time that has been asked for falls short of the next.
    pub(super) fn step_and_lag(&self) -> (f32, f32) {
        (self.fixed_step, (self.fixed_step - self.saved).max(0.0).min(self.fixed_step))
    }
}

/// The steps of any prewarm, and then the update's own.
#[derive(Clone, Copy, Default)]
pub(super) struct Schedule {
    /// The seconds at the start of a prewarm whose births would be dead by its end.
    skipped: f32,
    prewarm_steps: u32,
    prewarm_dt: f32,
    own_steps: u32,
    own_dt: f32,
    /// The update's length, scaled.
    seconds: f32,
    /// The share of it that the first of its own steps ends at, and that each one takes.
    shares: [f32; 2],
    /// What is then saved up towards the next fixed step.
    saved: f32,
    /// Whether the emitter's clock stands still, and gives no births.
    holds: bool,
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
    pub(crate) fn timed(timing: &Timing, progress: Progress, rules: &Rules, particles: &Particles, dt: f32) -> Self {
        Self::of(Some(timing), progress, rules, particles, dt)
    }

    /// Counts births as if nothing died. Deaths can only allow more once the system has been full.
    #[inline(always)]
    pub(crate) fn of(
        timing: Option<&Timing>,
        mut progress: Progress,
        rules: &Rules,
        particles: &Particles,
        dt: f32,
    ) -> Self {
        let (schedule, mut count) = (Schedule::new(timing, progress, rules, particles, dt), particles.count());
        let mut plan = Self { births: 0, bound: if timing.is_some() { count } else { 0 }, needs_seed: false };
        schedule.skip(&mut progress, rules);
        for number in 0..schedule.steps() {
            plan.needs_seed |= progress.is_running(&rules.config) && !progress.paused;
            let due = schedule.tick(timing, &mut progress, rules, count, schedule.dt(number));
            count = due.kept + due.at_rate + due.in_bursts;
            (plan.births, plan.bound) = (plan.births + due.at_rate + due.in_bursts, plan.bound.max(count));
        }
        plan
    }
}

impl Schedule {
    #[inline(always)]
    pub fn new(timing: Option<&Timing>, progress: Progress, rules: &Rules, particles: &Particles, dt: f32) -> Self {
        let mut schedule = Self { own_steps: 1, own_dt: dt, seconds: dt, shares: [1.0; 2], ..Self::default() };
        let Some(timing) = timing else { return schedule };
        let seconds = (dt * timing.scale).min(MAX_SECONDS as f32);
        schedule.seconds = if seconds < SHORTEST_TIME { 0.0 } else { seconds };
        schedule.own_dt = schedule.seconds;
        if timing.fixed_step > 0.0 {
            schedule.fix_steps(timing);
        }
        let is_at_start = progress.active && progress.elapsed == 0.0;
        schedule.holds = timing.is_sub_emitter || (is_at_start && timing.is_waiting(schedule.seconds));
        if timing.prewarm >= SHORTEST_TIME && is_at_start && !timing.skips_prewarm && !schedule.holds {
            schedule.add_prewarm(timing, rules.config.longest_life().max(particles.longest_life()));
        }
        schedule
    }

    fn fix_steps(&mut self, &Timing { fixed_step: step, max_steps, saved, .. }: &Timing) {
        // The allowance keeps frames of exactly the fixed length from rounding to none and then two.
        let due = ((saved + self.seconds) / step + 1e-3) as u32;
        (self.own_steps, self.own_dt) = (due.min(max_steps), step);
        if due > max_steps {
            self.shares = [1.0 / max_steps as f32; 2];
        } else {
            self.saved = saved + self.seconds - due as f32 * step;
            self.shares = [step - saved, step].map(|seconds| seconds / self.seconds.max(SHORTEST_TIME));
        }
    }

    /// A prewarm of over two lives plays only the last one, so its cost is bounded by the longest life.
    fn add_prewarm(&mut self, &Timing { prewarm, fixed_step, .. }: &Timing, longest_life: f32) {
        let step = if fixed_step > 0.0 { fixed_step } else { PREWARM_STEP };
        let steps = (prewarm / step + 0.5).clamp(1.0, MOST_PREWARM_STEPS) as u32;
        self.prewarm_dt = prewarm / steps as f32;
        let steps_in_life = ((longest_life / self.prewarm_dt) as u32).saturating_add(2);
        self.prewarm_steps = if steps / 2 > steps_in_life { steps_in_life } else { steps };
        self.skipped = (steps - self.prewarm_steps) as f32 * self.prewarm_dt;
    }

    #[inline(always)]
    fn skip(&self, progress: &mut Progress, rules: &Rules) {
        if self.skipped > 0.0 {
            progress.skip(&rules.config, self.skipped);
        }
    }

    /// Does what comes before the first step.
    #[inline(always)]
    pub fn commit(&self, timing: Option<&mut Timing>, progress: &mut Progress, rules: &Rules) {
        self.skip(progress, rules);
        if let Some(timing) = timing {
            timing.saved = self.saved;
            timing.waited += if timing.is_waiting(0.0) { self.seconds } else { 0.0 };
            timing.skips_prewarm &= progress.elapsed == 0.0;
            if timing.follows_path {
                timing.path.follow(rules, self.seconds, self.own_steps.checked_sub(1).map(|last| self.end_of(last)));
            }
        }
    }

    /// The share of the update that one of its own steps ends at.
    fn end_of(&self, own_step: u32) -> f32 {
        (self.shares[0] + self.shares[1] * own_step as f32).clamp(0.0, 1.0)
    }

    #[inline(always)]
    pub fn steps(&self) -> u32 {
        self.prewarm_steps + self.own_steps
    }

    /// Whether the step before this one, if there is any, was the prewarm's.
    #[inline(always)]
    pub fn follows_prewarm(&self, number: u32) -> bool {
        number <= self.prewarm_steps
    }

    #[inline(always)]
    pub fn own_seconds(&self) -> f32 {
        self.own_steps as f32 * self.own_dt
    }

    #[inline(always)]
    pub fn dt(&self, number: u32) -> f32 {
        if number < self.prewarm_steps { self.prewarm_dt } else { self.own_dt }
    }

    /// Moves `progress` on by one step of a system with `count` particles.
    #[inline(always)]
    pub fn tick(&self, timing: Option<&Timing>, progress: &mut Progress, rules: &Rules, count: usize, dt: f32) -> Due {
        if self.holds {
            return Due { kept: count, at_rate: 0, in_bursts: 0 };
        }
        let (config, before, mut change) = (&rules.config, *progress, 0);
        if before.is_running(config) {
            change = progress.take_births(config, rules.behavior, free_slots(config, count), dt);
        }
        // The engine's clock stands still at a rate of 0. Ours runs if anything goes by it.
        let is_timed = (rules.behavior == Behavior::Standard && config.duration != Config::ENDLESS)
            || timing.is_some_and(|timing| !timing.bursts.is_empty() || timing.prewarm > 0.0);
        if before.is_running(config) || (before.active && is_timed) {
            progress.pass(config, dt);
        }
        let change = if before.paused { 0 } else { change };
        let (kept, at_rate) = (count.saturating_add_signed(change.min(0) as isize), change.max(0) as usize);
        let mut in_bursts = 0;
        if let Some(Timing { bursts, .. }) = timing.filter(|timing| before.active && !timing.bursts.is_empty()) {
            let end = if progress.active { progress.elapsed } else { config.duration.next_up() };
            in_bursts = before.admit(config, kept + at_rate, bursts.between(before.elapsed, end));
            if config.duration == Config::ENDLESS && bursts.period > 0.0 {
                progress.elapsed = bursts.without_whole_periods(progress.elapsed);
            }
        }
        Due { kept, at_rate, in_bursts }
    }

    /// For a step that started with `progress` and `count`. Each birth comes when the counter reaches it, but births that
    /// have been waiting for a free slot are spread evenly.
    pub fn spread(
        &self,
        timing: &Timing,
        number: u32,
        progress: Progress,
        rules: &Rules,
        count: usize,
        births: usize,
    ) -> Spread {
        let (dt, interval, counter) = (self.dt(number), 1.0 / rules.config.emission_rate, progress.emit_counter);
        let (first, spacing) = if counter < interval && births < free_slots(&rules.config, count).max(0) as usize {
            (((interval - counter) / dt).min(1.0), (interval / dt).min(1.0))
        } else {
            (1.0 / births.max(1) as f32, 1.0 / births.max(1) as f32)
        };
        let (path, own_step) = (&timing.path, number.checked_sub(self.prewarm_steps));
        let [from, to] = match own_step {
            None => [path.at(1.0); 2],
            Some(0) => [path.start(), path.at(self.end_of(0))],
            Some(step) => [step - 1, step].map(|step| path.at(self.end_of(step))),
        };
        Spread { dt, first, spacing, from, to }
    }
}

impl Spread {
    /// The emitter's axes at each of the vector of births from `number` on.
    #[inline(always)]
    pub fn axes<L: Lanes>(&self, number: usize) -> Matrix<L> {
        self.from.axes_towards(&self.to, self.shares(number))
    }

    /// The share of the step that passes before each of the vector of births from `number` on.
    #[inline(always)]
    pub fn shares<L: Lanes>(&self, number: usize) -> L {
        let numbers = math::counting_from::<L>(number);
        (L::splat(self.first) + L::splat(self.spacing) * numbers).clamp(0.0, 1.0)
    }
}
