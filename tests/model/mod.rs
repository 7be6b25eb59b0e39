//! The oracle: the particle model in plain scalar code, one particle at a time, sharing no logic with the kernel.
#![allow(dead_code, reason = "the tests and the benchmarks each use a part")]

mod random;

use quadspark::{Behavior, Config, EmitterMode, Particle, Placement, PositionType, Quad};
use random::{Random, split_mix};

pub struct Model {
    pub config: Config,
    pub placement: Placement,
    pub behavior: Behavior,
    pub seed: u64,
    pub active: bool,
    pub paused: bool,
    elapsed: f32,
    counter: f32,
    pub particles: Vec<Particle>,
}

impl Model {
    pub fn new(config: Config, behavior: Behavior, seed: u64) -> Self {
        let (placement, particles) = (Placement::default(), Vec::new());
        Self { config, placement, behavior, seed, active: true, paused: false, elapsed: 0.0, counter: 0.0, particles }
    }

    fn is_exact(&self) -> bool {
        self.behavior == Behavior::EngineExact
    }

    pub fn set_config(&mut self, config: Config) {
        if config.emitter_mode != self.config.emitter_mode {
            self.particles.clear();
        }
        self.config = config;
    }

    pub fn stop(&mut self) {
        (self.active, self.elapsed, self.counter) = (false, self.config.duration, 0.0);
    }

    pub fn reset(&mut self) {
        (self.active, self.elapsed) = (true, 0.0);
        if self.is_exact() { self.particles.iter_mut().for_each(|p| p.life = 0.0) } else { self.particles.clear() }
    }

    fn room(&self) -> i32 {
        (self.config.total_particles as f32 * self.config.capacity_factor) as i32 - self.particles.len() as i32
    }

    pub fn emit(&mut self, count: usize) {
        if !self.paused {
            self.spawn(count.min(self.room().max(0) as usize));
        }
    }

    pub fn step(&mut self, dt: f32) {
        let dt = dt.max(0.0);
        if self.active && self.config.emission_rate != 0.0 {
            self.run_clock(dt);
        }
        self.expire(dt);
        let (config, exact) = (self.config, self.is_exact());
        self.particles.iter_mut().for_each(|particle| advance(particle, &config, exact, dt));
    }

    fn run_clock(&mut self, dt: f32) {
        let (interval, room) = (1.0 / self.config.emission_rate, self.room());
        if room > 0 {
            self.counter = (self.counter + dt).max(0.0);
        }
        let due = (self.counter / interval).min(room as f32) as i32;
        let due = if self.is_exact() { due } else { due.max(0) };
        if !self.paused {
            self.particles.truncate(self.particles.len().saturating_add_signed(due.min(0) as isize));
            self.spawn(due.max(0) as usize);
        }
        self.counter -= interval * due as f32;
        self.elapsed = (self.elapsed + dt).max(0.0);
        if self.config.duration != -1.0 && self.config.duration < self.elapsed {
            self.stop();
        }
    }

    fn origin(&self) -> [f32; 2] {
        match self.config.position_type {
            PositionType::Free => [self.placement.world[4], self.placement.world[5]],
            PositionType::Relative => self.placement.position,
            PositionType::Grouped => [0.0; 2],
        }
    }

    #[allow(clippy::redundant_closure_call, reason = "some properties take one draw")]
    fn spawn(&mut self, births: usize) {
        if births == 0 {
            return;
        }
        let (c, first) = (self.config, self.particles.len());
        let mut random = Random::new(self.behavior, self.seed, births);
        self.seed = split_mix(self.seed);
        self.particles.resize(first + births, Particle { origin: self.origin(), ..Particle::default() });
        // One property for all the births, then the next.
        macro_rules! each {
            (|$p:ident, $vary:ident| $body:expr) => {
                for (birth, $p) in self.particles[first..].iter_mut().enumerate() {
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

    fn expire(&mut self, dt: f32) {
        let exact = self.is_exact();
        let particles = &mut self.particles;
        particles.iter_mut().for_each(|particle| particle.life -= dt);
        let mut index = 0;
        while index < particles.len() {
            if particles[index].life <= 0.0 {
                while particles.len() > 1 && particles[particles.len() - 1].life <= 0.0 {
                    particles.pop();
                }
                if index < particles.len() {
                    particles.swap_remove(index);
                } else if exact {
                    particles.pop();
                }
            }
            index += 1;
        }
    }

    /// Writes the live particles to the start of `quads`, and returns their count.
    pub fn write(&self, quads: &mut [Quad]) -> usize {
        let (config, now) = (&self.config, self.origin());
        let [a, b, c, d, ..] = self.placement.world;
        let det = a * d - b * c;
        let [a, b, c, d] = match config.position_type {
            PositionType::Free if det != 0.0 => [d / det, -b / det, -c / det, a / det],
            PositionType::Free => [a, b, c, d],
            PositionType::Relative => [1.0, 0.0, 0.0, 1.0],
            PositionType::Grouped => [0.0; 4],
        };
        let [left, top, right, bottom] = config.texture_rect;
        let corners = [
            (-0.5, 0.5, [left, top]),
            (-0.5, -0.5, [left, bottom]),
            (0.5, 0.5, [right, top]),
            (0.5, -0.5, [right, bottom]),
        ];
        let out = self.placement.output;
        for (quad, p) in quads.iter_mut().zip(&self.particles) {
            let moved = [now[0] - p.origin[0], now[1] - p.origin[1]];
            let center = [p.position[0] - (a * moved[0] + c * moved[1]), p.position[1] - (b * moved[0] + d * moved[1])];
            let (sine, cosine) = (-p.spin.to_radians()).sin_cos();
            let dim = if config.opacity_modify_rgb { p.color[3] } else { 1.0 };
            let color = [p.color[0] * dim, p.color[1] * dim, p.color[2] * dim, p.color[3]].map(|v| (v * 255.0) as u8);
            for (vertex, (x, y, uv)) in quad.vertices.iter_mut().zip(corners) {
                let (x, y) = (x * p.size, y * p.size * config.aspect_ratio);
                let (x, y) = (center[0] + x * cosine - y * sine, center[1] + x * sine + y * cosine);
                vertex.position = [out[0] * x + out[2] * y + out[4], out[1] * x + out[3] * y + out[5], 0.0];
                (vertex.color, vertex.uv) = (color, uv);
            }
        }
        self.particles.len()
    }
}

fn advance(p: &mut Particle, config: &Config, exact: bool, dt: f32) {
    let flip = config.y_coord_flipped as f32;
    if config.emitter_mode == EmitterMode::Gravity {
        let square = p.position[0] * p.position[0] + p.position[1] * p.position[1];
        let scale = if square == 0.0 || (exact && square == 1.0) { 0.0 } else { 1.0 / square.sqrt() };
        let [x, y] = p.position.map(|coordinate| coordinate * scale);
        p.velocity[0] += (x * p.radial_accel - y * p.tangential_accel + config.gravity[0]) * dt;
        p.velocity[1] += (y * p.radial_accel + x * p.tangential_accel + config.gravity[1]) * dt;
        p.position = [0, 1].map(|axis| p.position[axis] + p.velocity[axis] * dt * flip);
    } else {
        p.angle += p.angle_rate * dt;
        p.radius += p.radius_rate * dt;
        p.position = [-p.angle.cos() * p.radius, -p.angle.sin() * p.radius * flip];
    }
    p.color = [0, 1, 2, 3].map(|channel| p.color[channel] + p.color_rate[channel] * dt);
    p.size = (p.size + p.size_rate * dt).max(0.0);
    p.spin += p.spin_rate * dt;
}
