use super::pointers::{choose, output, report, settings};
use super::status::{Status, guard};
use crate::{Blend, Config, Preset};

/// The default settings: an endless white puff of 150 particles.
#[unsafe(no_mangle)]
pub extern "C" fn qs_config_default() -> Config {
    Config::default()
}

/// Gives the settings of a `qs_preset` and, unless `blend` is null, the blend factors to draw it with.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qs_config_preset(preset: u32, config: *mut Config, blend: *mut Blend) -> Status {
    guard(|| unsafe {
        let preset = choose(preset, &Preset::all(), "preset")?;
        output(config, "config")?.write(preset.config());
        report(blend, preset.blend());
        Ok(())
    })
}

/// Checks every setting against its range.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qs_config_validate(config: *const Config) -> Status {
    guard(|| Ok(unsafe { settings(config, "config") }?.validate()?))
}
