//! An emitter's progress as its users see it, and the controls that change it.

use bytemuck::NoUninit;

use super::system::System;
use crate::config::table::{LISTED, ranges};
use crate::config::{Config, SHORTEST_TIME, Settings};
use crate::error::Result;
use crate::particles::column;
use crate::sim::{Behavior, Progress, free_slots};
use crate::simd::DefaultFloatMode;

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
    /// Where its random values have got to. Zeros, as in the default, leave this and `step_counter` as they are.
    pub random_state: [u32; 2],
    /// Seconds saved up towards the next fixed step.
    pub step_counter: f32,
}

const ANY: (f64, f64) = (f64::NEG_INFINITY, f64::INFINITY);
ranges! { Clock: active LISTED, paused LISTED, elapsed ANY, emit_counter ANY => allows_nan, step_counter (-1.0, 100.0) }

/// Mixed into a seed to make a `random_state`, so that a seed of 0 is not taken for none.
const SEED_MASK: u64 = 0x9e37_79b9_7f4a_7c15;

impl Clock {
    fn of(Progress { active, paused, elapsed, emit_counter }: Progress) -> Self {
        let struct_size = size_of::<Self>() as u32;
        Self {
            struct_size,
            active,
            paused,
            reserved: [0; 2],
            elapsed,
            emit_counter,
            random_state: [0; 2],
            step_counter: 0.0,
        }
    }
}

impl Default for Clock {
    fn default() -> Self {
        Self::of(Progress::START)
    }
}

impl System {
    /// Ends emission. Live particles play out.
    pub fn stop(&mut self) {
        self.state.progress.stop(&self.state.rules.config);
    }

    /// Starts emission afresh and removes the live particles, so that after the same seed it plays as a new system
    /// would. A pause stays. The engine-exact behaviour keeps the saved-up births too, and its particles are only
    /// killed, and count until the next step.
    pub fn reset(&mut self) {
        self.finish_update();
        match self.state.rules.behavior {
            Behavior::Standard => self.state.particles.truncate(0),
            Behavior::EngineExact => self.state.particles.column_mut(column::LIFE).fill(0.0),
        }
        self.rewind();
        self.forget_path();
        if let Some(extension) = &mut self.extension {
            extension.reset();
            self.state.history = Default::default();
        }
    }

    /// Fires a one-shot again, bursts included, while its live particles play on. Where the capacity cannot hold both,
    /// those nearest their end make way. While any live, there is no prewarm.
    pub fn restart(&mut self) {
        let _float_mode = DefaultFloatMode::enter();
        self.finish_update();
        if !self.is_active() || self.is_finished() {
            // A host need not update such an emitter, so its last known place may be long out of date.
            self.forget_path();
        }
        self.rewind();
        if !self.state.progress.paused && !self.is_sub_emitter() {
            self.make_way();
        }
        if let Some(extension) = &mut self.extension {
            extension.timing.skips_prewarm = self.state.particles.count() > 0;
        }
    }

    fn make_way(&mut self) {
        let config = self.config();
        let in_bursts = self.extension.as_ref().map_or(0, |extension| extension.timing.bursts.particles());
        let at_rate = match config.duration {
            Config::ENDLESS => 0,
            duration => {
                (config.emission_rate * duration.min(config.longest_life()).max(SHORTEST_TIME)).round() as usize
            }
        };
        let spared = (free_slots(config, 0) as usize).saturating_sub(in_bursts.saturating_add(at_rate));
        // A particle that dies while the rate is still emitting gives up its slot in time.
        let harmless = if in_bursts > 0 { 0.0 } else { config.duration.max(0.0) };
        if in_bursts > 0 || at_rate > 0 {
            self.state.particles.keep_longest_lived(spared, harmless, self.state.rules.isa);
        }
    }

    fn rewind(&mut self) {
        let Progress { paused, emit_counter, .. } = self.state.progress;
        let emit_counter = if self.state.rules.behavior == Behavior::EngineExact { emit_counter } else { 0.0 };
        self.state.progress = Progress { paused, emit_counter, ..Progress::START };
        self.restart_delay();
    }

    fn restart_delay(&mut self) {
        self.extension.iter_mut().for_each(|extension| extension.timing.waited = 0.0);
    }

    /// Suspends births. Live particles and the duration run on.
    pub fn pause(&mut self) {
        self.state.progress.paused = true;
    }

    /// Undoes [`pause`](Self::pause).
    pub fn resume(&mut self) {
        self.state.progress.paused = false;
    }

    /// The emitter's progress.
    #[inline]
    pub fn clock(&self) -> Clock {
        let step_counter = self.extension.as_ref().map_or(0.0, |extension| extension.timing.saved);
        Clock {
            random_state: bytemuck::cast(self.state.seed ^ SEED_MASK),
            step_counter,
            ..Clock::of(self.state.progress)
        }
    }

    /// Replaces the emitter's progress.
    #[inline]
    pub fn set_clock(&mut self, clock: &Clock) -> Result<()> {
        clock.check_ranges()?;
        let &Clock { active, paused, elapsed, emit_counter, random_state, step_counter, .. } = clock;
        if elapsed == 0.0 && self.state.progress.elapsed != 0.0 {
            self.forget_path();
            self.restart_delay();
        }
        self.state.progress = Progress { active, paused, elapsed, emit_counter };
        if random_state != [0; 2] {
            self.state.seed = bytemuck::cast::<_, u64>(random_state) ^ SEED_MASK;
            self.extension.iter_mut().for_each(|extension| extension.timing.saved = step_counter);
        }
        Ok(())
    }

    /// Whether emission has yet to stop.
    #[inline]
    pub fn is_active(&self) -> bool {
        self.state.progress.active
    }

    #[inline]
    pub(crate) fn is_sub_emitter(&self) -> bool {
        self.extension().is_some_and(|extension| extension.timing.is_sub_emitter)
    }

    /// Whether there is no room for a birth.
    pub fn is_full(&self) -> bool {
        free_slots(self.config(), self.count()) <= 0
    }

    /// Whether nothing lives, and nothing more will be born: emission has stopped, or its rate is 0 and the last burst
    /// has passed. For a sub-emitter, whose source may yet give it more, only whether nothing lives.
    #[inline]
    pub fn is_finished(&self) -> bool {
        self.count() == 0 && (self.is_sub_emitter() || self.has_emitted_all())
    }

    /// Whether its own rate and bursts will give no more births.
    #[inline]
    pub(super) fn has_emitted_all(&self) -> bool {
        let bursts_are_over = || {
            self.extension
                .as_ref()
                .is_some_and(|extension| extension.timing.bursts.are_over(self.state.progress.elapsed))
        };
        !self.is_active() || (self.config().emission_rate == 0.0 && bursts_are_over())
    }
}
