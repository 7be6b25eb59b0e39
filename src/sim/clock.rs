//! An emitter's progress, and the births that its rate gives.

use bytemuck::NoUninit;

use super::rules::Behavior;
use crate::config::Config;
use crate::config::table::{LISTED, ranges};

/// An emitter's progress, as plain data, so that a host can save it or follow another engine's.
#[derive(Clone, Copy, Debug, PartialEq, NoUninit)]
#[repr(C)]
pub struct Clock {
    /// Set by the defaults.
    pub struct_size: u32,
    /// Whether it has yet to stop.
    pub active: bool,
    /// Whether births are suspended. Time passes all the same.
    pub paused: bool,
    /// Unused.
    pub reserved: [u8; 2],
    /// Seconds of emission so far. An endless emitter with repeating bursts leaves out whole periods.
    pub elapsed: f32,
    /// Seconds saved up towards the next births. NaN after a rate of 0 / 0 in the engine-exact behaviour.
    pub emit_counter: f32,
}

const ANY: (f64, f64) = (f64::NEG_INFINITY, f64::INFINITY);
ranges! { Clock: active LISTED, paused LISTED, elapsed ANY, emit_counter ANY => allows_nan }

impl Default for Clock {
    fn default() -> Self {
        let struct_size = size_of::<Self>() as u32;
        Self { struct_size, active: true, paused: false, reserved: [0; 2], elapsed: 0.0, emit_counter: 0.0 }
    }
}

/// How many more particles emission may add. Negative when the capacity has been lowered under the live ones.
#[inline(always)]
pub(crate) fn free_slots(config: &Config, count: usize) -> i32 {
    (config.total_particles as f32 * config.capacity_factor) as i32 - count as i32
}

impl Clock {
    #[inline(always)]
    pub(crate) fn is_running(&self, config: &Config) -> bool {
        self.active && config.emission_rate != 0.0
    }

    /// How many of `wanted` particles can be born now, outside the emission rate.
    pub(crate) fn admit(&self, config: &Config, count: usize, wanted: usize) -> usize {
        if self.paused { 0 } else { wanted.min(free_slots(config, count).max(0) as usize) }
    }

    #[inline(always)]
    pub(crate) fn stop(&mut self, config: &Config) {
        (self.active, self.elapsed, self.emit_counter) = (false, config.duration, 0.0);
    }

    #[inline(always)]
    pub(crate) fn pass(&mut self, config: &Config, dt: f32) {
        self.elapsed = (self.elapsed + dt).max(0.0);
        if config.duration != Config::ENDLESS && config.duration < self.elapsed {
            self.stop(config);
        }
    }

    /// A negative result is the number of particles that the engine drops.
    #[inline(always)]
    pub(super) fn take_births(&mut self, config: &Config, behavior: Behavior, free: i32, dt: f32) -> i32 {
        let interval = 1.0 / config.emission_rate;
        if behavior == Behavior::Standard && (free <= 0 || !interval.is_finite()) {
            return 0;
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
