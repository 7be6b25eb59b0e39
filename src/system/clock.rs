//! When particles are born.

use bytemuck::NoUninit;

use crate::config::table::{LISTED, ranges};
use crate::{Behavior, Config};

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

/// A planned step, with the clock that it leads to.
#[derive(Clone, Copy)]
pub(super) struct Tick {
    pub dt: f32,
    pub plan: Plan,
    pub clock: Clock,
}

/// How many more particles emission may add. Negative when the capacity has been lowered under the live ones.
#[inline(always)]
pub(super) fn room(config: &Config, count: usize) -> i32 {
    (config.total_particles as f32 * config.capacity_factor) as i32 - count as i32
}

impl Clock {
    #[inline(always)]
    pub(super) fn is_running(&self, config: &Config) -> bool {
        self.active && config.emission_rate != 0.0
    }

    /// How many of `wanted` particles can be born now, outside the emission rate.
    pub(super) fn admit(&self, config: &Config, count: usize, wanted: usize) -> usize {
        if self.paused { 0 } else { wanted.min(room(config, count).max(0) as usize) }
    }

    #[inline(always)]
    pub(super) fn stop(&mut self, config: &Config) {
        (self.active, self.elapsed, self.emit_counter) = (false, config.duration, 0.0);
    }

    #[inline(always)]
    pub(super) fn tick(mut self, config: &Config, behavior: Behavior, count: usize, dt: f32) -> Tick {
        let running = self.is_running(config);
        let mut due = 0;
        if running {
            due = self.take_births(config, behavior, room(config, count), dt);
            self.pass(config, dt);
        }
        let change = if self.paused { 0 } else { due };
        let (births, bound) = (change.max(0) as usize, count.saturating_add_signed(change as isize));
        Tick { dt, plan: Plan { births, bound, needs_seed: running && !self.paused }, clock: self }
    }

    #[inline(always)]
    pub(super) fn pass(&mut self, config: &Config, dt: f32) {
        self.elapsed = (self.elapsed + dt).max(0.0);
        if config.duration != Config::ENDLESS && config.duration < self.elapsed {
            self.stop(config);
        }
    }

    /// A negative result is the number of particles that the engine drops.
    #[inline(always)]
    fn take_births(&mut self, config: &Config, behavior: Behavior, room: i32, dt: f32) -> i32 {
        let interval = 1.0 / config.emission_rate;
        if behavior == Behavior::Standard && (room <= 0 || !interval.is_finite()) {
            return 0;
        }
        if room > 0 {
            self.emit_counter += dt;
            if self.emit_counter < 0.0 {
                self.emit_counter = 0.0;
            }
        }
        // A quotient of NaN, from an infinite rate, means all the room.
        let quotient = self.emit_counter / interval;
        let due = if quotient < room as f32 { (quotient as i32).max(room.min(0)) } else { room };
        self.emit_counter -= interval * due as f32;
        due
    }
}
