//! Deaths and motion.

use quadspark::{Attractor, Config, DrawOrder, EmitterMode, Particle, RibbonMode};

use super::extras::{apply, inverse, minus, plus, times};
use super::features::{curve, swirl};
use super::{Live, Model};

impl Model {
    pub(super) fn expire(&mut self, dt: f32) {
        let (exact, particles) = (self.is_exact(), &mut self.particles);
        particles.iter_mut().for_each(|live| live.particle.life -= dt);
        if self.extras.draw_order != DrawOrder::Engine {
            return particles.retain(|live| live.particle.life > 0.0);
        }
        let mut index = 0;
        while index < particles.len() {
            if particles[index].particle.life <= 0.0 {
                while particles.len() > 1 && particles[particles.len() - 1].particle.life <= 0.0 {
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

    pub(super) fn move_particles(&mut self, dt: f32) {
        let has_forces = self.has_extras && self.config.emitter_mode == EmitterMode::Gravity;
        let mut particles = std::mem::take(&mut self.particles);
        for live in &mut particles {
            let (whole, p) = (dt, &live.particle);
            let pace = curve(&self.features.speed_stops, 1.0 - (p.life + whole) / p.lifetime);
            live.before = Some(*p);
            let (dt, start) = (dt - std::mem::take(&mut live.delay), live.particle.position);
            if has_forces {
                self.apply_forces(live, dt);
            }
            advance(&mut live.particle, &self.config, self.is_exact(), dt, pace);
            if self.features.ribbon.mode == RibbonMode::Behind {
                self.ways.resize(self.ways.len().max(live.number as usize + 1), Vec::new());
                let steps = [(self.time, start), (self.time + f64::from(whole), live.particle.position)];
                self.ways[live.number as usize].extend(steps);
            }
            for (index, attractor) in self.extras.attractors().iter().enumerate().filter(|_| has_forces) {
                let distance = distance_to_segment(self.target(attractor, live), start, live.particle.position);
                if live.particle.life > 0.0 && distance < attractor.absorb_radius {
                    live.particle.life = 0.0;
                    self.absorbed[index] += 1;
                }
            }
        }
        self.particles = particles;
    }

    /// An attractor's position in the space of a particle's own.
    fn target(&self, attractor: &Attractor, live: &Live) -> [f32; 2] {
        let (to_world, emitter) = (self.node_to_world(), [self.placement.world[4], self.placement.world[5]]);
        let (in_node, in_world) = match self.extras.attractors_in_world {
            true => (apply(inverse(to_world), minus(attractor.position, emitter)), attractor.position),
            false => (attractor.position, plus(apply(to_world, attractor.position), emitter)),
        };
        let in_node = minus(in_node, self.features.layering.offset);
        match self.is_in_world_space() {
            true => apply(inverse(live.orientation), minus(in_world, live.particle.origin)),
            false => plus(in_node, apply(self.movement_to_node(), minus(self.origin(), live.particle.origin))),
        }
    }

    fn apply_forces(&self, live: &mut Live, dt: f32) {
        let (forwards, wind, p) =
            (self.config.y_coord_flipped.signum() as f32, &self.features.wind, &mut live.particle);
        if self.features.turbulence.strength > 0.0 {
            let left_behind = apply(self.movement_to_node(), minus(p.origin, self.origin()));
            let place = if self.is_in_world_space() { p.position } else { plus(p.position, left_behind) };
            p.velocity = plus(p.velocity, times(swirl(&self.features.turbulence, place, self.time), dt * forwards));
        }
        if wind.velocity != [0.0; 2] {
            let air = times(wind.velocity, forwards);
            p.velocity = plus(air, times(minus(p.velocity, air), (-wind.grip * dt).exp()));
        }
        for attractor in self.extras.attractors() {
            let offset = minus(self.target(attractor, live), live.particle.position);
            let distance = offset[0].hypot(offset[1]);
            let fade = if attractor.range > 0.0 { (1.0 - distance / attractor.range).max(0.0) } else { 1.0 };
            let gain = attractor.strength * fade * dt * self.config.y_coord_flipped.signum() as f32;
            if distance > 0.0 {
                live.particle.velocity = plus(live.particle.velocity, times(offset, gain / distance));
            }
        }
        live.particle.velocity = times(live.particle.velocity, (-self.extras.drag * dt).exp());
    }
}

fn distance_to_segment(point: [f32; 2], start: [f32; 2], end: [f32; 2]) -> f32 {
    let ([x, y], along) = (minus(point, start), minus(end, start));
    let share = (x * along[0] + y * along[1]) / (along[0].powi(2) + along[1].powi(2));
    let [x, y] = minus([x, y], times(along, if share > 0.0 { share.min(1.0) } else { 0.0 }));
    x.hypot(y)
}

fn advance(p: &mut Particle, config: &Config, exact: bool, dt: f32, pace: f32) {
    let flip = config.y_coord_flipped as f32;
    if config.emitter_mode == EmitterMode::Gravity {
        let square = p.position[0] * p.position[0] + p.position[1] * p.position[1];
        let scale = if square == 0.0 || (exact && square == 1.0) { 0.0 } else { 1.0 / square.sqrt() };
        let [x, y] = p.position.map(|coordinate| coordinate * scale);
        p.velocity[0] += (x * p.radial_accel - y * p.tangential_accel + config.gravity[0]) * dt;
        p.velocity[1] += (y * p.radial_accel + x * p.tangential_accel + config.gravity[1]) * dt;
        p.position = [0, 1].map(|axis| p.position[axis] + p.velocity[axis] * (dt * pace) * flip);
    } else {
        p.angle += p.angle_rate * (dt * pace);
        p.radius += p.radius_rate * (dt * pace);
    }
    p.color = [0, 1, 2, 3].map(|channel| p.color[channel] + p.color_rate[channel] * dt);
    p.size = (p.size + p.size_rate * dt).max(0.0);
    p.spin += p.spin_rate * dt;
}
