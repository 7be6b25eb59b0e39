//! What each runtime makes of cocos2d-x's keys, where that is not what cocos2d-x makes of them.

use super::cocos::truncated_if_named;
use crate::config::blend_factor::{ONE_MINUS_SRC_ALPHA, SRC_ALPHA, ZERO};
use crate::formats::value::Value;
use crate::formats::{Effect, Format};
use crate::simd::DefaultFloatMode;
use crate::{Config, PositionType};

/// The plist keys that Cocos Creator reads and cocos2d-x does not.
pub(in crate::formats) const CREATOR_RATE_KEY: &str = "emissionRate";
pub(in crate::formats) const CREATOR_POSITION_KEY: &str = "positionType";

const POSITION_TYPES: [PositionType; 3] = [PositionType::Free, PositionType::Relative, PositionType::Grouped];

impl Effect {
    /// Takes a .pex effect as Starling does: y down, and the image's shape kept. Other formats are left alone.
    pub fn read_as_starling(&mut self) {
        let _mode = DefaultFloatMode::enter();
        if self.format != Format::Pex {
            return;
        }
        from_y_down_engine(self);
        self.format = Format::StarlingPex;
        self.node_position = [0.0; 2];
        let config = &mut self.config;
        config.life = config.life.max(0.01);
        config.emission_rate = config.total_particles.saturating_sub(1) as f32 / config.life;
        self.take_image_shape();
    }

    /// Takes a plist as Cocos Creator does: with its `emissionRate` and `positionType`, and the image's shape kept.
    /// Other formats are left alone.
    pub fn read_as_creator(&mut self) {
        let _mode = DefaultFloatMode::enter();
        if self.format != Format::Plist {
            return;
        }
        self.layers.iter_mut().for_each(Self::read_as_creator);
        self.format = Format::CreatorPlist;
        self.node_position = [0.0; 2];
        if let Some(rate) = self.creator_rate().filter(|_| !self.source.states_rate) {
            (self.config.emission_rate, self.source.states_rate) = (rate, true);
        }
        self.config.position_type = self.creator_position_type().unwrap_or(PositionType::Relative);
        (self.config.y_coord_flipped, self.config.opacity_modify_rgb) = (1, false);
        for (key, value) in truncated_if_named(&mut self.config) {
            let respelt = self.source.respellings.iter().rfind(|respelt| respelt.key == key && respelt.read == *value);
            *value = respelt.map_or(*value, |respelt| respelt.written);
        }
        for (factor, default) in
            [(&mut self.blend.source, SRC_ALPHA), (&mut self.blend.destination, ONE_MINUS_SRC_ALPHA)]
        {
            if *factor == ZERO {
                *factor = default;
            }
        }
        self.take_image_shape();
    }

    /// Takes JSON that may not be Solar2D's as cocos2d-x takes the same keys, with y up. A file with `yCoordFlipped` -1
    /// is surely Solar2D's, and is left alone, as other formats are.
    pub fn read_as_y_up(&mut self) {
        if let Some(reading) = self.source.y_up_reading.take() {
            (self.config, self.node_position) = *reading;
            self.format = Format::YUpJson;
        }
    }

    /// Says how another reading of the file would play it, where the file gives cause to ask.
    pub(in crate::formats) fn reading_warnings(&self) -> Vec<String> {
        let mut warnings = Vec::new();
        if self.source.y_up_reading.is_some() {
            warnings.push(
                "the file is read as Solar2D does, with y down, but it lacks the yCoordFlipped of -1 that exports for \
                 Solar2D have; if it is upside down, use the y-up reading (--y-up)"
                    .into(),
            );
        }
        if self.format != Format::Plist {
            return warnings;
        }
        let advice = "for Creator, use its reading (--creator)";
        let own_rate = self.config.emission_rate;
        // Editors round the rate, and write the largest number for infinity.
        let differs = |rate: &f32| (rate - own_rate.min(f32::MAX)).abs() > 1e-3 * rate;
        if let Some(rate) = self.creator_rate().filter(differs).filter(|_| !self.source.states_rate) {
            warnings.push(format!(
                "cocos2d-x plays {own_rate} particles a second, and Cocos Creator {rate}, its {CREATOR_RATE_KEY}; {advice}"
            ));
        }
        if let Some(kind) = self.creator_position_type().filter(|kind| *kind != self.config.position_type) {
            let [own, kind] = [self.config.position_type, kind].map(|kind| format!("{kind:?}").to_lowercase());
            warnings
                .push(format!("{CREATOR_POSITION_KEY} is {own} in cocos2d-x, and {kind} in Cocos Creator; {advice}"));
        }
        warnings
    }

    fn creator_rate(&self) -> Option<f32> {
        let rate = (self.other_key(CREATOR_RATE_KEY)?.number()? as f32).min(f32::MAX);
        (rate > 0.0).then_some(rate)
    }

    fn creator_position_type(&self) -> Option<PositionType> {
        let number = self.other_key(CREATOR_POSITION_KEY)?.number()?;
        POSITION_TYPES.into_iter().find(|kind| f64::from(*kind as u32) == number)
    }

    fn other_key(&self, key: &str) -> Option<&Value<'static>> {
        self.source.other_keys.iter().rfind(|(own, _)| own == key).map(|(_, value)| value)
    }
}

/// Solar2D never reads `yCoordFlipped`, but a file without the -1 of its exports may have been made for another engine.
pub(super) fn as_solar2d(effect: &mut Effect) {
    if effect.config.y_coord_flipped != -1 {
        effect.source.y_up_reading = Some(Box::new((effect.config, effect.node_position)));
    }
    from_y_down_engine(effect);
    if effect.other_key("absolutePosition") == Some(&Value::Flag(true)) {
        effect.config.position_type = PositionType::Grouped;
    }
    let config = &mut effect.config;
    config.opacity_modify_rgb = false;
    if config.life == 0.0 {
        config.life = 0.05;
    }
    config.set_capacity_and_rate(config.total_particles.max(1));
}

/// What Egret, Starling and Solar2D share: y points down, there is no flip, and an end size of -1 is just a size.
pub(super) fn from_y_down_engine(effect: &mut Effect) {
    effect.mirror();
    let config = &mut effect.config;
    config.y_coord_flipped = 1;
    if config.end_size == Config::SAME_AS_START {
        // With a variance, the nearest ordinary number keeps the spread where it was.
        config.end_size = if config.end_size_var == 0.0 { 0.0 } else { config.end_size.next_up() };
    }
}
