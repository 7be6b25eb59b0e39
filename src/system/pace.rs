//! An update with extras, which may be several steps or none: a prewarm, scaled time, fixed steps, and timed bursts.

use std::sync::atomic::Ordering;

use super::System;
use super::clock::{self, Clock, Plan};
use crate::config::MAX_SECONDS;
use crate::jobs::Crew;
use crate::kernel::{Extended, Moment, Outlook, SHORTEST_TIME};
use crate::{Buffer, Burst, Config, DrawOrder, Extras};

/// The length of a prewarm's steps, unless there is a fixed one.
const PREWARM_STEP: f32 = 1.0 / 60.0;
/// However short the fixed step is, a prewarm takes no more steps than ten minutes at 60 Hz.
const MOST_PREWARM_STEPS: f32 = 36_000.0;

/// The steps of one update: those of any prewarm, and then its own.
#[derive(Clone, Copy)]
struct Schedule {
    prewarm_steps: u32,
    prewarm_dt: f32,
    steps: u32,
    dt: f32,
    /// What is then saved up towards the next fixed step.
    saved: f32,
}

impl Schedule {
    fn of(Extended { settings: extras, pace, .. }: &Extended, clock: &Clock, dt: f32) -> Self {
        let dt = (dt * extras.time_scale).min(MAX_SECONDS as f32);
        let mut schedule = Self { prewarm_steps: 0, prewarm_dt: 0.0, steps: 1, dt: 0.0, saved: 0.0 };
        if extras.fixed_step > 0.0 {
            // The allowance keeps frames of exactly the fixed length from rounding to none and then two.
            let due = ((pace.saved + dt) / extras.fixed_step + 1e-3) as u32;
            (schedule.steps, schedule.dt) = (due.min(extras.max_steps), extras.fixed_step);
            schedule.saved = if due > extras.max_steps { 0.0 } else { pace.saved + dt - due as f32 * schedule.dt };
        } else if dt >= SHORTEST_TIME {
            schedule.dt = dt;
        }
        if extras.prewarm >= SHORTEST_TIME && clock.active && clock.elapsed == 0.0 {
            let step = if extras.fixed_step > 0.0 { extras.fixed_step } else { PREWARM_STEP };
            schedule.prewarm_steps = (extras.prewarm / step + 0.5).clamp(1.0, MOST_PREWARM_STEPS) as u32;
            schedule.prewarm_dt = extras.prewarm / schedule.prewarm_steps as f32;
        }
        schedule
    }

    /// Each step's length, with the shares of the emitter's move that it starts and ends at.
    fn steps(self) -> impl Iterator<Item = (f32, [f32; 2])> {
        let own =
            (0..self.steps).map(move |step| (self.dt, [step, step + 1].map(|end| end as f32 / self.steps as f32)));
        (0..self.prewarm_steps).map(move |_| (self.prewarm_dt, [1.0; 2])).chain(own)
    }
}

/// One step's births: those of the emission rate, then those of bursts.
struct Births {
    plan: Plan,
    in_bursts: usize,
}

/// How often a burst has fired before `moment`.
fn times_before(period: f32, burst: &Burst, moment: f32) -> f64 {
    match period {
        _ if moment <= burst.time => 0.0,
        0.0 => 1.0,
        _ => ((f64::from(moment) - f64::from(burst.time)) / f64::from(period)).ceil(),
    }
}

/// The particles of the bursts from `start` up to but not including `end`.
fn bursts_between(extras: &Extras, start: f32, end: f32) -> usize {
    let times = |burst| times_before(extras.burst_period, burst, end) - times_before(extras.burst_period, burst, start);
    extras.bursts().iter().map(|burst| times(burst) * f64::from(burst.count)).sum::<f64>() as usize
}

/// After a few hours an `f32` can no longer count frames, so a clock that bursts go by is wound back now and then.
fn without_whole_periods(extras: &Extras, elapsed: f32) -> f32 {
    let (period, last) = (extras.burst_period, extras.bursts().iter().fold(0.0, |last, burst| burst.time.max(last)));
    let periods = (((elapsed - last) / period) as u32).saturating_sub(1);
    let earlier = (f64::from(elapsed) - f64::from(periods) * f64::from(period)) as f32;
    // Rounding must not carry it across a burst; it can wait for the next step.
    let crosses = |burst: &Burst| {
        times_before(period, burst, elapsed) - times_before(period, burst, earlier) != f64::from(periods)
    };
    if extras.bursts().iter().any(crosses) { elapsed } else { earlier }
}

impl System {
    /// Moves `clock` on by one step of a system with `count` particles.
    fn take_step(&self, extras: &Extras, clock: &mut Clock, count: usize, dt: f32) -> Births {
        let (config, before) = (self.config(), *clock);
        let tick = before.tick(config, self.rules.behavior, count, dt);
        *clock = tick.clock;
        if before.active && !before.is_running(config) && (extras.burst_count > 0 || extras.prewarm > 0.0) {
            // The engine's clock stands still at a rate of 0, but these go by it.
            clock.pass(config, dt);
        }
        let mut in_bursts = 0;
        if before.active && extras.burst_count > 0 {
            let end = if clock.active { clock.elapsed } else { config.duration.next_up() };
            in_bursts = before.admit(config, tick.plan.bound, bursts_between(extras, before.elapsed, end));
            if config.duration == Config::ENDLESS && extras.burst_period > 0.0 {
                clock.elapsed = without_whole_periods(extras, clock.elapsed);
            }
        }
        Births { plan: tick.plan, in_bursts }
    }

    /// Counts births as if nothing died. Deaths can only allow more once the system has been full.
    #[inline(never)]
    pub(super) fn plan_paced(&self, extended: &Extended, dt: f32) -> Plan {
        let (mut clock, mut count) = (self.clock, self.count());
        let mut whole = Plan { births: 0, bound: count, needs_seed: false };
        for (dt, _) in Schedule::of(extended, &clock, dt).steps() {
            let Births { plan, in_bursts } = self.take_step(&extended.settings, &mut clock, count, dt);
            count = plan.bound + in_bursts;
            whole.births += plan.births + in_bursts;
            (whole.bound, whole.needs_seed) = (whole.bound.max(count), whole.needs_seed | plan.needs_seed);
        }
        whole
    }

    /// Takes every step but the last, and begins that one.
    #[inline(never)]
    pub(super) fn begin_paced(&mut self, dt: f32, crew: &Crew) {
        let origin = self.rules.view.origin;
        let Some(extended) = &mut self.rules.extended else { return };
        extended.absorbed.iter().for_each(|count| count.store(0, Ordering::Relaxed));
        let (schedule, pace) = (Schedule::of(extended, &self.clock, dt), &mut extended.pace);
        let (from, seconds) = (pace.last_origin.unwrap_or(origin), schedule.steps as f32 * schedule.dt);
        pace.saved = schedule.saved;
        if seconds > 0.0 {
            (pace.last_origin, pace.velocity) =
                (Some(origin), [0, 1].map(|axis| (origin[axis] - from[axis]) / seconds));
        }
        for (dt, shares) in schedule.steps() {
            self.finish_pending(None, crew, &Outlook::none());
            let at = |share: f32| [0, 1].map(|axis| origin[axis] + (from[axis] - origin[axis]) * (1.0 - share));
            self.begin_one(dt, shares.map(at), crew);
        }
    }

    fn begin_one(&mut self, dt: f32, [from, to]: [[f32; 2]; 2], crew: &Crew) {
        let Some(Extended { settings: extras, .. }) = self.rules.extended.as_deref() else { return };
        let (mut clock, at_once) = (self.clock, Moment::at(self.rules.view.origin));
        let Births { plan, in_bursts } = self.take_step(extras, &mut clock, self.count(), dt);
        let (smooth, ordered) = (extras.smooth_births && dt > 0.0, extras.draw_order != DrawOrder::Engine);
        let moment = if smooth { self.spread(plan.births, Moment { dt, from, to, ..at_once }) } else { at_once };
        self.clock = clock;
        self.particles.truncate(plan.bound);
        self.spawn_at(moment, plan.births, crew);
        self.spawn_at(at_once, in_bursts, crew);
        if ordered {
            self.particles.begin_ordered_step(&self.rules, dt, crew);
        } else {
            self.particles.begin_step(&self.rules, dt, crew);
        }
        self.rules.extended.iter_mut().for_each(|extended| extended.pace.pending = Some(dt));
    }

    /// Each birth comes when the counter reaches it. Births that have been waiting for room are spread evenly.
    fn spread(&self, births: usize, moment: Moment) -> Moment {
        let (interval, counter) = (1.0 / self.config().emission_rate, self.clock.emit_counter);
        if counter < interval && births < clock::room(self.config(), self.count()).max(0) as usize {
            Moment {
                first: ((interval - counter) / moment.dt).min(1.0),
                spacing: (interval / moment.dt).min(1.0),
                ..moment
            }
        } else {
            let spacing = 1.0 / births.max(1) as f32;
            Moment { first: spacing, spacing, ..moment }
        }
    }

    /// Says whether there was a step to finish.
    fn finish_pending(&mut self, buffer: Option<&Buffer>, crew: &Crew, outlook: &Outlook) -> bool {
        let pending = self.rules.extended.as_mut().and_then(|extended| extended.pace.pending.take());
        pending.map(|dt| self.particles.finish_step(&self.rules, dt, buffer, crew, outlook)).is_some()
    }

    #[inline(never)]
    pub(super) fn finish_paced(&mut self, buffer: Option<&Buffer>, crew: &Crew, outlook: &Outlook) {
        if !self.finish_pending(buffer, crew, outlook)
            && let Some(buffer) = buffer
        {
            self.particles.write(&self.rules, buffer, crew, outlook);
        }
    }
}
