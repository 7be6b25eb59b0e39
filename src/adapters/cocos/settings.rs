//! The engine accepts any number as a setting, and a game must go on running with it.

use crate::Config;
use crate::config::{Kind, Settings};

/// Replaces the emission rates that the kernel refuses by ones that keep the engine's calls to `rand()`.
pub(super) fn with_usable_rate(mut config: Config) -> Config {
    /// One birth in 30,000 years.
    const NEVER: f32 = 1e-12;
    if config.emission_rate.is_nan() {
        config.emission_rate = f32::INFINITY;
    } else if config.emission_rate != 0.0 {
        config.emission_rate = config.emission_rate.max(NEVER);
    }
    config
}

/// Brings every setting into its range. NaN becomes 0, except that such a duration never ends, as in the engine.
#[cold]
pub(super) fn nearest_usable(config: Config) -> Config {
    let mut config = with_usable_rate(config);
    if config.duration.is_nan() {
        config.duration = Config::ENDLESS;
    }
    for setting in Config::TABLE.iter().filter(|setting| matches!(setting.kind, Kind::Real | Kind::Integer)) {
        for component in 0..setting.components {
            let value = setting.get(&config, component);
            let usable = if value.is_nan() { 0.0 } else { value }.clamp(setting.min, setting.max);
            (setting.store)(&mut config, component, usable);
        }
    }
    config
}
