//! Births.

use quadspark::{Behavior, EmitterMode, Particle, Shape};

use super::extras::{apply, place_on_shape, plus, shift_hsv, times, turn_outward};
use super::features::{space_launch, spaced_spot};
use super::random::{Random, split_mix};
use super::{Live, Model};

impl Model {
    pub(super) fn spawn(&mut self, births: usize) {
        if births == 0 {
            return;
        }
        let born = Particle { origin: self.origin(), ..Particle::default() };
        let first = self.particles.len();
        self.particles.resize(first + births, Live { orientation: self.node_to_world(), ..born.into() });
        self.draw_as_the_engine(first);
        if self.has_extras {
            let mut random = Random::new(Behavior::Standard, split_mix(self.seed.rotate_left(32)), births);
            for birth in 0..births {
                self.particles[first + birth].number = self.born + birth as u32;
                self.particles[first + birth] = self.with_extras(self.particles[first + birth], || random.draw(birth));
            }
        }
        (self.seed, self.born) = (split_mix(self.seed), self.born + births as u32);
    }

    #[allow(clippy::redundant_closure_call, reason = "some properties take one draw")]
    fn draw_as_the_engine(&mut self, first: usize) {
        let c = self.config;
        let mut random = Random::new(self.behavior, self.seed, self.particles.len() - first);
        // One property for all the births, then the next.
        macro_rules! each {
            (|$p:ident, $vary:ident| $body:expr) => {
                for (birth, Live { particle: $p, .. }) in self.particles[first..].iter_mut().enumerate() {
                    let mut $vary = |base, variance| random.vary(birth, base, variance);
                    $body;
                }
            };
        }
        each!(|p, vary| (p.life, p.lifetime) = [vary(c.life, c.life_var).max(0.0); 2].into());
        for axis in 0..2 {
            each!(|p, vary| p.position[axis] = vary(c.source_position[axis], c.pos_var[axis]));
        }
        for i in 0..4 {
            each!(|p, vary| p.color[i] = vary(c.start_color[i], c.start_color_var[i]).clamp(0.0, 1.0));
        }
        for i in 0..4 {
            let end = |value: f32| value.clamp(0.0, 1.0);
            each!(|p, vary| p.color_rate[i] = (end(vary(c.end_color[i], c.end_color_var[i])) - p.color[i]) / p.life);
        }
        each!(|p, vary| p.size = vary(c.start_size, c.start_size_var).max(0.0));
        if c.end_size != -1.0 {
            each!(|p, vary| p.size_rate = (vary(c.end_size, c.end_size_var).max(0.0) - p.size) / p.life);
        }
        each!(|p, vary| p.spin = vary(c.start_spin, c.start_spin_var));
        each!(|p, vary| p.spin_rate = (vary(c.end_spin, c.end_spin_var) - p.spin) / p.life);
        if c.emitter_mode == EmitterMode::Gravity {
            each!(|p, vary| p.radial_accel = vary(c.radial_accel, c.radial_accel_var));
            each!(|p, vary| p.tangential_accel = vary(c.tangential_accel, c.tangential_accel_var));
            each!(|p, vary| {
                let (sine, cosine) = vary(c.angle, c.angle_var).to_radians().sin_cos();
                let speed = vary(c.speed, c.speed_var);
                p.velocity = [cosine * speed, sine * speed];
                if c.rotation_is_dir {
                    p.spin = -p.velocity[1].atan2(p.velocity[0]).to_degrees();
                }
            });
        } else {
            each!(|p, vary| p.radius = vary(c.start_radius, c.start_radius_var));
            each!(|p, vary| p.angle = vary(c.angle, c.angle_var).to_radians());
            each!(|p, vary| p.angle_rate = vary(c.rotate_per_second, c.rotate_per_second_var).to_radians());
            if c.end_radius != -1.0 {
                each!(|p, vary| p.radius_rate = (vary(c.end_radius, c.end_radius_var) - p.radius) / p.life);
            }
        }
    }

    fn with_extras(&self, mut live: Live, mut draw: impl FnMut() -> f32) -> Live {
        let (config, extras, p) = (&self.config, &self.extras, &mut live.particle);
        let (mut spot, places) = ([draw(), draw()], self.features.spacing.places);
        if places > 0 && config.emitter_mode == EmitterMode::Gravity && extras.shape != Shape::None {
            spot = spaced_spot(extras, places, live.number, spot);
        } else if places > 0 {
            space_launch(p, config, places, live.number);
        }
        live.chance = (draw() + 1.0) / 2.0;
        if config.emitter_mode == EmitterMode::Gravity {
            p.position = plus(p.position, place_on_shape(extras, &self.points, spot));
            if extras.outward {
                turn_outward(p, config, extras);
            }
            if extras.inherit_velocity != 0.0 {
                let share = extras.inherit_velocity * config.y_coord_flipped.signum() as f32;
                p.velocity = plus(p.velocity, times(apply(self.movement_to_node(), self.emitter_velocity), share));
            }
            if config.rotation_is_dir
                && (extras.shape != Shape::None || extras.outward || extras.inherit_velocity != 0.0 || places > 0)
            {
                p.spin = -(p.velocity[1] + 0.0).atan2(p.velocity[0] + 0.0).to_degrees();
            }
        }
        let variances = [extras.hue_var, extras.saturation_var, extras.value_var];
        if variances != [0.0; 3] {
            let shifts = variances.map(|variance| variance * draw());
            // Near grey, hue hangs on the last digits, so start from the same fixed point as the kernel.
            let stored = |channel: f32| (channel.clamp(0.0, 1.0) * 16320.0).round() / 16320.0;
            let end = shift_hsv([0, 1, 2, 3].map(|i| stored(p.color[i] + p.color_rate[i] * p.life)), shifts);
            p.color = shift_hsv(p.color.map(stored), shifts);
            p.color_rate = [0, 1, 2, 3].map(|i| (end[i] - p.color[i]) / p.life);
        }
        live
    }
}
