//! How far an emitter has got, and the births that its rate gives.

use super::rules::Behavior;
use crate::config::Config;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Progress {
    pub active: bool,
    pub paused: bool,
    /// Seconds of emission so far.
    pub elapsed: f32,
    /// Seconds saved up towards the next births.
    pub emit_counter: f32,
}

/// How many more particles emission may add. Negative when the capacity has been lowered under the live ones.
#[inline(always)]
pub(crate) fn free_slots(config: &Config, count: usize) -> i32 {
    (config.total_particles as f32 * config.capacity_factor) as i32 - count as i32
}

impl Progress {
    pub const START: Self = Self { active: true, paused: false, elapsed: 0.0, emit_counter: 0.0 };

    #[inline(always)]
    pub fn is_running(&self, config: &Config) -> bool {
        self.active && config.emission_rate != 0.0
    }

    /// How many of `wanted` particles can be born now, outside the emission rate.
    pub fn admit(&self, config: &Config, count: usize, wanted: usize) -> usize {
        if self.paused { 0 } else { wanted.min(free_slots(config, count).max(0) as usize) }
    }

    #[inline(always)]
    pub fn stop(&mut self, config: &Config) {
        (self.active, self.elapsed, self.emit_counter) = (false, config.duration, 0.0);
    }

    /// Keeps the share of a birth that is saved up, rather than the seconds, which another rate would make a flood of.
    pub fn change_rate(&mut self, from: f32, to: f32) {
        let counter = (self.emit_counter * from).clamp(0.0, 1.0) / to;
        self.emit_counter = if counter.is_finite() { counter } else { 0.0 };
    }

    #[inline(always)]
    pub fn pass(&mut self, config: &Config, dt: f32) {
        self.elapsed = (self.elapsed + dt).max(0.0);
        if config.duration != Config::ENDLESS && config.duration < self.elapsed {
            self.stop(config);
        }
    }

    /// Passes over seconds whose births nobody will see.
    pub(super) fn skip(&mut self, config: &Config, seconds: f32) {
        let counter = (self.emit_counter + seconds) % (1.0 / config.emission_rate);
        self.emit_counter = if self.is_running(config) && counter.is_finite() { counter } else { 0.0 };
        self.pass(config, seconds);
    }

    /// A negative result is the number of particles that the engine drops.
    #[inline(always)]
    pub fn take_births(&mut self, config: &Config, behavior: Behavior, free: i32, dt: f32) -> i32 {
        let interval = 1.0 / config.emission_rate;
        if behavior == Behavior::Standard {
            if free <= 0 || !interval.is_finite() {
                return 0;
            }
            // The engine owes every birth that found no free slot. Here at most one waits.
            self.emit_counter = self.emit_counter.min(interval);
        }
        if free > 0 {
            self.emit_counter += dt;
            if self.emit_counter < 0.0 {
                self.emit_counter = 0.0;
            }
        }
        // A quotient of NaN, from an infinite rate, means every free slot.
        let quotient = self.emit_counter / interval;
        let due = if quotient < free as f32 { (quotient as i32).max(free.min(0)) } else { free };
        self.emit_counter -= interval * due as f32;
        due
    }
}
