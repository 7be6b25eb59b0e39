//! Births where another layer's particles are, with a share of their velocity and colour.

use super::feature::Feature;
use crate::config::{EmitterMode, Extras, FeatureSettings, MAX_MAGNITUDE, Trigger};
use crate::particles::color::{Color, Dimming};
use crate::particles::column;
use crate::sim::{Births, Hooks, Parents};
use crate::simd::geometry::plus;
use crate::simd::{Lanes, Register};

#[derive(Clone, Default)]
pub(crate) struct SubEmitter {
    is_on: bool,
    velocity_share: f32,
    color_share: f32,
}

impl Feature for SubEmitter {
    fn is_active(&self) -> bool {
        self.is_on
    }

    fn configure(&mut self, _: &Extras, FeatureSettings { sub_emitter, .. }: &FeatureSettings) {
        self.is_on = sub_emitter.trigger != Trigger::None;
        (self.velocity_share, self.color_share) = (sub_emitter.inherit_velocity, sub_emitter.inherit_color);
    }
}

impl Hooks for SubEmitter {
    #[inline(always)]
    fn birth<L: Register>(&self, births: &Births) {
        let (Some(parents), config) = (births.parents, &births.rules.config) else { return };
        let (share, limit) = (L::splat(self.velocity_share * config.forwards()), MAX_MAGNITUDE as f32);
        births.for_each::<L>(
            #[inline(always)]
            |number, slots| {
                let [x, y, vx, vy, color] = gather::<L>(parents, number);
                slots.set(column::ORIGIN, [x, y]);
                if self.velocity_share != 0.0 && config.emitter_mode == EmitterMode::Gravity {
                    let gain = [(vx * share).clamp(-limit, limit), (vy * share).clamp(-limit, limit)];
                    births.relaunch(slots, plus(slots.get(column::VELOCITY), gain));
                }
                if self.color_share != 0.0 {
                    let [red, green, blue, _] = Color::<L>::from_bytes(color.to_bits()).to_channels();
                    let dimming = Dimming::of_channels([self.factor(red), self.factor(green), self.factor(blue)]);
                    let start = Color::from_columns(slots.get(column::COLOR));
                    let end = start.fully_changed(Color::from_columns(slots.get(column::COLOR_CHANGE)));
                    let (start, end) = (start.dimmed(dimming), end.dimmed(dimming));
                    slots.set(column::COLOR, start.to_columns());
                    slots.set(column::COLOR_CHANGE, start.change_to(end).to_columns());
                }
            },
        );
    }
}

impl SubEmitter {
    #[inline(always)]
    fn factor<L: Lanes>(&self, channel: L) -> L {
        (L::splat(1.0 - self.color_share) + channel * L::splat(self.color_share)).clamp(0.0, 1.0)
    }
}

/// The origin, velocity and colour of the parents of the vector of births from `number` on.
#[inline(always)]
fn gather<L: Lanes>(&Parents { list, births_each }: &Parents, number: usize) -> [L; 5] {
    let (mut words, mut index, mut given) = ([L::zero(); 5], number / births_each, number % births_each);
    for lane in 0..L::WIDTH {
        let Some(parent) = list.get(index) else { break };
        let ([x, y], [vx, vy]) = (parent.origin, parent.velocity);
        for (word, value) in words.iter_mut().zip([x, y, vx, vy, bytemuck::cast(parent.color)]) {
            word.lanes_mut()[lane] = value;
        }
        (index, given) = if given + 1 == births_each { (index + 1, 0) } else { (index, given + 1) };
    }
    words
}
